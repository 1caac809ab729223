/* None of our words is here, and the mistake must still be found. */

#include <await.h>

static gboolean
emit_nothing (AwEmitter *emitter, gpointer data, GError **error)
{
  return TRUE;
}

AwIterator *
make_iterator (void)
{
  /* At emit_nothing: a plain function is converted to a pointer to an async function */
  return aw_iterator_new (emit_nothing, NULL, NULL, NULL);
}
