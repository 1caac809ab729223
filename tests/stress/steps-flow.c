/* Steps through channels, semaphores, groups, iterators, progress and task-local values. */
#include "stress.h"

#define MAX_ITEMS 8

static AwLocal local = { token_free };

async static void
hop (Actor self)
{
  Place place = pick_place (&self);

  ARRIVES (&self, place, await (aw_switch_to (places[place])));
}

async static void
write_to_shared_channel (Actor *self)
{
  GCancellable *cancellable = pick_cancellable (self);
  guint64 value = pick (self, G_MAXUINT);
  Token *token = token_new (value, PLACE_ANY);
  g_autoptr (GError) error = NULL;
  gboolean written;

  STAYS (self,
         written = await (aw_channel_write (self->round->channel, token, cancellable, &error)));
  check_cancellable (written, error, cancellable);
  if (written)
    atomic_fetch_add_explicit (&self->round->unread_sum, value, memory_order_relaxed);
}

async static void
produce (Actor self, AwChannel *channel, guint n_items)
{
  Place place = pick_place (&self);
  gboolean is_open = TRUE;

  ARRIVES (&self, place, await (aw_switch_to (places[place])));
  for (guint i = 0; i < n_items && is_open; i++)
    STAYS (&self,
           is_open = await (aw_channel_write (channel, token_new (i, PLACE_ANY), NULL, NULL)));
  aw_channel_close (channel, NULL);
}

static void
check_item (gpointer item, guint index)
{
  g_assert_nonnull (item);
  g_assert_cmpuint (((Token *) item)->value, ==, index);
  token_free (item);
}

async static void
read_in_order (Actor *self)
{
  g_autoptr (AwChannel) channel = aw_channel_new (pick (self, 3), token_free);
  guint n_items = pick (self, MAX_ITEMS + 1);
  g_autoptr (AwTask) producer =
      aw_start (produce (fork_actor (self), aw_borrow (channel), n_items));
  gpointer item;

  for (guint i = 0, wanted = pick (self, n_items + 1); i < wanted; i++)
    {
      STAYS (self, await (aw_channel_next (channel, &item, NULL, NULL)));
      check_item (item, i);
    }
  aw_channel_abandon (channel, NULL);
  STAYS (self, await (aw_join (aw_channel_get_completion (channel), void, NULL)));
  STAYS (self, await (aw_join (producer, void, NULL)));
}

async static void
hold_a_permit (Actor *self)
{
  GCancellable *cancellable = pick_cancellable (self);
  Round *round = self->round;
  g_autoptr (AwPermit) permit = NULL;
  g_autoptr (GError) error = NULL;

  STAYS (self, permit = await (aw_semaphore_hold (round->semaphore, cancellable, &error)));
  check_cancellable (permit != NULL, error, cancellable);
  if (permit == NULL)
    return;

  g_assert_cmpuint (count_up (&round->n_holders), <, round->n_permits);
  STAYS (self, await (aw_yield ()));
  count_down (&round->n_holders);
}

typedef struct
{
  guint limit;
  atomic_uint n_running;
  atomic_uint n_failed;
} Crew;

async static void
serve_in_group (Actor self, Crew *crew, GError **error)
{
  g_assert_cmpuint (count_up (&crew->n_running), <, crew->limit);
  STAYS (&self, await (hop (fork_actor (&self))));
  STAYS (&self, await (act (fork_actor (&self), 1)));
  if (pick (&self, 8) == 0)
    {
      count_up (&crew->n_failed);
      g_set_error_literal (error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "as planned");
    }
  count_down (&crew->n_running);
}

async static void
run_a_group (Actor *self)
{
  GCancellable *parent = pick_cancellable (self);
  Crew crew = { .limit = 1 + pick (self, 3) };
  g_autoptr (AwGroup) group = aw_group_new (crew.limit, parent);
  g_autoptr (GError) error = NULL;
  gboolean succeeded = TRUE;

  token_attach (aw_group_get_cancellable (group));
  for (guint i = pick (self, MAX_ITEMS); i > 0 && succeeded; i--)
    {
      STAYS (self, succeeded = await (aw_group_reserve (group)));
      if (succeeded)
        aw_group_add (group,
                      aw_start (serve_in_group (fork_actor (self), aw_borrow (&crew), AW_ERROR)));
    }

  STAYS (self, succeeded = await (aw_group_join (group, &error)));
  g_assert_cmpuint (crew.n_running, ==, 0);
  if (crew.n_failed > 0)
    g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_FAILED);
  else
    check_cancellable (succeeded, error, parent);
}

/* It goes on where its consumer is, and may finish detached. */
async static gboolean
count_off (AwEmitter *emitter, gpointer data, GError **error)
{
  Actor self = { .random = ((Token *) data)->value };

  for (guint i = 0; await (aw_emit (emitter, token_new (i, PLACE_ANY))); i++)
    if (pick (&self, 2) == 0)
      {
        Place place = pick_place (&self);

        ARRIVES (&self, place, await (aw_switch_to (places[place])));
      }
  STAYS (&self, await (hop (fork_actor (&self))));
  return TRUE;
}

async static void
iterate (Actor *self)
{
  Token *seed = token_new (pick (self, G_MAXUINT), PLACE_ANY);
  g_autoptr (AwIterator) numbers = aw_iterator_new (count_off, seed, token_free, token_free);
  gpointer item;

  for (guint i = 0, wanted = pick (self, MAX_ITEMS); i < wanted; i++)
    {
      STAYS (self, await (aw_iterator_next (numbers, &item, NULL, NULL)));
      check_item (item, i);
    }
  if (pick (self, 2) == 0)
    STAYS (self, await (aw_iterator_close (numbers, NULL)));
}

static void
progress_cb (double value, gpointer data)
{
  Token *last = data;

  g_assert_cmpint (here (), ==, last->home);
  g_assert_cmpuint ((guint64) value, >, last->value);
  last->value = (guint64) value;
}

static void
check_last_report (gpointer last)
{
  check_item (last, MAX_ITEMS);
}

static void
report (AwProgress *progress)
{
  for (guint i = 1; i <= MAX_ITEMS; i++)
    aw_progress_report (progress, i);
}

async static void
show_progress (Actor *self)
{
  g_autoptr (AwProgress) progress = NULL;

  /* The pool keeps no order. */
  if (here () == PLACE_POOL)
    return;
  progress = (pick (self, 2) == 0 ? aw_progress_new : aw_progress_new_coalescing) (
      progress_cb, token_new (0, here ()), check_last_report, NULL);
  STAYS (self, await (aw_run (report (progress))));
}

async static void
see_and_change_local (Actor self, guint64 expected)
{
  STAYS (&self, await (hop (fork_actor (&self))));
  g_assert_cmpuint (((Token *) aw_local_get (&local))->value, ==, expected);
  aw_local_set (&local, token_new (~expected, PLACE_ANY));
  STAYS (&self, await (aw_yield ()));
}

async static void
pass_a_local (Actor *self)
{
  Token *token = token_new (pick (self, G_MAXUINT), PLACE_ANY);
  g_autoptr (AwTask) job = NULL;

  aw_local_set (&local, token);
  job = aw_start (aw_run (see_and_change_local (fork_actor (self), token->value)));
  STAYS (self, await (see_and_change_local (fork_actor (self), token->value)));
  STAYS (self, await (aw_join (job, void, NULL)));
  g_assert_true (aw_local_get (&local) == token);
}

const Step flow_steps[] = {
  { write_to_shared_channel, 20 },
  { read_in_order, 20 },
  { hold_a_permit, 10 },
  { run_a_group, 8 },
  { iterate, 15 },
  { show_progress, 5 },
  { pass_a_local, 8 },
  { NULL, 0 },
};
