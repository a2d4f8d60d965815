/* A surfaceless EGL context, and the thread on which it is current. */
#include "render/offscreen.h"

#include "render/plan-private.h"
#include "render/renderer-private.h"

#include <epoxy/egl.h>

/* Four samples of colour and depth for these take 2 GiB. */
#define MAX_PIXELS ((guint64) 8192 * 8192)
/* Without this, which not all drivers offer, some end the process when their device is reset. */
#define LOSE_ON_RESET EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET

/* Work for the GL thread. Its maker waits until it comes back. */
typedef struct Job Job;
struct Job {
  void (*run) (DioOffscreen *offscreen, Job *job);
  gboolean last;
  DioDrawList *list;
  const DioView *view;
  const DioRenderOptions *options;
  DioRenderStats *stats;
  DioImage *image;
  DioShapeQuery *query;
  gboolean is_answered;
  GError **error;
};

struct DioOffscreen {
  DioGlApi api;
  GThread *thread;
  GAsyncQueue *jobs, *finished;
  EGLDisplay display;
  EGLContext context;
  DioRenderer *renderer; /* NULL while no context can be had. */
  char *description;
};

static gpointer serve (gpointer data) {
  DioOffscreen *offscreen = data;
  for (gboolean last = FALSE; !last;) {
    Job *job = g_async_queue_pop (offscreen->jobs);
    job->run (offscreen, job);
    last = job->last;
    g_async_queue_push (offscreen->finished, job);
  }
  return NULL;
}

static void perform (DioOffscreen *offscreen, Job *job) {
  g_async_queue_push (offscreen->jobs, job);
  g_async_queue_pop (offscreen->finished);
}

/* The display is the process's, and others may be using it: it is never terminated. */
static EGLDisplay open_display (void) {
  if (!epoxy_has_egl ())
    return EGL_NO_DISPLAY;
  EGLDisplay display = EGL_NO_DISPLAY;
  if (epoxy_has_egl_extension (EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
    display = eglGetPlatformDisplayEXT (EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
  if (display != EGL_NO_DISPLAY && eglInitialize (display, NULL, NULL))
    return display;
  display = eglGetDisplay (EGL_DEFAULT_DISPLAY);
  return display != EGL_NO_DISPLAY && eglInitialize (display, NULL, NULL) ? display
                                                                          : EGL_NO_DISPLAY;
}

static gboolean make_context (DioOffscreen *offscreen, gboolean gles) {
  static const EGLint for_gles[] = { LOSE_ON_RESET, EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE };
  static const EGLint for_desktop[] = { LOSE_ON_RESET,
                                        EGL_CONTEXT_MAJOR_VERSION,
                                        3,
                                        EGL_CONTEXT_MINOR_VERSION,
                                        3,
                                        EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                        EGL_NONE };
  const EGLint wishes[] = { EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE,
                            gles ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE };
  EGLConfig config;
  EGLint n_configs;
  if (!eglBindAPI (gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API) ||
      !eglChooseConfig (offscreen->display, wishes, &config, 1, &n_configs) || n_configs == 0)
    return FALSE;
  const EGLint *attributes = gles ? for_gles : for_desktop;
  EGLContext context = eglCreateContext (offscreen->display, config, EGL_NO_CONTEXT, attributes);
  if (context == EGL_NO_CONTEXT)
    context = eglCreateContext (offscreen->display, config, EGL_NO_CONTEXT, attributes + 2);
  if (context == EGL_NO_CONTEXT)
    return FALSE;
  if (!eglMakeCurrent (offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
    eglDestroyContext (offscreen->display, context);
    return FALSE;
  }
  offscreen->context = context;
  return TRUE;
}

static void open_job (DioOffscreen *offscreen, Job *job) {
  offscreen->display = open_display ();
  if (offscreen->display == EGL_NO_DISPLAY) {
    g_set_error_literal (
        job->error, DIO_ERROR, DIO_ERROR_NOT_FOUND,
        _ ("Drawing without a window needs an EGL driver, such as Mesa’s, and none was found"));
    return;
  }
  if (!(offscreen->api != DIO_GL_ES && make_context (offscreen, FALSE)) &&
      !(offscreen->api != DIO_GL_DESKTOP && make_context (offscreen, TRUE))) {
    g_set_error (job->error, DIO_ERROR, DIO_ERROR_NOT_FOUND,
                 _ ("The EGL driver has no context for OpenGL 3.3 or OpenGL ES 3.0 (error 0x%X)"),
                 (guint) eglGetError ());
    return;
  }
  if (offscreen->description == NULL)
    offscreen->description = g_strdup_printf ("%s, %s", (const char *) glGetString (GL_VERSION),
                                              (const char *) glGetString (GL_RENDERER));
  offscreen->renderer = dio_renderer_new (job->error);
}

static void close_job (DioOffscreen *offscreen, Job *job) {
  g_clear_pointer (&offscreen->renderer, dio_renderer_free);
  if (offscreen->context != EGL_NO_CONTEXT) {
    eglMakeCurrent (offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext (offscreen->display, offscreen->context);
    offscreen->context = EGL_NO_CONTEXT;
  }
  if (offscreen->display != EGL_NO_DISPLAY)
    eglReleaseThread ();
}

/* GL's rows run upwards, and its colours are premultiplied. */
static DioImage *read_picture (guint width, guint height) {
  const gsize stride = (gsize) width * 4;
  g_autofree guint8 *upwards = g_malloc_n (height, stride);
  guint8 *pixels = g_malloc_n (height, stride);
  glReadPixels (0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, upwards);
  for (guint y = 0; y < height; y++)
    memcpy (pixels + y * stride, upwards + (height - 1 - y) * stride, stride);
  for (guint8 *pixel = pixels; pixel < pixels + height * stride; pixel += 4)
    for (guint channel = 0; channel < 3 && pixel[3] > 0 && pixel[3] < 255; channel++)
      pixel[channel] = MIN (pixel[channel] * 255 / pixel[3], 255);
  return dio_image_new_take (pixels, width, height);
}

static void draw_picture (DioOffscreen *offscreen, Job *job, GError **error) {
  const guint width = job->view->width, height = job->view->height;
  GLuint framebuffer;
  glGenFramebuffers (1, &framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  const GLuint texture =
      dio_make_target_texture (GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, width, height);
  glFramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  if (dio_renderer_draw (offscreen->renderer, job->list, job->view, job->options, job->stats,
                         error)) {
    g_autoptr (DioImage) picture = read_picture (width, height);
    const GLenum failure = glGetError ();
    if (failure == GL_NO_ERROR)
      job->image = g_steal_pointer (&picture);
    else
      g_set_error (error, DIO_ERROR, DIO_ERROR_INVALID,
                   _ ("The graphics driver failed to draw the picture (error 0x%X)"), failure);
  }
  glDeleteFramebuffers (1, &framebuffer);
  glDeleteTextures (1, &texture);
  glGetError (); /* What a failed picture left must not fail the next. */
}

/* A context that has failed may be lost or out of memory, so a new one gets a second try. */
static void render_job (DioOffscreen *offscreen, Job *job) {
  if (offscreen->renderer != NULL)
    draw_picture (offscreen, job, NULL);
  if (job->image != NULL)
    return;
  close_job (offscreen, job);
  open_job (offscreen, job);
  if (offscreen->renderer != NULL)
    draw_picture (offscreen, job, job->error);
}

DioOffscreen *dio_offscreen_new (DioGlApi api, GError **error) {
  const char *wish = g_getenv ("DIORAMA_GL");
  if (api == DIO_GL_ANY && g_strcmp0 (wish, "gl") == 0)
    api = DIO_GL_DESKTOP;
  if (api == DIO_GL_ANY && g_strcmp0 (wish, "gles") == 0)
    api = DIO_GL_ES;
  g_autoptr (DioOffscreen) offscreen = g_new0 (DioOffscreen, 1);
  offscreen->api = api;
  offscreen->jobs = g_async_queue_new ();
  offscreen->finished = g_async_queue_new ();
  offscreen->thread = g_thread_new ("diorama-gl", serve, offscreen);
  perform (offscreen, &(Job){ open_job, .error = error });
  return offscreen->renderer != NULL ? g_steal_pointer (&offscreen) : NULL;
}

void dio_offscreen_free (DioOffscreen *offscreen) {
  if (offscreen == NULL)
    return;
  perform (offscreen, &(Job){ close_job, .last = TRUE });
  g_thread_join (offscreen->thread);
  g_async_queue_unref (offscreen->jobs);
  g_async_queue_unref (offscreen->finished);
  g_free (offscreen->description);
  g_free (offscreen);
}

const char *dio_offscreen_get_description (const DioOffscreen *offscreen) {
  return offscreen->description;
}

DioImage *dio_offscreen_render (DioOffscreen *offscreen, DioDrawList *list, const DioView *view,
                                const DioRenderOptions *options, DioRenderStats *stats,
                                GError **error) {
  if (MAX (view->width, view->height) > DIO_MAX_IMAGE_SIDE ||
      (guint64) view->width * view->height > MAX_PIXELS)
    return dio_fail_null (error, DIO_ERROR_LIMIT, _ ("A picture of %u × %u pixels is too large"),
                          view->width, view->height);
  /* Hooks run on the caller's thread. */
  dio_draw_list_update (list);
  Job job = { render_job,         .list = list,   .view = view,
              .options = options, .stats = stats, .error = error };
  perform (offscreen, &job);
  return job.image;
}

static void find_shapes_job (DioOffscreen *offscreen, Job *job) {
  job->is_answered =
      offscreen->renderer != NULL && dio_renderer_find_shapes (offscreen->renderer, job->query);
}

gboolean dio_offscreen_find_shapes (DioShapeQuery *query, gpointer offscreen) {
  Job job = { find_shapes_job, .query = query };
  perform (offscreen, &job);
  return job.is_answered;
}
