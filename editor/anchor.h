/* A handle of an entity that finds the entity again after its scene was made anew. */
#pragma once

#include <diorama.h>

G_BEGIN_DECLS

/* All zero for no entity. */
typedef struct {
  DioEntity entity;
  DioObject *template; /* Referenced. */
  guint *positions;    /* From the root down. */
  guint depth;
} DioAnchor;

void dio_anchor_set (DioAnchor *anchor, const DioScene *scene, DioEntity entity);
void dio_anchor_clear (DioAnchor *anchor);
/* Call it for every change of the scene. FALSE once the entity is gone. */
gboolean dio_anchor_follow (DioAnchor *anchor, const DioScene *scene, const DioSceneChange *change);

G_END_DECLS
