#include "assets/mesh.h"

#include "assets/assets-private.h"
#include "assets/recipe-internal.h"

#define STAND_IN_CELLS 4

typedef struct {
  DioMesh mesh;
  const DioMesh *original; /* Referenced; owns the buffers of a variant. */
} Mesh;

guint64 dio_mesh_count_bytes (guint64 n_vertices, guint64 n_indices) {
  return n_vertices * sizeof (DioVertex) + n_indices * sizeof (guint32);
}

static guint count_streams (const DioMesh *mesh) {
  guint count = 0;
  while (mesh->streams != NULL && mesh->streams[count].name != NULL)
    count++;
  return count;
}

static guint64 count_all_bytes (const DioMesh *mesh) {
  guint64 bytes = dio_mesh_count_bytes (mesh->n_vertices, mesh->n_indices);
  for (guint i = count_streams (mesh); i-- > 0;)
    bytes += (guint64) mesh->n_vertices * mesh->streams[i].length * sizeof (float);
  return bytes;
}

const DioStream *dio_mesh_find_stream (const DioMesh *mesh, const char *name) {
  for (const DioStream *stream = mesh->streams; stream != NULL && stream->name != NULL; stream++)
    if (g_str_equal (stream->name, name))
      return stream;
  return NULL;
}

gboolean dio_mesh_check_counts (guint64 n_vertices, guint64 n_indices, GError **error) {
  if (n_vertices > DIO_MAX_MESH_VERTICES || n_indices > DIO_MAX_MESH_INDICES)
    return dio_fail (error, DIO_ERROR_LIMIT,
                     _ ("A mesh may have at most %u vertices and %u indices."),
                     DIO_MAX_MESH_VERTICES, DIO_MAX_MESH_INDICES);
  return TRUE;
}

gboolean dio_mesh_check_size (guint64 n_vertices, guint64 n_indices, GError **error) {
  return dio_mesh_check_counts (n_vertices, n_indices, error) &&
         dio_budget_check (dio_mesh_count_bytes (n_vertices, n_indices), error);
}

gboolean dio_vertex_check (const DioVertex *vertex, GError **error) {
  return (dio_are_finite (vertex->position, 3) && dio_are_finite (vertex->color, 4) &&
          dio_are_finite (vertex->normal, 3) && dio_are_finite (vertex->uv, 2)) ||
         dio_fail (error, DIO_ERROR_INVALID,
                   _ ("A vertex of a mesh has a number that is too large or not a number."));
}

static gboolean check_contents (const DioMesh *mesh, GError **error) {
  static const guint corners[] = { 3, 2, 1 };
  if ((guint) mesh->primitive >= G_N_ELEMENTS (corners) ||
      mesh->n_indices % corners[mesh->primitive] != 0)
    return dio_fail (error, DIO_ERROR_INVALID,
                     _ ("The indices of a mesh do not make whole triangles or lines."));
  for (guint i = 0; i < mesh->n_indices; i++)
    if (mesh->indices[i] >= mesh->n_vertices)
      return dio_fail (error, DIO_ERROR_INVALID,
                       _ ("An index of a mesh names a vertex that it does not have."));
  for (guint i = 0; i < mesh->n_vertices; i++)
    if (!dio_vertex_check (&mesh->vertices[i], error))
      return FALSE;
  return TRUE;
}

static gboolean check_streams (const DioMesh *mesh, GError **error) {
  const guint n_streams = count_streams (mesh);
  for (guint i = 0; i < n_streams; i++) {
    const DioStream *stream = &mesh->streams[i];
    if (i == DIO_MAX_MESH_STREAMS || stream->length < 1 || stream->length > 4 ||
        !dio_are_finite (stream->values, mesh->n_vertices * stream->length))
      return dio_fail (error, DIO_ERROR_INVALID,
                       _ ("A vertex of a mesh has a number that is too large or not a number."));
  }
  return dio_budget_check (count_all_bytes (mesh), error);
}

static const DioStream *copy_streams (const DioMesh *mesh) {
  const guint n_streams = count_streams (mesh);
  DioStream *streams = n_streams > 0 ? g_new0 (DioStream, n_streams + 1) : NULL;
  for (guint i = 0; i < n_streams; i++) {
    const DioStream *stream = &mesh->streams[i];
    const gsize size = (gsize) mesh->n_vertices * stream->length * sizeof (float);
    streams[i] =
        (DioStream){ g_strdup (stream->name), stream->length, g_memdup2 (stream->values, size) };
  }
  return streams;
}

static void measure (DioMesh *mesh) {
  mesh->bounds = (DioBounds){ 0 };
  mesh->translucent = FALSE;
  for (guint i = 0; i < mesh->n_vertices; i++) {
    const DioVertex *vertex = &mesh->vertices[i];
    for (guint axis = 0; axis < 3; axis++) {
      if (i == 0 || vertex->position[axis] < mesh->bounds.min[axis])
        mesh->bounds.min[axis] = vertex->position[axis];
      if (i == 0 || vertex->position[axis] > mesh->bounds.max[axis])
        mesh->bounds.max[axis] = vertex->position[axis];
    }
    mesh->translucent |= vertex->color[3] < 1;
  }
}

static DioMesh *copy (const DioMesh *description) {
  DioMesh *mesh = &g_atomic_rc_box_new0 (Mesh)->mesh;
  *mesh = *description;
  mesh->vertices = g_memdup2 (mesh->vertices, dio_mesh_count_bytes (mesh->n_vertices, 0));
  mesh->indices = g_memdup2 (mesh->indices, dio_mesh_count_bytes (0, mesh->n_indices));
  mesh->streams = copy_streams (description);
  mesh->serial = dio_asset_next_serial ();
  measure (mesh);
  dio_budget_spend (count_all_bytes (mesh));
  return mesh;
}

DioMesh *dio_mesh_new (const DioMesh *description, GError **error) {
  if (!dio_mesh_check_size (description->n_vertices, description->n_indices, error))
    return NULL;
  return check_contents (description, error) && check_streams (description, error)
             ? copy (description)
             : NULL;
}

DioMesh *dio_mesh_new_variant (const DioMesh *mesh, DioCullMode cull, DioPolygonMode polygon) {
  if (mesh->cull == cull && mesh->polygon == polygon)
    return dio_mesh_ref (mesh);
  Mesh *variant = g_atomic_rc_box_new0 (Mesh);
  variant->original = dio_mesh_ref (mesh);
  variant->mesh = *mesh;
  variant->mesh.cull = cull;
  variant->mesh.polygon = polygon;
  variant->mesh.serial = dio_asset_next_serial ();
  return &variant->mesh;
}

DioMesh *dio_mesh_ref (const DioMesh *mesh) {
  return g_atomic_rc_box_acquire ((DioMesh *) mesh);
}

static void clear (gpointer data) {
  const Mesh *self = data;
  if (self->original != NULL) {
    dio_mesh_unref (self->original);
    return;
  }
  dio_budget_refund (count_all_bytes (&self->mesh));
  for (guint i = count_streams (&self->mesh); i-- > 0;) {
    g_free ((gpointer) self->mesh.streams[i].name);
    g_free ((gpointer) self->mesh.streams[i].values);
  }
  g_free ((gpointer) self->mesh.streams);
  g_free ((gpointer) self->mesh.vertices);
  g_free ((gpointer) self->mesh.indices);
}

void dio_mesh_unref (const DioMesh *mesh) {
  if (mesh != NULL)
    g_atomic_rc_box_release_full ((gpointer) mesh, clear);
}

static void add_stand_in_cell (guint face, guint row, guint column, guint cell, DioVertex *vertices,
                               guint32 *indices) {
  static const float colors[2][4] = { { 0.95F, 0.25F, 0.75F, 1 }, { 0.25F, 0.22F, 0.3F, 1 } };
  static const guint32 triangles[6] = { 0, 1, 3, 0, 3, 2 };
  const guint axis = face / 2;
  const float side = face % 2 == 0 ? 1 : -1;
  for (guint corner = 0; corner < 4; corner++) {
    DioVertex *vertex = &vertices[4 * cell + corner];
    vertex->uv[0] = (float) (column + (corner & 1)) / STAND_IN_CELLS;
    vertex->uv[1] = (float) (row + (corner >> 1)) / STAND_IN_CELLS;
    vertex->position[axis] = side / 2;
    vertex->position[(axis + 1) % 3] = side * (vertex->uv[0] - 0.5F);
    vertex->position[(axis + 2) % 3] = vertex->uv[1] - 0.5F;
    vertex->normal[axis] = side;
    memcpy (vertex->color, colors[(row + column) % 2], sizeof vertex->color);
  }
  for (guint i = 0; i < 6; i++)
    indices[6 * cell + i] = 4 * cell + triangles[i];
}

const DioMesh *dio_mesh_get_stand_in (void) {
  static DioMesh *stand_in;
  if (g_once_init_enter (&stand_in)) {
    DioVertex vertices[6 * STAND_IN_CELLS * STAND_IN_CELLS * 4] = { 0 };
    guint32 indices[6 * STAND_IN_CELLS * STAND_IN_CELLS * 6];
    guint cell = 0;
    for (guint face = 0; face < 6; face++)
      for (guint row = 0; row < STAND_IN_CELLS; row++)
        for (guint column = 0; column < STAND_IN_CELLS; column++)
          add_stand_in_cell (face, row, column, cell++, vertices, indices);
    const DioMesh description = { vertices, indices, G_N_ELEMENTS (vertices),
                                  G_N_ELEMENTS (indices), .stand_in = TRUE };
    g_once_init_leave (&stand_in, copy (&description));
  }
  return stand_in;
}
