#include "../subjects.h"

#include <setjmp.h>

async void
/* At matrix: a variable-length array type is alive at an await */
variable_lengths (int n, int matrix[n][n])
{
  /* At array: a variable-length array type is alive at an await */
  int array[n];
  /* At row: a variable-length array type is alive at an await */
  int (*row)[n] = NULL;
  /* At Row: a variable-length array type is alive at an await */
  typedef int Row[n];

  await (aw_yield ());
  /* At other: a variable-length array type is alive at an await */
  for (int (*other)[n] = NULL;;)
    await (aw_yield ());
}

async void
stack_memory (int n)
{
  /* At g_alloca: memory from alloca is alive at an await */
  plain_use (g_alloca (n));
  while (await (get (n)))
    /* At g_newa: memory from alloca is alive at an await */
    plain_use (g_newa (int, n));
}

async void
stack_memory_and_goto (int n)
{
again:
  await (aw_yield ());
  /* At alloca: memory from alloca is alive at an await */
  plain_use (alloca (n));
  goto again;
}

async void
locks (GMutex *mutex, GRecMutex *recursive, GRWLock *lock, GMainContext *context)
{
  /* At a =: a GMutexLocker is alive at an await */
  g_autoptr (GMutexLocker) a = g_mutex_locker_new (mutex);
  /* At b =: a GRecMutexLocker is alive at an await */
  g_autoptr (GRecMutexLocker) b = g_rec_mutex_locker_new (recursive);
  /* At c =: a GRWLockReaderLocker is alive at an await */
  g_autoptr (GRWLockReaderLocker) c = g_rw_lock_reader_locker_new (lock);
  /* At d =: a GRWLockWriterLocker is alive at an await */
  g_autoptr (GRWLockWriterLocker) d = g_rw_lock_writer_locker_new (lock);
  /* At e =: a GMainContextPusher is alive at an await */
  g_autoptr (GMainContextPusher) e = g_main_context_pusher_new (context);

  /* At g_mutex_lock: a lock is alive at an await */
  g_mutex_lock (mutex);
  await (aw_yield ());
  g_mutex_unlock (mutex);
}

async void
jumps (jmp_buf buffer, sigjmp_buf other, int n)
{
  /* At &&: the address of a label in an async function */
  void *target = &&out;

  /* At setjmp: 'setjmp' in an async function */
  setjmp (buffer);
  /* At sigsetjmp: 'setjmp' in an async function */
  sigsetjmp (other, 1);
  /* At goto: computed goto in an async function */
  goto *target;
  /* At goto: asm goto in an async function */
  __asm__ goto("" : : : : out);
out:
  for (;;)
    {
      while (({
        if (n)
          /* At break: 'break' in the header of a loop or a switch */
          break;
        1;
      }))
        n++;
      switch (({
        if (n)
          /* At continue: 'continue' in the header of a loop or a switch */
          continue;
        1;
      }))
        {
        }
    }
}

async void
named_register (void)
{
#ifdef __x86_64__
#define REGISTER "r12"
#else
#define REGISTER "x20"
#endif
  /* At value: a variable in a named register is alive at an await */
  register long value __asm__(REGISTER) = 1;

  await (aw_yield ());
}

async int
/* At rows: the size of this parameter has side effects */
variable_types (int n, int rows[n++])
{
  return n;
}

async int
variable_casts (int n, int *p)
{
  {
    /* At await: 'await' cannot stand in a type */
    __typeof__ ((await (get (1)), (int (*)[n]) p)) row;
  }
  /* At (int: a variable-length array type is alive at an await */
  return ((int (*)[n]) p)[await (get (1))][0];
}

async void
jump_from_finish (GFile *file)
{
#define OR_RETURN(value)                                                                           \
  ({                                                                                               \
    if (value == NULL)                                                                             \
      return;                                                                                      \
    value;                                                                                         \
  })
  /* At OR_RETURN: a jump out of the second half of aw_gio */
  await (aw_gio (begin (file, AW_READY), end (OR_RETURN (&file), AW_RESULT, NULL)));
}

int total;

async int
parallel_sum (int n)
{
  int total = 0;

  plain_use (&total);
#pragma omp parallel for reduction(+ : total)
  /* At for: an OpenMP or OpenACC pragma in an async function */
  for (int i = 0; i < n; i++)
    total += i;
  await (aw_yield ());
  return total;
}
