/* Finds the text of the source files that a trace names. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The path under which a built-in lesson's source is found. */
char *lab_source_path_for_lesson (const char *id);

/* Whether two paths, as traces and #line give them, name the same source. Either may be NULL. */
gboolean lab_source_paths_match (const char *a, const char *b);

/* The text as valid UTF-8 without a BOM. A lesson's comes from the executable. A relative path is
 * looked for in @folder, if not NULL, and then in the current one. */
char *lab_source_load (const char *path, GFile *folder, GError **error);

/* The C that awaitc made of a built-in lesson, or NULL. */
char *lab_source_load_generated (const char *path);

/* Takes the #line directives out of @generated, and gives for each line that is left the line of
 * @path that it stands for, or 0.
 * Returns: (transfer full): a guint for each line */
GArray *lab_source_map_lines (char *generated, const char *path);

G_END_DECLS
