/* Makes normals, joins equal vertices and sends the result. Assimp can do the first two as well,
 * but its normals are wrong where faces share vertices, as they do in PLY. */
#include "assets/importer/importer.h"

#include "types/idioms-internal.h"

/* Of the faces that meet in one point, so many are smoothed together. */
#define MOST_NEIGHBOURS 1024

/* The same member of each row of a table. Sizes are whole words. */
typedef struct {
  gconstpointer first;
  gsize size, stride;
} Column;

static const char *get_cell (const Column *column, gsize row) {
  return (const char *) column->first + row * column->stride;
}

static guint32 hash_row (const Column *columns, guint n_columns, guint row) {
  guint64 hash = 0;
  for (const Column *column = columns; column < columns + n_columns; column++) {
    const char *cell = get_cell (column, row);
    for (gsize at = 0; at < column->size; at += sizeof (guint32)) {
      guint32 word;
      memcpy (&word, cell + at, sizeof word);
      hash = (hash ^ word ^ hash >> 29) * 0x9E3779B97F4A7C15U;
    }
  }
  return hash >> 32;
}

static gboolean are_equal_rows (const Column *columns, guint n_columns, guint one, guint other) {
  for (const Column *column = columns; column < columns + n_columns; column++)
    if (memcmp (get_cell (column, one), get_cell (column, other), column->size) != 0)
      return FALSE;
  return TRUE;
}

/* For each row, the first one that equals it. The caller frees the array. */
static guint32 *find_firsts (const Column *columns, guint n_columns, guint n_rows) {
  const gsize mask = ((gsize) 2 << g_bit_storage (n_rows)) - 1;
  g_autofree guint32 *places = g_new0 (guint32, mask + 1); /* 1 more than a row. */
  guint32 *firsts = g_new (guint32, n_rows);
  for (guint row = 0; row < n_rows; row++) {
    gsize at = hash_row (columns, n_columns, row) & mask;
    while (places[at] != 0 && !are_equal_rows (columns, n_columns, places[at] - 1, row))
      at = (at + 1) & mask;
    if (places[at] == 0)
      places[at] = row + 1;
    firsts[row] = places[at] - 1;
  }
  return firsts;
}

/* The vertex of each corner. Of equal vertices it names the first. */
static GArray *list_corners (const DioSourceMesh *mesh, DioPrimitive primitive) {
  g_autofree Column *columns = g_new (Column, mesh->streams->len + 1);
  guint n_columns = 0;
  columns[n_columns++] = (Column){ mesh->vertices, sizeof (DioVertex), sizeof (DioVertex) };
  DIO_ARRAY_FOREACH (const DioStream, stream, mesh->streams)
    columns[n_columns++] = (Column){ stream->values, stream->length * sizeof (float),
                                     stream->length * sizeof (float) };
  g_autofree guint32 *firsts = find_firsts (columns, n_columns, mesh->n_vertices);

  GArray *corners = g_array_copy (mesh->indices[primitive]);
  guint32 *indices = (guint32 *) corners->data;
  const guint n_corners = dio_count_corners (primitive);
  guint n_kept = 0;
  for (guint face = 0; face < corners->len; face += n_corners) {
    gboolean is_finite = TRUE;
    for (guint i = face; i < face + n_corners; i++)
      is_finite = is_finite && dio_are_finite (mesh->vertices[indices[i]].position, 3);
    for (guint i = face; is_finite && i < face + n_corners; i++)
      indices[n_kept++] = firsts[indices[i]];
  }
  return g_array_set_size (corners, n_kept);
}

/* For each corner, the next one at the same position; they form a ring. */
static guint32 *link_neighbours (const DioSourceMesh *mesh, const guint32 *corners, guint length) {
  g_autofree guint32 *spots = find_firsts (
      &(Column){ mesh->vertices, sizeof (vec3), sizeof (DioVertex) }, 1, mesh->n_vertices);
  g_autofree guint32 *starts = g_new0 (guint32, mesh->n_vertices); /* 1 more than a corner. */
  guint32 *next = g_new (guint32, length);
  for (guint i = 0; i < length; i++) {
    guint32 *start = &starts[spots[corners[i]]];
    if (*start == 0) {
      *start = i + 1;
      next[i] = i;
    } else {
      next[i] = next[*start - 1];
      next[*start - 1] = i;
    }
  }
  return next;
}

static gboolean lacks_normal (DioVertex *vertex) {
  return glm_vec3_norm2 (vertex->normal) == 0;
}

/* The normal of each triangle, and for each corner its angle, by which it is weighted. */
static void measure_faces (DioVertex *vertices, const guint32 *corners, guint length, vec3 *normals,
                           float *angles) {
  for (guint i = 0; i < length; i++) {
    const guint first = i - i % 3;
    vec3 edges[2];
    for (guint edge = 0; edge < 2; edge++) {
      glm_vec3_sub (vertices[corners[first + (i + edge + 1) % 3]].position,
                    vertices[corners[i]].position, edges[edge]);
      dio_normalize (edges[edge]);
    }
    angles[i] = acosf (glm_clamp (glm_vec3_dot (edges[0], edges[1]), -1, 1));
    if (i == first) {
      glm_vec3_cross (edges[0], edges[1], normals[i / 3]);
      dio_normalize (normals[i / 3]);
    }
  }
}

/* The normal of each corner, or NULL where the vertices have them all. */
static vec3 *make_normals (const DioSourceMesh *mesh, const guint32 *corners, guint length,
                           float smoothing_degrees) {
  guint first = 0;
  while (first < length && !lacks_normal (&mesh->vertices[corners[first]]))
    first++;
  if (first == length)
    return NULL;
  g_autofree guint32 *next = link_neighbours (mesh, corners, length);
  g_autofree vec3 *faces = g_new0 (vec3, length / 3);
  g_autofree float *angles = g_new (float, length);
  measure_faces (mesh->vertices, corners, length, faces, angles);
  const float least_cosine = cosf (glm_rad (smoothing_degrees)) - 1e-5F;
  vec3 *normals = g_new (vec3, length);
  for (guint i = 0; i < length; i++) {
    glm_vec3_copy (mesh->vertices[corners[i]].normal, normals[i]);
    if (!lacks_normal (&mesh->vertices[corners[i]]))
      continue;
    /* In doubles, so that the sum is the same float from wherever in the ring it starts. */
    double sum[3] = { 0 };
    guint32 other = i, n_seen = 0;
    do {
      if (glm_vec3_dot (faces[i / 3], faces[other / 3]) >= least_cosine)
        for (guint axis = 0; axis < 3; axis++)
          sum[axis] += (double) faces[other / 3][axis] * angles[other];
      other = next[other];
    } while (other != i && ++n_seen < MOST_NEIGHBOURS);
    glm_vec3_copy ((vec3){ sum[0], sum[1], sum[2] }, normals[i]);
    dio_normalize (normals[i]);
  }
  return normals;
}

/* Makes a vertex of each corner in `kept`. */
static DioSourceMesh *gather (const DioSourceMesh *mesh, const guint32 *corners, vec3 *normals,
                              const guint32 *kept, guint n_kept) {
  DioSourceMesh *joined = dio_source_mesh_new (mesh->name, n_kept);
  for (guint i = 0; i < n_kept; i++) {
    joined->vertices[i] = mesh->vertices[corners[kept[i]]];
    if (normals != NULL)
      glm_vec3_copy (normals[kept[i]], joined->vertices[i].normal);
  }
  DIO_ARRAY_FOREACH (const DioStream, stream, mesh->streams) {
    const gsize length = stream->length;
    float *values = g_new (float, length *n_kept);
    for (gsize i = 0; i < n_kept; i++)
      memcpy (values + length * i, stream->values + length * corners[kept[i]],
              length * sizeof (float));
    dio_source_mesh_add_stream (joined, g_strdup (stream->name), length, values);
  }
  return joined;
}

guint32 dio_send_part (const DioSourceMesh *mesh, const char *name, DioPrimitive primitive,
                       float smoothing_degrees) {
  if (mesh->indices[primitive]->len == 0)
    return DIO_MODEL_NONE;
  g_autoptr (GArray) list = list_corners (mesh, primitive);
  const guint32 *corners = (const guint32 *) list->data;
  const guint length = list->len;
  if (length < mesh->indices[primitive]->len)
    dio_output_omission (
        _ ("Faces of the mesh “%s” are left out, because a coordinate is not finite."), mesh->name);
  if (length == 0)
    return DIO_MODEL_NONE;
  g_autofree vec3 *normals = primitive == DIO_PRIMITIVE_TRIANGLES && smoothing_degrees >= 0
                                 ? make_normals (mesh, corners, length, smoothing_degrees)
                                 : NULL;
  /* Corners with the same key become one vertex. */
  const Column columns[] = { { corners, sizeof *corners, sizeof *corners },
                             { normals, sizeof (vec3), sizeof (vec3) } };
  g_autofree guint32 *firsts = normals != NULL ? find_firsts (columns, 2, length) : NULL;
  const guint32 *keys = firsts != NULL ? firsts : corners;
  g_autofree guint32 *numbers =
      g_new0 (guint32, MAX (length, mesh->n_vertices)); /* 1 more than a vertex. */
  g_autofree guint32 *indices = g_new (guint32, length), *kept = g_new (guint32, length);
  guint n_kept = 0;
  for (guint i = 0; i < length; i++) {
    if (numbers[keys[i]] == 0) {
      kept[n_kept++] = i;
      numbers[keys[i]] = n_kept;
    }
    indices[i] = numbers[keys[i]] - 1;
  }
  DioSourceMesh *joined = gather (mesh, corners, normals, kept, n_kept);
  const DioMesh whole = { joined->vertices, indices,
                          n_kept,           length,
                          primitive,        .streams = (const DioStream *) joined->streams->data };
  const guint32 index =
      dio_output_part (&(DioModelPart){ name, &whole, dio_send_material (mesh->material) });
  dio_source_mesh_free (joined);
  return index;
}
