/* Finds the lines of the source that the rewrites take the place of. */
#pragma once

#include "unit.h"

/* Whole lines, and all the tokens that they expand to: one rewrite or more, and whatever shares a
 * line or a macro call with them. Each range includes its start and not its end. */
typedef struct
{
  guint start_line, end_line;
  guint start_token, end_token;
  guint start_rewrite, end_rewrite;
} Region;

/* Whether any of the source can be rewritten. If not, that is an error at the token. */
bool check_source (Unit *unit, guint token);

/* The Regions in order. A source that cannot be cut safely gets an error in the unit. */
GArray *find_regions (Unit *unit);
