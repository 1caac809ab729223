/* Steps that move between threads, or block one. */
#include "stress.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <unistd.h>

static void
check_act (Actor actor, guint64 result)
{
  g_assert_cmpuint (result, ==, mix (actor.random));
}

async static void
yield (Actor *self)
{
  STAYS (self, await (aw_yield ()));
}

async static void
switch_and_act (Actor *self)
{
  Place place = pick_place (self);
  Actor callee = fork_actor (self);

  ARRIVES (self, place, await (aw_switch_to (places[place])));
  STAYS (self, check_act (callee, await (act (callee, 2))));
}

async static void
leave_for_the_pool (Actor *self)
{
  ARRIVES (self, PLACE_POOL, await_anywhere (aw_yield ()));
  STAYS (self, await (aw_yield ()));
}

static guint64
compute (guint64 value)
{
  g_assert_cmpint (here (), ==, PLACE_POOL);
  errno = (int) (value % 100);
  return mix (value);
}

async static void
run_function (Actor *self)
{
  guint64 value = pick (self, G_MAXUINT);
  guint64 result;
  int code;

  STAYS (self, result = await (aw_run (compute (value))), code = errno);
  g_assert_cmpuint (result, ==, mix (value));
  g_assert_cmpint (code, ==, value % 100);
}

async static void
run_cancellably (Actor *self)
{
  GCancellable *cancellable = pick_cancellable (self);
  guint64 value = pick (self, G_MAXUINT);
  g_autoptr (GError) error = NULL;
  guint64 result;

  STAYS (self, result = await (aw_run_cancellable (compute (value), cancellable, &error)));
  check_cancellable (result == mix (value), error, cancellable);
}

async static void
run_actor (Actor *self)
{
  Actor job = fork_actor (self);

  STAYS (self, check_act (job, await (aw_run (act (job, 2)))));
}

/* A timeout of zero races with the job's end. */
static guint64
block_on_job (guint64 value)
{
  g_autoptr (AwTask) job = aw_start (aw_run (compute (value)));

  while (!aw_task_block (job, value % 2 == 0 ? 0 : AW_FOREVER, NULL))
    value |= 1;
  return aw_task_get (job, guint64, NULL);
}

async static void
block_a_worker (Actor *self)
{
  guint64 value = pick (self, G_MAXUINT);
  guint64 result;

  STAYS (self, result = await (aw_run (block_on_job (value))));
  g_assert_cmpuint (result, ==, mix (value));
}

static void
run_nested_loop (Actor *self)
{
  aw_block_on (run_function (self));
}

async static void
nest_a_loop (Actor *self)
{
  run_nested_loop (self);
  STAYS (self, await (aw_yield ()));
}

static gboolean
never_completed (gpointer data)
{
  return FALSE;
}

static void
resume_there (gpointer context, AwContinuation *continuation)
{
  aw_context_post (context, (AwFunc) aw_continuation_run, continuation, NULL, NULL);
}

async static void
use_own_awaiter (Actor *self)
{
  static const AwAwaiterFuncs funcs = { never_completed, resume_there, NULL };
  Place place = pick_place (self);
  AwAwaiter awaiter = { &funcs, places[place] };

  ARRIVES (self, place, await (aw_awaiter (awaiter, void, NULL)));
  STAYS (self, await (aw_yield ()));
}

static void
return_answer (gpointer task)
{
  g_task_return_int (task, GPOINTER_TO_INT (g_task_get_task_data (task)));
}

static void
echo_async (Actor *self, int value, GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = g_task_new (NULL, NULL, callback, data);

  token_attach (task);
  g_task_set_task_data (task, GINT_TO_POINTER (value), NULL);
  post_somewhere (self, return_answer, task, g_object_unref);
}

async static void
call_gio (Actor *self)
{
  int value = (int) pick (self, G_MAXINT);
  gssize result;

  STAYS (self, result = await (aw_gio (echo_async (self, value, AW_READY),
                                       g_task_propagate_int (G_TASK (AW_RESULT), NULL))));
  g_assert_cmpint (result, ==, value);
}

async static void
wait_for_descriptor (Actor *self)
{
  GCancellable *cancellable = pick_cancellable (self);
  g_autoptr (GError) error = NULL;
  int fd = eventfd (0, EFD_CLOEXEC);
  g_autoptr (AwTask) writer = aw_start (aw_run (eventfd_write (fd, 1)));
  GIOCondition ready;

  STAYS (self, ready = await (aw_fd_wait (fd, G_IO_IN, cancellable, &error)));
  check_cancellable (ready == G_IO_IN, error, cancellable);
  STAYS (self, await (aw_join (writer, void, NULL)));
  close (fd);
}

const Step thread_steps[] = {
  { yield, 20 },           { switch_and_act, 30 }, { leave_for_the_pool, 10 }, { run_function, 20 },
  { run_cancellably, 10 }, { run_actor, 10 },      { block_a_worker, 1 },      { nest_a_loop, 1 },
  { use_own_awaiter, 10 }, { call_gio, 3 },        { wait_for_descriptor, 1 }, { NULL, 0 },
};
