/* The preferences window. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

void dio_preferences_present (GtkWidget *parent);

G_END_DECLS
