/* What goes through GTK's file chooser. GTK 4.8, GIO and libcloudproviders leak there, under stacks
 * that no suppression can single out, so these tests run with no leak check. test-files.c and
 * test-editing.c save and open the same things with one. */
#include "fixture-files.h"

/* Types the file's whole path as the name in GTK's own dialog. */
static void
save_as (const char *title, GFile *file)
{
  GtkWindow *dialog;

  WAIT_UNTIL ((dialog = find_dialog (title)) != NULL &&
              GTK_IS_EDITABLE (gtk_window_get_focus (dialog)));
  gtk_editable_set_text (GTK_EDITABLE (gtk_window_get_focus (dialog)), g_file_peek_path (file));
  WAIT_UNTIL (gtk_widget_is_sensitive (gtk_window_get_default_widget (dialog)));
  g_signal_emit_by_name (gtk_window_get_default_widget (dialog), "clicked");
}

static void
test_save_and_open (Fixture *self, gconstpointer lessons)
{
  g_autoptr (GFile) trace = name_file ("<b>a & b.json");
  g_autoptr (GFile) log = name_file ("a.log");
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  fixture_run (self, "block", "work=1");
  fixture_wait_until_idle (self);
  before = fixture_read_log (self);

  fixture_activate (self, "win.save-trace");
  save_as ("Save Trace", trace);
  WAIT_UNTIL (file_has (trace, "Done."));
  fixture_activate (self, "win.save-log");
  save_as ("Save Log", log);
  WAIT_UNTIL (file_has (log, " [tid:01] Done.\n"));

  g_assert_true (open_file (self, trace, NULL));
  after = fixture_read_log (self);
  g_assert_cmpstr (after, ==, before);
  g_assert_true (shows_text (self->window, "<b>a & b.json"));
  g_assert_true (fixture_source_has (self, "lab_lesson_block"));
}

static void
test_save_a_copy_on_closing (Fixture *self, gconstpointer lessons)
{
  g_autoptr (GFile) file = name_file ("kept.c");

  fixture_press (self, "Edit a Copy");
  gtk_text_buffer_insert_at_cursor (fixture_get_buffer (self, EDITOR), "/* mine */\n", -1);
  g_object_add_weak_pointer (G_OBJECT (self->window), (gpointer *) &self->window);

  fixture_activate (self, "win.close");
  answer ("Save");
  save_as ("Save As", file);
  WAIT_UNTIL (self->window == NULL);
  g_assert_true (file_has (file, "/* mine */\n"));
  g_assert_true (file_has (file, "lab_lesson_sample"));
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  fixture_add ("/chooser/save-and-open", NULL, test_save_and_open);
  fixture_add ("/chooser/save-a-copy-on-closing", NULL, test_save_a_copy_on_closing);
  return g_test_run ();
}
