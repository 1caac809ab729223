/* An async function is called in another way than a plain one, and the C compiler is not told which
 * pointers are which. So every conversion is judged here. */

#include "check-private.h"

static bool
is_code (CXType type)
{
  type = clang_getCanonicalType (type);
  return type_is_function (type) || type_is_function (clang_getPointeeType (type));
}

static CXType
get_signature (CXType type)
{
  return type_get_function (clang_getCanonicalType (type));
}

/* Whether every function that the two types mention is async in both, or in neither. */
static bool
agree_on_async (CXType a, CXType b)
{
  a = get_signature (a);
  b = get_signature (b);
  if (a.kind == CXType_Invalid || b.kind == CXType_Invalid)
    return true;

  for (guint i = 0; i < MIN (type_count_parameters (a), type_count_parameters (b)); i++)
    if (!agree_on_async (clang_getArgType (a, i), clang_getArgType (b, i)))
      return false;
  return type_is_async (a) == type_is_async (b) &&
         agree_on_async (clang_getResultType (a), clang_getResultType (b));
}

/* As is usual with GLib's callbacks, a cast may change what a pointer points to. */
static bool
are_passed_alike (CXType a, CXType b, bool is_cast)
{
  return types_are_equal (a, b) || (is_cast && type_is_pointer (a) && type_is_pointer (b));
}

static bool
signatures_match (CXType a, CXType b, bool is_cast)
{
  if (type_count_parameters (a) != type_count_parameters (b))
    return false;
  for (guint i = 0; i < type_count_parameters (a); i++)
    if (!are_passed_alike (clang_getArgType (a, i), clang_getArgType (b, i), is_cast))
      return false;
  return are_passed_alike (clang_getResultType (a), clang_getResultType (b), is_cast);
}

/* Only a function that is named can be replaced by its handler. */
static bool
names_functions (const Unit *unit, Node *node)
{
  node = node_strip_casts (node);
  if (node_is_unary (unit, node, "& *"))
    return names_functions (unit, node->children[0]);
  if (node->kind == CXCursor_ConditionalOperator && node->n_children == 3)
    return names_functions (unit, node->children[1]) && names_functions (unit, node->children[2]);
  return node_names_function (node) || node_is_null (unit, node);
}

static void
check_made_plain (Checker *self, Node *value)
{
  if (!names_functions (self->unit, value))
    report (self->unit, get_caret (value),
            "keep it in an async pointer, inside a struct if it must pass as data; or name an "
            "`async void` function that awaits it",
            "a pointer to an async function is converted to a plain pointer");
}

static void
check_types (Checker *self, Node *value, CXType to, bool is_cast)
{
  CXType from = value->type;
  bool was_async = is_code (from) && type_is_async (from);
  bool is_async = is_code (to) && type_is_async (to);

  if (was_async && !is_async)
    check_made_plain (self, value);
  else if (is_async && !was_async)
    report (self->unit, get_caret (value),
            is_code (from) ? "write `async` before the function, or wrap it in one that is"
                           : "keep it in an async pointer, inside a struct if it must pass as data",
            "a plain %s is converted to a pointer to an async function",
            is_code (from) ? "function" : "value");
  else if (is_async && !signatures_match (get_signature (from), get_signature (to), is_cast))
    report (self->unit, get_caret (value),
            "give it the same parameters and result; a cast may change only what pointers point to",
            "this async function does not have the signature of the pointer");
  else if (!agree_on_async (from, to))
    report (self->unit, get_caret (value), "write `async` in both types, or in neither",
            "this conversion confuses async and plain functions");
}

/* The type after the last of its conversions. */
static CXType
get_final_type (const Node *node)
{
  while (node_is_transparent (node->parent) || node->parent->kind == CXCursor_CStyleCastExpr)
    node = node->parent;
  return node->type;
}

static void
check_handler (Checker *self, const Node *reference)
{
  const char *name = self->unit->tokens[reference->first].text;
  CXType function = get_signature (reference->type);
  CXType expected = clang_getResultType (get_signature (get_final_type (reference)));

  if (!type_is_void (clang_getResultType (function)))
    report (self->unit, reference->first,
            "its caller cannot wait for the value: write a plain callback that calls aw_start, or "
            "make it `async void`",
            "'%s' returns a value, so it cannot be a plain callback", name);
  else if (expected.kind != CXType_Invalid && !type_is_void (expected))
    report (
        self->unit, reference->first,
        "write a plain callback that calls aw_start, or use a void one such as g_idle_add_once's",
        "'%s' returns nothing, and this callback must return a value", name);

  for (guint i = 0; i < type_count_parameters (function); i++)
    if (type_is_error_location (self->unit, clang_getArgType (function, i)))
      report (self->unit, reference->first,
              "its caller cannot wait for the error: handle it inside the function",
              "'%s' takes a GError **, so it cannot be a plain callback", name);
}

/* Nothing converts an argument that no parameter stands for. */
static void
check_variadic_arguments (Checker *self, const Node *call)
{
  for (guint i = 1 + type_count_parameters (get_signature (call->children[0]->type));
       i < call->n_children; i++)
    if (node_is_async_call (call))
      report (self->unit, get_caret (call->children[i]), "remove it, or declare a parameter for it",
              "this argument has no parameter");
    else if (is_code (call->children[i]->type) && type_is_async (call->children[i]->type))
      check_made_plain (self, call->children[i]);
}

void
check_conversion (Checker *self, Node *node)
{
  if (node->kind == CXCursor_CallExpr)
    check_variadic_arguments (self, node);
  else if (node_names_async_function (node) && reference_is_handler (self->unit, node))
    check_handler (self, node);
  else if ((node->is_implicit || node->kind == CXCursor_CStyleCastExpr) &&
           type_is_pointer (node->type) && !node_is_null (self->unit, node))
    check_types (self, node_last_child (node), node->type, !node->is_implicit);
}
