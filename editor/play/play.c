/* Starting and stopping Play. */
#include "session/session-private.h"
#include "setup/setup.h"

#include <glib/gi18n.h>

#define SAMPLE_MILLISECONDS 500
/* Finding more than this in the other scene would hold up the window. */
#define MAX_CARRIED_ITEMS 1000
/* So would reading a file of this many, if each has a template or overrides of its own. */
#define MANY_ENTITIES 10000

void dio_play_init (DioPlay *play) {
  play->unkept = dio_tweak_array_new ();
  play->timings = g_array_new (FALSE, FALSE, sizeof (DioTiming));
}

void dio_play_clear (DioPlay *play) {
  g_clear_handle_id (&play->log_source, g_source_remove);
  g_clear_pointer (&play->recording, dio_recording_unref);
  g_clear_pointer (&play->origin, dio_origin_free);
  dio_log_clear (&play->log);
  g_ptr_array_unref (play->unkept);
  g_array_unref (play->timings);
}

/* The same thing in the playing scene, which has just started. */
static DioItem *find_in_play (DioItem *item, DioSession *live) {
  DioObject *object =
      dio_document_find (live->document, dio_object_get_id (dio_item_get_object (item)));
  g_autoptr (DioPlace) place = dio_item_get_place (item);
  g_autofree char *path = place != NULL ? dio_place_to_string (place) : NULL;
  const DioEntity entity =
      path != NULL ? dio_scene_find_path (live->scene, path, NULL) : (DioEntity){ 0 };
  const gboolean found = object != NULL && DIO_HANDLE_IS_SET (entity) ==
                                               DIO_HANDLE_IS_SET (dio_item_get_entity (item));
  return found ? dio_item_new (live, object, entity) : NULL;
}

/* The other way, at Stop; NULL for what was spawned or is gone. */
static DioItem *find_in_document (DioItem *item, DioSession *self) {
  g_autoptr (DioPlace) played = dio_item_get_place (item);
  const gboolean is_entity = played != NULL && dio_place_get_object (played) == item->object;
  if (played == NULL && DIO_HANDLE_IS_SET (dio_item_get_entity (item)))
    return NULL;
  g_autoptr (DioTrail) trail =
      dio_origin_new_trail (self->play.origin, is_entity ? NULL : item->object, played);
  DioObject *object = NULL;
  g_autoptr (DioPlace) place = NULL;
  if (!dio_trail_follow (trail, dio_scene_get_object (self->scene), &object, &place) ||
      (object == NULL && !is_entity))
    return NULL;
  return dio_item_new (self, is_entity ? dio_place_get_object (place) : object,
                       dio_scene_find_entity (self->scene, place));
}

static void carry_selection (const DioSession *from, DioSession *to) {
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < from->selection->len && from->selection->len <= MAX_CARRIED_ITEMS; i++) {
    DioItem *item = (dio_session_is_live (to) ? find_in_play
                                              : find_in_document) (from->selection->pdata[i], to);
    if (item != NULL)
      g_ptr_array_add (items, item);
  }
  if (items->len > 0)
    dio_session_set_selection (to, items);
}

static void sample_timings (DioSession *self) {
  DioPlay *play = &self->play;
  const guint64 frame = dio_runner_get_frame (play->runner);
  if (frame == play->sampled_frame)
    return;
  dio_timings_sample (play->timings, play->live->scene, frame - play->sampled_frame);
  play->sampled_frame = frame;
  play->sampled_time = g_get_monotonic_time ();
  g_signal_emit_by_name (self, "timings-changed");
}

/* A paused scene is looked at closely, so it is shown as it is. */
static void show_if_paused (DioSession *self) {
  if (!dio_runner_is_paused (self->play.runner))
    return;
  sample_timings (self);
  dio_session_refresh (self->play.live);
}

static void on_stepped (DioSession *self) {
  dio_live_session_follow_frame (self->play.live);
  if (g_get_monotonic_time () - self->play.sampled_time >
      SAMPLE_MILLISECONDS * G_TIME_SPAN_MILLISECOND)
    sample_timings (self);
  show_if_paused (self);
}

static void on_replayed (DioSession *self) {
  dio_runner_set_paused (self->play.runner, TRUE);
  dio_session_say (self, _ ("The recorded input has ended."));
}

typedef struct {
  GBytes *text;
  char *path;
} Snapshot;

static Snapshot *take_snapshot (DioSession *self) {
  g_clear_pointer (&self->play.origin, dio_origin_free);
  self->play.origin = dio_origin_new (self->document);
  const Snapshot snapshot = { dio_document_to_bytes (self->document),
                              g_strdup (dio_document_get_path (self->document)) };
  return g_memdup2 (&snapshot, sizeof snapshot);
}

static void free_snapshot (gpointer data) {
  Snapshot *snapshot = data;
  g_bytes_unref (snapshot->text);
  g_free (snapshot->path);
  g_free (snapshot);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Snapshot, free_snapshot)

static DioDocument *read_snapshot (gpointer data, GError **error) {
  const Snapshot *snapshot = data;
  return dio_document_read (snapshot->text, snapshot->path, error);
}

static const char *get_scene_id (const DioSession *self) {
  const DioObject *shown = dio_scene_get_object (self->scene);
  return shown != NULL ? dio_object_get_id (shown) : NULL;
}

/* Takes `scene`, which is NULL if it has errors. */
static gboolean start (DioSession *self, DioScene *scene, GPtrArray *problems) {
  DioPlay *play = &self->play;
  if (scene == NULL) {
    dio_session_say (self, _ ("The scene cannot play until its errors are fixed."));
    return FALSE;
  }
  dio_session_cancel_picking (self);
  dio_session_cancel_learning (self);
  dio_session_clear_log (self);
  g_ptr_array_set_size (play->unkept, 0);
  dio_scene_set_log_func (scene, dio_session_log_from_scene, self);
  dio_scene_set_timing (scene, TRUE);
  play->sampled_frame = 0;
  play->sampled_time = 0;
  play->live = dio_live_session_new (scene, g_ptr_array_ref (problems));
  g_signal_connect_object (play->live, "message", G_CALLBACK (dio_session_say), self,
                           G_CONNECT_SWAPPED);

  play->runner = dio_runner_new (scene, dio_get_permissions ());
  dio_runner_record (play->runner);
  g_clear_pointer (&play->recording, dio_recording_unref);
  play->recording = dio_recording_ref (dio_runner_get_recording (play->runner));
  g_signal_connect_swapped (play->runner, "stepped", G_CALLBACK (on_stepped), self);
  g_signal_connect_swapped (play->runner, "changed", G_CALLBACK (show_if_paused), self);
  g_signal_connect_swapped (play->runner, "replayed", G_CALLBACK (on_replayed), self);
  g_signal_emit_by_name (self, "playing-changed");
  carry_selection (self, play->live);
  return TRUE;
}

gboolean dio_session_play (DioSession *self) {
  g_return_val_if_fail (!dio_session_is_live (self), FALSE);
  if (self->play.live != NULL)
    return TRUE;
  g_autoptr (Snapshot) snapshot = take_snapshot (self);
  g_autoptr (DioDocument) document = read_snapshot (snapshot, NULL);
  g_autoptr (GPtrArray) problems = NULL;
  DioScene *scene =
      document != NULL ? dio_scene_load (document, get_scene_id (self), &problems, NULL) : NULL;
  return start (self, scene, problems);
}

DioOpening *dio_session_prepare_play (DioSession *self) {
  if (dio_scene_get_n_entities (self->scene) < MANY_ENTITIES)
    return NULL;
  return dio_opening_start (read_snapshot, take_snapshot (self), free_snapshot,
                            get_scene_id (self));
}

gboolean dio_session_play_prepared (DioSession *self, DioOpening *opening) {
  if (self->play.live != NULL)
    return TRUE;
  g_autoptr (GPtrArray) problems = NULL;
  DioScene *scene = dio_opening_finish (opening, &problems, NULL);
  if (scene != NULL && dio_problems_count (problems, DIO_SEVERITY_ERROR) > 0)
    g_clear_pointer (&scene, dio_scene_free);
  return start (self, scene, problems);
}

void dio_session_stop (DioSession *self) {
  DioPlay *play = &self->play;
  if (play->live == NULL)
    return;
  sample_timings (self);
  g_signal_handlers_disconnect_by_data (play->runner, self);
  g_autoptr (DioRunner) runner = g_steal_pointer (&play->runner);
  g_autoptr (DioSession) live = g_steal_pointer (&play->live);
  g_ptr_array_unref (play->unkept);
  play->unkept = dio_tweaks_list (dio_session_get_tweaks (live));
  for (guint i = 0; i < play->unkept->len; i++)
    dio_tweak_bind (play->unkept->pdata[i], play->origin, live->scene);
  /* The scene outlives the signal, so that handlers can still detach from it. */
  g_signal_emit_by_name (self, "playing-changed");
  carry_selection (live, self);
  g_clear_pointer (&play->origin, dio_origin_free);
  dio_live_session_end (live);
}

DioScene *dio_session_get_playing_scene (DioSession *self) {
  return self->play.live != NULL ? self->play.live->scene : NULL;
}

DioSession *dio_session_get_live (DioSession *self) {
  return self->play.live;
}

DioSession *dio_session_get_shown (DioSession *self) {
  return self->play.live != NULL ? self->play.live : self;
}

DioRunner *dio_session_get_runner (DioSession *self) {
  return self->play.runner;
}

DioRecording *dio_session_get_recording (DioSession *self) {
  return self->play.recording;
}

const GArray *dio_session_get_timings (DioSession *self) {
  return self->play.timings;
}

const GPtrArray *dio_session_get_unkept (DioSession *self) {
  return self->play.unkept;
}

void dio_session_keep (DioSession *self, const GPtrArray *tweaks) {
  g_autoptr (GPtrArray) offered = self->play.unkept;
  self->play.unkept = dio_tweak_array_new ();
  g_autoptr (GError) error = NULL;
  dio_edit_keep_tweaks (self->document, dio_scene_get_object (self->scene), tweaks, &error);
  dio_session_report (self, error);
}
