/* What is very large, far or small does not spoil shadows, cut-outs or the order of blending. */
#include "stage.h"

#define FLAT(...) MESH ("Plane", "Flat") COLORED (__VA_ARGS__)

static void set_lens (Stage *stage, DioLensKind kind) {
  stage->view = dio_view_new (stage->view.camera, &(DioLens){ kind, 50, -3, 3, -3, 3, 0.1F, 2e5F },
                              SIDE, SIDE);
}

/* The sun comes from +X at 45°, so the unit cube shades the ground up to x = -1.5. */
static void check_shadow (Stage *stage, const char *pose, const char *other) {
  stage_darken (stage, "0");
  stage_add_material (stage, "Matte", "'Roughness': 1");
  stage_add_material (stage, "Backdrop", "'Unlit': true, 'TwoSided': true, 'CastShadows': false");
  stage_place (stage, "Sun", AT (0, 0, 0) TURNED (-45, 90, 0),
               "'Type': 'nap::DirectionalLightComponent', 'CastShadows': true");
  stage_place (stage, "Ground", AT (0, -0.5, 0) SCALED (200000, 1, 200000), MESH ("Box", "Matte"));
  stage_place (stage, "Crate", AT (0, 0.5, 0), MESH ("Box", "Matte"));
  stage_place (stage, "Other", pose, other);
  for (guint orthographic = 0; orthographic < 2; orthographic++) {
    stage_look_from (stage, 0, 2, 5);
    set_lens (stage, orthographic ? DIO_LENS_ORTHO_FIXED : DIO_LENS_PERSPECTIVE);
    stage_render (stage);
    assert_color_at (stage, -0.7, 0, 0.2, 0);
    assert_color_at (stage, -1.38, 0, 0, 0);
    g_assert_cmphex (stage_get_color (stage, -1.62, 0, 0), >, grey_of (0.68));
    assert_color_at (stage, -1.62, 0, 0, stage_get_color (stage, -2, 0, 0));
  }
}

static void test_far_hill (Stage *stage) {
  check_shadow (stage, AT (0, 0, -800) SCALED (600, 300, 300), MESH ("Ball", "Matte"));
}

static void test_far_mountain (Stage *stage) {
  check_shadow (stage, AT (0, 0, -90000) SCALED (60000, 9000, 9000), MESH ("Ball", "Matte"));
}

static void test_out_of_sight (Stage *stage) {
  check_shadow (stage, AT (-3000000, -4000000, 900000), MESH ("Box", "Matte"));
}

static void test_dome (Stage *stage) {
  check_shadow (stage, AT (0, 0, 0) SCALED (9000, 9000, 9000), MESH ("Ball", "Backdrop"));
}

/* A wire of one texel in eight covers an eighth, however far away it is. */
static void test_thin_cutout (Stage *stage) {
  guint32 wire[8 * 8];
  for (guint i = 0; i < G_N_ELEMENTS (wire); i++)
    wire[i] = i % 8 == 3 ? 0x00ff00ff : 0x00ff0000;
  stage_darken (stage, "0");
  stage_add_image (stage, "Wire", 8, 8, wire);
  stage_add_material (stage, "Fence",
                      "'BaseColorTexture': 'Wire', 'Blend': 'Cutout', 'Unlit': true");
  stage_place (stage, "Panel", AT (0, 0, 0) SCALED (8, 8, 1), MESH ("Plane", "Fence"));
  stage_open (stage);
  for (const char *const *tiling = DIO_NAMES ("3", "96", "137", "1536"); *tiling != NULL;
       tiling++) {
    stage_set (stage, "Fence", "Tiling/x", *tiling);
    stage_render (stage);
    g_assert_cmpfloat_with_epsilon (
        (SIDE * SIDE - count_pixels (stage->picture, 0)) / (double) (SIDE * SIDE), 0.125, 0.02);
  }
}

/* The water's middle lies between the sprites, on either side of it. */
static void test_translucent_floor (Stage *stage) {
  stage_darken (stage, "0");
  stage_add_material (stage, "Flat", "'Unlit': true");
  stage_place (stage, "Water", AT (0, 0, 0) TURNED (-90, 0, 0) SCALED (20, 20, 1),
               FLAT (0, 0, 1, 0.5));
  stage_place (stage, "Far", AT (-1, 0.6, -3), SPRITE);
  stage_place (stage, "Tree", AT (1, 0.45, -3), SPRITE ", 'Facing': 'Upright'");
  stage_place (stage, "Fish", AT (0, -0.6, 2), SPRITE);
  stage_place (stage, "Leaf", AT (2, 0, -1) TURNED (-90, 0, 0), SPRITE);
  stage_look_from (stage, 0, 3, 7);
  stage_render (stage);
  assert_color_at (stage, -1, 0.3, -3, 0xffffff);
  assert_color_at (stage, 1, 0.3, -3, 0xffffff);
  assert_color_at (stage, 2, 0, -1, 0xffffff);
  assert_color_at (stage, 0, -0.6, 2, 0x8080ff);

  float pixel[2];
  dio_view_project (&stage->view, (float[]){ -1, 0.3F, -3 }, pixel);
  g_autoptr (GArray) hits = dio_draw_list_pick (stage->list, &stage->view, pixel[0], pixel[1], 0);
  g_assert_cmpuint (g_array_index (hits, DioHit, 0).entity.slot, ==,
                    stage_find (stage, "/Far").slot);

  stage_look_from (stage, 0, -3, -7);
  stage_render (stage);
  assert_color_at (stage, -1, 0.6, -3, 0x8080ff);
  assert_color_at (stage, 0, -0.6, 2, 0xffffff);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  stage_add_test ("/scale/far-hill", test_far_hill);
  stage_add_test ("/scale/far-mountain", test_far_mountain);
  stage_add_test ("/scale/out-of-sight", test_out_of_sight);
  stage_add_test ("/scale/dome", test_dome);
  stage_add_test ("/scale/thin-cutout", test_thin_cutout);
  stage_add_test ("/scale/translucent-floor", test_translucent_floor);
  return stage_run_tests ();
}
