#pragma once

#include "trace-file.h"

#define MS(count) (TRACE_MILLISECOND * (count))

/* An event at a time in milliseconds, on a thread, with any further fields by name. */
#define AT(ms, number, what, ...)                                                                  \
  {                                                                                                \
    .kind = (AwEventKind) (what), .time = MS (ms), .thread = (number), __VA_ARGS__                 \
  }

/* Records the events, and brings the model up to date. */
#define PLAY(model, ...)                                                                           \
  play (model, (const AwEvent[]){ __VA_ARGS__ },                                                   \
        sizeof ((const AwEvent[]){ __VA_ARGS__ }) / sizeof (AwEvent))

void play (TraceModel *model, const AwEvent *events, gsize n_events);

/* Give keep_result_cb() the address that wait_for_result() then gets. */
void keep_result_cb (GObject *source, GAsyncResult *result, gpointer slot);
GAsyncResult *wait_for_result (GAsyncResult *const *slot);

TraceModel *load_path (const char *path, GError **error);
gboolean save_path (TraceModel *model, const char *path, GError **error);

/* Reads @length bytes, @piece at a time. */
TraceModel *read_pieces (const char *bytes, gsize length, gsize piece, GError **error);
TraceModel *read_text (const char *text, GError **error);

char *read_file (const char *path);

/* A path in a new folder. Both are removed when the test ends. */
char *scratch_path (const char *name);

/* Every field of every event, a line for each. */
char *describe_events (TraceModel *model);
/* "inner:3 (n = 1) < outer:9" */
char *describe_stack (const TraceFrame *stack);
/* "slow work main.c:3 ×2", a line for each. */
char *describe_troubles (TraceModel *model);

#define assert_description(call, expected)                                                         \
  G_STMT_START                                                                                     \
  {                                                                                                \
    char *description_ = (call);                                                                   \
                                                                                                   \
    g_assert_cmpstr (description_, ==, expected);                                                  \
    g_free (description_);                                                                         \
  }                                                                                                \
  G_STMT_END

#define assert_contains(text, part)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (strstr (text, part) == NULL)                                                               \
      g_error ("%s: “%s” is not in “%s”", G_STRLOC, part, text);                                   \
  }                                                                                                \
  G_STMT_END
