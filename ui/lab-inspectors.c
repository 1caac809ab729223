#include "lab-inspectors.h"

#include "lab-chart.h"
#include "lab-style.h"
#include "lab-tasks-pane.h"
#include "lab-trouble-pane.h"

struct _LabInspectors
{
  GtkBox parent_instance;

  GtkProgressBar *progress;
  GtkStack *pages;
  LabPane *tasks_pane;
  LabPane *trouble_pane;
  GtkStackPage *trouble_page;
  GtkStackPage *results_page;
  LabChart *chart;

  LabRun *run;
  guint n_troubles;
};

G_DEFINE_FINAL_TYPE (LabInspectors, lab_inspectors, GTK_TYPE_BOX)

static void
update_trouble_title (LabInspectors *self)
{
  guint count = trace_model_get_history (lab_pane_get_model (self->trouble_pane))->troubles->len;
  g_autofree char *title = NULL;

  if (count == self->n_troubles)
    return;

  self->n_troubles = count;
  title = count > 0 ? g_strdup_printf (_ ("Trouble (%u)"), count) : g_strdup (_ ("Trouble"));
  g_object_set (self->trouble_page, "title", title, "needs-attention", count > 0, NULL);
}

static void
update_progress (LabInspectors *self)
{
  double progress = self->run != NULL ? lab_run_get_progress (self->run) : -1;

  if (progress >= 0 && progress != gtk_progress_bar_get_fraction (self->progress))
    gtk_progress_bar_set_fraction (self->progress, progress);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), progress >= 0);
}

/* The first bar brings its tab to the front. */
static void
update_results (LabInspectors *self)
{
  gboolean has_bars = self->run != NULL && lab_chart_update (self->chart, self->run) > 0;

  if (has_bars == gtk_stack_page_get_visible (self->results_page))
    return;

  gtk_stack_page_set_visible (self->results_page, has_bars);
  if (has_bars)
    gtk_stack_set_visible_child (self->pages, gtk_stack_page_get_child (self->results_page));
}

void
lab_inspectors_update (LabInspectors *self)
{
  update_trouble_title (self);
  update_progress (self);
  update_results (self);
}

void
lab_inspectors_set_model (LabInspectors *self, TraceModel *model)
{
  lab_pane_set_model (self->tasks_pane, model);
  lab_pane_set_model (self->trouble_pane, model);
}

void
lab_inspectors_set_run (LabInspectors *self, LabRun *run)
{
  g_set_object (&self->run, run);
  lab_chart_clear (self->chart);
  lab_inspectors_update (self);
}

static void
lab_inspectors_dispose (GObject *object)
{
  g_clear_object (&LAB_INSPECTORS (object)->run);
  G_OBJECT_CLASS (lab_inspectors_parent_class)->dispose (object);
}

static void
lab_inspectors_class_init (LabInspectorsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lab_inspectors_dispose;

  g_type_ensure (LAB_TYPE_CHART);
  g_type_ensure (LAB_TYPE_TASKS_PANE);
  g_type_ensure (LAB_TYPE_TROUBLE_PANE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LAB_RESOURCE_PATH "/lab-inspectors.ui");
  gtk_widget_class_bind_template_child (widget_class, LabInspectors, progress);
  gtk_widget_class_bind_template_child (widget_class, LabInspectors, pages);
  gtk_widget_class_bind_template_child (widget_class, LabInspectors, tasks_pane);
  gtk_widget_class_bind_template_child (widget_class, LabInspectors, trouble_pane);
  gtk_widget_class_bind_template_child (widget_class, LabInspectors, trouble_page);
  gtk_widget_class_bind_template_child (widget_class, LabInspectors, results_page);
  gtk_widget_class_bind_template_child (widget_class, LabInspectors, chart);
}

static void
lab_inspectors_init (LabInspectors *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  lab_inspectors_update (self);
}
