/* Slabs of one block size each, which all threads share. Empty ones go back to the system, but for
 * a few. */

#include "aw-slabs-private.h"

#include "aw-lock-private.h"

#include <errno.h>
#include <sys/mman.h>

#define SLAB_SIZE ((gsize) 256 * 1024)

/* A fresh page costs as much as fifty tasks, so this many empty slabs wait for the next burst. */
#define MAX_SPARE_SLABS 32

/* The most that one refill takes. */
#define MAX_REFILL (AW_BIN_BYTES / AW_BIN_STEP / 4)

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

G_GNUC_NO_INLINE void
aw_slabs_refill (AwBin *bin, gsize index)
{
  Shelf *shelf = &shelves[index];
  gsize size = aw_block_size (index);
  gsize wanted = AW_BIN_BYTES / size / 4;
  int saved_errno = errno;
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
    aw_bin_push (bin, blocks[i - 1]);
  errno = saved_errno;
}

G_GNUC_NO_INLINE void
aw_slabs_release (AwBin *bin, gsize index, gsize count)
{
  Shelf *shelf = &shelves[index];
  gsize size = aw_block_size (index);
  GQueue emptied = G_QUEUE_INIT;
  int saved_errno = errno;

  aw_spin_lock (&shelf->lock);
  for (; count > 0 && bin->first != NULL; count--)
    {
      char *block = aw_bin_pop (bin);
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
  errno = saved_errno;
}

void
aw_slabs_foreach (gsize index, GFunc func, gpointer data)
{
  for (const GList *link = shelves[index].slabs.head; link != NULL; link = link->next)
    {
      Slab *slab = link->data;

      for (char *block = first_block (slab); block < slab->uncarved; block += aw_block_size (index))
        func (block, data);
    }
}
