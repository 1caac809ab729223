/* Half the calls of a recursive function meet its base case, and would pay for saving registers
 * that only the other cases need. So where a path from the top returns before it has any effect,
 * the entry repeats that path and is inlined. All other paths start over in the whole function:
 *
 *   T f__aw (…) { if (n < 2) return n;  return f__whole (…); }
 */

#include "lowering.h"

static bool
calls_itself (const Function *self, const Node *node)
{
  if (g_str_equal (call_get_name (self->unit, node), self->name))
    return true;

  FOR_EACH_CHILD (child, node)
    if (calls_itself (self, child))
      return true;
  return false;
}

static bool
can_repeat (const Node *node)
{
  if (node->has_effects || clang_isVolatileQualifiedType (clang_getCanonicalType (node->type)))
    return false;

  FOR_EACH_CHILD (child, node)
    if (!can_repeat (child))
      return false;
  return true;
}

static bool
is_plain_test (const Node *node)
{
  return node->kind == CXCursor_IfStmt && can_repeat (node->children[0]);
}

static bool
is_plain_return (const Node *node)
{
  return node->kind == CXCursor_ReturnStmt && can_repeat (node);
}

static bool
may_return_early (const Node *node)
{
  if (is_plain_test (node))
    return may_return_early (node->children[1]) ||
           (node->n_children == 3 && may_return_early (node->children[2]));

  if (node->kind == CXCursor_CompoundStmt)
    FOR_EACH_CHILD (child, node)
      if (may_return_early (child) || !is_plain_test (child))
        return may_return_early (child);
  return is_plain_return (node);
}

bool
shortcut_pays (const Function *self, const Node *body)
{
  return self->pins->len == 0 && may_return_early (body) && calls_itself (self, body);
}

/* Returns whether the path may go on after the statement. */
static bool
write_path (Function *self, Node *node, const char *start_over)
{
  output_move_to (self->output, node->first);
  if (node->kind == CXCursor_CompoundStmt)
    {
      FOR_EACH_CHILD (child, node)
        if (!write_path (self, child, start_over))
          return false;
      return true;
    }

  if (!is_plain_test (node))
    {
      if (is_plain_return (node))
        output_printf (self->output, "%s;", print_node (self, node));
      else
        output_add (self->output, start_over);
      return false;
    }

  output_printf (self->output, "if (%s)", print_node (self, node->children[0]));
  for (guint i = 1; i < node->n_children; i++)
    {
      if (i == 2)
        output_add_layout (self->output, "else");
      output_open_body (self->output);
      write_path (self, node->children[i], start_over);
      output_close_body (self->output);
    }
  return true;
}

void
shortcut_write (Function *self, Node *body, const char *start_over)
{
  if (write_path (self, body, start_over))
    output_add (self->output, start_over);
}
