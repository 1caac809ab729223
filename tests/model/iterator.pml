/* aw-iterator.c: the consumer reads whose turn it is without the lock. The body may end its turn on
 * another thread at any moment. The consumer must get each item once, and not before it is there. */
#include "common.pml"

#define N_ITEMS 2

bool lock, is_bodys_turn, has_ticket, is_served;
byte item;

proctype bodys_turn (byte value)
{
  if
  :: broken ("the turn ends before the lock is taken") -> item = value; is_bodys_turn = false
  :: broken ("the item follows the end of the turn")
  :: else -> item = value
  fi;
  acquire (lock);
  if
  :: broken ("the turn ends before the lock is taken")
  :: else -> is_bodys_turn = false
  fi;
  if
  :: has_ticket -> has_ticket = false; is_served = true
  :: else
  fi;
  release (lock);
  if
  :: broken ("the item follows the end of the turn") -> item = value
  :: else
  fi
}

init
{
  byte expected;
  bool waits;

  for (expected : 1 .. N_ITEMS) {
    is_bodys_turn = true;
    run bodys_turn (expected);
    if
    :: is_bodys_turn ->
       acquire (lock);
       waits = is_bodys_turn || broken ("the turn is not read again under the lock");
       has_ticket = waits;
       release (lock);
       !waits || is_served;
       is_served = false
    :: else
    fi;
    assert (item == expected);
    item = 0
  }
}
