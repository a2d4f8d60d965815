/* The driven layer for whole poses, which a clip sets for thousands of joints in each frame.
 *
 * A driven part of a pose behaves as the driven numbers of the entity's transform would: it shows
 * in dio_instance_read (), stays while the document is edited beneath it, and goes with
 * dio_scene_release_all (). But it needs no handle, no copy of the transform and no angles. */
#pragma once

#include "../scene/transform.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_POSE_POSITION = 1 << 0,
  DIO_POSE_ROTATION = 1 << 1,
  DIO_POSE_SCALE = 1 << 2,
} DioPoseParts;

/* Drives these parts, and releases the others. Without parts, `pose` may be NULL. It acts at once,
 * in any hook but a parallel `update`. */
void dio_entity_drive_pose (DioScene *scene, DioEntity entity, DioPoseParts parts,
                            const DioPose *pose);
DioPoseParts dio_entity_get_driven_parts (const DioScene *scene, DioEntity entity);
/* What its transform says, which is what releasing would show. */
DioPose dio_entity_get_pose_below (const DioScene *scene, DioEntity entity);

DIO_END_PUBLIC
