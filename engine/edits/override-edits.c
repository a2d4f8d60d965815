/* Reverting, applying, removing and retargeting overrides. */
#include "edits/edits-private.h"

#include "structure/field.h"

static gboolean require_component (const DioPlace *place, const DioObject *component,
                                   GError **error) {
  return dio_require_place (place, FALSE, error) &&
         (component == NULL ||
          (dio_object_is_alive (component) && component->holder == dio_place_get_object (place)) ||
          dio_refuse (error, _ ("that instance has no component “%s”"), component->data->id));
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

/* An entry lies outside the template at its level. */
static guint get_rank (const DioPatch *patch) {
  return patch->level * 2 + (patch->holder->role == DIO_ROLE_ENTITY);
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

gboolean dio_edit_revert (const DioPlace *place, DioObject *component, const char *property,
                          GError **error) {
  if (!require_component (place, component, error))
    return FALSE;
  property = property != NULL ? property : "";
  DioObject *entity = dio_place_get_object (place);
  DioPatch outermost = { 0 };
  for (guint i = 0; i < dio_template_get_n_components (entity); i++) {
    g_autoptr (GArray) patches = dio_place_list_patches (
        component == NULL || component == entity->embedded[i] ? place : NULL, entity->embedded[i]);
    DIO_ARRAY_FOREACH (const DioPatch, patch, patches)
      if (dio_property_paths_overlap (patch->path, property) &&
          (outermost.holder == NULL || get_rank (patch) < get_rank (&outermost)))
        outermost = *patch;
  }
  if (outermost.holder == NULL)
    return refuse_untouched (place, component, property, error);
  const guint64 reach =
      outermost.holder != place->root ? dio_template_count_instances (outermost.holder) : 1;
  if (reach > 1)
    return dio_refuse (error,
                       _ ("the template “%s” gives this value to all its %u instances; remove the "
                          "override there, or set another value here"),
                       outermost.holder->data->id, (guint) reach);
  g_autofree char *label = label_part (entity, component, property);
  const DioEdit edit = dio_edit_begin (entity->document, _ ("Revert %s"), label);
  g_autoptr (DioItemWatch) watch = dio_item_watch_new (edit.document);
  for (guint dropping = 0; dropping < 2; dropping++) {
    for (guint i = 0; i < dio_template_get_n_components (entity); i++) {
      const DioSlot slot = { outermost.holder, outermost.level, place, entity->embedded[i] };
      if (component != NULL && component != slot.component)
        continue;
      if (dropping)
        dio_slot_drop (&slot, property);
      else
        watch_dropped (watch, &slot, property);
    }
  }
  return dio_edit_end (&edit, dio_item_watch_finish (watch, &edit, error), error);
}

typedef struct {
  DioSlot slot;
  char *path;
} Applied;

static void clear_applied (gpointer applied) {
  g_free (((Applied *) applied)->path);
}

/* `level` is that of `into`. */
static gboolean apply_component (const DioEdit *edit, const DioPlace *place, DioObject *component,
                                 const char *property, DioObject *into, guint level,
                                 guint *n_applied, GError **error) {
  g_autoptr (GArray) applied = dio_array_new_full (sizeof (Applied), clear_applied);
  g_autoptr (GArray) patches = dio_place_list_patches (place, component);
  DIO_ARRAY_FOREACH (const DioPatch, patch, patches) {
    if (!dio_property_paths_overlap (patch->path, property) ||
        (into != NULL && get_rank (patch) > level * 2))
      continue;
    /* One axis of a vector can go alone, but an item needs its array. */
    const gboolean in_part = dio_property_path_contains (patch->path, property) &&
                             cJSON_IsObject (patch->value) && !dio_value_is_object (patch->value);
    const Applied item = { { patch->holder, patch->level, place, component },
                           g_strdup (in_part ? property : patch->path) };
    g_array_append_val (applied, item);
  }
  *n_applied += applied->len;
  g_autoptr (DioValue) effective = dio_object_read_effective (component, place);
  DIO_ARRAY_FOREACH (const Applied, item, applied)
    dio_slot_drop (&item->slot, item->path);
  DIO_ARRAY_FOREACH (const Applied, item, applied) {
    const char *path = item->path;
    g_autoptr (DioValue) value = dio_value_copy (dio_value_lookup (effective, path));
    if (value != NULL && into != NULL)
      dio_slot_put (&(DioSlot){ into, level, place, component }, path, value);
    else if (value != NULL && !dio_edit_set (&(DioSubject){ component }, path, value, error))
      return FALSE;
    if (!dio_component_spread_links (edit, component, path, place, error))
      return FALSE;
  }
  return TRUE;
}

gboolean dio_edit_apply (const DioPlace *place, DioObject *component, const char *property,
                         DioObject *into, GError **error) {
  if (!require_component (place, component, error))
    return FALSE;
  property = property != NULL ? property : "";
  DioObject *entity = dio_place_get_object (place);
  into = into != entity ? into : NULL;
  const guint level = into != NULL ? dio_place_find_level (place, into) : 0;
  if (into != NULL && (level == DIO_END || into->role != DIO_ROLE_ENTITY))
    return dio_refuse (error, _ ("“%s” is not a template around this instance"), into->data->id);
  g_autofree char *label = label_part (entity, component, property);
  const DioEdit edit = dio_edit_begin (entity->document, _ ("Apply %s to %s"), label,
                                       (into != NULL ? into : entity)->data->id);
  g_autoptr (DioItemWatch) watch = dio_item_watch_new (edit.document);
  for (guint i = 0; i < dio_template_get_n_components (entity); i++)
    if (component == NULL || component == entity->embedded[i])
      watch_dropped (watch, &(DioSlot){ .place = place, .component = entity->embedded[i] },
                     property);
  guint n_applied = 0;
  gboolean done = TRUE;
  for (guint i = 0; done && i < dio_template_get_n_components (entity); i++)
    if (component == NULL || component == entity->embedded[i])
      done = apply_component (&edit, place, entity->embedded[i], property, into, level, &n_applied,
                              error);
  done = done && (n_applied > 0 || refuse_untouched (place, component, property, error));
  return dio_edit_end (&edit, done && dio_item_watch_finish (watch, &edit, error), error);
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
  const DioSlot slot = level != DIO_END ? (DioSlot){ patch.holder, level, place, component }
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
