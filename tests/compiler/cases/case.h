/* A case is an async function that checks its own results. It runs with awaits that never suspend,
 * that always do, and that take turns. With SYNCHRONOUS it is plain C for a plain compiler, which
 * shows that the expected results are C's. */
#pragma once

#include <await.h>

#ifdef SYNCHRONOUS
#undef await
#undef await_anywhere
#undef aw_block_on
#undef aw_run
#define await(...) (__VA_ARGS__)
#define await_anywhere(...) (__VA_ARGS__)
#define aw_block_on(...) (__VA_ARGS__)
#define aw_run(...) (__VA_ARGS__)
#endif

#define CASE(name)                                                                                 \
  async static void name (void);                                                                   \
  static void run_##name (void)                                                                    \
  {                                                                                                \
    aw_block_on (name ());                                                                         \
  }                                                                                                \
  __attribute__ ((constructor)) static void add_##name (void)                                      \
  {                                                                                                \
    add_case (#name, run_##name);                                                                  \
  }                                                                                                \
  async static void name (void)

void add_case (const char *name, void (*run) (void));

/* Evaluates each side once. */
#define same(actual, expected) check_same (actual, expected, __FILE__, __LINE__)
#define same_text(actual, expected) check_same_text (actual, expected, __FILE__, __LINE__)
/* Checks the letters noted since the last check. */
#define noted(expected) check_notes (expected, __FILE__, __LINE__)

void check_same (long long actual, long long expected, const char *file, int line);
void check_same_text (const char *actual, const char *expected, const char *file, int line);
void check_notes (const char *expected, const char *file, int line);

/* These may suspend, and overwrite the dead part of the stack when they resume. */
async void rest (void);
async int later (int value);
async void *later_pointer (void *pointer);
async int note_later (char letter, int value);

int note (char letter, int value);

/* A local that notes its letter when it is cleaned up. */
#define GUARD __attribute__ ((cleanup (note_cleanup), unused)) char
void note_cleanup (const char *letter);

typedef struct
{
  int x, y;
} Point;

typedef struct
{
  int items[40];
} Row;

async Point later_point (int x, int y);
Row make_row (int first);
