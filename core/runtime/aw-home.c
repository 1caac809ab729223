#include "aw-home-private.h"

AwHome
aw_home_capture (void)
{
  return (AwHome){ aw_context_ref_current (), aw_thread_get () };
}

/* Bounded, since what is released may hold the last reference to the next of its kind. */
void
aw_home_call (AwHome self, AwFunc release, gpointer data)
{
  if (self.thread == aw_thread_get () || aw_context_is_here (self.context))
    aw_thread_call_bounded (release, data);
  else
    aw_home_post (self, release, data);
}

void
aw_home_post (AwHome self, AwFunc release, gpointer data)
{
  g_autoptr (GError) closed = NULL;

  aw_tracer_push (NULL);
  aw_context_post (self.context, release, data, NULL, &closed);
  aw_tracer_pop ();
  if (closed != NULL)
    aw_thread_call_bounded (release, data);
}
