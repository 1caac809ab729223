#pragma once

#include "lab-card.h"
#include "lab-file-bar.h"
#include "lab-heartbeat.h"
#include "lab-lesson-list.h"
#include "lab-log-pane.h"
#include "lab-results.h"
#include "lab-source-pane.h"
#include "lab-tasks-pane.h"
#include "lab-timeline.h"
#include "lab-transport.h"
#include "lab-trouble-pane.h"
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
  LabSourcePane *source_pane;
  LabResults *results;
  LabLogPane *log_pane;
  LabTransport *transport;
  LabPane *timeline;
  LabPane *tasks_pane;
  LabPane *trouble_pane;

  LabSession *session;
  GSettings *settings;
  /* The latest run, and the one whose warning is shown. */
  LabRun *run;
  LabRun *warner;
};

/* lab-window-actions.c */
void lab_window_add_actions (LabWindow *self);
void lab_window_update_actions (LabWindow *self);

/* lab-window-files.c */
void lab_window_accept_drops (LabWindow *self);
void lab_window_choose_file_to_open (LabWindow *self);
void lab_window_choose_trace_file (LabWindow *self);
void lab_window_choose_log_file (LabWindow *self);

G_END_DECLS
