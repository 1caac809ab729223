#include "lab-chart.h"

struct _LabChart
{
  GtkGrid parent_instance;

  int n_bars;
};

G_DEFINE_FINAL_TYPE (LabChart, lab_chart, GTK_TYPE_GRID)

static void
add_bar (LabChart *self, const LabBar *bar)
{
  int row = 2 * self->n_bars++;
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", bar->label, "xalign", 0.0, "hexpand", TRUE,
                    "ellipsize", PANGO_ELLIPSIZE_END, "tooltip-text", bar->label, NULL);
  GtkWidget *value = g_object_new (GTK_TYPE_LABEL, "label", bar->text, "xalign", 1.0, NULL);
  GtkWidget *length = gtk_progress_bar_new ();

  gtk_widget_add_css_class (value, "numeric");
  gtk_accessible_update_property (GTK_ACCESSIBLE (length), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  bar->label, -1);
  gtk_grid_attach (GTK_GRID (self), label, 0, row, 1, 1);
  gtk_grid_attach (GTK_GRID (self), value, 1, row, 1, 1);
  gtk_grid_attach (GTK_GRID (self), length, 0, row + 1, 2, 1);
}

static void
scale_bars (LabChart *self, LabRun *run)
{
  double longest = G_MINDOUBLE;

  for (int i = 0; i < self->n_bars; i++)
    longest = MAX (longest, lab_run_get_bar (run, i)->value);
  for (int i = 0; i < self->n_bars; i++)
    gtk_progress_bar_set_fraction (
        GTK_PROGRESS_BAR (gtk_grid_get_child_at (GTK_GRID (self), 0, 2 * i + 1)),
        lab_run_get_bar (run, i)->value / longest);
}

int
lab_chart_update (LabChart *self, LabRun *run)
{
  const LabBar *bar;

  while ((bar = lab_run_get_bar (run, self->n_bars)) != NULL)
    {
      add_bar (self, bar);
      scale_bars (self, run);
    }
  return self->n_bars;
}

void
lab_chart_clear (LabChart *self)
{
  GtkWidget *child;

  self->n_bars = 0;
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_grid_remove (GTK_GRID (self), child);
}

static void
lab_chart_class_init (LabChartClass *klass)
{
}

static void
lab_chart_init (LabChart *self)
{
  gtk_grid_set_column_spacing (GTK_GRID (self), 12);
  gtk_widget_add_css_class (GTK_WIDGET (self), "chart");
}
