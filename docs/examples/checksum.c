/* checksum PATH...: prints the SHA-256 of every regular file below each path, as sha256sum does.
 *
 * The walk starts a pool job for each file and puts its task into a bounded channel. So the jobs
 * run in parallel, only a few at a time, and the lines still come out in the order of the walk. */

#include <await.h>
#include <errno.h>
#include <locale.h>
#include <stdio.h>

/* sha256sum marks a line with a backslash if it had to escape the name. */
static char *
format_line (const char *sum, const char *path)
{
  g_autoptr (GString) name = g_string_new (path);
  guint n_escapes = g_string_replace (name, "\\", "\\\\", 0);

  n_escapes += g_string_replace (name, "\n", "\\n", 0);
  n_escapes += g_string_replace (name, "\r", "\\r", 0);
  return g_strdup_printf ("%s%s  %s\n", n_escapes > 0 ? "\\" : "", sum, name->str);
}

/* Plain blocking code, for the pool. */
static char *
hash_file (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  guchar buffer[64 * 1024];
  gssize length;

  if (stream == NULL)
    return NULL;

  while ((length = g_input_stream_read (G_INPUT_STREAM (stream), buffer, sizeof buffer, NULL,
                                        error)) > 0)
    g_checksum_update (sum, buffer, length);
  if (length == 0)
    return format_line (g_checksum_get_string (sum), path);

  g_prefix_error (error, "%s: ", path);
  return NULL;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (g_file_info_get_name ((GFileInfo *) a), g_file_info_get_name ((GFileInfo *) b));
}

async static GList *
list_folder (const char *path, GError **error)
{
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  g_autoptr (GFileEnumerator) children =
      await (aw_call (g_file_enumerate_children, folder, error, "standard::name,standard::type",
                      G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, G_PRIORITY_DEFAULT, NULL));
  GList *all = NULL, *some;

  while (children != NULL && (some = await (aw_call (g_file_enumerator_next_files, children, error,
                                                     1000, G_PRIORITY_DEFAULT, NULL))) != NULL)
    all = g_list_concat (some, all);
  return g_list_sort (all, compare_names);
}

static gboolean
report (const GError *error)
{
  if (error != NULL)
    g_printerr ("checksum: %s\n", error->message);
  return error == NULL;
}

/* Returns whether every folder could be read. Links below a folder are not followed. */
async static gboolean
walk (const char *path, GFileType type, AwChannel *jobs)
{
  g_autolist (GFileInfo) children = NULL;
  g_autoptr (GError) error = NULL;
  gboolean complete;

  if (type == G_FILE_TYPE_REGULAR)
    {
      AwTask *job =
          aw_start (aw_run (hash_file (aw_own (g_strdup (path), g_free), AW_ERROR)), g_free);

      await (aw_channel_write (jobs, job, NULL, NULL));
    }
  else if (type == G_FILE_TYPE_DIRECTORY)
    children = await (list_folder (path, &error));

  complete = report (error);
  for (const GList *child = children; child != NULL; child = child->next)
    {
      g_autofree char *below = g_build_filename (path, g_file_info_get_name (child->data), NULL);

      complete &= await (walk (below, g_file_info_get_file_type (child->data), jobs));
    }
  return complete;
}

async static gboolean
print_lines (AwChannel *jobs)
{
  gboolean complete = TRUE;
  gpointer item;

  while (await (aw_channel_next (jobs, &item, NULL, NULL)))
    {
      g_autoptr (AwTask) job = item;
      g_autoptr (GError) error = NULL;
      const char *line = await (aw_join (job, char *, &error));

      if (line != NULL)
        fputs (line, stdout);
      complete &= report (error);
    }
  return complete;
}

async static gboolean
checksum (char **paths)
{
  g_autoptr (AwChannel) jobs =
      aw_channel_new (4 * g_get_num_processors (), (GDestroyNotify) aw_task_unref);
  g_autoptr (AwTask) printer = aw_start (print_lines (aw_borrow (jobs)));
  gboolean complete = TRUE;

  for (; *paths != NULL; paths++)
    {
      gboolean is_folder = g_file_test (*paths, G_FILE_TEST_IS_DIR);

      complete &=
          await (walk (*paths, is_folder ? G_FILE_TYPE_DIRECTORY : G_FILE_TYPE_REGULAR, jobs));
    }
  aw_channel_close (jobs, NULL);
  return await (aw_join (printer, gboolean, NULL)) && complete;
}

int
main (int argc, char **argv)
{
  gboolean complete;

  setlocale (LC_ALL, "");
  if (argc < 2)
    {
      g_printerr ("Usage: checksum PATH...\n");
      return 2;
    }

  complete = aw_block_on (checksum (argv + 1));
  if (fflush (stdout) == 0 && !ferror (stdout))
    return !complete;
  g_printerr ("checksum: Cannot write: %s\n", g_strerror (errno));
  return 1;
}
