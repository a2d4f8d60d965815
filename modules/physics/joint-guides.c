#include "joint.h"

static void add_point (DioGuide *guide, const char *property, vec3s point) {
  DioGuideHandle handle = { DIO_GUIDE_MOVE, property };
  memcpy (handle.position, point.raw, sizeof handle.position);
  dio_guide_add_handle (guide, &handle);
}

static vec3s to_world (const DioScene *scene, DioEntity entity, vec3s vector, float w) {
  return glms_mat4_mulv3 (load_matrix (dio_entity_get_world (scene, entity)), vector, w);
}

static void add_limit (DioGuide *guide, const char *property, float value, vec3s anchor,
                       vec3s position, vec3s axis, gboolean slides) {
  DioGuideHandle handle = { slides ? DIO_GUIDE_SLIDE : DIO_GUIDE_TURN, property, .value = value };
  memcpy (handle.position, position.raw, sizeof handle.position);
  memcpy (handle.direction, axis.raw, sizeof handle.direction);
  memcpy (handle.center, anchor.raw, sizeof handle.center);
  dio_guide_add_line (guide, anchor.raw, position.raw);
  dio_guide_add_handle (guide, &handle);
}

void guide_link (DioScene *scene, DioInstance self, const void *data, void *state,
                 DioGuide *guide) {
  const Joint *joint = data;
  const DioEntity entity = dio_instance_get_entity (scene, self);
  const gboolean slides = dio_type_is_a (dio_instance_get_type (scene, self), SLIDER_TYPE_NAME);
  const float size = 60 * dio_guide_get_pixel_size (guide);
  const vec3s anchor = to_world (scene, entity, joint->anchor, 1);
  const vec3s axis = get_direction (to_world (scene, entity, joint->axis, 0));
  const vec3s tail = go_along (anchor, axis, -size), tip = go_along (anchor, axis, size);
  add_point (guide, "Anchor", joint->anchor);
  dio_guide_set_space (guide, NULL);
  dio_guide_add_arrow (guide, tail.raw, tip.raw);
  /* The arm of a hinge points to the entity, where that lies off the axis. */
  vec3s arm = glms_vec3_sub (to_world (scene, entity, GLMS_VEC3_ZERO, 1), anchor);
  arm = go_along (arm, axis, -glms_vec3_dot (arm, axis));
  if (glms_vec3_norm (arm) < size / 100)
    arm = glms_vec3_cross (axis, fabsf (axis.y) < 0.9F ? GLMS_YUP : GLMS_XUP);
  arm = glms_vec3_scale (get_direction (arm), size);
  if (!joint->is_limited) {
    if (!slides)
      dio_guide_add_circle (guide, anchor.raw, axis.raw, size / 2);
    return;
  }
  const float limits[] = { joint->minimum, joint->maximum };
  vec3s ends[2];
  for (guint i = 0; i < 2; i++) {
    ends[i] = slides ? go_along (anchor, axis, limits[i])
                     : glms_vec3_add (anchor, glms_vec3_rotate (arm, glm_rad (limits[i]), axis));
    add_limit (guide, i == 0 ? "Minimum" : "Maximum", limits[i], anchor, ends[i], axis, slides);
  }
  if (!slides)
    dio_guide_add_arc (guide, anchor.raw, axis.raw, ends[0].raw, limits[1] - limits[0]);
}

void guide_spring (DioScene *scene, DioInstance self, const void *data, void *state,
                   DioGuide *guide) {
  const Joint *joint = data;
  const DioEntity entity = dio_instance_get_entity (scene, self);
  const DioEntity other =
      *joint->other != '\0' ? dio_instance_follow_entity (scene, self, joint->other) : entity;
  add_point (guide, "Anchor", joint->anchor);
  if (!DIO_HANDLE_IS_SET (other))
    return;
  dio_guide_set_space (guide, dio_entity_get_world (scene, other));
  add_point (guide, "OtherAnchor", joint->other_anchor);
  const vec3s from = to_world (scene, entity, joint->anchor, 1);
  const vec3s to = to_world (scene, other, joint->other_anchor, 1);
  dio_guide_set_space (guide, NULL);
  dio_guide_add_line (guide, from.raw, to.raw);
}
