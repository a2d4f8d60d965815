#include "edits/keepers-private.h"

#include "document/borrowed-internal.h"
#include "edits/placing-internal.h"
#include "structure/audience-internal.h"

void dio_document_keep_changes_inside (DioDocument *document) {
  dio_document_get_structure (document)->keeps_inside = TRUE;
}

gboolean dio_document_keeps_inside (DioDocument *document) {
  return dio_document_get_structure (document)->keeps_inside &&
         dio_document_get_audience (document) == DIO_AUDIENCE_DIORAMA;
}

gboolean dio_place_shares_holder (const DioPlace *place, const DioObject *holder) {
  if (holder->role == DIO_ROLE_ENTRY)
    return FALSE;
  /* Other files have instances of it too. */
  if (dio_object_is_borrowed (holder) || dio_document_is_library (holder->document))
    return TRUE;
  const guint64 n_roots = dio_template_count_places (place->root, NULL);
  /* Nothing is counted below a root that is past the limits. */
  return n_roots == 0 || dio_template_count_places (holder, NULL) > n_roots ||
         dio_template_is_made (holder);
}

gboolean dio_place_is_shared_at (const DioPlace *place, guint depth) {
  return dio_place_shares_holder (place, dio_place_get_object_at (place, depth));
}

DioSlot dio_slot_for_change (const DioPlace *place, DioObject *component) {
  DioSlot slot = dio_slot_of (place, component);
  if (!dio_document_keeps_inside (place->root->document))
    return slot;
  for (guint level = 1; level < place->depth && !dio_place_is_shared_at (place, level); level++) {
    DioObject *holder = dio_place_get_object_at (place, level),
              *named = dio_template_get_named (holder);
    const gboolean is_alone = named != holder && !dio_place_shares_holder (place, named) &&
                              component != NULL &&
                              dio_holding_reaches (&(DioHolding){ named, level }, place, component);
    slot = (DioSlot){ is_alone ? named : holder, level, place, component };
  }
  return slot;
}

void dio_place_draw_overrides_inside (const DioPlace *place) {
  const DioSlot keeper = dio_slot_for_change (place, NULL);
  if (keeper.holder == dio_slot_of (place, NULL).holder)
    return;
  g_autoptr (GArray) levels = dio_place_list_holders (place);
  g_autoptr (GArray) sets = dio_place_list_outer_sets (place, FALSE);
  const guint rank = dio_levels_find (levels, keeper.holder, keeper.level);
  guint first = sets->len;
  for (; first > 0; first--) {
    const DioOuterSet *set = &g_array_index (sets, DioOuterSet, first - 1);
    if (dio_levels_find (levels, set->holder, set->level) <= rank)
      break;
    dio_holder_erase_set (set->holder, FALSE, set->set);
  }
  for (guint i = first; i < sets->len; i++) {
    const DioOuterSet *set = &g_array_index (sets, DioOuterSet, i);
    g_autoptr (DioPlace) inner = dio_place_join (place, set->place, 0);
    dio_slot_adopt (&(DioSlot){ keeper.holder, keeper.level, inner, set->component },
                    set->attributes, FALSE);
  }
}
