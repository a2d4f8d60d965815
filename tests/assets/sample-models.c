#include "sample-models.h"

#define N_CORNERS 8
#define N_TRIANGLES 12

/* Corner n lies at the bits of n: X first. */
static const guint16 triangles[N_TRIANGLES][3] = {
  { 0, 2, 3 }, { 0, 3, 1 }, { 4, 5, 7 }, { 4, 7, 6 }, { 0, 1, 5 }, { 0, 5, 4 },
  { 2, 6, 7 }, { 2, 7, 3 }, { 0, 4, 6 }, { 0, 6, 2 }, { 1, 3, 7 }, { 1, 7, 5 },
};

static const int at_origin[3] = { 0 }, in_place[3] = { 2, 4, 6 };

static void append_corner (GString *text, guint corner, const int offset[3], int size,
                           const char *before, const char *between) {
  for (guint axis = 0; axis < 3; axis++)
    g_string_append_printf (text, "%s%d", axis == 0 ? before : between,
                            offset[axis] + size * (int) (corner >> axis & 1));
}

static void append_corners (GString *text, const int offset[3], int size, const char *before,
                            const char *between) {
  for (guint corner = 0; corner < N_CORNERS; corner++)
    append_corner (text, corner, offset, size, corner == 0 && *before == ',' ? "" : before,
                   between);
}

static void append_triangles (GString *text, const char *before, guint first) {
  for (guint i = 0; i < N_TRIANGLES; i++)
    g_string_append_printf (text, "%s%u %u %u", before, triangles[i][0] + first,
                            triangles[i][1] + first, triangles[i][2] + first);
}

static const char *finish (Fixture *fixture, const char *name, GString *unfinished,
                           const char *end) {
  g_autoptr (GString) text = g_string_append (unfinished, end);
  return fixture_write (fixture, name, text->str);
}

const char *write_obj_cube (Fixture *fixture) {
  GString *text = g_string_new ("mtllib cube.mtl\no Cube\nusemtl Wood");
  append_corners (text, in_place, 1, "\nv ", " ");
  append_triangles (text, "\nf ", 1);
  fixture_write (fixture, "models/cube.mtl", "newmtl Wood\nKd 0.5 0.25 0.125\nd 0.5\n");
  return finish (fixture, "models/cube.obj", text, "\n");
}

const char *write_ply_cube (Fixture *fixture) {
  GString *text = g_string_new (
      "ply\nformat ascii 1.0\nelement vertex 8\nproperty float x\nproperty float y\nproperty float "
      "z\nelement face 12\nproperty list uchar int vertex_indices\nend_header");
  append_corners (text, in_place, 1, "\n", " ");
  append_triangles (text, "\n3 ", 0);
  return finish (fixture, "models/cube.ply", text, "\n");
}

const char *write_stl_cube (Fixture *fixture) {
  GString *text = g_string_new ("solid cube");
  for (guint i = 0; i < N_TRIANGLES; i++) {
    g_string_append (text, "\nfacet normal 0 0 0\nouter loop");
    for (guint corner = 0; corner < 3; corner++)
      append_corner (text, triangles[i][corner], in_place, 1, "\nvertex ", " ");
    g_string_append (text, "\nendloop\nendfacet");
  }
  return finish (fixture, "models/CUBE.STL", text, "\nendsolid cube\n");
}

typedef struct {
  float corners[N_CORNERS][3];
  guint16 triangles[N_TRIANGLES][3];
} GltfBuffer;

static char *describe_gltf (const char *nodes, const char *uri, GltfBuffer *buffer) {
  for (guint i = 0; i < 3 * N_CORNERS; i++)
    buffer->corners[i / 3][i % 3] = i / 3 >> i % 3 & 1;
  memcpy (buffer->triangles, triangles, sizeof triangles);
  g_autoptr (GBytes) png = make_png ();
  g_autofree char *image = g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png));
  return g_strdup_printf (
      "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [%s], "
      "'meshes': [{'name': 'Block', 'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': "
      "2}, 'indices': 1, 'material': 0}]}], 'materials': [{'name': 'Brass', 'doubleSided': true, "
      "'alphaMode': 'MASK', 'emissiveFactor': [0, 0, 1], 'pbrMetallicRoughness': "
      "{'baseColorFactor': [1, 0.214041, 0, 1], 'metallicFactor': 0.75, 'roughnessFactor': 0.25, "
      "'baseColorTexture': {'index': 0, 'extensions': {'KHR_texture_transform': {'offset': [0.25, "
      "0.5], 'rotation': 1.5707963, 'scale': [2, 3]}}}}}], 'extensionsUsed': "
      "['KHR_texture_transform'], 'textures': [{'source': 0}], 'images': [{'uri': "
      "'data:image/png;base64,%s'}], 'accessors': [{'bufferView': 0, 'componentType': 5126, "
      "'count': 8, 'type': 'VEC3'}, {'bufferView': 0, 'byteOffset': 96, 'componentType': 5123, "
      "'count': 36, 'type': 'SCALAR'}, {'bufferView': 1, 'componentType': 5126, 'count': 8, "
      "'type': 'VEC2'}], 'bufferViews': [{'buffer': 0, 'byteLength': 168}, {'buffer': 0, "
      "'byteLength': 96, 'byteStride': 12}], 'buffers': [{%s'byteLength': 168}]}",
      nodes, image, uri);
}

const char *write_gltf (Fixture *fixture, const char *name, const char *nodes) {
  GltfBuffer buffer;
  g_autofree char *text = describe_gltf (nodes, "'uri': 'block.bin', ", &buffer);
  g_autofree char *relative = g_build_filename ("models", name, NULL);
  fixture_write_bytes (fixture, "models/block.bin", &buffer, sizeof buffer);
  return fixture_write (fixture, relative, text);
}

#define CUBE_NODE "{'name': 'Cube', 'mesh': 0, 'translation': [2, 4, 6]}"

const char *write_gltf_cube (Fixture *fixture) {
  return write_gltf (fixture, "cube.gltf", CUBE_NODE);
}

const char *write_glb_cube (Fixture *fixture) {
  GltfBuffer buffer;
  g_autofree char *text = describe_gltf (CUBE_NODE, "", &buffer);
  g_autoptr (GString) bytes = g_string_new (g_strdelimit (text, "'", '"'));
  while (bytes->len % 4 != 0)
    g_string_append_c (bytes, ' ');
  const guint32 header[] = { 0x46546C67, 2, 28 + bytes->len + sizeof buffer, bytes->len,
                             0x4E4F534A };
  const guint32 binary_header[] = { sizeof buffer, 0x004E4942 };
  g_string_prepend_len (bytes, (const char *) header, sizeof header);
  g_string_append_len (bytes, (const char *) binary_header, sizeof binary_header);
  g_string_append_len (bytes, (const char *) &buffer, sizeof buffer);
  return fixture_write_bytes (fixture, "models/cube.glb", bytes->str, bytes->len);
}

static const char *write_fbx (Fixture *fixture, const char *settings, const char *pose, int size) {
  GString *text = g_string_new (NULL);
  g_string_printf (
      text,
      "; FBX 7.4.0 project file\nFBXHeaderExtension:  {\nFBXHeaderVersion: 1003\nFBXVersion: "
      "7400\n}\n"
      "GlobalSettings:  {\nVersion: 1000\nProperties70:  {\nP: 'UnitScaleFactor', 'double', "
      "'Number', '',1\n%s}\n}\n"
      "Objects:  {\nModel: 1, 'Model::Cube', 'Mesh' {\nVersion: 232\nProperties70:  {\n%s}\n}\n"
      "Geometry: 2, 'Geometry::Cube', 'Mesh' {\nVertices: *24 {\na: ",
      settings, pose);
  append_corners (text, at_origin, size, ",", ",");
  g_string_append (text, "\n}\nPolygonVertexIndex: *36 {\na: ");
  for (guint i = 0; i < N_TRIANGLES; i++)
    g_string_append_printf (text, "%s%d,%d,%d", i > 0 ? "," : "", triangles[i][0], triangles[i][1],
                            -1 - triangles[i][2]);
  return finish (fixture, "models/cube.fbx", text,
                 "\n}\n}\n}\nConnections:  {\nC: 'OO',1,0\nC: 'OO',2,1\n}\n");
}

const char *write_fbx_cube (Fixture *fixture) {
  return write_fbx (fixture,
                    "P: 'UpAxis', 'int', 'Integer', '',2\nP: 'FrontAxis', 'int', 'Integer', "
                    "'',1\nP: 'FrontAxisSign', 'int', 'Integer', '',-1\n",
                    "P: 'Lcl Translation', 'Lcl Translation', '', 'A',200,-700,400\nP: "
                    "'RotationPivot', 'Vector3D', 'Vector', '',50,50,50\n",
                    100);
}

const char *write_blender_fbx_cube (Fixture *fixture) {
  return write_fbx (
      fixture, "",
      "P: 'Lcl Translation', 'Lcl Translation', '', 'A',200,400,700\nP: 'Lcl Rotation', 'Lcl "
      "Rotation', '', 'A',-90,0,0\nP: 'Lcl Scaling', 'Lcl Scaling', '', 'A',100,100,100\n",
      1);
}

const char *write_collada_cube (Fixture *fixture) {
  GString *text = g_string_new (
      "<?xml version='1.0'?>\n<COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema' "
      "version='1.4.1'><asset><unit meter='0.01'/><up_axis>Z_UP</up_axis></asset>"
      "<library_geometries><geometry id='block'><mesh><source id='points'><float_array "
      "id='numbers' count='24'>");
  append_corners (text, at_origin, 100, " ", " ");
  g_string_append (
      text,
      "</float_array><technique_common><accessor source='#numbers' count='8' stride='3'><param "
      "name='X' type='float'/><param name='Y' type='float'/><param name='Z' "
      "type='float'/></accessor></technique_common></source>"
      "<vertices id='corners'><input semantic='POSITION' source='#points'/></vertices><triangles "
      "count='12'><input semantic='VERTEX' source='#corners' offset='0'/><p>");
  append_triangles (text, " ", 0);
  return finish (
      fixture, "models/cube.dae", text,
      "</p></triangles></mesh></geometry></library_geometries><library_visual_scenes><visual_scene "
      "id='all'><node id='Cube' name='Cube'><translate>200 -700 400</translate>"
      "<instance_geometry "
      "url='#block'/></node></visual_scene></library_visual_scenes><scene><instance_visual_scene "
      "url='#all'/></scene></COLLADA>\n");
}

const char *write_large_obj (Fixture *fixture) {
  GString *text = g_string_new ("v 0 0 0\nv 1 0 0\n");
  for (guint i = 1; i <= 100000; i++)
    g_string_append_printf (text, "v %u 1 0\nf -1 -3 -2\n", i);
  return finish (fixture, "models/large.obj", text, "");
}

DioModel *load_model (const char *path) {
  g_autoptr (GError) error = NULL;
  DioModel *model = dio_model_load (path, NULL, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  return model;
}

void assert_refused (const char *path, DioError code, const char *reason) {
  g_autoptr (GError) error = NULL;
  g_autofree char *name = g_path_get_basename (path);
  g_assert_null (dio_model_load (path, NULL, NULL, NULL, NULL, &error));
  g_test_message ("%s", error->message);
  g_assert_error (error, DIO_ERROR, (int) code);
  g_assert_nonnull (strstr (error->message, name));
  g_assert_nonnull (strstr (error->message, reason));
}

void assert_omission (const DioModel *model, const char *words) {
  for (guint i = 0; i < model->n_omissions; i++)
    if (strstr (model->omissions[i], words) != NULL)
      return;
  g_error ("No omission says: %s", words);
}

const float *get_stream (const DioModel *model, const char *name) {
  const DioStream *stream = dio_mesh_find_stream (model->parts[0].mesh, name);
  g_assert_nonnull (stream);
  return stream->values;
}
