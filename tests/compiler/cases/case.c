#include "case.h"

typedef enum
{
  NEVER,
  ALWAYS,
  ALTERNATELY,
} Suspending;

typedef struct
{
  const char *name;
  void (*run) (void);
  Suspending suspending;
} Case;

static GSList *cases;
static Suspending suspending;
static GString *notes;
static guint n_rests;

void
check_same (long long actual, long long expected, const char *file, int line)
{
  if (actual != expected)
    g_test_fail_printf ("%s:%d: %lld is not %lld", file, line, actual, expected);
}

void
check_same_text (const char *actual, const char *expected, const char *file, int line)
{
  if (g_strcmp0 (actual, expected) != 0)
    g_test_fail_printf ("%s:%d: '%s' is not '%s'", file, line, actual, expected);
}

void
check_notes (const char *expected, const char *file, int line)
{
  check_same_text (notes->str, expected, file, line);
  g_string_truncate (notes, 0);
}

int
note (char letter, int value)
{
  g_string_append_c (notes, letter);
  return value;
}

void
note_cleanup (const char *letter)
{
  note (*letter, 0);
}

Row
make_row (int first)
{
  Row row;

  for (guint i = 0; i < G_N_ELEMENTS (row.items); i++)
    row.items[i] = first++;
  return row;
}

G_GNUC_NO_INLINE static void
overwrite_stack (void)
{
  char junk[16384];

  memset (junk, 0xa5, sizeof junk);
  __asm__ volatile("" : : "r"(junk) : "memory");
}

async void
rest (void)
{
#ifndef SYNCHRONOUS
  if (suspending == ALWAYS || (suspending == ALTERNATELY && n_rests++ % 2 == 0))
    await (aw_yield ());
#endif
  overwrite_stack ();
}

async int
later (int value)
{
  await (rest ());
  return value;
}

async void *
later_pointer (void *pointer)
{
  await (rest ());
  return pointer;
}

async int
note_later (char letter, int value)
{
  note (letter, 0);
  return await (later (value));
}

async Point
later_point (int x, int y)
{
  await (rest ());
  return (Point){ x, y };
}

void
add_case (const char *name, void (*run) (void))
{
  cases = g_slist_append (cases, g_memdup2 (&(Case){ name, run, NEVER }, sizeof (Case)));
}

static void
run_case (gconstpointer data)
{
  const Case *self = data;

  suspending = self->suspending;
  n_rests = 0;
  notes = g_string_new (NULL);
  self->run ();
  noted ("");
  g_string_free (notes, TRUE);
}

int
main (int argc, char **argv)
{
#ifdef SYNCHRONOUS
  static const char *const ways[] = { "synchronous" };
#else
  static const char *const ways[] = { "never", "always", "alternately" };
#endif

  g_test_init (&argc, &argv, NULL);
  for (GSList *link = cases; link != NULL; link = link->next)
    for (guint way = 0; way < G_N_ELEMENTS (ways); way++)
      {
        Case *copy = g_memdup2 (link->data, sizeof (Case));
        g_autofree char *path = g_strdup_printf ("/%s/%s", copy->name, ways[way]);

        copy->suspending = way;
        g_test_add_data_func_full (g_strdelimit (path, "_", '-'), copy, run_case, g_free);
      }
  g_slist_free_full (g_steal_pointer (&cases), g_free);
  return g_test_run ();
}
