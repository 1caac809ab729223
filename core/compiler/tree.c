#include "tree.h"

#include "attributes.h"
#include "diagnostics.h"

/* Every later phase recurses over the tree. */
#define MAX_DEPTH 4000

typedef struct
{
  Unit *unit;
  /* libclang visits a struct again under each declarator that has its type. */
  GHashTable *seen_tags;
  bool is_too_deep;
} Builder;

typedef struct
{
  Unit *unit;
  GPtrArray *nodes;
} Collector;

guint
token_at (const Unit *unit, CXSourceLocation location)
{
  guint low = 1;
  guint high = unit->n_tokens - 1;
  guint offset;

  clang_getFileLocation (location, NULL, NULL, NULL, &offset);
  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (unit->tokens[middle].offset < offset)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static void
claim_reference (Unit *unit, guint token, CXCursor reference)
{
  unit->tokens[token].claimed |=
      !clang_isInvalidDeclaration (clang_getCursorReferenced (reference));
}

static Node *
node_new (Unit *unit, CXCursor cursor)
{
  Node *node = unit_alloc (unit, sizeof (Node));
  CXSourceRange extent = clang_getCursorExtent (cursor);

  node->cursor = cursor;
  node->kind = clang_getCursorKind (cursor);
  node->type = clang_getCursorType (cursor);
  node->first = token_at (unit, clang_getRangeStart (extent));
  /* The end is past the last character, though the documentation says that it is on it. */
  node->last = token_at (unit, clang_getRangeEnd (extent)) - 1;
  /* The extent may lack a leading [[gnu::cleanup (f)]]. */
  if (node->kind == CXCursor_DeclStmt)
    node->first = skip_attributes_back (unit, node->first - 1) + 1;

  if (clang_isDeclaration (node->kind) || node->kind == CXCursor_LabelStmt)
    node->name = token_at (unit, clang_getCursorLocation (cursor));
  else if (node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_GotoStmt)
    node->name = token_at (unit, clang_getCursorLocation (clang_getCursorReferenced (cursor)));

  if (node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_MemberRefExpr)
    claim_reference (unit, node->last, cursor);
  else if (!clang_isInvalidDeclaration (cursor))
    unit->tokens[node->name].claimed = true;
  return node;
}

static void
set_children (Unit *unit, Node *node, GPtrArray *children)
{
  node->n_children = children->len;
  node->children = unit_alloc (unit, (children->len + 1) * sizeof (Node *));
  for (guint i = 0; i < children->len; i++)
    {
      node->children[i] = children->pdata[i];
      node->children[i]->parent = node;
    }
}

static enum CXChildVisitResult
collect_child (CXCursor cursor, CXCursor parent, CXClientData data)
{
  Collector *self = data;
  enum CXCursorKind kind = clang_getCursorKind (cursor);

  if (clang_isExpression (kind) || clang_isStatement (kind) || clang_isDeclaration (kind))
    g_ptr_array_add (self->nodes, node_new (self->unit, cursor));
  else if (kind == CXCursor_TypeRef)
    claim_reference (self->unit, token_at (self->unit, clang_getCursorLocation (cursor)), cursor);
  return CXChildVisit_Continue;
}

static GPtrArray *
collect_children (Unit *unit, const Node *node)
{
  Collector collector = { unit, g_ptr_array_new () };

  clang_visitChildren (node->cursor, collect_child, &collector);
  return collector.nodes;
}

static int
compare_nodes (gconstpointer a, gconstpointer b)
{
  return (int) (*(Node *const *) a)->first - (int) (*(Node *const *) b)->first;
}

/* `.x = 1` has no extent if x is in an anonymous member, whose designator is not spelled. */
static void
measure_designation (Unit *unit, Node *node)
{
  g_autoptr (GPtrArray) parts = collect_children (unit, node);
  guint i;

  if (parts->len == 0)
    return;

  node->last = ((Node *) parts->pdata[parts->len - 1])->last;
  for (i = node->last; i > 0 && !token_is_any (unit, i, ", {"); i--)
    if (token_is_any (unit, i, ") ] }"))
      i = unit->tokens[i].partner;
  node->first = i + 1;
}

/* In the order of the source, and each once: libclang gives the a of `a ?: b` three times. */
static GPtrArray *
find_children (Builder *self, const Node *node)
{
  g_autoptr (GPtrArray) all = collect_children (self->unit, node);
  GPtrArray *children = g_ptr_array_new ();
  guint n_kept = 0;

  for (guint i = 0; i < all->len; i++)
    {
      Node *child = all->pdata[i];

      if (node->kind == CXCursor_InitListExpr && child->first < node->first)
        measure_designation (self->unit, child);
      if (child->first <= child->last &&
          (!node_is_tag (child) ||
           g_hash_table_add (self->seen_tags, GUINT_TO_POINTER (child->first))))
        g_ptr_array_add (children, child);
    }
  if (!node_is_expression (node))
    return children;

  g_ptr_array_sort (children, compare_nodes);
  for (guint i = 0; i < children->len; i++)
    if (n_kept == 0 ||
        ((Node *) children->pdata[i])->first > ((Node *) children->pdata[n_kept - 1])->last)
      children->pdata[n_kept++] = children->pdata[i];
  g_ptr_array_set_size (children, (int) n_kept);
  return children;
}

/* The operands of a form were parsed as one comma expression. */
static void
adopt_operands (Unit *unit, Node *node)
{
  g_autoptr (GPtrArray) operands = g_ptr_array_new ();
  Node *rest = node->children[0];

  node->form = unit->tokens[node->first].form;
  unit->tokens[node->first].claimed = true;
  while (node->form != FORM_BORROW)
    {
      Node *inner = node_strip_conversions (rest);

      if (!node_is_binary (unit, inner, ","))
        break;
      g_ptr_array_insert (operands, 0, inner->children[1]);
      rest = inner->children[0];
    }
  g_ptr_array_insert (operands, 0, rest);
  set_children (unit, node, operands);
}

static guint
find_first_declarator (const Unit *unit, guint i, guint name)
{
  for (; i < name; i = token_skip (unit, i))
    {
      bool is_argument = token_is_typeof (unit, i - 1) || token_is_attribute (unit, i - 1) ||
                         token_is_any (unit, i - 1, "_Alignas alignas _Atomic _BitInt");

      if (token_is (unit, i, "*") || (token_is (unit, i, "(") && !is_argument))
        break;
    }
  return MIN (i, name);
}

/* const int *a = 1, b[2];   has the specifiers `const int`, and two declarators. */
static void
split_declaration (const Unit *unit, Node *statement)
{
  guint i = 0;

  FOR_EACH_CHILD (child, statement)
    {
      if (!node_is_declarator (child))
        continue;
      if (i == 0)
        {
          i = find_first_declarator (unit, statement->first, child->name);
          statement->specifiers_last = i - 1;
        }

      child->first = i;
      while (i < statement->last && !token_is_any (unit, i, "= ,"))
        i = token_skip (unit, i);
      child->declarator_last = i - 1;
      if (token_is (unit, i, "="))
        child->initializer = node_last_child (child);
      while (i < statement->last && !token_is (unit, i, ","))
        i = token_skip (unit, i);
      child->last = i++ - 1;
    }
}

static void
grow (Builder *self, Node *node, guint depth)
{
  g_autoptr (GPtrArray) children = NULL;
  Node *only;

  if (depth > MAX_DEPTH && !self->is_too_deep)
    {
      report (self->unit, node->first, "split it into smaller statements or functions",
              "this is nested more than %d levels deep", MAX_DEPTH);
      self->is_too_deep = true;
    }
  children = self->is_too_deep ? g_ptr_array_new () : find_children (self, node);
  set_children (self->unit, node, children);
  FOR_EACH_CHILD (child, node)
    grow (self, child, depth + 1);

  only = node->n_children == 1 ? node->children[0] : NULL;
  node->is_implicit = node_is_expression (node) && only != NULL && only->first == node->first &&
                      only->last == node->last;
  if (node->is_implicit)
    node->kind = CXCursor_UnexposedExpr;
  else if (node->kind == CXCursor_ParenExpr && only != NULL &&
           self->unit->tokens[node->first].form != FORM_NONE)
    adopt_operands (self->unit, node);
  else if (node->kind == CXCursor_DeclStmt)
    split_declaration (self->unit, node);
}

Node *
tree_build (Unit *unit, CXCursor cursor)
{
  g_autoptr (GHashTable) seen_tags = g_hash_table_new (NULL, NULL);
  Builder self = { .unit = unit, .seen_tags = seen_tags };
  Node *root = node_new (unit, cursor);

  grow (&self, root, 0);
  return self.is_too_deep ? NULL : root;
}
