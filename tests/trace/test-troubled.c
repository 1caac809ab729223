/* From a compiled program, through its trace or a debugger, to its own lines. */

#include "helpers.h"

static char *program;

static guint
find_line (const char *comment)
{
  g_autofree char *source =
      read_file (g_test_get_filename (G_TEST_DIST, "trace", "troubled.c", NULL));
  g_autofree char *mark = g_strdup_printf ("/* %s */", comment);
  const char *found = strstr (source, mark);
  guint line = 1;

  g_assert_nonnull (found);
  for (const char *c = source; c < found; c++)
    line += *c == '\n';
  return line;
}

/* @pattern is a regular expression, in which %u is the line with @comment. */
static void
assert_tells (const char *text, const char *pattern, const char *comment)
{
  g_autofree char *expression = g_strdup_printf (pattern, find_line (comment));

  if (!g_regex_match_simple (expression, text, G_REGEX_MULTILINE, 0))
    g_error ("“%s” is not in:\n%s", expression, text);
}

static char *
run (const char *variable, const char *value, const char *const *argv)
{
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), variable, value, TRUE);
  g_autoptr (GError) error = NULL;
  char *complaints = NULL;

  g_spawn_sync (NULL, (char **) argv, environment, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL,
                NULL, NULL, NULL, &complaints, NULL, &error);
  g_assert_no_error (error);
  return complaints;
}

static void
test_trace_names_the_lines (void)
{
  g_autofree char *path = scratch_path ("troubled.json");
  g_autoptr (TraceModel) model = NULL;
  g_autofree char *troubles = NULL;
  g_autofree char *stack = NULL;
  const TraceHistory *history;

  g_free (run ("AW_TRACE", path, (const char *[]){ program, NULL }));
  model = load_path (path, NULL);
  history = trace_model_get_history (model);

  troubles = describe_troubles (model);
  assert_tells (troubles, "^slow block .*troubled.c:%u ", "slow");
  assert_tells (troubles, "^unread save .*troubled.c:%u ", "unread");
  assert_tells (troubles, "^unfinished fetch .*troubled.c:%u ", "stuck");
  assert_tells (troubles, "^unfinished promise .*troubled.c:%u ", "promise");

  stack = describe_stack (trace_task_get_step (history->tasks->pdata[1], history->end)->stack);
  assert_tells (stack, "^fetch:%u \\([^)]*retries = 2[^)]*\\) < load", "stuck");
  assert_tells (stack, " < load:%u \\([^)]*ratio = 0.5[^)]*\\)$", "caller");
}

static void
test_debugger_prints_the_tasks (void)
{
  g_autofree char *output =
      run ("DEBUGINFOD_URLS", "",
           (const char *[]){ "gdb", "-nx", "-batch", "-ex", "set breakpoint pending on", "-ex",
                             "break aw_log_at", "-ex", "run", "-ex", "call aw_print_tasks ()",
                             program, NULL });

  assert_tells (output, "^Task load, started at .*troubled.c:%u,", "start");
  assert_tells (output, "^  fetch \\(.*retries = 2.*\\) at .*troubled.c:%u\n  load ", "stuck");
  assert_tells (output, "^  load \\(.*ratio = 0.5.*\\) at .*troubled.c:%u\n1 suspended task$",
                "caller");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  program = g_test_build_filename (G_TEST_BUILT, "trace", "troubled", NULL);
  g_test_add_func ("/troubled/trace-names-the-lines", test_trace_names_the_lines);
  g_test_add_func ("/troubled/debugger-prints-the-tasks", test_debugger_prints_the_tasks);
  return g_test_run ();
}
