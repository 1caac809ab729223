/* aw_run for plain C. awaitc writes the same for each aw_run in a program. */

#include "aw-chain-private.h"

typedef struct
{
  AwFrame frame;
  AwFunc func;
  gpointer data;
} Job;

static void
run_job (AwChain *chain, AwFrame *frame)
{
  Job job = *(Job *) frame;

  aw_chain_delete (chain, (Job *) frame);
  job.func (job.data);
}

static void
push_job (AwChain *chain, AwFunc func, gpointer data)
{
  static const AwSite site = {
    .resume = run_job,
    .size = sizeof (Job),
    .flags = AW_SITE_POOL,
    .place.name = "aw_run",
  };
  Job *job = aw_chain_new (chain, Job);

  job->func = func;
  job->data = data;
  aw_chain_push_job (chain, &job->frame, &site);
}

AwTask *
aw_task_run (AwFunc func, gpointer data)
{
  g_return_val_if_fail (func != NULL, NULL);

  return AW_START_LIBRARY ("aw_run", push_job (chain, func, data));
}
