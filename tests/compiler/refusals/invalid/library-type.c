/* Not even a name of the library's is here. */

#include "library-type.h"

void
set_producer (Source *source, gpointer function)
{
  /* At function: a plain value is converted to a pointer to an async function */
  source->produce = function;
}
