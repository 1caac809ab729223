#include "helpers.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <json-glib/json-glib.h>
#include <sys/resource.h>

#define HEADER "[{\"name\":\"await_trace\",\"args\":{\"version\":1}},\n"
#define LOG_EVENT "{\"ph\":\"i\",\"cat\":\"log\",\"tid\":1,\"ts\":1"

/* It has every kind of event. Never change it: every later reader must open it. */
static char *version_1_path;
static char *version_1;

static void
test_version_1 (void)
{
  g_autoptr (TraceModel) model = load_path (version_1_path, NULL);
  const TraceHistory *history = trace_model_get_history (model);
  const TraceTask *task = trace_history_get_task (history, 4);
  g_autoptr (TraceLine) line =
      g_list_model_get_item (G_LIST_MODEL (trace_model_get_log (model)), 0);

  g_assert_true (history->finished);
  g_assert_cmpuint (history->events.end, ==, 37);
  g_assert_cmpint (history->end, ==, MS (135));
  g_assert_cmpuint (history->n_dropped, ==, 3);
  g_assert_cmpuint (history->ticks.end, ==, 5);
  g_assert_cmpint (trace_series_time_at (&history->stalls, 0), ==, MS (51));
  g_assert_cmpstr (trace_history_get_thread (history, 2)->name, ==, "pool");
  g_assert_cmpstr (line->text, ==, "loading <b>\"café\"</b> 🙂\t\\");

  g_assert_cmpint (trace_task_get_step (task, MS (15))->activity, ==, TRACE_QUEUED);
  assert_description (describe_stack (trace_task_get_step (task, MS (15))->stack),
                      "parse:10 < fetch:10 (retries = 2) < load_page:21 (n = 3, ratio = 0.5)");
  g_assert_cmpint (trace_task_get_step (trace_history_get_task (history, 7), MS (135))->activity,
                   ==, TRACE_CANCELLED);
  assert_description (describe_troubles (model), "unread save page.c:23 ×1\n"
                                                 "slow load_page page.c:21 ×1\n"
                                                 "unfinished promise page.c:19 ×1\n");
}

static void
assert_is_version_1 (TraceModel *model)
{
  g_autoptr (TraceModel) original = read_text (version_1, NULL);
  g_autofree char *expected = describe_events (original);

  assert_description (describe_events (model), expected);
}

static void
assert_opens_the_same (const char *text)
{
  const gsize pieces[] = { 1, 7, 65536 };

  g_assert_cmpstr (text, !=, version_1);
  for (gsize i = 0; i < G_N_ELEMENTS (pieces); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (TraceModel) model = read_pieces (text, strlen (text), pieces[i], &error);

      g_assert_no_error (error);
      assert_is_version_1 (model);
    }
}

static void
test_respelled (gconstpointer data)
{
  const char *const *change = data;
  g_autoptr (GString) text = g_string_new (version_1);

  g_string_replace (text, change[1], change[2], 0);
  assert_opens_the_same (text->str);
}

static void
reverse_keys (JsonObject *object)
{
  g_autoptr (GList) keys = g_list_reverse (json_object_get_members (object));

  for (const GList *link = keys; link != NULL; link = link->next)
    {
      g_autofree char *key = g_strdup (link->data);
      JsonNode *value = json_object_dup_member (object, key);

      if (JSON_NODE_HOLDS_OBJECT (value))
        reverse_keys (json_node_get_object (value));
      json_object_remove_member (object, key);
      json_object_set_member (object, key, value);
    }
}

static void
test_reindented_with_keys_reversed (void)
{
  g_autoptr (JsonNode) root = json_from_string (version_1, NULL);
  JsonArray *events = json_node_get_array (root);
  g_autofree char *text = NULL;

  for (guint i = 0; i < json_array_get_length (events); i++)
    reverse_keys (json_array_get_object_element (events, i));
  text = json_to_string (root, TRUE);
  g_assert_true (strstr (text, "\"args\"") < strstr (text, "\"ph\""));
  assert_opens_the_same (text);
}

static void
test_saved_opens_the_same (void)
{
  g_autoptr (TraceModel) model = read_text (version_1, NULL);
  g_autoptr (TraceModel) loaded = NULL;
  g_autofree char *path = scratch_path ("saved.json");

  g_assert_true (save_path (model, path, NULL));
  loaded = load_path (path, NULL);
  assert_is_version_1 (loaded);
}

static void
test_saved_in_mid_run_is_whole (void)
{
  g_autoptr (TraceModel) model = trace_model_new ();
  g_autoptr (TraceModel) loaded = NULL;
  g_autofree char *path = scratch_path ("early.json");

  PLAY (model, AT (0, 1, AW_EVENT_TASK_START, .task = 1));
  g_assert_true (save_path (model, path, NULL));
  loaded = load_path (path, NULL);
  g_assert_false (trace_model_get_history (loaded)->finished);
  g_assert_false (trace_model_get_history (loaded)->cut_short);
  assert_description (describe_troubles (loaded), "");
}

static void
test_failed_save_keeps_the_old_file (void)
{
  g_autoptr (TraceModel) model = read_text (version_1, NULL);
  g_autofree char *path = scratch_path ("old.json");
  g_autoptr (GError) error = NULL;
  struct rlimit limit;

  g_assert_true (g_file_set_contents (path, "old", -1, NULL));
  signal (SIGXFSZ, SIG_IGN);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &limit));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 1000, limit.rlim_max }));
  save_path (model, path, &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &limit));

  g_assert_nonnull (error);
  assert_description (read_file (path), "old");
}

static void
test_cut_at_any_byte (void)
{
  const char *header_end = strstr (version_1, "}}") + 2;
  gsize n_whole = 0;

  for (const char *end = header_end; end < strstr (version_1, "\"finish\""); end++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (TraceModel) model = read_pieces (version_1, end - version_1, 65536, &error);

      n_whole +=
          end[-1] == '}' && end[-2] == '}' &&
          !g_str_has_prefix (g_strrstr_len (version_1, end - version_1, "{\"ph"), "{\"ph\":\"M\"");
      g_assert_no_error (error);
      g_assert_false (trace_model_get_history (model)->finished);
      g_assert_true (trace_model_get_history (model)->cut_short);
      /* One more marks the cut. */
      g_assert_cmpuint (trace_model_get_history (model)->events.end, ==, n_whole + 1);
    }
  g_assert_cmpuint (n_whole, ==, 36);
}

static void
assert_refused (const char *text, TraceError code, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (read_text (text, &error));
  g_assert_error (error, TRACE_ERROR, (int) code);
  assert_contains (error->message, cause);
}

static void
test_names_the_cause (void)
{
  assert_refused ("", TRACE_ERROR_EMPTY, "empty");
  assert_refused ("\xef\xbb\xbf [ ]\r\n", TRACE_ERROR_EMPTY, "empty");
  assert_refused ("\x89PNG", TRACE_ERROR_FOREIGN, "not an Await trace");
  assert_refused ("\xff\xfe[", TRACE_ERROR_FOREIGN, "UTF-8");
  assert_refused ("{\"traceEvents\":[]}", TRACE_ERROR_FOREIGN, "not an Await trace");
  assert_refused ("[" LOG_EVENT "}]", TRACE_ERROR_FOREIGN, "not a trace that Await recorded");
  assert_refused ("[{\"name\":\"await_trace\",\"args\":{\"version\":2}}]", TRACE_ERROR_NEWER,
                  "of version 2");
  assert_refused (HEADER "\n{\"ph\" \"i\"}]", TRACE_ERROR_DAMAGED, "Line 3: An event is not valid");
  assert_refused (HEADER LOG_EVENT "}]x", TRACE_ERROR_DAMAGED, "Line 2: There is stray text");
  assert_refused (HEADER LOG_EVENT "e99}]", TRACE_ERROR_DAMAGED, "no valid “ts”");
  assert_refused (HEADER LOG_EVENT ",\"args\":{\"line\":-1}}]", TRACE_ERROR_DAMAGED, "“line”");
  assert_refused (HEADER LOG_EVENT ",\"args\":{\"text\":7}}]", TRACE_ERROR_DAMAGED, "“text”");
  assert_refused (HEADER "{\"ph\":\"i\",\"cat\":\"Log\",\"args\":{\"task\":1}}]",
                  TRACE_ERROR_DAMAGED, "“cat”");
  assert_refused ("[{\"name\":\"await_trace\",\"args\":{\"version\":\"1\"}}]", TRACE_ERROR_DAMAGED,
                  "“version”");
}

/* An event whose "x" is so many of @open, then @middle, then so many of @close. */
static char *
create_trace (const char *open, const char *middle, const char *close, guint count)
{
  GString *text = g_string_new (HEADER LOG_EVENT ",\"x\":");

  for (guint i = 0; i < count; i++)
    g_string_append (text, open);
  g_string_append (text, middle);
  for (guint i = 0; i < count; i++)
    g_string_append (text, close);
  return g_string_free (g_string_append (text, "}]"), FALSE);
}

static void
assert_limit (char *within, char *beyond, const char *cause)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TraceModel) model = read_text (within, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (trace_model_get_history (model)->events.end, ==, 1);
  assert_refused (beyond, TRACE_ERROR_TOO_LARGE, cause);
  g_free (within);
  g_free (beyond);
}

static char *
create_list (guint n_values)
{
  g_autoptr (GString) list = g_string_new ("0");

  for (guint i = 1; i < n_values; i++)
    g_string_append (list, ",0");
  return create_trace ("[", list->str, "]", 1);
}

static void
test_limits_of_an_event (void)
{
  assert_limit (create_trace ("[", "0", "]", TRACE_MAX_NESTING - 1),
                create_trace ("[", "0", "]", TRACE_MAX_NESTING), "32 levels");
  assert_limit (create_trace (" ", "0", "", TRACE_MAX_EVENT_SIZE - 100),
                create_trace (" ", "0", "", TRACE_MAX_EVENT_SIZE), "1048576 bytes");
  assert_limit (create_list (TRACE_MAX_VALUES - 5), create_list (TRACE_MAX_VALUES), "1000 values");
}

/* Their outlines are more than the reader keeps. */
static void
test_each_event_has_other_keys (void)
{
  g_autoptr (GString) text = g_string_new (HEADER);
  g_autoptr (TraceModel) model = NULL;
  const TraceSeries *events;

  for (int i = 0; i < 2000; i++)
    g_string_append_printf (text, LOG_EVENT ",\"%*s\":0,\"args\":{\"ref\":%d}},", i, "", i);
  model = read_text (text->str, NULL);
  events = &trace_model_get_history (model)->events;
  for (int i = 0; i < 2000; i++)
    g_assert_cmpuint (((TraceEvent *) trace_series_at (events, i))->id, ==, i);
}

static void
test_damaged_stream_keeps_its_beginning (void)
{
  static const char text[] = HEADER LOG_EVENT "}, oops";
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (text, strlen (text), NULL);
  g_autoptr (TraceModel) model = trace_model_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  trace_file_follow_async (model, stream, NULL, keep_result_cb, &result);
  g_assert_false (trace_file_follow_finish (wait_for_result (&result), &error));
  g_assert_error (error, TRACE_ERROR, TRACE_ERROR_DAMAGED);
  g_assert_true (g_input_stream_is_closed (stream));

  trace_model_flush (model);
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (trace_model_get_log (model))), ==, 1);
  g_assert_true (trace_model_get_history (model)->cut_short);
}

static void
test_limit_of_a_file (void)
{
  g_autofree char *path = scratch_path ("sparse.json");
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_set_contents (path, version_1, -1, NULL));
  g_assert_no_errno (truncate (path, TRACE_MAX_FILE_SIZE + 1));
  g_assert_null (load_path (path, &error));
  g_assert_error (error, TRACE_ERROR, TRACE_ERROR_TOO_LARGE);
  assert_contains (error->message, "1 GiB");
}

typedef struct
{
  GAsyncResult *result;
  GCancellable *cancellable;
  int pipe;
} Slow;

static void
cancel_on_progress_cb (goffset n_read, goffset size, gpointer data)
{
  Slow *slow = data;

  g_assert_false (g_cancellable_is_cancelled (slow->cancellable));
  if (n_read == sizeof HEADER - 1)
    {
      g_cancellable_cancel (slow->cancellable);
      g_assert_cmpint (write (slow->pipe, " ", 1), ==, 1);
    }
}

/* A pipe stands in for a file that takes long. */
static void
test_progress_and_cancel (void)
{
  g_autofree char *path = scratch_path ("pipe");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  Slow slow = { NULL, cancellable, -1 };

  g_assert_no_errno (mkfifo (path, 0600));
  slow.pipe = g_open (path, O_RDWR, 0);
  g_assert_cmpint (write (slow.pipe, HEADER, sizeof HEADER - 1), ==, sizeof HEADER - 1);

  trace_file_load_async (file, cancellable, cancel_on_progress_cb, keep_result_cb, &slow);
  g_assert_null (trace_file_load_finish (wait_for_result (&slow.result), &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_object_unref (slow.result);
  close (slow.pipe);
}

int
main (int argc, char **argv)
{
  static const char *const respellings[][3] = {
    { "/reader/crlf", "\n", "\r\n" },
    { "/reader/byte-order-mark", "[\n", "\xef\xbb\xbf[\n" },
    { "/reader/one-line", "\n", "" },
    { "/reader/escapes", "é\\\"</b> 🙂\\u0009", "\\u00E9\\\"<\\/b> \\ud83d\\ude42\\t" },
    { "/reader/numbers-with-a-point", "\"tid\":1,", "\"tid\":1.0," },
    { "/reader/unknown-keys", "\"pid\"", "\"x-1\":[null,true,{\"ts\":-1e3}],\"pid\"" },
    { "/reader/unknown-events", "}},\n", "}},{\"ph\":\"C\",\"name\":\"memory\"}," },
    { "/reader/no-closing-bracket", "\n]\n", "" },
  };

  g_test_init (&argc, &argv, NULL);
  version_1_path = g_test_build_filename (G_TEST_DIST, "trace", "version-1.json", NULL);
  version_1 = read_file (version_1_path);

  g_test_add_func ("/reader/version-1", test_version_1);
  for (gsize i = 0; i < G_N_ELEMENTS (respellings); i++)
    g_test_add_data_func (respellings[i][0], respellings[i], test_respelled);
  g_test_add_func ("/reader/reindented-with-keys-reversed", test_reindented_with_keys_reversed);
  g_test_add_func ("/reader/saved-opens-the-same", test_saved_opens_the_same);
  g_test_add_func ("/reader/saved-in-mid-run-is-whole", test_saved_in_mid_run_is_whole);
  g_test_add_func ("/reader/failed-save-keeps-the-old-file", test_failed_save_keeps_the_old_file);
  g_test_add_func ("/reader/cut-at-any-byte", test_cut_at_any_byte);
  g_test_add_func ("/reader/names-the-cause", test_names_the_cause);
  g_test_add_func ("/reader/limits-of-an-event", test_limits_of_an_event);
  g_test_add_func ("/reader/each-event-has-other-keys", test_each_event_has_other_keys);
  g_test_add_func ("/reader/damaged-stream-keeps-its-beginning",
                   test_damaged_stream_keeps_its_beginning);
  g_test_add_func ("/reader/limit-of-a-file", test_limit_of_a_file);
  g_test_add_func ("/reader/progress-and-cancel", test_progress_and_cancel);
  return g_test_run ();
}
