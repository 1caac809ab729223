#pragma once

#include "aw-language.h"

G_BEGIN_DECLS

/**
 * AwChannel:
 *
 * A queue of pointers, %NULL included, between any number of writers and readers. Both are served
 * first come, first served. Every function here is thread-safe.
 */
typedef struct AwChannel AwChannel;

/**
 * aw_channel_new:
 * @capacity: how many items it holds before a write waits, or %AW_UNLIMITED; with 0 each write
 *   waits for its reader
 * @free_item: (nullable): frees an item that no one will read, on the thread that finds that out
 *
 * Makes an open, empty channel.
 *
 * Returns: (transfer full): the channel
 */
AW_API AwChannel *aw_channel_new (gsize capacity, GDestroyNotify free_item);

/**
 * aw_channel_ref:
 * @self: a channel
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
AW_API AwChannel *aw_channel_ref (AwChannel *self);

/**
 * aw_channel_unref:
 * @self: (transfer full): a channel
 *
 * Drops a reference. The last one frees the items that are left.
 */
AW_API void aw_channel_unref (AwChannel *self);

/**
 * aw_channel_write:
 * @self: a channel
 * @item: (transfer full): the item, which is freed if the write fails
 * @cancellable: (nullable): ends the wait early
 * @error: set to the error that closed the channel, to %G_IO_ERROR_CLOSED or to
 *   %G_IO_ERROR_CANCELLED
 *
 * Adds an item, and waits for room if there is none.
 *
 * Returns: whether the item went in
 */
AW_API aw_async gboolean aw_channel_write (AwChannel *self,
                                           gpointer item,
                                           GCancellable *cancellable,
                                           GError **error);

/**
 * aw_channel_try_write:
 * @self: a channel
 * @item: (transfer full): the item, which stays the caller's if this returns %FALSE
 *
 * Adds an item without waiting.
 *
 * Returns: %FALSE if the channel is full or closed
 */
AW_API gboolean aw_channel_try_write (AwChannel *self, gpointer item);

/**
 * aw_channel_read:
 * @self: a channel
 * @cancellable: (nullable): ends the wait early; a cancelled read takes no item
 * @error: set to %G_IO_ERROR_CANCELLED, or, once the channel is closed and empty, to the error that
 *   closed it or to %G_IO_ERROR_CLOSED
 *
 * Takes the oldest item, and waits for one if there is none.
 *
 * Returns: (transfer full): the item, or %NULL on failure
 */
AW_API aw_async gpointer aw_channel_read (AwChannel *self,
                                          GCancellable *cancellable,
                                          GError **error);

/**
 * aw_channel_next:
 * @self: a channel
 * @item: (out) (transfer full): set to the item, or to %NULL
 * @cancellable: (nullable): ends the wait early; a cancelled read takes no item
 * @error: set to the error that closed the channel, or to %G_IO_ERROR_CANCELLED
 *
 * aw_channel_read() for a loop's condition: the end of a channel is no error.
 *
 * Returns: whether there was an item
 */
AW_API aw_async gboolean aw_channel_next (AwChannel *self,
                                          gpointer *item,
                                          GCancellable *cancellable,
                                          GError **error);

/**
 * aw_channel_try_read:
 * @self: a channel
 * @item: (out) (transfer full): set to the item, or to %NULL
 *
 * Takes the oldest item without waiting.
 *
 * Returns: whether there was one
 */
AW_API gboolean aw_channel_try_read (AwChannel *self, gpointer *item);

/**
 * aw_channel_get_count:
 * @self: a channel
 *
 * Counts the items, without those of writers that still wait.
 *
 * Returns: the count at this moment
 */
AW_API gsize aw_channel_get_count (AwChannel *self);

/**
 * aw_channel_close:
 * @self: a channel
 * @reason: (transfer full) (nullable): the error that readers get after the last item
 *
 * Closes the channel from the writing end. Writes fail from now on, those that wait too, and the
 * items stay readable.
 *
 * Returns: %FALSE if it was closed already
 */
AW_API gboolean aw_channel_close (AwChannel *self, GError *reason);

/**
 * aw_channel_abandon:
 * @self: a channel
 * @reason: (transfer full) (nullable): the error that writers get
 *
 * Closes the channel from the reading end: as aw_channel_close(), but frees the items as well.
 */
AW_API void aw_channel_abandon (AwChannel *self, GError *reason);

/**
 * aw_channel_get_completion:
 * @self: a channel
 *
 * Gives the task that completes once the channel is closed and empty. It has no result, and fails
 * with the error that closed the channel, if any.
 *
 * Returns: (transfer none): the task
 */
AW_API AwTask *aw_channel_get_completion (AwChannel *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AwChannel, aw_channel_unref)

G_END_DECLS
