/* The real program, as a shell sees it. */
#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

/* Only a broken test waits this long. */
#define PATIENCE_MS 20000

#define ARGS(...) ((const char *[]){ __VA_ARGS__, NULL })

typedef struct
{
  GSubprocess *process;
  GDataInputStream *lines;
  /* Standard output and error, so far. */
  GString *output;
} Lab;

static void
lab_free (Lab *self)
{
  g_object_unref (self->process);
  g_object_unref (self->lines);
  g_string_free (self->output, TRUE);
  g_rc_box_release (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Lab, lab_free)

static Lab *
launch (gboolean with_display, const char *const *arguments)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) argv = NULL;
  Lab *self = g_rc_box_new (Lab);

  g_strv_builder_add (builder, g_test_get_filename (G_TEST_BUILT, "../app/await-lab", NULL));
  g_strv_builder_addv (builder, (const char **) arguments);
  argv = g_strv_builder_end (builder);

  g_subprocess_launcher_setenv (launcher, "LC_ALL", "C", TRUE);
  g_subprocess_launcher_unsetenv (launcher, "LANGUAGE");
  g_subprocess_launcher_setenv (launcher, "G_DEBUG", "fatal-criticals", TRUE);
  if (!with_display)
    g_subprocess_launcher_unsetenv (launcher, "DISPLAY");

  self->process = g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, NULL);
  g_assert_nonnull (self->process);
  self->lines = g_data_input_stream_new (g_subprocess_get_stdout_pipe (self->process));
  self->output = g_string_new (NULL);
  return self;
}

static gboolean
read_line (Lab *self)
{
  g_autofree char *line = g_data_input_stream_read_line (self->lines, NULL, NULL, NULL);

  if (line != NULL)
    g_string_append_printf (self->output, "%s\n", line);
  return line != NULL;
}

static void
read_until (Lab *self, const char *text)
{
  while (strstr (self->output->str, text) == NULL)
    if (!read_line (self))
      g_error ("The output ended without “%s”:\n%s", text, self->output->str);
}

static void
assert_ends (Lab *self, int status, const char *pattern)
{
  while (read_line (self))
    ;
  g_assert_true (g_subprocess_wait (self->process, NULL, NULL));

  if (!g_regex_match_simple (pattern, self->output->str, G_REGEX_DOTALL, 0) ||
      !g_subprocess_get_if_exited (self->process) ||
      g_subprocess_get_exit_status (self->process) != status)
    g_error ("Wanted status %d and %s, but the wait status is %#x after:\n%s", status, pattern,
             g_subprocess_get_status (self->process), self->output->str);
}

static void
check (gboolean with_display, const char *const *arguments, int status, const char *pattern)
{
  g_autoptr (Lab) lab = launch (with_display, arguments);

  assert_ends (lab, status, pattern);
}

static void
test_information (void)
{
  check (FALSE, ARGS ("--list"), 0, "^sample +Await and return\n(.*\n)?block +\\w");
  check (FALSE, ARGS ("--version"), 0, "^await-lab \\d+\\.\\d+\\.\\d+\n$");
  check (FALSE, ARGS ("--help"), 0, "--list.*--run=ID.*--autoquit.*--headless");
}

static void
test_mistakes (void)
{
  check (FALSE, ARGS ("--run", "nope"), 2, "no lesson “nope”.*sample, .*event-loop");
  check (FALSE, ARGS ("--run", "sample", "--set", "x=1"), 2, "no input “x”.*delay");
  check (FALSE, ARGS ("--run", "sample", "--set", "delay=-1"), 2, "whole number from 0");
  check (FALSE, ARGS ("--run", "sample", "--set", "delay"), 2, "whole number from 0");
  check (FALSE, ARGS ("--set", "delay=1"), 2, "--set needs --run");
  check (FALSE, ARGS ("--headless"), 2, "--headless needs --run");
  check (FALSE, ARGS ("--autoquit"), 2, "--autoquit needs");
  check (FALSE, ARGS ("--run", "sample", "file"), 2, "not both");
  check (FALSE, ARGS ("--run", "close-window", "--headless"), 2, "opens a window");
  check (FALSE, ARGS ("one", "two"), 2, "Only one file");
  check (FALSE, ARGS ("--run", "sample"), 1, "no display.*--headless");
}

static void
test_headless (void)
{
  g_autoptr (Lab) sample = launch (FALSE, ARGS ("--headless", "--run", "sample"));
  g_autoptr (Lab) loop = launch (FALSE, ARGS ("--headless", "--run", "event-loop"));

  assert_ends (sample, 0, "\\[tid:01] I'm main\n.*\\[tid:01] end await.*\\[tid:01] Done.\n$");
  assert_ends (loop, 0, "tid:(?!01)(\\d+)] I'm main\n.*tid:\\1] end await.*Done.\n$");
}

static void
test_autoquit (void)
{
  check (TRUE, ARGS ("--run", "block", "--set", "work=1", "--autoquit"), 0, "\\[tid:01] Done.\n$");
}

static void
test_interrupt (gconstpointer with_display)
{
  g_autoptr (Lab) lab =
      launch (with_display != NULL, ARGS ("--run", "sample", "--set", "delay=10000",
                                          with_display != NULL ? "--autoquit" : "--headless"));

  read_until (lab, "await 10000ms");
  g_subprocess_send_signal (lab->process, SIGINT);
  assert_ends (lab, 128 + SIGINT, "Cancelled.\n$");
}

static void
test_second_launch (void)
{
  g_autoptr (Lab) first = launch (TRUE, ARGS ("--run", "block", "--set", "work=1"));
  g_autoptr (Lab) cut_short = NULL;

  read_until (first, "Done.");
  check (TRUE, ARGS ("--run", "sample", "--set", "delay=7", "--autoquit"), 0,
         "await 7ms.*Done.\n$");
  check (TRUE, ARGS ("/dev/null"), 1, "Cannot open “null”");

  cut_short = launch (TRUE, ARGS ("--run", "sample", "--set", "delay=10000"));
  read_until (cut_short, "await 10000ms");
  g_subprocess_send_signal (first->process, SIGTERM);
  assert_ends (cut_short, 1, "Cancelled.\n$");

  /* The others' runs were in the first one's window, and their logs were not in its terminal. */
  assert_ends (first, 128 + SIGTERM, "^(?!.*I'm main)");
}

/* tests/on-display makes the cache folder, and removes it. */
static char *
write_program (const char *name, const char *body)
{
  g_autofree char *text =
      g_strdup_printf ("#include <await.h>\n#include <stdio.h>\nint main (void) { %s }\n", body);
  char *path = g_build_filename (g_get_user_cache_dir (), name, NULL);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

static void
test_files (void)
{
  g_autofree char *good = write_program ("good.c", "aw_block_on (aw_yield ()); aw_log (\"ran\");");
  g_autofree char *bad = write_program ("bad.c", "aw_yield ();");

  check (TRUE, ARGS (good, "--autoquit"), 0, "^(?!.*ran)");
  check (TRUE, ARGS ("--run-file", good, "--autoquit"), 0, "\\[tid:01] ran\n$");
  check (FALSE, ARGS ("--run-file", bad, "--headless"), 1,
         "bad.c:3:\\d+: error: .*did not compile");
  check (FALSE, ARGS ("--run-file", "gone.c", "--headless"), 1, "Cannot open “gone.c”");
  check (TRUE, ARGS ("--run-file", "gone.c", "--autoquit"), 1, "Cannot open “gone.c”");
  check (TRUE, ARGS ("gone.json", "--autoquit"), 1, "Cannot open “gone.json”");
}

static void
test_interrupt_program (void)
{
  g_autofree char *endless = write_program ("endless.c", "aw_log (\"looping\"); for (;;);");
  g_autoptr (Lab) lab = launch (FALSE, ARGS ("--run-file", endless, "--headless"));

  read_until (lab, "looping");
  g_subprocess_send_signal (lab->process, SIGINT);
  assert_ends (lab, 128 + SIGINT, "cancelled");
}

/* The program forks, and both halves hold a named pipe open for as long as they live. */
static void
test_killed_lab_leaves_nothing (gconstpointer signal)
{
  g_autofree char *program = write_program (
      "forks.c", "fopen (\"alive\", \"w\"); if (fork () == 0) aw_log (\"forked\"); pause ();");
  g_autofree char *pipe = g_build_filename (g_get_user_cache_dir (), "alive", NULL);
  g_autofree char *temporary = g_build_filename (g_get_user_cache_dir (), "temporary", NULL);
  g_autoptr (Lab) lab = NULL;
  GPollFD alive = { 0 };

  g_assert_no_errno (mkdir (temporary, 0700));
  g_assert_no_errno (mkfifo (pipe, 0600));
  alive.fd = open (pipe, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

  g_setenv ("TMPDIR", temporary, TRUE);
  lab = launch (FALSE, ARGS ("--run-file", program, "--headless"));
  g_unsetenv ("TMPDIR");
  read_until (lab, "forked");
  g_assert_cmpint (rmdir (temporary), !=, 0);

  g_subprocess_send_signal (lab->process, GPOINTER_TO_INT (signal));
  /* The Lab's own end may interrupt the wait, with SIGCHLD. */
  g_assert_cmpint (TEMP_FAILURE_RETRY (g_poll (&alive, 1, PATIENCE_MS)), ==, 1);
  for (int ms = 0; rmdir (temporary) != 0; ms++)
    {
      g_assert_cmpint (ms, <, PATIENCE_MS);
      g_usleep (G_TIME_SPAN_MILLISECOND);
    }

  close (alive.fd);
  unlink (pipe);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/command-line/information", test_information);
  g_test_add_func ("/command-line/mistakes", test_mistakes);
  g_test_add_func ("/command-line/headless", test_headless);
  g_test_add_func ("/command-line/autoquit", test_autoquit);
  g_test_add_data_func ("/command-line/interrupt/headless", NULL, test_interrupt);
  g_test_add_data_func ("/command-line/interrupt/window", "display", test_interrupt);
  g_test_add_func ("/command-line/second-launch", test_second_launch);
  g_test_add_func ("/command-line/files", test_files);
  g_test_add_func ("/command-line/interrupt/program", test_interrupt_program);
  g_test_add_data_func ("/command-line/killed-lab-leaves-nothing/term", GINT_TO_POINTER (SIGTERM),
                        test_killed_lab_leaves_nothing);
  g_test_add_data_func ("/command-line/killed-lab-leaves-nothing/kill", GINT_TO_POINTER (SIGKILL),
                        test_killed_lab_leaves_nothing);
  return g_test_run ();
}
