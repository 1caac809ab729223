/* aw-timer.c: a timer whose position is zero is stopped without the lock, and the thread is woken
 * only for a deadline before the one that it sleeps for. Timer 2 is never due. Timer 1 is due at
 * once, and must fire unless it is stopped. Neither may be touched after its stop. */

#include "common.pml"

#define DUE 1
#define NEVER 2
#define FOREVER 3

/* A timer's number is also its deadline. */
bool lock, signalled;
byte wake_time, heap[3], length;
byte position[3];
bool fired[3], freed[3];

inline put (place, timer)
{
  atomic { assert (!freed[timer]); heap[place] = timer; position[timer] = place }
}

inline heap_remove (place)
{
  assert (place > 0 && place <= length);
  length--;
  if
  :: place <= length -> put (1, heap[2])
  :: else
  fi
}

inline start ()
{
  acquire (lock);
  length++;
  if
  :: length == 2 && self < heap[1] -> put (2, heap[1]); put (1, self)
  :: else -> put (length, self)
  fi;
  if
  :: self < wake_time && (wake_time == FOREVER || !broken ("an earlier timer wakes no one")) ->
     wake_time = 0;
     signalled = true
  :: else
  fi;
  release (lock)
}

inline stop ()
{
  seen = position[self];
  if
  :: seen != 0 ->
     acquire (lock);
     if
     :: broken ("the position is not read again under the lock")
     :: else -> seen = position[self]
     fi;
     if
     :: seen != 0 -> assert (heap[seen] == self); heap_remove (seen)
     :: else
     fi;
     position[self] = 0;
     release (lock)
  :: else
  fi
}

proctype owner (byte self)
{
  byte seen;

  start ();
  if
  :: self == DUE -> fired[self]
  :: skip /* Another source was first. */
  :: self == NEVER -> fired[DUE] || freed[DUE]
  fi;
  stop ();
  freed[self] = true
}

proctype timer_thread ()
{
  do
  :: acquire (lock);
     if
     :: length == 0 || heap[1] != DUE ->
        atomic { wake_time = (length == 0 -> FOREVER : heap[1]); signalled = false; release (lock) }
end:    signalled;
        acquire (lock)
     :: else
     fi;
     wake_time = 0;

     if
     :: length > 0 && heap[1] == DUE ->
        heap_remove (1);
        if
        :: broken ("the position is cleared before the claim") -> position[DUE] = 0
        :: else
        fi;
        atomic { assert (!freed[DUE]); fired[DUE] = true }
        atomic { assert (!freed[DUE]); position[DUE] = 0 }
     :: else
     fi;
     release (lock)
  od
}

init
{
  atomic { run timer_thread (); run owner (DUE); run owner (NEVER) }
  timeout;
  assert (length == 0)
}
