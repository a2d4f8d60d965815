/* Keeps what was read lately, and why reading failed, for as long as the files stay the same. */
#pragma once

#include "assets/model.h"

/* One file to read, and the means to watch and stop that. */
typedef struct {
  const char *path; /* Absolute. */
  DioModelOptions options;
  DioProgressFunc progress; /* May be NULL, as may `cancellable`. */
  gpointer user_data;
  GCancellable *cancellable;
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
/* TRUE if the outcome is known: then it sets either `asset`, a reference, or `error`. */
gboolean dio_cache_find (const char *key, gpointer *asset, GError **error);
/* Finds the asset or reads it. Returns a reference. Any thread may call these. */
gpointer dio_cache_load (const DioAssetKind *kind, const DioAssetOrder *order, GError **error);
