/* aw_owner. The function gets a cancellable of its own, so cancelling that stops its operations,
 * but neither ends it nor touches the other functions that own the same object. */

#include "aw-cancellable-private.h"
#include "aw-home-private.h"
#include "aw-lifetime-private.h"

/* One for each aw_owner in the function, newest first. */
struct AwOwner
{
  AwOwner *earlier;
  GCancellable *cancellable;
  GObject *object;
  GCancellable *closed;
  AwCancelLink *link;
  AwHome home;
};

AwOwner *
aw_owner_hold (AwOwner *owner, gpointer object)
{
  AwOwner *self;

  g_return_val_if_fail (G_IS_OBJECT (object), owner);

  /* An aw_owner in a loop adds nothing. */
  for (const AwOwner *held = owner; held != NULL; held = held->earlier)
    if (held->object == object)
      return owner;

  self = aw_memory_new (AwOwner);
  *self = (AwOwner){
    .earlier = owner,
    .cancellable = owner != NULL ? g_object_ref (owner->cancellable) : g_cancellable_new (),
    .object = g_object_ref (object),
    .closed = aw_lifetime_ref_closed (object),
    .home = aw_home_capture (),
  };
  self->link = aw_cancel_link_new (self->closed, self->cancellable);
  return self;
}

GCancellable *
aw_owner_get_cancellable (AwOwner *owner)
{
  return owner != NULL ? owner->cancellable : NULL;
}

gboolean
aw_owner_is_closed (AwOwner *owner)
{
  for (; owner != NULL; owner = owner->earlier)
    if (g_cancellable_is_cancelled (owner->closed))
      return TRUE;
  return FALSE;
}

void
aw_owner_release (AwOwner *owner)
{
  for (AwOwner *earlier; owner != NULL; owner = earlier)
    {
      earlier = owner->earlier;
      aw_cancel_link_free (owner->link);
      g_object_unref (owner->closed);
      g_object_unref (owner->cancellable);
      aw_home_call (owner->home, g_object_unref, owner->object);
      aw_context_release (owner->home.context);
      aw_memory_delete (owner);
    }
}
