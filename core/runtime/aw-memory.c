/* Small blocks come from slabs of one size each, by way of a capped list per thread. That makes a
 * frame cost a nanosecond and no header. Empty slabs go back to the system, but for a few. */

#include "aw-memory-private.h"

#include "aw-debug-private.h"
#include "aw-lock-private.h"
#include "aw-thread-private.h"

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>

#define SLAB_SIZE ((gsize) 256 * 1024)

/* A fresh page costs as much as fifty tasks do, so this many empty slabs wait for the next burst.
 */
#define MAX_SPARE_SLABS 32

/* What a thread keeps of one size, and moves at a time. */
#define BIN_BYTES ((gsize) 16 * 1024)

/* The most that one refill takes. */
#define MAX_REFILL (BIN_BYTES / AW_BIN_STEP / 4)

#define WORD_BITS 64

typedef struct
{
  GList link;
  /* Blocks are carved on demand, so that a slab's unused pages are never touched. */
  char *uncarved;
  gsize in_use;
  /* A bit for each block that has come back, and the first word that may have one. In a list, each
   * block that another core had freed would be a cache miss that waits for the one before. */
  gsize n_returned;
  gsize first_word;
  guint64 returned[SLAB_SIZE / AW_BIN_STEP / WORD_BITS];
} Slab;

/* The slabs of one size, those with room first. */
typedef struct
{
  AwSpinLock lock;
  GQueue slabs;
} Shelf;

static Shelf shelves[AW_N_BINS];
static Shelf spares;

/* While bypassed, the runners; inverted, so that a leak checker does not see them as reachable. */
static GHashTable *runners;
static pthread_mutex_t runners_lock = PTHREAD_MUTEX_INITIALIZER;

static gboolean
is_bypassed (void)
{
  return (aw_debug_flags & AW_DEBUG_MALLOC) != 0;
}

static gsize
block_size (gsize index)
{
  return index == AW_RUNNER_BIN ? AW_RUNNER_SIZE : index * AW_BIN_STEP;
}

static gsize
bin_capacity (gsize index)
{
  return is_bypassed () || index == 0 ? 0 : BIN_BYTES / block_size (index);
}

static void
push_block (gpointer *list, gpointer block)
{
  memcpy (block, list, sizeof *list);
  *list = block;
}

static gpointer
pop_block (gpointer *list)
{
  gpointer block = *list;

  memcpy (list, block, sizeof *list);
  return block;
}

/* A type's size is a multiple of its alignment, so blocks laid out from here are aligned. */
static char *
first_block (Slab *slab)
{
  return (char *) slab + (sizeof (Slab) / AW_BIN_LIMIT + 1) * AW_BIN_LIMIT;
}

static gboolean
can_carve (const Slab *slab, gsize size)
{
  return slab->uncarved + size <= (const char *) slab + SLAB_SIZE;
}

static gboolean
has_room (const Slab *slab, gsize size)
{
  return slab->n_returned > 0 || can_carve (slab, size);
}

static void
mark_returned (Slab *slab, const char *block)
{
  gsize bit = (block - (char *) slab) / AW_BIN_STEP;

  slab->returned[bit / WORD_BITS] |= (guint64) 1 << bit % WORD_BITS;
  slab->first_word = MIN (slab->first_word, bit / WORD_BITS);
  slab->n_returned++;
}

/* The lowest block that has come back, or else a new one. */
static char *
take_from_slab (Slab *slab, gsize size)
{
  guint64 *word;
  gsize bit;

  slab->in_use++;
  if (slab->n_returned == 0)
    return (slab->uncarved += size) - size;

  while (slab->returned[slab->first_word] == 0)
    slab->first_word++;
  word = &slab->returned[slab->first_word];
  bit = slab->first_word * WORD_BITS + __builtin_ctzll (*word);
  *word &= *word - 1;
  slab->n_returned--;
  return (char *) slab + bit * AW_BIN_STEP;
}

/* Aligned to its size, so that a block's address tells its slab. */
static Slab *
map_slab (gboolean populate)
{
  int flags = MAP_PRIVATE | MAP_ANON;
  char *area = mmap (NULL, 2 * SLAB_SIZE, PROT_NONE, flags, -1, 0);
  /* The upper half if possible: it adjoins the last slab, so the kernel keeps one mapping. */
  gsize before = SLAB_SIZE - (guintptr) area % SLAB_SIZE;

  flags |= MAP_FIXED | (populate ? MAP_POPULATE : 0);
  if (area == MAP_FAILED ||
      mmap (area + before, SLAB_SIZE, PROT_READ | PROT_WRITE, flags, -1, 0) == MAP_FAILED)
    g_error ("Out of memory for tasks and frames");

  munmap (area, before);
  munmap (area + before + SLAB_SIZE, SLAB_SIZE - before);
  return (Slab *) (area + before);
}

/* A size that has filled one slab will likely fill the next, and one fault for all is cheaper. */
static Slab *
slab_new (gsize index, gboolean is_first)
{
  GList *spare;
  Slab *slab;

  aw_spin_lock (&spares.lock);
  spare = g_queue_pop_head_link (&spares.slabs);
  aw_spin_unlock (&spares.lock);

  slab = spare != NULL ? spare->data : map_slab (!is_first);
  if (spare != NULL && index == AW_RUNNER_BIN)
    memset (slab, 0, SLAB_SIZE);

  *slab = (Slab){ .link.data = slab, .uncarved = first_block (slab) };
  return slab;
}

static void
slab_free (Slab *slab)
{
  gboolean kept;

  aw_spin_lock (&spares.lock);
  kept = spares.slabs.length < MAX_SPARE_SLABS;
  if (kept)
    g_queue_push_head_link (&spares.slabs, &slab->link);
  aw_spin_unlock (&spares.lock);

  if (!kept)
    munmap (slab, SLAB_SIZE);
}

G_GNUC_NO_INLINE static void
refill (AwBin *bin, gsize index)
{
  Shelf *shelf = &shelves[index];
  gsize size = block_size (index);
  gsize wanted = bin_capacity (index) / 4;
  gsize count = 0;
  char *blocks[MAX_REFILL];
  Slab *slab;

  aw_spin_lock (&shelf->lock);
  slab = g_queue_peek_head (&shelf->slabs);
  if (slab == NULL || !has_room (slab, size))
    {
      aw_spin_unlock (&shelf->lock);
      slab = slab_new (index, slab == NULL);
      aw_spin_lock (&shelf->lock);
      g_queue_push_head_link (&shelf->slabs, &slab->link);
    }

  while (count < wanted && has_room (slab, size))
    blocks[count++] = take_from_slab (slab, size);
  if (!has_room (slab, size))
    {
      g_queue_unlink (&shelf->slabs, &slab->link);
      g_queue_push_tail_link (&shelf->slabs, &slab->link);
    }
  aw_spin_unlock (&shelf->lock);

  /* This faults the pages in, so it stays outside the lock. */
  for (gsize i = count; i > 0; i--)
    push_block (&bin->first, blocks[i - 1]);
  bin->room -= count;
}

G_GNUC_NO_INLINE static void
release (AwBin *bin, gsize index, gsize count)
{
  Shelf *shelf = &shelves[index];
  gsize size = block_size (index);
  GQueue emptied = G_QUEUE_INIT;

  aw_spin_lock (&shelf->lock);
  for (; count > 0 && bin->first != NULL; count--, bin->room++)
    {
      char *block = pop_block (&bin->first);
      Slab *slab = (Slab *) (block - (guintptr) block % SLAB_SIZE);

      if (!has_room (slab, size))
        {
          g_queue_unlink (&shelf->slabs, &slab->link);
          g_queue_push_head_link (&shelf->slabs, &slab->link);
        }
      mark_returned (slab, block);

      /* The last slab stays, or one block could map and unmap it over and over. */
      if (--slab->in_use == 0 && shelf->slabs.length > 1)
        {
          g_queue_unlink (&shelf->slabs, &slab->link);
          g_queue_push_head_link (&emptied, &slab->link);
        }
    }
  aw_spin_unlock (&shelf->lock);

  while (emptied.head != NULL)
    slab_free (g_queue_pop_head_link (&emptied)->data);
}

static inline gpointer
take (AwBin *bins, gsize index)
{
  AwBin *bin = &bins[index];

  if (G_UNLIKELY (bin->first == NULL))
    {
      int saved_errno = errno;

      refill (bin, index);
      g_assert (bin->first != NULL);
      errno = saved_errno;
    }
  bin->room++;
  return pop_block (&bin->first);
}

static inline void
give (AwBin *bins, gsize index, gpointer block)
{
  AwBin *bin = &bins[index];

  if (G_UNLIKELY (bin->room == 0))
    {
      int saved_errno = errno;

      release (bin, index, bin_capacity (index) / 2);
      errno = saved_errno;
    }
  bin->room--;
  push_block (&bin->first, block);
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
      release (&bins[index], index, G_MAXSIZE);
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

  for (const GList *link = shelves[AW_RUNNER_BIN].slabs.head; link != NULL; link = link->next)
    {
      Slab *slab = link->data;

      for (char *block = first_block (slab); block < slab->uncarved; block += AW_RUNNER_SIZE)
        func (block, data);
    }
}
