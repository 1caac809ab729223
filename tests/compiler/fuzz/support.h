/* What program.c and its mutants call. With SYNCHRONOUS they are plain C. */
#pragma once

#include <await.h>

#ifdef SYNCHRONOUS
#undef await
#undef aw_block_on
#undef aw_run
#define await(...) (__VA_ARGS__)
#define aw_block_on(...) (__VA_ARGS__)
#define aw_run(...) (__VA_ARGS__)

/* A task or a GAsyncResult is its value, with a bit that keeps it from being NULL. */
#undef aw_start
#undef aw_join
#undef aw_own
#undef aw_gio
#undef AW_READY
#undef AW_RESULT
#define AS_POINTER(value) ((void *) ((guintptr) (value) << 1 | 1))
#define aw_start(...) ((AwTask *) AS_POINTER (__VA_ARGS__))
#define aw_join(task, Type, error)                                                                 \
  ({                                                                                               \
    guintptr bits = (guintptr) (task);                                                             \
    (void) (error);                                                                                \
    (Type) (bits >> 1);                                                                            \
  })
#define aw_own(value, free_func) (value)
#define aw_gio(start, finish) (start, finish)
#define AW_READY NULL, NULL
#define AW_RESULT ((GAsyncResult *) AS_POINTER (begun))
extern unsigned begun;

#define HOLD_OWNER __attribute__ ((unused)) gpointer held = NULL
#define CLOSE_OWNER                                                                                \
  ({                                                                                               \
    (void) held;                                                                                   \
    return;                                                                                        \
  })
#else
/* The owner is made here, so that no mutant can hold one that is closed already. */
#define HOLD_OWNER                                                                                 \
  g_autoptr (GObject) owner = g_object_new (G_TYPE_OBJECT, NULL);                                  \
  __attribute__ ((unused)) gpointer held = aw_owner (owner)
#define CLOSE_OWNER                                                                                \
  ({                                                                                               \
    (void) held;                                                                                   \
    g_object_run_dispose (owner);                                                                  \
    await (quiet (0));                                                                             \
  })
#endif

typedef struct
{
  unsigned x;
  unsigned bits : 3;
  unsigned items[4];
} Box;

/* Whatever a mutant moves out of a local's scope finds one of these. */
extern unsigned a, b, c, d, e, g, i, *p, row[4], literal[2];
extern Box box;
extern AwTask *task;

/* Prints the value, and ends the program after very many. */
unsigned note (unsigned value);
void note_cleanup (const unsigned *variable);
unsigned twice (unsigned value);
/* Suspends two times in three. */
async unsigned later (unsigned value);
/* These three print nothing, so a task may run them at any time. */
async unsigned quiet (unsigned value);
void begin (gpointer source, unsigned value, GAsyncReadyCallback callback, gpointer data);
unsigned finish (gpointer source, GAsyncResult *result, unsigned addend);
async unsigned run_program (unsigned a, unsigned b);

#define GUARD __attribute__ ((cleanup (note_cleanup), unused)) unsigned
