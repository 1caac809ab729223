#include "emit.h"

#include "includes.h"
#include "process.h"

#include <errno.h>
#include <stdio.h>

int
emit_to_memory (const char *const *words, const char *output, bool for_reading, Generated *result)
{
  g_autoptr (Command) command = command_parse (words);
  g_autofree char *folder = output != NULL ? g_path_get_dirname (output) : NULL;
  Destination destination = { .for_reading = for_reading,
                              .is_moved = output != NULL,
                              .folder = folder };

  if (command->sources->len != 1)
    return fail ("expected a compiler and one C file that exists, and found %u such files",
                 command->sources->len);
  if (output != NULL && is_same_file (output, command->sources->pdata[0]))
    return fail ("%s is the source, and would be overwritten", output);
  return generate (command, command->sources->pdata[0], &destination, result);
}

static int
write_and_close (FILE *stream, const char *name, const GString *text)
{
  bool is_written = stream != NULL && fwrite (text->str, 1, text->len, stream) == text->len;

  if (stream == NULL || fclose (stream) != 0 || !is_written)
    return fail ("cannot write to %s: %s", name, g_strerror (errno));
  return 0;
}

int
write_file (const char *path, const GString *text)
{
  g_autoptr (GError) error = NULL;

  /* With any flags, GLib would put a file in the place of a link such as /dev/stdout. */
  if (g_file_test (path, G_FILE_TEST_IS_SYMLINK) ||
      (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR)))
    return write_and_close (fopen (path, "w"), path, text);

  if (!g_file_set_contents_full (path, text->str, (gssize) text->len,
                                 G_FILE_SET_CONTENTS_CONSISTENT, 0666, &error))
    return fail ("%s", error->message);
  return 0;
}

int
emit_generated (const char *const *words, const char *output, bool for_reading)
{
  g_auto (Generated) generated = { 0 };
  int status = emit_to_memory (words, output, for_reading, &generated);

  if (generated.text == NULL)
    return status;
  return output != NULL ? write_file (output, generated.text)
                        : write_and_close (stdout, "standard output", generated.text);
}
