#include "folder.h"
#include "helpers.h"
#include "load.h"
#include "text.h"
#include "window.h"

#include <sys/resource.h>

#define SAMPLE                                                                                     \
  "\xef\xbb\xbf"                                                                                   \
  "één twee\r\ndrie twee <b>\r\n"

static GFile *
make_file (const char *name, const char *line, int n_lines)
{
  g_autoptr (GString) text = g_string_new (NULL);
  GFile *file = g_file_new_for_path (name);

  for (int i = 0; i < n_lines; i++)
    g_string_append (text, line);
  g_assert_true (g_file_set_contents (g_file_peek_path (file), text->str, text->len, NULL));
  return file;
}

static void
assert_holds (GFile *file, gconstpointer data, gsize size)
{
  g_autoptr (GBytes) bytes = g_file_load_bytes (file, NULL, NULL, NULL);

  g_assert_nonnull (bytes);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), data, size);
}

static void
note_fraction_cb (double fraction, gpointer newest)
{
  g_assert_cmpfloat (fraction, >, *(double *) newest);
  *(double *) newest = fraction;
}

/* Takes the file. The code is -1 for a success. */
async static void
check_loads (GFile *file, GCancellable *cancellable, int code)
{
  for (int uses_await = 0; uses_await <= 1; uses_await++)
    {
      double fraction = 0;
      g_autoptr (AwProgress) progress = aw_progress_new (note_fraction_cb, &fraction, NULL, NULL);
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) text = uses_await
                                    ? await (load (file, progress, cancellable, &error))
                                    : await (aw_call (load, file, &error, progress, cancellable));

      await (settle ());
      g_assert_cmpint (error != NULL ? error->code : -1, ==, code);
      g_assert_cmpint (text == NULL, ==, error != NULL);
      if (text == NULL)
        continue;
      assert_holds (file, g_bytes_get_data (text, NULL), g_bytes_get_size (text));
      g_assert_cmpfloat (fraction, ==, g_bytes_get_size (text) > 0);
    }
  g_object_unref (file);
}

async static void
test_both_loads_agree (void)
{
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  GFile *huge = make_file ("huge", "", 0);

  g_assert_no_errno (truncate (g_file_peek_path (huge), (TEXT_MAX_MIB << 20) + 1));
  g_cancellable_cancel (cancelled);

  await (check_loads (make_file ("chunks", SAMPLE, 30000), NULL, -1));
  await (check_loads (make_file ("empty", "", 0), NULL, -1));
  await (check_loads (make_file ("latin-1", "caf\xe9", 1), NULL, G_IO_ERROR_INVALID_DATA));
  await (check_loads (make_file ("cancelled", SAMPLE, 1), cancelled, G_IO_ERROR_CANCELLED));
  await (check_loads (g_file_new_for_path ("missing"), NULL, G_IO_ERROR_NOT_FOUND));
  await (check_loads (g_file_new_for_path ("."), NULL, G_IO_ERROR_IS_DIRECTORY));
  await (check_loads (make_file ("one-line", "x", TEXT_MAX_LINE + 1), NULL, G_IO_ERROR_NO_SPACE));
  await (check_loads (huge, NULL, G_IO_ERROR_NO_SPACE));
}

static ViewerWindow *
window_new (void)
{
  ViewerWindow *window = g_object_new (VIEWER_TYPE_WINDOW, NULL);

  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static gpointer
child (ViewerWindow *window, const char *name)
{
  return gtk_widget_get_template_child (GTK_WIDGET (window), VIEWER_TYPE_WINDOW, name);
}

#define assert_status(window, text)                                                                \
  g_assert_cmpstr (gtk_label_get_text (child (window, "status")), ==, text)

#define assert_save_status(window, part)                                                           \
  g_assert_nonnull (strstr (gtk_label_get_text (child (window, "save_status")), part))

static void
assert_shows (ViewerWindow *window, GFile *file)
{
  g_autofree char *shown = NULL;

  g_object_get (gtk_text_view_get_buffer (child (window, "view")), "text", &shown, NULL);
  assert_holds (file, shown, strlen (shown));
  g_assert_false (gtk_widget_get_visible (child (window, "bar")));
}

#define iterate_until(condition)                                                                   \
  while (!(condition))                                                                             \
  g_main_context_iteration (NULL, TRUE)

static void
close_and_expect_the_end (ViewerWindow *window)
{
  watch_object (&window);
  gtk_window_destroy (GTK_WINDOW (window));
  iterate_until (window == NULL);
}

async static void
test_open_and_save (void)
{
  ViewerWindow *window = window_new ();
  g_autoptr (GFile) first = make_file ("first", "first\n", 1);
  g_autoptr (GFile) second = make_file ("second", SAMPLE, 1000);
  g_autoptr (GFile) binary = make_file ("binary", "\xff", 1);
  g_autoptr (GFile) copy = g_file_new_for_path ("copy");
  g_autoptr (GFile) nowhere = g_file_new_for_path ("missing/copy");
  g_autoptr (AwTask) overtaken = aw_start (viewer_window_open (window, aw_borrow (first)));

  await (viewer_window_open (window, second));
  await (aw_join (overtaken, void, NULL));
  assert_shows (window, second);

  await (viewer_window_open (window, binary));
  assert_status (window, "The file is not UTF-8 text");
  assert_shows (window, second);

  await (viewer_window_save_copy (window, copy));
  assert_save_status (window, "Saved");
  assert_shows (window, copy);
  await (viewer_window_save_copy (window, nowhere));
  assert_save_status (window, "missing/copy");
  close_and_expect_the_end (window);
}

async static void
test_search_waits_for_a_pause (void)
{
  ViewerWindow *window = window_new ();
  g_autoptr (GFile) file = make_file ("text", SAMPLE, 1);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (child (window, "view"));
  g_autoptr (GString) runs = g_string_new (NULL);
  GtkTextIter iter;

  await (viewer_window_open (window, file));
  gtk_editable_set_text (child (window, "entry"), "e");
  gtk_editable_set_text (child (window, "entry"), "twee");
  while (!g_str_has_prefix (gtk_label_get_text (child (window, "status")), "Matches"))
    g_array_unref (await (aw_signal_wait (child (window, "status"), "notify::label", NULL, NULL)));
  assert_status (window, "Matches: 2");

  gtk_text_buffer_get_start_iter (buffer, &iter);
  while (gtk_text_iter_forward_to_tag_toggle (&iter, NULL))
    g_string_append_printf (runs, "%d ", gtk_text_iter_get_offset (&iter));
  g_assert_cmpstr (runs->str, ==, "5 9 16 20 ");

  gtk_editable_set_text (child (window, "entry"), "drie");
  close_and_expect_the_end (window);
}

static void
test_closes_at_any_moment (void)
{
  g_autoptr (GFile) file = make_file ("text", SAMPLE, 2000);
  gboolean was_done = FALSE;

  for (int n_iterations = 0; !was_done; n_iterations++)
    {
      ViewerWindow *window = g_object_new (VIEWER_TYPE_WINDOW, NULL);
      g_autoptr (AwTask) task = aw_start (viewer_window_open (window, aw_borrow (file)));

      for (int i = 0; i < n_iterations && aw_task_get_state (task) == AW_TASK_PENDING; i++)
        g_main_context_iteration (NULL, TRUE);
      was_done = aw_task_get_state (task) != AW_TASK_PENDING;
      close_and_expect_the_end (window);
      g_assert_cmpint (aw_task_get_state (task), ==, AW_TASK_SUCCEEDED);
    }
}

/* As a user closes it, while it saves. */
static AwTask *
save_and_close (ViewerWindow *window, GFile *copy)
{
  g_autoptr (GFile) file = make_file ("text", SAMPLE, 1);
  AwTask *task;

  aw_block_on (viewer_window_open (window, file));
  task = aw_start (viewer_window_save_copy (window, copy));
  gtk_window_close (GTK_WINDOW (window));
  g_assert_false (gtk_widget_get_visible (GTK_WIDGET (window)));
  return task;
}

static void
test_closing_finishes_the_copy (void)
{
  ViewerWindow *window = window_new ();
  g_autoptr (GFile) copy = g_file_new_for_path ("late-copy");

  watch_object (&window);
  aw_task_unref (save_and_close (window, copy));
  iterate_until (window == NULL);
  assert_holds (copy, SAMPLE, strlen (SAMPLE));
}

static void
test_failed_copy_brings_the_window_back (void)
{
  ViewerWindow *window = window_new ();
  g_autoptr (GFile) nowhere = g_file_new_for_path ("missing/copy");
  g_autoptr (AwTask) task = save_and_close (window, nowhere);

  aw_block_on (aw_join (task, void, NULL));
  g_assert_true (gtk_widget_get_visible (GTK_WIDGET (window)));
  g_assert_true (gtk_widget_get_sensitive (child (window, "save_button")));
  assert_save_status (window, "missing/copy");
  close_and_expect_the_end (window);
}

static void
test_failed_copy_keeps_the_old_file (void)
{
  g_autoptr (GFile) old = make_file ("old", "old", 1);
  g_autoptr (GBytes) text = g_bytes_new_static (SAMPLE, strlen (SAMPLE));
  g_autoptr (GError) error = NULL;
  struct rlimit limit;

  signal (SIGXFSZ, SIG_IGN);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &limit));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 10, limit.rlim_max }));
  text_save (text, old, &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &limit));

  g_assert_nonnull (error);
  assert_holds (old, "old", 3);
}

/* GTK's own dialog stands in for the desktop's. */
static GtkWindow *
find_dialog (ViewerWindow *parent)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);

      if (gtk_window_get_transient_for (window) == GTK_WINDOW (parent) &&
          gtk_widget_get_mapped (GTK_WIDGET (window)))
        return window;
    }
  return NULL;
}

static GtkWindow *
click_for_dialog (ViewerWindow *window, const char *button)
{
  g_signal_emit_by_name (child (window, button), "clicked");
  iterate_until (find_dialog (window) != NULL);
  return find_dialog (window);
}

static void
choose (GtkWindow *dialog, GFile *file)
{
  /* A slash is what brings up the entry for a path. */
  if (gtk_file_chooser_get_action (GTK_FILE_CHOOSER (dialog)) == GTK_FILE_CHOOSER_ACTION_OPEN)
    g_signal_emit_by_name (
        gtk_widget_get_ancestor (gtk_window_get_focus (dialog), GTK_TYPE_FILE_CHOOSER_WIDGET),
        "location-popup", "/");
  iterate_until (GTK_IS_EDITABLE (gtk_window_get_focus (dialog)));
  gtk_editable_set_text (GTK_EDITABLE (gtk_window_get_focus (dialog)), g_file_peek_path (file));
  iterate_until (gtk_widget_is_sensitive (gtk_window_get_default_widget (dialog)));
  g_signal_emit_by_name (gtk_window_get_default_widget (dialog), "clicked");
}

static void
use_the_dialogs (void)
{
  ViewerWindow *window = window_new ();
  g_autoptr (GFile) file = make_file ("chosen", SAMPLE, 1);
  g_autoptr (GFile) copy = g_file_new_for_path ("chosen-copy");
  GtkWindow *dialog;

  gtk_window_close (click_for_dialog (window, "open_button"));
  iterate_until (find_dialog (window) == NULL);
  assert_status (window, "No file is open");

  choose (click_for_dialog (window, "open_button"), file);
  iterate_until (gtk_widget_get_sensitive (child (window, "save_button")));
  assert_shows (window, file);

  choose (click_for_dialog (window, "save_button"), copy);
  iterate_until (g_str_equal (gtk_label_get_text (child (window, "save_status")), "Saved"));
  assert_shows (window, copy);

  dialog = g_object_ref (click_for_dialog (window, "save_button"));
  close_and_expect_the_end (window);
  g_assert_false (gtk_widget_get_visible (GTK_WIDGET (dialog)));
  g_object_unref (dialog);
}

/* GTK's dialog leaks, so it gets a process of its own, with no leak check. */
static void
test_dialogs (void)
{
  if (g_test_subprocess ())
    use_the_dialogs ();
  else
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
      g_test_trap_assert_passed ();
    }
}

int
main (int argc, char **argv)
{
  /* This process has read it already. */
  g_setenv ("LSAN_OPTIONS", "detect_leaks=0", TRUE);
  g_test_init (&argc, &argv, NULL);
  gtk_init ();
  add_async_test ("/examples/viewer/both-loads-agree", test_both_loads_agree);
  add_async_test ("/examples/viewer/open-and-save", test_open_and_save);
  add_async_test ("/examples/viewer/search-waits-for-a-pause", test_search_waits_for_a_pause);
  g_test_add_func ("/examples/viewer/closes-at-any-moment", test_closes_at_any_moment);
  g_test_add_func ("/examples/viewer/closing-finishes-the-copy", test_closing_finishes_the_copy);
  g_test_add_func ("/examples/viewer/failed-copy-brings-the-window-back",
                   test_failed_copy_brings_the_window_back);
  g_test_add_func ("/examples/viewer/failed-copy-keeps-the-old-file",
                   test_failed_copy_keeps_the_old_file);
  g_test_add_func ("/examples/viewer/dialogs", test_dialogs);
  return run_tests_in_a_folder ();
}
