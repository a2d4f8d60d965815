#include "scene/next.h"

#include "document/document-internal.h"
#include "scene/parameter-internal.h"
#include "scene/scene-private.h"

#include <glib/gi18n-lib.h>

#define DATA_KEY "dio-next-scene"

typedef struct {
  DioInstance source;
  char *path, *scene_id; /* Either may be NULL. */
  GArray *kept;          /* Of DioInstance. */
} Request;

static void free_request (gpointer data) {
  Request *request = data;
  g_free (request->path);
  g_free (request->scene_id);
  g_array_unref (request->kept);
  g_free (request);
}

static gboolean is_given (const char *text) {
  return text != NULL && *text != '\0';
}

void dio_instance_request_scene (DioScene *scene, DioInstance self, const DioNextScene *next) {
  if (dio_scene_get_data (scene, DATA_KEY) != NULL)
    return;
  Request *request = g_new (Request, 1);
  *request = (Request){ self, .kept = g_array_new (FALSE, FALSE, sizeof (DioInstance)) };
  if (is_given (next->file))
    request->path = dio_document_resolve_file (dio_scene_get_document (scene), next->file);
  if (is_given (next->scene_id))
    request->scene_id = g_strdup (next->scene_id);
  else if (request->path == NULL && dio_scene_get_object (scene) != NULL)
    request->scene_id = g_strdup (dio_object_get_id (dio_scene_get_object (scene)));
  g_array_append_vals (request->kept, next->kept, next->n_kept);
  dio_scene_set_data (scene, DATA_KEY, request, free_request);
}

static gboolean has_path (const DioDocument *document, const char *path) {
  if (document == NULL || dio_document_get_path (document) == NULL)
    return FALSE;
  g_autofree char *own = g_canonicalize_filename (dio_document_get_path (document), NULL);
  g_autofree char *other = g_canonicalize_filename (path, NULL);
  return g_str_equal (own, other);
}

static DioDocument *open_document (const DioScene *scene, const char *path, DioDocument *open,
                                   GError **error) {
  DioDocument *own = dio_scene_get_document (scene);
  if (path == NULL || has_path (own, path))
    return dio_document_ref (own);
  if (has_path (open, path)) {
    /* Since it last played, a module may have been rebuilt, or lost the consent to run. */
    dio_document_follow_modules (open);
    return dio_document_ref (open);
  }
  /* Reading a pipe or a device would hold up the frame for ever. */
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return dio_document_open (path, error);
  g_autofree char *name = g_filename_display_name (path);
  return dio_fail_null (error, DIO_ERROR_NOT_FOUND, _ ("there is no file “%s”"), name);
}

static void keep_value (DioScene *scene, DioInstance source, DioInstance kept, DioScene *next) {
  const DioObject *object = dio_instance_get_object (scene, kept);
  if (object == NULL)
    return;
  const char *id = dio_object_get_id (object);
  const DioInstance heir =
      dio_scene_find_resource (next, dio_document_find (dio_scene_get_document (next), id));
  g_autoptr (DioValue) whole = dio_instance_read (scene, kept);
  const DioValue *value = dio_parameter_find_value (whole);
  if (value != NULL && (!DIO_HANDLE_IS_SET (heir) ||
                        !dio_instance_set (next, heir, dio_value_get_key (value), value, NULL)))
    dio_instance_log (scene, source, DIO_LOG_WARNING,
                      _ ("The next scene has no parameter “%s” that takes this value."), id);
}

static DioScene *load (DioScene *scene, const Request *request, DioDocument *open,
                       GPtrArray **problems) {
  g_autoptr (GError) error = NULL;
  g_autoptr (DioDocument) document = open_document (scene, request->path, open, &error);
  g_autoptr (GPtrArray) found = NULL;
  DioScene *next =
      document != NULL ? dio_scene_load (document, request->scene_id, &found, &error) : NULL;
  if (error != NULL)
    dio_instance_log (scene, request->source, DIO_LOG_ERROR, _ ("It cannot change the scene: %s"),
                      error->message);
  if (next == NULL)
    return NULL;
  DIO_ARRAY_FOREACH (const DioInstance, kept, request->kept)
    keep_value (scene, request->source, *kept, next);
  /* A key that is held stays so, though it is not pressed anew. */
  DIO_KEY_FOREACH (key, scene->keys_down)
    g_hash_table_add (next->keys_down, key);
  memcpy (next->picture, scene->picture, sizeof next->picture);
  if (problems != NULL)
    *problems = g_steal_pointer (&found);
  return next;
}

DioScene *dio_scene_load_next (DioScene *scene, DioDocument *open, GPtrArray **problems) {
  const Request *request = dio_scene_get_data (scene, DATA_KEY);
  if (request == NULL)
    return NULL;
  DioScene *next = load (scene, request, open, problems);
  dio_scene_set_data (scene, DATA_KEY, NULL, NULL);
  return next;
}
