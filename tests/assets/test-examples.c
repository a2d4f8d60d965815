/* The scenes that come with Diorama. */
#include "fixture.h"

static char *find_file (const char *example, const char *name) {
  return g_build_filename (g_getenv ("DIORAMA_SOURCE_DIR"), "data", "examples", example, name,
                           NULL);
}

static void open_example (Fixture *fixture, const char *example) {
  g_autofree char *name = g_strconcat (example, ".json", NULL);
  g_autofree char *path = find_file (example, name);
  g_autoptr (GError) error = NULL;
  fixture->document = dio_document_open (path, &error);
  g_assert_no_error (error);
  fixture->scene = dio_scene_load (fixture->document, NULL, NULL, &error);
  g_assert_no_error (error);
}

static void test_strictly (Fixture *fixture, gconstpointer example) {
  open_example (fixture, example);
  fixture_assert_no_problems (fixture);
  g_autofree char *path = find_file (example, "thumbnail.png");
  g_autoptr (DioImage) thumbnail = dio_image_load (path, NULL);
  g_assert_nonnull (thumbnail);
  g_assert_true (thumbnail->width == 480 && thumbnail->height == 300);
}

static DioInstance find_link (const Fixture *fixture, const char *component, const char *property) {
  g_autoptr (GArray) links = dio_instance_list_links (
      fixture->scene, dio_scene_find_component (fixture->scene, component, NULL));
  for (guint i = 0; i < links->len; i++)
    if (g_str_equal (g_array_index (links, DioLink, i).property, property))
      return g_array_index (links, DioLink, i).instance;
  g_assert_not_reached ();
}

static void test_bicycle (Fixture *fixture, gconstpointer data) {
  static const struct {
    const char *path, *color;
    float x;
  } wheels[] = { { "/Bicycle/Frame/Wheel:0", "RearColor", -0.52F },
                 { "/Bicycle/Frame/Wheel:1", "FrontColor", 0.54F } };
  open_example (fixture, "bicycle");
  const float radius = fixture_get_mesh (fixture, "TyreMesh")->bounds.max[1];
  g_assert_cmpfloat (fixture_get_mesh (fixture, "GroundMesh")->bounds.max[1], ==, 0);
  dio_scene_step (fixture->scene, 0.625);
  for (gsize i = 0; i < G_N_ELEMENTS (wheels); i++) {
    assert_vector (fixture_get_world (fixture, wheels[i].path) + 12, wheels[i].x, radius, 0);
    /* After a quarter turn its top points ahead. */
    assert_vector (fixture_get_world (fixture, wheels[i].path) + 4, 1, 0, 0);
    g_autofree char *rim = g_strconcat (wheels[i].path, "/WheelRim", NULL);
    const DioInstance material = find_link (fixture, rim, "MaterialInstance/Material");
    g_assert_cmpstr (dio_object_get_id (dio_instance_get_object (fixture->scene, material)), ==,
                     wheels[i].color);
  }
}

static void test_driver_rides_along (Fixture *fixture, gconstpointer data) {
  open_example (fixture, "street");
  const float before = fixture_get_world (fixture, "/Car/DriverSeat/Driver")[12];
  fixture_set (fixture, "CarTransform", "Properties/Translate/x", "5.0");
  g_assert_cmpfloat_with_epsilon (fixture_get_world (fixture, "/Car/DriverSeat/Driver")[12],
                                  before + 5, 1e-5);
}

static void test_parade (Fixture *fixture, gconstpointer data) {
  test_strictly (fixture, "parade");
  const DioEntity parade = dio_scene_find_path (fixture->scene, "/Parade", NULL);
  g_assert_cmpuint (dio_entity_get_n_children (fixture->scene, parade), ==, 10000);
  g_autoptr (GHashTable) types = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < 10000; i++)
    g_hash_table_add (types, dio_entity_get_object (
                                 fixture->scene, dio_entity_get_child (fixture->scene, parade, i)));
  g_assert_cmpuint (g_hash_table_size (types), ==, 5);

  /* Once they have set out, the legs of each swing against each other, and not all are in step. */
  guint n_ahead = 0;
  dio_scene_step (fixture->scene, 0.25);
  for (guint i = 0; i < 1000; i++) {
    const DioEntity hips =
        dio_entity_get_child (fixture->scene, dio_entity_get_child (fixture->scene, parade, i), 0);
    const DioPose left =
        dio_entity_get_pose (fixture->scene, dio_entity_get_child (fixture->scene, hips, 0));
    const DioPose right =
        dio_entity_get_pose (fixture->scene, dio_entity_get_child (fixture->scene, hips, 1));
    g_assert_cmpfloat_with_epsilon (left.rotation[0], -right.rotation[0], 1e-5);
    n_ahead += left.rotation[0] > 0;
  }
  g_assert_cmpfloat_with_epsilon (n_ahead, 500, 60);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/examples/strict/bicycle", test_strictly, "bicycle");
  fixture_add ("/examples/strict/street", test_strictly, "street");
  fixture_add ("/examples/strict/town", test_strictly, "town");
  fixture_add ("/examples/strict/arena", test_strictly, "arena");
  fixture_add ("/examples/strict/line-blending", test_strictly, "line-blending");
  fixture_add ("/examples/strict/thousand-sprites", test_strictly, "thousand-sprites");
  fixture_add ("/examples/strict/terrace", test_strictly, "terrace");
  fixture_add ("/examples/strict/tides", test_strictly, "tides");
  fixture_add ("/examples/strict/show", test_strictly, "show");
  fixture_add ("/examples/strict/sprites", test_strictly, "sprites");
  fixture_add ("/examples/parade", test_parade, NULL);
  fixture_add ("/examples/bicycle", test_bicycle, NULL);
  fixture_add ("/examples/driver-rides-along", test_driver_rides_along, NULL);
  return g_test_run ();
}
