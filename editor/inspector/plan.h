/* Which sections a selection gets. */
#pragma once

#include "inspector/sheet.h"

gboolean dio_selection_is_entities (const GPtrArray *selection);
/* For entities, a sheet for each component that all of them have; otherwise one for the objects
 * themselves. The array owns its DioSheets, which have not been refreshed. */
GPtrArray *dio_plan_sheets (DioSession *session, GHashTable *folds);
