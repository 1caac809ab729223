#include "case.h"

#include <errno.h>

#define RETURNING(name, Type, From)                                                                \
  async static Type name (From value)                                                              \
  {                                                                                                \
    await (rest ());                                                                               \
    return value;                                                                                  \
  }

typedef union
{
  double real;
  char bytes[33];
} Odd;

typedef struct
{
  _Alignas(64) int value;
} Aligned;

typedef const Point ConstPoint;

RETURNING (as_signed_char, signed char, int)
RETURNING (as_unsigned_short, unsigned short, int)
RETURNING (as_bool, _Bool, double)
RETURNING (as_float, float, double)
RETURNING (as_double, double, int)
RETURNING (as_long_double, long double, long double)
RETURNING (as_int64, gint64, gint64)
RETURNING (as_widened, gint64, int)
RETURNING (as_row, Row, Row)
RETURNING (as_odd, Odd, Odd)

async static Aligned
as_aligned (int value)
{
  return (Aligned){ await (later (value)) };
}

CASE (results_are_converted)
{
  same (await (as_signed_char (200)), -56);
  same (await (as_unsigned_short (-1)), 65535);
  same (await (as_bool (0.25)), 1);
  same (await (as_float (0.1)) == 0.1F, 1);
  same (await (as_double (7)) / 2 * 10, 35);
  same (await (as_long_double (1.0L / 3)) == 1.0L / 3, 1);
  same (await (as_int64 (G_MININT64 + 1)), G_MININT64 + 1);
  same (await (as_widened (-1)), -1);
  same (sizeof await (as_signed_char (0)), 1);
}

CASE (results_may_be_records)
{
  Row row = await (as_row (await (as_row (make_row (1)))));

  same (row.items[39], 40);
  same (await (as_row (row)).items[await (later (3))], 4);
  same (await (as_odd ((Odd){ .bytes[32] = 5 })).bytes[32], 5);
  same (await (as_aligned (6)).value, 6);
  await (as_row (row));
}

typedef struct
{
  const int fixed;
} Fixed;

RETURNING (as_fixed, Fixed, Fixed)

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wignored-qualifiers"
RETURNING (as_const_int, const int, int)
RETURNING (as_const_point, ConstPoint, Point)
#pragma GCC diagnostic pop

CASE (results_may_be_const)
{
  Fixed fixed = await (as_fixed ((Fixed){ 1 }));

  same (await (as_const_int (2)) + await (as_const_point ((Point){ 3, 4 })).y, 6);
  same ((fixed.fixed ? await (as_fixed (fixed)) : fixed).fixed, 1);
}

static int
twice (int x)
{
  return 2 * x;
}

async static int (*choose_function (void)) (int)
{
  await (rest ());
  return twice;
}

async static int (*choose_items (Row *row))[40]
{
  await (rest ());
  return &row->items;
}

CASE (result_type_may_surround_the_name)
{
  Row row = make_row (0);

  same (await (choose_function ()) (await (later (4))), 8);
  same ((*await (choose_items (&row)))[7], 7);
}

async static int
use_parameters (const int numbers[static 2],
                int grid[][2],
                int function (int),
                register const char letter,
                float real,
                Point point,
                int addressed)
{
  int *pointer = &addressed, *y = &point.y;

  await (rest ());
  numbers++;
  *pointer += *y;
  await (rest ());
  return *numbers + grid[1][1] + function (letter) + (int) (real * 2) + addressed;
}

CASE (parameters_survive)
{
  int numbers[] = { 1, 2 }, grid[2][2] = { { 0 }, { 0, 10 } };

  same (await (use_parameters (numbers, grid, twice, 50, 500.5F, (Point){ 0, 3 }, 4)), 1120);
}

async static int is_odd (unsigned);

async static int
is_even (unsigned n)
{
  return n == 0 ? await (later (1)) : await (is_odd (n - 1));
}

static async int
is_odd (unsigned n)
{
  return n != 0 && await (is_even (n - 1));
}

async static inline int
fibonacci (int n)
{
  return n < 2 ? await (later (n)) : await (fibonacci (n - 1)) + await (fibonacci (n - 2));
}

CASE (recursion)
{
  same (await (is_even (101)), 0);
  same (await (is_odd (101)), 1);
  same (await (fibonacci (12)), 144);
}

async static int
never_awaits (int x)
{
  return x + 1;
}

async static void
does_nothing (void)
{
}

async static void
returns_a_void_await (void)
{
  GUARD a = 'a';

  return await (rest ());
}

async __attribute__ ((noinline, warn_unused_result, nonnull (1))) static int
has_attributes (const int *pointer, const int *may_be_null)
{
  return await (later (*pointer)) + (may_be_null != NULL);
}

CASE (unusual_definitions)
{
  await (does_nothing ());
  await (returns_a_void_await ());
  same (await ((never_awaits) (1)), 2);
  same (await ((has_attributes (&(int){ 3 }, NULL))), 3);
  noted ("a");
}

typedef async int (*Step) (int);

typedef struct
{
  async int (*first) (int);
  Step second;
} Steps;

static const Steps steps = { later, &never_awaits };

async static int
apply (async int (*step) (int), int x)
{
  return await (step (await ((*step) (x))));
}

CASE (pointers_to_async_functions)
{
  Step table[] = { steps.first, steps.second, fibonacci };
  async int (*chosen) (int) = await (later (1)) ? never_awaits : later;

  same (await (steps.first (1)) + await ((&steps)->second (1)), 3);
  same (await (table[await (later (2))](await (later (6)))), 8);
  same (await (apply (chosen, 5)), 7);
  same (chosen == never_awaits && table[0] == later, 1);
}

static int
fail_with (int code)
{
  errno = code;
  return -1;
}

async static int
fail_on_the_pool (int code)
{
  g_autofree char *cleaned = g_strdup ("text");

  await_anywhere (later_pointer (cleaned));
  return fail_with (code);
}

CASE (errno_reaches_the_caller)
{
  errno = 0;
  same (await (fail_on_the_pool (EDOM)) < 0 ? errno : 0, EDOM);
  same (await (aw_run (fail_with (ERANGE))) < 0 ? errno : 0, ERANGE);
  same (await (aw_run (fail_on_the_pool (EILSEQ))) < 0 ? errno : 0, EILSEQ);
}

static double
weigh (signed char small, float real, Row row, const char *text, const int *absent)
{
  return small + real + row.items[1] + text[0] + (absent == NULL);
}

CASE (job_converts_its_arguments)
{
  int big = 255, (*function) (int) = twice;
  char text[] = "\2";
  g_autofree char *printed =
      await (aw_run (g_strdup_printf ("%d %.1f %s", (char) 1, 2.5F, text + await (later (1)))));

  same_text (printed, "1 2.5 ");
  same (await (aw_run (weigh (big, 3, make_row (9), text, 0))), 15);
  same (await (aw_run (function (await (aw_run (twice (2)))))), 8);
  same (await (aw_run (make_row (3))).items[39], 42);
  await (aw_run (note_cleanup ("j")));
  noted ("j");
}

static int
points_to_null (void *const *pointer)
{
  return *pointer == NULL;
}

CASE (job_takes_a_literal_without_names)
{
  same (await (aw_run (points_to_null (&(void *){ 0 }))), 1);
}

async static int
take_argument (va_list arguments)
{
  await (rest ());
  return va_arg (arguments, int);
}

static int
block_on_argument (int unused, ...)
{
  va_list arguments;
  int value;

  va_start (arguments, unused);
  value = aw_block_on (take_argument (arguments));
  va_end (arguments);
  return value;
}

typedef int Pair[2];

async static int
last_of (int n, const int items[n], const Pair pair)
{
  const int *const *address = &items;

  await (rest ());
  return (*address)[n - 1] + items[await (later (0))] + pair[1];
}

CASE (array_parameters_are_pointers)
{
  static const Pair pair = { 0, 100 };

  same (await (aw_run (block_on_argument (0, 7))), 7);
  same (await (last_of (3, (int[]){ 1, 2, 30 }, pair)), 131);
}

async static int
ends_in_switch (int x)
{
  switch (await (later (x)))
    {
    case 0:
      return 1;
    default:
      return 2;
    }
}
async static int
ends_in_else (int x)
{
  g_autofree char *s = g_strdup ("a");
  if (await (later (x)))
    return *s;
  else
    return 2;
}
async static int
ends_in_loop (int x)
{
  for (;;)
    if (await (later (x)))
      return 1;
}
async static int
ends_unreached (int x)
{
  if (await (later (x)))
    return 1;
  g_assert_not_reached ();
}
CASE (no_final_return)
{
  same (await (ends_in_switch (1)) + await (ends_in_else (0)) + await (ends_in_loop (1)) +
            await (ends_unreached (1)),
        6);
}

typedef union
{
  int *i;
  long *l;
} __attribute__ ((transparent_union)) Either;
static int
read_and_add (Either u, int k)
{
  return *u.i + k;
}
async static int
read_later (Either u)
{
  await (rest ());
  return *u.i;
}
CASE (transparent_union_parameters)
{
  int x = 1, *p = &x;
  same (read_and_add (p, await (later (2))), 3);
  same (await (read_later (p)), 1);
  same (await (aw_run (read_and_add (p, 1))), 2);
}

async int sum_of_digits (int n, int base);

/* Its first tests are repeated in front of the function. */
async int
sum_of_digits (int n, int base)
{
  if (base < 2)
    return -1;
  if (n < base)
    {
      if (n >= 0)
        return n;
    }
  else if (n == base)
    return 1;
  else
    note ('d', 0);
  if (n < 0)
    return await (sum_of_digits (-n, base));
  return await (later (n % base)) + await (sum_of_digits (n / base, base));
}

async static void
count_visits (int *visits, int depth)
{
  if (depth > 2)
    return;
  if (++*visits > 100)
    return;
  await (rest ());
  await (count_visits (visits, depth + 1));
}

static volatile int floor_level = 2;

async static void
descend (int level)
{
  if (level > 0)
    {
      if (level > floor_level)
        await (descend (level - 1));
      await (note_later ((char) ('0' + level), 0));
    }
  else
    return;
}

CASE (base_case_may_come_last)
{
  await (descend (0));
  await (descend (3));
  noted ("23");
}

CASE (base_cases_run_once)
{
  int visits = 0;

  same (await (sum_of_digits (5, 1)), -1);
  same (await (sum_of_digits (-1023, 10)), 6);
  noted ("dd");
  await (count_visits (&visits, 0));
  same (visits, 3);
}

async static const char *
skip_letters (const char *const text, G_GNUC_UNUSED int unused, volatile int count)
{
  return text + await (later (count));
}

CASE (qualified_parameters)
{
  same_text (await (skip_letters ("abc", 0, 1)), "bc");
}
