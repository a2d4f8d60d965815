/* Binds what a shader samples. Its images lie with their bottom row first, as in NAP. */
#include "render/shading-private.h"

#include "assets/assets-private.h"
#include "shaders/shaders-private.h"

static GLuint get_image (DioRenderer *renderer, const DioImage *image) {
  if (image->canvas != NULL)
    return dio_renderer_get_canvas (renderer, image)->name;
  DioKept *kept = dio_renderer_keep (renderer, DIO_KEPT_TEXTURE, image->serial, 0);
  if (kept->name != 0)
    return kept->name;
  const guint largest = renderer->largest_texture;
  g_autoptr (DioImage) fitted =
      dio_image_resize (image, MIN (image->width, largest), MIN (image->height, largest));
  const gsize stride = (gsize) fitted->width * 4;
  g_autofree guint8 *upwards = g_malloc_n (fitted->height, stride);
  for (guint row = 0; row < fitted->height; row++)
    memcpy (upwards + row * stride, fitted->pixels + (fitted->height - 1 - row) * stride, stride);
  glActiveTexture (GL_TEXTURE0 + DIO_FIRST_SHADING_UNIT);
  glGenTextures (1, &kept->name);
  glBindTexture (GL_TEXTURE_2D, kept->name);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei) fitted->width, (GLsizei) fitted->height, 0,
                GL_RGBA, GL_UNSIGNED_BYTE, upwards);
  glGenerateMipmap (GL_TEXTURE_2D);
  renderer->stats.uploaded += stride * fitted->height;
  return kept->name;
}

static GLuint get_buffer (DioRenderer *renderer, const DioBuffer *buffer, const DioShader *shader,
                          guint index) {
  DioKept *kept = dio_renderer_keep (renderer, DIO_KEPT_BUFFER, buffer != NULL ? buffer->hash : 0,
                                     shader->serial * shader->n_buffers + index);
  if (kept->name != 0)
    return kept->name;
  gsize n_texels = 0;
  g_autofree guint32 *words =
      buffer != NULL ? dio_buffer_fill (buffer, &shader->buffers[index], &n_texels) : NULL;
  n_texels = words != NULL ? n_texels : 0;
  const gsize n_rows = MAX ((n_texels + DIO_BUFFER_WIDTH - 1) / DIO_BUFFER_WIDTH, 1);
  words = g_renew (guint32, words, 4 * n_rows * DIO_BUFFER_WIDTH);
  memset (words + 4 * n_texels, 0, 16 * (n_rows * DIO_BUFFER_WIDTH - n_texels));
  glActiveTexture (GL_TEXTURE0 + DIO_FIRST_SHADING_UNIT);
  glGenTextures (1, &kept->name);
  glBindTexture (GL_TEXTURE_2D, kept->name);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA32UI, DIO_BUFFER_WIDTH, (GLsizei) n_rows, 0,
                GL_RGBA_INTEGER, GL_UNSIGNED_INT, words);
  return kept->name;
}

static GLuint get_sampler (DioRenderer *renderer, const DioSampling *sampling, gboolean compares) {
  const GLint wraps[] = { GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE,
                          renderer->shading->has_borders ? GL_CLAMP_TO_BORDER : GL_CLAMP_TO_EDGE };
  static const GLint reducing[][2] = { { GL_LINEAR, GL_NEAREST },
                                       { GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR },
                                       { GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST } };
  DioKept *kept = dio_renderer_keep (renderer, DIO_KEPT_SAMPLER, 0,
                                     dio_hash_bytes (sampling, sizeof *sampling) + compares);
  if (kept->name != 0)
    return kept->name;
  glGenSamplers (1, &kept->name);
  const GLuint name = kept->name;
  glSamplerParameteri (
      name, GL_TEXTURE_MIN_FILTER,
      reducing[sampling->mipmaps ? 1 + sampling->mip_nearest : 0][sampling->min_nearest]);
  glSamplerParameteri (name, GL_TEXTURE_MAG_FILTER, reducing[0][sampling->max_nearest]);
  glSamplerParameteri (name, GL_TEXTURE_WRAP_S, wraps[sampling->wrap[0]]);
  glSamplerParameteri (name, GL_TEXTURE_WRAP_T, wraps[sampling->wrap[1]]);
  glSamplerParameterf (name, GL_TEXTURE_MIN_LOD, sampling->min_lod > 0 ? sampling->min_lod : -1000);
  glSamplerParameterf (name, GL_TEXTURE_MAX_LOD, MAX (sampling->max_lod, 0.25F));
  glSamplerParameteri (name, GL_TEXTURE_COMPARE_MODE,
                       compares ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
  glSamplerParameteri (name, GL_TEXTURE_COMPARE_FUNC, GL_NEVER + sampling->compare);
  const float grey = sampling->border[0];
  if (renderer->shading->has_borders)
    glSamplerParameterfv (name, GL_TEXTURE_BORDER_COLOR,
                          (float[]){ grey, grey, grey, sampling->border[1] });
  if (renderer->shading->has_anisotropy)
    glSamplerParameterf (name, GL_TEXTURE_MAX_ANISOTROPY_EXT, sampling->anisotropy);
  if (!renderer->gles)
    glSamplerParameterf (name, GL_TEXTURE_LOD_BIAS, sampling->lod_bias);
  return name;
}

typedef struct {
  GLenum target;
  GLuint texture, sampler;
} Unit;

static gboolean is_depth (const DioImage *image) {
  return image != NULL && image->canvas != NULL && image->canvas->format == DIO_CANVAS_DEPTH;
}

static Unit prepare_unit (DioRenderer *renderer, const DioSamplerSlot *slot,
                          DioBoundTexture bound) {
  if (bound.image == NULL || (slot->compares && !is_depth (bound.image))) {
    const DioCanvas empty = { 1, 1, slot->compares ? DIO_CANVAS_DEPTH : DIO_CANVAS_RGBA8,
                              .cube = slot->cube, .clear = { slot->compares ? 1 : 0 } };
    bound = (DioBoundTexture){ dio_renderer_get_own_canvas (renderer, &empty, 0),
                               DIO_SAMPLING_DEFAULT };
  }
  /* GLES filters a depth only when it compares. */
  if (is_depth (bound.image) && !slot->compares)
    bound.sampling.min_nearest = bound.sampling.max_nearest = TRUE;
  return (Unit){ slot->cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D,
                 get_image (renderer, bound.image),
                 get_sampler (renderer, &bound.sampling, slot->compares) };
}

static DioBoundTexture get_bound (const DioRenderer *renderer, const DioShading *shading,
                                  const DioSamplerSlot *slot, guint item, DioPurpose purpose) {
  if (slot->feed == DIO_SAMPLER_MATERIAL)
    return shading->textures[slot->first + item];
  const gboolean has_map =
      purpose <= DIO_PURPOSE_DIM && item < renderer->shading->n_maps[slot->cube];
  return (DioBoundTexture){ has_map ? renderer->shading->maps[slot->cube][item] : NULL,
                            DIO_SAMPLING_DEFAULT };
}

void dio_renderer_bind_textures (DioRenderer *renderer, const DioShadingProgram *program,
                                 const DioShading *shading, DioPurpose purpose) {
  const DioShader *shader = shading->shader;
  /* All are made before any is bound, since making one takes a unit. */
  Unit units[DIO_N_SHADING_UNITS];
  guint n_units = 0;
  for (guint i = 0; i < shader->n_samplers; i++) {
    const DioSamplerSlot *slot = &shader->samplers[i];
    const guint length =
        program->units[i] >= 0 ? dio_renderer_count_textures (renderer, slot, purpose) : 0;
    for (guint item = 0; item < length; item++)
      units[n_units++] =
          prepare_unit (renderer, slot, get_bound (renderer, shading, slot, item, purpose));
  }
  for (guint i = 0; i < shader->n_buffers; i++) {
    DioSampling exact = DIO_SAMPLING_DEFAULT;
    exact.min_nearest = exact.max_nearest = TRUE;
    if (program->units[shader->n_samplers + i] >= 0)
      units[n_units++] =
          (Unit){ GL_TEXTURE_2D, get_buffer (renderer, shading->buffers[i], shader, i),
                  get_sampler (renderer, &exact, FALSE) };
    glUniform1i (program->lengths[i],
                 shading->buffers[i] != NULL ? (GLint) shading->buffers[i]->count : 0);
  }
  for (guint i = 0; i < n_units; i++) {
    glActiveTexture (GL_TEXTURE0 + DIO_FIRST_SHADING_UNIT + i);
    glBindTexture (units[i].target, units[i].texture);
    glBindSampler (DIO_FIRST_SHADING_UNIT + i, units[i].sampler);
  }
  renderer->shading->n_units = MAX (renderer->shading->n_units, n_units);
}
