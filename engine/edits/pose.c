/* World poses, worked out over templates, and written back as the numbers that a person would type.
 */
#include "edits/edits-private.h"
#include "scene/transform.h"

#include <cglm/cglm.h>
#include <math.h>

/* Rounding in a few products of float matrices stays below these. */
#define RELATIVE_NOISE 2e-6
#define DEGREES_NOISE 3e-4

typedef struct {
  float translate[3], rotate[3], scale[3];
  float uniform_scale;
} Numbers;

static float read_number (const DioValue *value, const char *path, float initial) {
  const DioValue *number = dio_value_lookup (value, path);
  return cJSON_IsNumber (number) ? (float) number->valuedouble : initial;
}

static Numbers read_numbers (const DioPlace *place) {
  const DioObject *transform =
      dio_template_find_component (dio_place_get_object (place), DIO_TRANSFORM_TYPE);
  g_autoptr (DioValue) value =
      transform != NULL ? dio_object_read_effective (transform, place) : NULL;
  const DioValue *properties = dio_value_get_member (value, "Properties");
  Numbers numbers = { .uniform_scale = read_number (properties, "UniformScale", 1) };
  for (guint i = 0; i < 3; i++) {
    const char axis[] = { "xyz"[i], '\0' };
    numbers.translate[i] = read_number (dio_value_get_member (properties, "Translate"), axis, 0);
    numbers.rotate[i] = read_number (dio_value_get_member (properties, "Rotate"), axis, 0);
    numbers.scale[i] = read_number (dio_value_get_member (properties, "Scale"), axis, 1);
  }
  return numbers;
}

static DioPose to_pose (const Numbers *numbers) {
  DioPose pose;
  dio_rotation_from_degrees (numbers->rotate, pose.rotation);
  glm_vec3_copy ((float *) numbers->translate, pose.translation);
  glm_vec3_scale ((float *) numbers->scale, numbers->uniform_scale, pose.scale);
  return pose;
}

static void compute_world (const DioPlace *place, guint depth, mat4 world) {
  glm_mat4_identity (world);
  for (guint level = 0; level <= depth; level++) {
    g_autoptr (DioPlace) ancestor = dio_place_new_ancestor (place, level);
    const Numbers numbers = read_numbers (ancestor);
    const DioPose pose = to_pose (&numbers);
    mat4 local;
    dio_pose_to_matrix (&pose, (float *) local);
    glm_mat4_mul (world, local, world);
  }
}

void dio_place_compute_world (const DioPlace *place, float world[16]) {
  mat4 result;
  compute_world (place, place->depth, result);
  memcpy (world, result, sizeof result);
}

/* The number with the fewest decimals within `noise` of `exact`; `old` if that is near enough. */
static float tidy (float exact, float old, double noise) {
  if (fabs ((double) exact - old) <= noise)
    return old;
  for (int decimals = 0; decimals < 8; decimals++) {
    const double rounded = round (exact * pow (10, decimals)) / pow (10, decimals);
    if (fabs (rounded - exact) <= noise)
      return (float) rounded;
  }
  return exact;
}

/* FALSE if the result is only the nearest that a transform can say. */
static gboolean solve (mat4 parent, mat4 world, const Numbers *old, Numbers *numbers) {
  *numbers = *old;
  const float volume =
      glm_vec3_norm (parent[0]) * glm_vec3_norm (parent[1]) * glm_vec3_norm (parent[2]);
  if (!(fabsf (glm_mat4_det (parent)) > 1e-6F * volume))
    return FALSE;
  mat4 inverse, local;
  glm_mat4_inv (parent, inverse);
  glm_mat4_mul (inverse, world, local);
  const DioPose near = to_pose (old);
  DioPose pose;
  const gboolean exact = dio_pose_from_matrix ((float *) local, &near, &pose);
  float degrees[3];
  dio_rotation_to_degrees (pose.rotation, old->rotate, degrees);
  const float shrink = MAX (glm_vec3_norm (inverse[0]),
                            MAX (glm_vec3_norm (inverse[1]), glm_vec3_norm (inverse[2])));
  const double reach = (glm_vec3_norm (world[3]) + glm_vec3_norm (parent[3])) * shrink;
  if (old->uniform_scale == 0 && glm_vec3_norm (pose.scale) > 0)
    numbers->uniform_scale = 1;
  for (guint i = 0; i < 3; i++) {
    numbers->translate[i] =
        tidy (pose.translation[i], old->translate[i], RELATIVE_NOISE / 4 * reach);
    numbers->rotate[i] = tidy (degrees[i], old->rotate[i], DEGREES_NOISE);
    const float scale =
        numbers->uniform_scale != 0 ? pose.scale[i] / numbers->uniform_scale : old->scale[i];
    numbers->scale[i] = tidy (scale, old->scale[i], RELATIVE_NOISE * fabsf (scale));
  }
  return exact;
}

static gboolean write_number (const DioSubject *subject, const char *member, const char *axis,
                              float old, float number, GError **error) {
  g_autofree char *path = g_strjoin ("/", "Properties", member, axis, NULL);
  g_autoptr (DioValue) value = dio_value_new_float (number);
  return number == old || !isfinite (number) || dio_edit_set (subject, path, value, error);
}

static gboolean write_numbers (const DioPlace *place, DioScope scope, const Numbers *old,
                               const Numbers *numbers, GError **error) {
  DioObject *entity = dio_place_get_object (place);
  DioObject *transform = dio_template_find_component (entity, DIO_TRANSFORM_TYPE);
  if (transform == NULL &&
      (transform = dio_edit_add_component (entity, DIO_TRANSFORM_TYPE, NULL, error)) == NULL)
    return FALSE;
  const DioSubject subject = { transform, place, scope };
  gboolean done = write_number (&subject, "UniformScale", NULL, old->uniform_scale,
                                numbers->uniform_scale, error);
  for (guint i = 0; done && i < 3; i++) {
    const char axis[] = { "xyz"[i], '\0' };
    done = write_number (&subject, "Translate", axis, old->translate[i], numbers->translate[i],
                         error) &&
           write_number (&subject, "Rotate", axis, old->rotate[i], numbers->rotate[i], error) &&
           write_number (&subject, "Scale", axis, old->scale[i], numbers->scale[i], error);
  }
  return done;
}

static gboolean are_same (const Numbers *a, const Numbers *b) {
  return glm_vec3_eqv ((float *) a->translate, (float *) b->translate) &&
         glm_vec3_eqv ((float *) a->rotate, (float *) b->rotate) &&
         glm_vec3_eqv ((float *) a->scale, (float *) b->scale) &&
         a->uniform_scale == b->uniform_scale;
}

gboolean dio_edit_set_world (const DioPlace *place, DioScope scope, const float world[16],
                             GError **error) {
  g_return_val_if_fail (place != NULL, FALSE);
  if (!dio_require_place (place, place->root->role == DIO_ROLE_SCENE, error))
    return FALSE;
  mat4 parent = GLM_MAT4_IDENTITY_INIT, wanted;
  memcpy (wanted, world, sizeof wanted);
  if (place->depth > 0)
    compute_world (place, place->depth - 1, parent);
  const Numbers old = read_numbers (place);
  Numbers numbers;
  const gboolean exact = solve (parent, wanted, &old, &numbers);
  const DioObject *entity = dio_place_get_object (place);
  const DioEdit edit = dio_edit_begin (entity->document, _ ("Place %s"), entity->data->id);
  if (!exact)
    dio_note (entity->document, DIO_PROBLEM_OTHER, entity, "",
              _ ("its pose cannot be kept exactly here, because that would need shear or a scale "
                 "is zero"));
  return dio_edit_end (
      &edit, are_same (&old, &numbers) || write_numbers (place, scope, &old, &numbers, error),
      error);
}
