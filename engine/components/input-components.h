/* What an entity's key and pointer input components tell its other components. */
#pragma once

#include "../types/base.h"

DIO_BEGIN_PUBLIC

/* The pointer in the running frame, in pixels right and down. Buttons are left, middle, right. Only
 * the engine makes these, so members may be added at the end. */
typedef struct {
  float position[2];
  gboolean down[3];
  float dragged[3][2]; /* How far it moved in this frame while each button was down. */
  float scrolled[2];   /* Steps in this frame. */
} DioPointer;

/* Borrowed until the scene next changes. NULL without a nap::PointerInputComponent. */
const DioPointer *dio_entity_get_pointer (const DioScene *scene, DioEntity entity);
/* As dio_scene_is_key_down (), but FALSE without a nap::KeyInputComponent. */
gboolean dio_entity_is_key_down (const DioScene *scene, DioEntity entity, guint32 key);

DIO_END_PUBLIC
