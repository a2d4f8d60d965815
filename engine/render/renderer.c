/* A frame: shadow maps, what is opaque, the sky, the grid, what is blended, and outlines. */
#include "render/renderer-private.h"

DioRenderer *dio_renderer_new (GError **error) {
  const gboolean gles = !epoxy_is_desktop_gl ();
  const int version = epoxy_gl_version ();
  if (version < (gles ? 30 : 33))
    return dio_fail_null (
        error, DIO_ERROR_LIMIT,
        _ ("Drawing needs OpenGL 3.3 or OpenGL ES 3.0, but the graphics driver offers %s %d.%d"),
        gles ? "OpenGL ES" : "OpenGL", version / 10, version % 10);
  DioRenderer *renderer = g_new0 (DioRenderer, 1);
  renderer->gles = gles;
  renderer->draws_floats = !gles || epoxy_has_gl_extension ("GL_EXT_color_buffer_float") ||
                           epoxy_has_gl_extension ("GL_EXT_color_buffer_half_float");
  renderer->effect_objects = dio_effect_objects_new ();
  glGetIntegerv (GL_MAX_TEXTURE_SIZE, &renderer->largest_texture);
  glGetIntegerv (GL_MAX_SAMPLES, &renderer->most_samples);
  glGenVertexArrays (1, &renderer->empty_array);
  glGenBuffers (1, &renderer->frame_buffer);
  renderer->programs = dio_programs_new ();
  dio_renderer_init_uploads (renderer);
  for (guint kind = 0; kind < DIO_N_PASSES; kind++)
    dio_pass_init (&renderer->passes[kind], kind);
  dio_shadow_atlas_init (&renderer->atlas);
  return renderer;
}

void dio_renderer_free (DioRenderer *renderer) {
  if (renderer == NULL)
    return;
  dio_effect_objects_free (renderer->effect_objects);
  dio_targets_clear (&renderer->targets);
  dio_shadow_atlas_clear (&renderer->atlas);
  for (guint kind = 0; kind < DIO_N_PASSES; kind++)
    dio_pass_clear (&renderer->passes[kind]);
  g_hash_table_unref (renderer->images);
  g_hash_table_unref (renderer->meshes);
  g_hash_table_unref (renderer->programs);
  glDeleteSamplers (G_N_ELEMENTS (renderer->samplers), renderer->samplers);
  glDeleteTextures (1, &renderer->deformations);
  glDeleteBuffers (1, &renderer->frame_buffer);
  glDeleteVertexArrays (1, &renderer->empty_array);
  g_free (renderer);
}

static void describe_frame (DioRenderer *renderer, DioDrawList *list, const DioView *view,
                            const DioRenderOptions *options) {
  dio_draw_list_update_for_view (list, view);
  renderer->frame++;
  renderer->list = list;
  renderer->view = view;
  renderer->options = *options;
  if (!(options->scale > 0))
    renderer->options.scale = 1;
  if (list->environments->len > 0)
    renderer->environment = g_array_index (list->environments, DioSurroundings, 0).environment;
  else
    renderer->environment =
        options->environment != NULL ? *options->environment : dio_environment_get_default ();

  dio_lighting_choose (&renderer->lighting, list, view, !options->no_shadows);
  dio_frame_block_fill (&renderer->block, view, &renderer->lighting, &renderer->environment);
  renderer->stats = (DioRenderStats){ .lights = renderer->lighting.n_lights };
  dio_renderer_choose_effects (renderer);
}

static void set_state (DioRenderer *renderer) {
  if (!renderer->gles)
    glEnable (GL_PROGRAM_POINT_SIZE);
  glDisable (GL_BLEND);
  glDisable (GL_SCISSOR_TEST);
  glDisable (GL_STENCIL_TEST);
  glDisable (GL_DITHER);
  glEnable (GL_DEPTH_TEST);
  glDepthFunc (GL_LESS);
  glDepthMask (GL_TRUE);
  glFrontFace (GL_CCW);
  glBlendFunc (GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glBindVertexArray (renderer->empty_array);
  glBindBufferBase (GL_UNIFORM_BUFFER, 0, renderer->frame_buffer);
  glBufferData (GL_UNIFORM_BUFFER, sizeof renderer->block, &renderer->block, GL_STREAM_DRAW);
}

static void restore_state (const DioView *view, GLuint framebuffer) {
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  glViewport (0, 0, view->width, view->height);
  glDisable (GL_BLEND);
  glDisable (GL_DEPTH_TEST);
  glDepthMask (GL_TRUE);
  for (guint map = 0; map < DIO_N_MAPS; map++)
    glBindSampler (map, 0);
  glBindSampler (DIO_UNIT_OCCLUSION_MAP, 0);
  glActiveTexture (GL_TEXTURE0);
  glBindVertexArray (0);
  glUseProgram (0);
}

static gboolean mark_dimmed (DioEntity entity, guint8 mark[3], gpointer data) {
  const DioRenderer *renderer = data;
  if (renderer->options.is_dimmed (renderer->list->scene, entity, renderer->options.user_data))
    mark[0] = G_MAXUINT8;
  return TRUE;
}

static void draw_scene (DioRenderer *renderer) {
  const DioRenderOptions *options = &renderer->options;
  const float *horizon = renderer->environment.horizon, alpha = !options->clear_background;
  DioPass *pass = &renderer->passes[DIO_PASS_VIEW];
  glViewport (0, 0, renderer->view->width, renderer->view->height);
  glClearColor (horizon[0] * alpha, horizon[1] * alpha, horizon[2] * alpha, alpha);
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  dio_pass_fill (pass, renderer, renderer->view->to_clip, NULL,
                 options->is_dimmed != NULL ? mark_dimmed : NULL, renderer);
  dio_renderer_draw_occlusion (renderer, pass);
  dio_pass_draw (pass, renderer, 0, pass->n_opaque_runs);

  glDepthMask (GL_FALSE);
  glDepthFunc (GL_LEQUAL);
  if (!dio_renderer_has_flat_sky (renderer))
    dio_renderer_draw_sky (renderer);
  glEnable (GL_BLEND);
  if (options->grid != DIO_GRID_NONE)
    dio_renderer_draw_grid (renderer);
  /* A sprite or a text that lies on a wall shows. */
  glEnable (GL_POLYGON_OFFSET_FILL);
  glPolygonOffset (-0.5F, -4);
  dio_pass_draw (pass, renderer, pass->n_opaque_runs, pass->runs->len);
  glDisable (GL_POLYGON_OFFSET_FILL);
  glDisable (GL_DEPTH_TEST);
  renderer->stats.culled = renderer->list->n_items - pass->length;
}

gboolean dio_renderer_draw (DioRenderer *renderer, DioDrawList *list, const DioView *view,
                            const DioRenderOptions *options, DioRenderStats *stats,
                            GError **error) {
  GLint destination;
  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &destination);
  describe_frame (renderer, list, view, options != NULL ? options : &(DioRenderOptions){ 0 });
  set_state (renderer);
  dio_renderer_draw_shadows (renderer);
  if (dio_renderer_bind_scene_target (renderer) != 0) {
    draw_scene (renderer);
    const GLuint picture = dio_renderer_resolve_target (renderer);
    if (picture != 0) {
      dio_renderer_draw_captions (renderer);
      dio_renderer_draw_outlines (renderer, picture);
      dio_copy_framebuffer (picture, destination, view->width, view->height);
    }
  }
  restore_state (view, destination);
  dio_renderer_drop_stale_uploads (renderer);
  if (stats != NULL)
    *stats = renderer->stats;
  if (renderer->error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&renderer->error));
  return FALSE;
}
