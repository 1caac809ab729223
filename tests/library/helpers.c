#include "helpers.h"

#include <stdatomic.h>
#include <unistd.h>

extern gsize __sanitizer_get_current_allocated_bytes (void) __attribute__ ((weak));

typedef struct
{
  AsyncTest test;
} Entry;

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
