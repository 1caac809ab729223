/* Finds an event's fields among its scanned values, whatever the order of its keys. */
#pragma once

#include "trace-scanner-private.h"

G_BEGIN_DECLS

typedef enum
{
  TRACE_FIELD_PHASE,
  TRACE_FIELD_NAME,
  TRACE_FIELD_CATEGORY,
  TRACE_FIELD_THREAD,
  TRACE_FIELD_TIME,
  /* The rest are in "args". */
  TRACE_FIELD_VERSION,
  TRACE_FIELD_THREAD_NAME,
  TRACE_FIELD_TASK,
  TRACE_FIELD_REF,
  TRACE_FIELD_STATE,
  TRACE_FIELD_FILE,
  TRACE_FIELD_LINE,
  TRACE_FIELD_DETAIL,
  TRACE_FIELD_TEXT,
  TRACE_N_FIELDS,
} TraceField;

typedef struct TraceFields TraceFields;

TraceFields *trace_fields_new (void);
void trace_fields_free (TraceFields *self);

/* Turns to the event that @scanner holds. */
gboolean trace_fields_load (TraceFields *self, const TraceScanner *scanner, GError **error);

gboolean trace_fields_has (TraceFields *self, TraceField field);

/* These give NULL or 0 for a field that is absent or unfit, and the check then names the first that
 * was unfit, or that was required and absent. */
const char *trace_fields_get_string (TraceFields *self, TraceField field);
guint64 trace_fields_get_integer (TraceFields *self, TraceField field, guint64 max);
gint64 trace_fields_get_time (TraceFields *self);
void trace_fields_require (TraceFields *self, TraceField field);
void trace_fields_reject (TraceFields *self, TraceField field);
gboolean trace_fields_check (TraceFields *self, GError **error);

G_END_DECLS
