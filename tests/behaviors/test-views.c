/* The scene's camera, what is in its view, and changing what is drawn. */
#include "playing.h"

#include "render/guide-internal.h"

#define ANY ((DioInstance){ 0 })
#define LENS(id) PART ("nap::PerspCameraComponent", id, "'Properties': {'FieldOfView': 90}")
#define DRAWS(id, mesh) PART ("nap::RenderableMeshComponent", id, "'Mesh': '" mesh "'")
#define BOX(id, size)                                                                              \
  PART ("nap::BoxMesh", id, "'Size': {'x': " #size ", 'y': " #size ", 'z': " #size "}")

static void assert_camera (Fixture *fixture, const char *path) {
  g_autoptr (DioDrawList) list = dio_draw_list_new (fixture->scene);
  const DioInstance camera = component_at (fixture, path);
  g_assert_true (DIO_HANDLE_IS_SET (camera));
  g_assert_true (DIO_HANDLE_EQUAL (dio_scene_get_camera (fixture->scene), camera));
  g_assert_true (DIO_HANDLE_EQUAL (dio_draw_list_get_main_camera (list)->instance, camera));
}

static void test_camera (Fixture *fixture, gconstpointer data) {
  play_open (fixture,
             ENTITY ("Sun", "", LENS ("Shadow") PART ("nap::PointLightComponent", "Bulb", ""), ""),
             ENTITY ("Rig", "", "", "'Plan'"),
             ENTITY ("Plan", "", PART ("nap::OrthoCameraComponent", "Flat", ""), ""),
             ENTITY ("Eye", "", LENS ("Lens"), ""),
             SCENE (ENTRY ("Sun") ENTRY ("Rig") ENTRY ("Eye")));
  DioScene *scene = fixture->scene;
  play (fixture, 1);
  assert_camera (fixture, "/Rig/Plan/Flat");
  g_assert_false (dio_scene_set_camera (scene, component_at (fixture, "/Sun/Bulb")));
  g_assert_true (dio_scene_set_camera (scene, component_at (fixture, "/Eye/Lens")));
  assert_camera (fixture, "/Eye/Lens");
  dio_entity_kill (scene, entity_at (fixture, "/Eye"));
  assert_camera (fixture, "/Rig/Plan/Flat");
  dio_entity_set_enabled (scene, entity_at (fixture, "/Rig"), FALSE);
  assert_camera (fixture, "/Sun/Shadow");
  dio_entity_kill (scene, entity_at (fixture, "/Sun"));
  g_assert_false (DIO_HANDLE_IS_SET (dio_scene_get_camera (scene)));
}

static gboolean sees (Fixture *fixture, const char *path, DioInstance camera, float x, float y,
                      float z) {
  const DioEntity entity = entity_at (fixture, path);
  dio_entity_set_position (fixture->scene, entity, DIO_SPACE_WORLD, (float[]){ x, y, z });
  play (fixture, 1);
  return dio_entity_is_in_view (fixture->scene, entity, camera);
}

static void test_in_view (Fixture *fixture, gconstpointer data) {
  play_open (fixture, ENTITY ("Eye", "", LENS ("Lens"), ""),
             ENTITY ("Plan", "", PART ("nap::OrthoCameraComponent", "Flat", ""), ""),
             ENTITY ("Dot", "", "", ""), ENTITY ("Cart", "", "", "'Load'"),
             ENTITY ("Load", "'UniformScale': 2", DRAWS ("Look", "Box"), ""),
             ENTITY ("Card", "", STOCK ("Sprite", "Face", "'Size': {'x': 6, 'y': 6}"), ""),
             BOX ("Box", 1),
             SCENE (ENTRY ("Eye") ENTRY ("Plan") ENTRY ("Dot") ENTRY ("Cart") ENTRY ("Card")));
  const DioInstance flat = component_at (fixture, "/Plan/Flat");
  g_assert_true (sees (fixture, "/Dot", ANY, 17, 9.9F, -10));
  g_assert_false (sees (fixture, "/Dot", ANY, 0, 10.1F, -10));
  g_assert_false (sees (fixture, "/Dot", ANY, 0, 0, 10));
  g_assert_false (sees (fixture, "/Dot", ANY, 0, 0, -1100));
  g_assert_true (sees (fixture, "/Cart", ANY, 0, 11.9F, -10));
  g_assert_false (sees (fixture, "/Cart", ANY, 0, 12.1F, -10));
  g_assert_true (sees (fixture, "/Card", ANY, 0, -12.9F, -10));
  g_assert_false (sees (fixture, "/Card", ANY, 0, -13.1F, -10));
  g_assert_true (sees (fixture, "/Dot", flat, 500, 500, -10));

  send_input (fixture, DIO_INPUT_RESIZE, 0, 400, 400);
  play (fixture, 1);
  g_assert_false (sees (fixture, "/Dot", ANY, 17, 0, -10));
  g_assert_false (sees (fixture, "/Dot", flat, 500, 500, -10));
  dio_entity_kill (fixture->scene, entity_at (fixture, "/Eye"));
  dio_entity_kill (fixture->scene, entity_at (fixture, "/Plan"));
  g_assert_true (sees (fixture, "/Dot", ANY, 0, 0, 10));
  g_assert_false (sees (fixture, "/Dot", flat, 1, 1, -10));
}

static float get_width (Fixture *fixture, DioDrawList *list, const char *path) {
  DioBounds bounds = { 0 };
  dio_draw_list_get_bounds (list, entity_at (fixture, path), &bounds);
  return bounds.max[0] - bounds.min[0];
}

static void test_changing_meshes (Fixture *fixture, gconstpointer data) {
  play_open (fixture, BOX ("Small", 1), BOX ("Middle", 2), BOX ("Large", 4),
             ENTITY ("Toy", "", DRAWS ("Look", "Small"), ""), SCENE (ENTRY ("Toy") ENTRY ("Toy")));
  DioScene *scene = fixture->scene;
  g_autoptr (DioDrawList) list = dio_draw_list_new (scene);
  const DioInstance look = component_at (fixture, "/Toy:1/Look");
  play (fixture, 1);
  g_assert_cmpfloat (get_width (fixture, list, "/Toy:1"), ==, 1);
  g_assert_true (dio_renderable_use_mesh (scene, look, fixture_find (fixture, "Middle")));
  set_live (fixture, "/Toy:1/Look", "LineWidth", "3");
  g_assert_cmpfloat (get_width (fixture, list, "/Toy:1"), ==, 2);
  g_assert_cmpfloat (get_width (fixture, list, "/Toy:0"), ==, 1);
  dio_instance_set_mesh (scene, fixture_find (fixture, "Middle"),
                         fixture_get_mesh (fixture, "Large"));
  g_assert_cmpfloat (get_width (fixture, list, "/Toy:1"), ==, 4);

  const DioVertex vertices[] = { { { 0 } }, { { 8 } } };
  DioMesh *line =
      dio_mesh_new (&(DioMesh){ vertices, (guint32[]){ 0, 1 }, 2, 2, DIO_PRIMITIVE_LINES }, NULL);
  g_assert_true (dio_renderable_set_mesh (scene, look, line));
  g_assert_false (dio_instance_set_mesh (scene, look, line));
  dio_mesh_unref (line);
  g_assert_cmpfloat (get_width (fixture, list, "/Toy:1"), ==, 8);
  dio_instance_set_mesh (scene, fixture_find (fixture, "Small"),
                         dio_renderable_get_mesh (scene, look));
  g_assert_cmpfloat (get_width (fixture, list, "/Toy:0"), ==, 8);
  set_live (fixture, "Small", "Size/x", "3");
  dio_renderable_set_mesh (scene, look, NULL);
  g_assert_cmpfloat (get_width (fixture, list, "/Toy:1"), ==, 3);
}

static void test_live_looks (Fixture *fixture, gconstpointer data) {
  play_open (fixture,
             ENTITY ("Lamp", "",
                     PART ("nap::PointLightComponent", "Bulb", "") STOCK ("Sprite", "Glow", ""),
                     ""),
             SCENE (ENTRY ("Lamp")));
  g_autoptr (DioDrawList) list = dio_draw_list_new (fixture->scene);
  guint n_lights;
  play (fixture, 1);
  g_assert_cmpfloat (get_width (fixture, list, "/Lamp"), ==, 1);
  set_live (fixture, "/Lamp/Bulb", "Intensity", "5");
  set_live (fixture, "/Lamp/Glow", "Size/x", "3");
  g_assert_cmpfloat (dio_draw_list_get_lights (list, &n_lights)->intensity, ==, 5);
  g_assert_cmpfloat (get_width (fixture, list, "/Lamp"), ==, 3);
  set_live (fixture, "/Lamp/Glow", "Visible", "false");
  g_assert_cmpfloat (get_width (fixture, list, "/Lamp"), ==, 0);
}

static void test_guides (Fixture *fixture, gconstpointer data) {
  play_open (fixture,
             ENTITY ("Gate", AT ("'x': 5") ", 'UniformScale': 2",
                     STOCK ("Trigger", "Range", "'Shape': 'Box', 'Size': {'x': 3, 'y': 1, 'z': 1}"),
                     ""),
             SCENE (ENTRY ("Gate")));
  const DioView view = dio_view_new_framing (&(DioBounds){ .max = { 1, 1, 1 } }, NULL, 100, 100);
  const DioInstance trigger = component_at (fixture, "/Gate/Range");
  g_autoptr (DioGuide) guide = dio_guide_new (fixture->scene, trigger, &view, TRUE);
  g_assert_cmpuint (guide->lines->len, ==, 12);
  assert_vector (g_array_index (guide->lines, DioGuideLine, 0).from, 2, -1, -1);
  g_assert_cmpuint (guide->handles->len, ==, 6);
  const DioGuideHandle *left = &g_array_index (guide->handles, DioPlacedHandle, 1).handle;
  g_assert_cmpstr (left->property, ==, "Size/x");
  assert_vector (left->position, -1.5, 0, 0);

  /* Nothing that a type adds can harm the viewport. */
  g_autoptr (DioGuide) hint = dio_guide_new (fixture->scene, trigger, &view, FALSE);
  dio_guide_add_radius_handles (hint, "Radius", NULL, 1, NULL);
  dio_guide_add_sphere (hint, NULL, NAN);
  dio_guide_add_arc (hint, NULL, (float[]){ 0, 1, 0 }, (float[]){ 1, 0, 0 }, NAN);
  g_assert_cmpuint (hint->lines->len + hint->handles->len, ==, 0);
  dio_guide_drop_scale (hint);
  dio_guide_add_arc (hint, NULL, (float[]){ 0, 1, 0 }, (float[]){ 1, 0, 0 }, 90);
  assert_vector (g_array_index (hint->lines, DioGuideLine, hint->lines->len - 1).to, 5, 0, -1);
  for (guint i = 0; i < 200; i++)
    dio_guide_add_sphere (hint, NULL, 1);
  g_assert_cmpuint (hint->lines->len, ==, DIO_MAX_GUIDE_LINES);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/views/camera", test_camera, NULL);
  fixture_add ("/views/in-view", test_in_view, NULL);
  fixture_add ("/views/changing-meshes", test_changing_meshes, NULL);
  fixture_add ("/views/live-looks", test_live_looks, NULL);
  fixture_add ("/views/guides", test_guides, NULL);
  return g_test_run ();
}
