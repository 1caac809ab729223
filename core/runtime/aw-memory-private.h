#pragma once

#include "aw-frame.h"

/* Started tasks have a bin to themselves, so that aw_print_tasks() finds them with no registry. */
#define AW_RUNNER_BIN (AW_BIN_LIMIT / AW_BIN_STEP + 1)
#define AW_RUNNER_SIZE (4 * sizeof (gpointer) + 16)
#define AW_N_BINS (AW_RUNNER_BIN + 1)

#define aw_memory_new(T) ((T *) aw_memory_alloc (sizeof (T), __alignof__(T)))
#define aw_memory_delete(block) aw_memory_free (block, sizeof *(block))

void aw_bins_init (AwBin *bins);
void aw_bins_clear (AwBin *bins);

gpointer aw_memory_alloc_runner (AwBin *bins);
void aw_memory_free_runner (AwBin *bins, gpointer block);

/* Also visits free blocks, which are zero or as they were freed, but for their first word. */
void aw_memory_foreach_runner (GFunc func, gpointer data);
