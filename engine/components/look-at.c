/* dio::LookAtComponent: in play, keeps its entity's -Z, where cameras and lights face, on another.
 */
#include "components/stock-private.h"

#include <cglm/cglm.h>

typedef struct {
  const char *target;
  float up[3];
} LookAt;

static const DioProperty properties[] = {
  { .name = "Target",
    .label = N_ ("Target"),
    .blurb = N_ ("The entity to face"),
    DIO_LIVE_LINK (DIO_KIND_ENTITY, 0),
    .offset = offsetof (LookAt, target) },
  { .name = "Up",
    .label = N_ ("Up"),
    .blurb = N_ ("The direction in the world that its top stays closest to"),
    DIO_VECTOR3 (0, 1, 0),
    .flags = DIO_PROPERTY_ADVANCED | DIO_PROPERTY_LIVE,
    .offset = offsetof (LookAt, up) },
  { 0 },
};

/* FALSE for a vector without a direction, also one that is not finite. */
static gboolean normalize (vec3 vector) {
  const float length = glm_vec3_norm (vector);
  if (!(length > 1e-6F) || !isfinite (length))
    return FALSE;
  glm_vec3_divs (vector, length, vector);
  return TRUE;
}

/* In the parent's space, so that the aim is true under a scaled or mirrored parent too. */
static void aim (DioScene *scene, DioEntity entity, DioEntity target, const float world_up[3]) {
  mat4 parent, to_parent, target_world;
  dio_entity_compute_world (scene, dio_entity_get_parent (scene, entity), (float *) parent);
  dio_entity_compute_world (scene, target, (float *) target_world);
  glm_mat4_inv (parent, to_parent);

  DioPose pose = dio_entity_get_pose (scene, entity);
  vec3 goal, up = { world_up[0], world_up[1], world_up[2] };
  glm_mat4_mulv3 (to_parent, target_world[3], 1, goal);
  glm_mat4_mulv3 (to_parent, up, 0, up);
  mat3 axes;
  glm_vec3_sub (pose.translation, goal, axes[2]);
  if (!normalize (axes[2]))
    return;
  normalize (up);
  glm_vec3_cross (up, axes[2], axes[0]);
  if (!normalize (axes[0])) {
    /* Straight above or below, where any right hand will do. */
    glm_vec3_cross (fabsf (axes[2][2]) < 0.9F ? (vec3){ 0, 0, -1 } : (vec3){ 0, 1, 0 }, axes[2],
                    axes[0]);
    normalize (axes[0]);
  }
  glm_vec3_cross (axes[2], axes[0], axes[1]);
  versor rotation;
  glm_mat3_quat (axes, rotation);
  dio_entity_set_rotation (scene, entity, DIO_SPACE_LOCAL, rotation);
}

/* Late, so that it sees where the target has got to in this frame. */
static void late_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const LookAt *look_at = span->properties[i];
    const DioEntity target =
        dio_instance_follow_entity (scene, span->instances[i], look_at->target);
    if (DIO_HANDLE_IS_SET (target) && !DIO_HANDLE_EQUAL (target, span->entities[i]))
      aim (scene, span->entities[i], target, look_at->up);
  }
}

const DioType dio_look_at_type = {
  .name = "dio::LookAtComponent",
  .label = N_ ("Look At"),
  .blurb = N_ ("Keeps the entity facing another while the scene plays"),
  .category = N_ ("Motion"),
  .icon = "dio-look-at-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (LookAt),
  .requires = DIO_NEEDS_TRANSFORM,
  .after = DIO_NAMES ("dio::FollowCameraComponent"),
  .late_update = late_update,
};
