#include "output.h"

/* Deeper nesting is not indented, or it would cost quadratic space. */
#define MAX_INDENT 80
#define CONTINUATION_INDENT 4

typedef struct Line Line;

struct Line
{
  Line *next;
  /* It has one of these two. */
  const char *text;
  const Output *gap;
  int indent;
  /* NULL if it stands for no line. */
  const Token *place;
};

struct Output
{
  Unit *unit;
  Line *first;
  Line *last;
  int indent;
  const Token *place;
};

typedef struct
{
  GString *text;
  const char *file;
  guint line;
} Printer;

Output *
output_new (Unit *unit)
{
  Output *self = unit_alloc (unit, sizeof (Output));

  self->unit = unit;
  return self;
}

void
output_move_to (Output *self, guint token)
{
  self->place = &self->unit->tokens[token];
}

void
output_indent (Output *self, int columns)
{
  self->indent += columns;
}

static void
append (Output *self, Line contents)
{
  Line *line = unit_alloc (self->unit, sizeof (Line));

  *line = contents;
  line->indent = CLAMP (self->indent + contents.indent, 0, MAX_INDENT);
  *(self->last != NULL ? &self->last->next : &self->first) = line;
  self->last = line;
}

void
output_add (Output *self, const char *text)
{
  append (self, (Line){ .text = text, .place = self->place });
}

void
output_printf (Output *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  output_add (self, unit_take (self->unit, g_strdup_vprintf (format, arguments)));
  va_end (arguments);
}

void
output_add_layout (Output *self, const char *text)
{
  append (self, (Line){ .text = text });
}

void
output_add_label (Output *self, const char *text)
{
  append (self, (Line){ .text = text, .indent = -2, .place = self->place });
}

void
output_open_function (Output *self)
{
  output_add (self, "{");
  self->indent += 2;
}

void
output_close_function (Output *self)
{
  self->indent -= 2;
  output_add (self, "}");
}

void
output_open (Output *self)
{
  output_add_layout (self, "{");
  self->indent += 2;
}

void
output_close (Output *self, const char *closing)
{
  self->indent -= 2;
  output_add_layout (self, closing);
}

void
output_open_body (Output *self)
{
  self->indent += 2;
  output_open (self);
}

void
output_close_body (Output *self)
{
  output_close (self, "}");
  self->indent -= 2;
}

Output *
output_reserve (Output *self)
{
  Output *gap = output_new (self->unit);

  gap->indent = self->indent;
  gap->place = self->place;
  append (self, (Line){ .gap = gap });
  return gap;
}

static void
print_place (Printer *self, const Token *place)
{
  if (place->file != self->file)
    {
      g_autofree char *name = quote_string (place->file);

      g_string_append_printf (self->text, "#line %u %s\n", place->line, name);
    }
  else if (place->line != self->line)
    g_string_append_printf (self->text, "#line %u\n", place->line);
  self->file = place->file;
  self->line = place->line;
}

static void
print_line (Printer *self, const Line *line)
{
  if (line->place != NULL)
    print_place (self, line->place);

  g_string_append_printf (self->text, "%*s", *line->text != '\0' ? line->indent : 0, "");
  for (const char *p = line->text; *p != '\0'; p++)
    {
      g_string_append_c (self->text, *p);
      self->line += *p == '\n';
      if (*p == '\n' && p[1] != '\n')
        g_string_append_printf (self->text, "%*s", line->indent + CONTINUATION_INDENT, "");
    }
  g_string_append_c (self->text, '\n');
  self->line++;
}

static void
print_lines (Printer *self, const Output *output)
{
  for (const Line *line = output->first; line != NULL; line = line->next)
    if (line->gap != NULL)
      print_lines (self, line->gap);
    else
      print_line (self, line);
}

const char *
output_print (const Output *self)
{
  Printer printer = { g_string_new (NULL), self->unit->file, G_MAXINT };

  print_lines (&printer, self);
  return unit_take (self->unit, g_string_free (printer.text, FALSE));
}
