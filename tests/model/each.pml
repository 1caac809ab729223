/* aw-each.c: a member is counted off by its task's completion or by aw_each_free(), whichever
 * claims it. The set must be freed once, and after that no one may touch it. */
#include "common.pml"

#define N_MEMBERS 2

byte n_pending = N_MEMBERS, references = 2, n_written;
bool claimed[N_MEMBERS], task_lock[N_MEMBERS], gone[N_MEMBERS], closed;

inline unref ()
{
  atomic { assert (references > 0); references-- }
}

inline count_down ()
{
  atomic { assert (references > 0 && n_pending > 0); n_pending--; was_last = n_pending == 0 }
  if
  :: was_last -> closed = true; unref ()
  :: else
  fi
}

inline claim (member)
{
  atomic { assert (references > 0); won = !claimed[member]; claimed[member] = true }
}

inline write ()
{
  atomic { assert (references > 0 && !closed); n_written++ }
}

proctype completer (byte member)
{
  bool won, was_last;

  acquire (task_lock[member]);
  if
  :: !gone[member] -> claim (member)
  :: else
  fi;
  release (task_lock[member]);
  if
  :: won && broken ("a member is counted off before it is written") -> count_down (); write ()
  :: won && !broken ("a member is counted off before it is written") -> write (); count_down ()
  :: else
  fi
}

proctype user ()
{
  bool won, was_last;
  byte member;

  for (member : 0 .. N_MEMBERS - 1) {
    claim (member);
    if
    :: won || broken ("a member is given up without a claim") ->
       if
       :: broken ("the observer stays")
       :: else -> acquire (task_lock[member]); gone[member] = true; release (task_lock[member])
       fi;
       count_down ()
    :: else
    fi
  }
  unref ()
}

init
{
  atomic { run completer (0); run completer (1); run user () }
  timeout;
  assert (references == 0)
}
