/* What a draw list has worked out about its scene's passes, tags and layers. It needs no GL. */
#pragma once

#include "render/draw-list-private.h"
#include "render/passes-internal.h"

#include <glib/gi18n-lib.h>

struct DioPlan {
  guint64 content_serial;
  GArray *passes, *windows;
  GPtrArray *tags;      /* The DioValue of each, in the order of the file. */
  GHashTable *layers;   /* For the ID of each, its place in its chain. */
  GHashTable *taggings; /* A DioTagging for the slots of the instances that were asked about. */
  GPtrArray *shown;     /* The canvases that the world's materials read. */
  GPtrArray *remarks;   /* While it is made. */
};

/* plan.c. Borrowed until the scene next changes. */
DioPlan *dio_draw_list_get_plan (DioDrawList *list);
void dio_plan_free (DioPlan *plan);
/* The ID of the tag with that name, borrowed, or NULL. */
const char *dio_plan_find_tag (const DioPlan *plan, const char *name);
void dio_plan_remark (const DioPlan *plan, const DioScene *scene, DioInstance instance,
                      const char *format, ...) G_GNUC_PRINTF (4, 5);

/* plan-read.c. Adds a pass for each target, window and effect, in no useful order. */
void dio_plan_read_passes (DioPlan *plan, DioDrawList *list);
void dio_render_pass_clear (DioRenderPass *pass);
/* The instances of a kind in the order of the file or the tree. The caller frees the array. */
GArray *dio_scene_list_kind_in_order (const DioScene *scene, const char *type_name);

/* plan-order.c. Chooses what fills the windows, and sorts. */
void dio_plan_order_passes (DioPlan *plan, DioDrawList *list);
gboolean dio_render_pass_writes (const DioRenderPass *pass, const DioImage *canvas);

/* choice.c */

/* The outline that marks a mesh which only the application can make is for the editor alone. */
gboolean dio_look_is_outline (const DioLook *look);
/* Adds those that it does not have yet. */
void dio_look_list_canvases (const DioLook *look, GPtrArray *canvases);
void dio_shading_list_canvases (const DioShading *shading, GPtrArray *canvases);
/* The guint indices of the items to draw, in NAP's order. NULL where the usual culling and order
 * give the same picture. `pass` may be NULL. The caller frees the array. */
GArray *dio_draw_list_choose (DioDrawList *list, const DioView *view, const DioRenderPass *pass);
/* Leaves those that a tag lets through. */
void dio_draw_list_filter_by_tag (DioDrawList *list, GArray *items, const char *tag);

struct DioShapeQuery {
  DioDrawList *list;
  const DioView *view;
  float box[4]; /* Two corners in pixels, which are equal for a ray. */
  float tolerance;
  const GArray *items;
  float *depths; /* For each: from 0 to 1, or for a box just 0. Negative where it is missed. */
};

/* pick-shapes.c. Takes the items that only GL can pick out of `items`, and returns a DioShapeHit
 * for each of those that is hit. The caller frees the array. */
typedef struct {
  guint item;
  float depth;
} DioShapeHit;

GArray *dio_draw_list_pick_shapes (DioDrawList *list, const DioView *view, const float box[4],
                                   float tolerance, GArray *items);
