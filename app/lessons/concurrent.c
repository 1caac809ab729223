/* await waits for one thing. To have several under way, start them first and await them later. */
#include "lab-lesson.h"

async static gboolean
download (const char *name, guint ms, GCancellable *cancellable, GError **error)
{
  gboolean done;

  aw_log ("%s starts", name);
  done = await (aw_delay (ms, cancellable, error));
  aw_log ("%s %s", name, done ? "is done" : "is cancelled");
  return done;
}

async static gboolean
one_after_another (guint ms, GCancellable *cancellable, GError **error)
{
  return await (download ("small", ms, cancellable, error)) &&
         await (download ("medium", 2 * ms, cancellable, error)) &&
         await (download ("large", 3 * ms, cancellable, error));
}

async static gboolean
all_at_once (guint ms, GCancellable *cancellable, GError **error)
{
  g_autoptr (AwTask) small = aw_start (download ("small", ms, cancellable, AW_ERROR));
  g_autoptr (AwTask) medium = aw_start (download ("medium", 2 * ms, cancellable, AW_ERROR));
  g_autoptr (AwTask) large = aw_start (download ("large", 3 * ms, cancellable, AW_ERROR));

  return await (aw_when_all (AW_TASKS (small, medium, large), error));
}

async static gboolean
first_of_two (guint ms, GCancellable *cancellable, GError **error)
{
  g_autoptr (GCancellable) both = aw_cancellable_new_child (cancellable);
  g_autoptr (AwTask) stuck = aw_start (download ("stuck", AW_FOREVER, aw_borrow (both), AW_ERROR));
  g_autoptr (AwTask) small = aw_start (download ("small", ms, aw_borrow (both), AW_ERROR));
  gssize first = await (aw_when_any (AW_TASKS (stuck, small), cancellable, error));

  if (first >= 0)
    aw_log ("the first is %s", first == 0 ? "stuck" : "small");

  /* The loser runs on until it is told to stop. */
  g_cancellable_cancel (both);
  await (aw_when_all (AW_TASKS (stuck, small), NULL));
  return first >= 0;
}

async static gboolean
with_timeout (guint ms, GCancellable *cancellable, GError **error)
{
  g_autoptr (GCancellable) work = aw_cancellable_new_child (cancellable);
  g_autoptr (AwTask) stuck = aw_start (download ("stuck", AW_FOREVER, aw_borrow (work), AW_ERROR));
  g_autoptr (GError) reason = NULL;

  if (!await (aw_timeout (stuck, 2 * ms, work, &reason)))
    aw_log ("gave up: %s", reason->message);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static const struct
{
  const char *name;
  async gboolean (*func) (guint ms, GCancellable *cancellable, GError **error);
} ways[] = {
  { N_ ("One after another"), one_after_another },
  { N_ ("When all"), all_at_once },
  { N_ ("When any"), first_of_two },
  { N_ ("Timeout"), with_timeout },
};

async static gboolean
concurrent (LabRun *run, GCancellable *cancellable, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      g_autoptr (GTimer) timer = g_timer_new ();

      aw_log ("== %s", ways[i].name);
      if (!await (ways[i].func (lab_run_get_input (run, "delay"), cancellable, error)))
        return FALSE;
      lab_run_add_bar (run, _ (ways[i].name), 1000 * g_timer_elapsed (timer, NULL), "ms");
    }
  return TRUE;
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (concurrent (run, cancellable, AW_ERROR));
}

const LabLesson lab_lesson_concurrent = {
  .id = "concurrent",
  .group = LAB_GROUP_COMPOSING,
  .title = N_ ("Several at once"),
  .watch = N_ ("Awaited one after another, three downloads take the sum of their times. Started "
               "together they take only the longest, and still share one thread. When-any and a "
               "timeout get past a download that never ends."),
  .inputs = { { "delay", N_ ("Shortest (ms)"), LAB_INPUT_NUMBER, 200, 1, 3000 } },
  .start = start,
};
