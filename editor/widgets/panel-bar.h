/* The bar below the viewport: the tabs, and the tools of the open panel. */
#pragma once

#include <gtk/gtk.h>

/* Lays out the two children of `bar` side by side, or the second above the first where they do not
 * fit. So the tabs stay where they are, and a long language does not widen the window. */
void dio_panel_bar_arrange (GtkWidget *bar);
