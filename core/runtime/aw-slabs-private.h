#pragma once

#include "aw-memory-private.h"

/* What a thread keeps of one size. */
#define AW_BIN_BYTES ((gsize) 16 * 1024)

/* Both keep errno. The first adds at least one block to an empty bin. */
void aw_slabs_refill (AwBin *bin, gsize index);
void aw_slabs_release (AwBin *bin, gsize index, gsize count);

/* Visits each block of one size that was ever handed out. It takes no lock. */
void aw_slabs_foreach (gsize index, GFunc func, gpointer data);

static inline gsize
aw_block_size (gsize index)
{
  return index == AW_RUNNER_BIN ? AW_RUNNER_SIZE : index * AW_BIN_STEP;
}
