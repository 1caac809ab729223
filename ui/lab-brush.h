/* The marks that the timeline and its legend are made of. */
#pragma once

#include "trace-task.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

typedef struct
{
  GtkSnapshot *snapshot;
  PangoLayout *text;
  gboolean high_contrast;
  GdkRGBA foreground;
  GdkRGBA inverse;
  GdkRGBA alarm;
} LabBrush;

typedef struct
{
  double left;
  double right;
  double top;
  double height;
} LabBox;

void lab_brush_init (LabBrush *self, GtkWidget *widget, GtkSnapshot *snapshot);
void lab_brush_clear (LabBrush *self);

/* @color at @alpha, or stronger under high contrast. */
GdkRGBA lab_brush_fade (const LabBrush *self, GdkRGBA color, float alpha);

void lab_brush_fill (LabBrush *self, LabBox box, GdkRGBA color);
void lab_brush_outline (LabBrush *self, LabBox box, GdkRGBA color, float thickness);
void lab_brush_clip (LabBrush *self, LabBox box);

/* Running is solid, waiting a pale band on a line, and queued a hatched frame. */
void lab_brush_activity (LabBrush *self, LabBox box, GdkRGBA color, TraceActivity activity);

/* Whether a box is wide enough to be worth a text. */
gboolean lab_box_fits_text (LabBox box);

/* One line, shortened to fit. */
void lab_brush_text (LabBrush *self, LabBox box, GdkRGBA color, const char *text);

/* From a dot to an arrowhead, bowed if both are at one height. */
void lab_draw_arrow (cairo_t *cr, double from_x, double from_y, double to_x, double to_y);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LabBrush, lab_brush_clear)

G_END_DECLS
