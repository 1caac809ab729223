#include "case.h"

CASE (await_in_if)
{
  for (int i = 0; i < 3; i++)
    if (await (note_later ('a', i)) == 0)
      note ('0', 0);
    else if (await (note_later ('b', i)) == 1)
      await (note_later ('1', 0));
    else
      note ('2', 0);
  noted ("a0ab1ab2");
}

CASE (await_in_while)
{
  int i = 0;

  while (await (note_later ('c', i++)) < 4)
    {
      if (i == 1)
        continue;
      if (i == 3)
        break;
      note ('b', 0);
    }
  while (await (later (i--)))
    ;
  same (i, -1);
  noted ("ccbc");
}

CASE (continue_reaches_the_condition_of_do)
{
  int i = 0;

  do
    {
      if (i == 1)
        continue;
      note ('b', 0);
    }
  while (await (note_later ('c', ++i)) < 3);
  noted ("bccbc");
}

CASE (await_in_each_part_of_for)
{
  int j = 0;

  for (int i = await (note_later ('i', 0)), n = await (later (3)); await (note_later ('c', i < n));
       i += await (note_later ('s', 1)))
    {
      if (i == 1)
        continue;
      note ('b', 0);
    }
  noted ("icbscscbsc");

  for (await (note_later ('i', 0));;)
    break;
  for (; await (note_later ('c', j++ < 1));)
    continue;
  for (;; await (note_later ('s', j++)))
    if (j == 3)
      break;
  noted ("iccs");
}

CASE (step_sees_the_names_of_the_header)
{
  int step = 1, rounds = 0;

  for (int i = 0; i < 3; i += await (later (step)))
    {
      int step = 100;

      rounds += await (later (step));
    }
  same (rounds, 300);
}

CASE (break_and_continue_find_their_loop)
{
  for (int i = 0; i < 3; i = await (later (i + 1)))
    {
      for (int j = 0; j < 3; j++)
        {
          if (j == 0)
            continue;
          note ('j', 0);
          break;
        }
      switch (i)
        {
        case 0:
          continue;
        case 1:
          break;
        default:
          do
            continue;
          while (await (note_later ('d', 0)));
        }
      note ('e', 0);
    }
  noted ("jjejde");
}

CASE (await_in_switch)
{
  for (int i = 0; i < 6; i++)
    switch (await (later (i)))
      {
      case 0:
        await (note_later ('a', 0));
        G_GNUC_FALLTHROUGH;
      case 1:
        note (await (later ('b')), 0);
        break;
      default:
        await (note_later ('d', 0));
        break;
      case 3 ... 4:
        switch (await (later (i)))
        case 4:
          await (note_later ('f', 0));
      }
  noted ("abbdfd");
}

CASE (duffs_device)
{
  int rounds = 2;

  switch (await (later (1)))
    {
    case 0:
      do
        {
          await (note_later ('a', 0));
          G_GNUC_FALLTHROUGH;
        case 1:
          await (note_later ('b', 0));
        }
      while (await (later (--rounds)) > 0);
    }
  noted ("bab");
}

CASE (goto_into_loops_and_branches)
{
  int i = 1;

  goto inside;
  for (i = 0; await (note_later ('c', i < 3)); i += await (later (1)))
    {
      note ('a', 0);
    inside:
      await (note_later ('b', 0));
    }
  if (i == 3)
    goto otherwise;
  if (await (note_later ('x', 1)))
    note ('y', 0);
  else
  otherwise:
    await (note_later ('z', 0));
  noted ("bcabcz");
}

CASE (jump_past_a_declaration)
{
  goto past;
  {
    int plain, addressed, *pointer;

  past:
    plain = 1;
    pointer = &addressed;
    *pointer = await (later (2));
    await (rest ());
    same (plain + addressed, 3);
  }

  switch (await (later (1)))
    {
      int hidden[2];

    case 1:
      hidden[1] = 4;
      await (rest ());
      same (hidden[1], 4);
    }
}

/* An object lives as long as its block, and not only while its name is in scope. */
async static int
keep_past_a_jump (int n)
{
  int round = 0, inner;

again:
  inner = round > 0 && n > 0 ? await (keep_past_a_jump (n - 1)) : await (later (0));
  if (round > 0)
    goto use;

  int kept = n + 1;

  round++;
  goto again;
use:
  return inner * 10 + kept;
}

CASE (value_outlasts_a_jump_before_its_declaration)
{
  same (await (keep_past_a_jump (2)), 123);
}

CASE (goto_loop_keeps_what_is_read_above)
{
  int first = 5, sum = 0;

top:
  sum += first;
  if (await (later (sum)) < 15)
    goto top;
  same (sum, 15);
}

CASE (loop_keeps_what_only_the_next_round_reads)
{
  int previous, sum = 0, step = 2;

  for (int i = 0; i < 6; i += step)
    {
      await (rest ());
      if (i > 0)
        sum += previous;
      previous = i + 1;
      for (int j = 0; j < 2; j++)
        await (rest ());
    }
  same (sum, 4);
}

async static int
leave_from_an_expression (int how)
{
  for (int i = 0; i < 2; i++)
    note ('a', await (later (1)) + ({
                 if (await (later (how)) == 0)
                   return 10;
                 if (how == 1)
                   break;
                 if (how == 2)
                   continue;
                 if (how == 3)
                   goto out;
                 1;
               }));
  return 11;
out:
  return 12;
}

CASE (jump_out_of_a_statement_expression)
{
  static const int results[] = { 10, 11, 11, 12, 11 };

  for (int how = 0; how < 5; how++)
    same (await (leave_from_an_expression (how)), results[how]);
  noted ("aa");
}

#define RETRY(times)                                                                               \
  ({                                                                                               \
    __label__ retry;                                                                               \
    int tries = 0;                                                                                 \
  retry:                                                                                           \
    if (await (later (++tries)) < (times))                                                         \
      goto retry;                                                                                  \
    tries;                                                                                         \
  })

CASE (local_labels)
{
  same (RETRY (2) * 10 + RETRY (3), 23);
}

CASE (pragma_stays_with_its_loop)
{
  int sum = 0;

  await (rest ());
#pragma GCC unroll 2
  for (int i = 0; i < 4; i++)
    sum += i;
  same (await (later (sum)), 6);
}

CASE (assembly_operands)
{
  int in = await (later (3)), out;

  __asm__("" : "=r"(out) : "0"(in));
  await (rest ());
  same (out, 3);
}

#ifdef __x86_64__
CASE (address_taken_by_asm)
{
  int value = 1;
  int *address = NULL;

  __asm__("lea %1, %0" : "=r"(address) : "m"(value));
  await (rest ());
  *address = 2;
  same (value, 2);
}
#endif

CASE (alignment_of_a_pinned_local)
{
  _Alignas(64) int value = 1;
  int *address = &value;

  await (rest ());
  same (__alignof__(value), 64);
  same (*address, 1);
}

CASE (many_awaits_need_no_stack)
{
  int sum = 0;

  for (int i = 0; i < 5000; i++)
    sum += await (later (1));
  same (sum, 5000);
}

CASE (goto_back_into_a_finished_loop)
{
  int step = note ('a', 7), sum = 0, i = 0;

  while (i < 2)
    {
      sum += step;
    inside:
      i++;
    }
  await (rest ());
  if (sum == 14)
    {
      i = 0;
      goto inside;
    }
  same (sum, 21);
  noted ("a");
}

CASE (else_if_without_awaits_in_its_conditions)
{
  for (int i = 0; i < 3; i++)
    if (i == 0)
      await (note_later ('a', 0));
    else if (i == 1)
      note ('b', 0);
    else
      await (note_later ('c', 0));
  noted ("abc");
}

CASE (value_of_a_statement_expression_may_have_a_label)
{
  int x = 1;

  same (({
          if (await (later (x)))
            goto last;
          x = 5;
        last:
          x++, x + 1;
        }),
        3);
}
