/* How bright a surface is and where a shadow falls, against figures worked out here. */
#include "stage.h"

#include <math.h>

#define SUN "'Type': 'nap::DirectionalLightComponent'"
#define BULB "'Type': 'nap::PointLightComponent'"
#define SPOT "'Type': 'nap::SpotLightComponent'"
#define SHADOWS ", 'CastShadows': true"

/* What white chalk sends back of a light that faces it: all of it, and a sheen of under 1%. */
#define CHALK 1.008

static void add_chalk (Stage *stage) {
  stage_darken (stage, "0");
  stage_add_material (stage, "Chalk", "'Roughness': 1");
}

static void add_wall (Stage *stage) {
  add_chalk (stage);
  stage_place (stage, "Wall", AT (0, 0, 0) SCALED (8, 8, 1), MESH ("Plane", "Chalk"));
}

static void assert_lit (const Stage *stage, float x, float y, float z) {
  g_assert_cmphex (stage_get_color (stage, x, y, z), >, 0x400000);
}

static void test_linear_light (Stage *stage) {
  add_wall (stage);
  stage_place (stage, "Grey", AT (2, 2, 1), MESH ("Plane", "Chalk") COLORED (0.5, 0.5, 0.5, 1));
  stage_place (stage, "Sun", "", SUN ", 'Intensity': 0.5");
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, grey_of (0.5 * CHALK));
  assert_color_at (stage, 2, 2, 0, grey_of (0.5 * (0.214 + CHALK - 1)));
  stage_set (stage, "SunPose", "Properties/Rotate/y", "60");
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, grey_of (0.5 * cos (G_PI / 3) * CHALK));
  stage_set (stage, "SunPart", "Enabled", "false");
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, 0x000000);
}

static void test_default_light (Stage *stage) {
  add_wall (stage);
  stage_render (stage);
  assert_lit (stage, 0, 0, 0);
}

static void test_ambient_and_emission (Stage *stage) {
  stage_darken (stage, "0.25");
  stage_add_material (stage, "Chalk", "'Roughness': 1");
  stage_add_material (
      stage, "Ember",
      "'Metallic': 1, 'BaseColor': " VALUES (0, 0, 0) ", 'Roughness': 1, 'Emission': " VALUES (
          1, 1, 1) ", 'EmissionStrength': 0.6");
  stage_place (stage, "Floor", AT (0, 0, 0) TURNED (-90, 0, 0), MESH ("Plane", "Chalk"));
  stage_place (stage, "Lamp", AT (1, 0, 0) TURNED (-90, 0, 0), MESH ("Plane", "Ember"));
  stage_place (stage, "Sun", "", SUN ", 'Enabled': false");
  stage_look_from (stage, 0, 4, 0);
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, grey_of (0.25 * 1.04));
  assert_color_at (stage, 1, 0, 0, grey_of (0.6));
}

static void test_point_light (Stage *stage) {
  add_wall (stage);
  stage_place (stage, "Bulb", AT (0, 0, 2), BULB ", 'Attenuation': 0.25");
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, grey_of (CHALK / (1 + 0.25 * 4)));
  /* The middle of that pixel lies half of one farther out. */
  const double square = pow (2 + 4.0 / SIDE, 2) + 4;
  assert_color_at (stage, 2, 0, 0, grey_of (CHALK * 2 / sqrt (square) / (1 + 0.25 * square)));
  stage_set (stage, "BulbPart", "Range", "2.8");
  stage_render (stage);
  assert_lit (stage, 0, 0, 0);
  assert_color_at (stage, 2, 0, 0, 0x000000);
}

static void test_spot_light (Stage *stage) {
  add_wall (stage);
  /* As older files spell it. */
  stage_place (
      stage, "Spot", AT (0, 0, 2),
      SPOT ", 'Attenuation': 0, 'Angle': 90, "
           "'FallOff': {'Type': 'nap::ParameterEntryFloat', 'Parameter': '', 'Default': 0.0}, "
           "'Intensity': {'Type': 'nap::ParameterEntryFloat', 'Parameter': '', 'Default': 0.5}");
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, grey_of (0.5 * CHALK));
  assert_lit (stage, 1.85F, 0, 0);
  assert_color_at (stage, 2.1F, 0, 0, 0x000000);
}

static void test_directional_shadow (Stage *stage) {
  add_wall (stage);
  stage_place (stage, "Card", AT (1, 1, 2), MESH ("Plane", "Chalk"));
  stage_place (stage, "Sun", AT (0, 0, 0) TURNED (0, 45, 0), SUN SHADOWS);
  stage_render (stage);
  /* The rays run along (-1, 0, -1), so the shadow covers -1.5 to -0.5 and 0.5 to 1.5. */
  assert_color_at (stage, -1.35F, 0.65F, 0, 0x000000);
  assert_color_at (stage, -0.65F, 1.35F, 0, 0x000000);
  g_assert_cmpuint (count_pixels (stage->picture, grey_of (sqrt (0.5) * CHALK)), >,
                    SIDE * SIDE - 15 * 15);
  g_assert_cmpuint (stage->stats.shadow_draw_calls, >, 0);
  stage_render (stage);
  g_assert_cmpuint (stage->stats.shadow_draw_calls, ==, 0);

  stage_set (stage, "CardPose", "Properties/Translate/y", "-2");
  stage_set (stage, "SunPart", "ShadowStrength", "0.5");
  stage_render (stage);
  assert_lit (stage, -1, 1, 0);
  assert_color_at (stage, -1, -2, 0, grey_of (0.5 * sqrt (0.5) * CHALK));
  stage_set (stage, "Chalk", "CastShadows", "false");
  stage_render (stage);
  assert_color_at (stage, -1, -2, 0, grey_of (sqrt (0.5) * CHALK));
}

/* A small thing nearby and a large one far off both have their shadow on a vast ground. */
static void test_cascades (Stage *stage) {
  add_chalk (stage);
  stage_place (stage, "Ground", AT (0, 0, 0) TURNED (-90, 0, 0) SCALED (600, 600, 1),
               MESH ("Plane", "Chalk"));
  stage_place (stage, "Leaf", AT (0, 9, 0) TURNED (-90, 0, 0) SCALED (0.6, 0.6, 1),
               MESH ("Plane", "Chalk"));
  stage_place (stage, "Cloud", AT (0, 60, -40) TURNED (-90, 0, 0) SCALED (10, 50, 1),
               MESH ("Plane", "Chalk"));
  stage_place (stage, "Sun", AT (0, 0, 0) TURNED (-90, 0, 0), SUN SHADOWS);
  stage_look_from (stage, 0, 2, 4);
  stage_render (stage);
  assert_color_at (stage, 0.15F, 0, 0, 0x000000);
  assert_lit (stage, 0.45F, 0, 0);
  assert_color_at (stage, 0, 0, -25, 0x000000);
  assert_lit (stage, 9, 0, -25);
}

static void test_spot_shadow (Stage *stage) {
  add_wall (stage);
  stage_place (stage, "Card", AT (1, 0, 3), MESH ("Plane", "Chalk"));
  stage_place (stage, "Spot", AT (0, 0, 6), SPOT SHADOWS ", 'Attenuation': 0, 'Falloff': 0");
  stage_render (stage);
  /* Halfway to the wall, so its shadow is twice its size: 1 to 3, and -1 to 1. */
  assert_color_at (stage, 2.8F, 0.8F, 0, 0x000000);
  assert_color_at (stage, 1.2F, -0.8F, 0, 0x000000);
  assert_lit (stage, 3.2F, 0, 0);
  assert_lit (stage, 2, 1.2F, 0);
  assert_lit (stage, -2, 0, 0);
}

/* A bulb in a room, and towards each wall a block whose shadow falls twice as far out. */
static void test_point_shadow (Stage *stage) {
  static const float blocks[6][3] = { { 2, 0.5F, 1 },   { -2, 1, -0.5F }, { 1, 2, 0.5F },
                                      { -0.5F, -2, 1 }, { 0.5F, -1, 2 },  { -1, 0.5F, -2 } };
  add_chalk (stage);
  stage_add (stage, "'Type': 'nap::BoxMesh', 'mID': 'Inside', 'CullMode': 'Front'");
  stage_place (stage, "Room", AT (0, 0, 0) SCALED (8, 8, 8), MESH ("Inside", "Chalk"));
  stage_place (stage, "Block", AT (0, 0, 0) SCALED (0.3, 0.3, 0.3), MESH ("Box", "Chalk"));
  stage_place (stage, "Bulb", "", BULB SHADOWS ", 'Attenuation': 0");
  stage_open (stage);
  for (guint face = 0; face < 6; face++) {
    const float *at = blocks[face];
    g_autoptr (DioValue) position = dio_value_new_vector (at, 3);
    g_autofree char *json = dio_value_to_json (position);
    float eye[3] = { 0.01F, 0, 0 }, beside[3];
    eye[face / 2] = -3 * at[face / 2];
    stage_set (stage, "BlockPose", "Properties/Translate", json);
    stage_look_from (stage, eye[0], eye[1], eye[2]);
    stage_render (stage);
    assert_color_at (stage, 2 * at[0], 2 * at[1], 2 * at[2], 0x000000);
    for (guint axis = 0; axis < 3; axis++)
      beside[axis] = at[axis] * (axis == face / 2 ? 2 : -2);
    assert_lit (stage, beside[0], beside[1], beside[2]);
  }
}

static void test_mirrored (Stage *stage) {
  add_chalk (stage);
  stage_place (stage, "Plain", AT (-2, 0, 0) SCALED (3, 3, 3), MESH ("Ball", "Chalk"));
  stage_place (stage, "Mirrored", AT (2, 0, 0) SCALED (-3, 3, 3), MESH ("Ball", "Chalk"));
  stage_place (stage, "Sun", AT (0, 0, 0) TURNED (0, 60, 0), SUN ", 'Intensity': 0.7");
  stage_render (stage);
  assert_lit (stage, -1, 0, 0);
  assert_color_at (stage, -3.2F, 0, 0, 0x000000);
  for (int step = -2; step <= 5; step++)
    assert_color_at (stage, 2.01F + step / 4.0F, 0.3F, 0,
                     stage_get_color (stage, -1.99F + step / 4.0F, 0.3F, 0));
}

static void test_normal_map (Stage *stage) {
  stage_darken (stage, "0");
  /* Leaning 45° to the right, and upwards. */
  stage_add_image (stage, "Bumps", 2, 1, (const guint32[]){ 0xDA80DAFF, 0x80DADAFF });
  stage_add_material (stage, "Rough",
                      "'Roughness': 1, 'NormalTexture': 'Bumps', 'Filter': 'Nearest'");
  stage_place (stage, "Upper", AT (0, 2, 0) SCALED (8, 4, 1), MESH ("Plane", "Rough"));
  stage_place (stage, "Mirrored", AT (0, -2, 0) SCALED (-8, 4, 1), MESH ("Plane", "Rough"));
  stage_place (stage, "Sun", AT (0, 0, 0) TURNED (0, 45, 0), SUN ", 'Intensity': 0.5");
  stage_render (stage);
  assert_color_at (stage, -2, 2, 0, grey_of (0.5 * CHALK));
  assert_color_at (stage, 2, 2, 0, grey_of (0.25 * CHALK));
  g_assert_cmphex (stage_get_color (stage, 2, -2, 0), <, 0x100000);
  stage_set (stage, "SunPose", "Properties/Rotate", XYZ (-45, 0, 0));
  stage_render (stage);
  assert_color_at (stage, 2, 2, 0, grey_of (0.5 * CHALK));
}

/* A smooth metal is dark but for its highlight, which has its colour. */
static void test_metal (Stage *stage) {
  stage_darken (stage, "0");
  stage_add_image (stage, "Polish", 1, 1, (const guint32[]){ 0x0060FFFF });
  stage_add_material (
      stage, "Copper",
      "'BaseColor': " VALUES (
          1, 0.3, 0) ", 'Metallic': 1, 'Roughness': 1, 'MetallicRoughnessTexture': 'Polish'");
  stage_place (stage, "Globe", AT (0, 0, 0) SCALED (6, 6, 6), MESH ("Ball", "Copper"));
  stage_place (stage, "Sun", "", SUN ", 'Intensity': 0.03");
  stage_render (stage);
  const guint32 highlight = stage_get_color (stage, 0, 0, 0);
  g_assert_cmphex (highlight, >, 0xB00000);
  g_assert_cmphex (highlight & 255U, <, 3);
  g_assert_cmphex (stage_get_color (stage, 2, 0, 0), <, 0x100000);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  stage_add_test ("/lights/linear", test_linear_light);
  stage_add_test ("/lights/default", test_default_light);
  stage_add_test ("/lights/ambient-and-emission", test_ambient_and_emission);
  stage_add_test ("/lights/point", test_point_light);
  stage_add_test ("/lights/spot", test_spot_light);
  stage_add_test ("/lights/directional-shadow", test_directional_shadow);
  stage_add_test ("/lights/cascades", test_cascades);
  stage_add_test ("/lights/spot-shadow", test_spot_shadow);
  stage_add_test ("/lights/point-shadow", test_point_shadow);
  stage_add_test ("/lights/mirrored", test_mirrored);
  stage_add_test ("/lights/normal-map", test_normal_map);
  stage_add_test ("/lights/metal", test_metal);
  return stage_run_tests ();
}
