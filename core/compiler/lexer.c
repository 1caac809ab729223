#include "lexer.h"

#include <string.h>

Lexer
lexer_init (const char *text, gsize length)
{
  return (Lexer){ text, text + length };
}

/* Such as a no-break space, which ends a name for every preprocessor. */
static bool
is_wide_blank (const char *p)
{
  return (guchar) *p >= 0x80 && g_unichar_isspace (g_utf8_get_char_validated (p, -1));
}

static bool
is_in_name (const char *p)
{
  return g_ascii_isalnum (*p) || *p == '_' || *p == '$' ||
         ((guchar) *p >= 0x80 && !is_wide_blank (p));
}

/* The length of a backslash and its newline, or 0. */
static gsize
measure_continuation (const char *p)
{
  if (p[0] != '\\')
    return 0;
  if (p[1] == '\r' && p[2] == '\n')
    return 3;
  return p[1] == '\n' ? 2 : 0;
}

static const char *
skip_blanks (const char *p, const char *end)
{
  while (p < end)
    {
      if (*p != '\n' && (g_ascii_isspace (*p) || *p == '\v' || *p == '\0'))
        p++;
      else if (is_wide_blank (p))
        p = g_utf8_next_char (p);
      else if (measure_continuation (p) > 0)
        p += measure_continuation (p);
      else if (p[0] == '/' && p[1] == '*')
        {
          const char *close = memmem (p + 2, end - p - 2, "*/", 2);

          p = close != NULL ? close + 2 : end;
        }
      else if (p[0] == '/' && p[1] == '/')
        {
          while (p < end && *p != '\n')
            p += MAX (measure_continuation (p), 1);
        }
      else
        break;
    }
  return p;
}

/* An unclosed literal, such as an apostrophe under #if 0, ends with its line. */
static const char *
skip_literal (const char *p, const char *end)
{
  char quote = *p++;

  while (p < end && *p != quote && *p != '\n')
    p += *p == '\\' && p + 1 < end ? MAX (measure_continuation (p), 2) : 1;
  return p < end && *p == quote ? p + 1 : p;
}

static const char *
skip_name (const char *p)
{
  while (is_in_name (p) || (p[0] == '\\' && g_ascii_tolower (p[1]) == 'u'))
    p++;
  return p;
}

static const char *
skip_number (const char *p)
{
  for (p++;; p++)
    {
      bool is_sign = (*p == '+' || *p == '-') && strchr ("eEpP", p[-1]) != NULL;
      bool is_separator = *p == '\'' && g_ascii_isxdigit (p[1]);

      if (!is_in_name (p) && *p != '.' && !is_sign && !is_separator)
        return p;
    }
}

static const char *
read_digraph (const char *p)
{
  static const char *const digraphs[][2] = {
    { "<:", "[" }, { ":>", "]" }, { "<%", "{" }, { "%>", "}" }, { "%:", "#" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (digraphs); i++)
    if (p[0] == digraphs[i][0][0] && p[1] == digraphs[i][0][1])
      return digraphs[i][1];
  return NULL;
}

static const char *
skip_punctuator (const char *p)
{
  if ((p[0] == '.' && p[1] == '.' && p[2] == '.') ||
      ((p[0] == '<' || p[0] == '>') && p[1] == p[0] && p[2] == '='))
    return p + 3;
  if ((p[1] == '=' && strchr ("+-*/%&|^<>=!", p[0]) != NULL) ||
      (p[1] == p[0] && strchr ("+-&|<>#:", p[0]) != NULL) || (p[0] == '-' && p[1] == '>') ||
      read_digraph (p) != NULL)
    return p + 2;
  return p + 1;
}

Lexeme
lexer_next (Lexer *self)
{
  const char *start = skip_blanks (self->next, self->end);
  Lexeme lexeme = { .start = start, .spaced = start != self->next };
  const char *p = skip_name (start);

  lexeme.length = p - start;
  if (start == self->end)
    lexeme.kind = LEXEME_END;
  else if (*start == '\n')
    {
      lexeme.kind = LEXEME_NEWLINE;
      p++;
    }
  else if (g_ascii_isdigit (start[0]) || (start[0] == '.' && g_ascii_isdigit (start[1])))
    {
      lexeme.kind = LEXEME_NUMBER;
      p = skip_number (start);
    }
  else if ((*p == '"' || *p == '\'') && (p == start || lexeme_is_any (lexeme, "L u U u8")))
    {
      lexeme.kind = LEXEME_STRING;
      p = skip_literal (p, self->end);
    }
  else if (p > start)
    lexeme.kind = LEXEME_NAME;
  else
    {
      lexeme.kind = LEXEME_PUNCTUATOR;
      p = skip_punctuator (start);
    }

  lexeme.length = p - start;
  self->next = p;
  return lexeme;
}

Lexeme
lexer_skip_line (Lexer *self)
{
  Lexeme lexeme = lexer_next (self);

  while (lexeme.kind != LEXEME_NEWLINE && lexeme.kind != LEXEME_END)
    lexeme = lexer_next (self);
  return lexeme;
}

Lexeme
lexeme_without_digraph (Lexeme self)
{
  const char *plain = self.kind == LEXEME_PUNCTUATOR ? read_digraph (self.start) : NULL;

  return plain != NULL ? (Lexeme){ self.kind, plain, 1, self.spaced } : self;
}

bool
lexeme_is (Lexeme self, const char *text)
{
  return strlen (text) == self.length && memcmp (self.start, text, self.length) == 0;
}

bool
lexeme_is_any (Lexeme self, const char *words)
{
  while (*words != '\0')
    {
      gsize length = strcspn (words, " ");

      if (length == self.length && memcmp (words, self.start, length) == 0)
        return true;
      words += length + (words[length] == ' ');
    }
  return false;
}

bool
is_any_word (const char *text, const char *words)
{
  return lexeme_is_any ((Lexeme){ .start = text, .length = strlen (text) }, words);
}

char *
quote_string (const char *text)
{
  GString *quoted = g_string_new ("\"");

  for (const char *p = text; *p != '\0'; p++)
    {
      if (g_ascii_iscntrl (*p))
        g_string_append_printf (quoted, "\\%03o", *p);
      else if (*p == '"' || *p == '\\' || (p[0] == '?' && p > text && p[-1] == '?'))
        g_string_append_printf (quoted, "\\%c", *p);
      else
        g_string_append_c (quoted, *p);
    }
  return g_string_free (g_string_append_c (quoted, '"'), FALSE);
}

char *
unquote_string (Lexeme literal)
{
  g_autofree char *escaped = g_strndup (literal.start + 1, MAX (literal.length, 2) - 2);

  return g_strcompress (escaped);
}
