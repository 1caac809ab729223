#include "trace-recorder.h"

#include "trace-series.h"

#include <string.h>

struct TraceRecorder
{
  gsize limit;

  /* Guards the rest. */
  GMutex lock;
  TraceSeries queue;
  gsize weight;
  gboolean closed;
  gint64 origin;
  gint64 last_time;  /* negative before the first event */
  TraceEvent missed; /* stands for what was dropped since the last take, if `id` is not 0 */
  GHashTable *sites;
  GStringChunk *strings;
};

static guint
hash_string (const char *string)
{
  return string != NULL ? g_str_hash (string) : 0;
}

static guint
site_hash (gconstpointer data)
{
  const TraceSite *site = data;
  guint hash = hash_string (site->place.name) * 31 + site->place.line;

  return hash * 31 + hash_string (site->place.file) + hash_string (site->detail) +
         hash_string (site->thread_name);
}

static gboolean
site_equal (gconstpointer a, gconstpointer b)
{
  const TraceSite *left = a;
  const TraceSite *right = b;

  return left->place.line == right->place.line &&
         g_strcmp0 (left->place.name, right->place.name) == 0 &&
         g_strcmp0 (left->place.file, right->place.file) == 0 &&
         g_strcmp0 (left->detail, right->detail) == 0 &&
         g_strcmp0 (left->thread_name, right->thread_name) == 0;
}

/* Returns: (transfer full) (nullable): a GRefString that is safe to show */
static char *
copy_text (const char *text)
{
  g_autofree char *mended = NULL;
  gssize length;

  if (text == NULL)
    return NULL;

  length = (gssize) aw_trace_measure_string (text);
  if (g_utf8_validate (text, length, NULL))
    return g_ref_string_new_len (text, length);

  mended = g_utf8_make_valid (text, length);
  return g_ref_string_new (mended);
}

static const char *
intern_string (TraceRecorder *self, const char *string)
{
  g_autoptr (GRefString) copy = copy_text (string);

  return copy != NULL ? g_string_chunk_insert_const (self->strings, copy) : NULL;
}

static const TraceSite *
intern_site (TraceRecorder *self, const AwEvent *event)
{
  TraceSite site = { event->place, event->detail, event->thread_name };
  TraceSite *kept = g_hash_table_lookup (self->sites, &site);

  if (kept != NULL)
    return kept;

  site.place.name = intern_string (self, site.place.name);
  site.place.file = intern_string (self, site.place.file);
  site.detail = intern_string (self, site.detail);
  site.thread_name = intern_string (self, site.thread_name);

  /* Mending its strings may have made it one that is known. */
  kept = g_hash_table_lookup (self->sites, &site);
  if (kept == NULL)
    {
      kept = g_memdup2 (&site, sizeof site);
      g_hash_table_add (self->sites, kept);
    }
  return kept;
}

/* Threads read the clock before they get here, so their times may be slightly out of order. */
static gint64
assign_time (TraceRecorder *self, gint64 time)
{
  if (self->last_time < 0)
    self->origin = time;
  self->last_time = MAX (time - self->origin, self->last_time + 1);
  return self->last_time;
}

static TraceEvent
pop_oldest (TraceRecorder *self)
{
  TraceEvent event = *(TraceEvent *) trace_series_at (&self->queue, self->queue.first);

  trace_series_drop (&self->queue, self->queue.first + 1, NULL);
  self->weight -= trace_event_get_weight (&event);
  return event;
}

static void
drop_oldest (TraceRecorder *self)
{
  TraceEvent event = pop_oldest (self);

  self->missed.time = event.time;
  self->missed.id += event.kind == AW_MARK_DROPPED ? event.id : 1;
  trace_event_clear (&event);
}

TraceRecorder *
trace_recorder_new (gsize limit)
{
  static const TraceSite nowhere = { 0 };
  TraceRecorder *self = g_atomic_rc_box_new0 (TraceRecorder);

  self->limit = limit;
  g_mutex_init (&self->lock);
  self->queue = TRACE_SERIES_INIT (TraceEvent);
  self->last_time = -1;
  self->missed = (TraceEvent){ .kind = AW_MARK_DROPPED, .site = &nowhere };
  self->sites = g_hash_table_new_full (site_hash, site_equal, g_free, NULL);
  self->strings = g_string_chunk_new (4096);
  return self;
}

TraceRecorder *
trace_recorder_ref (TraceRecorder *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  TraceRecorder *self = data;

  trace_series_clear (&self->queue, trace_event_clear);
  g_hash_table_unref (self->sites);
  g_string_chunk_free (self->strings);
  g_mutex_clear (&self->lock);
}

void
trace_recorder_unref (TraceRecorder *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

void
trace_recorder_add (TraceRecorder *self, const AwEvent *event)
{
  TraceEvent kept = {
    .task = event->task,
    .id = event->id,
    .text = copy_text (event->text),
    .thread = event->thread,
    .kind = event->kind,
    .state = event->state,
  };

  g_mutex_lock (&self->lock);
  if (self->closed)
    trace_event_clear (&kept);
  else
    {
      kept.time = assign_time (self, event->time);
      kept.site = intern_site (self, event);
      self->weight += trace_event_get_weight (&kept);
      *(TraceEvent *) trace_series_append (&self->queue) = kept;
      while (self->weight > self->limit)
        drop_oldest (self);
    }
  g_mutex_unlock (&self->lock);
}

gsize
trace_recorder_take (TraceRecorder *self, TraceEvent *events, gsize room)
{
  gsize n_taken = 0;

  g_return_val_if_fail (room > 0, 0);

  g_mutex_lock (&self->lock);
  if (self->missed.id != 0)
    {
      events[n_taken++] = self->missed;
      self->missed.id = 0;
    }
  while (n_taken < room && self->weight > 0)
    events[n_taken++] = pop_oldest (self);
  g_mutex_unlock (&self->lock);

  return n_taken;
}

void
trace_recorder_close (TraceRecorder *self)
{
  g_mutex_lock (&self->lock);
  self->closed = TRUE;
  self->weight = 0;
  trace_series_clear (&self->queue, trace_event_clear);
  g_mutex_unlock (&self->lock);
}
