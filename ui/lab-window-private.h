#pragma once

#include "lab-card.h"
#include "lab-editor.h"
#include "lab-file-bar.h"
#include "lab-heartbeat.h"
#include "lab-inspectors.h"
#include "lab-lesson-list.h"
#include "lab-log-pane.h"
#include "lab-pane.h"
#include "lab-source-pane.h"
#include "lab-timeline.h"
#include "lab-transport.h"
#include "lab-window.h"

G_BEGIN_DECLS

struct _LabWindow
{
  AdwApplicationWindow parent_instance;

  LabHeartbeat *heartbeat;
  GtkLabel *held_label;
  GtkButton *pause_button;
  GtkLabel *warning_label;
  LabFileBar *file_bar;
  LabLessonList *lesson_list;
  LabCard *card;
  GtkPaned *rows;
  GtkPaned *top_row;
  GtkPaned *bottom_row;
  GtkStack *sources;
  LabSourcePane *source_pane;
  LabEditor *editor;
  LabInspectors *inspectors;
  LabLogPane *log_pane;
  LabTransport *transport;
  LabPane *timeline;

  LabSession *session;
  GSettings *settings;
  /* The latest run, and the one whose warning is shown. */
  LabRun *run;
  LabRun *warner;

  char *toolchain;
  /* Whether a question about unsaved edits is open, and the document that waits for its answer. */
  gboolean asking;
  LabDocument *next_document;
};

/* lab-window-actions.c */
void lab_window_add_actions (LabWindow *self);
void lab_window_update_actions (LabWindow *self);

/* lab-window-code.c */
void lab_window_edit_copy (LabWindow *self);
gboolean lab_window_open_code (LabWindow *self, GFile *file, GError **error);
LabProgram *lab_window_run_code (LabWindow *self);
void lab_window_save_code (LabWindow *self);
void lab_window_save_code_as (LabWindow *self);
gboolean lab_window_close_request (GtkWindow *window);

/* lab-window-files.c */
void lab_window_accept_drops (LabWindow *self);
void lab_window_choose_file_to_open (LabWindow *self);
void lab_window_choose_trace_file (LabWindow *self);
void lab_window_choose_log_file (LabWindow *self);

G_END_DECLS
