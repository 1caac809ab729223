/* Errors, with the place in the user's own text and a caret. */
#pragma once

#include "unit.h"

typedef struct
{
  guint token;
  const char *message;
  const char *way_out;
} Diagnostic;

/* way_out may be NULL. */
void report (Unit *unit, guint token, const char *way_out, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* Prints them on standard error, in the order of the source. */
void print_diagnostics (Unit *unit);
