/* #include "x.h" looks beside the file that says it, and generated C is not beside its source. */
#pragma once

#include "unit.h"

/* The absolute path that must stand for a quoted name, if searching these folders would not give
 * the header that the source means. Otherwise NULL. */
char *find_moved_include (const Source *source, Lexeme quoted, const char *const *folders);

/* Whether a file in the folder might be taken for another that the unit has included. */
bool folder_hides_a_header (const char *folder, const Unit *unit);

bool is_same_file (const char *a, const char *b);
