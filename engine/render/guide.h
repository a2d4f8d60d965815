/* A guide is what a type draws of an instance in the editor's viewport, from its `guide` hook: the
 * outline of a range, say, with handles that edit its size. Nothing else shows it.
 *
 * Points are in the guide's space, which begins as that of the instance's entity. Lines keep their
 * width on the screen, and lie over the scene. What is not finite is left out. */
#pragma once

#include "../render/view.h"

DIO_BEGIN_PUBLIC

/* Of one guide. The rest is left out. */
#define DIO_MAX_GUIDE_LINES 20000
#define DIO_MAX_GUIDE_HANDLES 1000

/* A selected instance shows all. For another, add at most a hint; its handles are left out. */
gboolean dio_guide_is_selected (const DioGuide *guide);
/* Of the viewport. Borrowed. */
const DioView *dio_guide_get_view (const DioGuide *guide);
/* The length in the world of one pixel, at the origin of the guide's space. */
float dio_guide_get_pixel_size (const DioGuide *guide);

/* These three hold for what is added afterwards. `to_world` is copied; NULL is the world itself. */
void dio_guide_set_space (DioGuide *guide, const float to_world[16]);
/* Keeps the place and the rotation of the space, so that lengths are those of the world. */
void dio_guide_drop_scale (DioGuide *guide);
/* sRGB with alpha. NULL is the usual one, which tells what is selected. */
void dio_guide_set_color (DioGuide *guide, const float color[4]);

/* Outlines. A NULL `center` is the origin, and a size is the whole width, height and depth. */
void dio_guide_add_line (DioGuide *guide, const float from[3], const float to[3]);
void dio_guide_add_arrow (DioGuide *guide, const float from[3], const float tip[3]);
void dio_guide_add_box (DioGuide *guide, const float center[3], const float size[3]);
void dio_guide_add_ellipsoid (DioGuide *guide, const float center[3], const float size[3]);
void dio_guide_add_sphere (DioGuide *guide, const float center[3], float radius);
void dio_guide_add_circle (DioGuide *guide, const float center[3], const float axis[3],
                           float radius);
/* The way that `start` takes when it turns about an axis through `center`, anticlockwise. */
void dio_guide_add_arc (DioGuide *guide, const float center[3], const float axis[3],
                        const float start[3], float degrees);
/* Along Y. `height` includes both caps. */
void dio_guide_add_capsule (DioGuide *guide, const float center[3], float radius, float height);
/* Two circles and the lines between them: a cone if one radius is 0, and else a cylinder. */
void dio_guide_add_cone (DioGuide *guide, const float from[3], float from_radius, const float to[3],
                         float to_radius);
/* Its edges; or its bounds, if it has too many. */
void dio_guide_add_mesh (DioGuide *guide, const DioMesh *mesh);
/* A dio::Curve resource in the space of an entity, with the editor's tools for its points. */
void dio_guide_add_curve (DioGuide *guide, DioInstance curve, DioEntity space);

/* Plain text, and an icon by its name, each on a plate. The strings are copied. */
void dio_guide_add_label (DioGuide *guide, const float position[3], const char *text);
void dio_guide_add_icon (DioGuide *guide, const float position[3], const char *icon_name);

typedef enum {
  DIO_GUIDE_SLIDE, /* A number. For each 1 that is added, the handle moves by `direction`. */
  DIO_GUIDE_TURN,  /* A number. For each 1, it turns about `direction` by its length in degrees. */
  DIO_GUIDE_MOVE,  /* A vector of three, which is `position` itself. */
} DioGuideMotion;

/* A point that can be dragged to set a property of the instance. The editor makes the undo step,
 * chooses between template and override, snaps, and keeps within the property's range. */
typedef struct {
  DioGuideMotion motion;
  const char *property; /* A path, such as "Radius" or "Size/x". */
  float position[3];
  double value; /* The number that `position` stands for. */
  float direction[3];
  float center[3];         /* A point on the axis of a turn. */
  double minimum, maximum; /* Further limits of the number, unless they are equal. */
  /* A struct whose keys are property paths, or NULL. A drag sets these first: for a shape that no
   * longer fits itself once it is dragged, say. */
  const DioValue *settings;
  gpointer reserved[4];
} DioGuideHandle;

/* Copies it. */
void dio_guide_add_handle (DioGuide *guide, const DioGuideHandle *handle);
/* One on each side of a box or an ellipsoid for the vector `property`, and of a sphere for the
 * number. `settings` is as above. */
void dio_guide_add_size_handles (DioGuide *guide, const char *property, const float center[3],
                                 const float size[3], const DioValue *settings);
void dio_guide_add_radius_handles (DioGuide *guide, const char *property, const float center[3],
                                   float radius, const DioValue *settings);

DIO_END_PUBLIC
