/* aw-task-completion.c: the status word, which is a lock, a list of waiters or the outcome. Two
 * threads complete the task, while one waiter subscribes and two observers come and go. One
 * completion wins, every waiter that stays sees its value, and one that has left is not touched. */

#include "common.pml"

#define N_WAITERS 3
#define is_observer(waiter) ((waiter) == 1 || (waiter) == 2)

/* The parts of the word. Each read or write of it is one step. */
bool locked, complete;
byte newest;

byte value, n_winners;
byte next[N_WAITERS + 1], newer[N_WAITERS + 1];
bool woken[N_WAITERS + 1], gone[N_WAITERS + 1];

inline lock_pending ()
{
  atomic {
    !locked;
    pending = !complete;
    locked = pending;
    waiters = newest
  }
}

inline unlock (list)
{
  atomic { newest = list; locked = false }
}

inline set_newer (observer, item)
{
  if
  :: is_observer (observer) -> assert (!gone[observer]); newer[observer] = item
  :: else
  fi
}

inline subscribe ()
{
  lock_pending ();
  if
  :: pending ->
     next[self] = waiters;
     if
     :: broken ("an observer does not learn who came next")
     :: else -> set_newer (waiters, self)
     fi;
     unlock (self)
  :: else -> woken[self] = true
  fi
}

inline unobserve ()
{
  lock_pending ();
  if
  :: pending ->
     if
     :: broken ("a leaving observer does not tell the older one")
     :: else -> set_newer (next[self], newer[self])
     fi;
     if
     :: newer[self] != 0 -> assert (!gone[newer[self]]); next[newer[self]] = next[self]
     :: else -> waiters = next[self]
     fi;
     unlock (waiters)
  :: else
  fi
}

proctype waiter (byte self)
{
  bool pending;
  byte waiters;

  subscribe ();
  if
  :: woken[self] ->
     /* A claimed observer may run before the unlock, and leaves before it reads the task. */
     if
     :: is_observer (self) -> unobserve ()
     :: else
     fi;
     assert (complete && value != 0)
  :: is_observer (self) -> unobserve ()
  fi;
  gone[self] = true
}

inline publish ()
{
  atomic { complete = true; unlock (0) }
}

inline wake (item)
{
  atomic { assert (!gone[item] && !woken[item]); woken[item] = true }
}

proctype completer (byte own_value)
{
  bool pending;
  byte waiters, current, to_post;

  lock_pending ();
  if
  :: pending ->
     atomic { assert (n_winners == 0); n_winners++; value = own_value }
     if
     :: broken ("observers are claimed after the unlock") -> publish ()
     :: else
     fi;
     do
     :: waiters == 0 -> break
     :: else ->
        atomic { current = waiters; assert (!gone[current]); waiters = next[current] }
        if
        :: is_observer (current) || broken ("waiters are posted before the unlock") -> wake (current)
        :: else -> to_post = current
        fi
     od;
     publish ();
     if
     :: to_post != 0 -> wake (to_post)
     :: else
     fi
  :: else
  fi
}

init
{
  atomic { run waiter (1); run waiter (2); run waiter (3); run completer (1); run completer (2) }
}
