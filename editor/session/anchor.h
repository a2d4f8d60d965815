/* A handle of an entity that finds the entity again after edits, and after its scene or its crowd
 * was made anew. */
#pragma once

#include "structure/trail-internal.h"

#include <diorama.h>

typedef struct {
  guint position;
  gboolean generated; /* As an agent is, which is known by its number. */
  gint64 number;
} DioAnchorStep;

/* All zero for no entity. */
typedef struct {
  DioEntity entity;
  DioObject *template;  /* Referenced. */
  DioAnchorStep *steps; /* From the root down. */
  guint depth;
  DioEntity base; /* The parent of the outermost generated entity on the way, or { 0 }. */
  guint base_depth;
  /* Of `base`, or else of the entity. A scene cannot tell which of equal children an edit meant, so
   * after one a handle may stand for a sibling. NULL for what was spawned. */
  DioTrail *trail;
} DioAnchor;

void dio_anchor_set (DioAnchor *anchor, const DioScene *scene, DioEntity entity);
void dio_anchor_clear (DioAnchor *anchor);
/* Whether the hierarchy has been edited since, which may not show in the scene's. */
gboolean dio_anchor_has_news (const DioAnchor *anchor);
/* Call it for every change of the scene. FALSE once the entity is gone. An agent may come back
 * with another template. */
gboolean dio_anchor_follow (DioAnchor *anchor, const DioScene *scene, const DioSceneChange *change);
