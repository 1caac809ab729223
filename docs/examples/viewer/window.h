#pragma once

#include <await.h>
#include <gtk/gtk.h>

#define VIEWER_TYPE_WINDOW (viewer_window_get_type ())
G_DECLARE_FINAL_TYPE (ViewerWindow, viewer_window, VIEWER, WINDOW, GtkApplicationWindow)

/* Both show their own errors, and the window may close meanwhile. Save one copy at a time. */
async void viewer_window_open (ViewerWindow *self, GFile *file);
async void viewer_window_save_copy (ViewerWindow *self, GFile *file);
