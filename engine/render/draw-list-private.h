/* A list's items keep their indices for as long as they last, and a tree indexes their boxes. */
#pragma once

#include "render/box-tree-private.h"
#include "render/effects-internal.h"

/* See deformers-private.h. */
typedef struct DioDeformable DioDeformable;
typedef struct DioDeformers DioDeformers;

/* All that the items of a batch share. It has no padding, and compares as bytes, as do the
 * details of its surface. */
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
  guint length;              /* How many items have it. */
  DioDeformable *deformable; /* Owned; NULL unless its mesh bends. */
  DioSurfaceDetails details; /* What its look points at, if anything. */
} DioBatch;

typedef struct {
  DioInstance instance;
  DioEntity entity;
  DioBatch *batch;  /* NULL for a free index. */
  DioAffine *local; /* Owned, or NULL. */
  gint32 order;
  guint next_of_instance; /* Also chains the free indices. These three end with DIO_END. */
  guint previous, next;   /* Of its entity. */
} DioItem;

typedef struct {
  DioInstance instance;
  DioEnvironment environment;
  DioEffects effects;
} DioSurroundings;

/* One instance as the vertex shader reads it: a cache line. */
typedef struct {
  DioAffine world;
  guint8 color[4];
  guint16 cell[4];
  guint8 mark[3]; /* Set by a pass. */
  guint8 mirrored;
} DioPlacement;

/* See plan-private.h and passes-internal.h. */
typedef struct DioPlan DioPlan;
typedef struct DioShapeQuery DioShapeQuery;

struct DioDrawList {
  DioScene *scene; /* NULL for a list that its maker fills. */
  DioEntityFunc is_hidden;
  gpointer hidden_data;
  DioEntity only; /* If set, just this subtree, as its parent sees it, without lights. */
  gboolean keeps_default_light;

  gboolean collected, items_changed, fixtures_changed;
  guint64 content_serial, motion_serial;
  double time;
  guint64 serial;       /* New whenever an item changes, and unique among all lists. */
  DioInstance drawing;  /* Whose hook is running. */
  GArray *slots;        /* Scratch. */
  GArray *animated;     /* The slots of the instances to ask again after each frame. */
  GPtrArray *shy_types; /* Those with `get_reach`, which draw only what is in view. */

  GPtrArray *batches;
  GHashTable *batch_of_look;
  DioBatch *last_batch;
  gboolean has_empty_batch;
  GArray *items;      /* DioItem */
  GArray *placements; /* DioPlacement */
  guint n_items, first_free;
  GArray *first_of_instance, *first_of_entity; /* By slot: 1 more than an item's index, or 0. */
  DioBoxTree *tree;                            /* In the world. */
  DioBounds bounds;
  /* Of what casts shadows, lit from below and from above; and the `serial` that each holds for. */
  DioBounds casters[2];
  guint64 caster_serials[2];
  float lowest_top; /* Of all boxes, when those were measured. */

  DioDeformers *deformers; /* NULL until there is one. */

  DioPlan *plan; /* NULL until it is asked for. */
  gboolean shaders_off;
  double extra_time;
  gboolean (*find_shapes) (DioShapeQuery *query, gpointer user_data);
  gpointer shapes_data;
  GArray *cameras, *lights, *environments, *captions;
  gboolean limits_screen;
  GArray *default_lights; /* The DioInstances that ask for it. */
};

/* captions.c. Adds those that its captions show to `canvases`. */
void dio_draw_list_add_screen_canvases (const DioDrawList *list, GPtrArray *canvases);

/* collect.c. Both catch up with the scene; the second also draws what waits to be in view. */
void dio_draw_list_update (DioDrawList *list);
void dio_draw_list_update_for_view (DioDrawList *list, const DioView *view);

/* pick-box.c. From the world to the clip space of the rectangle between two pixels. */
void dio_view_crop (const DioView *view, float x0, float y0, float x1, float y1, float to_clip[16]);

/* fixtures.c. `slots` are those of instances, in rising order. */
void dio_draw_list_drop_fixtures (DioDrawList *list, const GArray *slots);
void dio_draw_list_sort_fixtures (DioDrawList *list);
/* Of two DioInstances, in the order of the tree. */
int dio_component_compare (gconstpointer a, gconstpointer b, gpointer scene);

/* draw-list.c */
void dio_draw_list_drop_items (DioDrawList *list, guint32 instance_slot);
void dio_draw_list_drop_empty_batches (DioDrawList *list);
/* To where its entity stands. */
void dio_draw_list_move_item (DioDrawList *list, guint index);
/* The same with other bounds than its mesh's, and with `space` in place of its entity's matrix,
 * unless that is NULL. */
void dio_draw_list_put_item (DioDrawList *list, guint index, const DioAffine *space,
                             const DioBounds *bounds);
/* With the turn towards the camera that an item may ask for. */
DioPlacement dio_draw_list_place (const DioDrawList *list, guint item, const DioView *view);
/* The guint indices of the items that may show, in rising order. The caller frees the array. */
GArray *dio_draw_list_cull (const DioDrawList *list, const float to_clip[16]);
/* Whether anything lies in the view, at a size that can be made out. */
gboolean dio_draw_list_shows_anything (DioDrawList *list, const DioView *view);

static inline const DioItem *dio_draw_list_get_item (const DioDrawList *list, guint index) {
  return &g_array_index (list->items, DioItem, index);
}

static inline const DioBounds *dio_draw_list_get_box (const DioDrawList *list, guint index) {
  return dio_box_tree_get (list->tree, index);
}

static inline guint dio_draw_list_get_first_item (const DioDrawList *list, guint32 entity_slot) {
  const GArray *table = list->first_of_entity;
  return entity_slot < table->len ? g_array_index (table, guint, entity_slot) - 1 : DIO_END;
}

#define DIO_ITEM_FOREACH(item, list, entity_slot)                                                  \
  for (guint item = dio_draw_list_get_first_item (list, entity_slot); item != DIO_END;             \
       item = dio_draw_list_get_item (list, item)->next)

static inline const DioBatch *dio_draw_list_get_batch (const DioDrawList *list, guint index) {
  return g_ptr_array_index (list->batches, index);
}

/* Where a blended item comes in the order of painting. */
typedef struct {
  gint32 order;
  float depth;
  guint item;
  const DioDrawList *list;
} DioLayer;

DioLayer dio_draw_list_get_layer (DioDrawList *list, guint item, const DioView *view);
/* Negative if the DioLayer `a` is painted before `b`. */
int dio_layer_compare (const void *a, const void *b);
/* layers.c. Puts DioLayers in the order of painting: by that, and about large sheets. */
void dio_layers_sort (GArray *layers, const DioView *view);

/* What a mesh is drawn as, given its polygon mode. */
DioPrimitive dio_mesh_get_drawn_primitive (const DioMesh *mesh);
/* Two indices for each edge of a mesh that is drawn as its triangles' edges, and NULL for any
 * other. The caller frees them. */
guint32 *dio_mesh_list_edges (const DioMesh *mesh);
/* Whether its shader may draw it anywhere, so that its box says nothing. */
gboolean dio_look_is_reshaped (const DioLook *look);
/* Adds those items to `items`, which stays in rising order. FALSE if there are none. */
gboolean dio_draw_list_add_reshaped (const DioDrawList *list, GArray *items);
DioCullMode dio_look_get_cull (const DioLook *look);
gboolean dio_look_is_lit (const DioLook *look);
gboolean dio_look_casts_shadow (const DioLook *look);
/* Never NULL. */
const DioSurfaceDetails *dio_look_get_details (const DioLook *look);
/* The alpha below which it has a hole, or casts no shadow. */
float dio_look_get_cutoff (const DioLook *look);
/* Borrowed, or NULL. The first is NULL for the set 0, which lies in the vertices. */
#define DIO_N_UV_STREAMS 4
const DioStream *dio_mesh_find_uv_set (const DioMesh *mesh, gint32 set);
const DioStream *dio_mesh_find_tangents (const DioMesh *mesh);

/* Visits `top` and all below it, each before its children. */
void dio_walk_entities (const DioScene *scene, DioEntity top,
                        void (*visit) (DioEntity entity, gpointer user_data), gpointer user_data);
