/* The session's log, and the way from a message to where it came from. */
#include "player/report.h"
#include "session/session-private.h"

#include <glib/gi18n.h>

#define ANNOUNCE_MILLISECONDS 200

static gboolean announce (gpointer user_data) {
  DioSession *self = user_data;
  self->play.log_source = 0;
  g_signal_emit_by_name (self, "log-changed");
  return G_SOURCE_REMOVE;
}

const DioLog *dio_session_get_log (DioSession *self) {
  return &self->play.log;
}

void dio_session_log (DioSession *self, const DioLogEntry *entry) {
  dio_log_add (&self->play.log, entry);
  if (self->play.log_source == 0)
    self->play.log_source = g_timeout_add (ANNOUNCE_MILLISECONDS, announce, self);
}

void dio_session_clear_log (DioSession *self) {
  dio_log_clear (&self->play.log);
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
  DioScene *scene = shown->scene;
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
  DioObject *object = dio_document_find (shown->document, entry->object);
  DioObject *root = dio_scene_get_object (scene);
  g_autoptr (DioPlace) place = entry->entity != NULL && root != NULL
                                   ? dio_place_parse (root, entry->entity, NULL, NULL)
                                   : NULL;
  if (object != NULL)
    dio_session_reveal (shown, object, place, "");
  else
    dio_session_say (self, _ ("What this message came from is gone."));
}
