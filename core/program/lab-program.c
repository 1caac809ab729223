#include "lab-program.h"

#include "lab-process.h"
#include "lab-toolchain.h"
#include "trace-file.h"

#include <fcntl.h>
#include <ftw.h>
#include <gio/gunixinputstream.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <stdio.h>

#define MODULE "module.so"
#define GENERATED "module.aw.c"

struct _LabProgram
{
  GObject parent_instance;

  GCancellable *cancellable;
  TraceModel *model;
  LabToolchain *toolchain;
  /* That of the document's file, or NULL. */
  char *home;
  /* A temporary folder, for the text and what is made of it. */
  char *scratch;

  /* Each operation under way has a hold, and with it a reference. */
  guint n_holds;
  char *generated;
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

static int
remove_cb (const char *path, const struct stat *status, int type, struct FTW *place)
{
  return remove (path);
}

static LabProgram *
hold (LabProgram *self)
{
  self->n_holds++;
  return g_object_ref (self);
}

static void
release (gpointer data)
{
  g_autoptr (LabProgram) self = data;

  if (--self->n_holds > 0)
    return;

  if (self->scratch != NULL)
    nftw (self->scratch, remove_cb, 8, FTW_DEPTH | FTW_PHYS);
  g_signal_emit (self, signals[FINISHED], 0);
}

static void
line_cb (const char *line, gpointer self)
{
  g_signal_emit (self, signals[PRINTED], 0, line);
}

static void
followed_cb (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;

  /* An empty trace means that the host did not start, which has an error of its own. */
  if (!trace_file_follow_finish (result, &error) &&
      !g_error_matches (error, TRACE_ERROR, TRACE_ERROR_EMPTY))
    line_cb (error->message, self);
  release (self);
}

static gboolean
follow_trace (LabProgram *self, GSubprocessLauncher *launcher)
{
  g_autoptr (GInputStream) stream = NULL;
  int ends[2];

  if (!g_unix_open_pipe (ends, FD_CLOEXEC, &self->error))
    return FALSE;

  g_subprocess_launcher_take_fd (launcher, ends[1], LAB_TRACE_FD);
  g_subprocess_launcher_setenv (launcher, "AW_TRACE", "/dev/fd/" G_STRINGIFY (LAB_TRACE_FD), TRUE);
  stream = g_unix_input_stream_new (ends[0], TRUE);
  trace_file_follow_async (self->model, stream, NULL, followed_cb, hold (self));
  return TRUE;
}

static void
ran_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  LabProgram *self = data;

  lab_process_run_finish (result, &self->error);
  release (self);
}

static void
run (LabProgram *self)
{
  g_autoptr (GSubprocessLauncher) launcher = lab_process_launcher_new ();
  g_autofree char *module = g_build_filename (self->scratch, MODULE, NULL);

  g_signal_emit (self, signals[COMPILED], 0);

  g_subprocess_launcher_set_cwd (launcher, self->home);
  if (self->model == NULL || follow_trace (self, launcher))
    lab_process_run_async (launcher, (const char *[]){ self->toolchain->host, module, NULL },
                           self->cancellable, line_cb, ran_cb, hold (self));
}

/* Runs awaitc or the C compiler: @start, and then the flags. */
static void
start_tool (LabProgram *self, const char **start, GAsyncReadyCallback callback)
{
  g_autoptr (GSubprocessLauncher) launcher = lab_process_launcher_new ();
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) command = NULL;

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
  lab_process_run_async (launcher, (const char *const *) command, self->cancellable, line_cb,
                         callback, hold (self));
}

static gboolean
finish_tool (LabProgram *self, GAsyncResult *result)
{
  if (!lab_process_run_finish (result, &self->error) && self->error->domain == G_SPAWN_EXIT_ERROR)
    {
      g_error_free (self->error);
      self->error = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_FAILED, _ ("It did not compile"));
    }
  return self->error == NULL;
}

static void
compiled_cb (GObject *source, GAsyncResult *result, gpointer self)
{
  if (finish_tool (self, result))
    run (self);
  release (self);
}

/* -Bsymbolic keeps the copy of a lesson from binding to the host's original. */
static void
translated_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  LabProgram *self = data;
  g_autofree char *path = g_build_filename (self->scratch, GENERATED, NULL);

  if (finish_tool (self, result) &&
      g_file_get_contents (path, &self->generated, NULL, &self->error))
    start_tool (
        self, (const char *[]){ "cc", "-shared", "-Wl,-Bsymbolic", "-o", MODULE, GENERATED, NULL },
        compiled_cb);
  release (self);
}

static void
translate (LabProgram *self, const LabDocument *document)
{
  /* So that no name is taken for an option. */
  g_autofree char *source = g_strconcat ("./", document->name, NULL);
  g_autofree char *path = g_build_filename (self->scratch, source, NULL);
  const char *emit = "--emit=" GENERATED;

  if (g_file_set_contents_full (path, document->text, -1, G_FILE_SET_CONTENTS_NONE, 0600,
                                &self->error))
    start_tool (self, (const char *[]){ self->toolchain->awaitc, emit, "cc", source, NULL },
                translated_cb);
}

LabProgram *
lab_program_start (const char *toolchain, const LabDocument *document, TraceModel *model)
{
  LabProgram *self = g_object_new (LAB_TYPE_PROGRAM, NULL);

  g_set_object (&self->model, model);
  if (document->file != NULL && g_file_is_native (document->file))
    self->home = g_path_get_dirname (g_file_peek_path (document->file));

  g_idle_add_once (release, hold (self));
  if ((self->toolchain = lab_toolchain_load (toolchain, &self->error)) != NULL &&
      (self->scratch = g_dir_make_tmp ("await-lab-XXXXXX", &self->error)) != NULL)
    translate (self, document);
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
  return self->n_holds == 0;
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
