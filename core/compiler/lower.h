/* Phase 6: turns async functions into state machines, and our other words into plain C. */
#pragma once

#include "scopes.h"

/* Adds a Rewrite to the unit if the declaration, which has passed its checks, needs one. */
void lower (Unit *unit, Node *declaration, const Scopes *scopes);
