/* Cuts one JSON object into its values and its outline, in which each string or number has become
 * its index:
 *
 *   { "ts": 1.5, "args": { "text": "hi" } }   →   {"ts":0 ,"args":{"text":1 }}   and   1.5, hi
 *
 * A million events have a few dozen outlines, so json-glib need parse only those. */
#pragma once

#include "trace-error.h"

G_BEGIN_DECLS

typedef struct
{
  guint offset; /* in `texts`, where it ends with a NUL */
  gboolean is_string;
} TraceValue;

typedef struct
{
  GString *outline;
  GString *texts;
  TraceValue *values;
  guint n_values;
  guint n_newlines;
} TraceScanner;

void trace_scanner_init (TraceScanner *self);
void trace_scanner_clear (TraceScanner *self);

/* @bytes start with '{', and are followed by a NUL.
 * Returns: the object's length, 0 if it goes on past @length, or -1 on error */
gssize trace_scanner_scan (TraceScanner *self, const char *bytes, gsize length, GError **error);

G_END_DECLS
