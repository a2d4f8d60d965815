/* Carries out a list's passes: those that fill the textures in sight, and those of a window. */
#include "render/shading-private.h"

#include "shaders/shaders-private.h"

static void draw_image (DioRenderer *renderer, const char *shader, const DioImage *from,
                        const DioImage *to, const double direction[4]) {
  g_autoptr (DioShading) shading = from != NULL ? dio_shading_new_for_image (shader, from) : NULL;
  if (shading == NULL || dio_renderer_bind_canvas (renderer, to, 0) == 0)
    return;
  if (direction != NULL)
    dio_shading_set_named (shading, "UBO/direction", direction);
  dio_renderer_draw_quad (renderer, shading, to->canvas->width, to->canvas->height, 0,
                          DIO_DESTINATION_TEXTURE);
}

/* Each round halves the size, and blurs across and then down. The caller owns the shading that
 * shows the result. */
static DioShading *blur (DioRenderer *renderer, const DioRenderPass *pass) {
  const char *shader = DIO_NAMES ("BLUR_5", "BLUR_9", "BLUR_13")[pass->kernel];
  const DioImage *image = pass->shading->textures[0].image;
  DioCanvas form = dio_image_get_form (image);
  if (form.format == DIO_CANVAS_DEPTH)
    form.format = DIO_CANVAS_RGBA8;
  dio_renderer_encode (renderer, form.srgb);
  for (guint round = 0; round < pass->n_blurs && MAX (form.width, form.height) > 1; round++) {
    form.width = MAX (form.width / 2, 1);
    form.height = MAX (form.height / 2, 1);
    const DioImage *half = dio_renderer_get_own_canvas (renderer, &form, 1);
    const DioImage *across = dio_renderer_get_own_canvas (renderer, &form, 2);
    draw_image (renderer, "TEXTURE", image, half, NULL);
    draw_image (renderer, shader, half, across, (const double[4]){ 1, 0 });
    draw_image (renderer, shader, across, half, (const double[4]){ 0, 1 });
    image = half;
  }
  dio_renderer_encode (renderer, FALSE);
  return image != NULL ? dio_shading_new_for_image ("TEXTURE", image) : NULL;
}

static void fill_cube (DioRenderer *renderer, const DioImage *cube) {
  DioKept *kept = dio_renderer_get_canvas (renderer, cube);
  g_autoptr (DioShading) shading =
      cube->canvas->panorama != NULL && kept->stamp == 0
          ? dio_shading_new_for_image ("PANORAMA", cube->canvas->panorama)
          : NULL;
  if (shading == NULL)
    return;
  kept->stamp = 1;
  shading->textures[0].sampling.wrap[0] = DIO_NAP_REPEAT;
  dio_renderer_encode (renderer, cube->canvas->srgb);
  for (guint face = 0; face < 6 && dio_renderer_bind_canvas (renderer, cube, face) != 0; face++) {
    dio_shading_set_named (shading, "UBO/face", (const double[4]){ face });
    dio_renderer_draw_quad (renderer, shading, cube->canvas->width, cube->canvas->width, 0,
                            DIO_DESTINATION_TEXTURE);
  }
  dio_renderer_encode (renderer, FALSE);
  glActiveTexture (GL_TEXTURE0 + DIO_FIRST_SHADING_UNIT);
  glBindTexture (GL_TEXTURE_CUBE_MAP, kept->name);
  if (kept->name != 0)
    glGenerateMipmap (GL_TEXTURE_CUBE_MAP);
}

static void copy (GLuint from, GLuint to, const DioCanvas *form, GLbitfield what) {
  const GLint width = (GLint) form->width, height = (GLint) form->height;
  if (from == 0 || to == 0)
    return;
  glBindFramebuffer (GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer (GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer (0, 0, width, height, 0, 0, width, height, what, GL_NEAREST);
  glBindFramebuffer (GL_FRAMEBUFFER, to);
}

static gboolean has_environment (const DioRenderer *renderer) {
  return renderer->list->environments->len > 0;
}

/* With an environment, the world has its background and effects as in the viewport. */
static void draw_world (DioRenderer *renderer, const DioRenderPass *pass, GLuint framebuffer,
                        const DioCanvas *form, DioDestination destination) {
  DioView view;
  const DioView *outer = renderer->view;
  if (!dio_draw_list_get_camera_view (renderer->list, pass->camera, form->width, form->height,
                                      &view))
    dio_draw_list_get_default_view (renderer->list, form->width, form->height, &view);
  dio_renderer_face (renderer, &view);
  renderer->destination = destination;
  if (has_environment (renderer)) {
    copy (dio_renderer_draw_world (renderer, pass), framebuffer, form, GL_COLOR_BUFFER_BIT);
    if (pass->depth != NULL)
      copy (renderer->targets.scene, framebuffer, form, GL_DEPTH_BUFFER_BIT);
  } else {
    glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
    dio_renderer_encode (renderer, form->srgb);
    dio_renderer_draw_items (renderer, pass);
  }
  renderer->destination = DIO_DESTINATION_VIEW;
  renderer->view = outer;
}

static void draw_pass (DioRenderer *renderer, const DioRenderPass *pass, GLuint framebuffer,
                       const DioCanvas *form, DioDestination destination) {
  if (pass->kind == DIO_RENDER_WORLD) {
    draw_world (renderer, pass, framebuffer, form, destination);
  } else if (pass->kind == DIO_RENDER_VIDEO) {
    dio_renderer_encode (renderer, form->srgb);
    dio_renderer_draw_video (renderer, pass, dio_renderer_get_video_frame (renderer, pass));
  } else if (pass->shading != NULL) {
    g_autoptr (DioShading) shading =
        pass->kind == DIO_RENDER_BLOOM ? blur (renderer, pass) : dio_shading_ref (pass->shading);
    glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
    glViewport (0, 0, (GLsizei) form->width, (GLsizei) form->height);
    dio_renderer_encode (renderer, form->srgb);
    if (shading != NULL)
      dio_renderer_draw_quad (renderer, shading, form->width, form->height, pass->aspect,
                              destination);
  }
  dio_renderer_encode (renderer, FALSE);
}

static void clear (const DioRenderer *renderer, const DioCanvas *form, const float *color,
                   float depth) {
  glDepthMask (GL_TRUE);
  dio_renderer_encode (renderer, form->srgb);
  if (color != NULL)
    glClearBufferfv (GL_COLOR, 0, color);
  glClearBufferfv (GL_DEPTH, 0, &depth);
  dio_renderer_encode (renderer, FALSE);
}

static guint choose_samples (const DioRenderer *renderer, guint wanted) {
  return has_environment (renderer) || renderer->options.no_antialiasing ? 0 : wanted;
}

/* An effect draws straight into its texture, unless it reads that. */
static gboolean fill_texture (DioRenderer *renderer, const DioRenderPass *pass) {
  const DioImage *output = pass->color != NULL ? pass->color : pass->depth;
  DioCanvas form = *output->canvas;
  if (pass->color == NULL)
    form.format = DIO_CANVAS_RGBA8;
  const gboolean is_direct =
      pass->kind != DIO_RENDER_WORLD && !g_ptr_array_find (pass->reads, output, NULL);
  const GLuint framebuffer =
      is_direct ? dio_renderer_bind_canvas (renderer, output, 0)
                : dio_renderer_bind_scratch (
                      renderer, &form, choose_samples (renderer, pass->samples), output->serial);
  if (framebuffer == 0)
    return FALSE;
  clear (renderer, &form, pass->clears ? pass->clear : NULL, pass->clear_depth);
  draw_pass (renderer, pass, framebuffer, &form, DIO_DESTINATION_TEXTURE);
  if (!is_direct) {
    copy (framebuffer, dio_renderer_bind_canvas (renderer, pass->color, 0), &form,
          GL_COLOR_BUFFER_BIT);
    copy (framebuffer, dio_renderer_bind_canvas (renderer, pass->depth, 0), &form,
          GL_DEPTH_BUFFER_BIT);
  }
  return TRUE;
}

/* A video's texture stays as it is for as long as its frame does. Returns FALSE after a failure. */
static gboolean fill_with_video (DioRenderer *renderer, const DioRenderPass *pass) {
  const DioVideoFrame *frame = dio_renderer_get_video_frame (renderer, pass);
  DioKept *kept = dio_renderer_get_canvas (renderer, pass->color);
  const guint64 stamp = frame != NULL ? dio_hash_bytes (&frame->serial, sizeof frame->serial) : 1;
  if (frame != NULL && kept->stamp == stamp)
    return TRUE;
  if (dio_renderer_bind_canvas (renderer, pass->color, 0) == 0)
    return FALSE;
  dio_renderer_encode (renderer, pass->color->canvas->srgb);
  if (frame == NULL)
    glClearBufferfv (GL_COLOR, 0, pass->clear);
  dio_renderer_draw_video (renderer, pass, frame);
  dio_renderer_encode (renderer, FALSE);
  kept->stamp = stamp;
  return TRUE;
}

static gboolean fills (const DioRenderPass *pass, DioInstance window) {
  return pass->fills_window && !pass->is_off &&
         (!DIO_HANDLE_IS_SET (pass->output) || DIO_HANDLE_EQUAL (pass->output, window));
}

static void add_all (GPtrArray *to, const GPtrArray *from) {
  DIO_POINTER_FOREACH (DioImage, canvas, from)
    if (!g_ptr_array_find (to, canvas, NULL))
      g_ptr_array_add (to, canvas);
}

/* One that no pass fills any more looks as it did when it was made. */
static void wipe (DioRenderer *renderer, const DioImage *canvas) {
  if (dio_renderer_bind_canvas (renderer, canvas, 0) != 0)
    clear (renderer, &(DioCanvas){ .srgb = FALSE }, canvas->canvas->clear,
           canvas->canvas->clear[0]);
  dio_renderer_get_canvas (renderer, canvas)->stamp = 0;
}

/* Brings the canvases up to date, and all that they are made from, which it adds. */
static void fill_textures (DioRenderer *renderer, GPtrArray *canvases) {
  const GArray *passes = dio_draw_list_get_plan (renderer->list)->passes;
  const guint64 stamp = dio_renderer_get_stamp (renderer) + renderer->options.no_antialiasing;
  gboolean is_due[DIO_MAX_PASSES] = { 0 };
  for (guint i = 0; i < canvases->len; i++) {
    const DioImage *canvas = canvases->pdata[i];
    DioKept *kept = dio_renderer_get_canvas (renderer, canvas);
    if (canvas->canvas->cube) {
      fill_cube (renderer, canvas);
      continue;
    }
    if (kept->stamp == stamp)
      continue;
    gboolean is_filled = FALSE;
    for (guint at = 0; at < passes->len; at++) {
      const DioRenderPass *pass = &g_array_index (passes, DioRenderPass, at);
      if (dio_render_pass_writes (pass, canvas)) {
        is_due[at] = is_filled = TRUE;
        add_all (canvases, pass->reads);
      }
    }
    if (!is_filled && kept->stamp != 0)
      wipe (renderer, canvas);
  }
  for (guint at = 0; at < passes->len; at++) {
    const DioRenderPass *pass = &g_array_index (passes, DioRenderPass, at);
    if (!is_due[at])
      continue;
    const gboolean is_video = pass->kind == DIO_RENDER_VIDEO && pass->color != NULL;
    const gboolean is_filled = (is_video ? fill_with_video : fill_texture) (renderer, pass);
    if (!is_filled)
      g_array_append_val (renderer->shading->too_large, pass->instance);
    if (!is_filled || is_video)
      continue;
    if (pass->color != NULL)
      dio_renderer_get_canvas (renderer, pass->color)->stamp = stamp;
    if (pass->depth != NULL)
      dio_renderer_get_canvas (renderer, pass->depth)->stamp = stamp;
  }
}

/* What the editor adds to the world is no part of a pass. */
static DioRenderOptions enter_passes (DioRenderer *renderer) {
  const DioRenderOptions outer = renderer->options;
  renderer->options =
      (DioRenderOptions){ .clear_background = outer.clear_background && outer.picture != NULL,
                          .no_antialiasing = outer.no_antialiasing,
                          .no_shadows = outer.no_shadows,
                          .scale = 1 };
  dio_renderer_reset_state (renderer);
  return outer;
}

void dio_renderer_fill_shown_textures (DioRenderer *renderer) {
  g_autoptr (GPtrArray) canvases = g_ptr_array_new ();
  DIO_POINTER_FOREACH (const DioBatch, batch, renderer->list->batches)
    dio_look_list_canvases (&batch->look, canvases);
  dio_draw_list_add_screen_canvases (renderer->list, canvases);
  if (canvases->len == 0)
    return;
  const DioRenderOptions outer = enter_passes (renderer);
  fill_textures (renderer, canvases);
  renderer->options = outer;
}

/* Returns the canvas that holds it, or NULL. */
static const DioImage *draw_window (DioRenderer *renderer, const DioRenderWindow *window,
                                    const DioCanvas *form) {
  const GArray *passes = dio_draw_list_get_plan (renderer->list)->passes;
  g_autoptr (GPtrArray) canvases = g_ptr_array_new ();
  guint samples = 0;
  DIO_ARRAY_FOREACH (const DioRenderPass, pass, passes) {
    if (fills (pass, window->instance))
      add_all (canvases, pass->reads);
    if (fills (pass, window->instance) && pass->kind == DIO_RENDER_WORLD)
      samples = choose_samples (renderer, window->samples);
  }
  dio_draw_list_add_screen_canvases (renderer->list, canvases);
  fill_textures (renderer, canvases);
  const GLuint framebuffer = dio_renderer_bind_scratch (renderer, form, samples, 0);
  const float *color = window->clear, shown = !renderer->options.clear_background;
  if (framebuffer == 0)
    return NULL;
  clear (renderer, form, (float[]){ shown * color[0], shown * color[1], shown * color[2], shown },
         1);
  DIO_ARRAY_FOREACH (const DioRenderPass, pass, passes) {
    if (!fills (pass, window->instance))
      continue;
    draw_pass (renderer, pass, framebuffer, form, DIO_DESTINATION_WINDOW);
    glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
    clear (renderer, form, NULL, 1);
  }
  const DioImage *result = dio_renderer_get_own_canvas (renderer, form, 3);
  const GLuint resolved = dio_renderer_bind_canvas (renderer, result, 0);
  copy (framebuffer, resolved, form, GL_COLOR_BUFFER_BIT);
  if (resolved != 0)
    dio_renderer_draw_screen (renderer, resolved, form->width, form->height);
  return resolved != 0 ? result : NULL;
}

static const DioImage *draw_source (DioRenderer *renderer, const DioPicture *picture) {
  const DioView *view = renderer->view;
  DIO_ARRAY_FOREACH (const DioRenderWindow, window,
                     dio_draw_list_get_plan (renderer->list)->windows) {
    if (!DIO_HANDLE_EQUAL (window->instance, picture->source))
      continue;
    const DioCanvas form = { picture->keeps_size ? window->width : view->width,
                             picture->keeps_size ? window->height : view->height };
    const DioImage *result = draw_window (renderer, window, &form);
    if (result == NULL)
      g_array_append_val (renderer->shading->too_large, window->instance);
    return result;
  }
  const DioImage *image = dio_instance_get_image (renderer->list->scene, picture->source);
  g_autoptr (GPtrArray) canvases = g_ptr_array_new ();
  if (image != NULL && image->canvas != NULL)
    g_ptr_array_add (canvases, (gpointer) image);
  fill_textures (renderer, canvases);
  return image;
}

/* Keeps its proportions, between bars. */
static void show (DioRenderer *renderer, const DioImage *image, GLuint destination,
                  gboolean is_opaque) {
  const DioView *view = renderer->view;
  const DioCanvas form = dio_image_get_form (image);
  g_autoptr (DioShading) shading = dio_shading_new_for_image ("TEXTURE", image);
  if (shading == NULL)
    return;
  if (form.width > 2 * view->width && form.format <= DIO_CANVAS_R8 && !form.srgb) {
    glActiveTexture (GL_TEXTURE0 + DIO_FIRST_SHADING_UNIT);
    shading->textures[0].sampling.mipmaps = TRUE;
    if (image->canvas != NULL) {
      glBindTexture (GL_TEXTURE_2D, dio_renderer_get_canvas (renderer, image)->name);
      glGenerateMipmap (GL_TEXTURE_2D);
    }
  }
  shading->depth = DIO_NAP_DEPTH_NONE;
  shading->blend = is_opaque ? DIO_NAP_OPAQUE : DIO_NAP_ALPHA_BLEND;
  glBindFramebuffer (GL_FRAMEBUFFER, destination);
  glViewport (0, 0, (GLsizei) view->width, (GLsizei) view->height);
  dio_renderer_draw_quad (renderer, shading, view->width, view->height,
                          (float) form.width / (float) form.height, DIO_DESTINATION_VIEW);
}

void dio_renderer_draw_picture (DioRenderer *renderer, GLuint destination) {
  const DioRenderOptions outer = enter_passes (renderer);
  const DioView *view = renderer->view;
  const DioImage *image = draw_source (renderer, outer.picture);
  const gboolean is_window = dio_type_is_a (
      dio_instance_get_type (renderer->list->scene, outer.picture->source), DIO_WINDOW_TYPE_NAME);
  if (image != NULL && is_window && !outer.picture->keeps_size) {
    dio_copy_framebuffer (dio_renderer_get_canvas (renderer, image)->more[0], destination,
                          view->width, view->height);
  } else {
    const float bars = outer.clear_background ? 0 : 0.12F;
    glBindFramebuffer (GL_FRAMEBUFFER, destination);
    glClearBufferfv (GL_COLOR, 0, (float[]){ bars, bars, bars, !outer.clear_background });
    if (image != NULL)
      show (renderer, image, destination, !outer.clear_background);
  }
  renderer->options = outer;
}
