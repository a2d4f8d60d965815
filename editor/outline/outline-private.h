#pragma once

#include "outline/outline.h"
#include "outline/row-view.h"
#include "outline/selection-model.h"

typedef struct {
  GtkWidget *header, *heading, *title, *search_entry, *search_button;
  GtkWidget *scroller, *list, *empty;

  DioSession *session;
  DioOutlineModel *model;
  DioOutlineSelection *selection;
  DioSearch *search;
  GHashTable *views; /* The DioRowView of each row that has one. */
  GHashTable *cut;   /* The keys of what waits to be pasted. */
  char *empty_text;
  gboolean has_marks;

  guint update_source;
} DioOutlinePrivate;

DioOutlinePrivate *dio_outline_get_private (DioOutline *self);

/* In the list's coordinates. Both are NULL where there is no row. */
DioRowView *dio_outline_pick_view (DioOutline *self, double x, double y);
DioRowView *dio_outline_get_focus_view (DioOutline *self);
gboolean dio_outline_has_children (DioOutline *self, const DioOutlineRow *row);
void dio_outline_set_expanded (DioOutline *self, DioOutlineRow *row, gboolean expanded,
                               gboolean deep);
void dio_outline_show_row (DioOutline *self, DioOutlineRow *row, gboolean focus);
/* Selects the row alone, and gives it the focus. */
void dio_outline_go_to (DioOutline *self, DioOutlineRow *row);
/* Unfolds and scrolls to what was selected elsewhere. */
void dio_outline_show_selection (DioOutline *self);
GtkAdjustment *dio_outline_get_adjustment (DioOutline *self);

/* Around a change of the model. The first returns the position of the row that has the focus, or
 * DIO_END, and ends the editing of a name: the loss of its row would otherwise finish that edit in
 * the middle of another. */
guint dio_outline_begin_change (DioOutline *self);
void dio_outline_end_change (DioOutline *self, guint focus);

/* outline-search.c */
void dio_outline_class_add_search (GtkWidgetClass *widget_class);

/* outline-views.c */
void dio_outline_connect_views (DioOutline *self);
/* Shows the rows as they are now, soon. */
void dio_outline_queue_update (DioOutline *self);
/* The same for one at once, even if it is out of view. */
void dio_outline_fill_view (DioOutline *self, DioRowView *view);

/* outline-input.c and outline-drag.c */
void dio_outline_connect_input (DioOutline *self);
void dio_outline_connect_drag (DioOutline *self);
