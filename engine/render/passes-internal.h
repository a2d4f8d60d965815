/* The passes of a frame. A NAP application has them in C++, so they are worked out from the targets
 * and effects in its file, by the rule in docs/passes.md, and from the person's corrections. */
#pragma once

#include "../render/offscreen.h"
#include "../shaders/shading-internal.h"

DIO_BEGIN_PUBLIC

#define DIO_WINDOW_TYPE_NAME "nap::RenderWindow"
#define DIO_MAX_PASSES 256

typedef enum {
  DIO_RENDER_WORLD,    /* The scene through a camera, into a target or a window. */
  DIO_RENDER_MATERIAL, /* One rectangle. */
  DIO_RENDER_BLOOM,
  DIO_RENDER_VIDEO,
  DIO_RENDER_COPY, /* Stands in for an effect that only the application has. */
} DioRenderKind;

typedef struct {
  DioRenderKind kind;
  DioInstance instance; /* A target, a window or a component. */
  char *key;            /* Names it in the preview settings: an ID, or a component's path. */
  DioInstance output;   /* A texture or a window. { 0 } is every window. */
  gboolean fills_window, is_off, is_corrected;
  DioInstance camera; /* Of the world; { 0 } for the scene's default view. */
  char *tag;          /* The ID of the one that the world is filtered by, or NULL. */

  /* The rest is the renderer's. Images are borrowed from the scene, and NULL where they fail. */
  const DioImage *color, *depth;
  GPtrArray *reads;   /* Canvases. */
  GPtrArray *shunned; /* Those that come from this pass, so that what shows them is left out. */
  DioShading *shading;
  DioInstance video; /* A player. */
  float clear[4], clear_depth;
  gboolean clears, is_visible;
  guint samples, n_blurs, kernel;
  float aspect; /* That the rectangle keeps, or 0. */
} DioRenderPass;

typedef struct {
  DioInstance instance;
  char *title;
  guint width, height, samples;
  float clear[4];
} DioRenderWindow;

/* In the order of drawing, and of the file. Both are borrowed until the scene next changes. */
const DioRenderPass *dio_draw_list_get_passes (DioDrawList *list, guint *length);
const DioRenderWindow *dio_draw_list_get_windows (DioDrawList *list, guint *length);
/* A list that draws nothing, for the windows and passes of a scene as it is now. The caller owns
 * it.
 */
DioDrawList *dio_draw_list_new_bare (DioScene *scene);
/* Gives the scene the remarks on its passes, which drawing would. */
void dio_scene_check_passes (DioScene *scene);
/* Whether the scene has anything that could be a pass, which is cheap to ask. */
gboolean dio_scene_may_have_passes (const DioScene *scene);
/* Whether the renderer acts on a type that only a definition describes. */
gboolean dio_type_is_rendered (const DioType *type);

/* With none, each material is drawn as its stand-in, and no shader of the scene's own runs. */
void dio_draw_list_set_shaders_off (DioDrawList *list, gboolean off);
/* As dio_thumbnail_render (), in the same way. */
DioImage *dio_thumbnail_render_shaders_off (DioOffscreen *offscreen, DioScene *scene,
                                            DioObject *object, guint size);
/* Whether drawing it would run a shader that is not one of ours; whether one reads the time. */
gboolean dio_draw_list_has_own_shaders (DioDrawList *list);
gboolean dio_draw_list_shows_time (DioDrawList *list);
/* Seconds that shaders get on top of the scene's, to animate them while editing. */
void dio_draw_list_set_extra_time (DioDrawList *list, double seconds);

/* Only GL knows where a shader puts a mesh. Picking asks `func`, which hands the query to one of
 * the next two, or returns FALSE. Without an answer it goes by the mesh as it is. */
typedef struct DioShapeQuery DioShapeQuery;
typedef gboolean (*DioShapeFunc) (DioShapeQuery *query, gpointer user_data);
void dio_draw_list_set_shape_func (DioDrawList *list, DioShapeFunc func, gpointer user_data);
/* It needs the renderer's context to be current, and leaves the framebuffer bound that was. */
gboolean dio_renderer_find_shapes (DioRenderer *renderer, DioShapeQuery *query);
/* A DioShapeFunc, whose `offscreen` is a DioOffscreen. */
gboolean dio_offscreen_find_shapes (DioShapeQuery *query, gpointer offscreen);

DIO_END_PUBLIC
