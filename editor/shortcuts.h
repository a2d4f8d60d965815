/* The window's own keys, and the list of all keys. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

void dio_shortcuts_install (GtkApplication *application);
void dio_shortcuts_present (GtkWidget *parent);

G_END_DECLS
