/* These are found while lowering, which a mistake in another function does not hold up. */

#include "../subjects.h"

#include <stdio.h>

async void
mistaken (void)
{
  /* At get: the async call of 'get' is not awaited */
  get (1);
}

async int
hidden_uses (long n)
{
  {
    char n = 1;
    /* At n): awaitc moves or renames 'n', and cannot do so here */
    _Alignas(sizeof (n)) char aligned = n;

    /* At n): awaitc moves or renames 'n', and cannot do so here */
    return await (get (_Generic(aligned, __typeof__ (n) : 1, default : 0)));
  }
}

async void
local_type (void)
{
  struct
  {
    int number;
  } record = { 1 };

  /* At &record: awaitc must name the type of this value, and it has no name at file scope */
  await (aw_run (printf ("%p", &record)));
}
