#include "lab-brush.h"

#include "lab-colors.h"

#include <math.h>

#define TEXT_SCALE 0.85
#define TEXT_MARGIN 4
#define MIN_TEXT_WIDTH 44
/* Shaping more than a lane can show only costs time. */
#define MAX_TEXT_CHARACTERS 120
#define HATCH_PERIOD 4
#define ARROW_HEAD 6
#define ARROW_BOW 7

void
lab_brush_init (LabBrush *self, GtkWidget *widget, GtkSnapshot *snapshot)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  self->snapshot = snapshot;
  self->high_contrast = adw_style_manager_get_high_contrast (adw_style_manager_get_default ());
  lab_foreground_color (widget, &self->foreground);
  lab_inverse_color (&self->inverse);
  lab_alarm_color (&self->alarm);

  self->text = gtk_widget_create_pango_layout (widget, NULL);
  pango_attr_list_insert (attributes, pango_attr_scale_new (TEXT_SCALE));
  pango_layout_set_attributes (self->text, attributes);
  pango_layout_set_ellipsize (self->text, PANGO_ELLIPSIZE_END);
  pango_layout_set_single_paragraph_mode (self->text, TRUE);
}

void
lab_brush_clear (LabBrush *self)
{
  g_clear_object (&self->text);
}

GdkRGBA
lab_brush_fade (const LabBrush *self, GdkRGBA color, float alpha)
{
  color.alpha = MIN (color.alpha * alpha * (self->high_contrast ? 2 : 1), 1);
  return color;
}

/* Whole pixels keep thin marks sharp. */
static graphene_rect_t
to_rect (LabBox box)
{
  return GRAPHENE_RECT_INIT (round (box.left), round (box.top),
                             MAX (round (box.right) - round (box.left), 1), round (box.height));
}

void
lab_brush_fill (LabBrush *self, LabBox box, GdkRGBA color)
{
  graphene_rect_t rect = to_rect (box);

  gtk_snapshot_append_color (self->snapshot, &color, &rect);
}

void
lab_brush_outline (LabBrush *self, LabBox box, GdkRGBA color, float thickness)
{
  GskRoundedRect outline = { .bounds = to_rect (box) };

  gtk_snapshot_append_border (self->snapshot, &outline,
                              (float[]){ thickness, thickness, thickness, thickness },
                              (GdkRGBA[]){ color, color, color, color });
}

void
lab_brush_clip (LabBrush *self, LabBox box)
{
  graphene_rect_t rect = to_rect (box);

  gtk_snapshot_push_clip (self->snapshot, &rect);
}

static void
hatch (LabBrush *self, LabBox box, GdkRGBA color)
{
  graphene_rect_t rect = to_rect (box);
  GdkRGBA clear = lab_brush_fade (self, color, 0);
  GskColorStop stops[] = {
    { 0, color }, { 0.25F, color }, { 0.4F, clear }, { 0.85F, clear }, { 1, color }
  };

  gtk_snapshot_append_repeating_linear_gradient (self->snapshot, &rect, &GRAPHENE_POINT_INIT (0, 0),
                                                 &GRAPHENE_POINT_INIT (HATCH_PERIOD, HATCH_PERIOD),
                                                 stops, G_N_ELEMENTS (stops));
}

void
lab_brush_activity (LabBrush *self, LabBox box, GdkRGBA color, TraceActivity activity)
{
  if (activity == TRACE_WAITING)
    {
      lab_brush_fill (self, box, lab_brush_fade (self, color, 0.13F));
      lab_brush_fill (self, (LabBox){ box.left, box.right, box.top + box.height - 1, 1 }, color);
    }
  else if (activity == TRACE_QUEUED)
    {
      hatch (self, box, lab_brush_fade (self, color, 0.5F));
      lab_brush_outline (self, box, color, 1);
    }
  else
    lab_brush_fill (self, box, color);
}

gboolean
lab_box_fits_text (LabBox box)
{
  return box.right - box.left >= MIN_TEXT_WIDTH;
}

void
lab_brush_text (LabBrush *self, LabBox box, GdkRGBA color, const char *text)
{
  const char *end = text;
  int height;

  for (int i = 0; i < MAX_TEXT_CHARACTERS && *end != '\0'; i++)
    end = g_utf8_next_char (end);

  pango_layout_set_text (self->text, text, (int) (end - text));
  pango_layout_set_width (self->text,
                          (int) MAX (box.right - box.left - 2 * TEXT_MARGIN, 0) * PANGO_SCALE);
  pango_layout_get_pixel_size (self->text, NULL, &height);

  gtk_snapshot_save (self->snapshot);
  gtk_snapshot_translate (self->snapshot,
                          &GRAPHENE_POINT_INIT (round (box.left + TEXT_MARGIN),
                                                round (box.top + (box.height - height) / 2)));
  gtk_snapshot_append_layout (self->snapshot, self->text, &color);
  gtk_snapshot_restore (self->snapshot);
}

void
lab_draw_arrow (cairo_t *cr, double from_x, double from_y, double to_x, double to_y)
{
  double bend_x = (from_x + to_x) / 2;
  double bend_y = (from_y + to_y) / 2 - (from_y == to_y ? ARROW_BOW : 0);
  double angle = atan2 (to_y - bend_y, to_x - bend_x);

  cairo_set_line_width (cr, 1);
  cairo_move_to (cr, from_x, from_y);
  cairo_curve_to (cr, bend_x, bend_y, bend_x, bend_y, to_x, to_y);
  cairo_stroke (cr);

  cairo_arc (cr, from_x, from_y, 2, 0, 2 * G_PI);
  cairo_fill (cr);
  cairo_move_to (cr, to_x, to_y);
  cairo_line_to (cr, to_x - ARROW_HEAD * cos (angle - 0.5), to_y - ARROW_HEAD * sin (angle - 0.5));
  cairo_line_to (cr, to_x - ARROW_HEAD * cos (angle + 0.5), to_y - ARROW_HEAD * sin (angle + 0.5));
  cairo_fill (cr);
}
