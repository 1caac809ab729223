#include "lab-transport.h"

#include "lab-style.h"

#include <glib/gi18n.h>

/* In the order of the menu. The first moves by events, which lie microseconds apart. */
static const double speeds[] = { 0, 0.01, 0.1, 0.25, 1 };
#define TIME_PER_EVENT (250 * G_TIME_SPAN_MILLISECOND)

struct _LabTransport
{
  GtkBox parent_instance;

  GtkAdjustment *position;
  GtkLabel *time_label;
  GtkLabel *dropped_label;
  GtkDropDown *speed;
  GtkWidget *live_button;

  TraceModel *model;
  GSignalGroup *model_signals;

  guint replay_tick;
  gint64 last_advance;
};

G_DEFINE_FINAL_TYPE (LabTransport, lab_transport, GTK_TYPE_BOX)

enum
{
  PROP_REPLAYING = 1,
};

static void set_replaying (LabTransport *self, gboolean replaying);

static double
to_seconds (gint64 time)
{
  return (double) time / TRACE_SECOND;
}

/* The end of the history is live, so that a run that goes on is followed again. */
static void
move_to (LabTransport *self, gint64 time)
{
  if (time < trace_model_get_history (self->model)->end)
    trace_model_set_cursor (self->model, time);
  else
    lab_transport_go_live (self);
}

static void
scrubbed_cb (LabTransport *self)
{
  double seconds = gtk_adjustment_get_value (self->position);

  move_to (self, seconds < gtk_adjustment_get_upper (self->position)
                     ? (gint64) (seconds * TRACE_SECOND)
                     : TRACE_NEVER);
}

static void
update (LabTransport *self)
{
  static const TraceHistory nothing;
  const TraceHistory *history =
      self->model != NULL ? trace_model_get_history (self->model) : &nothing;
  double cursor = self->model != NULL ? to_seconds (trace_model_get_cursor (self->model)) : 0;
  double length = to_seconds (history->end - history->start);
  gboolean live = self->model == NULL || trace_model_is_live (self->model);
  /* Translators: the moment shown and the end of the run, in seconds. */
  g_autofree char *time = g_strdup_printf (_ ("%.6f of %.6f s"), cursor, to_seconds (history->end));
  g_autofree char *dropped =
      g_strdup_printf (_ ("Older events dropped: %'lu"), (gulong) history->n_dropped);

  g_signal_handlers_block_by_func (self->position, scrubbed_cb, self);
  gtk_adjustment_configure (self->position, cursor, to_seconds (history->start),
                            to_seconds (history->end), length / 100, length / 10, 0);
  g_signal_handlers_unblock_by_func (self->position, scrubbed_cb, self);

  gtk_label_set_label (self->time_label, time);
  gtk_label_set_label (self->dropped_label, dropped);
  gtk_widget_set_visible (GTK_WIDGET (self->dropped_label), history->n_dropped > 0);
  lab_set_css_class (self->live_button, "suggested-action", !live);
  if (live)
    set_replaying (self, FALSE);
}

static gint64
get_next_time (LabTransport *self)
{
  return trace_history_get_next_time (trace_model_get_history (self->model),
                                      trace_model_get_cursor (self->model));
}

static gboolean
replay_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  LabTransport *self = LAB_TRANSPORT (widget);
  double speed = speeds[gtk_drop_down_get_selected (self->speed)];
  gint64 elapsed = g_get_monotonic_time () - self->last_advance;

  if (speed == 0 && elapsed < TIME_PER_EVENT)
    return G_SOURCE_CONTINUE;

  self->last_advance += elapsed;
  move_to (self, speed == 0 ? get_next_time (self)
                            : trace_model_get_cursor (self->model) +
                                  (gint64) ((double) elapsed * 1000 * speed));
  return G_SOURCE_CONTINUE;
}

static void
set_replaying (LabTransport *self, gboolean replaying)
{
  if (replaying == (self->replay_tick != 0) || (replaying && self->model == NULL))
    return;

  if (replaying)
    {
      if (trace_model_is_live (self->model))
        trace_model_set_cursor (self->model, 0);
      self->last_advance = g_get_monotonic_time ();
      self->replay_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), replay_cb, NULL, NULL);
    }
  else
    {
      gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->replay_tick);
      self->replay_tick = 0;
    }
  g_object_notify (G_OBJECT (self), "replaying");
}

void
lab_transport_go_back (LabTransport *self)
{
  if (self->model == NULL)
    return;

  set_replaying (self, FALSE);
  trace_model_set_cursor (self->model,
                          trace_history_get_previous_time (trace_model_get_history (self->model),
                                                           trace_model_get_cursor (self->model)));
}

void
lab_transport_go_forward (LabTransport *self)
{
  if (self->model == NULL)
    return;

  set_replaying (self, FALSE);
  move_to (self, get_next_time (self));
}

void
lab_transport_go_live (LabTransport *self)
{
  if (self->model == NULL)
    return;

  trace_model_select_nothing (self->model);
  trace_model_go_live (self->model);
}

void
lab_transport_set_model (LabTransport *self, TraceModel *model)
{
  g_set_object (&self->model, model);
  g_signal_group_set_target (self->model_signals, model);
  gtk_widget_set_sensitive (GTK_WIDGET (self), model != NULL);
  update (self);
}

static void
lab_transport_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, LAB_TRANSPORT (object)->replay_tick != 0);
}

static void
lab_transport_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  set_replaying (LAB_TRANSPORT (object), g_value_get_boolean (value));
}

static void
lab_transport_dispose (GObject *object)
{
  LabTransport *self = LAB_TRANSPORT (object);

  g_clear_object (&self->model_signals);
  g_clear_object (&self->model);
  G_OBJECT_CLASS (lab_transport_parent_class)->dispose (object);
}

static void
lab_transport_class_init (LabTransportClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = lab_transport_get_property;
  object_class->set_property = lab_transport_set_property;
  object_class->dispose = lab_transport_dispose;

  g_object_class_install_property (
      object_class, PROP_REPLAYING,
      g_param_spec_boolean ("replaying", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY));

  gtk_widget_class_set_template_from_resource (widget_class, LAB_RESOURCE_PATH "/lab-transport.ui");
  gtk_widget_class_bind_template_child (widget_class, LabTransport, position);
  gtk_widget_class_bind_template_child (widget_class, LabTransport, time_label);
  gtk_widget_class_bind_template_child (widget_class, LabTransport, dropped_label);
  gtk_widget_class_bind_template_child (widget_class, LabTransport, speed);
  gtk_widget_class_bind_template_child (widget_class, LabTransport, live_button);
  gtk_widget_class_bind_template_callback (widget_class, scrubbed_cb);
}

static void
lab_transport_init (LabTransport *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->model_signals = g_signal_group_new (TRACE_TYPE_MODEL);
  g_signal_group_connect_swapped (self->model_signals, "changed", G_CALLBACK (update), self);
  g_signal_group_connect_swapped (self->model_signals, "cursor-changed", G_CALLBACK (update), self);
  lab_transport_set_model (self, NULL);
}
