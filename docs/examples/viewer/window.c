/* Each function that awaits begins with aw_owner. That is all it takes to close the window at any
 * moment: its operations are cancelled, and no line after an await runs. */

#include "window.h"

#include "load.h"
#include "text.h"

#define TYPING_PAUSE_MS 200
#define MAX_HIGHLIGHTS 1000

/* What a text buffer takes in well within a frame. */
#define INSERT_BYTES (16 * 1024)

struct _ViewerWindow
{
  GtkApplicationWindow parent_instance;

  GtkEditable *entry;
  GtkProgressBar *bar;
  GtkTextView *view;
  GtkLabel *status;
  GtkWidget *open_button;
  GtkWidget *save_button;
  GtkLabel *save_status;

  /* NULL until the view shows all of it. */
  GBytes *text;
  GCancellable *loading;
  GCancellable *searching;
  gboolean saving;
  gboolean close_when_saved;
};

G_DEFINE_FINAL_TYPE (ViewerWindow, viewer_window, GTK_TYPE_APPLICATION_WINDOW)

static void
highlight (ViewerWindow *self, const GArray *offsets, int length)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_remove_all_tags (buffer, &start, &end);
  if (offsets == NULL || offsets->len == 0)
    return;

  for (guint i = MIN (offsets->len, MAX_HIGHLIGHTS); i-- > 0;)
    {
      gtk_text_buffer_get_iter_at_offset (buffer, &start, g_array_index (offsets, int, i));
      gtk_text_buffer_get_iter_at_offset (buffer, &end, g_array_index (offsets, int, i) + length);
      gtk_text_buffer_apply_tag_by_name (buffer, "match", &start, &end);
    }
  gtk_text_buffer_place_cursor (buffer, &start);
  gtk_text_view_scroll_to_mark (self->view, gtk_text_buffer_get_insert (buffer), 0.1, FALSE, 0, 0);
}

/* Each key cancels the search before it, so only a pause in the typing lets one through. */
async static void
search (ViewerWindow *self)
{
  g_autoptr (GCancellable) cancellable = aw_cancel_previous (&self->searching, aw_owner (self));
  g_autofree char *needle = g_strdup (gtk_editable_get_text (self->entry));
  g_autoptr (GBytes) text = self->text != NULL ? g_bytes_ref (self->text) : NULL;
  g_autoptr (GArray) offsets = NULL;
  g_autofree char *summary = NULL;

  if (text == NULL)
    return;

  if (*needle != '\0' && await (aw_delay (TYPING_PAUSE_MS, cancellable, NULL)))
    offsets = await (aw_run (text_find (text, needle, cancellable)));
  if (g_cancellable_is_cancelled (cancellable))
    return;

  highlight (self, offsets, g_utf8_strlen (needle, -1));
  summary = offsets != NULL ? g_strdup_printf ("Matches: %u", offsets->len)
                            : g_format_size (g_bytes_get_size (text));
  gtk_label_set_text (self->status, summary);
}

static void
update_save_button (ViewerWindow *self)
{
  gtk_widget_set_sensitive (self->save_button, self->text != NULL && !self->saving);
}

/* Takes the text. */
static void
set_text (ViewerWindow *self, GBytes *text)
{
  g_cancellable_cancel (self->searching);
  g_clear_pointer (&self->text, g_bytes_unref);
  self->text = text;
  update_save_button (self);
}

/* Widgets belong to this thread, so the work is cut up, at line ends, in place of moved away. */
async static void
fill_view (GtkTextView *view, GBytes *text, AwProgress *progress, GCancellable *cancellable)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  gsize size, done = 0;
  const char *data = g_bytes_get_data (text, &size);

  gtk_text_buffer_set_text (buffer, "", 0);
  while (done < size && !g_cancellable_is_cancelled (cancellable))
    {
      gsize least = MIN (done + INSERT_BYTES, size);
      const char *newline = memchr (data + least, '\n', size - least);
      gsize next = newline != NULL ? (gsize) (newline + 1 - data) : size;
      GtkTextIter end;

      gtk_text_buffer_get_end_iter (buffer, &end);
      gtk_text_buffer_insert (buffer, &end, data + done, next - done);
      done = next;
      aw_progress_report (progress, (double) done / size);
      await (aw_yield ());
    }
}

static void
show_progress_cb (double fraction, gpointer bar)
{
  gtk_progress_bar_set_fraction (bar, fraction);
}

async void
viewer_window_open (ViewerWindow *self, GFile *file)
{
  g_autoptr (GCancellable) cancellable = aw_cancel_previous (&self->loading, aw_owner (self));
  g_autoptr (AwProgress) progress = aw_progress_new_coalescing (
      show_progress_cb, g_object_ref (self->bar), g_object_unref, cancellable);
  g_autofree char *name = g_file_get_parse_name (file);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) text = NULL;

  gtk_label_set_text (self->status, "Loading…");
  gtk_progress_bar_set_fraction (self->bar, 0);
  gtk_widget_set_visible (GTK_WIDGET (self->bar), TRUE);

  text = await (load (file, progress, cancellable, &error));
  if (text != NULL && !g_cancellable_is_cancelled (cancellable))
    {
      set_text (self, NULL);
      gtk_window_set_title (GTK_WINDOW (self), name);
      gtk_label_set_text (self->save_status, "");
      await (fill_view (self->view, text, progress, cancellable));
    }
  if (g_cancellable_is_cancelled (cancellable))
    return;

  gtk_widget_set_visible (GTK_WIDGET (self->bar), FALSE);
  if (text != NULL)
    {
      set_text (self, g_steal_pointer (&text));
      await (search (self));
      return;
    }

  /* An earlier file stays, unless this one cut it short. */
  gtk_label_set_text (self->status, error->message);
  if (self->text == NULL)
    gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->view), "", 0);
}

async void
viewer_window_save_copy (ViewerWindow *self, GFile *file)
{
  g_autoptr (GBytes) text = self->text != NULL ? g_bytes_ref (self->text) : NULL;
  g_autoptr (GError) error = NULL;
  gboolean saved;

  g_return_if_fail (!self->saving);

  aw_owner (self);
  gtk_label_set_text (self->save_status, text != NULL ? "Saving…" : "There is nothing to save yet");
  if (text == NULL)
    return;

  self->saving = TRUE;
  update_save_button (self);
  saved = await (aw_run (text_save (text, file, &error)));
  self->saving = FALSE;
  update_save_button (self);
  gtk_label_set_text (self->save_status, saved ? "Saved" : error->message);

  if (self->close_when_saved && saved)
    gtk_window_destroy (GTK_WINDOW (self));
  else if (self->close_when_saved)
    {
      self->close_when_saved = FALSE;
      gtk_window_present (GTK_WINDOW (self));
    }
}

/* Closing would drop a save's error, and the text with it. So the window hides until it knows. */
static gboolean
close_request_cb (ViewerWindow *self)
{
  if (!self->saving)
    return GDK_EVENT_PROPAGATE;

  self->close_when_saved = TRUE;
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  return GDK_EVENT_STOP;
}

async static GFile *
choose_file (ViewerWindow *self, GtkFileChooserAction action, GCancellable *cancellable)
{
  g_autoptr (GtkFileChooserNative) chooser =
      gtk_file_chooser_native_new (NULL, GTK_WINDOW (self), action, NULL, NULL);
  g_autoptr (GArray) arguments = NULL;
  int response = GTK_RESPONSE_CANCEL;

  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
  arguments = await (aw_signal_wait (chooser, "response", cancellable, NULL));
  if (arguments != NULL)
    aw_signal_unpack (arguments, &response);
  else
    gtk_native_dialog_hide (GTK_NATIVE_DIALOG (chooser));
  return response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser))
                                         : NULL;
}

async static void
open_clicked_cb (ViewerWindow *self)
{
  g_autoptr (GFile) file =
      await (choose_file (self, GTK_FILE_CHOOSER_ACTION_OPEN, aw_owner (self)));

  if (file != NULL)
    await (viewer_window_open (self, file));
}

async static void
save_clicked_cb (ViewerWindow *self)
{
  g_autoptr (GFile) file =
      await (choose_file (self, GTK_FILE_CHOOSER_ACTION_SAVE, aw_owner (self)));

  if (file != NULL)
    await (viewer_window_save_copy (self, file));
}

static void
viewer_window_finalize (GObject *object)
{
  ViewerWindow *self = VIEWER_WINDOW (object);

  g_clear_pointer (&self->text, g_bytes_unref);
  g_clear_object (&self->loading);
  g_clear_object (&self->searching);
  G_OBJECT_CLASS (viewer_window_parent_class)->finalize (object);
}

static void
viewer_window_class_init (ViewerWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = viewer_window_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, "/org/awaitlab/Viewer/window.ui");
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, entry);
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, bar);
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, view);
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, status);
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, save_button);
  gtk_widget_class_bind_template_child (widget_class, ViewerWindow, save_status);
  gtk_widget_class_bind_template_callback (widget_class, close_request_cb);
  gtk_widget_class_bind_template_callback (widget_class, search);
  gtk_widget_class_bind_template_callback (widget_class, open_clicked_cb);
  gtk_widget_class_bind_template_callback (widget_class, save_clicked_cb);
}

static void
viewer_window_init (ViewerWindow *self)
{
  GtkTextBuffer *buffer;

  gtk_widget_init_template (GTK_WIDGET (self));
  buffer = gtk_text_view_get_buffer (self->view);
  gtk_text_buffer_set_enable_undo (buffer, FALSE);
  gtk_text_buffer_create_tag (buffer, "match", "background", "#f9f06b", "foreground", "black",
                              NULL);
}
