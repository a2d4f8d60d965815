/* What the files of this folder share. */
#pragma once

#include "assets/requests.h"
#include "scene/demand-internal.h"
#include "scene/stock-internal.h"

#include <glib/gi18n-lib.h>

/* budget.c: one limit on all decoded assets, because a short file can ask for many large ones. */
#define DIO_MAX_ASSET_MEMORY ((guint64) 4 * 1024 * 1024 * 1024)

/* That, or less where the process may not have three times as much. */
guint64 dio_budget_get_limit (void);
gboolean dio_budget_check (guint64 bytes, GError **error);
void dio_budget_spend (gsize bytes);
void dio_budget_refund (gsize bytes);

/* Never 0 and never the same twice. */
guint64 dio_asset_next_serial (void);

/* mesh.c */
guint64 dio_mesh_count_bytes (guint64 n_vertices, guint64 n_indices);
/* As dio_mesh_check_size (), whatever else is in memory. */
gboolean dio_mesh_check_counts (guint64 n_vertices, guint64 n_indices, GError **error);

/* cache.c: what was read lately, and why reading failed, for as long as the files stay the same. */

/* One file to read, and the means to watch and stop that. */
typedef struct {
  const char *path; /* Absolute. */
  DioModelOptions options;
  DioProgressFunc progress; /* May be NULL, as may `cancellable`. */
  gpointer user_data;
  GCancellable *cancellable;
  const char *extra; /* Whatever else its kind needs to know, or NULL. It is part of the key. */
  GPtrArray *tried;  /* If not NULL, it gets a copy of each path that reading tried. */
} DioAssetOrder;

typedef struct {
  const char *name;
  /* Gives the bytes that the asset takes, and adds the paths of other files that it tried. */
  gpointer (*read) (const DioAssetOrder *order, gsize *size, GPtrArray *sources, GError **error);
  GBoxedCopyFunc ref;
  GDestroyNotify unref;
} DioAssetKind;

extern const DioAssetKind dio_model_kind, dio_image_kind;

/* Equal for orders that give the same asset. The caller frees it. */
char *dio_cache_make_key (const DioAssetKind *kind, const DioAssetOrder *order);
/* TRUE if the outcome is known: then it sets either `asset`, a reference, or `error`. `tried`
 * is as in an order. */
gboolean dio_cache_find (const char *key, gpointer *asset, GPtrArray *tried, GError **error);
/* Finds the asset or reads it. Returns a reference. Any thread may call these. */
gpointer dio_cache_load (const DioAssetKind *kind, const DioAssetOrder *order, GError **error);
/* Between these, an asset leaves the cache only when its files change. */
void dio_cache_pin (gconstpointer asset);
void dio_cache_unpin (gconstpointer asset);

/* image.c. The caller owns it. */
DioImage *dio_image_resize (const DioImage *image, guint width, guint height);

/* requests.c */

/* For `init`: a reference to the asset of an order, of which `path`, `options` and `extra` count.
 * The instance is reloaded when it has been read in the background, and where the scene is watched,
 * when any file that reading it tried changes. Until it has been read, and if that fails, the
 * result is the last good asset that the scene had for the order, or else NULL. A failure sets
 * `error`, with or without a result, and the caller reports it. Its `finish` must call
 * dio_instance_drop_requests (). */
gpointer dio_instance_request_asset (DioScene *scene, DioInstance self, const DioAssetKind *kind,
                                     const DioAssetOrder *order, GError **error);

/* The requests of a scene that is made on one thread for another, where they are to
 * wait. The caller frees the array. */
GArray *dio_deferred_new (void);
/* From now on the calling thread's requests for large files only go into `deferred`, or not. */
void dio_deferred_set_current (GArray *deferred);
/* Makes them from the calling thread. Returns whether any instance was initialised again. */
gboolean dio_deferred_resume (const GArray *deferred, const DioScene *scene);
