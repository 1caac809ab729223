#include "lab-trouble-pane.h"

#include "lab-format.h"

#include <glib/gi18n.h>

/* Trouble at one place shares a row, so a real program stays far below this. */
#define MAX_ROWS 200

typedef struct
{
  GtkWidget *row;
  GtkLabel *title;
  GtkLabel *subtitle;
} Row;

struct _LabTroublePane
{
  LabPane parent_instance;

  GtkListBox *list;
  GtkLabel *surplus;
  GArray *rows;
};

G_DEFINE_FINAL_TYPE (LabTroublePane, lab_trouble_pane, LAB_TYPE_PANE)

static char *
describe (const TraceTrouble *trouble)
{
  const char *name = lab_name_place (trouble->place);
  g_autofree char *duration = lab_format_duration (trouble->duration);

  if (trouble->kind == TRACE_TROUBLE_SLOW_SLICE)
    /* Translators: a function's name, and a duration. */
    return g_strdup_printf (_ ("%s held the UI thread for %s"), name, duration);
  if (trouble->kind == TRACE_TROUBLE_UNFINISHED_TASK)
    return g_strdup_printf (_ ("A task never finished: it stopped in %s"), name);
  /* Translators: a function's name, and an error message. */
  return g_strdup_printf (_ ("No one read the error of %s: %s"), name,
                          trouble->message != NULL ? trouble->message : "");
}

static char *
locate (const TraceTrouble *trouble)
{
  g_autofree char *location = lab_format_location (trouble->place);
  GString *text = g_string_new (location);

  if (trouble->count > 1)
    {
      g_string_append (text, text->len > 0 ? " · " : "");
      g_string_append_printf (text, ngettext ("%u time", "%u times", trouble->count),
                              trouble->count);
    }
  return g_string_free (text, FALSE);
}

static void
add_row (LabTroublePane *self)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 8, "margin-start", 6, "margin-end",
                                6, "margin-top", 4, "margin-bottom", 4, NULL);
  GtkWidget *icon = g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic",
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  Row row = {
    .row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", grid, NULL),
    .title = lab_pane_create_label (""),
    .subtitle = lab_pane_create_label ("caption dim-label numeric"),
  };

  g_object_set (row.title, "single-line-mode", FALSE, "wrap", TRUE, "wrap-mode",
                PANGO_WRAP_WORD_CHAR, "lines", 4, "hexpand", TRUE, NULL);
  gtk_widget_add_css_class (icon, "warning");
  gtk_grid_attach (grid, icon, 0, 0, 1, 2);
  gtk_grid_attach (grid, GTK_WIDGET (row.title), 1, 0, 1, 1);
  gtk_grid_attach (grid, GTK_WIDGET (row.subtitle), 1, 1, 1, 1);
  gtk_list_box_append (self->list, row.row);
  g_array_append_val (self->rows, row);
}

static const GPtrArray *
get_troubles (LabTroublePane *self)
{
  return trace_model_get_history (lab_pane_get_model (LAB_PANE (self)))->troubles;
}

static void
lab_trouble_pane_update (LabPane *pane, LabChanges changes)
{
  LabTroublePane *self = LAB_TROUBLE_PANE (pane);
  const GPtrArray *troubles = get_troubles (self);
  guint n_shown = MIN (troubles->len, MAX_ROWS);
  g_autofree char *surplus = NULL;

  if (!(changes & LAB_CHANGED_HISTORY))
    return;

  while (self->rows->len < n_shown)
    add_row (self);
  for (guint i = n_shown; i < self->rows->len; i++)
    gtk_list_box_remove (self->list, g_array_index (self->rows, Row, i).row);
  g_array_set_size (self->rows, n_shown);

  for (guint i = 0; i < n_shown; i++)
    {
      g_autofree char *title = describe (troubles->pdata[i]);
      g_autofree char *subtitle = locate (troubles->pdata[i]);

      lab_pane_set_label (g_array_index (self->rows, Row, i).title, title);
      lab_pane_set_label (g_array_index (self->rows, Row, i).subtitle, subtitle);
    }

  if (troubles->len > n_shown)
    surplus = g_strdup_printf (_ ("… and %u more"), troubles->len - n_shown);
  lab_pane_set_label (self->surplus, surplus);
}

static void
row_activated_cb (LabTroublePane *self, GtkListBoxRow *row)
{
  trace_model_select_trouble (lab_pane_get_model (LAB_PANE (self)),
                              get_troubles (self)->pdata[gtk_list_box_row_get_index (row)]);
}

static void
lab_trouble_pane_finalize (GObject *object)
{
  g_array_unref (LAB_TROUBLE_PANE (object)->rows);
  G_OBJECT_CLASS (lab_trouble_pane_parent_class)->finalize (object);
}

static void
lab_trouble_pane_class_init (LabTroublePaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lab_trouble_pane_finalize;
  LAB_PANE_CLASS (klass)->update = lab_trouble_pane_update;
}

static void
lab_trouble_pane_init (LabTroublePane *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkWidget *placeholder = lab_pane_create_placeholder (
      _ ("No trouble found. This lists slices that hold the UI thread over 16 ms, tasks that never "
         "finish, and errors that no one reads."));

  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->surplus = GTK_LABEL (lab_pane_create_placeholder (""));
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                             "show-separators", TRUE, "vexpand", TRUE, NULL);
  gtk_widget_set_vexpand (placeholder, TRUE);
  gtk_list_box_set_placeholder (self->list, placeholder);
  lab_pane_set_accessible_name (self->list, _ ("Trouble"));
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (row_activated_cb), self);

  gtk_box_append (box, GTK_WIDGET (self->list));
  gtk_box_append (box, GTK_WIDGET (self->surplus));
  gtk_widget_add_css_class (GTK_WIDGET (self), "view");
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                   GTK_POLICY_NEVER, "child", box, NULL));
}
