/* What both readers do to a mesh. */
#include "assets/importer/importer.h"

#include "types/idioms-internal.h"

DioSourceMesh *dio_source_mesh_new (const char *name, guint64 n_vertices) {
  if (n_vertices > DIO_MAX_MESH_INDICES)
    dio_output_fail (_ ("One of its meshes has too many faces."));
  DioSourceMesh *mesh = g_new0 (DioSourceMesh, 1);
  mesh->name = name;
  mesh->n_vertices = n_vertices;
  mesh->vertices = g_new (DioVertex, n_vertices);
  for (guint i = 0; i < n_vertices; i++)
    mesh->vertices[i] = (DioVertex){ .color = { 1, 1, 1, 1 } };
  mesh->streams = g_array_new (TRUE, FALSE, sizeof (DioStream));
  for (gsize i = 0; i < G_N_ELEMENTS (mesh->indices); i++)
    mesh->indices[i] = g_array_new (FALSE, FALSE, sizeof (guint32));
  return mesh;
}

void dio_source_mesh_add_stream (DioSourceMesh *mesh, char *name, guint length, float *values) {
  g_array_append_vals (mesh->streams, &(DioStream){ name, length, values }, 1);
}

void dio_source_mesh_add_face (DioSourceMesh *mesh, const guint32 *corners, guint n_corners) {
  GArray *indices = mesh->indices[3 - n_corners];
  for (guint i = 0; i < n_corners; i++)
    if (corners[i] >= mesh->n_vertices)
      dio_output_fail (_ ("An index of a mesh names a vertex that it does not have."));
  if (indices->len + n_corners > DIO_MAX_MESH_INDICES)
    dio_output_fail (_ ("One of its meshes has too many faces."));
  g_array_append_vals (indices, corners, n_corners);
}

static void transform_uv (const DioSourceUvs *uvs, const float from[2], float to[2]) {
  for (guint axis = 0; axis < 2; axis++) {
    const float *row = uvs->matrix[axis];
    to[axis] = dio_finite_or_zero (row[0] * from[0] + row[1] * from[1] + row[2]);
  }
}

void dio_source_mesh_set_uvs (DioSourceMesh *mesh, float *const sets[DIO_SOURCE_N_UV_SETS]) {
  const DioSourceUvs *slots[DIO_MAX_MODEL_UV_SETS] = { NULL };
  if (mesh->material != NULL)
    dio_source_material_assign_uvs (mesh->material, slots);
  for (guint slot = 0; slot < DIO_MAX_MODEL_UV_SETS; slot++) {
    const DioSourceUvs uvs = slots[slot] != NULL ? *slots[slot] : DIO_SOURCE_UVS (slot);
    const float *points = uvs.set < DIO_SOURCE_N_UV_SETS ? sets[uvs.set] : NULL;
    if (points == NULL && slots[slot] != NULL && uvs.set > 0) {
      dio_output_omission (_ ("The mesh “%s” lacks texture coordinates that its material uses."),
                           mesh->name);
      points = sets[0];
    }
    if (points == NULL)
      continue;
    float *values = slot > 0 ? g_new (float, (gsize) 2 * mesh->n_vertices) : NULL;
    for (gsize i = 0; i < mesh->n_vertices; i++)
      transform_uv (&uvs, points + 2 * i, slot > 0 ? values + 2 * i : mesh->vertices[i].uv);
    if (slot > 0)
      dio_source_mesh_add_stream (mesh, g_strdup_printf ("UV%u", slot), 2, values);
  }
}

void dio_source_mesh_add_morph (DioSourceMesh *mesh, guint target, const char *what,
                                float *offsets) {
  gboolean moves = FALSE;
  for (gsize i = 0; i < (gsize) 3 * mesh->n_vertices; i++) {
    if (!isfinite (offsets[i]))
      dio_output_fail (g_strdup_printf (
          _ ("A morph target of the mesh “%s” has a number that is not finite."), mesh->name));
    moves |= offsets[i] != 0;
  }
  if (moves)
    dio_source_mesh_add_stream (mesh, g_strdup_printf ("Morph%u%s", target, what), 3, offsets);
  else
    g_free (offsets);
}

static int compare_influences (gconstpointer a, gconstpointer b) {
  const DioInfluence *one = a, *other = b;
  return one->weight != other->weight ? DIO_COMPARE (other->weight, one->weight)
                                      : DIO_COMPARE (one->joint, other->joint);
}

/* Returns how many have any weight. */
static guint balance (DioSourceMesh *mesh, DioInfluence *influences, guint length) {
  double sum = 0;
  for (guint i = 0; i < length; i++) {
    const DioInfluence *each = &influences[i];
    if (!(each->weight >= 0 && isfinite (each->weight)))
      dio_output_fail (g_strdup_printf (
          _ ("A joint of the mesh “%s” has a weight that is negative or not a number."),
          mesh->name));
    sum += each->weight;
  }
  if (sum == 0)
    sum = influences[0].weight = 1;
  qsort (influences, length, sizeof *influences, compare_influences);
  guint n_used = 0;
  for (DioInfluence *each = influences; each < influences + length; each++) {
    /* Exporters fill unused places with any joint. */
    if (each->weight == 0) {
      *each = (DioInfluence){ 0 };
      continue;
    }
    if (!(each->joint >= 0 && each->joint < G_MAXINT32 && each->joint == floorf (each->joint)))
      dio_output_fail (g_strdup_printf (
          _ ("The mesh “%s” names a joint that its skin does not have."), mesh->name));
    mesh->joints_needed = MAX (mesh->joints_needed, (guint) each->joint + 1);
    each->weight = (float) (each->weight / sum);
    n_used++;
  }
  return n_used;
}

void dio_source_mesh_set_influences (DioSourceMesh *mesh, DioInfluence *influences, guint length) {
  guint most = 0;
  for (gsize i = 0; i < mesh->n_vertices; i++) {
    const guint n_used = balance (mesh, influences + i * length, length);
    most = MAX (most, n_used);
  }
  for (guint first = 0; first < most; first += 4) {
    float *joints = g_new0 (float, (gsize) 4 * mesh->n_vertices);
    float *weights = g_new0 (float, (gsize) 4 * mesh->n_vertices);
    for (gsize i = 0; i < (gsize) 4 * mesh->n_vertices; i++)
      if (first + i % 4 < length) {
        joints[i] = influences[i / 4 * length + first + i % 4].joint;
        weights[i] = influences[i / 4 * length + first + i % 4].weight;
      }
    dio_source_mesh_add_stream (mesh, g_strdup_printf ("Joints%u", first / 4), 4, joints);
    dio_source_mesh_add_stream (mesh, g_strdup_printf ("Weights%u", first / 4), 4, weights);
  }
}

/* Adding zero turns -0 into 0, so that equal vertices join. */
void dio_normalize (float vector[3]) {
  const double length = sqrt ((double) vector[0] * vector[0] + (double) vector[1] * vector[1] +
                              (double) vector[2] * vector[2]);
  for (guint axis = 0; axis < 3; axis++)
    vector[axis] = isfinite (length) && length > 0 ? (float) (vector[axis] / length) + 0.0F : 0;
}

static void transform_stream (const DioStream *stream, guint n_vertices, mat4 matrix,
                              mat4 for_normals) {
  const gboolean is_tangent = g_str_equal (stream->name, "Tangent");
  if (!is_tangent && !g_str_has_prefix (stream->name, "Morph"))
    return;
  const gboolean is_normal = g_str_has_suffix (stream->name, "Normal"),
                 mirrors = glm_mat4_det (matrix) < 0;
  for (gsize i = 0; i < n_vertices; i++) {
    float *value = (float *) stream->values + i * stream->length;
    glm_mat4_mulv3 (is_normal ? for_normals : matrix, value, 0, value);
    if (is_tangent) {
      dio_normalize (value);
      value[3] = mirrors ? -value[3] : value[3];
    }
  }
}

void dio_source_mesh_transform (DioSourceMesh *mesh, mat4 matrix) {
  const float determinant = glm_mat4_det (matrix);
  mat4 for_normals;
  glm_mat4_inv (matrix, for_normals);
  glm_mat4_transpose (for_normals);
  glm_mat4_scale (for_normals, cbrtf (fabsf (determinant)));
  for (DioVertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->n_vertices; vertex++) {
    glm_mat4_mulv3 (matrix, vertex->position, 1, vertex->position);
    glm_mat4_mulv3 (for_normals, vertex->normal, 0, vertex->normal);
    dio_normalize (vertex->normal);
  }
  DIO_ARRAY_FOREACH (const DioStream, stream, mesh->streams)
    transform_stream (stream, mesh->n_vertices, matrix, for_normals);
  GArray *triangles = mesh->indices[DIO_PRIMITIVE_TRIANGLES];
  for (guint i = 0; determinant < 0 && i < triangles->len; i += 3) {
    guint32 *corners = &g_array_index (triangles, guint32, i);
    memcpy (corners, (guint32[]){ corners[0], corners[2], corners[1] }, 3 * sizeof *corners);
  }
}

DioSourceMesh *dio_source_mesh_copy (const DioSourceMesh *mesh) {
  DioSourceMesh *copy = g_memdup2 (mesh, sizeof *mesh);
  copy->vertices = g_memdup2 (mesh->vertices, mesh->n_vertices * sizeof (DioVertex));
  copy->streams = g_array_new (TRUE, FALSE, sizeof (DioStream));
  DIO_ARRAY_FOREACH (const DioStream, stream, mesh->streams)
    dio_source_mesh_add_stream (
        copy, g_strdup (stream->name), stream->length,
        g_memdup2 (stream->values, (gsize) mesh->n_vertices * stream->length * sizeof (float)));
  for (gsize i = 0; i < G_N_ELEMENTS (mesh->indices); i++)
    copy->indices[i] = g_array_copy (mesh->indices[i]);
  return copy;
}

void dio_source_mesh_free (DioSourceMesh *mesh) {
  DIO_ARRAY_FOREACH (const DioStream, stream, mesh->streams) {
    g_free ((gpointer) stream->name);
    g_free ((gpointer) stream->values);
  }
  for (gsize i = 0; i < G_N_ELEMENTS (mesh->indices); i++)
    g_array_unref (mesh->indices[i]);
  g_array_unref (mesh->streams);
  g_free (mesh->vertices);
  g_free (mesh);
}
