/* Errors cross an await as they cross any call. A GError branch is catch; g_autoptr is finally. */
#include "lab-lesson.h"

#define STEP_MS 200

typedef const char Resource;

static Resource *
acquire (const char *name)
{
  aw_log ("acquired the %s", name);
  return name;
}

static void
release (Resource *name)
{
  aw_log ("released the %s", name);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Resource, release)

async static gboolean
write_block (gboolean fails, GCancellable *cancellable, GError **error)
{
  /* Released when the function returns, not when it suspends. */
  g_autoptr (Resource) buffer = acquire ("buffer");

  if (!await (aw_delay (STEP_MS, cancellable, error)))
    return FALSE;

  aw_log ("writing the %s %s", buffer, fails ? "fails" : "succeeds");
  if (fails)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "The disk is full");
  return !fails;
}

async static gboolean
write_file (gboolean fails, GCancellable *cancellable, GError **error)
{
  g_autoptr (Resource) file = acquire ("file");

  if (!await (write_block (fails, cancellable, error)))
    return FALSE;

  aw_log ("the %s is written", file);
  return TRUE;
}

async static gboolean
save_document (gboolean fails, GCancellable *cancellable, GError **error)
{
  g_autoptr (Resource) document = acquire ("document");
  gboolean saved = FALSE;

  if (!await (write_file (fails, cancellable, error)))
    {
      g_prefix_error (error, "Cannot save: ");
      goto out;
    }

  aw_log ("the %s is saved", document);
  saved = TRUE;

  /* A cleanup that must await stands after a label. It takes no cancellable: it has to run. */
out:
  aw_log ("finally: unlocking");
  await (aw_delay (STEP_MS, NULL, NULL));
  aw_log ("finally: unlocked");
  return saved;
}

async static gboolean
errors (gboolean fails, gboolean catches, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (await (save_document (fails, cancellable, &failure)))
    return TRUE;

  if (catches && g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NO_SPACE))
    {
      aw_log ("catch: %s", failure->message);
      if (!await (aw_delay (STEP_MS, cancellable, error)))
        return FALSE;
      aw_log ("catch: reported");
      return TRUE;
    }

  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

/* An error that rises this far lands in AW_ERROR, and fails the task. */
static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (errors (lab_run_get_input (run, "fail"), lab_run_get_input (run, "catch"),
                           cancellable, AW_ERROR));
}

const LabLesson lab_lesson_errors = {
  .id = "errors",
  .group = LAB_GROUP_COMPOSING,
  .title = N_ ("Errors and cleanups"),
  .watch = N_ ("An error rises through three awaits, and each function releases what it holds, "
               "once, on the way. The finally and catch parts await too. Switch off the catch, "
               "and the error fails the task."),
  .inputs = { { "fail", N_ ("Fail"), LAB_INPUT_SWITCH, .value = TRUE },
              { "catch", N_ ("Catch"), LAB_INPUT_SWITCH, .value = TRUE } },
  .start = start,
};
