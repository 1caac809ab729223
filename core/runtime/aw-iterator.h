#pragma once

#include "aw-language.h"

G_BEGIN_DECLS

/**
 * AwIterator:
 *
 * A sequence that an async function makes on demand. That function runs only while its consumer
 * waits for it, and starts and goes on after each item on the consumer's own stack. Any thread may
 * be the consumer, with one call at a time.
 */
typedef struct AwIterator AwIterator;

/**
 * AwEmitter:
 *
 * The iterator as its function sees it. It is valid until that function returns.
 */
typedef struct AwEmitter AwEmitter;

/**
 * AwIteratorFunc:
 * @emitter: takes the items, through aw_emit()
 * @data: what was given to aw_iterator_new()
 * @error: set to end the sequence with an error
 *
 * The body of an iterator.
 *
 * Returns: %FALSE if it set @error
 */
typedef aw_async gboolean (*AwIteratorFunc) (AwEmitter *emitter, gpointer data, GError **error);

/**
 * aw_iterator_new:
 * @func: the body, which the first aw_iterator_next() starts
 * @data: for @func
 * @destroy: (nullable): frees @data: where @func started, once it has ended, or else with the
 *   iterator
 * @free_item: (nullable): frees an item that is emitted after the consumer has left
 *
 * Makes an iterator, and runs nothing yet.
 *
 * Returns: (transfer full): the iterator
 */
AW_API AwIterator *aw_iterator_new (AwIteratorFunc func,
                                    gpointer data,
                                    GDestroyNotify destroy,
                                    GDestroyNotify free_item);

/**
 * aw_iterator_next:
 * @self: an iterator
 * @item: (out) (transfer full): set to the item, or to %NULL
 * @cancellable: (nullable): what aw_emitter_get_cancellable() gives the body meanwhile
 * @error: set to a copy of the body's error, or to %G_IO_ERROR_CANCELLED
 *
 * Runs the body up to its next item. With @cancellable cancelled already, it does not run.
 *
 * Returns: whether there was an item; the end of the sequence is no error
 */
AW_API aw_async gboolean aw_iterator_next (AwIterator *self,
                                           gpointer *item,
                                           GCancellable *cancellable,
                                           GError **error);

/**
 * aw_iterator_close:
 * @self: an iterator
 * @error: set to a copy of the body's error
 *
 * Leaves early: makes the body's aw_emit() return %FALSE, and waits for the body to end. One that
 * never started never does.
 *
 * Returns: whether the body had no error
 */
AW_API aw_async gboolean aw_iterator_close (AwIterator *self, GError **error);

/**
 * aw_iterator_free:
 * @self: (transfer full): an iterator
 *
 * Closes the iterator without waiting. The body cleans up from here, on this thread; if it awaits
 * on the way, it finishes detached.
 */
AW_API void aw_iterator_free (AwIterator *self);

/**
 * aw_emit:
 * @self: the emitter of the running body
 * @item: (transfer full): the next item
 *
 * `yield return`: hands over an item, and waits until another is wanted. The body goes on where its
 * consumer is by then.
 *
 * Returns: %FALSE if the consumer has left, and the body should clean up and return
 */
AW_API aw_async gboolean aw_emit (AwEmitter *self, gpointer item);

/**
 * aw_emitter_get_cancellable:
 * @self: the emitter of the running body
 *
 * Gives the cancellable of the aw_iterator_next() that the body is serving.
 *
 * Returns: (transfer none) (nullable): the cancellable, valid until the next aw_emit()
 */
AW_API GCancellable *aw_emitter_get_cancellable (AwEmitter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AwIterator, aw_iterator_free)

G_END_DECLS
