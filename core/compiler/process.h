/* Runs the C compiler. A status is an exit code, or minus the signal that ended the process. */
#pragma once

#include <glib.h>

/* Prints "awaitc: error: …" and returns the status of a failure. */
int fail (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Both empty the builder. The second keeps what the program writes to standard output. */
int process_run (GStrvBuilder *words);
int process_read (GStrvBuilder *words, char **output);
/* Becomes the program, and returns only if it cannot. */
int process_replace (char *const *words);

/* From here on a signal to end goes to the running program, so that there is time to tidy up. */
void process_defer_signals (void);
/* Dies of a deferred signal or of the status's, if there is one. Otherwise returns the status. */
int process_finish (int status);
