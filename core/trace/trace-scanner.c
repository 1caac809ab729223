#include "trace-scanner-private.h"

#include <glib/gi18n.h>
#include <string.h>

#define REPLACEMENT_CHARACTER 0xfffd

/* A scan stops at the first byte that does not belong, which at the latest is the final NUL. These
 * give FALSE with the cursor on that byte. */

static gboolean
scan_code_unit (const char **cursor, gunichar *unit)
{
  *unit = 0;
  for (int i = 0; i < 4; i++, ++*cursor)
    {
      if (!g_ascii_isxdigit (**cursor))
        return FALSE;
      *unit = *unit * 16 + g_ascii_xdigit_value (**cursor);
    }
  return TRUE;
}

/* After "\u". Half a surrogate pair, or a NUL, has no place in a C string of UTF-8. */
static gboolean
scan_code_point (const char **cursor, GString *text)
{
  const char *after;
  gunichar point;
  gunichar low;

  if (!scan_code_unit (cursor, &point))
    return FALSE;

  after = *cursor;
  if (point >> 10 == 0xd800 >> 10 && *after++ == '\\' && *after++ == 'u' &&
      scan_code_unit (&after, &low) && low >> 10 == 0xdc00 >> 10)
    {
      point = 0x10000 + ((point & 0x3ff) << 10) + (low & 0x3ff);
      *cursor = after;
    }
  g_string_append_unichar (text, point != 0 && g_unichar_validate (point) ? point
                                                                          : REPLACEMENT_CHARACTER);
  return TRUE;
}

/* After a backslash. */
static gboolean
scan_escape (const char **cursor, GString *text)
{
  static const char names[] = "\"\\/bfnrt";
  static const char meanings[] = "\"\\/\b\f\n\r\t";
  const char *name = memchr (names, **cursor, sizeof names - 1);

  if (name == NULL && **cursor != 'u')
    return FALSE;
  ++*cursor;
  if (name == NULL)
    return scan_code_point (cursor, text);
  g_string_append_c (text, meanings[name - names]);
  return TRUE;
}

static gboolean
scan_string (const char **cursor, GString *text)
{
  ++*cursor;
  for (;;)
    {
      const char *end = *cursor;

      while ((guchar) *end >= ' ' && *end != '"' && *end != '\\')
        end++;
      g_string_append_len (text, *cursor, end - *cursor);

      *cursor = end;
      if ((guchar) *end < ' ')
        return FALSE;
      ++*cursor;
      if (*end == '"')
        return TRUE;
      if (!scan_escape (cursor, text))
        return FALSE;
    }
}

static void
scan_word (const char **cursor, GString *text)
{
  const char *start = *cursor;

  while (g_ascii_isalnum (**cursor) || **cursor == '.' || **cursor == '-' || **cursor == '+')
    ++*cursor;
  g_string_append_len (text, start, *cursor - start);
}

static void
append_index (GString *outline, guint index)
{
  if (index >= 10)
    append_index (outline, index / 10);
  g_string_append_c (outline, (char) ('0' + index % 10));
}

static void
add_value (TraceScanner *self, gsize offset, gboolean is_string)
{
  g_string_append_c (self->texts, '\0');
  append_index (self->outline, self->n_values);
  g_string_append_c (self->outline, ' ');
  self->values[self->n_values++] = (TraceValue){ offset, is_string };
}

/* No key of ours has anything but letters, so the rest need no escaping to stay unknown. */
static void
add_key (TraceScanner *self, gsize offset)
{
  g_string_append_c (self->outline, '"');
  for (gsize i = offset; i < self->texts->len; i++)
    g_string_append_c (self->outline,
                       g_ascii_isalpha (self->texts->str[i]) ? self->texts->str[i] : '_');
  g_string_append_c (self->outline, '"');
  g_string_truncate (self->texts, offset);
}

static void
skip_space (TraceScanner *self, const char **cursor)
{
  for (; g_ascii_isspace (**cursor); ++*cursor)
    self->n_newlines += **cursor == '\n';
}

static gboolean
scan_token (TraceScanner *self, const char **cursor, guint *depth)
{
  gsize offset = self->texts->len;
  char c = **cursor;

  if (c == '"')
    {
      if (!scan_string (cursor, self->texts))
        return FALSE;
      skip_space (self, cursor);
      if (**cursor == ':')
        add_key (self, offset);
      else
        add_value (self, offset, TRUE);
    }
  else if (c == ',' || c == ':' || c == '{' || c == '}' || c == '[' || c == ']')
    {
      *depth += (c == '{' || c == '[') - (c == '}' || c == ']');
      g_string_append_c (self->outline, c);
      ++*cursor;
    }
  else if (g_ascii_isdigit (c) || c == '-')
    {
      scan_word (cursor, self->texts);
      add_value (self, offset, FALSE);
    }
  else if (g_ascii_isalpha (c))
    {
      scan_word (cursor, self->outline);
      g_string_append_c (self->outline, ' ');
    }
  else
    return FALSE;
  return TRUE;
}

gssize
trace_scanner_scan (TraceScanner *self, const char *bytes, gsize length, GError **error)
{
  const char *cursor = bytes;
  guint depth = 0;
  gboolean scanned;

  g_string_truncate (self->outline, 0);
  g_string_truncate (self->texts, 0);
  self->n_values = 0;
  self->n_newlines = 0;

  do
    {
      skip_space (self, &cursor);
      scanned = scan_token (self, &cursor, &depth);
    }
  while (scanned && depth > 0 && depth <= TRACE_MAX_NESTING && self->n_values < TRACE_MAX_VALUES);

  if (cursor - bytes > TRACE_MAX_EVENT_SIZE)
    g_set_error (error, TRACE_ERROR, TRACE_ERROR_TOO_LARGE,
                 _ ("An event is longer than the limit of %d bytes"), TRACE_MAX_EVENT_SIZE);
  else if (depth == 0)
    return cursor - bytes;
  else if (depth > TRACE_MAX_NESTING)
    g_set_error (error, TRACE_ERROR, TRACE_ERROR_TOO_LARGE,
                 _ ("An event is nested deeper than the limit of %d levels"), TRACE_MAX_NESTING);
  else if (self->n_values == TRACE_MAX_VALUES)
    g_set_error (error, TRACE_ERROR, TRACE_ERROR_TOO_LARGE,
                 _ ("An event reaches the limit of %d values"), TRACE_MAX_VALUES);
  else if (cursor == bytes + length)
    return 0;
  else
    g_set_error_literal (error, TRACE_ERROR, TRACE_ERROR_DAMAGED, _ ("An event is not valid JSON"));
  return -1;
}

void
trace_scanner_init (TraceScanner *self)
{
  self->outline = g_string_new (NULL);
  self->texts = g_string_new (NULL);
  self->values = g_new (TraceValue, TRACE_MAX_VALUES);
}

void
trace_scanner_clear (TraceScanner *self)
{
  g_string_free (self->outline, TRUE);
  g_string_free (self->texts, TRUE);
  g_free (self->values);
}
