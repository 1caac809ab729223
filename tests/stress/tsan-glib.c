/* ThreadSanitizer cannot see GLib's locks, which are futexes. The linker sends our calls through
 * here (--wrap), and each states the one ordering that GLib promises for it, and no more. */
#include <await.h>
#include <sanitizer/tsan_interface.h>
#include <semaphore.h>

#include "aw-debug-private.h"

#define WRAP(Type, name, ...)                                                                      \
  __typeof__ (name) __real_##name, __wrap_##name;                                                  \
  Type __wrap_##name (__VA_ARGS__)

/* Options and suppressions that the sanitizer asks for. The latter leave out only the calls that
 * GLib itself makes to the C library, under its own locks. Callbacks into our code are checked. */
const char *__tsan_default_options (void);
const char *__tsan_default_suppressions (void);

const char *
__tsan_default_options (void)
{
  return "halt_on_error=1:atexit_sleep_ms=0";
}

const char *
__tsan_default_suppressions (void)
{
  return "called_from_lib:libglib-2.0.so\n"
         "called_from_lib:libgobject-2.0.so\n"
         "called_from_lib:libgio-2.0.so\n";
}

/* Under a sanitizer the runtime bypasses its slabs. They need checking too. */
__attribute__ ((constructor)) static void
use_slabs_unless_told (void)
{
  if (g_getenv ("AW_DEBUG") == NULL)
    aw_debug_flags = 0;
}

/* Whoever dropped a reference is done before the object is finalized. */
WRAP (void, g_object_unref, gpointer object)
{
  __tsan_release (object);
  __real_g_object_unref (object);
}

static void
disposed_cb (gpointer data, GObject *object)
{
  __tsan_acquire (object);
}

/* Data is complete when another thread finds it on the object. */
WRAP (void, g_object_set_qdata_full, GObject *object, GQuark key, gpointer data, GDestroyNotify end)
{
  g_object_weak_ref (object, disposed_cb, NULL);
  __tsan_release (data);
  __real_g_object_set_qdata_full (object, key, data, end);
}

WRAP (gpointer, g_object_get_qdata, GObject *object, GQuark key)
{
  gpointer data = __real_g_object_get_qdata (object, key);

  if (data != NULL)
    __tsan_acquire (data);
  return data;
}

static __thread GDestroyNotify clear_box;

static void
box_released_cb (gpointer box)
{
  __tsan_acquire (box);
  clear_box (box);
}

WRAP (void, g_atomic_rc_box_release_full, gpointer box, GDestroyNotify clear)
{
  clear_box = clear;
  __tsan_release (box);
  __real_g_atomic_rc_box_release_full (box, box_released_cb);
}

/* A source is complete when a loop on another thread first calls it. */
typedef struct
{
  GSourceFuncs funcs;
  const GSourceFuncs *real;
} SourceShim;

static const GSourceFuncs *
enter_source (GSource *source)
{
  __tsan_acquire (source);
  return ((const SourceShim *) source->source_funcs)->real;
}

static gboolean
prepare_cb (GSource *source, int *timeout)
{
  return enter_source (source)->prepare (source, timeout);
}

static gboolean
dispatch_cb (GSource *source, GSourceFunc callback, gpointer data)
{
  return enter_source (source)->dispatch (source, callback, data);
}

WRAP (GSource *, g_source_new, GSourceFuncs *funcs, guint size)
{
  GSource *source = __real_g_source_new (funcs, size + sizeof (SourceShim));
  SourceShim *shim = G_STRUCT_MEMBER_P (source, size);

  *shim = (SourceShim){ *funcs, funcs };
  shim->funcs.prepare = funcs->prepare != NULL ? prepare_cb : NULL;
  shim->funcs.dispatch = dispatch_cb;
  g_source_set_funcs (source, &shim->funcs);
  return source;
}

WRAP (guint, g_source_attach, GSource *source, GMainContext *context)
{
  __tsan_release (source);
  return __real_g_source_attach (source, context);
}

/* Not GLib's, but as unknown to the sanitizer. It does see sem_post(). */
WRAP (int, sem_clockwait, sem_t *semaphore, clockid_t clock, const struct timespec *until)
{
  int result = __real_sem_clockwait (semaphore, clock, until);

  if (result == 0)
    __tsan_acquire (semaphore);
  return result;
}
