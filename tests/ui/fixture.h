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
  for (gint64 start_ = g_get_monotonic_time (); !(condition);)                                     \
  fixture_iterate (start_, G_STRLOC ": " #condition)

void fixture_iterate (gint64 start, const char *what);
void fixture_wait_for_frames (Fixture *self, guint n_frames);
/* Until no run is left, and the panes show all that happened. */
void fixture_wait_until_idle (Fixture *self);

/* The first mapped widget of a type under @root that has this accessible name or label, if that is
 * not NULL. Returns NULL if there is none. */
gpointer find_widget (gpointer root, GType type, const char *name);

/* Runs a lesson of the real course, with one input set as in "delay=100". */
LabRun *fixture_run (Fixture *self, const char *id, const char *assignment);

void fixture_press (Fixture *self, const char *button_name);
/* These go through the X server. */
void fixture_click (Fixture *self, gpointer widget);
void fixture_type (Fixture *self, const char *keys);

/* The first mapped label under @root with this text in it, or NULL. */
GtkWidget *find_label (gpointer root, const char *text);
#define shows_text(root, text) (find_label (root, text) != NULL)

gboolean fixture_source_has (Fixture *self, const char *text);

/* The rows of the log pane that have widgets, top to bottom, as "[tid:01] text\n". */
char *fixture_read_log (Fixture *self);
gboolean fixture_log_has (Fixture *self, const char *text);
