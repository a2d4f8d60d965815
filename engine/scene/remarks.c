#include "scene/remarks-internal.h"

#include "scene/scene-private.h"

#define DATA_KEY "dio-remarks"

typedef struct {
  GPtrArray *lists[DIO_N_REMARK_SOURCES];
  GHashTable *logged; /* Messages. */
  guint serial, logged_serial;
} Remarks;

static void free_remarks (gpointer data) {
  Remarks *remarks = data;
  for (guint i = 0; i < DIO_N_REMARK_SOURCES; i++)
    g_ptr_array_unref (remarks->lists[i]);
  g_hash_table_unref (remarks->logged);
  g_free (remarks);
}

static gboolean say_the_same (gconstpointer a, gconstpointer b) {
  return g_str_equal (((const DioProblem *) a)->message, ((const DioProblem *) b)->message);
}

void dio_scene_set_remarks (DioScene *scene, DioRemarkSource source, GPtrArray *problems) {
  g_autoptr (GPtrArray) dropped = problems;
  Remarks *remarks = dio_scene_get_data (scene, DATA_KEY);
  if (remarks == NULL && problems->len == 0)
    return;
  if (remarks == NULL) {
    remarks = g_new0 (Remarks, 1);
    remarks->logged = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < DIO_N_REMARK_SOURCES; i++)
      remarks->lists[i] = dio_problems_new ();
    dio_scene_set_data (scene, DATA_KEY, remarks, free_remarks);
  }
  dropped = remarks->lists[source];
  remarks->lists[source] = problems;
  remarks->serial += problems->len != dropped->len;
  DIO_POINTER_FOREACH (const DioProblem, problem, problems)
    remarks->serial += !g_ptr_array_find_with_equal_func (dropped, problem, say_the_same, NULL);
}

void dio_scene_log_remarks (DioScene *scene) {
  Remarks *remarks = scene->playing ? dio_scene_get_data (scene, DATA_KEY) : NULL;
  if (remarks == NULL || remarks->logged_serial == remarks->serial)
    return;
  remarks->logged_serial = remarks->serial;
  for (guint i = 0; i < DIO_N_REMARK_SOURCES; i++)
    DIO_POINTER_FOREACH (const DioProblem, problem, remarks->lists[i])
      if (g_hash_table_add (remarks->logged, g_strdup (problem->message)))
        dio_instance_log (scene, (DioInstance){ 0 }, DIO_LOG_WARNING, "%s", problem->message);
}

guint dio_scene_get_remarks_serial (const DioScene *scene) {
  const Remarks *remarks = dio_scene_get_data (scene, DATA_KEY);
  return remarks != NULL ? remarks->serial : 0;
}

GPtrArray *dio_scene_list_remarks (const DioScene *scene) {
  GPtrArray *problems = dio_problems_new ();
  const Remarks *remarks = dio_scene_get_data (scene, DATA_KEY);
  for (guint i = 0; remarks != NULL && i < DIO_N_REMARK_SOURCES; i++)
    DIO_POINTER_FOREACH (const DioProblem, problem, remarks->lists[i])
      if (problem->object == NULL || dio_object_is_alive (problem->object))
        g_ptr_array_add (problems, dio_problem_copy (problem));
  dio_problems_locate (problems, scene->document);
  return problems;
}
