#include "check-private.h"
#include "loans.h"

static bool
is_part_of_type (const Node *parent, const Node *child)
{
  if (clang_isDeclaration (parent->kind))
    return child != parent->initializer && child->kind != CXCursor_CompoundStmt;
  if (parent->kind == CXCursor_CStyleCastExpr || parent->kind == CXCursor_CompoundLiteralExpr)
    return child != node_last_child (parent);
  return parent->kind == CXCursor_UnaryExpr;
}

static void
enter_loop_or_switch (Place *place, const Node *parent, const Node *child)
{
  const Node *body =
      parent->kind == CXCursor_DoStmt ? parent->children[0] : node_last_child (parent);

  place->break_leaves_header = child != body;
  if (node_is_loop (parent) || child != body)
    place->continue_leaves_header = child != body;
  if (node_is_loop (parent) && place->loop == NULL)
    place->loop = parent;
}

static Place
enter (Place place, const Node *parent, const Node *child)
{
  if (parent->kind == CXCursor_GCCAsmStmt)
    place.without_await = "an operand of asm";
  else if (parent->kind == CXCursor_CaseStmt && child != node_last_child (parent))
    place.without_await = "a case label";
  else if (is_part_of_type (parent, child))
    place.without_await = "a type";
  else if (parent->form == FORM_GIO && child != parent->children[0])
    {
      place.without_await = "the second half of aw_gio";
      place.finishing = parent;
    }
  else if (node_is_root (parent))
    place.finishing = NULL;

  if (node_is_loop (parent) || parent->kind == CXCursor_SwitchStmt)
    enter_loop_or_switch (&place, parent, child);
  if (parent->kind == CXCursor_CompoundStmt || parent->kind == CXCursor_ForStmt ||
      parent->parent == NULL)
    place.block = parent;

  place.is_static_initializer |= parent->kind == CXCursor_VarDecl &&
                                 clang_Cursor_hasVarDeclGlobalStorage (parent->cursor) == 1;
  place.is_excused |= form_is_malformed (parent);
  return place;
}

static void
visit (Checker *self, Node *node, const Place *place)
{
  check_declaration (self, node);
  if (!node->is_unevaluated)
    {
      check_form (self, node, place);
      check_conversion (self, node);
      if (self->is_async)
        check_suspension (self, node, place);
    }

  FOR_EACH_CHILD (child, node)
    {
      Place inner = enter (*place, node, child);

      visit (self, child, &inner);
    }
}

static void
find_awaits (Node *node, GPtrArray *awaits)
{
  if (node->n_awaits == 0)
    return;
  if (node_is_await (node))
    g_ptr_array_add (awaits, node);
  FOR_EACH_CHILD (child, node)
    find_awaits (child, awaits);
}

guint
get_caret (Node *node)
{
  node = node_strip (node);
  if (node->kind != CXCursor_CallExpr)
    return node->first;

  node = node_strip (node->children[0]);
  return node->kind == CXCursor_MemberRefExpr ? node->last : node->first;
}

void
check (Unit *unit, Node *declaration, const Scopes *scopes)
{
  g_autoptr (GPtrArray) awaits = g_ptr_array_new ();
  g_autoptr (GHashTable) placed = g_hash_table_new (NULL, NULL);
  Checker self = {
    .unit = unit,
    .root = declaration,
    .scopes = scopes,
    .is_async = node_is_async_definition (declaration),
    .awaits = awaits,
    .placed = placed,
  };

  find_awaits (declaration, awaits);
  follow_pointers (unit, declaration);
  visit (&self, declaration, &(Place){ 0 });
}
