/* Phase 2: reads what the user's preprocessor printed. */
#pragma once

#include "unit.h"

void tokenize (Unit *unit, const char *preprocessed);

/* Whether anything is async, or uses one of our forms, beyond the runtime's own declarations. */
bool unit_needs_lowering (const Unit *unit);
