/* Targets, effects and windows, and the order that is worked out for them. */
#include "render/passes-internal.h"
#include "shader-stage.h"
#include "shaders/preview-internal.h"

#include <math.h>

#define COLOR(r, g, b) UBO (UNIFORM ("Vec3", "color", XYZ (r, g, b)))
#define EFFECT(output, material, settings)                                                         \
  "'Type': 'nap::RenderToTextureComponent', 'OutputTexture': '" output "', "                       \
  "'MaterialInstance': {'Material': '" material "', " settings "}"
#define BLOOM(input, output)                                                                       \
  "'Type': 'nap::RenderBloomComponent', 'InputTexture': '" input "', 'OutputTexture': '" output "'"
#define READS(texture) SAMPLER ("colorTexture", texture, "")

static void add_texture (Stage *stage, const char *id, const char *format) {
  g_string_append_printf (
      stage->objects,
      "{'Type': 'nap::RenderTexture2D', 'mID': '%s', 'Width': 96, 'Height': 96, "
      "'Format': '%s', 'ClearColor': " VALUES (0, 1, 1, 1) "},\n",
      id, format);
}

/* A window with a dark blue background, and a red square in the top right quarter of it. */
static void add_world (Stage *stage) {
  stage_add (stage, "'Type': 'nap::RenderWindow', 'mID': 'Window', 'Width': 96, 'Height': 48, "
                    "'ClearColor': " VALUES (0, 0, 0.2, 0));
  stage_add_nap_material (stage, "Flat", "Constant", COLOR (0.8, 0, 0));
  stage_add_nap_material (stage, "Copy", "Texture", NULL);
  stage_place (stage, "RenderCamera", "", "'Type': 'nap::OrthoCameraComponent'");
  stage_place (stage, "Eye", AT (0, 0, 4),
               "'Type': 'nap::PerspCameraComponent', 'Properties': {'FieldOfView': 90}");
  stage_place (stage, "Square", AT (2, 2, 0) SCALED (4, 4, 1), MESH ("Plane", "Flat"));
}

static void add_target (Stage *stage, const char *id, const char *texture) {
  add_texture (stage, texture, "RGBA8");
  g_string_append_printf (stage->objects,
                          "{'Type': 'nap::RenderTarget', 'mID': '%s', 'ColorTexture': '%s', "
                          "'Samples': 'Four', 'ClearColor': " VALUES (0, 0.4, 0, 1) "},\n",
                          id, texture);
}

static void show (Stage *stage, const char *id) {
  if (stage->scene == NULL)
    stage_open (stage);
  stage->options.picture = &(DioPicture){ dio_scene_find_resource_by_id (stage->scene, id) };
  stage_render (stage);
  stage->options.picture = NULL;
}

static void assert_quarters (const Stage *stage, guint32 top_right, guint32 rest) {
  assert_color (get_pixel (stage->picture, 72, 24), top_right);
  assert_color (get_pixel (stage->picture, 24, 24), rest);
  assert_color (get_pixel (stage->picture, 72, 72), rest);
}

static void assert_order (const Stage *stage, const char *expected) {
  guint length;
  const DioRenderPass *passes = dio_draw_list_get_passes (stage->list, &length);
  g_autoptr (GString) order = g_string_new (NULL);
  for (guint i = 0; i < length; i++)
    if (!passes[i].is_off)
      g_string_append_printf (
          order, "%s%s%s", order->len > 0 ? " " : "",
          dio_object_get_id (dio_instance_get_object (stage->scene, passes[i].instance)),
          passes[i].fills_window ? "!" : "");
  g_assert_cmpstr (order->str, ==, expected);
}

static void correct (Stage *stage, const char *const *keys, const char *json) {
  g_autofree char *text = g_strdelimit (g_strdup (json), "'", '"');
  g_assert_true (dio_scene_change_preview (stage->scene, keys, dio_value_parse (text, NULL), NULL));
}

static void test_window (Stage *stage) {
  add_world (stage);
  stage_place (
      stage, "Clipped", AT (0, 0, -1) SCALED (20, 20, 1),
      OWN_MESH (
          "Plane", "Flat",
          COLOR (1, 1, 0)) ", 'ClipRect': {'Min': {'x': 0, 'y': 0}, 'Max': {'x': 10, 'y': 5}}");
  show (stage, "Window");
  stage_assert_problem (stage, NULL);
  assert_quarters (stage, 0xcc0000, 0x000033);
  g_assert_false (stage->picture->translucent);
  g_assert_cmpuint (count_pixels (stage->picture, 0xffff00), ==, 50);
  assert_color (get_pixel (stage->picture, 0, 0), 0xffff00);

  guint width, height;
  stage->options.picture =
      &(DioPicture){ dio_draw_list_get_first_window (stage->list, &width, &height), TRUE };
  stage_render (stage);
  g_assert_cmpuint (width * 1000 + height, ==, 96048);
  assert_color (get_pixel (stage->picture, 0, 24), 0xffff00);
  assert_color (get_pixel (stage->picture, 60, 36), 0xcc0000);
  assert_color (get_pixel (stage->picture, 80, 36), 0x000033);
}

/* As real projects have it: out of order, with a bloom in place, and a last effect that names the
 * texture which the chain began with. */
static void test_chain (Stage *stage) {
  add_world (stage);
  add_target (stage, "ColorTarget", "Color");
  add_texture (stage, "Glow", "RGBA8");
  stage_add_nap_material (
      stage, "Adjust", "ColorAdjustment",
      UBO (UNIFORM ("Float", "brightness", "0.1") "," UNIFORM ("Float", "contrast", "-0.2")));
  stage_add_own_material (
      stage, "Mix", NULL,
      "uniform sampler2D maps[2];\nin vec3 uv;\nvoid main () {\n"
      "  result = vec4 (texture (maps[0], uv.xy).rg, texture (maps[1], uv.xy).b, 0); }",
      "'Samplers': [{'Type': 'nap::Sampler2DArray', 'Name': 'maps', 'Textures': ['Color', "
      "'Glow']}]");
  stage_place (stage, "Last", "", EFFECT ("Color", "Mix", "'BlendMode': 'Opaque'"));
  stage_place (stage, "Bloom", "", BLOOM ("Glow", "Glow"));
  stage_place (stage, "Grey", "", EFFECT ("Glow", "Adjust", READS ("Color")));
  show (stage, "Window");
  stage_assert_problem (stage, NULL);
  assert_order (stage, "ColorTarget GreyPart BloomPart LastPart!");
  const double slope = 1 + tan (-0.2 * G_PI_4), dark = 0.5 - 0.4 * slope;
  const double square = dark + 0.2125 * 0.8 * slope, around = dark + 0.7154 * 0.4 * slope;
  assert_quarters (stage, rgb (0.8, 0, square), rgb (0, 0.4, around));
  /* Half the size, then 5 of 17 in the middle and 4 and 2 of 17 to each side. */
  assert_color (get_pixel (stage->picture, 48, 24),
                rgb (0.8, 0, around + (square - around) * (0.75 * 11 + 0.25 * 6) / 17));
  show (stage, "Color");
  assert_quarters (stage, 0xcc0000, 0x006600);

  stage_set (stage, "SquarePose", "Properties/Translate/x", "-2");
  show (stage, "Window");
  assert_color (get_pixel (stage->picture, 24, 24), rgb (0.8, 0, square));
}

static void test_whole_picture_shader (Stage *stage) {
  add_world (stage);
  add_texture (stage, "Wide", "RGBA32");
  add_texture (stage, "Dummy", "RGBA8");
  stage_add_own_material (
      stage, "Ramp",
      "out vec2 uv;\nvoid main () { uv = vec2 (gl_VertexIndex << 1 & 2, gl_VertexIndex & 2);\n"
      "  gl_Position = vec4 (uv * vec2 (2, -2) + vec2 (-1, 1), 0, 1); }",
      "in vec2 uv;\nuniform UBO { vec2 resolution; };\n"
      "void main () { result = vec4 (4 * uv, 4 * gl_FragCoord.y / resolution.y, 1); }",
      NULL);
  stage_place (stage, "Paint", "", EFFECT ("Wide", "Ramp", "'BlendMode': 'Opaque'"));
  stage_place (stage, "Last", "",
               EFFECT ("Dummy", "Copy", READS ("Wide") "," COLOR (0.25, 0.25, 0.25)));
  show (stage, "Window");
  assert_order (stage, "PaintPart LastPart!");
  assert_color (get_pixel (stage->picture, 80, 10), rgb (80.5 / 96, 85.5 / 96, 85.5 / 96));
}

static void test_tags_and_layers (Stage *stage) {
  add_world (stage);
  stage_add (stage, "'Type': 'nap::RenderTag', 'mID': 'Usual', 'Name': 'Default'");
  stage_add (stage, "'Type': 'nap::RenderTag', 'mID': 'Mask', 'Name': 'Stencil'");
  stage_add (stage,
             "'Type': 'nap::RenderChain', 'mID': 'Chain', 'Layers': [{'Type': 'nap::RenderLayer', "
             "'mID': 'Front', 'Name': 'Front'}, {'Type': 'nap::RenderLayer', 'mID': 'Back', "
             "'Name': 'Back'}]");
  add_target (stage, "StencilTarget", "Stencil");
  stage_place (stage, "Masked", AT (-2, 2, 0),
               OWN_MESH ("Plane", "Flat", COLOR (1, 1, 1)) ", 'Tags': ['Mask']");
  stage_place (
      stage, "Behind", AT (0, 0, 1) SCALED (20, 20, 1),
      OWN_MESH (
          "Plane", "Flat",
          COLOR (0, 0, 1) ", 'BlendMode': 'AlphaBlend'") ", 'Tags': ['Usual'], 'Layer': 'Back'");
  show (stage, "Window");
  stage_assert_problem (stage, NULL);
  assert_quarters (stage, 0xcc0000, 0x0000ff);
  show (stage, "Stencil");
  assert_color (get_pixel (stage->picture, 24, 24), 0xffffff);
  assert_color (get_pixel (stage->picture, 72, 24), 0xcc0000);
  assert_color (get_pixel (stage->picture, 72, 72), 0x006600);
}

static void test_screens (Stage *stage) {
  add_world (stage);
  add_target (stage, "Target", "Seen");
  stage_add_material (stage, "Screen", "'Unlit': true, 'BaseColorTexture': 'Seen'");
  stage_place (stage, "Ours", AT (-2, -2, 0) SCALED (4, 4, 1), MESH ("Plane", "Screen"));
  stage_place (stage, "Naps", AT (2, -2, 0) SCALED (4, 4, 1),
               OWN_MESH ("Plane", "Copy", READS ("Seen")));
  stage_render (stage);
  stage_assert_problem (stage, NULL);
  for (guint i = 0; i < 2; i++) {
    assert_color_at (stage, -1 + 4.0F * i, -1, 0, 0xcc0000);
    assert_color_at (stage, -1 + 4.0F * i, -3, 0, 0x006600);
    assert_color_at (stage, -3 + 4.0F * i, -3, 0, 0x006600);
  }
}

static void test_depth (Stage *stage) {
  add_world (stage);
  stage_add (stage, "'Type': 'nap::DepthRenderTexture2D', 'mID': 'Depth', 'Width': 96, 'Height': "
                    "96, 'Format': 'D16'");
  stage_add (stage, "'Type': 'nap::DepthRenderTarget', 'mID': 'Target', 'DepthTexture': 'Depth'");
  show (stage, "Depth");
  /* The camera's planes are at 1 and 1000. */
  assert_quarters (stage, rgb (0.75 * 1000 / 999, 0, 0), 0xff0000);
}

static void test_corrections (Stage *stage) {
  add_world (stage);
  add_target (stage, "Target", "Seen");
  add_texture (stage, "Dummy", "RGBA8");
  stage_add (stage, "'Type': 'nap::RenderWindow', 'mID': 'Second'");
  stage_place (stage, "Upturned", AT (0, 0, 4) TURNED (0, 0, 180),
               "'Type': 'nap::PerspCameraComponent', 'Properties': {'FieldOfView': 90}");
  stage_place (stage, "Last", "", EFFECT ("Dummy", "Copy", READS ("Seen")));
  show (stage, "Second");
  assert_quarters (stage, 0xcc0000, 0x006600);
  correct (stage, DIO_NAMES ("Passes", "Target", "Camera"), "'/Upturned/UpturnedPart'");
  correct (stage, DIO_NAMES ("Passes", "/Last/LastPart", "Output"), "'Window'");
  show (stage, "Window");
  assert_color (get_pixel (stage->picture, 24, 72), 0xcc0000);
  show (stage, "Second");
  assert_quarters (stage, 0xcc0000, 0x000000);
  correct (stage, DIO_NAMES ("Passes", "Window", "Off"), "false");
  correct (stage, DIO_NAMES ("Order"), "['/Last/LastPart', 'Window']");
  assert_order (stage, "Target LastPart! Second! Window!");
  show (stage, "Window");
  assert_quarters (stage, 0xcc0000, 0x006600);
  stage_assert_problem (stage, NULL);
  correct (stage, DIO_NAMES ("Passes", "Target", "Camera"), "'/Gone/Camera'");
  show (stage, "Window");
  stage_assert_problem (stage, "names “/Gone/Camera”, which is not there");
  correct (stage, DIO_NAMES ("Passes", "Target", "Off"), "true");
  show (stage, "Seen");
  assert_quarters (stage, 0x00ffff, 0x00ffff);
}

static void test_bad_passes (Stage *stage) {
  add_world (stage);
  add_texture (stage, "Ping", "RGBA8");
  add_texture (stage, "Pong", "RGBA8");
  stage_add (stage, "'Type': 'nap::RenderTexture2D', 'mID': 'Huge', 'Width': 100000, 'Height': "
                    "100000, 'Format': 'RGBA8'");
  stage_add (stage, "'Type': 'nap::RenderTarget', 'mID': 'Target', 'ColorTexture': 'Huge'");
  stage_place (stage, "There", "", EFFECT ("Pong", "Copy", READS ("Ping")));
  stage_place (stage, "Back", "", EFFECT ("Ping", "Copy", READS ("Pong")));
  show (stage, "Window");
  assert_quarters (stage, 0xcc0000, 0x000033);
  stage_assert_problem (stage, "a texture of 100000 × 100000 pixels cannot be made");
  stage_assert_problem (
      stage,
      "form a loop, so one of them reads the picture before: /There/TherePart, /Back/BackPart");
  show (stage, "Ping");
  assert_quarters (stage, 0x00ffff, 0x00ffff);
  stage_set (stage, "Huge", "Width", "96");
  stage_set (stage, "Huge", "Height", "96");
  stage_set (stage, "TherePart", "MaterialInstance/Samplers/0/Texture", "'Huge'");
  show (stage, "Window");
  stage_assert_problem (stage, NULL);
  assert_order (stage, "Target TherePart BackPart!");
  assert_quarters (stage, 0xcc0000, 0x000000);
  stage_set (stage, "Window", "Width", "0");
  stage_set (stage, "Window", "Height", "100000");
  show (stage, "Window");
  stage_assert_problem (stage, "a side of a window");
  stage_set (stage, "Huge", "Width", "0");
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (stage->scene);
  guint n_widths = 0;
  for (guint i = 0; i < problems->len; i++)
    n_widths += g_strcmp0 (((DioProblem *) problems->pdata[i])->property, "Width") == 0;
  g_assert_cmpuint (n_widths, ==, 1);
}

static void test_environment (Stage *stage) {
  add_world (stage);
  stage_place (
      stage, "Sky", "",
      "'Type': 'dio::EnvironmentComponent', 'SkyColor': " VALUES (
          0, 1, 0) ", 'HorizonColor': " VALUES (0, 1, 0) ", 'GroundColor': " VALUES (0, 1, 0));
  stage_open (stage);
  dio_scene_set_camera (stage->scene,
                        dio_scene_find_component (stage->scene, "/Eye/EyePart", NULL));
  show (stage, "Window");
  assert_quarters (stage, 0xcc0000, 0x00ff00);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  stage_add_test ("/passes/window", test_window);
  stage_add_test ("/passes/chain", test_chain);
  stage_add_test ("/passes/whole-picture-shader", test_whole_picture_shader);
  stage_add_test ("/passes/tags-and-layers", test_tags_and_layers);
  stage_add_test ("/passes/screens", test_screens);
  stage_add_test ("/passes/depth", test_depth);
  stage_add_test ("/passes/corrections", test_corrections);
  stage_add_test ("/passes/bad-passes", test_bad_passes);
  stage_add_test ("/passes/environment", test_environment);
  return stage_run_tests ();
}
