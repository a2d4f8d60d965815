/* Where entities stand. Matrices are column-major, and quaternions x, y, z, w. */
#pragma once

#include "../types/base.h"

DIO_BEGIN_PUBLIC

/* Relative to the parent: scale first, then rotation, then translation. */
typedef struct {
  float rotation[4];
  float translation[3];
  float scale[3];
} DioPose;

#define DIO_POSE_IDENTITY ((DioPose){ .rotation = { 0, 0, 0, 1 }, .scale = { 1, 1, 1 } })

/* Get and set the whole local pose. Setting acts at once. */
DioPose dio_entity_get_pose (const DioScene *scene, DioEntity entity);
void dio_entity_set_pose (DioScene *scene, DioEntity entity, const DioPose *pose);
/* For a transform's `init`: the same, but it leaves what was set since the entity was spawned. */
void dio_entity_set_authored_pose (DioScene *scene, DioEntity entity, const DioPose *pose);

/* The parts of a pose. World values come from the poses as they are now, also within a frame. A
 * size is the scale along the entity's own axes. A value that is not finite is ignored. */
void dio_entity_get_position (const DioScene *scene, DioEntity entity, DioSpace space,
                              float position[3]);
void dio_entity_get_rotation (const DioScene *scene, DioEntity entity, DioSpace space,
                              float rotation[4]);
void dio_entity_get_size (const DioScene *scene, DioEntity entity, DioSpace space, float size[3]);
void dio_entity_set_position (DioScene *scene, DioEntity entity, DioSpace space,
                              const float position[3]);
void dio_entity_set_rotation (DioScene *scene, DioEntity entity, DioSpace space,
                              const float rotation[4]);
void dio_entity_set_size (DioScene *scene, DioEntity entity, DioSpace space, const float size[3]);
/* These add to the position, turn about the axes of the space, and add to the size. */
void dio_entity_offset_position (DioScene *scene, DioEntity entity, DioSpace space,
                                 const float offset[3]);
void dio_entity_offset_rotation (DioScene *scene, DioEntity entity, DioSpace space,
                                 const float turn[4]);
void dio_entity_offset_size (DioScene *scene, DioEntity entity, DioSpace space,
                             const float offset[3]);
/* Local rotations for many living entities at once, four floats each, unchecked. */
void dio_entities_set_rotations (DioScene *scene, const DioEntity *entities, const float *rotations,
                                 guint length);
/* The rotation that turns -Z along `direction`, with +Y as near to `up` as it can be. It is finite
 * whatever the two are; a zero direction gives no rotation. */
void dio_rotation_look (const float direction[3], const float up[3], float rotation[4]);

/* 16 floats, 16-byte aligned, as of the end of the last frame or edit. Borrowed until the scene
 * next changes. The identity for a dead entity. */
const float *dio_entity_get_world (const DioScene *scene, DioEntity entity);
/* For poses and numbers that were set between frames: lets instances react, and brings the world
 * matrices up to date, without a frame. */
void dio_scene_apply_poses (DioScene *scene);
/* A world matrix from the poses as they are now, for use in the middle of a frame. */
void dio_entity_compute_world (const DioScene *scene, DioEntity entity, float world[16]);

/* NAP's angles: degrees about X, Y and Z, of which X turns first. */
void dio_rotation_from_degrees (const float degrees[3], float rotation[4]);
/* Of all angles that give the rotation, those closest to `near`. */
void dio_rotation_to_degrees (const float rotation[4], const float near[3], float degrees[3]);
/* The matrix that scales, turns and moves as the pose does. */
void dio_pose_to_matrix (const DioPose *pose, float matrix[16]);
/* The pose closest to `matrix`, mirrored on the axes on which `near` is where possible. It is
 * always finite. FALSE if it is not exact: shear, or a scale of zero. */
gboolean dio_pose_from_matrix (const float matrix[16], const DioPose *near, DioPose *pose);

DIO_END_PUBLIC
