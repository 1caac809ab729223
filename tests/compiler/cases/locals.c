#include "case.h"

static int
add_up (const int *numbers, int n)
{
  return n == 0 ? 0 : *numbers + add_up (numbers + 1, n - 1);
}

async static int
add_up_later (const int *numbers, int n)
{
  await (rest ());
  return add_up (numbers, n);
}

async static void
fail_later (GError **error)
{
  await (rest ());
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, "late");
}

CASE (addresses_are_stable)
{
  int x = 1, *p = &x, numbers[3] = { 1, 2, 3 }, *last = numbers + 2;
  Point point = { 1, 2 };
  Row row = make_row (0);
  int *y = &point.y, *items = row.items, *through_parentheses = &(((point).x));
  char text[] = "abc", *letter = &1 [text];
  g_autoptr (GError) error = NULL;

  await (fail_later (&error));
  ++*p, ++*last, ++*y, ++items[5], ++*through_parentheses, ++*letter;
  await (rest ());
  same (p == &x, 1);
  same (x + numbers[2] + point.x + point.y + row.items[5], 17);
  same (sizeof numbers + sizeof text, 3 * sizeof (int) + 4);
  same_text (text, "acc");
  same_text (error->message, "late");
}

CASE (object_may_point_to_itself)
{
  struct Ring
  {
    struct Ring *next;
    int value;
  } ring = { &ring, await (later (4)) };
  void *self = &self;

  await (rest ());
  same (ring.next->next->value, 4);
  same (self == &self, 1);
}

CASE (temporaries_are_stable)
{
  const char **words = (const char *[]){ "one", "two", NULL };
  Point *point = &(Point){ 1, await (later (2)) };
  int *member = &(Point){ 3, 4 }.y;

  same (await (add_up_later ((int[]){ 1, 2, 3 }, 3)), 6);
  same (await (add_up_later (make_row (10).items, 2)), 21);
  same (add_up (make_row (1).items, await (later (3))), 6);
  same (make_row (5).items[await (later (2))], 7);
  same_text (words[1], "two");
  same (point->y + *member, 6);
}

CASE (loop_initializes_each_time)
{
  for (int i = 0; i < 3; i++)
    {
      int numbers[4] = { i };
      char text[8] = "a";
      int *literal = (int[2]){ i };

      same (await (add_up_later (numbers, 4)) + literal[0] + literal[1] + text[5], 2 * i);
      numbers[3] = literal[1] = text[5] = 9;
    }
}

async static int
count_down (int depth, int *outer)
{
  int mine = depth;

  await (rest ());
  if (depth > 0)
    await (count_down (depth - 1, &mine));
  return *outer += mine;
}

CASE (each_call_has_its_own_objects)
{
  int sum = 0;

  same (await (count_down (100, &sum)), 5050);
}

CASE (over_aligned_locals)
{
  typedef struct
  {
    _Alignas(128) char byte;
  } Wide;
  char before[1] = { 1 };
  _Alignas(64) char bytes[3] = { 2 };
  int page __attribute__ ((aligned (4096))) = 3;
  Wide wide = { 4 }, copied = { 5 };
  char *volatile addresses[] = { bytes, (char *) &page, &wide.byte, &(Wide){ 6 }.byte };

  await (later_pointer (before));
  same ((guintptr) addresses[0] % 64 + (guintptr) addresses[1] % 4096, 0);
  same ((guintptr) addresses[2] % 128 + (guintptr) addresses[3] % 128, 0);
  same (before[0] + bytes[0] + page + wide.byte + copied.byte + *addresses[3], 21);
}

CASE (saved_vectors_are_aligned)
{
  typedef int Vector __attribute__ ((vector_size (16)));
  char odd = 1;
  Vector vector = { 1, 2, 3, await (later (4)) };
  long double precise = 1.25L;
  __int128 huge = (__int128) 3 << 100;
  double _Complex complex = 2.0;

  vector += vector;
  __imag__ complex = await (later (5));
  vector[await (later (0))] = 7;
  same (vector[0] + vector[3] + odd, 16);
  same (precise * 4 + (int) (huge >> 100) + __real__ complex + __imag__ complex, 15);
}

CASE (shadowed_names)
{
  int x = 1;

  {
    double x = 2.5;

    {
      const char *x = "three";

      for (char x[2] = "4"; x[0] == '4'; x[0]++)
        await (rest ());
      await (rest ());
      same_text (x, "three");
    }
    await (rest ());
    same (x * 2, 5);
  }
  same (x, 1);
}

int shadowing_global = 9;

CASE (locals_shadowed_by_other_kinds)
{
  int a = 1, b = 2, c = 3, shadowing_global = 4;

  {
    typedef char a;
    enum
    {
      b = 20
    };
    static int c = 30;
    extern int shadowing_global;

    await (rest ());
    same (sizeof (a) + b + c + shadowing_global, 60);
  }
  same (a + b + c + shadowing_global, 10);
}

CASE (local_may_shadow_a_type)
{
  Point first = { 1, 2 }, *pointer = &first;
  gsize size = 3;

  {
    int Point = await (later (4)), gsize = 5;

    same (size + await (later (Point)) + gsize + pointer->y, 14);
  }
}

CASE (local_types)
{
  struct Shape
  {
    char small;
  } outer = { 1 }, *pointer = &outer;
  enum
  {
    LOW,
    HIGH
  } level = HIGH;

  {
    struct Shape
    {
      long long big[4];
    } inner = { { 1, 2, 3, 4 } };
    typedef struct Shape Pair[2];
    Pair pair = { inner, inner };

    await (later_pointer (pair));
    same (pair[1].big[3] + pointer->small + await (later (level)), 6);
  }
}

CASE (several_declarators)
{
  int a = 1, *b = &a, c[2] = { *b, await (later (2)) }, (*d)[2] = &c, e = await (later (a + c[1])),
      (*f) (const int *, int) = add_up, abs (int), g;

  g = await (later (abs (-e)));
  same (a + *b + (*d)[1] + e + f (c, 2) + g, 13);
}

CASE (qualified_locals)
{
  const int constant = await (later (1));
  register int fast = 2;
  volatile int changing = 3;
  const Point point = { 4, 5 };
  const int table[] = { 6, 7 }, *const restrict entry = &table[1];
  struct
  {
    const int fixed;
  } holder = { 8 };
  __auto_type inferred = await (later_point (9, 10));
  __auto_type addressed = 11L;
  __typeof__ (addressed) *pointer = &addressed;

  await (rest ());
  same (constant + fast + changing + point.y + *entry + holder.fixed + inferred.y + *pointer, 47);
  same (_Generic(&constant, const int * : 1, default : 0), 1);
  same (_Generic(pointer, long * : 1, default : 0), 1);
}

async static int
next_ticket (void)
{
  static int ticket;
  static int *const pointer = &ticket;

  await (rest ());
  return ++*pointer;
}

CASE (static_local_is_one_object)
{
  int first = await (next_ticket ());

  same (await (next_ticket ()) - first, 1);
  same (await (next_ticket ()) - first, 2);
}

CASE (function_knows_its_name)
{
  same_text (__builtin_FUNCTION(), "function_knows_its_name");
  static const char *const early = __func__;

  await (rest ());
  same_text (__func__, "function_knows_its_name");
  same_text (early, __FUNCTION__);
  same_text (early, __builtin_FUNCTION());
  same (sizeof __func__, sizeof "function_knows_its_name");
  same (strstr (G_STRFUNC, "function_knows_its_name") != NULL, 1);
}

CASE (unset_locals_cross_an_await)
{
  int number;
  _Bool flag;
  Point point;

  await (rest ());
  point.x = 1;
  if (await (later (1)))
    flag = 1, number = 2;
  else
    flag = 0, number = 3;
  await (rest ());
  point.y = await (later (4));
  same (number + flag + point.x + point.y, 8);
}

CASE (locals_across_many_awaits)
{
  const int constant = 1;
  register int fast = 2;
  __auto_type inferred = 3U;
  int x = 0;

  x += await (later (1)) + await (later (1)) + await (later (1)) + await (later (1));
  x += await (later (1)) + await (later (1)) + await (later (1)) + await (later (1));
  {
    __typeof__ (x) y = x;
    Point x = { .x = y };

    y = await (later (x.x)) + await (later (1));
    same (y, 9);
  }
  same (x + constant + fast + inferred, 14);
}

CASE (variable_length_array_between_awaits)
{
  int n = await (later (3)), sum;

  {
    int numbers[n];

    for (int i = 0; i < n; i++)
      numbers[i] = i;
    sum = add_up (numbers, n) + (int) (sizeof numbers / sizeof *numbers);
  }
  same (await (later (sum)), 6);
}

CASE (large_locals)
{
  char buffer[100000];
  Row row = make_row (1), copy;

  memset (buffer, 7, sizeof buffer);
  copy = row;
  await (rest ());
  same (buffer[99999] + copy.items[39], 47);
}

CASE (names_that_generated_code_might_use)
{
  int chain = 1, frame = 2, site = 3, state = 4, result = 5, value = 6, header = 7, pinned = 8;
  int t1 = 9, resume = 10, *block = &pinned;

  goto done;
done:
  same (chain + frame + site + state + result + await (later (value)) + header + *block + t1 +
            resume,
        55);
}

CASE (addresses_of_nested_members)
{
  struct
  {
    int grid[2][2];
    struct
    {
      union
      {
        int a[2];
        int b;
      };
    };
  } s = { { { 1, 2 }, { 3, 4 } }, { { { 5, 6 } } } };
  struct
  {
    struct
    {
      int v;
    };
  } t = { { 1 } };
  int *p = &t.v, *row = s.grid[1];
  await (rest ());
  ++*p;
  row[1]++;
  same (t.v + s.grid[1][1] + s.a[await (later (1))], 13);
}

CASE (temporaries_of_operators)
{
  Row a = make_row (1), b = make_row (100);
  same ((a.items[0] ? a : b).items[await (later (2))], 3);
  same ((a = b).items[await (later (2))], 102);
  same ((note ('a', 0), b).items[await (later (2))], 102);
  same (({ make_row (7); }).items[await (later (2))], 9);
  same (({
          await (rest ());
          make_row (7);
        }).items[await (later (2))],
        9);
  noted ("a");
}

CASE (literal_is_one_object_for_its_block)
{
  int *p = NULL, sum = 0, i = 0;

again:
  sum += p != NULL ? *p : 0;
  p = &(int){ await (later (++i)) };
  if (i < 3)
    goto again;
  same (sum, 3);
  same (++(int){ await (later (2)) }, 3);
}

CASE (shadowing_in_statement_expressions)
{
  int a = 1;
  {
    int a = 2;
    same (({
            int a = 3;
            a;
          }) + await (later (a)),
          5);
  }
  same (a + ({
          int b = 5, *a = &b;
          *a;
        }),
        6);
}

CASE (members_tags_and_labels_named_as_locals)
{
  int x = 3, y = 4, *p = &x;
  Point q = { .x = y, .y = x };
  await (rest ());
  same (q.x + offsetof (Point, x) + *p + q.y, 10);
  goto x;
x:
  same (x, 3);
  struct x
  {
    int x;
  } z = { x };
  same (z.x, 3);
}

CASE (typeof_names_the_outer_variable)
{
  int x = 1;
  {
    __typeof__ (x) x = 2, y = await (later (3));
    same (x + y, 5);
  }
}

#define FIVE(n) a##n = n, b##n = n, c##n = n, d##n = n, e##n = n
#define SUM_OF_FIVE(n) (a##n + b##n + c##n + d##n + e##n)
#define REST_THRICE() (await (rest ()), await (rest ()), await (rest ()))

CASE (many_locals_across_many_awaits)
{
  int FIVE (1), FIVE (2), FIVE (3), FIVE (4);
  register const int fast = 5;
  __auto_type inferred = 0.5;

  REST_THRICE (), REST_THRICE (), REST_THRICE ();
  same (SUM_OF_FIVE (1) + SUM_OF_FIVE (2) + SUM_OF_FIVE (3) + SUM_OF_FIVE (4) + fast * inferred * 2,
        55);
}

CASE (designators_of_anonymous_members)
{
  int x = 1;
  struct
  {
    int first;
    struct
    {
      int *pointer;
      int items[2];
    };
  } record = { .first = 2, .pointer = &x, .items[1] = await (later (3)) };

  await (rest ());
  ++*record.pointer;
  same (x + record.first + record.items[1], 7);
}

CASE (address_through_a_selection)
{
  int chosen = 1;
  long other = 2;
  int *pointer = &_Generic(chosen, int : chosen, default : other);

  await (rest ());
  ++*pointer;
  same (chosen + other, 4);
}

static int
first_of (Row row)
{
  return row.items[0];
}

CASE (address_through_an_extension)
{
  Row row = make_row (1);
  int *items = __extension__ row.items;

  await (rest ());
  ++*items;
  same (first_of (row), 2);
}

CASE (attributes_after_a_type_definition)
{
  struct
  {
    char byte;
    int number;
  } __attribute__ ((packed)) first = { 1, 2 }, second = { 3, await (later (4)) };

  same (sizeof first + sizeof second + first.number + second.number, 16);
}

CASE (literal_in_a_condition_lasts_for_the_body)
{
  int *p = NULL;
  int i = 0;
  while (*(p = &(int){ i++ }) < 2)
    await (rest ());
  if (*(p = (int[]){ 7, 8 }))
    {
      await (rest ());
      same (p[1], 8);
    }
}

CASE (blocks_may_reuse_a_name)
{
  int n = 0;
  {
    int a = 1;
    await (rest ());
    n += a;
  }
  {
    double a = 2.5;
    await (rest ());
    n += a * 2;
  }
  {
    int a[1] = { 1 };
    await (rest ());
    n += *a;
  }
  {
    long a[1] = { 7 };
    await (rest ());
    n += *a;
  }
  same (n, 14);
}
