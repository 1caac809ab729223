/* Says what the panes are about: a lesson with its inputs, or a file. */
#pragma once

#include "lab-inputs.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define LAB_TYPE_CARD (lab_card_get_type ())
G_DECLARE_FINAL_TYPE (LabCard, lab_card, LAB, CARD, GtkBox)

/* What the user enters is written to @inputs, which must last while it is shown. */
void lab_card_show_lesson (LabCard *self, LabInputs *inputs);
void lab_card_show_code (LabCard *self, const char *name);
void lab_card_show_text (LabCard *self, const char *title, const char *text);

void lab_card_focus_run (LabCard *self);

G_END_DECLS
