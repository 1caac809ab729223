/* A shell that waits for the Lab to be done with something, and then clears it away. What it waits
 * for is the end of a pipe, so it does its work even if the Lab is killed. */
#pragma once

#include <await.h>

G_BEGIN_DECLS

typedef struct
{
  /* It leads a process group of its own, whose number is taken until lab_janitor_finish(). */
  GPid pid;
  int pipe;
} LabJanitor;

/* The shell command finds @argument, if there is one, in $1. */
gboolean
lab_janitor_start (LabJanitor *self, const char *command, const char *argument, GError **error);

/* Has it run its command now. */
async void lab_janitor_finish (LabJanitor *self);

G_END_DECLS
