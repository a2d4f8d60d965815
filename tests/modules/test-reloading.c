/* Builds of counter-module.c take each other's place, under scenes that are edited and that play.
 */
#include "allocated.h"
#include "document/document-internal.h"
#include "support.h"
#include "types/module-internal.h"

#define COUNTER(id, members) "{'Type': 'test::Counter', 'mID': '" id "'" members "}"
#define ENTITY(id, components)                                                                     \
  "{'Type': 'nap::Entity', 'mID': '" id "', 'Components': [" components "]}"
#define OVERRIDE(property, value)                                                                  \
  "'InstanceProperties': [{'TargetComponent': './Count', 'TargetAttributes': [{'Path': '" property \
  "', 'Value': {'Type': 'nap::FloatInstancePropertyValue', 'mID': 'V', 'Value': " value "}}]}]"

static const char field[] = ENTITY (
    "A",
    COUNTER (
        "Count",
        ", 'Old': 5") ", {'Type': 'test::Probe', 'mID': "
                      "'Probe'}") "," ENTITY ("B",
                                              "") "," ENTITY ("C",
                                                              "") ","
                                                                  "{'Type': 'nap::Scene', 'mID': "
                                                                  "'Scene', 'Entities': "
                                                                  "[{'Entity': 'A'}, "
                                                                  "{'Entity': 'A', " OVERRIDE (
                                                                      "Step",
                                                                      "2") "}, {'Entity': 'B'}, "
                                                                           "{'Entity': 'C'}]}";

static char *get_path (guint build) {
  g_autofree char *name = g_strdup_printf ("counter%u.so", build);
  return g_test_build_filename (G_TEST_BUILT, "modules", name, NULL);
}

/* No two are the same file, as no two real builds are. */
static gboolean try_build (guint build, GError **error) {
  static guint serial;
  g_autofree char *path = get_path (build), *first = get_path (1);
  g_autoptr (GByteArray) bytes = g_bytes_unref_to_array (dio_module_read (path, NULL));
  serial++;
  g_byte_array_append (bytes, (const guint8 *) &serial, sizeof serial);
  g_autoptr (GBytes) contents = g_bytes_new (bytes->data, bytes->len);
  return dio_module_reload (first, contents, error);
}

/* `document` may be NULL. */
static void load (guint build, DioDocument *document) {
  g_autoptr (GError) error = NULL;
  try_build (build, &error);
  g_assert_no_error (error);
  g_assert_true (document == NULL || dio_document_follow_modules (document));
}

static void unload (DioDocument *document) {
  g_autofree char *path = get_path (1);
  dio_module_unload (dio_module_find (path));
  g_assert_true (dio_document_follow_modules (document));
}

static DioScene *play (const char *objects) {
  load (1, NULL);
  g_autoptr (DioDocument) document = test_read (objects);
  g_autoptr (GError) error = NULL;
  DioScene *scene = dio_scene_load (document, NULL, NULL, &error);
  g_assert_no_error (error);
  dio_scene_step (scene, 1);
  return scene;
}

static float get_x (const DioScene *scene, DioEntity entity) {
  return dio_entity_get_pose (scene, entity).translation[0];
}

static float find_x (const DioScene *scene, const char *path) {
  return get_x (scene, dio_scene_find_path (scene, path, NULL));
}

static void test_editing (void) {
  load (1, NULL);
  g_autoptr (DioDocument) document = test_read (field);
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  DioObject *counter = test_find (document, "Count");
  const DioInstance instance = dio_scene_find_component (scene, "/A:1/Count", NULL);
  g_autoptr (DioValue) three = dio_value_new_float (3);
  g_assert_true (dio_edit_set (&(DioSubject){ counter }, "Step", three, NULL));
  g_autoptr (DioPlace) place = test_place (document, "/A:0");
  g_assert_true (
      dio_edit_set (&(DioSubject){ counter, place, DIO_SCOPE_INSTANCE }, "Old", three, NULL));
  g_autofree char *text = test_get_text (document);
  g_free (test_take_log ());

  load (2, document);
  g_assert_true (test_find (document, "Count") == counter);
  g_assert_true (dio_instance_get_type (scene, instance) == dio_type_find ("test::Counter"));
  assert_text (test_take_log (), "");
  assert_text (test_get (document, "/A:1/Count", "Added"), "7.0");
  assert_text (test_get (document, "/A:1/Count", "Step"), "2.0");
  assert_text (test_get_text (document), text);
  g_autoptr (DioScene) fresh = dio_scene_new (document, NULL);
  g_autofree char *expected = test_describe_scene (fresh);
  assert_text (test_describe_scene (scene), expected);
  assert_loads (document);

  unload (document);
  g_assert_null (dio_object_get_type (counter));
  g_assert_true (dio_document_undo (document));
  load (1, document);
  g_assert_true (dio_document_undo (document));
  g_assert_false (dio_document_is_modified (document));
  g_assert_true (dio_document_redo (document) && dio_document_redo (document));
  assert_text (test_get (document, "/A:0/Count", "Old"), "3.0");
  assert_text (test_get (document, "/A:1/Count", "Old"), "5.0");
  assert_text (test_list_problems (document), "");
}

/* With all that makes a playing scene differ from its file. */
static void test_playing (void) {
  g_autoptr (DioScene) scene = play (field);
  DioDocument *document = dio_scene_get_document (scene);
  const DioEntity b = dio_scene_find_path (scene, "/B", NULL);
  g_autoptr (DioValue) three = dio_value_new_float (3), four = dio_value_new_float (4);
  const DioEntity spawned = dio_scene_spawn (
      scene, test_find (document, "A"),
      &(DioSpawn){ .settings = &(DioSetting){ "Count", "Step", three }, .n_settings = 1 }, NULL);
  const DioInstance added = dio_entity_add_component (scene, b, "test::Counter",
                                                      &(DioSetting){ NULL, "Step", four }, 1, NULL);
  const DioInstance first = dio_scene_find_component (scene, "/A:0/Count", NULL);
  const DioPropertyHandle step = dio_instance_resolve (scene, first, "Step", NULL);
  dio_property_drive_number (scene, step, 5);
  dio_entity_kill (scene, dio_scene_find_path (scene, "/C", NULL));
  dio_scene_step (scene, 1);
  g_free (test_take_log ());

  load (2, document);
  dio_scene_step (scene, 1);
  assert_text (test_take_log (), "");
  g_assert_cmpfloat (find_x (scene, "/A:0"), ==, 1 + 5 + 50);
  g_assert_cmpfloat (find_x (scene, "/A:1"), ==, 2 + 2 + 20);
  g_assert_cmpfloat (get_x (scene, spawned), ==, 3 + 30);
  g_assert_cmpfloat (get_x (scene, b), ==, 4 + 40);
  g_assert_false (DIO_HANDLE_IS_SET (dio_scene_find_path (scene, "/C", NULL)));

  load (3, document);
  dio_property_drive_number (scene, step, 6);
  dio_scene_step (scene, 1);
  assert_text (test_take_log (), "");
  g_assert_cmpfloat (find_x (scene, "/A:0"), ==, 60);
  g_assert_cmpfloat (get_x (scene, spawned), ==, 30);
  g_assert_cmpfloat (get_x (scene, b), ==, 40);

  unload (document);
  dio_scene_step (scene, 1);
  g_assert_cmpfloat (find_x (scene, "/A:0"), ==, 60);
  g_assert_false (dio_instance_is_alive (scene, added));
  load (1, document);
  dio_scene_step (scene, 1);
  g_assert_cmpfloat (find_x (scene, "/A:1"), ==, 2);
}

static void test_pointers (void) {
  static const struct {
    const char *keeps;
    float count;
  } cases[] = { { "", 11 }, { "heap", 11 }, { "literal", 10 }, { "global", 10 }, { "shared", 10 } };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *objects = g_strdup_printf (
        ENTITY ("A", COUNTER ("Count", ", 'Keeps': '%s', 'Target': '../B'")) "," ENTITY (
            "B", "") ", {'Type': 'nap::Scene', 'mID': 'Scene', 'Entities': [{'Entity': 'A'}, "
                     "{'Entity': 'B'}]}",
        cases[i].keeps);
    g_autoptr (DioScene) scene = play (objects);
    load (2, dio_scene_get_document (scene));
    dio_scene_step (scene, 1);
    g_assert_cmpfloat (find_x (scene, "/B"), ==, cases[i].count);
  }
}

static void test_bad_builds (void) {
  g_autoptr (DioScene) scene = play (field);
  g_assert_false (try_build (4, NULL));
  g_autofree char *path = get_path (1);
  g_autoptr (GBytes) whole = dio_module_read (path, NULL);
  for (gsize size = 0; size < g_bytes_get_size (whole); size = 2 * size + 50) {
    g_autoptr (GBytes) part = g_bytes_new_from_bytes (whole, 0, size);
    g_assert_false (dio_module_reload (path, part, NULL));
  }
  g_assert_false (dio_document_follow_modules (dio_scene_get_document (scene)));
  dio_scene_step (scene, 1);
  g_assert_cmpfloat (find_x (scene, "/A:0"), ==, 2);
}

static void test_late_document (void) {
  g_autoptr (DioScene) scene = play (field);
  for (guint i = 0; i < 3; i++)
    load (2, NULL);
  dio_scene_step (scene, 1);
  g_assert_cmpfloat (find_x (scene, "/A:0"), ==, 2);
  g_assert_true (dio_document_follow_modules (dio_scene_get_document (scene)));
  dio_scene_step (scene, 1);
  g_assert_cmpfloat (find_x (scene, "/A:0"), ==, 12);
}

static guint count_mapped_builds (void) {
  g_autofree char *maps = NULL;
  g_assert_true (g_file_get_contents ("/proc/self/maps", &maps, NULL, NULL));
  guint count = 0;
  for (const char *at = maps; (at = strstr (at + 1, "counter1.so")) != NULL;)
    count++;
  return count;
}

static void test_memory (void) {
  g_autoptr (DioScene) scene = play (field);
  DioDocument *document = dio_scene_get_document (scene);
  g_autoptr (DioScene) edited = dio_scene_new (document, NULL);
  gsize allocated = 0;
  guint mapped = 0;
  for (guint i = 0; i < 20 + 200; i++) {
    if (i == 20) {
      allocated = test_count_allocated ();
      mapped = count_mapped_builds ();
    }
    load (2 - i % 2, document);
    dio_scene_step (scene, 1);
  }
  g_assert_cmpfloat (find_x (scene, "/A:0"), ==, 1 + 110 * 11);
  g_assert_cmpuint (mapped, >, 0);
  g_assert_cmpuint (count_mapped_builds (), ==, mapped);
  g_test_message ("Allocated: %zu bytes, then %zu", allocated, test_count_allocated ());
  g_assert_cmpuint (test_count_allocated (), <, allocated + 16384);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/reloading/editing", test_editing);
  g_test_add_func ("/reloading/playing", test_playing);
  g_test_add_func ("/reloading/pointers", test_pointers);
  g_test_add_func ("/reloading/bad-builds", test_bad_builds);
  g_test_add_func ("/reloading/late-document", test_late_document);
  g_test_add_func ("/reloading/memory", test_memory);
  return g_test_run ();
}
