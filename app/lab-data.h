/* The files that the Lab reads at run time: in its build folder, or else as installed. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Takes the user's locale, and finds the translations. */
void lab_data_set_locale (void);

/* A file for lab_toolchain_load(). */
char *lab_data_find_toolchain (void);

/* NULL if the schema has not been compiled, as in a staged install. */
GSettings *lab_data_open_settings (void);

G_END_DECLS
