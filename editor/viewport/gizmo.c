#include "viewport/gizmo.h"

#define REACH 7.0f /* Pixels by which the pointer may miss a line. */
#define CENTRE_RADIUS 9.0f

gboolean dio_grip_is_plane (DioGrip grip) {
  return grip == DIO_GRIP_XY || grip == DIO_GRIP_XZ || grip == DIO_GRIP_YZ;
}

guint dio_grip_get_axis (DioGrip grip) {
  return (guint) g_bit_nth_lsf (dio_grip_is_plane (grip) ? DIO_GRIP_VIEW ^ grip : grip, -1);
}

typedef struct {
  const DioGizmo *gizmo;
  const DioView *view;
  DioGizmoLayout *layout;
  vec2s centre;
  vec3s sight;
  float size; /* Of an axis, in the world. */
} Builder;

static DioGripShape *add_shape (Builder *builder, DioGrip grip, gboolean filled) {
  DioGripShape *shape = &builder->layout->shapes[builder->layout->length++];
  shape->grip = grip;
  shape->filled = filled;
  shape->length = 0;
  return shape;
}

/* Adds the point at `a` × `u` + `b` × `v`, in units of the gizmo's size. */
static void add_point (const Builder *builder, DioGripShape *shape, vec3s u, float a, vec3s v,
                       float b) {
  const vec3s point = dio_vec3_along (dio_vec3_along (builder->gizmo->origin, u, a * builder->size),
                                      v, b * builder->size);
  vec2s *pixel = &shape->points[shape->length++];
  if (!dio_screen_project (builder->view, point, pixel))
    *pixel = builder->centre;
}

static void add_circle (Builder *builder, float radius, gboolean filled) {
  DioGripShape *shape = add_shape (builder, DIO_GRIP_VIEW, filled);
  for (guint i = 0; i <= DIO_RING_SEGMENTS; i++) {
    const float angle = 2 * GLM_PIf * (i % DIO_RING_SEGMENTS) / DIO_RING_SEGMENTS;
    shape->points[shape->length++] = DIO_VEC2 (builder->centre.x + radius * cosf (angle),
                                               builder->centre.y + radius * sinf (angle));
  }
}

static void add_axis (Builder *builder, guint axis) {
  const vec3s direction = builder->gizmo->axes[axis];
  if (fabsf (glms_vec3_dot (glms_vec3_normalize (direction), builder->sight)) > 0.97f)
    return;
  DioGripShape *shape = add_shape (builder, 1 << axis, FALSE);
  add_point (builder, shape, direction, 0.18f, direction, 0);
  add_point (builder, shape, direction, 1, direction, 0);
}

static void add_plane (Builder *builder, guint axis) {
  static const float corners[][2] = {
    { 0.28f, 0.28f }, { 0.52f, 0.28f }, { 0.52f, 0.52f }, { 0.28f, 0.52f }, { 0.28f, 0.28f }
  };
  const vec3s u = builder->gizmo->axes[(axis + 1) % 3], v = builder->gizmo->axes[(axis + 2) % 3];
  if (fabsf (glms_vec3_dot (glms_vec3_cross (u, v), builder->sight)) < 0.2f)
    return;
  DioGripShape *shape = add_shape (builder, DIO_GRIP_VIEW ^ (1 << axis), TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    add_point (builder, shape, u, corners[i][0], v, corners[i][1]);
}

/* The half that is nearer to the eye, so that three rings do not tangle; or all of a ring that
 * faces it. */
static void add_ring (Builder *builder, guint axis) {
  const vec3s normal = builder->gizmo->axes[axis];
  const float facing = glms_vec3_dot (normal, builder->sight);
  const gboolean whole = fabsf (facing) > 0.95f;
  vec3s near, side;
  if (whole) {
    dio_vec3_span_plane (normal, &near, &side);
  } else {
    near = glms_vec3_normalize (glms_vec3_sub (glms_vec3_scale (normal, facing), builder->sight));
    side = glms_vec3_cross (normal, near);
  }
  DioGripShape *shape = add_shape (builder, 1 << axis, FALSE);
  for (guint i = 0; i <= DIO_RING_SEGMENTS; i++) {
    const float angle = ((float) i / DIO_RING_SEGMENTS - 0.5f) * GLM_PIf * (whole ? 2 : 1);
    add_point (builder, shape, near, DIO_INNER_RING * cosf (angle), side,
               DIO_INNER_RING * sinf (angle));
  }
}

void dio_gizmo_lay_out (const DioGizmo *gizmo, const DioView *view, DioGizmoLayout *layout) {
  Builder builder = { .gizmo = gizmo,
                      .view = view,
                      .layout = layout,
                      .sight = dio_screen_get_sight (view, gizmo->origin),
                      .size = DIO_GIZMO_SIZE * dio_view_get_pixel_size (view, gizmo->origin.raw) };
  layout->length = 0;
  if (gizmo->tool == DIO_TOOL_SELECT ||
      !dio_screen_project (view, gizmo->origin, &builder.centre) ||
      glms_vec2_norm (builder.centre) > 2 * (view->width + view->height))
    return;
  if (gizmo->tool == DIO_TOOL_ROTATE) {
    add_circle (&builder, DIO_GIZMO_SIZE * DIO_OUTER_RING, FALSE);
    for (guint axis = 0; axis < 3; axis++)
      add_ring (&builder, axis);
    return;
  }
  for (guint axis = 0; axis < 3; axis++)
    add_plane (&builder, axis);
  for (guint axis = 0; axis < 3; axis++)
    add_axis (&builder, axis);
  add_circle (&builder, CENTRE_RADIUS, TRUE);
}

DioGrip dio_gizmo_find_grip (const DioGizmo *gizmo, const DioView *view, vec2s pointer) {
  DioGizmoLayout layout;
  dio_gizmo_lay_out (gizmo, view, &layout);
  DioGrip found = DIO_GRIP_NONE;
  float nearest = REACH;
  for (guint i = 0; i < layout.length; i++) {
    const DioGripShape *shape = &layout.shapes[i];
    float distance = dio_distance_to_path (pointer, shape->points, shape->length);
    /* A line that crosses a plane wins only where the pointer is right on it. */
    if (shape->filled)
      distance = 3 + (dio_convex_contains (shape->points, shape->length, pointer) ? 0 : distance);
    if (distance <= nearest) {
      nearest = distance;
      found = shape->grip;
    }
  }
  return found;
}
