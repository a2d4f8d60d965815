#include "playing.h"

#define LOG_KEY "test-log"

static void record (DioScene *scene, DioInstance source, DioLogLevel level, const char *message,
                    gpointer log) {
  g_string_append_printf (log, "%s;", message);
}

static void free_log (gpointer log) {
  g_string_free (log, TRUE);
}

static void keep_log (Fixture *fixture) {
  GString *log = g_string_new (NULL);
  dio_scene_set_data (fixture->scene, LOG_KEY, log, free_log);
  dio_scene_set_log_func (fixture->scene, record, log);
}

const char *take_log (Fixture *fixture) {
  GString *log = dio_scene_get_data (fixture->scene, LOG_KEY);
  const char *text = g_intern_string (log->str);
  g_string_truncate (log, 0);
  return text;
}

void play_open_objects (Fixture *fixture, const char *const *fillings, const char *const *objects) {
  g_autoptr (GString) text = g_string_new (NULL);
  for (; *objects != NULL; objects++)
    g_string_append (text, *objects);
  for (; fillings != NULL && *fillings != NULL; fillings++)
    g_assert_cmpuint (g_string_replace (text, "%s", *fillings, 1), ==, 1);
  g_autoptr (GRegex) trailing = g_regex_new (", *(?=[]}])", 0, 0, NULL);
  g_autofree char *clean = g_regex_replace_literal (trailing, text->str, -1, 0, "", 0, NULL);
  fixture_open (fixture, "%s", clean);
  fixture_assert_no_problems (fixture);
  keep_log (fixture);
}

void play_open_example (Fixture *fixture, const char *name) {
  g_autofree char *path =
      g_strdup_printf ("%s/data/examples/%s/%s.json", g_getenv ("DIORAMA_SOURCE_DIR"), name, name);
  g_autoptr (GError) error = NULL;
  g_clear_pointer (&fixture->scene, dio_scene_free);
  g_clear_pointer (&fixture->document, dio_document_unref);
  fixture->document = dio_document_open (path, &error);
  g_assert_no_error (error);
  fixture->scene = dio_scene_load (fixture->document, NULL, NULL, &error);
  g_assert_no_error (error);
  keep_log (fixture);
}

void play (Fixture *fixture, guint frames) {
  while (frames-- > 0)
    dio_scene_step (fixture->scene, FRAME);
}

void hold (Fixture *fixture, const char *key, guint frames) {
  send_input (fixture, DIO_INPUT_KEY_DOWN, dio_key_from_name (key), 0, 0);
  play (fixture, frames);
  send_input (fixture, DIO_INPUT_KEY_UP, dio_key_from_name (key), 0, 0);
}

void drag (Fixture *fixture, float right, float down) {
  send_input (fixture, DIO_INPUT_POINTER_DOWN, 1, 500, 500);
  send_input (fixture, DIO_INPUT_POINTER_UP, 1, 500 + right, 500 + down);
  play (fixture, 1);
}

DioEntity entity_at (const Fixture *fixture, const char *path) {
  return dio_scene_find_path (fixture->scene, path, NULL);
}

DioInstance component_at (const Fixture *fixture, const char *path) {
  return dio_scene_find_component (fixture->scene, path, NULL);
}

const float *position_of (const Fixture *fixture, const char *path) {
  return fixture_get_world (fixture, path) + 12;
}

GArray *list_instances (const Fixture *fixture, const char *id) {
  return dio_scene_list_entities (fixture->scene, dio_document_find (fixture->document, id));
}

guint count_instances (const Fixture *fixture, const char *id) {
  g_autoptr (GArray) entities = list_instances (fixture, id);
  return entities->len;
}

static DioInstance find_subject (const Fixture *fixture, const char *subject) {
  const DioInstance instance =
      *subject == '/' ? component_at (fixture, subject) : fixture_find (fixture, subject);
  g_assert_true (DIO_HANDLE_IS_SET (instance));
  return instance;
}

void set_live (Fixture *fixture, const char *subject, const char *property, const char *json) {
  g_autoptr (GError) error = NULL;
  g_autofree char *quoted = g_strdelimit (g_strdup (json), "'", '"');
  g_autoptr (DioValue) value = dio_value_parse (quoted, NULL);
  dio_instance_set (fixture->scene, find_subject (fixture, subject), property, value, &error);
  g_assert_no_error (error);
}

double read_number (const Fixture *fixture, const char *subject, const char *property) {
  g_autoptr (DioValue) value = dio_instance_read (fixture->scene, find_subject (fixture, subject));
  g_assert_nonnull (dio_value_lookup (value, property));
  return dio_value_get_number (dio_value_lookup (value, property));
}
