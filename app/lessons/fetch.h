#pragma once

#include <await.h>

/* The page, or NULL after any I/O error. It is in callbacks.c. */
async char *fetch (GSocketClient *client, const char *uri, GCancellable *cancellable);
