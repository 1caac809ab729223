/* Phase 7: puts the rewrites into the text that the user wrote. */
#pragma once

#include "unit.h"

/* for_reading leaves out the #line directives. search_path is where the result's #include "…" will
 * search, or NULL to leave those as they are. Returns NULL, with an error in the unit, if the
 * source cannot be cut safely. */
GString *splice_rewrites (Unit *unit, bool for_reading, const char *const *search_path);
