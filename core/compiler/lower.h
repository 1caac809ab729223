/* Phase 6: turns async functions into state machines, and our other words into plain C. */
#pragma once

#include "scopes.h"

bool needs_lowering (const Node *declaration);

/* Adds the Rewrite for one declaration at file scope, whose n declarators have passed their checks.
 */
void lower (Unit *unit, Node *const *declarators, Scopes *const *scopes, guint n);
