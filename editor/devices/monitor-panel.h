/* Lists the ports that Play or Learn has opened, and the latest of each thing that has arrived. */
#pragma once

#include "outline/list-panel.h"

#define DIO_TYPE_MONITOR_PANEL (dio_monitor_panel_get_type ())
G_DECLARE_FINAL_TYPE (DioMonitorPanel, dio_monitor_panel, DIO, MONITOR_PANEL, DioListPanel)

/* Has `badge` count the ports, also while the panel is hidden, and `tab` describe them. */
void dio_monitor_panel_set_tab (DioMonitorPanel *self, GtkWidget *tab, GtkLabel *badge);
