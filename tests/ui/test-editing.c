/* Edits are never lost without a question, and a file is written back as it was. */
#include "fixture-files.h"

static void
edit (Fixture *self)
{
  gtk_text_buffer_insert_at_cursor (fixture_get_buffer (self, EDITOR), "/* mine */\n", -1);
}

static void
test_question_before_replacing (Fixture *self, gconstpointer lessons)
{
  g_autoptr (GFile) other = write_file ("other.c", "int other;\n");
  g_autoptr (GError) error = NULL;

  fixture_press (self, "Edit a Copy");
  edit (self);
  g_assert_true (shows_text (self->window, "my-sample.c •"));

  /* A lesson leaves the edits where they are. */
  fixture_run (self, "block", "work=1");
  fixture_wait_until_idle (self);
  g_assert_null (find_dialog (QUESTION));

  fixture_press (self, "Edit a Copy");
  answer ("Cancel");
  g_assert_true (fixture_view_has (self, EDITOR, "/* mine */"));

  /* A command line cannot ask. */
  g_assert_null (lab_window_run_file (self->window, other, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BUSY);

  g_assert_true (open_file (self, other, NULL));
  answer ("Discard");
  g_assert_true (fixture_view_has (self, EDITOR, "int other;"));
  g_assert_false (fixture_view_has (self, EDITOR, "/* mine */"));
}

static void
test_question_before_closing (Fixture *self, gconstpointer lessons)
{
  g_autoptr (GFile) file = write_file ("kept.c", "int a;\n");

  g_assert_true (open_file (self, file, NULL));
  edit (self);
  g_object_add_weak_pointer (G_OBJECT (self->window), (gpointer *) &self->window);

  fixture_activate (self, "win.close");
  answer ("Cancel");
  g_assert_true (fixture_view_has (self, EDITOR, "/* mine */"));

  fixture_activate (self, "win.close");
  answer ("Save");
  WAIT_UNTIL (self->window == NULL);
  g_assert_true (file_has (file, "/* mine */\nint a;\n"));
}

static void
test_save_keeps_bom_and_line_ends (Fixture *self, gconstpointer lessons)
{
  g_autoptr (GFile) file = write_file ("dos.c", "\xef\xbb\xbfint a;\r\nint b;\r\n");

  g_assert_true (open_file (self, file, NULL));
  g_assert_true (fixture_view_has (self, EDITOR, "int a;\nint b;\n"));
  edit (self);
  fixture_press (self, "Save");
  g_assert_true (file_has (file, "\xef\xbb\xbf/* mine */\r\nint a;\r\nint b;\r\n"));
  g_assert_false (shows_text (self->window, "•"));
}

static void
test_save_spares_a_changed_file (Fixture *self, gconstpointer lessons)
{
  g_autoptr (GFile) file = write_file ("shared.c", "int a;\n");

  g_assert_true (open_file (self, file, NULL));
  edit (self);
  change_file (file, "int theirs;\n");

  fixture_activate (self, "win.close");
  answer ("Save");
  g_assert_true (shows_text (self->window, "Cannot save “shared.c”: Another program"));
  g_assert_true (file_has (file, "theirs"));
  g_assert_true (fixture_view_has (self, EDITOR, "/* mine */"));
  gtk_text_buffer_set_modified (fixture_get_buffer (self, EDITOR), FALSE);
}

static void
test_refuses_what_it_would_spoil (Fixture *self, gconstpointer lessons)
{
  g_autoptr (GFile) latin = write_file ("latin.c", "/* \xe9 */\n");
  g_autoptr (GFile) gone = name_file ("gone.c");

  g_assert_false (open_file (self, latin, NULL));
  g_assert_true (shows_text (self->window, "Cannot open “latin.c”: It is not UTF-8"));
  g_assert_false (open_file (self, gone, NULL));
  g_assert_true (shows_text (self->window, "Cannot open “gone.c”: "));
  g_assert_null (fixture_get_buffer (self, EDITOR));
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  fixture_add ("/editing/question-before-replacing", NULL, test_question_before_replacing);
  fixture_add ("/editing/question-before-closing", NULL, test_question_before_closing);
  fixture_add ("/editing/save-keeps-bom-and-line-ends", NULL, test_save_keeps_bom_and_line_ends);
  fixture_add ("/editing/save-spares-a-changed-file", NULL, test_save_spares_a_changed_file);
  fixture_add ("/editing/refuses-what-it-would-spoil", NULL, test_refuses_what_it_would_spoil);
  return g_test_run ();
}
