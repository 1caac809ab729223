/* The files that the Lab reads at run time: from data/ in a build folder, or else as installed. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

void lab_data_bind_translations (void);

/* NULL if the schema has not been compiled, as in a staged install. */
GSettings *lab_data_open_settings (void);

G_END_DECLS
