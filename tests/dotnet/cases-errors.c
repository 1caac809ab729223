/* Errors. A cleanup is `finally`, and a branch on a GError is `catch`. */

#include "harness.h"

async static void
fail_early (gboolean fail, GError **error)
{
  if (fail)
    {
      oops (error, "early");
      return;
    }
  await (aw_yield ());
}

async static void
error_before_await (void)
{
  AwTask *child = keep (aw_start (fail_early (TRUE, AW_ERROR)));

  note ("call returned, child %s", state (child));
  await (report ("child", child));
}

static void
note_finally (const int *n)
{
  note ("finally %d", *n);
}

async static gboolean
level (int n, GError **error)
{
  FINALLY (note_finally) int number = n;

  if (n == 3)
    {
      await (aw_yield ());
      return oops (error, "deep");
    }
  if (!await (level (n + 1, error)))
    return FALSE;
  note ("not reached");
  return TRUE;
}

async static void
error_chain (void)
{
  await (report ("level 1", keep (aw_start (level (1, AW_ERROR)))));
}

async static void
catch_and_finally (GError **error)
{
  GError *caught = NULL;

  if (!oops (&caught, "x"))
    {
      note ("catch starts");
      await (aw_yield ());
      note ("catch rethrows %s", caught->message);
      g_propagate_error (error, caught);
      goto out;
    }
  note ("not reached");

out:
  note ("finally starts");
  await (aw_yield ());
  note ("finally ends");
}

async static void
await_in_catch_finally (void)
{
  AwTask *child = keep (aw_start (catch_and_finally (AW_ERROR)));

  note ("child %s", state (child));
  await (report ("child", child));
}

static void
spoil (int *n)
{
  *n = 99;
  note ("finally");
}

async static int
count_to_two (void)
{
  FINALLY (spoil) int n = 0;

  while (n < 2)
    {
      note ("suspend %d", ++n);
      await (aw_yield ());
    }
  return n;
}

async static void
finally_once (void)
{
  AwTask *child = keep (aw_start (count_to_two ()));

  note ("call returned");
  await (report_int ("child", child));
}

static void
unread_error_cb (const char *domain, GLogLevelFlags level, const char *message, gpointer logged)
{
  g_assert_nonnull (strstr (message, "no one read the error"));
  note ("unread error %s", strrchr (message, ' ') + 1);
  aw_semaphore_release (logged);
}

async static void
fail_late (Gate *gate, GError **error)
{
  await_anywhere (aw_join (task_of (gate), void, NULL));
  note ("late throws");
  oops (error, "late");
}

/* A handler cannot have an error. The nearest thing is a task that is dropped. */
async static void
async_void_error (void)
{
  AwSemaphore *logged = keep_full (aw_semaphore_new (0), (GDestroyNotify) aw_semaphore_unref);
  guint handler = g_log_set_handler ("Await", G_LOG_LEVEL_WARNING, unread_error_cb, logged);
  GLogLevelFlags fatal = g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL);
  Gate *gate = gate_new ();

  aw_task_unref (aw_start (fail_early (TRUE, AW_ERROR)));
  note ("call returned");
  await (aw_semaphore_acquire (logged, NULL, NULL));

  aw_task_unref (aw_start (fail_late (gate, AW_ERROR)));
  on_thread (gate_open_cb, gate);
  await (aw_semaphore_acquire (logged, NULL, NULL));

  g_log_set_always_fatal (fatal);
  g_log_remove_handler ("Await", handler);
}

const Case error_cases[] = {
  { .name = "error-before-first-await", error_before_await },
  { .name = "error-through-chain", error_chain },
  { .name = "await-in-catch-and-finally", await_in_catch_finally },
  { .name = "finally-runs-once", finally_once },
  { .name = "async-void-error", async_void_error },
  { .name = NULL },
};
