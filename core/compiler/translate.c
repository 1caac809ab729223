#include "translate.h"

#include "parse.h"
#include "scopes.h"
#include "tokenize.h"

void
translate (Unit *unit, const char *preprocessed, const char *const *flags)
{
  g_autoptr (Syntax) syntax = NULL;

  tokenize (unit, preprocessed);
  if (!unit_needs_lowering (unit))
    {
      g_array_set_size (unit->errors, 0);
      return;
    }

  syntax = parse (unit, flags);
  for (guint i = 0; i < syntax->declarations->len; i++)
    {
      g_autoptr (Scopes) scopes = scopes_new (unit, syntax->declarations->pdata[i]);
    }
}
