/* What a scene looks like: its meshes, lights and cameras, as the types' `draw` hooks gave them.
 *
 * A list needs no GL. It follows its scene by itself: each query and each draw first catches up,
 * asking only the instances that changed to draw again, and moving only what moved. */
#pragma once

#include "../render/surface.h"
#include "../render/view.h"

DIO_BEGIN_PUBLIC

/* Borrows `scene`. Once that is freed, the list may only be freed. The caller owns the list. */
DioDrawList *dio_draw_list_new (DioScene *scene);
/* Frees the list, and drops its references to meshes and images. */
void dio_draw_list_free (DioDrawList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioDrawList, dio_draw_list_free)

/* Answers for one entity; nothing is passed down to its children. */
typedef gboolean (*DioEntityFunc) (DioScene *scene, DioEntity entity, gpointer user_data);

/* What a hidden entity would draw is not drawn, picked or measured, and casts no shadow. Its lights
 * still shine. The answers are kept, so when they change, call this again or touch the
 * components of those entities. `func` may be NULL. */
void dio_draw_list_set_hidden_func (DioDrawList *list, DioEntityFunc func, gpointer user_data);

typedef struct {
  DioInstance instance;
  DioEntity entity;
  DioLens lens;
  gpointer reserved[2];
} DioCamera;

typedef enum {
  DIO_LIGHT_DIRECTIONAL,
  DIO_LIGHT_POINT,
  DIO_LIGHT_SPOT,
} DioLightKind;

/* It shines from its entity's origin, along the local -Z. */
typedef struct {
  DioInstance instance;
  DioEntity entity;
  DioLightKind kind;
  gboolean disabled;
  float color[3], intensity;
  float attenuation;     /* At distance d, 1 / (1 + attenuation * d * d) of it is left. */
  float range;           /* Where it has faded out altogether. 0: nowhere. */
  float angle;           /* The whole cone of a spot, in degrees. */
  float falloff;         /* The part of the cone, from its rim, over which a spot fades: 0 to 1. */
  float shadow_strength; /* 0 for no shadows, to 1. */
  guint shadow_size;     /* Texels along the side of a shadow map. */
  float shadow_near;     /* What is nearer than this to a point or spot light casts no shadow. */
  gpointer reserved[2];
} DioLight;

/* For showing a light: its range, or else where a tenth of it is left. At most 100. */
float dio_light_get_reach (const DioLight *light);

typedef struct {
  float sky[3], horizon[3], ground[3]; /* The background upwards, level and downwards. */
  float ambient[3], ambient_intensity;
  float fog;      /* The share of `horizon` that each unit of distance adds. */
  float exposure; /* Multiplies all light. */
  guint32 reserved[4];
} DioEnvironment;

#define DIO_DEFAULT_SKY 0.25, 0.29, 0.36
#define DIO_DEFAULT_HORIZON 0.36, 0.39, 0.44
#define DIO_DEFAULT_GROUND 0.22, 0.23, 0.26
#define DIO_DEFAULT_AMBIENT 0.9, 0.94, 1.0
#define DIO_DEFAULT_AMBIENT_INTENSITY 0.3

/* What a scene without an environment gets. */
DioEnvironment dio_environment_get_default (void);

/* Queries. Cameras and lights are in the order of the entity tree, hidden and disabled ones too,
 * and are borrowed until the scene next changes. */
const DioCamera *dio_draw_list_get_cameras (DioDrawList *list, guint *length);
const DioLight *dio_draw_list_get_lights (DioDrawList *list, guint *length);
/* That of dio_scene_get_camera (), or else the first, or NULL. Borrowed likewise. */
const DioCamera *dio_draw_list_get_main_camera (DioDrawList *list);
/* FALSE if `camera` is not an initialized camera component. */
gboolean dio_draw_list_get_camera_view (DioDrawList *list, DioInstance camera, guint width,
                                        guint height, DioView *view);
/* The view of the scene's main camera, which is returned. Where there is none, or nothing is in
 * its sight, a view that frames everything, and { 0 }. */
DioInstance dio_draw_list_get_default_view (DioDrawList *list, guint width, guint height,
                                            DioView *view);
/* Whether the entity itself draws anything. */
gboolean dio_draw_list_draws (DioDrawList *list, DioEntity entity);
/* In the world, around what the entity and those below it draw; FALSE if that is nothing. The
 * scene's root gives the whole scene. */
gboolean dio_draw_list_get_bounds (DioDrawList *list, DioEntity entity, DioBounds *bounds);

typedef struct {
  DioEntity entity;
  DioInstance instance;
  float distance; /* From the origin of the ray. */
  float point[3];
  float normal[3]; /* Of unit length, and towards the ray. */
  gpointer reserved[2];
} DioHit;

/* One DioHit for each component that shows at a pixel or lies behind it, frontmost first. Culled
 * faces and the clear parts of an image are missed; lines and points count within `tolerance`
 * pixels. The caller frees the array. */
GArray *dio_draw_list_pick (DioDrawList *list, const DioView *view, float x, float y,
                            float tolerance);
/* Each DioEntity that has a triangle, line or point in the rectangle between two pixels, once. The
 * caller frees the array. */
GArray *dio_draw_list_pick_box (DioDrawList *list, const DioView *view, float x0, float y0,
                                float x1, float y1);

/* The rest is for `draw` hooks. */

typedef enum {
  DIO_FACING_WORLD,   /* Turned as its entity is. */
  DIO_FACING_CAMERA,  /* Its XY plane is the screen's. */
  DIO_FACING_UPRIGHT, /* Turns to the camera about the world's Y. */
} DioFacing;

typedef struct {
  DioInstance instance;
  DioEntity entity;
  const DioMesh *mesh;       /* NULL: the square from (0, 0) to (1, 1), facing +Z. */
  const DioSurface *surface; /* NULL: DIO_SURFACE_DEFAULT. */
  const float *local;        /* 16 floats, from the mesh to the entity. NULL: the identity. */
  const float *cell;         /* Left, bottom, width and height in the maps. NULL: all of them. */
  DioFacing facing;
  gboolean layered; /* Sorted with what is blended, even if it is opaque. */
  gint32 order;     /* Among blended things, a higher one is drawn over a lower one. */
  gboolean solid;   /* Is picked also where its color map is clear. */
  gpointer reserved[2];
} DioDrawable;

/* These copy what they are given, and take references of their own. */
void dio_draw_list_add (DioDrawList *list, const DioDrawable *drawable);
void dio_draw_list_add_camera (DioDrawList *list, const DioCamera *camera);
void dio_draw_list_add_light (DioDrawList *list, const DioLight *light);
/* Of several, the first in the entity tree counts. */
void dio_draw_list_add_environment (DioDrawList *list, const DioEnvironment *environment);
/* Asks for this instance to be drawn again after the next frame: for a look that `update` changes.
 */
void dio_draw_list_mark_animated (DioDrawList *list);

DIO_END_PUBLIC
