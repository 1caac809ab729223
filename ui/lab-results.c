#include "lab-results.h"

struct _LabResults
{
  GtkBox parent_instance;

  GtkProgressBar *progress;
  GtkGrid *chart;

  LabRun *run;
  int n_bars;
};

G_DEFINE_FINAL_TYPE (LabResults, lab_results, GTK_TYPE_BOX)

static void
add_bar (LabResults *self, const LabBar *bar)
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
  gtk_grid_attach (self->chart, label, 0, row, 1, 1);
  gtk_grid_attach (self->chart, value, 1, row, 1, 1);
  gtk_grid_attach (self->chart, length, 0, row + 1, 2, 1);
}

static void
scale_bars (LabResults *self)
{
  double longest = G_MINDOUBLE;

  for (int i = 0; i < self->n_bars; i++)
    longest = MAX (longest, lab_run_get_bar (self->run, i)->value);
  for (int i = 0; i < self->n_bars; i++)
    gtk_progress_bar_set_fraction (
        GTK_PROGRESS_BAR (gtk_grid_get_child_at (self->chart, 0, 2 * i + 1)),
        lab_run_get_bar (self->run, i)->value / longest);
}

void
lab_results_update (LabResults *self)
{
  double progress = self->run != NULL ? lab_run_get_progress (self->run) : -1;
  const LabBar *bar;

  while (self->run != NULL && (bar = lab_run_get_bar (self->run, self->n_bars)) != NULL)
    {
      add_bar (self, bar);
      scale_bars (self);
    }

  if (progress >= 0 && progress != gtk_progress_bar_get_fraction (self->progress))
    gtk_progress_bar_set_fraction (self->progress, progress);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), progress >= 0);
  gtk_widget_set_visible (GTK_WIDGET (self->chart), self->n_bars > 0);
  gtk_widget_set_visible (GTK_WIDGET (self), progress >= 0 || self->n_bars > 0);
}

void
lab_results_set_run (LabResults *self, LabRun *run)
{
  GtkWidget *child;

  g_set_object (&self->run, run);
  self->n_bars = 0;
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->chart))) != NULL)
    gtk_grid_remove (self->chart, child);
  lab_results_update (self);
}

static void
lab_results_dispose (GObject *object)
{
  g_clear_object (&LAB_RESULTS (object)->run);
  G_OBJECT_CLASS (lab_results_parent_class)->dispose (object);
}

static void
lab_results_class_init (LabResultsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lab_results_dispose;
}

static void
lab_results_init (LabResults *self)
{
  self->progress = g_object_new (GTK_TYPE_PROGRESS_BAR, "show-text", TRUE, NULL);
  self->chart = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->progress), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Progress"), -1);

  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "hexpand", FALSE,
                NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "results");
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->progress));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->chart));
  lab_results_update (self);
}
