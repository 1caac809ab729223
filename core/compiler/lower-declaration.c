/* A declaration is split into one for each declarator when statements must come between them, or
 * when a variable must lose its cleanup attribute, its const or its place on the stack. */

#include "attributes.h"
#include "lowering.h"

static bool
loses_const (const Variable *variable)
{
  return variable->n_awaits > 0 && variable->member == NULL && type_is_const (variable->type);
}

static guint
find_specifier (const Unit *unit, const Node *statement, const char *words)
{
  for (guint i = statement->first; i <= statement->specifiers_last; i = token_skip (unit, i))
    if (token_is_any (unit, i, words))
      return i;
  return 0;
}

bool
declaration_must_split (const Function *self, const Node *statement)
{
  if (!self->is_async)
    return false;

  FOR_EACH_CHILD (child, statement)
    if (child->variable != NULL &&
        (child->variable->member != NULL || child->variable->cleanup != NULL ||
         loses_const (child->variable) || find_specifier (self->unit, statement, "register") != 0))
      return true;
  return statement->is_hoisted;
}

static void
enter_scope (Function *self, Variable *variable)
{
  if (variable != NULL && self->is_async)
    {
      function_track (self, variable);
      self->scope = variable;
    }
}

const char *
rewrite_declaration (Function *self, Node *statement)
{
  rewrite (self, statement);
  FOR_EACH_CHILD (child, statement)
    enter_scope (self, child->variable);
  return print_node (self, statement);
}

/* __attribute__ ((cleanup (f))) goes. In any other list, `unused` keeps its place. */
static void
strip_cleanup (Unit *unit, guint first, guint last)
{
  g_autoptr (GArray) names = find_attributes (unit, first, last);

  for (guint i = 0; i < names->len; i++)
    {
      guint name = g_array_index (names, guint, i);
      guint end = attribute_get_last (unit, name);

      if (!g_str_equal (attribute_get_name (unit, name), "cleanup"))
        continue;
      if (token_is (unit, name - 1, "(") && token_is (unit, end + 1, ")"))
        unit_edit (unit, name - 3, end + 2, "");
      else
        unit_edit (unit, name, end, "unused");
    }
}

/* struct s { … } a, b;   →   typedef struct s { … } aw_1;  aw_1 a;  aw_1 b; */
static void
name_defined_type (Function *self, Node *statement)
{
  Unit *unit = self->unit;
  guint brace = find_specifier (unit, statement, "{");
  guint first = find_specifier (unit, statement, "struct union enum");
  guint last = unit->tokens[brace].partner;
  const char *name;

  /* The same for a typeof, which may mention a name that the first declarator hides. */
  if (brace == 0)
    {
      for (first = statement->first; !token_is_typeof (unit, first);
           first = token_skip (unit, first))
        if (first > statement->specifiers_last || statement->n_children == 1)
          return;
      last = unit->tokens[first + 1].partner;
    }
  while (brace != 0 && token_is_attribute (unit, last + 1))
    last = unit->tokens[last + 2].partner;

  name = function_new_name (self, "aw");
  emit (self, "typedef %s %s G_GNUC_UNUSED;", unit_print (unit, first, last), name);
  unit_edit (unit, first, last, name);
}

/* The const of the variable itself is after the last star, or else among the specifiers. */
static const char *
print_declarator (Function *self, const Node *node)
{
  Unit *unit = self->unit;
  const Node *statement = node->parent;
  g_autoptr (GArray) struck = g_array_new (FALSE, FALSE, sizeof (guint));
  guint first = statement->first;
  guint last = statement->specifiers_last;
  char *text;

  for (guint i = node->first; i < node->name; i++)
    if (token_is (unit, i, "*"))
      {
        first = i;
        last = node->name - 1;
      }
  for (guint i = first; i <= last && node->variable != NULL && loses_const (node->variable);
       i = token_is (unit, i - 1, "*") || first != statement->first ? i + 1 : token_skip (unit, i))
    if (token_is_any (unit, i, "const __const __const__"))
      {
        unit_edit (unit, i, i, "");
        g_array_append_val (struck, i);
      }

  text = g_strconcat (unit_print (unit, statement->first, statement->specifiers_last), " ",
                      unit_print (unit, node->first, node->declarator_last), NULL);
  for (guint i = 0; i < struck->len; i++)
    unit->tokens[g_array_index (struck, guint, i)].edit = NULL;
  return g_strstrip ((char *) unit_take (unit, text));
}

/* The variable exists before its initializer runs. */
static void
initialize_in_place (Function *self, Node *node)
{
  Variable *variable = node->variable;

  function_track (self, variable);
  if (node->initializer != NULL)
    emit_assignment (self, variable->text, variable->type, lower_value (self, node->initializer));
  self->scope = variable;
}

static void
lower_declarator (Function *self, Node *node)
{
  Variable *variable = node->variable;
  bool is_pinned = variable != NULL && variable->member != NULL;
  const char *model = is_pinned ? unit_printf (self->unit, "%s__model", variable->member) : NULL;

  output_move_to (self->output, node->name);
  if (is_pinned && !pin_is_bytes (variable))
    {
      initialize_in_place (self, node);
      return;
    }

  if (is_pinned)
    unit_edit (self->unit, node->name, node->name, model);
  else
    rewrite_alone (self, node);

  if (node->initializer == NULL ||
      (node->is_hoisted && variable != NULL && variable->is_in_own_initializer))
    {
      emit (self, "%s;", print_declarator (self, node));
      if (is_pinned)
        emit (self, "AW_RESERVE (%s, %s);", variable->member, model);
      if (variable != NULL)
        initialize_in_place (self, node);
      return;
    }

  emit (self, "%s = %s;", print_declarator (self, node), lower_value (self, node->initializer));
  if (is_pinned)
    emit (self, "AW_PIN (%s, %s);", variable->member, model);
  enter_scope (self, variable);
}

void
lower_declaration (Function *self, Node *statement)
{
  Unit *unit = self->unit;
  guint keyword = find_specifier (unit, statement, "register");

  if (!declaration_must_split (self, statement))
    {
      emit (self, "%s", rewrite_declaration (self, statement));
      return;
    }

  FOR_EACH_CHILD (child, statement)
    FOR_EACH_CHILD (part, child)
      if (part != child->initializer)
        rewrite (self, part);

  if (keyword != 0)
    unit_edit (unit, keyword, keyword, "");
  name_defined_type (self, statement);
  strip_cleanup (unit, statement->first, statement->specifiers_last);

  FOR_EACH_CHILD (child, statement)
    if (node_is_declarator (child))
      {
        strip_cleanup (unit, child->first, child->declarator_last);
        lower_declarator (self, child);
        if (self->owes_owner_check)
          emit_owner_check (self);
      }
}
