/* Names each step of the undo history. A click goes to the state after that step. */
#pragma once

#include "outline/list-panel.h"

#define DIO_TYPE_HISTORY_PANEL (dio_history_panel_get_type ())
G_DECLARE_FINAL_TYPE (DioHistoryPanel, dio_history_panel, DIO, HISTORY_PANEL, DioListPanel)
