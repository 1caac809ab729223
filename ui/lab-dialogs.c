#include "lab-dialogs.h"

#include "lab-config.h"

#include <glib/gi18n.h>

typedef struct
{
  GWeakRef owner;
  LabFileFunc func;
} Choice;

static void
finish_choice (Choice *choice, GFile *file)
{
  g_autoptr (GtkWidget) owner = g_weak_ref_get (&choice->owner);

  if (file != NULL && owner != NULL && gtk_widget_get_root (owner) != NULL)
    choice->func (owner, file);
  g_weak_ref_clear (&choice->owner);
  g_free (choice);
}

#if GTK_CHECK_VERSION(4, 10, 0)

static void
opened_cb (GObject *dialog, GAsyncResult *result, gpointer choice)
{
  g_autoptr (GFile) file = gtk_file_dialog_open_finish (GTK_FILE_DIALOG (dialog), result, NULL);

  finish_choice (choice, file);
}

static void
saved_cb (GObject *dialog, GAsyncResult *result, gpointer choice)
{
  g_autoptr (GFile) file = gtk_file_dialog_save_finish (GTK_FILE_DIALOG (dialog), result, NULL);

  finish_choice (choice, file);
}

static void
show_chooser (GtkWindow *parent, const char *title, const char *save_name, Choice *choice)
{
  g_autoptr (GtkFileDialog) dialog =
      g_object_new (GTK_TYPE_FILE_DIALOG, "title", title, "initial-name", save_name, NULL);

  if (save_name != NULL)
    gtk_file_dialog_save (dialog, parent, NULL, saved_cb, choice);
  else
    gtk_file_dialog_open (dialog, parent, NULL, opened_cb, choice);
}

#else

static void
response_cb (GtkFileChooser *chooser, int response, Choice *choice)
{
  g_autoptr (GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;

  finish_choice (choice, file);
  g_object_unref (chooser);
}

static void
show_chooser (GtkWindow *parent, const char *title, const char *save_name, Choice *choice)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      title, parent,
      save_name != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);

  if (save_name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), save_name);
  g_signal_connect (chooser, "response", G_CALLBACK (response_cb), choice);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

#endif

void
lab_choose_file (GtkWidget *owner, const char *title, const char *save_name, LabFileFunc func)
{
  Choice *choice = g_new0 (Choice, 1);

  g_weak_ref_init (&choice->owner, owner);
  choice->func = func;
  show_chooser (GTK_WINDOW (gtk_widget_get_root (owner)), title, save_name, choice);
}

GtkWidget *
lab_ask_to_save (GtkWindow *parent, const char *name)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, _ ("Save Your Edits?"), NULL));

  adw_message_dialog_format_body (dialog, _ ("The edits to “%s” are lost unless you save them."),
                                  name);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("Cancel"), "discard", _ ("Discard"),
                                    "save", _ ("Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  adw_message_dialog_set_close_response (dialog, "cancel");
  gtk_window_set_title (GTK_WINDOW (dialog), adw_message_dialog_get_heading (dialog));
  gtk_window_present (GTK_WINDOW (dialog));
  return GTK_WIDGET (dialog);
}

void
lab_show_about (GtkWindow *parent)
{
#if ADW_CHECK_VERSION(1, 5, 0)
  void (*show) (GtkWidget *, const char *, ...) = adw_show_about_dialog;
#else
  void (*show) (GtkWindow *, const char *, ...) = adw_show_about_window;
#endif

  show ((gpointer) parent, "application-name", "Await Lab", "application-icon", LAB_APP_ID,
        "version", LAB_VERSION, "comments",
        _ ("See how async and await work, on real threads and a real main loop"),
        "translator-credits", _ ("translator-credits"), NULL);
}
