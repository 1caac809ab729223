#include "case.h"

CASE (cleanups_run_in_reverse_at_the_end)
{
  {
    GUARD a = 'a', b = await (later ('b'));
    char plain = 'x', c __attribute__ ((cleanup (note_cleanup), unused)) = 'c';

    await (note_later ('1', plain));
    {
      GUARD a = 'd';

      await (note_later ('2', 0));
    }
    await (note_later ('3', 0));
    a = 'A';
  }
  noted ("12d3cbA");
}

async static int
return_from (int depth)
{
  GUARD a = 'a';

  if (await (later (depth)) == 0)
    return note ('0', 0);

  GUARD b = 'b';

  for (GUARD a = 'c';;)
    {
      GUARD b = 'd';

      if (depth == 1)
        return await (note_later ('1', 1));
      break;
    }
  return a + b;
}

CASE (return_cleans_what_is_in_scope)
{
  same (await (return_from (0)), 0);
  noted ("0a");
  same (await (return_from (1)), 1);
  noted ("1dcba");
  same (await (return_from (2)), 'a' + 'b');
  noted ("dcba");
}

static void
spoil (int *number)
{
  *number = -1;
}

async static int
return_what_is_cleaned (void)
{
  __attribute__ ((__cleanup__ (spoil))) int number = 1;

  await (rest ());
  return number;
}

CASE (result_is_taken_before_the_cleanups)
{
  same (await (return_what_is_cleaned ()), 1);
}

CASE (break_and_continue_clean_up)
{
  for (int i = 0; await (note_later ('?', 1)); i += await (note_later ('+', 1)))
    {
      GUARD a = 'a';

      if (i == 0)
        continue;

      GUARD b = 'b';

      switch (await (later (i)))
        {
        case 1:
          {
            GUARD c = 'c';

            break;
          }
        case 2:
          {
            GUARD d = 'd';

            continue;
          }
        }
      if (i == 3)
        break;
      note ('.', 0);
    }
  noted ("?a+?c.ba+?dba+?ba");
}

CASE (goto_cleans_what_it_leaves)
{
  int round = 0;

  {
    GUARD a = 'a';

  again:;
    GUARD b = (char) ('0' + round);

    {
      GUARD c = 'c';

      if (await (later (round++)) == 0)
        goto again;
      if (round == 2)
        goto near;
      goto far;
    }
  near:
    await (note_later ('n', 0));
    goto again;
  }
far:
  noted ("c0cn1c2a");
}

#define RETURN_UNLESS(condition)                                                                   \
  do                                                                                               \
    if (!(condition))                                                                              \
      return;                                                                                      \
  while (0)
#define CHECKED(value)                                                                             \
  ({                                                                                               \
    GUARD inner = 'i';                                                                             \
    if ((value) == 1)                                                                              \
      return;                                                                                      \
    (value);                                                                                       \
  })

async static void
return_inside_macros (int how)
{
  GUARD a = 'a';

  RETURN_UNLESS (await (later (how)));
  note ('v', CHECKED (how));
  note ('w', CHECKED (await (later (how - 1))));
}

CASE (jumps_hidden_in_macros)
{
  for (int how = 0; how < 4; how++)
    await (return_inside_macros (how));
  noted ("a"
         "ia"
         "ivia"
         "iviwa");
}

async static int
return_if_precondition_fails (int number)
{
  GUARD a = 'a';

  await (rest ());
  g_return_val_if_fail (number > 0, -1);
  return number;
}

CASE (failed_precondition_cleans_up)
{
  g_test_expect_message (NULL, G_LOG_LEVEL_CRITICAL, "*return_if_precondition_fails*number > 0*");
  same (await (return_if_precondition_fails (0)), -1);
  g_test_assert_expected_messages ();
  noted ("a");
}

CASE (cleanup_in_a_block_without_awaits)
{
  for (int i = 0; i < 2; i++)
    {
      await (note_later ('1', 0));

      GUARD a = 'a';

      if (i == 0)
        continue;
      note ('2', ({
              GUARD b = 'b';
              b;
            }));
    }
  noted ("1a1b2a");
}

async static int
return_during_initializer (void)
{
  GUARD a = 'a';
  GUARD b = ({
    if (await (later (1)))
      return 1;
    'b';
  });

  return 0;
}

CASE (unfinished_initializer_is_not_cleaned)
{
  same (await (return_during_initializer ()), 1);
  noted ("a");
}

async static char *
use_glib_cleanups (GObject *object)
{
  g_autoptr (GObject) held = g_object_ref (object);
  g_autolist (GObject) list = g_list_append (NULL, g_object_ref (held));
  g_auto (GStrv) words = g_strsplit ("a b", " ", -1);
  g_auto (GValue) value = G_VALUE_INIT;
  g_autofree char *text = NULL;

  g_value_set_object (g_value_init (&value, G_TYPE_OBJECT), list->data);
  await (rest ());
  same (object->ref_count, 4);
  text = g_strdup (words[await (later (1))]);
  return g_steal_pointer (&text);
}

CASE (glib_cleanups)
{
  g_autoptr (GObject) object = g_object_new (G_TYPE_OBJECT, NULL);
  g_autofree char *text = await (use_glib_cleanups (object));

  same_text (text, "b");
  same (object->ref_count, 1);
}

CASE (cleanup_function_may_be_shadowed)
{
  for (int i = 0; i < 1; i++)
    {
      GUARD a = 'a';

      {
        int note_cleanup = await (later (1));

        if (note_cleanup)
          break;
      }
    }
  noted ("a");
}

static const char *cleaned_address;

static void
remember_address (const char *letter)
{
  cleaned_address = letter;
}

CASE (cleanup_gets_the_objects_own_address)
{
  guintptr address;

  {
    const char letter __attribute__ ((cleanup (remember_address))) = 'a';

    address = (guintptr) &letter;
    await (rest ());
  }
  same ((guintptr) cleaned_address == address, 1);
}

CASE (cleanup_in_for_header)
{
  for (GUARD a = 'a'; await (later (a)) < 'c'; a++)
    {
      if (a == 'a')
        continue;
    }
  noted ("c");
  for (GUARD a = 'a';;)
    {
      await (rest ());
      break;
    }
  noted ("a");
}

static void
note_text (char **text)
{
  note (**text, 0);
}

static void
note_second (char (*letters)[2])
{
  note ((*letters)[1], 0);
}

CASE (cleanup_attribute_anywhere_in_a_declarator)
{
  {
    char *__attribute__ ((cleanup (note_text))) a = "a", *plain = "1";
    char (__attribute__ ((cleanup (note_cleanup))) b) = 'b';
    char c[2] __attribute__ ((cleanup (note_second))) = { a[0], await (later (b + 1)) };

    await (note_later (*plain, c[0]));
  }
  noted ("1cba");
}

CASE (jump_out_of_an_initializer)
{
  for (int i = 0; i < 3; i++)
    {
      GUARD a = 'a';
      int value = ({
        if (i == 0)
          continue;
        if (i == 2)
          break;
        await (later (i));
      });

      note ('x', value);
    }
  noted ("axaa");
}

static int
block_among_cleanups (void)
{
  GUARD a = 'a';

  for (GUARD b = 'b';;)
    return aw_block_on (note_later ('1', 2));
}

CASE (plain_function_keeps_its_cleanups)
{
  same (await (aw_run (block_among_cleanups ())), 2);
  noted ("1ba");
}

async static int
leave_initializer (gboolean leaves)
{
  GUARD outer = ({
    GUARD inner = await (later ('i'));

    if (leaves)
      return 1;
    'o';
  });

  return note ('r', 0);
}

CASE (cleanup_is_not_due_in_its_own_initializer)
{
  await (leave_initializer (FALSE));
  noted ("iro");
  await (leave_initializer (TRUE));
  noted ("i");
}
