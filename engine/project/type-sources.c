/* Gathers the layers of a file's types, from the bottom: add-ons that its project does not require,
 * NAP's own types, the project's source, the diorama-types.json beside the project file, and the
 * one beside the file itself. */
#include "project/project-private.h"

#define MOST_WATCHED_FOLDERS 1000

struct DioTypeSources {
  char *folder; /* The data file's, or NULL. */
  DioProject *project;
  GPtrArray *layers, *warnings;
  GPtrArray *files; /* The layers of diorama-types.json, which `layers` has if they define any. */
};

static void add_layer (DioTypeSources *self, DioLayer *layer) {
  if (layer != NULL)
    g_ptr_array_add (self->layers, layer);
}

static void add_source_folders (GStrvBuilder *folders, const DioValue *file, const char *folder) {
  g_auto (GStrv) written =
      dio_value_list_strings (dio_value_get_member (file, DIO_SOURCE_FOLDERS_MEMBER));
  for (GStrv one = written; *one != NULL; one++) {
    g_autofree char *path = dio_project_resolve (folder, *one);
    g_strv_builder_add (folders, path);
  }
}

/* `name` is for warnings. The file beside the scene has its troubles told by the corrections. */
static void read_types_file (DioTypeSources *self, const char *folder, const char *name,
                             GStrvBuilder *source_folders) {
  g_autoptr (GError) error = NULL;
  DioValue *file = dio_types_file_read (folder, &error);
  if (file == NULL && name != NULL)
    g_ptr_array_add (self->warnings, dio_types_file_describe_trouble (name, error));
  if (file == NULL)
    return;
  add_source_folders (source_folders, file, folder);
  g_ptr_array_add (self->files, dio_layer_new (file));
}

static gboolean defines_types (const DioLayer *layer) {
  for (DioSection i = 0; i < DIO_N_SECTIONS; i++)
    if (dio_value_get_member (dio_layer_get_definitions (layer), dio_section_names[i]) != NULL)
      return TRUE;
  return FALSE;
}

DioTypeSources *dio_type_sources_read (const char *path) {
  DioTypeSources *self = g_new0 (DioTypeSources, 1);
  self->layers = g_ptr_array_new_null_terminated (1, (GDestroyNotify) dio_layer_unref, TRUE);
  self->warnings = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->files = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_layer_unref);
  if (path == NULL)
    return self;
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autoptr (GStrvBuilder) named = g_strv_builder_new ();
  self->folder = g_path_get_dirname (absolute);
  DioProject *project = self->project = dio_project_find (absolute);
  if (project != NULL && !g_str_equal (project->folder, self->folder)) {
    g_autofree char *file = g_build_filename (project->folder, DIO_TYPES_FILE_NAME, NULL);
    g_autofree char *name = g_filename_display_name (file);
    read_types_file (self, project->folder, name, named);
  }
  read_types_file (self, self->folder, NULL, named);
  if (project != NULL) {
    dio_project_find_modules (project, g_strv_builder_end (named));
    add_layer (self, dio_project_learn (project, FALSE, NULL));
  }
  add_layer (self, dio_layer_ref (dio_layer_get_catalog ()));
  if (project != NULL)
    add_layer (self, dio_project_learn (project, TRUE, self->warnings));
  for (guint i = 0; i < self->files->len; i++)
    if (defines_types (self->files->pdata[i]))
      add_layer (self, dio_layer_ref (self->files->pdata[i]));
  for (guint i = 0; i < self->files->len; i++)
    dio_types_file_check (dio_layer_get_definitions (self->files->pdata[i]), DIO_TYPES_FILE_NAME,
                          (DioLayer *const *) self->layers->pdata, self->warnings);
  return self;
}

void dio_type_sources_free (DioTypeSources *sources) {
  g_free (sources->folder);
  g_clear_pointer (&sources->project, dio_project_free);
  g_ptr_array_unref (sources->layers);
  g_ptr_array_unref (sources->warnings);
  g_ptr_array_unref (sources->files);
  g_free (sources);
}

DioLayer *const *dio_type_sources_get_layers (const DioTypeSources *sources) {
  return sources->layers->len > 1 ? (DioLayer *const *) sources->layers->pdata : NULL;
}

DioProject *dio_type_sources_get_project (const DioTypeSources *sources) {
  return sources->project;
}

const char *const *dio_type_sources_get_warnings (const DioTypeSources *sources) {
  return (const char *const *) sources->warnings->pdata;
}

static gboolean layers_equal (const GPtrArray *a, const GPtrArray *b) {
  for (guint i = 0; i < MIN (a->len, b->len); i++)
    if (a->pdata[i] != b->pdata[i] && !dio_value_equal (dio_layer_get_definitions (a->pdata[i]),
                                                        dio_layer_get_definitions (b->pdata[i])))
      return FALSE;
  return a->len == b->len;
}

static gboolean projects_equal (const DioProject *a, const DioProject *b) {
  if (a == NULL || b == NULL)
    return a == b;
  for (const char *const *name = dio_project_get_known_modules (a); *name != NULL; name++)
    if (dio_project_uses_module (a, *name) != dio_project_uses_module (b, *name))
      return FALSE;
  return g_str_equal (a->path, b->path) && dio_value_equal (a->info, b->info) &&
         g_strv_equal (dio_project_get_source_folders (a), dio_project_get_source_folders (b)) &&
         g_strv_equal (dio_project_get_known_modules (a), dio_project_get_known_modules (b)) &&
         g_strv_equal (dio_project_get_missing_modules (a), dio_project_get_missing_modules (b));
}

gboolean dio_type_sources_equal (const DioTypeSources *a, const DioTypeSources *b) {
  return projects_equal (a->project, b->project) && layers_equal (a->layers, b->layers) &&
         layers_equal (a->files, b->files) &&
         g_strv_equal (dio_type_sources_get_warnings (a), dio_type_sources_get_warnings (b));
}

/* Breadth first, and not through symbolic links. */
static void add_subfolders (GPtrArray *folders, guint first) {
  for (guint i = first; i < folders->len; i++) {
    g_autoptr (GDir) listing = g_dir_open (folders->pdata[i], 0, NULL);
    for (const char *name; listing != NULL && folders->len < MOST_WATCHED_FOLDERS &&
                           (name = g_dir_read_name (listing)) != NULL;) {
      g_autofree char *path = g_build_filename (folders->pdata[i], name, NULL);
      if (g_file_test (path, G_FILE_TEST_IS_DIR) && !g_file_test (path, G_FILE_TEST_IS_SYMLINK))
        g_ptr_array_add (folders, g_steal_pointer (&path));
    }
  }
}

static void add_module_folders (GPtrArray *folders, const char *folder) {
  g_ptr_array_add (folders, g_strdup (folder));
  g_autofree char *source = g_build_filename (folder, "src", NULL);
  if (!g_file_test (source, G_FILE_TEST_IS_DIR))
    return;
  g_ptr_array_add (folders, g_steal_pointer (&source));
  add_subfolders (folders, folders->len - 1);
}

GStrv dio_type_sources_list_folders (const DioTypeSources *sources) {
  GPtrArray *folders = g_ptr_array_new ();
  const DioProject *project = sources->project;
  if (sources->folder != NULL)
    g_ptr_array_add (folders, g_strdup (sources->folder));
  if (project != NULL)
    add_module_folders (folders, project->folder);
  for (guint i = 0; project != NULL && i < project->at_hand->len; i++) {
    const DioProjectModule *module = project->at_hand->pdata[i];
    if (dio_project_uses_module (project, module->name) == DIO_MODULE_REQUIRED)
      add_module_folders (folders, module->folder);
  }
  g_ptr_array_add (folders, NULL);
  return (GStrv) g_ptr_array_free (folders, FALSE);
}
