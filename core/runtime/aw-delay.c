#include "aw-delay.h"

#include "aw-chain-private.h"
#include "aw-timer-private.h"

typedef struct
{
  AwWait wait;
  AwTimer timer;
  guint ms;
  GError **error;
} Delay;

/* A cancellation that came while the expiry was queued still counts. */
static void
resume_delay (AwChain *chain, AwFrame *frame)
{
  Delay *self = (Delay *) frame;
  gboolean expired = aw_wait_get_outcome (&self->wait) == AW_OUTCOME_TIMED_OUT;
  gboolean succeeded =
      expired && !g_cancellable_set_error_if_cancelled (self->wait.cancellable, self->error);

  aw_timer_stop (&self->timer);
  aw_wait_finish (&self->wait, expired ? NULL : self->error);
  aw_wait_return (chain, self, gboolean, succeeded);
}

static void
start_delay (AwChain *chain, gpointer subject)
{
  Delay *self = subject;

  aw_timer_start_routed (&self->timer, &self->wait, self->ms);
  aw_wait_arm (chain, &self->wait);
}

AW_ENTRY (gboolean, aw_delay, guint ms, GCancellable *cancellable, GError **error)
{
  static const AwSite site = AW_LIBRARY_SITE ("aw_delay", Delay, resume_delay);
  Delay *self;

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  if (ms == 0)
    return TRUE;

  self = aw_chain_new (chain, Delay);
  self->ms = ms;
  self->error = error;
  aw_wait_suspend (&self->wait, chain, &site, cancellable);
  aw_chain_suspend (chain, start_delay, self);
  return FALSE;
}

AwTask *
aw_task_delay (guint ms, GCancellable *cancellable)
{
  return AW_START_LIBRARY ("aw_delay",
                           aw_delay__aw (chain, ms, cancellable, aw_chain_get_error (chain)));
}
