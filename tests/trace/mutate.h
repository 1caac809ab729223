#pragma once

#include <glib.h>

/* Changes a trace in a few random ways, which half the time leave it valid JSON.
 * Returns: (transfer full) */
GString *mutate (const char *trace);
