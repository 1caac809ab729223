#include "lab-card.h"

#include "lab-style.h"

struct _LabCard
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkLabel *text;
  GtkGrid *inputs;
  GtkWidget *run_button;
};

G_DEFINE_FINAL_TYPE (LabCard, lab_card, GTK_TYPE_BOX)

static void
number_changed_cb (GtkSpinButton *button, int *value)
{
  *value = gtk_spin_button_get_value_as_int (button);
}

/* A number counts as it is typed, since a shortcut may start the run before the focus leaves. */
static void
number_edited_cb (GtkSpinButton *button, int *value)
{
  double min, max;
  gint64 typed;

  gtk_spin_button_get_range (button, &min, &max);
  if (g_ascii_string_to_signed (gtk_editable_get_text (GTK_EDITABLE (button)), 10, G_MININT,
                                G_MAXINT, &typed, NULL))
    *value = (int) CLAMP ((double) typed, min, max);
}

static void
switch_changed_cb (GtkSwitch *toggle, GParamSpec *pspec, int *value)
{
  *value = gtk_switch_get_active (toggle);
}

/* A power of ten that crosses the range in at most 200 clicks. */
static int
choose_step (const LabInput *input)
{
  int step = 1;

  while ((input->max - input->min) / step > 200)
    step *= 10;
  return step;
}

static GtkWidget *
create_control (const LabInput *input, int *value)
{
  GtkWidget *control;

  if (input->kind == LAB_INPUT_SWITCH)
    {
      control = g_object_new (GTK_TYPE_SWITCH, "active", *value, "halign", GTK_ALIGN_START, NULL);
      g_signal_connect (control, "notify::active", G_CALLBACK (switch_changed_cb), value);
      return control;
    }

  control = gtk_spin_button_new_with_range (input->min, input->max, choose_step (input));
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (control), *value);
  g_signal_connect (control, "value-changed", G_CALLBACK (number_changed_cb), value);
  g_signal_connect (control, "changed", G_CALLBACK (number_edited_cb), value);
  return control;
}

static void
show (LabCard *self, const char *title, const char *text, gboolean can_run)
{
  GtkWidget *child;

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->text, text);
  gtk_widget_set_visible (self->run_button, can_run);
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->inputs))) != NULL)
    gtk_grid_remove (self->inputs, child);
}

void
lab_card_show_text (LabCard *self, const char *title, const char *text)
{
  show (self, title, text, FALSE);
}

void
lab_card_show_code (LabCard *self, const char *name)
{
  show (
      self, name,
      _ ("Run compiles this text with awaitc, saved or not, and starts it as a process of its own. "
         "It needs a main (), or a lesson, whose inputs are at the end of its text. You can stop "
         "and rewind it, but not pause it."),
      TRUE);
}

void
lab_card_show_lesson (LabCard *self, LabInputs *inputs)
{
  const LabLesson *lesson = inputs->lesson;

  show (self, _ (lesson->title), _ (lesson->watch), TRUE);

  for (int i = 0; i < (int) lab_lesson_count_inputs (lesson); i++)
    {
      const char *name = _ (lesson->inputs[i].label);
      GtkWidget *control = create_control (&lesson->inputs[i], &inputs->values[i]);

      gtk_accessible_update_property (GTK_ACCESSIBLE (control), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                      -1);
      gtk_grid_attach (self->inputs,
                       g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 1.0, NULL), 0, i, 1,
                       1);
      gtk_grid_attach (self->inputs, control, 1, i, 1, 1);
    }
}

void
lab_card_focus_run (LabCard *self)
{
  gtk_widget_grab_focus (self->run_button);
}

static void
lab_card_class_init (LabCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, LAB_RESOURCE_PATH "/lab-card.ui");
  gtk_widget_class_bind_template_child (widget_class, LabCard, title);
  gtk_widget_class_bind_template_child (widget_class, LabCard, text);
  gtk_widget_class_bind_template_child (widget_class, LabCard, inputs);
  gtk_widget_class_bind_template_child (widget_class, LabCard, run_button);
}

static void
lab_card_init (LabCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
