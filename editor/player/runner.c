#include "player/runner.h"

#include <glib/gi18n.h>
#include <math.h>

#define FIXED_STEP (1.0 / 60)
/* After a stall, the scene falls behind the clock instead of leaping. */
#define LONGEST_STEP 0.25
#define MAX_FRAMES_AT_ONCE 64

struct _DioRunner {
  GObject parent_instance;
  DioScene *scene;
  DioPermissions permissions;
  guint64 frame;
  gboolean paused;
  double speed;
  gboolean limited;
  guint64 frames_left;
  DioDocument *open;
  DioNextSceneFunc next_func;
  gpointer next_data;

  DioRecording *replay, *recording;
  double owed;        /* Seconds by which the replay is behind the clock. */
  double rounded_off; /* Of the last frames' lengths; the next make up for it. */
  GArray *events;
  DioInputEvent size;
  gboolean resized;
};

G_DEFINE_FINAL_TYPE (DioRunner, dio_runner, G_TYPE_OBJECT)

enum {
  STEPPED,
  CHANGED,
  REPLAYED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

gboolean dio_runner_is_replaying (DioRunner *self) {
  return self->replay != NULL &&
         (self->limited || self->frame < dio_recording_get_n_frames (self->replay));
}

void dio_runner_send (DioRunner *self, const DioInputEvent *event) {
  if (event->kind == DIO_INPUT_RESIZE) {
    self->size = *event;
    self->resized = TRUE;
    return;
  }
  if (dio_runner_is_replaying (self))
    return;
  /* A long pause would otherwise heap up the pointer's whole way. */
  const guint length = self->events->len;
  if (event->kind == DIO_INPUT_POINTER_MOVE && length > 0 &&
      g_array_index (self->events, DioInputEvent, length - 1).kind == event->kind)
    g_array_set_size (self->events, length - 1);
  g_array_append_vals (self->events, event, 1);
}

static void send_live_input (DioRunner *self) {
  if (self->resized)
    dio_scene_send_input (self->scene, &self->size);
  self->resized = FALSE;
  for (guint i = 0; i < self->events->len; i++)
    dio_scene_send_input (self->scene, &g_array_index (self->events, DioInputEvent, i));
  g_array_set_size (self->events, 0);
}

static void start (DioRunner *self) {
  dio_scene_set_permissions (self->scene, self->permissions);
  dio_scene_start (self->scene);
  if (self->paused)
    dio_scene_pause_ports (self->scene, TRUE);
}

void dio_runner_follow_changes (DioRunner *self, DioDocument *open, DioNextSceneFunc func,
                                gpointer user_data) {
  g_return_if_fail (self->next_func == NULL);
  self->open = open != NULL ? dio_document_ref (open) : NULL;
  self->next_func = func;
  self->next_data = user_data;
}

/* The old scene lets go of its ports and devices before the new one starts. */
static void change_scene (DioRunner *self) {
  g_autoptr (GPtrArray) problems = NULL;
  DioScene *next =
      self->next_func != NULL ? dio_scene_load_next (self->scene, self->open, &problems) : NULL;
  if (next == NULL)
    return;
  self->scene = next;
  self->next_func (next, problems, self->next_data);
  start (self);
}

static void run_frame (DioRunner *self, double seconds) {
  const gboolean replaying = dio_runner_is_replaying (self);
  self->frame++;
  if (replaying)
    dio_recording_send (self->replay, self->frame, self->scene);
  else
    send_live_input (self);
  dio_scene_step (self->scene, seconds);
  if (self->recording != NULL && !dio_recording_add_frame (self->recording, self->scene, seconds) &&
      dio_recording_get_n_frames (self->recording) + 1 == self->frame)
    dio_instance_log (self->scene, (DioInstance){ 0 }, DIO_LOG_WARNING, "%s",
                      _ ("the recording of the input is full, and ends here"));
  change_scene (self);
  g_signal_emit (self, signals[STEPPED], 0);
  if (replaying && !dio_runner_is_replaying (self))
    g_signal_emit (self, signals[REPLAYED], 0);
}

static double get_fixed_step (DioRunner *self) {
  return dio_runner_is_replaying (self)
             ? dio_recording_get_seconds (self->replay, self->frame + 1, FIXED_STEP)
             : FIXED_STEP;
}

void dio_runner_step (DioRunner *self) {
  if (dio_runner_is_finished (self))
    return;
  self->frames_left -= self->limited;
  run_frame (self, get_fixed_step (self));
}

/* Recorded frames keep their lengths, whatever this display's rate. */
static void catch_up (DioRunner *self, double seconds) {
  self->owed = MIN (self->owed, LONGEST_STEP) + seconds;
  for (guint i = 0; i < MAX_FRAMES_AT_ONCE && dio_runner_is_replaying (self) &&
                    self->owed > get_fixed_step (self) / 2;
       i++) {
    self->owed -= get_fixed_step (self);
    dio_runner_step (self);
  }
}

void dio_runner_advance (DioRunner *self, double seconds) {
  if (self->paused)
    return;
  seconds = CLAMP (seconds, 0, LONGEST_STEP) * self->speed;
  if (self->limited) {
    dio_runner_step (self);
  } else if (dio_runner_is_replaying (self)) {
    catch_up (self, seconds);
  } else {
    /* Faster play has more frames, not longer ones. Whole microseconds keep a recording short. */
    const guint n_frames = (guint) ceil (self->speed);
    const double due = self->rounded_off + seconds;
    const double step = MAX (round (due / n_frames * G_USEC_PER_SEC), 0) / G_USEC_PER_SEC;
    self->rounded_off = due - step * n_frames;
    for (guint i = 0; i < n_frames; i++)
      run_frame (self, step);
  }
}

void dio_runner_restart (DioRunner *self, DioScene *scene) {
  self->scene = scene;
  self->frame = 0;
  self->owed = 0;
  self->resized = self->size.kind == DIO_INPUT_RESIZE;
  if (self->recording != NULL)
    dio_runner_record (self);
  start (self);
}

DioRunner *dio_runner_new (DioScene *scene, DioPermissions permissions) {
  DioRunner *self = g_object_new (DIO_TYPE_RUNNER, NULL);
  self->permissions = permissions;
  dio_runner_restart (self, scene);
  return self;
}

DioScene *dio_runner_get_scene (DioRunner *self) {
  return self->scene;
}

guint64 dio_runner_get_frame (DioRunner *self) {
  return self->frame;
}

void dio_runner_replay (DioRunner *self, DioRecording *input) {
  g_return_if_fail (self->frame == 0 && self->replay == NULL);
  self->replay = dio_recording_ref (input);
  g_signal_emit (self, signals[CHANGED], 0);
}

void dio_runner_record (DioRunner *self) {
  g_return_if_fail (self->frame == 0);
  g_clear_pointer (&self->recording, dio_recording_unref);
  self->recording = dio_recording_new ();
}

DioRecording *dio_runner_get_recording (DioRunner *self) {
  return self->recording;
}

void dio_runner_limit (DioRunner *self, guint64 frames) {
  self->limited = TRUE;
  self->frames_left = frames;
}

gboolean dio_runner_is_finished (DioRunner *self) {
  return self->limited && self->frames_left == 0;
}

void dio_runner_set_paused (DioRunner *self, gboolean paused) {
  if (self->paused == paused)
    return;
  self->paused = paused;
  dio_scene_pause_ports (self->scene, paused);
  g_signal_emit (self, signals[CHANGED], 0);
}

gboolean dio_runner_is_paused (DioRunner *self) {
  return self->paused;
}

void dio_runner_set_speed (DioRunner *self, double speed) {
  g_return_if_fail (speed > 0 && speed <= DIO_RUNNER_MAX_SPEED);
  self->speed = speed;
  g_signal_emit (self, signals[CHANGED], 0);
}

static void dio_runner_finalize (GObject *object) {
  DioRunner *self = DIO_RUNNER (object);
  g_clear_pointer (&self->replay, dio_recording_unref);
  g_clear_pointer (&self->recording, dio_recording_unref);
  g_clear_pointer (&self->open, dio_document_unref);
  g_array_unref (self->events);
  G_OBJECT_CLASS (dio_runner_parent_class)->finalize (object);
}

static void dio_runner_class_init (DioRunnerClass *klass) {
  static const char *const names[N_SIGNALS] = { "stepped", "changed", "replayed" };
  G_OBJECT_CLASS (klass)->finalize = dio_runner_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], DIO_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void dio_runner_init (DioRunner *self) {
  self->speed = 1;
  self->events = g_array_new (FALSE, FALSE, sizeof (DioInputEvent));
}
