#include "diagnostics.h"

#include <stdio.h>
#include <string.h>

/* How many tokens back a word of the source is looked for. */
#define MAX_SEARCH 200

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

static bool
are_on_one_line (const Token *a, const Token *b)
{
  return a->line == b->line && a->file == b->file;
}

static Lexeme
next_on_any_line (Lexer *lexer)
{
  Lexeme lexeme = lexer_next (lexer);

  while (lexeme.kind == LEXEME_NEWLINE)
    lexeme = lexer_next (lexer);
  return lexeme;
}

/* The preprocessor keeps no columns, and puts a whole macro call on its first line. So a word that
 * is the nth of its spelling on a line is taken to be the nth in the source from that line on, or
 * the last if a macro has copied it. */
static const char *
find_word (Lexer line, const char *end, const Token *token)
{
  const char *found = NULL;
  guint wanted = 1;

  if (token->kind == LEXEME_PUNCTUATOR && token->form == FORM_NONE)
    return NULL;
  for (const Token *other = token - 1; other->kind != LEXEME_END && are_on_one_line (other, token);
       other--)
    wanted += strcmp (get_word (other), get_word (token)) == 0;

  for (Lexeme lexeme; wanted > 0 && (lexeme = lexer_next (&line)).start < end;)
    if (spells (lexeme, token))
      {
        found = lexeme.start;
        wanted--;
      }
  return found;
}

/* Reads on from a word, as far as the source has these tokens. Returns where the last of them is,
 * or the macro that made it, or else NULL. */
static const char *
follow (Lexer lexer, const Token *word, const Token *token)
{
  Lexeme lexeme = lexer_next (&lexer);

  for (; word < token && spells (lexeme, word); word++)
    {
      Lexer ahead = lexer;

      /* A form's token is the parenthesis after its word. */
      if (word->form != FORM_NONE && lexeme_is (next_on_any_line (&ahead), "("))
        lexer = ahead;
      lexeme = next_on_any_line (&lexer);
    }
  return lexeme.kind == LEXEME_NAME || spells (lexeme, word) ? lexeme.start : NULL;
}

static const char *
locate (const Source *source, const Token *token)
{
  gsize start = source_get_line (source, token->line)->offset;
  gsize end = source_get_line (source, source_boundary_after (source, token->line + 1))->offset;
  Lexer line = lexer_init (source->text + start, source->length - start);
  const char *found = NULL;

  for (const Token *word = token; found == NULL && token - word < MAX_SEARCH &&
                                  word->kind != LEXEME_END && are_on_one_line (word, token);
       word--)
    {
      Lexer from_word = { find_word (line, source->text + end, word), line.end };

      if (from_word.next != NULL)
        found = follow (from_word, word, token);
    }
  return found != NULL ? found : lexer_next (&line).start;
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
