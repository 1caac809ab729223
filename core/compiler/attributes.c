#include "attributes.h"

#include <string.h>

/* The inner bracket of the list that starts at the token, or 0. */
static guint
find_list (const Unit *unit, guint token)
{
  if (token_is_attribute (unit, token) && token_is (unit, token + 2, "("))
    return token + 2;
  return token_is (unit, token, "[") && token_is (unit, token + 1, "[") ? token + 1 : 0;
}

/* Enters the parentheses of a declarator, as in `int (*p)[2]`. */
static guint
step (const Unit *unit, guint token)
{
  bool enters = token_is (unit, token, "(") && !token_is_typeof (unit, token - 1) &&
                !token_is_attribute (unit, token - 1);

  return enters ? token + 1 : token_skip (unit, token);
}

GArray *
find_attributes (const Unit *unit, guint first, guint last)
{
  GArray *names = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = first; i <= last; i = step (unit, i))
    {
      guint open = find_list (unit, i);

      for (guint j = open + 1; j < unit->tokens[open].partner; j = token_skip (unit, j))
        if (unit->tokens[j].kind == LEXEME_NAME && !token_is (unit, j + 1, "::"))
          g_array_append_val (names, j);
    }
  return names;
}

const char *
attribute_get_name (Unit *unit, guint token)
{
  const char *text = unit->tokens[token].text;

  if (!g_str_has_prefix (text, "__") || !g_str_has_suffix (text + 2, "__"))
    return text;
  return unit_take (unit, g_strndup (text + 2, strlen (text) - 4));
}

guint
attribute_get_last (const Unit *unit, guint token)
{
  return token_is (unit, token + 1, "(") ? unit->tokens[token + 1].partner : token;
}

guint
skip_attributes_back (const Unit *unit, guint token)
{
  while (token_is_any (unit, token, ") ]"))
    {
      guint first = unit->tokens[token].partner - token_is (unit, token, ")");

      if (find_list (unit, first) == 0)
        break;
      token = first - 1;
    }
  return token;
}
