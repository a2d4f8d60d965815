/* What the stock types add to a draw list beyond the public API. */
#pragma once

#include "../render/draw-list.h"

DIO_BEGIN_PUBLIC

/* shaders/tone.glsl knows these by number. */
typedef enum {
  DIO_TONE_NONE,
  DIO_TONE_NEUTRAL,
  DIO_TONE_FILMIC,
  DIO_TONE_AGX,
} DioToneMapping;

/* What an environment asks for beyond a DioEnvironment. All zero asks for nothing. */
typedef struct {
  /* An equirectangular image of the surroundings, which takes the place of the ambient light. It is
   * borrowed until the instance that added it changes, or NULL. */
  const DioImage *panorama;
  float intensity, rotation; /* Degrees about Y. */
  gboolean shown;            /* As the background. */
  float blur;                /* Of the background, as the roughness of a mirror. */
  gint32 tone_mapping;       /* A DioToneMapping. */
  float bloom, bloom_threshold;
  float occlusion, occlusion_radius;
} DioEffects;

/* For `draw` hooks: dio_draw_list_add_environment () with effects. */
void dio_draw_list_add_effects (DioDrawList *list, const DioEnvironment *environment,
                                const DioEffects *effects);
/* For `draw` hooks: the default light shines although the scene has lights of its own. */
void dio_draw_list_add_default_light (DioDrawList *list);

#define DIO_LIGHT_TYPE_NAME "nap::LightComponent"
#define DIO_KEEP_DEFAULT_LIGHT "KeepDefaultLight"

typedef enum {
  DIO_SUNLIGHT_DEFAULT,
  DIO_SUNLIGHT_OWN,     /* It has a directional light, or keeps the default one. */
  DIO_SUNLIGHT_PUT_OUT, /* It has only lamps, of which `lamp` is one. */
} DioSunlight;

DioSunlight dio_scene_get_sunlight (const DioScene *scene, DioInstance *lamp);

/* The units of an anchored caption along the shorter side of the picture. */
#define DIO_SCREEN_UNITS 10

/* An image over the finished picture. Lengths are in pixels, from its bottom left. */
typedef struct {
  DioInstance instance; /* The list fills it in. */
  DioEntity entity;
  const DioImage *image; /* Borrowed until the instance changes. NULL: a plain rectangle. */
  DioSurfaceFlags flags;
  float color[4], cell[4]; /* As in a DioDrawable. */
  float location[2];
  float area[4];           /* Left, bottom, width and height, from the location. */
  gboolean follows_entity; /* Whose X and Y are added to the location. */
  gboolean scales;         /* The area is in logical pixels. */
  /* Its lengths are in screen units instead, from `anchor`, and its entity scales the area. It lies
   * over all passes and effects, and is in no texture. */
  gboolean is_anchored;
  float anchor[2]; /* From 0 at the bottom left to 1. */
  gint32 order;
} DioCaption;

void dio_draw_list_add_caption (DioDrawList *list, const DioCaption *caption);
/* Whether any is anchored. */
gboolean dio_draw_list_has_screen (DioDrawList *list);
/* For a view that is not the game's: anchored captions show only at or below what is selected. */
void dio_draw_list_limit_screen (DioDrawList *list, gboolean to_selection);

/* What a drawable without a mesh shows. It lasts for ever. */
const DioMesh *dio_mesh_get_square (void);

DIO_END_PUBLIC
