/* The threads that a case runs on, and its trace. */

#include "harness.h"

#include "clock.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct
{
  AwFunc func;
  gpointer data;
} Action;

AwContext *ui;
AwContext *ui2;

/* Where `later` posts: "ui" itself, or the loop beneath a context of our own. */
static AwContext *ui_queue;
static atomic_uint posts;
static __thread const char *role;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GString *trace;
static GSList *kept;
static GSList *pool_jobs;

void
note (const char *format, ...)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();
  const char *other = context == aw_context_get_pool () ? "pool" : "thread";
  va_list args;

  pthread_mutex_lock (&lock);
  g_string_append_printf (trace, "%s: ", role != NULL ? role : other);
  va_start (args, format);
  g_string_append_vprintf (trace, format, args);
  va_end (args);
  g_string_append_c (trace, ';');
  pthread_mutex_unlock (&lock);
}

void
note_cb (gpointer text)
{
  note ("%s", (const char *) text);
}

static Action *
action_new (AwFunc func, gpointer data)
{
  return g_memdup2 (&(Action){ func, data }, sizeof (Action));
}

static void
run_action (gpointer data)
{
  g_autofree Action *action = data;

  action->func (action->data);
}

static void
prepend (GSList **list, gpointer item)
{
  pthread_mutex_lock (&lock);
  *list = g_slist_prepend (*list, item);
  pthread_mutex_unlock (&lock);
}

gpointer
keep_full (gpointer value, GDestroyNotify free_func)
{
  prepend (&kept, action_new (free_func, value));
  return value;
}

/* ---- Posting ---- */

static void
dispatch_cb (gpointer continuation)
{
  aw_context_dispatch (ui, continuation);
}

static gboolean
own_post (AwContext *context, AwContinuation *continuation, gpointer data)
{
  posts++;
  return aw_context_post (ui_queue, dispatch_cb, continuation, NULL, NULL);
}

static void
count_post_cb (const AwEvent *event, gpointer data)
{
  if (event->kind == AW_EVENT_POST && event->task != 0 &&
      g_str_equal (event->detail, aw_context_get_name (ui)))
    posts++;
}

guint
count_posts (void)
{
  return posts;
}

void
later (AwFunc func, gpointer data)
{
  if (ui_queue == ui)
    aw_context_post (ui, func, data, NULL, NULL);
  else
    aw_context_post (ui_queue, dispatch_cb, aw_continuation_new (func, data), NULL, NULL);
}

static void
run_on_pool (gpointer action)
{
  prepend (&pool_jobs, aw_task_run (run_action, action));
}

void
later_on_pool (AwFunc func, gpointer data)
{
  later (run_on_pool, action_new (func, data));
}

static gpointer
plain_thread (gpointer action)
{
  run_action (action);
  return NULL;
}

void
on_thread (AwFunc func, gpointer data)
{
  g_thread_join (g_thread_new ("plain", plain_thread, action_new (func, data)));
}

/* ---- The clock ---- */

static void
release_clock (gpointer data)
{
  resume_clock ();
}

void
hold_clock (void)
{
  stop_clock ();
  later (release_clock, NULL);
}

/* ---- Running a case ---- */

typedef struct
{
  const Case *self;
  AwTracer *tracer;
  AwTask *task;
  AwPromise *started;
} Run;

static void
set_role (gpointer name)
{
  role = name;
}

static void
start_case (gpointer data)
{
  Run *run = data;

  aw_tracer_push (run->tracer);
  run->task = aw_start (run->self->body ());
  aw_tracer_pop ();
  aw_promise_return_void (run->started);
}

async static void
finish_case (Run *run)
{
  await (aw_join (aw_promise_get_task (run->started), void, NULL));
  await (aw_join (run->task, void, NULL));

  await (aw_switch_to (ui));
  await (settle ());
  for (const GSList *job = pool_jobs; job != NULL; job = job->next)
    await (aw_join (job->data, void, NULL));
}

static AwLoop *
start_loop (const char *name)
{
  AwLoop *loop = aw_loop_new (name);

  aw_context_post (aw_loop_get_context (loop), set_role, (gpointer) name, NULL, NULL);
  aw_task_unref (aw_loop_run (loop, NULL, NULL));
  return loop;
}

static void
stop_loop (AwLoop *loop)
{
  aw_context_close (aw_loop_get_context (loop));
  aw_loop_join (loop);
  aw_loop_free (loop);
}

char *
run_case (const Case *self, UiKind kind, gboolean counts_posts)
{
  AwLoop *loop = start_loop ("ui");
  AwLoop *loop2 = start_loop ("ui2");
  Run run = { self, .started = aw_promise_new (void) };

  role = kind == UI_GLIB ? "ui" : "main";
  ui_queue = kind == UI_GLIB ? aw_context_ref_for_main_context (NULL)
                             : aw_context_ref (aw_loop_get_context (loop));
  ui = kind == UI_OWN ? aw_context_new ("own", own_post, NULL, NULL) : aw_context_ref (ui_queue);
  ui2 = aw_loop_get_context (loop2);
  if (counts_posts && kind != UI_OWN)
    run.tracer = aw_tracer_new (count_post_cb, NULL, NULL);
  posts = 0;
  trace = g_string_new (NULL);

  if (self->no_context)
    on_thread (start_case, &run);
  else
    later (start_case, &run);
  aw_block_on (finish_case (&run));

  stop_loop (loop2);
  stop_loop (loop);
  g_slist_free_full (g_steal_pointer (&pool_jobs), (GDestroyNotify) aw_task_unref);
  g_slist_free_full (g_steal_pointer (&kept), run_action);
  aw_task_unref (run.task);
  aw_promise_unref (run.started);
  g_clear_pointer (&run.tracer, aw_tracer_unref);
  aw_context_unref (ui);
  aw_context_unref (ui_queue);
  return g_string_free (trace, FALSE);
}
