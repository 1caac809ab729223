#include "parse.h"

#include "diagnostics.h"

#include <string.h>

#define FILE_NAME "awaitc-input.c"

/* gcc has these built in, so its headers do not declare them. */
#define PRELUDE                                                                                    \
  "typedef float _Float32; typedef double _Float64; typedef double _Float32x;\n"                   \
  "typedef long double _Float64x; typedef long double _Float128;\n"

static const char *const fixed_flags[] = {
  "-xc",
  "-undef",
  "-nostdinc",
  "-ferror-limit=0",
  "-fbracket-depth=1024",
  "-fno-spell-checking",
  /* These are the user's compiler's to judge. */
  "-Wno-return-type",
  "-Wno-int-conversion",
  "-Wno-incompatible-pointer-types",
  "-Wno-incompatible-function-pointer-types",
};

typedef struct
{
  Unit *unit;
  Syntax *syntax;
  /* The first tokens of the declarations that have one of our words. */
  GHashTable *marked;
  guint first_async;
} Parser;

static void
find_marked (Parser *self)
{
  for (guint i = self->unit->n_tokens - 1; i > 0; i--)
    {
      const Token *token = &self->unit->tokens[i];

      if (token->follows_async)
        self->first_async = i;
      if (token->follows_async || (token->form != FORM_NONE && token->form != FORM_BORROW))
        g_hash_table_add (self->marked, GUINT_TO_POINTER (token->top));
    }
}

static bool
is_marked (const Parser *self, guint token)
{
  return g_hash_table_contains (self->marked, GUINT_TO_POINTER (self->unit->tokens[token].top));
}

/* Most of the time for gtk.h would go on the bodies that G_DEFINE_AUTOPTR_CLEANUP_FUNC makes. */
static bool
opens_needless_body (const Parser *self, guint i)
{
  const Unit *unit = self->unit;
  const Token *token = &unit->tokens[i];
  guint name = unit->tokens[i - 1].partner - 1;

  return token_is (unit, i, "{") && token_is (unit, i - 1, ")") && token->file != unit->file &&
         g_str_has_prefix (unit->tokens[name].text, "glib_") && !is_marked (self, i) &&
         unit->tokens[token->partner + 1].top == token->partner + 1;
}

static GString *
print_for_libclang (const Parser *self)
{
  Unit *unit = self->unit;
  GString *text = g_string_new (PRELUDE);
  guint skip_to = 0;

  for (guint i = 1; i < unit->n_tokens; i++)
    {
      Token *token = &unit->tokens[i];

      if (token->pragmas != NULL && strstr (token->pragmas, "(\"pack") != NULL)
        g_string_append (text, token->pragmas);
      if (token->follows_async)
        g_string_append (text, ASYNC_ATTRIBUTE " ");
      token->offset = text->len;
      if (i < skip_to)
        continue;

      g_string_append (text, token->text);
      g_string_append_c (text, token->line != token[-1].line ? '\n' : ' ');
      if (opens_needless_body (self, i))
        skip_to = token->partner;
    }
  return text;
}

static void
collect_errors (Parser *self)
{
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU (self->syntax->translation);

  for (guint i = 0; i < clang_getNumDiagnosticsInSet (all); i++)
    {
      CXDiagnostic diagnostic = clang_getDiagnosticInSet (all, i);
      enum CXDiagnosticSeverity severity = clang_getDiagnosticSeverity (diagnostic);

      if (severity >= CXDiagnostic_Error)
        {
          Diagnostic error = {
            .token = token_at (self->unit, clang_getDiagnosticLocation (diagnostic)),
            .message = unit_take_string (self->unit, clang_getDiagnosticSpelling (diagnostic)),
          };

          if (strstr (error.message, "preserve_most") != NULL)
            report (self->unit, error.token, "write `async` on every declaration, or on none",
                    "this does not agree with an earlier declaration about being async");
          else if (severity == CXDiagnostic_Fatal || is_marked (self, error.token))
            report (self->unit, error.token, NULL, "%s", error.message);
          else
            g_array_append_val (self->syntax->errors, error);
        }
      clang_disposeDiagnostic (diagnostic);
    }
}

static enum CXChildVisitResult
visit_declaration (CXCursor cursor, CXCursor parent, CXClientData data)
{
  Parser *self = data;
  enum CXCursorKind kind = clang_getCursorKind (cursor);
  guint name = token_at (self->unit, clang_getCursorLocation (cursor));
  const Token *token = &self->unit->tokens[name];
  bool has_code = kind == CXCursor_VarDecl ||
                  (kind == CXCursor_FunctionDecl && clang_isCursorDefinition (cursor) &&
                   !g_str_has_prefix (token->text, "glib_"));

  /* Code in a header is never lowered, but a mistake in it must not pass. */
  if (clang_isDeclaration (kind) && (token->file == self->unit->file || is_marked (self, name) ||
                                     (has_code && name > self->first_async)))
    {
      Node *node = tree_build (self->unit, cursor);

      if (node != NULL)
        g_ptr_array_add (self->syntax->declarations, node);
    }
  return CXChildVisit_Continue;
}

static void
report_stray_words (Unit *unit)
{
  for (guint i = 1; i < unit->n_tokens; i++)
    {
      const Token *token = &unit->tokens[i];
      const char *word = form_get_word (token->form);

      if (token->form == FORM_NONE || token->form == FORM_BORROW || token->claimed)
        continue;
      if (token_is (unit, i, "("))
        report (unit, i, "use it in an expression, inside a function", "'%s' cannot stand here",
                word);
      else
        report (unit, i, unit_printf (unit, "write %s (%s (...))", word, token->text),
                "'%s' needs parentheses round its operand", word);
    }
}

Syntax *
parse (Unit *unit, const char *const *flags)
{
  g_autoptr (GHashTable) marked = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) arguments = g_ptr_array_new ();
  g_autoptr (GString) text = NULL;
  Syntax *syntax = g_new0 (Syntax, 1);
  Parser self = { .unit = unit, .syntax = syntax, .marked = marked };
  struct CXUnsavedFile file;

  syntax->index = clang_createIndex (FALSE, FALSE);
  syntax->declarations = g_ptr_array_new ();
  syntax->errors = g_array_new (FALSE, FALSE, sizeof (Diagnostic));

  for (guint i = 0; i < G_N_ELEMENTS (fixed_flags); i++)
    g_ptr_array_add (arguments, (gpointer) fixed_flags[i]);
  for (; *flags != NULL; flags++)
    g_ptr_array_add (arguments, (gpointer) *flags);

  find_marked (&self);
  text = print_for_libclang (&self);
  file = (struct CXUnsavedFile){ FILE_NAME, text->str, text->len };
  syntax->translation =
      clang_parseTranslationUnit (syntax->index, FILE_NAME, (const char *const *) arguments->pdata,
                                  (int) arguments->len, &file, 1, CXTranslationUnit_None);
  if (syntax->translation == NULL)
    {
      report (unit, unit->n_tokens, "check the -std and target options, and how deeply it nests",
              "libclang could not parse this file");
      return syntax;
    }

  collect_errors (&self);
  clang_visitChildren (clang_getTranslationUnitCursor (syntax->translation), visit_declaration,
                       &self);
  if (unit->errors->len == 0)
    report_stray_words (unit);
  return syntax;
}

void
syntax_report_errors (const Syntax *self, Unit *unit, guint top)
{
  for (guint i = 0; i < self->errors->len; i++)
    if (unit->tokens[g_array_index (self->errors, Diagnostic, i).token].top == top)
      g_array_append_val (unit->errors, g_array_index (self->errors, Diagnostic, i));
}

void
syntax_free (Syntax *self)
{
  g_array_unref (self->errors);
  g_ptr_array_unref (self->declarations);
  clang_disposeTranslationUnit (self->translation);
  clang_disposeIndex (self->index);
  g_free (self);
}
