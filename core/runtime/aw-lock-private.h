#pragma once

#include <glib.h>
#include <sched.h>
#include <stdatomic.h>

/* The runtime locks with these and with pthreads, which ThreadSanitizer can see, unlike GMutex. */

#define AW_CACHE_LINE 64

#define aw_load_relaxed(atomic) atomic_load_explicit (atomic, memory_order_relaxed)
#define aw_load_acquire(atomic) atomic_load_explicit (atomic, memory_order_acquire)
#define aw_store_relaxed(atomic, value) atomic_store_explicit (atomic, value, memory_order_relaxed)
#define aw_store_release(atomic, value) atomic_store_explicit (atomic, value, memory_order_release)

/* G_DEFINE_QUARK() without its data race. */
#define AW_DEFINE_QUARK(string, name)                                                              \
  GQuark name##_quark (void)                                                                       \
  {                                                                                                \
    static _Atomic GQuark quark;                                                                   \
                                                                                                   \
    if (G_UNLIKELY (aw_load_relaxed (&quark) == 0))                                                \
      aw_store_relaxed (&quark, g_quark_from_static_string (#string));                             \
    return aw_load_relaxed (&quark);                                                               \
  }

/* Reading another core's line and then writing to it would fetch it twice. */
#define aw_prefetch_to_write(address) __builtin_prefetch ((const void *) (address), 1)

static inline void
aw_cpu_relax (void)
{
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause ();
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
}

/* Waits a moment for a lock's holder: one that runs is soon done, one that does not needs a core,
 * and one of lower priority gets it only if we sleep. */
static inline void
aw_back_off (guint attempt)
{
  if (attempt < 64)
    aw_cpu_relax ();
  else if (attempt < 72)
    sched_yield ();
  else
    g_usleep (50);
}

/* For a few instructions that call nothing of the user's. It costs half of a mutex. */
typedef atomic_bool AwSpinLock;

static inline void
aw_spin_lock (AwSpinLock *lock)
{
  guint attempt = 0;

  while (G_UNLIKELY (atomic_exchange_explicit (lock, TRUE, memory_order_acquire)))
    while (aw_load_relaxed (lock))
      aw_back_off (attempt++);
}

static inline void
aw_spin_unlock (AwSpinLock *lock)
{
  aw_store_release (lock, FALSE);
}
