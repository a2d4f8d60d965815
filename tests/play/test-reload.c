/* A running scene follows its files, and outlives their mistakes. */
#include "player/reloader.h"
#include "player/report.h"
#include "support.h"

#include <glib/gstdio.h>

#define OBJECTS(entries)                                                                           \
  "{'Objects': ["                                                                                  \
  "{'Type': 'test::Note', 'mID': 'Note', 'Path': 'note.txt'},"                                     \
  "{'Type': 'dio::Model', 'mID': 'Shape', 'Path': 'shape.obj'},"                                   \
  "{'Type': 'dio::ModelMesh', 'mID': 'Part', 'Model': 'Shape'},"                                   \
  "{'Type': 'nap::Entity', 'mID': 'Thing', 'Components': ["                                        \
  "  {'Type': 'nap::TransformComponent', 'mID': 'Pose'}, {'Type': 'nap::RenderableMeshComponent'," \
  "  'mID': 'Look', 'Mesh': 'Part', 'MaterialInstance': {'Material': ''}}]},"                      \
  "{'Type': 'nap::Scene', 'mID': 'Scene', 'Entities': [" entries "]}]}"
#define THING "{'Entity': 'Thing'}"
#define TRIANGLE(size) "mtllib paint.mtl\nv 0 0 0\nv " size " 0 0\nv 0 1 0\nf 1 2 3\n"

static GString *said;
static DioScene *scene;

static void note_said (const char *text) {
  g_string_append (said, text);
}

/* By a rename, as most programs save. */
static void replace (const char *name, const char *text) {
  g_autofree char *path = g_build_filename (test_get_folder (), name, NULL);
  g_autofree char *quoted = g_strdelimit (g_strdup (text), "'", '"');
  g_assert_true (g_file_set_contents (path, quoted, -1, NULL));
}

static void expect (const char *verdict, const char *cause) {
  while (strstr (said->str, "reloaded") == NULL)
    g_main_context_iteration (NULL, TRUE);
  assert_contains (g_strdup (said->str), verdict);
  assert_contains (g_strdup (said->str), cause);
  g_string_truncate (said, 0);
}

static void take_scene (DioScene *loaded, gpointer user_data) {
  g_clear_pointer (&scene, dio_scene_free);
  g_assert_cmpstr (loaded != NULL ? "" : said->str, ==, "");
  scene = loaded;
  dio_scene_start (scene);
}

static const char *get_note (void) {
  const DioObject *note = test_find (dio_scene_get_document (scene), "Note");
  return *(char **) dio_instance_get_state (scene, dio_scene_find_resource (scene, note));
}

static float get_width (void) {
  g_autoptr (DioDrawList) list = dio_draw_list_new (scene);
  DioBounds bounds;
  g_assert_true (dio_draw_list_get_bounds (list, dio_scene_get_root (scene), &bounds));
  return bounds.max[0] - bounds.min[0];
}

static void test_reload (void) {
  replace ("note.txt", "one");
  replace ("shape.obj", TRIANGLE ("2"));
  replace ("paint.mtl", "newmtl a\n");
  replace ("scene.json", OBJECTS (THING));
  g_autofree char *path = g_build_filename (test_get_folder (), "scene.json", NULL);
  g_autoptr (DioDocument) document = dio_document_open (path, NULL);
  take_scene (dio_report_load (document, NULL), NULL);
  DioReloader *reloader = dio_reloader_new (scene, &(DioReloadSetup){ path, .func = take_scene });

  replace ("scene.json", "{'Objects': [");
  expect ("scene.json: warning: not reloaded", "scene.json:1:");
  replace ("scene.json", OBJECTS ("{'Entity': 'Nobody'}"));
  expect ("not reloaded", "Nobody");
  g_assert_true (dio_scene_get_document (scene) == document);
  replace ("scene.json", OBJECTS (THING "," THING));
  expect ("scene.json: note: reloaded", "");
  g_assert_cmpuint (dio_entity_get_n_children (scene, dio_scene_get_root (scene)), ==, 2);

  dio_scene_step (scene, 1);
  replace ("note.txt", "!two");
  expect ("note.txt: warning: not reloaded", "The note is torn");
  g_assert_cmpstr (get_note (), ==, "one");
  replace ("shape.obj", TRIANGLE ("5"));
  expect ("shape.obj: note: reloaded", "");
  g_assert_cmpfloat (get_width (), ==, 5);
  replace ("note.txt", "six");
  expect ("note.txt: note: reloaded", "");
  g_assert_cmpstr (get_note (), ==, "six");
  replace ("paint.mtl", "newmtl b\n");
  expect ("paint.mtl: note: reloaded", "");

  replace ("shape.obj", "");
  expect ("shape.obj: warning: not reloaded", "Shape");
  g_autofree char *shape = g_build_filename (test_get_folder (), "shape.obj", NULL);
  g_assert_no_errno (g_remove (shape));
  expect ("shape.obj: warning: not reloaded", "Shape");
  g_assert_cmpfloat (get_width (), ==, 5);
  g_assert_cmpfloat (dio_scene_get_time (scene), ==, 1);
  dio_reloader_free (reloader);
  g_clear_pointer (&scene, dio_scene_free);
}

#define SHOW(intensity)                                                                            \
  "{'Objects': [{'Type': 'nap::ParameterFloat', 'mID': 'Master', 'Value': 1.0},"                   \
  "{'Type': 'nap::Entity', 'mID': 'Moth'},"                                                        \
  "{'Type': 'nap::Entity', 'mID': 'Lamp', 'Components': ["                                         \
  "  {'Type': 'nap::TransformComponent', 'mID': 'Pose'},"                                          \
  "  {'Type': 'nap::PointLightComponent', 'mID': 'Light', 'Intensity': " intensity "},"            \
  "  {'Type': 'dio::BindingComponent', 'mID': 'Dim', 'Parameter': 'Master',"                       \
  "   'Combine': 'Multiply', 'Component': './Light', 'Property': 'Intensity'},"                    \
  "  {'Type': 'dio::BindingComponent', 'mID': 'Lift', 'Signal': '/a', 'Component': './Pose',"      \
  "   'Property': 'Properties/Translate/y'}]},"                                                    \
  "{'Type': 'nap::Scene', 'mID': 'Scene', 'Entities': [{'Entity': 'Lamp'}, {'Entity': 'Moth'}]}]}"

static double get_number (const char *component, const char *property) {
  g_autoptr (DioValue) whole =
      dio_instance_read (scene, dio_scene_find_component (scene, component, NULL));
  return dio_value_get_number (dio_value_lookup (whole, property));
}

static void test_show_goes_on (void) {
  replace ("scene.json", SHOW ("4.0"));
  g_autofree char *path = g_build_filename (test_get_folder (), "scene.json", NULL);
  g_autoptr (DioDocument) document = dio_document_open (path, NULL);
  take_scene (dio_report_load (document, NULL), NULL);
  DioReloader *reloader = dio_reloader_new (scene, &(DioReloadSetup){ path, .func = take_scene });
  g_autoptr (DioValue) quarter = dio_value_new_float (0.25F);
  dio_instance_set (scene, dio_scene_find_resource (scene, test_find (document, "Master")), "Value",
                    quarter, NULL);
  dio_scene_publish (scene, (DioInstance){ 0 }, "/a", (const double[]){ 0.5 }, 1, NULL);
  dio_scene_step (scene, 1);
  const DioEntity lamp = dio_scene_find_path (scene, "/Lamp", NULL);

  replace ("scene.json", SHOW ("8.0"));
  expect ("note: reloaded", "");
  g_assert_true (dio_entity_is_alive (scene, lamp));
  g_assert_cmpfloat (get_number ("/Lamp/Light", "Intensity"), ==, 1);
  dio_scene_step (scene, 1);
  g_assert_cmpfloat (get_number ("/Lamp/Light", "Intensity"), ==, 2);

  /* After a kill, all instances are made anew. */
  dio_entity_kill (scene, dio_scene_find_path (scene, "/Moth", NULL));
  replace ("scene.json", SHOW ("12.0"));
  expect ("note: reloaded", "");
  dio_scene_step (scene, 1);
  g_assert_cmpfloat (get_number ("/Lamp/Light", "Intensity"), ==, 3);
  g_assert_cmpfloat (get_number ("/Lamp/Pose", "Properties/Translate/y"), ==, 0.5);
  g_assert_cmpfloat (dio_scene_get_time (scene), ==, 3);
  dio_reloader_free (reloader);
  g_clear_pointer (&scene, dio_scene_free);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_autofree char *module = g_test_build_filename (G_TEST_BUILT, "play/walker.so", NULL);
  g_assert_true (dio_module_load (module, NULL));
  said = g_string_new (NULL);
  g_set_printerr_handler (note_said);
  g_test_add_func ("/reload/scene-and-assets", test_reload);
  g_test_add_func ("/reload/show-goes-on", test_show_goes_on);
  return g_test_run ();
}
