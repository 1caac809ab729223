/* The library's GLib context beside real painting. Neither side may starve the other. */
#include "fixture.h"

#define N_CHAINS 1000

static struct
{
  gboolean stop;
  guint n_chains;
  guint64 n_posts;
} flood;

static void
post_again (gpointer data)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();

  flood.n_posts++;
  if (flood.stop)
    flood.n_chains--;
  else
    aw_context_post (context, post_again, NULL, NULL, NULL);
}

/* The queue is never empty from here until stop_flood(). */
static void
start_flood (void)
{
  flood.stop = FALSE;
  for (flood.n_chains = 0; flood.n_chains < N_CHAINS; flood.n_chains++)
    post_again (NULL);
}

static void
stop_flood (void)
{
  flood.stop = TRUE;
  WAIT_UNTIL (flood.n_chains == 0);
}

static void
count_paint (guint *n_paints)
{
  ++*n_paints;
}

static void
assert_both_progress (Fixture *self)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self->window));
  guint n_paints = 0;
  gulong handler = g_signal_connect_swapped (clock, "paint", G_CALLBACK (count_paint), &n_paints);

  for (guint round = 1; round <= 10; round++)
    {
      guint64 n_posts = flood.n_posts;

      n_paints = 0;
      WAIT_UNTIL (n_paints >= 2 && flood.n_posts > n_posts);
    }
  g_signal_handler_disconnect (clock, handler);
  g_assert_cmpuint (flood.n_chains, ==, N_CHAINS);
}

static void
test_painting_under_a_flood (Fixture *self, gconstpointer lessons)
{
  start_flood ();
  assert_both_progress (self);
  stop_flood ();
}

static AwTask *
start_lesson (LabRun *run, GCancellable *cancellable)
{
  start_flood ();
  return aw_task_delay (AW_FOREVER, cancellable);
}

static void
test_painting_and_input_under_a_lesson (Fixture *self, gconstpointer lessons)
{
  fixture_press (self, "Run");
  WAIT_UNTIL (flood.n_chains == N_CHAINS);
  assert_both_progress (self);

  fixture_click (self, find_widget (self->window, GTK_TYPE_BUTTON, "Stop"));
  WAIT_UNTIL (!lab_session_is_busy (self->session));
  stop_flood ();
}

static void
paint_slowly (GdkFrameClock *clock, gpointer data)
{
  g_usleep (20 * G_TIME_SPAN_MILLISECOND);
}

static void
test_posts_under_slow_paints (Fixture *self, gconstpointer lessons)
{
  g_signal_connect (gtk_widget_get_frame_clock (GTK_WIDGET (self->window)), "paint",
                    G_CALLBACK (paint_slowly), NULL);
  test_painting_under_a_flood (self, lessons);
}

int
main (int argc, char **argv)
{
  static const LabLesson lesson = {
    .id = "flood", .title = "Flood", .watch = "Posts", .start = start_lesson
  };
  static const LabLesson *const lessons[] = { &lesson, NULL };

  fixture_init (&argc, &argv);
  fixture_add ("/fairness/painting-under-a-flood", lessons, test_painting_under_a_flood);
  fixture_add ("/fairness/painting-and-input-under-a-lesson", lessons,
               test_painting_and_input_under_a_lesson);
  fixture_add ("/fairness/posts-under-slow-paints", lessons, test_posts_under_slow_paints);
  return g_test_run ();
}
