#include "source.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

guint
source_count_lines (const Source *self)
{
  return self->lines->len - 1;
}

static SourceLine *
line_at (const Source *self, guint number)
{
  return &g_array_index (self->lines, SourceLine, CLAMP (number, 1, self->lines->len) - 1);
}

const SourceLine *
source_get_line (const Source *self, guint number)
{
  return line_at (self, number);
}

guint
source_find_line (const Source *self, const char *position)
{
  guint low = 1;
  guint high = source_count_lines (self);

  while (low < high)
    {
      guint middle = (low + high + 1) / 2;

      if (self->text + line_at (self, middle)->offset <= position)
        low = middle;
      else
        high = middle - 1;
    }
  return low;
}

static void
find_lines (Source *self)
{
  SourceLine line = { .is_boundary = true };

  g_array_append_val (self->lines, line);
  for (gsize i = 0; i < self->length; i++)
    if (self->text[i] == '\n' || i + 1 == self->length)
      {
        line = (SourceLine){ .offset = i + 1, .is_boundary = i + 1 == self->length };
        g_array_append_val (self->lines, line);
      }
}

/* Any parenthesis may belong to a macro call. Each branch of an #if counts its own, since one that
 * is switched off need not be C at all. */
static void
find_boundaries (Source *self)
{
  g_autoptr (GArray) outer_depths = g_array_new (FALSE, FALSE, sizeof (guint));
  Lexer lexer = lexer_init (self->text, self->length);
  guint depth = 0;

  while (lexer.next < lexer.end)
    {
      SourceLine *line = line_at (self, source_find_line (self, lexer.next));
      Lexeme lexeme = lexer_next (&lexer);

      line->is_boundary |= depth == 0 && !lexeme_is (lexeme, "(");
      if (lexeme_is (lexeme_without_digraph (lexeme), "#"))
        {
          Lexer ahead = lexer;

          line->directive = lexer_next (&ahead);
          line->argument = lexer_next (&ahead);
          lexer_skip_line (&lexer);

          if (lexeme_is_any (line->directive, "if ifdef ifndef"))
            g_array_append_val (outer_depths, depth);
          else if (outer_depths->len > 0 &&
                   lexeme_is_any (line->directive, "elif elifdef elifndef else endif"))
            {
              depth = g_array_index (outer_depths, guint, outer_depths->len - 1);
              if (lexeme_is (line->directive, "endif"))
                g_array_set_size (outer_depths, outer_depths->len - 1);
            }
          continue;
        }

      for (; lexeme.kind != LEXEME_NEWLINE && lexeme.kind != LEXEME_END;
           lexeme = lexer_next (&lexer))
        if (lexeme_is (lexeme, "("))
          depth++;
        else if (lexeme_is (lexeme, ")") && depth > 0)
          depth--;
    }
}

Source *
source_load (const char *path, GError **error)
{
  g_autoptr (Source) self = g_new0 (Source, 1);

  self->path = g_strdup (path);
  self->lines = g_array_new (FALSE, FALSE, sizeof (SourceLine));
  if (!g_file_get_contents (path, &self->contents, &self->length, error))
    return NULL;

  self->text = self->contents;
  if (g_str_has_prefix (self->text, BYTE_ORDER_MARK))
    {
      self->text += strlen (BYTE_ORDER_MARK);
      self->length -= strlen (BYTE_ORDER_MARK);
    }
  /* Compilers end a line at a lone carriage return too, and we must count as they do. */
  for (char *p = self->contents; (p = strchr (p, '\r')) != NULL; p++)
    if (p[1] != '\n')
      *p = '\n';
  find_lines (self);
  find_boundaries (self);
  return g_steal_pointer (&self);
}

void
source_free (Source *self)
{
  g_array_unref (self->lines);
  g_free (self->contents);
  g_free (self->path);
  g_free (self);
}

guint
source_boundary_before (const Source *self, guint number)
{
  while (!line_at (self, number)->is_boundary)
    number--;
  return number;
}

guint
source_boundary_after (const Source *self, guint number)
{
  while (!line_at (self, number)->is_boundary)
    number++;
  return number;
}
