/* The preferences window. */
#pragma once

#include <gtk/gtk.h>

void dio_preferences_present (GtkWidget *parent);
