#include "viewport/stance.h"

#include "types/numbers-internal.h"

static void get_parent_axes (const DioStance *stance, vec3s axes[3]) {
  for (guint axis = 0; axis < 3; axis++)
    axes[axis] = dio_mat4_get_column (stance->parent, axis);
}

static versors from_degrees (vec3s degrees) {
  versors rotation;
  dio_rotation_from_degrees (degrees.raw, rotation.raw);
  return rotation;
}

void dio_stance_get_axes (const DioStance *stance, vec3s axes[3]) {
  const versors rotation = from_degrees (stance->rotate);
  for (guint axis = 0; axis < 3; axis++)
    axes[axis] = glms_vec3_normalize (
        glms_mat4_mulv3 (stance->parent, glms_quat_rotatev (rotation, dio_vec3_axis (axis)), 0));
  if (!(fabsf (dio_axes_get_volume (axes)) > 1e-4f))
    for (guint axis = 0; axis < 3; axis++)
      axes[axis] = dio_vec3_axis (axis);
}

/* Changes below `step` are rounding errors, and so are the digits below it. */
static void change_number (float *number, double change, double step) {
  if (!(fabs (change) < step))
    *number = dio_float_tidy (*number + change, *number, step / 2);
}

static gboolean translate (DioStance *stance, vec3s way) {
  vec3s axes[3], local;
  if (glms_vec3_eq (way, 0))
    return TRUE;
  get_parent_axes (stance, axes);
  if (!dio_solve_in_axes (axes, way, &local))
    return FALSE;
  for (guint axis = 0; axis < 3; axis++)
    change_number (&stance->translate.raw[axis], local.raw[axis],
                   dio_decimal_step (1e-4 * glms_vec3_norm (way) / glms_vec3_norm (axes[axis])));
  return TRUE;
}

/* A turn about the axis of one of the three angles changes that angle alone. In gimbal lock two
 * axes coincide, and `preferred` decides. */
static gboolean turn_one_angle (DioStance *stance, vec3s axis, float degrees, guint preferred) {
  for (guint i = 0; i < 3; i++) {
    const guint angle = (preferred + i) % 3;
    vec3s outer = stance->rotate;
    for (guint inner = 0; inner <= angle; inner++)
      outer.raw[inner] = 0;
    const vec3s gimbal = glms_quat_rotatev (from_degrees (outer), dio_vec3_axis (angle));
    if (glms_vec3_norm (glms_vec3_cross (gimbal, axis)) < 1e-4f) {
      change_number (&stance->rotate.raw[angle],
                     glms_vec3_dot (gimbal, axis) < 0 ? -degrees : degrees, 1e-4);
      return TRUE;
    }
  }
  return FALSE;
}

/* The turn is made in the parent's space, so that an unevenly scaled parent needs no shear. */
static gboolean rotate (DioStance *stance, const DioGizmoDrag *drag) {
  vec3s axes[3], axis;
  if (drag->degrees == 0)
    return TRUE;
  get_parent_axes (stance, axes);
  if (!dio_solve_in_axes (axes, drag->normal, &axis))
    return FALSE;
  axis = glms_vec3_normalize (axis);
  const float degrees = dio_axes_get_volume (axes) < 0 ? -drag->degrees : drag->degrees;
  if (turn_one_angle (stance, axis, degrees, dio_grip_get_axis (drag->grip)))
    return TRUE;
  const versors rotation =
      glms_quat_mul (glms_quatv (glm_rad (degrees), axis), from_degrees (stance->rotate));
  vec3s angles;
  dio_rotation_to_degrees (rotation.raw, stance->rotate.raw, angles.raw);
  for (guint i = 0; i < 3; i++)
    change_number (&stance->rotate.raw[i], (double) angles.raw[i] - stance->rotate.raw[i], 1e-3);
  return TRUE;
}

static void multiply_number (float *number, double factor) {
  const double product = *number * factor;
  if (fabs (factor - 1) > 1e-4)
    *number = dio_float_tidy (product, *number, dio_decimal_step (fabs (product) * 1e-5) / 2);
}

/* An entity that is turned against the gizmo cannot shear, so each of its own axes takes the length
 * that the drag would give it. */
static void scale (DioStance *stance, const DioGizmoDrag *drag) {
  if (drag->grip == DIO_GRIP_VIEW) {
    multiply_number (&stance->uniform_scale, drag->factors.x);
    return;
  }
  vec3s axes[3];
  dio_stance_get_axes (stance, axes);
  for (guint axis = 0; axis < 3; axis++) {
    const vec3s stretched = dio_gizmo_drag_stretch (drag, axes[axis]);
    multiply_number (&stance->scale.raw[axis],
                     copysignf (glms_vec3_norm (stretched), glms_vec3_dot (stretched, axes[axis])));
  }
}

gboolean dio_stance_follow (DioStance *stance, const DioGizmoDrag *drag) {
  DioStance next = *stance;
  if (!translate (&next, dio_gizmo_drag_displace (drag, stance->position)))
    return FALSE;
  if (drag->gizmo.tool == DIO_TOOL_ROTATE && !rotate (&next, drag))
    return FALSE;
  if (drag->gizmo.tool == DIO_TOOL_SCALE)
    scale (&next, drag);
  if (!dio_vec3_is_finite (next.translate) || !dio_vec3_is_finite (next.rotate) ||
      !dio_vec3_is_finite (next.scale) || !isfinite (next.uniform_scale))
    return FALSE;
  *stance = next;
  return TRUE;
}

gboolean dio_stance_shift (DioStance *stance, vec3s way) {
  const DioGizmoDrag drag = {
    .gizmo = { DIO_TOOL_MOVE, .axes = { dio_vec3_axis (0), dio_vec3_axis (1), dio_vec3_axis (2) } },
    .offset = way,
  };
  return dio_stance_follow (stance, &drag);
}
