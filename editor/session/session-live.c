/* The session of a playing scene, which tells its panels of many frames at a time. */
#include "document/document-internal.h"
#include "libraries/libraries-internal.h"
#include "session/following-modules.h"
#include "session/live-values.h"
#include "session/session-private.h"

#define REFRESH_MILLISECONDS 150
#define LONGEST_REFRESH_MILLISECONDS 2000
/* After a slow refresh, the scene runs undisturbed for this multiple of its time. */
#define REST_FACTOR 8

static GArray *take_parents (DioSession *self) {
  GArray *parents = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  DIO_TABLE_FOREACH (slot, generation, self->news.parents) {
    const DioEntity parent = { GPOINTER_TO_UINT (slot), GPOINTER_TO_UINT (generation) };
    if (dio_entity_is_alive (self->scene, parent))
      g_array_append_val (parents, parent);
  }
  g_hash_table_remove_all (self->news.parents);
  return parents;
}

void dio_session_refresh (DioSession *self) {
  if (self->news.parents == NULL)
    return;
  const gint64 start = g_get_monotonic_time ();
  g_clear_handle_id (&self->news.source, g_source_remove);
  g_autoptr (GArray) parents = take_parents (self);
  const DioSceneChange change = { self->news.reset, (const DioEntity *) parents->data,
                                  parents->len };
  self->news.reset = FALSE;
  const gboolean pruned = dio_session_follow_selection (self, &change);
  g_signal_emit_by_name (self, "scene-changed", &change);
  if (pruned)
    g_signal_emit_by_name (self, "selection-changed");
  self->news.milliseconds =
      CLAMP ((g_get_monotonic_time () - start) * REST_FACTOR / G_TIME_SPAN_MILLISECOND,
             REFRESH_MILLISECONDS, LONGEST_REFRESH_MILLISECONDS);
}

static gboolean on_refresh (gpointer user_data) {
  DioSession *self = user_data;
  self->news.source = 0;
  dio_session_refresh (self);
  return G_SOURCE_REMOVE;
}

static void queue_refresh (DioSession *self) {
  if (self->news.source == 0)
    self->news.source = g_timeout_add (self->news.milliseconds, on_refresh, self);
}

static void on_scene_changed (DioScene *scene, const DioSceneChange *change, gpointer user_data) {
  DioSession *self = user_data;
  self->news.reset |= change->reset;
  for (guint i = 0; i < change->n_parents; i++)
    g_hash_table_insert (self->news.parents, GUINT_TO_POINTER (change->parents[i].slot),
                         GUINT_TO_POINTER (change->parents[i].generation));
  queue_refresh (self);
}

void dio_session_follow_frame (DioSession *live) {
  dio_tweaks_follow_frame (live->tweaks);
  queue_refresh (live);
}

static void tell_panels (DioDocument *document, const DioChange *change, gpointer live) {
  dio_session_refresh (live);
  g_signal_emit_by_name (live, "changed", change);
}

void dio_session_reload_libraries (DioSession *self) {
  dio_document_reload_libraries (self->document);
  if (self->live == NULL)
    return;
  g_autoptr (DioSession) live = g_object_ref (self->live);
  dio_document_add_listener (live->document, tell_panels, live);
  dio_document_reload_libraries (live->document);
  dio_document_remove_listener (live->document, tell_panels, live);
}

void dio_session_follow_modules (DioSession *self) {
  if (!dio_document_is_in_gesture (self->document))
    dio_document_follow_modules (self->document);
  if (self->live == NULL)
    return;
  g_autoptr (DioSession) live = g_object_ref (self->live);
  dio_document_add_listener (live->document, tell_panels, live);
  dio_document_follow_modules (live->document);
  dio_document_remove_listener (live->document, tell_panels, live);
}

GPtrArray *dio_session_list_tweaks (DioSession *live) {
  return dio_tweaks_list (live->tweaks);
}

DioSession *dio_session_new_live (DioScene *scene, GPtrArray *problems) {
  DioSession *self = g_object_new (DIO_TYPE_SESSION, NULL);
  self->document = dio_document_ref (dio_scene_get_document (scene));
  self->scene = scene;
  self->problems = problems;
  self->tweaks = dio_tweaks_new (scene);
  self->news = (DioNews){ g_hash_table_new (NULL, NULL), .milliseconds = REFRESH_MILLISECONDS };
  dio_scene_add_listener (scene, on_scene_changed, self);
  return self;
}

/* Frees the playing scene at once, though widgets may still hold the session. */
static void end (DioSession *live) {
  dio_scene_remove_listener (live->scene, on_scene_changed, live);
  g_clear_handle_id (&live->news.source, g_source_remove);
  g_clear_pointer (&live->news.parents, g_hash_table_unref);
  dio_tweaks_detach (live->tweaks);
  dio_scene_free (live->scene);
  g_autoptr (DioDocument) empty = dio_document_new ();
  live->scene = dio_scene_new (empty, NULL);
}

static void pass_on_picking (DioSession *self) {
  g_signal_emit_by_name (self, "picking-changed");
}

void dio_session_set_live (DioSession *self, DioSession *live) {
  dio_session_cancel_picking (dio_session_get_shown (self));
  dio_session_cancel_learning (self);
  g_autoptr (DioSession) old = g_steal_pointer (&self->live);
  if (live != NULL) {
    self->live = g_object_ref (live);
    dio_session_watch_assets (self, live->scene);
    g_signal_connect_object (live, "message", G_CALLBACK (dio_session_say), self,
                             G_CONNECT_SWAPPED);
    g_signal_connect_object (live, "picking-changed", G_CALLBACK (pass_on_picking), self,
                             G_CONNECT_SWAPPED);
  }
  g_signal_emit_by_name (self, "playing-changed");
  if (old != NULL)
    end (old);
}

DioSession *dio_session_get_live (DioSession *self) {
  return self->live;
}

DioScene *dio_session_get_playing_scene (DioSession *self) {
  return self->live != NULL ? self->live->scene : NULL;
}

DioSession *dio_session_get_shown (DioSession *self) {
  return self->live != NULL ? self->live : self;
}

gboolean dio_session_can (DioSession *self, DioAbility ability) {
  return ability == (self->tweaks != NULL ? DIO_CAN_CONTROL : DIO_CAN_AUTHOR);
}

gboolean dio_session_is_enabled (DioSession *self, const DioObject *object, DioEntity entity) {
  return dio_object_get_role (object) == DIO_ROLE_ENTITY
             ? dio_entity_is_enabled (self->scene, entity)
             : dio_instance_is_enabled (self->scene, dio_live_find (self->scene, object, entity));
}

void dio_session_set_enabled (DioSession *self, const DioObject *object, DioEntity entity,
                              gboolean enabled) {
  if (dio_object_get_role (object) == DIO_ROLE_ENTITY)
    dio_entity_set_enabled (self->scene, entity, enabled);
  else if (DIO_HANDLE_IS_SET (entity))
    dio_instance_set_enabled (self->scene, dio_live_find (self->scene, object, entity), enabled);
}

void dio_session_kill (DioSession *self, const DioObject *object, DioEntity entity) {
  if (dio_object_get_role (object) == DIO_ROLE_ENTITY)
    dio_entity_kill (self->scene, entity);
  else if (DIO_HANDLE_IS_SET (entity))
    dio_instance_remove (self->scene, dio_live_find (self->scene, object, entity));
}
