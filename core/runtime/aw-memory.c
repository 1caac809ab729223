/* Small blocks come from slabs, by way of a capped list for each thread and size. That makes a
 * frame cost a nanosecond and no header. Under a sanitizer they come from malloc(). */

#include "aw-memory-private.h"

#include "aw-debug-private.h"
#include "aw-slabs-private.h"
#include "aw-thread-private.h"

#include <errno.h>
#include <pthread.h>

/* While bypassed, the runners; inverted, so that a leak checker does not see them as reachable. */
static GHashTable *runners;
static pthread_mutex_t runners_lock = PTHREAD_MUTEX_INITIALIZER;

static gboolean
is_bypassed (void)
{
  return (aw_debug_flags & AW_DEBUG_MALLOC) != 0;
}

static gsize
bin_capacity (gsize index)
{
  return is_bypassed () || index == 0 ? 0 : AW_BIN_BYTES / aw_block_size (index);
}

static inline gpointer
take (AwBin *bins, gsize index)
{
  if (G_UNLIKELY (bins[index].first == NULL))
    aw_slabs_refill (&bins[index], index);
  return aw_bin_pop (&bins[index]);
}

static inline void
give (AwBin *bins, gsize index, gpointer block)
{
  if (G_UNLIKELY (bins[index].room == 0))
    aw_slabs_release (&bins[index], index, bin_capacity (index) / 2);
  aw_bin_push (&bins[index], block);
}

void
aw_bins_init (AwBin *bins)
{
  for (gsize index = 0; index < AW_N_BINS; index++)
    bins[index] = (AwBin){ .room = bin_capacity (index) };
}

void
aw_bins_clear (AwBin *bins)
{
  for (gsize index = 0; index < AW_N_BINS; index++)
    if (bins[index].first != NULL)
      aw_slabs_release (&bins[index], index, G_MAXSIZE);
}

static gboolean
is_binned (gsize size)
{
  return size > 0 && size <= AW_BIN_LIMIT && !is_bypassed ();
}

gpointer
aw_memory_alloc (gsize size, gsize alignment)
{
  int saved_errno;
  gpointer block;

  if (is_binned (size))
    return take (aw_thread_get ()->bins, aw_bin_index (size));

  saved_errno = errno;
  block = g_aligned_alloc (1, size, MAX (alignment, sizeof (gpointer)));
  errno = saved_errno;
  return block;
}

void
aw_memory_free (gpointer block, gsize size)
{
  if (is_binned (size))
    give (aw_thread_get ()->bins, aw_bin_index (size), block);
  else
    g_aligned_free (block);
}

static gpointer
invert (gpointer block)
{
  return GSIZE_TO_POINTER (~GPOINTER_TO_SIZE (block));
}

gpointer
aw_memory_alloc_runner (AwBin *bins)
{
  gpointer block;

  if (G_LIKELY (!is_bypassed ()))
    return take (bins, AW_RUNNER_BIN);

  block = g_malloc0 (AW_RUNNER_SIZE);
  pthread_mutex_lock (&runners_lock);
  if (runners == NULL)
    runners = g_hash_table_new (NULL, NULL);
  g_hash_table_add (runners, invert (block));
  pthread_mutex_unlock (&runners_lock);
  return block;
}

void
aw_memory_free_runner (AwBin *bins, gpointer block)
{
  if (G_LIKELY (!is_bypassed ()))
    {
      give (bins, AW_RUNNER_BIN, block);
      return;
    }

  pthread_mutex_lock (&runners_lock);
  g_hash_table_remove (runners, invert (block));
  pthread_mutex_unlock (&runners_lock);
  g_free (block);
}

/* Takes no lock: a debugger may have stopped the thread that holds it. */
void
aw_memory_foreach_runner (GFunc func, gpointer data)
{
  if (runners != NULL)
    {
      g_autoptr (GList) keys = g_hash_table_get_keys (runners);

      for (const GList *key = keys; key != NULL; key = key->next)
        func (invert (key->data), data);
    }
  aw_slabs_foreach (AW_RUNNER_BIN, func, data);
}
