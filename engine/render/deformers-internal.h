/* For `draw` hooks. A *deformer* bends all meshes that one entity draws, as far as they have the
 * streams for it: first by morph targets, and then by a skin. The list keeps what it is given until
 * the instance draws again, and follows the joints by itself. */
#pragma once

#include "../render/draw-list.h"

DIO_BEGIN_PUBLIC

typedef struct {
  DioEntity entity;
  float from_mesh[16]; /* Into the entity's space: an inverse bind matrix. */
} DioJoint;

/* Both copy their array. Where the skinned entity itself stands plays no part. */
void dio_draw_list_add_skin (DioDrawList *list, DioEntity entity, const DioJoint *joints,
                             guint length);
void dio_draw_list_add_morphs (DioDrawList *list, DioEntity entity, const float *weights,
                               guint length);

DIO_END_PUBLIC
