#include "trace-event.h"

/* About what an event and all that follows from it take in memory. */
#define BYTES_PER_EVENT 128

gsize
trace_event_get_weight (const TraceEvent *self)
{
  return 1 + (self->text != NULL ? g_ref_string_length (self->text) / BYTES_PER_EVENT : 0);
}

void
trace_event_clear (gpointer event)
{
  g_clear_pointer (&((TraceEvent *) event)->text, g_ref_string_release);
}

guint
trace_id_hash (gconstpointer id)
{
  guint64 number = *(const guint64 *) id;

  return (guint) number + (guint) (number >> 32) * 0x9e3779b1U;
}

guint
trace_place_hash (gconstpointer place)
{
  const AwPlace *self = place;

  return (g_direct_hash (self->name) * 31 + g_direct_hash (self->file)) * 31 + self->line;
}

gboolean
trace_place_equal (gconstpointer a, gconstpointer b)
{
  const AwPlace *left = a;
  const AwPlace *right = b;

  return left->line == right->line && left->file == right->file && left->name == right->name;
}
