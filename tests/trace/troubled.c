/* A program with one trouble of each kind. The tests find its lines by their comments. */

#include <await.h>

async static int
fetch (AwTask *never, int retries)
{
  int size = await (aw_join (never, int, NULL)); /* stuck */

  return size + retries;
}

async static void
load (AwTask *never, double ratio)
{
  int size = await (fetch (never, 2)); /* caller */

  aw_log ("%g", size * ratio);
}

async static void
save (GError **error)
{
  await (aw_yield ());
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "No room");
}

async static void
block (void)
{
  await (aw_yield ()); /* slow */
  g_usleep (20 * G_TIME_SPAN_MILLISECOND);
}

static AwPromise *promise;

int
main (void)
{
  promise = aw_promise_new (int);                                       /* promise */
  aw_task_unref (aw_start (load (aw_promise_get_task (promise), 0.5))); /* start */
  aw_task_unref (aw_start (save (AW_ERROR)));                           /* unread */
  aw_block_on (block ());
  aw_log ("last");
  return 0;
}
