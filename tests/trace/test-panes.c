/* The Timeline, Tasks and Trouble panes, side by side on the version-1 trace. */

#include "fixture.h"
#include "helpers.h"
#include "lab-colors.h"
#include "lab-tasks-pane.h"
#include "lab-timeline-canvas.h"
#include "lab-timeline-hit.h"
#include "lab-timeline.h"
#include "lab-trouble-pane.h"
#include "mutate.h"

#define N_CHANGED_TRACES (g_test_slow () ? 20000 : 60)

enum
{
  ROW_HEARTBEAT,
  ROW_UI_THREAD,
  ROW_POOL_THREAD,
  ROW_LOAD_PAGE,
  ROW_PROMISE,
};

typedef struct
{
  GtkWidget *window;
  GtkWidget *timeline;
  GtkWidget *tasks;
  GtkWidget *trouble;
  LabTimelineCanvas *canvas;
  TraceModel *model;
  const TraceSelection *selection;
} Panes;

static char *version_1;

/* @model: (transfer full) */
static void
show (Panes *self, TraceModel *model)
{
  lab_pane_set_model (LAB_PANE (self->timeline), model);
  lab_pane_set_model (LAB_PANE (self->tasks), model);
  lab_pane_set_model (LAB_PANE (self->trouble), model);
  self->model = model;
  self->selection = trace_model_get_selection (model);
  g_object_unref (model);
}

static void
set_up (Panes *self, gconstpointer scheme)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, NULL);

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), GPOINTER_TO_INT (scheme));
  gtk_box_append (box, self->timeline = g_object_new (LAB_TYPE_TIMELINE, NULL));
  gtk_box_append (box, self->tasks = g_object_new (LAB_TYPE_TASKS_PANE, NULL));
  gtk_box_append (box, self->trouble = g_object_new (LAB_TYPE_TROUBLE_PANE, NULL));
  self->window = g_object_new (GTK_TYPE_WINDOW, "child", box, "decorated", FALSE, "default-width",
                               1560, "default-height", 400, NULL);
  show (self, read_text (version_1, NULL));
  gtk_window_present (GTK_WINDOW (self->window));

  WAIT_UNTIL (gtk_widget_get_width (self->tasks) > 0 && shows_text (self->tasks, "promise #2"));
  self->canvas =
      find_widget (self->window, LAB_TYPE_TIMELINE_CANVAS, "Timeline of threads and tasks");
}

static void
tear_down (Panes *self, gconstpointer scheme)
{
  g_object_add_weak_pointer (G_OBJECT (self->model), (gpointer *) &self->model);
  gtk_window_destroy (GTK_WINDOW (self->window));
  WAIT_UNTIL (self->model == NULL);
}

/* In the window, and so on the screen. */
static graphene_point_t
locate (Panes *self, int row, int ms)
{
  LabLayout layout = lab_timeline_canvas_get_layout (self->canvas);
  double x = lab_layout_time_to_x (&layout, MS (ms));
  double y = lab_layout_row_to_y (&layout, row) + layout.row_height - 5;

  gtk_widget_translate_coordinates (GTK_WIDGET (self->canvas), self->window, x, y, &x, &y);
  return GRAPHENE_POINT_INIT (x, y);
}

static void
act_at (Panes *self, int row, int ms, const char *action)
{
  graphene_point_t point = locate (self, row, ms);
  g_autofree char *command =
      g_strdup_printf ("xdotool mousemove %d %d %s", (int) point.x, (int) point.y, action);

  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, NULL, NULL));
}

static GtkSelectionModel *
get_tree (Panes *self)
{
  return gtk_list_view_get_model (find_widget (self->tasks, GTK_TYPE_LIST_VIEW, "Tasks"));
}

static double
get_span (Panes *self)
{
  return lab_timeline_canvas_get_layout (self->canvas).span;
}

static void
test_click_selects_everywhere (Panes *self, gconstpointer data)
{
  act_at (self, ROW_POOL_THREAD, 30, "click 1");
  WAIT_UNTIL (self->selection->kind == TRACE_SELECTED_SLICE);
  g_assert_cmpint (self->selection->time, ==, MS (20));
  g_assert_true (gtk_selection_model_is_selected (get_tree (self), 0));
  g_assert_true (shows_text (self->tasks, "running · tid:02"));
  g_assert_true (shows_text (self->tasks, "await aw_run (parse (uri))"));
  g_assert_true (shows_text (self->tasks, "n = 3, ratio = 0.5"));

  gtk_selection_model_select_item (get_tree (self), 1, TRUE);
  g_assert_cmpuint (self->selection->task, ==, 5);
  g_assert_cmpint (lab_timeline_canvas_get_focus_row (self->canvas), ==, ROW_PROMISE);
  g_assert_true (shows_text (self->tasks, "Async stack of promise #2"));
}

static void
test_frame_selects_its_line (Panes *self, gconstpointer data)
{
  trace_model_set_cursor (self->model, MS (15));
  g_signal_emit_by_name (
      gtk_list_box_get_row_at_index (find_widget (self->tasks, GTK_TYPE_LIST_BOX, NULL), 2),
      "activate");
  g_assert_cmpuint (self->selection->place.line, ==, 21);
}

static void
test_tasks_follow_the_cursor (Panes *self, gconstpointer data)
{
  g_assert_true (shows_text (self->tasks, "failed"));
  g_assert_true (shows_text (self->tasks, "Every queue is empty"));

  trace_model_set_cursor (self->model, MS (50));
  g_assert_false (shows_text (self->tasks, "failed"));
  g_assert_true (shows_text (self->tasks, "queued · line 10"));
  g_assert_true (shows_text (self->tasks, "Queue of “main”: 1  ● load_page #1"));
}

static void
test_selection_opens_the_tree (Panes *self, gconstpointer data)
{
  GListModel *rows = G_LIST_MODEL (get_tree (self));

  g_assert_cmpuint (g_list_model_get_n_items (rows), ==, 4);
  g_signal_emit_by_name (find_widget (self->tasks, GTK_TYPE_LIST_VIEW, NULL), "activate", 0);
  g_assert_cmpuint (g_list_model_get_n_items (rows), ==, 1);

  trace_model_select_task (self->model, 6);
  g_assert_true (gtk_selection_model_is_selected (get_tree (self), 2));
  g_assert_true (shows_text (self->tasks, "No space left"));
}

static void
test_keys_fold_the_tree (Panes *self, gconstpointer data)
{
  GListModel *rows = G_LIST_MODEL (get_tree (self));

  trace_model_select_task (self->model, 4);
  gtk_widget_child_focus (find_widget (self->tasks, GTK_TYPE_LIST_VIEW, NULL), GTK_DIR_TAB_FORWARD);
  act_at (self, -1, 0, "key minus");
  WAIT_UNTIL (g_list_model_get_n_items (rows) == 1);
  act_at (self, -1, 0, "key plus");
  WAIT_UNTIL (g_list_model_get_n_items (rows) == 4);
}

/* The pane was given its tasks before it had a size. */
static void
test_tree_has_room (Panes *self, gconstpointer data)
{
  GtkAdjustment *rows =
      gtk_scrollable_get_vadjustment (find_widget (self->tasks, GTK_TYPE_LIST_VIEW, NULL));

  WAIT_UNTIL (gtk_adjustment_get_page_size (rows) > 0 &&
              gtk_adjustment_get_page_size (rows) >= gtk_adjustment_get_upper (rows));
}

static void
test_tree_scrolls_through_many (Panes *self, gconstpointer data)
{
  GtkAdjustment *rows =
      gtk_scrollable_get_vadjustment (find_widget (self->tasks, GTK_TYPE_LIST_VIEW, NULL));

  show (self, trace_model_new ());
  for (guint task = 1; task <= 1000; task++)
    PLAY (self->model, AT (task, 1, AW_EVENT_TASK_START, .task = task, .place.name = "job"));
  WAIT_UNTIL (gtk_adjustment_get_upper (rows) > 1000 * 20);

  gtk_adjustment_set_value (rows, gtk_adjustment_get_upper (rows) / 2);
  WAIT_UNTIL (shows_text (self->tasks, "job #502"));
  trace_model_select_task (self->model, 1000);
  WAIT_UNTIL (shows_text (self->tasks, "job #999"));
}

static void
test_hidden_panes_let_go (Panes *self, gconstpointer data)
{
  TraceModel *old = g_object_ref (self->model);

  gtk_widget_set_visible (gtk_widget_get_parent (self->tasks), FALSE);
  show (self, trace_model_new ());
  g_assert_finalize_object (old);
}

static void
test_placeholder_fits (Panes *self, gconstpointer data)
{
  GtkWidget *label;

  show (self, trace_model_new ());
  label = find_label (self->timeline, "Run a lesson");
  WAIT_UNTIL (gtk_widget_get_height (label) > 0);
  g_assert_cmpint (gtk_widget_get_height (label), <,
                   gtk_widget_get_height (GTK_WIDGET (self->canvas)));
}

static void
test_deep_stack_shows_both_ends (Panes *self, gconstpointer data)
{
  show (self, trace_model_new ());
  for (guint line = 1; line <= 20; line++)
    PLAY (self->model, AT (line, 1, AW_EVENT_SUSPEND, .task = 1, .place = { "walk", "a.c", line }));
  g_assert_true (shows_text (self->tasks, "a.c:20"));
  g_assert_true (shows_text (self->tasks, "a.c:10"));
  g_assert_true (shows_text (self->tasks, "… 8 more frames"));
  g_assert_false (shows_text (self->tasks, "a.c:9"));
}

static void
test_zoomed_view_follows_the_run (Panes *self, gconstpointer data)
{
  GtkAdjustment *times = lab_timeline_canvas_get_times (self->canvas);

  lab_timeline_canvas_show (self->canvas, MS (125), MS (10));
  PLAY (self->model, AT (86400323, 1, AW_EVENT_LOG));
  g_assert_cmpfloat (gtk_adjustment_get_value (times), ==,
                     trace_model_get_history (self->model)->end - MS (10));
  g_assert_cmpfloat (gtk_adjustment_get_value (times), >, MS (180));

  trace_model_set_cursor (self->model, MS (50));
  g_assert_cmpfloat (gtk_adjustment_get_value (times), ==, MS (45));
  PLAY (self->model, AT (86400423, 1, AW_EVENT_LOG));
  g_assert_cmpfloat (gtk_adjustment_get_value (times), ==, MS (45));
}

static void
test_zooms_to_a_slice_and_back (Panes *self, gconstpointer data)
{
  GtkAdjustment *times = lab_timeline_canvas_get_times (self->canvas);

  /* It lasts from 20 to 41 ms, and gets as much room again on each side. */
  act_at (self, ROW_POOL_THREAD, 30, "click --repeat 2 --delay 1 1");
  WAIT_UNTIL (get_span (self) == MS (63));

  act_at (self, ROW_POOL_THREAD, 30, "key shift+Right");
  WAIT_UNTIL (gtk_adjustment_get_value (times) == MS (63) / 4.0);
  act_at (self, ROW_POOL_THREAD, 30, "keydown shift click 5 keyup shift");
  WAIT_UNTIL (gtk_adjustment_get_value (times) > MS (63) / 4.0);

  press (self->timeline, "Show the Whole Run (0)");
  WAIT_UNTIL (get_span (self) == MS (135));
}

static void
test_pointer_zooms_pans_and_scrubs (Panes *self, gconstpointer data)
{
  GtkAdjustment *times = lab_timeline_canvas_get_times (self->canvas);
  double start;

  act_at (self, -1, 50, "click 1");
  WAIT_UNTIL (!trace_model_is_live (self->model));
  g_assert_cmpint (ABS (trace_model_get_cursor (self->model) - MS (50)), <, MS (1));

  act_at (self, ROW_UI_THREAD, 70, "keydown ctrl click 4 keyup ctrl");
  WAIT_UNTIL (get_span (self) < MS (135));

  start = gtk_adjustment_get_value (times);
  act_at (self, ROW_UI_THREAD, 70, "mousedown 1 mousemove_relative 30 0 mouseup 1");
  WAIT_UNTIL (gtk_adjustment_get_value (times) < start);

  /* The pointer gave it the focus. */
  act_at (self, -1, 70, "key 0");
  WAIT_UNTIL (get_span (self) == MS (135));
}

static void
test_keyboard (Panes *self, gconstpointer data)
{
  trace_model_set_cursor (self->model, 0);
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  act_at (self, -1, 0, "key Down Right Right");
  WAIT_UNTIL (self->selection->time == MS (55));
  gtk_test_accessible_assert_property (
      self->canvas, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
      "tid:01 main\nload_page #1\nRan for 62 ms, beginning in fetch\npage.c:10\n"
      "Posted by tid:02 to “main”, and queued for 13 ms");

  act_at (self, -1, 0, "key plus");
  WAIT_UNTIL (get_span (self) < MS (135));
  act_at (self, -1, 0, "key 0 End");
  WAIT_UNTIL (self->selection->task == 7);
  g_assert_cmpfloat (get_span (self), ==, MS (135));
}

static char *
hover (Panes *self, int row, int ms)
{
  LabLayout layout = lab_timeline_canvas_get_layout (self->canvas);
  LabHit hit = lab_layout_hit (&layout, row, MS (ms), 0);

  return lab_layout_describe (&layout, &hit);
}

static void
test_hover (Panes *self, gconstpointer data)
{
  assert_description (hover (self, ROW_HEARTBEAT, 60), "The window stood still for 67 ms");
  assert_description (hover (self, ROW_LOAD_PAGE, 50),
                      "load_page #1\nqueued for 13 ms\nawait aw_run (parse (uri))\npage.c:10");
  assert_description (hover (self, 99, 50), NULL);
}

/* Returns: (transfer full): the timeline, in the window's coordinates */
static cairo_surface_t *
paint (Panes *self)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 520, 400);
  cairo_t *cr = cairo_create (image);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  graphene_rect_t bounds;
  GskRenderNode *node;

  g_assert_true (gtk_widget_compute_bounds (GTK_WIDGET (self->canvas), self->window, &bounds));
  gtk_snapshot_translate (snapshot, &bounds.origin);
  GTK_WIDGET_GET_CLASS (self->canvas)->snapshot (GTK_WIDGET (self->canvas), snapshot);
  node = gtk_snapshot_free_to_node (snapshot);
  if (node != NULL)
    gsk_render_node_draw (node, cr);

  g_clear_pointer (&node, gsk_render_node_unref);
  cairo_destroy (cr);
  cairo_surface_flush (image);
  return image;
}

static guint32
get_pixel (Panes *self, int row, int ms)
{
  graphene_point_t point = locate (self, row, ms);
  cairo_surface_t *image = paint (self);
  guint32 pixel;

  memcpy (&pixel,
          cairo_image_surface_get_data (image) +
              (int) point.y * cairo_image_surface_get_stride (image) + (int) point.x * sizeof pixel,
          sizeof pixel);
  cairo_surface_destroy (image);
  return pixel;
}

static guint32
to_pixel (const GdkRGBA *color)
{
  return 0xffU << 24 | (guint) (color->red * 255.5) << 16 | (guint) (color->green * 255.5) << 8 |
         (guint) (color->blue * 255.5);
}

static void
test_colors (Panes *self, gconstpointer data)
{
  GdkRGBA task;
  GdkRGBA alarm;

  lab_task_color (1, &task);
  lab_alarm_color (&alarm);
  g_assert_cmphex (get_pixel (self, ROW_LOAD_PAGE, 105), ==, to_pixel (&task));
  g_assert_cmphex (get_pixel (self, ROW_UI_THREAD, 105), ==, to_pixel (&task));
  g_assert_cmphex (get_pixel (self, ROW_POOL_THREAD, 38), ==, to_pixel (&task));
  g_assert_cmphex (get_pixel (self, ROW_HEARTBEAT, 115), ==, to_pixel (&alarm));

  /* Waiting is an even, pale band, and queued is hatched. */
  g_assert_cmphex (get_pixel (self, ROW_PROMISE, 105) >> 24, <, 0x40);
  g_assert_cmphex (get_pixel (self, ROW_PROMISE, 105), >, 0);
  g_assert_cmphex (get_pixel (self, ROW_PROMISE, 105), ==, get_pixel (self, ROW_PROMISE, 106));
  g_assert_cmphex (get_pixel (self, ROW_LOAD_PAGE, 45), !=, get_pixel (self, ROW_LOAD_PAGE, 46));
}

static void
test_trouble_leads_to_its_line (Panes *self, gconstpointer data)
{
  GtkListBox *list = find_widget (self->trouble, GTK_TYPE_LIST_BOX, "Trouble");
  GtkListBoxRow *slow = gtk_list_box_get_row_at_index (list, 1);

  g_assert_true (shows_text (list, "No one read the error of save: No space left"));
  g_assert_true (shows_text (slow, "load_page held the UI thread for 62 ms"));
  g_assert_true (shows_text (slow, "page.c:21"));
  g_signal_emit_by_name (slow, "activate");
  g_assert_cmpuint (self->selection->place.line, ==, 21);
  g_assert_cmpint (lab_timeline_canvas_get_focus_row (self->canvas), ==, ROW_UI_THREAD);

  show (self, trace_model_new ());
  g_assert_true (shows_text (self->trouble, "No trouble found"));
}

static void
test_names_are_not_markup (Panes *self, gconstpointer data)
{
  g_autoptr (GString) text = g_string_new (version_1);

  g_string_replace (text, "load_page", "<b>&%s", 0);
  show (self, read_text (text->str, NULL));
  trace_model_set_cursor (self->model, MS (50));
  g_assert_true (shows_text (self->tasks, "Async stack of <b>&%s #1"));
  g_assert_true (shows_text (self->tasks, "● <b>&%s #1"));
  g_assert_true (shows_text (self->trouble, "<b>&%s held"));
}

static void
test_addresses_are_short (Panes *self, gconstpointer data)
{
  g_autoptr (GString) text = g_string_new (version_1);

  g_string_replace (text, "retries = 2", "file = 0x55c94b8e0aa0, id = 0x2a", 0);
  show (self, read_text (text->str, NULL));
  trace_model_set_cursor (self->model, MS (50));
  g_assert_true (shows_text (self->tasks, "file = 0x…\u20600aa0, id = 0x2a"));
}

/* A warning is fatal, and so is what the sanitizers find. */
static void
test_survives_changed_traces (Panes *self, gconstpointer data)
{
  for (int n_shown = 0; n_shown < N_CHANGED_TRACES;)
    {
      g_autoptr (GString) text = mutate (version_1);
      TraceModel *model = read_text (text->str, NULL);

      if (model == NULL)
        continue;
      show (self, model);
      n_shown++;

      for (int i = 0; i < 10; i++)
        gtk_widget_activate_action (GTK_WIDGET (self->canvas),
                                    g_test_rand_bit () ? "timeline.move-row" : "timeline.move-time",
                                    "d", i % 4 == 0 ? -1.0 : 1.0);
      if (g_test_rand_bit ())
        gtk_widget_activate_action (GTK_WIDGET (self->canvas), "timeline.inspect", NULL);
      cairo_surface_destroy (paint (self));
    }
}

static void
add (const char *path, void (*test) (Panes *, gconstpointer), AdwColorScheme scheme)
{
  g_test_add (path, Panes, GINT_TO_POINTER (scheme), set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  const AdwColorScheme light = ADW_COLOR_SCHEME_FORCE_LIGHT;
  g_autofree char *path = NULL;

  fixture_init (&argc, &argv);
  path = g_test_build_filename (G_TEST_DIST, "trace", "version-1.json", NULL);
  version_1 = read_file (path);

  add ("/panes/click-selects-everywhere", test_click_selects_everywhere, light);
  add ("/panes/frame-selects-its-line", test_frame_selects_its_line, light);
  add ("/panes/tasks-follow-the-cursor", test_tasks_follow_the_cursor, light);
  add ("/panes/selection-opens-the-tree", test_selection_opens_the_tree, light);
  add ("/panes/keys-fold-the-tree", test_keys_fold_the_tree, light);
  add ("/panes/tree-has-room", test_tree_has_room, light);
  add ("/panes/tree-scrolls-through-many", test_tree_scrolls_through_many, light);
  add ("/panes/hidden-panes-let-go", test_hidden_panes_let_go, light);
  add ("/panes/placeholder-fits", test_placeholder_fits, light);
  add ("/panes/deep-stack-shows-both-ends", test_deep_stack_shows_both_ends, light);
  add ("/panes/zoomed-view-follows-the-run", test_zoomed_view_follows_the_run, light);
  add ("/panes/zooms-to-a-slice-and-back", test_zooms_to_a_slice_and_back, light);
  add ("/panes/pointer-zooms-pans-and-scrubs", test_pointer_zooms_pans_and_scrubs, light);
  add ("/panes/keyboard", test_keyboard, light);
  add ("/panes/hover", test_hover, light);
  add ("/panes/trouble-leads-to-its-line", test_trouble_leads_to_its_line, light);
  add ("/panes/names-are-not-markup", test_names_are_not_markup, light);
  add ("/panes/addresses-are-short", test_addresses_are_short, light);
  add ("/panes/survives-changed-traces", test_survives_changed_traces, light);
  add ("/panes/light-colors", test_colors, light);
  add ("/panes/dark-colors", test_colors, ADW_COLOR_SCHEME_FORCE_DARK);
  return g_test_run ();
}
