#pragma once

#include <glib.h>
#include <string.h>

/* Pointers, first in, first out. Zero is empty. */
typedef struct
{
  gpointer *slots;
  /* Zero or a power of two. */
  gsize n_slots;
  gsize first;
  gsize length;
} AwRing;

/* Up to this size a ring never shrinks, so one that fills and drains in turn stops allocating. */
#define AW_RING_KEPT_SLOTS 4096

static inline gboolean
aw_ring_has_room (const AwRing *self)
{
  return self->length < self->n_slots;
}

static inline gpointer
aw_ring_pop (AwRing *self)
{
  gpointer item = self->slots[self->first];

  self->first = (self->first + 1) & (self->n_slots - 1);
  self->length--;
  return item;
}

/* Needs room. */
static inline void
aw_ring_push (AwRing *self, gpointer item)
{
  self->slots[(self->first + self->length++) & (self->n_slots - 1)] = item;
}

static inline void
aw_ring_make_room (AwRing *self)
{
  gsize old = self->n_slots;

  if (aw_ring_has_room (self))
    return;

  /* The items that had wrapped round move behind the others. */
  self->n_slots = MAX (2 * old, 8);
  self->slots = g_renew (gpointer, self->slots, self->n_slots);
  memcpy (self->slots + old, self->slots, self->first * sizeof (gpointer));
}

static inline void
aw_ring_clear (AwRing *self, GDestroyNotify free_item)
{
  while (free_item != NULL && self->length > 0)
    {
      gpointer item = aw_ring_pop (self);

      if (item != NULL)
        free_item (item);
    }
  g_free (self->slots);
  *self = (AwRing){ 0 };
}

static inline void
aw_ring_trim (AwRing *self)
{
  if (self->length == 0 && self->n_slots > AW_RING_KEPT_SLOTS)
    aw_ring_clear (self, NULL);
}
