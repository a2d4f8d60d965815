/* From a picture of high range to one that a screen can show: bloom, then tone mapping.
 *
 * Such a picture holds sRGB like any other, but goes on past 1. So blending, fog and whatever else
 * writes colors need not know of it. */
#include "render/effects-private.h"

/* The widest blur is of a picture with about this many rows. */
#define COARSEST_BLOOM 4

/* As shaders/bloom.glsl knows them. */
typedef enum {
  STEP_EXTRACT,
  STEP_SHRINK,
  STEP_SPREAD
} Step;

static void draw_step (const DioProgram *program, Step step, GLuint source) {
  glUniform1i (glGetUniformLocation (program->id, "step_number"), step);
  dio_bind_texture (DIO_MAP_COLOR, source);
  glDrawArrays (GL_TRIANGLES, 0, 3);
}

/* Halves what is too bright again and again, and sums the levels up into the first. Each holds as
 * much light as the one before, spread twice as wide. Returns how many there are. */
static guint draw_bloom (DioRenderer *renderer, GLuint picture) {
  const DioProgram *program = dio_renderer_use_program (renderer, DIO_SHADER_BLOOM, 0);
  if (program == NULL)
    return 0;
  glUniform1f (glGetUniformLocation (program->id, "threshold"),
               MAX (renderer->effects.bloom_threshold, 0));
  DioEffectMap *levels = renderer->effect_objects->bloom;
  const GLenum format = renderer->targets.format;
  guint width = renderer->view->width, height = renderer->view->height, length = 0;
  do {
    width = (width + 1) / 2;
    height = (height + 1) / 2;
    if (!dio_renderer_bind_effect_map (renderer, &levels[length], format, width, height))
      return 0;
    draw_step (program, length == 0 ? STEP_EXTRACT : STEP_SHRINK,
               length == 0 ? picture : levels[length - 1].texture);
  } while (++length < DIO_MAX_BLOOM_LEVELS && MIN (width, height) >= 2 * COARSEST_BLOOM);

  glEnable (GL_BLEND);
  glBlendFunc (GL_ONE, GL_ONE);
  for (DioEffectMap *level = levels + length - 1; level-- > levels;)
    if (dio_renderer_bind_effect_map (renderer, level, format, level->width, level->height))
      draw_step (program, STEP_SPREAD, level[1].texture);
  return length;
}

GLuint dio_renderer_map_tones (DioRenderer *renderer, GLuint picture) {
  const DioEffects *effects = &renderer->effects;
  DioEffectObjects *objects = renderer->effect_objects;
  glDisable (GL_BLEND);
  const guint n_levels = effects->bloom > 0 ? draw_bloom (renderer, picture) : 0;
  glDisable (GL_BLEND);
  glBlendFunc (GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  const DioProgram *program = dio_renderer_use_program (renderer, DIO_SHADER_TONE, 0);
  if (program == NULL ||
      !dio_renderer_bind_effect_map (renderer, &objects->toned, GL_RGBA8, renderer->view->width,
                                     renderer->view->height))
    return 0;
  glUniform1i (glGetUniformLocation (program->id, "curve"), effects->tone_mapping);
  glUniform1f (glGetUniformLocation (program->id, "bloom"),
               n_levels > 0 ? effects->bloom / n_levels : 0);
  dio_bind_texture (DIO_MAP_COLOR, picture);
  dio_bind_texture (DIO_MAP_EMISSION, n_levels > 0 ? objects->bloom[0].texture : 0);
  glDrawArrays (GL_TRIANGLES, 0, 3);
  glEnable (GL_BLEND);
  return objects->toned.framebuffer;
}
