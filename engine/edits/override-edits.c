/* Reverting, applying, removing and retargeting overrides. */
#include "edits/keepers-private.h"

#include "structure/field.h"

/* All of the instance's, or with `only` that one if the instance has it. The caller frees it. */
static GPtrArray *list_components (const DioPlace *place, const DioObject *only) {
  const DioObject *entity = dio_place_get_object (place);
  GPtrArray *components = g_ptr_array_new ();
  for (guint i = 0; i < dio_template_get_n_components (entity); i++)
    if (only == NULL || only == dio_template_get_component (entity, i))
      g_ptr_array_add (components, dio_template_get_component (entity, i));
  return components;
}

static gboolean require_component (const DioPlace *place, const DioObject *component,
                                   GError **error) {
  if (!dio_require_place (place, FALSE, error))
    return FALSE;
  g_autoptr (GPtrArray) found = list_components (place, component);
  return component == NULL || found->len > 0 ||
         dio_refuse (error, _ ("that instance has no component “%s”"), component->data->id);
}

static gboolean refuse_untouched (const DioPlace *place, const DioObject *component,
                                  const char *property, GError **error) {
  const char *id = component != NULL ? component->data->id : dio_place_get_object (place)->data->id;
  return *property != '\0'
             ? dio_refuse (error, _ ("“%s” of “%s” is not overridden here"), property, id)
             : dio_refuse (error, _ ("nothing of “%s” is overridden here"), id);
}

static char *label_part (const DioObject *entity, const DioObject *component,
                         const char *property) {
  return component != NULL && *property != '\0'
             ? dio_object_label_property (component, property)
             : g_strdup ((component != NULL ? component : entity)->data->id);
}

static guint get_rank (const GArray *levels, const DioPatch *patch) {
  return dio_levels_find (levels, patch->holder, patch->level);
}

/* What is dropped of `property` may uncover an array with other items. A slot without a holder
 * stands for all. */
static void watch_dropped (DioItemWatch *watch, const DioSlot *slot, const char *property) {
  g_autoptr (GArray) patches = dio_place_list_patches (slot->place, slot->component);
  DIO_ARRAY_FOREACH (const DioPatch, patch, patches)
    if ((slot->holder == NULL || patch->holder == slot->holder) &&
        dio_property_paths_overlap (patch->path, property))
      dio_item_watch_add (watch, slot->component, patch->path, patch->value);
}

static gboolean revert (const DioPlace *place, DioObject *component, const char *property,
                        gboolean even_if_shared, GError **error) {
  if (!require_component (place, component, error))
    return FALSE;
  property = property != NULL ? property : "";
  DioObject *entity = dio_place_get_object (place);
  g_autoptr (GPtrArray) components = list_components (place, component);
  g_autoptr (GArray) levels = dio_place_list_holders (place);
  DioPatch outermost = { 0 };
  DIO_POINTER_FOREACH (const DioObject, own, components) {
    g_autoptr (GArray) patches = dio_place_list_patches (place, own);
    DIO_ARRAY_FOREACH (const DioPatch, patch, patches)
      if (dio_property_paths_overlap (patch->path, property) &&
          (outermost.holder == NULL || get_rank (levels, patch) > get_rank (levels, &outermost)))
        outermost = *patch;
  }
  if (outermost.holder == NULL)
    return refuse_untouched (place, component, property, error);
  const guint64 reach =
      outermost.holder != place->root ? dio_template_count_instances (outermost.holder) : 1;
  if (reach > 1 && !even_if_shared)
    return dio_refuse (error,
                       _ ("the template “%s” gives this value to all its %u instances; remove the "
                          "override there, or set another value here"),
                       outermost.holder->data->id, (guint) reach);
  g_autofree char *label = label_part (entity, component, property);
  const DioEdit edit = dio_edit_begin (entity->document, _ ("Revert %s"), label);
  g_autoptr (DioItemWatch) watch = dio_item_watch_new (edit.document);
  DIO_POINTER_FOREACH (DioObject, own, components)
    watch_dropped (watch, &(DioSlot){ outermost.holder, outermost.level, place, own }, property);
  DIO_POINTER_FOREACH (DioObject, own, components)
    dio_slot_drop (&(DioSlot){ outermost.holder, outermost.level, place, own }, property);
  return dio_edit_end (&edit, dio_item_watch_finish (watch, &edit, error), error);
}

gboolean dio_edit_revert (const DioPlace *place, DioObject *component, const char *property,
                          GError **error) {
  return revert (place, component, property, FALSE, error);
}

gboolean dio_edit_revert_shared (const DioPlace *place, DioObject *component, const char *property,
                                 GError **error) {
  return revert (place, component, property, TRUE, error);
}

gboolean dio_edit_revert_instance (const DioPlace *place, DioObject *component, GError **error) {
  if (!require_component (place, component, error))
    return FALSE;
  g_autofree char *label = label_part (dio_place_get_object (place), component, "");
  const DioEdit edit = dio_edit_begin (place->root->document, _ ("Revert %s"), label);
  g_autoptr (GPtrArray) overrides = dio_place_list_overrides (place, component);
  g_autoptr (GPtrArray) values = g_ptr_array_new ();
  DIO_POINTER_FOREACH (const DioOverride, override, overrides)
    if (!dio_override_is_placement (override) && !dio_place_shares_holder (place, override->holder))
      g_ptr_array_add (values, override->value_object);
  return dio_edit_end (&edit, dio_edit_remove_overrides (values, error), error);
}

typedef struct {
  DioSlot slot;
  char *path;
} Applied;

static void clear_applied (gpointer applied) {
  g_free (((Applied *) applied)->path);
}

/* `rank` is that of the level which takes the values. */
/* Adds to `all` what it has applied. */
static gboolean apply_component (const DioPlace *place, DioObject *component, const char *property,
                                 const GArray *levels, guint rank, GArray *all, GError **error) {
  const DioHolding *into = &g_array_index (levels, DioHolding, rank);
  const gboolean is_home = into->holder == component->holder && into->depth == place->depth;
  g_autoptr (GArray) applied = dio_array_new_full (sizeof (Applied), clear_applied);
  g_autoptr (GArray) patches = dio_place_list_patches (place, component);
  DIO_ARRAY_FOREACH (const DioPatch, patch, patches) {
    if (!dio_property_paths_overlap (patch->path, property) ||
        (!is_home && get_rank (levels, patch) <= rank))
      continue;
    /* One axis of a vector can go alone, but an item needs its array. */
    const gboolean in_part = dio_property_path_contains (patch->path, property) &&
                             cJSON_IsObject (patch->value) && !dio_value_is_object (patch->value);
    const Applied item = { { patch->holder, patch->level, place, component },
                           g_strdup (in_part ? property : patch->path) };
    g_array_append_val (applied, item);
  }

  g_autoptr (DioValue) effective = dio_object_read_effective (component, place);
  DIO_ARRAY_FOREACH (const Applied, item, applied)
    dio_slot_drop (&item->slot, item->path);
  DIO_ARRAY_FOREACH (const Applied, item, applied) {
    const char *path = item->path;
    g_autoptr (DioValue) value = dio_value_copy (dio_value_lookup (effective, path));
    if (value != NULL && !is_home)
      dio_slot_put (&(DioSlot){ into->holder, into->depth, place, component }, path, value);
    else if (value != NULL && !dio_edit_set (&(DioSubject){ component }, path, value, error))
      return FALSE;
    g_array_append_vals (all, &(Applied){ item->slot, g_strdup (path) }, 1);
  }
  return TRUE;
}

gboolean dio_edit_apply (const DioPlace *place, DioObject *component, const char *property,
                         DioObject *into, GError **error) {
  if (!require_component (place, component, error))
    return FALSE;
  property = property != NULL ? property : "";
  DioObject *entity = dio_place_get_object (place);
  g_autoptr (GPtrArray) components = list_components (place, component);
  g_autoptr (GArray) levels = dio_place_list_holders (place);
  into = into != NULL ? into : dio_template_get_named (entity);
  const guint rank = dio_levels_find (levels, into, DIO_END);
  if (rank == DIO_END || into->role != DIO_ROLE_ENTITY ||
      !dio_holding_reaches (&g_array_index (levels, DioHolding, rank), place, NULL))
    return dio_refuse (error, _ ("“%s” is not a template around this instance"), into->data->id);
  g_autofree char *label = label_part (entity, component, property);
  const DioEdit edit =
      dio_edit_begin (entity->document, _ ("Apply %s to %s"), label, dio_template_get_name (into));
  g_autoptr (DioItemWatch) watch = dio_item_watch_new (edit.document);
  DIO_POINTER_FOREACH (DioObject, own, components)
    watch_dropped (watch, &(DioSlot){ .place = place, .component = own }, property);
  g_autoptr (GArray) applied = dio_array_new_full (sizeof (Applied), clear_applied);
  gboolean done = TRUE;
  DIO_POINTER_FOREACH (DioObject, own, components) {
    /* A value can go no further in than the templates that have the component. */
    guint nearest = rank;
    while (!dio_holding_reaches (&g_array_index (levels, DioHolding, nearest), place, own))
      nearest++;
    done = done && apply_component (place, own, property, levels, nearest, applied, error);
  }
  done = done && (applied->len > 0 || refuse_untouched (place, component, property, error)) &&
         dio_item_watch_finish (watch, &edit, error);
  /* Only now, or the overrides that this writes would be taken for those of the old items. */
  DIO_ARRAY_FOREACH (const Applied, item, applied)
    done =
        done && dio_component_spread_links (&edit, item->slot.component, item->path, place, error);
  return dio_edit_end (&edit, done, error);
}

gboolean dio_edit_apply_instance (const DioPlace *place, DioObject *component, DioObject *into,
                                  GError **error) {
  if (!require_component (place, component, error) || !dio_require_alive (into, error))
    return FALSE;
  const DioEdit edit = dio_edit_begin (into->document, _ ("Apply %s to %s"),
                                       dio_place_get_object (place)->data->id, into->data->id);
  g_autoptr (GPtrArray) overrides = dio_place_list_overrides (place, component);
  gboolean done = TRUE;
  DIO_POINTER_FOREACH (const DioOverride, override, overrides) {
    g_autoptr (GPtrArray) targets =
        dio_place_list_apply_targets (place, override->component, override->property);
    if (done && !dio_override_is_placement (override) && g_ptr_array_find (targets, into, NULL) &&
        dio_place_find_origin (place, override->component, override->property) >
            DIO_ORIGIN_PLACEMENT)
      done = dio_edit_apply (place, override->component, override->property, into, error);
  }
  return dio_edit_end (&edit, done, error);
}

static gboolean require_patch (const DioObject *value_object, DioPatch *patch, GError **error) {
  return dio_require_alive (value_object, error) &&
         (dio_value_object_get_patch (value_object, patch) ||
          dio_refuse (error, _ ("“%s” is not the value of an override"), value_object->data->id));
}

static void watch_patch (DioItemWatch *watch, const DioPatch *patch) {
  DioObject *component =
      patch->orphaned ? NULL : dio_holder_resolve (patch->holder, patch->target, NULL, NULL);
  if (component != NULL)
    dio_item_watch_add (watch, component, patch->path, patch->value);
}

gboolean dio_edit_remove_override (DioObject *value_object, GError **error) {
  DioPatch patch = { 0 };
  if (!require_patch (value_object, &patch, error))
    return FALSE;
  const DioEdit edit =
      dio_edit_begin (value_object->document, _ ("Remove the override of %s"), patch.path);
  g_autoptr (DioItemWatch) watch = dio_item_watch_new (edit.document);
  watch_patch (watch, &patch);
  dio_patch_erase (&patch);
  return dio_edit_end (&edit, dio_item_watch_finish (watch, &edit, error), error);
}

gboolean dio_edit_remove_overrides (const GPtrArray *values, GError **error) {
  g_autoptr (GArray) patches = g_array_new (FALSE, FALSE, sizeof (DioPatch));
  DioPatch found;
  DIO_POINTER_FOREACH (const DioObject, value, values)
    if (dio_object_is_alive (value) && dio_value_object_get_patch (value, &found))
      g_array_append_val (patches, found);
  if (patches->len == 0)
    return TRUE;
  const DioEdit edit = dio_edit_begin (
      g_array_index (patches, DioPatch, 0).holder->document,
      g_dngettext (GETTEXT_PACKAGE, "Remove %u override", "Remove %u overrides", patches->len),
      patches->len);
  g_autoptr (DioItemWatch) watch = dio_item_watch_new (edit.document);
  DIO_ARRAY_FOREACH (const DioPatch, patch, patches)
    watch_patch (watch, patch);
  dio_patches_erase (patches);
  return dio_edit_end (&edit, dio_item_watch_finish (watch, &edit, error), error);
}

gboolean dio_edit_retarget_override (DioObject *value_object, const DioPlace *place,
                                     DioObject *component, GError **error) {
  DioPatch patch = { 0 };
  if (!require_patch (value_object, &patch, error) ||
      !require_component (place, component, error) || !dio_require_alive (component, error))
    return FALSE;
  g_autofree char *path = g_strdup (patch.path);
  g_autoptr (DioValue) value = dio_value_copy (patch.value);
  g_autoptr (DioValue) effective = dio_object_read_effective (component, place);
  if (!dio_property_can_override (path))
    return dio_refuse (error, _ ("“%s” cannot be overridden"), path);
  if (!dio_object_check_value (component->document, component, effective, path, value, error))
    return FALSE;
  /* It stays in its template if the new target lies in that too. */
  const guint level =
      patch.holder->role == DIO_ROLE_ENTITY ? dio_place_find_level (place, patch.holder) : DIO_END;
  const DioSlot slot =
      level != DIO_END &&
              dio_holding_reaches (&(DioHolding){ patch.holder, level }, place, component)
          ? (DioSlot){ patch.holder, level, place, component }
          : dio_slot_of (place, component);
  const DioEdit edit =
      dio_edit_begin (component->document, _ ("Retarget the override of %s"), path);
  g_autoptr (DioItemWatch) watch = dio_item_watch_new (edit.document);
  watch_patch (watch, &patch);
  dio_item_watch_add (watch, component, path, value);
  dio_patch_erase (&patch);
  dio_slot_put (&slot, path, value);
  return dio_edit_end (&edit, dio_item_watch_finish (watch, &edit, error), error);
}
