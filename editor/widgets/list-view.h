/* Keeps a GtkListView clear of two ways in which it goes wrong.
 *
 * It learns the heights of its rows in a layout. Until then it takes a wrong place for a row, and
 * if it knows no height at all it warns of any scrolling, such as that of a wheel or of an
 * animation that still runs. So scrolling waits for that layout.
 *
 * GTK 4.8 keeps the rows without widgets in runs, and takes a removal that begins inside a run to
 * begin with it. If it reaches on to rows with widgets, some of those stay, showing what is gone.
 * So the list is told of such a removal from the start of the run. */
#pragma once

#include <gtk/gtk.h>

/* For a list that is in its scrolled window, has a GtkSignalListItemFactory and is not shown yet.
 */
void dio_list_set_model (GtkWidget *list, GtkSelectionModel *model);
/* The GtkListItems that show a row. The caller frees the list. */
GList *dio_list_get_bound_items (GtkWidget *list);

/* A list view keeps about 200 row widgets, however few it shows. This puts off filling each until a
 * layout has brought it into view. `row` is the child of a list item, and as high empty as full. */
typedef void (*DioFillRowFunc) (GtkWidget *row);
void dio_list_fill_lazily (GtkWidget *list, DioFillRowFunc fill);
/* When what the rows show has changed. Those in view are filled at once. */
void dio_list_refill (GtkWidget *list);

/* Brings a row into view in the next frame, wherever it has moved by then.
 * GTK_INVALID_LIST_POSITION is none. */
void dio_list_scroll_to (GtkWidget *list, guint position);
guint dio_list_get_scroll_target (GtkWidget *list);
