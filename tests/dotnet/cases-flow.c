/* Semaphores, channels and iterators. */

#include "harness.h"

static AwTask *
start_acquire (AwSemaphore *semaphore, GCancellable *token)
{
  return keep (aw_start (aw_semaphore_acquire (semaphore, token, AW_ERROR)));
}

async static void
enter (AwSemaphore *semaphore, const char *name)
{
  await (aw_semaphore_acquire (semaphore, NULL, NULL));
  note ("%s enters", name);
  aw_semaphore_release (semaphore);
}

static AwTask *
start_worker (AwSemaphore *semaphore, const char *name)
{
  return keep (aw_start (enter (semaphore, name)));
}

async static void
semaphore_fifo (void)
{
  g_autoptr (AwSemaphore) semaphore = aw_semaphore_new (1);
  AwTask *a, *b, *c;

  note ("free permit %s", state (start_acquire (semaphore, NULL)));
  a = start_worker (semaphore, "a");
  b = start_worker (semaphore, "b");
  c = start_worker (semaphore, "c");
  aw_semaphore_release (semaphore);
  note ("released, count %zu", aw_semaphore_get_count (semaphore));
  await (aw_when_all (AW_TASKS (a, b, c, start_worker (semaphore, "newcomer")), NULL));
  note ("count %zu", aw_semaphore_get_count (semaphore));
}

async static void
semaphore_cancel (void)
{
  g_autoptr (AwSemaphore) semaphore = aw_semaphore_new (0);
  GCancellable *token = cancellable_new ();
  AwTask *a = start_acquire (semaphore, token);
  AwTask *b = start_acquire (semaphore, NULL);

  g_cancellable_cancel (token);
  await (report ("a", a));
  aw_semaphore_release (semaphore);
  await (report ("b", b));
  aw_semaphore_release (semaphore);
  await (report ("free permit, canceled token", start_acquire (semaphore, token)));
  note ("count %zu", aw_semaphore_get_count (semaphore));
}

static AwChannel *
channel_new (gsize capacity)
{
  return keep_full (aw_channel_new (capacity, NULL), (GDestroyNotify) aw_channel_unref);
}

static gboolean
try_write (AwChannel *channel, int n)
{
  return aw_channel_try_write (channel, GINT_TO_POINTER (n));
}

static AwTask *
start_write (AwChannel *channel, int n)
{
  return keep (aw_start (aw_channel_write (channel, GINT_TO_POINTER (n), NULL, AW_ERROR)));
}

async static int
read_int (AwChannel *channel, GError **error)
{
  gpointer item = await (aw_channel_read (channel, NULL, error));

  return GPOINTER_TO_INT (item);
}

async static void
produce (AwChannel *channel)
{
  for (int n = 1; n <= 4; n++)
    {
      await (aw_channel_write (channel, GINT_TO_POINTER (n), NULL, NULL));
      note ("wrote %d", n);
    }
}

async static void
channel_backpressure (void)
{
  AwChannel *channel = channel_new (2);
  AwTask *producer = keep (aw_start (produce (channel)));

  note ("producer %s, try write %s", state (producer), yes_no (try_write (channel, 99)));
  for (int i = 0; i < 4; i++)
    {
      note ("read %d, count %zu", await (read_int (channel, NULL)), aw_channel_get_count (channel));
      await (settle ());
    }
  note ("producer %s", state (producer));
}

async static void
channel_complete (void)
{
  AwChannel *channel = channel_new (2);
  AwTask *waiting;

  try_write (channel, 1);
  try_write (channel, 2);
  waiting = start_write (channel, 3);
  aw_channel_close (channel, NULL);
  note ("completion %s, complete again %s", state (aw_channel_get_completion (channel)),
        yes_no (aw_channel_close (channel, NULL)));
  await (report ("waiting write", waiting));
  await (report ("new write", start_write (channel, 4)));
  for (int i = 0; i < 3; i++)
    await (report_int ("read", keep (aw_start (read_int (channel, AW_ERROR)))));
  await (report ("completion", aw_channel_get_completion (channel)));
}

async static void
channel_error (void)
{
  AwChannel *channel = channel_new (AW_UNLIMITED);
  g_autoptr (GError) error = NULL;
  gpointer item;

  try_write (channel, 1);
  try_write (channel, 2);
  oops (&error, "x");
  aw_channel_close (channel, g_steal_pointer (&error));
  while (await (aw_channel_next (channel, &item, NULL, &error)))
    note ("item %d", GPOINTER_TO_INT (item));
  note ("iteration -> %s", describe (error));
  await (report_int ("read", keep (aw_start (read_int (channel, AW_ERROR)))));
  await (report ("write", start_write (channel, 3)));
  await (report ("completion", aw_channel_get_completion (channel)));
}

async static gboolean
lazy_numbers (AwEmitter *emitter, gpointer data, GError **error)
{
  for (int n = 1; n <= 2; n++)
    {
      note ("producing %d", n);
      await (aw_yield ());
      if (!await (aw_emit (emitter, GINT_TO_POINTER (n))))
        return TRUE;
    }
  note ("iterator ends");
  return TRUE;
}

async static void
iterator_lazy (void)
{
  g_autoptr (AwIterator) numbers = aw_iterator_new (lazy_numbers, NULL, NULL, NULL);
  gpointer n;

  await (settle ());
  note ("created");
  while (await (aw_iterator_next (numbers, &n, NULL, NULL)))
    {
      await (settle ());
      note ("consumed %d", GPOINTER_TO_INT (n));
    }
  note ("after loop");
}

async static gboolean
guarded_numbers (AwEmitter *emitter, gpointer data, GError **error)
{
  if (await (aw_emit (emitter, GINT_TO_POINTER (1))))
    {
      note ("not reached");
      await (aw_emit (emitter, GINT_TO_POINTER (2)));
    }
  note ("finally starts");
  await (aw_yield ());
  note ("finally ends");
  return TRUE;
}

async static void
iterator_break (void)
{
  g_autoptr (AwIterator) numbers = aw_iterator_new (guarded_numbers, NULL, NULL, NULL);
  g_autoptr (AwIterator) unused = aw_iterator_new (guarded_numbers, NULL, NULL, NULL);
  gpointer n;

  if (await (aw_iterator_next (numbers, &n, NULL, NULL)))
    note ("got %d", GPOINTER_TO_INT (n));
  await (aw_iterator_close (numbers, NULL));
  note ("after loop");
  await (aw_iterator_close (unused, NULL));
  note ("disposed one that never started");
}

const Case flow_cases[] = {
  { .name = "semaphore-fifo", semaphore_fifo },
  { .name = "semaphore-cancel-while-waiting", semaphore_cancel },
  { .name = "channel-backpressure", channel_backpressure },
  { .name = "channel-complete-with-items", channel_complete },
  { .name = "channel-complete-with-error", channel_error },
  { .name = "iterator-is-lazy", iterator_lazy },
  { .name = "iterator-early-break", iterator_break },
  { .name = NULL },
};
