/* Puts imported models in the place of the clipboard's copies of their objects. */
#include "document/borrowed-private.h"
#include "edits/clipboard-private.h"

static DioValue *get_first (const DioValue *value, const char *key) {
  const DioValue *list = dio_value_get_child (value, key);
  return cJSON_IsArray (list) ? list->child : NULL;
}

static void drop_adopted (DioValue *holder, const char *key, GHashTable *map) {
  for (DioValue *object = get_first (holder, key), *next; object != NULL; object = next) {
    next = object->next;
    if (g_hash_table_contains (map, dio_value_get_text (object, "mID")))
      dio_value_free (dio_value_detach (dio_value_get_child (holder, key), object));
  }
}

/* For each ID in it, the need. */
static void index_need (GHashTable *needs, const DioValue *value, const DioValue *need) {
  const char *id = dio_value_find_text (value, "mID");
  if (id != NULL)
    g_hash_table_insert (needs, (gpointer) id, (gpointer) need);
  DIO_VALUE_FOREACH (child, value)
    index_need (needs, child, need);
}

static void find_named (const DioValue *value, GHashTable *needs, GHashTable *named,
                        GPtrArray *unsearched) {
  const char *text = dio_value_get_string (value);
  gpointer need = text != NULL ? g_hash_table_lookup (needs, text) : NULL;
  if (need != NULL && g_hash_table_add (named, need))
    g_ptr_array_add (unsearched, need);
  DIO_VALUE_FOREACH (child, value)
    find_named (child, needs, named, unsearched);
}

/* What only the dropped copies needed, such as a material that is replaced there but not here. */
static void drop_needless (const DioValue *text, DioValue *extras) {
  g_autoptr (GHashTable) needs = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) named = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) unsearched = g_ptr_array_new ();
  for (const DioValue *need = get_first (extras, "Needs"); need != NULL; need = need->next)
    index_need (needs, need, need);
  g_ptr_array_add (unsearched, dio_value_get_child (text, "Objects"));
  g_ptr_array_add (unsearched, dio_value_get_child (extras, "Components"));
  g_ptr_array_add (unsearched, dio_value_get_child (extras, "Instances"));
  for (const DioValue *model = get_first (extras, "Models"); model != NULL; model = model->next)
    g_ptr_array_add (unsearched, dio_value_get_child (model, DIO_OWN_MATERIALS_MEMBER));
  for (guint i = 0; i < unsearched->len; i++)
    find_named (unsearched->pdata[i], needs, named, unsearched);
  for (DioValue *need = get_first (extras, "Needs"), *next; need != NULL; need = next) {
    next = need->next;
    if (!g_hash_table_contains (named, need))
      dio_value_free (dio_value_detach (dio_value_get_child (extras, "Needs"), need));
  }
}

gboolean dio_clipboard_adopt_models (DioValue *text, DioDocument *document, GHashTable *map) {
  const DioLibraryHooks *hooks = document->borrowing->hooks;
  DioValue *extras = dio_value_get_child (text, DIO_CLIPBOARD_MEMBER);
  for (DioValue *model = get_first (extras, "Models"); model != NULL; model = model->next) {
    if (!cJSON_IsObject (model))
      continue;
    const guint n_before = document->borrowing->libraries->len;
    g_autoptr (GHashTable) ids = dio_id_map_new ();
    const DioObject *library = hooks != NULL ? hooks->adopt_model (document, model, ids) : NULL;
    /* A model that was here already keeps its materials. */
    if (document->borrowing->libraries->len == n_before)
      cJSON_DeleteItemFromObjectCaseSensitive (model, DIO_OWN_MATERIALS_MEMBER);
    dio_value_set_text (model, "Here", library != NULL ? library->data->id : "");
    if (library != NULL)
      DIO_TABLE_FOREACH (there, here, ids)
        g_hash_table_insert (map, g_strdup (there), g_strdup (here));
  }
  if (g_hash_table_size (map) == 0)
    return FALSE;
  drop_adopted (text, "Objects", map);
  drop_adopted (extras, "Needs", map);
  drop_needless (text, extras);
  return TRUE;
}

void dio_clipboard_replace_materials (const DioValue *text, DioDocument *document,
                                      GHashTable *map) {
  const DioValue *extras = dio_value_get_child (text, DIO_CLIPBOARD_MEMBER);
  for (const DioValue *model = get_first (extras, "Models"); model != NULL; model = model->next) {
    DioObject *library = dio_document_find (document, dio_value_get_text (model, "Here"));
    if (library == NULL || get_first (model, DIO_OWN_MATERIALS_MEMBER) == NULL)
      continue;
    dio_object_write (library, DIO_OWN_MATERIALS_MEMBER,
                      dio_value_get_member (model, DIO_OWN_MATERIALS_MEMBER));
    g_autoptr (GPtrArray) objects = g_ptr_array_new ();
    g_ptr_array_add (objects, library);
    dio_objects_rewrite_ids (objects, map, DIO_REWRITE_RESOURCE_LINKS);
  }
  dio_document_catch_up (document);
}
