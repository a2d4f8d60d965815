/* A dio::ImportedModel's `Materials`: the document's own, which its nodes show in place of some of
 * the model's. */
#include "libraries/models-private.h"

GHashTable *dio_library_read_own_materials (const DioObject *library) {
  GHashTable *own = dio_id_map_new ();
  g_autoptr (DioValue) value = dio_object_read (library);
  DIO_VALUE_FOREACH (item, dio_value_get_member (value, DIO_OWN_MATERIALS_MEMBER))
    if (*dio_value_get_text (item, "Material") != '\0')
      g_hash_table_insert (own, g_strdup (dio_value_get_text (item, "Replaces")),
                           g_strdup (dio_value_get_text (item, "Material")));
  return own;
}

gboolean dio_object_is_model_material (DioObject *object) {
  return dio_object_is_of_model (object) && !dio_object_is_stand_in (object) &&
         dio_object_is_a (object, "dio::Material");
}

static void replace_in (DioObject *library, const char *id, const DioObject *own) {
  g_autoptr (DioRoster) seen = dio_roster_read (library->node, DIO_SEEN_MEMBER);
  const DioValue *row = g_hash_table_lookup (seen->by_id, id);
  if (row == NULL || !dio_object_is_a (library, DIO_IMPORTED_MODEL_TYPE))
    return;
  g_autoptr (DioValue) value = dio_object_read (library);
  g_autoptr (DioValue) items = dio_value_new_array ();
  DIO_VALUE_FOREACH (item, dio_value_get_member (value, DIO_OWN_MATERIALS_MEMBER))
    if (!g_str_equal (dio_value_get_text (item, "Replaces"), dio_row_get_name (row)))
      dio_value_append (items, dio_value_copy (item));
  DioValue *added = dio_value_new_struct ();
  dio_value_set_text (added, "Replaces", dio_row_get_name (row));
  dio_value_set_text (added, "Material", own->data->id);
  dio_value_append (items, added);
  dio_object_write (library, DIO_OWN_MATERIALS_MEMBER, items);
}

DioObject *dio_edit_own_material (DioObject *material, const char *id, GError **error) {
  if (!dio_require_alive (material, error))
    return NULL;
  if (!dio_object_is_model_material (material))
    return dio_refuse_null (error, _ ("“%s” is no material of a model"), material->data->id);
  DioDocument *document = material->document;
  const DioEdit edit = dio_edit_begin (document, _ ("Make %s editable"), material->data->id);
  DioObject *own = dio_edit_duplicate (material, id, error);
  g_autoptr (GPtrArray) libraries = dio_document_list_libraries (document);
  for (guint i = 0; own != NULL && i < libraries->len; i++)
    replace_in (libraries->pdata[i], material->data->id, own);
  dio_document_catch_up (document);
  return dio_edit_end (&edit, own != NULL, error) ? own : NULL;
}
