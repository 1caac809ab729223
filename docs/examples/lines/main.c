/* line-count FILE...: counts lines, as `wc -l` does. This file is plain C, with a callback. */

#include "line-count.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>

typedef struct
{
  /* The argument that is being counted. */
  char **path;
  int status;
} Progress;

static void count_next (Progress *progress);

static void
counted_cb (GObject *file, GAsyncResult *result, gpointer data)
{
  Progress *progress = data;
  g_autoptr (GError) error = NULL;
  guint64 n_lines;

  if (line_count_finish (G_FILE (file), result, &n_lines, &error))
    printf ("%" G_GUINT64_FORMAT " %s\n", n_lines, *progress->path);
  else
    {
      g_printerr ("line-count: %s\n", error->message);
      progress->status = 1;
    }

  if (*++progress->path != NULL)
    count_next (progress);
}

static void
count_next (Progress *progress)
{
  g_autoptr (GFile) file = g_file_new_for_path (*progress->path);

  line_count_async (file, NULL, counted_cb, progress);
}

int
main (int argc, char **argv)
{
  Progress progress = { .path = argv + 1 };

  setlocale (LC_ALL, "");
  if (argc < 2)
    {
      g_printerr ("Usage: line-count FILE...\n");
      return 2;
    }

  count_next (&progress);
  while (*progress.path != NULL)
    g_main_context_iteration (NULL, TRUE);
  if (fflush (stdout) == 0 && !ferror (stdout))
    return progress.status;
  g_printerr ("line-count: Cannot write: %s\n", g_strerror (errno));
  return 1;
}
