/* The frame ABI: all that code from awaitc asks of the runtime. Programs do not name it.
 *
 * `async T f (args)` has the entry `T f__aw (AwChain *, args)`. It returns its value directly,
 * unless the chain comes back suspended: then each caller pushes a frame and returns in turn, and
 * the root subscribes to what the leaf waits for. To resume, the root pops frames innermost first.
 */
#pragma once

#include "aw-awaiter.h"

G_BEGIN_DECLS

#define AW_INLINE static inline __attribute__ ((always_inline, unused))

typedef struct AwChain AwChain;
typedef struct AwFrame AwFrame;

/* A saved local, for traces. A list of them ends with a null name. */
typedef struct
{
  const char *name;
  /* Where the frame keeps the address of the block that holds it, or 0 if the frame holds it. */
  guint block;
  guint offset;
  guint size;
  AwKind kind;
} AwVariable;

typedef enum
{
  /* Resumes on the pool: a job, or an await that does not return to its context. */
  AW_SITE_POOL = 1 << 0,
  /* Not the user's code, so it captures no context and resumes where its caller does. */
  AW_SITE_LIBRARY = 1 << 1,
} AwSiteFlags;

/* One await in the source. Always static. */
typedef struct
{
  /* Frees the frame and runs on, to aw_chain_return() or to another suspension. */
  void (*resume) (AwChain *chain, AwFrame *frame);
  guint size;
  guint flags;
  /* Which of its function's awaits this is. */
  guint state;
  AwPlace place;
  const char *awaited;
  const AwVariable *variables;
} AwSite;

struct AwFrame
{
  const AwSite *site;
  AwFrame *caller;
};

#define AW_BIN_STEP 8
#define AW_BIN_LIMIT 512

/* A thread's free blocks of one size. */
typedef struct
{
  gpointer first;
  /* Narrower than the pointer, or GCC stores the two through a vector register, which is slower. */
  guint room;
} AwBin;

/* One run of a task on one thread. It lives on the root's stack. */
struct AwChain
{
  int suspended;
  /* Whether a trace or a task-local value needs to hear of calls and returns. */
  int watched;
  AwBin *bins;
  AwFrame **link;
  guint site_flags;
  union
  {
    gpointer boxed;
    guint64 words[4];
  } result;

  /* The runtime's own. */
  AwFrame *frames;
  AwTask *task;
  struct AwThread *thread;
  AwChain *outer;
  struct AwTracer *outer_tracer;
  void (*subscribe) (AwChain *chain, gpointer subject);
  gpointer subject;
  AwContext *destination;
  AwAwaiter awaiter;
  AwTask *joined;
};

/* Memory for frames and pinned objects. Any chain may free it. Both keep errno. */

AW_API gpointer aw_memory_alloc (gsize size, gsize alignment) G_GNUC_MALLOC;
AW_API void aw_memory_free (gpointer block, gsize size);

AW_INLINE gsize
aw_bin_index (gsize size)
{
  return (size + AW_BIN_STEP - 1) / AW_BIN_STEP;
}

/* Links are copied as bytes, which may alias the locals that were just read from the block. */
AW_INLINE void
aw_bin_push (AwBin *bin, gpointer block)
{
  __builtin_memcpy (block, &bin->first, sizeof bin->first);
  bin->first = block;
  bin->room--;
}

AW_INLINE gpointer
aw_bin_pop (AwBin *bin)
{
  gpointer block = bin->first;

  __builtin_memcpy (&bin->first, block, sizeof bin->first);
  bin->room++;
  return block;
}

AW_INLINE gpointer
aw_bins_alloc (AwBin *bins, gsize size, gsize alignment)
{
  if (size <= AW_BIN_LIMIT && __builtin_expect (bins[aw_bin_index (size)].first != NULL, 1))
    return aw_bin_pop (&bins[aw_bin_index (size)]);
  return aw_memory_alloc (size, alignment);
}

AW_INLINE void
aw_bins_free (AwBin *bins, gpointer block, gsize size)
{
  if (size <= AW_BIN_LIMIT && __builtin_expect (bins[aw_bin_index (size)].room > 0, 1))
    aw_bin_push (&bins[aw_bin_index (size)], block);
  else
    aw_memory_free (block, size);
}

#define aw_chain_new(chain, T) ((T *) aw_bins_alloc ((chain)->bins, sizeof (T), __alignof__(T)))
#define aw_chain_delete(chain, block) aw_bins_free ((chain)->bins, block, sizeof *(block))

/* Suspending. The leaf has set chain->suspended, and frames are pushed innermost first. */

AW_INLINE void
aw_chain_push (AwChain *chain, AwFrame *frame, const AwSite *site)
{
  frame->site = site;
  *chain->link = frame;
  chain->link = &frame->caller;
  if (site->flags != 0)
    chain->site_flags |= site->flags;
}

AW_INLINE gpointer
aw_chain_push_new (AwChain *chain, const AwSite *site, gsize alignment)
{
  AwFrame *frame = (AwFrame *) aw_bins_alloc (chain->bins, site->size, alignment);

  aw_chain_push (chain, frame, site);
  return frame;
}

/* The same as a call, which keeps a recursive function small enough to be inlined into itself. */
static __attribute__ ((noinline, cold, unused)) gpointer
aw_chain_push_cold (AwChain *chain, const AwSite *site, gsize alignment)
{
  return aw_chain_push_new (chain, site, alignment);
}

/* The library has this entry too, for pointers and for unoptimised code. */
AW_API extern inline __attribute__ ((gnu_inline)) void
aw_yield__aw (AwChain *chain)
{
  chain->suspended = TRUE;
}

/* aw_run: suspends with a job, whose site has AW_SITE_POOL, as the innermost frame. */
AW_INLINE void
aw_chain_push_job (AwChain *chain, AwFrame *job, const AwSite *site)
{
  chain->suspended = TRUE;
  aw_chain_push (chain, job, site);
}

/* Results. A resumed function or job hands its value over with the first, unless it is void. Its
 * caller, resumed next, collects that with the second, before it calls anything else.
 * MIN is for gcc -O0, which warns of an overflow in the branch that is not taken. */

AW_INLINE void
aw_chain_return (AwChain *chain, gconstpointer value, gsize size)
{
  if (size <= sizeof chain->result)
    __builtin_memcpy (&chain->result, value, MIN (size, sizeof chain->result));
  else
    chain->result.boxed = __builtin_memcpy (aw_memory_alloc (size, 1), value, size);
}

AW_INLINE void
aw_chain_collect (AwChain *chain, gpointer value, gsize size)
{
  if (size <= sizeof chain->result)
    __builtin_memcpy (value, &chain->result, MIN (size, sizeof chain->result));
  else
    {
      __builtin_memcpy (value, chain->result.boxed, size);
      aw_memory_free (chain->result.boxed, size);
    }
}

/* Calls and returns, reported in pairs while chain->watched: at the real entry and the real exit
 * of a function or job. One that calls no plain function may leave both out. Both keep errno. */

AW_API void aw_chain_enter (AwChain *chain, const AwPlace *function) __attribute__ ((cold));
AW_API void aw_chain_leave (AwChain *chain, const AwPlace *function) __attribute__ ((cold));

/* Roots. With the arguments already evaluated, aw_start (f (x, AW_ERROR), free_func) is
 *
 *   aw_chain_begin (&chain, &origin, free_func);
 *   value = f__aw (&chain, x, aw_chain_get_error (&chain));
 *   if (!chain.suspended)
 *     aw_chain_return (&chain, &value, sizeof value);
 *   task = aw_chain_end (&chain);
 *
 * and aw_block_on is the same between the blocking pair, which stores the value. */

AW_API void aw_chain_begin (AwChain *chain, const AwOrigin *origin, GDestroyNotify free_func);
AW_API GError **aw_chain_get_error (AwChain *chain);
AW_API void aw_chain_own (AwChain *chain, gpointer value, GDestroyNotify free_func);
AW_API AwTask *aw_chain_end (AwChain *chain);

AW_API void aw_chain_begin_blocking (AwChain *chain, const AwOrigin *origin);
AW_API void aw_chain_end_blocking (AwChain *chain, gpointer value);

/* Awaitables of the form (subject, Type, error). The first half may suspend, and pushes no frame.
 * The second follows either way, with the same operands; its value is null for void. */

AW_API void aw_join_wait (AwChain *chain, AwTask *task);
AW_API void
aw_join_finish (AwChain *chain, AwTask *task, const AwType *type, gpointer value, GError **error);
AW_API void
aw_take_finish (AwChain *chain, AwTask *task, const AwType *type, gpointer value, GError **error);

AW_API void aw_awaiter_wait (AwChain *chain, AwAwaiter awaiter);
AW_API void aw_awaiter_finish (
    AwChain *chain, AwAwaiter awaiter, const AwType *type, gpointer value, GError **error);

/* aw_gio, with the arguments of start already evaluated:
 *
 *   call = aw_gio_begin (chain);
 *   start (…, aw_gio_ready, call);
 *   aw_gio_wait (chain, call);                        may suspend, and pushes no frame
 *   value = finish (…, aw_gio_get_result (call), …);
 *   aw_gio_end (call);                                keeps errno
 */

typedef struct AwGioCall AwGioCall;

AW_API AwGioCall *aw_gio_begin (AwChain *chain);
AW_API void aw_gio_ready (GObject *source, GAsyncResult *result, gpointer call);
AW_API void aw_gio_wait (AwChain *chain, AwGioCall *call);
AW_API GAsyncResult *aw_gio_get_result (AwGioCall *call);
AW_API void aw_gio_end (AwGioCall *call);

/* aw_owner. A function keeps one owner, at first null, to which each aw_owner adds an object. It
 * is asked after every await, and released after the function's cleanups. */

typedef struct AwOwner AwOwner;

AW_API AwOwner *aw_owner_hold (AwOwner *owner, gpointer object);
AW_API GCancellable *aw_owner_get_cancellable (AwOwner *owner);
AW_API gboolean aw_owner_is_closed (AwOwner *owner);
AW_API void aw_owner_release (AwOwner *owner);

G_END_DECLS
