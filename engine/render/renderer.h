/* Draws a list with GL 3.3 core or GLES 3.0. */
#pragma once

#include "../render/draw-list.h"

DIO_BEGIN_PUBLIC

typedef struct DioRenderer DioRenderer;

typedef enum {
  DIO_GRID_NONE,
  DIO_GRID_XZ, /* The ground. */
  DIO_GRID_XY,
  DIO_GRID_YZ,
} DioGrid;

/* What is shown in place of the world: the picture of a nap::RenderWindow, or a texture. */
typedef struct {
  DioInstance source;
  /* A window is then drawn at its own size and fitted into the view, as a texture always is. */
  gboolean keeps_size;
  gpointer reserved[2];
} DioPicture;

/* All zero is the scene as a player shows it. Colors are sRGB, and all zero picks the default. */
typedef struct {
  DioGrid grid;
  const DioEntity *selected; /* These get an outline, and those below them a fainter one. */
  guint n_selected;
  float selection_color[3];
  DioEntity hovered; /* Is outlined and tinted, with those below it. */
  float hover_color[3];
  DioEntityFunc is_dimmed; /* Asked on each draw, for each entity in sight. May be NULL. */
  gpointer user_data;
  const DioEnvironment *environment; /* For a scene that has none. NULL: the default one. */
  gboolean clear_background;         /* Leaves the background out, with an alpha of 0. */
  gboolean no_antialiasing, no_shadows;
  float scale;               /* Device pixels in a logical one, for lines and outlines. 0: 1. */
  const DioPicture *picture; /* With one, only the size of the view counts. May be NULL. */
  gpointer reserved[1];
} DioRenderOptions;

/* The first four count the scene as the view sees it: not shadow maps, grid or outlines. */
typedef struct {
  guint instances, culled;
  guint64 triangles;
  guint draw_calls;
  guint shadow_draw_calls; /* 0 where the last frame's maps still served. */
  guint lights;
  gsize uploaded; /* Bytes of meshes, images and instances that this frame sent to GL. */
  gpointer reserved[2];
} DioRenderStats;

/* The first nap::RenderWindow of the list's scene, with its size, or else { 0 }. */
DioInstance dio_draw_list_get_first_window (DioDrawList *list, guint *width, guint *height);

/* All three need the same GL context to be current. A renderer may draw any list, but keeps on the
 * GPU only what it drew lately. The caller owns it. */
DioRenderer *dio_renderer_new (GError **error);
void dio_renderer_free (DioRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioRenderer, dio_renderer_free)

/* Fills `view`'s width and height of the bound framebuffer, which needs neither depth nor samples,
 * with premultiplied sRGB. It is bound again on return, with the viewport set and blending, depth
 * test, culling and scissor off, so a caller can draw on top with `view->to_clip`. `options` and
 * `stats` may be NULL. Fails if GL refuses a shader or a framebuffer. */
gboolean dio_renderer_draw (DioRenderer *renderer, DioDrawList *list, const DioView *view,
                            const DioRenderOptions *options, DioRenderStats *stats, GError **error);

DIO_END_PUBLIC
