/* A list view makes widgets for about 200 rows, which at one go would stall the window. This stands
 * before its model, and tells it of a screenful at once and of the rest of those a few each frame.
 */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Makes @model, paced, the model of @view. */
void lab_paced_list_install (GtkListView *view, GtkSelectionModel *model);

/* @position is one of the model's, which @view need not have heard of yet. */
void lab_paced_list_scroll_to (GtkListView *view, guint position);

G_END_DECLS
