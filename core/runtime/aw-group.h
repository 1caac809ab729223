#pragma once

#include "aw-language.h"

G_BEGIN_DECLS

/**
 * AwGroup:
 *
 * Tasks that end together: the first error cancels the rest, and the join waits for all to stop. A
 * group forgets each task as it completes. Every function here is thread-safe, and a task may use
 * its own group for as long as it runs.
 */
typedef struct AwGroup AwGroup;

/**
 * aw_group_new:
 * @limit: how many tasks may run at once, at least 1, or %AW_UNLIMITED
 * @parent: (nullable): cancels the group
 *
 * Makes an empty group.
 *
 * Returns: (transfer full): the group
 */
AW_API AwGroup *aw_group_new (gsize limit, GCancellable *parent);

/**
 * aw_group_get_cancellable:
 * @self: a group
 *
 * Gives the cancellable for the group's tasks, which they may borrow. The first error cancels it,
 * on the thread where that task ends.
 *
 * Returns: (transfer none): the cancellable
 */
AW_API GCancellable *aw_group_get_cancellable (AwGroup *self);

/**
 * aw_group_reserve:
 * @self: a group
 *
 * Waits until the limit allows another task, and keeps that place for the next aw_group_add(). A
 * task runs from the moment that it is started, so reserve first.
 *
 * Returns: %FALSE if the group is cancelled; aw_group_join() then tells why
 */
AW_API aw_async gboolean aw_group_reserve (AwGroup *self);

/**
 * aw_group_add:
 * @self: a group
 * @task: (transfer full) (nullable): a task, or %NULL to give a reserved place back
 *
 * Makes @task a member. A group with a limit needs aw_group_reserve() first.
 */
AW_API void aw_group_add (AwGroup *self, AwTask *task);

/**
 * aw_group_join:
 * @self: a group
 * @error: set to a copy of the first error, where any other error beats a cancellation
 *
 * Waits until no task of the group runs. To hurry that, cancel aw_group_get_cancellable().
 *
 * Returns: whether every task succeeded and the group is not cancelled
 */
AW_API aw_async gboolean aw_group_join (AwGroup *self, GError **error);

/**
 * aw_group_free:
 * @self: (transfer full): a group
 *
 * Cancels the tasks that still run, and does not wait for them. An error that no join has read is
 * logged.
 */
AW_API void aw_group_free (AwGroup *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AwGroup, aw_group_free)

G_END_DECLS
