/* Imported materials, from the glTF to the pixel. */
#include "../support/gltf-sketch.h"
#include "stage.h"

#include <math.h>

#define RED 0xFF0000
#define GREEN 0x00FF00

/* A square that fills the picture. Its U runs from 0 to 2, and in the second set from 1 to 0. */
#define SQUARE(more)                                                                               \
  ONE_NODE "'meshes': [{'primitives': [{'material': 0, 'mode': 6, 'attributes': {"                 \
           "'POSITION': <f3 -4 -4 0  4 -4 0  4 4 0  -4 4 0>, 'NORMAL': <f3 0 0 1  0 0 1  0 0 1  "  \
           "0 0 1>, "                                                                              \
           "'TEXCOORD_0': <f2 0 1  2 1  2 0  0 0>, 'TEXCOORD_1': <f2 1 1  0 1  0 0  1 0>" more     \
           "}}]}], "
#define TEXTURE(pixels, sampler)                                                                   \
  ", 'textures': [{'source': 0, 'sampler': 0}], 'images': [{'uri': <png " pixels                   \
  ">}], 'samplers': [{'magFilter': 9728" sampler "}]"
#define HALVES(sampler) TEXTURE ("FF0000FF 00FF00FF", sampler)
#define MATERIAL(base, more)                                                                       \
  "'materials': [{'pbrMetallicRoughness': {'metallicFactor': 0, " base "}, " more "}]"
#define UNLIT "'extensions': {'KHR_materials_unlit': {}}"
#define GRAY "'baseColorFactor': [0.5, 0.5, 0.5, 1]"
#define BLACK "'baseColorFactor': [0, 0, 0, 1]"
#define MAPPED "'baseColorTexture': {'index': 0}"

/* Takes the text. The model takes the place of the one before. */
static void show (Stage *stage, char *text) {
  static guint number;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = g_strdup_printf ("%s/model%u.gltf", stage->folder, number++);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  g_free (text);
  if (stage->scene == NULL) {
    stage_place (stage, "Holder", "", NULL);
    stage_open (stage);
  }
  g_autoptr (DioModel) model = dio_model_load (path, NULL, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  const DioObject *root = dio_edit_import_model (stage->document, model, &error);
  g_assert_no_error (error);
  g_autofree char *children = g_strdup_printf ("['%s']", dio_object_get_id (root));
  stage_set (stage, "Holder", "Children", children);
  stage_render (stage);
}

#define SHOW(...) show (stage, expand_gltf (__VA_ARGS__))

static void assert_quarters (const Stage *stage, guint32 first, guint32 second, guint32 third,
                             guint32 fourth) {
  const guint32 colors[] = { first, second, third, fourth };
  for (guint i = 0; i < 4; i++)
    assert_color_at (stage, 2.0F * i - 3, 0, 0, colors[i]);
}

/* From the right, 45 degrees off the square's normal. */
static void add_sun (Stage *stage, const char *ambient) {
  stage_darken (stage, ambient);
  stage_place (stage, "Sun", AT (0, 0, 0) TURNED (0, 45, 0),
               "'Type': 'nap::DirectionalLightComponent'");
}

/* GRAY in that sun, with the 0.008 that it reflects as a rough dielectric. */
static guint32 lit_gray (double degrees) {
  return grey_of (0.508 * cos (degrees * G_PI / 180));
}

static void test_wrap (Stage *stage) {
  SHOW (SQUARE ("") MATERIAL (MAPPED, UNLIT) HALVES (", 'wrapT': 33071"));
  assert_quarters (stage, RED, GREEN, RED, GREEN);
  SHOW (SQUARE ("") MATERIAL (MAPPED, UNLIT) HALVES (", 'wrapS': 33071"));
  assert_quarters (stage, RED, GREEN, GREEN, GREEN);
  SHOW (SQUARE ("") MATERIAL (MAPPED, UNLIT) HALVES (", 'wrapS': 33648"));
  assert_quarters (stage, RED, GREEN, GREEN, RED);
}

/* The image repeats 500 times across the picture. */
static void test_shrinking (Stage *stage) {
#define TINY                                                                                       \
  SQUARE ("")                                                                                      \
  MATERIAL ("'baseColorTexture': {'index': 0, 'extensions': {'KHR_texture_transform': {'scale': "  \
            "[250.1, 1]}}}",                                                                       \
            UNLIT)                                                                                 \
  HALVES (", 'minFilter': %d")
  SHOW (TINY, 9987);
  assert_quarters (stage, 0x808000, 0x808000, 0x808000, 0x808000);
  SHOW (TINY, 9728);
  g_assert_cmpuint (count_pixels (stage->picture, RED) + count_pixels (stage->picture, GREEN), ==,
                    SIDE * SIDE);
}

static void test_emission (Stage *stage) {
  const guint32 half = grey_of (0.5);
  stage_darken (stage, "0");
  stage_place (stage, "Lamp", "", "'Type': 'nap::PointLightComponent', 'Intensity': 0");
  SHOW (SQUARE ("") MATERIAL (
      BLACK ", " MAPPED,
      "'emissiveFactor': [0.1, 0.1, 0.1], 'emissiveTexture': {'index': 0, 'texCoord': 1}, "
      "'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 5}}") HALVES (""));
  assert_quarters (stage, half & GREEN, half & GREEN, half & RED, half & RED);
  SHOW (SQUARE ("") MATERIAL (
      BLACK ", " MAPPED,
      "'emissiveFactor': [0.5, 0.5, 0.5], 'emissiveTexture': {'index': 0, "
      "'extensions': {'KHR_texture_transform': {'offset': [0.25, 0], 'scale': [0.5, 1]}}}")
            HALVES (""));
  assert_quarters (stage, half & RED, half & GREEN, half & GREEN, half & RED);
}

static void test_alpha (Stage *stage) {
  stage_darken (stage, "0");
  SHOW (SQUARE ("") MATERIAL (MAPPED, "'alphaMode': 'MASK', 'alphaCutoff': 0.3, " UNLIT)
            TEXTURE ("FF000040 00FF0060", ""));
  assert_quarters (stage, 0, GREEN, 0, GREEN);
  SHOW (SQUARE ("") MATERIAL (MAPPED, UNLIT) TEXTURE ("FF000040 00FF0000", ""));
  assert_quarters (stage, RED, GREEN, RED, GREEN);
  SHOW (SQUARE (", 'COLOR_0': <f4 0 1 0 0  0 1 0 0  0 1 0 0  0 1 0 0>")
            MATERIAL ("'roughnessFactor': 1", UNLIT));
  assert_color_at (stage, 0, 0, 0, GREEN);
  SHOW (SQUARE (", 'COLOR_0': <f4 0 1 0 0  0 1 0 1  0 1 0 1  0 1 0 0>")
            MATERIAL ("'roughnessFactor': 1", "'alphaMode': 'MASK', 'alphaCutoff': 0.75, " UNLIT));
  assert_quarters (stage, 0, 0, 0, GREEN);
}

static void test_occlusion (Stage *stage) {
  add_sun (stage, "0.4");
  SHOW (SQUARE ("") MATERIAL (GRAY, "'occlusionTexture': {'index': 0}") HALVES (""));
  const double open =
                   pow (((stage_get_color (stage, -3, 0, 0) & 0xFF) / 255.0 + 0.055) / 1.055, 2.4),
               shut = 0.508 * sqrt (0.5);
  g_assert_cmpfloat (open, >, shut + 0.1);
  assert_color_at (stage, -1, 0, 0, lit_gray (45));
  SHOW (SQUARE ("") MATERIAL (
      GRAY, "'occlusionTexture': {'index': 0, 'texCoord': 1, 'strength': 0.5}") HALVES (""));
  assert_color_at (stage, -3, 0, 0, grey_of ((open + shut) / 2));
}

/* The map leans 45 degrees along the tangent in one half, and along the bitangent in the other. */
#define BUMPY(tangent)                                                                             \
  SQUARE (tangent)                                                                                 \
  MATERIAL (GRAY, "'normalTexture': {'index': 0, 'scale': %d}") TEXTURE ("DA80DAFF 80DADAFF", "")
#define TANGENTS(each) ", 'TANGENT': <f4 " each " " each " " each " " each ">"

static void test_normal_map (Stage *stage) {
  add_sun (stage, "0");
  SHOW (BUMPY (""), 1);
  assert_quarters (stage, lit_gray (0), lit_gray (60), lit_gray (0), lit_gray (60));
  SHOW (BUMPY (""), 0);
  assert_color_at (stage, -3, 0, 0, lit_gray (45));
  SHOW (BUMPY (TANGENTS ("0 1 0 -1")), 1);
  assert_quarters (stage, lit_gray (60), lit_gray (0), lit_gray (60), lit_gray (0));
  stage_set (stage, "HolderPose", "Properties/Scale", XYZ (1, -1, 1));
  stage_render (stage);
  assert_quarters (stage, lit_gray (60), lit_gray (0), lit_gray (60), lit_gray (0));
}

/* A roof whose sides slope by 14 degrees. */
static void test_flat (Stage *stage) {
  add_sun (stage, "0");
  SHOW (ONE_NODE "'meshes': [{'primitives': [{'material': 0, 'mode': 5, 'attributes': {"
                 "'POSITION': <f3 -4 4 0  -4 -4 0  0 4 1  0 -4 1  4 4 0  4 -4 0>}}]}], " MATERIAL (
                     GRAY, "'name': 'Tiles'"));
  assert_quarters (stage, lit_gray (59), lit_gray (59), lit_gray (31), lit_gray (31));
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  stage_add_test ("/materials/wrap", test_wrap);
  stage_add_test ("/materials/shrinking", test_shrinking);
  stage_add_test ("/materials/emission", test_emission);
  stage_add_test ("/materials/alpha", test_alpha);
  stage_add_test ("/materials/occlusion", test_occlusion);
  stage_add_test ("/materials/normal-map", test_normal_map);
  stage_add_test ("/materials/flat", test_flat);
  return stage_run_tests ();
}
