/* A look at the tokens, which spares most files that include <await.h> the cost of parsing. */
#pragma once

#include "unit.h"

/* Whether anything is async, or uses one of our forms, beyond the runtime's own declarations. */
bool has_async_code (const Unit *unit);
