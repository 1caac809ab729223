/* Runs the phases from preprocessed text to rewrites. */
#pragma once

#include "unit.h"

/* flags are those of the user's command that change what C means. Afterwards the unit has errors,
 * or rewrites in the order of the source, or neither if the file can be compiled as it is. */
void translate (Unit *unit, const char *preprocessed, const char *const *flags);
