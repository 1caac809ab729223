#include "lowering.h"

const char *
print_node (Function *self, const Node *node)
{
  return unit_print (self->unit, node->first, node->last);
}

void
replace_node (Function *self, const Node *node, const char *text)
{
  unit_edit (self->unit, node->first, node->last, text);
}

static enum CXChildVisitResult
find_visibility (CXCursor cursor, CXCursor parent, CXClientData attribute)
{
  if (clang_getCursorKind (cursor) == CXCursor_VisibilityAttr)
    *(CXCursor *) attribute = cursor;
  return CXChildVisit_Continue;
}

static const char *
describe_linkage (Unit *unit, CXCursor function)
{
  CXCursor attribute = clang_getNullCursor ();

  if (clang_getCursorLinkage (function) == CXLinkage_Internal)
    return "G_GNUC_UNUSED static ";

  clang_visitChildren (function, find_visibility, &attribute);
  if (clang_Cursor_isNull (attribute))
    return "";
  return unit_printf (unit, "__attribute__ ((visibility (\"%s\"))) ",
                      unit_take_string (unit, clang_getCursorSpelling (attribute)));
}

const char *
declare_entry (Function *self, CXCursor function, guint token)
{
  Unit *unit = self->unit;
  const char *name =
      unit_printf (unit, "%s__aw", unit_take_string (unit, clang_getCursorSpelling (function)));
  const char *declaration =
      unit_printf (unit, "%s%s;", describe_linkage (unit, function),
                   describe_entry (self, clang_getCursorType (function), name, token));

  if (g_hash_table_add (unit->declared, (gpointer) declaration))
    output_add (self->before, declaration);
  return name;
}

static const char *
print_async_reference (Function *self, const Node *node)
{
  const char *type;

  if (reference_is_handler (self->unit, node))
    return outline_handler (self, node);

  type = function_name_type (self, node->type, node->first);
  return unit_printf (self->unit, "AW_AS_FUNCTION (*(%s) 0, %s)", type,
                      declare_entry (self, clang_getCursorReferenced (node->cursor), node->first));
}

/* Under sizeof or typeof, an await is only its type. */
static const char *
print_unevaluated (Function *self, const Node *node)
{
  if (type_is_void (node->type))
    return "((void) 0)";
  return unit_printf (self->unit, "((%s (*) (void)) 0) ()",
                      function_name_type (self, node->type, node->first));
}

static bool
is_discarded (const Unit *unit, Node *node)
{
  Node *user = node_get_user (node, &node);
  const Node *block = user;

  while (block->kind == CXCursor_LabelStmt)
    block = block->parent;
  if (block->kind == CXCursor_CompoundStmt && block->parent->kind == CXCursor_StmtExpr &&
      node == block_get_value (block))
    return is_discarded (unit, block->parent);

  if (user->kind == CXCursor_CStyleCastExpr)
    return type_is_void (user->type);
  if (node_is_unary (unit, user, "__extension__"))
    return is_discarded (unit, user);
  if (node_is_binary (unit, user, ","))
    return node == user->children[0] || is_discarded (unit, user);
  if (user->kind == CXCursor_ConditionalOperator || node_is_binary (unit, user, "&& || ?"))
    return node != user->children[0] && is_discarded (unit, user);
  if (user->kind == CXCursor_ForStmt)
    return !token_is (unit, node->first - 1, ";") || !token_is (unit, node->last + 1, ";");
  return clang_isStatement (user->kind) && user->kind != CXCursor_ReturnStmt &&
         token_is (unit, node->last + 1, ";");
}

static const char *
print_rewritten (Function *self, Node *node)
{
  Unit *unit = self->unit;

  if (node_is_root (node))
    return outline_root (self, node, node->form == FORM_START && is_discarded (unit, node));
  if (node->form == FORM_OWN)
    return unit_printf (unit, "(%s)", print_node (self, node->children[1]));
  if (node->form == FORM_OWNER)
    return unit_printf (unit,
                        "aw_owner_get_cancellable (aw_owners = aw_owner_hold (aw_owners, %s))",
                        print_node (self, node->children[0]));
  if (node_names_async_function (node))
    return print_async_reference (self, node);
  return NULL;
}

/* An _Alignas belongs to the declaration, which only the model of a pinned variable still has. */
static const char *
print_variable (Function *self, Node *reference)
{
  const Variable *variable = reference->variable;

  if (pin_is_bytes (variable) && reference->is_unevaluated &&
      node_get_user (reference, &reference)->kind == CXCursor_UnaryExpr)
    return unit_printf (self->unit, "%s__model", variable->member);
  return variable->text;
}

void
rewrite_alone (Function *self, Node *node)
{
  const Variable *variable = node->variable;
  const char *text = print_rewritten (self, node);

  if (text != NULL)
    replace_node (self, node, text);
  if (variable == NULL || variable->text == NULL)
    return;

  if (node->kind == CXCursor_DeclRefExpr)
    replace_node (self, node, print_variable (self, node));
  else if (node_is_expression (node))
    replace_node (self, node,
                  unit_printf (self->unit, "AW_PIN_%s (%s, %s)",
                               node->kind == CXCursor_CompoundLiteralExpr ? "LITERAL" : "VALUE",
                               variable->member, print_node (self, node)));
  else if (variable->member == NULL)
    unit_edit (self->unit, node->name, node->name, variable->text);
}

void
rewrite (Function *self, Node *node)
{
  if (node->is_unevaluated && node->form != FORM_NONE && node->form <= FORM_OWNER)
    {
      replace_node (self, node, print_unevaluated (self, node));
      return;
    }

  if (node_is_root (node))
    {
      g_autoptr (GPtrArray) operands = root_get_operands (self->unit, node);

      for (guint i = 0; i < operands->len; i++)
        rewrite (self, operands->pdata[i]);
    }
  else
    FOR_EACH_CHILD (child, node)
      rewrite (self, child);
  rewrite_alone (self, node);
}
