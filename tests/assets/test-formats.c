/* What OBJ, FBX, COLLADA, PLY and STL hold beyond their shapes. */
#include "../support/gltf-sketch.h"
#include "sample-models.h"

#include <math.h>

#define HALF_ROOT 0.70711F

static void write_png (Fixture *fixture, const char *name, const char *pixels) {
  g_autoptr (GBytes) png = make_png_row (pixels);
  fixture_write_bytes (fixture, name, g_bytes_get_data (png, NULL), g_bytes_get_size (png));
}

static DioModel *load_with_mtl (Fixture *fixture, const char *statements) {
  static guint number;
  g_autofree char *name = g_strdup_printf ("model%u.obj", number++);
  g_autofree char *mtl = g_strconcat ("newmtl Old paint\r\n", statements, "\r\n", NULL);
  write_png (fixture, "looks/red and green.png", "FF0000FF 00FF00FF");
  write_png (fixture, "looks/ramp.png", "000000FF 404040FF 808080FF C0C0C0FF");
  write_png (fixture, "looks/normals.png", "DA80DAFF");
  fixture_write (fixture, "looks/all.mtl", mtl);
  return load_model (fixture_write (fixture, name,
                                    "mtllib looks/all.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 "
                                    "1\nusemtl Old paint\nf 1/1 2/1 3/1\n"));
}

static const DioModelTexture *get_map (const DioModel *model, DioModelMap map) {
  g_assert_cmpuint (model->materials[0].surface.maps[map], !=, DIO_MODEL_NONE);
  return &model->textures[model->materials[0].surface.maps[map]];
}

static void test_mtl_options (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) model =
      load_with_mtl (fixture, "map_Kd -blendu off -s 2 3 -o 0.5 -clamp on red and "
                              "green.png\nmap_Ka ramp.png\nmap_Ks ramp.png\ndisp ramp.png");
  const DioModelDetails *details = model->materials[0].details;
  g_assert_true (
      g_str_has_suffix (get_map (model, DIO_MODEL_MAP_COLOR)->path, "/looks/red and green.png"));
  g_assert_cmpint (details->samplings[DIO_MODEL_MAP_COLOR].wrap[1], ==, DIO_MODEL_WRAP_CLAMP);
  g_assert_cmpuint (details->samplings[DIO_MODEL_MAP_COLOR].uv_set, ==, 1);
  assert_numbers (get_stream (model, "UV1"), 2.5F, 3);
  assert_numbers (model->parts[0].mesh->vertices[0].uv, 1, 1);
  g_assert_cmpstr (model->textures[details->occlusion].name, ==, "ramp");
  assert_omission (model, "map_Ks");
  assert_omission (model, "disp");
}

static void test_mtl_bumps (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) normals = load_with_mtl (fixture, "map_Bump -bm 0.5 normals.png");
  g_assert_nonnull (get_map (normals, DIO_MODEL_MAP_NORMAL)->path);
  g_assert_cmpfloat (normals->materials[0].details->normal_strength, ==, 0.5);
  /* Times 64, the ramp rises by about 1 over the image's width: 45 degrees, facing left. */
  g_autoptr (DioModel) heights = load_with_mtl (fixture, "bump -mm 0 64 ramp.png");
  g_assert_cmpmem (get_map (heights, DIO_MODEL_MAP_NORMAL)->image->pixels + 4, 3, "\x25\x80\xD9",
                   3);
}

static void test_mtl_packing (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) model =
      load_with_mtl (fixture, "map_Kd red and green.png\nmap_d ramp.png\nmap_Pr ramp.png\nmap_Pm "
                              "-imfchan g red and green.png");
  g_assert_cmpmem (get_map (model, DIO_MODEL_MAP_COLOR)->image->pixels + 4, 8,
                   "\xFF\0\0\x40\0\xFF\0\x80", 8);
  g_assert_cmpmem (get_map (model, DIO_MODEL_MAP_METALLIC_ROUGHNESS)->image->pixels + 4, 8,
                   "\xFF\x40\0\xFF\xFF\x80\xFF\xFF", 8);
  g_assert_true (model->materials[0].surface.metallic == 1 &&
                 model->materials[0].surface.roughness == 1);
  g_autoptr (DioModel) lacking = load_with_mtl (fixture, "map_d gone.png");
  assert_omission (lacking, "gone");
}

static void test_mtl_files (Fixture *fixture, gconstpointer data) {
  fixture_write (fixture, "first one.mtl", "newmtl Red\nKd 1 0 0\nNs 30\n");
  fixture_write (fixture, "second.MTL", "newmtl Steel\nPm 1\nPr 0.25\nTr 0.25\nKe 0 0 1\n");
  g_autoptr (DioModel) model = load_model (
      fixture_write (fixture, "three.obj",
                     "mtllib first one.mtl second.MTL  \nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Red \nf "
                     "1 2 3\nusemtl Steel\nf 1 2 3\nusemtl Lost\nf 1 2 3\n"));
  const DioModelSurface *red = &model->materials[0].surface, *steel = &model->materials[1].surface;
  assert_vector (red->color, 1, 0, 0);
  assert_vector (steel->emission, 0, 0, 1);
  assert_numbers (((float[]){ red->roughness, red->metallic, steel->metallic, steel->roughness,
                              steel->opacity }),
                  0.5F, 0, 1, 0.25F, 0.75F);
  g_assert_cmpuint (model->n_omissions, ==, 1);
  assert_omission (model, "Lost");
}

#define FAR_CORNERS(before, after)                                                                 \
  before "500000.125 5400000.0625 7" after before "500001.875 5400000.0625 7" after before         \
         "500000.125 5400001.9 7" after
#define PLY_HEADER(format)                                                                         \
  "ply\nformat " format                                                                            \
  " 1.0\nelement vertex 3\nproperty double x\nproperty double y\nproperty double z\nend_header\n"
#define COLLADA_START(asset, points)                                                               \
  "<?xml version='1.0'?>\n<COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema' "          \
  "version='1.4.1'><asset>" asset "</asset>"                                                       \
  "<library_geometries><geometry id='shape'><mesh><source id='points'><float_array id='numbers' "  \
  "count='9'>" points "</float_array>"                                                             \
  "<technique_common><accessor source='#numbers' count='3' stride='3'><param name='X' "            \
  "type='float'/><param name='Y' type='float'/>"                                                   \
  "<param name='Z' type='float'/></accessor></technique_common></source><vertices "                \
  "id='corners'><input semantic='POSITION' source='#points'/>"                                     \
  "</vertices><triangles count='1'><input semantic='VERTEX' source='#corners' offset='0'/><p>0 1 " \
  "2</p></triangles></mesh></geometry></library_geometries>"
#define COLLADA_END(nodes)                                                                         \
  "<library_visual_scenes><visual_scene id='all'>" nodes "</visual_scene></library_visual_scenes>" \
  "<scene><instance_visual_scene url='#all'/></scene></COLLADA>\n"

/* Adds a record to a binary FBX, and returns where it starts. Any that follow are its children if
 * it is then closed. */
static gsize open_record (GString *file, const char *name, guint n_properties,
                          const GString *properties) {
  const gsize start = file->len;
  const guint32 header[] = { start + 13 + strlen (name) + properties->len, n_properties,
                             properties->len };
  g_string_append_len (file, (const char *) header, sizeof header);
  g_string_append_printf (file, "%c%s", (int) strlen (name), name);
  g_string_append_len (file, properties->str, (gssize) properties->len);
  return start;
}

#define BYTES(text) (&(GString){ (char *) (text), sizeof (text) - 1 })
#define END_OF_CHILDREN "\0\0\0\0\0\0\0\0\0\0\0\0\0"

/* Ends the record that starts there. */
static void close_record (GString *file, gsize start) {
  g_string_append_len (file, END_OF_CHILDREN, 13);
  memcpy (file->str + start, &(guint32){ file->len }, sizeof (guint32));
}

/* One triangle in meters, with its corners compressed. */
static const char *write_binary_fbx (Fixture *fixture, const double corners[9]) {
  char packed[256];
  gsize n_read, size;
  g_autoptr (GZlibCompressor) zlib = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1);
  g_converter_convert (G_CONVERTER (zlib), corners, 9 * sizeof *corners, packed, sizeof packed,
                       G_CONVERTER_INPUT_AT_END, &n_read, &size, NULL);
  g_autoptr (GString) array = g_string_new ("d");
  g_string_append_len (array, (const char *) (guint32[]){ 9, 1, size }, 12);
  g_string_append_len (array, packed, (gssize) size);

  GString *file = g_string_new_len ("Kaydara FBX Binary  \0\x1A\0\xE8\x1C\0\0", 27);
  gsize outer = open_record (file, "FBXHeaderExtension", 0, BYTES (""));
  open_record (file, "FBXVersion", 1, BYTES ("I\xE8\x1C\0\0"));
  close_record (file, outer);
  outer = open_record (file, "GlobalSettings", 0, BYTES (""));
  gsize inner = open_record (file, "Properties70", 0, BYTES (""));
  open_record (
      file, "P", 5,
      BYTES ("S\17\0\0\0UnitScaleFactorS\6\0\0\0doubleS\0\0\0\0S\0\0\0\0D\0\0\0\0\0\0\x59\x40"));
  close_record (file, inner);
  close_record (file, outer);
  outer = open_record (file, "Objects", 0, BYTES (""));
  inner = open_record (file, "Model", 3,
                       BYTES ("L\1\0\0\0\0\0\0\0S\12\0\0\0Far\0\1ModelS\4\0\0\0Mesh"));
  open_record (file, "Version", 1, BYTES ("I\xE8\0\0\0"));
  close_record (file, inner);
  inner = open_record (file, "Geometry", 3,
                       BYTES ("L\2\0\0\0\0\0\0\0S\15\0\0\0Far\0\1GeometryS\4\0\0\0Mesh"));
  open_record (file, "Vertices", 1, array);
  open_record (file, "PolygonVertexIndex", 1,
               BYTES ("i\3\0\0\0\0\0\0\0\14\0\0\0\0\0\0\0\1\0\0\0\xFD\xFF\xFF\xFF"));
  close_record (file, inner);
  close_record (file, outer);
  outer = open_record (file, "Connections", 0, BYTES (""));
  open_record (file, "C", 3, BYTES ("S\2\0\0\0OOL\1\0\0\0\0\0\0\0L\0\0\0\0\0\0\0\0"));
  open_record (file, "C", 3, BYTES ("S\2\0\0\0OOL\2\0\0\0\0\0\0\0L\1\0\0\0\0\0\0\0"));
  close_record (file, outer);
  g_autoptr (GString) whole = g_string_append_len (file, END_OF_CHILDREN, 13);
  return fixture_write_bytes (fixture, "binary.fbx", whole->str, whole->len);
}

static void test_far (Fixture *fixture, gconstpointer data) {
  static const double corners[] = { 500000.125, 5400000.0625, 7,         500001.875, 5400000.0625,
                                    7,          500000.125,   5400001.9, 7 };
  g_autoptr (GString) binary = g_string_new (PLY_HEADER ("binary_little_endian"));
  g_string_append_len (binary, (const char *) corners, sizeof corners);
  const char *const paths[] = {
    fixture_write (fixture, "far.obj", FAR_CORNERS ("v ", "\n") "f 1 2 3\n"),
    fixture_write (fixture, "far.stl",
                   "solid far\nfacet normal 0 0 1\nouter loop\n" FAR_CORNERS (
                       "  vertex ", "\n") "endloop\nendfacet\nendsolid\n"),
    fixture_write (fixture, "far.ply", PLY_HEADER ("ascii") FAR_CORNERS ("", "\n")),
    write_binary_fbx (fixture, corners),
    fixture_write (fixture, "far.fbx",
                   "; FBX 7.4.0 project file\nFBXHeaderExtension:  {\nFBXVersion: 7400\n}\n"
                   "GlobalSettings:  {\nProperties70:  {\nP: 'UnitScaleFactor', 'double', "
                   "'Number', '',100\n}\n}\n"
                   "Objects:  {\nModel: 1, 'Model::Far', 'Mesh' {\nVersion: 232\n}\nGeometry: 2, "
                   "'Geometry::Far', 'Mesh' {\nVertices: *9 {\n"
                   "a: "
                   "500000.125,5400000.0625,7,500001.875,\n5400000.0625,7,500000.125,5400001.9,7\n}"
                   "\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n}\n"
                   "Connections:  {\nC: 'OO',1,0\nC: 'OO',2,1\n}\n"),
    fixture_write_bytes (fixture, "binary.ply", binary->str, binary->len),
    fixture_write (fixture, "far.dae",
                   COLLADA_START ("", FAR_CORNERS ("", " "))
                       COLLADA_END ("<node id='Far'><instance_geometry url='#shape'/></node>")),
  };
  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++) {
    g_autoptr (DioModel) model = load_model (paths[i]);
    const DioModelNode *node = &model->nodes[model->n_nodes - 1];
    assert_vector (node->pose.translation, 0, 0, 0);
    assert_vector (model->parts[node->parts[0]].mesh->bounds.min, -0.875, -0.9375, 0);
    assert_vector (model->parts[node->parts[0]].mesh->bounds.max, 0.875, 0.9, 0);
    assert_omission (model, "(500001, 5400001, 7)");
    /* A scene that shows the mesh by its own name finds it where the file has it. */
    assert_vector (model->parts[0].mesh->bounds.min, 500000.125, 5400000, 7);
  }
}

static const DioModelChannel *find_channel (const DioModel *model, const char *node,
                                            DioModelTarget target) {
  g_assert_cmpuint (model->n_clips, ==, 1);
  for (guint i = 0; i < model->clips->n_channels; i++) {
    const DioModelChannel *channel = &model->clips->channels[i];
    if (channel->target == target && g_str_equal (model->nodes[channel->node].name, node))
      return channel;
  }
  g_assert_not_reached ();
}

static const float *get_last_value (const DioModelChannel *channel) {
  return channel->values + (gsize) (channel->n_keys - 1) * channel->width;
}

/* A quaternion and its opposite are the same turn. */
static void assert_turn (const float turn[4], float x, float y, float z, float w) {
  g_assert_cmpfloat_with_epsilon (fabsf (turn[0] * x + turn[1] * y + turn[2] * z + turn[3] * w), 1,
                                  1e-4);
}

#define FBX_CURVE(id, from, to)                                                                    \
  "AnimationCurve: " #id                                                                           \
  ", 'AnimCurve::', '' {\nKeyTime: *2 {\na: 0,92372316000\n}\nKeyValueFloat: *2 {\na: " #from      \
  "," #to "\n}\n}\n"

/* In centimeters. The arm stands at x = 100, turned a quarter about Z beforehand. In 2 s it goes to
 * x = 300 and turns another quarter, and the triangle takes on its morph target. */
static void test_fbx_motion (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) model = load_model (fixture_write (
      fixture, "arm.fbx",
      "; FBX 7.4.0 project file\nFBXHeaderExtension:  {\nFBXHeaderVersion: 1003\nFBXVersion: "
      "7400\n}\n"
      "GlobalSettings:  {\nVersion: 1000\nProperties70:  {\nP: 'UnitScaleFactor', 'double', "
      "'Number', '',1\nP: 'TimeMode', 'enum', '', '',6\n}\n}\n"
      "Objects:  {\nModel: 1, 'Model::Body', 'Mesh' {\nVersion: 232\nProperties70:  {\n}\n}\n"
      "Geometry: 2, 'Geometry::Body', 'Mesh' {\nVertices: *9 {\na: "
      "0,0,0,100,0,0,0,100,0\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
      "Model: 3, 'Model::Arm', 'LimbNode' {\nVersion: 232\nProperties70:  {\nP: 'PreRotation', "
      "'Vector3D', 'Vector', '',0,0,90\n"
      "P: 'Lcl Translation', 'Lcl Translation', '', 'A',100,0,0\n}\n}\n"
      "Deformer: 4, 'Deformer::', 'Skin' {\nVersion: 101\n}\n"
      "Deformer: 5, 'SubDeformer::', 'Cluster' {\nIndexes: *1 {\na: 1\n}\nWeights: *1 {\na: 1\n}\n"
      "Transform: *16 {\na: 0,-1,0,0,1,0,0,0,0,0,1,0,0,100,0,1\n}\nTransformLink: *16 {\na: "
      "0,1,0,0,-1,0,0,0,0,0,1,0,100,0,0,1\n}\n}\n"
      "AnimationStack: 6, 'AnimStack::Wave', '' {\n}\nAnimationLayer: 7, 'AnimLayer::Base', '' "
      "{\n}\n"
      "AnimationCurveNode: 8, 'AnimCurveNode::T', '' {\n}\nAnimationCurveNode: 9, "
      "'AnimCurveNode::R', '' {\n}\n" FBX_CURVE (10, 100, 300) FBX_CURVE (
          11, 0,
          90) "Deformer: 12, 'Deformer::Face', 'BlendShape' {\nVersion: 100\n}\n"
              "Deformer: 13, 'SubDeformer::Smile', 'BlendShapeChannel' {\nDeformPercent: 0\n}\n"
              "Geometry: 14, 'Geometry::Smile', 'Shape' {\nIndexes: *1 {\na: 0\n}\nVertices: *3 "
              "{\na: 0,0,50\n}\nNormals: *3 {\na: 0,0,0\n}\n}\n"
              "AnimationCurveNode: 15, 'AnimCurveNode::DeformPercent', '' {\n}\n" FBX_CURVE (
                  16, 0,
                  100) "}\nConnections:  {\nC: 'OO',1,0\nC: 'OO',2,1\nC: 'OO',3,0\nC: 'OO',4,2\nC: "
                       "'OO',5,4\nC: 'OO',3,5\nC: 'OO',7,6\nC: 'OO',8,7\nC: 'OO',9,7\n"
                       "C: 'OP',8,3, 'Lcl Translation'\nC: 'OP',9,3, 'Lcl Rotation'\nC: 'OP',10,8, "
                       "'d|X'\nC: 'OP',11,9, 'd|Z'\n"
                       "C: 'OO',12,2\nC: 'OO',13,12\nC: 'OO',14,13\nC: 'OO',15,7\nC: 'OP',15,13, "
                       "'DeformPercent'\nC: 'OP',16,15, 'd|DeformPercent'\n}\n"));
  const DioModelChannel *moves = find_channel (model, "Arm", DIO_MODEL_TRANSLATION);
  const DioModelChannel *turns = find_channel (model, "Arm", DIO_MODEL_ROTATION);
  g_assert_cmpstr (model->clips->name, ==, "Wave");
  g_assert_cmpfloat_with_epsilon (model->clips->duration, 2, 1e-4);
  assert_vector (moves->values, 1, 0, 0);
  assert_vector (get_last_value (moves), 3, 0, 0);
  assert_turn (turns->values, 0, 0, HALF_ROOT, HALF_ROOT);
  assert_turn (get_last_value (turns), 0, 0, 1, 0);

  /* The vertices without a bone stay with their own node. */
  const DioModelSkin *skin = model->nodes[1].skin;
  g_assert_cmpstr (model->nodes[skin->joints[0]].name, ==, "Arm");
  g_assert_cmpstr (model->nodes[skin->joints[1]].name, ==, "Body");
  assert_numbers (skin->inverse_binds, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1);
  assert_numbers (get_stream (model, "Joints0"), 1, 0, 0, 0, 0, 0, 0, 0, 1);

  assert_vector (get_stream (model, "Morph0Position"), 0, 0, 0.5);
  g_assert_cmpfloat (model->nodes[1].morphs->weights[0], ==, 0);
  const DioModelChannel *weights = find_channel (model, "Body", DIO_MODEL_WEIGHTS);
  assert_numbers (weights->times, 0, 2);
  assert_numbers (weights->values, 0, 1);
}

#define COLLADA_SOURCE(id, kind, count, numbers, n_items, stride, name, type)                      \
  "<source id='" id "'><" kind "_array id='" id "-array' count='" #count "'>" numbers "</" kind    \
  "_array><technique_common>"                                                                      \
  "<accessor source='#" id "-array' count='" #n_items "' stride='" #stride "'><param name='" name  \
  "' type='" type "'/></accessor></technique_common></source>"

/* In centimeters with Z up. The arm rises from 1 m to 3 m in 2 s. */
static void test_collada_motion (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) model = load_model (fixture_write (
      fixture, "arm.dae",
      COLLADA_START (
          "<unit meter='0.01'/><up_axis>Z_UP</up_axis>",
          "0 0 0 100 0 0 0 0 100") "<library_controllers><controller id='rig'><skin "
                                   "source='#shape'>" COLLADA_SOURCE ("joints", "Name", 1, "Arm", 1,
                                                                      1, "JOINT", "name")
                                       COLLADA_SOURCE ("binds", "float", 16,
                                                       "1 0 0 0 0 1 0 0 0 0 1 -100 0 0 0 1", 1, 16,
                                                       "TRANSFORM", "float4x4")
                                           COLLADA_SOURCE (
                                               "weights", "float", 1, "1", 1, 1, "WEIGHT",
                                               "float") "<joints><input semantic='JOINT' "
                                                        "source='#joints'/><input "
                                                        "semantic='INV_BIND_MATRIX' "
                                                        "source='#binds'/></joints>"
                                                        "<vertex_weights count='3'><input "
                                                        "semantic='JOINT' source='#joints' "
                                                        "offset='0'/><input semantic='WEIGHT' "
                                                        "source='#weights' offset='1'/>"
                                                        "<vcount>1 1 1</vcount><v>0 0 0 0 0 "
                                                        "0</v></vertex_weights></skin></"
                                                        "controller></library_controllers>"
                                                        "<library_animations><animation id='rise' "
                                                        "name='Rise'>" COLLADA_SOURCE (
                                                            "times", "float", 2, "0 2", 2, 1,
                                                            "TIME", "float")
                                                            COLLADA_SOURCE (
                                                                "heights", "float", 2, "100 300", 2,
                                                                1, "Z",
                                                                "float") "<sampler "
                                                                         "id='keys'><input "
                                                                         "semantic='INPUT' "
                                                                         "source='#times'/><input "
                                                                         "semantic='OUTPUT' "
                                                                         "source='#heights'/></"
                                                                         "sampler>"
                                                                         "<channel source='#keys' "
                                                                         "target='Arm/place.Z'/></"
                                                                         "animation></"
                                                                         "library_"
                                                                         "animations>" COLLADA_END (
                                                                             "<node id='Body' "
                                                                             "name='Body'><"
                                                                             "instance_controller "
                                                                             "url='#rig'><skeleton>"
                                                                             "#Arm</skeleton></"
                                                                             "instance_controller><"
                                                                             "/node>"
                                                                             "<node id='Arm' "
                                                                             "sid='Arm' name='Arm' "
                                                                             "type='JOINT'><"
                                                                             "translate "
                                                                             "sid='place'>0 0 "
                                                                             "100</translate></"
                                                                             "node>")));
  const DioModelChannel *moves = find_channel (model, "Arm", DIO_MODEL_TRANSLATION);
  assert_numbers (moves->times, 0, 2);
  assert_numbers (moves->values, 0, 1, 0, 0, 3, 0);
  assert_turn (find_channel (model, "Arm", DIO_MODEL_ROTATION)->values, 0, 0, 0, 1);
  assert_numbers (model->nodes[1].skin->inverse_binds, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0,
                  1);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/formats/mtl-options", test_mtl_options, NULL);
  fixture_add ("/formats/mtl-bumps", test_mtl_bumps, NULL);
  fixture_add ("/formats/mtl-packing", test_mtl_packing, NULL);
  fixture_add ("/formats/mtl-files", test_mtl_files, NULL);
  fixture_add ("/formats/far", test_far, NULL);
  fixture_add ("/formats/fbx-motion", test_fbx_motion, NULL);
  fixture_add ("/formats/collada-motion", test_collada_motion, NULL);
  return g_test_run ();
}
