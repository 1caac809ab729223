/* awaitc --emit: writes the generated C, and compiles nothing. All return a status, as in
 * process.h. */
#pragma once

#include "generate.h"

/* Takes the source and its flags from a compiler's command. A null output is standard output. */
int emit_generated (const char *const *words, const char *output, bool for_reading);

/* The two halves of that. */
int
emit_to_memory (const char *const *words, const char *output, bool for_reading, Generated *result);
int write_file (const char *path, const GString *text);
