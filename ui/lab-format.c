#include "lab-format.h"

#include <glib/gi18n.h>
#include <string.h>

/* It is invisible, and no line breaks at it. */
#define WORD_JOINER "\u2060"

char *
lab_format_duration (gint64 duration)
{
  /* Three digits round 999.5 up into the next unit. */
  double value = (double) duration;

  if (value >= 999.5 * TRACE_SECOND)
    return g_strdup_printf ("%.0f s", value / TRACE_SECOND);
  if (value >= 999.5 * TRACE_MILLISECOND)
    return g_strdup_printf ("%.3g s", value / TRACE_SECOND);
  if (value >= 999.5 * 1000)
    return g_strdup_printf ("%.3g ms", value / TRACE_MILLISECOND);
  return g_strdup_printf ("%.3g µs", value / 1000);
}

char *
lab_format_location (const AwPlace *place)
{
  const char *slash;

  if (place->file == NULL)
    return g_strdup ("");

  slash = strrchr (place->file, '/');
  return g_strdup_printf ("%s:%u", slash != NULL ? slash + 1 : place->file, place->line);
}

char *
lab_format_task (const TraceTask *task)
{
  return g_strdup_printf ("%s #%u", lab_name_place (task->place), task->number);
}

char *
lab_format_thread (const TraceThread *thread)
{
  return g_strdup_printf ("tid:%02u %s", thread->number, thread->name);
}

char *
lab_format_await (const TraceFrame *frame)
{
  if (frame == NULL || !frame->suspended || frame->site->detail == NULL)
    return NULL;
  return g_strconcat ("await ", frame->site->detail, NULL);
}

char *
lab_format_locals (const TraceFrame *frame)
{
  static GRegex *address;

  if (address == NULL)
    address = g_regex_new ("\\b0x[0-9a-f]{2,12}([0-9a-f]{4})\\b", 0, 0, NULL);
  return frame->locals != NULL
             ? g_regex_replace (address, frame->locals, -1, 0, "0x…" WORD_JOINER "\\1", 0, NULL)
             : NULL;
}

const char *
lab_name_place (const AwPlace *place)
{
  return place->name != NULL ? place->name : _ ("unnamed");
}

const char *
lab_name_activity (TraceActivity activity)
{
  switch (activity)
    {
    case TRACE_RUNNING:
      return _ ("running");
    case TRACE_WAITING:
      return _ ("waiting");
    case TRACE_QUEUED:
      return _ ("queued");
    case TRACE_SUCCEEDED:
      return _ ("done");
    case TRACE_FAILED:
      return _ ("failed");
    case TRACE_CANCELLED:
      return _ ("cancelled");
    default:
      return _ ("not started");
    }
}
