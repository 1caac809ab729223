/* The leaf of a library function that waits for the first of several sources: a timer, a
 * cancellable, a task, a channel. Its entry (`name__aw`) goes like this:
 *
 *   frame = aw_chain_new (chain, MyWait);          begins with an AwWait
 *   aw_wait_suspend (&frame->wait, chain, &site, cancellable);
 *   register with each source, under its lock
 *   return 0;
 *
 * A source calls aw_wait_claim() under its lock, and aw_queue_post_all() after unlocking. The
 * site's resume function unregisters from each source, under its lock again, so that none still
 * touches the frame; then it calls aw_wait_finish(), frees the frame and calls aw_chain_return().
 */
#pragma once

#include "aw-context-private.h"

typedef enum
{
  AW_OUTCOME_NONE,
  AW_OUTCOME_CANCELLED,
  AW_OUTCOME_TIMED_OUT,
  AW_OUTCOME_NO_TIMER,
  /* This and all above it are for the wait's own sources. */
  AW_OUTCOME_READY,
} AwOutcome;

typedef struct
{
  AwFrame frame;
  AwContinuation *waiter;
  /* The outcome, and below it one bit for "the chain is linked, so the waiter may run". */
  atomic_size_t state;
  GCancellable *cancellable;
  GList cancel_link;
} AwWait;

/* Opens the definition of a library function's entry, which has the parameter `chain`. */
#define AW_ENTRY(Type, name, ...)                                                                  \
  AW_API Type name##__aw (AwChain *chain, ##__VA_ARGS__);                                          \
  Type name##__aw (AwChain *chain, ##__VA_ARGS__)

#define AW_LIBRARY_SITE(name, Frame, resume)                                                       \
  {                                                                                                \
    resume, sizeof (Frame), AW_SITE_LIBRARY, 0, { name, NULL, 0 }, NULL, NULL                      \
  }

/* Pushes the wait as the chain's innermost frame. It holds the cancellable, which may be NULL. */
void aw_wait_suspend (AwWait *self, AwChain *chain, const AwSite *site, GCancellable *cancellable);

/* What the root calls once the chain is linked, unless the entry has put a step before it. */
void aw_wait_arm (AwChain *chain, gpointer subject);

/* For a wait that is no frame, and wakes a callback. */
void aw_wait_init_armed (AwWait *self, AwContinuation *waiter);

/* Returns FALSE if another source was first. May add the waiter to `woken`. */
gboolean aw_wait_claim (AwWait *self, gsize outcome, AwQueue *woken);

/* The same for a source that has no lock, or an entry that finds itself ready after all. */
gboolean aw_wait_fire (AwWait *self, gsize outcome);

static inline gsize
aw_wait_get_outcome (AwWait *self)
{
  return aw_load_acquire (&self->state) >> 1;
}

/* Sets the error for an outcome below AW_OUTCOME_READY. */
void aw_outcome_set_error (gsize outcome, GError **error);

/* Lets go of the cancellable, and sets the outcome's error. */
gsize aw_wait_finish (AwWait *self, GError **error);

/* Frees a library frame, and hands its caller a result. */
#define aw_wait_return(chain, frame, Type, value)                                                  \
  G_STMT_START                                                                                     \
  {                                                                                                \
    Type aw_result_ = (value);                                                                     \
                                                                                                   \
    aw_chain_delete (chain, frame);                                                                \
    aw_chain_return (chain, &aw_result_, sizeof (Type));                                           \
  }                                                                                                \
  G_STMT_END
