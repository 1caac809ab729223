#include "includes.h"

#include <stdlib.h>
#include <string.h>

static char *
find_in (const char *folder, const char *name)
{
  g_autofree char *real_folder = realpath (folder, NULL);
  g_autofree char *path = g_build_filename (real_folder, name, NULL);

  if (real_folder == NULL || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return NULL;
  return g_steal_pointer (&path);
}

char *
find_moved_include (const Source *source, const SourceLine *line, const char *const *folders)
{
  g_autofree char *name = source_line_get_include (line);
  g_autofree char *home = g_path_get_dirname (source->path);
  g_autofree char *meant = NULL;
  g_autofree char *found = NULL;

  if (name == NULL || line->argument.start[0] != '"' || g_path_is_absolute (name))
    return NULL;

  for (; found == NULL && *folders != NULL; folders++)
    found = find_in (*folders, name);
  meant = find_in (home, name);

  /* From a temporary folder, "../x.h" would name a file that anyone can write. */
  if (strstr (name, "../") != NULL)
    return meant != NULL ? g_steal_pointer (&meant) : g_steal_pointer (&found);
  return g_strcmp0 (meant, found) != 0 ? g_steal_pointer (&meant) : NULL;
}
