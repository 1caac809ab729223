#include "lab-source.h"

#include "lab-document.h"
#include "lab-style.h"

#define LESSON_FOLDER "app/lessons/"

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

static const char *
skip_dot (const char *path)
{
  return g_str_has_prefix (path, "./") ? path + 2 : path;
}

gboolean
lab_source_paths_match (const char *a, const char *b)
{
  if (get_lesson_name (a) != NULL)
    return g_strcmp0 (get_lesson_name (a), get_lesson_name (b)) == 0;
  return a != NULL && b != NULL && g_str_equal (skip_dot (a), skip_dot (b));
}

static char *
load_built_in (const char *kind, const char *path)
{
  const char *name = get_lesson_name (path);
  g_autofree char *resource = NULL;
  g_autoptr (GBytes) bytes = NULL;

  if (name == NULL)
    return NULL;

  resource = g_strconcat (LAB_RESOURCE_PATH "/", kind, "/", name, NULL);
  bytes = g_resources_lookup_data (resource, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  return bytes != NULL ? g_strdup (g_bytes_get_data (bytes, NULL)) : NULL;
}

char *
lab_source_load (const char *path, GFile *folder, GError **error)
{
  char *built_in = load_built_in ("lessons", path);
  g_autoptr (GFile) beside = folder != NULL ? g_file_resolve_relative_path (folder, path) : NULL;
  g_autoptr (GFile) here = g_file_new_for_path (path);
  g_autoptr (LabDocument) document = NULL;

  if (built_in != NULL)
    return built_in;

  document = lab_document_read (
      beside != NULL && g_file_query_exists (beside, NULL) ? beside : here, error);
  return document != NULL ? g_steal_pointer (&document->text) : NULL;
}

char *
lab_source_load_generated (const char *path)
{
  return load_built_in ("generated", path);
}

/* awaitc numbers only the lines that hold code, so between two directives the count can run past
 * the second. Those lines still belong to what comes before that one. */
static void
take_back_overrun (GArray *map, guint first, guint next_number)
{
  guint *origins = (guint *) map->data;

  for (guint i = first; i < map->len && origins[first] <= next_number; i++)
    origins[i] = MIN (origins[i], next_number);
}

GArray *
lab_source_map_lines (char *generated, const char *path)
{
  GArray *map = g_array_new (FALSE, FALSE, sizeof (guint));
  g_auto (GStrv) lines = g_strsplit (generated, "\n", -1);
  gboolean in_source = FALSE;
  guint number = 1;
  guint run_start = 0;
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
          if (in_source)
            take_back_overrun (map, run_start, number);
          run_start = map->len;
          continue;
        }

      end = g_stpcpy (g_stpcpy (end, map->len > 0 ? "\n" : ""), *line);
      g_array_append_val (map, origin);
      number++;
    }
  return map;
}
