/* aw-task-block.c: a blocked thread's wait, observer and semaphore are on its stack. Its timeout
 * races with the task's completion, whose wake-up comes after the task is unlocked. The thread
 * must not return while the completer can still touch that stack. */
#include "common.pml"

bool task_lock, complete, observing = true;
bool claimed, semaphore, returned;

proctype completer ()
{
  bool won;

  acquire (task_lock);
  if
  :: observing -> atomic { assert (!returned); won = !claimed; claimed = true }
  :: else
  fi;
  atomic { complete = true; release (task_lock) }
  if
  :: won -> atomic { assert (!returned); semaphore = true }
  :: else
  fi
}

proctype sleeper ()
{
  bool won;

  if
  :: semaphore -> assert (complete)
  :: atomic { won = !claimed; claimed = true } /* The time is up. */
     won || semaphore || broken ("a timeout does not wait for the wake-up that is on its way")
  fi;
  if
  :: broken ("the observer stays")
  :: else -> acquire (task_lock); observing = false; release (task_lock)
  fi;
  returned = true
}

init
{
  atomic { run completer (); run sleeper () }
}
