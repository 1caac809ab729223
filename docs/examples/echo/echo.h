#pragma once

#include <await.h>

/* Listens on the loopback address. Port 0 picks a free one, and is then set to that. */
GSocket *echo_listen (guint16 *port, GError **error);

/* Serves up to `limit` clients at once until it is cancelled, and then closes them all. */
async gboolean echo_serve (GSocket *listener,
                           gsize limit,
                           GCancellable *cancellable,
                           GError **error);
