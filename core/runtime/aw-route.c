/* Which context each frame resumes on. Frames do not store one. A task's frames all resume on its
 * runner's context, down to a hop: a frame that is spliced in where the context changes. */

#include "aw-chain-private.h"

#include <errno.h>

typedef struct
{
  AwFrame frame;
  AwContext *context;
  /* What the callee left for its caller, while the task is queued between them. */
  int saved_errno;
  __typeof__ (((AwChain *) NULL)->result) result;
} Hop;

static void
arrive (AwChain *chain, AwFrame *frame)
{
  Hop *hop = (Hop *) frame;

  chain->result = hop->result;
  errno = hop->saved_errno;
  aw_chain_delete (chain, hop);
}

static void
depart (AwChain *chain, AwFrame *frame)
{
  static const AwSite arrival = { .resume = arrive, .size = sizeof (Hop) };
  Hop *hop = (Hop *) frame;

  hop->saved_errno = errno;
  hop->result = chain->result;
  aw_continuation_set_context (aw_chain_get_continuation (chain), hop->context);

  if (hop->context == chain->thread->dispatching)
    arrive (chain, frame);
  else
    {
      chain->suspended = TRUE;
      aw_chain_push (chain, frame, &arrival);
    }
}

static const AwSite departure = { .resume = depart, .size = sizeof (Hop) };

/* Returns the link that now points to the frame after the hop. */
static AwFrame **
insert_hop (AwChain *chain, AwFrame **link, AwContext *context)
{
  Hop *hop = aw_chain_new (chain, Hop);

  hop->frame = (AwFrame){ &departure, *link };
  hop->context = aw_context_hold (context);
  *link = &hop->frame;
  return &hop->frame.caller;
}

/* The context of this run. A task that has just started looks it up only if a frame needs it. */
static AwContext *
capture (AwContinuation *runner)
{
  AwContext *context = aw_continuation_get_context (runner);

  if (context == NULL)
    {
      context = aw_context_ref_current ();
      g_assert (context != NULL);
      aw_store_relaxed (&runner->context, context);
    }
  return context;
}

void
aw_chain_route (AwChain *chain, AwFrame *callers)
{
  AwContinuation *runner = aw_chain_get_continuation (chain);
  AwContext *first = chain->destination;
  AwContext *last = NULL;
  AwFrame **link;

  for (link = &chain->frames; *link != callers; link = &(*link)->caller)
    {
      guint flags = (*link)->site->flags;
      AwContext *wanted;

      if (flags & AW_SITE_LIBRARY)
        continue;

      wanted = (flags & AW_SITE_POOL) ? &aw_context_pool : capture (runner);
      if (first == NULL)
        first = wanted;
      else if (last != NULL && wanted != last)
        link = insert_hop (chain, link, wanted);
      last = last == NULL ? first : wanted;
    }

  /* The library's frames alone need no context, or a blocking wait on them could deadlock. */
  if (first == NULL)
    first = chain->frames != NULL ? &aw_context_inline : capture (runner);

  if (callers != NULL && callers->site != &departure &&
      (last != NULL ? last : first) != capture (runner))
    insert_hop (chain, link, capture (runner));

  aw_continuation_set_context (runner, aw_context_hold (first));
}
