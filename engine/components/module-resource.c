/* dio::Module: says that the scene needs a module. Whether it is loaded is up to the person. */
#include "building/building-internal.h"
#include "components/module-resource-internal.h"
#include "components/stock-private.h"

typedef struct {
  const char *path;
} Module;

static const DioProperty properties[] = {
  { .name = "Path",
    .label = N_ ("File"),
    .blurb = N_ ("The module’s library, relative to the scene"),
    .kind = DIO_KIND_FILE,
    .flags = DIO_PROPERTY_REQUIRED,
    .choices = DIO_NAMES ("*.so"),
    .offset = offsetof (Module, path) },
  { 0 },
};

static gboolean is_unbuilt (const char *path) {
  g_autofree char *recipe = dio_module_find_recipe (path);
  return recipe != NULL && !g_file_test (path, G_FILE_TEST_EXISTS);
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Module *module = data;
  g_autofree char *named = dio_document_resolve_file (dio_scene_get_document (scene), module->path);
  /* Whoever has loaded it follows its file, which is no asset of the scene then. */
  if (dio_module_find (named) != NULL)
    return TRUE;
  if (is_unbuilt (named)) {
    dio_instance_warn (scene, self, "Path",
                       _ ("This module is not built yet. If you trust it, run diorama-tool "
                          "build-module, or choose Load Modules in the editor."));
    return TRUE;
  }
  g_autofree char *path = dio_instance_find_file (scene, self, "Path", module->path);
  if (path == NULL || dio_module_find (path) != NULL)
    return TRUE;
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *quoted = g_shell_quote (name);
  dio_instance_warn (scene, self, "Path",
                     _ ("This module is not loaded. If you trust it, pass --module %s, or choose "
                        "Load Modules in the editor."),
                     quoted);
  return TRUE;
}

const DioType dio_module_resource_type = {
  .name = DIO_MODULE_TYPE_NAME,
  .label = N_ ("Module"),
  .blurb = N_ ("A library with more types, which is loaded once you agree"),
  .category = N_ ("Scene"),
  .icon = "dio-component-symbolic",
  .properties = properties,
  .properties_size = sizeof (Module),
  .init = init,
};

GPtrArray *dio_scene_locate_modules (const DioScene *scene) {
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  const DioSpan span = dio_scene_get_span (scene, dio_type_find (DIO_MODULE_TYPE_NAME));
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < span.length; i++) {
    const Module *module = span.properties[i];
    g_autofree char *file =
        dio_document_resolve_file (dio_scene_get_document (scene), module->path);
    g_autofree char *real = dio_module_locate (file);
    if (real == NULL || g_hash_table_contains (seen, real) ||
        g_file_test (real, G_FILE_TEST_IS_DIR))
      continue;
    g_hash_table_add (seen, real);
    g_ptr_array_add (paths, g_steal_pointer (&real));
  }
  return paths;
}

GPtrArray *dio_scene_list_wanted_modules (const DioScene *scene) {
  GPtrArray *paths = dio_scene_locate_modules (scene);
  for (guint i = paths->len; i-- > 0;)
    if (!g_file_test (paths->pdata[i], G_FILE_TEST_IS_REGULAR) ||
        dio_module_find (paths->pdata[i]) != NULL)
      g_ptr_array_remove_index (paths, i);
  return paths;
}
