/* An environment's tone mapping, bloom, panorama and ambient occlusion. */
#include "stage.h"

#include <math.h>

#define NO_SUN "'Type': 'nap::DirectionalLightComponent', 'Intensity': 0"
#define GLOWING "'BaseColor': " VALUES (0, 0, 0, 1) ", 'Emission': " VALUES (1, 1, 1)

static void set_number (Stage *stage, const char *id, const char *property, double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  stage_set (stage, id, property, g_ascii_dtostr (text, sizeof text, number));
}

static guint get_red (const Stage *stage, float x, float y, float z) {
  return stage_get_color (stage, x, y, z) >> 16U;
}

/* The published curves, for grey. */
static double neutral (double light) {
  light -= light < 0.08 ? light - 6.25 * light * light : 0.04;
  return light < 0.76 ? light : 1 - 0.24 * 0.24 / (light + 0.24 - 0.76);
}

static double filmic (double light) {
  const double x = light / 0.6;
  return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
}

static double agx (double light) {
  const double x = (log2 (light) + 12.47393) / 16.5;
  return pow (15.5 * pow (x, 6) - 40.14 * pow (x, 5) + 31.96 * pow (x, 4) - 6.868 * pow (x, 3) +
                  0.4298 * x * x + 0.1191 * x - 0.00232,
              2.2);
}

static void open_glowing (Stage *stage, const char *pose) {
  stage_darken (stage, "0");
  stage_place (stage, "Sun", "", NO_SUN);
  stage_add_material (stage, "Glow", GLOWING);
  stage_place (stage, "Lamp", pose, MESH ("Plane", "Glow"));
  stage_open (stage);
}

static void test_tone_mapping (Stage *stage) {
  static const struct {
    const char *name;
    double (*curve) (double light);
  } curves[] = { { "'Neutral'", neutral }, { "'Filmic'", filmic }, { "'AgX'", agx } };
  static const double lights[] = { 0.05, 0.5, 1.5, 4 };
  open_glowing (stage, AT (0, 0, 0) SCALED (4, 4, 1));
  for (gsize i = 0; i < G_N_ELEMENTS (curves); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (lights); j++) {
      stage_set (stage, "NightPart", "ToneMapping", curves[i].name);
      set_number (stage, "Glow", "EmissionStrength", lights[j]);
      stage->options.no_antialiasing = j % 2;
      stage_render (stage);
      assert_color_at (stage, 0, 0, 0, grey_of (curves[i].curve (lights[j])));
      assert_color_at (stage, 3, 3, 0, 0);
    }

  /* Outlines come afterwards, and keep their color. */
  const DioEntity lamp = stage_find (stage, "/Lamp");
  stage->options = (DioRenderOptions){
    .selected = &lamp, .n_selected = 1, .selection_color = { 1, 0, 0 }, .clear_background = TRUE
  };
  stage_render (stage);
  assert_color_at (stage, 2.04, 0, 0, 0xff0000);
  g_assert_cmpuint (stage->picture->pixels[3], ==, 0);
}

static void test_bloom (Stage *stage) {
  open_glowing (stage, AT (0, 0, 0) SCALED (20, 20, 1));
  set_number (stage, "Glow", "EmissionStrength", 0.5);
  set_number (stage, "NightPart", "Bloom", 0.6);
  set_number (stage, "NightPart", "BloomThreshold", 0.25);
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, grey_of (0.5 + 0.6 * (0.5 - 0.25)));
  assert_color_at (stage, 3.9, 3.9, 0, grey_of (0.5 + 0.6 * (0.5 - 0.25)));

  /* White is not too bright. */
  stage_set (stage, "LampPose", "Properties/Scale", XYZ (1, 1, 1));
  set_number (stage, "Glow", "EmissionStrength", 1);
  set_number (stage, "NightPart", "BloomThreshold", 1);
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, 0xffffff);
  assert_color_at (stage, 0.7, 0, 0, 0);

  set_number (stage, "Glow", "EmissionStrength", 8);
  stage_render (stage);
  g_assert_cmpuint (get_red (stage, 0.7, 0, 0), >, get_red (stage, 1.4, 0, 0) + 20);
  g_assert_cmpuint (get_red (stage, 1.4, 0, 0), >, get_red (stage, 3, 0, 0) + 20);
  assert_color_at (stage, 0.04, 1.04, 0, stage_get_color (stage, -1.04, 0.04, 0));
}

/* Radiance's pixels for each quarter of the upper half, and for the whole lower half. */
static void open_panorama (Stage *stage, const guint32 upper[4], guint32 lower) {
  g_autoptr (GString) file = g_string_new ("#?RADIANCE\n\n-Y 32 +X 64\n");
  for (guint i = 0; i < 32 * 64; i++) {
    const guint32 pixel = GUINT32_TO_BE (i < 16 * 64 ? upper[i % 64 / 16] : lower);
    g_string_append_len (file, (const char *) &pixel, 4);
  }
  stage_write_bytes (stage, "sky.hdr", file->str, file->len);
  stage_add (stage, "'Type': 'nap::ImageFromFile', 'mID': 'Sky', 'ImagePath': 'sky.hdr'");
  stage_place (stage, "Day", "",
               "'Type': 'dio::EnvironmentComponent', 'Image': 'Sky', 'ImageIntensity': 0.25");
  stage_place (stage, "Sun", "", NO_SUN);
  stage_add_material (stage, "Finish", "'Roughness': 1");
  stage_place (stage, "Globe", AT (0, 0, 0) SCALED (6, 6, 6), MESH ("Ball", "Finish"));
  stage_open (stage);
}

#define TWICE_WHITE 0x80808082

/* In even light, white is as bright as the light, whatever it is made of. */
static void test_even_light (Stage *stage) {
  open_panorama (stage, (const guint32[]){ TWICE_WHITE, TWICE_WHITE, TWICE_WHITE, TWICE_WHITE },
                 TWICE_WHITE);
  for (guint i = 0; i < 6; i++) {
    set_number (stage, "Finish", "Metallic", i % 2);
    set_number (stage, "Finish", "Roughness", i % 3 / 2.0);
    stage_render (stage);
    assert_color_at (stage, 0, 0, 3, grey_of (0.5));
    assert_color_at (stage, 1.5, 2, 0, grey_of (0.5));
  }
}

/* Under an even sky, a surface gets half of one more than the height of its normal. */
static void test_diffuse (Stage *stage) {
  open_panorama (stage, (const guint32[]){ TWICE_WHITE, TWICE_WHITE, TWICE_WHITE, TWICE_WHITE }, 0);
  stage_render (stage);
  for (int step = -1; step <= 1; step++)
    assert_color_at (stage, 0, 1.54 * step, 0, grey_of (0.5 * (1 + 1.54 * step / 3) / 2));
}

static void test_mirror_and_background (Stage *stage) {
  /* Red, green, blue and yellow, from -X by -Z, +X and +Z. */
  open_panorama (stage, (const guint32[]){ 0x80000082, 0x00800082, 0x00008082, 0x80800082 }, 0);
  const guint32 half = grey_of (0.5);
  set_number (stage, "Finish", "Metallic", 1);
  set_number (stage, "Finish", "Roughness", 0);
  stage_render (stage);
  assert_color_at (stage, 1, 1, 0, half & 0x0000ffU);
  assert_color_at (stage, -1, 1, 0, half & 0xffff00U);
  assert_color_at (stage, 2.3, 1.4, 0, half & 0x00ff00U);
  assert_color_at (stage, 1, -1, 0, 0);

  stage_look_from (stage, 0, 0, 30);
  stage_render (stage);
  assert_color (get_pixel (stage->picture, 10, 10), half & 0xff0000U);
  assert_color (get_pixel (stage->picture, SIDE - 10, 10), half & 0x00ff00U);
  assert_color (get_pixel (stage->picture, 10, SIDE - 10), 0);

  /* As an entity would, it turns anticlockwise seen from above. */
  set_number (stage, "DayPart", "ImageRotation", 90);
  stage_render (stage);
  assert_color (get_pixel (stage->picture, 10, 10), half & 0x00ff00U);
  assert_color (get_pixel (stage->picture, SIDE - 10, 10), half & 0x0000ffU);

  set_number (stage, "DayPart", "BackgroundBlur", 1);
  stage_render (stage);
  g_assert_cmpuint (get_pixel (stage->picture, 10, SIDE - 10) >> 8U & 255U, >, 30);
  stage_set (stage, "DayPart", "ImageAsBackground", "false");
  stage_render (stage);
  g_assert_cmpuint (get_pixel (stage->picture, 10, 10), ==,
                    get_pixel (stage->picture, SIDE - 11, 10));
}

static void test_occlusion (Stage *stage) {
  stage_darken (stage, "0.6");
  stage_place (stage, "Sun", "", NO_SUN);
  stage_add_material (stage, "Matte", "'Roughness': 1");
  stage_place (stage, "Floor", AT (0, -0.5, 0) SCALED (40, 1, 40), MESH ("Box", "Matte"));
  stage_place (stage, "Wall", AT (0, 2, -0.5) SCALED (40, 4, 1), MESH ("Box", "Matte"));
  stage_open (stage);
  set_number (stage, "NightPart", "OcclusionRadius", 1);
  for (guint orthographic = 0; orthographic < 2; orthographic++) {
    stage_look_from (stage, 0, 6, 6);
    if (orthographic)
      stage->view =
          dio_view_new (stage->view.camera,
                        &(DioLens){ DIO_LENS_ORTHO_FIXED, 0, -4, 4, -4, 4, 1, 50 }, SIDE, SIDE);
    set_number (stage, "NightPart", "AmbientOcclusion", 0);
    stage_render (stage);
    const guint32 floor = stage_get_color (stage, 0, 0, 2), wall = stage_get_color (stage, 0, 2, 0);
    const guint corner = get_red (stage, 0, 0, 0.15);
    set_number (stage, "NightPart", "AmbientOcclusion", 1);
    stage_render (stage);
    g_assert_cmphex (stage_get_color (stage, 0, 0, 2), ==, floor);
    g_assert_cmphex (stage_get_color (stage, 0, 2, 0), ==, wall);
    g_assert_cmpuint (get_red (stage, 0, 0, 0.15), <, corner - 20);
    g_assert_cmpuint (get_red (stage, 0, 0, 0.6), >, get_red (stage, 0, 0, 0.15) + 10);
  }
  stage_set (stage, "Matte", "Unlit", "true");
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0.15, 0xffffff);
}

static void test_default_light (Stage *stage) {
  stage_place (stage, "Block", AT (0, 0, 0), MESH ("Box", ""));
  stage_open (stage);
  stage_render (stage);
  const guint32 sunlit = stage_get_color (stage, 0, 0, 0);
  g_assert_nonnull (dio_edit_add_component (dio_document_find (stage->document, "Block"),
                                            "nap::PointLightComponent", "Bulb", NULL));
  stage_render (stage);
  g_assert_cmpuint (get_red (stage, 0, 0, 0), <, (sunlit >> 16U) - 40);
  stage_set (stage, "Bulb", "KeepDefaultLight", "true");
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, sunlit);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  stage_add_test ("/effects/tone-mapping", test_tone_mapping);
  stage_add_test ("/effects/bloom", test_bloom);
  stage_add_test ("/effects/even-light", test_even_light);
  stage_add_test ("/effects/diffuse", test_diffuse);
  stage_add_test ("/effects/mirror-and-background", test_mirror_and_background);
  stage_add_test ("/effects/occlusion", test_occlusion);
  stage_add_test ("/effects/default-light", test_default_light);
  return stage_run_tests ();
}
