/* Events as Trace Event JSON: see docs/trace-format.md. The runtime and the Lab both build this. */
#pragma once

#include "aw-trace.h"

G_BEGIN_DECLS

#define AW_TRACE_VERSION 1
#define AW_TRACE_HEADER_NAME "await_trace"

/* Longer strings are cut, so that every event fits the reader's limit. */
#define AW_TRACE_MAX_STRING 16384

/* Kinds of event that a recording adds to those of AwEventKind. */
typedef enum
{
  AW_MARK_TICK = 16,
  AW_MARK_STALL,   /* `id` is how long the heartbeat stood still until now, in nanoseconds */
  AW_MARK_DROPPED, /* `id` events are missing here */
  AW_MARK_FINISH,  /* `state` is AW_TASK_FAILED if the run was cut short */
  AW_N_TRACE_KINDS,
} AwMarkKind;

/* How a kind is spelled. Unused kinds have a null category. */
typedef struct
{
  const char *category;
  char phase;
} AwTraceSpelling;

extern const AwTraceSpelling aw_trace_spellings[AW_N_TRACE_KINDS];

/* NULL for a pending task, and past the last state. */
const char *aw_trace_spell_state (guint state);

/* Appends to `text`, which the caller writes out and empties as it likes. */
typedef struct
{
  GString *text;
  GHashTable *thread_names;
  guint process;
} AwTraceFormatter;

void aw_trace_formatter_begin (AwTraceFormatter *self, guint process, const char *program);
void aw_trace_formatter_add (AwTraceFormatter *self, const AwEvent *event);
void aw_trace_formatter_end (AwTraceFormatter *self);
void aw_trace_formatter_clear (AwTraceFormatter *self);

/* The time of an event that happens now. */
gint64 aw_trace_read_clock (void);

/* A mark at the present time, on the main thread. */
AwEvent aw_trace_make_mark (AwMarkKind kind);

/* The length of @string, or of the whole characters that fit AW_TRACE_MAX_STRING. */
gsize aw_trace_measure_string (const char *string);

G_END_DECLS
