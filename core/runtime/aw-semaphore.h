#pragma once

#include "aw-language.h"

G_BEGIN_DECLS

/**
 * AwSemaphore:
 *
 * A count of permits; with one permit, a lock that may be held across an await. Every function here
 * is thread-safe.
 */
typedef struct AwSemaphore AwSemaphore;

/**
 * aw_semaphore_new:
 * @count: how many permits are free at first
 *
 * Makes a semaphore.
 *
 * Returns: (transfer full): the semaphore
 */
AW_API AwSemaphore *aw_semaphore_new (gsize count);

/**
 * aw_semaphore_ref:
 * @self: a semaphore
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
AW_API AwSemaphore *aw_semaphore_ref (AwSemaphore *self);

/**
 * aw_semaphore_unref:
 * @self: (transfer full): a semaphore
 *
 * Drops a reference.
 */
AW_API void aw_semaphore_unref (AwSemaphore *self);

/**
 * aw_semaphore_acquire:
 * @self: a semaphore
 * @cancellable: (nullable): ends the wait early; if cancelled already, it beats a free permit
 * @error: set to %G_IO_ERROR_CANCELLED
 *
 * Takes a permit, and waits in line if none is free.
 *
 * Returns: whether the caller has a permit now
 */
AW_API aw_async gboolean aw_semaphore_acquire (AwSemaphore *self,
                                               GCancellable *cancellable,
                                               GError **error);

/**
 * AwPermit:
 *
 * A permit that goes back when its `g_autoptr (AwPermit)` leaves scope. It holds its semaphore.
 */
typedef struct AwPermit AwPermit;

/**
 * aw_semaphore_hold:
 * @self: a semaphore
 * @cancellable: (nullable): ends the wait early
 * @error: set to %G_IO_ERROR_CANCELLED
 *
 * aw_semaphore_acquire() with a result to clean up, so that no way out of a function keeps the
 * permit. Use this one under aw_owner(), where any await may return.
 *
 * Returns: (transfer full) (nullable): the permit, or %NULL if the wait was cancelled
 */
AW_API aw_async AwPermit *
aw_semaphore_hold (AwSemaphore *self, GCancellable *cancellable, GError **error);

/**
 * aw_permit_release:
 * @self: (transfer full): a permit
 *
 * Gives the permit back, from any thread.
 */
AW_API void aw_permit_release (AwPermit *self);

/**
 * aw_semaphore_try_acquire:
 * @self: a semaphore
 *
 * Takes a permit without waiting.
 *
 * Returns: whether one was free
 */
AW_API gboolean aw_semaphore_try_acquire (AwSemaphore *self);

/**
 * aw_semaphore_release:
 * @self: a semaphore
 *
 * Adds a permit. It goes straight to the oldest waiter, if any, so a newcomer cannot take it. That
 * waiter is posted, never run from here.
 */
AW_API void aw_semaphore_release (AwSemaphore *self);

/**
 * aw_semaphore_get_count:
 * @self: a semaphore
 *
 * Counts the free permits.
 *
 * Returns: the count at this moment
 */
AW_API gsize aw_semaphore_get_count (AwSemaphore *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AwSemaphore, aw_semaphore_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AwPermit, aw_permit_release)

G_END_DECLS
