#include "player/file-users.h"

#include "import/move-file-internal.h"
#include "types/idioms-internal.h"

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

static void add_file (GHashTable *files, const char *path, DioObject *user) {
  char *canonical = g_canonicalize_filename (path, NULL);
  GHashTable *users = g_hash_table_lookup (files, canonical);
  users = users != NULL
              ? g_hash_table_ref (users)
              : g_hash_table_new_full (NULL, NULL, (GDestroyNotify) dio_object_unref, NULL);
  g_hash_table_add (users, dio_object_ref (user));
  g_hash_table_insert (files, canonical, users);
}

static void add_asset (GHashTable *files, const char *path, DioObject *user) {
  g_auto (GStrv) sources = dio_assets_list_sources (path);
  add_file (files, path, user);
  for (char **source = sources; *source != NULL; source++)
    add_file (files, *source, user);
}

GHashTable *dio_scene_map_files (DioScene *scene) {
  GHashTable *files =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_hash_table_unref);
  g_autoptr (GArray) references =
      dio_document_list_files (dio_scene_get_document (scene), DIO_FILE_DECLARED);
  DIO_ARRAY_FOREACH (const DioFileReference, reference, references) {
    DioObject *user = dio_scene_find_user (scene, reference->reader);
    const DioType *type = user != NULL ? dio_object_get_type (user) : NULL;
    /* Watching a file means reading it, and one that nothing here opens may be a long film. */
    if (type == NULL || (type->init == NULL && type->start == NULL))
      continue;
    g_autofree char *model = dio_file_reference_find_model (reference, NULL);
    add_asset (files, reference->path, user);
    if (model != NULL)
      add_asset (files, model, user);
  }
  return files;
}
