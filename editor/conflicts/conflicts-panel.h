/* Lists what a merge could not decide, with both values to choose from. */
#pragma once

#include "outline/list-panel.h"

#define DIO_TYPE_CONFLICTS_PANEL (dio_conflicts_panel_get_type ())
G_DECLARE_FINAL_TYPE (DioConflictsPanel, dio_conflicts_panel, DIO, CONFLICTS_PANEL, DioListPanel)

/* Among DioProblems. */
guint dio_count_conflicts (const GPtrArray *problems);
