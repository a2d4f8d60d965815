/* A list view keeps about 200 row widgets, however few it shows. This puts off filling each until a
 * layout has brought it into view. Rows have to be as high empty as full. */
#pragma once

#include <gtk/gtk.h>

/* `row` is the child of a list item. */
typedef void (*DioFillRowFunc) (gpointer user_data, GtkWidget *row);

/* Before the list is first shown. */
void dio_lazy_rows_connect (GtkWidget *list, DioFillRowFunc fill, gpointer user_data);
/* For a row that was just bound: fills it before it is next painted. */
void dio_lazy_rows_add (GtkWidget *list, GtkWidget *row);
/* For a row whose item has changed: the same, but at once if it is in view. */
void dio_lazy_rows_refresh (GtkWidget *list, GtkWidget *row);
/* For a row that is unbound. */
void dio_lazy_rows_remove (GtkWidget *list, GtkWidget *row);
