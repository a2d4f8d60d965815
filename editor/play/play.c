/* Starting and stopping Play. */
#include "play/play.h"

#include "document/side-files-internal.h"
#include "play/keeping.h"
#include "scene/files-internal.h"
#include "setup/setup.h"
#include "timeline/score-internal.h"

#include <glib/gi18n.h>

#define SAMPLE_MILLISECONDS 500
/* Finding more than this in the other scene would hold up the window. */
#define MAX_CARRIED_ITEMS 1000
/* So would reading a file of this many, if each has a template or overrides of its own. */
#define MANY_ENTITIES 10000
#define PLAY_KEY "dio-play"

typedef struct {
  DioRunner *runner; /* NULL unless it plays. */
  DioRecording *recording;
  DioOrigin *origin;     /* The edited document as Play has copied it. */
  DioDocument *copy;     /* That copy, which the runner holds. */
  gboolean is_elsewhere; /* An action has changed to a scene other than the edited one. */
  GPtrArray *unkept;
  GArray *timings;
  guint64 sampled_frame;
  gint64 sampled_time;
} Play;

static void free_play (gpointer data) {
  Play *play = data;
  g_clear_pointer (&play->recording, dio_recording_unref);
  g_clear_pointer (&play->origin, dio_origin_free);
  g_ptr_array_unref (play->unkept);
  g_array_unref (play->timings);
  g_free (play);
}

static Play *get_play (DioSession *self) {
  Play *play = g_object_get_data (G_OBJECT (self), PLAY_KEY);
  if (play != NULL)
    return play;
  play = g_new (Play, 1);
  *play = (Play){ .unkept = g_ptr_array_new (),
                  .timings = g_array_new (FALSE, FALSE, sizeof (DioTiming)) };
  g_object_set_data_full (G_OBJECT (self), PLAY_KEY, play, free_play);
  g_signal_connect (self, "leaving-scene", G_CALLBACK (dio_session_stop), NULL);
  return play;
}

/* Of the offers, which a dialog may hold on to. */
static void forget_unkept (Play *play) {
  g_ptr_array_unref (play->unkept);
  play->unkept = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_offer_free);
}

/* The same thing in the playing scene, which has just started. */
static DioItem *find_in_play (DioItem *item, DioSession *live) {
  DioObject *object = dio_document_find (dio_session_get_document (live),
                                         dio_object_get_id (dio_item_get_object (item)));
  g_autoptr (DioPlace) place = dio_item_get_place (item);
  g_autofree char *path = place != NULL ? dio_place_to_string (place) : NULL;
  const DioEntity entity = path != NULL
                               ? dio_scene_find_path (dio_session_get_scene (live), path, NULL)
                               : (DioEntity){ 0 };
  const gboolean found = object != NULL && DIO_HANDLE_IS_SET (entity) ==
                                               DIO_HANDLE_IS_SET (dio_item_get_entity (item));
  return found ? dio_item_new (live, object, entity) : NULL;
}

/* The other way, at Stop; NULL for what was spawned or is gone. */
static DioItem *find_in_document (DioItem *item, DioSession *self) {
  g_autoptr (DioPlace) played = dio_item_get_place (item);
  const gboolean is_entity =
      played != NULL && dio_place_get_object (played) == dio_item_get_object (item);
  if (played == NULL && DIO_HANDLE_IS_SET (dio_item_get_entity (item)))
    return NULL;
  g_autoptr (DioTrail) trail = dio_origin_new_trail (
      get_play (self)->origin, is_entity ? NULL : dio_item_get_object (item), played);
  DioObject *object = NULL;
  g_autoptr (DioPlace) place = NULL;
  if (!dio_trail_follow (trail, dio_scene_get_object (dio_session_get_scene (self)), &object,
                         &place) ||
      (object == NULL && !is_entity))
    return NULL;
  return dio_item_new (self, is_entity ? dio_place_get_object (place) : object,
                       dio_scene_find_entity (dio_session_get_scene (self), place));
}

/* The selection of `from`, as items of `to`. The caller owns the array. */
static GPtrArray *carry_selection (DioSession *from, DioSession *to,
                                   DioItem *(*find) (DioItem *item, DioSession *to)) {
  const GPtrArray *selection = dio_session_get_selection (from);
  GPtrArray *items = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < selection->len && selection->len <= MAX_CARRIED_ITEMS; i++) {
    DioItem *item = find (selection->pdata[i], to);
    if (item != NULL)
      g_ptr_array_add (items, item);
  }
  return items;
}

static void sample_timings (DioSession *self) {
  Play *play = get_play (self);
  const guint64 frame = dio_runner_get_frame (play->runner);
  if (frame == play->sampled_frame)
    return;
  dio_timings_sample (play->timings, dio_runner_get_scene (play->runner),
                      frame - play->sampled_frame);
  play->sampled_frame = frame;
  play->sampled_time = g_get_monotonic_time ();
  g_signal_emit_by_name (self, "timings-changed");
}

/* A paused scene is looked at closely, so it is shown as it is. */
static void show_if_paused (DioSession *self) {
  if (!dio_runner_is_paused (get_play (self)->runner))
    return;
  sample_timings (self);
  dio_session_refresh (dio_session_get_live (self));
}

static void on_stepped (DioSession *self) {
  dio_session_follow_frame (dio_session_get_live (self));
  if (g_get_monotonic_time () - get_play (self)->sampled_time >
      SAMPLE_MILLISECONDS * G_TIME_SPAN_MILLISECOND)
    sample_timings (self);
  show_if_paused (self);
}

static void on_replayed (DioSession *self) {
  dio_runner_set_paused (get_play (self)->runner, TRUE);
  dio_session_say (self, _ ("The recorded input has ended."));
}

typedef struct {
  GBytes *text;
  char *path;
  DioValue *side_files;
} Snapshot;

static Snapshot *take_snapshot (DioSession *self) {
  g_clear_pointer (&get_play (self)->origin, dio_origin_free);
  get_play (self)->origin = dio_origin_new (dio_session_get_document (self));
  const Snapshot snapshot = { dio_document_to_bytes (dio_session_get_document (self)),
                              g_strdup (dio_document_get_path (dio_session_get_document (self))),
                              dio_document_copy_side_files (dio_session_get_document (self)) };
  return g_memdup2 (&snapshot, sizeof snapshot);
}

static void free_snapshot (gpointer data) {
  Snapshot *snapshot = data;
  g_bytes_unref (snapshot->text);
  g_free (snapshot->path);
  dio_value_free (snapshot->side_files);
  g_free (snapshot);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Snapshot, free_snapshot)

static DioDocument *read_snapshot (gpointer data, GError **error) {
  const Snapshot *snapshot = data;
  DioDocument *document = dio_document_read (snapshot->text, snapshot->path, error);
  if (document != NULL)
    dio_document_lend_side_files (document, snapshot->side_files, TRUE);
  return document;
}

static const char *get_scene_id (DioSession *self) {
  const DioObject *shown = dio_scene_get_object (dio_session_get_scene (self));
  return shown != NULL ? dio_object_get_id (shown) : NULL;
}

/* Takes `scene`. The caller owns the session. */
static DioSession *make_live (DioSession *self, DioScene *scene, GPtrArray *problems) {
  dio_scene_set_log_func (scene, dio_session_log_from_scene, self);
  dio_scene_set_timing (scene, TRUE);
  return dio_session_new_live (scene, g_ptr_array_ref (problems));
}

/* Before the live session ends. */
static void offer_tweaks (DioSession *self) {
  const Play *play = get_play (self);
  DioSession *live = dio_session_get_live (self);
  g_autoptr (GPtrArray) tweaks = dio_session_list_tweaks (live);
  if (play->is_elsewhere && tweaks->len > 0)
    dio_session_say (self, _ ("Changes to a scene other than the edited one cannot be kept."));
  if (play->is_elsewhere)
    return;
  for (guint i = 0; i < tweaks->len; i++)
    g_ptr_array_add (play->unkept,
                     dio_offer_new (tweaks->pdata[i], play->origin, dio_session_get_scene (live)));
  g_ptr_array_set_free_func (tweaks, NULL);
}

static void go_on_with (DioScene *next, GPtrArray *problems, gpointer user_data) {
  DioSession *self = user_data;
  Play *play = get_play (self);
  const DioDocument *document = dio_scene_get_document (next);
  const DioObject *object = dio_scene_get_object (next);
  offer_tweaks (self);
  play->is_elsewhere = document != play->copy || object == NULL ||
                       g_strcmp0 (dio_object_get_id (object), get_scene_id (self)) != 0;
  play->sampled_frame = dio_runner_get_frame (play->runner);
  if (document == play->copy)
    dio_scene_inherit_files (next, dio_session_get_scene (self));
  /* The Problems panel shows only those of the edited scene. */
  for (guint i = 0; play->is_elsewhere && i < problems->len; i++) {
    g_autofree char *report = dio_problem_format (problems->pdata[i], document);
    dio_session_log (self, &(DioLogEntry){ .level = DIO_LOG_WARNING, .message = report });
  }
  g_autoptr (DioSession) live = make_live (self, next, problems);
  dio_session_set_live (self, live);
}

/* Takes `scene`, which is NULL if it has errors. */
static gboolean start (DioSession *self, DioScene *scene, GPtrArray *problems) {
  Play *play = get_play (self);
  if (scene == NULL) {
    dio_session_say (self, _ ("The scene cannot play until its errors are fixed."));
    return FALSE;
  }
  dio_scene_inherit_files (scene, dio_session_get_scene (self));
  dio_session_clear_log (self);
  forget_unkept (play);
  play->copy = dio_scene_get_document (scene);
  play->is_elsewhere = FALSE;
  play->sampled_frame = 0;
  play->sampled_time = 0;
  g_autoptr (DioSession) live = make_live (self, scene, problems);

  play->runner = dio_runner_new (scene, dio_get_permissions ());
  dio_runner_follow_changes (play->runner, play->copy, go_on_with, self);
  dio_runner_record (play->runner);
  g_clear_pointer (&play->recording, dio_recording_unref);
  play->recording = dio_recording_ref (dio_runner_get_recording (play->runner));
  g_signal_connect_swapped (play->runner, "stepped", G_CALLBACK (on_stepped), self);
  g_signal_connect_swapped (play->runner, "changed", G_CALLBACK (show_if_paused), self);
  g_signal_connect_swapped (play->runner, "replayed", G_CALLBACK (on_replayed), self);
  dio_session_set_live (self, live);
  g_autoptr (GPtrArray) selection = carry_selection (self, live, find_in_play);
  dio_session_set_selection (live, selection);
  return TRUE;
}

gboolean dio_session_play (DioSession *self) {
  g_return_val_if_fail (dio_session_can (self, DIO_CAN_AUTHOR), FALSE);
  if (dio_session_get_live (self) != NULL)
    return TRUE;
  g_autoptr (Snapshot) snapshot = take_snapshot (self);
  g_autoptr (DioDocument) document = read_snapshot (snapshot, NULL);
  g_autoptr (GPtrArray) problems = NULL;
  DioScene *scene =
      document != NULL ? dio_scene_load (document, get_scene_id (self), &problems, NULL) : NULL;
  return start (self, scene, problems);
}

DioOpening *dio_session_prepare_play (DioSession *self) {
  if (dio_scene_get_n_entities (dio_session_get_scene (self)) < MANY_ENTITIES)
    return NULL;
  return dio_opening_start (read_snapshot, take_snapshot (self), free_snapshot,
                            get_scene_id (self));
}

gboolean dio_session_play_prepared (DioSession *self, DioOpening *opening) {
  if (dio_session_get_live (self) != NULL)
    return TRUE;
  g_autoptr (GPtrArray) problems = NULL;
  DioScene *scene = dio_opening_finish (opening, &problems, NULL);
  if (scene != NULL && dio_problems_count (problems, DIO_SEVERITY_ERROR) > 0)
    g_clear_pointer (&scene, dio_scene_free);
  return start (self, scene, problems);
}

void dio_session_stop (DioSession *self) {
  Play *play = get_play (self);
  DioSession *live = dio_session_get_live (self);
  if (live == NULL)
    return;
  sample_timings (self);
  g_signal_handlers_disconnect_by_data (play->runner, self);
  g_autoptr (DioRunner) runner = g_steal_pointer (&play->runner);
  offer_tweaks (self);
  g_autoptr (GPtrArray) selection =
      play->is_elsewhere ? g_ptr_array_new () : carry_selection (live, self, find_in_document);
  g_clear_pointer (&play->origin, dio_origin_free);
  dio_session_set_live (self, NULL);
  if (selection->len > 0)
    dio_session_set_selection (self, selection);
}

DioRunner *dio_session_get_runner (DioSession *self) {
  return get_play (self)->runner;
}

DioRecording *dio_session_get_recording (DioSession *self) {
  return get_play (self)->recording;
}

const GArray *dio_session_get_timings (DioSession *self) {
  return get_play (self)->timings;
}

const GPtrArray *dio_session_get_unkept (DioSession *self) {
  return get_play (self)->unkept;
}

void dio_session_keep (DioSession *self, const GPtrArray *offers) {
  g_autoptr (GPtrArray) offered = g_ptr_array_ref (get_play (self)->unkept);
  forget_unkept (get_play (self));
  g_autoptr (GError) error = NULL;
  dio_edit_keep_offers (dio_session_get_document (self),
                        dio_scene_get_object (dio_session_get_scene (self)), offers, &error);
  dio_session_report (self, error);
}
