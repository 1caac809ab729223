#pragma once

#include "aw-trace-file-format-private.h"

G_BEGIN_DECLS

#define TRACE_MILLISECOND G_GINT64_CONSTANT (1000000)
#define TRACE_SECOND (1000 * TRACE_MILLISECOND)
#define TRACE_NEVER G_MAXINT64

/* What many events have in common, stored once. */
typedef struct
{
  AwPlace place;
  const char *detail;
  const char *thread_name;
} TraceSite;

/* An AwEvent as it is kept. */
typedef struct
{
  gint64 time;
  guint64 task;
  guint64 id;
  const TraceSite *site;
  char *text; /* a GRefString, or NULL */
  guint thread;
  guint8 kind; /* an AwEventKind or an AwMarkKind */
  guint8 state;
} TraceEvent;

/* What the event counts against a limit: 1, or more with a long text. */
gsize trace_event_get_weight (const TraceEvent *self);

void trace_event_clear (gpointer event);

/* For a guint64. Unlike g_int64_hash() in GLib 2.74, it reads every bit. */
guint trace_id_hash (gconstpointer id);

/* For the places of one recorder's sites, whose equal strings have one address. */
guint trace_place_hash (gconstpointer place);
gboolean trace_place_equal (gconstpointer a, gconstpointer b);

G_END_DECLS
