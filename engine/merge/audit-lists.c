/* Make Unique adds the copy to each list that stands for the original's instances, such as a
 * trigger's templates. A list that the other side has given the original lacks it. */
#include "merge/audit-private.h"

/* Whether the side that made the copy had the original in this list, and so has seen to it. */
static gboolean was_known (const DioAudit *self, DioSide side, const DioMatchedObject *original,
                           const DioObject *object, const char *path) {
  const DioMatchedObject *matched = g_hash_table_lookup (self->instances->by_id, object->data->id);
  const DioObject *own =
      matched != NULL ? dio_matched_get_object (matched, side, NULL)
                      : dio_document_find (self->instances->comparison->versions[side].document,
                                           object->data->id);
  const DioObject *entity = dio_matched_get_object (original, side, NULL);
  g_autoptr (DioValue) value = own != NULL ? dio_object_read_own (own) : NULL;
  return entity != NULL && value != NULL &&
         dio_value_has_text (dio_value_lookup (value, path), entity->data->id);
}

static void check_list (DioAudit *self, const DioMatchedObject *copy, DioObject *object,
                        const DioReference *reference) {
  const DioReferenceKind kind = dio_object_classify_reference (object, reference);
  if (!dio_reference_kind_has (&kind, DIO_PROPERTY_INSTANCES))
    return;
  const DioSide side = copy->in.parts[DIO_OURS] != NULL ? DIO_OURS : DIO_THEIRS;
  g_autofree char *key = NULL;
  g_autofree char *path = dio_property_path_pop (reference->path, &key);
  g_autoptr (DioValue) value = dio_object_read_own (object);
  const DioValue *array = dio_value_lookup (value, path);
  if (!cJSON_IsArray (array) || dio_value_has_text (array, copy->id) ||
      was_known (self, side, copy->original, object, path))
    return;
  DioValue *record = dio_conflict_record_new (DIO_CONFLICT_VALUE, path),
           *longer = dio_value_copy (array);
  dio_value_append (longer, dio_value_new_string (copy->id));
  dio_value_set_member (record, dio_side_get_key (side), longer);
  dio_value_set_member (record, dio_side_get_key (DIO_OTHER_SIDE (side)), dio_value_copy (array));
  dio_audit_add (self, object, record);
}

void dio_audit_check_lists (DioAudit *self) {
  g_autoptr (GHashTable) copies = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < self->instances->trees[DIO_MERGED]->len; i++) {
    const DioInstanceNode *instance = dio_instances_get (self->instances, DIO_MERGED, i);
    DioMatchedObject *copy = instance->matched;
    if (copy == NULL || copy->original == NULL || copy->original->outcome.gone ||
        dio_instances_find (self->instances, DIO_BASE, instance->number) == NULL ||
        !g_hash_table_add (copies, copy))
      continue;
    DIO_REFERRER_FOREACH_UP_TO (referrer, self->merged, copy->original->id, DIO_REFERRER_LINK)
      for (guint j = 0; j < referrer->object->data->n_references; j++)
        if (g_str_equal (referrer->object->data->references[j].text, copy->original->id))
          check_list (self, copy, referrer->object, &referrer->object->data->references[j]);
  }
}
