/* aw-ticket.c: a ticket that is served resumes without its source's lock, and one that is cancelled
 * takes that lock to leave. The item must end up with exactly one of the two sides, and nothing may
 * touch the ticket once it is freed. wait.pml covers the claim itself. */
#include "common.pml"

#define CANCELLED 1
#define SERVED 2

byte outcome;
bool lock, in_line = true, freed;
bool ticket_has_item, source_has_item = true, delivered;

#define touch(statement) atomic { assert (!freed); statement }

proctype source ()
{
  bool claimed;

  acquire (lock);
  if
  :: in_line ->
     touch (in_line = false);
     if
     :: broken ("the item is handed over after the claim")
     :: else -> touch (ticket_has_item = true)
     fi;
     touch (claimed = outcome == 0; outcome = (claimed -> SERVED : outcome));
     if
     :: claimed && broken ("the item is handed over after the claim") ->
        touch (ticket_has_item = true)
     :: !claimed && !broken ("a cancelled ticket keeps the item") -> touch (ticket_has_item = false)
     :: else
     fi;
     source_has_item = !claimed
  :: else
  fi;
  release (lock)
}

proctype canceller ()
{
  atomic { outcome = (outcome == 0 -> CANCELLED : outcome) }
}

proctype waiter ()
{
  outcome != 0;
  if
  :: outcome == CANCELLED && !broken ("a cancelled ticket leaves without the lock") ->
     acquire (lock);
     in_line = false;
     release (lock)
  :: else -> in_line = false
  fi;
  delivered = ticket_has_item;
  freed = true
}

init
{
  atomic { run source (); run canceller (); run waiter () }
  timeout;
  assert (freed && delivered != source_has_item && delivered == (outcome == SERVED))
}
