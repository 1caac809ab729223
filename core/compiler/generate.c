#include "generate.h"

#include "diagnostics.h"
#include "includes.h"
#include "process.h"
#include "splice.h"
#include "translate.h"

#include <stdlib.h>
#include <string.h>

#define DIALECT_OPTIONS                                                                            \
  "-ansi -m32 -m64 -mx32 -fsigned-char -funsigned-char -fno-signed-char -fno-unsigned-char "       \
  "-fshort-enums -fshort-wchar -fpack-struct -fms-extensions -fgnu89-inline -fasm -fno-asm "       \
  "-fblocks -ffreestanding -fno-builtin"

static char *
replace_suffix (const char *path, const char *suffix)
{
  const char *dot = strrchr (path, '.');
  gsize length = dot != NULL && strchr (dot, '/') == NULL ? (gsize) (dot - path) : strlen (path);

  return g_strdup_printf ("%.*s%s", (int) length, path, suffix);
}

/* The compiler takes these from -o, which the preprocessor is not given. */
static void
add_dependency_defaults (const Command *command, const char *path, GStrvBuilder *words)
{
  const char *output = command_get_value (command, "-o");
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *file = replace_suffix (output != NULL ? output : name, ".d");

  if (!command_has (command, "-MD -MMD"))
    return;
  if (command_get_value (command, "-MF") == NULL)
    g_strv_builder_add_many (words, "-MF", file, NULL);
  if (output != NULL && command_get_value (command, "-MT") == NULL &&
      command_get_value (command, "-MQ") == NULL)
    g_strv_builder_add_many (words, "-MQ", output, NULL);
}

/* Warnings are left to the real compilation, which would repeat them. */
static int
preprocess (const Command *command, const char *path, char **text)
{
  g_autoptr (GStrvBuilder) words =
      command_select (command, ROLE_PROGRAM | ROLE_FLAG | ROLE_DEPENDENCIES);

  add_dependency_defaults (command, path, words);
  g_strv_builder_add_many (words, "-w", "-E", "-dD", "-D__AWAITC__", "-xc", path, NULL);
  return process_read (words, text);
}

/* Adds the flags with which libclang gives each expression the type that the compiler does. */
static int
find_dialect (const Command *command, const char *preprocessed, GStrvBuilder *flags)
{
  g_autoptr (GStrvBuilder) words = command_select (command, ROLE_PROGRAM | ROLE_FLAG);
  /* It may be the compiler's default, as from gcc 15 on. */
  bool is_c23 = strstr (preprocessed, "\n#define __STDC_VERSION__ 202") != NULL;
  g_autofree char *target = NULL;
  int status;

  g_strv_builder_add_many (words, "-w", "-dumpmachine", NULL);
  status = process_read (words, &target);
  if (status != 0)
    return status;
  g_strv_builder_add_many (flags, "-target", g_strstrip (target), NULL);
  /* Every libclang knows it by its draft's name. */
  if (is_c23)
    g_strv_builder_add (flags, "-std=gnu2x");

  for (guint i = 0; i < command->arguments->len; i++)
    {
      const char *text = g_array_index (command->arguments, Argument, i).text;

      if ((g_str_has_prefix (text, "-std=") && !is_c23) ||
          g_str_has_prefix (text, "-fpack-struct=") || is_any_word (text, DIALECT_OPTIONS))
        g_strv_builder_add (flags, text);
    }
  return 0;
}

/* The source is valid C without awaitc. So a mistake in its C, which is one with no way out, is
 * told in the words of the user's own compiler, if that sees it too. */
static int
report_errors (const Command *command, Unit *unit)
{
  g_autoptr (GArray) ours = g_array_new (FALSE, FALSE, sizeof (Diagnostic));
  int status = 0;

  for (guint i = 0; i < unit->errors->len; i++)
    if (g_array_index (unit->errors, Diagnostic, i).way_out != NULL)
      g_array_append_val (ours, g_array_index (unit->errors, Diagnostic, i));

  if (ours->len < unit->errors->len)
    {
      g_autoptr (GStrvBuilder) words = command_select (command, ROLE_PROGRAM | ROLE_FLAG);

      g_strv_builder_add_many (words, "-w", "-fsyntax-only", "-xc", unit->source->path, NULL);
      status = process_run (words);
    }
  if (status != 0)
    g_array_append_vals (g_array_set_size (unit->errors, 0), ours->data, ours->len);
  for (guint i = 0; i < unit->errors->len; i++)
    if (g_array_index (unit->errors, Diagnostic, i).way_out == NULL)
      g_array_index (unit->errors, Diagnostic, i).way_out =
          "your compiler accepts this, but awaitc reads C with libclang: move it into a function "
          "that mentions nothing async";

  print_diagnostics (unit);
  return status != 0 ? status : EXIT_FAILURE;
}

/* An -iquote for the source's folder lets headers keep their names. But it serves the headers' own
 * includes too, so it is no use where it would change what those find. */
static void
splice (const Command *command, Unit *unit, const Destination *destination, Generated *result)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *home = g_path_get_dirname (unit->source->path);
  g_auto (GStrv) search_path = NULL;

  result->is_rewritten = unit->rewrites->len > 0;
  if (result->is_rewritten && destination->takes_quote_folder &&
      !folder_hides_a_header (home, unit))
    result->quote_folder = g_steal_pointer (&home);

  if (destination->folder != NULL)
    g_strv_builder_add (builder, destination->folder);
  if (result->quote_folder != NULL)
    g_strv_builder_add (builder, result->quote_folder);
  command_add_search_path (command, builder);
  search_path = g_strv_builder_end (builder);
  result->text = splice_rewrites (unit, destination->for_reading,
                                  destination->is_moved ? (const char *const *) search_path : NULL);
}

int
generate (const Command *command,
          const char *path,
          const Destination *destination,
          Generated *result)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Source) source = source_load (path, &error);
  g_autoptr (Unit) unit = unit_new (source);
  g_autofree char *preprocessed = NULL;
  int status;

  if (source == NULL)
    return fail ("%s", error->message);
  status = preprocess (command, path, &preprocessed);
  if (status != 0)
    return status;

  /* Without <await.h> there is nothing to look for. */
  if (strstr (preprocessed, "__awaitc_") != NULL)
    {
      g_autoptr (GStrvBuilder) dialect = g_strv_builder_new ();
      g_auto (GStrv) flags = NULL;

      status = find_dialect (command, preprocessed, dialect);
      if (status != 0)
        return status;
      flags = g_strv_builder_end (dialect);
      translate (unit, preprocessed, (const char *const *) flags);
    }

  if (unit->errors->len == 0)
    splice (command, unit, destination, result);
  return unit->errors->len == 0 ? 0 : report_errors (command, unit);
}

void
generated_clear (Generated *self)
{
  if (self->text != NULL)
    g_string_free (g_steal_pointer (&self->text), TRUE);
  g_clear_pointer (&self->quote_folder, g_free);
}
