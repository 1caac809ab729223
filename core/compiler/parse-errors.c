/* A tree with a part missing would be lowered wrongly, so whatever libclang has not understood in a
 * declaration of ours is an error. */

#include "parse-private.h"

#include <string.h>

/* libclang speaks of `async` as the calling convention that it was shown. */
static bool
report_about_async (Unit *unit, guint token, const char *message)
{
  if (strstr (message, "'preserve_most'") == NULL || g_str_has_prefix (message, "cast "))
    return false;

  if (strstr (message, "for this target") != NULL)
    report (unit, token, "compile for x86-64 or AArch64", "awaitc does not support this target");
  else if (strstr (message, "declared") != NULL)
    report (unit, token, "write `async` before every declaration of it",
            "'%s' is async here, and not in an earlier declaration", unit->tokens[token].text);
  else
    report (unit, token, "to use it as a name, define AW_NO_KEYWORDS",
            "'async' applies only to a function or a pointer to one");
  return true;
}

static void
read_diagnostic (Parser *self, CXDiagnostic diagnostic)
{
  Unit *unit = self->unit;
  enum CXDiagnosticSeverity severity = clang_getDiagnosticSeverity (diagnostic);
  guint token = token_at (unit, clang_getDiagnosticLocation (diagnostic));
  const char *message = unit_take_string (unit, clang_getDiagnosticSpelling (diagnostic));

  if (report_about_async (unit, token, message))
    mark_broken (self, token);
  else if (severity == CXDiagnostic_Fatal ||
           /* The tree is whole in spite of that one, and compilers differ on what is constant. */
           (severity == CXDiagnostic_Error && strstr (message, "compile-time constant") == NULL &&
            is_marked (self, token) && !is_broken (self, token)))
    {
      g_autoptr (GString) text = g_string_new (message);

      g_string_replace (text, ASYNC_ATTRIBUTE, "async", 0);
      report (unit, token, NULL, "%s", text->str);
      mark_broken (self, token);
    }
}

/* `await f ()` */
static void
report_bare_operands (Parser *self)
{
  for (guint i = 1; i < self->unit->n_tokens; i++)
    {
      const Token *token = &self->unit->tokens[i];
      const char *word = form_get_word (token->form);

      if (token->form == FORM_NONE || token_is (self->unit, i, "("))
        continue;
      report (self->unit, i, unit_printf (self->unit, "write %s (%s (...))", word, token->text),
              "'%s' needs parentheses round its operand", word);
      mark_broken (self, i);
    }
}

void
report_syntax_errors (Parser *self)
{
  CXTranslationUnit translation = self->syntax->translation;

  report_bare_operands (self);
  for (guint i = 0; i < clang_getNumDiagnostics (translation); i++)
    {
      CXDiagnostic diagnostic = clang_getDiagnostic (translation, i);

      read_diagnostic (self, diagnostic);
      clang_disposeDiagnostic (diagnostic);
    }
}

static enum CXChildVisitResult
collect_invalid_name (CXCursor cursor, CXCursor parent, CXClientData names)
{
  enum CXCursorKind kind = clang_getCursorKind (cursor);

  if (kind == CXCursor_StructDecl || kind == CXCursor_UnionDecl)
    return CXChildVisit_Recurse;
  if (clang_isInvalidDeclaration (cursor))
    {
      CXString name = clang_getCursorSpelling (cursor);

      g_hash_table_add (names, g_strdup (clang_getCString (name)));
      clang_disposeString (name);
    }
  return CXChildVisit_Continue;
}

/* libclang says nothing when it drops an expression that names something it has rejected before. */
static void
report_invalid_names (Parser *self, CXCursor root)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  clang_visitChildren (root, collect_invalid_name, names);
  for (guint i = self->first_async; i < self->unit->n_tokens; i++)
    {
      const Token *token = &self->unit->tokens[i];

      if (token->kind != LEXEME_NAME || token->claimed || !is_marked (self, i) ||
          is_broken (self, i) || !g_hash_table_contains (names, token->text))
        continue;
      report (self->unit, i, NULL, "libclang cannot parse the declaration of '%s'", token->text);
      mark_broken (self, i);
    }
}

void
report_holes (Parser *self, CXCursor root)
{
  report_invalid_names (self, root);
  for (guint i = 1; i < self->unit->n_tokens; i++)
    {
      const Token *token = &self->unit->tokens[i];

      if (form_needs_lowering (token->form) && !token->claimed && !is_broken (self, i))
        {
          report (self->unit, i, "use it in an expression, inside a function",
                  "'%s' cannot stand here", form_get_word (token->form));
          mark_broken (self, i);
        }
    }
}
