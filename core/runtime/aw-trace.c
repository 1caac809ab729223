/* What each event says. */

#include "aw-trace-private.h"

#include "aw-chain-private.h"
#include "aw-variables-private.h"

static guint64
next_id (_Atomic guint64 *counter)
{
  return atomic_fetch_add_explicit (counter, 1, memory_order_relaxed) + 1;
}

static void
emit (AwTask *task, AwEvent event)
{
  const AwTaskExtra *extra = aw_task_get_extra (task);

  if (extra == NULL || extra->tracer == NULL)
    return;

  event.task = extra->id;
  if (event.place.name == NULL)
    event.place = extra->origin.place;
  aw_tracer_emit (extra->tracer, &event);
}

guint64
aw_trace_get_running_task (void)
{
  const AwChain *chain = aw_thread_get ()->chain;
  const AwTaskExtra *extra = chain != NULL ? aw_task_get_extra (chain->task) : NULL;

  return extra != NULL ? extra->id : 0;
}

void
aw_trace_task_start (AwTask *task)
{
  static _Atomic guint64 tasks;
  AwTaskExtra *extra = aw_task_ensure_extra (task);

  extra->tracer = aw_tracer_ref (aw_thread_get ()->tracer);
  extra->id = next_id (&tasks);
  emit (task, (AwEvent){ .kind = AW_EVENT_TASK_START, .id = aw_trace_get_running_task () });
}

void
aw_trace_task_end (AwTask *task, AwTaskState state)
{
  const GError *error = aw_task_get_extra (task)->error;

  emit (task, (AwEvent){ .kind = AW_EVENT_TASK_END,
                         .state = state,
                         .text = error != NULL ? error->message : NULL });
}

void
aw_trace_unread_error (AwTask *task)
{
  const GError *error = aw_task_get_extra (task)->error;

  emit (task, (AwEvent){ .kind = AW_EVENT_UNREAD_ERROR, .text = error->message });
}

/* Takes the id, since the next slice may be one that was not posted. */
static AwEvent
begin_event (guint64 *post_id)
{
  const AwContext *context = aw_thread_get ()->current;
  AwEvent event = { .kind = AW_EVENT_BEGIN, .id = *post_id };

  event.detail = context != NULL ? context->name : NULL;
  *post_id = 0;
  return event;
}

void
aw_trace_slice_begin (AwChain *chain)
{
  emit (chain->task, begin_event (&aw_task_get_extra (chain->task)->post_id));
}

void
aw_trace_slice_end (AwChain *chain)
{
  emit (chain->task, (AwEvent){ .kind = AW_EVENT_END });
}

void
aw_trace_function (AwChain *chain, AwEventKind kind, const AwPlace *function)
{
  emit (chain->task, (AwEvent){ .kind = kind, .place = *function });
}

/* Frames with no name are the runtime's hops. */
void
aw_trace_suspend (AwChain *chain, const AwFrame *callers)
{
  g_autoptr (GPtrArray) frames = g_ptr_array_new ();

  for (AwFrame *frame = chain->frames; frame != callers; frame = frame->caller)
    if (frame->site->place.name != NULL)
      g_ptr_array_add (frames, frame);

  for (guint i = frames->len; i > 0; i--)
    {
      const AwFrame *frame = frames->pdata[i - 1];
      g_autofree char *variables = aw_frame_describe_variables (frame);

      emit (chain->task, (AwEvent){ .kind = AW_EVENT_SUSPEND,
                                    .place = frame->site->place,
                                    .detail = frame->site->awaited,
                                    .text = variables });
    }
}

void
aw_trace_resume (AwChain *chain, const AwFrame *frame)
{
  if (frame->site->place.name != NULL)
    aw_trace_function (chain, AW_EVENT_RESUME, &frame->site->place);
}

static void
emit_for_call (AwCall *call, AwEvent event)
{
  event.place.name = "callback";
  aw_tracer_emit (call->tracer, &event);
}

void
aw_trace_post (AwContinuation *continuation)
{
  static _Atomic guint64 posts;
  const AwContext *context = aw_continuation_get_context (continuation);
  AwEvent event = { .kind = AW_EVENT_POST, .detail = context->name };
  AwCall *call = aw_continuation_as_call (continuation);

  if (call != NULL && call->tracer != NULL)
    {
      call->post_id = event.id = next_id (&posts);
      emit_for_call (call, event);
    }
  else if (aw_continuation_is_runner (continuation) && context != &aw_context_inline)
    {
      AwTask *task = &((AwRunner *) continuation)->task;
      AwTaskExtra *extra = aw_task_get_extra (task);

      if (extra != NULL && extra->tracer != NULL)
        {
          extra->post_id = event.id = next_id (&posts);
          emit (task, event);
        }
    }
}

void
aw_trace_call_begin (AwCall *call)
{
  emit_for_call (call, begin_event (&call->post_id));
}

void
aw_trace_call_end (AwCall *call)
{
  emit_for_call (call, (AwEvent){ .kind = AW_EVENT_END });
}
