#include "lab-lesson.h"

gboolean
lab_sleep (guint ms, GCancellable *cancellable)
{
  gint64 end = g_get_monotonic_time () + ms * G_TIME_SPAN_MILLISECOND;
  GPollFD cancelled;
  gboolean has_fd = g_cancellable_make_pollfd (cancellable, &cancelled);
  gint64 left;

  while (!g_cancellable_is_cancelled (cancellable) && (left = end - g_get_monotonic_time ()) > 0)
    g_poll (&cancelled, has_fd, (int) (left / G_TIME_SPAN_MILLISECOND) + 1);

  if (has_fd)
    g_cancellable_release_fd (cancellable);
  return !g_cancellable_is_cancelled (cancellable);
}
