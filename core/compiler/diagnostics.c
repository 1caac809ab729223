#include "diagnostics.h"

#include <stdio.h>
#include <string.h>

void
report (Unit *unit, guint token, const char *way_out, const char *format, ...)
{
  Diagnostic diagnostic = { .token = CLAMP (token, 1, unit->n_tokens - 2), .way_out = way_out };
  va_list arguments;

  va_start (arguments, format);
  diagnostic.message = unit_take (unit, g_strdup_vprintf (format, arguments));
  va_end (arguments);
  g_array_append_val (unit->errors, diagnostic);
}

static const char *
get_word (const Token *token)
{
  return token->form != FORM_NONE ? form_get_word (token->form) : token->text;
}

static bool
spells (Lexeme lexeme, const Token *token)
{
  return lexeme_is (lexeme, get_word (token)) ||
         (token->form == FORM_AWAIT && lexeme_is (lexeme, "aw_await")) ||
         (token->form == FORM_AWAIT_ANYWHERE && lexeme_is (lexeme, "aw_await_anywhere")) ||
         (token->form == FORM_GIO && lexeme_is (lexeme, "aw_call"));
}

/* The preprocessor keeps no columns, and puts a whole macro call on its first line. So a token that
 * is the nth of its spelling on a line is taken to be the nth in the source from that line on. One
 * that only a macro spells is shown at the start of the line. */
static const char *
locate (const Source *source, const Token *token)
{
  gsize start = source_get_line (source, token->line)->offset;
  gsize end = source_get_line (source, source_boundary_after (source, token->line + 1))->offset;
  Lexer lexer = lexer_init (source->text + start, source->length - start);
  Lexeme lexeme = lexer_next (&lexer);
  const char *found = lexeme.start;
  guint wanted = 1;

  for (const Token *other = token - 1; other->line == token->line && other->file == token->file;
       other--)
    wanted += strcmp (get_word (other), get_word (token)) == 0;

  for (; wanted > 0 && lexeme.start < source->text + end; lexeme = lexer_next (&lexer))
    if (spells (lexeme, token))
      {
        found = lexeme.start;
        wanted--;
      }
  return found;
}

static void
describe (GString *text, const Diagnostic *diagnostic, const Token *token, const Source *source)
{
  g_autoptr (GString) margin = g_string_new (NULL);
  const char *position = source != NULL ? locate (source, token) : "";
  guint number = source != NULL ? source_find_line (source, position) : token->line;
  const char *line = source != NULL ? source->text + source_get_line (source, number)->offset : "";
  g_autofree char *place = NULL;

  for (const char *p = line; source != NULL && p < position; p++)
    if ((*p & 0xc0) != 0x80)
      g_string_append_c (margin, *p == '\t' ? '\t' : ' ');

  place = g_strdup_printf ("%s:%u:%zu", token->file, number, margin->len + 1);
  g_string_append_printf (text, "%s: error: %s\n", place, diagnostic->message);
  g_string_append_printf (text, "%5u | %.*s\n", number, (int) strcspn (line, "\r\n"), line);
  g_string_append_printf (text, "      | %s^\n", margin->str);
  if (diagnostic->way_out != NULL)
    g_string_append_printf (text, "%s: note: %s\n", place, diagnostic->way_out);
}

static int
compare_diagnostics (gconstpointer a, gconstpointer b)
{
  return (int) ((const Diagnostic *) a)->token - (int) ((const Diagnostic *) b)->token;
}

void
print_diagnostics (Unit *unit)
{
  /* A macro may copy its argument, and the mistake in it. */
  g_autoptr (GHashTable) printed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_array_sort (unit->errors, compare_diagnostics);
  for (guint i = 0; i < unit->errors->len; i++)
    {
      const Diagnostic *diagnostic = &g_array_index (unit->errors, Diagnostic, i);
      const Token *token = &unit->tokens[diagnostic->token];
      g_autoptr (Source) header =
          token->file != unit->file ? source_load (token->file, NULL) : NULL;
      g_autoptr (GString) text = g_string_new (NULL);

      describe (text, diagnostic, token, token->file == unit->file ? unit->source : header);
      if (g_hash_table_add (printed, g_strdup (text->str)))
        (void) fputs (text->str, stderr);
    }
}
