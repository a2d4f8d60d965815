/* Which holder keeps a change of an instance: its *keeper*. */
#pragma once

#include "edits/edits-private.h"
#include "edits/levels-internal.h"

/* levels.c */
/* The *rank* of a holder: its index among the levels, or DIO_END. A `depth` of DIO_END is any. */
guint dio_levels_find (const GArray *levels, const DioObject *holder, guint depth);

/* A base may lack the instance, or that component of it, which may be NULL. */
gboolean dio_holding_reaches (const DioHolding *level, const DioPlace *place,
                              const DioObject *component);

/* override-store.c */
/* dio_patch_erase () for each DioPatch, without reading a holder again for each set. Sorts them. */
void dio_patches_erase (GArray *patches);

/* pose.c */
/* The middle of the instances' origins, as low as the lowest, in the space of their ancestor at
 * `depth`. */
void dio_places_find_pivot (const GPtrArray *places, guint depth, float pivot[3]);

/* keepers.c */
/* dio_place_shares_holder () for the template at one of the place's depths. */
gboolean dio_place_is_shared_at (const DioPlace *place, guint depth);
/* Whether dio_document_keep_changes_inside () applies now. */
gboolean dio_document_keeps_inside (DioDocument *document);
/* For a new override. `component` may be NULL. */
DioSlot dio_slot_for_change (const DioPlace *place, DioObject *component);
/* Moves the overrides of an instance, and of all below it, in from beyond its keeper. */
void dio_place_draw_overrides_inside (const DioPlace *place);
