/* Questions about a node of the syntax tree. */

#include "tree.h"

Node *
node_last_child (const Node *node)
{
  return node->n_children > 0 ? node->children[node->n_children - 1] : NULL;
}

bool
node_is_expression (const Node *node)
{
  return clang_isExpression (node->kind);
}

bool
node_is_declarator (const Node *node)
{
  return node->kind == CXCursor_VarDecl || node->kind == CXCursor_FunctionDecl ||
         node->kind == CXCursor_TypedefDecl;
}

bool
node_is_tag (const Node *node)
{
  return node->kind == CXCursor_StructDecl || node->kind == CXCursor_UnionDecl ||
         node->kind == CXCursor_EnumDecl;
}

bool
node_is_parameter (const Node *node)
{
  for (int i = 0; i < clang_Cursor_getNumArguments (node->parent->cursor); i++)
    if (clang_equalCursors (clang_Cursor_getArgument (node->parent->cursor, i), node->cursor))
      return true;
  return false;
}

bool
node_is_async_definition (const Node *node)
{
  return node->kind == CXCursor_FunctionDecl && type_is_async (node->type) &&
         clang_isCursorDefinition (node->cursor);
}

bool
node_is_loop (const Node *node)
{
  return node->kind == CXCursor_ForStmt || node->kind == CXCursor_WhileStmt ||
         node->kind == CXCursor_DoStmt;
}

bool
node_is_await (const Node *node)
{
  return node->form == FORM_AWAIT || node->form == FORM_AWAIT_ANYWHERE;
}

bool
node_is_root (const Node *node)
{
  return node->form == FORM_START || node->form == FORM_BLOCK_ON;
}

bool
node_is_job (const Node *node)
{
  return node->form == FORM_RUN || node->form == FORM_RUN_CANCELLABLE;
}

bool
node_is_transparent (const Node *node)
{
  return node->is_implicit ||
         (node->kind == CXCursor_ParenExpr && node->form == FORM_NONE && node->n_children == 1);
}

Node *
node_strip_conversions (Node *node)
{
  while (node->is_implicit)
    node = node->children[0];
  return node;
}

Node *
node_strip (Node *node)
{
  while (node_is_transparent (node))
    node = node->children[0];
  return node;
}

Node *
node_strip_casts (Node *node)
{
  node = node_strip (node);
  while (node->kind == CXCursor_CStyleCastExpr && node->n_children > 0)
    node = node_strip (node_last_child (node));
  return node;
}

Node *
node_get_user (Node *node, Node **operand)
{
  while (node_is_transparent (node->parent))
    node = node->parent;
  *operand = node;
  return node->parent;
}

const Node *
node_get_full_expression (const Node *node)
{
  while (node_is_expression (node->parent))
    node = node->parent;
  return node;
}

const Node *
block_get_value (const Node *block)
{
  guint n = block->n_children;
  const Node *last;

  while (block->children[n - 1]->kind == CXCursor_NullStmt)
    n--;
  for (last = block->children[n - 1]; last->kind == CXCursor_LabelStmt;)
    last = node_last_child (last);
  return last;
}

/* "" if it is not a unary or binary operation. */
static const char *
get_operator (const Unit *unit, const Node *node)
{
  if (node->kind == CXCursor_UnaryOperator && node->n_children == 1)
    return unit->tokens[node->first < node->children[0]->first ? node->first : node->last].text;

  if (node->n_children == 2 &&
      (node->kind == CXCursor_BinaryOperator || node->kind == CXCursor_CompoundAssignOperator ||
       (node->kind == CXCursor_UnexposedExpr && token_is (unit, node->children[0]->last + 1, "?"))))
    return unit->tokens[node->children[0]->last + 1].text;
  return "";
}

bool
node_is_unary (const Unit *unit, const Node *node, const char *operators)
{
  return node->n_children == 1 && is_any_word (get_operator (unit, node), operators);
}

bool
node_is_binary (const Unit *unit, const Node *node, const char *operators)
{
  return node->n_children == 2 && is_any_word (get_operator (unit, node), operators);
}

bool
node_is_assignment (const Unit *unit, const Node *node)
{
  return node->kind == CXCursor_CompoundAssignOperator || node_is_binary (unit, node, "=");
}

bool
node_is_selection (const Unit *unit, const Node *node)
{
  return node->kind == CXCursor_GenericSelectionExpr ||
         (node->kind == CXCursor_UnexposedExpr && node->n_children == 3 &&
          token_is (unit, node->first, "__builtin_choose_expr"));
}

bool
node_is_null (const Unit *unit, Node *node)
{
  node = node_strip_casts (node);
  return node->first == node->last && token_is_any (unit, node->first, "0 0L nullptr");
}

bool
node_names_function (const Node *node)
{
  return node->kind == CXCursor_DeclRefExpr &&
         clang_getCursorKind (clang_getCursorReferenced (node->cursor)) == CXCursor_FunctionDecl;
}

bool
node_names_async_function (const Node *node)
{
  return node_names_function (node) && type_is_async (node->type);
}

Node *
call_get_function (const Node *call)
{
  Node *callee = node_strip (call->children[0]);

  return node_names_function (callee) ? callee : NULL;
}

const char *
call_get_name (const Unit *unit, const Node *call)
{
  const Node *function = call->kind == CXCursor_CallExpr ? call_get_function (call) : NULL;

  return function != NULL ? unit->tokens[function->first].text : "";
}

bool
node_is_async_call (const Node *node)
{
  return node->kind == CXCursor_CallExpr && type_is_async (node->children[0]->type);
}

bool
node_is_awaitable (const Node *node)
{
  return (node->form >= FORM_RUN && node->form <= FORM_AWAITER) || node_is_async_call (node);
}

bool
node_has_gio_placeholder (const Node *node)
{
  FOR_EACH_CHILD (child, node)
    {
      if (child->form != FORM_GIO && node_has_gio_placeholder (child))
        return true;
    }
  return node->form == FORM_READY || node->form == FORM_READY_DATA || node->form == FORM_RESULT;
}

static bool
is_variadic_argument (const Node *node)
{
  const Node *call = node->parent;
  guint n_named;

  if (call->kind != CXCursor_CallExpr)
    return false;
  n_named = type_count_parameters (type_get_function (call->children[0]->type));
  return node->first > call->children[MIN (n_named, call->n_children - 1)]->first;
}

bool
reference_is_handler (const Unit *unit, const Node *reference)
{
  const Node *node = reference;

  for (; type_is_async (node->type); node = node->parent)
    if (!node_is_transparent (node->parent) && node->parent->kind != CXCursor_CStyleCastExpr &&
        !node_is_unary (unit, node->parent, "& *") &&
        !(node->parent->kind == CXCursor_ConditionalOperator && node != node->parent->children[0]))
      return is_variadic_argument (node);
  return !type_is_void (node->type);
}

static Node *
strip_parentheses (Node *node)
{
  while (node->kind == CXCursor_ParenExpr && node->n_children == 1 &&
         (node->form == FORM_NONE || node->form == FORM_BORROW))
    node = node->children[0];
  return node;
}

/* libclang gives a parameter the array type that it was written with, though it is a pointer. */
static bool
is_array_object (const Node *node)
{
  if (node->kind == CXCursor_DeclRefExpr)
    return type_is_array (node->type) &&
           clang_getCursorKind (clang_getCursorReferenced (node->cursor)) == CXCursor_VarDecl;
  return type_is_array (node->type) && !node->is_implicit &&
         (node->kind == CXCursor_MemberRefExpr || node->kind == CXCursor_CompoundLiteralExpr ||
          node->kind == CXCursor_ArraySubscriptExpr || node->kind == CXCursor_UnaryOperator ||
          node->kind == CXCursor_GenericSelectionExpr || node->kind == CXCursor_UnexposedExpr);
}

Node *
node_get_addressed (const Unit *unit, Node *node)
{
  if (node_is_unary (unit, node, "&") ||
      (node->is_implicit && is_array_object (strip_parentheses (node->children[0]))))
    return strip_parentheses (node->children[0]);
  return NULL;
}

Node *
node_get_whole (const Unit *unit, Node *node)
{
  for (;;)
    {
      Node *base;

      node = strip_parentheses (node);
      base = node->children[0];
      if (base == NULL)
        return node;

      /* A member of an anonymous struct is reached through a step that is not spelled. */
      if (!(node->kind == CXCursor_MemberRefExpr && type_is_record (base->type)) &&
          !(node->is_implicit && type_is_record (base->type)) &&
          !(node->kind == CXCursor_ArraySubscriptExpr && type_is_vector (base->type)) &&
          !node_is_unary (unit, node, "__extension__ __real__ __imag__ __real __imag"))
        return node;
      node = base;
    }
}
