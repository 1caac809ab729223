/* aw-gio.c: the operation's callback and the root meet in one word, and the second to come posts
 * the task. The callback may come from within `start`, or from another thread at any time. The task
 * must go on once, with the result, and nothing may touch the call once it is freed. */

#include "common.pml"

bool one_has_come, has_result, has_waiter, freed;
byte n_posts;

inline meet ()
{
  atomic { assert (!freed); second = one_has_come }
  atomic {
    assert (!freed);
    if
    :: broken ("the meeting takes two steps")
    :: else -> second = one_has_come
    fi;
    one_has_come = true
  }
  if
  :: second -> atomic { assert (!freed && has_waiter && n_posts == 0); n_posts++ }
  :: else
  fi
}

proctype ready_cb ()
{
  bool second;

  if
  :: broken ("the result is stored after the meeting") -> meet (); has_result = true
  :: else -> has_result = true; meet ()
  fi
}

proctype rest_of_function ()
{
  assert (has_result);
  freed = true
}

init
{
  bool second;

  run ready_cb ();
  if
  :: one_has_come -> run rest_of_function ()
  :: else ->
     if
     :: broken ("the waiter is stored after the meeting") -> meet (); has_waiter = true
     :: else -> has_waiter = true; meet ()
     fi;
     n_posts > 0;
     run rest_of_function ()
  fi
}
