#include "mutate.h"

#include <string.h>

#define PICK(array) (array)[pick (G_N_ELEMENTS (array))]

static gsize
pick (gsize count)
{
  return g_test_rand_int_range (0, (int) MAX (count, 1));
}

static void
replace (GString *text, gsize start, gsize length, const char *with)
{
  g_string_erase (text, (gssize) start, (gssize) MIN (length, text->len - start));
  g_string_insert (text, (gssize) start, with);
}

/* Returns: the position after the next @mark from a random one, or else the end */
static gsize
pick_after (const GString *text, const char *mark)
{
  const char *found = strstr (text->str + pick (text->len), mark);

  return found != NULL ? found - text->str + strlen (mark) : text->len;
}

static void
change_number (GString *text)
{
  static const char *const numbers[] = {
    "0",
    "1",
    "2",
    "4",
    "5",
    "6",
    "2147483647",
    "4294967295",
    "3000000000000000",
    "18446744073709551615",
  };
  gsize start = pick_after (text, "\":");
  gsize length = strspn (text->str + start, "0123456789.");

  if (length > 0)
    replace (text, start, length, PICK (numbers));
}

static void
change_kind (GString *text)
{
  static const char *const kinds[] = { "enter",  "leave", "suspend",     "resume",
                                       "post",   "log",   "stall",       "dropped",
                                       "finish", "tick",  "unread-error" };
  gsize start = pick_after (text, "\"cat\":\"");

  if (start < text->len)
    replace (text, start, strcspn (text->str + start, "\""), PICK (kinds));
}

static void
hide_key (GString *text)
{
  replace (text, pick_after (text, ",\""), 0, "x");
}

/* Takes an event out, moves it or repeats it. */
static void
move_event (GString *text)
{
  gsize start = pick_after (text, ",\n");
  const char *end = strstr (text->str + start, ",\n");
  g_autofree char *line =
      g_strndup (text->str + start, end != NULL ? end + 2 - (text->str + start) : 0);

  if (pick (2) == 0)
    replace (text, start, strlen (line), "");
  for (gsize n_copies = pick (7); n_copies > 0; n_copies--)
    {
      start = pick_after (text, ",\n");
      replace (text, start, 0, start < text->len ? line : "");
    }
}

static void
insert_token (GString *text)
{
  static const char *const tokens[] = { "{",  "}",    "[",        "]",       "\"",   "\\",
                                        ",",  ":",    "\\u0000",  "\\ud800", "null", "-",
                                        "e9", "\xff", "\xe2\x82", "{}",      "'",    "/*" };

  replace (text, pick (text->len), pick (3), PICK (tokens));
}

static void
change_byte (GString *text)
{
  if (text->len > 0)
    text->str[pick (text->len)] = (char) pick (256);
}

static void
cut (GString *text)
{
  replace (text, pick (text->len), pick (2) == 0 ? pick (100) : text->len, "");
}

GString *
mutate (const char *trace)
{
  static void (*const gentle[]) (GString *) = { change_number, change_kind, hide_key, move_event };
  static void (*const rough[]) (GString *) = { insert_token, change_byte, cut };
  GString *text = g_string_new (trace);

  for (gsize count = pick (20); count > 0; count--)
    PICK (gentle) (text);
  for (gsize count = pick (2) * (1 + pick (3)); count > 0; count--)
    PICK (rough) (text);
  return text;
}
