#include "case.h"

#include <arpa/inet.h>
#include <assert.h>
#include <ctype.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/select.h>

CASE (await_in_assertions_runs_once)
{
  g_assert_cmpint (await (note_later ('a', 1)), ==, await (note_later ('b', 1)));
  g_assert_true (await (note_later ('c', 1)));
  g_assert (await (note_later ('d', 1)));
  if (G_LIKELY (await (note_later ('e', 1))) && G_UNLIKELY (await (note_later ('f', 1))))
    note ('g', 0);
  noted ("abcdefg");
}

CASE (macro_that_copies_an_await)
{
  g_autoptr (GObject) object = g_object_new (G_TYPE_OBJECT, NULL);
  g_autoptr (GObject) other = NULL;

  same (MAX (await (note_later ('a', 2)), 1), 2);
  noted ("aa");
  g_set_object (&other, (note ('b', 0), (GObject *) await (later_pointer (object))));
  noted ("b");
  g_object_unref (g_object_ref (G_OBJECT (await (later_pointer (other)))));
  same (object->ref_count, 2);
}

static int grows = 1;
#define grows (grows + 1)

/* Generated code may use GLib's macros, but that is no reason to expand this one again. */
static int G_GROWS = 1;
#define G_GROWS (G_GROWS + 1)

static int
doubled (int x)
{
  return x;
}
#define doubled(x) doubled (2 * (x))

CASE (text_is_expanded_once)
{
  struct sigaction action = { .sa_handler = SIG_IGN };

  same (await (later (grows + G_GROWS)), 4);
  same (doubled (await (later (3))), 6);
  same (action.sa_handler == SIG_IGN, 1);
}

static int
grown_outside (void)
{
  return doubled (grows);
}

#define LEVEL 1

CASE (macros_defined_in_a_body)
{
  int INNER = 5;

  same (await (later (LEVEL + INNER)), 6);
#undef LEVEL
#define LEVEL 2
#define INNER 10
#if LEVEL == 1
#define BRANCH 1
  same (await (later (0)), 1);
#else
#define BRANCH 2
#endif
  same (await (later (LEVEL + INNER)), 12);
}

static const int defined_in_a_body = LEVEL * 100 + INNER + BRANCH;

#ifdef NOT_DEFINED
async static long
sized (long x, long y)
#else
async static int
sized (int x)
#endif
{
  await (rest ());
#ifndef NOT_DEFINED
  return x;
}
#else
  return x + y;
}
#endif

CASE (text_after_a_function_is_unchanged)
{
  same (defined_in_a_body, 212);
  same (grown_outside (), 4);
  same (await (sized (3)), 3);
}

/* clang-format off */
static int before = 1; async static int middle (void) { return await (later (before)) + await (later (1)); } static int /* a comment
that runs on */ after = 3; async static int
last (void) { return await (middle ()) + after; } static const int line_after = __LINE__;
static const int next_line = __LINE__;
/* clang-format on */

CASE (declarations_that_share_a_line)
{
  same (await (last ()), 5);
  same (next_line - line_after, 1);
  same (__LINE__ - next_line, 7);
}

#define AS_WRITTEN(...) __VA_ARGS__

/* clang-format off */
AS_WRITTEN (
  static int wrapped_first = 1;

  async static int
  wrapped (void)
  {
    return await (later (wrapped_first));
  }

  static int wrapped_last = 2;
)

G_GNUC_BEGIN_IGNORE_DEPRECATIONS async static int
quiet (void) { GTimeVal old = { 4, 0 }; return await (later (old.tv_sec)); } G_GNUC_END_IGNORE_DEPRECATIONS
/* clang-format on */

CASE (function_inside_a_macro_call)
{
  same (await (wrapped ()) + wrapped_last + await (quiet ()), 7);
}

CASE (pragmas_in_a_body)
{
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  GTimeVal old = { await (later (4)), 0 };

  await (rest ());
  same (old.tv_sec, 4);
  G_GNUC_END_IGNORE_DEPRECATIONS

#pragma pack(push, 1)
  struct
  {
    char byte;
    int number;
  } packed = { 1, 2 };
#pragma pack(pop)

  same (await (later (sizeof packed)) + packed.number, 7);
  same (({
          G_GNUC_BEGIN_IGNORE_DEPRECATIONS
          int size = sizeof (GTimeVal);
          G_GNUC_END_IGNORE_DEPRECATIONS
          size;
        }),
        2 * sizeof (glong));
}

CASE (include_in_a_body)
{
  int sum = 0;

#define ITEM(n) sum += await (later (n));
#include "items.inc"
  same (sum, 6);
}

static const int defined_by_the_include = N_ITEMS;

CASE (atomic_macros)
{
  atomic_int counter = 1;
  int expected = 3;

  atomic_fetch_add (&counter, await (later (2)));
  same (atomic_compare_exchange_strong (&counter, &expected, await (later (9))), 1);
  same (atomic_load (&counter) + await (later (1)), 10);
}

// A comment of this kind hides a bracket ( and a quote "
CASE (odd_spellings)
{
  int größe = await (later (defined_by_the_include)); /* “größe” */
  const char *text = "await (x) \" /* \\"
                     "#line 1";

  same (größe - -await (later (1)) + +await (later ('\'')), 43);
  same_text (text, "await (x) \" /* \\#line 1");
  same (L"wide"[await (later (1))] + 0x1p+1, 'k');
}

CASE (libc_macros)
{
  fd_set s;
  FD_ZERO (&s);
  FD_SET (await (later (3)), &s);
  assert (await (note_later ('a', 1)));
  noted ("a");
  same (!!isdigit (await (later ('1'))) + toupper (await (later ('a'))) + !!FD_ISSET (3, &s), 67);
  same (htons (await (later (1))), 256);
}
