/* What any GNOME application owes its user. */
#include "fixture-files.h"
#include "lab-config.h"
#include "lab-course.h"

static gboolean
is_named (GtkWidget *widget)
{
  return gtk_test_accessible_has_property (GTK_ACCESSIBLE (widget),
                                           GTK_ACCESSIBLE_PROPERTY_LABEL) ||
         (GTK_IS_BUTTON (widget) && shows_text (widget, ""));
}

static gboolean
is_control (GtkWidget *widget)
{
  return GTK_IS_BUTTON (widget) || GTK_IS_DROP_DOWN (widget) || GTK_IS_EDITABLE (widget) ||
         GTK_IS_SWITCH (widget) || GTK_IS_SCALE (widget) || GTK_IS_TEXT_VIEW (widget) ||
         GTK_IS_LIST_VIEW (widget);
}

/* Returns: how many controls there are */
static guint
assert_controls_named (GtkWidget *widget)
{
  guint count = 0;

  if (!gtk_widget_get_mapped (widget))
    return 0;
  if (is_control (widget) && !is_named (widget))
    g_error ("A %s in a %s has no name", G_OBJECT_TYPE_NAME (widget),
             G_OBJECT_TYPE_NAME (gtk_widget_get_parent (widget)));
  if (is_control (widget))
    return 1;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    count += assert_controls_named (child);
  return count;
}

static void
test_controls_are_named (Fixture *self, gconstpointer lessons)
{
  fixture_run (self, "block", "work=1");
  fixture_wait_until_idle (self);
  g_assert_cmpuint (assert_controls_named (GTK_WIDGET (self->window)), >, 20);

  fixture_press (self, "Edit a Copy");
  g_assert_cmpuint (assert_controls_named (GTK_WIDGET (self->window)), >, 20);
}

static void
test_actions_have_shortcuts (Fixture *self, gconstpointer lessons)
{
  /* Those of the course's rows, and one in the main menu. */
  static const char *const exempt[] = { "run-lesson", "run-code", "about", NULL };
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self->window));

  g_assert_cmpuint (g_strv_length (names), >, 20);
  for (char **name = names; *name != NULL; name++)
    {
      g_autofree char *action = g_strconcat ("win.", *name, NULL);
      g_auto (GStrv) keys =
          gtk_application_get_accels_for_action (fixture_get_application (), action);

      if (keys[0] == NULL && !g_strv_contains (exempt, *name))
        g_error ("%s has no shortcut", action);
    }
}

static void
assert_fits (Fixture *self, const char *what)
{
  int width, height;

  fixture_wait_for_frames (self, 2);
  gtk_widget_measure (GTK_WIDGET (self->window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL,
                      NULL);
  gtk_widget_measure (GTK_WIDGET (self->window), GTK_ORIENTATION_VERTICAL, MAX (width, 1024),
                      &height, NULL, NULL, NULL);
  if (width > 1024 || height > 600)
    g_error ("With %s the window needs %d × %d", what, width, height);
}

static void
test_fits_a_small_screen (Fixture *self, gconstpointer lessons)
{
  g_object_set (gtk_settings_get_default (), "gtk-font-name", "Cantarell 11", NULL);
  fixture_press (self, "Pause");

  for (gsize i = 0; lab_course[i] != NULL; i++)
    {
      fixture_select (self, lab_course[i]);
      assert_fits (self, lab_course[i]->id);
    }
  fixture_run (self, "concurrent", "delay=1");
  fixture_press (self, "Play");
  fixture_wait_until_idle (self);
  assert_fits (self, "a chart");

  fixture_press (self, "Edit a Copy");
  assert_fits (self, "the editor");
}

static void
test_remembers_its_state (Fixture *self, gconstpointer lessons)
{
  g_autoptr (GSettings) first = g_settings_new ("org.awaitlab.AwaitLab");
  g_autoptr (GSettings) second = g_settings_new ("org.awaitlab.AwaitLab");
  int width, height;

  lab_window_remember_state (self->window, first);
  fixture_select (self, lab_course[1]);
  fixture_press (self, "Lessons");
  gtk_window_set_default_size (GTK_WINDOW (self->window), 1100, 700);
  fixture_close (self);

  self->window = lab_window_new (fixture_get_application (), lab_course, NULL);
  lab_window_remember_state (self->window, second);
  gtk_window_get_default_size (GTK_WINDOW (self->window), &width, &height);
  gtk_window_present (GTK_WINDOW (self->window));

  g_assert_cmpint (width, ==, 1100);
  g_assert_cmpint (height, ==, 700);
  g_assert_true (shows_text (self->window, lab_course[1]->watch));
  g_assert_null (find_widget (self->window, GTK_TYPE_LIST_BOX, "Lessons"));
}

static gboolean
any_window_shows (const char *text)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *window = windows; window != NULL; window = window->next)
    if (shows_text (window->data, text))
      return TRUE;
  return FALSE;
}

static void
test_shortcuts_and_about (Fixture *self, gconstpointer lessons)
{
  fixture_activate (self, "win.shortcuts");
  g_assert_true (shows_text (find_dialog ("Keyboard Shortcuts"), "Ctrl+R"));
  gtk_window_close (find_dialog ("Keyboard Shortcuts"));

  g_assert_false (any_window_shows (LAB_VERSION));
  fixture_activate (self, "win.about");
  WAIT_UNTIL (any_window_shows (LAB_VERSION));
  /* A close would only dismiss the dialog, in a libadwaita that draws it inside the window. */
  gtk_window_destroy (GTK_WINDOW (g_steal_pointer (&self->window)));
}

int
main (int argc, char **argv)
{
  g_autofree char *schemas = g_build_filename (g_getenv ("G_TEST_BUILDDIR"), "../data", NULL);

  g_setenv ("GSETTINGS_SCHEMA_DIR", schemas, TRUE);
  fixture_init (&argc, &argv);
  fixture_add ("/desktop/controls-are-named", NULL, test_controls_are_named);
  fixture_add ("/desktop/actions-have-shortcuts", NULL, test_actions_have_shortcuts);
  fixture_add ("/desktop/remembers-its-state", NULL, test_remembers_its_state);
  fixture_add ("/desktop/shortcuts-and-about", NULL, test_shortcuts_and_about);
  fixture_add ("/desktop/fits-a-small-screen", NULL, test_fits_a_small_screen);
  return g_test_run ();
}
