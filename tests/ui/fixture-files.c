#include "fixture-files.h"

/* tests/on-display makes the cache folder, and removes it. */
GFile *
name_file (const char *name)
{
  GFile *file = g_file_new_build_filename (g_get_user_cache_dir (), name, NULL);

  g_file_delete (file, NULL, NULL);
  return file;
}

GFile *
write_file (const char *name, const char *contents)
{
  GFile *file = name_file (name);

  g_assert_true (g_file_set_contents (g_file_peek_path (file), contents, -1, NULL));
  return file;
}

void
store_result_cb (GObject *source, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **) place = g_object_ref (result);
}

gboolean
open_file (Fixture *self, GFile *file, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  lab_window_open_async (self->window, file, store_result_cb, &result);
  WAIT_UNTIL (result != NULL);
  fixture_wait_for_frames (self, 2);
  return lab_window_open_finish (self->window, result, error);
}

GtkWindow *
find_dialog (const char *title)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);

      if (g_strcmp0 (gtk_window_get_title (window), title) == 0 &&
          gtk_widget_get_mapped (GTK_WIDGET (window)))
        return window;
    }
  return NULL;
}

gboolean
file_has (GFile *file, const char *text)
{
  g_autofree char *contents = NULL;

  return g_file_load_contents (file, NULL, &contents, NULL, NULL, NULL) &&
         strstr (contents, text) != NULL;
}

void
change_file (GFile *file, const char *contents)
{
  g_assert_true (g_file_set_contents (g_file_peek_path (file), contents, -1, NULL));
  /* The file system's clock may not have moved since the last write. */
  g_assert_true (g_file_set_attribute_uint64 (file, G_FILE_ATTRIBUTE_TIME_MODIFIED, 1,
                                              G_FILE_QUERY_INFO_NONE, NULL, NULL));
}

void
answer (const char *button)
{
  WAIT_UNTIL (find_dialog (QUESTION) != NULL);
  press (find_dialog (QUESTION), button);
  WAIT_UNTIL (find_dialog (QUESTION) == NULL);
}
