#pragma once

#include <await.h>

G_BEGIN_DECLS

/* Calls @func in the main loop on the first Ctrl+C or SIGTERM. A second one kills the process. */
void lab_interrupt_watch (AwFunc func, gpointer data);

/* @status, or what a shell expects if the process was interrupted. */
int lab_interrupt_adjust_status (int status);

G_END_DECLS
