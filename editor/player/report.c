#include "player/report.h"

#include "types/idioms-internal.h"

const char *const dio_report_levels[] = { "debug", "info", "warning", "error" };

static gboolean uses_json;

void dio_report_use_json (void) {
  uses_json = TRUE;
}

static void print_json (DioLogLevel level, const char *message, const DioObject *object,
                        const char *entity) {
  g_autoptr (DioValue) line = dio_value_new_struct ();
  dio_value_set_optional_text (line, "level", dio_report_levels[level]);
  dio_value_set_optional_text (line, "message", message);
  dio_value_set_optional_text (line, "object", object != NULL ? dio_object_get_id (object) : NULL);
  dio_value_set_optional_text (line, "entity", entity);
  g_autofree char *json = dio_value_to_json (line);
  fprintf (stderr, "%s\n", json);
}

void dio_report (DioLogLevel level, const char *subject, const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *name = subject != NULL ? g_filename_display_name (subject) : NULL;
  g_autofree char *base = subject != NULL ? g_filename_display_basename (subject) : NULL;
  g_autofree char *brief = base != NULL ? g_strdup_printf ("%s: %s", base, message) : NULL;
  if (uses_json)
    print_json (level, brief != NULL ? brief : message, NULL, NULL);
  else if (name != NULL)
    g_printerr ("%s: %s: %s\n", name, level == DIO_LOG_INFO ? "note" : dio_report_levels[level],
                message);
  else
    g_printerr ("%s\n", message);
}

void dio_report_problem (const DioProblem *problem, const DioDocument *document) {
  g_autofree char *line = uses_json ? NULL : dio_problem_format (problem, document);
  if (uses_json)
    print_json (problem->severity == DIO_SEVERITY_ERROR ? DIO_LOG_ERROR : DIO_LOG_WARNING,
                problem->message, problem->object, NULL);
  else
    g_printerr ("%s\n", line);
}

char *dio_instance_get_authored_path (const DioScene *scene, DioInstance instance) {
  g_autoptr (DioPlace) place =
      dio_entity_get_place (scene, dio_instance_get_entity (scene, instance));
  return place != NULL ? dio_place_to_string (place) : NULL;
}

static void log_as_json (DioScene *scene, DioInstance source, DioLogLevel level,
                         const char *message, gpointer user_data) {
  g_autofree char *entity = dio_instance_get_authored_path (scene, source);
  print_json (level, message, dio_instance_get_object (scene, source), entity);
}

void dio_report_adopt (DioScene *scene, const GPtrArray *problems) {
  DIO_POINTER_FOREACH (const DioProblem, problem, problems)
    dio_report_problem (problem, dio_scene_get_document (scene));
  if (uses_json)
    dio_scene_set_log_func (scene, log_as_json, NULL);
}

DioScene *dio_report_load (DioDocument *document, const char *scene_id) {
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) problems = NULL;
  DioScene *scene = dio_scene_load (document, scene_id, &problems, &error);
  if (scene != NULL) {
    dio_report_adopt (scene, problems);
    return scene;
  }
  DIO_POINTER_FOREACH (const DioProblem, problem, problems)
    dio_report_problem (problem, document);
  if (dio_problems_count (problems, DIO_SEVERITY_ERROR) == 0)
    dio_report (DIO_LOG_ERROR, NULL, "%s", error->message);
  return NULL;
}
