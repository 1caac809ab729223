#pragma once

#include "aw-context-private.h"

/* Where something was made, and so where what it holds of the user's must be released. */
typedef struct
{
  AwContext *context;
  const AwThread *thread;
} AwHome;

static inline AwHome
aw_home_capture (void)
{
  return (AwHome){ aw_context_ref_current (), aw_thread_get () };
}

/* Calls `release` at home, and lets go of that. A closed home has no thread left to disturb. */
static inline void
aw_home_release (AwHome self, AwFunc release, gpointer data)
{
  g_autoptr (GError) closed = NULL;

  if (self.thread == aw_thread_get () || aw_context_is_here (self.context) ||
      !aw_context_post (self.context, release, data, NULL, &closed))
    release (data);
  aw_context_release (self.context);
}
