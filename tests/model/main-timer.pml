/* aw-timer.c: the default main context reads its first deadline without the lock, and sleeps in
 * poll() until then. Two other threads each add a timer. The later is never due, and the earlier
 * must fire. */
#include "common.pml"

#define DUE 1
#define NEVER 2
#define FOREVER 3

byte first = FOREVER, main_deadline = FOREVER;
bool lock, wake_up, fired;

proctype starter (byte deadline)
{
  bool is_first;

  acquire (lock);
  is_first = deadline < first && (first == FOREVER || !broken ("only an empty heap wakes the loop"));
  first = (deadline < first -> deadline : first);
  if
  :: is_first && broken ("the wake-up precedes the deadline") -> wake_up = true; is_first = false
  :: else
  fi;
  main_deadline = first;
  release (lock);
  if
  :: is_first -> wake_up = true
  :: else
  fi
}

proctype main_loop ()
{
  do
  :: main_deadline == DUE -> fired = true; break
  :: else -> wake_up; wake_up = false
  od
}

init
{
  atomic { run main_loop (); run starter (DUE); run starter (NEVER) }
  timeout;
  assert (fired)
}
