/* A list's items lie in parallel arrays, grouped by batch, so that a pass is one linear walk. */
#pragma once

#include "render/draw-list.h"
#include "render/geometry-private.h"

/* All that the items of a batch share. It has no padding, and compares as bytes. */
typedef struct {
  const DioMesh *mesh;
  DioSurface surface; /* Its colour is zero. */
  guint16 facing;     /* A DioFacing. */
  guint16 solid;
  gboolean blended; /* Drawn after what is opaque, from back to front. */
} DioLook;

typedef struct {
  DioLook look; /* Holds references. */
  guint index;
  guint first, length; /* Of its items. */
} DioBatch;

typedef struct {
  DioInstance instance;
  DioEntity entity;
  guint batch;
  guint local; /* 1 more than an index in `locals`, or 0. */
  gint32 order;
  guint8 color[4];
  guint16 cell[4];
} DioItem;

/* One instance as the vertex shader reads it: a cache line. */
typedef struct {
  DioAffine world;
  guint8 color[4];
  guint16 cell[4];
  guint8 mark[3]; /* Set by a pass. */
  guint8 mirrored;
} DioPlacement;

struct DioDrawList {
  DioScene *scene; /* NULL for a list that its maker fills. */
  DioEntityFunc is_hidden;
  gpointer hidden_data;
  DioEntity only; /* If set, just this subtree, as its parent sees it, without lights. */

  gboolean collected, animated;
  guint64 content_serial, motion_serial;
  double time;
  guint64 serial; /* New whenever anything below changes, and unique among all lists. */

  GPtrArray *batches;
  GHashTable *batch_of_look;
  DioBatch *last_batch;
  GArray *items;      /* DioItem */
  GArray *placements; /* DioPlacement */
  GArray *boxes;      /* DioBounds, in the world. */
  GArray *locals;     /* DioAffine */
  DioBounds bounds;

  GArray *cameras, *lights;
  DioEnvironment environment;
  DioEntity environment_entity;

  /* Made on demand, and emptied with the items. */
  GArray *ranks;      /* By entity slot: its place in a walk of the tree. */
  GArray *first_item; /* By entity slot: 1 more than an item's index, or 0. */
  GArray *next_item;  /* By item: the next of the same entity, likewise. */
};

/* Catches up with the scene. */
void dio_draw_list_update (DioDrawList *list);
guint dio_draw_list_get_rank (DioDrawList *list, DioEntity entity);
/* With the turn towards the camera that an item may ask for. */
DioPlacement dio_draw_list_place (const DioDrawList *list, guint item, const DioView *view);
/* Whether anything lies in the view, at a size that can be made out. */
gboolean dio_draw_list_shows_anything (DioDrawList *list, const DioView *view);

static inline const DioItem *dio_draw_list_get_item (const DioDrawList *list, guint index) {
  return &g_array_index (list->items, DioItem, index);
}

static inline const DioBounds *dio_draw_list_get_box (const DioDrawList *list, guint index) {
  return &g_array_index (list->boxes, DioBounds, index);
}

static inline const DioBatch *dio_draw_list_get_batch (const DioDrawList *list, guint index) {
  return g_ptr_array_index (list->batches, index);
}

/* Where a blended item comes in the order of painting. */
typedef struct {
  gint32 order;
  float depth;
  guint rank, item;
} DioLayer;

DioLayer dio_draw_list_get_layer (DioDrawList *list, guint item, const DioView *view);
/* Negative if the DioLayer `a` is painted before `b`. */
int dio_layer_compare (const void *a, const void *b);

/* What a mesh is drawn as, given its polygon mode. */
DioPrimitive dio_mesh_get_drawn_primitive (const DioMesh *mesh);
DioCullMode dio_look_get_cull (const DioLook *look);
gboolean dio_look_is_lit (const DioLook *look);
gboolean dio_look_casts_shadow (const DioLook *look);

/* Visits `top` and all below it, each before its children. */
void dio_walk_entities (const DioScene *scene, DioEntity top,
                        void (*visit) (DioEntity entity, gpointer user_data), gpointer user_data);

#define DIO_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
