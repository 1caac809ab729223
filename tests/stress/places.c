/* One context of each kind, and the tokens that must find their way back to them. */
#include "stress.h"

#include <sys/prctl.h>

AwContext *places[N_PLACES];

static __thread Place this_place = PLACE_ANY;

static GThread *glib_thread;
static gboolean glib_is_done;
static AwLoop *loop;
static AwLoop *beneath_own;
static atomic_bool own_is_freed;

static atomic_uint n_tokens;
static AwSemaphore *drained;

Place
here (void)
{
  char name[16];

  if (this_place == PLACE_ANY && prctl (PR_GET_NAME, name) == 0 && g_str_equal (name, "aw-pool"))
    this_place = PLACE_POOL;
  return this_place;
}

static void
settle_in (gpointer place)
{
  this_place = GPOINTER_TO_INT (place);
}

static gpointer
run_glib (gpointer main_context)
{
  this_place = PLACE_GLIB;
  while (!glib_is_done)
    g_main_context_iteration (main_context, TRUE);
  return main_context;
}

static void
end_glib (gpointer data)
{
  glib_is_done = TRUE;
}

static AwLoop *
start_loop (const char *name, Place place)
{
  AwLoop *self = aw_loop_new (name);

  aw_context_post (aw_loop_get_context (self), settle_in, GINT_TO_POINTER (place), NULL, NULL);
  aw_task_unref (aw_loop_run (self, NULL, NULL));
  return self;
}

static void
stop_loop (AwLoop *self)
{
  aw_context_close (aw_loop_get_context (self));
  aw_loop_join (self);
  aw_loop_free (self);
}

static void
own_dispatch (gpointer continuation)
{
  aw_context_dispatch (places[PLACE_OWN], continuation);
}

static gboolean
own_post (AwContext *context, AwContinuation *continuation, gpointer data)
{
  return aw_context_post (data, own_dispatch, continuation, NULL, NULL);
}

static void
own_free (gpointer data)
{
  aw_context_unref (data);
  own_is_freed = TRUE;
}

void
places_open (void)
{
  GMainContext *main_context = g_main_context_new ();

  this_place = PLACE_MAIN;
  drained = aw_semaphore_new (0);
  loop = start_loop ("loop", PLACE_LOOP);
  beneath_own = start_loop ("own", PLACE_OWN);

  places[PLACE_MAIN] = aw_context_ref_for_main_context (NULL);
  places[PLACE_GLIB] = aw_context_ref_for_main_context (main_context);
  places[PLACE_LOOP] = aw_loop_get_context (loop);
  places[PLACE_OWN] = aw_context_new ("own", own_post,
                                      aw_context_ref (aw_loop_get_context (beneath_own)), own_free);
  places[PLACE_POOL] = aw_context_get_pool ();
  glib_thread = g_thread_new ("glib", run_glib, main_context);
}

void
places_close (void)
{
  aw_context_post (places[PLACE_GLIB], end_glib, NULL, NULL, NULL);
  g_main_context_unref (g_thread_join (glib_thread));
  stop_loop (loop);
  stop_loop (beneath_own);
  aw_context_unref (places[PLACE_GLIB]);
  aw_context_unref (places[PLACE_OWN]);

  /* A worker may still be on its way out of a post. */
  while (!own_is_freed)
    g_usleep (1000);
}

Token *
token_new (guint64 value, Place home)
{
  Token *self = g_new (Token, 1);

  *self = (Token){ value, home };
  count_up (&n_tokens);
  return self;
}

void
token_free (gpointer token)
{
  g_autofree Token *self = token;
  guint before = count_down (&n_tokens);

  /* What belongs to the pool belongs to no thread. */
  if (self->home != PLACE_ANY && self->home != PLACE_POOL)
    g_assert_cmpint (here (), ==, self->home);
  g_assert_cmpuint (before, >, 0);
  if (before == 1)
    aw_semaphore_release (drained);
}

void
token_attach (gpointer object)
{
  g_object_set_qdata_full (object, g_quark_from_static_string ("token"), token_new (0, PLACE_ANY),
                           token_free);
}

async void
tokens_drain (Token *last)
{
  token_free (last);
  await (aw_semaphore_acquire (drained, NULL, NULL));
  g_assert_cmpuint (n_tokens, ==, 0);
}
