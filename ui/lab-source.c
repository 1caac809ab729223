#include "lab-source.h"

#include "lab-style.h"

#include <glib/gi18n.h>

#define LESSON_FOLDER "app/lessons/"
#define BOM "\xef\xbb\xbf"

char *
lab_source_path_for_lesson (const char *id)
{
  return g_strconcat (LESSON_FOLDER, id, ".c", NULL);
}

/* A lesson's path depends on where it was built, so only its end counts. */
static const char *
get_lesson_name (const char *path)
{
  const char *folder = path != NULL ? g_strrstr (path, LESSON_FOLDER) : NULL;

  return folder != NULL ? folder + strlen (LESSON_FOLDER) : NULL;
}

gboolean
lab_source_paths_match (const char *a, const char *b)
{
  if (get_lesson_name (a) != NULL)
    return g_strcmp0 (get_lesson_name (a), get_lesson_name (b)) == 0;
  return a != NULL && g_strcmp0 (a, b) == 0;
}

static char *
load_built_in (const char *kind, const char *path)
{
  const char *name = get_lesson_name (path);
  g_autofree char *resource = g_strconcat (LAB_RESOURCE_PATH "/", kind, "/", name, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (resource, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  return bytes != NULL ? g_strdup (g_bytes_get_data (bytes, NULL)) : NULL;
}

static char *
load_file (GFile *file, GError **error)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                         G_FILE_QUERY_INFO_NONE, NULL, error);
  g_autofree char *contents = NULL;
  gsize length;
  gsize skip;

  if (info == NULL)
    return NULL;

  /* A trace can name anything, and reading a pipe or a device would hang the window. */
  if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR ||
      g_file_info_get_size (info) > LAB_SOURCE_LIMIT)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                   _ ("Only ordinary files of up to %d MiB are shown"), LAB_SOURCE_LIMIT >> 20);
      return NULL;
    }

  if (!g_file_load_contents (file, NULL, &contents, &length, NULL, error))
    return NULL;
  skip = g_str_has_prefix (contents, BOM) ? strlen (BOM) : 0;
  return g_utf8_make_valid (contents + skip, (gssize) (length - skip));
}

char *
lab_source_load (const char *path, GFile *folder, GError **error)
{
  char *built_in = load_built_in ("lessons", path);
  g_autoptr (GFile) beside = folder != NULL ? g_file_resolve_relative_path (folder, path) : NULL;
  g_autoptr (GFile) here = g_file_new_for_path (path);

  if (built_in != NULL)
    return built_in;
  return load_file (beside != NULL && g_file_query_exists (beside, NULL) ? beside : here, error);
}

char *
lab_source_load_generated (const char *path)
{
  return load_built_in ("generated", path);
}

GArray *
lab_source_map_lines (char *generated, const char *path)
{
  GArray *map = g_array_new (FALSE, FALSE, sizeof (guint));
  g_auto (GStrv) lines = g_strsplit (generated, "\n", -1);
  gboolean in_source = FALSE;
  guint number = 1;
  char *end = generated;

  *end = '\0';
  for (char **line = lines; *line != NULL; line++)
    {
      const char *text = *line + strspn (*line, " \t");
      guint origin = in_source ? number : 0;

      if (g_str_has_prefix (text, "#line "))
        {
          g_auto (GStrv) quoted = g_strsplit (text, "\"", 3);

          number = (guint) g_ascii_strtoull (text + strlen ("#line "), NULL, 10);
          if (quoted[1] != NULL)
            in_source = lab_source_paths_match (quoted[1], path);
          continue;
        }

      end = g_stpcpy (g_stpcpy (end, map->len > 0 ? "\n" : ""), *line);
      g_array_append_val (map, origin);
      number++;
    }
  return map;
}
