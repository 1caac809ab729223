/* Generated text: indented lines that know which line of the source they stand for. */
#pragma once

#include "unit.h"

typedef struct Output Output;

/* It lasts as long as the unit. */
Output *output_new (Unit *unit);

/* The lines that follow stand for this token's. */
void output_move_to (Output *self, guint token);
void output_indent (Output *self, int columns);
void output_add (Output *self, const char *text);
void output_printf (Output *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Adds a line that makes no machine code, and so needs no #line. */
void output_add_layout (Output *self, const char *text);
void output_add_label (Output *self, const char *text);

/* The braces of a function, which a debugger stops at. */
void output_open_function (Output *self);
void output_close_function (Output *self);
/* The braces of a block that stands alone. */
void output_open (Output *self);
void output_close (Output *self, const char *closing);
/* The braces under an `if` or a loop. */
void output_open_body (Output *self);
void output_close_body (Output *self);

/* Leaves a gap here, to be filled later. */
Output *output_reserve (Output *self);

const char *output_print (const Output *self);
