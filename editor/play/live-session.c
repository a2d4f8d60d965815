/* The session of a playing scene, which tells its panels of many frames at a time. */
#include "session/session-private.h"

#define REFRESH_MILLISECONDS 150
#define LONGEST_REFRESH_MILLISECONDS 2000
/* After a slow refresh, the scene runs undisturbed for this multiple of its time. */
#define REST_FACTOR 8

gboolean dio_session_is_live (DioSession *self) {
  return self->live.is_live;
}

DioTweaks *dio_session_get_tweaks (DioSession *live) {
  return live->live.tweaks;
}

static GArray *take_parents (DioSession *self) {
  GArray *parents = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  GHashTableIter iter;
  gpointer slot, generation;
  g_hash_table_iter_init (&iter, self->live.parents);
  while (g_hash_table_iter_next (&iter, &slot, &generation)) {
    const DioEntity parent = { GPOINTER_TO_UINT (slot), GPOINTER_TO_UINT (generation) };
    if (dio_entity_is_alive (self->scene, parent))
      g_array_append_val (parents, parent);
  }
  g_hash_table_remove_all (self->live.parents);
  return parents;
}

void dio_session_refresh (DioSession *live) {
  if (live->live.tweaks == NULL)
    return;
  const gint64 start = g_get_monotonic_time ();
  g_clear_handle_id (&live->live.refresh_source, g_source_remove);
  g_autoptr (GArray) parents = take_parents (live);
  const DioSceneChange change = { live->live.reset, (const DioEntity *) parents->data,
                                  parents->len };
  live->live.reset = FALSE;
  const gboolean pruned = dio_session_follow_selection (live, &change);
  g_signal_emit_by_name (live, "scene-changed", &change);
  if (pruned)
    g_signal_emit_by_name (live, "selection-changed");
  live->live.refresh_milliseconds =
      CLAMP ((g_get_monotonic_time () - start) * REST_FACTOR / G_TIME_SPAN_MILLISECOND,
             REFRESH_MILLISECONDS, LONGEST_REFRESH_MILLISECONDS);
}

static gboolean on_refresh (gpointer user_data) {
  DioSession *self = user_data;
  self->live.refresh_source = 0;
  dio_session_refresh (self);
  return G_SOURCE_REMOVE;
}

static void queue_refresh (DioSession *self) {
  if (self->live.refresh_source == 0)
    self->live.refresh_source = g_timeout_add (self->live.refresh_milliseconds, on_refresh, self);
}

static void on_scene_changed (DioScene *scene, const DioSceneChange *change, gpointer user_data) {
  DioSession *self = user_data;
  self->live.reset |= change->reset;
  for (guint i = 0; i < change->n_parents; i++)
    g_hash_table_insert (self->live.parents, GUINT_TO_POINTER (change->parents[i].slot),
                         GUINT_TO_POINTER (change->parents[i].generation));
  queue_refresh (self);
}

void dio_live_session_follow_frame (DioSession *live) {
  dio_tweaks_follow_frame (live->live.tweaks);
  queue_refresh (live);
}

DioSession *dio_live_session_new (DioScene *scene, GPtrArray *problems) {
  DioSession *self = g_object_new (DIO_TYPE_SESSION, NULL);
  self->document = dio_document_ref (dio_scene_get_document (scene));
  self->scene = scene;
  self->problems = problems;
  self->live = (DioLive){ .is_live = TRUE,
                          .tweaks = dio_tweaks_new (scene),
                          .parents = g_hash_table_new (NULL, NULL),
                          .refresh_milliseconds = REFRESH_MILLISECONDS };
  dio_scene_add_listener (scene, on_scene_changed, self);
  return self;
}

void dio_live_session_end (DioSession *live) {
  dio_session_cancel_picking (live);
  dio_scene_remove_listener (live->scene, on_scene_changed, live);
  g_clear_handle_id (&live->live.refresh_source, g_source_remove);
  g_clear_pointer (&live->live.parents, g_hash_table_unref);
  g_clear_pointer (&live->live.tweaks, dio_tweaks_free);
  dio_scene_free (live->scene);
  g_autoptr (DioDocument) empty = dio_document_new ();
  live->scene = dio_scene_new (empty, NULL);
}
