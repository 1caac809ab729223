#include "helpers.h"

typedef struct
{
  int x;
  int y;
} Point;

async static int
wait_with_locals (int größe, Point point, GCancellable *cancellable)
{
  await (aw_delay (AW_FOREVER, cancellable, NULL));
  return größe + point.x;
}

/* This program sets no locale, so g_printerr() would spoil all that is not ASCII. */
static void
test_suspended_tasks_are_printed (gconstpointer debug_flags)
{
  if (g_test_subprocess ())
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (AwTask) done = aw_task_delay (0, NULL);
      g_autoptr (AwTask) waiting =
          aw_start (wait_with_locals (3, (Point){ 1, 2 }, aw_borrow (cancellable)));

      aw_task_unref (aw_task_delay (0, NULL));
      aw_print_tasks ();
      g_assert_cmpint (aw_task_get_state (done), ==, AW_TASK_SUCCEEDED);
      g_cancellable_cancel (cancellable);
      run_until_complete (waiting);
      return;
    }

  g_setenv ("AW_DEBUG", debug_flags, TRUE);
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_passed ();
  g_test_trap_assert_stderr ("Task wait_with_locals, started at *, resumes on \"GLib\"\n"
                             "  aw_delay\n"
                             "  wait_with_locals (größe = 3, point = {…}*) at *test-debug.c:*\n"
                             "1 suspended task\n");
}

async static double
save_each_kind (gint8 narrow, gint64 wide, guint16 count, float ratio, long double exact)
{
  const char *none = NULL;
  gpointer some = GINT_TO_POINTER (0x10);
  double pinned = -2.5;
  const double *address = &pinned;

  await (aw_yield ());
  return (double) (narrow + wide + count + ratio + exact) + (none != some) + *address;
}

static void
keep_locals (const AwEvent *event, gpointer locals)
{
  if (event->kind == AW_EVENT_SUSPEND)
    *(GStrv *) locals = g_strsplit (event->text, ", ", -1);
}

static void
test_locals_of_each_kind (void)
{
  static const char *const expected[] = {
    "narrow = -3", "wide = -9000000000", "count = 65535", "ratio = 0.25",
    "exact = {…}", "none = NULL",        "some = 0x10",   "pinned = -2.5",
  };
  g_auto (GStrv) locals = NULL;
  g_autoptr (AwTracer) tracer = aw_tracer_new (keep_locals, &locals, NULL);

  aw_tracer_push (tracer);
  aw_block_on (save_each_kind (-3, -9000000000, 65535, 0.25F, 1));
  aw_tracer_pop ();
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    if (!g_strv_contains ((const char *const *) locals, expected[i]))
      g_test_fail_printf ("“%s” is missing", expected[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/debug/prints-tasks/from-slabs", "", test_suspended_tasks_are_printed);
  g_test_add_data_func ("/debug/prints-tasks/from-malloc", "malloc",
                        test_suspended_tasks_are_printed);
  g_test_add_func ("/debug/locals-of-each-kind", test_locals_of_each_kind);
  return g_test_run ();
}
