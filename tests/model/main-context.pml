/* aw-main-context.c: the inbox, and the ASLEEP that stands in it while there is no idle source.
 * Two threads post. One item posts another from the loop's own thread, after a nested loop.
 * Every item must run once, in the order of the posts, and the loop must end up asleep. */

#include "common.pml"

#define N_ITEMS 4
#define NESTING_ITEM 1
#define LOCAL_ITEM 4
#define ASLEEP 9

byte inbox = ASLEEP, unsorted, head, tail, next[N_ITEMS + 1];

/* The idle source that each item's post may have attached. */
bool idle[N_ITEMS + 1];

/* How often the loop may wake for a reason of its own, and let the deadline source in. */
byte other_wake_ups = 1;
/* How often a slice may end while the inbox is being turned round. */
byte n_interruptions = 1;

byte ticket[N_ITEMS + 1], n_posted, n_run, depth;

inline take_ticket (item)
{
  ticket[item] = n_posted;
  n_posted++
}

inline post_to_inbox (item)
{
  atomic { seen = inbox; next[item] = (seen == ASLEEP -> 0 : seen) }
  do
  :: atomic { inbox == seen -> inbox = item; take_ticket (item) } break
  :: atomic { inbox != seen -> seen = inbox; next[item] = (seen == ASLEEP -> 0 : seen) }
  od;
  if
  :: seen == ASLEEP -> idle[item] = true
  :: else
  fi
}

inline post_while_dispatching (item)
{
  if
  :: atomic {
       (inbox == 0 || broken ("a local post overtakes the inbox")) &&
       (unsorted == 0 || broken ("a local post overtakes what is unsorted")) -> take_ticket (item)
     }
     d_step {
       if
       :: head == 0 -> head = item
       :: else -> next[tail] = item
       fi;
       tail = item
     }
  :: else -> post_to_inbox (item)
  fi
}

inline refill ()
{
  if
  :: head == 0 && unsorted == 0 && inbox != 0 && inbox != ASLEEP ->
     seen = inbox;
     d_step {
       if
       :: broken ("the inbox is emptied in two steps")
       :: else -> seen = inbox
       fi;
       inbox = 0;
       unsorted = seen
     }
  :: else
  fi;
  if
  :: head == 0 && unsorted != 0 ->
     d_step {
       tail = unsorted;
       do
       :: unsorted == 0 -> break
       :: else -> item = unsorted; unsorted = next[item]; next[item] = head; head = item
       od
     }
  :: head == 0 && unsorted != 0 && n_interruptions > 0 -> n_interruptions--
  :: else
  fi
}

inline run_slice ()
{
  do
  :: refill ();
     if
     :: head == 0 -> break
     :: else
     fi;
     d_step { item = head; head = next[item]; assert (ticket[item] == n_run); n_run++ }
     if
     :: item == NESTING_ITEM ->
        depth++;
        run iterate ();
        depth == level;
        post_while_dispatching (LOCAL_ITEM)
     :: else
     fi;
     if
     :: break /* The slice is over. */
     :: skip
     fi
  od
}

inline idle_cb ()
{
  run_slice ();
  if
  :: !idle[source]
  :: else ->
     if
     :: head != 0 && !broken ("it sleeps with a queue")
     :: unsorted != 0 && !broken ("it sleeps with posts unsorted")
     :: else ->
        seen = inbox;
        atomic {
          if
          :: inbox == 0 || (seen == 0 && broken ("it falls asleep in two steps")) ->
             inbox = ASLEEP;
             idle[source] = false
          :: else
          fi
        }
     fi
  fi
}

proctype iterate ()
{
  byte level = depth, source, item, seen;

end:
  do
  :: if
     :: atomic { idle[1] -> source = 1 }
     :: atomic { idle[2] -> source = 2 }
     :: atomic { idle[3] -> source = 3 }
     :: atomic { idle[4] -> source = 4 }
     fi;
     idle_cb ()
  :: other_wake_ups > 0 ->
     other_wake_ups--;
     if
     :: run_slice ()
     :: skip
     fi
  :: level > 0 -> break
  od;
  depth--
}

proctype poster (byte first; byte last)
{
  byte seen;

  do
  :: first <= last -> post_to_inbox (first); first++
  :: else -> break
  od
}

init
{
  atomic { run poster (1, 2); run poster (3, 3); run iterate () }
  timeout;
  assert (n_run == N_ITEMS && inbox == ASLEEP)
}
