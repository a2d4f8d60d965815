#include "player/scene-area.h"

#include "player/input-relay.h"
#include "player/read-back.h"

#include <epoxy/gl.h>
#include <glib/gi18n.h>

#define FIRST_STEP (1.0 / 60)
#define SLOW_FRAME_MILLISECONDS 35
#define LONGEST_BUSY_MILLISECONDS 250
#define REST_MILLISECONDS 150
/* After a failed frame, the pause before each new try is this much longer, up to a limit. */
#define RETRY_MILLISECONDS 100
#define LONGEST_RETRY_MILLISECONDS 2000
/* Up to here failures are taken to pass by themselves. */
#define QUIET_FAILURES 2

/* After this long without a frame it is taken to be unseen, and then steps at this interval. */
#define UNSEEN_MILLISECONDS 200
#define UNSEEN_STEP_MILLISECONDS 20

struct _DioSceneArea {
  GtkGLArea parent_instance;
  DioRenderer *renderer;
  DioFrameFunc frame_func;
  gpointer frame_data;
  guint buffer_width, buffer_height;
  guint picture_width, picture_height;
  char *failure;
  guint failure_source, redraw_source;
  gboolean has_worked; /* It has had a renderer. */
  guint n_failed;      /* Tries since the last good frame. */

  DioRunner *runner;
  DioInputRelay *relay; /* Belongs to the widget. */
  DioStepping stepping;
  guint tick, unseen_source;
  gint64 last_tick_time, last_seen_time, busy_since;
  guint idle_source;

  gboolean measuring;
  DioRenderStats stats;
  gint64 step_time, frame_time, smooth_frame_time; /* Microseconds. */
  guint rest_source; /* Runs out once frames have stopped following each other. */
  gboolean rough;
};

G_DEFINE_FINAL_TYPE (DioSceneArea, dio_scene_area, GTK_TYPE_GL_AREA)

enum {
  DRAWN,
  FAILED,
  FALTERED,
  FINISHED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static gboolean announce_failure (gpointer user_data) {
  DioSceneArea *self = user_data;
  self->failure_source = 0;
  g_signal_emit (self, signals[FAILED], 0, self->failure);
  return G_SOURCE_REMOVE;
}

/* Realizing makes a new context, and a renderer for it. */
static gboolean try_again (gpointer user_data) {
  DioSceneArea *self = user_data;
  GtkWidget *widget = user_data;
  const gboolean mapped = gtk_widget_get_mapped (widget);
  self->failure_source = 0;
  if (self->n_failed == QUIET_FAILURES + 1)
    g_signal_emit (self, signals[FALTERED], 0, self->failure);
  g_clear_pointer (&self->failure, g_free);
  gtk_widget_unrealize (widget);
  if (mapped)
    gtk_widget_map (widget);
  gtk_widget_queue_draw (widget);
  return G_SOURCE_REMOVE;
}

static gboolean show_failure (gpointer user_data) {
  DioSceneArea *self = user_data;
  self->redraw_source = 0;
  gtk_widget_queue_draw (user_data);
  return G_SOURCE_REMOVE;
}

/* Failures happen while GTK realizes or paints, when no widget may change. */
static void fail (DioSceneArea *self, const GError *error) {
  if (self->failure != NULL)
    return;
  self->failure = g_strdup (error->message);
  if (!self->has_worked) {
    self->failure_source = g_idle_add_full (G_PRIORITY_DEFAULT, announce_failure, self, NULL);
    return;
  }
  const guint pause = MIN (self->n_failed * RETRY_MILLISECONDS, LONGEST_RETRY_MILLISECONDS);
  self->failure_source = g_timeout_add (pause, try_again, self);
  self->n_failed++;
  if (self->redraw_source == 0)
    self->redraw_source = g_idle_add (show_failure, self);
}

/* GtkGLArea insists on one API, which the display may lack. The renderer takes either. */
static GdkGLContext *create_context (GtkGLArea *area) {
  GdkSurface *surface = gtk_native_get_surface (gtk_widget_get_native (GTK_WIDGET (area)));
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkGLContext) context = gdk_surface_create_gl_context (surface, &error);
  if (context != NULL && gdk_gl_context_realize (context, &error))
    return g_steal_pointer (&context);
  gtk_gl_area_set_error (area, error);
  return NULL;
}

static void realize (GtkWidget *widget) {
  DioSceneArea *self = DIO_SCENE_AREA (widget);
  GtkGLArea *area = GTK_GL_AREA (widget);
  GTK_WIDGET_CLASS (dio_scene_area_parent_class)->realize (widget);
  if (gtk_gl_area_get_error (area) != NULL) {
    fail (self, gtk_gl_area_get_error (area));
    return;
  }
  gtk_gl_area_make_current (area);
  g_debug ("Drawing with %s", (const char *) glGetString (GL_VERSION));
  g_autoptr (GError) error = NULL;
  self->renderer = dio_renderer_new (&error);
  if (self->renderer == NULL)
    fail (self, error);
  else
    self->has_worked = TRUE;
}

static void unrealize (GtkWidget *widget) {
  DioSceneArea *self = DIO_SCENE_AREA (widget);
  if (self->renderer != NULL) {
    gtk_gl_area_make_current (GTK_GL_AREA (widget));
    g_clear_pointer (&self->renderer, dio_renderer_free);
  }
  GTK_WIDGET_CLASS (dio_scene_area_parent_class)->unrealize (widget);
}

static void send_size (DioSceneArea *self) {
  const gboolean is_own = self->picture_width == 0;
  const int width = is_own ? gtk_widget_get_width (GTK_WIDGET (self)) : (int) self->picture_width;
  const int height =
      is_own ? gtk_widget_get_height (GTK_WIDGET (self)) : (int) self->picture_height;
  if (self->runner != NULL && self->stepping != DIO_STEPS_NEVER && width > 0 && height > 0)
    dio_runner_send (self->runner,
                     &(DioInputEvent){ DIO_INPUT_RESIZE, 0, (float) width, (float) height });
}

static void resize (GtkGLArea *area, int width, int height) {
  DioSceneArea *self = DIO_SCENE_AREA (area);
  self->buffer_width = MAX (width, 1);
  self->buffer_height = MAX (height, 1);
  send_size (self);
}

static gboolean rest (gpointer user_data) {
  DioSceneArea *self = user_data;
  self->rest_source = 0;
  if (self->rough)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  return G_SOURCE_REMOVE;
}

/* Where GL is slow, a run of frames such as a drag's goes without antialiasing. A smooth frame
 * follows when it ends. */
static void choose_quality (DioSceneArea *self) {
  self->rough = self->tick == 0 && self->rest_source != 0 &&
                self->smooth_frame_time > SLOW_FRAME_MILLISECONDS * G_TIME_SPAN_MILLISECOND;
}

static void note_frame (DioSceneArea *self, gint64 start) {
  if (self->measuring || self->tick == 0)
    glFinish ();
  self->frame_time = g_get_monotonic_time () - start + self->step_time;
  self->step_time = 0;
  if (!self->rough)
    self->smooth_frame_time = self->frame_time;
  g_clear_handle_id (&self->rest_source, g_source_remove);
  self->rest_source = g_timeout_add_full (G_PRIORITY_LOW, REST_MILLISECONDS, rest, self, NULL);
}

/* GL says only when it is asked that it has run out of memory or has lost its context. */
static gboolean check_context (GError **error) {
  const GLenum failure = glGetError ();
  if (failure != GL_OUT_OF_MEMORY && failure != GL_CONTEXT_LOST)
    return TRUE;
  g_set_error (error, DIO_ERROR, DIO_ERROR_INVALID,
               _ ("The graphics driver failed to draw the picture (error 0x%X)"), failure);
  return FALSE;
}

/* In a lost context GTK never gets to render (). It shows an area's error in place of its picture.
 */
static void snapshot (GtkWidget *widget, GtkSnapshot *snapshot) {
  DioSceneArea *self = DIO_SCENE_AREA (widget);
  g_autoptr (GError) error = NULL;
  if (self->renderer != NULL && self->failure == NULL) {
    gtk_gl_area_make_current (GTK_GL_AREA (widget));
    if (!check_context (&error))
      fail (self, error);
  }
  if (self->failure != NULL && self->has_worked) {
    if (self->n_failed <= QUIET_FAILURES)
      return;
    g_autoptr (GError) shown = g_error_new (DIO_ERROR, DIO_ERROR_INVALID,
                                            _ ("The scene cannot be drawn: %s"), self->failure);
    gtk_gl_area_set_error (GTK_GL_AREA (widget), shown);
  }
  GTK_WIDGET_CLASS (dio_scene_area_parent_class)->snapshot (widget, snapshot);
}

static gboolean render (GtkGLArea *area, GdkGLContext *context) {
  DioSceneArea *self = DIO_SCENE_AREA (area);
  if (self->renderer == NULL || self->failure != NULL || self->frame_func == NULL)
    return TRUE;
  const gint64 start = g_get_monotonic_time ();
  DioFrame frame = { 0 };
  self->frame_func (&frame, self->frame_data);
  choose_quality (self);
  frame.options.no_antialiasing = self->rough;
  frame.options.scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  frame.options.picture = DIO_HANDLE_IS_SET (frame.picture.source) ? &frame.picture : NULL;
  frame.view.width = self->buffer_width;
  frame.view.height = self->buffer_height;

  g_autoptr (GError) error = NULL;
  if (!dio_renderer_draw (self->renderer, frame.list, &frame.view, &frame.options, &self->stats,
                          &error) ||
      !check_context (&error)) {
    fail (self, error);
    return TRUE;
  }
  self->n_failed = 0;
  note_frame (self, start);
  g_signal_emit (self, signals[DRAWN], 0);
  if (self->runner != NULL && dio_runner_is_finished (self->runner))
    g_signal_emit (self, signals[FINISHED], 0);
  return TRUE;
}

static gboolean note_idle (gpointer user_data) {
  DIO_SCENE_AREA (user_data)->idle_source = 0;
  return G_SOURCE_REMOVE;
}

/* Slow frames follow each other without a gap, and would keep all idle work from ever running. */
static gboolean must_yield (DioSceneArea *self, gint64 now) {
  if (self->idle_source == 0) {
    self->idle_source = g_idle_add (note_idle, self);
    self->busy_since = now;
  }
  return now - self->busy_since > LONGEST_BUSY_MILLISECONDS * G_TIME_SPAN_MILLISECOND;
}

static void advance_to (DioSceneArea *self, gint64 now) {
  const double seconds = self->last_tick_time != 0
                             ? (double) (now - self->last_tick_time) / G_USEC_PER_SEC
                             : FIRST_STEP;
  self->last_tick_time = MAX (now, self->last_tick_time);
  const gint64 start = g_get_monotonic_time ();
  dio_runner_advance (self->runner, seconds);
  self->step_time = g_get_monotonic_time () - start;
}

static gboolean step_unseen (gpointer user_data) {
  DioSceneArea *self = user_data;
  const gint64 now = g_get_monotonic_time ();
  const gboolean is_opening = self->last_seen_time == 0 && gtk_widget_is_visible (user_data);
  if (!is_opening && now - self->last_seen_time > UNSEEN_MILLISECONDS * G_TIME_SPAN_MILLISECOND)
    advance_to (self, now);
  return G_SOURCE_CONTINUE;
}

static gboolean tick (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data) {
  DioSceneArea *self = DIO_SCENE_AREA (widget);
  const gint64 now = gdk_frame_clock_get_frame_time (clock);
  /* The first tick comes before the area has a size to tell the scene. */
  if (gtk_widget_get_width (widget) == 0 || must_yield (self, now))
    return G_SOURCE_CONTINUE;
  self->last_seen_time = now;
  if (self->stepping != DIO_STEPS_NEVER)
    advance_to (self, now);
  return G_SOURCE_CONTINUE;
}

static void update_tick (DioSceneArea *self) {
  const gboolean runs = self->runner != NULL && !dio_runner_is_paused (self->runner);
  if (runs == (self->tick != 0))
    return;
  if (!runs)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
  self->tick = runs ? gtk_widget_add_tick_callback (GTK_WIDGET (self), tick, NULL, NULL) : 0;
  self->last_tick_time = 0;
  g_clear_handle_id (&self->unseen_source, g_source_remove);
  if (runs && self->stepping == DIO_STEPS_ALWAYS)
    self->unseen_source = g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, UNSEEN_STEP_MILLISECONDS,
                                              step_unseen, self, NULL);
}

void dio_scene_area_set_stepping (DioSceneArea *self, DioStepping stepping) {
  self->stepping = stepping;
}

void dio_scene_area_play (DioSceneArea *self, DioRunner *runner) {
  if (self->runner != NULL)
    g_signal_handlers_disconnect_by_data (self->runner, self);
  g_set_object (&self->runner, runner);
  if (runner != NULL) {
    g_signal_connect_swapped (runner, "changed", G_CALLBACK (update_tick), self);
    g_signal_connect_swapped (runner, "stepped", G_CALLBACK (gtk_widget_queue_draw), self);
  }
  update_tick (self);
  send_size (self);
  dio_input_relay_set_runner (self->relay, runner);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void dio_scene_area_set_picture_size (DioSceneArea *self, guint width, guint height) {
  if (width == self->picture_width && height == self->picture_height)
    return;
  self->picture_width = width;
  self->picture_height = height;
  dio_input_relay_set_picture_size (self->relay, width, height);
  send_size (self);
}

void dio_scene_area_mute_input (DioSceneArea *self, gboolean muted) {
  dio_input_relay_mute (self->relay, muted);
}

void dio_scene_area_set_frame_func (DioSceneArea *self, DioFrameFunc func, gpointer user_data) {
  self->frame_func = func;
  self->frame_data = user_data;
}

void dio_scene_area_get_size (DioSceneArea *self, guint *width, guint *height) {
  *width = MAX (gtk_widget_get_width (GTK_WIDGET (self)), 1);
  *height = MAX (gtk_widget_get_height (GTK_WIDGET (self)), 1);
}

DioDrawList *dio_scene_area_get_list (DioSceneArea *self) {
  DioFrame frame = { 0 };
  self->frame_func (&frame, self->frame_data);
  return frame.list;
}

/* Whether the renderer can be used. */
static gboolean make_current (DioSceneArea *self) {
  if (self->renderer == NULL || self->failure != NULL)
    return FALSE;
  gtk_gl_area_make_current (GTK_GL_AREA (self));
  return TRUE;
}

GdkTexture *dio_scene_area_paint (DioSceneArea *self, DioInstance source, guint width,
                                  guint height) {
  DioFrame frame = { 0 };
  if (!DIO_HANDLE_IS_SET (source) || !make_current (self))
    return NULL;
  self->frame_func (&frame, self->frame_data);
  frame.view.width = width;
  frame.view.height = height;
  const DioRenderOptions options = { .picture = &(DioPicture){ source, .keeps_size = TRUE } };
  return dio_draw_to_texture (self->renderer, frame.list, &frame.view, &options);
}

gboolean dio_scene_area_find_shapes (DioShapeQuery *query, gpointer self) {
  return make_current (self) && dio_renderer_find_shapes (DIO_SCENE_AREA (self)->renderer, query);
}

void dio_scene_area_set_measuring (DioSceneArea *self, gboolean measuring) {
  self->measuring = measuring;
}

const DioRenderStats *dio_scene_area_get_stats (DioSceneArea *self, double *milliseconds) {
  *milliseconds = (double) self->frame_time / 1000;
  return &self->stats;
}

static void dispose (GObject *object) {
  DioSceneArea *self = DIO_SCENE_AREA (object);
  dio_scene_area_play (self, NULL);
  g_clear_handle_id (&self->failure_source, g_source_remove);
  g_clear_handle_id (&self->redraw_source, g_source_remove);
  g_clear_handle_id (&self->rest_source, g_source_remove);
  g_clear_handle_id (&self->idle_source, g_source_remove);
  g_clear_pointer (&self->failure, g_free);
  G_OBJECT_CLASS (dio_scene_area_parent_class)->dispose (object);
}

static void dio_scene_area_class_init (DioSceneAreaClass *klass) {
  G_OBJECT_CLASS (klass)->dispose = dispose;
  GTK_WIDGET_CLASS (klass)->realize = realize;
  GTK_WIDGET_CLASS (klass)->unrealize = unrealize;
  GTK_WIDGET_CLASS (klass)->snapshot = snapshot;
  GTK_GL_AREA_CLASS (klass)->create_context = create_context;
  GTK_GL_AREA_CLASS (klass)->resize = resize;
  GTK_GL_AREA_CLASS (klass)->render = render;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);

  const GType type = G_TYPE_FROM_CLASS (klass);
  signals[DRAWN] =
      g_signal_new ("drawn", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[FAILED] = g_signal_new ("failed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[FALTERED] = g_signal_new ("faltered", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                    G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[FINISHED] =
      g_signal_new ("finished", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

/* Auto-render stays on. GTK keeps the area's picture until the area itself is invalidated, so that
 * draws only on request too; with it off, a change of style shows a buffer that was never drawn. */
static void dio_scene_area_init (DioSceneArea *self) {
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  self->relay = dio_input_relay_attach (GTK_WIDGET (self));
}
