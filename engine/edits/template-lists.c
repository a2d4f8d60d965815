/* Lists of templates that stand for their instances, such as a trigger's. When instances get a copy
 * of their template, the copy joins every list that the original is in. */
#include "edits/edits-private.h"

/* An array that names the template, in one object's own text or at one instance. */
typedef struct {
  DioObject *object; /* Referenced. */
  char *path;
  DioPlace *place;
  DioValue *wanted; /* For an instance. */
} List;

static void clear_list (gpointer data) {
  List *list = data;
  dio_object_unref (list->object);
  g_free (list->path);
  dio_place_free (list->place);
  dio_value_free (list->wanted);
}

static gboolean names_template (const DioReferenceKind *kind, const DioReference *reference,
                                const char *id) {
  return g_str_equal (reference->text, id) &&
         dio_reference_kind_has (kind, DIO_PROPERTY_INSTANCES) &&
         dio_reference_kind_has (kind, DIO_PROPERTY_ARRAY);
}

/* An override of one item may put the template in a list, or take it out. */
static void add_instance_lists (GArray *lists, DioObject *component, const char *id,
                                const char *added) {
  g_autoptr (GPtrArray) places = dio_component_list_relinked_places (component);
  for (guint i = 0; i < places->len; i++) {
    g_autoptr (GArray) references = dio_place_list_references (places->pdata[i], component);
    g_autoptr (DioValue) value = dio_object_read_effective (component, places->pdata[i]);
    DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references) {
      g_autofree char *path = names_template (&placed->kind, placed->reference, id)
                                  ? dio_property_path_pop (placed->path, NULL)
                                  : NULL;
      const DioValue *array = path != NULL ? dio_value_lookup (value, path) : NULL;
      if (!cJSON_IsArray (array))
        continue;
      const List list = { dio_object_ref (component), g_steal_pointer (&path),
                          dio_place_copy (places->pdata[i]), dio_value_copy (array) };
      if (dio_value_has_text (array, id) && !dio_value_has_text (array, added))
        dio_value_append (list.wanted, dio_value_new_string (added));
      g_array_append_val (lists, list);
    }
  }
}

/* Own texts, and then the holders from the inside out. */
static int compare_lists (gconstpointer a, gconstpointer b) {
  const DioPlace *first = ((const List *) a)->place, *second = ((const List *) b)->place;
  return (first != NULL ? (int) first->depth : -1) - (second != NULL ? (int) second->depth : -1);
}

static void write_list (const List *list, const char *added) {
  g_autoptr (DioValue) value = list->place != NULL
                                   ? dio_object_read_effective (list->object, list->place)
                                   : dio_object_read_own (list->object);
  const DioValue *array = dio_value_lookup (value, list->path);
  g_autoptr (DioValue) item = dio_value_new_string (added);
  if (list->place != NULL && !dio_value_equal (array, list->wanted)) {
    const DioSlot slot = dio_slot_of (list->place, list->object);
    dio_slot_put (&slot, list->path, list->wanted);
  } else if (list->place == NULL && cJSON_IsArray (array) && !dio_value_has_text (array, added)) {
    dio_document_insert (list->object->document, list->object, list->path, DIO_END, item, NULL);
  }
}

void dio_document_extend_lists (DioDocument *document, const char *id, const char *added) {
  g_autoptr (GArray) lists = dio_array_new_full (sizeof (List), clear_list);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  DIO_REFERRER_FOREACH_UP_TO (referrer, document, id, DIO_REFERRER_LINK) {
    DioObject *referring = referrer->object;
    for (guint i = 0; i < referring->data->n_references; i++) {
      const DioReference *reference = &referring->data->references[i];
      const DioReferenceKind kind = g_str_equal (reference->text, id)
                                        ? dio_object_classify_reference (referring, reference)
                                        : (DioReferenceKind){ 0 };
      if (!names_template (&kind, reference, id))
        continue;
      g_array_append_vals (
          lists,
          &(List){ dio_object_ref (referring), dio_property_path_pop (reference->path, NULL) }, 1);
      DioObject *component = dio_object_find_link_owner (referring);
      if (component != NULL && g_hash_table_add (seen, component))
        add_instance_lists (lists, component, id, added);
    }
  }
  g_array_sort (lists, compare_lists);
  DIO_ARRAY_FOREACH (const List, list, lists)
    if (dio_object_is_alive (list->object))
      write_list (list, added);
}

void dio_document_enlist_copies (DioDocument *document, GHashTable *map) {
  g_autoptr (GList) ids = g_list_sort (g_hash_table_get_keys (map), (GCompareFunc) strcmp);
  for (const GList *at = ids; at != NULL; at = at->next) {
    const char *id = at->data, *copy = g_hash_table_lookup (map, id);
    const DioObject *original = dio_document_find (document, id);
    if (original == NULL || original->role != DIO_ROLE_ENTITY)
      continue;
    /* A list inside the copy has come to name the copy alone. */
    dio_document_extend_lists (document, copy, id);
    dio_document_extend_lists (document, id, copy);
  }
}
