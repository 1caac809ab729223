#include "translate.h"

#include "check.h"
#include "lower.h"
#include "parse.h"
#include "regions.h"
#include "survey.h"
#include "tokenize.h"

/* Declarators that share a declaration are lowered together, if none of them has an error. */
static void
translate_declaration (Unit *unit, Node *const *declarators, guint n)
{
  g_autoptr (GPtrArray) scopes = g_ptr_array_new_with_free_func ((GDestroyNotify) scopes_free);
  guint n_errors = unit->errors->len;
  bool is_needed = false;

  for (guint i = 0; i < n; i++)
    {
      g_ptr_array_add (scopes, scopes_new (unit, declarators[i]));
      check (unit, declarators[i], scopes->pdata[i]);
      is_needed |= needs_lowering (declarators[i]);
    }
  if (is_needed && unit->errors->len == n_errors &&
      unit->tokens[declarators[0]->name].file == unit->file)
    lower (unit, declarators, (Scopes *const *) scopes->pdata, n);
}

static void
translate_all (Unit *unit, Node *const *nodes, guint n)
{
  guint first = 0;

  while (first < n && !needs_lowering (nodes[first]))
    first++;
  if (first < n && !check_source (unit, nodes[first]->first))
    return;

  for (guint start = 0, end = 0; start < n; start = end)
    {
      while (end < n && unit->tokens[nodes[end]->name].top == unit->tokens[nodes[start]->name].top)
        end++;
      translate_declaration (unit, nodes + start, end - start);
    }
}

void
translate (Unit *unit, const char *preprocessed, const char *const *flags)
{
  g_autoptr (Syntax) syntax = NULL;

  tokenize (unit, preprocessed);
  if (!has_async_code (unit))
    {
      g_array_set_size (unit->errors, 0);
      return;
    }
  if (!unit->is_balanced)
    return;

  syntax = parse (unit, flags);
  translate_all (unit, (Node *const *) syntax->declarations->pdata, syntax->declarations->len);
}
