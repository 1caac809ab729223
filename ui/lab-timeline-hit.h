/* What is at a place on the timeline, and the words for it. */
#pragma once

#include "lab-timeline-layout.h"

G_BEGIN_DECLS

/* What the pointer or the keyboard is on: a lane and, if `found`, a slice, step or stall in it. */
typedef struct
{
  LabLane lane;
  gboolean found;
  gint64 time; /* a moment within it */
  gint64 start;
  gint64 end;
} LabHit;

/* Finds what is at @time, or a slice that is too short to aim at within @slack of it. */
LabHit lab_layout_hit (const LabLayout *layout, int row, gint64 time, gint64 slack);

/* The start of the row's next slice, activity or stall after @time, or of the last before it.
 * TRACE_NEVER if there is none. */
gint64 lab_layout_find_neighbor (const LabLayout *layout, int row, gint64 time, gboolean forward);

/* Returns: (transfer full) (nullable): a few lines for a tooltip or a screen reader */
char *lab_layout_describe (const LabLayout *layout, const LabHit *hit);

G_END_DECLS
