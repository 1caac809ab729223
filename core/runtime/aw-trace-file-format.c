#include "aw-trace-file-format-private.h"

#include <string.h>
#include <time.h>

const AwTraceSpelling aw_trace_spellings[AW_N_TRACE_KINDS] = {
  [AW_EVENT_TASK_START] = { "task", 'b' },
  [AW_EVENT_TASK_END] = { "task", 'e' },
  [AW_EVENT_ENTER] = { "enter", 'i' },
  [AW_EVENT_LEAVE] = { "leave", 'i' },
  [AW_EVENT_SUSPEND] = { "suspend", 'i' },
  [AW_EVENT_RESUME] = { "resume", 'i' },
  [AW_EVENT_POST] = { "post", 'i' },
  [AW_EVENT_BEGIN] = { "slice", 'B' },
  [AW_EVENT_END] = { "slice", 'E' },
  [AW_EVENT_LOG] = { "log", 'i' },
  [AW_EVENT_UNREAD_ERROR] = { "unread-error", 'i' },
  [AW_MARK_TICK] = { "tick", 'i' },
  [AW_MARK_STALL] = { "stall", 'i' },
  [AW_MARK_DROPPED] = { "dropped", 'i' },
  [AW_MARK_FINISH] = { "finish", 'i' },
};

const char *
aw_trace_spell_state (guint state)
{
  static const char *const names[] = {
    [AW_TASK_SUCCEEDED] = "succeeded",
    [AW_TASK_FAILED] = "failed",
    [AW_TASK_CANCELLED] = "cancelled",
  };

  return state < G_N_ELEMENTS (names) ? names[state] : NULL;
}

gint64
aw_trace_read_clock (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return now.tv_sec * G_GINT64_CONSTANT (1000000000) + now.tv_nsec;
}

AwEvent
aw_trace_make_mark (AwMarkKind kind)
{
  return (AwEvent){ .kind = (AwEventKind) kind, .time = aw_trace_read_clock (), .thread = 1 };
}

gsize
aw_trace_measure_string (const char *string)
{
  gsize length = strnlen (string, AW_TRACE_MAX_STRING);

  while (length > AW_TRACE_MAX_STRING - 4 && (string[length] & 0xc0) == 0x80)
    length--;
  return length;
}

/* printf would take most of the time that an event costs. */
static void
append_number (GString *text, const char *prefix, guint64 number, gsize min_digits)
{
  char digits[20];
  gsize start = sizeof digits;

  for (; number > 0 || sizeof digits - start < min_digits; number /= 10)
    digits[--start] = (char) ('0' + number % 10);
  g_string_append (text, prefix);
  g_string_append_len (text, digits + start, (gssize) (sizeof digits - start));
}

static void
append_string (GString *text, const char *prefix, const char *string)
{
  gssize length = (gssize) aw_trace_measure_string (string);
  g_autofree char *mended = NULL;
  gssize plain = 0;

  if (!g_utf8_validate (string, length, NULL))
    {
      string = mended = g_utf8_make_valid (string, length);
      length = (gssize) strlen (mended);
    }

  g_string_append (text, prefix);
  g_string_append_c (text, '"');
  for (gssize i = 0; i < length; i++)
    {
      guchar c = string[i];

      if (c >= ' ' && c != '"' && c != '\\')
        continue;
      g_string_append_len (text, string + plain, i - plain);
      g_string_append_printf (text, c < ' ' ? "\\u%04x" : "\\%c", c);
      plain = i + 1;
    }
  g_string_append_len (text, string + plain, length - plain);
  g_string_append_c (text, '"');
}

static void
append_optional_number (GString *text, const char *prefix, guint64 number)
{
  if (number != 0)
    append_number (text, prefix, number, 1);
}

static void
append_optional_string (GString *text, const char *prefix, const char *string)
{
  if (string != NULL)
    append_string (text, prefix, string);
}

static void
open_record (AwTraceFormatter *self, char phase, const char *name, guint thread)
{
  g_string_append (self->text, ",\n{\"ph\":\"");
  g_string_append_c (self->text, phase);
  append_string (self->text, "\",\"name\":", name);
  append_number (self->text, ",\"pid\":", self->process, 1);
  append_number (self->text, ",\"tid\":", thread, 1);
}

static void
add_name (AwTraceFormatter *self, const char *of_what, guint thread, const char *name)
{
  open_record (self, 'M', of_what, thread);
  append_string (self->text, ",\"args\":{\"name\":", name);
  g_string_append (self->text, "}}");
}

static void
name_thread (AwTraceFormatter *self, const AwEvent *event)
{
  gpointer key = GUINT_TO_POINTER (event->thread);

  if (event->thread_name == NULL ||
      g_strcmp0 (event->thread_name, g_hash_table_lookup (self->thread_names, key)) == 0)
    return;

  g_hash_table_insert (self->thread_names, key, g_strdup (event->thread_name));
  add_name (self, "thread_name", event->thread, event->thread_name);
}

void
aw_trace_formatter_begin (AwTraceFormatter *self, guint process, const char *program)
{
  self->text = g_string_new (NULL);
  self->thread_names = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->process = process;

  g_string_printf (self->text,
                   "[\n{\"ph\":\"M\",\"name\":\"%s\",\"pid\":%u,\"tid\":1,"
                   "\"args\":{\"version\":%d}}",
                   AW_TRACE_HEADER_NAME, process, AW_TRACE_VERSION);
  add_name (self, "process_name", 1, program);
}

void
aw_trace_formatter_add (AwTraceFormatter *self, const AwEvent *event)
{
  const AwTraceSpelling *spelling = &aw_trace_spellings[event->kind];
  const char *name = event->place.name != NULL ? event->place.name : spelling->category;
  GString *text = self->text;

  name_thread (self, event);
  open_record (self, spelling->phase, name, event->thread);
  append_number (text, ",\"ts\":", event->time / 1000, 1);
  append_number (text, ".", event->time % 1000, 3);
  append_string (text, ",\"cat\":", spelling->category);
  if (event->kind == AW_EVENT_TASK_START || event->kind == AW_EVENT_TASK_END)
    append_number (text, ",\"id\":", event->task, 1);

  append_number (text, ",\"args\":{\"task\":", event->task, 1);
  append_optional_number (text, ",\"ref\":", event->id);
  append_optional_string (text, ",\"state\":", aw_trace_spell_state (event->state));
  append_optional_string (text, ",\"file\":", event->place.file);
  append_optional_number (text, ",\"line\":", event->place.line);
  append_optional_string (text, ",\"detail\":", event->detail);
  append_optional_string (text, ",\"text\":", event->text);
  g_string_append (text, "}}");
}

void
aw_trace_formatter_end (AwTraceFormatter *self)
{
  g_string_append (self->text, "\n]\n");
}

void
aw_trace_formatter_clear (AwTraceFormatter *self)
{
  g_string_free (self->text, TRUE);
  g_hash_table_unref (self->thread_names);
}
