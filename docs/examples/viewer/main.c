/* viewer [FILE...]: shows text files, searches them as you type, and saves copies. */

#include "window.h"

static ViewerWindow *
present_window (GApplication *application)
{
  ViewerWindow *window = g_object_new (VIEWER_TYPE_WINDOW, "application", application, NULL);

  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
open_cb (GApplication *application, GFile **files, int n_files, const char *hint)
{
  for (int i = 0; i < n_files; i++)
    aw_task_unref (aw_start (viewer_window_open (
        present_window (application), aw_own (g_object_ref (files[i]), g_object_unref))));
}

int
main (int argc, char **argv)
{
  g_autoptr (GtkApplication) application = gtk_application_new (
      "org.awaitlab.Viewer", G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE);

  g_signal_connect (application, "activate", G_CALLBACK (present_window), NULL);
  g_signal_connect (application, "open", G_CALLBACK (open_cb), NULL);
  return g_application_run (G_APPLICATION (application), argc, argv);
}
