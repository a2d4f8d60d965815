#include "browser/asset.h"

#include "document/watch-internal.h"
#include "types/idioms-internal.h"

G_DEFINE_FINAL_TYPE (DioAsset, dio_asset, G_TYPE_OBJECT)

static void dio_asset_finalize (GObject *object) {
  DioAsset *self = DIO_ASSET (object);
  g_free (self->path);
  g_free (self->name);
  g_free (self->folder);
  g_free (self->key);
  g_free (self->trouble);
  g_clear_object (&self->picture);
  g_clear_pointer (&self->sources, g_hash_table_unref);
  G_OBJECT_CLASS (dio_asset_parent_class)->finalize (object);
}

static void dio_asset_class_init (DioAssetClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_asset_finalize;
}

static void dio_asset_init (DioAsset *self) {
}

DioAsset *dio_asset_new (const char *path, const char *root, DioAssetSort sort) {
  DioAsset *self = g_object_new (DIO_TYPE_ASSET, NULL);
  const char *below = path + strlen (root);
  g_autofree char *relative = g_filename_display_name (below + strspn (below, "/"));
  const char *slash = strrchr (relative, '/');
  self->path = g_strdup (path);
  self->name = g_strdup (slash != NULL ? slash + 1 : relative);
  self->folder = g_strndup (relative, slash != NULL ? slash - relative : 0);
  g_autofree char *folder_key = g_utf8_collate_key_for_filename (self->folder, -1);
  g_autofree char *name_key = g_utf8_collate_key_for_filename (self->name, -1);
  self->key = g_strdup_printf ("%d%s\1%s", sort, folder_key, name_key);
  self->sort = sort;
  self->changed = dio_file_get_change_time (path);
  return self;
}

const char *dio_asset_get_icon (const DioAsset *self) {
  static const char *const icons[] = {
    [DIO_ASSET_MODEL] = "dio-model-symbolic", [DIO_ASSET_IMAGE] = "dio-image-symbolic",
    [DIO_ASSET_SOUND] = "dio-sound-symbolic", [DIO_ASSET_SHADER] = "dio-shader-symbolic",
    [DIO_ASSET_VIDEO] = "dio-video-symbolic", [DIO_ASSET_LIBRARY] = "dio-library-symbolic",
  };
  return self->trouble != NULL ? "dialog-warning-symbolic" : icons[self->sort];
}

void dio_asset_check_sources (DioAsset *self) {
  if (self->sources != NULL)
    DIO_TABLE_FOREACH (path, time, self->sources)
      self->is_tried &= dio_file_get_change_time (path) == *(const gint64 *) time;
}
