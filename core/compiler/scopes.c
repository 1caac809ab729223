#include "scopes.h"

#include "annotate.h"
#include "attributes.h"

#include <string.h>

typedef struct
{
  Unit *unit;
  Scopes *scopes;
  /* The token of a name in its declaration, to its Variable. */
  GHashTable *declared;
  /* A name, to the outermost Variable in scope that has it. */
  GHashTable *visible;
  /* The names of the cleanup functions so far. */
  GHashTable *cleanups;
  Variable *scope;
  /* Those passed so far. */
  guint n_awaits;
  guint n_labels;
  /* The innermost block, and how many of each came before it. */
  const Node *block;
  guint n_awaits_before_block;
  guint n_labels_before_block;
  bool is_untouched;
} Walker;

static void visit (Walker *self, Node *node);

static const char *
find_cleanup_between (Unit *unit, guint first, guint last)
{
  g_autoptr (GArray) names = find_attributes (unit, first, last);

  for (guint i = 0; i < names->len; i++)
    if (strcmp (attribute_get_name (unit, g_array_index (names, guint, i)), "cleanup") == 0)
      return unit->tokens[g_array_index (names, guint, i) + 2].text;
  return NULL;
}

static const char *
find_cleanup (Unit *unit, const Node *node)
{
  const Node *statement = node->parent;
  const char *own;

  if (statement->kind != CXCursor_DeclStmt)
    return NULL;
  own = find_cleanup_between (unit, node->first, node->declarator_last);
  return own != NULL ? own
                     : find_cleanup_between (unit, statement->first, statement->specifiers_last);
}

static void
declare_variable (Walker *self, Node *node, const char *name)
{
  Variable *variable = unit_alloc (self->unit, sizeof (Variable));
  Variable *outer = self->scope;

  *variable = (Variable){
    .declaration = node,
    .type = node->type,
    .name = name,
    .outer = outer,
    .depth = outer != NULL ? outer->depth + 1 : 1,
    .last_cleaned = outer != NULL ? outer->last_cleaned : NULL,
    .shadows = g_hash_table_contains (self->visible, name),
    .is_untouched = self->is_untouched,
    .outlives_its_scope = self->n_labels > self->n_labels_before_block &&
                          self->n_awaits > self->n_awaits_before_block,
    .cleanup = find_cleanup (self->unit, node),
  };
  /* A jump may have to call a cleanup function where this variable would hide it. */
  variable->is_shadowed = g_hash_table_contains (self->cleanups, name);
  if (variable->cleanup != NULL)
    {
      variable->last_cleaned = variable;
      g_hash_table_add (self->cleanups, (gpointer) variable->cleanup);
    }
  if (!variable->shadows)
    g_hash_table_insert (self->visible, (gpointer) name, variable);

  g_hash_table_insert (self->declared, GUINT_TO_POINTER (node->name), variable);
  g_ptr_array_add (self->scopes->variables, variable);
  node->variable = variable;
}

static bool
declares_variable (const Node *node)
{
  if (node->kind == CXCursor_ParmDecl)
    return node->parent->parent == NULL && node_is_parameter (node);
  return node->kind == CXCursor_VarDecl && clang_Cursor_hasVarDeclGlobalStorage (node->cursor) == 0;
}

static void
visit_declaration (Walker *self, Node *node)
{
  const char *name = unit_take_string (self->unit, clang_getCursorSpelling (node->cursor));
  Variable *hidden = g_hash_table_lookup (self->visible, name);
  guint n_awaits_before = self->n_awaits;

  if (declares_variable (node))
    declare_variable (self, node, name);
  else if (hidden != NULL && (node_is_declarator (node) || node->kind == CXCursor_EnumConstantDecl))
    hidden->is_shadowed = true;

  if (node_is_tag (node))
    name = unit_printf (self->unit, "struct %s", name);
  if (node->kind != CXCursor_FieldDecl && (node->kind != CXCursor_ParmDecl || node->variable))
    g_hash_table_add (self->scopes->local_names, (gpointer) name);

  FOR_EACH_CHILD (child, node)
    visit (self, child);

  if (node->variable == NULL)
    return;

  /* Its cleanup is due only once its initializer has ended. */
  self->scope = node->variable;
  /* Counted from here; the end of the scope turns this into a difference. */
  node->variable->n_awaits =
      node->variable->is_in_own_initializer ? n_awaits_before : self->n_awaits;
}

static void
visit_reference (Walker *self, Node *node)
{
  Variable *variable = g_hash_table_lookup (self->declared, GUINT_TO_POINTER (node->name));

  node->variable = variable;
  if (variable != NULL && node->first <= variable->declaration->last)
    variable->is_in_own_initializer = true;
}

static bool
is_temporary_record (const Unit *unit, const Node *node)
{
  return type_is_record (node->type) && node->kind != CXCursor_DeclRefExpr &&
         node->kind != CXCursor_MemberRefExpr && node->kind != CXCursor_ArraySubscriptExpr &&
         !node_is_unary (unit, node, "*") && !node_is_selection (unit, node);
}

static void
take_address (Walker *self, Node *object)
{
  Node *whole = node_get_whole (self->unit, object);

  if (node_is_selection (self->unit, whole))
    for (guint i = 1; i < whole->n_children; i++)
      take_address (self, whole->children[i]);
  else if (whole->kind == CXCursor_DeclRefExpr && whole->variable != NULL)
    whole->variable->is_addressed = true;
  else if (whole->variable == NULL && self->block != NULL &&
           (whole->kind == CXCursor_CompoundLiteralExpr
                ? self->block->n_awaits > 0
                : is_temporary_record (self->unit, whole) &&
                      node_get_full_expression (whole)->n_awaits > 0))
    {
      whole->variable = unit_alloc (self->unit, sizeof (Variable));
      whole->variable->type = whole->type;
      g_ptr_array_add (self->scopes->temporaries, whole);
    }
}

static void
visit_expression (Walker *self, Node *node)
{
  bool was_untouched = self->is_untouched;
  Node *object;

  self->is_untouched |= node->kind == CXCursor_StmtExpr && !node->is_hoisted;
  FOR_EACH_CHILD (child, node)
    visit (self, child);
  self->is_untouched = was_untouched;

  if (node->kind == CXCursor_DeclRefExpr)
    visit_reference (self, node);

  /* Only a pinned variable keeps its const, which shows in the type of its address. */
  object = node_get_addressed (self->unit, node);
  if (object != NULL && (!node->is_unevaluated || type_is_const (object->type)))
    take_address (self, object);
  if (node->is_unevaluated)
    return;

  self->scopes->has_wide_bit_fields |=
      node->kind == CXCursor_MemberRefExpr &&
      clang_getFieldDeclBitWidth (clang_getCursorReferenced (node->cursor)) > 32;
  self->n_awaits += node_is_await (node);
  self->scopes->has_owner |= node->form == FORM_OWNER;
  self->scopes->calls_plain_functions |=
      node->kind == CXCursor_CallExpr && !node_is_async_call (node) &&
      !g_str_has_prefix (call_get_name (self->unit, node), "__builtin_") &&
      !token_is (self->unit, node_strip_casts (node->children[0])->first, "aw_any_function");
}

static void
visit_block (Walker *self, Node *node)
{
  Walker outer = *self;

  self->block = node;
  self->n_awaits_before_block = self->n_awaits;
  self->n_labels_before_block = self->n_labels;
  FOR_EACH_CHILD (child, node)
    visit (self, child);

  for (; self->scope != outer.scope; self->scope = self->scope->outer)
    {
      self->scope->n_awaits = self->n_awaits - self->scope->n_awaits;
      if (!self->scope->shadows)
        g_hash_table_remove (self->visible, self->scope->name);
    }
  self->block = outer.block;
  self->n_awaits_before_block = outer.n_awaits_before_block;
  self->n_labels_before_block = outer.n_labels_before_block;
}

/* "m" (x) */
static bool
is_memory_operand (const Unit *unit, const Node *operand)
{
  return strchr (unit->tokens[operand->first - 2].text, 'm') != NULL;
}

static void
visit (Walker *self, Node *node)
{
  node->scope = self->scope;
  if (node->kind == CXCursor_LabelStmt)
    {
      g_hash_table_insert (self->scopes->labels, GUINT_TO_POINTER (node->name), node);
      self->n_labels++;
    }

  if (node->parent == NULL || node->kind == CXCursor_CompoundStmt || node->kind == CXCursor_ForStmt)
    visit_block (self, node);
  else if (clang_isDeclaration (node->kind))
    visit_declaration (self, node);
  else if (node_is_expression (node))
    visit_expression (self, node);
  else
    FOR_EACH_CHILD (child, node)
      {
        visit (self, child);
        if (node->kind == CXCursor_GCCAsmStmt && is_memory_operand (self->unit, child))
          take_address (self, child);
      }
}

Scopes *
scopes_new (Unit *unit, Node *declaration)
{
  g_autoptr (GHashTable) declared = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) visible = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) cleanups = g_hash_table_new (g_str_hash, g_str_equal);
  Scopes *self = g_new0 (Scopes, 1);

  self->variables = g_ptr_array_new ();
  self->temporaries = g_ptr_array_new ();
  self->labels = g_hash_table_new (NULL, NULL);
  self->local_names = g_hash_table_new (g_str_hash, g_str_equal);

  annotate (unit, declaration);
  visit (&(Walker){ .unit = unit,
                    .scopes = self,
                    .declared = declared,
                    .visible = visible,
                    .cleanups = cleanups },
         declaration);
  return self;
}

void
scopes_free (Scopes *self)
{
  g_ptr_array_unref (self->variables);
  g_ptr_array_unref (self->temporaries);
  g_hash_table_unref (self->labels);
  g_hash_table_unref (self->local_names);
  g_free (self);
}
