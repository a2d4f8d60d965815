/* Every error and warning, or on request what NAP would refuse or ignore. */
#pragma once

#include "outline/list-panel.h"

#define DIO_TYPE_PROBLEMS_PANEL (dio_problems_panel_get_type ())
G_DECLARE_FINAL_TYPE (DioProblemsPanel, dio_problems_panel, DIO, PROBLEMS_PANEL, DioListPanel)
