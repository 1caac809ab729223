#include "loans.h"

#include <string.h>

static Node *
get_held_loan (const Node *reference)
{
  const Variable *variable = reference->variable;

  if (variable == NULL || variable->loan == NULL || variable->may_point_elsewhere)
    return NULL;
  return variable->loan->first < reference->first ? variable->loan : NULL;
}

static Node *
find_loan_among (const Unit *unit, const Node *node, guint first)
{
  Node *loan = NULL;

  for (guint i = first; i < node->n_children && loan == NULL; i++)
    loan = find_loan (unit, node->children[i]);
  return loan;
}

static Node *
find_loan_of_object (const Unit *unit, Node *object)
{
  Node *whole = node_get_whole (unit, object);

  if (whole->kind == CXCursor_CompoundLiteralExpr ||
      (whole->kind == CXCursor_DeclRefExpr && whole->variable != NULL) ||
      ((whole->kind == CXCursor_CallExpr || node_is_await (whole)) && type_is_record (whole->type)))
    return whole;

  /* &p->a, &p[i] and &*p point to wherever p does. */
  if (whole->kind == CXCursor_MemberRefExpr || whole->kind == CXCursor_ArraySubscriptExpr ||
      node_is_unary (unit, whole, "*"))
    return find_loan_among (unit, whole, 0);
  return NULL;
}

bool
is_released_with_scope (const Variable *variable)
{
  return variable != NULL && variable->cleanup != NULL &&
         (type_is_pointer (variable->type) || strstr (variable->cleanup, "g_clear_fd") != NULL);
}

Node *
find_loan (const Unit *unit, Node *value)
{
  Node *object = node_get_addressed (unit, value);

  if (value->form != FORM_NONE || (value->is_implicit && value->children[0]->form == FORM_BORROW))
    return NULL;
  if (object != NULL)
    return find_loan_of_object (unit, object);
  if (value->kind == CXCursor_DeclRefExpr)
    return is_released_with_scope (value->variable) ? value : get_held_loan (value);
  if (value->n_children == 0)
    return NULL;

  /* What G_OBJECT () and its kin expand to. */
  if (strcmp (call_get_name (unit, value), "g_type_check_instance_cast") == 0)
    return find_loan (unit, value->children[1]);

  if (node_is_transparent (value) || value->kind == CXCursor_CStyleCastExpr ||
      value->kind == CXCursor_CompoundLiteralExpr || node_is_binary (unit, value, ", =") ||
      (value->parent->kind == CXCursor_InitListExpr && type_is_void (value->type)))
    return find_loan (unit, node_last_child (value));
  if (value->kind == CXCursor_ConditionalOperator)
    return find_loan_among (unit, value, 1);
  if (value->kind == CXCursor_InitListExpr ||
      (type_is_pointer (value->type) && node_is_binary (unit, value, "+ - ?")))
    return find_loan_among (unit, value, 0);
  return NULL;
}

static bool
has_choice (const Unit *unit, const Node *node)
{
  FOR_EACH_CHILD (child, node)
    if (has_choice (unit, child))
      return true;
  return type_is_pointer (node->type) &&
         (node->kind == CXCursor_ConditionalOperator || node_is_binary (unit, node, "?"));
}

/* value is NULL if it is not known. Returns whether that spoils what was known of the pointer. */
static bool
note_value (const Unit *unit, Variable *pointer, Node *value)
{
  Node *loan = value != NULL ? find_loan (unit, value) : NULL;

  /* What a cleanup would release may have been stolen since. */
  if (loan != NULL && !is_released_with_scope (loan->variable) && !has_choice (unit, value))
    pointer->loan = pointer->loan != NULL ? pointer->loan : loan;
  else if (!pointer->may_point_elsewhere)
    return pointer->may_point_elsewhere = true;
  return false;
}

static bool
note_reference (const Unit *unit, Node *reference)
{
  Node *operand = reference;
  Node *user;

  while (operand->parent->kind == CXCursor_ParenExpr)
    operand = operand->parent;
  user = operand->parent;

  if (node_is_binary (unit, user, "=") && operand == user->children[0])
    return note_value (unit, reference->variable, user->children[1]);
  /* It is only read, or moved within its object. */
  if (user->is_implicit || user->kind == CXCursor_CompoundAssignOperator ||
      node_is_unary (unit, user, "++ --"))
    return false;
  return note_value (unit, reference->variable, NULL);
}

static bool
note_pointers (const Unit *unit, Node *node)
{
  bool has_changed = false;

  if (node->is_unevaluated)
    return false;
  FOR_EACH_CHILD (child, node)
    has_changed |= note_pointers (unit, child);

  if (node->variable == NULL || node->variable->declaration == NULL)
    return has_changed;
  if (node->kind == CXCursor_ParmDecl || !type_is_pointer (node->variable->type))
    node->variable->may_point_elsewhere = true;
  else if (node->kind == CXCursor_DeclRefExpr)
    has_changed |= note_reference (unit, node);
  else if (node->initializer != NULL && !node_is_null (unit, node->initializer))
    has_changed |= note_value (unit, node->variable, node->initializer);
  return has_changed;
}

/* One pointer may be copied from another, which a later line turns elsewhere. */
void
follow_pointers (const Unit *unit, Node *declaration)
{
  while (note_pointers (unit, declaration))
    continue;
}
