/* awaitc cc …: runs the command with generated C in place of each source that needs it. */
#pragma once

/* Returns a status, as in process.h. */
int launch (char *const *words);
