/* An array as a GListModel. Its items wrap the array's elements, and are made only when they are
 * asked for, where a GListStore needs an object and a node for each. */
#pragma once

#include <gio/gio.h>

#define DIO_TYPE_ARRAY_ITEM (dio_array_item_get_type ())
G_DECLARE_FINAL_TYPE (DioArrayItem, dio_array_item, DIO, ARRAY_ITEM, GObject)

/* Borrowed. NULL once the item has left its model. */
gpointer dio_array_item_get (DioArrayItem *self);

#define DIO_TYPE_ARRAY_MODEL (dio_array_model_get_type ())
G_DECLARE_FINAL_TYPE (DioArrayModel, dio_array_model, DIO, ARRAY_MODEL, GObject)

/* Borrowed. NULL past the end. */
gpointer dio_array_model_get (DioArrayModel *self, guint position);
/* Keeps the array, which must not change afterwards, and reports how it differs from the last one.
 * An item goes on to wrap the new element that `is_same` as its old one. */
void dio_array_model_set (DioArrayModel *self, GPtrArray *elements, GEqualFunc is_same);
