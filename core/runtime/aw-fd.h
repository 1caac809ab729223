#pragma once

#include "aw-language.h"

G_BEGIN_DECLS

/**
 * aw_fd_wait:
 * @fd: a file descriptor, which must stay open until the wait has ended
 * @condition: %G_IO_IN, %G_IO_OUT, %G_IO_PRI or several of them
 * @cancellable: (nullable): ends the wait early, from any thread
 * @error: set to %G_IO_ERROR_CANCELLED, or to why @fd cannot be watched
 *
 * Waits until @fd is ready, as poll() would; a regular file always is. It works on any context and
 * always suspends. Any number of waits may share @fd, and those that wait cost the main loop
 * nothing.
 *
 * Returns: what is ready, which may be %G_IO_HUP or %G_IO_ERR unasked, or 0 on failure
 */
AW_API aw_async GIOCondition aw_fd_wait (int fd,
                                         GIOCondition condition,
                                         GCancellable *cancellable,
                                         GError **error);

G_END_DECLS
