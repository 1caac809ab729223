/* Marks what is evaluated, what is constant, and what must become statements. */
#pragma once

#include "tree.h"

void annotate (const Unit *unit, Node *declaration);
