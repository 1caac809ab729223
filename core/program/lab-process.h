/* A child process that cannot outlast Stop or the Lab, with its output as lines of text. */
#pragma once

#include <await.h>

G_BEGIN_DECLS

/* A line of valid UTF-8, without its end. */
typedef void (*LabLineFunc) (const char *line, gpointer data);

/* Its process has no input, and one pipe for all that it prints. */
GSubprocessLauncher *lab_process_launcher_new (void);

/* Ends once the process has, what it left in its group is killed, and all its output has gone to
 * @line_func. Cancelling asks the group to end, and kills it a moment later. Any end but status 0
 * is an error that says how it ended. */
async gboolean lab_process_run (GSubprocessLauncher *launcher,
                                const char *const *argv,
                                LabLineFunc line_func,
                                gpointer data,
                                GCancellable *cancellable,
                                GError **error);

/* Waits for a task that reads a process's pipe. A descendant that has left the group can keep that
 * open for ever, so a moment after @cancellable has fired, @stop_reading is fired too. */
async void
lab_process_drain (AwTask *reader, GCancellable *stop_reading, GCancellable *cancellable);

G_END_DECLS
