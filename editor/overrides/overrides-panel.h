/* Every override in the document, with search. Orphans come first. */
#pragma once

#include "outline/list-panel.h"

#define DIO_TYPE_OVERRIDES_PANEL (dio_overrides_panel_get_type ())
G_DECLARE_FINAL_TYPE (DioOverridesPanel, dio_overrides_panel, DIO, OVERRIDES_PANEL, DioListPanel)
