/* Skins and morph targets in the picture, its shadows and outlines, in picks and in bounds. */
#include "arm.h"

#include "../render/shader-stage.h"
#include "components/animation/animation-internal.h"
#include "render/draw-list-internal.h"

#include <math.h>

enum {
  BEND,
  TURN,
  SLIDE,
  LIFT,
  SMILE
};

static void pose (Stage *stage, guint clip, double seconds) {
  dio_animator_preview (stage->scene, arm_get_animator (stage), clip, seconds);
}

static void assert_straight (Stage *stage, float x) {
  stage_render (stage);
  assert_color_at (stage, x, 0.7, 0, GREEN);
  assert_color_at (stage, x, 2.8, 0, GREEN);
  assert_color_at (stage, x - 2, 1.5, 0, GREEN);
  assert_color_at (stage, x + 1.2, 1.5, 0, 0);
}

/* The forearm lies along `way` × X. The patch is halfway between (-2, 1.5) and (0, 3.5). */
static void assert_bent (Stage *stage, float way) {
  stage_render (stage);
  assert_color_at (stage, 0, 0.7, 0, GREEN);
  assert_color_at (stage, way * 1.3, 1.5, 0, GREEN);
  assert_color_at (stage, way * -1, 2.5, 0, GREEN);
  assert_color_at (stage, 0.3, 2.8, 0, 0);
  assert_color_at (stage, way * -2, 1.5, 0, 0);
}

static guint count_hits (Stage *stage, float x, float y) {
  float pixel[2];
  dio_view_project (&stage->view, (const float[]){ x, y, 0 }, pixel);
  g_autoptr (GArray) hits = dio_draw_list_pick (stage->list, &stage->view, pixel[0], pixel[1], 0);
  g_autoptr (GArray) boxed = dio_draw_list_pick_box (stage->list, &stage->view, pixel[0] - 1,
                                                     pixel[1] - 1, pixel[0] + 1, pixel[1] + 1);
  g_assert_cmpuint (hits->len, ==, boxed->len);
  return hits->len;
}

static void test_skin (Stage *stage) {
  stage_darken (stage, "0");
  arm_open (stage, FALSE);
  assert_straight (stage, 0);
  pose (stage, BEND, 1);
  assert_bent (stage, 1);
  pose (stage, SLIDE, 0.2);
  assert_straight (stage, 2);
  pose (stage, DIO_END, 0);
  assert_straight (stage, 0);
}

static void test_mirrored_and_far_away (Stage *stage) {
  stage_darken (stage, "0");
  arm_open (stage, FALSE);
  pose (stage, BEND, 1);
  const DioEntity arm = stage_find (stage, "/Arm");
  dio_entity_set_size (stage->scene, arm, DIO_SPACE_LOCAL, (const float[]){ -1, 1, 1 });
  dio_scene_apply_poses (stage->scene);
  assert_bent (stage, -1);

  g_autoptr (DioImage) near = dio_image_ref (stage->picture);
  const float camera[16] = { 1, [5] = 1, [10] = 1, [12] = 500000, 0, 10, 1 };
  const DioLens lens = { DIO_LENS_ORTHO_FIXED, 0, -4, 4, -4, 4, 0.1F, 100 };
  stage->view = dio_view_new (camera, &lens, SIDE, SIDE);
  dio_entity_set_position (stage->scene, arm, DIO_SPACE_LOCAL, (const float[]){ 500000, 0, 0 });
  dio_scene_apply_poses (stage->scene);
  stage_render (stage);
  g_assert_cmpuint (count_pixels (stage->picture, GREEN), ==, count_pixels (near, GREEN));
}

static void test_missing_joint (Stage *stage) {
  stage_darken (stage, "0");
  arm_open (stage, FALSE);
  arm_set (stage, "Clip", "'Slide'");
  arm_play (stage, 6);
  stage_render (stage);
  dio_entity_kill (stage->scene, stage_find (stage, "/Arm/Shoulder/Elbow"));
  arm_play (stage, 6);
  assert_straight (stage, 2);
}

/* The patch alone. Its last weight is a half for the elbow, and the shoulder has the others. */
static DioMesh *new_patch (guint n_weights) {
  static const guint32 indices[] = { 0, 1, 2, 2, 1, 3 };
  DioVertex vertices[4];
  float joints[2][16] = { 0 }, weights[2][16] = { 0 };
  for (guint i = 0; i < 4; i++) {
    vertices[i] =
        (DioVertex){ { -2.5F + (float) (i & 1), 1 + (float) (i >> 1), 0 }, { 1, 1, 1, 1 } };
    for (guint j = 0; j < n_weights; j++) {
      joints[j / 4][4 * i + j % 4] = j + 1 == n_weights;
      weights[j / 4][4 * i + j % 4] = j + 1 == n_weights ? 0.5F : 0.5F / (float) (n_weights - 1);
    }
  }
  const DioStream streams[] = { { "Joints0", 4, joints[0] },
                                { "Weights0", 4, weights[0] },
                                { "Joints1", 4, joints[1] },
                                { "Weights1", 4, weights[1] },
                                { 0 } };
  return dio_mesh_new (&(DioMesh){ vertices, indices, 4, 6, .streams = streams }, NULL);
}

static void test_any_number_of_weights (Stage *stage) {
  stage_darken (stage, "0");
  arm_open (stage, FALSE);
  pose (stage, BEND, 1);
  const DioInstance skin = dio_entity_find_component (stage->scene, stage_find (stage, "/Arm/Skin"),
                                                      "nap::RenderableMeshComponent");
  for (guint n_weights = 1; n_weights <= 8; n_weights++) {
    g_autoptr (DioMesh) patch = new_patch (n_weights);
    const float x = n_weights > 1 ? -1 : 0, y = n_weights > 1 ? 2.5F : 3.5F;
    dio_renderable_set_mesh (stage->scene, skin, patch);
    stage_render (stage);
    assert_color_at (stage, x - 0.3, y, 0, GREEN);
    assert_color_at (stage, x + 0.3, y, 0, GREEN);
    g_assert_cmpuint (count_hits (stage, x, y), ==, 1);
  }

  /* Without the node that has the skin, the mesh is as it was made. */
  g_autoptr (DioMesh) patch = new_patch (3);
  dio_renderable_set_mesh (stage->scene,
                           dio_entity_find_component (stage->scene, stage_find (stage, "/Arm/Face"),
                                                      "nap::RenderableMeshComponent"),
                           patch);
  dio_entity_set_position (stage->scene, stage_find (stage, "/Arm/Face"), DIO_SPACE_LOCAL,
                           (const float[]){ 0, -3, 0 });
  dio_scene_apply_poses (stage->scene);
  stage_render (stage);
  assert_color_at (stage, -2, -1.5, 0, GREEN);
}

static void test_morphs (Stage *stage) {
  stage_darken (stage, "0");
  arm_open (stage, FALSE);
  stage_render (stage);
  assert_color_at (stage, -3, -3, 0, GREEN);
  assert_color_at (stage, -2.3, -3, 0, 0);
  /* The right edge is at -1.5, and the top at -2.25. */
  pose (stage, SMILE, 0.5);
  stage_render (stage);
  assert_color_at (stage, -1.65, -2.38, 0, GREEN);
  assert_color_at (stage, -1.35, -3, 0, 0);
  assert_color_at (stage, -3, -2.1, 0, 0);
  DioBounds bounds;
  g_assert_true (dio_draw_list_get_bounds (stage->list, stage_find (stage, "/Arm/Face"), &bounds));
  assert_near (bounds.max[0], -1.5);
  assert_near (bounds.max[1], -2.25);
  pose (stage, DIO_END, 0);
  stage_render (stage);
  assert_color_at (stage, -2.3, -3, 0, 0);
}

/* The light shines along -Z, and the arm is turned 60° from it. */
static void test_normals (Stage *stage) {
  stage_darken (stage, "0");
  stage_place (stage, "Sun", "", "'Type': 'nap::DirectionalLightComponent', 'Intensity': 0.8");
  arm_open (stage, TRUE);
  pose (stage, TURN, 2.0 / 3);
  stage_render (stage);
  const guint32 bent = stage_get_color (stage, 0, 0.7, 0);
  g_assert_cmpfloat_with_epsilon (bent >> 8 & 255, grey_of (0.8 * 0.5) & 255, 6);
}

static gboolean is_shaded (const Stage *stage, float x, float y) {
  return (stage_get_color (stage, x, y, -2) & 255) + 40 <
         (stage_get_color (stage, 3, -2, -2) & 255);
}

/* Shadows fall on the wall 2 further left. */
static void test_shadow (Stage *stage) {
  stage_darken (stage, "0.1");
  stage_place (stage, "Sun", AT (0, 0, 5) TURNED (0, 45, 0),
               "'Type': 'nap::DirectionalLightComponent', 'CastShadows': true");
  stage_place (stage, "Wall", AT (0, 0, -2) SCALED (9, 9, 1), MESH ("Plane", ""));
  arm_open (stage, TRUE);
  stage_render (stage);
  g_assert_true (is_shaded (stage, -2, 2.7) && !is_shaded (stage, -0.85, 1.4));
  pose (stage, BEND, 1);
  stage_render (stage);
  g_assert_true (!is_shaded (stage, -2, 2.7) && is_shaded (stage, -0.85, 1.4));
}

static void test_outline (Stage *stage) {
  stage_darken (stage, "0");
  arm_open (stage, FALSE);
  const DioEntity arm = stage_find (stage, "/Arm");
  stage->options = (DioRenderOptions){ .selected = &arm, .n_selected = 1 };
  pose (stage, BEND, 1);
  stage_render (stage);
  g_assert_cmphex (stage_get_color (stage, 1.54, 1.5, 0) >> 16, >, 100);
  assert_color_at (stage, 0.3, 3.04, 0, 0);
}

static void test_picks_and_bounds (Stage *stage) {
  arm_open (stage, FALSE);
  const DioEntity skin = stage_find (stage, "/Arm/Skin");
  g_assert_true (count_hits (stage, 0.3F, 2.8F) == 1 && count_hits (stage, 1.3F, 1.5F) == 0);
  pose (stage, BEND, 1);
  g_assert_true (count_hits (stage, 0.3F, 2.8F) == 0 && count_hits (stage, 1.3F, 1.5F) == 1);
  DioBounds loose, tight;
  g_assert_true (dio_draw_list_measure (stage->list, skin, NULL, &tight));
  assert_near (tight.min[0], -1.5);
  assert_near (tight.max[0], 1.5);
  assert_near (tight.max[1], 3);
  g_assert_true (dio_draw_list_get_bounds (stage->list, skin, &loose));
  assert_near (loose.max[0], 1.5);
  g_assert_true (loose.min[0] <= tight.min[0] && loose.max[1] >= tight.max[1]);

  /* The skin is out of view, and only the face is drawn. */
  pose (stage, SLIDE, 0.7);
  stage_render (stage);
  g_assert_cmpuint (stage->stats.instances, ==, 1);
}

static void test_scenery (Stage *stage) {
  static const float identity[16] = { 1, [5] = 1, [10] = 1, [15] = 1 };
  stage_darken (stage, "0");
  arm_open (stage, FALSE);
  pose (stage, BEND, 1);
  g_autoptr (DioDrawList) scenery =
      dio_draw_list_copy_scenery (stage->list, &stage->view, (DioEntity){ 0 });
  dio_entity_kill (stage->scene, stage_find (stage, "/Arm"));
  dio_draw_list_add_scenery (stage->list, scenery, identity);
  assert_bent (stage, 1);
}

static void test_poses_share_a_call (Stage *stage) {
  stage_darken (stage, "0");
  arm_open (stage, FALSE);
  DioObject *arm = dio_entity_get_object (stage->scene, stage_find (stage, "/Arm"));
  pose (stage, BEND, 1);
  dio_scene_spawn (stage->scene, arm, &(DioSpawn){ .position = (const float[]){ 3, -3.5F, 0 } },
                   NULL);
  assert_bent (stage, 1);
  assert_color_at (stage, 3, -0.7, 0, GREEN);
  g_assert_cmpuint (stage->stats.instances, ==, 3);
  g_assert_cmpuint (stage->stats.draw_calls, ==, 2);
  /* Nothing moves, so nothing is sent. */
  stage_render (stage);
  g_assert_cmpuint (stage->stats.uploaded, ==, 0);
}

static void test_own_shader (Stage *stage) {
  stage_darken (stage, "0");
  stage_add_own_material (stage, "Toon",
                          NAP_BLOCK "in vec3 in_Position, in_Normals;\nout vec3 normal;\n"
                                    "void main () { normal = in_Normals;\n"
                                    "  gl_Position = " MVP " * vec4 (in_Position, 1); }",
                          "in vec3 normal;\nvoid main () { result = vec4 (0, normal.z, 0, 1); }",
                          NULL);
  arm_open (stage, FALSE);
  DioObject *arm = dio_entity_get_object (stage->scene, stage_find (stage, "/Arm"));
  const DioInstance animator = arm_get_animator (stage);
  dio_scene_spawn (stage->scene, arm, &(DioSpawn){ .position = (const float[]){ 3, -3.5F, 0 } },
                   NULL);
  g_autoptr (GArray) renderers = dio_entity_list_components_below (
      stage->scene, dio_scene_get_root (stage->scene), "nap::RenderableMeshComponent");
  g_autoptr (DioValue) toon = dio_value_new_string ("Toon");
  for (guint i = 0; i < renderers->len; i += 2)
    g_assert_true (dio_instance_set (stage->scene, g_array_index (renderers, DioInstance, i),
                                     "MaterialInstance/Material", toon, NULL));
  dio_animator_preview (stage->scene, animator, BEND, 1);
  assert_bent (stage, 1);
  assert_color_at (stage, 3, -0.7, 0, GREEN);
  g_assert_true (count_hits (stage, 0.3F, 2.8F) == 0 && count_hits (stage, 1.3F, 1.5F) == 1);
  dio_animator_preview (stage->scene, animator, TURN, 2.0 / 3);
  stage_render (stage);
  assert_color_at (stage, 0, 0.7, 0, rgb (0, 0.5, 0));
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  stage_add_test ("/deforming/skin", test_skin);
  stage_add_test ("/deforming/mirrored-and-far-away", test_mirrored_and_far_away);
  stage_add_test ("/deforming/missing-joint", test_missing_joint);
  stage_add_test ("/deforming/any-number-of-weights", test_any_number_of_weights);
  stage_add_test ("/deforming/morphs", test_morphs);
  stage_add_test ("/deforming/normals", test_normals);
  stage_add_test ("/deforming/shadow", test_shadow);
  stage_add_test ("/deforming/outline", test_outline);
  stage_add_test ("/deforming/picks-and-bounds", test_picks_and_bounds);
  stage_add_test ("/deforming/scenery", test_scenery);
  stage_add_test ("/deforming/poses-share-a-call", test_poses_share_a_call);
  stage_add_test ("/deforming/own-shader", test_own_shader);
  return stage_run_tests ();
}
