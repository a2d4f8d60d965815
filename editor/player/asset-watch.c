#include "player/asset-watch.h"

#include "document/watch-internal.h"
#include "player/file-users.h"
#include "types/idioms-internal.h"

struct DioAssetWatch {
  DioAssetFunc func;
  gpointer user_data;
  GHashTable *files;   /* As dio_scene_map_files () gives them. */
  GHashTable *watches; /* Of those files, by path. */
};

static void on_changed (DioWatch *watch, gboolean exists, gpointer user_data) {
  const DioAssetWatch *self = user_data;
  const char *path = dio_watch_get_path (watch);
  self->func (path, g_hash_table_lookup (self->files, path), self->user_data);
}

static gboolean is_unused (gpointer path, gpointer watch, gpointer files) {
  return !g_hash_table_contains (files, path);
}

void dio_asset_watch_update (DioAssetWatch *self, DioScene *scene, gint64 since) {
  g_clear_pointer (&self->files, g_hash_table_unref);
  self->files = dio_scene_map_files (scene);
  g_hash_table_foreach_remove (self->watches, is_unused, self->files);
  DIO_KEY_FOREACH (path, self->files) {
    if (g_hash_table_contains (self->watches, path))
      continue;
    DioWatch *watch = dio_watch_new (path, NULL, on_changed, self);
    dio_watch_report_since (watch, since);
    g_hash_table_insert (self->watches, g_strdup (path), watch);
  }
}

DioAssetWatch *dio_asset_watch_new (DioAssetFunc func, gpointer user_data) {
  DioAssetWatch *self = g_new (DioAssetWatch, 1);
  *self = (DioAssetWatch){ func, user_data,
                           .watches = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                             (GDestroyNotify) dio_watch_free) };
  return self;
}

void dio_asset_watch_free (DioAssetWatch *self) {
  g_hash_table_unref (self->watches);
  g_clear_pointer (&self->files, g_hash_table_unref);
  g_free (self);
}
