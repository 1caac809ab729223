/* A child process that cannot outlast Stop or the Lab, with its output as lines of text. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A line of valid UTF-8, without its end. */
typedef void (*LabLineFunc) (const char *line, gpointer data);

/* Its processes have no input, and a process group of their own. */
GSubprocessLauncher *lab_process_launcher_new (void);

/* Ends once the process has, and all its output has gone to @line_func. Cancelling asks the group
 * to end, and kills it a moment later. Any end but status 0 is an error that says how it ended. */
void lab_process_run_async (GSubprocessLauncher *launcher,
                            const char *const *argv,
                            GCancellable *cancellable,
                            LabLineFunc line_func,
                            GAsyncReadyCallback callback,
                            gpointer data);
gboolean lab_process_run_finish (GAsyncResult *result, GError **error);

G_END_DECLS
