/* The messages of Play and of the player, by level and by search. */
#pragma once

#include "outline/list-panel.h"

#define DIO_TYPE_LOG_PANEL (dio_log_panel_get_type ())
G_DECLARE_FINAL_TYPE (DioLogPanel, dio_log_panel, DIO, LOG_PANEL, DioListPanel)
