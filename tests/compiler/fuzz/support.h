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

/* Prints the value, and ends the program after very many. */
unsigned note (unsigned value);
void note_cleanup (const unsigned *variable);
unsigned twice (unsigned value);
/* Suspends two times in three. */
async unsigned later (unsigned value);
async unsigned run_program (unsigned a, unsigned b);

#define GUARD __attribute__ ((cleanup (note_cleanup), unused)) unsigned
