/* Reads an accessor in any of its forms: strided, normalized, sparse, compressed or without data.
 */
#include "assets/importer/draco.h"
#include "assets/importer/gltf.h"

typedef enum {
  BYTE = 5120,
  UNSIGNED_BYTE,
  SHORT,
  UNSIGNED_SHORT,
  UNSIGNED_INT = 5125,
  FLOAT,
} Component;

/* What is read from an accessor or from a half of its sparse part. */
typedef struct {
  Component component;
  guint count, width;
  gboolean as_indices; /* As guint32, and otherwise as floats. */
} Layout;

typedef union {
  float number;
  guint32 index;
} Word;

static gsize get_size (Component component) {
  return component <= UNSIGNED_BYTE ? 1 : component <= UNSIGNED_SHORT ? 2 : 4;
}

static Component read_component (const cJSON *item, gboolean as_indices) {
  const guint32 code = dio_gltf_get_count (item, "componentType", DIO_GLTF_REQUIRED);
  const gboolean is_unsigned =
      code == UNSIGNED_BYTE || code == UNSIGNED_SHORT || code == UNSIGNED_INT;
  if (!is_unsigned && (as_indices || (code != BYTE && code != SHORT && code != FLOAT)))
    dio_gltf_reject (item, "componentType");
  return code;
}

/* No part of glTF that Diorama reads takes the two smaller matrices. */
static Layout read_layout (const cJSON *accessor, guint least, guint most, gboolean as_indices) {
  static const char *const types[] = { "SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL };
  static const guint widths[] = { 1, 2, 3, 4, 16 };
  const Layout layout = { read_component (accessor, as_indices),
                          dio_gltf_get_count (accessor, "count", DIO_GLTF_REQUIRED),
                          widths[dio_gltf_get_choice (accessor, "type", types, DIO_GLTF_REQUIRED)],
                          as_indices };
  if (layout.width < least || layout.width > most)
    dio_gltf_reject (accessor, "type");
  if (layout.count > DIO_MAX_MESH_INDICES)
    dio_gltf_fail (accessor, "count",
                   g_strdup_printf (_ ("It may be at most %u."), DIO_MAX_MESH_INDICES));
  return layout;
}

static Word read_word (const Layout *layout, const guint8 *bytes) {
  guint32 bits = 0;
  for (gsize i = get_size (layout->component); i-- > 0;)
    bits = bits << 8 | bytes[i];
  if (layout->as_indices || layout->component == FLOAT)
    return (Word){ .index = bits };
  return (Word){ layout->component == BYTE    ? (gint8) bits
                 : layout->component == SHORT ? (gint16) bits
                                              : (float) bits };
}

/* `item` has the members "bufferView" and "byteOffset". */
static Word *read_words (DioGltf *gltf, const cJSON *item, const Layout *layout) {
  const cJSON *view = dio_gltf_require (gltf, item, "bufferView", DIO_GLTF_VIEWS);
  g_autoptr (GBytes) data = dio_gltf_read_view (gltf, view);
  const guint64 size = get_size (layout->component), element = size * layout->width;
  const guint64 offset = dio_gltf_get_count (item, "byteOffset", 0);
  const guint64 given = dio_gltf_get_count (view, "byteStride", 0),
                stride = given > 0 ? given : element;
  if (stride < element)
    dio_gltf_reject (view, "byteStride");
  if (layout->count > 0 &&
      offset + stride * (layout->count - 1) + element > g_bytes_get_size (data))
    dio_gltf_fail (item, NULL, _ ("It reaches past the end of its data."));
  const guint8 *bytes = g_bytes_get_data (data, NULL);
  Word *words = g_new (Word, (gsize) layout->count * layout->width);
  for (gsize i = 0; i < layout->count; i++)
    for (gsize axis = 0; axis < layout->width; axis++)
      words[i * layout->width + axis] =
          read_word (layout, bytes + offset + i * stride + axis * size);
  return words;
}

static void replace_sparse (DioGltf *gltf, const cJSON *sparse, const Layout *layout, Word *words) {
  const cJSON *indices = dio_gltf_get_object (sparse, "indices"),
              *values = dio_gltf_get_object (sparse, "values");
  if (indices == NULL || values == NULL)
    dio_gltf_reject (sparse, indices == NULL ? "indices" : "values");
  const guint count = dio_gltf_get_count (sparse, "count", DIO_GLTF_REQUIRED);
  if (count > layout->count)
    dio_gltf_reject (sparse, "count");
  g_autofree Word *places =
      read_words (gltf, indices, &(Layout){ read_component (indices, TRUE), count, 1, TRUE });
  g_autofree Word *others = read_words (
      gltf, values, &(Layout){ layout->component, count, layout->width, layout->as_indices });
  for (gsize i = 0; i < count; i++) {
    if (places[i].index >= layout->count)
      dio_gltf_fail (indices, NULL, _ ("It names an item that the file does not have."));
    memcpy (words + (gsize) places[i].index * layout->width, others + i * layout->width,
            layout->width * sizeof *words);
  }
}

static Word *read_accessor (DioGltf *gltf, const cJSON *accessor, const Layout *layout) {
  Word *words = dio_gltf_get (accessor, "bufferView") != NULL
                    ? read_words (gltf, accessor, layout)
                    : g_new0 (Word, (gsize) layout->count * layout->width);
  const cJSON *sparse = dio_gltf_get_object (accessor, "sparse");
  if (sparse != NULL)
    replace_sparse (gltf, sparse, layout, words);
  return words;
}

static void normalize (const cJSON *accessor, const Layout *layout, float *values) {
  static const float largest[] = { G_MAXINT8, G_MAXUINT8, G_MAXINT16, G_MAXUINT16 };
  if (!dio_gltf_get_flag (accessor, "normalized") || layout->component > UNSIGNED_SHORT)
    return;
  for (gsize i = 0; i < (gsize) layout->count * layout->width; i++)
    values[i] = MAX (values[i] / largest[layout->component - BYTE], -1);
}

DioGltfNumbers dio_gltf_read_numbers (DioGltf *gltf, const cJSON *accessor, guint least,
                                      guint most) {
  const Layout layout = read_layout (accessor, least, most, FALSE);
  float *values = (float *) read_accessor (gltf, accessor, &layout);
  normalize (accessor, &layout, values);
  return (DioGltfNumbers){ layout.count, layout.width, values };
}

DioGltfNumbers dio_gltf_read_compressed (const DioDracoMesh *mesh, const cJSON *id,
                                         const cJSON *accessor, guint least, guint most) {
  Layout layout = read_layout (accessor, least, most, FALSE);
  layout.count = dio_draco_count_vertices (mesh);
  float *values = g_new (float, (gsize) layout.count *layout.width);
  gboolean are_integers;
  if (!cJSON_IsNumber (id) ||
      !dio_draco_read (mesh, id->valueint, layout.width, values, &are_integers))
    dio_gltf_fail (id, NULL, _ ("It names an item that the file does not have."));
  if (are_integers)
    normalize (accessor, &layout, values);
  return (DioGltfNumbers){ layout.count, layout.width, values };
}

guint32 *dio_gltf_read_indices (DioGltf *gltf, const cJSON *accessor, guint *count) {
  const Layout layout = read_layout (accessor, 1, 1, TRUE);
  *count = layout.count;
  return (guint32 *) read_accessor (gltf, accessor, &layout);
}
