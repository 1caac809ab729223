/* A widget that shows a model, its "model" property. While it is hidden it does no work. */
#pragma once

#include "trace-model.h"

#include <adwaita.h>

G_BEGIN_DECLS

typedef enum
{
  LAB_CHANGED_MODEL = 1 << 0, /* comes with all the others */
  LAB_CHANGED_HISTORY = 1 << 1,
  LAB_CHANGED_CURSOR = 1 << 2,
  LAB_CHANGED_SELECTION = 1 << 3,
} LabChanges;

#define LAB_TYPE_PANE (lab_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (LabPane, lab_pane, LAB, PANE, AdwBin)

struct _LabPaneClass
{
  AdwBinClass parent_class;

  void (*update) (LabPane *self, LabChanges changes);
};

/* With NULL the pane shows an empty model, so the getter never gives NULL. */
void lab_pane_set_model (LabPane *self, TraceModel *model);
TraceModel *lab_pane_get_model (LabPane *self);

/* A dimmed text for a pane that has nothing to show. */
GtkWidget *lab_pane_create_placeholder (const char *text);

/* A one-line label that gives way in a narrow pane. @css_classes are separated by spaces. */
GtkLabel *lab_pane_create_label (const char *css_classes);

/* Unlike gtk_label_set_text() it costs nothing for the same text, and hides an empty label. */
void lab_pane_set_label (GtkLabel *label, const char *text);

void lab_pane_set_accessible_name (gpointer widget, const char *name);

G_END_DECLS
