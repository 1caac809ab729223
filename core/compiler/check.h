/* Phase 5: refuses what is a mistake, and what cannot be lowered correctly. */
#pragma once

#include "scopes.h"

/* Reports every error in one declaration at file scope. */
void check (Unit *unit, Node *declaration, const Scopes *scopes);
