/* A spatial index of numbered boxes that may come, go and move at any time. */
#pragma once

#include "render/geometry-private.h"

typedef struct DioBoxTree DioBoxTree;

typedef enum {
  DIO_OVERLAP_NONE,
  DIO_OVERLAP_SOME,
  DIO_OVERLAP_ALL, /* Whatever lies inside this box is wanted too. */
} DioOverlap;

/* Gets no empty box. What it refuses, it must also refuse for every box inside. */
typedef DioOverlap (*DioOverlapFunc) (const DioBounds *box, gconstpointer user_data);

DioBoxTree *dio_box_tree_new (void);
void dio_box_tree_free (DioBoxTree *tree);
/* `index` is one that was set before, or the next. An empty box is never found. */
void dio_box_tree_set (DioBoxTree *tree, guint index, const DioBounds *box);
const DioBounds *dio_box_tree_get (const DioBoxTree *tree, guint index);
/* Call it between setting and searching. Returns the box around all. */
DioBounds dio_box_tree_settle (DioBoxTree *tree);
/* The guint indices of the boxes that `func` wants, in rising order. The caller frees the array. */
GArray *dio_box_tree_search (const DioBoxTree *tree, DioOverlapFunc func, gconstpointer user_data);

/* Sorts guints that are all below `limit`, and drops repeats. */
void dio_indices_sort (GArray *indices, guint limit);
