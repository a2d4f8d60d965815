/* What the stock types are to the viewport, which names none of them. */
#pragma once

#include <diorama.h>

typedef enum {
  DIO_PURPOSE_OTHER,
  DIO_PURPOSE_TEMPLATE,
  DIO_PURPOSE_MESH,
  DIO_PURPOSE_IMAGE,
  DIO_PURPOSE_MATERIAL,
  DIO_PURPOSE_MESH_RENDERER,
  DIO_PURPOSE_CROWD,
} DioPurpose;

/* Takes NULL. */
DioPurpose dio_object_get_purpose (const DioObject *object);

gboolean dio_entity_is_model_node (const DioScene *scene, DioEntity entity);
/* Whether it, or an entity below it, has what only a level has: a crowd or a sun. */
gboolean dio_entity_holds_scenery (const DioScene *scene, DioEntity entity);
gboolean dio_entity_holds_camera (const DioScene *scene, DioEntity entity);
