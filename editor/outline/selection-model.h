/* The session's selection, as the GtkSelectionModel of an outline. It is kept by key, so it
 * outlasts collapsing, searching and edits. */
#pragma once

#include "outline/model.h"

#define DIO_TYPE_OUTLINE_SELECTION (dio_outline_selection_get_type ())
G_DECLARE_FINAL_TYPE (DioOutlineSelection, dio_outline_selection, DIO, OUTLINE_SELECTION, GObject)

DioOutlineSelection *dio_outline_selection_new (DioSession *session, DioOutlineModel *model);
gboolean dio_outline_selection_contains (DioOutlineSelection *self, const DioRowKey *key);
/* Whether the session's selection is changing because of this list. */
gboolean dio_outline_selection_is_selecting (DioOutlineSelection *self);
/* Has a range that is selected with Shift begin at `position`, and selects nothing. */
void dio_outline_selection_set_anchor (DioOutlineSelection *self, GtkWidget *list, guint position);
