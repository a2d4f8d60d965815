/* A transform's numbers, as a file holds them and a person types them, and the pose that they give.
 */
#include "scene/transform-internal.h"
#include "types/numbers-internal.h"

#include <math.h>

/* Rounding in a few products of float matrices stays below these. */
#define SCALE_NOISE 2e-6
#define DEGREES_NOISE 3e-4

const char *dio_transform_get_path (guint index) {
  static const char *const paths[DIO_N_TRANSFORM_NUMBERS] = {
    "Properties/Translate/x",  "Properties/Translate/y", "Properties/Translate/z",
    "Properties/Rotate/x",     "Properties/Rotate/y",    "Properties/Rotate/z",
    "Properties/Scale/x",      "Properties/Scale/y",     "Properties/Scale/z",
    "Properties/UniformScale",
  };
  return paths[index];
}

DioTransformNumbers dio_transform_read (const DioValue *transform) {
  DioTransformNumbers numbers = DIO_TRANSFORM_IDENTITY;
  for (guint i = 0; transform != NULL && i < DIO_N_TRANSFORM_NUMBERS; i++) {
    const DioValue *value = dio_value_lookup (transform, dio_transform_get_path (i));
    if (dio_value_get_kind (value) == DIO_VALUE_NUMBER &&
        fabs (dio_value_get_number (value)) <= G_MAXFLOAT)
      numbers.all[i] = (float) dio_value_get_number (value);
  }
  return numbers;
}

DioPose dio_transform_to_pose (const DioTransformNumbers *numbers) {
  DioPose pose;
  dio_rotation_from_degrees (numbers->rotate, pose.rotation);
  for (guint i = 0; i < 3; i++) {
    pose.translation[i] = numbers->translate[i];
    pose.scale[i] = numbers->scale[i] * numbers->uniform_scale;
  }
  return pose;
}

DioTransformNumbers dio_transform_from_pose (const DioPose *pose, const DioTransformNumbers *old,
                                             double position_noise) {
  DioTransformNumbers numbers = *old;
  const DioPose before = dio_transform_to_pose (old);
  gboolean has_turned = FALSE;
  for (guint i = 0; i < 4; i++)
    has_turned |= pose->rotation[i] != before.rotation[i];
  if (has_turned)
    dio_rotation_to_degrees (pose->rotation, old->rotate, numbers.rotate);
  if (old->uniform_scale == 0 &&
      (pose->scale[0] != 0 || pose->scale[1] != 0 || pose->scale[2] != 0))
    numbers.uniform_scale = 1;
  for (guint i = 0; i < 3; i++) {
    const float scale =
        numbers.uniform_scale != 0 ? pose->scale[i] / numbers.uniform_scale : old->scale[i];
    numbers.translate[i] = dio_float_tidy (pose->translation[i], old->translate[i], position_noise);
    numbers.rotate[i] = dio_float_tidy (numbers.rotate[i], old->rotate[i], DEGREES_NOISE);
    numbers.scale[i] = dio_float_tidy (scale, old->scale[i], SCALE_NOISE * fabsf (scale));
  }
  return numbers;
}
