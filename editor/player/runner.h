/* Runs a scene against a clock: pausing, speed, and the input that it replays and records. The
 * editor and the player both play through one, so they cannot differ. It needs no display.
 *
 * Signals:
 *   stepped ()   a frame has run
 *   changed ()   it was paused or resumed, or has another speed
 *   replayed ()  the last frame of the replayed input has run */
#pragma once

#include <diorama.h>
#include <glib-object.h>

#define DIO_RUNNER_MAX_SPEED 16

#define DIO_TYPE_RUNNER (dio_runner_get_type ())
G_DECLARE_FINAL_TYPE (DioRunner, dio_runner, DIO, RUNNER, GObject)

/* Starts `scene`, which it borrows. */
DioRunner *dio_runner_new (DioScene *scene, DioPermissions permissions);
/* Goes on with another scene, from the first frame of the replay and of a new recording. */
void dio_runner_restart (DioRunner *self, DioScene *scene);
/* Takes `next`, which has not started, and frees the scene before it. `problems` are its warnings.
 */
typedef void (*DioNextSceneFunc) (DioScene *next, GPtrArray *problems, gpointer user_data);
/* Lets the scene change to another, while frames, replay and recording go on. `open` is as for
 * dio_scene_load_next (), and is referenced. */
void dio_runner_follow_changes (DioRunner *self, DioDocument *open, DioNextSceneFunc func,
                                gpointer user_data);
DioScene *dio_runner_get_scene (DioRunner *self);
/* How many frames the scene has run. */
guint64 dio_runner_get_frame (DioRunner *self);

/* Before the first frame. Other input is ignored until this has ended. */
void dio_runner_replay (DioRunner *self, DioRecording *input);
gboolean dio_runner_is_replaying (DioRunner *self);
/* Before the first frame. */
void dio_runner_record (DioRunner *self);
/* Borrowed. NULL unless it records. */
DioRecording *dio_runner_get_recording (DioRunner *self);
/* Ends after so many frames, which then take no notice of the clock. */
void dio_runner_limit (DioRunner *self, guint64 frames);
gboolean dio_runner_is_finished (DioRunner *self);

void dio_runner_set_paused (DioRunner *self, gboolean paused);
gboolean dio_runner_is_paused (DioRunner *self);
void dio_runner_set_speed (DioRunner *self, double speed);

/* For the next frame. */
void dio_runner_send (DioRunner *self, const DioInputEvent *event);
/* Runs the frames that are due after so many seconds of the clock. */
void dio_runner_advance (DioRunner *self, double seconds);
/* Runs one frame of a sixtieth of a second, or of the replayed length, also while paused. */
void dio_runner_step (DioRunner *self);
