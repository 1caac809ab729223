/* Phase 2: reads what the user's preprocessor printed. */
#pragma once

#include "unit.h"

void tokenize (Unit *unit, const char *preprocessed);
