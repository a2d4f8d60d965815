/* The passes of a frame in their order, each with its picture and what can be corrected of it. */
#pragma once

#include "outline/list-panel.h"
#include "player/scene-area.h"

#define DIO_TYPE_PASSES_PANEL (dio_passes_panel_get_type ())
G_DECLARE_FINAL_TYPE (DioPassesPanel, dio_passes_panel, DIO, PASSES_PANEL, DioListPanel)

/* It shows the passes of what `area` draws, and has that paint them. It shows `tab` only while the
 * scene has passes, or the panel is open. */
void dio_passes_panel_attach (DioPassesPanel *self, DioSceneArea *area, GtkWidget *tab);
