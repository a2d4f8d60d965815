/* Ambient occlusion: how much of its surroundings each point in sight has hidden by what is near.
 * It is worked out from the depths alone, at half the size, before anything is lit. */
#include "render/effects-private.h"

static gboolean draw_depths (DioRenderer *renderer, const DioRenderQueue *queue, guint width,
                             guint height) {
  if (!dio_renderer_bind_effect_map (renderer, &renderer->effect_objects->depth,
                                     GL_DEPTH_COMPONENT24, width, height))
    return FALSE;
  /* The same instances, drawn as into a shadow map. */
  DioRenderQueue shapes = *queue;
  shapes.kind = DIO_QUEUE_SHADOW;
  glClear (GL_DEPTH_BUFFER_BIT);
  dio_render_queue_draw (&shapes, renderer, 0, queue->n_opaque_runs);
  return TRUE;
}

/* Returns the program, ready to draw from `source` into `map`; NULL after a failure. */
static const DioProgram *prepare_step (DioRenderer *renderer, DioOwnShader shader,
                                       const DioEffectMap *source, DioEffectMap *map) {
  if (!dio_renderer_bind_effect_map (renderer, map, GL_RGBA8, source->width, source->height))
    return NULL;
  dio_bind_texture (DIO_MAP_COLOR, source->texture);
  return dio_renderer_use_program (renderer, shader, 0);
}

static void draw_from_depths (DioRenderer *renderer) {
  DioEffectObjects *objects = renderer->effect_objects;
  const DioProgram *program =
      prepare_step (renderer, DIO_SHADER_OCCLUSION, &objects->depth, &objects->occlusion[0]);
  if (program == NULL)
    return;
  mat4 projection, inverse;
  memcpy (projection, renderer->view->projection, sizeof projection);
  glm_mat4_inv (projection, inverse);
  glUniformMatrix4fv (glGetUniformLocation (program->id, "from_clip"), 1, GL_FALSE,
                      (const float *) inverse);
  glUniform3f (glGetUniformLocation (program->id, "settings"), renderer->effects.occlusion,
               renderer->effects.occlusion_radius, fabsf (projection[1][1]));
  glDrawArrays (GL_TRIANGLES, 0, 3);
  if (prepare_step (renderer, DIO_SHADER_SMOOTH, &objects->occlusion[0], &objects->occlusion[1]))
    glDrawArrays (GL_TRIANGLES, 0, 3);
}

void dio_renderer_draw_occlusion (DioRenderer *renderer, const DioRenderQueue *queue) {
  if (!(renderer->effects.occlusion > 0))
    return;
  const guint width = renderer->view->width, height = renderer->view->height;
  GLint framebuffer;
  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
  if (draw_depths (renderer, queue, (width + 1) / 2, (height + 1) / 2))
    draw_from_depths (renderer);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  glViewport (0, 0, width, height);
}
