/* Records in order of time, appended at one end and dropped at the other. A record is any struct
 * that starts with its `gint64 time`, and keeps its index for life: from `first` up to `end`. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct
{
  char *data;
  gsize first;
  gsize end;
  guint capacity;
  guint record_size;
} TraceSeries;

#define TRACE_SERIES_INIT(Record) ((TraceSeries){ .record_size = sizeof (Record) })

/* The address lasts until the next append. */
static inline gpointer
trace_series_at (const TraceSeries *self, gsize index)
{
  return self->data + (index & (self->capacity - 1)) * self->record_size;
}

static inline gint64
trace_series_time_at (const TraceSeries *self, gsize index)
{
  return *(const gint64 *) trace_series_at (self, index);
}

static inline gsize
trace_series_get_length (const TraceSeries *self)
{
  return self->end - self->first;
}

/* Room for one more record, which the caller fills. */
gpointer trace_series_append (TraceSeries *self);

/* The index of the first record later than @time, or `end`. */
gsize trace_series_find_after (const TraceSeries *self, gint64 time);

/* Where what lasts until @time or beyond can begin: at the last record no later, or else `first`.
 */
gsize trace_series_find_from (const TraceSeries *self, gint64 time);

/* The last record no later than @time, or NULL. */
gpointer trace_series_lookup (const TraceSeries *self, gint64 time);

/* Drops the records before @index. @clear, if not NULL, is given the address of each. */
void trace_series_drop (TraceSeries *self, gsize index, GDestroyNotify clear);

/* Drops the records before trace_series_find_from(). */
void trace_series_trim (TraceSeries *self, gint64 time, GDestroyNotify clear);

void trace_series_clear (TraceSeries *self, GDestroyNotify clear);

/* Frees what holds the series: on the pool if that would take long. */
void trace_series_free_owner (const TraceSeries *self, GDestroyNotify free_func, gpointer owner);

G_END_DECLS
