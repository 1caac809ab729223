#include "lower.h"

#include "lowering.h"

static bool
has_our_words (const Node *node)
{
  if (form_needs_lowering (node->form) || node_names_async_function (node))
    return true;

  FOR_EACH_CHILD (child, node)
    if (has_our_words (child))
      return true;
  return false;
}

/* It would be declared and never defined. Entries are declared where they are first needed. */
static bool
is_static_prototype (const Node *node)
{
  return node->kind == CXCursor_FunctionDecl && type_is_async (node->type) &&
         !clang_isCursorDefinition (node->cursor) &&
         clang_getCursorLinkage (node->cursor) == CXLinkage_Internal;
}

bool
needs_lowering (const Node *declaration)
{
  return node_is_async_definition (declaration) || is_static_prototype (declaration) ||
         has_our_words (declaration);
}

static void
keep_function_name (Function *self, const Node *body)
{
  for (guint i = body->first; i < body->last; i++)
    if (token_is_any (self->unit, i, "__func__ __FUNCTION__ __PRETTY_FUNCTION__"))
      unit_edit (self->unit, i, i, unit_printf (self->unit, "\"%s\"", self->name));
    else if (token_is (self->unit, i, "__builtin_FUNCTION"))
      unit_edit (self->unit, i, i + 2,
                 unit_printf (self->unit, "((const char *) \"%s\")", self->name));
}

static void
lower_async_function (Function *self, Node *node)
{
  Node *body = node_last_child (node);
  bool is_static = clang_getCursorLinkage (node->cursor) == CXLinkage_Internal;

  self->is_written_by_user = true;
  self->result_type = clang_getResultType (node->type);
  self->parameters = (Variable **) self->scopes->variables->pdata;
  self->n_parameters = MAX (clang_Cursor_getNumArguments (node->cursor), 0);
  self->parameter_types = unit_alloc (self->unit, self->n_parameters * sizeof (char *));
  for (guint i = 0; i < self->n_parameters; i++)
    self->parameter_types[i] = function_name_type (self, self->parameters[i]->type,
                                                   self->parameters[i]->declaration->name);

  declare_entry (self, node->cursor, node->name);
  keep_function_name (self, body);
  pins_choose (self, body);
  self->shortcut = shortcut_pays (self, body) ? body : NULL;
  machine_begin (self, node->name);
  lower_function_body (self, body);
  machine_end (self, is_static ? "static inline" : "inline", node->name, body->last);
}

static void
lower_plain_function (Function *self, Node *node)
{
  Node *body = node_last_child (node);
  guint first = self->unit->tokens[node->name].top;

  output_move_to (self->output, first);
  output_add (self->output, unit_print (self->unit, first, body->first - 1));
  output_move_to (self->output, body->first);
  output_open_function (self->output);
  lower_function_body (self, body);
  output_close_function (self->output);
}

void
lower (Unit *unit, Node *const *declarators, Scopes *const *scopes, guint n)
{
  Output *output = output_new (unit);
  Function file = { .unit = unit };
  Rewrite result = { .first = unit->tokens[declarators[0]->name].top };
  bool is_printed = true;

  for (result.last = result.first;
       result.last + 2 < unit->n_tokens && unit->tokens[result.last + 1].top == result.first;)
    result.last++;

  output_move_to (output, result.first);
  output_add_layout (output, "AW_BEGIN_GENERATED");
  file.before = output_reserve (output);
  file.output = output_reserve (output);
  file.after = output_reserve (output);
  output_add_layout (output, "AW_END_GENERATED");

  for (guint i = 0; i < n; i++)
    {
      Node *node = declarators[i];
      g_autoptr (Function) self = NULL;

      file.scopes = scopes[i];
      self = function_new (&file, file.output, unit->tokens[node->name].text);
      is_printed &= node->kind != CXCursor_FunctionDecl ||
                    !(clang_isCursorDefinition (node->cursor) || is_static_prototype (node));

      if (node_is_async_definition (node))
        lower_async_function (self, node);
      else if (node->kind == CXCursor_FunctionDecl && clang_isCursorDefinition (node->cursor))
        lower_plain_function (self, node);
      else if (is_static_prototype (node))
        declare_entry (self, node->cursor, node->name);
      else
        rewrite (self, node);
    }

  if (is_printed)
    output_add (file.output, unit_print (unit, result.first, result.last));
  result.text = output_print (output);
  g_array_append_val (unit->rewrites, result);
}
