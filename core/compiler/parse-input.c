/* What libclang is shown: the tokens, in a dialect that it knows. */

#include "attributes.h"
#include "parse-private.h"

#include <signal.h>
#include <string.h>

#define FILE_NAME "awaitc-input.c"

/* gcc has these built in, so its headers do not declare them. */
#define PRELUDE                                                                                    \
  "typedef float _Float32; typedef double _Float64; typedef double _Float32x;\n"                   \
  "typedef long double _Float64x; typedef long double _Float128; typedef long double __float80;\n" \
  "void awaitc_atomic_move (const volatile void *, ...);\n"                                        \
  "_Bool awaitc_atomic_compare (const volatile void *, ...);\n"

static const char *const fixed_flags[] = {
  "-xc",
  "-undef",
  "-nostdinc",
  "-ferror-limit=0",
  "-fbracket-depth=1024",
  "-fno-spell-checking",
#if CINDEX_VERSION_MINOR < 64
  /* As gcc does in any dialect, and libclang from 17 on. */
  "-fdouble-square-bracket-attributes",
#endif
  /* It may be declared in a way that libclang has not understood, and return anything. */
  "-Werror=implicit-function-declaration",
  /* These are the user's compiler's to judge. */
  "-Wno-return-type",
  "-Wno-int-conversion",
  "-Wno-incompatible-pointer-types",
  "-Wno-incompatible-function-pointer-types",
};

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

static void
respell (Parser *self, guint token, const char *text)
{
  g_hash_table_insert (self->respelled, GUINT_TO_POINTER (token), (gpointer) text);
}

/* gcc's <stdatomic.h> gives _Atomic objects to built-ins that libclang allows only plain ones. Each
 * gets a stand-in with the same type. */
static void
respell_atomic (Parser *self, guint token)
{
  Unit *unit = self->unit;

  if (token_is_any (unit, token, "__atomic_load __atomic_store __atomic_exchange"))
    respell (self, token, "awaitc_atomic_move");
  else if (token_is (unit, token, "__atomic_compare_exchange"))
    respell (self, token, "awaitc_atomic_compare");
  else if (g_str_has_prefix (unit->tokens[token].text, "__atomic_fetch_"))
    respell (self, token, unit_printf (unit, "__c11%s", unit->tokens[token].text + 1));
}

/* gcc lets a label stand before a declaration or a closing brace, and an old libclang does not. The
 * colon becomes an empty statement, which is how a new one shows a label at the end of a block. */
static void
respell_label (Parser *self, guint token)
{
  guint colon = skip_attributes_back (self->unit, token - 1);

  if (!token_is (self->unit, colon, ":"))
    return;
  respell (self, colon - 1, unit_printf (self->unit, "%s :", self->unit->tokens[colon - 1].text));
  respell (self, colon, ";");
}

/* Returns whether there is anything new to try. */
static bool
respell_what_is_refused (Parser *self)
{
  CXTranslationUnit translation = self->syntax->translation;
  guint before = g_hash_table_size (self->respelled);

  for (guint i = 0; i < clang_getNumDiagnostics (translation); i++)
    {
      CXDiagnostic diagnostic = clang_getDiagnostic (translation, i);
      const char *message = unit_take_string (self->unit, clang_getDiagnosticSpelling (diagnostic));
      guint token = token_at (self->unit, clang_getDiagnosticLocation (diagnostic));

      clang_disposeDiagnostic (diagnostic);
      if (strstr (message, "address argument to atomic") != NULL)
        respell_atomic (self, token);
      else if (g_str_has_suffix (message, "expected expression") ||
               g_str_has_suffix (message, "expected statement"))
        respell_label (self, token);
    }
  return g_hash_table_size (self->respelled) > before;
}

/* libclang's parser recurses without a limit. It recovers from a crash, but from an overflow only
 * if its handler has another stack, which a thread of its own has not. */
static void
survive_stack_overflow (void)
{
  static char stack[1 << 16];
  struct sigaction action;

  g_setenv ("LIBCLANG_NOTHREADS", "1", TRUE);
  sigaltstack (&(stack_t){ .ss_sp = stack, .ss_size = sizeof stack }, NULL);
  sigaction (SIGSEGV, NULL, &action);
  action.sa_flags |= SA_ONSTACK;
  sigaction (SIGSEGV, &action, NULL);
}

bool
run_libclang (Parser *self, const char *const *flags)
{
  g_autoptr (GPtrArray) arguments = g_ptr_array_new ();
  Syntax *syntax = self->syntax;

  for (guint i = 0; i < G_N_ELEMENTS (fixed_flags); i++)
    g_ptr_array_add (arguments, (gpointer) fixed_flags[i]);
  for (; *flags != NULL; flags++)
    g_ptr_array_add (arguments, (gpointer) *flags);

  survive_stack_overflow ();
  do
    {
      g_autoptr (GString) text = print_for_libclang (self);
      struct CXUnsavedFile file = { FILE_NAME, text->str, text->len };

      g_clear_pointer (&syntax->translation, clang_disposeTranslationUnit);
      syntax->translation = clang_parseTranslationUnit (
          syntax->index, FILE_NAME, (const char *const *) arguments->pdata, (int) arguments->len,
          &file, 1, CXTranslationUnit_None);
    }
  while (syntax->translation != NULL && respell_what_is_refused (self));
  return syntax->translation != NULL;
}
