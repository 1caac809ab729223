#pragma once

#include "aw-types.h"

G_BEGIN_DECLS

/**
 * AwProgress:
 *
 * Carries numbers from any thread to the context that it was made on. Every function here is
 * thread-safe.
 */
typedef struct AwProgress AwProgress;

/**
 * AwProgressFunc:
 * @value: what was reported: a fraction, a count or whatever both sides agree on
 * @data: what was given with the function
 *
 * Shows progress. On the pool, which keeps no order, calls may overlap.
 */
typedef void (*AwProgressFunc) (double value, gpointer data);

/**
 * aw_progress_new:
 * @func: called for each report, in order, on the current context
 * @data: for @func
 * @destroy: (nullable): frees @data, on that context
 * @cancellable: (nullable): once it is cancelled, even queued reports are dropped
 *
 * Makes a progress that delivers every report.
 *
 * Returns: (transfer full): the progress
 */
AW_API AwProgress *aw_progress_new (AwProgressFunc func,
                                    gpointer data,
                                    GDestroyNotify destroy,
                                    GCancellable *cancellable);

/**
 * aw_progress_new_coalescing:
 * @func: called with the newest report, on the current context
 * @data: for @func
 * @destroy: (nullable): frees @data, on that context
 * @cancellable: (nullable): once it is cancelled, even a queued report is dropped
 *
 * Makes a progress for a progress bar: at most one call is queued, however fast the reports come,
 * and the last report is never lost.
 *
 * Returns: (transfer full): the progress
 */
AW_API AwProgress *aw_progress_new_coalescing (AwProgressFunc func,
                                               gpointer data,
                                               GDestroyNotify destroy,
                                               GCancellable *cancellable);

/**
 * aw_progress_ref:
 * @self: a progress
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
AW_API AwProgress *aw_progress_ref (AwProgress *self);

/**
 * aw_progress_unref:
 * @self: (transfer full): a progress
 *
 * Drops a reference. Queued reports are still delivered.
 */
AW_API void aw_progress_unref (AwProgress *self);

/**
 * aw_progress_report:
 * @self: (nullable): a progress, or %NULL if no one listens
 * @value: the news
 *
 * Posts a report, and never delivers it from here.
 */
AW_API void aw_progress_report (AwProgress *self, double value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AwProgress, aw_progress_unref)

G_END_DECLS
