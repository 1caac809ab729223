#include "lowering.h"

#include <string.h>

/* What a loop has, of   for (init; condition; step) body   and its kin. */
typedef struct
{
  Node *init;
  Node *condition;
  Node *step;
  Node *body;
} Loop;

static bool
is_jump (const Node *node)
{
  return node != NULL && (node->kind == CXCursor_ReturnStmt || node->kind == CXCursor_GotoStmt ||
                          node->kind == CXCursor_BreakStmt || node->kind == CXCursor_ContinueStmt);
}

static void
move_to (Function *self, guint token, bool keeps_hints)
{
  const char *pragmas = self->unit->tokens[token].pragmas;

  output_move_to (self->output, token);
  if (pragmas != NULL && (keeps_hints || strstr (pragmas, "diagnostic") != NULL))
    output_add (self->output, pragmas);
}

/* No goto may enter the scope of a variable-length array, so that ends before the cleanups do. */
static bool
needs_own_block (const Function *self, const Node *node)
{
  if (node->kind == CXCursor_DeclStmt && self->is_async)
    FOR_EACH_CHILD (child, node)
      if (node_is_declarator (child) && type_is_variably_modified (child->type))
        return true;
  return false;
}

static void
lower_items (Function *self, const Node *block, guint first)
{
  for (guint i = first; i < block->n_children; i++)
    {
      Mark mark = function_mark (self);

      if (!needs_own_block (self, block->children[i]))
        {
          lower_statement (self, block->children[i]);
          continue;
        }

      output_open (self->output);
      lower_statement (self, block->children[i]);
      lower_items (self, block, i + 1);
      emit_scope_end (self, mark, true);
      output_close (self->output, "}");
      break;
    }
  if (first == 0)
    move_to (self, block->last, true);
}

/* The statement, in a scope of its own but with no braces. */
static void
lower_contents (Function *self, Node *node)
{
  Mark mark = function_mark (self);
  bool is_block = node->kind == CXCursor_CompoundStmt;

  if (is_block)
    lower_items (self, node, 0);
  else
    lower_statement (self, node);
  emit_scope_end (self, mark, !is_jump (is_block ? node_last_child (node) : node));
}

static void
lower_block (Function *self, Node *node)
{
  output_open (self->output);
  lower_contents (self, node);
  output_close (self->output, "}");
}

static void
lower_body (Function *self, Node *node)
{
  output_indent (self->output, 2);
  if (node_is_expression (node) && !node->is_hoisted &&
      self->unit->tokens[node->first].pragmas == NULL)
    lower_statement (self, node);
  else
    lower_block (self, node);
  output_indent (self->output, -2);
}

static void
lower_if (Function *self, Node *node)
{
  for (const char *keyword = "if";; keyword = "else if")
    {
      emit (self, "%s (%s)", keyword, lower_value (self, node->children[0]));
      lower_body (self, node->children[1]);

      node = node->children[2];
      if (node == NULL || node->kind != CXCursor_IfStmt || node->children[0]->is_hoisted)
        break;
      output_move_to (self->output, node->first);
    }

  if (node != NULL)
    {
      output_add_layout (self->output, "else");
      lower_body (self, node);
    }
}

static void
lower_switch (Function *self, Node *node)
{
  Target *outer = self->break_target;

  emit (self, "switch (%s)", lower_value (self, node->children[0]));
  self->break_target = &(Target){ .scope = self->scope };
  lower_body (self, node->children[1]);
  self->break_target = outer;
}

/* libclang leaves out the parts of a `for` that are missing, so semicolons tell which is which. */
static Loop
take_loop_apart (const Unit *unit, Node *node)
{
  Loop loop = { .body = node->children[node->kind == CXCursor_DoStmt ? 0 : node->n_children - 1] };
  Node **parts[] = { &loop.init, &loop.condition, &loop.step };
  guint token = node->first + 2;
  guint part = 0;

  if (node->kind != CXCursor_ForStmt)
    loop.condition = node->children[node->kind == CXCursor_DoStmt];
  else
    for (guint i = 0; i + 1 < node->n_children; i++)
      {
        for (; token < node->children[i]->first; token = token_skip (unit, token))
          part += token_is (unit, token, ";");
        *parts[part] = node->children[i];
      }
  return loop;
}

static const char *
print_part (Function *self, Node *node)
{
  return node != NULL ? unit_printf (self->unit, " %s", lower_value (self, node)) : "";
}

static void
emit_loop_test (Function *self, Node *condition)
{
  Mark mark = function_mark (self);

  if (condition == NULL)
    return;

  output_move_to (self->output, condition->first);
  emit (self, "if (!(%s)) break;", lower_value (self, condition));
  function_leave_scope (self, mark);
}

/* for (; c; s) body   →   for (;;) { if (!(c)) break;  body  aw_continue: s; } */
static void
lower_unrolled_header (Function *self, Node *node, Loop loop)
{
  Mark mark = function_mark (self);
  Target *target = self->continue_target;

  target->label = node->kind != CXCursor_WhileStmt ? function_new_name (self, "aw_continue") : NULL;
  emit (self, "for (;;)");
  output_open_body (self->output);
  if (node->kind != CXCursor_DoStmt)
    emit_loop_test (self, loop.condition);
  lower_block (self, loop.body);

  if (target->is_used && target->label != NULL)
    output_add_label (self->output, unit_printf (self->unit, "%s:;", target->label));
  if (node->kind == CXCursor_DoStmt)
    emit_loop_test (self, loop.condition);
  if (loop.step != NULL)
    lower_statement (self, loop.step);
  function_leave_scope (self, mark);
  output_close_body (self->output);
}

static void
lower_kept_header (Function *self, Node *node, Loop loop, const char *init)
{
  if (node->kind == CXCursor_DoStmt)
    emit (self, "do");
  else if (node->kind == CXCursor_WhileStmt)
    emit (self, "while (%s)", lower_value (self, loop.condition));
  else
    emit (self, "for (%s%s;%s)", init, print_part (self, loop.condition),
          print_part (self, loop.step));

  lower_body (self, loop.body);
  if (node->kind == CXCursor_DoStmt)
    {
      g_assert (loop.condition != NULL);
      output_move_to (self->output, loop.condition->first);
      emit (self, "while (%s);", lower_value (self, loop.condition));
    }
}

static void
lower_loop (Function *self, Node *node)
{
  Loop loop = take_loop_apart (self->unit, node);
  Target *outer[] = { self->break_target, self->continue_target };
  Mark mark = function_mark (self);
  bool is_unrolled = (loop.condition != NULL && loop.condition->is_hoisted) ||
                     (loop.step != NULL && loop.step->is_hoisted);
  bool declares = loop.init != NULL && loop.init->kind == CXCursor_DeclStmt;
  bool init_moves = loop.init != NULL && (is_unrolled || loop.init->is_hoisted ||
                                          (declares && declaration_must_split (self, loop.init)));
  const char *init = ";";
  Target targets[2];

  move_to (self, node->first, !node->is_hoisted && !init_moves);
  if (init_moves)
    {
      output_open (self->output);
      lower_statement (self, loop.init);
    }
  else if (loop.init != NULL)
    init = declares ? rewrite_declaration (self, loop.init)
                    : unit_printf (self->unit, "%s;", lower_value (self, loop.init));

  targets[0] = targets[1] = (Target){ .scope = self->scope };
  self->break_target = &targets[0];
  self->continue_target = &targets[1];
  function_begin_loop (self);
  if (is_unrolled)
    lower_unrolled_header (self, node, loop);
  else
    lower_kept_header (self, node, loop, init);
  function_end_loop (self);
  self->break_target = outer[0];
  self->continue_target = outer[1];

  emit_scope_end (self, mark, true);
  if (init_moves)
    output_close (self->output, "}");
}

static void
lower_labelled (Function *self, Node *node)
{
  Node *statement = node_last_child (node);
  /* If none is written, the colon stands for it. */
  bool is_bare = token_is (self->unit, statement->first, ":");
  bool needs_statement = is_bare || statement->is_hoisted || statement->kind == CXCursor_DeclStmt ||
                         self->unit->tokens[statement->first].pragmas != NULL;

  for (guint i = 0; i + 1 < node->n_children; i++)
    rewrite (self, node->children[i]);
  self->n_labels += node->kind == CXCursor_LabelStmt;
  output_add_label (self->output,
                    unit_printf (self->unit, "%s%s",
                                 unit_print (self->unit, node->first, statement->first - !is_bare),
                                 needs_statement ? ";" : ""));
  if (!is_bare)
    lower_statement (self, statement);
}

static void
lower_break_or_continue (Function *self, const Node *node)
{
  Target *target = node->kind == CXCursor_BreakStmt ? self->break_target : self->continue_target;

  emit_cleanups (self, target->scope);
  target->is_used = true;
  if (target->label != NULL)
    emit (self, "goto %s;", target->label);
  else
    emit (self, "%s;", print_node (self, node));
}

static void
lower_goto (Function *self, const Node *node)
{
  const Node *label = g_hash_table_lookup (self->scopes->labels, GUINT_TO_POINTER (node->name));

  emit_cleanups (self, label->scope);
  emit (self, "%s;", print_node (self, node));
}

static void
lower_return (Function *self, const Node *node)
{
  Node *value = node->children[0];

  if (value != NULL && type_is_void (self->result_type))
    lower_effect (self, value);
  else if (value != NULL)
    emit_assignment (self, "aw_result", self->result_type, lower_operand (self, value));
  self->has_result |= !type_is_void (self->result_type);

  if (node != self->final_statement)
    emit (self, "goto %s;", get_exit_label (self));
}

void
lower_statement (Function *self, Node *node)
{
  if (node_is_loop (node))
    {
      lower_loop (self, node);
      return;
    }

  move_to (self, node->first, true);
  if (node == self->value_statement)
    emit_assignment (self, self->value_place, node->type, lower_operand (self, node));
  else if (node_is_expression (node))
    lower_effect (self, node);
  else if (node->kind == CXCursor_CompoundStmt)
    lower_block (self, node);
  else if (node->kind == CXCursor_DeclStmt)
    lower_declaration (self, node);
  else if (node->kind == CXCursor_IfStmt)
    lower_if (self, node);
  else if (node->kind == CXCursor_SwitchStmt)
    lower_switch (self, node);
  else if (node->kind == CXCursor_LabelStmt || node->kind == CXCursor_CaseStmt ||
           node->kind == CXCursor_DefaultStmt)
    lower_labelled (self, node);
  else if (node->kind == CXCursor_BreakStmt || node->kind == CXCursor_ContinueStmt)
    lower_break_or_continue (self, node);
  else if (node->kind == CXCursor_GotoStmt)
    lower_goto (self, node);
  else if (node->kind == CXCursor_ReturnStmt && self->is_async)
    lower_return (self, node);
  else if (node->kind == CXCursor_UnexposedStmt && node->n_children == 1)
    /* Its attributes are hints, such as fallthrough, that would no longer be in the right place. */
    lower_statement (self, node->children[0]);
  else
    {
      rewrite (self, node);
      emit (self, node->kind == CXCursor_NullStmt ? "%s" : "%s;", print_node (self, node));
    }
}

void
lower_function_body (Function *self, Node *body)
{
  const Node *last = node_last_child (body);

  while (last != NULL && last->kind == CXCursor_LabelStmt)
    last = node_last_child (last);
  if (last != NULL && last->kind == CXCursor_ReturnStmt)
    self->final_statement = last;

  lower_items (self, body, 0);
  if (self->is_async)
    emit_function_end (self, body->first,
                       self->final_statement == NULL && !type_is_void (self->result_type));
}
