/* Finds and reads the project file that a data file belongs to. */
#include "project/project-private.h"
#include "types/paths-internal.h"
#include "types/text-file-private.h"

#include <glib/gstdio.h>
#include <stdlib.h>

/* A project file may have any name, so small JSON files in the nearest folders are looked into. */
#define LARGEST_FILE 32768

G_LOCK_DEFINE_STATIC (remembered);
static GPtrArray *remembered;

GStrv dio_value_list_strings (const DioValue *array) {
  g_autoptr (GStrvBuilder) strings = g_strv_builder_new ();
  DIO_VALUE_FOREACH (item, cJSON_IsArray (array) ? array : NULL)
    if (cJSON_IsString (item) && *item->valuestring != '\0')
      g_strv_builder_add (strings, item->valuestring);
  return g_strv_builder_end (strings);
}

char *dio_project_resolve (const char *folder, const char *written) {
  if (*written == '\0')
    return NULL;
  g_autofree char *slashed = dio_path_with_slashes (written);
  return g_canonicalize_filename (slashed, folder);
}

void dio_project_free (DioProject *project) {
  g_free (project->path);
  g_free (project->folder);
  g_free (project->title);
  g_free (project->data_file);
  g_free (project->service_config);
  dio_value_free (project->info);
  g_strfreev (project->modules);
  g_clear_pointer (&project->at_hand, g_ptr_array_unref);
  g_clear_pointer (&project->used, g_hash_table_unref);
  g_strfreev (project->missing_modules);
  g_strfreev (project->known_modules);
  g_strfreev (project->source_folders);
  g_free (project);
}

static DioValue *read_info (const char *path) {
  GStatBuf status;
  if (g_stat (path, &status) != 0 || status.st_size > LARGEST_FILE)
    return NULL;
  g_autoptr (GBytes) file = dio_file_read (path, NULL);
  g_autoptr (GBytes) text = file != NULL ? dio_json_decode (file, NULL, NULL, NULL) : NULL;
  if (text == NULL || strstr (g_bytes_get_data (text, NULL), "ProjectInfo") == NULL)
    return NULL;
  g_autoptr (DioValue) info = dio_value_parse (g_bytes_get_data (text, NULL), NULL);
  return g_str_equal (dio_value_get_text (info, "Type"), "nap::ProjectInfo") &&
                 *dio_value_get_text (info, "Data") != '\0'
             ? g_steal_pointer (&info)
             : NULL;
}

static DioProject *read_project (const char *path) {
  DioValue *info = read_info (path);
  if (info == NULL)
    return NULL;
  DioProject *self = g_new0 (DioProject, 1);
  const char *title = dio_value_get_text (info, "Title");
  self->info = info;
  self->path = g_strdup (path);
  self->folder = g_path_get_dirname (path);
  self->title = *title != '\0' ? g_strdup (title) : g_filename_display_basename (self->folder);
  self->data_file = dio_project_resolve (self->folder, dio_value_get_text (info, "Data"));
  self->service_config =
      dio_project_resolve (self->folder, dio_value_get_text (info, "ServiceConfig"));
  self->modules = dio_value_list_strings (dio_value_get_member (info, "RequiredModules"));
  return self;
}

/* With the symbolic links among its folders followed; the file itself need not exist. */
static char *make_real (const char *path) {
  g_autofree char *folder = g_path_get_dirname (path), *name = g_path_get_basename (path);
  g_autofree char *real = realpath (folder, NULL);
  return g_build_filename (real != NULL ? real : folder, name, NULL);
}

/* Without regard to case, as on the systems where most projects are made. */
static gboolean holds (const DioProject *project, const char *real_path) {
  g_autofree char *data_file = make_real (project->data_file);
  g_autofree char *config =
      project->service_config != NULL ? make_real (project->service_config) : NULL;
  g_autofree char *own = make_real (project->path);
  const gsize folder_length = strrchr (data_file, '/') + 1 - data_file;
  return g_ascii_strncasecmp (real_path, data_file, folder_length) == 0 ||
         g_str_equal (real_path, own) ||
         (config != NULL && g_ascii_strcasecmp (real_path, config) == 0);
}

static void add_other_names (GPtrArray *paths, const char *folder) {
  g_autoptr (GPtrArray) found = dio_folder_list (folder);
  for (guint i = 0; i < found->len; i++)
    if (g_str_has_suffix (found->pdata[i], ".json"))
      g_ptr_array_add (paths, g_steal_pointer (&found->pdata[i]));
}

static DioProject *find_among (GPtrArray *paths, const char *real_path) {
  for (guint i = 0; i < paths->len; i++) {
    DioProject *project = read_project (paths->pdata[i]);
    if (project != NULL && holds (project, real_path))
      return project;
    g_clear_pointer (&project, dio_project_free);
  }
  g_ptr_array_set_size (paths, 0);
  return NULL;
}

DioProject *dio_project_find (const char *path) {
  g_autofree char *absolute = g_canonicalize_filename (path, NULL), *real = make_real (absolute);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  G_LOCK (remembered);
  for (guint i = 0; remembered != NULL && i < remembered->len; i++)
    g_ptr_array_add (paths, g_strdup (remembered->pdata[i]));
  G_UNLOCK (remembered);
  DioProject *project = find_among (paths, real);
  /* Cuts the path down, one folder at a time. */
  for (guint level = 0; project == NULL && *absolute != '\0'; level++) {
    *strrchr (absolute, '/') = '\0';
    g_ptr_array_add (paths, g_strconcat (absolute, "/app.json", NULL));
    g_ptr_array_add (paths, g_strconcat (absolute, "/project.json", NULL));
    project = find_among (paths, real);
    if (project == NULL && level < DIO_SEARCHED_LEVELS && *absolute != '\0') {
      add_other_names (paths, absolute);
      project = find_among (paths, real);
    }
  }
  return project;
}

void dio_project_remember (const char *project_path) {
  char *absolute = g_canonicalize_filename (project_path, NULL);
  G_LOCK (remembered);
  if (remembered == NULL)
    remembered = g_ptr_array_new_with_free_func (g_free);
  guint at = 0;
  if (g_ptr_array_find_with_equal_func (remembered, absolute, g_str_equal, &at))
    g_ptr_array_remove_index (remembered, at);
  g_ptr_array_insert (remembered, 0, absolute);
  G_UNLOCK (remembered);
}

const char *dio_project_get_path (const DioProject *project) {
  return project->path;
}

const char *dio_project_get_title (const DioProject *project) {
  return project->title;
}

const char *dio_project_get_version (const DioProject *project) {
  return dio_value_get_text (project->info, "Version");
}

const char *dio_project_get_data_file (const DioProject *project) {
  return project->data_file;
}

const char *dio_project_get_service_config (const DioProject *project) {
  return project->service_config;
}

const char *const *dio_project_get_modules (const DioProject *project) {
  return (const char *const *) project->modules;
}
