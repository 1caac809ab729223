/* Plain functions on text, which any thread may call. */
#pragma once

#include <gio/gio.h>

#define TEXT_MAX_MIB 64

/* In bytes. GTK lays a line out in one go. */
#define TEXT_MAX_LINE 100000

gboolean text_check_size (goffset size, GError **error);
gboolean text_check (const GString *text, GError **error);

/* Where each match begins, in characters. The needle is not empty. */
GArray *text_find (GBytes *text, const char *needle, GCancellable *cancellable);
