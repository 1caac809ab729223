#include "parse.h"

#include "diagnostics.h"

#include <string.h>

#define FILE_NAME "awaitc-input.c"

/* gcc has these built in, so its headers do not declare them. */
#define PRELUDE                                                                                    \
  "typedef float _Float32; typedef double _Float64; typedef double _Float32x;\n"                   \
  "typedef long double _Float64x; typedef long double _Float128;\n"                                \
  "void awaitc_atomic_move (const volatile void *, ...);\n"                                        \
  "_Bool awaitc_atomic_compare (const volatile void *, ...);\n"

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
  /* The first tokens of the declarations that have one of our words, or an async name. */
  GHashTable *marked;
  /* Those of the declarations that libclang could not make a whole tree of. */
  GHashTable *broken;
  /* Of functions, types, variables and fields. */
  GHashTable *async_names;
  guint first_async;
  /* What libclang is shown in place of some tokens. */
  GHashTable *respelled;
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
      const char *respelled = g_hash_table_lookup (self->respelled, GUINT_TO_POINTER (i));

      if (token->pragmas != NULL && strstr (token->pragmas, "(\"pack") != NULL)
        g_string_append (text, token->pragmas);
      if (token->follows_async)
        g_string_append (text, ASYNC_ATTRIBUTE " ");
      token->offset = text->len;
      if (i < skip_to)
        continue;

      g_string_append (text, respelled != NULL ? respelled : token->text);
      g_string_append_c (text, token->line != token[-1].line ? '\n' : ' ');
      if (opens_needless_body (self, i))
        skip_to = token->partner;
    }
  return text;
}

/* gcc's <stdatomic.h> gives _Atomic objects to built-ins that libclang allows only plain ones. Each
 * that it refused gets a stand-in with the same type. Returns whether there were any. */
static bool
respell_atomics (Parser *self)
{
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU (self->syntax->translation);
  guint before = g_hash_table_size (self->respelled);
  Unit *unit = self->unit;

  for (guint i = 0; i < clang_getNumDiagnosticsInSet (all); i++)
    {
      CXDiagnostic diagnostic = clang_getDiagnosticInSet (all, i);
      const char *message = unit_take_string (unit, clang_getDiagnosticSpelling (diagnostic));
      guint token = token_at (unit, clang_getDiagnosticLocation (diagnostic));
      const char *stand_in = NULL;

      clang_disposeDiagnostic (diagnostic);
      if (strstr (message, "address argument to atomic") == NULL)
        continue;

      if (token_is_any (unit, token, "__atomic_load __atomic_store __atomic_exchange"))
        stand_in = "awaitc_atomic_move";
      else if (token_is (unit, token, "__atomic_compare_exchange"))
        stand_in = "awaitc_atomic_compare";
      else if (g_str_has_prefix (unit->tokens[token].text, "__atomic_fetch_"))
        stand_in = unit_printf (unit, "__c11%s", unit->tokens[token].text + 1);
      if (stand_in != NULL)
        g_hash_table_insert (self->respelled, GUINT_TO_POINTER (token), (gpointer) stand_in);
    }
  return g_hash_table_size (self->respelled) > before;
}

static bool
run_libclang (Parser *self, const GPtrArray *arguments)
{
  Syntax *syntax = self->syntax;

  do
    {
      g_autoptr (GString) text = print_for_libclang (self);
      struct CXUnsavedFile file = { FILE_NAME, text->str, text->len };

      clang_disposeTranslationUnit (syntax->translation);
      syntax->translation = clang_parseTranslationUnit (
          syntax->index, FILE_NAME, (const char *const *) arguments->pdata, (int) arguments->len,
          &file, 1, CXTranslationUnit_None);
    }
  while (syntax->translation != NULL && respell_atomics (self));
  return syntax->translation != NULL;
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
  gpointer top = GUINT_TO_POINTER (unit->tokens[token].top);

  if (report_about_async (unit, token, message))
    g_hash_table_add (self->broken, top);
  else if (severity == CXDiagnostic_Fatal ||
           /* The tree is whole in spite of that one, and compilers differ on what is constant. */
           (severity == CXDiagnostic_Error && strstr (message, "compile-time constant") == NULL &&
            is_marked (self, token)))
    {
      g_autoptr (GString) text = g_string_new (message);

      g_string_replace (text, ASYNC_ATTRIBUTE, "async", 0);
      report (unit, token, NULL, "%s", text->str);
      g_hash_table_add (self->broken, top);
    }
}

static void
read_diagnostics (Parser *self)
{
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU (self->syntax->translation);

  for (guint i = 0; i < clang_getNumDiagnosticsInSet (all); i++)
    {
      CXDiagnostic diagnostic = clang_getDiagnosticInSet (all, i);

      read_diagnostic (self, diagnostic);
      clang_disposeDiagnostic (diagnostic);
    }
}

static bool
is_broken (const Parser *self, guint token)
{
  return g_hash_table_contains (self->broken, GUINT_TO_POINTER (self->unit->tokens[token].top));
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
        g_hash_table_add (self->broken, GUINT_TO_POINTER (self->unit->tokens[name].top));
    }
  return CXChildVisit_Continue;
}

static void
report_stray_words (Parser *self)
{
  for (guint i = 1; i < self->unit->n_tokens; i++)
    {
      const Token *token = &self->unit->tokens[i];

      if (token->form != FORM_NONE && token->form != FORM_BORROW && !token->claimed &&
          !is_broken (self, i))
        report (self->unit, i, "use it in an expression, inside a function",
                "'%s' cannot stand here", form_get_word (token->form));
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
      g_hash_table_add (self->broken, GUINT_TO_POINTER (token->top));
    }
}

Syntax *
parse (Unit *unit, const char *const *flags)
{
  g_autoptr (GHashTable) marked = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) broken = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) async_names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) arguments = g_ptr_array_new ();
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

  for (guint i = 0; i < G_N_ELEMENTS (fixed_flags); i++)
    g_ptr_array_add (arguments, (gpointer) fixed_flags[i]);
  for (; *flags != NULL; flags++)
    g_ptr_array_add (arguments, (gpointer) *flags);

  find_marked (&self);
  if (!run_libclang (&self, arguments))
    {
      report (unit, unit->n_tokens, "check the -std and target options, and how deeply it nests",
              "libclang could not parse this file");
      return syntax;
    }

  root = clang_getTranslationUnitCursor (syntax->translation);
  mark_mentions (&self, root);
  report_bare_operands (&self);
  read_diagnostics (&self);
  clang_visitChildren (root, visit_declaration, &self);
  report_stray_words (&self);
  return syntax;
}

void
syntax_free (Syntax *self)
{
  g_ptr_array_unref (self->declarations);
  clang_disposeTranslationUnit (self->translation);
  clang_disposeIndex (self->index);
  g_free (self);
}
