#pragma once

#include <await.h>

static inline void
set_flag_cb (AwTask *task, gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

/* Runs the thread-default main context with no timer attached, so that a lost wake-up hangs. */
static inline void
run_until (const gboolean *flag)
{
  while (!*flag)
    g_main_context_iteration (g_main_context_get_thread_default (), TRUE);
}

static inline void
run_until_complete (AwTask *task)
{
  gboolean complete = FALSE;

  aw_task_then (task, set_flag_cb, &complete, NULL);
  run_until (&complete);
}

static inline void
run_queued (void)
{
  while (g_main_context_iteration (g_main_context_get_thread_default (), FALSE))
    continue;
}

static inline void
on_other_thread (GThreadFunc func, gpointer data)
{
  g_thread_join (g_thread_new ("test", func, data));
}
