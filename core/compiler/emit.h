/* Writes the generated C, and compiles nothing. Both return a status, as in process.h. */
#pragma once

#include <stdbool.h>

/* Takes the source and its flags from a compiler's command. A null output is standard output. */
int emit_generated (const char *const *words, const char *output, bool for_reading);

/* Takes the flags from the command with which the build in the current folder compiles output. */
int emit_for_meson (const char *source, const char *output, const char *depfile);
