/* Which effects a frame has, and what they share. */
#include "render/effects-private.h"

static void clear_map (DioEffectMap *map) {
  glDeleteFramebuffers (1, &map->framebuffer);
  glDeleteTextures (1, &map->texture);
  *map = (DioEffectMap){ 0 };
}

DioEffectObjects *dio_effect_objects_new (void) {
  return g_new0 (DioEffectObjects, 1);
}

void dio_effect_objects_free (DioEffectObjects *objects) {
  for (guint i = 0; i < G_N_ELEMENTS (objects->bloom); i++)
    clear_map (&objects->bloom[i]);
  for (guint i = 0; i < G_N_ELEMENTS (objects->occlusion); i++)
    clear_map (&objects->occlusion[i]);
  clear_map (&objects->toned);
  clear_map (&objects->depth);
  glDeleteTextures (1, &objects->panorama);
  g_free (objects);
}

void dio_bind_texture (guint unit, GLuint texture) {
  glActiveTexture (GL_TEXTURE0 + unit);
  glBindTexture (GL_TEXTURE_2D, texture);
  glBindSampler (unit, 0);
}

static void attach_depth (DioEffectMap *map) {
  map->texture = dio_make_target_texture (map->format, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT,
                                          map->width, map->height);
  /* GLES filters no depths. */
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glFramebufferTexture2D (GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map->texture, 0);
  glDrawBuffers (1, (const GLenum[]){ GL_NONE });
  glReadBuffer (GL_NONE);
}

gboolean dio_renderer_bind_effect_map (DioRenderer *renderer, DioEffectMap *map, GLenum format,
                                       guint width, guint height) {
  if (map->width != width || map->height != height || map->format != format) {
    clear_map (map);
    *map = (DioEffectMap){ .width = width, .height = height, .format = format };
    glGenFramebuffers (1, &map->framebuffer);
    glBindFramebuffer (GL_FRAMEBUFFER, map->framebuffer);
    glActiveTexture (GL_TEXTURE0 + DIO_UNIT_MASK);
    if (format == GL_DEPTH_COMPONENT24)
      attach_depth (map);
    else
      map->texture = dio_attach_color_texture (format, width, height);
    glBindTexture (GL_TEXTURE_2D, 0);
  }
  glBindFramebuffer (GL_FRAMEBUFFER, map->framebuffer);
  glViewport (0, 0, width, height);
  return dio_renderer_check_framebuffer (renderer, width, height);
}

gboolean dio_renderer_has_high_range (const DioRenderer *renderer) {
  return renderer->effects.tone_mapping != DIO_TONE_NONE || renderer->effects.bloom > 0;
}

void dio_renderer_choose_effects (DioRenderer *renderer) {
  const GArray *environments = renderer->list->environments;
  renderer->effects = environments->len > 0
                          ? g_array_index (environments, DioSurroundings, 0).effects
                          : (DioEffects){ 0 };
  DioEffects *effects = &renderer->effects;
  if (!(effects->occlusion_radius > 0))
    effects->occlusion = 0;
  dio_renderer_prepare_panorama (renderer);

  g_autoptr (GString) lines = g_string_new (NULL);
  dio_lighting_write_definitions (&renderer->lighting, lines);
  if (effects->panorama != NULL)
    g_string_append (lines, "#define PANORAMA\n");
  if (effects->occlusion > 0)
    g_string_append (lines, "#define OCCLUSION\n");
  if (dio_renderer_has_high_range (renderer))
    g_string_append (lines, "#define HIGH_RANGE\n");
  renderer->light_definitions = g_quark_from_string (lines->str);
}

void dio_renderer_bind_effect_maps (DioRenderer *renderer) {
  if (renderer->effects.panorama != NULL)
    dio_bind_texture (DIO_UNIT_PANORAMA, renderer->effect_objects->panorama);
  if (renderer->effects.occlusion > 0)
    dio_bind_texture (DIO_UNIT_OCCLUSION, renderer->effect_objects->occlusion[1].texture);
}
