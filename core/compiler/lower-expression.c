/* An await becomes statements before the expression that held it, and its value a temporary. All
 * that C, or our rule of left to right, evaluates earlier is put into temporaries first. */

#include "lowering.h"

/* Only for these do libclang and every compiler surely agree. Naming the converted type also gives
 * a bit-field its promotion; but gcc calculates with one wider than int in its own width. */
static const char *
name_plain_type (Function *self, CXType type)
{
  if (type_is_integer (type) ? self->scopes->has_wide_bit_fields : !type_is_pointer (type))
    return NULL;
  return type_get_value_name (self->unit, type, self->scopes->local_names);
}

static void
emit_declaration (Function *self, CXType type, const char *name, const char *value)
{
  const char *type_name = name_plain_type (self, type);

  if (type_name != NULL)
    emit (self, "%s = %s;", declare (self->unit, type_name, name), value);
  else
    emit (self, type_is_integer (type) ? "__auto_type %s = +(%s);" : "__auto_type %s = %s;", name,
          value);
}

const char *
emit_temporary (Function *self, CXType type, const char *value)
{
  const char *name = function_new_name (self, "aw");

  emit_declaration (self, type, name, value);
  function_track_temporary (self, name, type);
  return name;
}

void
emit_assignment (Function *self, const char *place, CXType type, const char *value)
{
  if (type_is_scalar (type) && !type_is_const (type) && *value != '{')
    emit (self, "%s = %s;", place, value);
  else
    emit (self, "AW_INITIALIZE (%s, %s);", place, value);
}

static const char *
emit_pinned_temporary (Function *self, Node *node, const char *value)
{
  Variable *variable = unit_alloc (self->unit, sizeof (Variable));
  const char *type_name = name_plain_type (self, node->type);
  CXType unconverted = node_strip_conversions (node)->type;

  variable->text = function_new_name (self, "aw");
  variable->type = type_is_scalar (unconverted) &&
                           clang_Type_getSizeOf (unconverted) > clang_Type_getSizeOf (node->type)
                       ? unconverted
                       : node->type;
  pins_add (self, variable, type_name);

  if (type_name != NULL)
    emit (self, "%s = %s;", variable->text, value);
  else
    {
      emit_declaration (self, node->type, unit_printf (self->unit, "%s__model", variable->member),
                        value);
      emit (self, "AW_PIN (%s, %s__model);", variable->member, variable->member);
    }
  return variable->text;
}

static void
keep_value (Function *self, Node *node, guint n_awaits_ahead)
{
  const char *value = lower_operand (self, node);

  if (n_awaits_ahead > MAX_SAVES)
    value = emit_pinned_temporary (self, node, value);
  else if (!function_is_temporary (self, value))
    value = emit_temporary (self, node->type, value);
  replace_node (self, node, value);
}

static bool
is_vector_element_base (const Node *node)
{
  return node->parent->kind == CXCursor_ArraySubscriptExpr && type_is_vector (node->type);
}

void
lower_operands (Function *self, GPtrArray *operands, bool keep)
{
  guint n_awaits_ahead = 0;
  guint last_effect = 0;
  guint last_variable = 0;

  for (guint i = 0; i < operands->len; i++)
    {
      const Node *node = operands->pdata[i];

      n_awaits_ahead += node->n_awaits;
      last_effect = node->has_effects ? i : last_effect;
      last_variable = node->is_constant ? last_variable : i;
    }

  for (guint i = 0; i < operands->len; i++)
    {
      Node *node = operands->pdata[i];

      n_awaits_ahead -= node->n_awaits;
      if (!node->is_constant && !is_vector_element_base (node) &&
          (keep || i < last_effect || (node->has_effects && i < last_variable)))
        keep_value (self, node, n_awaits_ahead);
      else
        replace_node (self, node, lower_value (self, node));
    }
}

static bool
is_initializer_part (const Unit *unit, const Node *node)
{
  return node->kind == CXCursor_InitListExpr ||
         (node->kind == CXCursor_UnexposedExpr && node->parent->kind == CXCursor_InitListExpr &&
          (token_is_any (unit, node->first, ". [") || token_is (unit, node->first + 1, ":")));
}

static void
collect_operands (Function *self, Node *node, GPtrArray *operands)
{
  FOR_EACH_CHILD (child, node)
    if (child->is_unevaluated || !node_is_expression (child))
      rewrite (self, child);
    else if (is_initializer_part (self->unit, child))
      collect_operands (self, child, operands);
    else
      g_ptr_array_add (operands, child);
}

/* The statements of an operand that may not be evaluated. What is left of it stays in its place,
 * where the operator skips it in turn. A goto, and not a block, keeps its temporaries in scope:
 *
 *   a && await (b)   →   t = a;  if (!t) goto skip;  u = await (b);  skip:  t && u
 */
static void
lower_unless (Function *self, const char *is_skipped, Node *node)
{
  const char *label = node->is_hoisted ? function_new_name (self, "aw_skip") : NULL;

  if (label != NULL)
    emit (self, "if (%s) goto %s;", is_skipped, label);
  replace_node (self, node, lower_value (self, node));
  if (label != NULL)
    output_add_label (self->output, unit_printf (self->unit, "%s:;", label));
}

/* a && b, a || b, a ?: b and a ? b : c. */
static void
lower_conditional (Function *self, Node *node)
{
  Node *condition = node->children[0];
  const char *value;
  const char *negated;
  bool runs_if_true = !node_is_binary (self->unit, node, "|| ?");

  if (condition->is_constant ||
      !(node->children[1]->is_hoisted || node_last_child (node)->is_hoisted))
    replace_node (self, condition, lower_value (self, condition));
  else
    keep_value (self, condition, node->n_awaits - condition->n_awaits);

  value = print_node (self, condition);
  negated = unit_printf (self->unit, condition->is_constant ? "!(%s)" : "!%s", value);
  lower_unless (self, runs_if_true ? negated : value, node->children[1]);
  if (node->n_children == 3)
    lower_unless (self, value, node->children[2]);
}

/* The compiler is asked which it chooses:   _Generic (x, int: 0, default: 1) */
static void
lower_selection (Function *self, Node *node)
{
  rewrite (self, node->children[0]);
  for (guint i = 1; i < node->n_children; i++)
    {
      g_autoptr (GString) is_skipped = g_string_new (NULL);
      guint from = node->first;

      for (guint j = 1; j < node->n_children && node->children[i]->is_hoisted; j++)
        {
          g_string_append_printf (is_skipped, "%s %d",
                                  unit_print (self->unit, from, node->children[j]->first - 1),
                                  j != i);
          from = node->children[j]->last + 1;
        }
      lower_unless (self, g_string_append_c (is_skipped, ')')->str, node->children[i]);
    }
}

/* The right side comes first, so that `total += await (f ())` loses no update. */
static const char *
lower_assignment (Function *self, Node *node)
{
  Node *left = node->children[0];
  Node *right = node->children[1];

  if (right->is_constant ||
      (!left->has_effects && node_get_whole (self->unit, left)->kind == CXCursor_DeclRefExpr))
    replace_node (self, right, lower_value (self, right));
  else
    keep_value (self, right, left->n_awaits);
  replace_node (self, left, lower_value (self, left));

  if (!self->owes_owner_check)
    return print_node (self, node);

  emit (self, "%s;", print_node (self, node));
  emit_owner_check (self);
  return print_node (self, left);
}

static const char *
lower_statement_expression (Function *self, Node *node, bool wants_value)
{
  const Node *outer_statement = self->value_statement;
  const char *outer_place = self->value_place;
  const char *value = "((void) 0)";

  if (wants_value && !type_is_void (node->type))
    {
      value = function_new_name (self, "aw");
      emit (self, "%s;",
            declare (self->unit, function_name_type (self, node->type, node->first), value));
      function_track_temporary (self, value, node->type);
      self->value_statement = block_get_value (node->children[0]);
      self->value_place = value;
    }

  lower_statement (self, node->children[0]);
  self->value_statement = outer_statement;
  self->value_place = outer_place;
  return value;
}

static const char *
lower_hoisted (Function *self, Node *node)
{
  const Unit *unit = self->unit;

  if (node_is_await (node))
    return lower_await (self, node, true);
  if (node->kind == CXCursor_StmtExpr)
    return lower_statement_expression (self, node, true);
  if (node_is_assignment (unit, node))
    return lower_assignment (self, node);
  if (node_is_binary (unit, node, ","))
    {
      lower_effect (self, node->children[0]);
      return lower_value (self, node->children[1]);
    }

  if (node->kind == CXCursor_ConditionalOperator || node_is_binary (unit, node, "&& || ?"))
    lower_conditional (self, node);
  else if (node_is_selection (unit, node))
    lower_selection (self, node);
  else
    {
      g_autoptr (GPtrArray) operands =
          node_is_root (node) ? root_get_operands (unit, node) : g_ptr_array_new ();

      if (!node_is_root (node))
        collect_operands (self, node, operands);
      lower_operands (self, operands, false);
    }
  return NULL;
}

const char *
lower_value (Function *self, Node *node)
{
  if (!node->is_hoisted)
    rewrite (self, node);
  else
    {
      const char *text = lower_hoisted (self, node);

      if (text != NULL)
        replace_node (self, node, text);
      rewrite_alone (self, node);
    }
  return print_node (self, node);
}

const char *
lower_operand (Function *self, Node *node)
{
  const char *text = lower_value (self, node);

  return node_is_binary (self->unit, node_strip_conversions (node), ",")
             ? unit_printf (self->unit, "(%s)", text)
             : text;
}

void
lower_effect (Function *self, Node *node)
{
  const Unit *unit = self->unit;
  Node *inner = node_strip_casts (node);

  while (node_is_unary (unit, inner, "__extension__"))
    inner = node_strip_casts (inner->children[0]);

  if (!node->is_hoisted)
    emit (self, node->has_effects || !node_is_expression (node->parent) ? "%s;" : "(void) (%s);",
          lower_value (self, node));
  else if (node_is_await (inner))
    lower_await (self, inner, false);
  else if (inner->kind == CXCursor_StmtExpr)
    lower_statement_expression (self, inner, false);
  else if (node_is_binary (unit, inner, ","))
    {
      lower_effect (self, inner->children[0]);
      lower_effect (self, inner->children[1]);
    }
  else if (node_strip (node)->kind == CXCursor_CallExpr ||
           (node_is_assignment (unit, node) && !self->scopes->has_owner))
    emit (self, "%s;", lower_value (self, node));
  else
    emit (self, "(void) (%s);", lower_value (self, node));
}
