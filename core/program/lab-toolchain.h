/* Where awaitc, the host and the headers are. Meson writes a key file that says so for the build
 * folder, and another for the installation. Relative paths in it start from its own folder. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct
{
  char *awaitc;
  char *host;
  /* For the C compiler: those of the file, and then the user's CFLAGS. */
  GStrv flags;
} LabToolchain;

LabToolchain *lab_toolchain_load (const char *path, GError **error);
void lab_toolchain_free (LabToolchain *self);

G_END_DECLS
