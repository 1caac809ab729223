/* Plain blocking functions on text, which any thread may call. */
#pragma once

#include <gio/gio.h>

#define TEXT_MAX_MIB 64

/* In bytes. GTK lays a line out in one go. */
#define TEXT_MAX_LINE 100000

/* 0 if the file system does not say. */
goffset text_get_size (GFileInfo *info);

gboolean text_check_size (goffset size, GError **error);
gboolean text_check (const GString *text, GError **error);

/* A failure leaves an existing file as it was. */
gboolean text_save (GBytes *text, GFile *file, GError **error);

/* Where each match begins, in characters. The needle is not empty. */
GArray *text_find (GBytes *text, const char *needle, GCancellable *cancellable);
