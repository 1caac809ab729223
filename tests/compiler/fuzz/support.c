#include "support.h"

#include <stdio.h>
#include <stdlib.h>

#define MAX_NOTES 5000

unsigned a, b, c, d, e, g, i, *p = &c, row[4], literal[2];
Box box;
AwTask *task;

unsigned
note (unsigned value)
{
  static unsigned n_notes;

  printf ("%u\n", value);
  if (++n_notes == MAX_NOTES)
    exit (0);
  return value;
}

void
note_cleanup (const unsigned *variable)
{
  note (~*variable);
}

unsigned
twice (unsigned value)
{
  return 2 * value;
}

/* So that a local which was not saved does not survive by luck. */
__attribute__ ((noinline)) static void
overwrite_stack (void)
{
  volatile char bytes[4096];

  for (gsize i = 0; i < sizeof bytes; i++)
    bytes[i] = 0x5a;
}

async unsigned
later (unsigned value)
{
#ifndef SYNCHRONOUS
  static unsigned n_calls;

  if (n_calls++ % 3 != 0)
    await (aw_yield ());
#endif
  overwrite_stack ();
  return note (value);
}

async unsigned
quiet (unsigned value)
{
#ifndef SYNCHRONOUS
  if (value % 3 != 0)
    await (aw_yield ());
#endif
  overwrite_stack ();
  return value + 1;
}

#ifdef SYNCHRONOUS
unsigned begun;
#endif

void
begin (gpointer source, unsigned value, GAsyncReadyCallback callback, gpointer data)
{
#ifdef SYNCHRONOUS
  begun = value;
#else
  g_autoptr (GTask) operation = g_task_new (NULL, NULL, callback, data);

  g_task_return_int (operation, value);
#endif
}

unsigned
finish (gpointer source, GAsyncResult *result, unsigned addend)
{
#ifdef SYNCHRONOUS
  return ((guintptr) result >> 1) + addend;
#else
  return g_task_propagate_int (G_TASK (result), NULL) + addend;
#endif
}

int
main (void)
{
  task = aw_start (quiet (4));
  for (unsigned a = 0; a < 3; a++)
    note (aw_block_on (run_program (a, 5 - a)));
  return 0;
}
