#include "helpers.h"

#include <unistd.h>

extern gsize __sanitizer_get_current_allocated_bytes (void) __attribute__ ((weak));

typedef struct
{
  AsyncTest test;
} Entry;

static void
set_flag_cb (AwTask *task, gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

void
run_until (const gboolean *flag)
{
  while (!*flag)
    g_main_context_iteration (g_main_context_get_thread_default (), TRUE);
}

void
run_until_complete (AwTask *task)
{
  gboolean complete = FALSE;

  aw_task_then (task, set_flag_cb, &complete, NULL);
  run_until (&complete);
}

void
run_queued (void)
{
  while (g_main_context_iteration (g_main_context_get_thread_default (), FALSE))
    continue;
}

void
on_other_thread (GThreadFunc func, gpointer data)
{
  g_thread_join (g_thread_new ("test", func, data));
}

gboolean
passed_in_new_process (void)
{
  if (g_test_subprocess ())
    return FALSE;

  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_test_trap_assert_passed ();
  return TRUE;
}

gboolean
post_to_queue (AwContext *context, AwContinuation *continuation, gpointer queue)
{
  g_queue_push_tail (queue, continuation);
  return TRUE;
}

gboolean
stay_ready_cb (gpointer data)
{
  return G_SOURCE_CONTINUE;
}

void
wait_for_gate (gpointer semaphore)
{
  while (sem_wait (semaphore) != 0)
    continue;
}

static void
run_async_test (gconstpointer data)
{
  const Entry *entry = data;

  aw_block_on (entry->test ());
  run_queued ();
}

void
add_async_test (const char *path, AsyncTest test)
{
  Entry *entry = g_new (Entry, 1);

  entry->test = test;
  g_test_add_data_func_full (path, entry, run_async_test, g_free);
}

async void
settle (void)
{
  for (int round = 0; round < 8; round++)
    await (aw_yield ());
}

async int
pass_gate (AwPromise *gate, GCancellable *cancellable, GError **error)
{
  if (!await (aw_wait (aw_promise_get_task (gate), AW_FOREVER, cancellable, error)))
    return 0;
  return aw_task_get (aw_promise_get_task (gate), int, error);
}

GError *
oops (const char *message)
{
  return g_error_new_literal (G_IO_ERROR, G_IO_ERROR_INVALID_DATA, message);
}

void
assert_cancelled (GError **error)
{
  g_assert_error (*error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_clear_error (error);
}

void
assert_failed (AwTask *task, GIOErrorEnum code)
{
  g_assert_error (aw_task_get_error (task), G_IO_ERROR, (int) code);
}

void
count_up (gpointer counter)
{
  atomic_fetch_add ((atomic_int *) counter, 1);
}

gssize
measure_memory (void)
{
  g_autofree char *statm = NULL;

  if (__sanitizer_get_current_allocated_bytes != NULL)
    return __sanitizer_get_current_allocated_bytes ();

  g_assert_true (g_file_get_contents ("/proc/self/statm", &statm, NULL, NULL));
  return g_ascii_strtoll (strchr (statm, ' '), NULL, 10) * sysconf (_SC_PAGESIZE);
}
