/* aw_start returns before its task ends, so who owns the arguments and the result must be said. */

#include "check-private.h"
#include "loans.h"

static void
report_loan (Checker *self, const Node *argument, const Node *loan)
{
  const char *name = self->unit->tokens[loan->first].text;
  /* A loan that comes by way of a variable is on an earlier line. */
  guint caret = MAX (loan->first, argument->first);
  const char *way_out = "give the task a copy with aw_own (copy, free_func), or write "
                        "aw_borrow (...) if this function outlives the task";

  if (type_is_error_location (self->unit, argument->type))
    way_out = "write AW_ERROR, so that the error becomes the task's";

  if (loan->kind != CXCursor_DeclRefExpr)
    report (self->unit, caret, way_out,
            caret == loan->first ? "the task may outlive this temporary object"
                                 : "the task may outlive the temporary object that this points to");
  else
    report (self->unit, caret, way_out, "the task may outlive the local variable '%s'", name);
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
    report (self->unit, MAX (loan->first, value->first),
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
