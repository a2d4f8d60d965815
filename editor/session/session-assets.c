/* DioSession: reads an asset again when it changes on the disk, also in Play. */
#include "edits/files-internal.h"
#include "player/file-users.h"
#include "session/session-private.h"

#define UPDATE_DELAY_MS 100
/* Asking more changed objects than this for their files takes longer than listing them all. */
#define MOST_ASKED 200

static void reload_users (DioScene *scene, GHashTable *users) {
  DIO_KEY_FOREACH (user, users)
    if (dio_object_is_alive (user))
      dio_scene_reload_user (scene, user);
}

static gboolean update (gpointer user_data) {
  DioSession *self = user_data;
  self->assets_source = 0;
  dio_asset_watch_update (self->assets, self->scene, self->assets_queued);
  return G_SOURCE_REMOVE;
}

static void queue_update (DioSession *self) {
  if (self->assets_source != 0)
    return;
  self->assets_queued = g_get_real_time ();
  self->assets_source = g_timeout_add (UPDATE_DELAY_MS, update, self);
}

static void on_asset_changed (const char *path, GHashTable *users, gpointer user_data) {
  DioSession *self = user_data;
  reload_users (self->scene, users);
  DioScene *playing = dio_session_get_playing_scene (self);
  g_autoptr (GHashTable) files = playing != NULL ? dio_scene_map_files (playing) : NULL;
  if (files != NULL && g_hash_table_contains (files, path))
    reload_users (playing, g_hash_table_lookup (files, path));
  queue_update (self);
}

/* Only once a model has been read is it known which files it names. */
static void on_progress (const DioAssetProgress *progress, gpointer self) {
  if (progress->n_files == 0)
    queue_update (self);
}

/* What holds a changed object is among the changed itself, and may be very large. */
static gboolean name_files (const GPtrArray *objects) {
  for (guint i = 0; i < MIN (objects->len, MOST_ASKED); i++) {
    const DioRole role = dio_object_get_role (objects->pdata[i]);
    if (role != DIO_ROLE_RESOURCE && role != DIO_ROLE_COMPONENT && role != DIO_ROLE_VALUE)
      continue;
    g_autoptr (GArray) uses = dio_object_list_files (objects->pdata[i], DIO_FILE_DECLARED);
    if (uses->len > 0)
      return TRUE;
  }
  return objects->len > MOST_ASKED;
}

static void on_changed (DioSession *self, const DioChange *change) {
  if (self->assets != NULL && self->assets_source == 0 &&
      (change->everything || name_files (change->added) || name_files (change->changed)))
    queue_update (self);
}

void dio_session_watch_assets (DioSession *self) {
  self->assets = dio_asset_watch_new (on_asset_changed, self);
  dio_asset_watch_update (self->assets, self->scene, g_get_real_time ());
  dio_assets_add_listener (on_progress, self);
  g_signal_connect (self, "changed", G_CALLBACK (on_changed), NULL);
}

void dio_session_stop_watching_assets (DioSession *self) {
  if (self->assets == NULL)
    return;
  dio_assets_remove_listener (on_progress, self);
  g_clear_handle_id (&self->assets_source, g_source_remove);
  g_clear_pointer (&self->assets, dio_asset_watch_free);
}
