#include "trace-log-private.h"

#include "trace-series.h"

G_DEFINE_FINAL_TYPE (TraceLine, trace_line, G_TYPE_OBJECT)

static void
trace_line_finalize (GObject *object)
{
  TraceLine *self = TRACE_LINE (object);

  g_free ((char *) self->place.name);
  g_free ((char *) self->place.file);
  g_free (self->text);

  G_OBJECT_CLASS (trace_line_parent_class)->finalize (object);
}

static void
trace_line_class_init (TraceLineClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = trace_line_finalize;
}

static void
trace_line_init (TraceLine *self)
{
}

typedef struct
{
  TraceEvent event;
  guint task_number;
  TraceLine *line; /* made when it is first asked for */
} Entry;

struct _TraceLog
{
  GObject parent_instance;

  TraceRecorder *recorder;
  TraceSeries entries;
  guint n_published;
  gsize weight;
  gsize limit;
};

static void
clear_entry (gpointer data)
{
  Entry *entry = data;

  trace_event_clear (&entry->event);
  g_clear_object (&entry->line);
}

static TraceLine *
create_line (const Entry *entry)
{
  const AwPlace *place = &entry->event.site->place;
  TraceLine *line = g_object_new (TRACE_TYPE_LINE, NULL);

  line->time = entry->event.time;
  line->thread = entry->event.thread;
  line->task = entry->event.task;
  line->task_number = entry->task_number;
  line->place = (AwPlace){ g_strdup (place->name), g_strdup (place->file), place->line };
  line->text = g_strdup (entry->event.text != NULL ? entry->event.text : "");
  return line;
}

static GType
trace_log_get_item_type (GListModel *list)
{
  return TRACE_TYPE_LINE;
}

static guint
trace_log_get_n_items (GListModel *list)
{
  return TRACE_LOG (list)->n_published;
}

static gpointer
trace_log_get_item (GListModel *list, guint position)
{
  TraceLog *self = TRACE_LOG (list);
  Entry *entry;

  if (position >= self->n_published)
    return NULL;

  entry = trace_series_at (&self->entries, self->entries.first + position);
  if (entry->line == NULL)
    entry->line = create_line (entry);
  return g_object_ref (entry->line);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = trace_log_get_item_type;
  iface->get_n_items = trace_log_get_n_items;
  iface->get_item = trace_log_get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (TraceLog,
                               trace_log,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
free_entries (gpointer entries)
{
  trace_series_clear (entries, clear_entry);
  g_free (entries);
}

static void
trace_log_finalize (GObject *object)
{
  TraceLog *self = TRACE_LOG (object);

  trace_series_free_owner (&self->entries, free_entries,
                           g_memdup2 (&self->entries, sizeof self->entries));
  g_clear_pointer (&self->recorder, trace_recorder_unref);

  G_OBJECT_CLASS (trace_log_parent_class)->finalize (object);
}

static void
trace_log_class_init (TraceLogClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = trace_log_finalize;
}

static void
trace_log_init (TraceLog *self)
{
  self->entries = TRACE_SERIES_INIT (Entry);
}

TraceLog *
trace_log_new (TraceRecorder *recorder, gsize limit)
{
  TraceLog *self = g_object_new (TRACE_TYPE_LOG, NULL);

  self->recorder = trace_recorder_ref (recorder);
  self->limit = limit;
  return self;
}

void
trace_log_add (TraceLog *self, const TraceEvent *event, guint task_number)
{
  *(Entry *) trace_series_append (&self->entries) = (Entry){ *event, task_number, NULL };
  if (event->text != NULL)
    g_ref_string_acquire (event->text);
  self->weight += trace_event_get_weight (event);
}

/* Returns: how many of the dropped lines had been published */
static guint
trim (TraceLog *self)
{
  gsize index = self->entries.first;
  guint n_removed;

  while (self->weight > self->limit)
    self->weight -= trace_event_get_weight (trace_series_at (&self->entries, index++));

  n_removed = MIN (index - self->entries.first, self->n_published);
  trace_series_drop (&self->entries, index, clear_entry);
  return n_removed;
}

void
trace_log_publish (TraceLog *self)
{
  guint n_removed = trim (self);
  guint n_kept = self->n_published - n_removed;

  self->n_published = n_kept;
  if (n_removed > 0)
    g_list_model_items_changed (G_LIST_MODEL (self), 0, n_removed, 0);

  self->n_published = trace_series_get_length (&self->entries);
  if (self->n_published > n_kept)
    g_list_model_items_changed (G_LIST_MODEL (self), n_kept, 0, self->n_published - n_kept);
}

const TraceEvent *
trace_log_get_event (TraceLog *self, gint64 time)
{
  const Entry *entry = trace_series_lookup (&self->entries, time);

  return entry != NULL && entry->event.time == time ? &entry->event : NULL;
}

guint64
trace_log_get_n_dropped (TraceLog *self)
{
  g_return_val_if_fail (TRACE_IS_LOG (self), 0);

  return self->entries.first;
}
