/* aw-wait.c: a wait is armed by its root and claimed by its sources, in any order. Here those are a
 * cancellable and one other. The waiter must run once, not before its chain is linked, with the
 * first outcome; and nothing may touch the wait once it is freed. */

#include "common.pml"

#define ARMED 1
#define CANCELLED 1
#define READY 2

byte state;
bool linked, freed, cancelled;
byte n_posts, winner;

/* Indexed by outcome. */
bool lock[3], registered[3];

inline post ()
{
  atomic { assert (linked && n_posts == 0); n_posts++ }
}

inline claim (outcome)
{
  atomic { assert (!freed); seen = state }
  atomic {
    assert (!freed);
    if
    :: broken ("a claim takes two steps")
    :: else -> seen = state
    fi;
    if
    :: seen <= ARMED ->
       assert (winner == 0);
       winner = outcome;
       state = seen | outcome << 1;
       woken = seen == ARMED
    :: else
    fi
  }
  if
  :: winner == outcome && broken ("a claim wakes a wait that is not armed") -> woken = true
  :: else
  fi
}

inline post_woken ()
{
  if
  :: woken -> post ()
  :: else
  fi
}

inline set_registered (outcome, value)
{
  acquire (lock[outcome]);
  registered[outcome] = value;
  release (lock[outcome])
}

proctype source (byte outcome)
{
  byte seen;
  bool woken;

  if
  :: outcome == CANCELLED -> cancelled = true
  :: else -> registered[outcome] || freed
  fi;
  acquire (lock[outcome]);
  if
  :: registered[outcome] -> claim (outcome)
  :: else
  fi;
  release (lock[outcome]);
  post_woken ()
}

proctype root ()
{
  byte seen;
  bool woken;

  set_registered (CANCELLED, true);
  if
  :: cancelled && !broken ("an earlier cancellation is not looked for") -> claim (CANCELLED)
  :: else
  fi;
  post_woken ();
  set_registered (READY, true);

  linked = true;
  seen = state;
  if
  :: atomic { state == 0 || (seen == 0 && broken ("arming takes two steps")) -> state = ARMED }
  :: else -> post ()
  fi
}

proctype waiter ()
{
  n_posts > 0;
  assert (state >> 1 == winner);
  if
  :: broken ("it leaves a source without the lock") -> registered[READY] = false
  :: else -> set_registered (READY, false)
  fi;
  set_registered (CANCELLED, false);
  freed = true
}

init
{
  atomic {
    run root ();
    run waiter ();
    if
    :: run source (CANCELLED)
    :: run source (READY)
    :: run source (CANCELLED); run source (READY)
    fi
  }
}
