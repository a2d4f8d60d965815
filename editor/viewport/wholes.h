/* Which entity a click on a part means. */
#pragma once

#include "viewport/stage.h"

/* For the caller to keep between calls, until the scene changes, and to free. */
GHashTable *dio_level_cache_new (void);
/* The outermost entity around `part` that is one thing, such as a character, and no level that
 * merely holds things. It may be the part itself. */
DioEntity dio_find_whole (const DioStage *stage, DioEntity part, GHashTable *cache);
