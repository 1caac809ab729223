#include "parse-private.h"

bool
is_marked (const Parser *self, guint token)
{
  return g_hash_table_contains (self->marked, GUINT_TO_POINTER (self->unit->tokens[token].top));
}

bool
is_broken (const Parser *self, guint token)
{
  return g_hash_table_contains (self->broken, GUINT_TO_POINTER (self->unit->tokens[token].top));
}

void
mark_broken (Parser *self, guint token)
{
  g_hash_table_add (self->broken, GUINT_TO_POINTER (self->unit->tokens[token].top));
}

static void
find_marked (Parser *self)
{
  for (guint i = self->unit->n_tokens - 1; i > 0; i--)
    {
      const Token *token = &self->unit->tokens[i];

      if (token->follows_async)
        self->first_async = i;
      if (token->follows_async || form_needs_lowering (token->form))
        g_hash_table_add (self->marked, GUINT_TO_POINTER (token->top));
    }
}

static bool
mentions_async (CXType type)
{
  CXType function = type_get_function (clang_getCanonicalType (type));

  for (guint i = 0; i < type_count_parameters (function); i++)
    if (mentions_async (clang_getArgType (function, i)))
      return true;
  return function.kind != CXType_Invalid &&
         (type_is_async (function) || mentions_async (clang_getResultType (function)));
}

static enum CXChildVisitResult
collect_async_name (CXCursor cursor, CXCursor parent, CXClientData data)
{
  Parser *self = data;
  enum CXCursorKind kind = clang_getCursorKind (cursor);
  guint name = token_at (self->unit, clang_getCursorLocation (cursor));

  if (!clang_isDeclaration (kind) || name < self->first_async)
    return CXChildVisit_Continue;
  if (mentions_async (clang_getCursorType (cursor)))
    g_hash_table_add (self->async_names, (gpointer) self->unit->tokens[name].text);
  return kind == CXCursor_StructDecl || kind == CXCursor_UnionDecl ? CXChildVisit_Recurse
                                                                   : CXChildVisit_Continue;
}

/* With none of our words, a declaration may still call an async function or take its address. */
static void
mark_mentions (Parser *self, CXCursor root)
{
  clang_visitChildren (root, collect_async_name, self);
  for (guint i = self->first_async; i < self->unit->n_tokens; i++)
    if (self->unit->tokens[i].kind == LEXEME_NAME &&
        g_hash_table_contains (self->async_names, self->unit->tokens[i].text))
      g_hash_table_add (self->marked, GUINT_TO_POINTER (self->unit->tokens[i].top));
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
  if (clang_isDeclaration (kind) && !is_broken (self, name) &&
      (token->file == self->unit->file || is_marked (self, name) ||
       (has_code && name > self->first_async)))
    {
      Node *node = tree_build (self->unit, cursor);

      if (node != NULL)
        g_ptr_array_add (self->syntax->declarations, node);
      else
        mark_broken (self, name);
    }
  return CXChildVisit_Continue;
}

Syntax *
parse (Unit *unit, const char *const *flags)
{
  g_autoptr (GHashTable) marked = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) broken = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) async_names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) respelled = g_hash_table_new (NULL, NULL);
  Syntax *syntax = g_new0 (Syntax, 1);
  Parser self = {
    .unit = unit,
    .syntax = syntax,
    .marked = marked,
    .broken = broken,
    .async_names = async_names,
    .respelled = respelled,
  };
  CXCursor root;

  syntax->index = clang_createIndex (FALSE, FALSE);
  syntax->declarations = g_ptr_array_new ();

  find_marked (&self);
  if (!run_libclang (&self, flags))
    {
      report (unit, unit->n_tokens,
              "split what is nested very deeply, and check the -std and target options",
              "libclang could not parse this file");
      return syntax;
    }

  root = clang_getTranslationUnitCursor (syntax->translation);
  mark_mentions (&self, root);
  report_syntax_errors (&self);
  clang_visitChildren (root, visit_declaration, &self);
  report_holes (&self, root);
  for (guint i = syntax->declarations->len; i-- > 0;)
    if (is_broken (&self, ((Node *) syntax->declarations->pdata[i])->name))
      g_ptr_array_remove_index (syntax->declarations, i);
  return syntax;
}

void
syntax_free (Syntax *self)
{
  g_ptr_array_unref (self->declarations);
  g_clear_pointer (&self->translation, clang_disposeTranslationUnit);
  clang_disposeIndex (self->index);
  g_free (self);
}
