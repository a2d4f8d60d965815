#include "rig.h"

#define PATIENCE (60 * G_TIME_SPAN_SECOND)

static void keep_warning (DioScene *scene, DioInstance source, DioLogLevel level,
                          const char *message, gpointer log) {
  if (level >= DIO_LOG_WARNING)
    g_string_append_printf (log, "%s\n", message);
}

Rig *rig_new (DioPermissions permissions, const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *objects = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  Rig *rig = g_new (Rig, 1);
  rig->document = test_read (objects);
  rig->log = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  rig->scene = dio_scene_load (rig->document, NULL, NULL, &error);
  g_assert_no_error (error);
  dio_scene_set_permissions (rig->scene, permissions);
  dio_scene_set_log_func (rig->scene, keep_warning, rig->log);
  return rig;
}

void rig_free (Rig *rig) {
  dio_scene_free (rig->scene);
  dio_document_unref (rig->document);
  g_string_free (rig->log, TRUE);
  g_free (rig);
}

DioInstance rig_find (const Rig *rig, const char *name) {
  const DioInstance instance =
      *name == '/' ? dio_scene_find_component (rig->scene, name, NULL)
                   : dio_scene_find_resource (rig->scene, test_find (rig->document, name));
  g_assert_true (DIO_HANDLE_IS_SET (instance));
  return instance;
}

void rig_set (const Rig *rig, const char *name, const char *property, const char *json) {
  g_autoptr (DioValue) value = test_parse (json);
  g_autoptr (GError) error = NULL;
  dio_instance_set (rig->scene, rig_find (rig, name), property, value, &error);
  g_assert_no_error (error);
}

double rig_get (const Rig *rig, const char *name, const char *property) {
  g_autoptr (DioValue) whole = dio_instance_read (rig->scene, rig_find (rig, name));
  const DioValue *value = dio_value_lookup (whole, property);
  g_assert_nonnull (value);
  return dio_value_get_number (value) + dio_value_get_bool (value);
}

DioPortStatus rig_get_port (const Rig *rig, guint index) {
  g_autoptr (GArray) ports = dio_scene_list_ports (rig->scene);
  g_assert_cmpuint (index, <, ports->len);
  return g_array_index (ports, DioPortStatus, index);
}

guint rig_count_ports (const Rig *rig) {
  g_autoptr (GArray) ports = dio_scene_list_ports (rig->scene);
  return ports->len;
}

void rig_pause (gint64 *start, const char *what) {
  if (*start == 0)
    *start = g_get_monotonic_time ();
  if (g_get_monotonic_time () - *start > PATIENCE)
    g_error ("Gave up waiting for %s", what);
  g_usleep (2000);
}
