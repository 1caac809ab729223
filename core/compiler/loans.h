/* A loan is a pointer that is good only for as long as a scope of this function lasts. */
#pragma once

#include "scopes.h"

/* Finds the local pointers that are only ever given the addresses of locals or temporaries. */
void follow_pointers (const Unit *unit, Node *declaration);

/* The local or the temporary that a value points into, or whose cleanup releases it; or NULL. */
Node *find_loan (const Unit *unit, Node *value);

bool is_released_with_scope (const Variable *variable);
