#include "includes.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

static char *
find_in (const char *folder, const char *name)
{
  g_autofree char *real_folder = realpath (folder, NULL);
  g_autofree char *path = real_folder != NULL ? g_build_filename (real_folder, name, NULL) : NULL;

  if (path == NULL || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return NULL;
  return g_steal_pointer (&path);
}

char *
find_moved_include (const Source *source, Lexeme quoted, const char *const *folders)
{
  g_autofree char *name = g_strndup (quoted.start + 1, strcspn (quoted.start + 1, "\"\n"));
  g_autofree char *home = g_path_get_dirname (source->path);
  g_autofree char *meant = NULL;
  g_autofree char *found = NULL;

  if (g_path_is_absolute (name))
    return NULL;

  for (; found == NULL && *folders != NULL; folders++)
    found = find_in (*folders, name);
  meant = find_in (home, name);

  /* From a temporary folder, "../x.h" would name a file that anyone can write. */
  if (strstr (name, "../") != NULL)
    return meant != NULL ? g_steal_pointer (&meant) : g_steal_pointer (&found);
  return g_strcmp0 (meant, found) != 0 ? g_steal_pointer (&meant) : NULL;
}

bool
is_same_file (const char *a, const char *b)
{
  GStatBuf first, second;

  return g_stat (a, &first) == 0 && g_stat (b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

static bool
is_quoted_in_a_header (const Unit *unit, const char *const *files, const char *name)
{
  g_autofree char *quoted = g_strdup_printf ("\"%s\"", name);

  for (; *files != NULL; files++)
    {
      g_autofree char *text = NULL;

      if (*files != unit->file && g_file_get_contents (*files, &text, NULL, NULL) &&
          strstr (text, quoted) != NULL)
        return true;
    }
  return false;
}

bool
folder_hides_a_header (const char *folder, const Unit *unit)
{
  g_autofree const char **files =
      (const char **) g_hash_table_get_keys_as_array (unit->files, NULL);

  /* Any tail of a file's path may be the name that it was included by. */
  for (const char **file = files; *file != NULL; file++)
    for (const char *tail = *file; (tail = strchr (tail, '/')) != NULL; tail++)
      {
        g_autofree char *twin = g_strconcat (folder, tail, NULL);

        if (g_file_test (twin, G_FILE_TEST_IS_REGULAR) && !is_same_file (twin, *file) &&
            is_quoted_in_a_header (unit, files, tail + 1))
          return true;
      }
  return false;
}
