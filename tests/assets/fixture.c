#include "fixture.h"

#include <cglm/cglm.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>

static void set_up (Fixture *fixture, gconstpointer data) {
  dio_init ();
  fixture->folder = g_dir_make_tmp ("diorama-assets-XXXXXX", NULL);
  g_assert_nonnull (fixture->folder);
}

static void close_scene (Fixture *fixture) {
  g_clear_pointer (&fixture->scene, dio_scene_free);
  g_clear_pointer (&fixture->document, dio_document_unref);
}

static void remove_all (const char *path) {
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;) {
    g_autofree char *inner = g_build_filename (path, name, NULL);
    remove_all (inner);
  }
  g_assert_no_errno (g_remove (path));
}

static void tear_down (Fixture *fixture, gconstpointer data) {
  close_scene (fixture);
  remove_all (fixture->folder);
  g_free (fixture->folder);
}

void fixture_add (const char *name, FixtureTest test, gconstpointer data) {
  g_test_add (name, Fixture, data, set_up, test, tear_down);
}

const char *fixture_write_bytes (Fixture *fixture, const char *name, gconstpointer bytes,
                                 gsize size) {
  g_autofree char *path = g_build_filename (fixture->folder, name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (
      g_file_set_contents_full (path, bytes, size, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  return g_intern_string (path);
}

const char *fixture_write (Fixture *fixture, const char *name, const char *text) {
  g_autofree char *quoted = g_strdelimit (g_strdup (text), "'", '"');
  return fixture_write_bytes (fixture, name, quoted, strlen (quoted));
}

void fixture_open (Fixture *fixture, const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *objects = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  close_scene (fixture);
  g_autofree char *text = g_strconcat ("{'Objects': [", objects, "]}", NULL);
  g_autoptr (GError) error = NULL;
  fixture->document = dio_document_open (fixture_write (fixture, "scene.json", text), &error);
  g_assert_no_error (error);
  dio_document_seed_ids (fixture->document, "");
  fixture->scene = dio_scene_new (fixture->document, NULL);
}

DioInstance fixture_find (const Fixture *fixture, const char *id) {
  const DioObject *object = dio_document_find (fixture->document, id);
  g_assert_nonnull (object);
  return dio_scene_find_resource (fixture->scene, object);
}

const DioMesh *fixture_get_mesh (const Fixture *fixture, const char *id) {
  return dio_instance_get_mesh (fixture->scene, fixture_find (fixture, id));
}

const float *fixture_get_world (const Fixture *fixture, const char *path) {
  g_autoptr (GError) error = NULL;
  const DioEntity entity = dio_scene_find_path (fixture->scene, path, &error);
  g_assert_no_error (error);
  return dio_entity_get_world (fixture->scene, entity);
}

void fixture_set (Fixture *fixture, const char *id, const char *property, const char *json) {
  g_autoptr (GError) error = NULL;
  g_autofree char *quoted = g_strdelimit (g_strdup (json), "'", '"');
  g_autoptr (DioValue) value = dio_value_parse (quoted, NULL);
  dio_edit_set (&(DioSubject){ dio_document_find (fixture->document, id) }, property, value,
                &error);
  g_assert_no_error (error);
}

void fixture_assert_no_problems (const Fixture *fixture) {
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (fixture->scene);
  if (problems->len > 0)
    g_error ("Unexpected problem: %s", ((const DioProblem *) problems->pdata[0])->message);
}

void fixture_assert_problem (const Fixture *fixture, DioSeverity severity, const char *text) {
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (fixture->scene);
  g_assert_cmpuint (problems->len, ==, 1);
  const DioProblem *problem = problems->pdata[0];
  if (strstr (problem->message, text) == NULL)
    g_error ("Expected “%s” in: %s", text, problem->message);
  g_assert_cmpint (problem->severity, ==, severity);
}

GBytes *make_png (void) {
  static const guint8 pixels[] = { 255, 0, 0, 255, 0, 0, 255, 128 };
  g_autoptr (GdkPixbuf) pixbuf =
      gdk_pixbuf_new_from_data (pixels, GDK_COLORSPACE_RGB, TRUE, 8, 1, 2, 4, NULL, NULL);
  char *bytes;
  gsize size;
  g_assert_true (gdk_pixbuf_save_to_buffer (pixbuf, &bytes, &size, "png", NULL, NULL));
  return g_bytes_new_take (bytes, size);
}

double measure_volume (const DioMesh *mesh) {
  g_assert_cmpint (mesh->primitive, ==, DIO_PRIMITIVE_TRIANGLES);
  double volume = 0;
  for (guint i = 0; i < mesh->n_indices; i += 3) {
    DioVertex corners[3];
    for (guint corner = 0; corner < 3; corner++)
      corners[corner] = mesh->vertices[mesh->indices[i + corner]];
    vec3 first, second, front;
    glm_vec3_sub (corners[1].position, corners[0].position, first);
    glm_vec3_sub (corners[2].position, corners[0].position, second);
    glm_vec3_cross (first, second, front);
    volume += glm_vec3_dot (corners[0].position, front) / 6;
    for (guint corner = 0; corner < 3; corner++) {
      g_assert_cmpfloat_with_epsilon (glm_vec3_norm (corners[corner].normal), 1, 1e-4);
      g_assert_cmpfloat (glm_vec3_dot (corners[corner].normal, front), >=,
                         0.9 * glm_vec3_norm (front) - 1e-6);
    }
  }
  return volume;
}

void send_input (Fixture *fixture, DioInputKind kind, guint32 code, float x, float y) {
  dio_scene_send_input (fixture->scene, &(DioInputEvent){ kind, code, x, y });
}
