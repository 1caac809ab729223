#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define LAB_FIBONACCI_LIMIT 10000000

/* Zero is its start. */
typedef struct
{
  guint previous;
  guint number;
} LabFibonacci;

/* Gives 2, 3, 5, 8…, and starts again at the limit, so that a ticker can run for ever. */
static inline guint
lab_fibonacci_next (LabFibonacci *self)
{
  if (self->number == 0 || self->previous + self->number >= LAB_FIBONACCI_LIMIT)
    *self = (LabFibonacci){ 1, 1 };
  *self = (LabFibonacci){ self->number, self->previous + self->number };
  return self->number;
}

G_END_DECLS
