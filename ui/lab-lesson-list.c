#include "lab-lesson-list.h"

#include "lab-style.h"

struct _LabLessonList
{
  AdwBin parent_instance;

  GtkListBox *rows;
  /* The only row without inputs, or NULL. */
  GtkListBoxRow *code_row;
};

G_DEFINE_FINAL_TYPE (LabLessonList, lab_lesson_list, ADW_TYPE_BIN)

static guint selected_signal;

static const char *const group_titles[] = {
  [LAB_GROUP_FIRST_STEPS] = N_ ("First steps"),
  [LAB_GROUP_UNDER_THE_HOOD] = N_ ("Under the hood"),
  [LAB_GROUP_THREADS] = N_ ("Threads and contexts"),
  [LAB_GROUP_COMPOSING] = N_ ("Putting it together"),
  [LAB_GROUP_PITFALLS] = N_ ("Pitfalls"),
  [LAB_GROUP_SPEED] = N_ ("Speed"),
};

static LabInputs *
get_inputs (GtkListBoxRow *row)
{
  return row != NULL ? g_object_get_data (G_OBJECT (row), "inputs") : NULL;
}

static const char *
get_heading (GtkListBoxRow *row)
{
  return get_inputs (row) != NULL ? _ (group_titles[get_inputs (row)->lesson->group])
                                  : _ ("Your code");
}

static void
update_header (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  GtkWidget *header = NULL;

  if (before == NULL || !g_str_equal (get_heading (before), get_heading (row)))
    {
      header = g_object_new (GTK_TYPE_LABEL, "label", get_heading (row), "xalign", 0.0, NULL);
      gtk_widget_add_css_class (header, "pane-title");
    }
  gtk_list_box_row_set_header (row, header);
}

static GtkWidget *
create_run_button (const char *title, const char *action)
{
  GtkWidget *button = gtk_button_new_from_icon_name ("media-playback-start-symbolic");
  /* Translators: %s is a lesson's title, or a file's name. */
  g_autofree char *name = g_strdup_printf (_ ("Run “%s”"), title);

  gtk_widget_add_css_class (button, "flat");
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_widget_set_tooltip_text (button, name);
  lab_name_icon_buttons (button);
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  return button;
}

static void
fill_row (GtkListBoxRow *row, const char *title, const char *action)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0,
                                               "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                                               PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL));
  gtk_box_append (GTK_BOX (box), create_run_button (title, action));
  gtk_list_box_row_set_child (row, box);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  g_object_set_data_full (G_OBJECT (row), "title", g_strdup (title), g_free);
}

void
lab_lesson_list_set_code (LabLessonList *self, const char *name)
{
  if (self->code_row == NULL)
    {
      self->code_row = GTK_LIST_BOX_ROW (gtk_list_box_row_new ());
      gtk_list_box_prepend (self->rows, GTK_WIDGET (self->code_row));
    }

  if (g_strcmp0 (g_object_get_data (G_OBJECT (self->code_row), "title"), name) != 0)
    fill_row (self->code_row, name, "win.run-code");
  gtk_list_box_select_row (self->rows, self->code_row);
  g_signal_emit (self, selected_signal, 0);
}

gboolean
lab_lesson_list_is_code_selected (LabLessonList *self)
{
  return self->code_row != NULL && gtk_list_box_get_selected_row (self->rows) == self->code_row;
}

void
lab_lesson_list_add (LabLessonList *self, const LabLesson *lesson)
{
  LabInputs inputs = lab_inputs_for (lesson);
  GtkWidget *row = gtk_list_box_row_new ();
  g_autofree char *action = g_strconcat ("win.run-lesson::", lesson->id, NULL);

  fill_row (GTK_LIST_BOX_ROW (row), _ (lesson->title), action);
  g_object_set_data_full (G_OBJECT (row), "inputs", g_memdup2 (&inputs, sizeof inputs), g_free);
  gtk_list_box_append (self->rows, row);
  if (gtk_list_box_get_selected_row (self->rows) == NULL)
    gtk_list_box_select_row (self->rows, GTK_LIST_BOX_ROW (row));
}

LabInputs *
lab_lesson_list_select (LabLessonList *self, const char *id)
{
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->rows, i)) != NULL; i++)
    if (row != self->code_row && g_strcmp0 (get_inputs (row)->lesson->id, id) == 0)
      break;

  gtk_list_box_select_row (self->rows, row);
  return get_inputs (row);
}

LabInputs *
lab_lesson_list_get_selected (LabLessonList *self)
{
  return get_inputs (gtk_list_box_get_selected_row (self->rows));
}

/* A row has no place until the list has been laid out. */
static gboolean
reveal_selected_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  GtkListBox *rows = GTK_LIST_BOX (widget);
  GtkWidget *row = GTK_WIDGET (gtk_list_box_get_selected_row (rows));
  graphene_rect_t bounds;

  if (row != NULL && gtk_widget_get_height (row) == 0)
    return G_SOURCE_CONTINUE;

  if (row != NULL && gtk_widget_compute_bounds (row, widget, &bounds))
    gtk_adjustment_clamp_page (gtk_list_box_get_adjustment (rows), bounds.origin.y,
                               bounds.origin.y + bounds.size.height);
  return G_SOURCE_REMOVE;
}

static void
row_selected_cb (LabLessonList *self)
{
  gtk_widget_add_tick_callback (GTK_WIDGET (self->rows), reveal_selected_cb, NULL, NULL);
  g_signal_emit (self, selected_signal, 0);
}

static void
lab_lesson_list_class_init (LabLessonListClass *klass)
{
  selected_signal = g_signal_new ("selected", LAB_TYPE_LESSON_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void
lab_lesson_list_init (LabLessonList *self)
{
  GtkWidget *viewport;

  self->rows = GTK_LIST_BOX (gtk_list_box_new ());
  gtk_widget_add_css_class (GTK_WIDGET (self->rows), "navigation-sidebar");
  gtk_widget_add_css_class (GTK_WIDGET (self->rows), "lessons");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->rows), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Lessons"), -1);
  gtk_list_box_set_selection_mode (self->rows, GTK_SELECTION_BROWSE);
  gtk_list_box_set_header_func (self->rows, update_header, NULL, NULL);
  g_signal_connect_object (self->rows, "row-selected", G_CALLBACK (row_selected_cb), self,
                           G_CONNECT_SWAPPED);

  viewport = g_object_new (GTK_TYPE_VIEWPORT, "child", self->rows, "scroll-to-focus", TRUE, NULL);
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport,
                                                   "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}
