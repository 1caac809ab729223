#include "helpers.h"

static const AwPlace handler = { "handler", "main.c", 10 };
static const AwPlace resumed = { "handler", "main.c", 12 };
static const AwPlace parse = { "parse", "parse.c", 3 };

static const TraceTrouble *
get_first (TraceModel *model)
{
  return trace_model_get_history (model)->troubles->pdata[0];
}

static void
test_only_slow_slices_of_the_ui_thread (void)
{
  g_autoptr (TraceModel) model = trace_model_new ();

  PLAY (model, AT (0, 1, AW_EVENT_BEGIN, .place = handler), AT (16, 1, AW_EVENT_END),
        AT (20, 2, AW_EVENT_BEGIN, .place = handler), AT (90, 2, AW_EVENT_END));
  assert_description (describe_troubles (model), "");

  PLAY (model, AT (100, 1, AW_EVENT_BEGIN, .place = handler), AT (117, 1, AW_EVENT_END));
  assert_description (describe_troubles (model), "slow handler main.c:10 ×1\n");
}

static void
test_one_place_shows_its_slowest (void)
{
  g_autoptr (TraceModel) model = trace_model_new ();

  PLAY (model, AT (0, 1, AW_EVENT_BEGIN, .place = handler), AT (20, 1, AW_EVENT_END),
        AT (100, 1, AW_EVENT_BEGIN, .place = handler), AT (150, 1, AW_EVENT_END),
        AT (200, 1, AW_EVENT_BEGIN, .place = handler), AT (230, 1, AW_EVENT_END));
  assert_description (describe_troubles (model), "slow handler main.c:10 ×3\n");
  g_assert_cmpint (get_first (model)->duration, ==, MS (50));

  trace_model_select_trouble (model, get_first (model));
  g_assert_cmpint (trace_model_get_selection (model)->time, ==, MS (100));
  g_assert_cmpuint (trace_model_get_selection (model)->place.line, ==, 10);
}

static void
test_blames_where_the_time_went (gconstpointer in_callee)
{
  g_autoptr (TraceModel) model = trace_model_new ();

  PLAY (model, AT (0, 1, AW_EVENT_BEGIN, .task = 1, .place = handler),
        AT (1, 1, AW_EVENT_RESUME, .task = 1, .place = resumed),
        AT (2, 1, AW_EVENT_ENTER, .task = 1, .place = parse),
        AT (in_callee ? 40 : 3, 1, AW_EVENT_LEAVE, .task = 1, .place = parse),
        AT (41, 1, AW_EVENT_END, .task = 1));
  assert_description (describe_troubles (model),
                      in_callee ? "slow parse parse.c:3 ×1\n" : "slow handler main.c:12 ×1\n");
}

static void
test_inner_slice_is_reported_once (void)
{
  g_autoptr (TraceModel) model = trace_model_new ();

  PLAY (model, AT (0, 1, AW_EVENT_BEGIN, .place = handler),
        AT (1, 1, AW_EVENT_BEGIN, .place = parse), AT (40, 1, AW_EVENT_END),
        AT (41, 1, AW_EVENT_END));
  assert_description (describe_troubles (model), "slow parse parse.c:3 ×1\n");
}

static void
test_nested_loop_is_no_hold (void)
{
  g_autoptr (TraceModel) model = trace_model_new ();

  PLAY (model, AT (0, 1, AW_EVENT_BEGIN, .place = handler),
        AT (50, 1, AW_EVENT_BEGIN, .id = 1, .place = parse), AT (51, 1, AW_EVENT_END),
        AT (99, 1, AW_EVENT_END));
  assert_description (describe_troubles (model), "");
}

static void
test_unfinished_task_at_its_await (void)
{
  g_autoptr (TraceModel) model = trace_model_new ();

  PLAY (model, AT (0, 1, AW_EVENT_TASK_START, .task = 1, .place = handler),
        AT (1, 1, AW_EVENT_SUSPEND, .task = 1, .place = resumed),
        AT (2, 1, AW_EVENT_SUSPEND, .task = 1, .place = { "aw_delay", NULL, 0 }));
  assert_description (describe_troubles (model), "");

  PLAY (model, AT (3, 1, AW_MARK_FINISH));
  assert_description (describe_troubles (model), "unfinished handler main.c:12 ×1\n");

  PLAY (model, AT (4, 1, AW_EVENT_TASK_END, .task = 1));
  assert_description (describe_troubles (model), "");
}

static void
test_dropped_events_accuse_no_one (void)
{
  g_autoptr (TraceModel) model = trace_model_new ();

  PLAY (model, AT (0, 1, AW_EVENT_TASK_START, .task = 1, .place = handler),
        AT (1, 1, AW_EVENT_BEGIN, .task = 1), AT (50, 0, AW_MARK_DROPPED, .id = 9),
        AT (60, 1, AW_EVENT_END), AT (61, 1, AW_MARK_FINISH));
  assert_description (describe_troubles (model), "");
}

static void
test_unread_error (void)
{
  g_autoptr (TraceModel) model = trace_model_new ();

  PLAY (model, AT (0, 2, AW_EVENT_UNREAD_ERROR, .task = 1, .place = parse, .text = "bad byte"));
  assert_description (describe_troubles (model), "unread parse parse.c:3 ×1\n");
  g_assert_cmpstr (get_first (model)->message, ==, "bad byte");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/trouble/only-slow-slices-of-the-ui-thread",
                   test_only_slow_slices_of_the_ui_thread);
  g_test_add_func ("/trouble/one-place-shows-its-slowest", test_one_place_shows_its_slowest);
  g_test_add_data_func ("/trouble/blames-a-slow-callee", "", test_blames_where_the_time_went);
  g_test_add_data_func ("/trouble/blames-a-slow-caller", NULL, test_blames_where_the_time_went);
  g_test_add_func ("/trouble/inner-slice-is-reported-once", test_inner_slice_is_reported_once);
  g_test_add_func ("/trouble/nested-loop-is-no-hold", test_nested_loop_is_no_hold);
  g_test_add_func ("/trouble/unfinished-task-at-its-await", test_unfinished_task_at_its_await);
  g_test_add_func ("/trouble/dropped-events-accuse-no-one", test_dropped_events_accuse_no_one);
  g_test_add_func ("/trouble/unread-error", test_unread_error);
  return g_test_run ();
}
