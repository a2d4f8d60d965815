#include "document/text-private.h"
#include "types/value-private.h"

DioObject *dio_object_ref (DioObject *object) {
  object->n_users++;
  return object;
}

void dio_object_unref (DioObject *object) {
  if (--object->n_users > 0)
    return;
  dio_data_unref (object->data);
  dio_arena_release (object);
}

gboolean dio_object_is_alive (const DioObject *object) {
  return object != NULL && object->document != NULL;
}

const char *dio_object_get_id (const DioObject *object) {
  return object->data->id;
}

const char *dio_object_get_type_name (const DioObject *object) {
  return object->data->type_name;
}

const DioType *dio_object_get_type (const DioObject *object) {
  return object->data->type;
}

gboolean dio_object_is_a (const DioObject *object, const char *type_name) {
  return dio_type_is_a (object->data->type, type_name);
}

const void *dio_object_get_properties (const DioObject *object) {
  return dio_data_get_properties (object->data);
}

DioRole dio_object_get_role (const DioObject *object) {
  return object->role;
}

DioObject *dio_object_get_owner (const DioObject *object) {
  if (!dio_object_is_alive (object))
    return NULL;
  return object->holder != NULL ? object->holder : object->node->parent->object;
}

DioObject *dio_object_get_top (const DioObject *object) {
  return object->node->object;
}

gboolean dio_object_is_within (const DioObject *object, const DioObject *outer) {
  while (object != NULL && object != outer)
    object = dio_object_get_owner (object);
  return object != NULL;
}

static guint count_lists (const DioObject *object) {
  return object->holder == NULL ? object->node->n_lists : 0;
}

guint dio_object_get_n_embedded (const DioObject *object) {
  if (!dio_object_is_alive (object))
    return 0;
  guint length = object->data->n_embedded;
  for (guint i = 0; i < count_lists (object); i++)
    length += object->node->lists[i].nodes->len;
  return length;
}

DioObject *dio_object_get_embedded (const DioObject *object, guint index) {
  g_return_val_if_fail (index < dio_object_get_n_embedded (object), NULL);
  for (guint i = 0; i < count_lists (object); i++) {
    const GPtrArray *nodes = object->node->lists[i].nodes;
    if (index < nodes->len)
      return ((const DioNode *) nodes->pdata[index])->object;
    index -= nodes->len;
  }
  return object->embedded[index];
}

void dio_object_collect (DioObject *object, GPtrArray *objects) {
  g_ptr_array_add (objects, object);
  if (object->document == NULL)
    return;
  for (guint i = 0; i < count_lists (object); i++) {
    const GPtrArray *nodes = object->node->lists[i].nodes;
    for (guint j = 0; j < nodes->len; j++)
      dio_object_collect (((const DioNode *) nodes->pdata[j])->object, objects);
  }
  for (guint i = 0; object->embedded != NULL && i < object->data->n_embedded; i++)
    dio_object_collect (object->embedded[i], objects);
}

char *dio_object_get_path_in_node (const DioObject *object) {
  if (object->holder == NULL)
    return g_strdup ("");
  g_autofree char *outer = dio_object_get_path_in_node (object->holder);
  return dio_property_path_join (outer, object->path);
}

static guint count_owners (const DioObject *object) {
  guint depth = 0;
  while ((object = dio_object_get_owner (object)) != NULL)
    depth++;
  return depth;
}

static guint64 rank_among_siblings (const DioObject *object) {
  if (object->holder != NULL)
    return (guint64) G_MAXUINT8 << 32 | object->position;
  return (guint64) object->node->list << 32 | dio_node_get_position (object->node);
}

int dio_object_compare (const DioObject *a, const DioObject *b) {
  const guint depth_a = count_owners (a), depth_b = count_owners (b);
  for (guint depth = depth_a; depth > depth_b; depth--)
    a = dio_object_get_owner (a);
  for (guint depth = depth_b; depth > depth_a; depth--)
    b = dio_object_get_owner (b);
  if (a == b)
    return DIO_COMPARE (depth_a, depth_b);
  while (dio_object_get_owner (a) != dio_object_get_owner (b)) {
    a = dio_object_get_owner (a);
    b = dio_object_get_owner (b);
  }
  return rank_among_siblings (a) < rank_among_siblings (b) ? -1 : 1;
}

static int compare_items (gconstpointer a, gconstpointer b) {
  return dio_object_compare (*(const DioObject *const *) a, *(const DioObject *const *) b);
}

void dio_objects_sort (GPtrArray *objects) {
  g_ptr_array_sort (objects, compare_items);
}

DioValue *dio_object_read_own (const DioObject *object) {
  const DioSpot spot = dio_object_locate (object, "");
  return dio_value_decode_spelled (spot.at, dio_scan_skip_value (spot.at) - spot.at);
}

DioValue *dio_object_read (const DioObject *object) {
  g_return_val_if_fail (dio_object_is_alive (object), NULL);
  if (count_lists (object) == 0)
    return dio_object_read_own (object);
  g_autoptr (GString) text = dio_node_assemble (object->node);
  return dio_value_decode_spelled (text->str, text->len);
}
