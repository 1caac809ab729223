#include "recording.h"

#include "clock.h"
#include "lab-course.h"

#define HEARTBEAT_MS 2

static void
write_event (Recording *self, const AwEvent *event)
{
  static const char *const verbs[AW_EVENT_UNREAD_ERROR] = {
    [AW_EVENT_TASK_START] = "start", [AW_EVENT_SUSPEND] = "suspend", [AW_EVENT_RESUME] = "resume",
    [AW_EVENT_POST] = "post",        [AW_EVENT_BEGIN] = "begin",
  };
  const char *thread = event->thread == 1 ? "UI" : event->thread_name;
  gboolean names_context = event->kind == AW_EVENT_POST || event->kind == AW_EVENT_BEGIN;
  const char *subject = names_context ? event->detail : event->place.name;

  if (event->kind == AW_EVENT_LOG)
    {
      g_string_append_printf (self->log, "%s %s\n", thread, event->text);
      g_string_append_printf (self->trace, "%s %s\n", thread, event->text);
    }
  else if (verbs[event->kind] != NULL && subject != NULL)
    g_string_append_printf (self->trace, "%s :%s %s\n", thread, verbs[event->kind], subject);
}

static void
follow_hold (Recording *self, const char *line)
{
  const Hold *hold = &self->hold;

  if (hold->at == NULL)
    return;

  g_cond_broadcast (&self->written);
  if (!self->has_held && g_str_has_prefix (line, hold->at))
    {
      self->has_held = TRUE;
      if (hold->stops_clock)
        stop_clock ();
      else
        while (strstr (self->trace->str, hold->until) == NULL)
          g_cond_wait (&self->written, &self->lock);
    }
  else if (hold->stops_clock && g_str_has_prefix (line, hold->until))
    resume_clock ();
}

static void
event_cb (const AwEvent *event, gpointer data)
{
  Recording *self = data;
  gboolean stops = FALSE;
  gsize length;

  if (event->kind == AW_EVENT_UNREAD_ERROR)
    g_error ("No one read the error of %s: %s", event->place.name, event->text);

  g_mutex_lock (&self->lock);
  length = self->trace->len;
  write_event (self, event);
  follow_hold (self, self->trace->str + length);
  self->unfinished_tasks += event->kind == AW_EVENT_TASK_START;
  self->unfinished_tasks -= event->kind == AW_EVENT_TASK_END;
  if (event->kind == AW_EVENT_LOG || (event->kind == AW_EVENT_END && event->thread == 1))
    stops = ++self->moments == self->stop_at;
  g_mutex_unlock (&self->lock);

  if (stops)
    lab_run_cancel (self->run);
}

static gboolean
beat_cb (gpointer data)
{
  Recording *self = data;

  g_mutex_lock (&self->lock);
  g_string_append (self->trace, "UI :beat\n");
  g_mutex_unlock (&self->lock);
  return G_SOURCE_CONTINUE;
}

static void
released_cb (gpointer data)
{
  Recording *self = data;

  g_atomic_int_set (&self->released, TRUE);
  g_main_context_wakeup (NULL);
}

Recording *
recording_start (const char *id, const char *inputs, guint stop_at)
{
  g_autoptr (LabGate) gate = lab_gate_new ();
  g_auto (GStrv) assignments = g_strsplit (inputs, " ", -1);
  LabInputs values = lab_inputs_for (lab_course_find (id, NULL));
  Recording *self = g_new0 (Recording, 1);

  for (char **assignment = assignments; *assignment != NULL; assignment++)
    g_assert_true (lab_inputs_parse (&values, *assignment, NULL));

  self->run = lab_run_new (&values);
  self->log = g_string_new (NULL);
  self->trace = g_string_new (NULL);
  self->stop_at = stop_at;
  g_mutex_init (&self->lock);
  g_cond_init (&self->written);

  lab_run_set_observer (self->run, event_cb, self, released_cb);
  lab_run_start (self->run, gate);
  if (stop_at == 0)
    lab_run_cancel (self->run);
  return self;
}

AwTaskState
recording_finish (Recording *self)
{
  AwTaskState state;

  while ((state = lab_run_get_state (self->run)) == AW_TASK_PENDING)
    g_main_context_iteration (NULL, TRUE);

  /* Traced work holds the run, so a task or a post that is left behind keeps this from ending. */
  g_object_unref (self->run);
  while (!g_atomic_int_get (&self->released))
    g_main_context_iteration (NULL, TRUE);

  g_assert_cmpint (self->unfinished_tasks, ==, 0);
  return state;
}

Recording *
record_holding (const char *id, const char *inputs, Hold hold)
{
  Recording *self = recording_start (id, inputs, RECORDING_NO_STOP);
  guint heartbeat = g_timeout_add (HEARTBEAT_MS, beat_cb, self);

  /* In time, as the lesson starts only once the main loop runs. */
  self->hold = hold;
  if (recording_finish (self) != AW_TASK_SUCCEEDED)
    g_error ("The lesson did not succeed:\n%s", self->log->str);
  g_assert_true (hold.at == NULL || self->has_held);
  g_source_remove (heartbeat);
  return self;
}

void
recording_free (Recording *self)
{
  g_string_free (self->log, TRUE);
  g_string_free (self->trace, TRUE);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->written);
  g_free (self);
}

/* memmem(), because under ASan strstr() measures the whole text each time. */
static const char *
find (const char *start, const char *end, const char *wanted)
{
  return memmem (start, end - start, wanted, strlen (wanted));
}

static const char *
skip_past (const GString *text, const char *start, const char *wanted)
{
  const char *found = find (start, text->str + text->len, wanted);

  if (found == NULL)
    g_error ("“%s” is missing or out of order in:\n%.20000s", wanted, text->str);
  return found + strlen (wanted);
}

char *
text_between (const GString *text, const char *from, const char *to)
{
  const char *start = skip_past (text, text->str, from);

  return g_strndup (start, skip_past (text, start, to) - strlen (to) - start);
}

guint
count_between (const GString *text, const char *from, const char *to, const char *wanted)
{
  g_autofree char *part = text_between (text, from, to);
  const char *end = part + strlen (part);
  guint count = 0;

  for (const char *at = part; (at = find (at, end, wanted)) != NULL; at++)
    count++;
  return count;
}

void
assert_in_order (const GString *text, ...)
{
  const char *at = text->str;
  const char *wanted;
  va_list list;

  va_start (list, text);
  while ((wanted = va_arg (list, const char *)) != NULL)
    at = skip_past (text, at, wanted);
  va_end (list);
}
