/* awaitc --meson: one step of a Meson generator. */
#pragma once

/* Takes the flags from the command with which the build in the current folder compiles output.
 * Returns a status, as in process.h. */
int emit_for_meson (const char *source, const char *output, const char *depfile);
