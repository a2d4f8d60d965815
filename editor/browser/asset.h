/* One file in the asset browser. */
#pragma once

#include "import/asset-files-internal.h"

#include <gtk/gtk.h>

#define DIO_TYPE_ASSET (dio_asset_get_type ())
G_DECLARE_FINAL_TYPE (DioAsset, dio_asset, DIO, ASSET, GObject)

/* A file that changes becomes another item. */
struct _DioAsset {
  GObject parent_instance;
  char *path;
  char *name, *folder; /* For display; the folder is relative, and "" at the top. */
  char *key;           /* What it is sorted by. */
  DioAssetSort sort;
  gint64 changed;
  gboolean is_tried; /* For a picture, of which it may have none. */
  GdkTexture *picture;
  char *trouble;       /* Why it cannot be read, or NULL. */
  GHashTable *sources; /* The files behind its picture, each with a pointer to its change time. */
};

/* Any thread may make one. */
DioAsset *dio_asset_new (const char *path, const char *root, DioAssetSort sort);
const char *dio_asset_get_icon (const DioAsset *self);
/* Asks for a new picture if any of its sources has changed, such as a model's texture. */
void dio_asset_check_sources (DioAsset *self);
