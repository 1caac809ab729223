/* Counts that are read before they are changed. aw_task_unref() and aw_promise_unref() skip the
 * atomic step for the only holder. aw_context_ref_for_main_context() finds a context in a table
 * while its last holder may be freeing it. Each is freed once, and not while it is held. */
#include "common.pml"

byte references = 2, n_frees;
bool has_table, table_lock, in_table = true;

inline unref ()
{
  atomic { assert (n_frees == 0); is_last = references == 1 }
  atomic {
    assert (n_frees == 0);
    if
    :: is_last && (!has_table || broken ("what is in a table takes the short cut"))
    :: else ->
       references--;
       is_last = references == 0 && !broken ("the first look alone tells the last holder")
    fi
  }
  if
  :: is_last -> acquire (table_lock); in_table = false; release (table_lock); n_frees++
  :: else
  fi
}

proctype holder ()
{
  bool is_last;

  if
  :: atomic { assert (n_frees == 0); references++ } unref ()
  :: skip
  fi;
  unref ()
}

proctype finder ()
{
  bool found, is_last;

  acquire (table_lock);
  atomic {
    found = in_table && (references > 0 || broken ("a count of zero is raised"));
    references = references + found
  }
  release (table_lock);
  if
  :: found -> unref ()
  :: else
  fi
}

init
{
  atomic {
    if
    :: has_table = true; run finder ()
    :: skip
    fi;
    run holder ();
    run holder ()
  }
  timeout;
  assert (n_frees == 1)
}
