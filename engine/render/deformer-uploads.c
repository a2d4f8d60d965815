/* The two textures that shaders/deform.glsl reads: one for each mesh that bends, and one for all
 * deformations of the list. Both are long rows of texels that are wrapped at a fixed width. */
#include "render/deformers-private.h"
#include "render/renderer-private.h"

/* The widest that every driver allows. */
#define WIDTH 2048U

/* With room for the one joint that an instance without a skin reads in vain. */
static guint count_rows (guint64 n_texels) {
  return (guint) MIN ((n_texels + 3) / WIDTH + 1, G_MAXINT);
}

/* Zeroed floats for whole rows, which the caller frees. NULL after a failure. */
static float *new_texels (DioRenderer *renderer, guint64 n_texels) {
  if (count_rows (n_texels) <= (guint) renderer->largest_texture)
    return g_new0 (float, (gsize) 4 * WIDTH * count_rows (n_texels));
  if (renderer->error == NULL)
    g_set_error_literal (&renderer->error, DIO_ERROR, DIO_ERROR_LIMIT,
                         _ ("There are more joints or morph targets than the graphics driver can "
                            "hold"));
  return NULL;
}

/* Into the texture that is bound. */
static void send_texels (DioRenderer *renderer, const float *texels, guint64 n_texels) {
  glPixelStorei (GL_UNPACK_ALIGNMENT, 4);
  glPixelStorei (GL_UNPACK_ROW_LENGTH, 0);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA32F, WIDTH, (GLsizei) count_rows (n_texels), 0, GL_RGBA,
                GL_FLOAT, texels);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  renderer->stats.uploaded += n_texels * 4 * sizeof (float);
}

/* Returns whether it is new. */
static gboolean bind_texture (GLuint *texture, guint unit, GLuint program, const char *name) {
  const gboolean is_new = *texture == 0;
  if (is_new)
    glGenTextures (1, texture);
  glActiveTexture (GL_TEXTURE0 + unit);
  glBindTexture (GL_TEXTURE_2D, *texture);
  glBindSampler (unit, 0);
  glUniform1i (glGetUniformLocation (program, name), (GLint) unit);
  return is_new;
}

static guint count_influence_texels (const DioDeformable *deformable) {
  return (deformable->n_influences + 1) / 2;
}

static guint count_vertex_texels (const DioDeformable *deformable) {
  return count_influence_texels (deformable) + 2 * deformable->n_targets;
}

static void send_deformable (DioRenderer *renderer, const DioDeformable *deformable) {
  const gsize n_vertices = deformable->mesh->n_vertices, stride = count_vertex_texels (deformable);
  g_autofree float *texels = new_texels (renderer, n_vertices * stride);
  if (texels == NULL)
    return;
  for (gsize i = 0; i < n_vertices; i++) {
    float *at = texels + 4 * i * stride;
    if (deformable->n_influences > 0)
      memcpy (at, deformable->influences + i * deformable->n_influences,
              deformable->n_influences * sizeof (DioInfluence));
    at += 4 * (gsize) count_influence_texels (deformable);
    for (guint j = 0; j < deformable->n_targets; j++, at += 8) {
      const DioMorphTarget *target = &deformable->targets[j];
      if (target->positions != NULL)
        memcpy (at, target->positions + 3 * i, sizeof (vec3));
      if (target->normals != NULL)
        memcpy (at + 4, target->normals + 3 * i, sizeof (vec3));
    }
  }
  send_texels (renderer, texels, n_vertices * stride);
}

static void send_deformations (DioRenderer *renderer) {
  const guint n_texels = dio_draw_list_write_deformations (renderer->list, NULL);
  g_autofree float *texels = new_texels (renderer, n_texels);
  if (texels == NULL)
    return;
  dio_draw_list_write_deformations (renderer->list, texels);
  send_texels (renderer, texels, n_texels);
  renderer->deformations_serial = renderer->list->serial;
}

DioFeatures dio_deformable_get_features (const DioDeformable *deformable) {
  return (deformable->n_targets > 0 ? DIO_FEATURE_MORPHED : 0) |
         (deformable->n_influences > 0 ? DIO_FEATURE_SKINNED : 0) |
         (deformable->n_influences > 1 ? DIO_FEATURE_TWO_WEIGHTS : 0) |
         (deformable->n_influences > 2 ? DIO_FEATURE_FOUR_WEIGHTS : 0) |
         (deformable->n_influences > 4 ? DIO_FEATURE_MORE_WEIGHTS : 0);
}

void dio_renderer_bind_deformable (DioRenderer *renderer, const DioProgram *program,
                                   const DioDeformable *deformable) {
  DioGpuMesh *mesh = g_hash_table_lookup (renderer->meshes, &deformable->mesh->serial);
  if (bind_texture (&mesh->deformable, DIO_UNIT_DEFORMABLE, program->id, "deformable"))
    send_deformable (renderer, deformable);
  /* So that the next frame fails in the same way. */
  if (renderer->error != NULL) {
    glDeleteTextures (1, &mesh->deformable);
    mesh->deformable = 0;
  }
  bind_texture (&renderer->deformations, DIO_UNIT_DEFORMATIONS, program->id, "deformations");
  if (renderer->deformations_serial != renderer->list->serial)
    send_deformations (renderer);
  glUniform3i (glGetUniformLocation (program->id, "deformable_sizes"),
               (GLint) count_vertex_texels (deformable),
               (GLint) count_influence_texels (deformable), (GLint) deformable->n_targets);
}
