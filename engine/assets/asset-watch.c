#include "assets/asset-watch-internal.h"

#include "document/watch-internal.h"
#include "scene/host.h"
#include "types/idioms-internal.h"

#define DATA_KEY "dio-asset-watch"

struct DioAssetWatch {
  DioAssetFunc func;
  gpointer user_data;
  GPtrArray *members;
  GHashTable *watches; /* By path. */
  guint update_source;
};

/* The scene owns it, as its data. */
typedef struct {
  DioAssetWatch *watch;
  DioScene *scene;
} Member;

static void on_changed (DioWatch *watch, gboolean exists, gpointer user_data) {
  const DioAssetWatch *self = user_data;
  const char *path = dio_watch_get_path (watch);
  DIO_POINTER_FOREACH (const Member, member, self->members)
    if (dio_scene_reads_file (member->scene, path))
      self->func (member->scene, path, self->user_data);
}

static gboolean update (gpointer user_data) {
  DioAssetWatch *self = user_data;
  self->update_source = 0;
  g_autoptr (GHashTable) files = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_POINTER_FOREACH (const Member, member, self->members)
    dio_scene_gather_files (member->scene, files);
  dio_watches_update (self->watches, files, on_changed, self);
  return G_SOURCE_REMOVE;
}

/* Not at idle priority, which a viewport that draws without pause would starve. */
static void queue_update (gpointer user_data) {
  DioAssetWatch *self = user_data;
  if (self->update_source == 0)
    self->update_source = g_idle_add_full (G_PRIORITY_DEFAULT, update, self, NULL);
}

static void leave (gpointer data) {
  Member *member = data;
  dio_scene_set_files_func (member->scene, NULL, NULL);
  g_ptr_array_remove (member->watch->members, member);
  queue_update (member->watch);
  g_free (member);
}

void dio_asset_watch_add (DioAssetWatch *self, DioScene *scene) {
  Member *member = g_memdup2 (&(Member){ self, scene }, sizeof *member);
  dio_scene_set_data (scene, DATA_KEY, member, leave);
  dio_scene_set_files_func (scene, queue_update, self);
  g_ptr_array_add (self->members, member);
  queue_update (self);
}

DioAssetWatch *dio_asset_watch_new (DioAssetFunc func, gpointer user_data) {
  const DioAssetWatch self = { func, user_data, g_ptr_array_new (), dio_watches_new () };
  return g_memdup2 (&self, sizeof self);
}

void dio_asset_watch_free (DioAssetWatch *self) {
  while (self->members->len > 0)
    dio_scene_set_data (((Member *) self->members->pdata[0])->scene, DATA_KEY, NULL, NULL);
  g_clear_handle_id (&self->update_source, g_source_remove);
  g_ptr_array_unref (self->members);
  g_hash_table_unref (self->watches);
  g_free (self);
}
