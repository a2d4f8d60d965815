/* Guides as the viewport gets them: everything in the world, and nothing of any type. */
#pragma once

#include "../render/guide.h"

DIO_BEGIN_PUBLIC

/* In each of these, a color with an alpha of 0 is the usual one. */
typedef struct {
  float from[3], to[3], color[4];
} DioGuideLine;

typedef struct {
  float position[3], color[4];
  char *text;
  gboolean is_icon;
} DioGuideLabel;

typedef struct {
  DioInstance curve;
  DioEntity space;
} DioGuideCurve;

typedef struct {
  DioGuideHandle handle; /* In `space`. It owns its property and its settings. */
  float space[16];
} DioPlacedHandle;

struct DioGuide {
  GArray *lines, *labels, *curves, *handles;
  DioView view;
  gboolean is_selected;
  float space[16], color[4];
};

/* What an instance draws. It is empty unless that is initialized and active. The caller owns it. */
DioGuide *dio_guide_new (DioScene *scene, DioInstance instance, const DioView *view,
                         gboolean is_selected);
void dio_guide_free (DioGuide *guide);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioGuide, dio_guide_free)

/* guide-guess.c */
/* The `marker` of a component's type, with its icon if that is above 0. Types of other applications
 * are told by their names. */
gsize dio_object_get_marker (const DioObject *component, const char **icon);
/* For a type without a `guide` hook. */
void dio_guide_guess (DioScene *scene, DioInstance instance, DioGuide *guide);

DIO_END_PUBLIC
