/* Most locals are copied into a frame at an await. One whose address may be held must not move, so
 * it lives in a block that is allocated at the function's entry: a goto may skip its declaration.
 */

#include "attributes.h"
#include "diagnostics.h"
#include "function.h"

#include <string.h>

/* So many variables may each be saved at any number of awaits. Further ones are pinned. */
#define MAX_LONG_LIVED 16

static bool
is_parameter (const Variable *variable)
{
  return variable->declaration != NULL && variable->declaration->kind == CXCursor_ParmDecl;
}

/* Collects the alignments that the tokens ask for. Returns whether they have any attribute that may
 * bear on the object, which the name of its type would not tell. */
static bool
scan_attributes (Unit *unit, guint first, guint last, GString *alignments)
{
  g_autoptr (GArray) names = find_attributes (unit, first, last);
  bool found = false;

  for (guint i = first; i <= last; i = token_skip (unit, i))
    if (token_is_any (unit, i, "_Alignas alignas"))
      {
        g_string_append_printf (alignments, "%s ",
                                unit_print (unit, i, unit->tokens[i + 1].partner));
        found = true;
      }

  for (guint i = 0; i < names->len; i++)
    {
      guint token = g_array_index (names, guint, i);
      const char *name = attribute_get_name (unit, token);

      if (strcmp (name, "aligned") == 0)
        g_string_append_printf (alignments, "__attribute__ ((%s)) ",
                                unit_print (unit, token, attribute_get_last (unit, token)));
      found |= !is_any_word (name, "cleanup unused maybe_unused");
    }
  return found;
}

static bool
scan_declaration (Unit *unit, const Node *node, GString *alignments)
{
  bool in_specifiers =
      scan_attributes (unit, node->parent->first, node->parent->specifiers_last, alignments);

  return scan_attributes (unit, node->first, node->declarator_last, alignments) || in_specifiers;
}

static const char *
declare_bytes (Unit *unit, const Variable *variable)
{
  g_autoptr (GString) alignments = g_string_new (NULL);

  if (variable->declaration != NULL)
    scan_declaration (unit, variable->declaration, alignments);
  return unit_printf (unit, "_Alignas (%lld) %schar %s[%lld]",
                      MAX (clang_Type_getAlignOf (variable->type), 1), alignments->str,
                      variable->member, MAX (clang_Type_getSizeOf (variable->type), 1));
}

void
pins_add (Function *self, Variable *variable, const char *type_name)
{
  Unit *unit = self->unit;

  variable->member = variable->text;
  variable->member_declaration = type_name != NULL ? declare (unit, type_name, variable->member)
                                                   : declare_bytes (unit, variable);
  variable->text =
      unit_printf (unit, type_name != NULL ? "aw_pins->%s" : "AW_PINNED (%s)", variable->member);
  g_ptr_array_add (self->pins, variable);
}

bool
pin_is_bytes (const Variable *variable)
{
  return g_str_has_prefix (variable->text, "AW_PINNED");
}

static const char *
name_member_type (Function *self, const Variable *variable)
{
  g_autoptr (GString) alignments = g_string_new (NULL);
  const char *name;

  if (is_parameter (variable))
    return function_name_type (self, variable->type, variable->declaration->name);
  if (scan_declaration (self->unit, variable->declaration, alignments))
    return NULL;

  /* Seeing through a local typedef would lose its attributes, and leave it unused. */
  name = type_get_name (self->unit, variable->type, self->scopes->local_names);
  return g_strcmp0 (name, type_get_name (self->unit, variable->type, NULL)) == 0 ? name : NULL;
}

static bool
must_stay (const Variable *variable)
{
  if (variable->is_untouched ||
      (!is_parameter (variable) && type_is_variably_modified (variable->type)))
    return false;
  if (variable->outlives_its_scope)
    return true;

  return variable->n_awaits > 0 &&
         (variable->is_addressed ||
          (!is_parameter (variable) &&
           (type_is_array (variable->type) || type_is_const_by_name (variable->type))));
}

/* libclang shows nothing of what is in an attribute, in _Alignas or in the types of a _Generic. A
 * name there would keep its spelling, and mean another variable. */
static void
refuse_hidden_uses (Function *self, const Node *body, GHashTable *respelled)
{
  Unit *unit = self->unit;
  guint end = 0;

  for (guint i = body->first; i < body->last; i++)
    if (token_is_typeof (unit, i) ||
        token_is_any (unit, i, "sizeof _Alignof alignof __alignof __alignof__"))
      end = MAX (end, token_skip (unit, i + 1));
    else if (i < end && !unit->tokens[i].claimed &&
             !token_is_any (unit, i - 1, ". -> , struct union enum") &&
             g_hash_table_contains (respelled, unit->tokens[i].text))
      report (unit, i, "name its type with a typedef first, and use that here",
              "awaitc moves or renames '%s', and cannot do so here", unit->tokens[i].text);
}

/* Also gives every variable a name that nothing hides, since any await or jump may need it. */
void
pins_choose (Function *self, const Node *body)
{
  g_autoptr (GHashTable) respelled = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) members = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_long_lived = 0;

  for (guint i = 0; i < self->scopes->variables->len; i++)
    {
      Variable *variable = self->scopes->variables->pdata[i];
      bool is_pinned = must_stay (variable) ||
                       (variable->n_awaits > MAX_SAVES && ++n_long_lived > MAX_LONG_LIVED);
      bool is_ambiguous = is_pinned ? !g_hash_table_add (members, (gpointer) variable->name)
                                    : variable->shadows || variable->is_shadowed;

      variable->text = variable->name;
      if (*variable->name == '\0' || (is_ambiguous && !variable->is_untouched))
        variable->text = function_new_name (self, unit_printf (self->unit, "%s_", variable->name));
      if (is_pinned)
        pins_add (self, variable, name_member_type (self, variable));
      if (variable->text != variable->name)
        g_hash_table_add (respelled, (gpointer) variable->name);
    }
  refuse_hidden_uses (self, body, respelled);

  for (guint i = 0; i < self->scopes->temporaries->len; i++)
    {
      Variable *variable = ((Node *) self->scopes->temporaries->pdata[i])->variable;

      variable->text = function_new_name (self, "aw");
      pins_add (self, variable, NULL);
    }
}

void
pins_write_struct (Function *self, Output *output)
{
  if (self->pins->len == 0)
    return;

  output_printf (output, "struct %s__pins", self->name);
  output_open (output);
  for (guint i = 0; i < self->pins->len; i++)
    output_add_layout (
        output,
        unit_printf (self->unit, "%s;", ((Variable *) self->pins->pdata[i])->member_declaration));
  output_close (output, "};");
  output_add_layout (output, "");
}
