/* Where presets lie: PresetsDirectory/GROUP/NAME.json beside the data file, in any letter case. */
#include "document/document-internal.h"
#include "document/document-private.h"
#include "document/side-files-private.h"
#include "presets/presets-private.h"
#include "types/paths-internal.h"

#include <glib/gi18n-lib.h>

#define SUFFIX ".json"

char *dio_presets_get_root (const DioProject *project) {
  const char *config = project != NULL ? dio_project_get_service_config (project) : NULL;
  g_autoptr (DioValue) services = config != NULL ? dio_value_read_file (config, NULL) : NULL;
  DIO_VALUE_FOREACH (service, dio_value_get_member (services, "Objects"))
    if (*dio_value_get_text (service, "PresetsDirectory") != '\0')
      return g_strdup (dio_value_get_text (service, "PresetsDirectory"));
  return g_strdup (DIO_PRESETS_FOLDER);
}

static gboolean check_name (const char *name, GError **error) {
  return (*name != '\0' && *name != '.' && strpbrk (name, "/\\") == NULL) ||
         dio_fail (error, DIO_ERROR_INVALID,
                   _ ("“%s” cannot name a file: it must not be empty, begin with a dot or hold a "
                      "slash"),
                   name);
}

char *dio_presets_find_folder (const DioDocument *document, const char *id, GError **error) {
  if (dio_document_get_path (document) == NULL)
    return dio_fail_null (error, DIO_ERROR_REFUSED,
                          _ ("Save the scene first, since presets are kept beside it."));
  if (!check_name (id, error))
    return NULL;
  /* In two steps, so that a new group's folder goes into the root as that is spelled on the disk.
   */
  g_autofree char *written = dio_presets_get_root (dio_document_get_project (document));
  g_autofree char *root = dio_document_resolve_file (document, written);
  g_autofree char *folder = g_build_filename (root, id, NULL);
  return dio_document_resolve_file (document, folder);
}

/* NAP passes over a file without the group. A broken one keeps its number, so that the others do.
 */
static gboolean is_preset (const char *path, const DioObject *group) {
  if (!g_str_has_suffix (path, SUFFIX) || g_file_test (path, G_FILE_TEST_IS_DIR) ||
      !dio_side_file_exists (group->document, path))
    return FALSE;
  g_autoptr (GError) error = NULL;
  g_autoptr (DioPreset) preset = dio_preset_open (path, group, &error);
  return !g_error_matches (error, DIO_ERROR, DIO_ERROR_NOT_FOUND);
}

GPtrArray *dio_presets_list (const DioDocument *document, const DioObject *group) {
  g_autofree char *folder = dio_presets_find_folder (document, dio_object_get_id (group), NULL);
  g_autoptr (GPtrArray) files =
      folder != NULL ? dio_side_folder_list (document, folder) : g_ptr_array_new ();
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  DIO_POINTER_FOREACH (const char, path, files)
    if (is_preset (path, group))
      g_ptr_array_add (paths, g_strdup (path));
  return paths;
}

char *dio_presets_locate (const DioDocument *document, const DioObject *group, const char *name,
                          GError **error) {
  g_autofree char *folder =
      check_name (name, error)
          ? dio_presets_find_folder (document, dio_object_get_id (group), error)
          : NULL;
  if (folder == NULL)
    return NULL;
  g_autofree char *path =
      g_strconcat (folder, "/", name, g_str_has_suffix (name, SUFFIX) ? "" : SUFFIX, NULL);
  return dio_document_resolve_file (document, path);
}

char *dio_preset_path_get_name (const char *path) {
  char *name = g_filename_display_basename (path);
  if (g_str_has_suffix (name, SUFFIX))
    name[strlen (name) - strlen (SUFFIX)] = '\0';
  return name;
}
