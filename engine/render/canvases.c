/* The textures and framebuffers that passes draw into. */
#include "render/shading-private.h"

#include "scene/stock-internal.h"

#define MOST_BYTES ((guint64) 4 * 1024 * 1024 * 1024)

typedef struct {
  GLenum inner;
  guint size;
} Format;

/* GLES has no formats of 16 whole bits, and draws into floats only with an extension. */
static Format choose_format (const DioRenderer *renderer, const DioCanvas *canvas) {
  static const Format exact[] = { { GL_RGBA8, 4 }, { GL_RGBA8, 4 },
                                  { GL_R8, 1 },    { GL_RGBA16, 8 },
                                  { GL_R16, 2 },   { GL_RGBA32F, 16 },
                                  { GL_R32F, 4 },  { GL_DEPTH_COMPONENT24, 4 } };
  const gboolean is_red = canvas->format == DIO_CANVAS_R16 || canvas->format == DIO_CANVAS_R32;
  if (canvas->srgb && canvas->format <= DIO_CANVAS_BGRA8)
    return (Format){ GL_SRGB8_ALPHA8, 4 };
  if (!renderer->gles || canvas->format <= DIO_CANVAS_R8 || canvas->format == DIO_CANVAS_DEPTH)
    return exact[canvas->format];
  if (!renderer->draws_floats)
    return exact[is_red ? DIO_CANVAS_R8 : DIO_CANVAS_RGBA8];
  return is_red ? (Format){ GL_R16F, 2 } : (Format){ GL_RGBA16F, 8 };
}

void dio_renderer_encode (const DioRenderer *renderer, gboolean srgb) {
  if (!renderer->gles && srgb)
    glEnable (GL_FRAMEBUFFER_SRGB);
  else if (!renderer->gles)
    glDisable (GL_FRAMEBUFFER_SRGB);
}

static gboolean spend (DioRenderer *renderer, DioKept *kept, const DioCanvas *form,
                       guint64 texel_size) {
  const guint64 bytes = texel_size * form->width * form->height;
  if (MAX (form->width, form->height) > (guint) renderer->largest_texture ||
      renderer->shading->canvas_bytes + bytes > MOST_BYTES)
    return FALSE;
  renderer->shading->canvas_bytes += kept->bytes = bytes;
  return TRUE;
}

static GLenum get_face (const DioCanvas *canvas, guint face) {
  return canvas->cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D;
}

static void attach (const DioKept *kept, const DioCanvas *canvas, guint face) {
  glBindFramebuffer (GL_FRAMEBUFFER, kept->more[0]);
  glFramebufferTexture2D (GL_FRAMEBUFFER,
                          canvas->format == DIO_CANVAS_DEPTH ? GL_DEPTH_ATTACHMENT
                                                             : GL_COLOR_ATTACHMENT0,
                          get_face (canvas, face), kept->name, 0);
}

static void allocate (const DioCanvas *canvas, Format format, guint face) {
  const gboolean is_red = format.inner == GL_R8 || format.inner == GL_R16 ||
                          format.inner == GL_R16F || format.inner == GL_R32F;
  const gboolean is_depth = canvas->format == DIO_CANVAS_DEPTH;
  const gboolean is_half = format.inner == GL_R16F || format.inner == GL_RGBA16F;
  glTexImage2D (get_face (canvas, face), 0, (GLint) format.inner, (GLsizei) canvas->width,
                (GLsizei) canvas->height, 0,
                is_depth ? GL_DEPTH_COMPONENT
                : is_red ? GL_RED
                         : GL_RGBA,
                is_depth  ? GL_UNSIGNED_INT
                : is_half ? GL_HALF_FLOAT
                          : GL_UNSIGNED_BYTE,
                NULL);
}

/* It may be in the middle of a pass, whose state it leaves alone. */
static void make_canvas (DioKept *kept, const DioCanvas *canvas, Format format) {
  GLint framebuffer;
  GLboolean writes_depth;
  const gboolean was_cut = glIsEnabled (GL_SCISSOR_TEST),
                 is_depth = canvas->format == DIO_CANVAS_DEPTH;
  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
  glGetBooleanv (GL_DEPTH_WRITEMASK, &writes_depth);
  glDisable (GL_SCISSOR_TEST);
  glDepthMask (GL_TRUE);
  glActiveTexture (GL_TEXTURE0 + DIO_FIRST_SHADING_UNIT);
  glGenTextures (1, &kept->name);
  glGenFramebuffers (1, kept->more);
  glBindTexture (canvas->cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D, kept->name);
  for (guint face = 0; face < (canvas->cube ? 6U : 1U); face++)
    allocate (canvas, format, face);
  for (guint face = 0; face < (canvas->cube ? 6U : 1U); face++) {
    attach (kept, canvas, face);
    glDrawBuffers (1, (const GLenum[]){ is_depth ? GL_NONE : GL_COLOR_ATTACHMENT0 });
    glReadBuffer (is_depth ? GL_NONE : GL_COLOR_ATTACHMENT0);
    if (glCheckFramebufferStatus (GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
      glClearBufferfv (is_depth ? GL_DEPTH : GL_COLOR, 0, canvas->clear);
  }
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  glDepthMask (writes_depth);
  if (was_cut)
    glEnable (GL_SCISSOR_TEST);
}

DioKept *dio_renderer_get_canvas (DioRenderer *renderer, const DioImage *image) {
  const DioCanvas *canvas = image->canvas;
  DioKept *kept = dio_renderer_keep (renderer, DIO_KEPT_TEXTURE, image->serial, 0);
  const Format format = choose_format (renderer, canvas);
  if (kept->name == 0 &&
      spend (renderer, kept, canvas, (guint64) format.size * (canvas->cube ? 6 : 1)))
    make_canvas (kept, canvas, format);
  return kept;
}

static guint64 hash_form (const DioCanvas *form, guint64 variant) {
  const guint64 parts[] = {
    form->width, form->height, form->format, form->srgb, form->cube, variant
  };
  return dio_hash_bytes (parts, sizeof parts);
}

const DioImage *dio_renderer_get_own_canvas (DioRenderer *renderer, const DioCanvas *form,
                                             guint64 variant) {
  DioKept *kept = dio_renderer_keep (renderer, DIO_KEPT_CANVAS, 0, hash_form (form, variant));
  if (kept->data == NULL)
    kept->data = dio_image_new_canvas (form, NULL);
  return kept->data;
}

static GLuint check (GLuint framebuffer) {
  return glCheckFramebufferStatus (GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ? framebuffer : 0;
}

GLuint dio_renderer_bind_canvas (DioRenderer *renderer, const DioImage *image, guint face) {
  const DioKept *kept = image != NULL ? dio_renderer_get_canvas (renderer, image) : NULL;
  if (kept == NULL || kept->name == 0)
    return 0;
  attach (kept, image->canvas, face);
  glViewport (0, 0, (GLsizei) image->canvas->width, (GLsizei) image->canvas->height);
  return check (kept->more[0]);
}

GLuint dio_renderer_bind_scratch (DioRenderer *renderer, const DioCanvas *form, guint samples,
                                  guint64 owner) {
  const Format format = choose_format (renderer, form);
  samples = samples > 1 && !(renderer->gles && format.size != 4)
                ? MIN (samples, (guint) renderer->most_samples)
                : 0;
  DioKept *kept = dio_renderer_keep (renderer, DIO_KEPT_SCRATCH, owner, hash_form (form, samples));
  if (kept->name == 0 &&
      spend (renderer, kept, form, (guint64) (format.size + 4) * MAX (samples, 1))) {
    glGenFramebuffers (1, &kept->name);
    glGenRenderbuffers (2, kept->more);
    glBindFramebuffer (GL_FRAMEBUFFER, kept->name);
    for (guint i = 0; i < 2; i++) {
      glBindRenderbuffer (GL_RENDERBUFFER, kept->more[i]);
      glRenderbufferStorageMultisample (GL_RENDERBUFFER, (GLsizei) samples,
                                        i == 0 ? format.inner : GL_DEPTH_COMPONENT24,
                                        (GLsizei) form->width, (GLsizei) form->height);
      glFramebufferRenderbuffer (GL_FRAMEBUFFER,
                                 i == 0 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT,
                                 GL_RENDERBUFFER, kept->more[i]);
    }
    if (check (kept->name) != 0)
      glClearBufferfv (GL_COLOR, 0, form->clear);
  }
  if (kept->name == 0)
    return 0;
  glBindFramebuffer (GL_FRAMEBUFFER, kept->name);
  glViewport (0, 0, (GLsizei) form->width, (GLsizei) form->height);
  return check (kept->name);
}

GLuint dio_renderer_get_upright_canvas (DioRenderer *renderer, const DioImage *image) {
  const DioKept *source = dio_renderer_get_canvas (renderer, image);
  DioKept *copy = dio_renderer_keep (renderer, DIO_KEPT_UPRIGHT, image->serial, 0);
  const DioCanvas form = { image->canvas->width, image->canvas->height };
  const GLint width = (GLint) form.width, height = (GLint) form.height;
  if (copy->name == 0 && spend (renderer, copy, &form, 4)) {
    make_canvas (copy, &form, (Format){ GL_RGBA8, 4 });
    copy->stamp = source->stamp + 1;
  }
  if (copy->stamp == source->stamp || copy->name == 0)
    return copy->name;
  GLint framebuffer;
  const gboolean was_cut = glIsEnabled (GL_SCISSOR_TEST);
  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
  glDisable (GL_SCISSOR_TEST);
  glBindFramebuffer (GL_READ_FRAMEBUFFER, source->more[0]);
  glBindFramebuffer (GL_DRAW_FRAMEBUFFER, copy->more[0]);
  if (source->name != 0 && image->canvas->format != DIO_CANVAS_DEPTH)
    glBlitFramebuffer (0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  if (was_cut)
    glEnable (GL_SCISSOR_TEST);
  glActiveTexture (GL_TEXTURE0 + DIO_FIRST_SHADING_UNIT);
  glBindTexture (GL_TEXTURE_2D, copy->name);
  glGenerateMipmap (GL_TEXTURE_2D);
  copy->stamp = source->stamp;
  return copy->name;
}
