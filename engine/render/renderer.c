/* A frame: the textures that passes fill, shadow maps, what is opaque, the sky, the grid, what is
 * blended, and outlines. */
#include "render/driver-internal.h"
#include "render/plan-private.h"
#include "render/renderer-private.h"

gboolean dio_gl_is_software (void) {
  const char *name = (const char *) glGetString (GL_RENDERER);
  return name != NULL && g_regex_match_simple ("llvmpipe|softpipe|swrast|SwiftShader", name, 0, 0);
}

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
  renderer->is_software = dio_gl_is_software ();
  renderer->draws_floats = !gles || epoxy_has_gl_extension ("GL_EXT_color_buffer_float") ||
                           epoxy_has_gl_extension ("GL_EXT_color_buffer_half_float");
  renderer->effect_objects = dio_effect_objects_new ();
  renderer->shading = dio_shading_objects_new (gles);
  glGetIntegerv (GL_MAX_TEXTURE_SIZE, &renderer->largest_texture);
  glGetIntegerv (GL_MAX_SAMPLES, &renderer->most_samples);
  glGenVertexArrays (1, &renderer->empty_array);
  glGenBuffers (1, &renderer->frame_buffer);
  renderer->programs = dio_programs_new ();
  dio_renderer_init_uploads (renderer);
  for (guint kind = 0; kind < DIO_N_QUEUES; kind++)
    dio_render_queue_init (&renderer->queues[kind], kind);
  dio_shadow_atlas_init (&renderer->atlas);
  return renderer;
}

void dio_renderer_free (DioRenderer *renderer) {
  if (renderer == NULL)
    return;
  dio_effect_objects_free (renderer->effect_objects);
  dio_shading_objects_free (renderer->shading);
  dio_targets_clear (&renderer->targets);
  dio_shadow_atlas_clear (&renderer->atlas);
  for (guint kind = 0; kind < DIO_N_QUEUES; kind++)
    dio_render_queue_clear (&renderer->queues[kind]);
  g_hash_table_unref (renderer->images);
  g_hash_table_unref (renderer->meshes);
  g_hash_table_unref (renderer->programs);
  glDeleteSamplers (G_N_ELEMENTS (renderer->samplers), renderer->samplers);
  glDeleteTextures (1, &renderer->deformations);
  glDeleteBuffers (1, &renderer->frame_buffer);
  glDeleteVertexArrays (1, &renderer->empty_array);
  g_free (renderer);
}

void dio_renderer_begin (DioRenderer *renderer, DioDrawList *list, const DioView *view,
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
  renderer->stats = (DioRenderStats){ 0 };
  renderer->n_unflushed = 0;
}

void dio_set_phase (gboolean blended) {
  if (blended)
    glEnable (GL_BLEND);
  else
    glDisable (GL_BLEND);
  glBlendFunc (GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnable (GL_DEPTH_TEST);
  glDepthFunc (blended ? GL_LEQUAL : GL_LESS);
  glDepthMask (!blended);
}

void dio_renderer_reset_state (DioRenderer *renderer) {
  if (!renderer->gles)
    glEnable (GL_PROGRAM_POINT_SIZE);
  glDisable (GL_SCISSOR_TEST);
  glDisable (GL_STENCIL_TEST);
  glDisable (GL_DITHER);
  glDisable (GL_CULL_FACE);
  glFrontFace (GL_CCW);
  dio_set_phase (FALSE);
  glBindVertexArray (renderer->empty_array);
  glBindBufferBase (GL_UNIFORM_BUFFER, 0, renderer->frame_buffer);
  glBufferData (GL_UNIFORM_BUFFER, sizeof renderer->block, &renderer->block, GL_STREAM_DRAW);
}

void dio_renderer_face (DioRenderer *renderer, const DioView *view) {
  if (view != renderer->view)
    dio_draw_list_update_for_view (renderer->list, view);
  renderer->view = view;
  dio_lighting_choose (&renderer->lighting, renderer->list, view, !renderer->options.no_shadows);
  dio_frame_block_fill (&renderer->block, view, &renderer->lighting, &renderer->environment);
  renderer->stats.lights = renderer->lighting.n_lights;
  dio_renderer_choose_effects (renderer);
  dio_renderer_reset_state (renderer);
  dio_renderer_draw_shadows (renderer);
  dio_renderer_light_shadings (renderer);
}

static void restore_state (const DioView *view, GLuint framebuffer) {
  glDisable (GL_CULL_FACE);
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

static DioRenderQueue *fill_view (DioRenderer *renderer, const DioRenderPass *pass) {
  DioRenderQueue *queue = &renderer->queues[DIO_QUEUE_VIEW];
  const DioMarkFunc mark = renderer->options.is_dimmed != NULL ? mark_dimmed : NULL;
  g_autoptr (GArray) chosen = dio_draw_list_choose (renderer->list, renderer->view, pass);
  if (chosen != NULL)
    dio_render_queue_fill_in_order (queue, renderer, chosen, mark, renderer);
  else
    dio_render_queue_fill (queue, renderer, renderer->view->to_clip, NULL, mark, renderer);
  renderer->stats.culled = renderer->list->n_items - queue->length;
  glViewport (0, 0, renderer->view->width, renderer->view->height);
  return queue;
}

static gboolean is_blended (const DioRenderer *renderer, const DioRenderQueue *queue, guint run) {
  return dio_draw_list_get_batch (renderer->list,
                                  g_array_index (queue->runs, DioDrawRange, run).batch)
      ->look.blended;
}

/* With NAP's layers, opaque runs come among them too. */
static void draw_later_runs (DioRenderer *renderer, const DioRenderQueue *queue) {
  for (guint first = queue->n_opaque_runs, end = first; first < queue->runs->len; first = end) {
    const gboolean blended = is_blended (renderer, queue, first);
    while (end < queue->runs->len && is_blended (renderer, queue, end) == blended)
      end++;
    dio_set_phase (blended);
    /* A sprite or a text that lies on a wall shows. */
    if (blended)
      glEnable (GL_POLYGON_OFFSET_FILL);
    glPolygonOffset (-0.5F, -4);
    dio_render_queue_draw (queue, renderer, first, end);
    glDisable (GL_POLYGON_OFFSET_FILL);
  }
  dio_set_phase (TRUE);
  glDisable (GL_DEPTH_TEST);
}

void dio_renderer_draw_items (DioRenderer *renderer, const DioRenderPass *pass) {
  const DioRenderQueue *queue = fill_view (renderer, pass);
  dio_render_queue_draw (queue, renderer, 0, queue->n_opaque_runs);
  draw_later_runs (renderer, queue);
  dio_renderer_draw_captions (renderer);
}

GLuint dio_renderer_draw_world (DioRenderer *renderer, const DioRenderPass *pass) {
  const DioRenderOptions *options = &renderer->options;
  const float *horizon = renderer->environment.horizon, alpha = !options->clear_background;
  if (dio_renderer_bind_scene_target (renderer) == 0)
    return 0;
  glClearColor (horizon[0] * alpha, horizon[1] * alpha, horizon[2] * alpha, alpha);
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  const DioRenderQueue *queue = fill_view (renderer, pass);
  dio_renderer_draw_occlusion (renderer, queue);
  dio_render_queue_draw (queue, renderer, 0, queue->n_opaque_runs);

  glDepthMask (GL_FALSE);
  glDepthFunc (GL_LEQUAL);
  if (!dio_renderer_has_flat_sky (renderer))
    dio_renderer_draw_sky (renderer);
  glEnable (GL_BLEND);
  if (options->grid != DIO_GRID_NONE)
    dio_renderer_draw_grid (renderer);
  draw_later_runs (renderer, queue);
  const GLuint picture = dio_renderer_resolve_target (renderer);
  if (picture != 0)
    dio_renderer_draw_captions (renderer);
  return picture;
}

gboolean dio_renderer_end (DioRenderer *renderer, const DioView *view, GLuint framebuffer,
                           GError **error) {
  dio_renderer_end_shading (renderer);
  restore_state (view, framebuffer);
  dio_renderer_drop_stale_uploads (renderer);
  if (renderer->error == NULL)
    return TRUE;
  dio_renderer_forget_targets (renderer);
  g_propagate_error (error, g_steal_pointer (&renderer->error));
  return FALSE;
}

static void draw_view (DioRenderer *renderer, const DioView *view, GLuint destination) {
  dio_renderer_fill_shown_textures (renderer);
  /* A pass may have faced another view, for which the list drew what waits to be in sight. */
  if (renderer->stats.draw_calls > 0)
    dio_draw_list_update_for_view (renderer->list, view);
  dio_renderer_face (renderer, view);
  const GLuint picture = dio_renderer_draw_world (renderer, NULL);
  if (picture == 0)
    return;
  dio_renderer_draw_outlines (renderer, picture);
  dio_renderer_draw_screen (renderer, picture, view->width, view->height);
  dio_copy_framebuffer (picture, destination, view->width, view->height);
}

gboolean dio_renderer_draw (DioRenderer *renderer, DioDrawList *list, const DioView *view,
                            const DioRenderOptions *options, DioRenderStats *stats,
                            GError **error) {
  GLint destination;
  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &destination);
  dio_renderer_begin (renderer, list, view, options != NULL ? options : &(DioRenderOptions){ 0 });
  if (renderer->options.picture != NULL && list->scene != NULL)
    dio_renderer_draw_picture (renderer, destination);
  else
    draw_view (renderer, view, destination);
  if (stats != NULL)
    *stats = renderer->stats;
  return dio_renderer_end (renderer, view, destination, error);
}
