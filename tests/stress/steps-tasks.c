/* Steps that wait for tasks, promises, timers and cancellations. */
#include "stress.h"

#define N_RIVALS 3

/* A node, or a promise, that is sure to end without this actor's help. */
static AwTask *
pick_earlier (Actor *self, guint *node)
{
  *node = pick (self, self->node);
  return pick (self, 8) == 0 ? self->round->nodes[*node] : self->round->promised[*node];
}

async static void
join_earlier (Actor *self)
{
  g_autoptr (GError) error = NULL;
  const Token *token;
  AwTask *task;
  guint node;

  if (self->node == 0)
    return;
  task = pick_earlier (self, &node);
  STAYS (self, token = await (aw_join (task, Token *, &error)));
  check_outcome (self->round, node, token, error);
}

async static void
combine_earlier (Actor *self)
{
  AwTask *tasks[N_RIVALS];
  guint nodes[N_RIVALS];
  g_autoptr (AwEach) each = NULL;
  AwTask *next;
  gssize winner;

  if (self->node == 0)
    return;
  for (guint i = 0; i < N_RIVALS; i++)
    tasks[i] = pick_earlier (self, &nodes[i]);
  each = aw_when_each (tasks, N_RIVALS);

  STAYS (self, winner = await (aw_when_any (tasks, N_RIVALS, NULL, NULL)));
  check_task (self->round, nodes[winner], tasks[winner]);
  STAYS (self, await (aw_each_next (each, &next, NULL, NULL)));
  g_assert_cmpint (aw_task_get_state (next), !=, AW_TASK_PENDING);
  if (pick (self, 2) == 0)
    return;

  STAYS (self, await (aw_when_all (tasks, N_RIVALS, NULL)));
  for (guint i = 0; i < N_RIVALS; i++)
    check_task (self->round, nodes[i], tasks[i]);
}

async static void
wait_briefly_for_any (Actor *self)
{
  GCancellable *cancellable = pick_cancellable (self);
  guint node = pick (self, self->round->n_nodes);
  AwTask *task = self->round->promised[node];
  g_autoptr (GError) error = NULL;

  STAYS (self, await (aw_wait (task, pick (self, 2), cancellable, &error)));
  if (error == NULL || error->domain != G_IO_ERROR)
    check_outcome (self->round, node, aw_task_get (task, Token *, NULL), error);
  else if (error->code != G_IO_ERROR_TIMED_OUT)
    check_cancellable (FALSE, error, cancellable);
}

async static void
delay (Actor *self)
{
  GCancellable *cancellable = pick_cancellable (self);
  gint64 start = g_get_monotonic_time ();
  g_autoptr (GError) error = NULL;
  gboolean expired;

  STAYS (self, expired = await (aw_delay (1, cancellable, &error)));
  check_cancellable (expired, error, cancellable);
  g_assert_true (!expired || g_get_monotonic_time () - start >= 1000);
}

static void
cancel_cb (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
}

async static void
cancel_shared (Actor *self)
{
  /* Each is likely to last for a good part of the round. */
  if (pick (self, self->round->n_nodes) == 0)
    g_cancellable_cancel (pick_cancellable (self));
  STAYS (self, await (aw_yield ()));
}

async static void
sleep_until_cancelled (Actor *self)
{
  g_autoptr (GCancellable) cancellable = aw_cancellable_new_child (pick_cancellable (self));
  guint ms = pick (self, 2) == 0 ? AW_FOREVER : G_MAXINT - pick (self, 1000);
  g_autoptr (GError) error = NULL;

  token_attach (cancellable);
  post_somewhere (self, cancel_cb, g_object_ref (cancellable), g_object_unref);
  STAYS (self, await (aw_delay (ms, cancellable, &error)));
  check_cancellable (FALSE, error, cancellable);
}

/* Returns whether it won. The loser's token is freed on the loser's thread. */
async static gboolean
try_to_settle (Actor self, AwPromise *promise, guint value)
{
  Place place = pick_place (&self);

  ARRIVES (&self, place, await (aw_switch_to (places[place])));
  if (value == 0)
    return aw_promise_cancel (promise);
  return aw_promise_return (promise, Token *, token_new (value, PLACE_ANY));
}

async static void
settle_in_a_race (Actor *self)
{
  g_autoptr (AwPromise) promise = aw_promise_new_full (Token *, token_free);
  AwTask *rivals[N_RIVALS];
  guint64 winner = 0;
  Token *token;

  for (guint i = 0; i < N_RIVALS; i++)
    rivals[i] = aw_start (try_to_settle (fork_actor (self), aw_borrow (promise), i));
  STAYS (self, token = await (aw_take (aw_promise_get_task (promise), Token *, NULL)));
  if (token != NULL)
    {
      winner = token->value;
      token_free (token);
    }

  for (guint i = 0; i < N_RIVALS; i++)
    {
      gboolean won;

      STAYS (self, won = await (aw_join (rivals[i], gboolean, NULL)));
      g_assert_cmpint (won, ==, i == winner);
      aw_task_unref (rivals[i]);
    }
}

async static void
wait_for_dropped_promise (Actor *self)
{
  AwPromise *promise = aw_promise_new (int);
  g_autoptr (AwTask) task = aw_task_ref (aw_promise_get_task (promise));
  g_autoptr (GError) error = NULL;

  post_somewhere (self, (AwFunc) aw_promise_unref, aw_promise_ref (promise), NULL);
  post_somewhere (self, (AwFunc) aw_promise_unref, promise, NULL);
  STAYS (self, await (aw_join (task, int, &error)));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE);
}

/* It may outlive its round's nodes, so it takes no step. */
async static Token *
copy_elsewhere (Actor self, const Token *token)
{
  Place place = pick_place (&self);

  ARRIVES (&self, place, await (aw_switch_to (places[place])));
  return token_new (token->value, token->home);
}

static void
compare_cb (AwTask *task, gpointer data)
{
  const Token *token = data;

  g_assert_cmpint (here (), ==, token->home);
  g_assert_cmpuint (aw_task_get (task, Token *, NULL)->value, ==, token->value);
}

async static void
detach (Actor *self)
{
  guint64 value = pick (self, G_MAXUINT);
  AwTask *task =
      aw_start (copy_elsewhere (fork_actor (self), aw_own (token_new (value, here ()), token_free)),
                token_free);

  if (pick (self, 2) == 0)
    aw_task_then (task, compare_cb, token_new (value, here ()), token_free);
  post_somewhere (self, (AwFunc) aw_task_unref, task, NULL);
  STAYS (self, await (aw_yield ()));
}

async static void
work (Actor self, gboolean is_endless, GCancellable *cancellable, GError **error)
{
  STAYS (&self, await (act (fork_actor (&self), 2)));
  if (is_endless)
    STAYS (&self, await (aw_delay (AW_FOREVER, cancellable, error)));
}

async static void
race (Actor *self)
{
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  guint finisher = pick (self, N_RIVALS);
  AwTask *rivals[N_RIVALS];
  gssize winner;

  for (guint i = 0; i < N_RIVALS; i++)
    rivals[i] = aw_start (work (fork_actor (self), i != finisher, aw_borrow (stop), AW_ERROR));
  STAYS (self, winner = await (aw_race (rivals, N_RIVALS, stop, NULL)));
  g_assert_cmpint (winner, ==, finisher);

  for (guint i = 0; i < N_RIVALS; i++)
    {
      g_assert_cmpint (aw_task_get_state (rivals[i]), ==,
                       i == finisher ? AW_TASK_SUCCEEDED : AW_TASK_CANCELLED);
      aw_task_unref (rivals[i]);
    }
}

async static void
time_out (Actor *self)
{
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  gboolean is_endless = pick (self, 2);
  g_autoptr (AwTask) task =
      aw_start (work (fork_actor (self), is_endless, aw_borrow (stop), AW_ERROR));
  g_autoptr (GError) error = NULL;

  STAYS (self, await (aw_timeout (task, pick (self, 2), stop, &error)));
  g_assert_cmpint (aw_task_get_state (task), !=, AW_TASK_PENDING);
  if (is_endless)
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT);
  else
    g_assert_no_error (error);
}

const Step task_steps[] = {
  { join_earlier, 10 },
  { combine_earlier, 5 },
  { wait_briefly_for_any, 3 },
  { delay, 2 },
  { cancel_shared, 20 },
  { sleep_until_cancelled, 10 },
  { settle_in_a_race, 25 },
  { wait_for_dropped_promise, 10 },
  { detach, 20 },
  { race, 4 },
  { time_out, 2 },
  { NULL, 0 },
};
