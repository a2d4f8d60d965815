/* Which holder keeps a change of an instance: its *keeper*. */
#pragma once

#include "edits/edits-private.h"

/* Whether the template at one of the place's levels has any use but that one: in another parent or
 * scene, or at run time. */
gboolean dio_place_is_shared_at (const DioPlace *place, guint depth);
/* Whether dio_document_keep_changes_inside () applies now. */
gboolean dio_document_keeps_inside (DioDocument *document);
/* For a new override. `component` may be NULL. */
DioSlot dio_slot_for_change (const DioPlace *place, DioObject *component);
