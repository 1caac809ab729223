/* What an async declaration may say, where it may stand, and the names that generated code uses. */

#include "attributes.h"
#include "check-private.h"
#include "lower.h"

#include <string.h>

/* Visibility is kept. To drop the others loses a warning or an optimization at most. */
#define HARMLESS_ATTRIBUTES                                                                        \
  "visibility unused maybe_unused used nonnull returns_nonnull warn_unused_result nodiscard "      \
  "deprecated malloc alloc_size alloc_align access format format_arg noinline noclone noipa "      \
  "always_inline flatten cold hot noreturn nothrow leaf const pure"

#define GENERATED_NAMES                                                                            \
  "aw_chain aw_pins aw_frame aw_result aw_owners aw_state aw_resumed aw_site aw_variables "        \
  "aw_function aw_job aw_origin aw_head aw_initial"

static bool
is_in_header (const Unit *unit, guint token)
{
  return unit->tokens[token].file != unit->file;
}

/* Those of a list that starts at the token. */
static void
check_attributes (Unit *unit, guint token)
{
  g_autoptr (GArray) names = find_attributes (unit, token, token);

  for (guint i = 0; i < names->len; i++)
    {
      const char *name = attribute_get_name (unit, g_array_index (names, guint, i));

      if (!is_any_word (name, HARMLESS_ATTRIBUTES))
        report (unit, g_array_index (names, guint, i),
                "put it on a plain function that starts this one",
                "an async function cannot have the attribute '%s'", name);
    }
}

/* Whether the declarator that ends before this token declares a function. */
static bool
ends_function (const Unit *unit, guint end)
{
  guint close = skip_attributes_back (unit, end - 1);
  guint open = unit->tokens[close].partner;

  return token_is (unit, close, ")") && unit->tokens[open - 1].kind == LEXEME_NAME &&
         !token_is (unit, open + 1, "*");
}

/* Goes over the whole declaration that the function is a part of, short of a body. */
static void
check_specifiers (Checker *self, const Node *function, bool is_static)
{
  Unit *unit = self->unit;
  guint first =
      function->parent != NULL ? function->parent->first : unit->tokens[function->name].top;
  guint end =
      node_is_async_definition (function) ? node_last_child (function)->first : unit->n_tokens;
  bool says_async = false;
  bool is_shared = false;
  bool has_variable = false;
  guint i = first;

  for (; i < end && !token_is (unit, i, ";"); i = token_skip (unit, i))
    {
      says_async |= unit->tokens[i].follows_async;
      check_attributes (unit, i);
      if (token_is_asm (unit, i))
        report (unit, i, "remove it: the function's symbol is its name and __aw",
                "an async function cannot have an asm label");
      else if (token_is (unit, i, "{") && i < function->name)
        report (unit, i, "define the type on its own, before the function",
                "a type is defined in the declaration of an async function");
      else if (token_is (unit, i, ","))
        {
          is_shared = true;
          has_variable |= !ends_function (unit, i);
        }
    }

  if (!says_async && !unit->tokens[i].follows_async)
    report (unit, function->name, "write `async` before every declaration of it",
            "'%s' is async, and this declaration does not say so",
            unit->tokens[function->name].text);
  else if (is_static && is_shared && (has_variable || !ends_function (unit, i)))
    report (unit, function->name, "declare it on its own",
            "a static async function shares its declaration with a variable");
}

static void
check_function (Checker *self, const Node *function)
{
  Unit *unit = self->unit;
  bool is_static = clang_Cursor_getStorageClass (function->cursor) == CX_SC_Static;

  check_specifiers (self, function, is_static);
  if ((is_static || node_is_async_definition (function)) &&
      (is_in_header (unit, function->name) || is_in_header (unit, function->last)))
    report (
        unit, function->name,
        "only the main file is rewritten: define it there, and declare it here without `static`",
        "an async function cannot be %s in a header",
        node_is_async_definition (function) ? "defined" : "static");
}

/* libclang does not let the type of main be async. */
static void
check_main (Checker *self, const Node *function)
{
  for (guint i = self->unit->tokens[function->name].top; i <= function->name; i++)
    if (self->unit->tokens[i].follows_async)
      report (self->unit, function->name, "call an async function from main with aw_block_on (...)",
              "'main' cannot be async");
}

/* `int f (a) int a; { … }` */
static void
check_old_style (Checker *self, const Node *function)
{
  if (clang_isCursorDefinition (function->cursor) &&
      token_is (self->unit, node_last_child (function)->first - 1, ";") &&
      needs_lowering (function))
    report (self->unit, function->name, "put the types in the parameter list",
            "awaitc cannot rewrite an old-style definition");
}

static void
check_parameters (Checker *self, const Node *node)
{
  CXType function = type_get_function (clang_getCanonicalType (node->type));

  if (function.kind == CXType_FunctionNoProto && !node_is_async_definition (node))
    report (self->unit, node->name, "list its parameters with their types, or write (void)",
            "an async function needs a prototype");
  else if (function.kind == CXType_FunctionProto && clang_isFunctionTypeVariadic (function))
    report (self->unit, node->name,
            "the arguments would not survive an await: pass an array, or a string that is already "
            "formatted",
            "an async function cannot be variadic");
}

static void
check_name (Checker *self, guint token)
{
  const char *name = self->unit->tokens[token].text;

  if (g_str_has_prefix (name, "aw_") &&
      (g_ascii_isdigit (name[strlen ("aw_")]) || is_any_word (name, GENERATED_NAMES)))
    report (self->unit, token, "rename it", "the name '%s' is reserved for generated code", name);
}

static void
check_header_code (Checker *self, const Node *node)
{
  const char *way_out = "only the main file is rewritten: move this code there";
  Node *operand;

  /* The rest are refused for standing without one of these, or outside an async function. */
  if (node_is_root (node))
    report (self->unit, node->first, way_out, "'%s' cannot be used in a header",
            form_get_word (node->form));
  else if (node_names_async_function (node) &&
           (node_get_user ((Node *) node, &operand)->kind != CXCursor_CallExpr ||
            operand != operand->parent->children[0]))
    report (self->unit, node->first, way_out,
            "the address of an async function cannot be taken in a header");
}

void
check_declaration (Checker *self, Node *node)
{
  bool is_declaration = clang_isDeclaration (node->kind);

  if (node->kind == CXCursor_FunctionDecl)
    check_old_style (self, node);
  if (node == self->root && token_is (self->unit, node->name, "main"))
    check_main (self, node);
  else if (is_declaration && type_is_async (node->type))
    {
      check_parameters (self, node);
      if (node->kind == CXCursor_FunctionDecl)
        check_function (self, node);
    }

  if (is_in_header (self->unit, self->root->name))
    {
      if (!node->is_unevaluated && !self->is_async)
        check_header_code (self, node);
    }
  else if (node->kind == CXCursor_DeclRefExpr && node->name < self->root->first)
    check_name (self, node->first);
  else if ((is_declaration && node->kind != CXCursor_FieldDecl) || node->kind == CXCursor_LabelStmt)
    check_name (self, node->name);
}
