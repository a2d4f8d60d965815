/* The time that each type takes of a frame of Play. */
#pragma once

#include "outline/list-panel.h"

#define DIO_TYPE_TIMING_PANEL (dio_timing_panel_get_type ())
G_DECLARE_FINAL_TYPE (DioTimingPanel, dio_timing_panel, DIO, TIMING_PANEL, DioListPanel)
