/* All waits for one signal of one object share a handler, which serves one emission. */

#include "aw-signal.h"

#include "aw-cancellable-private.h"
#include "aw-ticket-private.h"

#include <gobject/gvaluecollector.h>
#include <pthread.h>

enum
{
  OUTCOME_EMITTED = AW_OUTCOME_READY,
  OUTCOME_DISPOSED,
};

typedef struct
{
  /* The key. The object is only compared. */
  gconstpointer address;
  guint signal;
  GQuark detail;

  GWeakRef object;
  gulong handler;
  GQueue waiters;
  /* One for the handler, and one for each wait. */
  guint references;
} Watch;

/* Guards the table and all in it. */
static pthread_mutex_t watches_lock = PTHREAD_MUTEX_INITIALIZER;
static GHashTable *watches;

static guint
watch_hash (gconstpointer key)
{
  const Watch *self = key;

  return g_direct_hash (self->address) + 31 * self->signal + 961 * self->detail;
}

static gboolean
watch_equal (gconstpointer a, gconstpointer b)
{
  const Watch *one = a;
  const Watch *other = b;

  return one->address == other->address && one->signal == other->signal &&
         one->detail == other->detail;
}

static void
unref_and_unlock (Watch *self)
{
  gboolean was_last = --self->references == 0;

  pthread_mutex_unlock (&watches_lock);
  if (was_last)
    {
      g_weak_ref_clear (&self->object);
      g_free (self);
    }
}

/* Takes the watch out of the table. Only its first caller gets the handler, to disconnect. */
static gulong
retire (Watch *self)
{
  gulong handler = self->handler;

  if (handler != 0)
    g_hash_table_remove (watches, self);
  self->handler = 0;
  return handler;
}

static GArray *
copy_arguments (const GValue *values, guint n_values)
{
  GArray *copies = g_array_sized_new (FALSE, TRUE, sizeof (GValue), n_values);

  g_array_set_clear_func (copies, (GDestroyNotify) g_value_unset);
  g_array_set_size (copies, n_values);
  for (guint i = 0; i < n_values; i++)
    g_value_copy (&values[i],
                  g_value_init (&g_array_index (copies, GValue, i), G_VALUE_TYPE (&values[i])));
  return copies;
}

static void
emitted_cb (GClosure *closure,
            GValue *return_value,
            guint n_values,
            const GValue *values,
            gpointer hint,
            gpointer marshal_data)
{
  g_autoptr (GArray) arguments = copy_arguments (values + 1, n_values - 1);
  Watch *self = closure->data;
  AwQueue woken = { 0 };
  gulong handler;

  pthread_mutex_lock (&watches_lock);
  handler = retire (self);
  while (self->waiters.head != NULL)
    {
      gpointer share = g_array_ref (arguments);

      if (!aw_ticket_serve (self->waiters.head->data, OUTCOME_EMITTED, &share, &woken))
        g_array_unref (share);
    }
  pthread_mutex_unlock (&watches_lock);

  if (handler != 0)
    g_signal_handler_disconnect (g_value_peek_pointer (&values[0]), handler);
  aw_queue_post_all (&woken);
}

/* Disposing an object destroys its handlers. */
static void
handler_destroyed_cb (gpointer data, GClosure *closure)
{
  Watch *self = data;
  AwQueue woken = { 0 };

  pthread_mutex_lock (&watches_lock);
  retire (self);
  aw_ticket_serve_all (&self->waiters, OUTCOME_DISPOSED, &woken);
  unref_and_unlock (self);
  aw_queue_post_all (&woken);
}

static Watch *
ensure_watch (gpointer object, const Watch *key)
{
  GClosure *closure;
  Watch *self;

  if (watches == NULL)
    watches = g_hash_table_new (watch_hash, watch_equal);
  self = g_hash_table_lookup (watches, key);
  if (self != NULL)
    return self;

  self = g_memdup2 (key, sizeof *key);
  self->references = 1;
  g_weak_ref_init (&self->object, object);
  g_hash_table_add (watches, self);

  closure = g_closure_new_simple (sizeof *closure, self);
  g_closure_set_marshal (closure, emitted_cb);
  g_closure_add_finalize_notifier (closure, self, handler_destroyed_cb);
  self->handler = g_signal_connect_closure_by_id (object, key->signal, key->detail, closure, FALSE);
  return self;
}

/* The last wait to be cancelled takes the handler with it. */
static void
leave_watch (AwTicket *ticket)
{
  Watch *self = ticket->source;
  g_autoptr (GObject) object = NULL;
  gulong handler = 0;

  pthread_mutex_lock (&watches_lock);
  aw_ticket_leave (ticket);
  if (self->waiters.head == NULL)
    handler = retire (self);
  if (handler != 0)
    object = g_weak_ref_get (&self->object);
  unref_and_unlock (self);

  if (object != NULL && g_signal_handler_is_connected (object, handler))
    g_signal_handler_disconnect (object, handler);
}

static void
resume_signal_wait (AwChain *chain, AwFrame *frame)
{
  AwTicket *ticket = (AwTicket *) frame;
  guint signal = ((Watch *) ticket->source)->signal;

  leave_watch (ticket);
  if (aw_wait_finish (&ticket->wait, ticket->error) == OUTCOME_DISPOSED)
    g_set_error (ticket->error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE,
                 "The object was disposed before it emitted \"%s\"", g_signal_name (signal));
  aw_wait_return (chain, ticket, gpointer, ticket->item);
}

/* GObject takes any detail for "notify", but emits only a property's canonical name. */
static gboolean
look_up_signal (GObject *object, const char *detailed_signal, Watch *key)
{
  GParamSpec *property;

  if (!g_signal_parse_name (detailed_signal, G_OBJECT_TYPE (object), &key->signal, &key->detail,
                            TRUE))
    return FALSE;
  if (!g_str_has_prefix (detailed_signal, "notify::"))
    return TRUE;

  property =
      g_object_class_find_property (G_OBJECT_GET_CLASS (object), g_quark_to_string (key->detail));
  if (property != NULL)
    key->detail = g_param_spec_get_name_quark (property);
  return property != NULL;
}

AW_ENTRY (GArray *,
          aw_signal_wait,
          gpointer object,
          const char *detailed_signal,
          GCancellable *cancellable,
          GError **error)
{
  static const AwSite site = AW_TICKET_SITE ("aw_signal_wait", resume_signal_wait);
  Watch key = { .address = object };
  Watch *self;

  g_return_val_if_fail (G_IS_OBJECT (object), NULL);
  g_return_val_if_fail (detailed_signal != NULL, NULL);

  if (!look_up_signal (object, detailed_signal, &key))
    {
      if (error == NULL)
        g_critical ("%s has no signal \"%s\"", G_OBJECT_TYPE_NAME (object), detailed_signal);
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, "%s has no signal \"%s\"",
                   G_OBJECT_TYPE_NAME (object), detailed_signal);
      return NULL;
    }
  if (aw_is_cancelled (cancellable, error))
    return NULL;

  pthread_mutex_lock (&watches_lock);
  self = ensure_watch (object, &key);
  self->references++;
  aw_ticket_take (chain, &site, &self->waiters, cancellable, error)->source = self;
  pthread_mutex_unlock (&watches_lock);
  return NULL;
}

static void
unpack_value (const GValue *value, ...)
{
  char *problem = NULL;
  va_list location;

  va_start (location, value);
  G_VALUE_LCOPY (value, location, G_VALUE_NOCOPY_CONTENTS, &problem);
  va_end (location);

  /* The only one that it knows is a null location. */
  g_assert (problem == NULL);
}

void
aw_signal_unpack (GArray *arguments, ...)
{
  va_list locations;

  g_return_if_fail (arguments != NULL);

  va_start (locations, arguments);
  for (guint i = 0; i < arguments->len; i++)
    {
      gpointer location = va_arg (locations, gpointer);

      if (location != NULL)
        unpack_value (&g_array_index (arguments, GValue, i), location);
    }
  va_end (locations);
}
