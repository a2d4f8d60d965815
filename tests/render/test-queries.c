/* Picking, bounds and cameras, none of which needs GL. */
#include "render/draw-list-internal.h"
#include "stage.h"

#include <math.h>

#define CAMERA "'Type': 'nap::PerspCameraComponent'"

static void append_id (GString *ids, const Stage *stage, DioEntity entity) {
  g_string_append_printf (ids, "%s%s", ids->len > 0 ? " " : "",
                          dio_object_get_id (dio_entity_get_object (stage->scene, entity)));
}

static void project (const Stage *stage, float x, float y, float pixel[2]) {
  g_assert_true (dio_view_project (&stage->view, (const float[]){ x, y, 0 }, pixel));
}

/* What a click on that point of the XY plane hits, in order. Returns the first hit. */
static DioHit assert_picks (Stage *stage, float x, float y, const char *expected) {
  float pixel[2];
  project (stage, x, y, pixel);
  g_autoptr (GArray) hits = dio_draw_list_pick (stage->list, &stage->view, pixel[0], pixel[1], 3);
  g_autoptr (GString) ids = g_string_new (NULL);
  for (guint i = 0; i < hits->len; i++)
    append_id (ids, stage, g_array_index (hits, DioHit, i).entity);
  g_assert_cmpstr (ids->str, ==, expected);
  return hits->len > 0 ? g_array_index (hits, DioHit, 0) : (DioHit){ 0 };
}

static void assert_box_picks (Stage *stage, float x0, float y0, float x1, float y1,
                              const char *expected) {
  float from[2], to[2];
  project (stage, x0, y0, from);
  project (stage, x1, y1, to);
  g_autoptr (GArray) entities =
      dio_draw_list_pick_box (stage->list, &stage->view, from[0], from[1], to[0], to[1]);
  g_autoptr (GString) ids = g_string_new (NULL);
  for (guint i = 0; i < entities->len; i++)
    append_id (ids, stage, g_array_index (entities, DioEntity, i));
  g_assert_cmpstr (ids->str, ==, expected);
}

static void assert_vector (const float actual[3], float x, float y, float z) {
  g_assert_cmpfloat_with_epsilon (actual[0], x, 1e-3);
  g_assert_cmpfloat_with_epsilon (actual[1], y, 1e-3);
  g_assert_cmpfloat_with_epsilon (actual[2], z, 1e-3);
}

static void test_ray (Stage *stage) {
  stage_place (stage, "Far", AT (0, 0, -5) SCALED (3, 3, 1), MESH ("Box", ""));
  stage_place (stage, "Near", AT (0, 0, 0) SCALED (2, 2, 2), MESH ("Ball", ""));
  stage_place (stage, "Slope", AT (3, 0, 0) TURNED (0, 30, 0), MESH ("Plane", ""));
  stage_place (stage, "Behind", AT (0, 0, 20), MESH ("Box", ""));
  stage_open (stage);
  assert_picks (stage, 0, 0, "Near Far");
  /* Inside the ball's box, but past the ball. */
  DioHit hit = assert_picks (stage, 0.9F, 0.9F, "Far");
  assert_vector (hit.point, 0.9F, 0.9F, -4.5F);
  assert_vector (hit.normal, 0, 0, 1);
  assert_picks (stage, -3, 0, "");
  stage_look_from (stage, 1, 2, 8);
  hit = assert_picks (stage, 3, 0.25F, "Slope");
  assert_vector (hit.point, 3, 0.25F, 0);
  assert_vector (hit.normal, 0.5F, 0, sqrtf (0.75F));
}

static void test_mirrored (Stage *stage) {
  stage_add (stage, "'Type': 'nap::PlaneMesh', 'mID': 'Card', 'CullMode': 'Back'");
  stage_place (stage, "Mirrored", AT (0, 0, 0) SCALED (-1, 1, 1), MESH ("Box", ""));
  stage_place (stage, "Front", AT (2, 0, 0) SCALED (-1, 1, 1), MESH ("Card", ""));
  stage_place (stage, "Back", AT (-2, 0, 0) SCALED (1, 1, -1), MESH ("Card", ""));
  stage_place (stage, "Pressed", AT (0, 2, 0) SCALED (1, 1, 0), MESH ("Box", ""));
  stage_open (stage);
  const DioHit hit = assert_picks (stage, 0.1F, 0.2F, "Mirrored");
  assert_vector (hit.point, 0.1F, 0.2F, 0.5F);
  assert_vector (hit.normal, 0, 0, 1);
  assert_picks (stage, 2, 0, "Front");
  assert_picks (stage, -2, 0, "");
  assert_picks (stage, 0, 2, "Pressed");
  assert_box_picks (stage, 1.9F, 0, 3, 1, "Front");
  assert_box_picks (stage, -1.9F, 0, -3, 1, "");
}

static void test_flat_things (Stage *stage) {
  stage_add_image (stage, "Half", 2, 1, (const guint32[]){ 0xFFFFFFFF, 0xFFFFFF00 });
  stage_add (stage, "'Type': 'nap::Circle', 'mID': 'Hoop'");
  stage_place (stage, "Over", AT (0, 0, -1),
               SPRITE ", 'Image': 'Half', 'Size': {'x': 2}, 'Order': 1");
  stage_place (stage, "Under", AT (0, 0, 0) SCALED (2, 1, 1), SPRITE);
  stage_place (stage, "Ring", AT (0, 2.5, 0), MESH ("Hoop", ""));
  stage_place (stage, "Label", AT (0, -2, 0),
               "'Type': 'dio::TextComponent', 'Text': 'I     I', 'Size': 1");
  stage_place (stage, "Sign", AT (3, 0, 0) TURNED (0, 90, 0), SPRITE ", 'Facing': 'Camera'");
  stage_open (stage);
  assert_picks (stage, -0.5F, 0, "Over Under");
  assert_picks (stage, 0.5F, 0, "Under");
  assert_picks (stage, 1.2F, 2.5F, "Ring");
  assert_picks (stage, 1.5F, 2.5F, "");
  assert_picks (stage, 0, 2.5F, "");
  assert_picks (stage, 0, -2, "Label");
  assert_picks (stage, 3.4F, 0.4F, "Sign");
}

static void test_box (Stage *stage) {
  stage_place (stage, "Left", AT (-2, 0, 0) SCALED (2, 2, 2), MESH ("Ball", ""));
  stage_place (stage, "Right", AT (2, 0, 0), MESH ("Ball", ""));
  stage_place (stage, "Wide", AT (0, -3, 0) SCALED (8, 1, 1), MESH ("Plane", ""));
  stage_open (stage);
  for (guint perspective = 0; perspective < 2; perspective++) {
    assert_box_picks (stage, 3, 2, -3, -1.5F, "Left Right");
    assert_box_picks (stage, -1.4F, 0.4F, 0, 2, "Left");
    assert_box_picks (stage, -1.15F, 0.85F, 0, 2, "");
    assert_box_picks (stage, 1, -2.7F, 1.2F, -2.8F, "Wide");
    stage_look_from (stage, 0, 0, 12);
  }
}

static gboolean is_named_top (DioScene *scene, DioEntity entity, gpointer data) {
  return g_str_equal (dio_object_get_id (dio_entity_get_object (scene, entity)), "Top");
}

static void test_bounds (Stage *stage) {
  stage_place (stage, "Top", AT (0, 3, 0), MESH ("Box", ""));
  stage_place (stage, "Base", AT (0, 0, 0) SCALED (2, 1, 1), MESH ("Box", ""));
  g_string_assign (stage->entries, "{'Entity': 'Tower'}");
  stage_add (stage, "'Type': 'nap::Entity', 'mID': 'Tower', 'Children': ['Top', 'Base']");
  stage_place (stage, "Shed", AT (-5, 0, 0), MESH ("Box", ""));
  stage_place (stage, "Empty", "", NULL);
  stage_open (stage);
  DioBounds bounds;
  g_assert_true (dio_draw_list_get_bounds (stage->list, stage_find (stage, "/Tower"), &bounds));
  assert_vector (bounds.min, -1, -0.5F, -0.5F);
  assert_vector (bounds.max, 1, 3.5F, 0.5F);
  g_assert_false (dio_draw_list_get_bounds (stage->list, stage_find (stage, "/Empty"), &bounds));
  g_assert_false (dio_draw_list_draws (stage->list, stage_find (stage, "/Tower")));
  g_assert_true (dio_draw_list_draws (stage->list, stage_find (stage, "/Tower/Top")));

  dio_draw_list_set_hidden_func (stage->list, is_named_top, NULL);
  g_assert_true (
      dio_draw_list_get_bounds (stage->list, dio_scene_get_root (stage->scene), &bounds));
  assert_vector (bounds.min, -5.5F, -0.5F, -0.5F);
  assert_vector (bounds.max, 1, 0.5F, 0.5F);
  assert_picks (stage, 0, 3, "");
}

static void test_tight_bounds (Stage *stage) {
  stage_place (stage, "Globe", AT (0, 3, 0) TURNED (0, 0, 45), MESH ("Ball", ""));
  stage_open (stage);
  DioBounds loose, tight;
  g_assert_true (dio_draw_list_get_bounds (stage->list, stage_find (stage, "/Globe"), &loose));
  g_assert_true (dio_draw_list_measure (stage->list, stage_find (stage, "/Globe"), NULL, &tight));
  g_assert_cmpfloat (loose.min[1], <, 2.3);
  g_assert_cmpfloat_with_epsilon (tight.min[1], 2.5, 0.01);
}

static gboolean pick_vertex (Stage *stage, float x, float y, DioEntityFunc is_passed,
                             float vertex[3]) {
  float pixel[2];
  project (stage, x, y, pixel);
  return dio_draw_list_pick_vertex (stage->list, &stage->view, pixel, 4, is_passed, NULL, vertex);
}

static void test_vertices (Stage *stage) {
  stage_place (stage, "Crate", AT (0, 0, 0) SCALED (2, 2, 2), MESH ("Box", ""));
  stage_place (stage, "Top", AT (-1, -1, 3) SCALED (2, 2, 1), MESH ("Box", ""));
  stage_open (stage);
  float vertex[3];
  /* The corner behind it shows at the same pixel. */
  g_assert_true (pick_vertex (stage, 1.1F, 0.9F, NULL, vertex));
  assert_vector (vertex, 1, 1, 1);
  g_assert_false (pick_vertex (stage, 1, 0, NULL, vertex));
  g_assert_false (pick_vertex (stage, -1, -1, NULL, vertex));
  g_assert_true (pick_vertex (stage, -1, -1, is_named_top, vertex));
  assert_vector (vertex, -1, -1, 1);
}

static void test_scenery (Stage *stage) {
  stage_place (stage, "Crate", AT (0, 0, 0), MESH ("Box", ""));
  stage_place (stage, "Shed", AT (2, 0, 0), MESH ("Box", ""));
  stage_open (stage);
  g_autoptr (DioDrawList) scenery =
      dio_draw_list_copy_scenery (stage->list, &stage->view, stage_find (stage, "/Crate"));
  g_autoptr (DioScene) alone =
      dio_scene_new (stage->document, dio_document_find (stage->document, "Crate"));
  g_autoptr (DioDrawList) list = dio_draw_list_new (alone);
  dio_draw_list_add_scenery (list, scenery,
                             (const float[16]){ 1, [5] = 1, [10] = 1, [13] = 3, [15] = 1 });
  stage_set (stage, "CratePose", "Properties/Translate/x", "-1.0");
  stage_set (stage, "ShedPose", "Properties/Translate/x", "9.0");
  DioBounds bounds;
  g_assert_true (dio_draw_list_get_bounds (list, dio_scene_get_root (alone), &bounds));
  assert_vector (bounds.min, -1.5F, -0.5F, -0.5F);
  assert_vector (bounds.max, 2.5F, 3.5F, 0.5F);
}

static gboolean has_camera_view (Stage *stage) {
  const DioInstance camera = dio_draw_list_get_default_view (stage->list, 200, 100, &stage->view);
  return DIO_HANDLE_IS_SET (camera);
}

static void assert_shows_at (const Stage *stage, float x, float y, float column, float row) {
  float pixel[3] = { 0 };
  project (stage, x, y, pixel);
  assert_vector (pixel, column, row, 0);
}

static void test_perspective_camera (Stage *stage) {
  /* A light's camera is for its shadows. */
  stage_place (stage, "Lamp", AT (0, 0, 20),
               CAMERA "}, {'mID': 'Light', 'Type': 'nap::SpotLightComponent'");
  stage_place (stage, "First", AT (0, 0, 5) SCALED (3, 3, 3),
               CAMERA ", 'Properties': {'FieldOfView': 90}");
  stage_place (stage, "Second", AT (0, 0, 9), CAMERA);
  stage_place (stage, "Thing", "", MESH ("Box", ""));
  stage_open (stage);
  stage_set (stage, "FirstPart", "Properties/NearClippingPlane", "0.5");
  g_assert_true (has_camera_view (stage));
  assert_shows_at (stage, 5, 5, 150, 0);
  stage_set (stage, "FirstPart", "Properties/GridDimensions/x", "2");
  g_assert_true (has_camera_view (stage));
  assert_shows_at (stage, -5, 0, 100, 50);

  stage_set (stage, "FirstPose", "Properties/Rotate/y", "180");
  g_assert_false (has_camera_view (stage));
  assert_shows_at (stage, 0, 0, 100, 50);
  stage_set (stage, "FirstPose", "Properties", "{" AT (0, 0, 5) SCALED (0, 0, 0) "}");
  stage_set (stage, "FirstPart", "Properties", "{'FieldOfView': 90, 'NearClippingPlane': 0}");
  g_assert_true (has_camera_view (stage));
  assert_shows_at (stage, 5, 5, 150, 0);
}

static void test_orthographic_camera (Stage *stage) {
  stage_place (stage, "Eye", AT (0, 0, 5),
               "'Type': 'nap::OrthoCameraComponent', 'Properties': {'LeftPlane': -10, "
               "'RightPlane': 10, 'BottomPlane': -10, 'TopPlane': 10}");
  stage_place (stage, "Thing", AT (0, 0, 0) SCALED (50, 50, 1), MESH ("Plane", ""));
  stage_open (stage);
  g_assert_true (has_camera_view (stage));
  assert_shows_at (stage, 30, 20, 30, 80);
  stage_set (stage, "EyePart", "Properties/Mode", "'CorrectAspectRatio'");
  g_assert_true (has_camera_view (stage));
  assert_shows_at (stage, 5, 5, 150, 0);
  stage_set (stage, "EyePart", "Properties/Mode", "'Custom'");
  g_assert_true (has_camera_view (stage));
  assert_shows_at (stage, 5, 5, 150, 25);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  stage_add_test ("/picking/ray", test_ray);
  stage_add_test ("/picking/mirrored", test_mirrored);
  stage_add_test ("/picking/flat-things", test_flat_things);
  stage_add_test ("/picking/box", test_box);
  stage_add_test ("/bounds/subtrees", test_bounds);
  stage_add_test ("/bounds/tight", test_tight_bounds);
  stage_add_test ("/picking/vertices", test_vertices);
  stage_add_test ("/bounds/scenery", test_scenery);
  stage_add_test ("/cameras/perspective", test_perspective_camera);
  stage_add_test ("/cameras/orthographic", test_orthographic_camera);
  return stage_run_tests ();
}
