/* A model that documents borrow from. While any of them holds it, it stays in memory, and it takes
 * the place of a later version that cannot be read. */
#pragma once

#include "assets/model.h"

#define DIO_TYPE_HELD_MODEL (dio_held_model_get_type ())
G_DECLARE_FINAL_TYPE (DioHeldModel, dio_held_model, DIO, HELD_MODEL, GObject)

/* It never changes, so any thread may read it. */
struct _DioHeldModel {
  GObject parent_instance;
  DioModel *model;
  guint64 serial;
  guint64 *shapes; /* A hash of each part's geometry. */
  guint64 *pixels; /* A hash of each embedded texture; 0 for the others. */
};

/* The model at that absolute path. If it cannot be read, this sets `error` and gives the version
 * that is still held, or NULL. `tried` gets the files that it consists of, and may be NULL. It
 * blocks, and may be called on any thread. The caller owns the result. */
DioHeldModel *dio_held_model_take (const char *path, GPtrArray *tried, GCancellable *cancellable,
                                   GError **error);
