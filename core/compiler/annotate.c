#include "annotate.h"

/* The jumps in a node that leave it. */
typedef enum
{
  JUMPS_BREAK = 1 << 0,
  JUMPS_CONTINUE = 1 << 1,
  JUMPS_AWAY = 1 << 2,
} Jumps;

static bool
is_unevaluated_operand (const Unit *unit, const Node *parent, const Node *node)
{
  if (parent->kind == CXCursor_UnaryExpr)
    return !type_is_variably_modified (node->type) && !token_is (unit, node->first - 1, "[");
  if (parent->kind == CXCursor_GenericSelectionExpr)
    return node == parent->children[0];
  if (parent->kind == CXCursor_CallExpr)
    return node != parent->children[0] &&
           is_any_word (call_get_name (unit, parent),
                        "__builtin_constant_p __builtin_classify_type __builtin_object_size "
                        "__builtin_dynamic_object_size");

  return !type_is_variably_modified (node->type) &&
         (token_is_typeof (unit, node->first - 1) ||
          (token_is (unit, node->first - 1, "(") && token_is_typeof (unit, node->first - 2)));
}

static bool
has_own_effects (const Unit *unit, const Node *node)
{
  return node->kind == CXCursor_CallExpr || node->kind == CXCursor_StmtExpr ||
         (node->form != FORM_NONE && node->form < FORM_BORROW) || node_is_assignment (unit, node) ||
         node_is_unary (unit, node, "++ --") ||
         /* va_arg and the atomic built-ins. */
         (node->kind == CXCursor_UnexposedExpr && !node->is_implicit &&
          unit->tokens[node->first].kind == LEXEME_NAME && token_is (unit, node->first + 1, "(") &&
          !token_is_any (unit, node->first, "__builtin_offsetof __builtin_types_compatible_p"));
}

static bool
is_automatic (CXCursor variable)
{
  return clang_Cursor_hasVarDeclGlobalStorage (variable) == 0;
}

/* Whether it has the same value at any time, given that its operands have. */
static bool
keeps_constant (const Unit *unit, const Node *node)
{
  if (node->kind == CXCursor_DeclRefExpr)
    return clang_Cursor_hasVarDeclGlobalStorage (clang_getCursorReferenced (node->cursor)) < 0;

  return !node->has_effects && node->kind != CXCursor_MemberRefExpr &&
         node->kind != CXCursor_ArraySubscriptExpr && node->kind != CXCursor_CompoundLiteralExpr &&
         !node_is_unary (unit, node, "*");
}

static bool
is_address_of_local (const Unit *unit, Node *node)
{
  const Node *object = node_get_addressed (unit, node);

  return object != NULL && object->kind == CXCursor_DeclRefExpr &&
         is_automatic (clang_getCursorReferenced (object->cursor));
}

static Jumps
filter_jumps (const Node *node, Jumps inner)
{
  switch (node->kind)
    {
    case CXCursor_BreakStmt:
      return JUMPS_BREAK;
    case CXCursor_ContinueStmt:
      return JUMPS_CONTINUE;
    case CXCursor_ReturnStmt:
    case CXCursor_GotoStmt:
      return inner | JUMPS_AWAY;
    case CXCursor_SwitchStmt:
      return inner & ~JUMPS_BREAK;
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
      return inner & JUMPS_AWAY;
    default:
      return inner;
    }
}

static Jumps
visit (const Unit *unit, Node *node, bool is_async)
{
  Jumps jumps = 0;

  node->has_effects = has_own_effects (unit, node);
  node->is_constant = keeps_constant (unit, node);
  node->n_awaits = node_is_await (node) && !node->is_unevaluated;

  FOR_EACH_CHILD (child, node)
    {
      bool is_skipped = is_unevaluated_operand (unit, node, child);

      child->is_unevaluated = node->is_unevaluated || is_skipped;
      jumps |= visit (unit, child, is_async);
      if (is_skipped)
        continue;

      node->n_awaits += child->n_awaits;
      node->has_effects |= child->has_effects;
      node->is_hoisted |= child->is_hoisted;
      node->is_constant &= child->is_constant;
    }

  node->is_constant |= is_address_of_local (unit, node);
  /* A jump out of a statement expression has cleanups to run. */
  node->is_hoisted |= node->n_awaits > 0 || (node->kind == CXCursor_StmtExpr && is_async &&
                                             jumps != 0 && !node->is_unevaluated);
  return filter_jumps (node, jumps);
}

void
annotate (const Unit *unit, Node *declaration)
{
  visit (unit, declaration, node_is_async_definition (declaration));
}
