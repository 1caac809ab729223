#include "../subjects.h"

/* At await: 'await' cannot initialize a static variable */
int global = await (get (1));

/* At aw_start: 'aw_start' cannot initialize a static variable */
AwTask *global_task = aw_start (get (1));

int
not_async (void)
{
  /* At await: 'await' outside an async function */
  int n = await (get (1));

  /* At await_anywhere: 'await_anywhere' outside an async function */
  await_anywhere (aw_yield ());
  /* At aw_await: 'await' outside an async function */
  aw_await (aw_yield ());
  /* At get: the async call of 'get' is not awaited */
  return n + get (2);
}

async void
forgotten (
    AwTask *task, GFile *file, Getter getter, const struct { Getter member; } * table)
{
  /* At aw_delay: the async call of 'aw_delay' is not awaited */
  aw_delay (1, NULL, NULL);
  /* At get: the async call of 'get' is not awaited */
  (void) get (1);
  /* At get (1): the async call of 'get' is not awaited */
  await (get (get (1)));
  /* At getter: the async call of 'getter' is not awaited */
  getter (1);
  /* At member: the async call of 'member' is not awaited */
  table->member (1);
  /* At aw_run: 'aw_run' is not awaited */
  aw_run (plain (1));
  /* At get: the async call of 'get' is not awaited */
  await (aw_run (plain (get (1))));
  /* At aw_join: 'aw_join' is not awaited */
  aw_join (task, int, NULL);
  /* At aw_take: 'aw_take' is not awaited */
  aw_take (task, int, NULL);
  /* At aw_awaiter: 'aw_awaiter' is not awaited */
  aw_awaiter (make_awaiter (NULL), int, NULL);
  /* At aw_gio: 'aw_gio' is not awaited */
  aw_gio (begin (file, AW_READY), end (file, AW_RESULT, NULL));
  /* At aw_call: 'aw_gio' is not awaited */
  aw_call (g_file_read, file, NULL, G_PRIORITY_DEFAULT, NULL);
  /* At get: the async call of 'get' is not awaited */
  g_assert_cmpint (get (1), ==, 1);
  /* At get: the async call of 'get' is not awaited */
  plain (MAX (get (1), 2));
}

async void
operands (AwTask *task, int n)
{
  /* At await: the operand of 'await' is not awaitable */
  await (plain (1));
  /* At await: the operand of 'await' is not awaitable */
  await (task);
  /* At await: the operand of 'await' is not awaitable */
  await (get (1) + get (2));
  /* At await: the operand of 'await' is not awaitable */
  await (n ? get (1) : get (2));
  /* At await: the operand of 'await' is not awaitable */
  await ((long) get (1));
  /* At await: the operand of 'await' is not awaitable */
  await (await (get (1)));
  /* At await: 'await' has too many operands */
  await (get (1), get (2));
  /* At aw_start: the operand of 'aw_start' is not awaitable */
  aw_start (plain (1));
  /* At aw_start: 'aw_start' has too many operands */
  aw_start (load (NULL, AW_ERROR), g_free, g_free);
  /* At aw_block_on: the operand of 'aw_block_on' is not awaitable */
  aw_block_on (n);
  /* At aw_run: the operand of 'aw_run' is not a call */
  await (aw_run (plain (1) + 1));
  /* At aw_run: the operand of 'aw_run' is not a call */
  await (aw_run (aw_join (task, int, NULL)));
  /* At aw_run_cancellable: the operand of 'aw_run_cancellable' is not a call */
  await (aw_run_cancellable (n, NULL, NULL));
}

async void
places (int n, int *p)
{
  /* At await: 'await' cannot initialize a static variable */
  static int once = await (get (1));

  /* At await: 'await' cannot stand in a type */
  n = sizeof (int[await (get (1))]);
  /* At await: 'await' cannot stand in a type */
  plain_use ((int (*)[await (get (1))]) p);
  /* At await: 'await' cannot stand in an operand of asm */
  __asm__("" : : "r"(await (get (1))));
}

async void
unseen (void)
{
  /* At await: 'await' cannot stand here */
  _Alignas(sizeof await (get (1))) int aligned;
}

async void
without_parentheses (void)
{
  /* At await: 'await' needs parentheses round its operand */
  await get (1);
}

async void
two_words (void)
{
  /* At await: 'await' needs parentheses round its operand */
  await aw_start (get (1));
}
