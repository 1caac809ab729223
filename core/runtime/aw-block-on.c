/* aw_block_on: runs this thread's main context, or a private one, until a task is complete. */

#include "aw-chain-private.h"

#include <errno.h>

void
aw_chain_begin_blocking (AwChain *chain, const AwOrigin *origin)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();
  gboolean is_private = !aw_context_can_iterate (context);

  if (is_private)
    {
      g_autoptr (GMainContext) main_context = g_main_context_new ();

      g_main_context_push_thread_default (main_context);
      aw_context_unref (context);
      context = aw_context_ref_for_main_context (main_context);
      aw_context_push (context);
    }

  aw_chain_begin (chain, origin, NULL);
  aw_task_ensure_extra (chain->task)->private_context = is_private ? context : NULL;
}

static void
set_true (AwTask *task, gpointer data)
{
  *(gboolean *) data = TRUE;
}

static void
iterate_until_complete (AwTask *task)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();
  gboolean complete = FALSE;

  aw_tracer_push (NULL);
  aw_task_then (task, set_true, &complete, NULL);
  aw_tracer_pop ();

  while (!complete)
    g_main_context_iteration (context->main_context, TRUE);
}

/* Nothing will run this context again, so tasks that were left on it must hear of that. */
static void
close_private_context (AwContext *context)
{
  g_autoptr (GMainContext) main_context = g_main_context_ref (context->main_context);

  aw_context_close (context);
  while (context->klass->has_work (context))
    g_main_context_iteration (main_context, FALSE);
  g_main_context_iteration (main_context, FALSE);

  aw_context_pop (context);
  g_main_context_pop_thread_default (main_context);
}

void
aw_chain_end_blocking (AwChain *chain, gpointer value)
{
  AwTask *task = aw_chain_end (chain);
  const AwTaskExtra *extra = aw_task_get_extra (task);
  int saved_errno;

  if (!aw_task_is_complete (task))
    iterate_until_complete (task);
  if (extra->private_context != NULL)
    close_private_context (extra->private_context);

  aw_task_get_value (task, &extra->origin.type, value, NULL);
  saved_errno = extra->saved_errno;
  aw_task_unref (task);
  errno = saved_errno;
}
