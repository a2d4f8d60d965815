/* The window's own keys, and the list of all keys. */
#pragma once

#include <gtk/gtk.h>

void dio_shortcuts_install (GtkApplication *application);
void dio_shortcuts_present (GtkWidget *parent);
/* A translated title, and a detailed action name or NULL. FALSE past the last. */
gboolean dio_shortcuts_get (guint index, const char **title, const char **action);
