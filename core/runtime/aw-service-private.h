/* A GMainContext on a thread of its own, for GIO calls and descriptors of code that runs none. */
#pragma once

#include <glib.h>

/* Starts the thread on first need. Sources may be attached from anywhere. */
GMainContext *aw_service_get_main_context (void);

/* In between, the service is this thread's default main context, and dispatches nothing. */
void aw_service_enter (void);
void aw_service_leave (void);
