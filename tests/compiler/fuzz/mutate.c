/* mutate SEED FILE: prints the file with a few random changes. Most keep it close to valid C, since
 * a syntax error reaches only the first of awaitc's phases. */

#include "lexer.h"

#include <stdio.h>
#include <string.h>

typedef struct
{
  GRand *random;
  GString *text;
  GArray *lexemes;
} Mutant;

/* From the first lexeme to the last. */
typedef struct
{
  guint first;
  guint last;
} Span;

static const char *const wrappers[] = {
  "await (later (@))",
  "(await (later (@)))",
  "await (aw_run (twice (@)))",
  "note (@)",
  "({ note (7); @; })",
  "(await (later (0)) ? 3 : @)",
  "(note (8), @)",
  "(await (later (1)) && @)",
  "sizeof (@)",
  "*&(unsigned){ @ }",
  "(@ ?: await (later (5)))",
  "({ GUARD g = await (later (9)); @; })",
  "await (aw_join (aw_start (quiet (@)), unsigned, NULL))",
  "await (aw_gio (begin (NULL, @, AW_READY), finish (NULL, AW_RESULT, b)))",
  "await (aw_gio (begin (NULL, a, AW_READY), finish (NULL, (note (@), AW_RESULT), 1)))",
};

static const char *const statement_wrappers[] = {
  "{ @ }",
  "if (await (later (a)) & 1) @",
  "for (GUARD i = 0; i < await (later (2)); i++) @",
  "do @ while (await (later (0)));",
  "switch (await (later (a & 1))) default: @",
  "{ unsigned a = await (later (b)); @ }",
  "({ @ });",
  "await (later (0)); @",
};

static const char *const words[] = {
  "async",  "await",     "aw_start",    "aw_run",   "aw_own",   "AW_ERROR", "AW_READY", "AW_RESULT",
  "static", "const",     "register",    "volatile", "typedef",  "extern",   "inline",   "void",
  "break;", "continue;", "return",      "else",     "default:", "*",        "&",        ",",
  ";",      "(",         ")",           "{",        "}",        "[a]",      "\"",       "/*",
  "\\\n",   "\n#if 0\n", "\n#line 3\n", "\xff",
};

static guint
pick (Mutant *self, guint n)
{
  return g_rand_int_range (self->random, 0, (int) n);
}

static Lexeme
at (const Mutant *self, guint i)
{
  return g_array_index (self->lexemes, Lexeme, MIN (i, self->lexemes->len - 1));
}

static void
read_lexemes (Mutant *self)
{
  Lexer lexer = lexer_init (self->text->str, self->text->len);
  Lexeme lexeme;

  g_array_set_size (self->lexemes, 0);
  do
    {
      lexeme = lexer_next (&lexer);
      if (lexeme_is (lexeme, "#"))
        lexer_skip_line (&lexer);
      else if (lexeme.kind != LEXEME_NEWLINE)
        g_array_append_val (self->lexemes, lexeme);
    }
  while (lexeme.kind != LEXEME_END);
}

/* The lexeme itself, or the one that closes it. */
static guint
find_close (const Mutant *self, guint i)
{
  for (int depth = 0; at (self, i).kind != LEXEME_END; i++)
    {
      depth += lexeme_is_any (at (self, i), "( [ {") - lexeme_is_any (at (self, i), ") ] }");
      if (depth <= 0)
        break;
    }
  return i;
}

static bool
starts_operand (const Mutant *self, guint i)
{
  return (at (self, i).kind == LEXEME_NUMBER || at (self, i).kind == LEXEME_NAME) &&
         lexeme_is_any (at (self, i - 1), "( [ = += + - ^ < ? && || return") &&
         at (self, i + 1).kind != LEXEME_NAME &&
         !lexeme_is_any (at (self, i - 2), "await aw_run aw_start aw_gio") &&
         !lexeme_is (at (self, i), "unsigned");
}

static bool
starts_statement (const Mutant *self, guint i)
{
  return lexeme_is_any (at (self, i - 1), "; { }") && at (self, i).kind == LEXEME_NAME &&
         at (self, i).start[-1] == ' ' && at (self, i).start[-2] == ' ';
}

static guint
pick_start (Mutant *self, bool (*starts) (const Mutant *, guint))
{
  guint i = pick (self, self->lexemes->len);

  for (guint tries = 0; tries < 100 && !starts (self, i); tries++)
    i = pick (self, self->lexemes->len);
  return i;
}

static Span
pick_operand (Mutant *self)
{
  guint first = pick_start (self, starts_operand);

  return (Span){ first, lexeme_is_any (at (self, first + 1), "( [") ? find_close (self, first + 1)
                                                                    : first };
}

static Span
pick_statement (Mutant *self)
{
  guint first = pick_start (self, starts_statement);
  guint last = first;

  while (at (self, last).kind != LEXEME_END && !lexeme_is_any (at (self, last), "; }"))
    last = find_close (self, last + 1);
  return (Span){ first, last };
}

static Span
pick_lexeme (Mutant *self)
{
  guint i = pick (self, self->lexemes->len);

  return (Span){ i, i };
}

static char *
copy_span (const Mutant *self, Span span)
{
  const char *start = at (self, span.first).start;

  return g_strndup (start, at (self, span.last).start + at (self, span.last).length - start);
}

/* In the pattern, @ stands for what is replaced. */
static void
replace (Mutant *self, Span span, const char *pattern)
{
  g_autofree char *old = copy_span (self, span);
  g_autoptr (GString) new = g_string_new (pattern);
  gssize offset = at (self, span.first).start - self->text->str;

  g_string_replace (new, "@", old, 0);
  g_string_erase (self->text, offset, (gssize) strlen (old));
  g_string_insert (self->text, offset, new->str);
}

static void
transplant (Mutant *self, Span (*pick_span) (Mutant *), const char *suffix)
{
  g_autofree char *copy = copy_span (self, pick_span (self));
  g_autofree char *pattern = g_strconcat (copy, suffix, NULL);

  replace (self, pick_span (self), pattern);
}

static void
mutate (Mutant *self)
{
  guint kind = pick (self, 24);
  guint choice = pick (self, G_MAXINT);
  g_autofree char *word = g_strconcat (words[choice % G_N_ELEMENTS (words)], " @", NULL);

  read_lexemes (self);
  if (kind < 8)
    replace (self, pick_operand (self), wrappers[choice % G_N_ELEMENTS (wrappers)]);
  else if (kind < 13)
    replace (self, pick_statement (self),
             statement_wrappers[choice % G_N_ELEMENTS (statement_wrappers)]);
  else if (kind < 15)
    transplant (self, pick_operand, "");
  else if (kind < 19)
    transplant (self, pick_statement, " @");
  else if (kind < 21)
    replace (self, pick_statement (self), "");
  else if (kind < 22)
    replace (self, pick_statement (self), word);
  else if (kind < 23)
    replace (self, pick_lexeme (self), word);
  else
    replace (self, pick_lexeme (self), "");
}

int
main (int argc, char **argv)
{
  g_autofree char *contents = NULL;
  g_autoptr (GRand) random = NULL;
  g_autoptr (GString) text = NULL;
  g_autoptr (GArray) lexemes = g_array_new (FALSE, FALSE, sizeof (Lexeme));
  Mutant self;

  if (argc != 3 || !g_file_get_contents (argv[2], &contents, NULL, NULL))
    {
      g_printerr ("Usage: mutate SEED FILE\n");
      return 2;
    }

  random = g_rand_new_with_seed (g_ascii_strtoull (argv[1], NULL, 10));
  text = g_string_new (contents);
  self = (Mutant){ random, text, lexemes };
  for (guint n = 1 + pick (&self, 3); n > 0; n--)
    mutate (&self);
  return fputs (text->str, stdout) == EOF;
}
