/* Batching, culling, depth, blending, materials and the editor's marks, in pixels. */
#include "stage.h"

#define FLAT "'Unlit': true"

static void add_flat (Stage *stage) {
  stage_darken (stage, "0");
  stage_add_material (stage, "Flat", FLAT);
}

static void test_front_color (Stage *stage) {
  add_flat (stage);
  stage_add_material (stage, "Rust", FLAT ", 'BaseColor': " VALUES (0.8, 0.4, 0.2));
  stage_place (stage, "Near", AT (0, 0, 1), MESH ("Box", "Rust"));
  stage_place (stage, "Far", AT (1, 0, -1) SCALED (3, 3, 1),
               MESH ("Box", "Flat") COLORED (0, 0, 1, 1));
  stage_place (stage, "Off", AT (0, 0, 3), MESH ("Box", "Flat") ", 'Visible': false");
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, 0xCC6633);
  assert_color_at (stage, 2, 1, 0, 0x0000FF);
  assert_color_at (stage, -2, 1, 0, 0x000000);
  stage_set (stage, "NearPose", "Properties/Translate/z", "-3");
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, 0x0000FF);
}

static void test_batches (Stage *stage) {
  add_flat (stage);
  stage_add_material (stage, "Green", FLAT ", 'BaseColor': " VALUES (0, 1, 0));
  for (int i = 0; i < 300; i++) {
    g_autofree char *id = g_strdup_printf ("Box%d", i);
    g_autofree char *pose = g_strdup_printf ("'Translate': {'x': %d, 'y': %d, 'z': %d}",
                                             i % 3 * 2 - 2, i / 3 % 2 * 2, -i / 6);
    stage_place (stage, id, pose, MESH ("Box", "Green"));
  }
  stage_place (stage, "Round", AT (0, -2, 0), MESH ("Ball", "Green"));
  stage_place (stage, "Aside", AT (40, 0, 0), MESH ("Box", "Green"));
  stage_place (stage, "Behind", AT (0, 0, 20), MESH ("Plane", "Flat"));
  stage_render (stage);
  const DioInstance ball =
      dio_scene_find_resource (stage->scene, dio_document_find (stage->document, "Ball"));
  g_assert_cmpuint (stage->stats.draw_calls, ==, 2);
  g_assert_cmpuint (stage->stats.instances, ==, 301);
  g_assert_cmpuint (stage->stats.culled, ==, 2);
  g_assert_cmpuint (stage->stats.triangles, ==,
                    300 * 12 + dio_instance_get_mesh (stage->scene, ball)->n_indices / 3);

  stage_render (stage);
  g_assert_cmpuint (stage->stats.uploaded, ==, 0);
  DioPose pose = DIO_POSE_IDENTITY;
  pose.translation[1] = 3.25F;
  dio_entity_set_pose (stage->scene, stage_find (stage, "/Box100"), &pose);
  dio_scene_step (stage->scene, 0);
  stage_render (stage);
  assert_color_at (stage, 0, 3.25F, 0, 0x00FF00);
  g_assert_cmpuint (stage->stats.uploaded, ==, 64);
}

static void test_own_color (Stage *stage) {
  stage_darken (stage, "0");
  stage_add_material (stage, "Green", FLAT ", 'BaseColor': " VALUES (0, 1, 0));
  stage_place (stage, "Left", AT (-2, 0, 0), MESH ("Box", "Green"));
  stage_place (stage, "Right", AT (2, 0, 0), MESH ("Box", "Green"));
  stage_render (stage);
  stage_set (stage, "RightPart", "Color", VALUES (1.0, 0.0, 0.2, 1.0));
  stage_render (stage);
  assert_color_at (stage, -2, 0, 0, 0x00FF00);
  assert_color_at (stage, 2, 0, 0, 0xFF0033);
  g_assert_cmpuint (stage->stats.draw_calls, ==, 1);
}

static void test_driven_white (Stage *stage) {
  stage_darken (stage, "0");
  stage_add_material (stage, "Green", FLAT ", 'BaseColor': " VALUES (0, 1, 0));
  stage_place (stage, "Bound", AT (-2, 0, 0), MESH ("Box", "Green"));
  stage_place (stage, "Set", AT (0, 0, 0), MESH ("Box", "Green"));
  stage_place (stage, "Cleared", AT (2, 0, 0), MESH ("Box", "Green") COLORED (1, 0, 0, 1));
  stage_place (
      stage, "Fader", AT (0, 0, 0),
      "'Type': 'dio::BindingComponent', 'Signal': '/a', 'Component': '../Bound/BoundPart', "
      "'Property': 'Color'");
  stage_place (stage, "Pad", AT (0, 0, 0),
               "'Type': 'dio::TriggerComponent', 'Entities': ['../Set'], 'OnEnter': ["
               "{'Type': 'dio::SetAction', 'mID': 'Whiten', 'Component': '../Set/SetPart', "
               "'Property': 'Color', 'Value': '#ffffff'}, "
               "{'Type': 'dio::SetAction', 'mID': 'Clear', 'Component': '../Cleared/ClearedPart', "
               "'Property': 'Color', 'Value': '{}'}]");
  stage_open (stage);
  dio_scene_step (stage->scene, 0.1);
  dio_scene_publish (stage->scene, (DioInstance){ 0 }, "/a", (const double[]){ 1 }, 1, NULL);
  dio_scene_step (stage->scene, 0.1);
  stage_render (stage);
  assert_color_at (stage, -2, 0, 0, 0xFFFFFF);
  assert_color_at (stage, 0, 0, 0, 0xFFFFFF);
  assert_color_at (stage, 2, 0, 0, 0x00FF00);
}

static void test_sorted_transparency (Stage *stage) {
  add_flat (stage);
  stage_place (stage, "Red", AT (0, 0, 1), MESH ("Plane", "Flat") COLORED (1, 0, 0, 0.5));
  stage_place (stage, "Blue", AT (0, 0, -1), MESH ("Plane", "Flat") COLORED (0, 0, 1, 0.5));
  stage_add_material (stage, "Glow",
                      FLAT ", 'Blend': 'Additive', 'BaseColor': " VALUES (0, 0.4, 0));
  stage_place (stage, "Wall", AT (2, 0, 0), MESH ("Plane", "Flat") COLORED (0.6, 0.2, 0, 1));
  stage_place (stage, "Halo", AT (2, 0, 1), MESH ("Plane", "Glow"));
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, 0x800040);
  assert_color_at (stage, 2, 0, 0, 0x999900);
  stage_look_from (stage, 0, 0, -6);
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, 0x400080);
}

static void test_sides (Stage *stage) {
  add_flat (stage);
  stage_add_material (stage, "Both", FLAT ", 'TwoSided': true");
  stage_add (stage, "'Type': 'nap::PlaneMesh', 'mID': 'Card', 'CullMode': 'Back'");
  stage_place (stage, "Front", AT (-3, 0, 0), MESH ("Card", "Flat"));
  stage_place (stage, "Back", AT (-1, 0, 0) TURNED (0, 180, 0), MESH ("Card", "Flat"));
  stage_place (stage, "Either", AT (1, 0, 0) TURNED (0, 180, 0), MESH ("Card", "Both"));
  stage_place (stage, "MirroredFront", AT (-3, 2, 0) SCALED (-1, 1, 1), MESH ("Card", "Flat"));
  stage_place (stage, "MirroredBack", AT (-1, 2, 0) SCALED (1, 1, -1), MESH ("Card", "Flat"));
  stage_render (stage);
  assert_color_at (stage, -3, 0, 0, 0xFFFFFF);
  assert_color_at (stage, -1, 0, 0, 0x000000);
  assert_color_at (stage, 1, 0, 0, 0xFFFFFF);
  assert_color_at (stage, -3, 2, 0, 0xFFFFFF);
  assert_color_at (stage, -1, 2, 0, 0x000000);
}

static void test_antialiasing (Stage *stage) {
  add_flat (stage);
  stage_place (stage, "Tilted", AT (0, 0, 0) TURNED (0, 0, 20) SCALED (4, 4, 1),
               MESH ("Plane", "Flat"));
  stage_render (stage);
  g_assert_cmpuint (count_pixels (stage->picture, 0x808080), >, 20);
  stage->options.no_antialiasing = TRUE;
  stage_render (stage);
  g_assert_cmpuint (count_pixels (stage->picture, 0) + count_pixels (stage->picture, 0xFFFFFF), ==,
                    SIDE * SIDE);
}

static void test_texture (Stage *stage) {
  stage_darken (stage, "0");
  stage_add_image (stage, "Quarters", 2, 2,
                   (const guint32[]){ 0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFFFFFF00 });
  stage_add_material (stage, "Holed",
                      FLAT ", 'BaseColorTexture': 'Quarters', 'Filter': 'Nearest', 'Blend': "
                           "'Cutout', 'Tiling': {'x': 2}");
  stage_place (stage, "Sheet", AT (0, 0, 0) SCALED (8, 8, 1), MESH ("Plane", "Holed"));
  stage_render (stage);
  assert_color_at (stage, -3, 2, 0, 0xFF0000);
  assert_color_at (stage, -1, 2, 0, 0x00FF00);
  assert_color_at (stage, 1, 2, 0, 0xFF0000);
  assert_color_at (stage, -3, -2, 0, 0x0000FF);
  assert_color_at (stage, -1, -2, 0, 0x000000);
}

#define UNIFORMS(list)                                                                             \
  "'Uniforms': [{'Type': 'nap::UniformStruct', 'Name': 'UBO', 'Uniforms': [" list "]}]"
#define VEC3(name, x, y, z)                                                                        \
  "{'Type': 'nap::UniformVec3', 'Name': '" name "', 'Value': " XYZ (x, y, z) "}"

static void test_nap_material (Stage *stage) {
  stage_darken (stage, "0");
  stage_add_image (stage, "Teal", 1, 1, (const guint32[]){ 0x008080FF });
  stage_add (stage, "'Type': 'nap::ConstantShader', 'mID': 'Constant'");
  stage_add (stage, "'Type': 'nap::TextureShader', 'mID': 'Textured'");
  stage_add (stage, "'Type': 'nap::PlaneMesh', 'mID': 'Yellow'" COLORED (1, 1, 0, 1));
  stage_add (stage, "'Type': 'nap::Material', 'mID': 'Bare', 'Shader': 'Constant'");
  stage_add (stage, "'Type': 'nap::Material', 'mID': 'Blue', 'Shader': 'Constant', " UNIFORMS (
                        VEC3 ("rimColor", 1, 0, 0) ", " VEC3 ("color", 0, 0, 1)));
  stage_add (stage, "'Type': 'nap::Material', 'mID': 'Printed', 'Shader': 'Textured', 'Samplers': "
                    "[{'Type': 'nap::Sampler2D', 'Name': 'colorTexture', 'Texture': 'Teal'}]");
  stage_place (stage, "ByMesh", AT (-3, 0, 0), MESH ("Yellow", "Bare"));
  stage_place (stage, "ByMaterial", AT (-1, 0, 0), MESH ("Yellow", "Blue"));
  stage_place (stage, "ByTexture", AT (1, 0, 0), MESH ("Plane", "Printed"));
  stage_place (
      stage, "ByInstance", AT (3, 0, 0),
      "'Type': 'nap::RenderableMeshComponent', 'Mesh': 'Plane', 'MaterialInstance': "
      "{'Material': 'Blue', 'BlendMode': 'AlphaBlend', " UNIFORMS (VEC3 (
          "color", 0, 1, 0) ", {'Type': 'nap::UniformFloat', 'Name': 'alpha', 'Value': 0.5}") "}");
  stage_render (stage);
  /* NAP's constant shader takes no colors from the mesh. */
  assert_color_at (stage, -3, 0, 0, 0xFFFFFF);
  assert_color_at (stage, -1, 0, 0, 0x0000FF);
  assert_color_at (stage, 1, 0, 0, 0x008080);
  assert_color_at (stage, 3, 0, 0, 0x008000);
}

static void test_nap_cutout (Stage *stage) {
  stage_darken (stage, "1");
  stage_add_image (stage, "Hole", 1, 1, (const guint32[]){ 0xFFFFFF00 });
  stage_add (stage, "'Type': 'nap::TextureShader', 'mID': 'BuiltIn'");
  stage_add (stage, "'Type': 'nap::ShaderFromFile', 'mID': 'Own'");
#define SAMPLERS                                                                                   \
  "'Samplers': [{'Type': 'nap::Sampler2D', 'Name': 'colorTexture', 'Texture': 'Hole'}]"
  stage_add (stage, "'Type': 'nap::Material', 'mID': 'Whole', 'Shader': 'BuiltIn', " SAMPLERS);
  stage_add (stage, "'Type': 'nap::Material', 'mID': 'Cut', 'Shader': 'Own', " SAMPLERS);
  stage_place (stage, "Left", AT (-2, 0, 0), MESH ("Plane", "Whole"));
  stage_place (stage, "Right", AT (2, 0, 0), MESH ("Plane", "Cut"));
  stage_render (stage);
  assert_color_at (stage, -2, 0, 0, 0xFFFFFF);
  assert_color_at (stage, 2, 0, 0, 0x000000);
}

static void test_stand_ins (Stage *stage) {
  stage_darken (stage, "0");
  stage_add (stage, "'Type': 'app::CloudMesh', 'mID': 'Cloud'");
  stage_add (stage, "'Type': 'nap::ImageFromFile', 'mID': 'Lost', 'ImagePath': 'lost.png'");
  stage_add_material (stage, "Torn", FLAT ", 'BaseColorTexture': 'Lost'");
  stage_place (stage, "Unknown", AT (-2, 0, 0), MESH ("Cloud", ""));
  stage_place (stage, "Bare", AT (2, 0, 0) SCALED (4, 4, 1), MESH ("Plane", "Torn"));
  stage_render (stage);
  g_assert_cmphex (stage_get_color (stage, -2, 0, 0), !=, 0);
  g_assert_cmpuint (count_pixels (stage->picture, get_pixel (dio_image_get_stand_in (), 0, 0)), >,
                    200);
}

static void test_lines (Stage *stage) {
  add_flat (stage);
  stage_add (stage, "'Type': 'nap::Line', 'mID': 'Stroke', 'Start': " XYZ (
                        -9, 0, 0) ", 'End': " XYZ (9, 0, 0));
  stage_add (stage, "'Type': 'nap::PlaneMesh', 'mID': 'Wire', 'PolygonMode': 'Line'");
  stage_add (stage, "'Type': 'nap::GnomonMesh', 'mID': 'Axes'");
  stage_place (stage, "Rule", AT (0, 3, 0),
               MESH ("Stroke", "") COLORED (1, 1, 0, 1) ", 'LineWidth': 4");
  stage_place (stage, "Cage", AT (-2, -2, 0) SCALED (2.05, 2.05, 1), MESH ("Wire", "Flat"));
  stage_place (stage, "Origin", AT (1, -2, 0) SCALED (2, 2, 2),
               "'Type': 'nap::RenderGnomonComponent', 'Gnomon': 'Axes', 'LineWidth': 4");
  stage_render (stage);
  g_assert_cmpuint (count_pixels (stage->picture, 0xFFFF00), ==, 4 * SIDE);
  assert_color_at (stage, -1.5F, -2, 0, 0x000000);
  g_assert_cmphex (stage_get_color (stage, -3.04F, -2, 0), !=, 0);
  assert_color_at (stage, 2, -2, 0, 0xFF0000);
  assert_color_at (stage, 1, -1, 0, 0x00FF00);

  /* One end is behind the camera. */
  stage_set (stage, "RulePose", "Properties", "{" AT (0, -1, 0) TURNED (0, 90, 0) "}");
  stage_look_from (stage, 0, 0, 5);
  stage_render (stage);
  assert_color_at (stage, 0, -1, 3, 0xFFFF00);
  assert_color_at (stage, 0, 1, 3, 0x000000);
}

static gboolean is_entity (DioScene *scene, DioEntity entity, gpointer wanted) {
  return DIO_HANDLE_EQUAL (entity, *(const DioEntity *) wanted);
}

static void test_editor_marks (Stage *stage) {
  add_flat (stage);
  stage_place (stage, "Left", AT (-2, 0, 0) SCALED (2, 2, 2), MESH ("Box", "Flat"));
  stage_place (stage, "Right", AT (2, 0, 0) SCALED (2, 2, 2), MESH ("Box", "Flat"));
  stage_open (stage);
  DioEntity left = stage_find (stage, "/Left"), right = stage_find (stage, "/Right");
  stage->options =
      (DioRenderOptions){ .selected = &left, .n_selected = 1, .selection_color = { 1, 0, 0 } };
  stage_render (stage);
  assert_color_at (stage, -2, 0, 0, 0xFFFFFF);
  assert_color_at (stage, -3.04F, 0, 0, 0xFF0000);
  assert_color_at (stage, -3.5F, 0, 0, 0x000000);
  assert_color_at (stage, 3.04F, 0, 0, 0x000000);

  stage->options = (DioRenderOptions){
    .hovered = right, .hover_color = { 0, 0, 1 }, .is_dimmed = is_entity, .user_data = &left
  };
  stage_render (stage);
  assert_color_at (stage, 3.04F, 0, 0, 0x0000FF);
  g_assert_cmphex (stage_get_color (stage, 2, 0, 0), >, 0xB00000);
  g_assert_cmphex (stage_get_color (stage, -2, 0, 0), <, 0x600000);

  stage->options = (DioRenderOptions){ 0 };
  dio_draw_list_set_hidden_func (stage->list, is_entity, &right);
  stage_render (stage);
  assert_color_at (stage, -2, 0, 0, 0xFFFFFF);
  assert_color_at (stage, 2, 0, 0, 0x000000);
}

static void test_grid (Stage *stage) {
  add_flat (stage);
  stage_place (stage, "Block", AT (2, 0, 0), MESH ("Box", "Flat"));
  stage->options.grid = DIO_GRID_XY;
  stage_render (stage);
  const guint32 x_axis = stage_get_color (stage, -2.5F, 0, 0);
  g_assert_cmpuint (x_axis >> 16U, >, 2 * (x_axis & 255U));
  g_assert_cmphex (stage_get_color (stage, -2, 2.5F, 0), !=, 0);
  assert_color_at (stage, -2.5F, 2.5F, 0, 0x000000);
  assert_color_at (stage, 2, 0, 0, 0xFFFFFF);
}

static void test_background (Stage *stage) {
  stage_add_material (stage, "Flat", FLAT);
  stage_place (
      stage, "Day", "",
      "'Type': 'dio::EnvironmentComponent', 'Fog': 0.0693147, 'SkyColor': " VALUES (
          0, 0, 1) ", 'HorizonColor': " VALUES (1, 0, 0) ", 'GroundColor': " VALUES (0, 1, 0));
  stage_darken (stage, "0");
  stage_place (stage, "Sign", AT (0, 0, 0), MESH ("Plane", "Flat"));
  stage_render (stage);
  assert_color_at (stage, 3, 3, 0, 0xFF0000);
  stage_look_from (stage, 0, 0, 10);
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, 0xFF8080);
  stage_look_from (stage, 0, -10, 0.01F);
  stage_render (stage);
  assert_color_at (stage, 1, 0, 1, 0x0000FF);
  stage_look_from (stage, 0, 10, 0);
  stage_render (stage);
  assert_color_at (stage, 1, 0, 1, 0x00FF00);
}

static void test_degenerate (Stage *stage) {
  add_flat (stage);
  stage_place (stage, "Nothing", AT (0, 0, 0) SCALED (0, 0, 0), MESH ("Box", ""));
  stage_place (stage, "Huge", AT (3e38, 0, 0) SCALED (3e38, 3e38, 3e38), MESH ("Box", ""));
  stage_place (stage, "Pressed", AT (2, 0, 0) SCALED (1, 1, 0), MESH ("Box", ""));
  stage_render (stage);
  g_assert_cmphex (stage_get_color (stage, 2, 0, 0), >, 0x800000);
  assert_color_at (stage, -2, 0, 0, 0x000000);

  g_autoptr (GError) error = NULL;
  stage->view.width = stage->view.height = 16000;
  g_assert_null (
      dio_offscreen_render (stage_get_offscreen (), stage->list, &stage->view, NULL, NULL, &error));
  g_assert_error (error, DIO_ERROR, DIO_ERROR_LIMIT);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  stage_add_test ("/meshes/front-color", test_front_color);
  stage_add_test ("/meshes/batches", test_batches);
  stage_add_test ("/meshes/own-color", test_own_color);
  stage_add_test ("/meshes/driven-white", test_driven_white);
  stage_add_test ("/meshes/sorted-transparency", test_sorted_transparency);
  stage_add_test ("/meshes/sides", test_sides);
  stage_add_test ("/meshes/antialiasing", test_antialiasing);
  stage_add_test ("/meshes/texture", test_texture);
  stage_add_test ("/meshes/nap-material", test_nap_material);
  stage_add_test ("/meshes/nap-cutout", test_nap_cutout);
  stage_add_test ("/meshes/stand-ins", test_stand_ins);
  stage_add_test ("/meshes/lines", test_lines);
  stage_add_test ("/meshes/editor-marks", test_editor_marks);
  stage_add_test ("/meshes/grid", test_grid);
  stage_add_test ("/meshes/background", test_background);
  stage_add_test ("/meshes/degenerate", test_degenerate);
  return stage_run_tests ();
}
