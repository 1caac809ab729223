#pragma once

#include "aw-cancellable.h"

/* Passes a parent's cancellation on to a child. It holds the parent, and not the child. */
typedef struct AwCancelLink AwCancelLink;

AwCancelLink *aw_cancel_link_new (GCancellable *parent, GCancellable *child);
void aw_cancel_link_free (AwCancelLink *self);

/* g_cancellable_set_error_if_cancelled(), with no call where there is no cancellable. */
static inline gboolean
aw_is_cancelled (GCancellable *cancellable, GError **error)
{
  return cancellable != NULL && g_cancellable_set_error_if_cancelled (cancellable, error);
}
