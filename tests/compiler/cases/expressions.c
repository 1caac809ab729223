#include "case.h"

static int
digits (int a, int b, int c)
{
  return a * 100 + b * 10 + c;
}

CASE (await_in_logical_operators)
{
  same (note ('a', 0) && await (note_later ('b', 1)), 0);
  same (note ('c', 7) && await (note_later ('d', 9)), 1);
  same (note ('e', 7) || await (note_later ('f', 1)), 1);
  same (await (note_later ('g', 0)) || await (note_later ('h', 0)) || note ('i', 4), 1);
  same ((await (note_later ('j', 0)) && await (note_later ('k', 1))) || !await (later (0)), 1);
  noted ("acdeghij");
}

CASE (logical_operands_keep_all_their_bits)
{
  long long high = 1LL << 40;
  double half = 0.5;

  same (high && await (later (2)), 1);
  same (half || await (note_later ('x', 0)), 1);
  same (await (later (1)) && high, 1);
  same (await (later_pointer (&half)) && half, 1);
  same (high ? await (later (3)) : 4, 3);
}

CASE (await_in_conditional)
{
  int number = 5;
  int *pointer;

  same (note ('a', 1) ? await (note_later ('b', 2)) : await (note_later ('c', 3)), 2);
  same (await (note_later ('d', 0)) ? note ('e', 2) : note ('f', 3), 3);
  same ((number ? await (later (1)) : 0.5) / 2 * 10, 5);
  same ((number ? await (later (-1)) : 0LL) < 0, 1);
  same ((number ? await (later_point (1, 2)) : (Point){ 3, 4 }).y, 2);
  pointer = !number ? NULL : await (later_pointer (&number));
  same (*pointer, 5);
  number ? await (rest ()) : (void) note ('x', 0);
  !number ? await (rest ()) : (void) note ('g', 0);
  noted ("abdfg");
}

CASE (conditional_without_a_middle)
{
  same (await (note_later ('a', 6)) ?: note ('b', 7), 6);
  same (note ('c', 0) ?: await (note_later ('d', 8)), 8);
  same (note ('e', 9) ?: await (note_later ('f', 8)), 9);
  noted ("acde");
}

CASE (await_in_comma)
{
  int x = 0;

  same ((note ('a', 1), await (note_later ('b', 2)), note ('c', 3)), 3);
  same ((x = 4, await (later (x)) + 1), 5);
  same ((await (rest ()), x++, await (later (x))), 5);
  noted ("abc");
}

CASE (await_in_assignments)
{
  int x = 10, y, numbers[3] = { 1, 2, 3 };
  unsigned char byte;
  Point point = { 0, 0 }, *pointer = &point;

  x += await (later (5));
  x <<= await (later (1));
  same (x, 30);
  x = y = await (later (7));
  same (x + y, 14);
  numbers[await (later (1))] *= await (later (6));
  numbers[await (later (2))]++;
  same (digits (numbers[0], numbers[1], numbers[2]), 224);
  same (byte = await (later (300)), 44);
  pointer->y = await (later (3));
  ((Point *) await (later_pointer (pointer)))->x = 8;
  *(int *) await (later_pointer (&x)) -= 2;
  same (digits (point.x, point.y, x), 835);
  point = await (later_point (point.y, point.x));
  same (digits (point.x, point.y, byte), 424);
}

CASE (await_in_arguments)
{
  int (*functions[]) (int, int, int) = { NULL, digits };
  g_autofree char *text =
      g_strdup_printf ("%c%.1f%s%d", (char) 'a', 1.5F, "b", await (later (await (later (2)) + 1)));

  same_text (text, "a1.5b3");
  same (digits (await (later (1)), 2, await (later (3))), 123);
  same (functions[await (later (1))](4, await (later (5)), 6), 456);
  same (-await (later (2)) + ~await (later (0)) * (short) await (later (65538)), -4);
  same (await (later (1))["xyz"], 'y');
}

CASE (await_in_initializer_lists)
{
  int numbers[] = { await (later (1)), 2, [4] = await (later (5)) };
  Point points[2] = { [1].y = await (later (6)), [0] = await (later_point (7, 8)) };
  struct
  {
    char name[4];
    const char *text;
    Point point;
    int last;
  } flat = { "abc", "def", { 1, await (later (2)) }, await (later (3)) };
  union
  {
    char byte;
    int whole;
  } either = { .whole = await (later (1000)) };
  int braced = { await (later (9)) };

  same (G_N_ELEMENTS (numbers), 5);
  same (digits (numbers[0], numbers[3], numbers[4]), 105);
  same (digits (points[0].y, points[1].x, points[1].y), 806);
  same_text (flat.name, "abc");
  same_text (flat.text, "def");
  same (digits (flat.point.x, flat.point.y, flat.last), 123);
  same (either.whole + braced, 1009);
  same (((Point){ .y = await (later (4)) }).y, 4);
}

CASE (unevaluated_await_never_runs)
{
  __typeof__ (await (note_later ('a', 1))) x = 3;
  long *pointer = await (later_pointer (g_malloc0 (sizeof *pointer)));

  same (sizeof (await (note_later ('b', 1))), sizeof (int));
  same (sizeof await (later_point (1, 2)) + x, sizeof (Point) + 3);
  same (_Generic(await (note_later ('c', 1)), int : 1, default : 2), 1);
  same (_Generic(x, int : await (note_later ('d', 4)), default : await (note_later ('e', 5))), 4);
  same (__builtin_choose_expr(0, await (note_later ('f', 1)), await (note_later ('g', 2))), 2);
  same (0 ? await (note_later ('h', 1)) : 6, 6);
  same (__builtin_types_compatible_p (__typeof__ (await (rest ())), void), 1);
  same (__builtin_constant_p (await (note_later ('i', 1))), 0);
  same (*pointer, 0);
  g_free (pointer);
  noted ("dg");
}

CASE (await_in_statement_expression)
{
  int x = 1;
  int sum = x + ({
              int x = await (later (20));

              for (int i = 0; i < 2; i++)
                x += await (later (100));
              x;
            });

  same (sum, 221);
  same (await (later (({
          int y = 3;
          y * 2;
        }))),
        6);
  ({ await (note_later ('a', 0)); });
  x = x == 2 && ({ await (note_later ('b', 1)); });
  same (x, 0);
  noted ("a");
}

CASE (bit_fields_are_promoted)
{
  struct
  {
    unsigned small : 3;
    int negative : 4;
    _Bool flag : 1;
  } bits = { 1, -3, 0 };

  same (bits.small - await (later (2)), -1);
  same (bits.negative * await (later (2)), -6);
  same (bits.small = await (later (13)), 5);
  bits.flag = await (later (2));
  bits.negative += await (later (1));
  same (digits (bits.small, bits.flag, await (later (bits.negative))), 508);
  same ((bits.flag ? bits.small : await (later (0))) - 6, -1);
}

CASE (builtins_keep_their_constants)
{
  int x = 1, sum;
  _Atomic int counter = 2;

  same (__builtin_expect (await (later (3)), 0), 3);
  same (__builtin_add_overflow (x, await (later (G_MAXINT)), &sum), 1);
  same (__atomic_add_fetch (&x, await (later (4)), __ATOMIC_SEQ_CST), 5);
  same (__builtin_offsetof(Row, items[2]) + await (later (0)), 2 * sizeof (int));
  counter += await (later (3));
  same (counter + await (later (1)), 6);
}

CASE (wide_bit_fields_keep_their_width)
{
  struct
  {
    unsigned long long wide : 40;
  } bits = { (1ULL << 40) - 1 };

  same (bits.wide << await (later (4)), bits.wide << 4);
}

CASE (conditionals_among_other_operands)
{
  int a = 0, b = 1;
  same ((a && await (later (1))) + (b ? (a || await (later (0))) ? 5 : await (later (6)) : 7) +
            await (later (10)),
        16);
  same ((b ? note ('a', 1) : await (later (0))) + await (note_later ('b', 1)), 2);
  noted ("ab");
}

CASE (selections_may_be_assigned)
{
  int a = 1;
  long b = 2;
  _Generic(a, int : a, default : b) = await (later (5));
  __builtin_choose_expr(0, a, b) += await (later (1));
  same (a + b, 8);
  same (_Generic(b, int : note, long : note) ('g', await (later (3))), 3);
  noted ("g");
}

CASE (long_expressions)
{
  int one = 1;
  double half = 0.5;
  Point point = { 2, 3 };
  struct
  {
    double real;
    Point point;
    short small;
    int sum;
  } all = { half, point, (short) one,
            await (later (1)) + (await (later (1)) + (await (later (1)) + await (later (1)))) +
                await (later (1)) + await (later (1)) + await (later (1)) + await (later (1)) +
                await (later (1)) + await (later (1)) };

  same (all.real * 2 + all.point.y + all.small + all.sum, 15);
}

CASE (compound_assignment_keeps_the_type_of_its_right_side)
{
  int x = 10;
  double half = 0.5;
  long long big = 1LL << 33;

  *(int *) await (later_pointer (&x)) *= half;
  same (x, 5);
  *(int *) await (later_pointer (&x)) /= big;
  same (x, 0);
}

#ifndef SYNCHRONOUS
/* C leaves these orders open. We do not. */

static int total;

async static int
raise_total (int value)
{
  await (rest ());
  total += 100;
  return value;
}

static int
set_total (int value)
{
  return total = value;
}

CASE (operands_go_left_to_right)
{
  int numbers[] = { note ('a', 1), await (note_later ('b', 2)), note ('c', 3) };

  same (digits (note ('d', 1), await (note_later ('e', 2)), note ('f', 3)), 123);
  same (note ('g', 1) + note ('h', 2) * await (note_later ('i', numbers[2])), 7);
  same (digits (note ('j', 1), note ('k', 2), await (note_later ('l', 3))), 123);
  noted ("abcdefghijkl");

  total = 1;
  same (total + await (raise_total (10)), 11);
  same (await (raise_total (10)) + total, 211);
  same (digits (total, 0, await (raise_total (0))), 20100);
  same (digits (await (later (1)), set_total (2), total), 122);
}

CASE (assignment_takes_its_right_side_first)
{
  int numbers[2] = { 0, 0 };

  total = 1;
  total += await (raise_total (10));
  same (total, 111);
  numbers[note ('b', 1)] = await (note_later ('a', 5));
  numbers[await (note_later ('d', 0))] = note ('c', 6);
  numbers[await (raise_total (1))] += total;
  same (digits (numbers[0], 0, numbers[1]), 716);
  noted ("abcd");
}
#endif
