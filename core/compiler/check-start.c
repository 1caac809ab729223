/* aw_start returns before its task ends, so who owns the arguments and the result must be said. */

#include "check-private.h"

#include <string.h>

static Node *find_loan (const Unit *unit, Node *value);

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

static bool
is_released_with_scope (const Variable *variable)
{
  return variable != NULL && variable->cleanup != NULL &&
         (type_is_pointer (variable->type) || strstr (variable->cleanup, "g_clear_fd") != NULL);
}

/* The local or the temporary that a value points into, or whose cleanup releases it. */
static Node *
find_loan (const Unit *unit, Node *value)
{
  Node *object = node_get_addressed (unit, value);

  if (value->form != FORM_NONE || (value->is_implicit && value->children[0]->form == FORM_BORROW))
    return NULL;
  if (object != NULL)
    return find_loan_of_object (unit, object);
  if (value->kind == CXCursor_DeclRefExpr)
    return is_released_with_scope (value->variable) ? value : NULL;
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

static void
report_loan (Checker *self, const Node *argument, const Node *loan)
{
  const char *name = self->unit->tokens[loan->first].text;
  const char *way_out = "give the task a copy with aw_own (copy, free_func), or write "
                        "aw_borrow (...) if this function outlives the task";

  if (type_is_error_location (self->unit, argument->type))
    way_out = "write AW_ERROR, so that the error becomes the task's";

  if (loan->kind != CXCursor_DeclRefExpr)
    report (self->unit, loan->first, way_out, "the task may outlive this temporary object");
  else
    report (self->unit, loan->first, way_out, "the task may outlive the local variable '%s'", name);
}

static void
check_free_function (Checker *self, Node *operand)
{
  CXType function = type_get_function (clang_getCanonicalType (operand->type));
  bool takes_pointer =
      type_count_parameters (function) == 1 && type_is_pointer (clang_getArgType (function, 0));

  if (!takes_pointer || type_is_async (function))
    report (self->unit, get_caret (operand),
            "give a plain function that takes one pointer, such as g_free or g_object_unref",
            "this is not a free function");
}

/* Any other function may just clear or unlock what it is given. */
static bool
frees_loan (const Unit *unit, const Node *free_func, const Node *loan)
{
  const char *name = unit->tokens[free_func->last].text;

  return is_any_word (name, "g_free free") ||
         (is_released_with_scope (loan->variable) &&
          (g_str_has_suffix (name, "free") || g_str_has_suffix (name, "unref")));
}

static void
check_gift (Checker *self, Node *own)
{
  Node *value = own->children[1];
  const Node *loan = find_loan (self->unit, value);

  check_free_function (self, own->children[0]);
  if (node_is_null (self->unit, own->children[0]))
    report (self->unit, own->first, "write aw_borrow (...) for what the task need not free",
            "'aw_own' has no free function");

  if (!type_is_pointer (value->type) && !type_is_array (value->type))
    report (self->unit, get_caret (value), "pass it as it is: the task gets a copy",
            "the value of 'aw_own' is not a pointer");
  else if (loan != NULL && frees_loan (self->unit, node_strip_casts (own->children[0]), loan))
    report (self->unit, loan->first,
            "give the task its own: g_steal_pointer (&variable), a new reference or a copy",
            "the task would free what this function also releases");
}

static void
check_argument (Checker *self, Node *argument)
{
  Node *value = node_strip_casts (argument);
  const Node *loan = find_loan (self->unit, argument);

  if (value->form == FORM_OWN || value->form == FORM_ERROR)
    g_hash_table_add (self->placed, value);
  if (value->form == FORM_OWN && value->n_children == 2)
    check_gift (self, value);
  if (loan != NULL)
    report_loan (self, argument, loan);
}

static void
check_arguments (Checker *self, Node *awaitable)
{
  bool is_call = awaitable->kind == CXCursor_CallExpr;

  for (guint i = is_call ? 1 : 0; i < awaitable->n_children; i++)
    {
      Node *operand = node_strip (awaitable->children[i]);
      bool is_made_later = awaitable->form == FORM_GIO ||
                           (!is_call && operand == node_strip (node_last_child (awaitable)));

      if (is_made_later && operand->kind == CXCursor_CallExpr)
        check_arguments (self, operand);
      else
        check_argument (self, awaitable->children[i]);
    }
}

static void
check_result (Checker *self, const Node *start, const Node *awaitable)
{
  Node *free_func = start->n_children == 3 ? start->children[1] : NULL;

  if (free_func == NULL && type_is_pointer (awaitable->type))
    report (self->unit, start->first,
            "write aw_start (..., free_func), or aw_start (..., AW_BORROWED) if the task does not "
            "own it",
            "the task's result is a pointer, and nothing says how to free it");
  if (free_func == NULL || node_is_null (self->unit, free_func))
    return;

  if (!type_is_pointer (awaitable->type) && !type_is_record (awaitable->type))
    report (self->unit, get_caret (free_func),
            "remove it: only a pointer or a struct is freed, and one aw_start starts one task",
            "the task's result needs no free function");
  else if (awaitable->form == FORM_JOIN)
    report (self->unit, get_caret (free_func), "write AW_BORROWED, or move the result with aw_take",
            "the result of 'aw_join' belongs to the task that is joined");
  else
    check_free_function (self, free_func);
}

void
check_start (Checker *self, Node *start)
{
  Node *awaitable = node_strip (start->children[0]);

  if (!node_is_awaitable (awaitable))
    return;
  check_arguments (self, awaitable);
  check_result (self, start, awaitable);
}
