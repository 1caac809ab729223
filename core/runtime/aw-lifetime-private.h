#pragma once

#include <gio/gio.h>

/* Gives a reference to the cancellable that fires when the object is closed:
 *
 *   a GCancellable   when it is cancelled
 *   a GtkWindow      when it is closed or destroyed
 *   a GtkWidget      with its window, or when it is taken out of that and not put into another
 *   any object       when it is disposed
 *
 * The object is not held. For a widget, call this on GTK's thread.
 */
GCancellable *aw_lifetime_ref_closed (GObject *object);
