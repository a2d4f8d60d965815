/* NAP's binary .mesh. After a signature and a table of types come objects, each its type's name, a
 * 64-bit version, its ID and its properties in order: one nap::Mesh, and its vertex attributes. A
 * string is a 64-bit length and bytes, an array a 32-bit length and items, an enum 64 bits. */
#include "assets/importer/importer.h"

#define SIGNATURE "RTTIBinary-1.1"
#define MAX_MESH_ENUMS 4

typedef struct {
  const char *at;
  gsize left;
} Reader;

G_NORETURN static void fail (void) {
  dio_output_fail (_ ("It is cut short, or not a mesh of a version of NAP that Diorama knows."));
}

static const char *take (Reader *reader, guint64 size) {
  if (size > reader->left)
    fail ();
  reader->at += size;
  reader->left -= size;
  return reader->at - size;
}

/* Little-endian. */
static guint64 take_number (Reader *reader, gsize size) {
  guint64 number = 0;
  memcpy (&number, take (reader, size), size);
  return GUINT64_FROM_LE (number);
}

static char *take_string (Reader *reader) {
  const guint64 length = take_number (reader, 8);
  return g_strndup (take (reader, length), length);
}

/* The converter names each attribute after its mesh. */
static gboolean is_at_attributes (Reader reader, const char *id) {
  const guint64 count = take_number (&reader, 4), length = take_number (&reader, 8);
  return count > 0 && length > strlen (id) && length <= reader.left &&
         strncmp (reader.at, id, strlen (id)) == 0;
}

/* Releases differ in how many enums follow the number of vertices. With none, each shape has one.
 */
static void read_mesh (Reader *reader, const char *id, GArray *indices) {
  take (reader, 4);
  guint n_enums = 0;
  for (; !is_at_attributes (*reader, id); n_enums++) {
    if (n_enums == MAX_MESH_ENUMS)
      fail ();
    take (reader, 8);
  }
  for (guint32 n_attributes = take_number (reader, 4); n_attributes > 0; n_attributes--)
    g_free (take_string (reader));
  for (guint32 n_shapes = take_number (reader, 4); n_shapes > 0; n_shapes--) {
    take (reader, n_enums == 0 ? 8 : 0);
    for (guint32 n_indices = take_number (reader, 4); n_indices > 0; n_indices--) {
      const guint32 index = take_number (reader, 4);
      g_array_append_val (indices, index);
    }
  }
}

static void read_attribute (Reader *reader, guint n_axes, GArray *vertices) {
  static const struct {
    const char *name;
    gsize offset;
    guint n_axes;
  } uses[] = { { "Position", offsetof (DioVertex, position), 3 },
               { "Normal", offsetof (DioVertex, normal), 3 },
               { "UV0", offsetof (DioVertex, uv), 2 },
               { "Color0", offsetof (DioVertex, color), 4 } };
  g_autofree char *name = take_string (reader);
  const guint64 count = take_number (reader, 4);
  const gsize stride = n_axes * sizeof (float);
  const char *numbers = take (reader, count * stride);
  while (vertices->len < count)
    g_array_append_vals (vertices, &(DioVertex){ .color = { 1, 1, 1, 1 } }, 1);
  for (gsize use = 0; use < G_N_ELEMENTS (uses); use++)
    for (gsize i = 0; i < count && g_str_equal (uses[use].name, name); i++)
      memcpy ((char *) &g_array_index (vertices, DioVertex, i) + uses[use].offset,
              numbers + i * stride, MIN (n_axes, uses[use].n_axes) * sizeof (float));
}

void dio_send_nap_mesh (const char *path) {
  g_autoptr (GError) error = NULL;
  g_autofree char *contents = NULL;
  gsize size;
  if (!g_file_get_contents (path, &contents, &size, &error))
    dio_output_fail (error->message);
  Reader reader = { contents, size };
  if (memcmp (take (&reader, strlen (SIGNATURE)), SIGNATURE, strlen (SIGNATURE)) != 0)
    fail ();
  take (&reader, take_number (&reader, 8));

  g_autoptr (GArray) vertices = g_array_new (FALSE, FALSE, sizeof (DioVertex)),
                     indices = g_array_new (FALSE, FALSE, sizeof (guint32));
  while (reader.left > 0) {
    g_autofree char *type = take_string (&reader);
    take (&reader, 8);
    g_autofree char *id = take_string (&reader);
    if (g_str_equal (type, "nap::Mesh"))
      read_mesh (&reader, id, indices);
    else if (g_regex_match_simple ("^nap::Vec[234]VertexAttribute$", type, 0, 0))
      read_attribute (&reader, type[strlen ("nap::Vec")] - '0', vertices);
    else
      fail ();
  }
  if (vertices->len == 0 || indices->len == 0)
    fail ();
  const DioMesh mesh = { (const DioVertex *) vertices->data, (const guint32 *) indices->data,
                         vertices->len, indices->len };
  const guint32 part = dio_output_part (&(DioModelPart){ "0", &mesh, DIO_MODEL_NONE });
  dio_output_node (&(DioModelNode){ "", DIO_MODEL_NONE, DIO_POSE_IDENTITY, &part, 1 });
}
