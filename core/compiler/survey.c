#include "survey.h"

/* The first name that a parenthesis follows is the function's. A pointer to one has its name in the
 * parenthesis, and anything else at its end. */
static const char *
guess_declared_name (const Unit *unit, guint i)
{
  while (i + 3 < unit->n_tokens && !token_is_any (unit, i, "( ;"))
    i = token_skip (unit, i + token_is_attribute (unit, i));
  return unit->tokens[token_is (unit, i + 1, "*") ? i + 2 : i - 1].text;
}

bool
has_async_code (const Unit *unit)
{
  /* The runtime's async functions and types, and its functions that take those. */
  g_autoptr (GHashTable) library = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 1; i + 1 < unit->n_tokens; i++)
    {
      const Token *token = &unit->tokens[i];
      const char *name;

      if (form_needs_lowering (token->form))
        return true;
      if (!token->follows_async && !g_hash_table_contains (library, token->text))
        continue;

      name = guess_declared_name (unit, token->follows_async ? i : token->top);
      if (token->file == unit->file ||
          !(g_str_has_prefix (name, "aw_") || g_str_has_prefix (name, "Aw")))
        return true;
      g_hash_table_add (library, (gpointer) name);
    }
  return false;
}
