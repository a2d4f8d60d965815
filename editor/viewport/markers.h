/* The icons that stand for what draws nothing: components with a `marker`, and empty entities. */
#pragma once

#include "viewport/stage.h"

/* In pixels. A marker of the second radius has no icon. */
#define DIO_ICON_RADIUS 13
#define DIO_DOT_RADIUS 5
#define DIO_MOST_MARKERS 300 /* Only so many are painted. */

enum {
  DIO_RANK_GROUP, /* A scene entry that only holds others. */
  DIO_RANK_EMPTY,
};

typedef struct {
  gsize rank; /* One of the above; for a component, the latter plus its type's `marker`. */
  DioEntity entity;
  DioInstance instance; /* The component that it stands for, if any. */
  const char *icon;
  /* Only in what dio_markers_place () returns. */
  vec2s pixel;
  float radius, depth;
} DioMarker;

typedef struct DioMarkers DioMarkers;

DioMarkers *dio_markers_new (void);
void dio_markers_free (DioMarkers *markers);
/* Call with each change of the stage's scene, and with a reset when it gets another. */
void dio_markers_follow (DioMarkers *markers, const DioSceneChange *change);
/* The DioMarker of each that is not hidden and lies in the picture, nearest first. One whose icon
 * would overlap a nearer one is a dot. The caller frees the array. */
GArray *dio_markers_place (DioMarkers *markers, DioStage *stage, const DioView *view);
