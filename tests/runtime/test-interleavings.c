/* Races too narrow to meet by chance. Each is held open from within a call to the C library. */

#include "helpers.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>

#define REAL(name) ((__typeof__ (name) *) dlsym (RTLD_NEXT, #name))

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): those are reserved */

/* ---- A blocking wait times out after its task has claimed it, and before it is woken ---- */

static struct
{
  AwPromise *promise;
  sem_t *_Atomic semaphore;
  GThread *completer;
  atomic_bool is_claimed;
  atomic_bool is_awaited;
  atomic_bool is_posted;
} sleeper;

static void
yield_until (atomic_bool *flag)
{
  while (!*flag)
    g_thread_yield ();
}

static gpointer
complete (gpointer promise)
{
  aw_promise_return_void (promise);
  return NULL;
}

int
sem_clockwait (sem_t *semaphore, clockid_t clock, const struct timespec *until)
{
  sleeper.semaphore = semaphore;
  sleeper.completer = g_thread_new ("completer", complete, sleeper.promise);
  yield_until (&sleeper.is_claimed);
  errno = ETIMEDOUT;
  return -1;
}

int
sem_post (sem_t *semaphore)
{
  if (semaphore == sleeper.semaphore)
    {
      sleeper.is_claimed = TRUE;
      yield_until (&sleeper.is_awaited);
      sleeper.is_posted = TRUE;
    }
  return REAL (sem_post) (semaphore);
}

int
sem_wait (sem_t *semaphore)
{
  if (semaphore == sleeper.semaphore)
    sleeper.is_awaited = TRUE;
  return REAL (sem_wait) (semaphore);
}

/* The semaphore is on the blocked thread's stack, so that must not return before the post. */
static void
test_timeout_races_completion (void)
{
  g_autoptr (AwPromise) promise = sleeper.promise = aw_promise_new (void);

  g_assert_true (aw_task_block (aw_promise_get_task (promise), 1, NULL));
  g_assert_true (sleeper.is_posted);
  g_thread_join (sleeper.completer);
  sleeper.semaphore = NULL;
}

/* ---- A context is looked up after its last reference, and before it has left the table ---- */

static __thread GMainContext *looked_up_at_next_lock;
static AwContext *found;

int
pthread_mutex_lock (pthread_mutex_t *mutex)
{
  if (looked_up_at_next_lock != NULL)
    found = aw_context_ref_for_main_context (g_steal_pointer (&looked_up_at_next_lock));
  return REAL (pthread_mutex_lock) (mutex);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static void
test_lookup_races_finalization (void)
{
  g_autoptr (GMainContext) main_context = g_main_context_new ();
  AwContext *dying = aw_context_ref_for_main_context (main_context);
  g_autoptr (AwContext) later = NULL;
  atomic_int calls = 0;

  looked_up_at_next_lock = main_context;
  aw_context_unref (dying);
  g_assert_nonnull (found);
  g_assert_true (found != dying);

  later = aw_context_ref_for_main_context (main_context);
  g_assert_true (later == found);
  aw_context_post (found, count_up, &calls, NULL, NULL);
  aw_context_unref (found);
  while (g_main_context_iteration (main_context, FALSE))
    continue;
  g_assert_cmpint (calls, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/interleavings/timeout-races-completion", test_timeout_races_completion);
  g_test_add_func ("/interleavings/lookup-races-finalization", test_lookup_races_finalization);
  return g_test_run ();
}
