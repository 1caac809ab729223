#include "fixture.h"

#include "lab-course.h"

#define PATIENCE (20 * G_TIME_SPAN_SECOND)

static GtkApplication *application;

GtkApplication *
fixture_get_application (void)
{
  return application;
}

void
fixture_init (int *argc, char ***argv)
{
  gtk_test_init (argc, argv, NULL);
  application =
      GTK_APPLICATION (adw_application_new ("org.awaitlab.AwaitLab", G_APPLICATION_NON_UNIQUE));
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
}

gboolean
fixture_poll (gboolean done, gint64 start, const char *what)
{
  if (done)
    return TRUE;
  if (g_get_monotonic_time () - start > PATIENCE)
    g_error ("Waited in vain for %s", what);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (1000);
  return FALSE;
}

void
fixture_wait_for_frames (Fixture *self, guint n_frames)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self->window));
  gint64 last = gdk_frame_clock_get_frame_counter (clock) + n_frames;

  WAIT_UNTIL (gdk_frame_clock_get_frame_counter (clock) >= last);
}

void
fixture_wait_until_idle (Fixture *self)
{
  WAIT_UNTIL (!lab_session_is_busy (self->session));
  trace_model_flush (lab_session_get_model (self->session));
  fixture_wait_for_frames (self, 3);
}

static void
set_up (Fixture *self, gconstpointer lessons)
{
  self->window =
      lab_window_new (application, lessons != NULL ? lessons : lab_course,
                      g_test_get_filename (G_TEST_BUILT, "../app/toolchain-uninstalled.ini", NULL));
  self->session = g_object_ref (lab_window_get_session (self->window));
  gtk_window_present (GTK_WINDOW (self->window));
  fixture_wait_for_frames (self, 4);
}

void
fixture_close (Fixture *self)
{
  g_object_add_weak_pointer (G_OBJECT (self->window), (gpointer *) &self->window);
  gtk_window_close (GTK_WINDOW (self->window));
  WAIT_UNTIL (self->window == NULL && !lab_session_is_busy (self->session));
}

static void
tear_down (Fixture *self, gconstpointer lessons)
{
  if (self->window != NULL)
    fixture_close (self);
  g_assert_finalize_object (self->session);
}

void
fixture_add (const char *path, const LabLesson *const *lessons, FixtureFunc test)
{
  g_test_add (path, Fixture, lessons, set_up, test, tear_down);
}

static gboolean
has_name (GtkWidget *widget, const char *name)
{
  g_autofree char *other = NULL;

  if (GTK_IS_BUTTON (widget) && g_strcmp0 (gtk_button_get_label (GTK_BUTTON (widget)), name) == 0)
    return TRUE;
  if (!gtk_test_accessible_has_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL))
    return FALSE;

  other = gtk_test_accessible_check_property (GTK_ACCESSIBLE (widget),
                                              GTK_ACCESSIBLE_PROPERTY_LABEL, name);
  return other == NULL;
}

gpointer
find_widget (gpointer root, GType type, const char *name)
{
  gpointer found = NULL;

  if (!gtk_widget_get_mapped (root))
    return NULL;
  if (G_TYPE_CHECK_INSTANCE_TYPE (root, type) && (name == NULL || has_name (root, name)))
    return root;

  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_widget (child, type, name);
  return found;
}

GtkWidget *
find_label (gpointer root, const char *text)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (root))
    return NULL;
  if (GTK_IS_LABEL (root) && strstr (gtk_label_get_text (root), text) != NULL)
    return root;

  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_label (child, text);
  return found;
}

GtkTextBuffer *
fixture_get_buffer (Fixture *self, const char *name)
{
  GtkTextView *view = find_widget (self->window, GTK_TYPE_TEXT_VIEW, name);

  return view != NULL ? gtk_text_view_get_buffer (view) : NULL;
}

gboolean
fixture_view_has (Fixture *self, const char *name, const char *text)
{
  GtkTextBuffer *buffer = fixture_get_buffer (self, name);
  g_autofree char *all = NULL;

  if (buffer != NULL)
    g_object_get (buffer, "text", &all, NULL);
  return all != NULL && strstr (all, text) != NULL;
}

void
fixture_select (Fixture *self, const LabLesson *lesson)
{
  g_autofree char *name = g_strdup_printf ("Run “%s”", lesson->title);
  GtkWidget *button = find_widget (self->window, GTK_TYPE_BUTTON, name);

  g_assert_nonnull (button);
  gtk_widget_activate (gtk_widget_get_ancestor (button, GTK_TYPE_LIST_BOX_ROW));
}

LabRun *
fixture_run (Fixture *self, const char *id, const char *assignment)
{
  LabInputs inputs = lab_inputs_for (lab_course_find (id, NULL));

  g_assert_true (lab_inputs_parse (&inputs, assignment, NULL));
  return lab_window_run (self->window, &inputs);
}

void
fixture_activate (Fixture *self, const char *action)
{
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (self->window), action, NULL));
}

void
press (gpointer root, const char *button_name)
{
  GtkWidget *button = find_widget (root, GTK_TYPE_BUTTON, button_name);

  if (button == NULL || !gtk_widget_is_sensitive (button))
    g_error ("No button “%s” can be pressed", button_name);
  g_signal_emit_by_name (button, "clicked");
}

static void
run_xdotool (const char *arguments)
{
  g_autofree char *command = g_strconcat ("xdotool ", arguments, NULL);
  int status;

  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

/* With no window manager the window lies at the screen's corner. */
void
fixture_click (Fixture *self, gpointer widget)
{
  g_autofree char *arguments = NULL;
  graphene_rect_t bounds;
  graphene_point_t center;
  double x, y;

  g_assert_true (gtk_widget_compute_bounds (widget, GTK_WIDGET (self->window), &bounds));
  graphene_rect_get_center (&bounds, &center);
  gtk_native_get_surface_transform (GTK_NATIVE (self->window), &x, &y);
  arguments =
      g_strdup_printf ("mousemove %d %d click 1", (int) (x + center.x), (int) (y + center.y));
  run_xdotool (arguments);
}

/* With no window manager, keys go to the window under the pointer. */
void
fixture_type (Fixture *self, const char *keys)
{
  g_autofree char *arguments = g_strconcat ("mousemove 300 20 key ", keys, NULL);

  run_xdotool (arguments);
}

static void
record_cb (const AwEvent *event, gpointer model)
{
  trace_recorder_add (trace_model_get_recorder (model), event);
}

void
record_line (TraceModel *model, const char *file, const char *text)
{
  g_autoptr (AwTracer) tracer = aw_tracer_new (record_cb, model, NULL);

  aw_tracer_push (tracer);
  aw_log_at ("main", file, 2, "%s", text);
  aw_tracer_pop ();
}

char *
fixture_read_log (Fixture *self)
{
  GtkWidget *list = find_widget (self->window, GTK_TYPE_LIST_VIEW, "Log");
  GString *text = g_string_new (NULL);

  for (GtkWidget *item = gtk_widget_get_first_child (list); item != NULL;
       item = gtk_widget_get_next_sibling (item))
    {
      GtkWidget *row = gtk_widget_get_first_child (item);
      GtkWidget *thread = gtk_widget_get_next_sibling (gtk_widget_get_first_child (row));
      GtkWidget *line = gtk_widget_get_last_child (row);

      g_string_append_printf (text, "%s %s\n", gtk_inscription_get_text (GTK_INSCRIPTION (thread)),
                              GTK_IS_LABEL (line)
                                  ? gtk_label_get_text (GTK_LABEL (line))
                                  : gtk_inscription_get_text (GTK_INSCRIPTION (line)));
    }
  return g_string_free (text, FALSE);
}

gboolean
fixture_log_has (Fixture *self, const char *text)
{
  g_autofree char *log = fixture_read_log (self);

  return strstr (log, text) != NULL;
}
