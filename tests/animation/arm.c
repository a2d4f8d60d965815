#include "arm.h"

#include "libraries/models-internal.h"

#define HALF_ROOT 0.70710678F

typedef struct {
  GByteArray *bytes;
  GString *views, *accessors;
} Buffer;

static void add_accessor (Buffer *buffer, guint component_type, const char *type, guint count,
                          const void *numbers, guint size) {
  const char *comma = buffer->views->len > 0 ? ", " : "";
  guint index = 0;
  for (const char *at = buffer->views->str; *at != '\0'; at++)
    index += *at == '{';
  g_string_append_printf (buffer->views, "%s{'buffer': 0, 'byteOffset': %u, 'byteLength': %u}",
                          comma, buffer->bytes->len, size);
  g_string_append_printf (buffer->accessors,
                          "%s{'bufferView': %u, 'componentType': %u, 'type': '%s', 'count': %u}",
                          comma, index, component_type, type, count);
  g_byte_array_append (buffer->bytes, numbers, size);
}

#define ADD(C, code, type, count, ...)                                                             \
  add_accessor (buffer, code, type, count, (const C[]){ __VA_ARGS__ },                             \
                sizeof ((const C[]){ __VA_ARGS__ }))
#define FLOATS(...) ADD (float, 5126, __VA_ARGS__)
#define SHORTS(...) ADD (guint16, 5123, __VA_ARGS__)
#define SQUARE(left, bottom, right, top)                                                           \
  left, bottom, 0, right, bottom, 0, left, top, 0, right, top, 0
#define CORNERS(first) first, (first) + 1, (first) + 2, (first) + 2, (first) + 1, (first) + 3
#define FOUR(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define MOVED_UP(y) 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1

static void fill_buffer (Buffer *buffer) {
  /* 0 to 5: the skin. */
  FLOATS ("VEC3", 12, SQUARE (-0.5F, 0, 0.5F, 1.5F), SQUARE (-0.5F, 1.5F, 0.5F, 3),
          SQUARE (-2.5F, 1, -1.5F, 2));
  FLOATS ("VEC3", 12, FOUR (0, 0, 1), FOUR (0, 0, 1), FOUR (0, 0, 1));
  SHORTS ("VEC4", 12, FOUR (0, 0, 0, 0), FOUR (1, 0, 0, 0), FOUR (0, 1, 0, 0));
  FLOATS ("VEC4", 12, FOUR (1, 0, 0, 0), FOUR (1, 0, 0, 0), FOUR (0.5F, 0.5F, 0, 0));
  SHORTS ("SCALAR", 18, CORNERS (0), CORNERS (4), CORNERS (8));
  FLOATS ("MAT4", 2, MOVED_UP (0), MOVED_UP (-1.5F));
  /* 6 to 9: the face. */
  FLOATS ("VEC3", 4, SQUARE (-0.5F, -0.5F, 0.5F, 0.5F));
  SHORTS ("SCALAR", 6, CORNERS (0));
  FLOATS ("VEC3", 4, SQUARE (0, 0, 2, 0));
  FLOATS ("VEC3", 4, SQUARE (0, 0, 0, 1));
  /* 10 and 11: times. 12 to 16: the values of each clip. */
  FLOATS ("SCALAR", 2, 0, 1);
  FLOATS ("SCALAR", 2, 0, 0.7F);
  FLOATS ("VEC4", 2, 0, 0, 0, 1, 0, 0, -HALF_ROOT, HALF_ROOT);
  FLOATS ("VEC4", 2, 0, 0, 0, 1, 0, HALF_ROOT, 0, HALF_ROOT);
  FLOATS ("VEC3", 2, 0, 0, 0, 7, 0, 0);
  FLOATS ("VEC3", 2, 0, 1, 0, 0, 1, 0);
  FLOATS ("SCALAR", 4, 0, 0, 1, 0.5F);
}

#define CLIP(name, node, path, input, output)                                                      \
  "{'name': '" name "', 'samplers': [{'input': " #input ", 'output': " #output "}], "              \
  "'channels': [{'sampler': 0, 'target': {'node': " #node ", 'path': '" path "'}}]}"

/* clang-format off */
#define MODEL                                                                                      \
  "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],"                          \
  "'extensionsUsed': ['KHR_materials_unlit'],"                                                     \
  "'nodes': [{'name': 'Arm', 'children': [1, 3, 4]}, {'name': 'Shoulder', 'children': [2]},"       \
  "  {'name': 'Elbow', 'translation': [0, 1.5, 0]},"                                               \
  "  {'name': 'Skin', 'mesh': 0, 'skin': 0, 'translation': [9, 9, 9]},"                            \
  "  {'name': 'Face', 'mesh': 1, 'translation': [-3, -3, 0]}],"                                    \
  "'skins': [{'joints': [1, 2], 'inverseBindMatrices': 5}],"                                       \
  "'meshes': [{'primitives': [{'indices': 4, 'material': 0,"                                       \
  "    'attributes': {'POSITION': 0, 'NORMAL': 1, 'JOINTS_0': 2, 'WEIGHTS_0': 3}}]},"              \
  "  {'extras': {'targetNames': ['Wide', 'Tall']}, 'primitives': [{'indices': 7, 'material': 0,"   \
  "    'attributes': {'POSITION': 6}, 'targets': [{'POSITION': 8}, {'POSITION': 9}]}]}],"          \
  "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [0, 1, 0, 1], 'metallicFactor': 0}," \
  "  'extensions': {%s}}],"                                                                        \
  "'animations': [" CLIP ("Bend", 2, "rotation", 10, 12) "," CLIP ("Turn", 1, "rotation", 10, 13)  \
  "," CLIP ("Slide", 1, "translation", 11, 14) "," CLIP ("Lift", 1, "translation", 10, 15)         \
  "," CLIP ("Smile", 4, "weights", 10, 16) "],"                                                    \
  "'bufferViews': [%s], 'accessors': [%s],"                                                        \
  "'buffers': [{'byteLength': %u, 'uri': 'data:application/octet-stream;base64,%s'}]}"
/* clang-format on */

static void write_model (const char *path, gboolean lit) {
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autoptr (GString) views = g_string_new (NULL), accessors = g_string_new (NULL);
  fill_buffer (&(Buffer){ bytes, views, accessors });
  g_autofree char *encoded = g_base64_encode (bytes->data, bytes->len);
  g_autofree char *text = g_strdup_printf (MODEL, lit ? "" : "'KHR_materials_unlit': {}",
                                           views->str, accessors->str, bytes->len, encoded);
  g_assert_true (g_file_set_contents (path, g_strdelimit (text, "'", '"'), -1, NULL));
}

void arm_open (Stage *stage, gboolean lit) {
  g_autoptr (GError) error = NULL;
  g_autofree char *path = g_build_filename (stage->folder, "Arm.gltf", NULL);
  write_model (path, lit);
  stage_open (stage);
  DioObject *arm = dio_edit_use_model (stage->document, path, &error);
  g_assert_no_error (error);
  dio_edit_add_child (dio_document_find (stage->document, "Scene"), arm, DIO_END, &error);
  g_assert_no_error (error);
  g_assert_true (dio_instance_is_alive (stage->scene, arm_get_animator (stage)));
}

DioInstance arm_get_animator (const Stage *stage) {
  return dio_entity_find_component (stage->scene, stage_find (stage, "/Arm"),
                                    "dio::AnimatorComponent");
}

void arm_set (Stage *stage, const char *property, const char *json) {
  g_autoptr (GError) error = NULL;
  g_autofree char *text = g_strdelimit (g_strdup (json), "'", '"');
  g_autoptr (DioValue) value = dio_value_parse (text, &error);
  g_assert_no_error (error);
  dio_instance_set (stage->scene, arm_get_animator (stage), property, value, &error);
  g_assert_no_error (error);
}

void arm_play (Stage *stage, guint frames) {
  dio_scene_start (stage->scene);
  for (guint i = 0; i < frames; i++)
    dio_scene_step (stage->scene, 1.0 / 60);
}
