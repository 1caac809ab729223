/* When an object counts as closed. GTK is known here only by name, so the library needs none. */

#include "aw-lifetime-private.h"

#include "aw-cancellable-private.h"
#include "aw-context.h"
#include "aw-lock-private.h"

#include <pthread.h>

/* Null unless the program is linked with GTK 4. */
extern GListModel *gtk_window_get_toplevels (void) __attribute__ ((weak));

/* One for each object, however many functions own it. It lives as long as the object. */
typedef struct
{
  GCancellable *closed;
  /* For a widget in a window. */
  AwCancelLink *window_link;
} Lifetime;

static AW_DEFINE_QUARK (aw_lifetime, lifetime);

static Lifetime *
get_lifetime (gpointer object)
{
  return g_object_get_qdata (object, lifetime_quark ());
}

static void
lifetime_free (gpointer data)
{
  Lifetime *self = data;

  g_clear_pointer (&self->window_link, aw_cancel_link_free);
  g_object_unref (self->closed);
  g_free (self);
}

static gboolean
is_a (GObject *object, const char *type_name)
{
  GType type = g_type_from_name (type_name);

  return type != G_TYPE_INVALID && G_TYPE_CHECK_INSTANCE_TYPE (object, type);
}

static void
close_object (GObject *object)
{
  g_autoptr (GCancellable) closed = g_object_ref (get_lifetime (object)->closed);

  g_cancellable_cancel (closed);
}

static void
disposed_cb (gpointer data, GObject *object)
{
  close_object (object);
}

static void
close_unless_toplevel (GObject *window)
{
  GListModel *toplevels = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (toplevels); i++)
    {
      g_autoptr (GObject) toplevel = g_list_model_get_item (toplevels, i);

      if (toplevel == window)
        return;
    }
  close_object (window);
}

/* While a window is held, closing does not dispose it, but it leaves the list of toplevels. Where
 * GTK is loaded privately, its being unrealized must do, which misses one that was never shown. */
static void
watch_window (GObject *window)
{
  if (gtk_window_get_toplevels == NULL)
    g_signal_connect (window, "unrealize", G_CALLBACK (close_object), NULL);
  else
    {
      g_signal_connect_object (gtk_window_get_toplevels (), "items-changed",
                               G_CALLBACK (close_unless_toplevel), window, G_CONNECT_SWAPPED);
      close_unless_toplevel (window);
    }
}

static void
close_unless_rooted (gpointer widget)
{
  if (get_lifetime (widget)->window_link == NULL)
    close_object (widget);
}

/* A widget that moves has no window for a moment, so the verdict on one that left is put off. */
static void
follow_window (GObject *widget)
{
  Lifetime *self = get_lifetime (widget);
  gboolean had_window = self->window_link != NULL;
  g_autoptr (GObject) root = NULL;

  g_clear_pointer (&self->window_link, aw_cancel_link_free);
  g_object_get (widget, "root", &root, NULL);

  if (root != NULL)
    {
      g_autoptr (GCancellable) window_closed = aw_lifetime_ref_closed (root);

      if (g_cancellable_is_cancelled (self->closed))
        {
          g_object_unref (self->closed);
          self->closed = g_cancellable_new ();
        }
      self->window_link = aw_cancel_link_new (window_closed, self->closed);
    }
  else if (had_window && !g_cancellable_is_cancelled (self->closed))
    aw_context_post (aw_context_ref_for_main_context (NULL), close_unless_rooted,
                     g_object_ref (widget), g_object_unref, NULL);
}

static void
watch (GObject *object)
{
  g_object_weak_ref (object, disposed_cb, NULL);

  if (is_a (object, "GtkWindow"))
    watch_window (object);
  else if (is_a (object, "GtkWidget") && !is_a (object, "GtkRoot"))
    {
      g_signal_connect (object, "notify::root", G_CALLBACK (follow_window), NULL);
      follow_window (object);
    }
}

GCancellable *
aw_lifetime_ref_closed (GObject *object)
{
  static pthread_mutex_t creation = PTHREAD_MUTEX_INITIALIZER;
  Lifetime *self;
  gboolean is_new;

  if (G_IS_CANCELLABLE (object))
    return g_object_ref (G_CANCELLABLE (object));

  pthread_mutex_lock (&creation);
  self = get_lifetime (object);
  is_new = self == NULL;
  if (is_new)
    {
      self = g_new0 (Lifetime, 1);
      self->closed = g_cancellable_new ();
      g_object_set_qdata_full (object, lifetime_quark (), self, lifetime_free);
    }
  pthread_mutex_unlock (&creation);

  if (is_new)
    watch (object);
  return g_object_ref (self->closed);
}
