/* Shows that the ThreadSanitizer build still sees races: in callbacks from GLib, in calls to the C
 * library, and between threads that have both been through the runtime. */
#include <await.h>
#include <stdatomic.h>

typedef struct
{
  const char *path;
  AwFunc second;
  gboolean is_ordered;
} Plant;

static atomic_bool first_is_done;

static void
write_cb (gpointer text)
{
  *(char *) text = 'x';
}

static void
copy_cb (gpointer text)
{
  memcpy (text, "long enough to call for", strlen (text));
}

static void
first_cb (gpointer text)
{
  write_cb (text);
  atomic_store_explicit (&first_is_done, TRUE, memory_order_relaxed);
}

/* A job writes. Later, but with nothing to say so unless it is ordered, the main loop follows. */
static void
run_plant (const Plant *plant)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();
  char *text = g_strdup ("shared by two threads");
  g_autoptr (AwTask) job = aw_task_run (first_cb, text);

  while (!atomic_load_explicit (&first_is_done, memory_order_relaxed))
    g_usleep (1000);
  if (plant->is_ordered)
    aw_task_block (job, AW_FOREVER, NULL);
  aw_context_post (context, plant->second, text, NULL, NULL);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

static void
test_plant (gconstpointer data)
{
  const Plant *plant = data;

  if (g_test_subprocess ())
    {
      run_plant (plant);
      return;
    }

  g_test_trap_subprocess (NULL, 0, 0);
  if (plant->is_ordered)
    g_test_trap_assert_passed ();
  else
    {
      g_test_trap_assert_failed ();
      g_test_trap_assert_stderr ("*ThreadSanitizer: data race*first_cb*");
    }
}

int
main (int argc, char **argv)
{
  static const Plant plants[] = {
    { "/tsan/sees-a-write", write_cb, FALSE },
    { "/tsan/sees-a-copy", copy_cb, FALSE },
    { "/tsan/sees-a-free", g_free, FALSE },
    { "/tsan/accepts-a-join", write_cb, TRUE },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (plants); i++)
    g_test_add_data_func (plants[i].path, &plants[i], test_plant);
  return g_test_run ();
}
