#include "player/file-users.h"

typedef struct {
  DioScene *scene;
  GHashTable *files;
  DioObject *user;
} Search;

DioObject *dio_scene_find_user (const DioScene *scene, DioObject *object) {
  while (object != NULL && dio_object_get_role (object) != DIO_ROLE_COMPONENT &&
         !DIO_HANDLE_IS_SET (dio_scene_find_resource (scene, object)))
    object = dio_object_get_owner (object);
  return object;
}

void dio_scene_reload_user (DioScene *scene, const DioObject *user) {
  if (dio_object_get_role (user) != DIO_ROLE_COMPONENT) {
    dio_instance_reload (scene, dio_scene_find_resource (scene, user));
    return;
  }
  g_autoptr (GArray) entities = dio_scene_list_entities (scene, dio_object_get_owner (user));
  for (guint i = 0; i < entities->len; i++) {
    const DioEntity entity = g_array_index (entities, DioEntity, i);
    for (guint j = 0; j < dio_entity_get_n_components (scene, entity); j++)
      if (dio_instance_get_object (scene, dio_entity_get_component (scene, entity, j)) == user)
        dio_instance_reload (scene, dio_entity_get_component (scene, entity, j));
  }
}

static gboolean holds_file (const DioProperty *property) {
  for (const DioProperty *member = property->members; member != NULL && member->name != NULL;
       member++)
    if (holds_file (member))
      return TRUE;
  return property->kind == DIO_KIND_FILE;
}

static gboolean may_name_file (const DioObject *object) {
  const DioType *type = dio_object_get_type (object);
  guint length = 0;
  const DioProperty *const *properties =
      type != NULL ? dio_type_get_properties (type, &length) : NULL;
  for (guint i = 0; i < length; i++)
    if (holds_file (properties[i]))
      return TRUE;
  return FALSE;
}

static void add_file (const Search *search, const char *path) {
  char *canonical = g_canonicalize_filename (path, NULL);
  GHashTable *users = g_hash_table_lookup (search->files, canonical);
  users = users != NULL ? g_hash_table_ref (users) : g_hash_table_new (NULL, NULL);
  g_hash_table_add (users, search->user);
  g_hash_table_insert (search->files, canonical, users);
}

static void visit_field (const Search *search, const DioField *field) {
  for (guint i = 0; i < field->children->len; i++)
    visit_field (search, g_ptr_array_index (field->children, i));
  const char *written = dio_value_get_string (field->value);
  if (field->kind != DIO_KIND_FILE || written == NULL || *written == '\0')
    return;
  g_autofree char *path =
      dio_document_resolve_file (dio_scene_get_document (search->scene), written);
  g_auto (GStrv) sources = dio_assets_list_sources (path);
  add_file (search, path);
  for (char **source = sources; *source != NULL; source++)
    add_file (search, *source);
}

static void visit_object (Search *search, DioObject *object, const DioPlace *place) {
  search->user = may_name_file (object) ? dio_scene_find_user (search->scene, object) : NULL;
  g_autoptr (DioField) fields = search->user != NULL ? dio_field_new (object, place) : NULL;
  if (fields != NULL)
    visit_field (search, fields);
}

GHashTable *dio_scene_map_files (DioScene *scene) {
  Search search = { scene, g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                  (GDestroyNotify) g_hash_table_unref) };
  DioDocument *document = dio_scene_get_document (scene);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  gboolean in_components = FALSE;
  for (guint i = 0; i < objects->len; i++) {
    visit_object (&search, objects->pdata[i], NULL);
    in_components |= search.user != NULL && dio_object_get_role (search.user) == DIO_ROLE_COMPONENT;
  }
  g_autoptr (GPtrArray) overrides = in_components ? dio_document_list_overrides (document) : NULL;
  for (guint i = 0; overrides != NULL && i < overrides->len; i++) {
    const DioOverride *override = g_ptr_array_index (overrides, i);
    if (override->component != NULL)
      visit_object (&search, override->component, override->place);
  }
  return search.files;
}
