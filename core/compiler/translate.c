#include "translate.h"

#include "check.h"
#include "lower.h"
#include "parse.h"
#include "tokenize.h"

/* Declarators that share a declaration are lowered together. */
static void
lower_all (Unit *unit, const GPtrArray *declarations, const GPtrArray *scopes)
{
  Node *const *nodes = (Node *const *) declarations->pdata;

  for (guint first = 0, end = 0; first < declarations->len; first = end)
    {
      const Token *name = &unit->tokens[nodes[first]->name];
      bool is_needed = false;

      for (; end < declarations->len && unit->tokens[nodes[end]->name].top == name->top; end++)
        is_needed |= needs_lowering (nodes[end]);
      if (is_needed && name->file == unit->file)
        lower (unit, nodes + first, (Scopes *const *) scopes->pdata + first, end - first);
    }
}

void
translate (Unit *unit, const char *preprocessed, const char *const *flags)
{
  g_autoptr (Syntax) syntax = NULL;
  g_autoptr (GPtrArray) scopes = g_ptr_array_new_with_free_func ((GDestroyNotify) scopes_free);

  tokenize (unit, preprocessed);
  if (!unit_needs_lowering (unit))
    {
      g_array_set_size (unit->errors, 0);
      return;
    }
  if (!unit->is_balanced)
    return;

  syntax = parse (unit, flags);
  for (guint i = 0; i < syntax->declarations->len; i++)
    {
      g_ptr_array_add (scopes, scopes_new (unit, syntax->declarations->pdata[i]));
      check (unit, syntax->declarations->pdata[i], scopes->pdata[i]);
    }
  if (unit->errors->len == 0)
    lower_all (unit, syntax->declarations, scopes);
}
