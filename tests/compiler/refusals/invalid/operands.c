#include "../subjects.h"

async void
types (AwTask *task, GError *error, GObject *object, int n)
{
  /* At object: this operand of 'aw_join' has the type 'GObject *' */
  await (aw_join (object, int, NULL));
  /* At error: this operand of 'aw_join' has the type 'GError *' */
  await (aw_join (task, int, error));
  /* At &: this operand of 'aw_take' has the type 'AwTask **' */
  await (aw_take (&task, int, &error));
  /* At task: this operand of 'aw_awaiter' has the type 'AwTask *' */
  await (aw_awaiter (task, int, NULL));
  /* At object: this operand of 'aw_run_cancellable' has the type 'GObject *' */
  await (aw_run_cancellable (plain (1), object, NULL));
  /* At 7: this operand of 'aw_run_cancellable' has the type 'int' */
  await (aw_run_cancellable (plain (1), NULL, 7));
}

async int finish_later (GAsyncResult *result);
void begin_twice (GAsyncReadyCallback a, gpointer b, GAsyncReadyCallback c, gpointer d);

async void
halves (GFile *file)
{
  /* At begin: the first half of 'aw_gio' has no AW_READY */
  await (aw_gio (begin (file, NULL, NULL), end (file, AW_RESULT, NULL)));
  /* At begin_twice: the first half of 'aw_gio' has more than one AW_READY */
  await (aw_gio (begin_twice (AW_READY, AW_READY), end (file, AW_RESULT, NULL)));
  /* At end: the second half of 'aw_gio' has no AW_RESULT */
  await (aw_gio (begin (file, AW_READY), end (file, NULL, NULL)));
  /* At end: the second half of 'aw_gio' has more than one AW_RESULT */
  await (aw_gio (begin (file, AW_READY), end (AW_RESULT, AW_RESULT, NULL)));
  /* At aw_gio: the second half of 'aw_gio' is not a call */
  await (aw_gio (begin (file, AW_READY), !end (file, AW_RESULT, NULL)));
  /* At aw_gio: the first half of 'aw_gio' is not a call */
  await (aw_gio (file, end (NULL, AW_RESULT, NULL)));
  /* At finish_later: the second half of 'aw_gio' calls an async function */
  await (aw_gio (begin (file, AW_READY), finish_later (AW_RESULT)));
  /* At await (load: 'await' cannot stand in the second half of aw_gio */
  await (aw_gio (begin (file, AW_READY), end (await (load (NULL, NULL)), AW_RESULT, NULL)));
  /* At aw_gio: 'aw_gio' takes two calls */
  await (aw_gio (begin (file, AW_READY), end (file, AW_RESULT, NULL), 1));
  /* At AW_RESULT: 'AW_RESULT' cannot stand here */
  await (aw_gio (begin (AW_RESULT, AW_READY), end (file, AW_RESULT, NULL)));
  /* At AW_READY: 'AW_READY' cannot stand here */
  begin (file, AW_READY);
  /* At AW_RESULT: 'AW_RESULT' cannot stand here */
  end (file, AW_RESULT, NULL);
}

async int
owner_with_result (GObject *object)
{
  /* At aw_owner: 'aw_owner' outside an `async void` function */
  aw_owner (object);
  return 0;
}

void
owner_in_plain (GObject *object)
{
  /* At aw_owner: 'aw_owner' outside an `async void` function */
  aw_owner (object);
}

async void
owner_with_label (GObject *object)
{
  /* At 5: the operand of 'aw_owner' is not an object */
  aw_owner (5);
  /* At NULL: the operand of 'aw_owner' is not an object */
  aw_owner (NULL);
  goto out;
  /* At out: a label in a function that calls 'aw_owner' */
out:
  plain (1);
}
