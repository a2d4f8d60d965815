/* Opens a page of the manual in the person's browser. */
#pragma once

#include <gtk/gtk.h>

/* `page` is a file of the manual, such as "tutorial.html". */
void dio_help_show (GtkWidget *parent, const char *page);
