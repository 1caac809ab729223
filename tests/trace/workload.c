#include "workload.h"

#include "trace-event.h"

#include <glib/gstdio.h>

#define EVENT_SPACING 2500
#define EVENTS_PER_TICK 6400
#define N_HOPPERS 200
#define N_POOL_THREADS 8

struct Workload
{
  AwTraceFormatter formatter;
  guint n_events;
  guint thread;
  guint64 task;
};

static const AwPlace outer = { "load_page", __FILE__, 20 };
static const AwPlace inner = { "fetch", __FILE__, 30 };

static void
emit (Workload *self, AwEventKind kind, AwEvent event)
{
  event.kind = kind;
  event.time = (gint64) EVENT_SPACING * self->n_events++;
  event.thread = self->thread;
  event.thread_name = self->thread == 1 ? "main" : "pool";
  event.task = self->task;
  aw_trace_formatter_add (&self->formatter, &event);

  if (self->n_events % EVENTS_PER_TICK == 0)
    aw_trace_formatter_add (
        &self->formatter,
        &(AwEvent){ .kind = (AwEventKind) AW_MARK_TICK, .time = event.time + 1, .thread = 1 });
}

static void
suspend (Workload *self, AwPlace place, const char *awaited)
{
  g_autofree char *locals = g_strdup_printf ("n = %u, ratio = 0.5", self->n_events);

  emit (self, AW_EVENT_SUSPEND, (AwEvent){ .place = place, .detail = awaited, .text = locals });
}

/* Posts are numbered as their tasks are, since a task has only one at a time. */
static void
yield (Workload *self, const char *context)
{
  suspend (self, inner, "aw_yield ()");
  emit (self, AW_EVENT_END, (AwEvent){ .place = outer });
  emit (self, AW_EVENT_POST, (AwEvent){ .id = self->task, .place = outer, .detail = context });
}

static void
resume (Workload *self, const char *context)
{
  emit (self, AW_EVENT_BEGIN, (AwEvent){ .id = self->task, .place = outer, .detail = context });
  emit (self, AW_EVENT_RESUME, (AwEvent){ .place = inner });
}

static void
start (Workload *self)
{
  emit (self, AW_EVENT_TASK_START, (AwEvent){ .id = self->task / 100, .place = outer });
  emit (self, AW_EVENT_BEGIN, (AwEvent){ .place = outer });
  emit (self, AW_EVENT_ENTER, (AwEvent){ .place = outer });
}

static void
finish (Workload *self)
{
  emit (self, AW_EVENT_TASK_END, (AwEvent){ .state = AW_TASK_SUCCEEDED, .place = outer });
  emit (self, AW_EVENT_END, (AwEvent){ .place = outer });
}

/* A task for every ten events, all queued at once. */
static void
emit_flood (Workload *self, guint n_events)
{
  for (self->task = 1; self->task <= n_events / 10; self->task++)
    {
      start (self);
      yield (self, "UI");
    }
  for (self->task = 1; self->task <= n_events / 10; self->task++)
    {
      resume (self, "UI");
      finish (self);
    }
}

/* A few tasks that go to the pool and back, and log as they do. */
static void
emit_hops (Workload *self, guint n_events)
{
  for (self->task = 1; self->task <= N_HOPPERS; self->task++)
    {
      start (self);
      suspend (self, outer, "fetch (uri)");
      yield (self, "UI");
    }
  for (guint round = 0; self->n_events < n_events; round++)
    for (self->task = 1; self->task <= N_HOPPERS; self->task++)
      {
        self->thread = round % 2 == 0 ? 1 : 2 + self->task % N_POOL_THREADS;
        resume (self, round % 2 == 0 ? "UI" : "pool");
        emit (self, AW_EVENT_LOG, (AwEvent){ .place = inner, .text = "fetched a \"page\"" });
        yield (self, round % 2 == 0 ? "pool" : "UI");
      }
}

/* One task, whose awaits all complete at once. */
static void
emit_calls (Workload *self, guint n_events)
{
  self->task = 1;
  start (self);
  while (self->n_events < n_events)
    {
      emit (self, AW_EVENT_ENTER, (AwEvent){ .place = inner });
      emit (self, AW_EVENT_LEAVE, (AwEvent){ .place = inner });
    }
  finish (self);
}

const WorkloadShape workload_shapes[] = {
  { "flood", emit_flood },
  { "hops", emit_hops },
  { "calls", emit_calls },
  { NULL, NULL },
};

char *
workload_write (const WorkloadShape *shape, guint n_events)
{
  g_autoptr (GError) error = NULL;
  Workload self = { .thread = 1 };
  char *path = NULL;
  int fd = g_file_open_tmp ("await-XXXXXX.json", &path, &error);

  g_assert_no_error (error);
  g_close (fd, NULL);

  aw_trace_formatter_begin (&self.formatter, 1, shape->name);
  shape->emit (&self, n_events);
  aw_trace_formatter_end (&self.formatter);
  g_file_set_contents_full (path, self.formatter.text->str, (gssize) self.formatter.text->len,
                            G_FILE_SET_CONTENTS_NONE, 0600, &error);
  g_assert_no_error (error);
  aw_trace_formatter_clear (&self.formatter);
  return path;
}
