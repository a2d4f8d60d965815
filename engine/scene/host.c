#include "scene/scene-private.h"

#include <stdio.h>

void dio_scene_set_log_func (DioScene *scene, DioLogFunc func, gpointer user_data) {
  scene->log = func;
  scene->log_data = user_data;
}

/* Finding a line takes a pass over the text before it. So one pass finds the lines of all objects
 * of the type, which are apt to say the same, and they are kept until the document changes. */
static const DioProblem *locate (DioScene *scene, DioObject *object) {
  if (!g_hash_table_contains (scene->located, object)) {
    g_autoptr (GPtrArray) problems = g_ptr_array_new ();
    for (guint i = 0; i < scene->families->len; i++) {
      DioObject *other = g_array_index (scene->families, DioFamily, i).object;
      if (other == NULL || other->data->type != object->data->type)
        continue;
      DioProblem *problem =
          dio_problem_new (DIO_SEVERITY_WARNING, DIO_PROBLEM_OTHER, other, "", "");
      g_ptr_array_add (problems, problem);
      g_hash_table_insert (scene->located, other, problem);
    }
    dio_problems_locate (problems, scene->document);
  }
  return g_hash_table_lookup (scene->located, object);
}

static void print_message (DioScene *scene, DioInstance source, DioLogLevel level,
                           const char *message) {
  DioObject *object = dio_instance_get_object (scene, source);
  g_autoptr (DioProblem) problem =
      dio_problem_new (DIO_SEVERITY_WARNING, DIO_PROBLEM_OTHER, object, "", message);
  const DioProblem *place = dio_object_is_alive (object) ? locate (scene, object) : problem;
  const char *word = level == DIO_LOG_ERROR     ? "error"
                     : level == DIO_LOG_WARNING ? "warning"
                                                : "note";
  g_autofree char *report =
      dio_format_line (scene->document->path, place->line, place->column, word, problem->message);
  fprintf (stderr, "%s\n", report);
}

static void deliver (DioScene *scene, const DioRequest *request) {
  if (scene->log != NULL)
    scene->log (scene, request->instance, request->number, request->payload, scene->log_data);
  else if (request->number != DIO_LOG_DEBUG)
    print_message (scene, request->instance, request->number, request->payload);
}

void dio_instance_log (DioScene *scene, DioInstance self, DioLogLevel level, const char *format,
                       ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  dio_scene_run_request (scene, &(DioRequest){ deliver, .instance = self, .number = level,
                                               g_utf8_make_valid (message, -1), g_free });
}

void dio_scene_set_timing (DioScene *scene, gboolean timing) {
  scene->timing = timing;
  if (!timing)
    return;
  scene->world_seconds = 0;
  DIO_ARRAY_FOREACH (DioPool, pool, scene->pools)
    pool->seconds = 0;
}

double dio_scene_get_timing (const DioScene *scene, const DioType *type) {
  return type != NULL ? dio_scene_peek_pool (scene, type)->seconds : scene->world_seconds;
}

void dio_scene_set_permissions (DioScene *scene, DioPermissions permissions) {
  scene->permissions = permissions;
}

DioPermissions dio_scene_get_permissions (const DioScene *scene) {
  return scene->permissions;
}

void dio_scene_set_data (DioScene *scene, const char *key, gpointer data, GDestroyNotify destroy) {
  const DioDataOwner owner = { g_quark_from_string (key), (guintptr) key, (guintptr) destroy };
  for (guint i = scene->data_owners->len; i-- > 0;)
    if (g_array_index (scene->data_owners, DioDataOwner, i).quark == owner.quark)
      g_array_remove_index_fast (scene->data_owners, i);
  if (data != NULL)
    g_array_append_val (scene->data_owners, owner);
  g_datalist_id_set_data_full (&scene->data, owner.quark, data, data != NULL ? destroy : NULL);
}

gpointer dio_scene_get_data (const DioScene *scene, const char *key) {
  return g_datalist_get_data ((GData **) &scene->data, key);
}

void dio_scene_set_threads (DioScene *scene, guint n_threads) {
  scene->n_threads = n_threads;
}
