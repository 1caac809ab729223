/* Phase 7: puts the rewrites into the text that the user wrote. */
#pragma once

#include "unit.h"

typedef struct
{
  /* Leaves out the #line directives. */
  bool for_reading;
  /* Where the result's #include "…" will search, or NULL to leave those as they are. */
  const char *const *search_path;
} SpliceOptions;

/* Returns NULL, with an error in the unit, if the source cannot be cut safely. */
GString *splice_rewrites (Unit *unit, const SpliceOptions *options);
