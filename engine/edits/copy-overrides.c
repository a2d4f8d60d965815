/* Making one instance of a template look like another. */
#include "edits/keepers-private.h"
#include "edits/placing-internal.h"

static gboolean is_own_transform (const DioOuterSet *set) {
  return set->place->depth == 0 && dio_object_is_a (set->component, DIO_TRANSFORM_TYPE);
}

guint dio_place_count_outer_overrides (const DioPlace *place) {
  g_autoptr (GArray) sets = dio_place_list_outer_sets (place, FALSE);
  guint count = 0;
  DIO_ARRAY_FOREACH (const DioOuterSet, set, sets)
    count += is_own_transform (set) ? 0 : dio_value_get_length (set->attributes);
  return count;
}

gboolean dio_edit_copy_overrides (const DioPlace *from, const DioPlace *to, GError **error) {
  if (!dio_require_place (from, TRUE, error) || !dio_require_place (to, TRUE, error))
    return FALSE;
  DioObject *entity = dio_template_get_named (dio_place_get_object (to));
  if (!dio_place_has (from, entity))
    return dio_refuse (error, _ ("that is no instance of “%s”"), entity->data->id);
  const DioEdit edit =
      dio_edit_begin (to->root->document, _ ("Copy overrides of %s"), entity->data->id);
  const DioSlot keeper = dio_slot_for_change (to, NULL);
  g_autoptr (GArray) sets = dio_place_list_outer_sets (from, FALSE);
  dio_place_draw_overrides_inside (to);
  DIO_ARRAY_FOREACH (const DioOuterSet, set, sets) {
    g_autoptr (DioPlace) place = dio_place_join (to, set->place, 0);
    if (!is_own_transform (set) && dio_place_has (place, set->component))
      dio_slot_adopt (&(DioSlot){ keeper.holder, keeper.level, place, set->component },
                      set->attributes, FALSE);
  }
  /* A path that leads out of the instance may miss from another depth. */
  g_autoptr (GPtrArray) targets = dio_targets_new ();
  g_ptr_array_add (targets, dio_target_new (entity, dio_place_copy (to)));
  return dio_edit_end (&edit, dio_targets_welcome (&edit, targets, error), error);
}
