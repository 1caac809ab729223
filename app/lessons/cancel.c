/* Cancelling is a request. The work looks for it, and ends with an error of its own accord. */
#include "lab-lesson.h"

static gboolean
is_prime (guint n)
{
  for (guint divisor = 2; divisor * divisor <= n; divisor++)
    if (n % divisor == 0)
      return FALSE;
  return n >= 2;
}

/* Plain C, on the pool. */
static int
count_primes (guint limit, AwProgress *progress, GCancellable *cancellable, GError **error)
{
  guint one_percent = limit / 100;
  int count = 0;

  aw_log ("counting the primes up to %u", limit);
  for (guint n = 1; n <= limit; n++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        {
          aw_log ("the worker notices at %u, after %d primes", n, count);
          return -1;
        }

      count += is_prime (n);
      if (n % one_percent == 0)
        aw_progress_report (progress, (double) n / limit);
    }
  return count;
}

typedef struct
{
  LabRun *run;
  GCancellable *work;
} Viewer;

/* On the UI thread, where the progress was made. It stands in for a user who loses patience. */
static void
progress_cb (double fraction, gpointer data)
{
  Viewer *viewer = data;
  int percent = lab_run_get_input (viewer->run, "percent");

  lab_run_set_progress (viewer->run, fraction);
  if (percent < 100 && fraction >= percent / 100.0)
    {
      aw_log ("cancelling at %d%%", percent);
      g_cancellable_cancel (viewer->work);
    }
}

async static gboolean
cancel (LabRun *run, GCancellable *cancellable, GError **error)
{
  /* Stop cancels this child too, but cancelling the child does not stop the lesson. */
  g_autoptr (GCancellable) work = aw_cancellable_new_child (cancellable);
  Viewer viewer = { run, work };
  g_autoptr (AwProgress) progress = aw_progress_new (progress_cb, &viewer, NULL, work);
  g_autoptr (GError) reason = NULL;
  guint limit = lab_run_get_input (run, "limit") * 1000000;
  int count = await (aw_run (count_primes (limit, progress, work, &reason)));

  /* The await never returns before the worker does, so it could borrow these locals. */
  if (count < 0)
    aw_log ("the await ends with: %s", reason->message);
  else
    aw_log ("there are %d primes", count);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (cancel (run, cancellable, AW_ERROR));
}

const LabLesson lab_lesson_cancel = {
  .id = "cancel",
  .group = LAB_GROUP_COMPOSING,
  .title = N_ ("Progress and cancelling"),
  .watch = N_ ("A pool thread counts primes, and its reports are posted to the UI thread. Half-way "
               "the UI cancels; the worker notices and returns, and only then does the await end. "
               "Set 100 to let it finish, or to press Stop yourself."),
  .inputs = { { "limit", N_ ("Up to (millions)"), LAB_INPUT_NUMBER, 8, 1, 100 },
              { "percent", N_ ("Cancel at (%)"), LAB_INPUT_NUMBER, 50, 1, 100 } },
  .start = start,
};
