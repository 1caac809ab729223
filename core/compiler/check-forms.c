/* Where each of our words may stand, and what its operands must be. */

#include "check-private.h"

#include <string.h>

static bool
is_use (const Node *node)
{
  return node->form >= FORM_AWAIT && node->form <= FORM_BLOCK_ON;
}

/* aw-language.h adds an operand to some, for the type of the whole. */
static bool
has_its_operands (const Node *node)
{
  switch (node->form)
    {
    case FORM_START:
      return node->n_children == 2 || node->n_children == 3;
    case FORM_GIO:
    case FORM_OWNER:
    case FORM_OWN:
      return node->n_children == 2;
    case FORM_RUN_CANCELLABLE:
    case FORM_JOIN:
    case FORM_TAKE:
    case FORM_AWAITER:
      return node->n_children == 3;
    default:
      return node->n_children == 1;
    }
}

bool
form_is_malformed (const Node *node)
{
  return (node->form != FORM_NONE && !has_its_operands (node)) ||
         (is_use (node) && !node_is_awaitable (node_strip (node->children[0])));
}

static void
report_operand_count (Checker *self, const Node *node)
{
  const char *word = form_get_word (node->form);

  if (node->form == FORM_GIO)
    report (self->unit, node->first,
            "write aw_gio (start (..., AW_READY), finish (..., AW_RESULT, ...))",
            "'aw_gio' takes two calls");
  else
    report (self->unit, node->first,
            is_use (node) ? "to wait for several things, start each and await aw_when_all ()"
                          : "give it only the operands that it documents",
            "'%s' has too many operands", word);
}

static void
check_awaitable_is_used (Checker *self, Node *node)
{
  Node *operand;
  const Node *user = node_get_user (node, &operand);
  guint caret = get_caret (node);
  const Token *token = &self->unit->tokens[caret];

  if ((is_use (user) && operand == user->children[0]) ||
      (node_is_job (user) && operand == node_last_child (user)) || user->form == FORM_GIO)
    return;

  report (self->unit, caret,
          self->is_async
              ? "write await (...) round it to wait, or aw_start (...) to go on meanwhile"
              : "make this function async and write await (...) round it, or use "
                "aw_start (...), or aw_block_on (...) in main",
          node->form != FORM_NONE ? "'%s' is not awaited" : "the async call of '%s' is not awaited",
          node->form != FORM_NONE ? form_get_word (node->form) : token->text);
}

static void
check_use (Checker *self, Node *node, const Place *place)
{
  Node *operand = node_strip (node->children[0]);
  const char *word = form_get_word (node->form);
  const char *way_out = "give it one call of an async function, aw_run, aw_gio, aw_join, aw_take "
                        "or aw_awaiter, and put casts and operators outside";

  if (node_is_await (node) && !self->is_async)
    report (
        self->unit, node->first,
        "write `async` before the function, or use aw_start (...), or aw_block_on (...) in main",
        "'%s' outside an async function", word);
  else if (node_is_await (node) && place->without_await != NULL)
    report (self->unit, node->first, "await into a variable first", "'%s' cannot stand in %s", word,
            place->without_await);

  if (node_is_awaitable (operand))
    return;
  if (strcmp (type_get_canonical_name (self->unit, operand->type), "struct AwTask *") == 0)
    way_out = "wait for a task with aw_join (task, Type, error)";
  else if (operand->kind == CXCursor_CallExpr)
    way_out = "the function is not async: call it directly, or on the pool with aw_run (...)";
  report (self->unit, node->first, way_out, "the operand of '%s' is not awaitable", word);
}

/* As for a parameter, a pointer may also be given as gpointer or NULL. */
static void
expect_type (Checker *self, const Node *form, Node *operand, const char *tag, const char *name)
{
  const char *actual = type_get_canonical_name (self->unit, operand->type);
  bool wants_pointer = g_str_has_suffix (name, "*");

  if (strcmp (actual, tag) != 0 &&
      !(wants_pointer && (strcmp (actual, "void *") == 0 || node_is_null (self->unit, operand))))
    report (self->unit, get_caret (operand), unit_printf (self->unit, "give it a '%s'", name),
            "this operand of '%s' has the type '%s'", form_get_word (form->form),
            unit_take_string (self->unit, clang_getTypeSpelling (operand->type)));
}

static void
check_subject_and_error (Checker *self, Node *node, const char *tag, const char *name)
{
  expect_type (self, node, node->children[0], tag, name);
  expect_type (self, node, node->children[1], "struct _GError **", "GError **");
}

static void
check_job (Checker *self, Node *node)
{
  if (node_strip (node_last_child (node))->kind != CXCursor_CallExpr)
    report (self->unit, node->first,
            "move the work into a function and call that, with casts and operators outside",
            "the operand of '%s' is not a call", form_get_word (node->form));
}

static guint
count_results (const Node *node)
{
  guint n = node->form == FORM_RESULT;

  if (node->is_unevaluated || is_use (node))
    return 0;
  FOR_EACH_CHILD (child, node)
    n += count_results (child);
  return n;
}

static guint
place_callbacks (Checker *self, const Node *call)
{
  guint n = 0;

  FOR_EACH_CHILD (argument, call)
    {
      Node *value = node_strip_casts (argument);

      if (value->form == FORM_READY)
        n += g_hash_table_add (self->placed, value);
    }
  return n;
}

static void
check_half (
    Checker *self, const Node *gio, Node *half, guint n_marks, const char *which, const char *mark)
{
  if (half->kind != CXCursor_CallExpr)
    report (self->unit, gio->first, "put casts and operators outside the await",
            "the %s half of 'aw_gio' is not a call", which);
  else if (node_is_async_call (half))
    report (self->unit, get_caret (half), "await an async function directly",
            "the %s half of 'aw_gio' calls an async function", which);
  else if (n_marks != 1)
    report (self->unit, get_caret (half),
            "write aw_gio (start (..., AW_READY), finish (..., AW_RESULT, ...))",
            "the %s half of 'aw_gio' has %s %s", which, n_marks == 0 ? "no" : "more than one",
            mark);
}

/* What is round AW_RESULT moves to a function of the task's, where nothing of this one is known. */
static void
check_moved (Checker *self, const Node *argument, const Node *node)
{
  bool is_local = node->kind == CXCursor_DeclRefExpr && node->name > self->root->name &&
                  node->name < argument->first;

  if (is_local || node_names_async_function (node) ||
      (form_needs_lowering (node->form) && node->form != FORM_RESULT))
    report (self->unit, node->first,
            "pass it as an argument of its own, or await this aw_gio in an async function",
            "'%s' is in one argument with AW_RESULT, which the task evaluates elsewhere",
            node->form != FORM_NONE ? form_get_word (node->form)
                                    : self->unit->tokens[node->first].text);
  else
    FOR_EACH_CHILD (child, node)
      check_moved (self, argument, child);
}

static void
check_gio (Checker *self, Node *node)
{
  Node *start = node_strip (node->children[0]);
  Node *finish = node_strip (node->children[1]);
  Node *operand;

  if (node_is_root (node_get_user (node, &operand)))
    FOR_EACH_CHILD (argument, finish)
      if (node_has_gio_placeholder (argument))
        check_moved (self, argument, argument);

  check_half (self, node, start, place_callbacks (self, start), "first", "AW_READY");
  check_half (self, node, finish, count_results (finish), "second", "AW_RESULT");
}

static void
check_owner (Checker *self, Node *node)
{
  Node *object = node->children[0];

  if (!self->is_async || !type_is_void (clang_getResultType (self->root->type)))
    report (self->unit, node->first,
            "an await could not know what to return: call it in the handler, and pass the "
            "cancellable down",
            "'aw_owner' outside an `async void` function");
  if (!type_is_pointer (object->type) || node_is_null (self->unit, object))
    report (self->unit, get_caret (object), "give it a window, a widget or another GObject",
            "the operand of 'aw_owner' is not an object");
}

static void
check_operands (Checker *self, Node *node)
{
  switch (node->form)
    {
    case FORM_START:
      check_start (self, node);
      break;
    case FORM_RUN_CANCELLABLE:
      check_subject_and_error (self, node, "struct _GCancellable *", "GCancellable *");
      check_job (self, node);
      break;
    case FORM_RUN:
      check_job (self, node);
      break;
    case FORM_GIO:
      check_gio (self, node);
      break;
    case FORM_JOIN:
    case FORM_TAKE:
      check_subject_and_error (self, node, "struct AwTask *", "AwTask *");
      break;
    case FORM_AWAITER:
      check_subject_and_error (self, node, "AwAwaiter", "AwAwaiter");
      break;
    case FORM_OWNER:
      check_owner (self, node);
      break;
    default:
      break;
    }
}

/* The words that mean something only to the form that is round them. */
static void
check_placeholder (Checker *self, Node *node, const Place *place)
{
  const char *home = NULL;

  if (node->form == FORM_OWN || node->form == FORM_ERROR)
    home = "it must be a whole argument of the call that aw_start starts";
  else if (node->form == FORM_READY)
    home = "it must be an argument of the first half of aw_gio";
  else if (node->form == FORM_RESULT && place->finishing == NULL)
    home = "it belongs in the second half of aw_gio";

  if (home != NULL && !g_hash_table_contains (self->placed, node))
    report (self->unit, node->first, home, "'%s' cannot stand here", form_get_word (node->form));
}

void
check_form (Checker *self, Node *node, const Place *place)
{
  if (node_is_awaitable (node) && !place->is_excused)
    check_awaitable_is_used (self, node);
  if (!form_needs_lowering (node->form))
    return;

  if (!has_its_operands (node))
    report_operand_count (self, node);
  else if (is_use (node) && place->is_static_initializer)
    report (self->unit, node->first, "assign the variable inside a function",
            "'%s' cannot initialize a static variable", form_get_word (node->form));
  else
    {
      if (is_use (node))
        check_use (self, node, place);
      if (!place->is_excused)
        check_placeholder (self, node, place);
      check_operands (self, node);
    }
}
