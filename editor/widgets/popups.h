/* Windows, popovers and tooltips, kept clear of the ways in which GTK misplaces them or loses
 * track of the pointer in them. */
#pragma once

#include <gtk/gtk.h>

/* Call it once. It covers every window and popup of the program, also those that GTK makes itself.
 */
void dio_popups_init (void);

/* Takes the floating `popover`, shows it on `parent`, and frees it after it has closed. */
void dio_popover_show_once (GtkWidget *popover, GtkWidget *parent);
