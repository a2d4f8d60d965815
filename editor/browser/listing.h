/* The assets in a folder and below it. It looks on another thread, and again when they change. */
#pragma once

#include "browser/asset.h"

#define DIO_TYPE_LISTING (dio_listing_get_type ())
G_DECLARE_FINAL_TYPE (DioListing, dio_listing, DIO, LISTING, GObject)

/* Its signal "listed" says that the items are up to date. */
DioListing *dio_listing_new (void);
/* Of DioAsset, by sort, folder and name. Borrowed. */
GListModel *dio_listing_get_assets (DioListing *self);
/* `own` is a file to leave out, or NULL. Without a root it rests, and keeps what it has. */
void dio_listing_follow (DioListing *self, const char *root, const char *own);
gboolean dio_listing_is_busy (DioListing *self);
/* Whether the folder holds more than it looks through. */
gboolean dio_listing_is_cut_short (DioListing *self);
