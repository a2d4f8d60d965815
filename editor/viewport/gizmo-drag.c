/* What a drag of a gizmo's grip amounts to. */
#include "viewport/gizmo.h"

/* Below this, a ring is seen too nearly edge-on to follow the pointer around it. */
#define MIN_RING_FACING 0.2f

static float get_pixel_size (const DioGizmoDrag *drag) {
  return dio_view_get_pixel_size (&drag->view, drag->gizmo.origin.raw);
}

static float get_ring_facing (const DioGizmoDrag *drag) {
  return glms_vec3_dot (drag->normal, dio_screen_get_sight (&drag->view, drag->gizmo.origin));
}

/* The way on screen from the origin to a point one gizmo's size along `direction`. */
static vec2s project_direction (const DioGizmoDrag *drag, vec3s direction, vec2s *centre) {
  const float size = DIO_GIZMO_SIZE * get_pixel_size (drag);
  vec2s tip;
  dio_screen_project (&drag->view, drag->gizmo.origin, centre);
  dio_screen_project (&drag->view, dio_vec3_along (drag->gizmo.origin, direction, size), &tip);
  return glms_vec2_sub (tip, *centre);
}

/* How far the pointer went along `direction`, in units of the gizmo's size. */
static float measure_along (const DioGizmoDrag *drag, vec3s direction, vec2s pointer) {
  vec2s centre;
  const vec2s way = project_direction (drag, direction, &centre);
  return glms_vec2_dot (glms_vec2_sub (pointer, drag->start), way) / MAX (glms_vec2_norm2 (way), 1);
}

/* The direction from the origin to the pointer in the ring's plane. The intersection is not divided
 * out, so this goes on smoothly beyond the plane's horizon. */
static vec3s find_spoke (const DioGizmoDrag *drag, vec2s pointer) {
  const DioLine ray = dio_screen_get_ray (&drag->view, pointer);
  const vec3s from = glms_vec3_sub (ray.origin, drag->gizmo.origin);
  const vec3s spoke =
      dio_vec3_along (glms_vec3_scale (from, glms_vec3_dot (ray.direction, drag->normal)),
                      ray.direction, -glms_vec3_dot (from, drag->normal));
  return glms_vec3_normalize (glms_vec3_scale (spoke, get_ring_facing (drag) < 0 ? -1 : 1));
}

void dio_gizmo_drag_begin (DioGizmoDrag *drag, const DioGizmo *gizmo, const DioView *view,
                           DioGrip grip, vec2s pointer) {
  const vec3s to_eye = glms_vec3_negate (dio_screen_get_sight (view, gizmo->origin));
  *drag = (DioGizmoDrag){
    .gizmo = *gizmo,
    .view = *view,
    .grip = grip,
    .start = pointer,
    .factors = DIO_VEC3 (1, 1, 1),
    .normal = grip == DIO_GRIP_VIEW ? to_eye : gizmo->axes[dio_grip_get_axis (grip)],
  };
  if (fabsf (get_ring_facing (drag)) >= MIN_RING_FACING)
    drag->spoke = find_spoke (drag, pointer);
  else
    drag->spoke =
        glms_vec3_normalize (dio_vec3_along (to_eye, drag->normal, get_ring_facing (drag)));
}

/* Where the pointer is on the grip's line or plane, in the gizmo's axes. */
static gboolean locate (const DioGizmoDrag *drag, vec2s pointer, vec3s *position) {
  const DioGizmo *gizmo = &drag->gizmo;
  const guint axis = dio_grip_get_axis (drag->grip);
  if (drag->grip == DIO_GRIP_VIEW || dio_grip_is_plane (drag->grip)) {
    const vec3s normal = drag->grip == DIO_GRIP_VIEW
                             ? dio_screen_get_forward (&drag->view)
                             : glms_vec3_normalize (glms_vec3_cross (gizmo->axes[(axis + 1) % 3],
                                                                     gizmo->axes[(axis + 2) % 3]));
    vec3s hit;
    return dio_ray_meet_plane (dio_screen_get_ray (&drag->view, pointer), gizmo->origin, normal,
                               &hit) &&
           dio_solve_in_axes (gizmo->axes, glms_vec3_sub (hit, gizmo->origin), position);
  }
  /* Only movement along the axis on screen counts, however far the pointer strays from it. */
  vec2s centre;
  const vec2s way = glms_vec2_normalize (project_direction (drag, gizmo->axes[axis], &centre));
  const vec2s on_axis = glms_vec2_add (
      centre, glms_vec2_scale (way, glms_vec2_dot (glms_vec2_sub (pointer, centre), way)));
  *position = glms_vec3_zero ();
  return dio_ray_approach_line (dio_screen_get_ray (&drag->view, on_axis),
                                (DioLine){ gizmo->origin, gizmo->axes[axis] },
                                &position->raw[axis]);
}

static void update_move (DioGizmoDrag *drag, vec2s pointer, double snap) {
  vec3s from, to;
  if (!locate (drag, drag->start, &from) || !locate (drag, pointer, &to))
    return;
  /* Digits finer than a pixel would be noise in the file. */
  const double step = snap > 0 ? snap : dio_decimal_step (get_pixel_size (drag));
  vec3s start = glms_vec3_zero ();
  if (snap > 0)
    dio_solve_in_axes (drag->gizmo.axes, glms_vec3_add (drag->gizmo.origin, drag->gizmo.lead),
                       &start);
  for (guint axis = 0; axis < 3; axis++) {
    const double at = start.raw[axis];
    const double offset = dio_round_to_step (at + to.raw[axis] - from.raw[axis], step) - at;
    /* What is on the grid but for rounding stays as it is. */
    if (drag->grip & (1 << axis))
      drag->offset.raw[axis] = fabs (offset) > 3e-7 * (fabs (at) + step) ? offset : 0;
  }
}

void dio_gizmo_drag_go (DioGizmoDrag *drag, vec3s way) {
  vec3s offset;
  if (!dio_solve_in_axes (drag->gizmo.axes, way, &offset))
    return;
  for (guint axis = 0; axis < 3; axis++)
    if (drag->grip & (1 << axis))
      drag->offset.raw[axis] = offset.raw[axis];
}

static void update_rotate (DioGizmoDrag *drag, vec2s pointer, double snap) {
  const vec3s tangent = glms_vec3_cross (drag->normal, drag->spoke);
  float radians;
  if (fabsf (get_ring_facing (drag)) < MIN_RING_FACING) {
    radians = measure_along (drag, tangent, pointer);
  } else {
    const vec3s spoke = find_spoke (drag, pointer);
    const float angle = atan2f (glms_vec3_dot (spoke, tangent), glms_vec3_dot (spoke, drag->spoke));
    radians = drag->radians + remainderf (angle - drag->radians, 2 * GLM_PIf);
  }
  if (!isfinite (radians))
    return;
  drag->radians = radians;
  drag->degrees = dio_round_to_step (glm_deg (radians), snap > 0 ? snap : 0.1);
}

static void update_scale (DioGizmoDrag *drag, vec2s pointer, double snap) {
  float factor;
  if (drag->grip == DIO_GRIP_VIEW) {
    const vec2s way = glms_vec2_sub (pointer, drag->start);
    factor = exp2f (glm_clamp ((way.x - way.y) / DIO_GIZMO_SIZE, -20, 20));
  } else {
    vec3s direction = glms_vec3_zero ();
    for (guint axis = 0; axis < 3; axis++)
      if (drag->grip & (1 << axis))
        direction = glms_vec3_add (direction, drag->gizmo.axes[axis]);
    factor = 1 + measure_along (drag, glms_vec3_normalize (direction), pointer);
  }
  const double step = snap > 0 ? snap : 0.01;
  const double rounded = 1 + dio_round_to_step (factor - 1, step);
  if (!isfinite (rounded))
    return;
  /* No later drag could bring a scale of zero back. */
  factor = fabs (rounded) < 1e-6 ? copysign (step, factor) : rounded;
  for (guint axis = 0; axis < 3; axis++)
    if (drag->grip & (1 << axis))
      drag->factors.raw[axis] = factor;
}

void dio_gizmo_drag_update (DioGizmoDrag *drag, vec2s pointer, double snap) {
  if (drag->gizmo.tool == DIO_TOOL_MOVE)
    update_move (drag, pointer, snap);
  else if (drag->gizmo.tool == DIO_TOOL_ROTATE)
    update_rotate (drag, pointer, snap);
  else
    update_scale (drag, pointer, snap);
}

static vec3s combine_axes (const DioGizmo *gizmo, vec3s weights) {
  vec3s sum = glms_vec3_zero ();
  for (guint axis = 0; axis < 3; axis++)
    sum = dio_vec3_along (sum, gizmo->axes[axis], weights.raw[axis]);
  return sum;
}

vec3s dio_gizmo_drag_stretch (const DioGizmoDrag *drag, vec3s vector) {
  vec3s weights;
  if (!dio_solve_in_axes (drag->gizmo.axes, vector, &weights))
    return vector;
  weights = glms_vec3_mul (weights, glms_vec3_subs (drag->factors, 1));
  return glms_vec3_add (vector, combine_axes (&drag->gizmo, weights));
}

vec3s dio_gizmo_drag_displace (const DioGizmoDrag *drag, vec3s point) {
  if (drag->gizmo.tool == DIO_TOOL_MOVE)
    return combine_axes (&drag->gizmo, drag->offset);
  const vec3s arm = glms_vec3_sub (point, drag->gizmo.origin);
  if (drag->gizmo.tool == DIO_TOOL_SCALE)
    return glms_vec3_sub (dio_gizmo_drag_stretch (drag, arm), arm);
  const vec3s moved = glms_vec3_sub (
      glms_vec3_rotate (arm, glm_rad (remainderf (drag->degrees, 360)), drag->normal), arm);
  /* A point on the axis stays exactly where it is. */
  return glms_vec3_norm (moved) > 1e-5f * glms_vec3_norm (arm) ? moved : glms_vec3_zero ();
}
