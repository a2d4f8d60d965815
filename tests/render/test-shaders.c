/* A scene's own shaders and NAP's built-in ones, against values that are worked out here. */
#include "render/passes-internal.h"
#include "shader-stage.h"
#include "shaders/preview-internal.h"

#include <math.h>

#define WIDE AT (0, 0, 0) SCALED (8, 8, 1)
#define PAINT(color) "void main () { result = " color "; }"
#define TINTED "uniform UBO { vec3 tint; } ubo;\n" PAINT ("vec4 (ubo.tint, 1)")
#define TINT(r, g, b) UBO (UNIFORM ("Vec3", "tint", XYZ (r, g, b)))

static guint32 render_middle (Stage *stage) {
  stage_render (stage);
  return stage_get_color (stage, 0.01F, 0.01F, 0);
}

static void test_uniforms (Stage *stage) {
  stage_add_own_material (
      stage, "All", NULL,
      "struct Lamp { vec3 color; float gains[2]; };\n"
      "uniform UBO { float f; int i; uint u; vec2 two; Lamp lamps[2]; Lamp one; ivec4 four; mat4 m;"
      " vec3 list[2]; } ubo;\n" PAINT (
          "ubo.m * vec4 (ubo.f * ubo.i + ubo.u * ubo.two.y, ubo.lamps[1].color.g * "
          "ubo.lamps[1].gains[1]"
          " + ubo.lamps[0].color.g, ubo.one.color.b * ubo.four.w + ubo.list[1].z, 1)"),
      UBO (UNIFORM ("Float", "f", "-0.1") "," UNIFORM ("Int", "i", "-2") "," UNIFORM ("UInt", "u", "3") "," UNIFORM (
          "Vec2", "two",
          "{'x': 9, 'y': 0.1}") ","
                                "{'Type': 'nap::UniformStructArray', 'Name': 'lamps', 'Structs': "
                                "[" STRUCT ("", UNIFORM ("Vec3", "color", XYZ (0, 0.1, 0))) "," STRUCT (
                                    "",
                                    UNIFORM ("Vec3", "color", XYZ (0, 0.4, 0)) "," UNIFORMS (
                                        "Float", "gains",
                                        "9, 0.5")) "]}," STRUCT ("one",
                                                                 UNIFORM (
                                                                     "Vec3", "color",
                                                                     XYZ (
                                                                         0, 0,
                                                                         0.1))) "," UNIFORM ("IVec"
                                                                                             "4",
                                                                                             "four",
                                                                                             "{'x':"
                                                                                             " 0, "
                                                                                             "'y': "
                                                                                             "0, "
                                                                                             "'z': "
                                                                                             "0, "
                                                                                             "'w': "
                                                                                             "4}") "," UNIFORM ("Mat4",
                                                                                                                "m",
                                                                                                                "{}") "," UNIFORMS ("Vec3",
                                                                                                                                    "list",
                                                                                                                                    XYZ (9, 9, 9) "," XYZ (
                                                                                                                                        0,
                                                                                                                                        0,
                                                                                                                                        0.3))));
  stage_place (stage, "Left", AT (-2, 0, 0), MESH ("Plane", "All"));
  stage_place (
      stage, "Right", AT (2, 0, 0),
      OWN_MESH ("Plane", "All",
                UBO ("{'Type': 'nap::UniformStructArray', 'Name': 'lamps', 'Structs': [" STRUCT (
                    "", UNIFORM ("Vec3", "color", XYZ (0, 0.7, 0))) "]}")));
  stage_render (stage);
  stage_assert_problem (stage, NULL);
  assert_color_at (stage, -2, 0, 0, rgb (0.5, 0.3, 0.7));
  assert_color_at (stage, 2, 0, 0, rgb (0.5, 0.9, 0.7));
}

static void test_matrices (Stage *stage) {
  stage_add_own_material (
      stage, "Own",
      "uniform nap { mat4 viewMatrix, projectionMatrix, normalMatrix, modelMatrix; } mvp;\n"
      "in vec3 in_Position;\nout vec3 normal;\nout vec4 clip;\n"
      "void main () { clip = gl_Position = " MVP " * vec4 (in_Position, 1);\n"
      "  normal = (mvp.normalMatrix * vec4 (0, 0, 1, 0)).xyz + gl_InstanceIndex; }",
      "uniform nap { vec3 cameraPosition; mat4 modelMatrix; } other;\nin vec3 normal;\nin vec4 "
      "clip;\n" PAINT ("gl_FragCoord.y < 48 ? vec4 (normal.z, other.modelMatrix[3].x / 10, "
                       "other.cameraPosition.z / 40, 1)"
                       " : vec4 (clip.y, clip.z, gl_FragCoord.y / 96, 1)"),
      NULL);
  stage_place (stage, "A", AT (-2, 0, 0) SCALED (2, 8, 2), MESH ("Plane", "Own"));
  stage_place (stage, "B", AT (2, 0, 0) SCALED (2, 8, 4), MESH ("Plane", "Own"));
  stage_render (stage);
  stage_assert_problem (stage, NULL);
  g_assert_cmpuint (stage->stats.draw_calls, ==, 1);
  assert_color_at (stage, 2, 2, 0, rgb (0.25, 0.2, 0.25));
  /* Vulkan's clip space and pixels run downwards, and its depth from 0 to 1. */
  assert_color (get_pixel (stage->picture, 24, 71), rgb (23.5 / 48, 9.9 / 99.9, 71.5 / 96));
}

static void test_samplers (Stage *stage) {
  stage_add_image (stage, "Quarters", 2, 2,
                   (guint32[]){ 0xff0000ff, 0x00ff00ff, 0x0000ffff, 0x000000ff });
  stage_add_own_material (
      stage, "Own", NULL,
      "uniform sampler2D map;\nin vec3 uv;\n" PAINT ("texture (map, uv.xy * vec2 (2, 1))"),
      SAMPLER ("map", "Quarters", ", 'MaxFilter': 'Nearest'"));
  stage_place (stage, "Clamped", AT (0, 3, 0) SCALED (8, 2, 1), MESH ("Plane", "Own"));
  stage_place (stage, "Repeated", AT (0, 1, 0) SCALED (8, 2, 1),
               OWN_MESH ("Plane", "Own",
                         SAMPLER ("map", "Quarters",
                                  ", 'MaxFilter': 'Nearest', 'AddressModeHorizontal': 'Repeat'")));
  stage_place (
      stage, "Mirrored", AT (0, -1, 0) SCALED (8, 2, 1),
      OWN_MESH ("Plane", "Own",
                SAMPLER ("map", "Quarters",
                         ", 'MaxFilter': 'Nearest', 'AddressModeHorizontal': 'MirroredRepeat'")));
  stage_place (stage, "Smooth", AT (0, -3, 0) SCALED (8, 2, 1),
               OWN_MESH ("Plane", "Own", SAMPLER ("map", "Quarters", "")));
  stage_render (stage);
  assert_color_at (stage, -3, 3.5F, 0, 0xff0000);
  assert_color_at (stage, -3, 2.5F, 0, 0x0000ff);
  assert_color_at (stage, 1, 3.5F, 0, 0x00ff00);
  assert_color_at (stage, 1, 1.5F, 0, 0xff0000);
  assert_color_at (stage, 3, -0.5F, 0, 0xff0000);
  assert_color (get_pixel (stage->picture, 23, 73), rgb (12.5 / 24, 11.5 / 24, 0));
}

static void test_sampler_arrays (Stage *stage) {
  stage_add_image (stage, "Red", 1, 1, (guint32[]){ 0x800000ff });
  stage_add_image (stage, "Blue", 1, 1, (guint32[]){ 0x000040ff });
  stage_add_own_material (
      stage, "Own", NULL,
      "uniform sampler2D maps[3], unset;\nuniform UBO { uint pick; };\n"
      "vec4 read (sampler2D map) { return texture (map, vec2 (0)); }\n" PAINT (
          "read (maps[pick]) + texture (maps[pick + 1], vec2 (textureSize (maps[pick], 0))) + read "
          "(maps[0]) + read (unset)"),
      UBO (UNIFORM ("UInt", "pick",
                    "1")) ", 'Samplers': [{'Type': 'nap::Sampler2DArray', 'Name': 'maps', "
                          "'Textures': ['Blue', 'Red', 'Blue']}]");
  stage_place (stage, "Wall", WIDE, MESH ("Plane", "Own"));
  assert_color (render_middle (stage), 0x800080);
  stage_assert_problem (stage, NULL);
}

static void test_constants_and_buffers (Stage *stage) {
  stage_add (stage, "'Type': 'nap::ConstantFillPolicyFloat', 'mID': 'Fifth', 'Constant': 0.2");
  stage_add (
      stage,
      "'Type': 'nap::GPUBufferFloat', 'mID': 'Many', 'Count': 100000, 'FillPolicy': 'Fifth'");
  stage_add (stage, "'Type': 'nap::StructFillPolicy', 'mID': 'Mixed', 'FillPolicies': [{'Type': "
                    "'nap::StructFillPolicyVec3', 'Name': 'at', 'FillPolicy': {'Type': "
                    "'nap::RandomFillPolicyVec3', "
                    "'LowerBound': " XYZ (0, 0.6, 0) ", 'UpperBound': " XYZ (1, 0.6, 0) "}}]");
  stage_add (stage,
             "'Type': 'nap::StructBuffer', 'mID': 'Dust', 'FillPolicy': 'Mixed', 'Descriptor': "
             "{'Count': 200, 'Element': " STRUCT ("Grain", "") "}");
  stage_add_own_material (
      stage, "Own", NULL,
      "layout (constant_id = 7) const uint STEPS = 1;\nstruct Grain { float size; vec3 at; };\n"
      "layout (std430) readonly buffer Numbers { float numbers[]; };\n"
      "layout (std430) buffer Grains { Grain grains[200]; } dust;\n"
      "void main () { float mean = 0;\n  for (int i = 0; i < 200; i++) mean += dust.grains[i].at.x "
      "/ 200;\n"
      "  result = vec4 (numbers[numbers.length () - 1] * STEPS, dust.grains[199].at.y, abs (mean - "
      "0.5) < 0.1, 1); }",
      "'Constants': [{'Type': 'nap::ShaderConstant', 'Name': 'STEPS', 'Value': 4}], 'Buffers': ["
      "{'Type': 'nap::BufferBindingFloat', 'Name': 'Numbers', 'Buffer': 'Many'},"
      "{'Type': 'nap::BufferBindingStruct', 'Name': 'Grains', 'Buffer': 'Dust'}]");
  stage_place (stage, "Wall", WIDE, MESH ("Plane", "Own"));
  const guint32 color = render_middle (stage);
  stage_assert_problem (stage, NULL);
  assert_color (color, rgb (0.8, 0.6, 1));
}

static void test_streams (Stage *stage) {
  stage_add (stage, "'Type': 'nap::PlaneMesh', 'mID': 'Green', 'Color': " VALUES (0, 0.4, 0, 1));
  stage_add_own_material (
      stage, "Own",
      NAP_BLOCK "in vec3 place, along;\nin vec4 paint;\nlayout (location = 3) out vec3 sum;\n"
                "void main () { gl_Position = " MVP
                " * vec4 (place, 1); sum = paint.rgb + 0.6 * along; }",
      "layout (location = 3) flat in vec3 renamed;\nin float never_read;\n" PAINT (
          "vec4 (renamed, 1)"),
      "'VertexAttributeBindings': [{'MeshAttributeID': 'Position', 'ShaderAttributeID': 'place'},"
      "{'MeshAttributeID': 'Tangent', 'ShaderAttributeID': 'along'},"
      "{'MeshAttributeID': 'Color0', 'ShaderAttributeID': 'paint'}]");
  stage_place (stage, "Wall", WIDE, MESH ("Green", "Own"));
  assert_color (render_middle (stage), rgb (0.6, 0.4, 0));
  stage_assert_problem (stage, NULL);
  stage_set (stage, "Own", "VertexAttributeBindings/1/MeshAttributeID", "'Tip'");
  assert_color (render_middle (stage), rgb (0, 0.4, 0));
  stage_assert_problem (stage, "needs the vertex attribute “Tip”");
}

#define COLOR(r, g, b, a)                                                                          \
  UBO (UNIFORM ("Vec3", "color", XYZ (r, g, b)) "," UNIFORM ("Float", "alpha", #a))

static void test_blending (Stage *stage) {
  stage_add_nap_material (stage, "Flat", "Constant", COLOR (0.2, 0.4, 0.6, 0));
  stage_place (stage, "Wall", WIDE, MESH ("Plane", "Flat"));
  stage_place (stage, "Blended", AT (-3, 0, 1),
               OWN_MESH ("Plane", "Flat", COLOR (1, 0, 0, 0.25) ", 'BlendMode': 'AlphaBlend'"));
  stage_place (stage, "Hidden", AT (-1, 0, -1), OWN_MESH ("Plane", "Flat", COLOR (1, 0, 0, 1)));
  stage_place (stage, "Through", AT (1, 0, -1),
               OWN_MESH ("Plane", "Flat", COLOR (1, 0, 0, 1) ", 'DepthMode': 'NoReadWrite'"));
  stage_place (
      stage, "Added", AT (3, 0, -1),
      OWN_MESH ("Plane", "Flat",
                COLOR (0.5, 0, 0.1, 0) ", 'BlendMode': 'Additive', 'DepthMode': 'NoReadWrite'"));
  stage_place (stage, "Tinted", AT (0, 2, 1), MESH ("Plane", "Flat") COLORED (0, 1, 0, 0.5));
  stage_render (stage);
  assert_color_at (stage, -3, 0, 0, rgb (0.4, 0.3, 0.45));
  assert_color_at (stage, -1, 0, 0, rgb (0.2, 0.4, 0.6));
  assert_color_at (stage, 1, 0, 0, 0xff0000);
  assert_color_at (stage, 3, 0, 0, rgb (0.7, 0.4, 0.7));
  assert_color_at (stage, 0, 2, 0, rgb (0.1, 0.7, 0.3));
  g_assert_cmpuint (stage->picture->translucent, ==, FALSE);
}

#define LIT                                                                                        \
  UBO (UNIFORM ("Vec3", "diffuse", XYZ (0.8, 0.4, 0)) "," UNIFORM (                                \
      "Vec3", "ambient",                                                                           \
      XYZ (0, 0, 0.1)) "," UNIFORM ("Vec3", "specular",                                            \
                                    XYZ (0, 0, 0.5)) "," UNIFORM ("Float", "shininess", "8"))

/* Of the plane Z = 0 at (x, 0), lit from (0, 0, 2) and seen from (0, 0, 10). */
static guint32 shade (double x, double share) {
  const double to_light = atan2 (x, 2), to_eye = atan2 (x, 10);
  share /= fmax (0.5 * (4 + x * x), 1);
  return rgb (0.8 * cos (to_light) * share, 0.4 * 0.5 * cos (to_light) * share,
              0.1 + 0.5 * pow (cos ((to_light + to_eye) / 2), 8) * share);
}

static void test_lights (Stage *stage) {
  stage_add_nap_material (stage, "Lit", "BlinnPhongColor", LIT);
  stage_place (stage, "Wall", WIDE, MESH ("Plane", "Lit"));
  stage_place (
      stage, "Lamp", AT (0, 0, 2),
      "'Type': 'nap::PointLightComponent', 'Attenuation': 0.5, 'Color': " VALUES (1, 0.5, 1));
  stage_place (
      stage, "Spot", AT (0, 0, 2),
      "'Type': 'nap::SpotLightComponent', 'Enabled': false, 'Attenuation': 0.5, 'Angle': 90, "
      "'Falloff': 2, 'Color': " VALUES (1, 0.5, 1));
  stage_render (stage);
  assert_color (get_pixel (stage->picture, 60, 48), shade (12.5 / 12, 1));
  stage_set (stage, "LampPart", "Enabled", "false");
  assert_color (render_middle (stage), rgb (0, 0, 0.1));
  stage_set (stage, "SpotPart", "Enabled", "true");
  stage_render (stage);
  assert_color (get_pixel (stage->picture, 54, 48),
                shade (6.5 / 12, pow (1 - atan2 (6.5 / 12, 2) / G_PI_4, 2)));
  assert_color_at (stage, 2.2F, 0, 0, rgb (0, 0, 0.1));
}

#define CASTS ", 'CastShadows': true, 'ShadowStrength': 0.5, 'ShadowMapSize': 256"

/* Each light has a color of its own. Only the upper half of the blocker casts. */
static void test_shadows (Stage *stage) {
  stage_add_nap_material (stage, "Lit", "BlinnPhongColor",
                          UBO (UNIFORM ("Vec3", "diffuse", XYZ (1, 1, 1))));
  stage_add_own_material (
      stage, "Half", NULL,
      "in vec3 uv;\nvoid main () { if (uv.y < 0.5) discard; result = vec4 (0); }", NULL);
  stage_place (stage, "Wall", WIDE, MESH ("Plane", "Lit"));
  stage_place (stage, "Blocker", AT (0, 0, 2), MESH ("Plane", "Half"));
  stage_place (stage, "Sun", AT (4, 0, 4) TURNED (0, 45, 0),
               "'Type': 'nap::DirectionalLightComponent', 'ProjectionSize': 8, 'Color': " VALUES (
                   1, 0, 0) CASTS);
  stage_place (stage, "Lamp", AT (-2, 0, 4),
               "'Type': 'nap::PointLightComponent', 'Attenuation': 0, 'Color': " VALUES (0, 1, 0)
                   CASTS);
  stage_place (stage, "Spot", AT (0, -2, 4),
               "'Type': 'nap::SpotLightComponent', 'Attenuation': 0, 'Angle': 120, 'Falloff': 0, "
               "'Color': " VALUES (0, 0, 1) CASTS);
  stage_render (stage);
  stage_assert_problem (stage, NULL);
  const float points[][2] = { { -2, 0.25F }, { -2, -0.25F }, { 2, 0.5F },
                              { 2, -0.5F },  { 0, 2.5F },    { 0, 1.5F } };
  for (guint i = 0; i < G_N_ELEMENTS (points); i++) {
    const double x = points[i][0] + 1.0 / 24, y = points[i][1] + 1.0 / 24;
    assert_color_at (stage, x, y, 0,
                     rgb (G_SQRT2 / 2 * (i == 0 ? 0.5 : 1),
                          4 / sqrt ((x + 2) * (x + 2) + y * y + 16) * (i == 2 ? 0.5 : 1),
                          4 / sqrt (x * x + (y + 2) * (y + 2) + 16) * (i == 4 ? 0.5 : 1)));
  }
}

static void test_includes (Stage *stage) {
  stage_write (stage, "own.glslinc",
               "\xEF\xBB\xBF// caf\xE9\r#include \"utils.glslinc\"\r\nconst float OWN = PI / 10;");
  stage_add_own_material (
      stage, "Own", NULL,
      "#extension GL_GOOGLE_include_directive : enable\n#include \"own.glslinc\"\n#include "
      "\"noise.glslinc\"\n"
      "/*\n#include \"not.glslinc\"\n*/\n#if 0\n#include \"nor.glslinc\"\n#endif\nin vec3 uv;\n"
      "void main () { vec3 at = 9 * uv;\n  vec4 noise = simplexd (at);\n"
      "  float slope = (simplexd (at + RIGHT * 0.001).w - simplexd (at - RIGHT * 0.001).w) / "
      "0.002;\n"
      "  result = vec4 (OWN, (rotationMatrix (FORWARD, PI / 6) * vec4 (RIGHT, 0)).y * 0.8,\n"
      "                 abs (slope - noise.x) < 0.05 && abs (noise.w) <= 1, 1); }",
      NULL);
  stage_place (stage, "Wall", WIDE, MESH ("Plane", "Own"));
  stage_render (stage);
  stage_assert_problem (stage, NULL);
  g_assert_cmpuint (count_pixels (stage->picture, rgb (G_PI / 10, 0.4, 1)), ==, SIDE * SIDE);
}

static void test_preview_values (Stage *stage) {
  stage_add_own_material (
      stage, "Own", NULL,
      "uniform UBO { float elapsedTime, alpha, gain; vec3 inCameraPosition, eyeColor; };\n" PAINT (
          "vec4 (elapsedTime, alpha * 0.5 + gain, inCameraPosition.z / 50 * eyeColor.b, 1)"),
      NULL);
  stage_place (stage, "Wall", WIDE, MESH ("Plane", "Own"));
  assert_color (render_middle (stage), rgb (0, 0.5, 0.2));
  const char *const *keys = DIO_NAMES ("Uniforms", "Own", "UBO/gain");
  g_assert_true (
      dio_scene_change_preview (stage->scene, keys, dio_value_parse ("[0.25]", NULL), NULL));
  dio_scene_step (stage->scene, 0.4);
  assert_color (render_middle (stage), rgb (0.4, 0.75, 0.2));
  g_assert_false (dio_document_is_modified (stage->document));
  g_assert_true (dio_scene_change_preview (stage->scene, keys, NULL, NULL));
  /* After 180 days, a tenth of a second still counts. */
  dio_scene_step (stage->scene, 2476 * 2000 * G_PI + 0.1);
  assert_color (render_middle (stage), rgb (0.5, 0.5, 0.2));
}

static void test_driven_uniforms (Stage *stage) {
  stage_add_own_material (stage, "Own", NULL, TINTED, TINT (0.2, 0, 0));
  stage_place (stage, "Shared", AT (-2, 0, 0), MESH ("Plane", "Own"));
  stage_place (stage, "Alone", AT (2, 0, 0), OWN_MESH ("Plane", "Own", TINT (0, 0.2, 0)));
  stage_open (stage);
  const DioPropertyHandle handles[] = {
    dio_instance_resolve (stage->scene, dio_scene_find_resource_by_id (stage->scene, "Own"),
                          "Uniforms/0/Uniforms/0/Value/z", NULL),
    dio_instance_resolve (stage->scene,
                          dio_scene_find_component (stage->scene, "/Alone/AlonePart", NULL),
                          "MaterialInstance/Uniforms/0/Uniforms/0/Value/z", NULL),
  };
  for (guint step = 1; step < 4; step++) {
    g_assert_true (dio_property_drive_number (stage->scene, handles[0], 0.1 * step));
    g_assert_true (dio_property_drive_number (stage->scene, handles[1], 0.3 * step));
    dio_scene_step (stage->scene, 0.1);
    stage_render (stage);
    assert_color_at (stage, -2, 0, 0, rgb (0.2, 0, 0.1 * step));
    assert_color_at (stage, 2, 0, 0, rgb (0, 0.2, 0.3 * step));
  }
}

static void test_misfits (Stage *stage) {
  stage_add_own_material (stage, "Own", NULL,
                          "uniform UBO { vec3 tint; float gains[2]; vec2 shift; };\n" PAINT (
                              "vec4 (tint + gains[0] + shift.x, 1)"),
                          UBO (UNIFORM ("Vec3", "tint", XYZ (0.2, 0, 0)) "," UNIFORM (
                              "Float", "gone", "1") "," UNIFORMS ("Float", "gains", "0.2")));
  stage_place (stage, "Wall", WIDE,
               OWN_MESH ("Plane", "Own", UBO (UNIFORM ("Float", "shift", "1"))));
  assert_color (render_middle (stage), rgb (0.4, 0.2, 0.2));
  stage_assert_problem (stage, "the shader has no “UBO/gone”");
  stage_assert_problem (stage, "“UBO/gains” has a length of 2 in the shader, and of 1 here");
  stage_assert_problem (
      stage, "takes a nap::UniformVec2 for “UBO/shift”, and this is a nap::UniformFloat");
}

static void test_bad_shaders (Stage *stage) {
  static const char *const faults[][2] = {
    { "\n#include \"bad.glslinc\"\n" PAINT ("vec4 (1)"),
      "bad.glslinc:2: 'nothing' : undeclared identifier" },
    { "#include \"loop.glslinc\"\n", "loop.glslinc:1: “loop.glslinc” includes itself" },
    { "#include \"absent.glslinc\"\n", ".frag:3: the included file “absent.glslinc” is missing" },
    { "uniform UBO { vec4 all[100000000]; };\n" PAINT ("all[1]"),
      ".frag:3: the block “UBO” is larger" },
    { "\n\nvec4 all[100000000];\n" PAINT ("all[int (gl_FragCoord.x)]"),
      ".frag:5: an array of 100000000 items" },
    { "uniform sampler3D fog;\n" PAINT ("texture (fog, vec3 (0))"),
      "“fog” is of a kind that cannot be run" },
    { "in vec2 uv;\n" PAINT ("uv.xyxy"), "the vertex shader has no output “uv” of this type" },
    { "buffer All { vec4 all[]; };\n" PAINT ("all[0] = vec4 (1)"), "cannot write to a buffer" },
    { "uniform sampler2D all[17];\nuniform UBO { int i; };\n" PAINT ("texture (all[i], vec2 (0))"),
      "the graphics driver refused it" },
  };
  stage_write (stage, "bad.glslinc", "// Fine.\nfloat wrong = nothing;\n");
  stage_write (stage, "loop.glslinc", "#include \"loop.glslinc\"\n");
  for (guint i = 0; i < G_N_ELEMENTS (faults); i++) {
    g_autofree char *id = g_strdup_printf ("Bad%u", i), *user = g_strdup_printf ("User%u", i);
    g_autofree char *mesh = g_strdup_printf (MESH ("Plane", "%s"), id);
    stage_add_own_material (stage, id, NULL, faults[i][0], NULL);
    stage_place (stage, user, AT (2, 0, 0), mesh);
  }
  stage_add (
      stage,
      "'Type': 'nap::ComputeShaderFromFile', 'mID': 'Compute', 'ComputeShader': 'Bad0.frag'");
  stage_add_own_material (stage, "Good", NULL, TINTED, TINT (0, 0.6, 0));
  stage_place (stage, "Wall", "", MESH ("Plane", "Good"));
  assert_color (render_middle (stage), rgb (0, 0.6, 0));
  g_assert_cmphex (stage_get_color (stage, 2, 0, 0), !=, stage_get_color (stage, -2, 0, 0));
  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    stage_assert_problem (stage, faults[i][1]);
  stage_assert_problem (stage, "Compute: a compute shader cannot run here");
}

static void test_guarded_includes (Stage *stage) {
  stage_write (stage, "one.glslinc",
               "// First.\n#ifndef ONE\n#define ONE\n#include \"two.glslinc\"\n"
               "const float one = 0.2;\n#endif\n");
  stage_write (stage, "two.glslinc",
               "#if !defined TWO\n#define TWO\n#include \"one.glslinc\"\n"
               "const float two = 0.4;\n#endif\n");
  stage_add_own_material (stage, "Own", NULL,
                          "#include \"one.glslinc\"\n" PAINT ("vec4 (one, two, 0, 1)"), NULL);
  stage_place (stage, "Wall", WIDE, MESH ("Plane", "Own"));
  assert_color (render_middle (stage), rgb (0.2, 0.4, 0));
  stage_assert_problem (stage, NULL);
}

static void test_shaders_off (Stage *stage) {
  stage_add_own_material (stage, "Own", NULL, PAINT ("vec4 (1, 0, 1, 1)"), NULL);
  stage_place (stage, "Wall", WIDE, MESH ("Plane", "Own"));
  assert_color (render_middle (stage), 0xff00ff);
  g_assert_true (dio_draw_list_has_own_shaders (stage->list));
  dio_draw_list_set_shaders_off (stage->list, TRUE);
  g_assert_cmphex (render_middle (stage) & 0xff00U, >, 0);
  g_assert_false (dio_draw_list_has_own_shaders (stage->list));
}

static guint count_hits (Stage *stage, float x, float y, DioHit *first) {
  g_autoptr (GArray) hits =
      dio_draw_list_pick (stage->list, &stage->view, 48 + 12 * x, 48 - 12 * y, 0);
  *first = hits->len > 0 ? g_array_index (hits, DioHit, 0) : (DioHit){ 0 };
  return hits->len;
}

/* The mesh lies far out of sight, and the shader brings its left half to (1…2, -1…1, 3). */
static void test_picking (Stage *stage) {
  stage_add_own_material (
      stage, "Own",
      NAP_BLOCK "in vec3 in_Position;\nout float x;\nvoid main () { x = in_Position.x;\n"
                "  gl_Position = " MVP " * vec4 (2 * in_Position + vec3 (-98, 0, 3), 1); }",
      "in float x;\nvoid main () { if (x > 0) discard; result = vec4 (0, 0, 1, 1); }", NULL);
  stage_place (stage, "Moved", AT (100, 0, 0), MESH ("Plane", "Own"));
  stage_place (stage, "Wall", WIDE, MESH ("Plane", ""));
  stage_open (stage);
  dio_draw_list_set_shape_func (stage->list, dio_offscreen_find_shapes, stage_get_offscreen ());
  const DioEntity moved = stage_find (stage, "/Moved");
  DioHit hit;
  g_assert_cmpuint (count_hits (stage, 1.5F, 0.5F, &hit), ==, 2);
  g_assert_cmpuint (hit.entity.slot, ==, moved.slot);
  g_assert_cmpfloat_with_epsilon (hit.point[2], 3, 0.01);
  g_assert_cmpuint (count_hits (stage, 2.5F, 0.5F, &hit), ==, 1);
  g_autoptr (GArray) both = dio_draw_list_pick_box (stage->list, &stage->view, 50, 20, 63, 40);
  g_autoptr (GArray) wall = dio_draw_list_pick_box (stage->list, &stage->view, 75, 20, 90, 80);
  g_assert_cmpuint (both->len, ==, 2);
  g_assert_cmpuint (wall->len, ==, 1);

  stage->options =
      (DioRenderOptions){ .selected = &moved, .n_selected = 1, .selection_color = { 1, 0, 0 } };
  stage_render (stage);
  assert_color_at (stage, 1.5F, 0, 0, 0x0000ff);
  assert_color (get_pixel (stage->picture, 72, 48), 0xff0000);
  g_assert_false (colors_match (get_pixel (stage->picture, 84, 48), 0xff0000));
}

static void test_sky_box (Stage *stage) {
  /* The upper row is the sky. The lower one has -X at its ends, then -Z, +X and +Z. */
  guint32 pixels[8][16];
  for (guint i = 0; i < 8 * 16; i++)
    pixels[i / 16][i % 16] =
        i < 32 ? 0xffffffff
               : (guint32[]){ 0x000000ff, 0xff0000ff, 0x00ff00ff, 0x0000ffff }[(i + 2) % 16 / 4];
  stage_add_image (stage, "Around", 16, 8, pixels[0]);
  stage_add (stage, "'Type': 'nap::CubeMapFromFile', 'mID': 'Cube', 'ImagePath': 'Around.png', "
                    "'Width': 32, 'Height': 32, 'Format': 'RGBA8'");
  stage_place (
      stage, "Sky", "",
      "'Type': 'nap::RenderSkyBoxComponent', 'CubeTexture': 'Cube', 'Color': " VALUES (1, 0.5, 1));
  const float eyes[][3] = { { 0, 0, 5 }, { -5, 0, 0 }, { 0, 0, -5 }, { 0.1F, -5, 0 } };
  for (guint i = 0; i < G_N_ELEMENTS (eyes); i++) {
    stage_look_from (stage, eyes[i][0], eyes[i][1], eyes[i][2]);
    assert_color (render_middle (stage),
                  ((guint32[]){ 0xff0000, 0x008000, 0x0000ff, 0xff80ff })[i]);
  }
  DioHit hit;
  g_assert_cmpuint (count_hits (stage, 0, 0, &hit), ==, 0);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  stage_add_test ("/shaders/uniforms", test_uniforms);
  stage_add_test ("/shaders/matrices", test_matrices);
  stage_add_test ("/shaders/samplers", test_samplers);
  stage_add_test ("/shaders/sampler-arrays", test_sampler_arrays);
  stage_add_test ("/shaders/constants-and-buffers", test_constants_and_buffers);
  stage_add_test ("/shaders/streams", test_streams);
  stage_add_test ("/shaders/blending", test_blending);
  stage_add_test ("/shaders/lights", test_lights);
  stage_add_test ("/shaders/shadows", test_shadows);
  stage_add_test ("/shaders/includes", test_includes);
  stage_add_test ("/shaders/preview-values", test_preview_values);
  stage_add_test ("/shaders/driven-uniforms", test_driven_uniforms);
  stage_add_test ("/shaders/misfits", test_misfits);
  stage_add_test ("/shaders/bad-shaders", test_bad_shaders);
  stage_add_test ("/shaders/guarded-includes", test_guarded_includes);
  stage_add_test ("/shaders/shaders-off", test_shaders_off);
  stage_add_test ("/shaders/picking", test_picking);
  stage_add_test ("/shaders/sky-box", test_sky_box);
  return stage_run_tests ();
}
