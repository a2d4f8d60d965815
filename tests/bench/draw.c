/* bench-draw ours|playing|bare|loop FILE SAMPLES PICTURE: the median frame, up to glFinish (), and
 * its picture as a PPM file. When playing, each frame begins with a step of the scene. The bare
 * side repeats the renderer's own draw call, with its shader and its buffers, and nothing else but
 * clearing and resolving. The loop is draw-loop.c's. */
#include "draw-loop.h"
#include "measure.h"
#include "process/process-internal.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <stdio.h>
#include <stdlib.h>

#define WIDTH 1280
#define HEIGHT 720
#define WARM_FRAMES 2
#define FRAMES 7

/* The renderer's last instanced call. */
static struct {
  PFNGLDRAWELEMENTSINSTANCEDPROC draw;
  guint n_calls;
  GLint program, array, samples;
  GLenum mode, type;
  const void *indices;
  GLsizei n_indices, n_instances;
} call;

static void record_call (GLenum mode, GLsizei n_indices, GLenum type, const void *indices,
                         GLsizei n_instances) {
  glGetIntegerv (GL_CURRENT_PROGRAM, &call.program);
  glGetIntegerv (GL_VERTEX_ARRAY_BINDING, &call.array);
  glGetIntegerv (GL_SAMPLES, &call.samples);
  call.n_calls++;
  call.mode = mode;
  call.type = type;
  call.indices = indices;
  call.n_indices = n_indices;
  call.n_instances = n_instances;
  call.draw (mode, n_indices, type, indices, n_instances);
}

static gboolean make_context (void) {
  static const EGLint wishes[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                   EGL_NONE };
  EGLDisplay display =
      epoxy_has_egl_extension (EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")
          ? eglGetPlatformDisplayEXT (EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL)
          : eglGetDisplay (EGL_DEFAULT_DISPLAY);
  if (!eglInitialize (display, NULL, NULL) || !eglBindAPI (EGL_OPENGL_API))
    return FALSE;
  EGLContext context = eglCreateContext (display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wishes);
  return context != EGL_NO_CONTEXT &&
         eglMakeCurrent (display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static void attach (GLenum attachment, GLenum format, GLsizei samples) {
  GLuint buffer;
  glGenRenderbuffers (1, &buffer);
  glBindRenderbuffer (GL_RENDERBUFFER, buffer);
  glRenderbufferStorageMultisample (GL_RENDERBUFFER, samples, format, WIDTH, HEIGHT);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static GLuint bind_new_framebuffer (GLsizei samples, gboolean with_depth) {
  GLuint framebuffer;
  glGenFramebuffers (1, &framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  attach (GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
  if (with_depth)
    attach (GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
  return framebuffer;
}

typedef struct {
  DioRenderer *renderer;
  DioDrawList *list;
  DioView view;
  DioRenderOptions options;
  DioRenderStats stats;
  GLuint picture, bare; /* Framebuffers. */
} Stage;

static void draw_ours (Stage *stage) {
  GError *error = NULL;
  bench_require (dio_renderer_draw (stage->renderer, stage->list, &stage->view, &stage->options,
                                    &stage->stats, &error),
                 &error);
}

static void prepare_bare (Stage *stage, GLsizei samples) {
  call.draw = glDrawElementsInstanced;
  glDrawElementsInstanced = record_call;
  draw_ours (stage);
  glDrawElementsInstanced = call.draw;
  if (call.n_calls != 1 || call.samples != samples) {
    g_printerr ("the renderer made %u instanced calls, with %d samples\n", call.n_calls,
                call.samples);
    exit (EXIT_FAILURE);
  }
  stage->stats.instances = call.n_instances;
  stage->picture = bind_new_framebuffer (0, samples == 0);
  stage->bare = samples > 0 ? bind_new_framebuffer (samples, TRUE) : stage->picture;
  glUseProgram (call.program);
  glBindVertexArray (call.array);
  glEnable (GL_DEPTH_TEST);
  glDepthFunc (GL_LESS);
  glEnable (GL_CULL_FACE);
}

static void draw_bare (Stage *stage) {
  glBindFramebuffer (GL_FRAMEBUFFER, stage->bare);
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glDrawElementsInstanced (call.mode, call.n_indices, call.type, call.indices, call.n_instances);
  if (stage->bare == stage->picture)
    return;
  glBindFramebuffer (GL_DRAW_FRAMEBUFFER, stage->picture);
  glBlitFramebuffer (0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

static void write_picture (GLuint framebuffer, const char *path) {
  g_autoptr (GString) file = g_string_new (NULL);
  g_string_printf (file, "P6 %d %d 255\n", WIDTH, HEIGHT);
  glBindFramebuffer (GL_READ_FRAMEBUFFER, framebuffer);
  for (int y = HEIGHT - 1; y >= 0; y--) {
    char row[3 * WIDTH];
    glReadPixels (0, y, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE, row);
    g_string_append_len (file, row, sizeof row);
  }
  GError *error = NULL;
  bench_require (g_file_set_contents (path, file->str, (gssize) file->len, &error), &error);
}

int main (int argc, char **argv) {
  if (argc != 5 || !make_context ()) {
    g_printerr ("Usage, with OpenGL 3.3: bench-draw ours|playing|bare|loop FILE SAMPLES PICTURE\n");
    return 2;
  }
  dio_process_set_up ();
  static const float camera[16] = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 100, 1 };
  const DioLens lens = { .field_of_view = 45, .near = 1, .far = 500 };
  const GLsizei samples = (GLsizei) g_ascii_strtoll (argv[3], NULL, 10);
  GError *error = NULL;
  DioScene *scene = bench_load (bench_open (argv[2]));
  Stage stage = {
    .renderer = dio_renderer_new (&error),
    .list = dio_draw_list_new (scene),
    .view = dio_view_new (camera, &lens, WIDTH, HEIGHT),
    .options = { .no_antialiasing = samples == 0, .no_shadows = TRUE },
    .picture = bind_new_framebuffer (0, FALSE),
  };
  bench_require (stage.renderer != NULL, &error);
  draw_ours (&stage);
  const gboolean bare = g_str_equal (argv[1], "bare");
  if (bare)
    prepare_bare (&stage, samples);

  BenchLoop loop = { 0 };
  if (g_str_equal (argv[1], "loop")) {
    stage.picture = bind_new_framebuffer (0, TRUE);
    loop = bench_loop_prepare (scene, &stage.view);
    stage.stats.instances = loop.n_meshes;
  }

  double times[WARM_FRAMES + FRAMES];
  for (guint i = 0; i < G_N_ELEMENTS (times); i++) {
    const double start = bench_now ();
    if (g_str_equal (argv[1], "playing"))
      dio_scene_step (scene, 1.0 / 60);
    if (loop.n_meshes > 0)
      bench_loop_draw (&loop);
    else
      (bare ? draw_bare : draw_ours) (&stage);
    glFinish ();
    times[i] = bench_now () - start;
  }
  write_picture (stage.picture, argv[4]);
  printf ("{\"value\": %.9f, \"count\": %u, \"gl\": \"%s\"}\n",
          bench_get_median (times + WARM_FRAMES, FRAMES), stage.stats.instances,
          (const char *) glGetString (GL_RENDERER));
  return EXIT_SUCCESS;
}
