#include "scene/scene-private.h"

#include "types/code-private.h"
#include "types/listeners-private.h"

#include <glib/gi18n-lib.h>

static GArray *new_slot_list (void) {
  return g_array_new (FALSE, FALSE, sizeof (guint32));
}

/* With its links resolved, but nothing initialised. */
static DioScene *instantiate (DioDocument *document, DioObject *object) {
  DioScene *scene = g_new (DioScene, 1);
  *scene = (DioScene){
    .document = dio_document_ref (document),
    .wanted = object != NULL ? dio_object_ref (object) : NULL,
    .entities = { .record_size = sizeof (DioEntityRecord), .first_free = DIO_NO_SLOT },
    .instances = { .record_size = sizeof (DioInstanceRecord), .first_free = DIO_NO_SLOT },
    .families = g_array_new (FALSE, TRUE, sizeof (DioFamily)),
    .pools = g_array_new (FALSE, TRUE, sizeof (DioPool)),
    .prototypes = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) dio_object_unref),
    .files = dio_scene_files_new (),
    .requests = dio_requests_new (),
    .retired = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_data_unref),
    .killed = g_array_new (FALSE, FALSE, sizeof (DioEntity)),
    .removed = g_array_new (FALSE, FALSE, sizeof (DioInstance)),
    .holed = g_array_new (FALSE, FALSE, sizeof (DioEntity)),
    .reshaped = g_array_new (FALSE, FALSE, sizeof (DioEntity)),
    .loose = g_hash_table_new (NULL, NULL),
    .complained = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .located = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) dio_problem_free),
    .round = 1,
    .stale_holders = new_slot_list (),
    .stale_instances = new_slot_list (),
    .pending = new_slot_list (),
    .finishing = new_slot_list (),
    .waiting = new_slot_list (),
    .untyped = new_slot_list (),
    .types = g_ptr_array_new (),
    .earlier_types = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref),
    .pending_types = g_ptr_array_new (),
    .unstarted = g_array_new (FALSE, FALSE, sizeof (DioInstance)),
    .troubled = g_hash_table_new (NULL, NULL),
    .queued_input = g_array_new (FALSE, FALSE, sizeof (DioInputEvent)),
    .input = g_array_new (FALSE, FALSE, sizeof (DioInputEvent)),
    .data_owners = g_array_new (FALSE, FALSE, sizeof (DioDataOwner)),
    .earlier_code = dio_codes_new (),
    .keys_down = g_hash_table_new (NULL, NULL),
  };
  g_array_set_clear_func (scene->pools, dio_pool_clear);
  dio_scene_add_transform (scene, dio_slots_take (scene, &scene->entities, NULL), DIO_ROOT_SLOT);
  dio_scene_rebuild (scene);
  dio_document_add_listener (document, dio_scene_follow, scene);
  return scene;
}

DioScene *dio_scene_new (DioDocument *document, DioObject *object) {
  g_return_val_if_fail (
      object == NULL || object->role == DIO_ROLE_SCENE || object->role == DIO_ROLE_ENTITY, NULL);
  DioScene *scene = instantiate (document, object);
  dio_scene_settle (scene, TRUE);
  return scene;
}

DioObject *dio_document_find_scene (DioDocument *document, const char *id, GError **error) {
  DioObject *object = dio_document_find (document, id);
  if (object != NULL && object->role == DIO_ROLE_SCENE)
    return object;
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (document);
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < scenes->len; i++)
    g_string_append (g_string_append (names, i > 0 ? ", " : ""),
                     dio_object_get_id (scenes->pdata[i]));
  g_autofree char *cause =
      scenes->len > 0
          ? g_strdup_printf (_ ("there is no scene “%s”; the file has: %s"), id, names->str)
          : g_strdup_printf (_ ("there is no scene “%s”, nor any other"), id);
  g_autofree char *report = dio_format_report (document->path, 1, 1, DIO_SEVERITY_ERROR, cause);
  g_set_error_literal (error, DIO_ERROR, DIO_ERROR_NOT_FOUND, report);
  return NULL;
}

static const DioProblem *find_first_error (const GPtrArray *problems) {
  for (guint i = 0; i < problems->len; i++)
    if (((const DioProblem *) problems->pdata[i])->severity == DIO_SEVERITY_ERROR)
      return problems->pdata[i];
  return NULL;
}

DioScene *dio_scene_load (DioDocument *document, const char *scene_id, GPtrArray **problems,
                          GError **error) {
  DioObject *object = scene_id != NULL ? dio_document_find_scene (document, scene_id, error) : NULL;
  if (scene_id != NULL && object == NULL) {
    if (problems != NULL)
      *problems = dio_problems_new ();
    return NULL;
  }
  g_autoptr (DioScene) scene = instantiate (document, object);
  g_autoptr (GPtrArray) found = dio_scene_gather_problems (scene, FALSE);
  if (find_first_error (found) == NULL) {
    scene->strict = TRUE;
    dio_scene_settle (scene, TRUE);
    scene->strict = FALSE;
    g_ptr_array_unref (found);
    found = dio_scene_gather_problems (scene, FALSE);
  }
  const DioProblem *first = find_first_error (found);
  if (first != NULL) {
    g_autofree char *report = dio_problem_format (first, document);
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_INVALID, report);
  }
  if (problems != NULL)
    *problems = g_ptr_array_ref (found);
  return first == NULL ? g_steal_pointer (&scene) : NULL;
}

void dio_scene_free (DioScene *scene) {
  if (scene == NULL)
    return;
  dio_document_remove_listener (scene->document, dio_scene_follow, scene);
  scene->n_busy++;
  dio_scene_clear (scene);
  g_datalist_clear (&scene->data);
  g_array_unref (scene->data_owners);
  g_ptr_array_unref (scene->earlier_code);
  dio_scene_files_free (scene->files);
  dio_requests_drop (scene->requests);
  GArray *arrays[] = {
    scene->families, scene->pools,     scene->stale_holders, scene->stale_instances,
    scene->pending,  scene->unstarted, scene->requests,      scene->killed,
    scene->removed,  scene->holed,     scene->reshaped,      scene->finishing,
    scene->waiting,  scene->untyped,   scene->queued_input,  scene->input
  };
  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_array_unref (arrays[i]);
  dio_listeners_clear (&scene->listeners);
  GHashTable *tables[] = { scene->prototypes, scene->troubled,  scene->loose,
                           scene->complained, scene->keys_down, scene->located };
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    g_hash_table_unref (tables[i]);
  g_clear_pointer (&scene->ranges, g_hash_table_unref);
  g_clear_pointer (&scene->running, g_ptr_array_unref);
  g_ptr_array_unref (scene->types);
  g_ptr_array_unref (scene->earlier_types);
  g_ptr_array_unref (scene->pending_types);
  g_ptr_array_unref (scene->retired);
  g_free (scene->properties.records);
  g_aligned_free (scene->entities.records);
  g_aligned_free (scene->instances.records);
  dio_transforms_clear (&scene->transforms);
  dio_stamps_clear (&scene->content);
  g_clear_pointer (&scene->wanted, dio_object_unref);
  dio_document_unref (scene->document);
  g_free (scene);
}

DioDocument *dio_scene_get_document (const DioScene *scene) {
  return scene->document;
}

DioObject *dio_scene_get_object (const DioScene *scene) {
  return scene->object;
}

gboolean dio_scene_is_playing (const DioScene *scene) {
  return scene->playing;
}

double dio_scene_get_time (const DioScene *scene) {
  return scene->time.value;
}

guint64 dio_scene_get_content_serial (const DioScene *scene) {
  return scene->content_serial;
}

guint64 dio_scene_get_motion_serial (const DioScene *scene) {
  return scene->motion_serial;
}

void dio_scene_add_listener (DioScene *scene, DioSceneFunc func, gpointer user_data) {
  dio_listeners_add (&scene->listeners, func, user_data);
}

void dio_scene_remove_listener (DioScene *scene, DioSceneFunc func, gpointer user_data) {
  dio_listeners_remove (&scene->listeners, func, user_data);
}
