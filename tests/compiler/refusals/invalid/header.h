#include "../subjects.h"

/* At declared: an async function cannot be static in a header */
async static void declared (void);

async void
/* At defined: an async function cannot be defined in a header */
defined (void)
{
  await (aw_yield ());
}

static inline void
helper (GObject *object)
{
  /* At aw_start: 'aw_start' cannot be used in a header */
  aw_start (get (1));
  /* At notify): the address of an async function cannot be taken in a header */
  g_signal_connect (object, "a", G_CALLBACK (notify), NULL);
  /* At get: the async call of 'get' is not awaited */
  get (1);
}
