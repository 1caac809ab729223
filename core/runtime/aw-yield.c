#include "aw-yield.h"

#include "aw-chain-private.h"

AW_ENTRY (void, aw_yield)
{
  chain->suspended = TRUE;
}

AW_ENTRY (void, aw_switch_to, AwContext *context)
{
  g_autoptr (AwContext) current = aw_context_ref_current ();

  g_return_if_fail (context != NULL);

  /* Being on its thread is not enough while later awaits would capture another. */
  if (context != chain->thread->dispatching || context != current)
    {
      chain->suspended = TRUE;
      chain->destination = context;
    }
}

AwTask *
aw_task_yield (void)
{
  return AW_START_LIBRARY ("aw_yield", aw_yield__aw (chain));
}
