/* AW_TRACE, on a program of its own. */

#include "helpers.h"

#include <gio/gunixinputstream.h>
#include <glib-unix.h>
#include <glib/gstdio.h>
#include <json-glib/json-glib.h>
#include <sys/resource.h>

#define PIPE_PATH "/dev/fd/3"
#define SIZE_LIMIT 4000
#define NOBODY 65534

typedef struct
{
  char *path; /* of the trace */
  const char *program;
  GSubprocessLauncher *launcher;
  char *output; /* stdout and stderr */
} Fixture;

static char *subject;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->path = scratch_path ("run 1.json");
  self->program = subject;
  self->launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                 G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_subprocess_launcher_setenv (self->launcher, "AW_TRACE", self->path, TRUE);
  g_subprocess_launcher_setenv (self->launcher, "LC_ALL", "C", TRUE);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_free (self->path);
  g_free (self->output);
  g_clear_object (&self->launcher);
}

static GSubprocess *
start (Fixture *self, const char *scene)
{
  g_autoptr (GError) error = NULL;
  GSubprocess *process =
      g_subprocess_launcher_spawn (self->launcher, &error, self->program, scene, NULL);

  g_assert_no_error (error);
  return process;
}

/* Until the program has logged its first line. */
static GSubprocess *
start_waiting (Fixture *self)
{
  GSubprocess *process = start (self, "wait");
  char byte;

  g_assert_cmpint (
      g_input_stream_read (g_subprocess_get_stdout_pipe (process), &byte, 1, NULL, NULL), ==, 1);
  return process;
}

/* Whatever became of the trace, the program must run to its end. */
static void
finish (Fixture *self, GSubprocess *process)
{
  g_autoptr (GBytes) input = g_bytes_new (NULL, 0);
  g_autoptr (GBytes) output = NULL;

  g_assert_true (g_subprocess_communicate (process, input, NULL, &output, NULL, NULL));
  g_free (self->output);
  self->output = g_strndup (g_bytes_get_data (output, NULL), g_bytes_get_size (output));
  assert_contains (self->output, "] last\n");
  g_assert_true (g_subprocess_get_successful (process));
  g_object_unref (process);
}

static void
run (Fixture *self, const char *scene)
{
  finish (self, start (self, scene));
}

static void
assert_one_complaint (Fixture *self, const char *cause)
{
  assert_contains (self->output, cause);
  g_assert_true (strstr (self->output, "Await: ") == g_strrstr (self->output, "Await: "));
}

static char *
join_lines (TraceModel *model)
{
  GListModel *log = G_LIST_MODEL (trace_model_get_log (model));
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < g_list_model_get_n_items (log); i++)
    {
      g_autoptr (TraceLine) line = g_list_model_get_item (log, i);

      g_string_append_printf (text, "%s;", line->text);
    }
  return g_string_free (text, FALSE);
}

static void
assert_trace (Fixture *self, gboolean finished, const char *first_lines)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TraceModel) model = load_path (self->path, &error);
  g_autofree char *lines = NULL;

  g_assert_no_error (error);
  g_assert_cmpint (trace_model_get_history (model)->finished, ==, finished);
  lines = join_lines (model);
  lines[strnlen (lines, strlen (first_lines))] = '\0';
  g_assert_cmpstr (lines, ==, first_lines);
}

/* What the Trace Event Format asks of the phases that we use. A missing member is a critical. */
static void
assert_follows_the_format (const char *path)
{
  g_autofree char *text = read_file (path);
  g_autoptr (JsonNode) root = json_from_string (text, NULL);
  JsonArray *events = json_node_get_array (root);
  struct
  {
    double time;
    int depth;
  } threads[32] = { 0 };
  int n_open_tasks = 0;

  for (guint i = 0; i < json_array_get_length (events); i++)
    {
      JsonObject *event = json_array_get_object_element (events, i);
      char phase = json_object_get_string_member (event, "ph")[0];
      gint64 thread = json_object_get_int_member (event, "tid");

      g_assert_nonnull (strchr ("MBEbei", phase));
      g_assert_nonnull (json_object_get_string_member (event, "name"));
      g_assert_nonnull (json_object_get_object_member (event, "args"));
      g_assert_cmpint (json_object_get_int_member (event, "pid"), >, 0);
      g_assert_true (thread > 0 && thread < (gint64) G_N_ELEMENTS (threads));
      if (phase == 'M')
        continue;

      g_assert_nonnull (json_object_get_string_member (event, "cat"));
      g_assert_cmpfloat (json_object_get_double_member (event, "ts"), >=, threads[thread].time);
      threads[thread].time = json_object_get_double_member (event, "ts");
      threads[thread].depth += (phase == 'B') - (phase == 'E');
      g_assert_cmpint (threads[thread].depth, >=, 0);
      n_open_tasks += (phase == 'b') - (phase == 'e');
      g_assert_cmpint (json_object_has_member (event, "id"), ==, phase == 'b' || phase == 'e');
    }
  g_assert_cmpint (n_open_tasks, ==, 0);
  g_assert_false (g_regex_match_simple ("\"ts\":(?!\\d+\\.\\d{3},)", text, 0, 0));
}

static void
test_threads_make_valid_json (Fixture *self, gconstpointer data)
{
  g_autoptr (TraceModel) model = NULL;
  const GPtrArray *threads;

  run (self, "threads");
  assert_follows_the_format (self->path);
  model = load_path (self->path, NULL);
  g_assert_true (trace_model_get_history (model)->finished);
  g_assert_cmpuint (trace_model_get_history (model)->tasks->len, ==, 4);
  threads = trace_model_get_history (model)->threads;
  g_assert_cmpstr (((TraceThread *) threads->pdata[0])->name, ==, "main");
  g_assert_cmpstr (((TraceThread *) threads->pdata[1])->name, ==, "pool");
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (trace_model_get_log (model))), ==, 802);
}

static void
test_odd_text_stays_text (Fixture *self, gconstpointer data)
{
  g_autofree char *text = NULL;

  run (self, "odd-text");
  text = read_file (self->path);
  /* A long line is cut between characters, and so gets no replacement character. */
  g_assert_null (strstr (text, "\\u0001\xef\xbf\xbd"));
  assert_follows_the_format (self->path);
  assert_trace (self, TRUE, "first;\"quoted\" \\ <b>\n\t日本語 \xef\xbf\xbd;\1\1\1");
}

static void
test_replaces_a_longer_trace (Fixture *self, gconstpointer data)
{
  run (self, "threads");
  run (self, NULL);
  assert_trace (self, TRUE, "first;last;");
}

static void
test_crash_loses_nothing (Fixture *self, gconstpointer data)
{
  g_autoptr (GSubprocess) process = start (self, "crash");

  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  g_assert_true (g_subprocess_get_if_signaled (process));
  assert_trace (self, FALSE, "first;");
}

static void
test_child_leaves_it_alone (Fixture *self, gconstpointer scene)
{
  run (self, scene);
  g_assert_null (strstr (self->output, "Await: "));
  assert_follows_the_format (self->path);
  assert_trace (self, TRUE, "first;last;");
}

static void
test_second_process_leaves_it_alone (Fixture *self, gconstpointer data)
{
  GSubprocess *first = start_waiting (self);

  run (self, "threads");
  assert_one_complaint (self, "another process is recording to it");
  finish (self, first);
  assert_trace (self, TRUE, "first;last;");
}

/* The kernel marks a set-group-ID program as it does a set-user-ID one, and this one gains only the
 * group of nobody. */
static void
test_privileged_program_ignores_it (Fixture *self, gconstpointer data)
{
  g_autofree char *path = scratch_path ("privileged");
  g_autoptr (GFile) original = g_file_new_for_path (subject);
  g_autoptr (GFile) copy = g_file_new_for_path (path);

  g_assert_true (g_file_copy (original, copy, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  if (chown (path, -1, NOBODY) != 0)
    {
      g_test_skip ("Only root can make the program");
      return;
    }
  g_assert_no_errno (g_chmod (path, 02750));

  self->program = path;
  run (self, "privilege");
  if (strstr (self->output, "secure: 1") == NULL)
    g_test_skip ("This system ignores the set-group-ID bit");
  else
    g_assert_false (g_file_test (self->path, G_FILE_TEST_EXISTS));
}

static void
test_missing_folder (Fixture *self, gconstpointer data)
{
  g_autofree char *path = scratch_path ("missing/run.json");

  g_subprocess_launcher_setenv (self->launcher, "AW_TRACE", path, TRUE);
  run (self, NULL);
  assert_one_complaint (self, "missing/run.json\": No such file or directory");
}

static void
test_full_disk (Fixture *self, gconstpointer data)
{
  g_subprocess_launcher_setenv (self->launcher, "AW_TRACE", "/dev/full", TRUE);
  run (self, "threads");
  assert_one_complaint (self, "No space left on device");
}

static void
limit_file_size (gpointer unused)
{
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ SIZE_LIMIT, SIZE_LIMIT });
}

static void
test_room_ends_in_mid_run (Fixture *self, gconstpointer data)
{
  g_subprocess_launcher_set_child_setup (self->launcher, limit_file_size, NULL, NULL);
  run (self, "threads");
  assert_one_complaint (self, "File too large");
  assert_trace (self, FALSE, "first;");
}

/* GIO ignores SIGPIPE, which a child would inherit. */
static void
restore_sigpipe (gpointer unused)
{
  signal (SIGPIPE, SIG_DFL);
}

static GInputStream *
record_to_pipe (Fixture *self)
{
  int ends[2];

  g_assert_true (g_unix_open_pipe (ends, FD_CLOEXEC, NULL));
  g_subprocess_launcher_take_fd (self->launcher, ends[1], 3);
  g_subprocess_launcher_setenv (self->launcher, "AW_TRACE", PIPE_PATH, TRUE);
  g_subprocess_launcher_set_child_setup (self->launcher, restore_sigpipe, NULL, NULL);
  return g_unix_input_stream_new (ends[0], TRUE);
}

static void
test_pipe_closes (Fixture *self, gconstpointer data)
{
  GInputStream *stream = record_to_pipe (self);
  GSubprocess *process = start_waiting (self);

  g_object_unref (stream);
  finish (self, process);
  assert_one_complaint (self, "Broken pipe");
}

static void
test_pipe_is_followed_live (Fixture *self, gconstpointer data)
{
  g_autoptr (GInputStream) stream = record_to_pipe (self);
  g_autoptr (TraceModel) model = trace_model_new ();
  g_autoptr (GAsyncResult) result = NULL;
  GSubprocess *process = start_waiting (self);

  g_clear_object (&self->launcher);
  trace_file_follow_async (model, stream, NULL, keep_result_cb, &result);
  while (trace_model_get_history (model)->events.end == 0)
    {
      g_thread_yield ();
      trace_model_flush (model);
    }
  assert_description (join_lines (model), "first;");

  finish (self, process);
  g_assert_true (trace_file_follow_finish (wait_for_result (&result), NULL));
  trace_model_flush (model);
  assert_description (join_lines (model), "first;last;");
  g_assert_true (trace_model_get_history (model)->finished);
}

static void
add (const char *path, void (*test) (Fixture *, gconstpointer), const char *scene)
{
  g_test_add (path, Fixture, scene, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  subject = g_test_build_filename (G_TEST_BUILT, "trace", "subject", NULL);
  add ("/writer/threads-make-valid-json", test_threads_make_valid_json, NULL);
  add ("/writer/odd-text-stays-text", test_odd_text_stays_text, NULL);
  add ("/writer/replaces-a-longer-trace", test_replaces_a_longer_trace, NULL);
  add ("/writer/crash-loses-nothing", test_crash_loses_nothing, NULL);
  add ("/writer/spawned-child-leaves-it-alone", test_child_leaves_it_alone, "spawn");
  add ("/writer/forked-child-leaves-it-alone", test_child_leaves_it_alone, "fork");
  add ("/writer/second-process-leaves-it-alone", test_second_process_leaves_it_alone, NULL);
  add ("/writer/privileged-program-ignores-it", test_privileged_program_ignores_it, NULL);
  add ("/writer/missing-folder", test_missing_folder, NULL);
  add ("/writer/full-disk", test_full_disk, NULL);
  add ("/writer/room-ends-in-mid-run", test_room_ends_in_mid_run, NULL);
  add ("/writer/pipe-closes", test_pipe_closes, NULL);
  add ("/writer/pipe-is-followed-live", test_pipe_is_followed_live, NULL);
  return g_test_run ();
}
