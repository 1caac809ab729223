/* Compares each case with what .NET printed for its C# original. RUNS=n repeats each n times. */

#include "harness.h"

#define N_DIFFERENCES 10

static GKeyFile *dotnet;
static GKeyFile *differences;
static GHashTable *cases;

static GKeyFile *
load (const char *name)
{
  GKeyFile *file = g_key_file_new ();
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "dotnet", name, NULL);
  g_autoptr (GError) error = NULL;

  g_key_file_load_from_file (file, path, 0, &error);
  g_assert_no_error (error);
  return file;
}

static char *
get_trace (GKeyFile *file, const char *name)
{
  return g_key_file_get_value (file, name, "trace", NULL);
}

static void
test_case (gconstpointer name)
{
  const Case *self = g_hash_table_lookup (cases, name);
  GKeyFile *file = g_key_file_has_group (differences, name) ? differences : dotnet;
  g_autofree char *expected = get_trace (file, name);
  guint64 runs = g_ascii_strtoull (g_getenv ("RUNS") != NULL ? g_getenv ("RUNS") : "1", NULL, 10);

  g_assert_nonnull (self);
  for (guint64 run = 0; run < MAX (runs, 1); run++)
    for (UiKind kind = UI_OWN; kind <= (self->no_context ? UI_OWN : UI_GLIB); kind++)
      {
        g_autofree char *trace = run_case (self, kind, strstr (expected, "posts") != NULL);

        g_assert_cmpstr (trace, ==, expected);
      }
}

static void
test_differences_differ (void)
{
  g_auto (GStrv) names = g_key_file_get_groups (differences, NULL);

  g_assert_cmpuint (g_strv_length (names), ==, N_DIFFERENCES);
  for (char **name = names; *name != NULL; name++)
    {
      g_autofree char *theirs = get_trace (dotnet, *name);
      g_autofree char *ours = get_trace (differences, *name);

      g_assert_nonnull (theirs);
      g_assert_cmpstr (ours, !=, theirs);
    }
}

int
main (int argc, char **argv)
{
  const Case *const lists[] = { starting_cases,   scheduling_cases,   error_cases,
                                combinator_cases, cancellation_cases, flow_cases,
                                language_cases };
  g_auto (GStrv) names = NULL;

  g_test_init (&argc, &argv, NULL);
  dotnet = load ("traces.ini");
  differences = load ("differences.ini");

  cases = g_hash_table_new (g_str_hash, g_str_equal);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const Case *item = lists[i]; item->name != NULL; item++)
      g_hash_table_insert (cases, (gpointer) item->name, (gpointer) item);

  names = g_key_file_get_groups (dotnet, NULL);
  for (char **name = names; *name != NULL; name++)
    {
      g_autofree char *path = g_strconcat ("/dotnet/", *name, NULL);

      g_test_add_data_func (path, *name, test_case);
    }
  g_test_add_func ("/dotnet/differences-differ", test_differences_differ);
  return g_test_run ();
}
