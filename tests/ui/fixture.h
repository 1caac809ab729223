/* A real window, and ways to use it as a person would. */
#pragma once

#include "lab-window.h"

typedef struct
{
  LabWindow *window;
  LabSession *session;
} Fixture;

typedef void (*FixtureFunc) (Fixture *fixture, gconstpointer lessons);

/* In place of g_test_init(). */
void fixture_init (int *argc, char ***argv);
/* The test gets a window that shows @lessons, or with NULL the real course. */
void fixture_add (const char *path, const LabLesson *const *lessons, FixtureFunc test);

GtkApplication *fixture_get_application (void);
void fixture_close (Fixture *self);

/* Runs the main loop until the condition holds. Only a broken test takes as long as the limit. */
#define WAIT_UNTIL(condition)                                                                      \
  for (gint64 start_ = g_get_monotonic_time ();                                                    \
       !fixture_poll (condition, start_, G_STRLOC ": " #condition);)                               \
  continue

gboolean fixture_poll (gboolean done, gint64 start, const char *what);
void fixture_wait_for_frames (Fixture *self, guint n_frames);
/* Until no run is left, and the panes show all that happened. */
void fixture_wait_until_idle (Fixture *self);

/* The first mapped widget of a type under @root that has this accessible name or label, if that is
 * not NULL. Returns NULL if there is none. */
gpointer find_widget (gpointer root, GType type, const char *name);

void fixture_select (Fixture *self, const LabLesson *lesson);
/* Runs a lesson of the real course, with one input set as in "delay=100". */
LabRun *fixture_run (Fixture *self, const char *id, const char *assignment);

void fixture_activate (Fixture *self, const char *action);
void press (gpointer root, const char *button_name);
#define fixture_press(self, button_name) press ((self)->window, button_name)
/* These go through the X server. */
void fixture_click (Fixture *self, gpointer widget);
void fixture_type (Fixture *self, const char *keys);

/* The first mapped label under @root with this text in it, or NULL. */
GtkWidget *find_label (gpointer root, const char *text);
#define shows_text(root, text) (find_label (root, text) != NULL)

#define EDITOR "Your code"

/* That of the text view with this accessible name. */
GtkTextBuffer *fixture_get_buffer (Fixture *self, const char *name);
/* FALSE too if the view is not shown. */
gboolean fixture_view_has (Fixture *self, const char *name, const char *text);
#define fixture_source_has(self, text) fixture_view_has (self, "Source", text)

/* Records a line as if main () had logged it at line 2 of @file, which may be NULL. */
void record_line (TraceModel *model, const char *file, const char *text);

/* The rows of the log pane that have widgets, top to bottom, as "[tid:01] text\n". */
char *fixture_read_log (Fixture *self);
gboolean fixture_log_has (Fixture *self, const char *text);
