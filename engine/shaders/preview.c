#include "shaders/preview-internal.h"

#include "scene/host.h"
#include "scene/runtime.h"
#include "shaders/shaders-private.h"
#include "types/text-file-private.h"
#include "types/value-private.h"

#include <errno.h>
#include <glib/gstdio.h>

#define DATA_KEY "dio-preview"
#define VERSION 1

typedef struct {
  DioValue *value;
  char *fault;
} Preview;

static void free_preview (gpointer data) {
  Preview *preview = data;
  dio_value_free (preview->value);
  g_free (preview->fault);
  g_free (preview);
}

/* The caller frees it; NULL for a scene that was never saved. */
static char *get_path (const DioScene *scene) {
  const char *path = dio_document_get_path (dio_scene_get_document (scene));
  return path != NULL ? g_strconcat (path, DIO_PREVIEW_SUFFIX, NULL) : NULL;
}

static const Preview *get_preview (DioScene *scene) {
  Preview *preview = dio_scene_get_data (scene, DATA_KEY);
  if (preview != NULL)
    return preview;
  preview = g_new0 (Preview, 1);
  dio_scene_set_data (scene, DATA_KEY, preview, free_preview);
  g_autofree char *path = get_path (scene);
  if (path == NULL || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return preview;
  g_autoptr (GError) error = NULL;
  g_autoptr (DioValue) value = dio_value_read_file (path, &error);
  g_autofree char *name = g_filename_display_basename (path);
  if (dio_value_get_number (dio_value_get_member (value, "Version")) == VERSION)
    preview->value = g_steal_pointer (&value);
  else
    preview->fault =
        g_strdup_printf (_ ("the preview settings in “%s” cannot be read: %s"), name,
                         error != NULL ? error->message : _ ("their version is unknown"));
  return preview;
}

const DioValue *dio_scene_get_preview (DioScene *scene) {
  return get_preview (scene)->value;
}

const char *dio_scene_get_preview_fault (DioScene *scene) {
  return get_preview (scene)->fault;
}

void dio_scene_reload_preview (DioScene *scene) {
  dio_scene_set_data (scene, DATA_KEY, NULL, NULL);
  g_autoptr (GArray) materials = dio_scene_list_kind (scene, "nap::Material");
  g_autoptr (GArray) windows = dio_scene_list_kind (scene, "nap::RenderWindow");
  DIO_ARRAY_FOREACH (const DioInstance, material, materials)
    dio_instance_reload (scene, *material);
  DIO_ARRAY_FOREACH (const DioInstance, window, windows)
    dio_instance_reload (scene, *window);
}

/* Takes `value`, and leaves no struct empty. */
static void put (DioValue *holder, const char *const *keys, DioValue *value) {
  if (keys[1] != NULL) {
    const DioValue *old = dio_value_get_member (holder, *keys);
    DioValue *inner = dio_value_get_kind (old) == DIO_VALUE_STRUCT ? dio_value_copy (old)
                                                                   : dio_value_new_struct ();
    put (inner, keys + 1, value);
    value = inner;
    if (dio_value_get_first (value) == NULL)
      g_clear_pointer (&value, dio_value_free);
  }
  if (value != NULL)
    dio_value_set_member (holder, *keys, value);
  else
    cJSON_DeleteItemFromObjectCaseSensitive (holder, *keys);
}

static gboolean store (const DioValue *value, const char *path, GError **error) {
  if (dio_value_get_length (value) == 1)
    return g_unlink (path) == 0 || errno == ENOENT ||
           dio_fail (error, DIO_ERROR_IO, "%s", g_strerror (errno));
  g_autofree char *json = dio_value_to_json (value);
  g_autofree char *text = g_strconcat (json, "\n", NULL);
  return g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

gboolean dio_scene_change_preview (DioScene *scene, const char *const *keys, DioValue *value,
                                   GError **error) {
  g_autoptr (DioValue) taken = value;
  g_autofree char *path = get_path (scene);
  if (path == NULL)
    return dio_fail (error, DIO_ERROR_INVALID,
                     _ ("Save the scene first: preview settings are kept in a file beside it."));
  /* Another window may have changed the file. */
  dio_scene_set_data (scene, DATA_KEY, NULL, NULL);
  const Preview *preview = get_preview (scene);
  if (preview->fault != NULL)
    return dio_fail (error, DIO_ERROR_INVALID, "%s", preview->fault);
  g_autoptr (DioValue) changed =
      preview->value != NULL ? dio_value_copy (preview->value) : dio_value_new_struct ();
  dio_value_set_member (changed, "Version", dio_value_new_int (VERSION));
  put (changed, keys, g_steal_pointer (&taken));
  if (!store (changed, path, error))
    return FALSE;
  dio_scene_reload_preview (scene);
  return TRUE;
}
