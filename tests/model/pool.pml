/* aw-pool.c: posts that take no lock while there is a lookout, workers that spin, sleep and recruit,
 * and the watch. The first job may block until the others are done. Every job must run. */

#include "common.pml"

#define N_JOBS 3
#define N_CORES 2

byte inbox, queue;
bool spinner_lookout, watch_lookout;

bool lock, watching, jobs_are_tiny;
byte awake, asleep, wake_ups, blocked;

/* What the kernel would tell the watch. */
bool job_is_blocked;
byte n_taken, n_done;

#define has_jobs (queue > 0 || inbox > 0)
#define awake_limit ((jobs_are_tiny -> 1 : N_CORES) + blocked)

inline add_worker ()
{
  atomic {
    if
    :: asleep > 0 -> asleep--; wake_ups++
    :: else -> run worker ()
    fi;
    awake++
  }
}

inline recruit ()
{
  if
  :: awake < awake_limit -> add_worker ()
  :: else -> atomic { watching = true; watch_lookout = true }
  fi
}

inline spin_for_job ()
{
  if
  :: queue == 0 && !spinner_lookout ->
     spinner_lookout = true;
     release (lock);
     acquire (lock);
     found = has_jobs;
     spinner_lookout = false
  :: else -> found = true
  fi
}

inline sleep_until_needed ()
{
  atomic {
    awake--;
    asleep++;
    jobs_are_tiny = jobs_are_tiny && awake > 0;
    release (lock)
  }
end:
  atomic { wake_ups > 0 && !lock -> lock = true; wake_ups--; found = true }
}

inline wait_for_job ()
{
  spin_for_job ();
  do
  :: if
     :: !found && broken ("the spinner's last look precedes its leaving") -> sleep_until_needed ()
     :: else
     fi;
     if
     :: has_jobs && awake <= awake_limit -> break
     :: else
     fi;
     watch_lookout = false;
     if
     :: has_jobs && awake <= awake_limit -> break
     :: else
     fi;
     watching = watching || has_jobs;
     sleep_until_needed ()
  od
}

inline take_job ()
{
  atomic {
    if
    :: queue == 0 -> queue = inbox; inbox = 0
    :: else
    fi;
    assert (queue > 0);
    queue--;
    n_taken++;
    is_first = n_taken == 1;
    if
    :: jobs_are_tiny = is_first
    :: skip
    fi
  }
  if
  :: has_jobs && !broken ("a worker recruits no other") -> recruit ()
  :: else
  fi
}

proctype worker ()
{
  bool found, is_first;

  acquire (lock);
  do
  :: wait_for_job ();
     take_job ();
     release (lock);
     if
     :: is_first -> job_is_blocked = true; atomic { n_done == N_JOBS - 1 -> job_is_blocked = false }
     :: skip
     fi;
     n_done++;
     acquire (lock)
  od
}

proctype poster (byte n_jobs)
{
  bool was_empty;

  do
  :: atomic { n_jobs > 0 -> n_jobs--; was_empty = inbox == 0; inbox++ }
     if
     :: was_empty && !spinner_lookout && !watch_lookout ->
        acquire (lock);
        if
        :: awake > 0 && broken ("a poster trusts a worker that is awake")
        :: else -> recruit ()
        fi;
        release (lock)
     :: else
     fi
  :: n_jobs == 0 -> break
  od
}

inline watch_cb ()
{
  acquire (lock);
  watching = false;
  watch_lookout = false;
  if
  :: has_jobs ->
     if
     :: broken ("the watch overlooks a blocked worker")
     :: else -> blocked = job_is_blocked
     fi;
     if
     :: jobs_are_tiny = false
     :: skip
     fi;
     recruit ()
  :: else
  fi;
  release (lock)
}

/* The timer fires once at any moment, and otherwise when all else stands still. */
proctype watch ()
{
  bool early = true;
  byte standstills;

  do
  :: watching && early -> early = false; watch_cb ()
  :: timeout && watching -> standstills++; assert (standstills <= N_JOBS); watch_cb ()
  :: timeout && !watching -> assert (n_done == N_JOBS); break
  od
}

init
{
  atomic { run watch (); run poster (N_JOBS - 1); run poster (1) }
}
