/* What is copied of an imported model is imported again where it is pasted, so that it follows
 * later exports there too. A model is described as
 *
 *   {"File": URI, "Rows": [the roster's rows of what was copied], "Materials": […]}
 *
 * The files have IDs of their own for its objects, but know them by the same names. */
#include "libraries/models-private.h"

static DioValue *describe (const DioObject *library, GHashTable *copied) {
  g_autoptr (DioRoster) seen = dio_roster_read (library->node, DIO_SEEN_MEMBER);
  g_autoptr (DioValue) model = dio_value_new_struct ();
  DioValue *rows = cJSON_AddArrayToObject (model, "Rows");
  gboolean is_needed = FALSE;
  DIO_VALUE_FOREACH (row, seen->rows) {
    if (!g_hash_table_contains (copied, dio_row_get_id (row)))
      continue;
    DioValue *brief = dio_value_new_struct ();
    dio_row_copy_members (brief, row, DIO_NAMES ("ID", "Name", "Kind", "Components", "Children"));
    dio_value_append (rows, brief);
    is_needed |= !dio_value_says (row, "Shared");
  }
  g_autofree char *file = dio_library_find_file (library, library->document->path);
  g_autofree char *uri = is_needed ? g_filename_to_uri (file, NULL, NULL) : NULL;
  if (uri == NULL)
    return NULL;
  g_autoptr (DioValue) value = dio_object_read (library);
  dio_value_set_text (model, "File", uri);
  dio_row_copy_members (model, value, DIO_NAMES (DIO_OWN_MATERIALS_MEMBER));
  return g_steal_pointer (&model);
}

DioValue *dio_document_describe_models (const DioDocument *document, const GPtrArray *objects) {
  g_autoptr (GHashTable) copied = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_POINTER_FOREACH (const DioObject, object, objects)
    if (dio_object_is_of_model (object))
      g_hash_table_add (copied, (gpointer) object->data->id);
  g_autoptr (GPtrArray) libraries = dio_document_list_libraries (document);
  DioValue *models = dio_value_new_array ();
  DIO_POINTER_FOREACH (const DioObject, library, libraries) {
    DioValue *model =
        dio_object_is_a (library, DIO_IMPORTED_MODEL_TYPE) ? describe (library, copied) : NULL;
    if (model != NULL)
      dio_value_append (models, model);
  }
  return models;
}

static gboolean lists_the_same (const DioValue *there, const DioValue *here, const char *key,
                                GHashTable *ids) {
  g_autoptr (GPtrArray) theirs = dio_row_list (there, key), ours = dio_row_list (here, key);
  for (guint i = 0; i < MIN (theirs->len, ours->len); i++)
    if (g_strcmp0 (g_hash_table_lookup (ids, theirs->pdata[i]), ours->pdata[i]) != 0)
      return FALSE;
  return theirs->len == ours->len;
}

/* Overrides are pasted by position, so each node has to be here as it is there. It is not if one
 * file has a stand-in for it, or if the model has changed since it was copied. */
static gboolean match (const DioObject *library, const DioValue *rows, GHashTable *ids) {
  g_autoptr (DioRoster) seen = dio_roster_read (library->node, DIO_SEEN_MEMBER);
  g_autoptr (GHashTable) own_materials = dio_library_read_own_materials (library);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_VALUE_FOREACH (row, seen->rows)
    g_hash_table_insert (by_name, (gpointer) dio_row_get_name (row), (gpointer) row);
  DIO_VALUE_FOREACH (row, rows) {
    const DioValue *here = g_hash_table_lookup (by_name, dio_row_get_name (row));
    const char *id = g_hash_table_lookup (own_materials, dio_row_get_name (row));
    if (here != NULL &&
        g_str_equal (dio_value_get_text (here, "Kind"), dio_value_get_text (row, "Kind")))
      id = dio_row_get_id (here);
    if (id != NULL)
      g_hash_table_insert (ids, g_strdup (dio_row_get_id (row)), g_strdup (id));
  }
  DIO_VALUE_FOREACH (row, rows) {
    const DioValue *here = g_hash_table_lookup (by_name, dio_row_get_name (row));
    if (g_str_equal (dio_value_get_text (row, "Kind"), DIO_ENTITY_TYPE) &&
        (here == NULL || !lists_the_same (row, here, "Components", ids) ||
         !lists_the_same (row, here, "Children", ids)))
      return FALSE;
  }
  return g_hash_table_size (ids) > 0;
}

DioObject *dio_document_adopt_model (DioDocument *document, const DioValue *model,
                                     GHashTable *ids) {
  g_autofree char *file = g_filename_from_uri (dio_value_get_text (model, "File"), NULL, NULL);
  if (file == NULL)
    return NULL;
  dio_document_begin (document, NULL);
  DioObject *root = dio_edit_use_model (document, file, NULL);
  DioObject *library = root != NULL ? dio_object_get_library (root) : NULL;
  if (library != NULL && !match (library, dio_value_get_member (model, "Rows"), ids))
    library = NULL;
  dio_document_end (document, library != NULL);
  dio_document_catch_up (document);
  return library;
}
