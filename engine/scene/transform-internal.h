#pragma once

#include "../scene/transform.h"
#include "../types/value.h"

DIO_BEGIN_PUBLIC

#define DIO_N_TRANSFORM_NUMBERS 10

/* What a nap::TransformComponent holds. It is also that type's property struct. */
typedef union {
  struct {
    float translate[3], rotate[3], scale[3];
    float uniform_scale;
  };
  float all[DIO_N_TRANSFORM_NUMBERS];
} DioTransformNumbers;

#define DIO_TRANSFORM_IDENTITY ((DioTransformNumbers){ .scale = { 1, 1, 1 }, .uniform_scale = 1 })

/* The property path of one of `all`. Borrowed for ever. */
const char *dio_transform_get_path (guint index);
/* From a transform's value, which may be NULL. What is missing or wrong gives its default. */
DioTransformNumbers dio_transform_read (const DioValue *transform);
DioPose dio_transform_to_pose (const DioTransformNumbers *numbers);
/* The numbers that a person would type for the pose: those of `old` where they still serve, and
 * otherwise the shortest that do. The position may be off by `position_noise`. */
DioTransformNumbers dio_transform_from_pose (const DioPose *pose, const DioTransformNumbers *old,
                                             double position_noise);

/* Changes the part of the pose that one of the numbers gives, and leaves the rest. */
void dio_entity_take_number (DioScene *scene, DioEntity entity, const DioTransformNumbers *numbers,
                             guint index);

/* As dio_entity_offset_position () in the parent's space, without rounding the way to floats. */
void dio_entity_travel (DioScene *scene, DioEntity entity, const double way[3]);

DIO_END_PUBLIC
