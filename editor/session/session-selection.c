/* What is selected, and going to a property. */
#include "session/session-private.h"
#include "session/templates.h"

static gboolean is_alive (const DioSession *self, const DioItem *item) {
  return dio_object_is_alive (item->object) &&
         (!DIO_HANDLE_IS_SET (item->anchor.entity) ||
          dio_entity_is_alive (self->scene, item->anchor.entity));
}

/* Without an entity, two items of one object may stand for two rows, as for a template's children.
 */
static gboolean is_same (const DioItem *a, const DioItem *b) {
  return a == b || (DIO_HANDLE_IS_SET (a->anchor.entity) && dio_item_equal (a, b));
}

static gboolean equals_selection (const DioSession *self, const GPtrArray *items) {
  if (items->len != self->selection->len)
    return FALSE;
  for (guint i = 0; i < items->len; i++)
    if (!is_same (items->pdata[i], self->selection->pdata[i]))
      return FALSE;
  return TRUE;
}

const GPtrArray *dio_session_get_selection (DioSession *self) {
  return self->selection;
}

void dio_session_set_selection (DioSession *self, const GPtrArray *items) {
  const guint length = items != NULL ? items->len : 0;
  g_autoptr (GPtrArray) selection = g_ptr_array_new_full (length, g_object_unref);
  g_autoptr (GHashTable) selected = g_hash_table_new (dio_item_hash, dio_item_equal);
  for (guint i = 0; i < length; i++) {
    DioItem *item = g_ptr_array_index (items, i);
    const DioItem *twin = g_hash_table_lookup (selected, item);
    if (*item->session != self || !is_alive (self, item) || (twin != NULL && is_same (twin, item)))
      continue;
    dio_anchor_set (&item->anchor, self->scene, item->anchor.entity);
    g_ptr_array_add (selection, g_object_ref (item));
    g_hash_table_add (selected, item);
  }
  if (equals_selection (self, selection))
    return;
  g_autoptr (GPtrArray) old_selection = self->selection;
  g_autoptr (GHashTable) old_selected = self->selected;
  self->selection = g_steal_pointer (&selection);
  self->selected = g_steal_pointer (&selected);
  /* The open template's own entity is no instance that could differ from it. */
  const gboolean is_top = self->selection->len == 1 &&
                          DIO_HANDLE_EQUAL (dio_item_get_entity (self->selection->pdata[0]),
                                            dio_session_get_top (self));
  self->scope = is_top ? DIO_SCOPE_TEMPLATE : DIO_SCOPE_AUTO;
  g_signal_emit_by_name (self, "selection-changed");
}

void dio_session_select (DioSession *self, DioObject *object, DioEntity entity) {
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  if (object != NULL)
    g_ptr_array_add (items, dio_item_new (self, object, entity));
  dio_session_set_selection (self, items);
}

static DioEntity find_entity (const DioSession *self, const DioPlace *place) {
  if (place == NULL || dio_place_get_depth (place) == 0 ||
      dio_place_get_root (place) != dio_scene_get_object (self->scene))
    return (DioEntity){ 0 };
  return dio_scene_find_entity (self->scene, place);
}

void dio_session_select_places (DioSession *self, const GPtrArray *places) {
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; places != NULL && i < places->len; i++) {
    const DioPlace *place = g_ptr_array_index (places, i);
    DioObject *object = dio_place_get_object (place);
    if (object != NULL)
      g_ptr_array_add (items, dio_item_new (self, object, find_entity (self, place)));
  }
  dio_session_set_selection (self, items);
}

GPtrArray *dio_session_list_selected_places (DioSession *self) {
  GPtrArray *places = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_place_free);
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  DIO_POINTER_FOREACH (DioItem, item, self->selection) {
    const DioEntity entity = item->anchor.entity;
    if (DIO_HANDLE_IS_SET (entity) && !dio_entity_is_spawned (self->scene, entity) &&
        g_hash_table_add (listed, GUINT_TO_POINTER (entity.slot)))
      g_ptr_array_add (places, dio_item_get_place (item));
  }
  return places;
}

gboolean dio_session_is_selected (DioSession *self, DioObject *object, DioEntity entity) {
  const DioItem key = { .object = object, .anchor.entity = entity };
  return g_hash_table_contains (self->selected, &key);
}

/* Whether the item's object is still its entity's template, or part of that. */
static gboolean belongs_to_entity (const DioSession *self, const DioItem *item) {
  const DioObject *template = dio_entity_get_object (self->scene, item->anchor.entity);
  for (const DioObject *at = item->object; at != NULL; at = dio_object_get_owner (at))
    if (at == template || dio_template_has_component (template, at))
      return TRUE;
  return FALSE;
}

/* An object whose type has been described anew is another object, with the same ID. */
static void follow_type (const DioSession *self, DioItem *item) {
  DioObject *now = dio_document_find (self->document, dio_object_get_id (item->object));
  if (now == NULL || dio_object_get_type (now) == dio_object_get_type (item->object) ||
      !g_str_equal (dio_object_get_type_name (now), dio_object_get_type_name (item->object)))
    return;
  dio_object_unref (item->object);
  item->object = dio_object_ref (now);
}

static gboolean follow_item (const DioSession *self, DioItem *item, const DioSceneChange *change) {
  if (!dio_object_is_alive (item->object))
    follow_type (self, item);
  if (change == NULL || !DIO_HANDLE_IS_SET (item->anchor.entity))
    return dio_object_is_alive (item->object);
  const gboolean is_entity = item->object == item->anchor.template;
  if (!dio_anchor_follow (&item->anchor, self->scene, change))
    return FALSE;
  if (is_entity && item->object != item->anchor.template) {
    dio_object_unref (item->object);
    item->object = dio_object_ref (item->anchor.template);
  }
  return dio_object_is_alive (item->object) && belongs_to_entity (self, item);
}

gboolean dio_session_follow_selection (DioSession *self, const DioSceneChange *change) {
  GPtrArray *selection = self->selection;
  guint kept = 0;
  gboolean renewed = change != NULL && change->reset;
  for (guint i = 0; i < selection->len; i++) {
    DioItem *item = selection->pdata[i];
    renewed |= !is_alive (self, item);
    const DioItem before = { .object = item->object, .anchor.entity = item->anchor.entity };
    if (follow_item (self, item, change)) {
      renewed |= !dio_item_equal (&before, item);
      selection->pdata[i] = selection->pdata[kept];
      selection->pdata[kept++] = item;
    }
  }
  if (kept == selection->len && !renewed)
    return FALSE;
  g_hash_table_remove_all (self->selected);
  g_ptr_array_set_size (selection, (int) kept);
  for (guint i = 0; i < kept; i++)
    g_hash_table_add (self->selected, selection->pdata[i]);
  return TRUE;
}

/* What a panel lists for `object`: itself, or what it is embedded in. */
static DioObject *find_listed (DioObject *object) {
  for (;;) {
    DioObject *owner = dio_object_get_owner (object);
    if (owner == NULL || dio_object_get_role (owner) == DIO_ROLE_GROUP ||
        dio_object_get_role (object) == DIO_ROLE_COMPONENT)
      return object;
    object = owner;
  }
}

void dio_session_reveal (DioSession *self, DioObject *object, const DioPlace *place,
                         const char *property) {
  if (object == NULL || !dio_object_is_alive (object))
    return;
  /* The caller's arguments may belong to a row that the new selection destroys. */
  g_autoptr (DioObject) held = dio_object_ref (object);
  g_autoptr (DioPlace) held_place = place != NULL ? dio_place_copy (place) : NULL;
  g_autofree char *path = g_strdup (property != NULL ? property : "");
  if (place != NULL && dio_object_get_role (dio_place_get_root (place)) == DIO_ROLE_SCENE)
    dio_session_show_scene (self, dio_place_get_root (place));
  const DioEntity entity = find_entity (self, held_place);
  dio_session_select (self,
                      DIO_HANDLE_IS_SET (entity) ? dio_entity_get_object (self->scene, entity)
                                                 : dio_template_get_named (find_listed (object)),
                      entity);
  g_signal_emit_by_name (self, "reveal", path, object);
}

DioScope dio_session_get_scope (DioSession *self) {
  return self->scope;
}

void dio_session_set_scope (DioSession *self, DioScope scope) {
  self->scope = scope;
}
