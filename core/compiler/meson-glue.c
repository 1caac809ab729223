#include "meson-glue.h"

#include "emit.h"
#include "process.h"

#include <clang-c/CXCompilationDatabase.h>
#include <string.h>

#define DATABASE "compile_commands.json"

static char *
take_string (CXString string)
{
  char *text = g_strdup (clang_getCString (string));

  clang_disposeString (string);
  return text;
}

/* Asked for one file, libclang makes up a command if it has none. So this looks through them all.
 */
static Command *
find_command (CXCompileCommands all, const char *file)
{
  g_autofree char *wanted = g_canonicalize_filename (file, NULL);

  for (guint i = 0; i < clang_CompileCommands_getSize (all); i++)
    {
      CXCompileCommand entry = clang_CompileCommands_getCommand (all, i);
      g_autofree char *name = take_string (clang_CompileCommand_getFilename (entry));
      g_autofree char *path = g_canonicalize_filename (name, NULL);
      g_autoptr (GPtrArray) words = g_ptr_array_new_null_terminated (0, g_free, TRUE);

      if (strcmp (path, wanted) != 0)
        continue;
      for (guint j = 0; j < clang_CompileCommand_getNumArgs (entry); j++)
        {
          g_autofree char *word = take_string (clang_CompileCommand_getArg (entry, j));

          if (strcmp (word, name) != 0)
            g_ptr_array_add (words, g_steal_pointer (&word));
        }
      return command_parse ((const char *const *) words->pdata);
    }
  return NULL;
}

static Command *
look_up_command (const char *file)
{
  CXCompilationDatabase_Error error;
  CXCompilationDatabase database = clang_CompilationDatabase_fromDirectory (".", &error);
  CXCompileCommands all;
  Command *command;

  if (error != CXCompilationDatabase_NoError)
    return NULL;

  all = clang_CompilationDatabase_getAllCompileCommands (database);
  command = find_command (all, file);
  clang_CompileCommands_dispose (all);
  clang_CompilationDatabase_dispose (database);
  return command;
}

static GString *
read_file (const char *path)
{
  g_autofree char *text = NULL;
  gsize length = 0;

  g_file_get_contents (path, &text, &length, NULL);
  return g_string_new_len (text, (gssize) length);
}

/* Changed flags must generate the file again, and Ninja does not know that they are an input. */
static int
depend_on_database (const char *depfile)
{
  g_autoptr (GString) rule = read_file (depfile);

  g_string_truncate (rule, strlen (g_strchomp (rule->str)));
  return write_file (depfile, g_string_append (rule, " " DATABASE "\n"));
}

int
emit_for_meson (const char *source, const char *output, const char *depfile)
{
  g_autoptr (Command) command =
      g_file_test (DATABASE, G_FILE_TEST_EXISTS) ? look_up_command (output) : NULL;
  g_autoptr (GString) earlier = read_file (output);
  g_autoptr (GStrvBuilder) builder = NULL;
  g_auto (Generated) generated = { 0 };
  g_auto (GStrv) words = NULL;
  int status;

  if (command == NULL)
    return fail ("%s has no command for %s: that must be a source of a target, in a Ninja build "
                 "without unity",
                 DATABASE, output);

  builder = command_select (command, ROLE_PROGRAM | ROLE_FLAG);
  g_strv_builder_add_many (builder, "-MD", "-MF", depfile, "-MQ", output, "-xc", source, NULL);
  words = g_strv_builder_end (builder);
  status = emit_to_memory ((const char *const *) words, output, false, &generated);
  if (generated.text == NULL)
    return status;
  status = depend_on_database (depfile);

  /* Ninja does not compile a file again that was left alone. */
  if (status == 0 && (earlier->len == 0 || !g_string_equal (earlier, generated.text)))
    status = write_file (output, generated.text);
  return status;
}
