/* One graph: its nodes, what they share, and the count of what is left at the end. */
#include "stress.h"

#define MAX_STEPS 32
#define MAX_READERS 3

/* One node in eight fails, and gives zero. */
static guint64
outcome_of (const Round *round, guint node, GError **error)
{
  guint64 value = mix (round->seed + node);

  if (value % 8 != 0)
    return value;
  g_set_error_literal (error, G_FILE_ERROR, (int) node, "as planned");
  return 0;
}

void
check_outcome (const Round *round, guint node, const Token *token, const GError *error)
{
  g_autoptr (GError) planned = NULL;
  guint64 value = outcome_of (round, node, &planned);

  if (planned != NULL)
    {
      g_assert_error (error, planned->domain, planned->code);
      g_assert_null (token);
    }
  else
    {
      g_assert_no_error (error);
      g_assert_nonnull (token);
      g_assert_cmpuint (token->value, ==, value);
    }
}

void
check_task (const Round *round, guint node, AwTask *task)
{
  g_autoptr (GError) error = NULL;
  const Token *token = aw_task_get (task, Token *, &error);

  check_outcome (round, node, token, error);
}

static Token *
make_outcome (const Actor *self, GError **error)
{
  guint64 value = outcome_of (self->round, self->node, error);

  return value != 0 ? token_new (value, PLACE_MAIN) : NULL;
}

static void
settle (const Actor *self, AwPromise *promise)
{
  GError *error = NULL;
  Token *token = make_outcome (self, &error);

  g_assert_true (token != NULL ? aw_promise_return (promise, Token *, token)
                               : aw_promise_fail (promise, error));
}

async static Token *
run_node (Actor self, AwPromise *promise, GError **error)
{
  Place place = pick_place (&self);

  ARRIVES (&self, place, await (aw_switch_to (places[place])));
  STAYS (&self, await (act (fork_actor (&self), MAX_STEPS)));
  settle (&self, promise);
  STAYS (&self, await (act (fork_actor (&self), MAX_STEPS)));
  return make_outcome (&self, error);
}

async static void
run_reader (Actor self)
{
  Place place = pick_place (&self);

  ARRIVES (&self, place, await (aw_switch_to (places[place])));
  for (;;)
    {
      GCancellable *cancellable = pick_cancellable (&self);
      g_autoptr (GError) error = NULL;
      Token *token;

      STAYS (&self, token = await (aw_channel_read (self.round->channel, cancellable, &error)));
      if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CLOSED))
        return;
      check_cancellable (token != NULL, error, cancellable);
      if (token != NULL)
        {
          atomic_fetch_sub_explicit (&self.round->unread_sum, token->value, memory_order_relaxed);
          token_free (token);
        }
    }
}

static Round *
round_new (Actor *director)
{
  Round *self = g_new0 (Round, 1);

  self->seed = director->random;
  self->n_nodes = 1 + pick (director, pick (director, 2) == 0 ? 4 : MAX_NODES);
  self->channel = aw_channel_new (pick (director, 4), token_free);
  self->n_permits = 1 + pick (director, 3);
  self->semaphore = aw_semaphore_new (self->n_permits);
  for (guint i = 0; i < N_CANCELLABLES; i++)
    {
      guint parent = pick (director, 2 * N_CANCELLABLES);

      self->cancellables[i] =
          aw_cancellable_new_child (parent < i ? self->cancellables[parent] : NULL);
      token_attach (self->cancellables[i]);
    }
  return self;
}

static void
start_nodes (Round *self, Actor *director)
{
  guint n_nodes = self->n_nodes;
  AwPromise *promises[MAX_NODES];

  for (guint i = 0; i < n_nodes; i++)
    {
      promises[i] = aw_promise_new_full (Token *, token_free);
      self->promised[i] = aw_task_ref (aw_promise_get_task (promises[i]));
    }
  for (guint i = 0; i < n_nodes; i++)
    {
      Actor node = { self, i, .random = fork_actor (director).random };

      self->nodes[i] =
          aw_start (run_node (node, aw_own (promises[i], aw_promise_unref), AW_ERROR), token_free);
    }
}

static void
round_free (Round *self)
{
  g_assert_cmpuint (self->unread_sum, ==, 0);
  g_assert_cmpuint (aw_semaphore_get_count (self->semaphore), ==, self->n_permits);

  for (guint i = 0; i < self->n_nodes; i++)
    {
      check_task (self, i, self->nodes[i]);
      check_task (self, i, self->promised[i]);
      aw_task_unref (self->nodes[i]);
      aw_task_unref (self->promised[i]);
    }
  for (guint i = 0; i < N_CANCELLABLES; i++)
    g_object_unref (self->cancellables[i]);
  aw_channel_unref (self->channel);
  aw_semaphore_unref (self->semaphore);
  g_free (self);
}

async guint64
run_round (guint64 seed)
{
  Token *running = token_new (0, PLACE_MAIN);
  g_autoptr (AwGroup) readers = aw_group_new (AW_UNLIMITED, NULL);
  Actor director = { .random = seed };
  Round *self = round_new (&director);

  director.round = self;
  for (guint i = pick (&director, MAX_READERS); i < MAX_READERS; i++)
    aw_group_add (readers, aw_start (run_reader (fork_actor (&director))));
  start_nodes (self, &director);

  STAYS (&director, await (aw_when_all (self->nodes, self->n_nodes, NULL)));
  aw_channel_close (self->channel, NULL);
  STAYS (&director, await (aw_group_join (readers, NULL)));
  round_free (self);
  STAYS (&director, await (tokens_drain (running)));
  return take_operation_count ();
}
