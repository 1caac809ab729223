/* #include "x.h" looks beside the file that says it, and generated C is not beside its source. */
#pragma once

#include "source.h"

/* The absolute path that the line must include, if searching these folders would not give the
 * header that the source means. Otherwise NULL. */
char *find_moved_include (const Source *source, const SourceLine *line, const char *const *folders);
