/* Where entities stand. Matrices are column-major, and quaternions x, y, z, w. */
#pragma once

#include "types/base.h"

DIO_BEGIN_PUBLIC

/* Relative to the parent: scale first, then rotation, then translation. */
typedef struct {
  float rotation[4];
  float translation[3];
  float scale[3];
} DioPose;

#define DIO_POSE_IDENTITY ((DioPose){ .rotation = { 0, 0, 0, 1 }, .scale = { 1, 1, 1 } })

DioPose dio_entity_get_pose (const DioScene *scene, DioEntity entity);
void dio_entity_set_pose (DioScene *scene, DioEntity entity, const DioPose *pose);
void dio_entity_set_rotation (DioScene *scene, DioEntity entity, const float rotation[4]);

/* 16 floats, 16-byte aligned, as of the end of the last frame or edit. Borrowed until the scene
 * next changes. The identity for a dead entity. */
const float *dio_entity_get_world (const DioScene *scene, DioEntity entity);
/* The same from the poses as they are now, for use in the middle of a frame. */
void dio_entity_compute_world (const DioScene *scene, DioEntity entity, float world[16]);

/* NAP's angles: degrees about X, Y and Z, of which X turns first. */
void dio_rotation_from_degrees (const float degrees[3], float rotation[4]);
/* Of all angles that give the rotation, those closest to `near`. */
void dio_rotation_to_degrees (const float rotation[4], const float near[3], float degrees[3]);
void dio_pose_to_matrix (const DioPose *pose, float matrix[16]);
/* The pose closest to `matrix`, mirrored on the axes on which `near` is where possible. It is
 * always finite. FALSE if it is not exact: shear, or a scale of zero. */
gboolean dio_pose_from_matrix (const float matrix[16], const DioPose *near, DioPose *pose);

DIO_END_PUBLIC
