#include "lab-program.h"

#include "lab-janitor.h"
#include "lab-process.h"
#include "lab-toolchain.h"
#include "trace-file.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib-unix.h>
#include <glib/gi18n.h>

/* A document's name ends in ".c", so it is neither of these. */
#define GENERATED "generated"
#define MODULE "module.so"

struct _LabProgram
{
  GObject parent_instance;

  GCancellable *cancellable;
  TraceModel *model;
  LabDocument *document;
  /* The folder of the document's file, or NULL. */
  char *home;

  LabToolchain *toolchain;
  /* A temporary folder, for the text and what is made of it. */
  char *scratch;

  char *generated;
  gboolean finished;
  GError *error;
};

G_DEFINE_FINAL_TYPE (LabProgram, lab_program, G_TYPE_OBJECT)

enum
{
  PRINTED,
  COMPILED,
  FINISHED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static void
line_cb (const char *line, gpointer self)
{
  g_signal_emit (self, signals[PRINTED], 0, line);
}

/* Runs awaitc or the C compiler: @start, and then the flags. */
async static gboolean
run_tool (LabProgram *self, const char **start, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = lab_process_launcher_new ();
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) command = NULL;
  g_autoptr (GError) failure = NULL;

  g_strv_builder_addv (builder, start);
  g_strv_builder_addv (builder, (const char **) self->toolchain->flags);
  if (self->home != NULL)
    g_strv_builder_add_many (builder, "-iquote", self->home, NULL);
  command = g_strv_builder_end (builder);

  g_subprocess_launcher_set_cwd (launcher, self->scratch);
  g_subprocess_launcher_setenv (launcher, "TMPDIR", self->scratch, TRUE);
  /* Diagnostics are found by their English words. */
  g_subprocess_launcher_setenv (launcher, "LC_ALL", "C.UTF-8", TRUE);
  g_subprocess_launcher_unsetenv (launcher, "LANGUAGE");

  if (await (lab_process_run (launcher, (const char *const *) command, line_cb, self,
                              self->cancellable, &failure)))
    return TRUE;

  if (failure->domain == G_SPAWN_EXIT_ERROR)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("It did not compile"));
  else
    g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

async static gboolean
compile (LabProgram *self, GError **error)
{
  /* So that no name is taken for an option. */
  g_autofree char *source = g_strconcat ("./", self->document->name, NULL);
  g_autofree char *source_path = g_build_filename (self->scratch, source, NULL);
  g_autofree char *generated_path = g_build_filename (self->scratch, GENERATED, NULL);
  const char *emit = "--emit=" GENERATED;
  const char *translate[] = { self->toolchain->awaitc, emit, "cc", source, NULL };
  /* -Bsymbolic keeps the copy of a lesson from binding to the host's original. */
  const char *build[] = { "cc",  "-shared", "-Wl,-Bsymbolic", "-o", MODULE,
                          "-xc", GENERATED, "-xnone",         NULL };

  return g_file_set_contents_full (source_path, self->document->text, -1, G_FILE_SET_CONTENTS_NONE,
                                   0600, error) &&
         await (run_tool (self, translate, error)) &&
         g_file_get_contents (generated_path, &self->generated, NULL, error) &&
         await (run_tool (self, build, error));
}

async static void
follow_trace (LabProgram *self, int fd, GCancellable *cancellable)
{
  g_autoptr (GInputStream) stream = g_unix_input_stream_new (fd, TRUE);
  g_autoptr (GError) error = NULL;

  /* An empty trace means that the host did not start, which has an error of its own. */
  if (!await (aw_gio (trace_file_follow_async (self->model, stream, cancellable, AW_READY),
                      trace_file_follow_finish (AW_RESULT, &error))) &&
      !g_error_matches (error, TRACE_ERROR, TRACE_ERROR_EMPTY) &&
      !g_cancellable_is_cancelled (cancellable))
    line_cb (error->message, self);
}

async static gboolean
run_host (LabProgram *self, GSubprocessLauncher *launcher, GError **error)
{
  g_autofree char *module = g_build_filename (self->scratch, MODULE, NULL);

  if (self->home != NULL)
    g_subprocess_launcher_set_cwd (launcher, self->home);
  return await (lab_process_run (launcher, (const char *[]){ self->toolchain->host, module, NULL },
                                 line_cb, self, self->cancellable, error));
}

async static gboolean
run_module (LabProgram *self, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = lab_process_launcher_new ();
  g_autoptr (GCancellable) stop_following = g_cancellable_new ();
  g_autoptr (AwTask) follower = NULL;
  gboolean succeeded;
  int ends[2];

  g_signal_emit (self, signals[COMPILED], 0);
  if (self->model == NULL)
    return await (run_host (self, launcher, error));
  if (!g_unix_open_pipe (ends, FD_CLOEXEC, error))
    return FALSE;

  g_subprocess_launcher_take_fd (launcher, ends[1], LAB_TRACE_FD);
  g_subprocess_launcher_setenv (launcher, "AW_TRACE", "/dev/fd/" G_STRINGIFY (LAB_TRACE_FD), TRUE);
  follower = aw_start (follow_trace (self, ends[0], aw_borrow (stop_following)));
  succeeded = await (run_host (self, launcher, error));

  /* It has our copy of the pipe's writing end. */
  g_subprocess_launcher_close (launcher);
  await (lab_process_drain (follower, stop_following, self->cancellable));
  return succeeded;
}

async static void
compile_and_run (LabProgram *self, const char *toolchain, GError **error)
{
  LabJanitor janitor;

  if ((self->toolchain = lab_toolchain_load (toolchain, error)) == NULL ||
      (self->scratch = g_dir_make_tmp ("await-lab-XXXXXX", error)) == NULL)
    return;

  if (!lab_janitor_start (&janitor, "command -p rm -rf -- \"$1\"", self->scratch, error))
    {
      rmdir (self->scratch);
      return;
    }

  if (await (compile (self, error)))
    await (run_module (self, error));
  await (lab_janitor_finish (&janitor));
}

async static void
run (LabProgram *self, const char *toolchain)
{
  /* The caller has yet to connect to the signals. */
  await (aw_yield ());
  await (compile_and_run (self, toolchain, &self->error));

  self->finished = TRUE;
  g_signal_emit (self, signals[FINISHED], 0);
}

LabProgram *
lab_program_start (const char *toolchain, const LabDocument *document, TraceModel *model)
{
  LabProgram *self = g_object_new (LAB_TYPE_PROGRAM, NULL);

  g_set_object (&self->model, model);
  self->document = lab_document_new (document->name, document->text);
  if (document->file != NULL && g_file_is_native (document->file))
    self->home = g_path_get_dirname (g_file_peek_path (document->file));

  aw_task_unref (aw_start (
      run (aw_own (g_object_ref (self), g_object_unref), aw_own (g_strdup (toolchain), g_free))));
  return self;
}

GCancellable *
lab_program_get_cancellable (LabProgram *self)
{
  return self->cancellable;
}

gboolean
lab_program_is_finished (LabProgram *self)
{
  return self->finished;
}

const GError *
lab_program_get_error (LabProgram *self)
{
  return self->error;
}

const char *
lab_program_get_generated (LabProgram *self)
{
  return self->generated;
}

static void
lab_program_finalize (GObject *object)
{
  LabProgram *self = LAB_PROGRAM (object);

  g_object_unref (self->cancellable);
  g_clear_object (&self->model);
  lab_document_free (self->document);
  g_clear_pointer (&self->toolchain, lab_toolchain_free);
  g_free (self->home);
  g_free (self->scratch);
  g_free (self->generated);
  g_clear_error (&self->error);
  G_OBJECT_CLASS (lab_program_parent_class)->finalize (object);
}

static void
lab_program_class_init (LabProgramClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lab_program_finalize;

  signals[PRINTED] = g_signal_new ("printed", LAB_TYPE_PROGRAM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[COMPILED] = g_signal_new ("compiled", LAB_TYPE_PROGRAM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
  signals[FINISHED] = g_signal_new ("finished", LAB_TYPE_PROGRAM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
}

static void
lab_program_init (LabProgram *self)
{
  self->cancellable = g_cancellable_new ();
}
