#include "tokenize.h"

#include "attributes.h"
#include "diagnostics.h"

#include <stdlib.h>
#include <string.h>

#define MARKER_PREFIX "__awaitc_"

typedef struct
{
  Unit *unit;
  GArray *tokens;
  Lexer lexer;
  /* The next token's place, markers and pragmas. */
  Token next;
} Tokenizer;

static const char *
keep (Tokenizer *self, const char *start, gsize length)
{
  return g_string_chunk_insert_len (self->unit->strings, start, (gssize) length);
}

/* # 12 "file.c" 1 3 */
static void
read_line_marker (Tokenizer *self, Lexeme number, Lexeme name)
{
  self->next.line = (guint) strtoul (number.start, NULL, 10) - 1;
  if (name.kind == LEXEME_STRING)
    {
      g_autofree char *file = unquote_string (name);

      self->next.file = g_string_chunk_insert_const (self->unit->strings, file);
      g_hash_table_add (self->unit->files, (gpointer) self->next.file);
      if (self->unit->file == NULL)
        self->unit->file = self->next.file;
    }
}

static void
read_define (Tokenizer *self, Lexeme name, Lexer *rest)
{
  Lexeme body = lexer_next (rest);
  const char *key = keep (self, name.start, name.length);
  MacroKind kind = lexeme_is (body, "(") && !body.spaced ? MACRO_FUNCTION : MACRO_OBJECT;

  /* #define stderr stderr may be expanded any number of times. */
  if (lexeme_is (body, key) && lexer_next (rest).kind == LEXEME_NEWLINE)
    return;
  if (GPOINTER_TO_INT (g_hash_table_lookup (self->unit->macros, key)) != MACRO_OBJECT)
    g_hash_table_insert (self->unit->macros, (gpointer) key, GINT_TO_POINTER (kind));
}

static void
read_pragma (Tokenizer *self, const char *text)
{
  g_autofree char *quoted = quote_string (text);
  const char *earlier = self->next.pragmas;

  self->next.pragmas = unit_printf (self->unit, "%s%s_Pragma (%s)", earlier != NULL ? earlier : "",
                                    earlier != NULL ? " " : "", quoted);
}

static void
read_directive (Tokenizer *self, Lexeme hash)
{
  Lexer rest = self->lexer;
  Lexeme name = lexer_next (&rest);
  Lexeme argument = lexer_next (&rest);
  const char *end = lexer_skip_line (&self->lexer).start;

  if (name.kind == LEXEME_NUMBER)
    read_line_marker (self, name, argument);
  else if (lexeme_is_any (name, "define undef pragma") && argument.start < end)
    {
      Directive directive = { keep (self, hash.start, end - hash.start), self->next.file,
                              self->next.line, self->tokens->len };

      g_array_append_val (self->unit->directives, directive);
      if (lexeme_is (name, "define"))
        read_define (self, argument, &rest);
      else if (lexeme_is (name, "pragma"))
        read_pragma (self, directive.text + (argument.start - hash.start));
    }
  self->next.line++;
}

static void
add_token (Tokenizer *self, LexemeKind kind, const char *text)
{
  self->next.kind = kind;
  self->next.text = text;
  g_array_append_val (self->tokens, self->next);
  self->next = (Token){ .file = self->next.file, .line = self->next.line };
}

static bool
read_marker (Tokenizer *self, const char *text)
{
  if (!g_str_has_prefix (text, MARKER_PREFIX))
    return false;

  text += strlen (MARKER_PREFIX);
  self->next.follows_async |= strcmp (text, "async") == 0;
  for (Form form = FORM_NONE + 1; form < N_FORMS; form++)
    if (strcmp (text, form_get_word (form)) == 0)
      {
        /* `await aw_start (…)`: a token of its own lets the first word be refused. */
        if (self->next.form != FORM_NONE)
          add_token (self, LEXEME_NAME, form_get_word (form));
        self->next.form = form;
      }
  return true;
}

static void
read_lexeme (Tokenizer *self, Lexeme lexeme)
{
  const char *text = keep (self, lexeme.start, lexeme.length);
  bool follows_marker = self->next.form != FORM_NONE;

  /* With no operand, `await` is a name like any other, as it is without awaitc. */
  if (follows_marker && lexeme.kind == LEXEME_PUNCTUATOR && *text != '(')
    {
      const char *word = form_get_word (self->next.form);

      self->next.form = FORM_NONE;
      add_token (self, LEXEME_NAME, word);
      follows_marker = false;
    }

  self->next.spaced |= lexeme.spaced && !follows_marker;
  if (!read_marker (self, text))
    add_token (self, lexeme.kind, text);
}

static bool
closes (const Token *open, const Token *close)
{
  return close->text[0] == (open->text[0] == '(' ? ')' : open->text[0] + 2);
}

/* A declaration at file scope ends with its semicolon, or with the body after its declarator. */
static bool
ends_declaration (const Unit *unit, guint i, bool is_initialized)
{
  if (!token_is (unit, i, "}") || is_initialized)
    return token_is (unit, i, ";");
  return token_is_any (unit, skip_attributes_back (unit, unit->tokens[i].partner - 1), ") ; ]");
}

/* Either may be 0. A brace is seldom the bracket that is missing or left over. */
static void
report_unpaired (Unit *unit, guint close, guint open)
{
  if (open == 0 || (close != 0 && token_is (unit, open, "{")))
    report (unit, close, NULL, "this '%s' closes nothing", unit->tokens[close].text);
  else
    report (unit, open, NULL, "this '%s' is never closed", unit->tokens[open].text);
}

static void
pair_brackets (Unit *unit)
{
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (guint));
  guint top = 1;
  guint last_equals = 0;

  for (guint i = 1; i < unit->n_tokens; i++)
    {
      Token *token = &unit->tokens[i];

      token->top = top;
      if (token->kind != LEXEME_PUNCTUATOR)
        continue;

      if (strchr ("([{", token->text[0]) != NULL)
        g_array_append_val (open, i);
      else if (strchr (")]}", token->text[0]) != NULL)
        {
          token->partner = open->len > 0 ? g_array_index (open, guint, open->len - 1) : 0;
          if (token->partner == 0 || !closes (&unit->tokens[token->partner], token))
            {
              report_unpaired (unit, i, token->partner);
              return;
            }
          unit->tokens[token->partner].partner = i;
          g_array_set_size (open, open->len - 1);
        }

      if (open->len == 0 && token_is (unit, i, "="))
        last_equals = i;
      if (open->len == 0 && ends_declaration (unit, i, last_equals > top))
        top = i + 1;
    }

  unit->is_balanced = open->len == 0;
  if (!unit->is_balanced)
    report_unpaired (unit, 0, g_array_index (open, guint, open->len - 1));
}

/* Generated code is there to be read, so `((void *) 0)` becomes NULL again. */
static void
restore_nulls (Unit *unit)
{
  static const char *const expansion[] = { "(", "(", "void", "*", ")", "0", ")" };

  for (guint i = 1; i < unit->n_tokens; i++)
    {
      guint n = 0;

      while (n < G_N_ELEMENTS (expansion) && token_is (unit, i + n, expansion[n]))
        n++;
      if (n == G_N_ELEMENTS (expansion) && !token_is_any (unit, i - 1, ") ]") &&
          (unit->tokens[i - 1].kind == LEXEME_PUNCTUATOR || token_is (unit, i - 1, "return")))
        unit_edit (unit, i, i + n - 1, "NULL");
    }
}

void
tokenize (Unit *unit, const char *preprocessed)
{
  Tokenizer self = {
    .unit = unit,
    .tokens = g_array_new (FALSE, FALSE, sizeof (Token)),
    .lexer = lexer_init (preprocessed, strlen (preprocessed)),
    .next.file = "",
  };
  bool starts_line = true;

  add_token (&self, LEXEME_END, "");
  for (Lexeme lexeme; (lexeme = lexer_next (&self.lexer)).kind != LEXEME_END;)
    {
      if (starts_line && lexeme_is (lexeme, "#"))
        {
          read_directive (&self, lexeme);
          continue;
        }

      starts_line = lexeme.kind == LEXEME_NEWLINE;
      if (starts_line)
        {
          self.next.line++;
          self.next.spaced = true;
        }
      else
        read_lexeme (&self, lexeme_without_digraph (lexeme));
    }
  self.next.file = "";
  add_token (&self, LEXEME_END, "");

  unit->n_tokens = self.tokens->len;
  unit->tokens = (Token *) g_array_free (self.tokens, FALSE);
  pair_brackets (unit);
  restore_nulls (unit);
}
