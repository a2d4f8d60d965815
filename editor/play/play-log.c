/* The session's log, and the way from a message to where it came from. */
#include "play/play.h"
#include "player/report.h"

#include <glib/gi18n.h>

#define ANNOUNCE_MILLISECONDS 200
#define LOG_KEY "dio-log"

typedef struct {
  DioLog log;
  guint source;
} State;

static void free_state (gpointer data) {
  State *state = data;
  g_clear_handle_id (&state->source, g_source_remove);
  dio_log_clear (&state->log);
  g_free (state);
}

static State *get_state (DioSession *self) {
  if (g_object_get_data (G_OBJECT (self), LOG_KEY) == NULL)
    g_object_set_data_full (G_OBJECT (self), LOG_KEY, g_new0 (State, 1), free_state);
  return g_object_get_data (G_OBJECT (self), LOG_KEY);
}

static gboolean announce (gpointer user_data) {
  DioSession *self = user_data;
  get_state (self)->source = 0;
  g_signal_emit_by_name (self, "log-changed");
  return G_SOURCE_REMOVE;
}

const DioLog *dio_session_get_log (DioSession *self) {
  return &get_state (self)->log;
}

void dio_session_log (DioSession *self, const DioLogEntry *entry) {
  dio_log_add (&get_state (self)->log, entry);
  if (get_state (self)->source == 0)
    get_state (self)->source = g_timeout_add (ANNOUNCE_MILLISECONDS, announce, self);
}

void dio_session_clear_log (DioSession *self) {
  dio_log_clear (&get_state (self)->log);
  g_signal_emit_by_name (self, "log-changed");
}

void dio_session_log_from_scene (DioScene *scene, DioInstance source, DioLogLevel level,
                                 const char *message, gpointer session) {
  const DioObject *object = dio_instance_get_object (scene, source);
  const DioEntity entity = dio_instance_get_entity (scene, source);
  g_autofree char *path = dio_instance_get_authored_path (scene, source);
  const gboolean spawned = path == NULL && DIO_HANDLE_IS_SET (entity);
  dio_session_log (session,
                   &(DioLogEntry){ .level = level,
                                   .message = message,
                                   .object = object != NULL ? dio_object_get_id (object) : NULL,
                                   .entity = path,
                                   .spawned = spawned ? dio_entity_get_name (scene, entity) : NULL,
                                   .instance = source,
                                   .time = dio_scene_get_time (scene) });
}

void dio_session_reveal_source (DioSession *self, const DioLogEntry *entry) {
  DioSession *shown = dio_session_get_shown (self);
  DioScene *scene = dio_session_get_scene (shown);
  const DioEntity entity =
      shown != self ? dio_instance_get_entity (scene, entry->instance) : (DioEntity){ 0 };
  if (DIO_HANDLE_IS_SET (entity)) {
    /* The tree may not have heard of it yet. */
    dio_session_refresh (shown);
    dio_session_select (shown, dio_entity_get_object (scene, entity), entity);
    g_signal_emit_by_name (shown, "reveal", "", dio_instance_get_object (scene, entry->instance));
    return;
  }
  if (entry->object == NULL)
    return;
  DioObject *object = dio_document_find (dio_session_get_document (shown), entry->object);
  DioObject *root = dio_scene_get_object (scene);
  g_autoptr (DioPlace) place = entry->entity != NULL && root != NULL
                                   ? dio_place_parse (root, entry->entity, NULL, NULL)
                                   : NULL;
  if (object != NULL)
    dio_session_reveal (shown, object, place, "");
  else
    dio_session_say (self, _ ("What this message came from is gone."));
}
