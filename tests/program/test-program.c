/* Saving, compiling and running the user's code, where something is amiss. */
#include "lab-program.h"

#include <await.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

#define BUILT_TOOLCHAIN g_test_get_filename (G_TEST_BUILT, "../app/toolchain-uninstalled.ini", NULL)

static char *folder;

static void
remove_path (gpointer path)
{
  remove (path);
  g_free (path);
}

/* The path, and its file, last until the end of the test. */
static const char *
name_file (const char *name)
{
  char *path = g_build_filename (folder, name, NULL);

  g_test_queue_destroy (remove_path, path);
  return path;
}

static const char *
write_file (const char *name, const char *text)
{
  const char *path = name_file (name);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

static void
printed_cb (LabProgram *program, const char *line, GString *output)
{
  g_string_append_printf (output, "%s\n", line);
}

static LabProgram *
start (const char *toolchain, const char *text)
{
  g_autoptr (LabDocument) document = lab_document_new ("a.c", text);
  g_autoptr (TraceModel) model = trace_model_new ();

  return lab_program_start (toolchain, document, model);
}

/* Takes the program. The pattern is for what it prints, and then its error or "Finished". */
static void
assert_ends (LabProgram *program, const char *pattern)
{
  g_autoptr (GString) output = g_string_new (NULL);
  const GError *error;

  g_signal_connect (program, "printed", G_CALLBACK (printed_cb), output);
  g_array_unref (aw_block_on (aw_signal_wait (program, "finished", NULL, NULL)));

  error = lab_program_get_error (program);
  g_string_append (output, error != NULL ? error->message : "Finished");
  if (!g_pattern_match_simple (pattern, output->str))
    g_error ("Wanted %s, but got:\n%s", pattern, output->str);
  g_object_unref (program);
}

#define check(toolchain, text, pattern) assert_ends (start (toolchain, text), pattern)

static void
test_broken_toolchain (void)
{
  const char *incomplete = write_file ("a.ini", "[Toolchain]\nawaitc=a\nhost=h\nincludes=\n");
  const char *misleading =
      write_file ("b.ini", "[Toolchain]\nawaitc=gone\nhost=h\nincludes=\nflags=\n");

  check ("/no/such.ini", "", "Cannot open “/no/such.ini”: *");
  check (incomplete, "", "Cannot open “*/a.ini”: *flags*");
  check (misleading, "", "*/gone*No such file*");
}

static void
test_cflags (void)
{
  static const char text[] = "#include <stdio.h>\nint main (void) { puts (WORDS); }";

  g_setenv ("CFLAGS", "-O0 '-DWORDS=\"two words\"'", TRUE);
  check (BUILT_TOOLCHAIN, text, "two words\nFinished");
  g_setenv ("CFLAGS", "-DWORDS='unclosed", TRUE);
  check (BUILT_TOOLCHAIN, text, "CFLAGS: *quote*");
  g_setenv ("CFLAGS", " ", TRUE);
  check (BUILT_TOOLCHAIN, text, "*a.c:2:*WORDS*It did not compile");
  g_unsetenv ("CFLAGS");
}

static void
test_undefined_function (void)
{
  check (BUILT_TOOLCHAIN, "int nowhere (void); int main (void) { return nowhere (); }",
         "*undefined symbol: nowhere\nExited with status 1");
}

static void
test_spoilt_trace (void)
{
  check (BUILT_TOOLCHAIN,
         "#include <unistd.h>\n"
         "int main (void) { for (int fd = 3; fd < 100; fd++) write (fd, \"?!\\n\", 3); }",
         "*stray text*\nFinished");
}

static void
restore_descriptors (gpointer old)
{
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, old));
}

/* Until the end of the test, only so many more descriptors can be opened. */
static void
limit_descriptors (gpointer spare)
{
  static struct rlimit old;
  int lowest_free = dup (STDOUT_FILENO);

  close (lowest_free);
  g_assert_no_errno (getrlimit (RLIMIT_NOFILE, &old));
  g_assert_no_errno (setrlimit (
      RLIMIT_NOFILE, &(struct rlimit){ lowest_free + GPOINTER_TO_INT (spare), old.rlim_max }));
  g_test_queue_destroy (restore_descriptors, &old);
}

static void
test_no_descriptors_for_the_trace (void)
{
  LabProgram *program = start (BUILT_TOOLCHAIN, "int main (void) {}");

  g_signal_connect_swapped (program, "compiled", G_CALLBACK (limit_descriptors), NULL);
  assert_ends (program, "Too many open files");
}

static void
test_no_descriptors_for_a_pipe (void)
{
  LabProgram *program = start (BUILT_TOOLCHAIN, "");

  limit_descriptors (GINT_TO_POINTER (1));
  assert_ends (program, "Too many open files");
}

static void
test_failed_save_keeps_the_old_file (gconstpointer name)
{
  const char *path = write_file ("old.c", "int old;\n");
  g_autoptr (GFile) file = g_file_new_for_path (name_file (name));
  g_autoptr (LabDocument) document = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *contents = NULL;
  struct rlimit limit;

  if (!g_file_query_exists (file, NULL))
    g_assert_true (g_file_make_symbolic_link (file, "old.c", NULL, NULL));
  document = lab_document_open (file, NULL);
  g_free (document->text);
  document->text = g_strnfill (2000, ' ');

  signal (SIGXFSZ, SIG_IGN);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &limit));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 1000, limit.rlim_max }));
  lab_document_save (document, NULL, &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &limit));

  g_assert_true (error != NULL && g_str_has_prefix (error->message, "Cannot save “"));
  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, "int old;\n");

  g_assert_true (lab_document_save (document, NULL, NULL));
  g_assert_false (lab_document_is_stale (document));
  g_assert_cmpint (g_file_test (g_file_peek_path (file), G_FILE_TEST_IS_SYMLINK), ==,
                   g_str_equal (name, "link.c"));
}

int
main (int argc, char **argv)
{
  int status;

  g_test_init (&argc, &argv, NULL);
  folder = g_dir_make_tmp (NULL, NULL);

  g_test_add_func ("/program/broken-toolchain", test_broken_toolchain);
  g_test_add_func ("/program/cflags", test_cflags);
  g_test_add_func ("/program/undefined-function", test_undefined_function);
  g_test_add_func ("/program/spoilt-trace", test_spoilt_trace);
  g_test_add_func ("/program/no-descriptors-for-the-trace", test_no_descriptors_for_the_trace);
  g_test_add_func ("/program/no-descriptors-for-a-pipe", test_no_descriptors_for_a_pipe);
  g_test_add_data_func ("/program/failed-save-keeps-the-old-file/plain", "old.c",
                        test_failed_save_keeps_the_old_file);
  g_test_add_data_func ("/program/failed-save-keeps-the-old-file/linked", "link.c",
                        test_failed_save_keeps_the_old_file);
  status = g_test_run ();

  remove_path (folder);
  return status;
}
