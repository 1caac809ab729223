/* A child process's output, and each way in which it can end. */
#include "lab-process.h"

#include <signal.h>

typedef struct
{
  GPtrArray *lines;
  /* It fires at the line "stop". */
  GCancellable *stop;
  GError *error;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->lines = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->stop = g_cancellable_new ();
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_ptr_array_unref (self->lines);
  g_object_unref (self->stop);
  g_clear_error (&self->error);
}

static void
line_cb (const char *line, gpointer data)
{
  Fixture *self = data;

  g_ptr_array_add (self->lines, g_strdup (line));
  if (g_str_equal (line, "stop"))
    g_cancellable_cancel (self->stop);
}

static void
run (Fixture *self, const char *const *argv)
{
  g_autoptr (GSubprocessLauncher) launcher = lab_process_launcher_new ();
  gboolean succeeded =
      aw_block_on (lab_process_run (launcher, argv, line_cb, self, self->stop, &self->error));

  g_assert_cmpint (succeeded, ==, self->error == NULL);
}

#define run_script(self, script) run (self, (const char *[]){ "sh", "-c", script, NULL })
#define assert_lines(self, ...)                                                                    \
  g_assert_cmpstrv ((char **) (self)->lines->pdata, ((const char *[]){ __VA_ARGS__, NULL }))

static void
test_lines (Fixture *self, gconstpointer data)
{
  run_script (self, "echo out; echo error >&2; read x || echo; printf 'a\\377\\0z'");
  g_assert_no_error (self->error);
  assert_lines (self, "out", "error", "", "a\uFFFD\uFFFDz");
}

static void
test_long_line_splits_between_characters (Fixture *self, gconstpointer data)
{
  g_autofree char *first = g_strdup_printf ("%04095d語", 0);

  run_script (self, "printf '%04095d語語\\n' 0");
  assert_lines (self, first, "語");
}

static void
test_missing_program (Fixture *self, gconstpointer data)
{
  run (self, (const char *[]){ "/no/such/program", NULL });
  g_assert_error (self->error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT);
}

/* The sleep has the pipe, so the run cannot end while it lives. */
static void
test_leftovers_are_killed (Fixture *self, gconstpointer data)
{
  run_script (self, "sleep 1000 & exit 3");
  g_assert_error (self->error, G_SPAWN_EXIT_ERROR, 3);
}

static void
test_killing_its_own_group (Fixture *self, gconstpointer data)
{
  run_script (self, "kill -KILL 0");
  g_assert_cmpstr (self->error->message, ==, "Ended by signal 9: Killed");
}

static void
test_stop_reaches_a_process_out_of_its_group (Fixture *self, gconstpointer data)
{
  run_script (self, "exec setsid sh -c 'echo stop; exec sleep 1000'");
  g_assert_error (self->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_stop_does_not_wait_for_a_daemon (Fixture *self, gconstpointer data)
{
  run_script (self, "setsid sh -c 'echo $$; echo stop; exec sleep 1000' & wait");
  g_assert_no_errno (kill ((pid_t) g_ascii_strtoll (self->lines->pdata[0], NULL, 10), SIGKILL));
  g_assert_error (self->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
add (const char *path, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add ("/process/lines", test_lines);
  add ("/process/long-line-splits-between-characters", test_long_line_splits_between_characters);
  add ("/process/missing-program", test_missing_program);
  add ("/process/leftovers-are-killed", test_leftovers_are_killed);
  add ("/process/killing-its-own-group", test_killing_its_own_group);
  add ("/process/stop-reaches-a-process-out-of-its-group",
       test_stop_reaches_a_process_out_of_its_group);
  add ("/process/stop-does-not-wait-for-a-daemon", test_stop_does_not_wait_for_a_daemon);
  return g_test_run ();
}
