/* Reading glTF, against numbers that are worked out from its specification. */
#include "../support/gltf-sketch.h"
#include "draco-sample.h"
#include "sample-models.h"

#define TRIANGLE "'POSITION': <f3 0 0 0  1 0 0  0 1 0>"
#define MESH(primitive) "'meshes': [{'name': 'Shape', 'primitives': [{" primitive "}]}]"
#define PLAIN_MESH MESH ("'attributes': {" TRIANGLE "}")

/* Takes the text. */
static const char *write_text (Fixture *fixture, char *text) {
  static guint number;
  g_autofree char *name = g_strdup_printf ("sketch%u.gltf", number++);
  const char *path = fixture_write (fixture, name, text);
  g_free (text);
  return path;
}

#define LOAD(...) load_model (write_text (fixture, expand_gltf (__VA_ARGS__)))
#define assert_sketch_refused(reason, ...)                                                         \
  assert_refused (write_text (fixture, expand_gltf (__VA_ARGS__)), DIO_ERROR_INVALID, reason)

static const DioVertex *get_corner (const DioModel *model, guint index) {
  const DioMesh *mesh = model->parts[0].mesh;
  g_assert_cmpuint (index, <, mesh->n_indices);
  return &mesh->vertices[mesh->indices[index]];
}

static void test_integers (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) model = LOAD (
      ONE_NODE MESH ("'attributes': {'POSITION': <h3 -300 0 0  1 0 0  0 1 0>, 'NORMAL': <b3n -128 "
                     "0 0  0 127 0  0 0 127>, "
                     "'TEXCOORD_0': <H2n 65535 13107  0 0  0 0>, 'TEXCOORD_1': <B2 3 2  0 0  0 0>, "
                     "'COLOR_0': <B3n 255 55 0  0 0 0  0 0 0>, 'TANGENT': <h4n 0 32767 0 -32768  1 "
                     "0 0 1  1 0 0 1>}, "
                     "'indices': <B1 0 1 2>"));
  const DioVertex *first = get_corner (model, 0);
  assert_vector (first->position, -300, 0, 0);
  assert_vector (first->normal, -1, 0, 0);
  assert_numbers (first->uv, 1, 0.8F);
  assert_numbers (first->color, 1, 0.50178F, 0, 1);
  assert_numbers (get_stream (model, "UV1"), 3, -1);
  assert_numbers (get_stream (model, "Tangent"), 0, 1, 0, -1);
}

#define FLOATS "'componentType': 5126, 'count': 3, 'type': 'VEC3'"
#define SPARSE(count)                                                                              \
  "'sparse': {'count': " #count                                                                    \
  ", 'indices': {'bufferView': 1, 'componentType': 5125}, 'values': {'bufferView': 2}}"
#define RAW_FILE                                                                                   \
  ONE_NODE MESH (                                                                                  \
      "'attributes': {'POSITION': 0}") ", 'accessors': [{" FLOATS ", %s}], "                       \
                                       "'bufferViews': [{'buffer': 0, 'byteOffset': 4, "           \
                                       "'byteLength': 48, 'byteStride': 16}, "                     \
                                       "{'buffer': 0, 'byteOffset': 52, 'byteLength': 8}, "        \
                                       "{'buffer': 0, 'byteOffset': 60, 'byteLength': 24}], "      \
                                       "'buffers': [{'byteLength': 84, 'uri': '%s'}]"

static const struct {
  float before, strided[12];
  guint32 places[2];
  float others[6];
} raw = { 99, { 99, 1, 2, 3, 99, 4, 5, 6, 99, 7, 8, 0 }, { 1, 2 }, { 10, 0, 0, 0, 20, 0 } };

static void test_layouts (Fixture *fixture, gconstpointer data) {
  fixture_write_bytes (fixture, "raw.bin", &raw, sizeof raw);
  g_autoptr (DioModel) strided = LOAD (RAW_FILE, "'bufferView': 0, 'byteOffset': 4", "raw.bin");
  assert_vector (get_corner (strided, 1)->position, 4, 5, 6);
  g_autoptr (DioModel) patched =
      LOAD (RAW_FILE, "'bufferView': 0, 'byteOffset': 4, " SPARSE (1), "raw.bin");
  assert_vector (get_corner (patched, 1)->position, 10, 0, 0);
  assert_vector (get_corner (patched, 2)->position, 7, 8, 0);
  g_autoptr (DioModel) bare = LOAD (RAW_FILE, SPARSE (2), "raw.bin");
  assert_vector (get_corner (bare, 0)->position, 0, 0, 0);
  assert_vector (get_corner (bare, 2)->position, 0, 20, 0);
  assert_sketch_refused ("/accessors/0: It reaches past", RAW_FILE,
                         "'bufferView': 0, 'byteOffset': 8", "raw.bin");
  assert_sketch_refused ("/accessors/0/sparse/indices: It reaches past", RAW_FILE, SPARSE (3),
                         "raw.bin");
  assert_sketch_refused ("/accessors/0/bufferView: It names", RAW_FILE, "'bufferView': 3",
                         "raw.bin");
}

static void test_uris (Fixture *fixture, gconstpointer data) {
  const char *path = fixture_write_bytes (fixture, "d\xC3\xA9 j+a/100%.bin", &raw, sizeof raw);
  g_autofree char *absolute = g_filename_to_uri (path, NULL, NULL);
  g_autofree char *base64 = g_base64_encode ((const guchar *) &raw, sizeof raw);
  g_autofree char *escaped = g_uri_escape_bytes ((const guint8 *) &raw, sizeof raw, NULL);
  g_autofree char *typed =
      g_strconcat ("data:application/gltf-buffer;charset=utf-8;base64,", base64, NULL);
  g_autofree char *untyped = g_strconcat ("DATA:;base64,", base64, NULL);
  g_autofree char *plain = g_strconcat ("data:,", escaped, NULL);
  const char *const uris[] = { "d%C3%A9%20j+a/100%25.bin",
                               "./d\xC3\xA9 j+a/100%.bin",
                               "d\xC3\xA9 j+a\\\\100%.bin",
                               absolute,
                               typed,
                               untyped,
                               plain };
  for (gsize i = 0; i < G_N_ELEMENTS (uris); i++) {
    g_autoptr (DioModel) model = LOAD (RAW_FILE, SPARSE (2), uris[i]);
    assert_vector (get_corner (model, 2)->position, 0, 20, 0);
  }
  assert_sketch_refused ("/buffers/0/uri: The file", RAW_FILE, SPARSE (2), "gone.bin");
  assert_sketch_refused ("/bufferViews/1: It reaches past", RAW_FILE, SPARSE (2),
                         "data:;base64,AAA");
}

/* Vertex n lies at x = n. */
static void test_modes (Fixture *fixture, gconstpointer data) {
  static const char *const corners[] = { "0123", "0123",   "01122330", "011223",
                                         "012",  "012132", "120230" };
  static const DioPrimitive kinds[] = { DIO_PRIMITIVE_POINTS, DIO_PRIMITIVE_LINES,
                                        DIO_PRIMITIVE_LINES, DIO_PRIMITIVE_LINES };
  for (guint mode = 0; mode < G_N_ELEMENTS (corners); mode++) {
    g_autoptr (DioModel) model = LOAD (
        ONE_NODE MESH ("'attributes': {'POSITION': <f3 0 0 0  1 1 0  2 0 0  3 1 0>}, 'mode': %u"),
        mode);
    g_assert_cmpint (model->parts[0].mesh->primitive, ==,
                     mode < 4 ? kinds[mode] : DIO_PRIMITIVE_TRIANGLES);
    g_assert_cmpuint (model->parts[0].mesh->n_indices, ==, strlen (corners[mode]));
    for (guint i = 0; corners[mode][i] != '\0'; i++)
      g_assert_cmpfloat (get_corner (model, i)->position[0], ==, corners[mode][i] - '0');
  }
}

#define DRACO_FILE                                                                                 \
  ONE_NODE MESH (                                                                                  \
      "'attributes': {'POSITION': 0, 'COLOR_0': 1}, 'extensions': {'KHR_draco_mesh_compression': " \
      "{'bufferView': 0, 'attributes': {'POSITION': 0, 'COLOR_0': 1}}}") ", "                      \
                                                                         "'extensionsRequired': "  \
                                                                         "['KHR_draco_mesh_"       \
                                                                         "compression'], "         \
                                                                         "'accessors': [{" FLOATS  \
                                                                         "}, {'componentType': "   \
                                                                         "5121, 'normalized': "    \
                                                                         "true, 'count': 3, "      \
                                                                         "'type': 'VEC3'}], "      \
                                                                         "'bufferViews': "         \
                                                                         "[{'buffer': 0, "         \
                                                                         "'byteLength': %u}], "    \
                                                                         "'buffers': [{'uri': "    \
                                                                         "'packed.bin'}]"

static void test_draco (Fixture *fixture, gconstpointer data) {
  g_autoptr (GBytes) packed = make_draco_triangle ();
  const guint size = g_bytes_get_size (packed);
  fixture_write_bytes (fixture, "packed.bin", g_bytes_get_data (packed, NULL), size);
  g_autoptr (DioModel) model = LOAD (DRACO_FILE, size);
  assert_vector (model->parts[0].mesh->bounds.max, 2, 3, 0);
  assert_vector (get_corner (model, 0)->normal, 0, 0, 1);
  assert_numbers (get_corner (model, 1)->color, 1, 0, 0.50178F, 1);
  assert_sketch_refused ("compressed mesh is damaged", DRACO_FILE, size / 2);
}

#define BIND "1 0 0 0  0 1 0 0  0 0 1 0  0 -2 0 1"
#define SKINNED(joints, weights, skin)                                                             \
  "'scenes': [{'nodes': [0, 1]}], 'nodes': [{'name': 'Body', 'mesh': 0, 'skin': 0}, "              \
  "{'name': 'Hip', 'children': [2]}, {'name': 'Knee', 'translation': [0, 2, 0]}], 'skins': "       \
  "[{" skin "}], " MESH ("'attributes': {" TRIANGLE ", 'JOINTS_0': <B4 " joints                    \
                         "  0 0 0 0  0 0 0 0>, 'WEIGHTS_0': <f4 " weights "  1 0 0 0  0 0 0 0>}")

static void test_skin (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) model =
      LOAD (SKINNED ("0 1 77 0", "0.5 1.5 0 0",
                     "'joints': [2, 1], 'inverseBindMatrices': <f16 " BIND " " BIND ">"));
  const DioModelSkin *skin = model->nodes[1].skin;
  g_assert_true (skin == model->skins && skin->n_joints == 2);
  g_assert_cmpstr (model->nodes[skin->joints[0]].name, ==, "Knee");
  assert_vector (skin->inverse_binds + 12, 0, -2, 0);
  assert_numbers (get_stream (model, "Joints0"), 1, 0, 0, 0);
  assert_numbers (get_stream (model, "Weights0"), 0.75F, 0.25F, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
  g_autoptr (DioModel) unbound = LOAD (SKINNED ("0 0 0 0", "1 0 0 0", "'joints': [2]"));
  assert_numbers (unbound->skins[0].inverse_binds + 8, 0, 0, 1, 0, 0, 0, 0, 1);

  assert_sketch_refused ("/nodes/0/skin: The mesh",
                         SKINNED ("2 0 0 0", "1 0 0 0", "'joints': [1, 2]"));
  assert_sketch_refused ("weight that is negative",
                         SKINNED ("0 1 0 0", "2 -1 0 0", "'joints': [1, 2]"));
  assert_sketch_refused ("weight that is negative",
                         SKINNED ("0 1 0 0", "nan 1 0 0", "'joints': [1, 2]"));
  assert_sketch_refused ("/skins/0/joints/1", SKINNED ("0 0 0 0", "1 0 0 0", "'joints': [1, 3]"));
  assert_sketch_refused (
      "/skins/0/inverseBindMatrices",
      SKINNED ("0 0 0 0", "1 0 0 0", "'joints': [1, 2], 'inverseBindMatrices': <f16 " BIND ">"));
  assert_sketch_refused (
      "bind matrix",
      SKINNED ("0 0 0 0", "1 0 0 0",
               "'joints': [1], 'inverseBindMatrices': <f16 inf 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1>"));
}

#define MOVING(path, sampler)                                                                      \
  "'scenes': [{'nodes': [0]}], 'nodes': [{'name': 'Face', 'mesh': 0, 'weights': [0.25, 1]}], "     \
  "'meshes': [{'weights': [0, 0], 'extras': {'targetNames': ['Smile']}, 'primitives': "            \
  "[{'attributes': {" TRIANGLE "}, "                                                               \
  "'targets': [{'POSITION': <f3 0 0 0  0 0 5  0 0 0>}, {'NORMAL': <f3 1 0 0  0 0 0  0 0 "          \
  "0>}]}]}], "                                                                                     \
  "'animations': [{'name': 'Act', 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': "      \
  "'" path "'}}], 'samplers': [{" sampler "}]}]"

static void test_morphs (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) model = LOAD (
      MOVING ("weights", "'input': <f1 0 2>, 'output': <B1n 0 255 51 0>, 'interpolation': 'STEP'"));
  /* What moves is not the root, although it is the only node. */
  const DioModelMorphs *morphs = model->nodes[1].morphs;
  g_assert_cmpstrv (morphs->names, ((const char *[]){ "Smile", "Target 2", NULL }));
  assert_numbers (morphs->weights, 0.25F, 1);
  assert_numbers (get_stream (model, "Morph0Position"), 0, 0, 0, 0, 0, 5);
  assert_numbers (get_stream (model, "Morph1Normal"), 1, 0, 0);
  const DioModelChannel *channel = dio_model_find_clip (model, "Act")->channels;
  g_assert_true (channel->node == 1 && channel->width == 2 &&
                 channel->interpolation == DIO_MODEL_STEP);
  assert_numbers (channel->values, 0, 1, 0.2F, 0);
}

static void test_clips (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) cubic =
      LOAD (MOVING ("rotation", "'input': <f1 1.5>, 'output': <f4 7 0 0 0  0 3 0 4  0 0 9 0>, "
                                "'interpolation': 'CUBICSPLINE'"));
  g_assert_cmpfloat (cubic->clips[0].duration, ==, 1.5);
  assert_numbers (cubic->clips[0].channels[0].values, 7, 0, 0, 0, 0, 0.6F, 0, 0.8F, 0, 0, 9, 0);
  g_autoptr (DioModel) early =
      LOAD (MOVING ("scale", "'input': <f1 -1 1 1>, 'output': <f3 1 1 1  2 2 2  3 3 3>"));
  const float *times = early->clips[0].channels[0].times;
  assert_numbers (times, 0, 2, 2);
  g_assert_cmpfloat (times[2], >, times[1]);
  assert_omission (early, "negative times");

  assert_sketch_refused ("out of order",
                         MOVING ("scale", "'input': <f1 1 0>, 'output': <f3 1 1 1  2 2 2>"));
  assert_sketch_refused ("out of order",
                         MOVING ("scale", "'input': <f1 0 nan>, 'output': <f3 1 1 1  2 2 2>"));
  assert_sketch_refused ("no valid value",
                         MOVING ("scale", "'input': <f1 0>, 'output': <f3 1 inf 1>"));
  assert_sketch_refused ("no valid value",
                         MOVING ("rotation", "'input': <f1 0>, 'output': <f4 0 0 0 0>"));
  assert_sketch_refused ("/animations/0/samplers/0/output",
                         MOVING ("weights", "'input': <f1 0 1>, 'output': <f1 0 1>"));
}

static void test_cameras_and_lights (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) model = LOAD (
      "'scenes': [{'nodes': [0, 1, 2]}], 'nodes': [{'mesh': 0}, {'camera': 1}, {'camera': 0, "
      "'extensions': {'KHR_lights_punctual': {'light': 0}}}], "
      "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 0.5235988, 'znear': 0.5}}, "
      "{'type': 'orthographic', 'orthographic': {'xmag': 4, 'ymag': 3, 'znear': 0, 'zfar': 9}}], "
      "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'spot', 'color': [1, 0.214041, "
      "0], 'intensity': 40, 'range': 6, 'spot': {'innerConeAngle': 0.1745329}}]}}, " PLAIN_MESH);
  const DioModelCamera *flat = &model->cameras[0], *deep = &model->cameras[1];
  g_assert_true (model->n_cameras == 2 && flat->node == 2 && flat->orthographic &&
                 deep->node == 3 && !deep->orthographic);
  assert_numbers (((float[]){ flat->half_size[0], flat->half_size[1], flat->far,
                              deep->field_of_view, deep->near, deep->far }),
                  4, 3, 9, 30, 0.5F, 0);
  const DioModelLight *light = model->lights;
  g_assert_true (light->node == 3 && light->kind == DIO_MODEL_LIGHT_SPOT);
  assert_vector (light->color, 1, 0.5, 0);
  assert_numbers (
      ((float[]){ light->intensity, light->range, light->inner_angle, light->outer_angle }), 40, 6,
      10, 45);
}

static void test_omissions (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) whole =
      LOAD (ONE_NODE PLAIN_MESH ", 'extensionsUsed': ['KHR_materials_unlit']");
  g_assert_cmpuint (whole->n_omissions, ==, 0);
  g_autoptr (DioModel) model = LOAD (
      "'scene': 1, 'scenes': [{'name': 'Draft'}, {'nodes': [0]}], 'nodes': [{'mesh': 0}], "
      "'extensionsUsed': ['KHR_materials_sheen'], "
      "'materials': [{'normalTexture': {'index': 0, 'texCoord': 2}}], 'textures': [{'source': 0}], "
      "'images': [{'name': 'Torn', 'uri': 'data:,x'}], "
      "'animations': [{'name': 'Fade', 'channels': [{'target': {'path': 'pointer'}}]}], " MESH (
          "'material': 0, 'attributes': {" TRIANGLE ", '_HEAT': 0}"));
  static const char *const words[] = { "Draft", "KHR_materials_sheen",      "_HEAT", "Torn",
                                       "Fade",  "lacks texture coordinates" };
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    assert_omission (model, words[i]);
  assert_sketch_refused ("EXT_meshopt_compression",
                         ONE_NODE PLAIN_MESH ", 'extensionsRequired': ['EXT_meshopt_compression']");
}

static void test_broken (Fixture *fixture, gconstpointer data) {
  assert_sketch_refused ("/meshes/0/primitives/0/indices",
                         ONE_NODE MESH ("'attributes': {" TRIANGLE "}, 'indices': <I1 0 1 3>"));
  assert_sketch_refused ("/meshes/0/primitives/0/attributes/NORMAL",
                         ONE_NODE MESH ("'attributes': {" TRIANGLE ", 'NORMAL': <f3 0 0 1>}"));
  assert_sketch_refused ("/accessors/0/type",
                         ONE_NODE MESH ("'attributes': {'POSITION': <f2 0 0>}"));
  assert_sketch_refused ("/nodes/0/scale", "'nodes': [{'scale': [1, 1]}]");
  assert_sketch_refused (
      "contains itself",
      "'scenes': [{'nodes': [0]}], 'nodes': [{'children': [1]}, {'children': [0]}]");
  assert_sketch_refused ("line 2", "\n'nodes': [");
}

/* These names are those that version 0.1 gave, and that scenes hold. */
static void test_names (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) model =
      LOAD ("'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 1, 'children': [1, 2]}, {'mesh': 0}, "
            "{'mesh': 2}], 'meshes': ["
            "{'name': 'Door', 'primitives': [{'attributes': {" TRIANGLE "}, 'material': 0}]}, "
            "{'primitives': [{'attributes': {'POSITION': 0}, 'material': 1}, {'attributes': "
            "{'POSITION': 0}}]}, "
            "{'name': 'Door', 'primitives': [{'attributes': {'POSITION': 0}, 'material': 2}]}], "
            "'materials': ["
            "{'occlusionTexture': {'index': 3}, 'normalTexture': {'index': 2}, "
            "'pbrMetallicRoughness': {'metallicRoughnessTexture': {'index': 1}}}, "
            "{'emissiveTexture': {'index': 0}}, {'normalTexture': {'index': 4}}], "
            "'textures': [{'source': 0}, {'source': 1}, {'source': 2}, {'source': 3}, {'source': "
            "4}], 'images': [{'uri': <png 00000000>}, "
            "{'uri': <png 01000000>}, {'uri': <png 02000000>}, {'name': 'oak.png', 'uri': <png "
            "03000000>}, {'name': 'oak', 'uri': <png 04000000>}]");
  static const char *const parts[] = { "meshes[1]-0", "meshes[1]-1", "Door", "Door 2" };
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    g_assert_cmpstr (model->parts[i].name, ==, parts[i]);
  static const char *const images[] = { "4", "0", "1", "oak 2", "oak" };
  for (gsize i = 0; i < G_N_ELEMENTS (images); i++)
    g_assert_cmpuint (dio_model_find_texture (model, images[i])->image->pixels[0], ==, i);
}

static void test_far_nodes (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) model =
      LOAD ("'scenes': [{'nodes': [0, 1]}], 'nodes': [{'mesh': 0, 'translation': [0, 5400000.1, "
            "0]}, {'mesh': 0, 'translation': [0, 5400002.7, 0]}], " PLAIN_MESH);
  assert_vector (model->nodes[1].pose.translation, -1, -1.9, 0);
  assert_vector (model->nodes[2].pose.translation, -1, 0.7, 0);
  assert_omission (model, "(1, 5400002, 0)");
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/gltf/integers", test_integers, NULL);
  fixture_add ("/gltf/layouts", test_layouts, NULL);
  fixture_add ("/gltf/uris", test_uris, NULL);
  fixture_add ("/gltf/modes", test_modes, NULL);
  fixture_add ("/gltf/draco", test_draco, NULL);
  fixture_add ("/gltf/skin", test_skin, NULL);
  fixture_add ("/gltf/morphs", test_morphs, NULL);
  fixture_add ("/gltf/clips", test_clips, NULL);
  fixture_add ("/gltf/cameras-and-lights", test_cameras_and_lights, NULL);
  fixture_add ("/gltf/omissions", test_omissions, NULL);
  fixture_add ("/gltf/broken", test_broken, NULL);
  fixture_add ("/gltf/names", test_names, NULL);
  fixture_add ("/gltf/far-nodes", test_far_nodes, NULL);
  return g_test_run ();
}
