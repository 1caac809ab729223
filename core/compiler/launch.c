#include "launch.h"

#include "generate.h"
#include "lexer.h"
#include "process.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

typedef struct
{
  const Command *command;
  /* Each source that is rewritten, to its Generated. */
  GHashTable *generated;
  /* Files and folders, in the order of their making. */
  GPtrArray *temporaries;
} Launch;

static void
free_generated (gpointer generated)
{
  generated_clear (generated);
  g_free (generated);
}

/* Goes on after an error, so that one run reports them all. */
static int
generate_all (Launch *self)
{
  /* With several sources, the folder of one would lend its headers to the others. */
  Destination destination = { .is_moved = true,
                              .takes_quote_folder = self->command->sources->len == 1 };
  int status = 0;

  for (guint i = 0; i < self->command->sources->len && status >= 0; i++)
    {
      char *source = self->command->sources->pdata[i];
      Generated *generated = g_new0 (Generated, 1);
      int source_status = generate (self->command, source, &destination, generated);

      if (source_status != 0)
        status = source_status;
      if (source_status == 0 && generated->is_rewritten)
        g_hash_table_insert (self->generated, source, generated);
      else
        free_generated (generated);
    }
  return status;
}

/* The name comes from the text and not from chance, so that ccache knows the command again, and a
 * sanitizer's record of the file name is the same in each build. */
static const char *
make_folder (Launch *self, const GString *text)
{
  const char *output = command_get_value (self->command, "-o");
  guint hash = g_string_hash (text) ^ g_str_hash (output != NULL ? output : "");

  for (;; hash++)
    {
      g_autofree char *folder = g_strdup_printf ("%s/awaitc-%08x/", g_get_tmp_dir (), hash);

      if (g_mkdir (folder, 0700) == 0)
        {
          g_ptr_array_add (self->temporaries, g_steal_pointer (&folder));
          return self->temporaries->pdata[self->temporaries->len - 1];
        }
      if (errno != EEXIST)
        {
          fail ("cannot create %s: %s", folder, g_strerror (errno));
          return NULL;
        }
    }
}

/* A compiler applies one prefix map to a path, so ours has to do the work of the user's too. */
static char *
apply_prefix_maps (const Command *command, const char *path)
{
  for (guint i = command->arguments->len; i-- > 0;)
    {
      const char *text = g_array_index (command->arguments, Argument, i).text;
      g_auto (GStrv) map = g_strsplit (text, "=", 3);

      if (g_strv_length (map) == 3 &&
          is_any_word (map[0], "-ffile-prefix-map -fdebug-prefix-map") &&
          g_str_has_prefix (path, map[1]))
        return g_strconcat (map[2], path + strlen (map[1]), NULL);
    }
  return g_strdup (path);
}

/* The copy has the source's own name, from which the compiler derives those of its outputs. */
static bool
add_copy (Launch *self, const char *source, const GString *text, GStrvBuilder *words)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *name = g_path_get_basename (source);
  g_autofree char *prefix = g_strndup (source, strlen (source) - strlen (name));
  g_autofree char *mapped = apply_prefix_maps (self->command, prefix);
  g_autofree char *map = NULL;
  const char *folder = make_folder (self, text);
  char *copy;

  if (folder == NULL)
    return false;

  copy = g_strconcat (folder, name, NULL);
  g_ptr_array_add (self->temporaries, copy);
  if (!g_file_set_contents_full (copy, text->str, (gssize) text->len, G_FILE_SET_CONTENTS_NONE,
                                 0600, &error))
    {
      fail ("%s", error->message);
      return false;
    }

  map = g_strdup_printf ("-ffile-prefix-map=%s=%s", folder, mapped);
  g_strv_builder_add_many (words, map, copy, NULL);
  return true;
}

/* The preprocessor has written the dependencies, with the names of the real sources. */
static int
compile (Launch *self)
{
  g_autoptr (GStrvBuilder) words = command_select (self->command, ROLE_PROGRAM);
  const Generated *first = g_hash_table_lookup (self->generated, self->command->sources->pdata[0]);

  if (first != NULL && first->quote_folder != NULL)
    g_strv_builder_add_many (words, "-iquote", first->quote_folder, NULL);

  for (guint i = 0; i < self->command->arguments->len; i++)
    {
      const Argument *argument = &g_array_index (self->command->arguments, Argument, i);
      const Generated *generated = g_hash_table_lookup (self->generated, argument->text);

      if (generated != NULL && !add_copy (self, argument->text, generated->text, words))
        return 1;
      if (generated == NULL && !(argument->role & (ROLE_PROGRAM | ROLE_DEPENDENCIES)))
        argument_add_to (argument, words);
    }
  return process_run (words);
}

int
launch (char *const *words)
{
  g_autoptr (Command) command = command_parse ((const char *const *) words);
  g_autoptr (GHashTable) generated = g_hash_table_new_full (NULL, NULL, NULL, free_generated);
  g_autoptr (GPtrArray) temporaries = g_ptr_array_new_with_free_func (g_free);
  Launch self = { command, generated, temporaries };
  int status = command_has (command, "-M -MM -###") ? 0 : generate_all (&self);

  if (status != 0)
    return status;
  if (g_hash_table_size (generated) == 0)
    return process_replace (words);

  process_defer_signals ();
  status = compile (&self);
  for (guint i = temporaries->len; i-- > 0;)
    (void) g_remove (temporaries->pdata[i]);
  return status;
}
