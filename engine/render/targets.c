/* The renderer's own framebuffers, which follow the size of the view. */
#include "render/renderer-private.h"

#define SAMPLES 4

enum {
  SCENE_COLOR,
  SCENE_DEPTH
};

void dio_targets_clear (DioTargets *targets) {
  glDeleteFramebuffers (3, (const GLuint[]){ targets->scene, targets->resolved, targets->mask });
  glDeleteRenderbuffers (G_N_ELEMENTS (targets->renderbuffers), targets->renderbuffers);
  glDeleteTextures (2, (const GLuint[]){ targets->resolved_texture, targets->mask_texture });
  *targets = (DioTargets){ 0 };
}

void dio_renderer_forget_targets (DioRenderer *renderer) {
  dio_targets_clear (&renderer->targets);
  dio_shadow_atlas_clear (&renderer->atlas);
  dio_shadow_atlas_init (&renderer->atlas);
  dio_effect_objects_free (renderer->effect_objects);
  renderer->effect_objects = dio_effect_objects_new ();
}

gboolean dio_renderer_check_framebuffer (DioRenderer *renderer, guint width, guint height) {
  if (renderer->error == NULL &&
      glCheckFramebufferStatus (GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    g_set_error (&renderer->error, DIO_ERROR, DIO_ERROR_LIMIT,
                 _ ("The graphics driver cannot draw a picture of %u × %u pixels"), width, height);
  return renderer->error == NULL;
}

GLuint dio_make_target_texture (GLenum inner, GLenum format, GLenum type, guint width,
                                guint height) {
  GLuint texture;
  glGenTextures (1, &texture);
  glBindTexture (GL_TEXTURE_2D, texture);
  glTexImage2D (GL_TEXTURE_2D, 0, inner, width, height, 0, format, type, NULL);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

GLuint dio_attach_color_texture (GLenum inner, guint width, guint height) {
  const GLuint texture = dio_make_target_texture (
      inner, GL_RGBA, inner == GL_RGBA16F ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE, width, height);
  glFramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  return texture;
}

void dio_copy_framebuffer (GLuint from, GLuint to, guint width, guint height) {
  glBindFramebuffer (GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer (GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer (0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer (GL_FRAMEBUFFER, to);
}

/* Returns whether it had to be made, and so has no attachments yet. */
static gboolean bind_framebuffer (GLuint *framebuffer) {
  const gboolean fresh = *framebuffer == 0;
  if (fresh)
    glGenFramebuffers (1, framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, *framebuffer);
  return fresh;
}

static void attach (DioTargets *targets, guint which) {
  const gboolean depth = which == SCENE_DEPTH;
  glGenRenderbuffers (1, &targets->renderbuffers[which]);
  glBindRenderbuffer (GL_RENDERBUFFER, targets->renderbuffers[which]);
  glRenderbufferStorageMultisample (GL_RENDERBUFFER, targets->samples,
                                    depth ? GL_DEPTH_COMPONENT24 : targets->format, targets->width,
                                    targets->height);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                             GL_RENDERBUFFER, targets->renderbuffers[which]);
}

static GLuint checked (DioRenderer *renderer, GLuint framebuffer) {
  const DioTargets *targets = &renderer->targets;
  return dio_renderer_check_framebuffer (renderer, targets->width, targets->height) ? framebuffer
                                                                                    : 0;
}

GLuint dio_renderer_bind_scene_target (DioRenderer *renderer) {
  DioTargets *targets = &renderer->targets;
  const guint width = renderer->view->width, height = renderer->view->height;
  const guint samples =
      renderer->options.no_antialiasing ? 0 : MIN (renderer->most_samples, SAMPLES);
  const GLenum format =
      dio_renderer_has_high_range (renderer) && renderer->draws_floats ? GL_RGBA16F : GL_RGBA8;
  if (targets->format != format || targets->width != width || targets->height != height ||
      targets->samples != samples) {
    dio_targets_clear (targets);
    *targets = (DioTargets){ width, height, samples, format };
  }
  if (bind_framebuffer (&targets->scene)) {
    attach (targets, SCENE_COLOR);
    attach (targets, SCENE_DEPTH);
  }
  return checked (renderer, targets->scene);
}

/* GLES resolves only between equal formats, which the caller's framebuffer need not have. */
GLuint dio_renderer_resolve_target (DioRenderer *renderer) {
  DioTargets *targets = &renderer->targets;
  const gboolean high_range = dio_renderer_has_high_range (renderer);
  if (targets->samples == 0 && !high_range)
    return targets->scene;
  if (bind_framebuffer (&targets->resolved)) {
    glActiveTexture (GL_TEXTURE0 + DIO_UNIT_MASK);
    targets->resolved_texture =
        dio_attach_color_texture (targets->format, targets->width, targets->height);
    glBindTexture (GL_TEXTURE_2D, 0);
  }
  dio_copy_framebuffer (targets->scene, targets->resolved, targets->width, targets->height);
  if (checked (renderer, targets->resolved) == 0)
    return 0;
  return high_range ? dio_renderer_map_tones (renderer, targets->resolved_texture)
                    : targets->resolved;
}

GLuint dio_renderer_bind_mask_target (DioRenderer *renderer) {
  DioTargets *targets = &renderer->targets;
  if (bind_framebuffer (&targets->mask)) {
    glActiveTexture (GL_TEXTURE0 + DIO_UNIT_MASK);
    targets->mask_texture = dio_attach_color_texture (GL_RGBA8, targets->width, targets->height);
  }
  return checked (renderer, targets->mask);
}
