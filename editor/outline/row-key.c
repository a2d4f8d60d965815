#include "outline/row-key.h"

#include "commands/selection.h"

DioRowKey dio_row_key_for_object (DioObject *object, DioEntity entity) {
  return (DioRowKey){ .kind = DIO_ROW_OBJECT, .object = object, .entity = entity };
}

DioRowKey dio_row_key_for_item (DioItem *item) {
  DioRowKey key = dio_row_key_for_object (dio_item_get_object (item), dio_item_get_entity (item));
  const DioSlot *slot = dio_item_get_slot (item);
  if (slot != NULL) {
    key.kind = slot->parent != NULL ? DIO_ROW_CHILD : DIO_ROW_MISSING;
    key.parent = slot->parent;
    key.index = slot->index;
    key.entity = slot->entity;
  }
  return key;
}

DioItem *dio_row_key_to_item (const DioRowKey *key, DioSession *session) {
  if (key->object == NULL)
    return NULL;
  if (key->kind == DIO_ROW_OBJECT)
    return dio_item_new (session, key->object, key->entity);
  DioItem *item = dio_item_new (session, key->object, (DioEntity){ 0 });
  dio_item_set_slot (item, &(DioSlot){ key->parent, key->index, key->entity });
  return item;
}

gboolean dio_row_key_equal (const DioRowKey *a, const DioRowKey *b) {
  return a->object == b->object && DIO_HANDLE_EQUAL (a->entity, b->entity) && a->kind == b->kind &&
         a->index == b->index && a->parent == b->parent;
}

static guint key_hash (gconstpointer data) {
  const DioRowKey *key = data;
  guint hash = g_direct_hash (key->object) * 31U + g_direct_hash (key->parent);
  return (hash * 31U + key->entity.slot) * 31U + key->index;
}

DioRowKey dio_row_key_hold (const DioRowKey *key) {
  if (key->object != NULL)
    dio_object_ref (key->object);
  if (key->parent != NULL)
    dio_object_ref (key->parent);
  return *key;
}

void dio_row_key_release (DioRowKey *key) {
  g_clear_pointer (&key->object, dio_object_unref);
  g_clear_pointer (&key->parent, dio_object_unref);
}

DioRowKey *dio_row_key_copy (const DioRowKey *key) {
  DioRowKey *copy = g_new (DioRowKey, 1);
  *copy = dio_row_key_hold (key);
  return copy;
}

static void free_key (gpointer key) {
  dio_row_key_release (key);
  g_free (key);
}

GHashTable *dio_row_key_table_new (gboolean owns_keys) {
  return g_hash_table_new_full (key_hash, (GEqualFunc) dio_row_key_equal,
                                owns_keys ? free_key : NULL, NULL);
}
