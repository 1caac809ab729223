#include "lab-interrupt.h"

#include <glib-unix.h>

#define EXIT_SIGNAL 128

/* Signals belong to the process, so there is one watch. */
static struct
{
  AwFunc func;
  gpointer data;
  int signal;
} watch;

static gboolean
signal_cb (gpointer signal)
{
  watch.signal = GPOINTER_TO_INT (signal);
  watch.func (watch.data);
  return G_SOURCE_REMOVE;
}

void
lab_interrupt_watch (AwFunc func, gpointer data)
{
  watch.func = func;
  watch.data = data;
  g_unix_signal_add (SIGINT, signal_cb, GINT_TO_POINTER (SIGINT));
  g_unix_signal_add (SIGTERM, signal_cb, GINT_TO_POINTER (SIGTERM));
}

int
lab_interrupt_adjust_status (int status)
{
  return watch.signal != 0 ? EXIT_SIGNAL + watch.signal : status;
}
