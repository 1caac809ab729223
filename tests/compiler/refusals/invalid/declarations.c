#include "../subjects.h"

/* At print: an async function cannot be variadic */
async void print (const char *format, ...);
/* At Printer: an async function cannot be variadic */
typedef async void (*Printer) (const char *format, ...);
/* At unknown: an async function needs a prototype */
async void unknown ();

/* At first: a static async function shares its declaration with a variable */
async static int first (int n), (*second) (int n);

/* At constructor: an async function cannot have the attribute 'constructor' */
async __attribute__ ((constructor)) void early (void);
/* At __section__: an async function cannot have the attribute 'section' */
async void placed (void) __attribute__ ((unused, __section__ ("other")));
/* At weak: an async function cannot have the attribute 'weak' */
__attribute__ ((weak)) async void optional (void);
/* At __asm__: an async function cannot have an asm label */
async void renamed (void) __asm__("other");

/* At int: 'async' applies only to a function or a pointer to one */
async int number;

void was_plain (void);
/* At was_plain: 'was_plain' is async here, and not in an earlier declaration */
async void was_plain (void);

async void was_async (void);
/* At was_async: 'was_async' is async, and this declaration does not say so */
void was_async (void);

async int
/* At main: 'main' cannot be async */
main (void)
{
  return 0;
}

async void
/* At aw_chain: the name 'aw_chain' is reserved for generated code */
names (int aw_chain)
{
  /* At aw_1: the name 'aw_1' is reserved for generated code */
  int aw_1;
  /* At aw_state: the name 'aw_state' is reserved for generated code */
  typedef int aw_state;
  /* At aw_initial: the name 'aw_initial' is reserved for generated code */
  int aw_initial;
}

/* clang-format off */
/* At old_style: awaitc cannot rewrite an old-style definition */
int old_style (n) int n; { return aw_block_on (get (n)); }
/* At destructor: an async function cannot have the attribute 'destructor' */
[[gnu::cold, gnu::destructor]] async void late (void);
/* At {: a type is defined in the declaration of an async function */
async struct Pair { int a, b; } get_pair (void);
/* clang-format on */
