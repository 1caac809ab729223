/* Each part of the library, as a program would call it. */

#include "workload.h"

#define CHANNEL_CAPACITY 64
#define GROUP_LIMIT 16

/* Defines run_NAME for `async gint64 NAME (int n)`, which does n operations. */
#define DEFINE_RUN(name)                                                                           \
  static Outcome run_##name (int n)                                                                \
  {                                                                                                \
    return (Outcome){ .checksum = aw_block_on (name (n)), .operations = n };                       \
  }

async static void
produce (AwChannel *channel, int n)
{
  for (int i = 0; i < n; i++)
    await (aw_channel_write (channel, GINT_TO_POINTER (i), NULL, NULL));
}

async static gint64
consume (AwChannel *channel, int n, AwTask *producer)
{
  gint64 sum = 0;

  for (int i = 0; i < n; i++)
    sum += GPOINTER_TO_INT (await (aw_channel_read (channel, NULL, NULL)));
  await (aw_join (producer, void, NULL));
  return sum * on_main_thread;
}

async static gint64
channel (int n)
{
  g_autoptr (AwChannel) items = aw_channel_new (CHANNEL_CAPACITY, NULL);
  g_autoptr (AwTask) producer = aw_start (produce (aw_borrow (items), n));

  return await (consume (items, n, producer));
}

async static gint64
channel_threads (int n)
{
  g_autoptr (AwChannel) items = aw_channel_new (CHANNEL_CAPACITY, NULL);
  g_autoptr (AwTask) producer = aw_start (aw_run (produce (aw_borrow (items), n)));

  return await (consume (items, n, producer));
}

async static gboolean
count_for_ever (AwEmitter *emitter, gpointer data, GError **error)
{
  for (int i = 0; await (aw_emit (emitter, GINT_TO_POINTER (i)));)
    i++;
  return TRUE;
}

async static gint64
iterator (int n)
{
  g_autoptr (AwIterator) numbers = aw_iterator_new (count_for_ever, NULL, NULL, NULL);
  gint64 sum = 0;
  gpointer item;

  for (int i = 0; i < n && await (aw_iterator_next (numbers, &item, NULL, NULL)); i++)
    sum += GPOINTER_TO_INT (item);
  return sum;
}

async static void
count_later (gint64 *count)
{
  await (aw_yield ());
  *count += on_main_thread;
}

async static gint64
group (int n)
{
  g_autoptr (AwGroup) tasks = aw_group_new (GROUP_LIMIT, NULL);
  gint64 count = 0;

  for (int i = 0; i < n && await (aw_group_reserve (tasks)); i++)
    aw_group_add (tasks, aw_start (count_later (aw_borrow (&count))));
  await (aw_group_join (tasks, NULL));
  return count;
}

async static void
count_under_lock (AwSemaphore *lock, gint64 *count)
{
  g_autoptr (AwPermit) permit = await (aw_semaphore_hold (lock, NULL, NULL));

  if (permit != NULL)
    await (count_later (count));
}

/* All n stand in line at once. */
async static gint64
semaphore (int n)
{
  g_autoptr (AwSemaphore) lock = aw_semaphore_new (1);
  gint64 count = 0;

  for (int i = 1; i < n; i++)
    aw_task_unref (aw_start (count_under_lock (aw_borrow (lock), aw_borrow (&count))));
  await (count_under_lock (lock, &count));
  return count;
}

static GPtrArray *
start_many (int n, gint64 *count)
{
  GPtrArray *tasks = g_ptr_array_new_full (n, (GDestroyNotify) aw_task_unref);

  for (int i = 0; i < n; i++)
    g_ptr_array_add (tasks, aw_start (count_later (count)));
  return tasks;
}

async static gint64
when_all (int n)
{
  gint64 count = 0;
  g_autoptr (GPtrArray) tasks = start_many (n, &count);

  await (aw_when_all ((AwTask **) tasks->pdata, n, NULL));
  return count;
}

async static gint64
when_each (int n)
{
  gint64 count = 0;
  g_autoptr (GPtrArray) tasks = start_many (n, &count);
  g_autoptr (AwEach) each = aw_when_each ((AwTask **) tasks->pdata, n);
  AwTask *task;

  while (await (aw_each_next (each, &task, NULL, NULL)))
    count++;
  return count;
}

async static gint64
race (int n)
{
  gint64 count = 0;
  g_autoptr (GPtrArray) tasks = start_many (n, &count);
  g_autoptr (GCancellable) work = g_cancellable_new ();

  await (aw_race ((AwTask **) tasks->pdata, n, work, NULL));
  return count;
}

async static gint64
when_any (int n)
{
  g_autoptr (AwPromise) never = aw_promise_new (void);
  gint64 count = 0;

  for (int i = 0; i < n; i++)
    {
      g_autoptr (AwTask) task = aw_start (count_later (aw_borrow (&count)));

      await (aw_when_any (AW_TASKS (aw_promise_get_task (never), task), NULL, NULL));
    }
  aw_promise_return_void (never);
  return count;
}

async static gint64
timeout (int n)
{
  g_autoptr (GCancellable) work = g_cancellable_new ();
  gint64 count = 0;

  for (int i = 0; i < n; i++)
    {
      g_autoptr (AwTask) task = aw_start (count_later (aw_borrow (&count)));

      await (aw_timeout (task, 60000, work, NULL));
    }
  return count;
}

async static gint64
wait_often (int n, GCancellable *cancellable)
{
  gint64 count = 0;

  for (int i = 0; i < n; i++)
    {
      g_autoptr (AwTask) task = aw_start (count_later (aw_borrow (&count)));

      await (aw_wait (task, AW_FOREVER, cancellable, NULL));
    }
  return count;
}

async static gint64
wait_plain (int n)
{
  return await (wait_often (n, NULL));
}

async static gint64
wait_cancellable (int n)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  return await (wait_often (n, cancellable));
}

async static void
count_cancellation (GCancellable *cancellable, gint64 *count)
{
  *count += !await (aw_delay (AW_FOREVER, cancellable, NULL));
}

async static gint64
cancel (int n)
{
  g_autoptr (AwGroup) tasks = aw_group_new (AW_UNLIMITED, NULL);
  GCancellable *cancellable = aw_group_get_cancellable (tasks);
  gint64 count = 0;

  for (int i = 0; i < n; i++)
    aw_group_add (tasks, aw_start (count_cancellation (cancellable, aw_borrow (&count))));
  g_cancellable_cancel (cancellable);
  await (aw_group_join (tasks, NULL));
  return count;
}

static Outcome
run_child (int n)
{
  g_autoptr (GCancellable) parent = g_cancellable_new ();
  g_autoptr (GPtrArray) children = g_ptr_array_new_full (n, g_object_unref);
  Outcome outcome = { .operations = n };

  for (int i = 0; i < n; i++)
    g_ptr_array_add (children, aw_cancellable_new_child (parent));
  g_cancellable_cancel (parent);
  for (int i = 0; i < n; i++)
    outcome.checksum += g_cancellable_is_cancelled (children->pdata[i]);
  return outcome;
}

async static void
owning_handler (GObject *object, gint64 *count)
{
  aw_owner (object);
  await (aw_yield ());
  *count += on_main_thread;
}

async static gint64
owner (int n)
{
  g_autoptr (GObject) object = g_object_new (G_TYPE_OBJECT, NULL);
  gint64 count = 0;

  for (int i = 0; i < n; i++)
    await (owning_handler (object, &count));
  return count;
}

static void
activate_cb (gpointer action)
{
  g_action_activate (action, NULL);
}

async static gint64
signals (int n)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new ("action", NULL);
  g_autoptr (AwContext) context = aw_context_ref_current ();
  gint64 count = 0;

  for (int i = 0; i < n; i++)
    {
      g_autoptr (GArray) arguments = NULL;

      aw_context_post (context, activate_cb, action, NULL, NULL);
      arguments = await (aw_signal_wait (action, "activate", NULL, NULL));
      count += arguments->len;
    }
  return count;
}

static void
note_progress_cb (double value, gpointer newest)
{
  *(gint64 *) newest = (gint64) value * on_main_thread;
}

static void
report_often (AwProgress *progress, int n)
{
  for (int i = 1; i <= n; i++)
    aw_progress_report (progress, i);
}

async static gint64
progress (int n)
{
  gint64 newest = 0;
  g_autoptr (AwProgress) bar = aw_progress_new_coalescing (note_progress_cb, &newest, NULL, NULL);

  await (aw_run (report_often (bar, n)));
  return newest;
}

async static int
set_and_get (int value)
{
  static AwLocal key;

  aw_local_set (&key, GINT_TO_POINTER (value));
  await (aw_yield ());
  return GPOINTER_TO_INT (aw_local_get (&key));
}

async static gint64
local (int n)
{
  gint64 sum = 0;

  for (int i = 1; i <= n; i++)
    sum += await (set_and_get (i));
  return sum;
}

DEFINE_RUN (channel)
DEFINE_RUN (channel_threads)
DEFINE_RUN (iterator)
DEFINE_RUN (group)
DEFINE_RUN (semaphore)
DEFINE_RUN (when_all)
DEFINE_RUN (when_each)
DEFINE_RUN (race)
DEFINE_RUN (when_any)
DEFINE_RUN (timeout)
DEFINE_RUN (wait_plain)
DEFINE_RUN (wait_cancellable)
DEFINE_RUN (cancel)
DEFINE_RUN (owner)
DEFINE_RUN (signals)
DEFINE_RUN (progress)
DEFINE_RUN (local)

const Workload library_workloads[] = {
  { "channel", "item", run_channel, 10000, 1000000, UNIT_WALL_NS, 0 },
  { "channel-threads", "item", run_channel_threads, 10000, 1000000, UNIT_WALL_NS, 0 },
  { "iterator", "item", run_iterator, 10000, 1000000, UNIT_WALL_NS, 0 },
  { "group", "task", run_group, 10000, 1000000, UNIT_WALL_NS, 0 },
  { "semaphore", "waiter", run_semaphore, 1000, 100000, UNIT_WALL_NS, 0 },
  { "when-all", "task", run_when_all, 1000, 100000, UNIT_WALL_NS, 0 },
  { "when-each", "task", run_when_each, 1000, 100000, UNIT_WALL_NS, 0 },
  { "race", "task", run_race, 1000, 100000, UNIT_WALL_NS, 0 },
  { "when-any", "wait", run_when_any, 10000, 1000000, UNIT_WALL_NS, 0 },
  { "timeout", "wait", run_timeout, 10000, 1000000, UNIT_WALL_NS, 0 },
  { "wait", "wait", run_wait_plain, 10000, 1000000, UNIT_WALL_NS, 0 },
  { "wait-cancellable", "wait", run_wait_cancellable, 10000, 1000000, UNIT_WALL_NS, 0 },
  { "cancel", "cancelled task", run_cancel, 1000, 100000, UNIT_WALL_NS, 0 },
  { "child", "cancellable", run_child, 1000, 100000, UNIT_WALL_NS, 0 },
  { "owner", "call", run_owner, 1000, 100000, UNIT_WALL_NS, 0 },
  { "signal", "emission", run_signals, 1000, 100000, UNIT_WALL_NS, 0 },
  { "progress", "report", run_progress, 10000, 1000000, UNIT_WALL_NS, 0 },
  { "local", "call", run_local, 10000, 1000000, UNIT_WALL_NS, 0 },
  { 0 },
};
