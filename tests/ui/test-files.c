#include "fixture-files.h"
#include "lab-file-bar.h"
#include "trace-file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* A trace of one line, logged at line 2 of @source. */
static GFile *
write_trace (const char *name, const char *source)
{
  g_autoptr (TraceModel) model = trace_model_new ();
  g_autoptr (GAsyncResult) result = NULL;
  GFile *file = name_file (name);

  record_line (model, source, "hello");
  trace_model_record_finish (model);
  trace_model_flush (model);

  trace_file_save_async (model, file, NULL, store_result_cb, &result);
  WAIT_UNTIL (result != NULL);
  g_assert_true (trace_file_save_finish (result, NULL));
  return file;
}

static void
test_source_beside_the_trace (Fixture *self, gconstpointer lessons)
{
  g_autoptr (GFile) trace = write_trace ("trace.json", "main.c");

  g_object_unref (write_file ("main.c", "\xef\xbb\xbfint one;\r\nint two; /* \xff */\r\n"));
  g_assert_true (open_file (self, trace, NULL));
  g_assert_true (fixture_source_has (self, "int two;"));
  g_assert_false (fixture_source_has (self, "\xef\xbb\xbf"));
}

static void
test_missing_source (Fixture *self, gconstpointer lessons)
{
  g_autoptr (GFile) pipe = name_file ("pipe.c");
  g_autoptr (GFile) gone = write_trace ("gone.json", "gone.c");
  g_autoptr (GFile) piped = write_trace ("piped.json", "pipe.c");

  g_assert_true (open_file (self, gone, NULL));
  g_assert_true (shows_text (self->window, "The source cannot be shown"));
  g_assert_true (fixture_log_has (self, "hello"));

  g_assert_no_errno (mkfifo (g_file_peek_path (pipe), 0600));
  g_assert_true (open_file (self, piped, NULL));
  g_assert_true (shows_text (self->window, "Only ordinary files"));
}

static void
test_bad_file_keeps_what_is_shown (Fixture *self, gconstpointer lessons)
{
  g_autoptr (GFile) trace = write_trace ("trace.json", NULL);
  g_autoptr (GFile) empty = write_file ("<i>empty", "");
  g_autoptr (GError) error = NULL;

  g_assert_true (open_file (self, trace, NULL));
  g_assert_false (open_file (self, empty, &error));
  g_assert_error (error, TRACE_ERROR, TRACE_ERROR_EMPTY);
  g_assert_true (shows_text (self->window, "Cannot open “<i>empty”: "));
  g_assert_true (fixture_log_has (self, "hello"));

  fixture_press (self, "Dismiss");
  g_assert_false (shows_text (self->window, "Cannot open"));
}

static void
test_saving (Fixture *self, gconstpointer lessons)
{
  g_autoptr (GFile) trace = write_trace ("trace.json", NULL);
  g_autoptr (GFile) empty = write_file ("empty", "");
  g_autoptr (GFile) copy = name_file ("copy.json");
  g_autoptr (GFile) nowhere = name_file ("no/such/folder");
  LabFileBar *bar;

  g_assert_true (open_file (self, trace, NULL));
  /* The bar can be found only while it has something to say. */
  g_assert_false (open_file (self, empty, NULL));
  bar = find_widget (self->window, LAB_TYPE_FILE_BAR, NULL);

  lab_file_bar_save_trace (bar, lab_session_get_model (self->session), copy);
  lab_file_bar_save_text (bar, "text", empty);
  WAIT_UNTIL (file_has (copy, "hello") && file_has (empty, "text"));

  lab_file_bar_save_text (bar, "text", nowhere);
  WAIT_UNTIL (shows_text (self->window, "Cannot save “folder”: "));
}

/* The file is a pipe that stays open, so its loading cannot end first. */
static void
test_cancel_loading (Fixture *self, gconstpointer lessons)
{
  g_autoptr (GFile) pipe = name_file ("slow.json");
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  int writer;

  g_assert_no_errno (mkfifo (g_file_peek_path (pipe), 0600));
  writer = open (g_file_peek_path (pipe), O_RDWR);
  lab_window_open_async (self->window, pipe, store_result_cb, &result);
  fixture_wait_for_frames (self, 3);
  g_assert_true (shows_text (self->window, "Opening “slow.json”"));
  g_assert_nonnull (find_widget (self->window, GTK_TYPE_PROGRESS_BAR, "Progress"));

  fixture_press (self, "Cancel");
  g_assert_false (shows_text (self->window, "Opening"));
  close (writer);
  WAIT_UNTIL (result != NULL);
  g_assert_false (lab_window_open_finish (self->window, result, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_null (lab_session_get_model (self->session));
}

static void
test_drop_ends_the_runs (Fixture *self, gconstpointer lessons)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (self->window));
  g_autoptr (GFile) trace = write_trace ("trace.json", NULL);
  g_autoptr (LabRun) run = g_object_ref (fixture_run (self, "sample", "delay=10000"));
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean accepted = FALSE;

  g_value_set_object (g_value_init (&value, G_TYPE_FILE), trace);
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_DROP_TARGET (controller))
        g_signal_emit_by_name (controller, "drop", &value, 0.0, 0.0, &accepted);
    }

  g_assert_true (accepted);
  WAIT_UNTIL (lab_run_get_state (run) == AW_TASK_CANCELLED && fixture_log_has (self, "hello"));
  g_assert_false (fixture_log_has (self, "Cancelled."));
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  fixture_add ("/files/source-beside-the-trace", NULL, test_source_beside_the_trace);
  fixture_add ("/files/missing-source", NULL, test_missing_source);
  fixture_add ("/files/bad-file-keeps-what-is-shown", NULL, test_bad_file_keeps_what_is_shown);
  fixture_add ("/files/saving", NULL, test_saving);
  fixture_add ("/files/cancel-loading", NULL, test_cancel_loading);
  fixture_add ("/files/drop-ends-the-runs", NULL, test_drop_ends_the_runs);
  return g_test_run ();
}
