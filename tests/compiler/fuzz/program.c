/* A program to mutate. It has few names and nothing that can overflow, so that many mutants are
 * valid too. */

#include "support.h"

async static Box
make_box (unsigned a, unsigned b)
{
  unsigned c = await (later (a)) + b;

  return (Box){ c, await (later (b)), { a, [2] = await (later (c)) } };
}

async static unsigned
expressions (unsigned a, unsigned b)
{
  unsigned c = a + await (later (b)), d = 1;
  const unsigned e = note (c) ^ await (later (2));

  c += await (later (a)) && note (b);
  d = a ? await (later (c)) : b || await (later (e));
  b = (note (d), await (aw_run (twice (c + 1))));
  a = MAX (await (later (a)), 1) + G_LIKELY (await (later (d)));
  note (_Generic(a, unsigned : await (later (e)), default : 0));
  return a + b + c + d;
}

async static unsigned
addresses (unsigned a, unsigned b)
{
  unsigned c = 3;
  unsigned *p = &c;
  unsigned row[4] = { a, await (later (b)) };
  const unsigned *literal = (unsigned[]){ 4, b };
  Box box = await (make_box (a, 2));

  *p += await (later (row[1]));
  row[await (later (a)) & 3] = box.bits + await (later (c));
  box.bits += await (make_box (b, c)).items[await (later (2)) & 3];
  note (literal[1] + row[a & 3] + box.bits);
  return c + box.x;
}

async static unsigned
loops (unsigned a, unsigned b)
{
  unsigned c = 0;

  for (unsigned i = await (later (0)); i < await (later (4)); i += await (later (1)))
    {
      GUARD g = i + b;

      if (i == a)
        continue;
      c += note (i);
      if (c > 4)
        break;
    }
  while (note (b) < 7)
    b += 1 + await (later (a & 1));
  switch (await (later (a)))
    {
    case 0:
      c += await (later (b));
      break;
    case 1:
      note (c);
      break;
    default:
      b ^= 1;
    }
  return c + b;
}

async static unsigned
jumps (unsigned a, unsigned b)
{
  GUARD c = a;

again:
  note (b);
  {
    GUARD b = await (later (c + 1));

    c += ({
      GUARD g = 6;

      if (await (later (a)) == 2)
        goto out;
      note (1);
    });
    if (c < 3)
      goto again;
    if (a == 1)
      return await (later (b));
  }
  note (a);
out:
  await (later (c));
  return b + c;
}

async static unsigned
add_owned (const unsigned *p, unsigned a)
{
  return *p + a;
}

async static unsigned
tasks (unsigned a, unsigned b)
{
  AwTask *task = aw_start (quiet (a + await (later (b))));
  unsigned c = await (aw_gio (begin (NULL, note (a), AW_READY), finish (NULL, AW_RESULT, b)));
  unsigned *p = &c;

  c += await (aw_join (task, unsigned, NULL));
  task = aw_start (aw_gio (begin (NULL, c, AW_READY), finish (NULL, AW_RESULT, a + 1)));
  aw_start (aw_run (twice (note (b))));
  b = await (
      aw_gio (begin (NULL, await (later (b)), AW_READY), finish (NULL, (note (c), AW_RESULT), *p)));
  note (await (aw_join (task, unsigned, NULL)) + note (b));
  task = aw_start (add_owned (aw_own (g_memdup2 (p, sizeof c), g_free), await (later (c))));
  return a + await (aw_join (task, unsigned, NULL));
}

async static void
owned (unsigned a, unsigned b)
{
  GUARD c = await (later (a));
  HOLD_OWNER;

  for (GUARD i = 0; i < 2; i++)
    {
      GUARD d = await (later (b + i));

      b = await (later (d)) + note (c);
      if (a == i)
        CLOSE_OWNER;
      c = await (aw_gio (begin (NULL, b, AW_READY), finish (NULL, AW_RESULT, d)));
    }
  note (b + c);
}

async unsigned
run_program (unsigned a, unsigned b)
{
  async unsigned (*const parts[]) (unsigned, unsigned) = { expressions, addresses, loops, tasks };
  unsigned c = await (jumps (a, b));

  await (owned (a, b));
  for (unsigned i = 0; i < 4; i++)
    c += note (await (parts[i](a, b)));
  return c;
}
