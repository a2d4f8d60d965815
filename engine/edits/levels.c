#include "edits/keepers-private.h"

GArray *dio_place_list_holders (const DioPlace *place) {
  GArray *levels = g_array_new (FALSE, FALSE, sizeof (DioHolding));
  DioObject *object = place->root;
  for (guint depth = 0; depth <= place->depth; depth++) {
    if (depth > 0)
      object = dio_template_get_child (object, place->positions[depth - 1]);
    DioLayers layers;
    const guint n_layers =
        object->role == DIO_ROLE_ENTITY ? dio_template_list_layers (object, layers) : 0;
    for (guint i = n_layers; i-- > 0;)
      g_array_prepend_vals (levels, &(DioHolding){ layers[i], depth }, 1);
    if (n_layers == 0 && place->depth > 0)
      g_array_prepend_vals (
          levels, &(DioHolding){ dio_scene_object_get_entry (object, place->positions[0]), 1 }, 1);
  }
  return levels;
}

guint dio_levels_find (const GArray *levels, const DioObject *holder, guint depth) {
  for (guint i = 0; i < levels->len; i++) {
    const DioHolding *level = &g_array_index (levels, DioHolding, i);
    if (level->holder == holder && (depth == DIO_END || level->depth == depth))
      return i;
  }
  return DIO_END;
}

gboolean dio_holding_reaches (const DioHolding *level, const DioPlace *place,
                              const DioObject *component) {
  if (level->holder->role == DIO_ROLE_ENTRY)
    return TRUE;
  g_autoptr (DioPlace) inner = dio_place_reroot (place, level->depth, level->holder);
  return dio_place_follows (place, level->depth, level->holder) &&
         (component == NULL || dio_place_has (inner, component));
}

static gboolean is_placement (const DioObject *component, const char *path) {
  static const char *const wholes[] = { "Properties/Translate", "Properties/Rotate",
                                        "Properties/Scale", "Properties/UniformScale", NULL };
  return g_strv_contains (wholes, path) && dio_object_is_a (component, DIO_TRANSFORM_TYPE);
}

gboolean dio_override_is_placement (const DioOverride *override) {
  return override->component != NULL && is_placement (override->component, override->property);
}

/* Whether a later patch replaces all that this one gives to `property`. */
static gboolean is_hidden (const GArray *patches, guint index, const char *property) {
  for (guint i = index + 1; i < patches->len; i++) {
    const char *later = g_array_index (patches, DioPatch, i).path;
    if (dio_property_path_contains (later, g_array_index (patches, DioPatch, index).path) ||
        dio_property_path_contains (later, property))
      return TRUE;
  }
  return FALSE;
}

static DioOrigin find_origin (const DioPlace *place, const DioObject *component,
                              const char *property) {
  g_autoptr (GArray) patches = dio_place_list_patches (place, component);
  DioOrigin highest = DIO_ORIGIN_TEMPLATE;
  for (guint i = patches->len; i-- > 0 && highest != DIO_ORIGIN_OWN;) {
    const DioPatch *patch = &g_array_index (patches, DioPatch, i);
    if (!dio_property_paths_overlap (patch->path, property))
      continue;
    const DioOrigin origin = is_placement (component, patch->path)            ? DIO_ORIGIN_PLACEMENT
                             : dio_place_shares_holder (place, patch->holder) ? DIO_ORIGIN_INHERITED
                                                                              : DIO_ORIGIN_OWN;
    if (origin > highest && !is_hidden (patches, i, property))
      highest = origin;
  }
  return highest;
}

DioOrigin dio_place_find_origin (const DioPlace *place, const DioObject *component,
                                 const char *property) {
  if (component != NULL)
    return find_origin (place, component, property);
  const DioObject *entity = dio_place_get_object (place);
  DioOrigin highest = DIO_ORIGIN_TEMPLATE;
  for (guint i = 0; i < dio_template_get_n_components (entity); i++) {
    const DioOrigin origin = find_origin (place, dio_template_get_component (entity, i), property);
    highest = MAX (highest, origin);
  }
  return highest;
}

/* How many patches there are up to the last one that touches `property`. */
static guint count_to_last (const GArray *patches, const char *property) {
  guint length = patches->len;
  while (length > 0 &&
         !dio_property_paths_overlap (g_array_index (patches, DioPatch, length - 1).path, property))
    length--;
  return length;
}

DioReversal dio_place_preview_revert (const DioPlace *place, const DioObject *component,
                                      const char *property) {
  g_autoptr (GArray) patches = dio_place_list_patches (place, component);
  guint length = count_to_last (patches, property);
  if (length == 0)
    return (DioReversal){ 0 };
  const DioPatch last = g_array_index (patches, DioPatch, length - 1);
  while (length > 0 && g_array_index (patches, DioPatch, length - 1).holder == last.holder &&
         g_array_index (patches, DioPatch, length - 1).level == last.level)
    length--;
  length = count_to_last (g_array_set_size (patches, length), property);
  g_autoptr (DioValue) whole = dio_value_tidy (
      dio_value_apply_patches (dio_object_read_complete (component), component->data, patches),
      component->data);
  return (DioReversal){ last.holder,
                        length > 0 ? g_array_index (patches, DioPatch, length - 1).holder : NULL,
                        dio_value_copy (dio_value_lookup (whole, property)) };
}

void dio_reversal_clear (DioReversal *reversal) {
  g_clear_pointer (&reversal->value, dio_value_free);
}

GPtrArray *dio_place_list_apply_targets (const DioPlace *place, const DioObject *component,
                                         const char *property) {
  g_autoptr (GArray) levels = dio_place_list_holders (place);
  const DioObject *entity = dio_place_get_object (place);
  guint first = DIO_END, end = 0;
  for (guint i = 0; i < dio_template_get_n_components (entity); i++) {
    const DioObject *own = dio_template_get_component (entity, i);
    if (component != NULL && own != component)
      continue;
    const guint home = dio_levels_find (levels, own->holder, place->depth);
    g_autoptr (GArray) patches = dio_place_list_patches (place, own);
    DIO_ARRAY_FOREACH (const DioPatch, patch, patches) {
      if (!dio_property_paths_overlap (patch->path, property) ||
          (component == NULL && is_placement (own, patch->path)))
        continue;
      const guint rank = dio_levels_find (levels, patch->holder, patch->level);
      first = MIN (first, home);
      /* What a template overrides of its own component can still go into that component. */
      end = MAX (end, MAX (rank, home + 1));
    }
  }
  GPtrArray *targets = g_ptr_array_new ();
  for (guint i = first; i < MIN (end, levels->len); i++) {
    const DioHolding *level = &g_array_index (levels, DioHolding, i);
    if (!dio_template_is_unnamed (level->holder) && dio_holding_reaches (level, place, component))
      g_ptr_array_add (targets, level->holder);
  }
  return targets;
}
