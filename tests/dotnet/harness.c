#include "harness.h"

static G_DEFINE_QUARK (oops, oops);

AwTask *
keep (AwTask *task)
{
  return keep_full (task, (GDestroyNotify) aw_task_unref);
}

GCancellable *
cancellable_new (void)
{
  return keep_full (g_cancellable_new (), g_object_unref);
}

void
cancel_cb (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
}

Gate *
gate_new (void)
{
  return keep_full (aw_promise_new (int), (GDestroyNotify) aw_promise_unref);
}

AwTask *
task_of (Gate *gate)
{
  return aw_promise_get_task (gate);
}

AwTask *
from_result (int value)
{
  Gate *gate = gate_new ();

  gate_open (gate, value);
  return task_of (gate);
}

void
gate_open (Gate *gate, int value)
{
  g_assert_true (aw_promise_return (gate, int, value));
}

void
gate_open_cb (gpointer gate)
{
  gate_open (gate, 0);
}

void
gate_fail (Gate *gate, const char *message)
{
  g_assert_true (aw_promise_fail (gate, g_error_new_literal (oops_quark (), 0, message)));
}

sem_t *
event_new (void)
{
  sem_t *event = g_new (sem_t, 1);

  sem_init (event, FALSE, 0);
  return keep_full (event, g_free);
}

void
event_wait (sem_t *event)
{
  while (sem_wait (event) != 0)
    continue;
}

int
oops (GError **error, const char *message)
{
  g_set_error_literal (error, oops_quark (), 0, message);
  return 0;
}

const char *
yes_no (gboolean value)
{
  return value ? "yes" : "no";
}

const char *
has_context (void)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();

  return yes_no (context != aw_context_get_pool ());
}

const char *
state (AwTask *task)
{
  static const char *const names[] = {
    [AW_TASK_PENDING] = "pending",
    [AW_TASK_SUCCEEDED] = "ok",
    [AW_TASK_FAILED] = "faulted",
    [AW_TASK_CANCELLED] = "canceled",
  };

  return names[aw_task_get_state (task)];
}

const char *
describe (const GError *error)
{
  if (error == NULL)
    return "ok";
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return "canceled";
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    return "timeout";
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CLOSED))
    return "closed";
  return keep_full (
      g_strconcat (error->domain == oops_quark () ? "error " : "unexpected ", error->message, NULL),
      g_free);
}

async void
settle (void)
{
  for (int i = 0; i < 16; i++)
    await (aw_yield ());
}

async void
report (const char *label, AwTask *task)
{
  g_autoptr (GError) error = NULL;

  await (aw_join (task, void, &error));
  note ("%s -> %s", label, describe (error));
}

async void
report_int (const char *label, AwTask *task)
{
  g_autoptr (GError) error = NULL;
  int value = await (aw_join (task, int, &error));

  if (error == NULL)
    note ("%s -> %d", label, value);
  else
    note ("%s -> %s", label, describe (error));
}
