#include "commands/selection.h"

#include "session/templates.h"

#define SLOT_KEY "dio-slot"

static void slot_free (gpointer data) {
  DioSlot *slot = data;
  g_clear_pointer (&slot->parent, dio_object_unref);
  g_free (slot);
}

void dio_item_set_slot (DioItem *item, const DioSlot *slot) {
  if (slot->parent != NULL)
    dio_object_ref (slot->parent);
  g_object_set_data_full (G_OBJECT (item), SLOT_KEY, g_memdup2 (slot, sizeof *slot), slot_free);
}

const DioSlot *dio_item_get_slot (DioItem *item) {
  return g_object_get_data (G_OBJECT (item), SLOT_KEY);
}

/* The slot's position in its template now, or DIO_END if it is gone. */
static guint find_slot (DioItem *item, const DioSlot *slot) {
  const DioObject *object = dio_item_get_object (item);
  if (slot->parent == NULL)
    return slot->index < dio_template_get_n_children (object) &&
                   dio_template_get_child (object, slot->index) == NULL
               ? slot->index
               : DIO_END;
  guint n = dio_object_is_alive (slot->parent) ? dio_template_get_n_children (slot->parent) : 0;
  for (guint i = 0, seen = 0; i < n; i++)
    if (dio_template_get_child (slot->parent, i) == object && seen++ == slot->index)
      return i;
  return DIO_END;
}

static DioItem *item_for_place (DioSession *session, DioObject *object, const DioPlace *place) {
  DioScene *scene = dio_session_get_scene (session);
  if (place == NULL || dio_place_get_depth (place) == 0)
    return dio_item_new (session, object, (DioEntity){ 0 });
  if (dio_place_get_root (place) == dio_scene_get_object (scene))
    return dio_item_new (session, object, dio_scene_find_entity (scene, place));

  DioItem *item = dio_item_new (session, object, (DioEntity){ 0 });
  g_autoptr (DioPlace) parent = dio_place_new_parent (place);
  DioSlot slot = { .parent = dio_place_get_object (parent) };
  if (object == dio_place_get_object (place) &&
      dio_object_get_role (slot.parent) == DIO_ROLE_ENTITY) {
    for (guint i = 0; i < dio_place_get_position (place); i++)
      slot.index += dio_template_get_child (slot.parent, i) == object;
    dio_item_set_slot (item, &slot);
  }
  return item;
}

void dio_select_places (DioSession *session, const GPtrArray *places) {
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < places->len; i++) {
    DioObject *object = dio_place_get_object (places->pdata[i]);
    if (object != NULL)
      g_ptr_array_add (items, item_for_place (session, object, places->pdata[i]));
  }
  dio_session_set_selection (session, items);
}

void dio_select_child (DioSession *session, const DioPlace *parent, guint position) {
  guint last = dio_template_get_n_children (dio_place_get_object (parent)) - 1;
  g_autoptr (GPtrArray) places = dio_place_array_new ();
  g_ptr_array_add (places, dio_place_new_child (parent, MIN (position, last)));
  dio_select_places (session, places);
}

void dio_select_objects (DioSession *session, const GPtrArray *objects, const DioPlace *place) {
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < objects->len; i++)
    g_ptr_array_add (items, item_for_place (session, objects->pdata[i], place));
  dio_session_set_selection (session, items);
}

void dio_select_targets (DioSession *session, const GPtrArray *targets) {
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  DIO_POINTER_FOREACH (const DioTarget, target, targets) {
    g_ptr_array_add (items, item_for_place (session, target->object, target->place));
  }
  dio_session_set_selection (session, items);
}

DioItem *dio_get_primary_item (DioSession *session) {
  const GPtrArray *items = dio_session_get_selection (session);
  return items->len > 0 ? items->pdata[items->len - 1] : NULL;
}

DioSort dio_item_get_sort (DioItem *item) {
  DioSession *session = dio_item_get_session (item);
  const DioObject *object = dio_item_get_object (item);
  if (session == NULL || !dio_object_is_alive (object))
    return 0;
  const DioSlot *slot = dio_item_get_slot (item);
  if (slot != NULL && find_slot (item, slot) == DIO_END)
    return 0;
  if (slot != NULL)
    return slot->parent != NULL ? DIO_SORT_CHILD : DIO_SORT_MISSING;

  DioEntity entity = dio_item_get_entity (item);
  switch (dio_object_get_role (object)) {
  case DIO_ROLE_ENTITY:
    if (!DIO_HANDLE_IS_SET (entity) || DIO_HANDLE_EQUAL (entity, dio_session_get_top (session)))
      return DIO_SORT_TEMPLATE;
    if (dio_entity_get_object (dio_session_get_scene (session), entity) != object)
      return 0;
    return dio_entity_is_spawned (dio_session_get_scene (session), entity) ? DIO_SORT_GENERATED
                                                                           : DIO_SORT_INSTANCE;
  case DIO_ROLE_COMPONENT:
    return DIO_SORT_COMPONENT;
  case DIO_ROLE_ENTRY:
  case DIO_ROLE_VALUE:
    return 0;
  default:
    return DIO_SORT_RESOURCE;
  }
}

DioSort dio_items_get_sorts (const GPtrArray *items) {
  DioSort sorts = 0;
  for (guint i = 0; i < items->len; i++)
    sorts |= dio_item_get_sort (items->pdata[i]);
  return sorts;
}

DioPlace *dio_item_find_place (DioItem *item) {
  const DioSlot *slot = dio_item_get_slot (item);
  switch (dio_item_get_sort (item)) {
  case DIO_SORT_CHILD: {
    g_autoptr (DioPlace) parent = dio_place_new (slot->parent);
    return dio_place_new_child (parent, find_slot (item, slot));
  }
  case DIO_SORT_TEMPLATE:
    return dio_place_new (dio_item_get_object (item));
  case DIO_SORT_INSTANCE:
  case DIO_SORT_COMPONENT:
    return dio_item_get_place (item);
  default:
    return NULL;
  }
}

static gboolean lies_below (DioItem *item, GHashTable *slots) {
  const DioScene *scene = dio_session_get_scene (dio_item_get_session (item));
  for (DioEntity at = dio_entity_get_parent (scene, dio_item_get_entity (item));
       DIO_HANDLE_IS_SET (at); at = dio_entity_get_parent (scene, at))
    if (g_hash_table_contains (slots, GUINT_TO_POINTER (at.slot)))
      return TRUE;
  return FALSE;
}

static int compare_places (gconstpointer a, gconstpointer b) {
  guint one = dio_place_get_position (*(DioPlace *const *) a);
  guint other = dio_place_get_position (*(DioPlace *const *) b);
  return (one > other) - (one < other);
}

GPtrArray *dio_items_list_places (const GPtrArray *items) {
  g_autoptr (GHashTable) slots = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < items->len; i++)
    if (dio_item_get_sort (items->pdata[i]) == DIO_SORT_INSTANCE)
      g_hash_table_add (slots, GUINT_TO_POINTER (dio_item_get_entity (items->pdata[i]).slot));

  GPtrArray *places = dio_place_array_new ();
  for (guint i = 0; i < items->len; i++)
    if ((dio_item_get_sort (items->pdata[i]) & DIO_SORT_PLACE) &&
        !lies_below (items->pdata[i], slots))
      g_ptr_array_add (places, dio_item_find_place (items->pdata[i]));
  g_ptr_array_sort (places, compare_places);
  return places;
}

GPtrArray *dio_items_list_objects (const GPtrArray *items, DioSort sorts) {
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < items->len; i++) {
    DioObject *object = dio_item_get_object (items->pdata[i]);
    if ((dio_item_get_sort (items->pdata[i]) & sorts) && g_hash_table_add (listed, object))
      g_ptr_array_add (all, object);
  }

  GPtrArray *objects = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref);
  for (guint i = 0; i < all->len; i++) {
    const DioObject *owner = dio_object_get_owner (all->pdata[i]);
    while (owner != NULL && !g_hash_table_contains (listed, owner))
      owner = dio_object_get_owner (owner);
    if (owner == NULL)
      g_ptr_array_add (objects, dio_object_ref (all->pdata[i]));
  }
  return objects;
}

GPtrArray *dio_items_list_templates (const GPtrArray *items, DioSort sorts) {
  GPtrArray *templates = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref);
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  DIO_POINTER_FOREACH (DioItem, item, items) {
    DioObject *named = dio_template_get_named (dio_item_get_object (item));
    if ((dio_item_get_sort (item) & sorts) && g_hash_table_add (listed, named))
      g_ptr_array_add (templates, dio_object_ref (named));
  }
  return templates;
}

GPtrArray *dio_list_templates (DioSession *session) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (dio_session_get_document (session));
  GPtrArray *templates = g_ptr_array_new ();
  DIO_POINTER_FOREACH (DioObject, object, objects)
    if (dio_object_get_role (object) == DIO_ROLE_ENTITY && !dio_template_is_unnamed (object))
      g_ptr_array_add (templates, object);
  return templates;
}

GPtrArray *dio_place_array_new (void) {
  return g_ptr_array_new_with_free_func ((GDestroyNotify) dio_place_free);
}

DioPlace *dio_place_new_parent (const DioPlace *place) {
  return dio_place_new_ancestor (place, dio_place_get_depth (place) - 1);
}

DioObject *dio_object_get_group (const DioObject *object) {
  DioObject *owner = dio_object_get_owner (object);
  return owner != NULL && dio_object_get_role (owner) == DIO_ROLE_GROUP ? owner : NULL;
}

guint dio_component_get_position (const DioObject *component) {
  const DioObject *entity = dio_object_get_owner (component);
  guint position = 0, n = entity != NULL ? dio_template_get_n_components (entity) : 0;
  while (position < n && dio_template_get_component (entity, position) != component)
    position++;
  return position;
}
