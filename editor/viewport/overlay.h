/* A transparent widget that a function paints. */
#pragma once

#include <gtk/gtk.h>

/* Signals:
 *   paint (GtkSnapshot *) */
#define DIO_TYPE_OVERLAY (dio_overlay_get_type ())
G_DECLARE_FINAL_TYPE (DioOverlay, dio_overlay, DIO, OVERLAY, GtkWidget)
