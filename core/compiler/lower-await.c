#include "lowering.h"

/* The first argument of aw_gio's second half, if the first half spells its own alike. */
static const Node *
find_shared_receiver (const Unit *unit, const Node *gio)
{
  const Node *a = node_strip (gio->children[0])->children[1];
  const Node *b = node_strip (gio->children[1])->children[1];

  if (b == NULL || a->last - a->first != b->last - b->first || node_has_gio_placeholder (b))
    return NULL;
  for (guint i = 0; a->first + i <= a->last; i++)
    if (!token_is (unit, b->first + i, unit->tokens[a->first + i].text))
      return NULL;
  return b;
}

/* A function that is declared in a block has no name where we may have to call it. */
static bool
is_called_by_name (const Node *call)
{
  const Node *function = call_get_function (call);

  return function != NULL &&
         (node_is_async_call (call) ||
          clang_getCursorKind (clang_getCursorLexicalParent (
              clang_getCursorReferenced (function->cursor))) != CXCursor_FunctionDecl);
}

static void
add_call_operands (GPtrArray *operands, const Node *call, const Node *except)
{
  for (guint i = is_called_by_name (call); i < call->n_children; i++)
    if (call->children[i] != except && !node_has_gio_placeholder (call->children[i]))
      g_ptr_array_add (operands, call->children[i]);
}

/* The call that starts it, or NULL. */
static Node *
get_call (Node *awaitable)
{
  if (awaitable->form == FORM_GIO)
    return node_strip (awaitable->children[0]);
  if (node_is_job (awaitable))
    return node_strip (node_last_child (awaitable));
  return awaitable->form == FORM_NONE ? awaitable : NULL;
}

GPtrArray *
awaitable_get_operands (const Unit *unit, Node *awaitable, bool with_finish)
{
  GPtrArray *operands = g_ptr_array_new ();
  const Node *call = get_call (awaitable);
  const Node *receiver =
      awaitable->form == FORM_GIO ? find_shared_receiver (unit, awaitable) : NULL;

  if (call != NULL)
    add_call_operands (operands, call, NULL);
  /* Each half converts a number in its own way. */
  if (call != NULL && receiver != NULL && !type_is_pointer (call->children[1]->type))
    operands->pdata[!is_called_by_name (call)] = node_strip_conversions (call->children[1]);
  if (call == NULL || awaitable->form == FORM_RUN_CANCELLABLE)
    {
      g_ptr_array_add (operands, awaitable->children[0]);
      g_ptr_array_add (operands, awaitable->children[1]);
    }
  if (with_finish && awaitable->form == FORM_GIO)
    add_call_operands (operands, node_strip (awaitable->children[1]), receiver);
  return operands;
}

GPtrArray *
root_get_operands (const Unit *unit, Node *root)
{
  GPtrArray *operands = awaitable_get_operands (unit, node_strip (root->children[0]), true);

  if (root->n_children == 3)
    g_ptr_array_add (operands, root->children[1]);
  return operands;
}

const char *
awaitable_get_title (const Unit *unit, Node *awaitable)
{
  const Node *call = get_call (awaitable);

  if (call == NULL)
    return form_get_word (awaitable->form);

  /* The last name in `self->klass->load`. */
  for (guint i = call->children[0]->last; i > call->first; i--)
    if (unit->tokens[i].kind == LEXEME_NAME)
      return unit->tokens[i].text;
  return unit->tokens[call->first].text;
}

const char *
print_entry_call (Function *self, Node *awaitable)
{
  Unit *unit = self->unit;
  const Node *callee = awaitable->children[0];
  const char *arguments = "";
  const char *entry;

  if (awaitable->form != FORM_NONE)
    entry = outline_entry (self, awaitable, &arguments);
  else if (is_called_by_name (awaitable))
    entry = declare_entry (self, clang_getCursorReferenced (call_get_function (awaitable)->cursor),
                           callee->first);
  else
    entry = unit_printf (unit, "AW_AS_FUNCTION (%s, %s)",
                         describe_entry (self, type_get_function (callee->type), "", callee->first),
                         print_node (self, callee));

  if (awaitable->form == FORM_NONE && awaitable->n_children > 1)
    arguments =
        unit_printf (unit, ", %s", unit_print (unit, callee->last + 2, awaitable->last - 1));
  return unit_printf (unit, "%s (aw_chain%s)", entry, arguments);
}

const char *
describe_type (Function *self, CXType type, const char *name)
{
  g_autofree char *canonical = quote_string (type_get_canonical_name (self->unit, type));

  return unit_printf (self->unit, "AW_TYPE_INIT (%s, %s, TRUE)", name, canonical);
}

/* A value that is not wanted is declared all the same: it may be boxed, or warn if unused. */
static const char *
emit_result (Function *self, CXType type, const char *call, bool wants_value)
{
  const char *name;

  if (type_is_void (type))
    {
      emit (self, "%s;", call);
      return NULL;
    }

  name = emit_temporary (self, type, call);
  if (!wants_value)
    emit (self, "(void) %s;", name);
  return name;
}

static const char *
await_entry (Function *self, Node *awaitable, Site site, bool wants_value)
{
  const char *call = print_entry_call (self, awaitable);
  CXType type = awaitable->type;

  /* Only a large value is boxed, and must be collected. */
  if (type_is_void (type) || (!wants_value && type_is_scalar (type)))
    emit (self, "%s;", call);
  else
    {
      site.result = function_new_name (self, "aw");
      emit (self, "%s = %s;",
            declare (self->unit, function_name_type (self, type, site.token), site.result), call);
    }

  function_add_site (self, site);
  if (site.result != NULL)
    function_track_temporary (self, site.result, type);
  return site.result;
}

static void
fill_placeholders (Function *self, const Node *node, const char *handle)
{
  FOR_EACH_CHILD (operand, node)
    {
      if (operand->form == FORM_READY)
        replace_node (self, operand, "aw_gio_ready");
      else if (operand->form == FORM_READY_DATA)
        replace_node (self, operand, handle);
      else if (operand->form == FORM_RESULT)
        replace_node (self, operand, unit_printf (self->unit, "aw_gio_get_result (%s)", handle));
      else if (operand->form != FORM_GIO)
        fill_placeholders (self, operand, handle);
    }
}

static const char *
await_gio (Function *self, Node *awaitable, Site site, bool wants_value)
{
  const Node *start = node_strip (awaitable->children[0]);
  const Node *finish = node_strip (awaitable->children[1]);
  const Node *receiver = find_shared_receiver (self->unit, awaitable);
  const char *handle = function_new_name (self, "aw");
  const char *result;

  fill_placeholders (self, start, handle);
  fill_placeholders (self, finish, handle);
  /* In a wrapper, the operands of both halves have become parameters. */
  FOR_EACH_CHILD (operand, finish)
    if (operand == receiver)
      replace_node (self, operand, print_node (self, start->children[1]));
    else if (self->is_written_by_user)
      rewrite (self, operand);

  emit (self, "AwGioCall *%s = aw_gio_begin (aw_chain);", handle);
  function_track_temporary (self, handle, (CXType){ 0 });
  emit (self, "%s;", print_node (self, start));
  emit (self, "aw_gio_wait (aw_chain, %s);", handle);
  function_add_site (self, site);
  result = emit_result (self, finish->type, print_node (self, finish), wants_value);
  emit (self, "aw_gio_end (%s);", handle);
  return result;
}

/* The type as the source spells it, since it may be local. */
static const char *
name_stated_type (Function *self, const Node *awaitable)
{
  Unit *unit = self->unit;
  const char *name = type_get_value_name (unit, awaitable->type, self->scopes->local_names);
  guint open = awaitable->children[2]->first;

  if (name != NULL || !self->is_written_by_user)
    return function_name_type (self, awaitable->type, awaitable->first);

  while (!token_is_typeof (unit, open - 1))
    open++;
  return unit_printf (unit, "AW_VALUE_TYPE %s",
                      unit_print (unit, open, unit->tokens[open].partner));
}

/* aw_join, aw_take and aw_awaiter. */
static const char *
await_subject (Function *self, Node *awaitable, Site site)
{
  const char *word = form_get_word (awaitable->form);
  const char *subject = print_node (self, awaitable->children[0]);
  const char *type_name = name_stated_type (self, awaitable);
  const char *type = function_new_name (self, "aw");
  const char *result = type_is_void (awaitable->type) ? NULL : function_new_name (self, "aw");

  emit (self, "%s_wait (aw_chain, %s);", awaitable->form == FORM_TAKE ? "aw_join" : word, subject);
  function_add_site (self, site);

  emit (self, "static const AwType %s = %s;", type,
        describe_type (self, awaitable->type, type_name));
  if (result != NULL)
    {
      emit (self, "%s;", declare (self->unit, type_name, result));
      function_track_temporary (self, result, awaitable->type);
    }
  emit (self, "%s_finish (aw_chain, %s, &%s, %s%s, %s);", word, subject, type,
        result != NULL ? "(void *) &" : "", result != NULL ? result : "NULL",
        print_node (self, awaitable->children[1]));
  return result;
}

bool
awaitable_has_entry (const Node *awaitable)
{
  return awaitable->form == FORM_NONE || node_is_job (awaitable);
}

const char *
emit_await (Function *self, Node *awaitable, Site site, bool wants_value)
{
  site.awaited = awaitable_get_title (self->unit, awaitable);
  output_move_to (self->output, site.token);
  if (awaitable_has_entry (awaitable))
    return await_entry (self, awaitable, site, wants_value);
  if (awaitable->form == FORM_GIO)
    return await_gio (self, awaitable, site, wants_value);
  return await_subject (self, awaitable, site);
}

void
emit_owner_check (Function *self)
{
  self->owes_owner_check = false;
  emit (self, "if (aw_owner_is_closed (aw_owners)) goto %s;", get_exit_label (self));
}

/* Such a result is stored before the owner is asked, so that the local's cleanup frees it. */
static bool
is_stored_in_local (const Unit *unit, Node *node)
{
  Node *user = node_get_user (node, &node);

  while (user->kind == CXCursor_CStyleCastExpr)
    user = node_get_user (user, &node);
  if (user->kind == CXCursor_VarDecl)
    return true;
  if (!node_is_binary (unit, user, "=") || node != user->children[1])
    return false;

  node = node_get_whole (unit, user->children[0]);
  return node->kind == CXCursor_DeclRefExpr && node->variable != NULL &&
         !user->children[0]->has_effects;
}

const char *
lower_await (Function *self, Node *node, bool wants_value)
{
  Node *awaitable = node_strip (node->children[0]);
  g_autoptr (GPtrArray) operands = awaitable_get_operands (self->unit, awaitable, false);
  Site site = { .token = node->first, .flags = node->form == FORM_AWAIT ? "0" : "AW_SITE_POOL" };
  const char *result;

  lower_operands (self, operands, !awaitable_has_entry (awaitable));
  result = emit_await (self, awaitable, site, wants_value);

  self->owes_owner_check = self->scopes->has_owner;
  if (self->owes_owner_check && !is_stored_in_local (self->unit, node))
    emit_owner_check (self);
  return result != NULL ? result : "((void) 0)";
}
