/* A tree as a flat GListModel of rows. Only the children of expanded rows exist, and a
 * refresh reports only the rows that came, went or moved. Its items are DioOutlineItems. */
#pragma once

#include "outline/row.h"

/* The tree itself. Each function may be asked about a key whose object or entity is gone. */
typedef struct {
  /* Appends DioRowKeys. */
  void (*list_children) (gpointer data, const DioRowKey *key, GArray *children);
  gboolean (*has_children) (gpointer data, const DioRowKey *key);
  gboolean (*starts_expanded) (gpointer data, const DioRowKey *key);
  /* FALSE if the key is gone, or has no place in this tree. */
  gboolean (*get_parent) (gpointer data, const DioRowKey *key, DioRowKey *parent);
} DioTreeFuncs;

#define DIO_TYPE_OUTLINE_MODEL (dio_outline_model_get_type ())
G_DECLARE_FINAL_TYPE (DioOutlineModel, dio_outline_model, DIO, OUTLINE_MODEL, GObject)

/* Empty until it is first reset. */
DioOutlineModel *dio_outline_model_new (const DioTreeFuncs *funcs, gpointer data);
/* Empties it for good, after which it no longer uses `data`. */
void dio_outline_model_close (DioOutlineModel *self);

/* Rows are borrowed. NULL where there is none in the list. */
DioOutlineRow *dio_outline_model_get_row (DioOutlineModel *self, guint position);
DioOutlineRow *dio_outline_model_find (DioOutlineModel *self, const DioRowKey *key);
/* The same, after expanding what lies above it. */
DioOutlineRow *dio_outline_model_reveal (DioOutlineModel *self, const DioRowKey *key);
/* Whether the key belongs to this tree, shown or not. */
gboolean dio_outline_model_holds (DioOutlineModel *self, const DioRowKey *key);

/* With `deep`, also everything below it. */
void dio_outline_model_set_expanded (DioOutlineModel *self, DioOutlineRow *row, gboolean expanded,
                                     gboolean deep);

/* Lists the children of these rows again, where they are expanded. */
void dio_outline_model_refresh (DioOutlineModel *self, const DioRowKey *keys, guint n_keys);
void dio_outline_model_refresh_all (DioOutlineModel *self);
/* For a caller that knows what changed in a long list: between its `same` ends, the row now has
 * the children whose DioRowKeys are `between`. */
void dio_outline_model_refresh_part (DioOutlineModel *self, const DioRowKey *key, DioSameEnds same,
                                     const GArray *between);
/* Makes all rows anew, for when the entities' handles mean something else. */
void dio_outline_model_reset (DioOutlineModel *self);
/* Lists the rows for another filter. A search expands what it finds, and its
 * end restores what was. */
void dio_outline_model_set_searching (DioOutlineModel *self, gboolean searching);
