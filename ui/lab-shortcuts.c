#include "lab-shortcuts.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* A row with no keys begins a group. One with no action tells of a key that a pane handles. */
static const struct
{
  const char *title;
  const char *action;
  const char *accelerator;
} shortcuts[] = {
  { N_ ("Running"), NULL, NULL },
  { N_ ("Run"), "win.run", "<Control>r" },
  { N_ ("Stop"), "win.stop", "<Control>period" },
  { N_ ("Pause or Play"), "win.pause", "<Control>p" },
  { N_ ("Step"), "win.step", "F8" },

  { N_ ("Rewinding"), NULL, NULL },
  { N_ ("Replay"), "win.replay", "<Control><Shift>r" },
  { N_ ("Previous Event"), "win.previous-event", "<Control>bracketleft" },
  { N_ ("Next Event"), "win.next-event", "<Control>bracketright" },
  { N_ ("Go to the End"), "win.go-live", "<Alt>End" },

  { N_ ("Panes"), NULL, NULL },
  { N_ ("Lessons"), "win.show-lessons", "F9" },
  { N_ ("Generated C"), "win.show-generated", "<Control>g" },
  { N_ ("Filter the Log"), "win.filter-log", "<Control>f" },
  { N_ ("Copy the Log"), "win.copy-log", "<Control><Shift>c" },
  { N_ ("Copy the Chosen Line"), NULL, "<Control>c" },
  { N_ ("Clear the Log"), "win.clear-log", "<Control>l" },

  { N_ ("Timeline"), NULL, NULL },
  { N_ ("Previous Slice"), NULL, "Left" },
  { N_ ("Next Slice"), NULL, "Right" },
  { N_ ("Lane Above"), NULL, "Up" },
  { N_ ("Lane Below"), NULL, "Down" },
  { N_ ("Earlier"), NULL, "<Shift>Left" },
  { N_ ("Later"), NULL, "<Shift>Right" },
  { N_ ("Zoom In"), NULL, "plus" },
  { N_ ("Zoom Out"), NULL, "minus" },
  { N_ ("Show the Whole Run"), NULL, "0" },
  { N_ ("Zoom to the Selection"), NULL, "Return" },

  { N_ ("Files"), NULL, NULL },
  { N_ ("Open…"), "win.open", "<Control>o" },
  { N_ ("Edit a Copy"), "win.edit-copy", "<Control>e" },
  { N_ ("Leave the Editor"), NULL, "<Control>Tab" },
  { N_ ("Save"), "win.save", "<Control>s" },
  { N_ ("Save As…"), "win.save-as", "<Control><Shift>s" },
  { N_ ("Save Trace…"), "win.save-trace", "<Control><Shift>t" },
  { N_ ("Save Log…"), "win.save-log", "<Control><Shift>l" },

  { N_ ("General"), NULL, NULL },
  { N_ ("Keyboard Shortcuts"), "win.shortcuts", "<Control>question" },
  { N_ ("Quit"), "win.close", "<Control>q" },
};

void
lab_shortcuts_install (GtkApplication *application)
{
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].action != NULL)
      gtk_application_set_accels_for_action (application, shortcuts[i].action,
                                             (const char *[]){ shortcuts[i].accelerator, NULL });
}

static GtkWidget *
create_row (const char *title, const char *accelerator)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, NULL);
  g_autofree char *keys = NULL;
  GdkModifierType modifiers;
  guint key;

  gtk_accelerator_parse (accelerator, &key, &modifiers);
  keys = gtk_accelerator_get_label (key, modifiers);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), gtk_label_new (keys));
  return row;
}

void
lab_shortcuts_show (GtkWindow *parent)
{
  GtkWidget *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "vexpand", TRUE, NULL);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkEventController *escape = gtk_shortcut_controller_new ();
  AdwPreferencesGroup *group = NULL;
  GtkWindow *window;

  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].accelerator == NULL)
      {
        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (shortcuts[i].title), NULL);
        adw_preferences_page_add (ADW_PREFERENCES_PAGE (page), group);
      }
    else
      adw_preferences_group_add (group,
                                 create_row (_ (shortcuts[i].title), shortcuts[i].accelerator));

  gtk_box_append (GTK_BOX (content), adw_header_bar_new ());
  gtk_box_append (GTK_BOX (content), page);
  window = g_object_new (ADW_TYPE_WINDOW, "title", _ ("Keyboard Shortcuts"), "content", content,
                         "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE,
                         "default-width", 440, "default-height", 540, NULL);

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (escape),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                        gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (GTK_WIDGET (window), escape);
  gtk_window_present (window);
}
