#include "helpers.h"

static const AwPlace outer = { "outer", "main.c", 10 };
static const AwPlace outer_await = { "outer", "main.c", 12 };
static const AwPlace inner = { "inner", "main.c", 2 };
static const AwPlace inner_await = { "inner", "main.c", 4 };
static const AwPlace delay = { "aw_delay", NULL, 0 };

/* outer awaits inner, which awaits a delay that thread 2 ends. */
static TraceModel *
create_run (void)
{
  TraceModel *model = trace_model_new ();

  PLAY (model, AT (0, 1, AW_EVENT_TASK_START, .task = 7, .place = outer),
        AT (1, 1, AW_EVENT_BEGIN, .task = 7, .place = outer),
        AT (2, 1, AW_EVENT_ENTER, .task = 7, .place = outer),
        AT (3, 1, AW_EVENT_ENTER, .task = 7, .place = inner),
        AT (4, 1, AW_EVENT_SUSPEND, .task = 7, .place = outer_await, .detail = "inner ()",
            .text = "n = 3"),
        AT (5, 1, AW_EVENT_SUSPEND, .task = 7, .place = inner_await, .detail = "aw_delay (ms)",
            .text = "ms = 9"),
        AT (6, 1, AW_EVENT_SUSPEND, .task = 7, .place = delay), AT (7, 1, AW_EVENT_END, .task = 7),
        AT (20, 2, AW_EVENT_POST, .task = 7, .id = 1, .detail = "UI"),
        AT (30, 1, AW_EVENT_BEGIN, .task = 7, .id = 1, .place = outer, .detail = "UI"),
        AT (31, 1, AW_EVENT_RESUME, .task = 7, .place = delay),
        AT (32, 1, AW_EVENT_RESUME, .task = 7, .place = inner_await),
        AT (33, 1, AW_EVENT_LEAVE, .task = 7, .place = inner),
        AT (34, 1, AW_EVENT_RESUME, .task = 7, .place = outer_await),
        AT (35, 1, AW_EVENT_LOG, .task = 7, .place = { "outer", "main.c", 13 }, .text = "back"),
        AT (36, 1, AW_EVENT_LEAVE, .task = 7, .place = outer),
        AT (37, 1, AW_EVENT_TASK_END, .task = 7, .state = AW_TASK_FAILED, .text = "no luck"),
        AT (38, 1, AW_EVENT_END, .task = 7));
  return model;
}

static void
test_task_at_any_moment (void)
{
  static const struct
  {
    int ms;
    TraceActivity activity;
    const char *stack;
  } moments[] = {
    { -1, TRACE_NOT_STARTED, "" },
    { 3, TRACE_RUNNING, "inner:2 < outer:10" },
    { 10, TRACE_WAITING, "aw_delay:0 < inner:4 (ms = 9) < outer:12 (n = 3)" },
    { 25, TRACE_QUEUED, "aw_delay:0 < inner:4 (ms = 9) < outer:12 (n = 3)" },
    { 32, TRACE_RUNNING, "inner:4 < outer:12 (n = 3)" },
    { 34, TRACE_RUNNING, "outer:12" },
    { 37, TRACE_FAILED, "" },
  };
  g_autoptr (TraceModel) model = create_run ();
  const TraceTask *task = trace_history_get_task (trace_model_get_history (model), 7);

  g_assert_cmpuint (task->number, ==, 1);
  g_assert_cmpstr (task->error, ==, "no luck");
  for (gsize i = 0; i < G_N_ELEMENTS (moments); i++)
    {
      const TraceStep *step = trace_task_get_step (task, MS (moments[i].ms));

      g_assert_cmpint (step->activity, ==, moments[i].activity);
      assert_description (describe_stack (step->stack), moments[i].stack);
    }
  g_assert_cmpuint (trace_task_get_place (task, MS (10))->line, ==, inner_await.line);
}

static void
test_job_is_one_frame (void)
{
  g_autoptr (TraceModel) model = trace_model_new ();
  const TraceTask *task;

  PLAY (model, AT (0, 1, AW_EVENT_SUSPEND, .task = 7, .place = outer_await, .detail = "aw_run"),
        AT (1, 1, AW_EVENT_SUSPEND, .task = 7, .place = { "inner", "main.c", 12 }),
        AT (2, 2, AW_EVENT_RESUME, .task = 7, .place = { "inner", "main.c", 12 }),
        AT (3, 2, AW_EVENT_ENTER, .task = 7, .place = inner),
        AT (4, 2, AW_EVENT_ENTER, .task = 7, .place = inner));
  task = trace_history_get_task (trace_model_get_history (model), 7);
  assert_description (describe_stack (trace_task_get_step (task, MS (3))->stack),
                      "inner:2 < outer:12");
  assert_description (describe_stack (trace_task_get_step (task, MS (4))->stack),
                      "inner:2 < inner:2 < outer:12");
}

static void
test_slice_knows_its_post (void)
{
  g_autoptr (TraceModel) model = create_run ();
  const TraceThread *thread = trace_history_get_thread (trace_model_get_history (model), 1);
  const TraceSlice *resumed = trace_thread_get_slice (thread, MS (33));

  g_assert_cmpint (trace_thread_get_slice (thread, MS (2))->post_time, ==, TRACE_NEVER);
  g_assert_null (trace_thread_get_slice (thread, MS (10)));
  g_assert_cmpint (resumed->post_time, ==, MS (20));
  g_assert_cmpuint (resumed->post_thread, ==, 2);
  g_assert_cmpint (resumed->end, ==, MS (38));
  g_assert_cmpuint (resumed->place->line, ==, inner_await.line);
}

static void
test_lists_suspended_awaits (void)
{
  g_autoptr (TraceModel) model = create_run ();
  const TraceHistory *history = trace_model_get_history (model);
  g_autoptr (GArray) waiting = trace_history_list_awaits (history, MS (10));
  g_autoptr (GArray) resumed = trace_history_list_awaits (history, MS (32));
  g_autoptr (GArray) ended = trace_history_list_awaits (history, MS (38));

  g_assert_cmpuint (waiting->len, ==, 3);
  g_assert_true (g_array_index (waiting, TraceAwait, 0).innermost);
  g_assert_cmpuint (resumed->len, ==, 1);
  g_assert_cmpuint (g_array_index (resumed, TraceAwait, 0).place->line, ==, outer_await.line);
  g_assert_false (g_array_index (resumed, TraceAwait, 0).innermost);
  g_assert_cmpuint (ended->len, ==, 0);
}

static char *
describe_queues (TraceModel *model, int ms)
{
  g_autoptr (GArray) queues = trace_history_list_queues (trace_model_get_history (model), MS (ms));
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < queues->len; i++)
    {
      const TraceQueue *queue = &g_array_index (queues, TraceQueue, i);

      g_string_append_printf (text, "%s:", queue->context);
      for (guint j = 0; j < queue->length; j++)
        g_string_append_printf (text, "%u,", (guint) queue->head[j]->task);
    }
  return g_string_free (text, FALSE);
}

static void
test_queues_at_any_moment (void)
{
  g_autoptr (TraceModel) model = trace_model_new ();

  PLAY (model, AT (0, 1, AW_EVENT_POST, .task = 1, .id = 1, .detail = "UI"),
        AT (1, 1, AW_EVENT_POST, .task = 2, .id = 2, .detail = "pool"),
        AT (2, 1, AW_EVENT_POST, .task = 3, .id = 3, .detail = "UI"),
        AT (3, 1, AW_EVENT_BEGIN, .id = 1), AT (4, 2, AW_EVENT_BEGIN, .id = 2));
  assert_description (describe_queues (model, 0), "UI:1,pool:");
  assert_description (describe_queues (model, 2), "UI:1,3,pool:2,");
  assert_description (describe_queues (model, 4), "UI:3,pool:");
}

static void
test_tasks_know_their_parents (void)
{
  g_autoptr (TraceModel) model = trace_model_new ();
  const TraceHistory *history = trace_model_get_history (model);

  PLAY (model, AT (0, 1, AW_EVENT_TASK_START, .task = 5), AT (1, 1, AW_EVENT_TASK_START, .task = 6),
        AT (2, 1, AW_EVENT_TASK_START, .task = 7, .id = 6),
        AT (3, 1, AW_EVENT_TASK_START, .task = 8, .id = 8));
  g_assert_cmpuint (trace_history_get_task (history, 6)->parent, ==, TRACE_NO_PARENT);
  g_assert_cmpuint (trace_history_get_task (history, 7)->parent, ==, 1);
  g_assert_cmpuint (trace_history_get_task (history, 8)->parent, ==, TRACE_NO_PARENT);
}

static void
test_selection_moves_the_cursor (void)
{
  g_autoptr (TraceModel) model = create_run ();
  const TraceSelection *selection = trace_model_get_selection (model);

  g_assert_true (trace_model_is_live (model));
  trace_model_select_event (model, MS (35));
  g_assert_false (trace_model_is_live (model));
  g_assert_cmpint (trace_model_get_cursor (model), ==, MS (35));
  g_assert_cmpuint (selection->task, ==, 7);
  g_assert_cmpuint (selection->place.line, ==, 13);

  trace_model_select_slice (model, 1, MS (5));
  g_assert_cmpint (selection->time, ==, MS (1));
  g_assert_cmpint (selection->end, ==, MS (7));

  trace_model_select_task (model, 7);
  g_assert_cmpint (trace_model_get_cursor (model), ==, MS (5));
  g_assert_cmpuint (selection->place.line, ==, inner_await.line);

  trace_model_select_task (model, 8);
  g_assert_cmpint (selection->kind, ==, TRACE_SELECTED_NOTHING);

  trace_model_select_frame (model, 7, &outer_await);
  g_assert_cmpuint (selection->place.line, ==, outer_await.line);
  trace_model_select_frame (model, 8, &outer_await);
  g_assert_cmpint (selection->kind, ==, TRACE_SELECTED_NOTHING);
}

static void
test_log_is_a_list (void)
{
  g_autoptr (TraceModel) model = create_run ();
  GListModel *log = G_LIST_MODEL (trace_model_get_log (model));
  g_autoptr (TraceLine) line = g_list_model_get_item (log, 0);

  g_assert_true (G_OBJECT_TYPE (line) == g_list_model_get_item_type (log));
  g_assert_null (g_list_model_get_item (log, 1));

  g_clear_object (&model);
  g_assert_cmpstr (line->text, ==, "back");
  g_assert_cmpstr (line->place.file, ==, "main.c");
}

static void
test_steps_over_the_heartbeat (void)
{
  g_autoptr (TraceModel) model = trace_model_new ();
  const TraceHistory *history = trace_model_get_history (model);

  PLAY (model, AT (0, 1, AW_EVENT_LOG), AT (1, 1, AW_EVENT_LOG), AT (2, 1, AW_MARK_TICK),
        AT (50, 1, AW_MARK_STALL, .id = MS (40)), AT (51, 1, AW_EVENT_LOG),
        AT (52, 1, AW_MARK_TICK));
  g_assert_cmpint (trace_history_get_next_time (history, MS (1)), ==, MS (51));
  g_assert_cmpint (trace_history_get_previous_time (history, MS (51)), ==, MS (1));
  g_assert_cmpint (trace_history_get_next_time (history, MS (51)), ==, history->end);
  g_assert_cmpint (trace_history_get_previous_time (history, 0), ==, history->start);
  g_assert_cmpint (trace_series_time_at (&history->stalls, 0), ==, MS (10));
}

static void
test_gap_ends_slices_and_queues (void)
{
  g_autoptr (TraceModel) model = trace_model_new ();
  const TraceThread *thread;

  PLAY (model, AT (0, 2, AW_EVENT_BEGIN), AT (1, 2, AW_EVENT_BEGIN),
        AT (2, 2, AW_EVENT_POST, .task = 1, .id = 1, .detail = "UI"),
        AT (9, 0, AW_MARK_DROPPED, .id = 5));
  thread = trace_history_get_thread (trace_model_get_history (model), 2);
  g_assert_cmpint (trace_thread_get_slice (thread, MS (0))->end, ==, MS (2));
  g_assert_null (trace_thread_get_slice (thread, MS (3)));
  assert_description (describe_queues (model, 9), "UI:");
}

static void
test_queue_is_bounded (void)
{
  g_autoptr (TraceModel) model = trace_model_new_with_limit (4);
  const TraceThread *thread;

  for (guint post = 1; post <= 6; post++)
    PLAY (model, AT (post, 1, AW_EVENT_POST, .task = post, .id = post, .detail = "UI"));
  assert_description (describe_queues (model, 9), "UI:3,4,5,6,");

  PLAY (model, AT (11, 1, AW_EVENT_BEGIN, .id = 1), AT (12, 1, AW_EVENT_END),
        AT (13, 1, AW_EVENT_BEGIN, .id = 3));
  thread = trace_history_get_thread (trace_model_get_history (model), 1);
  g_assert_cmpint (trace_thread_get_slice (thread, MS (10))->post_time, ==, TRACE_NEVER);
  g_assert_cmpint (trace_thread_get_slice (thread, MS (12))->post_time, ==, MS (2));
  assert_description (describe_queues (model, 12), "UI:4,5,6,");
}

/* Each makes 5 events. */
static void
record_short_tasks (TraceModel *model, guint first, guint count, gboolean flush)
{
  for (guint task = first; task < first + count; task++)
    {
      const AwEvent events[] = {
        AT (task, 1, AW_EVENT_TASK_START, .task = task),
        AT (task, task, AW_EVENT_BEGIN, .task = task),
        AT (task, task, AW_EVENT_LOG, .task = task, .text = "line"),
        AT (task, task, AW_EVENT_TASK_END, .task = task),
        AT (task, task, AW_EVENT_END, .task = task),
      };

      for (gsize i = 0; i < G_N_ELEMENTS (events); i++)
        trace_recorder_add (trace_model_get_recorder (model), &events[i]);
      if (flush)
        trace_model_flush (model);
    }
  trace_model_flush (model);
}

static void
test_recording_is_bounded (gconstpointer keeps_up)
{
  g_autoptr (TraceModel) model = trace_model_new_with_limit (100);
  const TraceHistory *history = trace_model_get_history (model);
  TraceLog *log = trace_model_get_log (model);
  gsize n_kept;

  PLAY (model, AT (0, 1, AW_EVENT_SUSPEND, .task = 1, .place = outer_await));
  trace_model_set_cursor (model, 0);
  record_short_tasks (model, 2, 1000, GPOINTER_TO_INT (keeps_up));

  n_kept = trace_series_get_length (&history->events);
  g_assert_cmpuint (n_kept, >, 90);
  g_assert_cmpuint (n_kept, <=, 100);
  g_assert_cmpuint (history->n_dropped + n_kept, ==, 5001);
  g_assert_cmpuint (history->tasks->len, <=, 22);
  g_assert_cmpuint (history->threads->len, <=, 22);
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (log)), ==, 20);
  g_assert_cmpint (trace_model_get_cursor (model), ==, history->start);

  /* A task that still waits outlasts its events. */
  assert_description (
      describe_stack (
          trace_task_get_step (trace_history_get_task (history, 1), history->end)->stack),
      "outer:12");
}

static void
test_saving_keeps_the_count_of_dropped (void)
{
  g_autoptr (TraceModel) model = trace_model_new_with_limit (100);
  g_autoptr (TraceModel) loaded = NULL;
  g_autofree char *path = scratch_path ("dropped.json");

  record_short_tasks (model, 1, 50, TRUE);
  g_assert_true (save_path (model, path, NULL));
  loaded = load_path (path, NULL);
  g_assert_cmpuint (trace_model_get_history (loaded)->n_dropped, >=, 150);
  g_assert_cmpuint (trace_model_get_history (loaded)->n_dropped, ==,
                    trace_model_get_history (model)->n_dropped);
}

/* Longer than is written at once, or freed on this thread. */
static void
test_long_run_is_saved_whole (void)
{
  g_autoptr (TraceModel) model = trace_model_new ();
  g_autoptr (TraceModel) loaded = NULL;
  g_autofree char *path = scratch_path ("long.json");
  g_autofree char *expected = NULL;

  record_short_tasks (model, 1, 2500, FALSE);
  expected = describe_events (model);
  g_assert_true (save_path (model, path, NULL));
  loaded = load_path (path, NULL);
  assert_description (describe_events (loaded), expected);
}

static void
test_series_matches_an_array (void)
{
  TraceSeries series = TRACE_SERIES_INIT (gint64);

  for (int round = 0; round < 2000; round++)
    {
      gint64 time = 10 * (gint64) series.end;
      gint64 wanted = g_test_rand_int_range (0, (int) time + 20);

      *(gint64 *) trace_series_append (&series) = time;
      if (g_test_rand_int_range (0, 10) == 0)
        trace_series_drop (&series, MIN (series.first + 7, series.end), NULL);

      for (gsize i = series.first; i < series.end; i++)
        g_assert_cmpint (trace_series_time_at (&series, i), ==, 10 * i);
      g_assert_cmpuint (trace_series_find_after (&series, wanted), ==,
                        CLAMP ((gsize) wanted / 10 + 1, series.first, series.end));
    }
  trace_series_clear (&series, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/replay/task-at-any-moment", test_task_at_any_moment);
  g_test_add_func ("/replay/job-is-one-frame", test_job_is_one_frame);
  g_test_add_func ("/replay/slice-knows-its-post", test_slice_knows_its_post);
  g_test_add_func ("/replay/lists-suspended-awaits", test_lists_suspended_awaits);
  g_test_add_func ("/replay/queues-at-any-moment", test_queues_at_any_moment);
  g_test_add_func ("/replay/tasks-know-their-parents", test_tasks_know_their_parents);
  g_test_add_func ("/replay/selection-moves-the-cursor", test_selection_moves_the_cursor);
  g_test_add_func ("/replay/log-is-a-list", test_log_is_a_list);
  g_test_add_func ("/replay/steps-over-the-heartbeat", test_steps_over_the_heartbeat);
  g_test_add_func ("/replay/gap-ends-slices-and-queues", test_gap_ends_slices_and_queues);
  g_test_add_func ("/replay/queue-is-bounded", test_queue_is_bounded);
  g_test_add_data_func ("/replay/history-is-bounded", GINT_TO_POINTER (TRUE),
                        test_recording_is_bounded);
  g_test_add_data_func ("/replay/recorder-is-bounded", GINT_TO_POINTER (FALSE),
                        test_recording_is_bounded);
  g_test_add_func ("/replay/saving-keeps-the-count-of-dropped",
                   test_saving_keeps_the_count_of_dropped);
  g_test_add_func ("/replay/long-run-is-saved-whole", test_long_run_is_saved_whole);
  g_test_add_func ("/replay/series-matches-an-array", test_series_matches_an_array);
  return g_test_run ();
}
