#include "stress.h"

#define MAX_DEPTH 3

static _Atomic guint64 n_operations;

guint64
mix (guint64 value)
{
  value = (value ^ value >> 31) * 0x9e3779b97f4a7c15 + 1;
  return value ^ value >> 29;
}

guint
pick (Actor *self, guint limit)
{
  self->random = mix (self->random);
  return (self->random >> 32) % limit;
}

Place
pick_place (Actor *self)
{
  return pick (self, N_PLACES);
}

GCancellable *
pick_cancellable (Actor *self)
{
  return pick (self, 2) == 0 ? NULL : self->round->cancellables[pick (self, N_CANCELLABLES)];
}

Actor
fork_actor (Actor *self)
{
  guint salt = pick (self, G_MAXUINT);

  return (Actor){ self->round, self->node, self->depth + 1, self->random + salt, 0 };
}

void
post_somewhere (Actor *self, AwFunc func, gpointer data, GDestroyNotify destroy)
{
  g_assert_true (aw_context_post (places[pick_place (self)], func, data, destroy, NULL));
}

void
check_cancellable (gboolean succeeded, const GError *error, GCancellable *cancellable)
{
  if (succeeded)
    g_assert_no_error (error);
  else
    {
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      g_assert_true (g_cancellable_is_cancelled (cancellable));
    }
}

guint
pause_begin (Actor *self)
{
  g_assert_cmpuint (self->clock % 2, ==, 0);
  return ++self->clock;
}

void
pause_end (Actor *self, guint clock, Place expected)
{
  g_assert_cmpuint (self->clock, ==, clock);
  g_assert_cmpint (here (), ==, expected);
  self->clock++;
  count_up (&n_operations);
}

guint64
take_operation_count (void)
{
  return atomic_exchange (&n_operations, 0);
}

static const Step *
pick_step (Actor *self)
{
  static const Step *const lists[] = { thread_steps, task_steps, flow_steps };
  const Step *list = lists[pick (self, G_N_ELEMENTS (lists))];
  guint total = 0;
  guint lot;

  for (const Step *step = list; step->take != NULL; step++)
    total += step->weight;
  for (lot = pick (self, MAX (total, 1)); lot >= list->weight; list++)
    lot -= list->weight;
  return list;
}

async guint64
act (Actor self, guint max_steps)
{
  guint64 result = mix (self.random);
  guint n_steps = self.depth < MAX_DEPTH ? pick (&self, max_steps + 1) : 0;
  Place place = here ();

  for (guint i = 0; i < n_steps; i++)
    {
      const Step *step = pick_step (&self);

      /* Wherever the step goes, its caller stays. */
      await (step->take (&self));
      g_assert_cmpint (here (), ==, place);
    }
  return result;
}
