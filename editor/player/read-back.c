#include "player/read-back.h"

#include <epoxy/gl.h>

/* GL has the bottom row first. */
static GdkTexture *read_framebuffer (guint width, guint height) {
  const gsize count = (gsize) width * height;
  g_autofree guint8 *read = g_malloc_n (count, 4);
  guint8 *pixels = g_malloc_n (count, 3);
  glReadPixels (0, 0, (GLsizei) width, (GLsizei) height, GL_RGBA, GL_UNSIGNED_BYTE, read);
  for (gsize i = 0; i < count; i++)
    memcpy (pixels + 3 * i, read + 4 * ((height - 1 - i / width) * width + i % width), 3);
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, 3 * count);
  return gdk_memory_texture_new ((int) width, (int) height, GDK_MEMORY_R8G8B8, bytes,
                                 (gsize) 3 * width);
}

GdkTexture *dio_draw_to_texture (DioRenderer *renderer, DioDrawList *list, const DioView *view,
                                 const DioRenderOptions *options) {
  GLuint framebuffer, color;
  glGenFramebuffers (1, &framebuffer);
  glGenRenderbuffers (1, &color);
  glBindRenderbuffer (GL_RENDERBUFFER, color);
  glRenderbufferStorage (GL_RENDERBUFFER, GL_RGBA8, (GLsizei) view->width, (GLsizei) view->height);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
  GdkTexture *texture = dio_renderer_draw (renderer, list, view, options, NULL, NULL)
                            ? read_framebuffer (view->width, view->height)
                            : NULL;
  glDeleteFramebuffers (1, &framebuffer);
  glDeleteRenderbuffers (1, &color);
  return texture;
}
