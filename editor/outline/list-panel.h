/* The base of the panels below the viewport: a list of any length, which builds only the rows near
 * the view and does nothing while it is hidden. Make one with the property "session". */
#pragma once

#include "session/session.h"

#define DIO_TYPE_LIST_PANEL (dio_list_panel_get_type ())
G_DECLARE_DERIVABLE_TYPE (DioListPanel, dio_list_panel, DIO, LIST_PANEL, AdwBin)

struct _DioListPanelClass {
  AdwBinClass parent_class;
  /* The session's signal after which the rows are out of date. */
  const char *signal;
  /* Reads the session again, and returns what each row stands for. The caller owns the array, which
   * must not change afterwards. NULL leaves the rows as they are. */
  GPtrArray *(*reload) (DioListPanel *self, DioSession *session);
  /* Whether rows from two of those stand for the same thing. By default, if they are one pointer.
   */
  GEqualFunc is_same;
  /* Makes the widget of a row. */
  gpointer (*new_view) (void);
  /* Returns the row's accessible name, which the caller frees. */
  char *(*fill_view) (DioListPanel *self, gpointer view, gconstpointer row, guint position);
  void (*activate_row) (DioListPanel *self, DioSession *session, guint position);
};

/* `self` is a DioListPanel wherever it is a gpointer. */
DioSession *dio_list_panel_get_session (gpointer self);
/* Borrowed, and NULL past the end. */
gpointer dio_list_panel_get_row (gpointer self, guint position);
/* For controls beside the panel's tab. A template can set the box as the property "tools". */
GtkWidget *dio_list_panel_get_tools (gpointer self);
/* What an empty list says. */
void dio_list_panel_set_placeholder (DioListPanel *self, const char *text);
/* Reloads before the next frame, or once the panel shows. */
void dio_list_panel_invalidate (DioListPanel *self);
/* The same after a change of the search, whose results then show from the first one. */
void dio_list_panel_refilter (DioListPanel *self);
/* From `reload`: has it called again when the window is idle. Until the last call, it may only add
 * rows at the end. */
void dio_list_panel_continue (DioListPanel *self);
/* From `reload`: brings this row into view afterwards. */
void dio_list_panel_scroll_to (DioListPanel *self, guint position);
/* From `reload`: keeps the last row in view, unless the list has been scrolled away from it. */
void dio_list_panel_follow_end (DioListPanel *self);
/* Makes a button in a row activate an action whose parameter is the row's position. */
void dio_list_panel_aim (GtkWidget *button, const char *action, guint position);
