/* Gives a shader's inputs the streams of a mesh, each in a buffer of its own. */
#include "render/shading-private.h"

#define FIRST_INSTANCE_INPUT 12

/* Along the texture's u or v, made square to the normals. The caller frees the 3 floats each. */
static float *find_tangents (const DioMesh *mesh, guint axis) {
  vec3 *sums = g_new0 (vec3, mesh->n_vertices);
  for (guint i = 0; mesh->primitive == DIO_PRIMITIVE_TRIANGLES && i < mesh->n_indices; i += 3) {
    const DioVertex *a = &mesh->vertices[mesh->indices[i]],
                    *b = &mesh->vertices[mesh->indices[i + 1]],
                    *c = &mesh->vertices[mesh->indices[i + 2]];
    const float to_b = b->uv[1 - axis] - a->uv[1 - axis], to_c = c->uv[1 - axis] - a->uv[1 - axis];
    const float sign =
        copysignf (1, (b->uv[axis] - a->uv[axis]) * to_c - (c->uv[axis] - a->uv[axis]) * to_b);
    for (guint at = 0; at < 9; at++)
      sums[mesh->indices[i + at / 3]][at % 3] +=
          sign * ((b->position[at % 3] - a->position[at % 3]) * to_c -
                  (c->position[at % 3] - a->position[at % 3]) * to_b);
  }
  for (guint i = 0; i < mesh->n_vertices; i++) {
    float *normal = (float *) mesh->vertices[i].normal;
    glm_vec3_muladds (normal, -dio_dot (normal, sums[i]), sums[i]);
    glm_vec3_normalize (sums[i]);
  }
  return (float *) sums;
}

/* The caller frees them; NULL if the mesh has no such stream. */
static float *copy_stream (const DioMesh *mesh, const char *name, guint *length) {
  static const struct {
    const char *name;
    guint length;
    gsize offset;
  } members[] = {
    { "Position", 3, offsetof (DioVertex, position) },
    { "Color0", 4, offsetof (DioVertex, color) },
    { "Normal", 3, offsetof (DioVertex, normal) },
    { "UV0", 2, offsetof (DioVertex, uv) },
  };
  const DioStream *stream = dio_mesh_find_stream (mesh, name);
  *length = stream != NULL ? stream->length : 3;
  if (stream != NULL)
    return g_memdup2 (stream->values, sizeof (float) * mesh->n_vertices * stream->length);
  for (gsize i = 0; i < G_N_ELEMENTS (members); i++) {
    if (!g_str_equal (members[i].name, name))
      continue;
    *length = members[i].length;
    float *values = g_new (float, (gsize) mesh->n_vertices **length);
    for (gsize vertex = 0; vertex < mesh->n_vertices; vertex++)
      memcpy (values + vertex * *length, (const char *) &mesh->vertices[vertex] + members[i].offset,
              *length * sizeof (float));
    return values;
  }
  return g_str_equal (name, "Tangent")     ? find_tangents (mesh, 0)
         : g_str_equal (name, "Bitangent") ? find_tangents (mesh, 1)
                                           : NULL;
}

static void send (DioRenderer *renderer, DioKept *kept, GLenum target, gconstpointer words,
                  gsize length) {
  glGenBuffers (1, &kept->name);
  glBindBuffer (target, kept->name);
  glBufferData (target, (GLsizeiptr) (4 * length), words, GL_STATIC_DRAW);
  renderer->stats.uploaded += 4 * length;
}

/* Its length is 0 if the mesh lacks it. */
static const DioKept *get_stream (DioRenderer *renderer, const DioMesh *mesh, const char *name,
                                  gboolean whole) {
  /* The name is interned. */
  DioKept *kept = dio_renderer_keep (renderer, DIO_KEPT_STREAM, mesh->serial,
                                     (guint64) 2 * GPOINTER_TO_SIZE (name) + whole);
  if (kept->name != 0 || name == NULL)
    return kept;
  g_autofree float *values = copy_stream (mesh, name, &kept->length);
  kept->length = values != NULL ? kept->length : 0;
  const gsize length = (gsize) mesh->n_vertices * kept->length;
  for (gsize i = 0; i < length && whole; i++) {
    const gint32 number = (gint32) CLAMP (values[i], -2e9F, 2e9F);
    memcpy (&values[i], &number, sizeof number);
  }
  send (renderer, kept, GL_ARRAY_BUFFER, values, length);
  return kept;
}

static void bind_input (DioRenderer *renderer, const DioShadedDraw *draw, guint index) {
  const DioScalar scalar = draw->shading->shader->inputs[index].scalar;
  const DioKept *stream =
      get_stream (renderer, draw->mesh, draw->shading->streams[index], scalar != DIO_SCALAR_FLOAT);
  if (stream->length == 0) {
    glDisableVertexAttribArray (index);
    if (scalar == DIO_SCALAR_FLOAT)
      glVertexAttrib4f (index, 0, 0, 0, 1);
    else if (scalar == DIO_SCALAR_INT)
      glVertexAttribI4i (index, 0, 0, 0, 1);
    else
      glVertexAttribI4ui (index, 0, 0, 0, 1);
    return;
  }
  glEnableVertexAttribArray (index);
  glBindBuffer (GL_ARRAY_BUFFER, stream->name);
  if (scalar == DIO_SCALAR_FLOAT)
    glVertexAttribPointer (index, (GLint) stream->length, GL_FLOAT, GL_FALSE, 0, NULL);
  else
    glVertexAttribIPointer (index, (GLint) stream->length,
                            scalar == DIO_SCALAR_INT ? GL_INT : GL_UNSIGNED_INT, 0, NULL);
}

static void bind_bent (DioRenderer *renderer, const DioShadedDraw *draw) {
  const gsize size = draw->mesh->n_vertices * sizeof (DioVertex);
  glBindBuffer (GL_ARRAY_BUFFER, renderer->shading->bent);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) size, draw->bent, GL_STREAM_DRAW);
  renderer->stats.uploaded += size;
  for (guint i = 0; i < draw->shading->shader->n_inputs; i++) {
    const gboolean is_normal = g_strcmp0 (draw->shading->streams[i], "Normal") == 0;
    if ((is_normal || g_strcmp0 (draw->shading->streams[i], "Position") == 0) &&
        draw->shading->shader->inputs[i].scalar == DIO_SCALAR_FLOAT)
      glVertexAttribPointer (i, 3, GL_FLOAT, GL_FALSE, sizeof (DioVertex),
                             GSIZE_TO_POINTER (is_normal ? offsetof (DioVertex, normal)
                                                         : offsetof (DioVertex, position)));
  }
}

static void bind_instances (const DioShadedDraw *draw) {
  const gsize start = draw->first * sizeof (DioPlacement);
  glBindBuffer (GL_ARRAY_BUFFER, draw->placements);
  for (guint i = 0; i < 4; i++) {
    const gsize offset = i < 3 ? sizeof (float) * 4 * i : offsetof (DioPlacement, mark);
    glEnableVertexAttribArray (FIRST_INSTANCE_INPUT + i);
    glVertexAttribDivisor (FIRST_INSTANCE_INPUT + i, 1);
    glVertexAttribPointer (FIRST_INSTANCE_INPUT + i, 4, i < 3 ? GL_FLOAT : GL_UNSIGNED_BYTE, i == 3,
                           sizeof (DioPlacement), GSIZE_TO_POINTER (start + offset));
  }
}

guint dio_renderer_bind_streams (DioRenderer *renderer, const DioShadedDraw *draw) {
  DioShadingObjects *objects = renderer->shading;
  const DioMesh *mesh = draw->mesh;
  const guint n_inputs = draw->shading->shader->n_inputs;
  glBindVertexArray (objects->array);
  for (guint i = 0; i < n_inputs; i++)
    bind_input (renderer, draw, i);
  for (guint i = n_inputs; i < objects->n_inputs; i++)
    glDisableVertexAttribArray (i);
  objects->n_inputs = n_inputs;
  if (draw->bent != NULL)
    bind_bent (renderer, draw);
  bind_instances (draw);
  DioKept *indices = dio_renderer_keep (renderer, DIO_KEPT_INDICES, mesh->serial, 0);
  if (indices->name == 0) {
    g_autofree guint32 *edges = dio_mesh_list_edges (mesh);
    indices->length = mesh->n_indices * (edges != NULL ? 2 : 1);
    send (renderer, indices, GL_ELEMENT_ARRAY_BUFFER, edges != NULL ? edges : mesh->indices,
          indices->length);
  }
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, indices->name);
  return indices->length;
}
