/* Finds and changes many values of one object in one pass over its text. One at a time, each would
 * cost as much as all of them do here. */
#pragma once

#include "document/text-private.h"

/* Property paths of objects, each with a payload. Nothing may change the text while it lasts. */
typedef struct DioBatch DioBatch;

DioBatch *dio_batch_new (GDestroyNotify free_payload);
void dio_batch_free (DioBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioBatch, dio_batch_free)
void dio_batch_add (DioBatch *batch, const DioObject *object, const char *path, gpointer payload);

typedef struct {
  const char *at; /* The value, or the deepest one on the way that exists. */
  gboolean exists;
  gpointer payload;
} DioHit;

/* Gets the DioHits in one node, in the order of the text. It may change that node. */
typedef void (*DioHitsFunc) (DioNode *node, const GArray *hits, gpointer user_data);
void dio_batch_find (DioBatch *batch, DioHitsFunc func, gpointer user_data);

/* These two need an open step. The payloads are the new strings; missing values stay so. */
void dio_batch_write_strings (DioBatch *batch, DioDocument *document);
/* `positions` holds guints in rising order. Not for an array that is a list of nodes. */
void dio_object_erase_items (DioObject *object, const char *path, const GArray *positions);
