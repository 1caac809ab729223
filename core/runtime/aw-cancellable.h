#pragma once

#include "aw-types.h"

G_BEGIN_DECLS

/**
 * aw_cancellable_new_child:
 * @parent: (nullable): a cancellable, which the child holds
 *
 * Makes a cancellable that is cancelled with @parent, on the thread that cancels that. Cancelling
 * the child leaves @parent alone. It may be made and dropped on any thread, also in a handler, and
 * leaves nothing behind on @parent.
 *
 * Returns: (transfer full): the child
 */
AW_API GCancellable *aw_cancellable_new_child (GCancellable *parent);

/**
 * aw_cancel_previous:
 * @latest: (inout) (transfer full): holds the newest cancellable, at first %NULL; its owner clears
 *   it in the end, and uses it from one thread at a time
 * @parent: (nullable): the parent of the new cancellable
 *
 * Replaces the cancellable in @latest and cancels the old one, for work of which only the newest
 * counts, such as a search while the user types.
 *
 * Returns: (transfer full): another reference to the new cancellable
 */
AW_API GCancellable *aw_cancel_previous (GCancellable **latest, GCancellable *parent);

G_END_DECLS
