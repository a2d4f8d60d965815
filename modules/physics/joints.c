/* Keeps each joint tied to the things at its ends, and lets the springs pull. */
#include "joint.h"

void joint_release (DioScene *scene, JointState *state) {
  g_clear_pointer (&state->link, link_free);
  if (state->post != NULL)
    thing_drop (world_peek (scene), g_steal_pointer (&state->post));
  state->ends[0] = state->ends[1] = NULL;
  state->is_measured = FALSE;
}

static Thing *find_other (World *world, JointState *state, DioEntity entity) {
  Thing *thing = world_find (world, entity);
  if (state->post != NULL && (thing != NULL || !DIO_HANDLE_EQUAL (state->post->entity, entity)))
    thing_drop (world, g_steal_pointer (&state->post));
  if (thing != NULL)
    return thing;
  if (state->post == NULL)
    state->post = thing_new (world, SOLID_STANDING, entity, (DioInstance){ 0 });
  if (state->post->solid == NULL) {
    const Stance stance = stance_read (world->scene, entity);
    g_autoptr (Shape) shape = shape_new_empty ();
    g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (Part));
    g_array_append_vals (parts, &(Part){ shape, FRAME_IDENTITY }, 1);
    thing_take (world, state->post, &stance, parts,
                &(Matter){ .ignored = G_MAXUINT64, .is_ghost = TRUE });
  }
  return state->post->solid != NULL ? state->post : NULL;
}

/* Of a point and an axis of an entity, in the frame of the thing that the entity belongs to. */
static Frame locate (const World *world, const Thing *thing, DioEntity entity, vec3s point,
                     vec3s axis) {
  const DioScene *scene = world->scene;
  const mat4s matrix = glms_mat4_mul (stance_read (scene, thing->entity).stretch,
                                      get_matrix_to (scene, entity, thing->entity));
  const vec3s along = get_direction (glms_mat4_mulv3 (matrix, get_direction (axis), 0));
  Frame frame = { .position = shorten (glms_mat4_mulv3 (matrix, point, 1), MOST_SIZE) };
  /* Halfway between X and the axis, or a half turn where they are opposed. */
  frame.rotation = along.x > -0.99999F
                       ? glms_quat_normalize (glms_quat_init (0, -along.z, along.y, 1 + along.x))
                       : glms_quat_init (0, 1, 0, 0);
  return frame;
}

static vec3s get_end (const JointState *state, guint side) {
  const Frame frame = solid_get_frame (state->ends[side]->solid);
  return frame_apply (&frame, state->frames[side].position);
}

static void measure (const World *world, DioEntity entity, DioEntity other, const Joint *joint,
                     gboolean is_spring, JointState *state) {
  state->frames[0] = locate (world, state->ends[0], entity, joint->anchor, joint->axis);
  if (is_spring && *joint->other != '\0') {
    state->frames[1] = locate (world, state->ends[1], other, joint->other_anchor, joint->axis);
  } else {
    const Frame own = locate (world, state->ends[0], entity,
                              is_spring ? joint->other_anchor : joint->anchor, joint->axis);
    const Frame from = solid_get_frame (state->ends[0]->solid);
    const Frame to = solid_get_frame (state->ends[1]->solid);
    const Frame in_world = frame_multiply (&from, &own), back = frame_invert (&to);
    state->frames[1] = frame_multiply (&back, &in_world);
  }
  state->first_length = glms_vec3_distance (get_end (state, 0), get_end (state, 1));
  state->is_measured = TRUE;
  state->other = state->ends[1]->entity;
  state->anchor = joint->anchor;
  state->axis = joint->axis;
  state->other_anchor = joint->other_anchor;
  g_clear_pointer (&state->link, link_free);
}

static gboolean is_same_freedom (const Freedom *a, const Freedom *b) {
  return a->is_limited == b->is_limited && a->minimum == b->minimum && a->maximum == b->maximum &&
         a->motor_speed == b->motor_speed && a->motor_force == b->motor_force;
}

static void tie (const Joint *joint, gboolean slides, JointState *state) {
  if (state->shape_ids[0] != state->ends[0]->shape_id ||
      state->shape_ids[1] != state->ends[1]->shape_id || state->collides != joint->collides)
    g_clear_pointer (&state->link, link_free);
  const gboolean is_new = state->link == NULL;
  if (is_new)
    state->link = link_new (state->ends[0]->solid, &state->frames[0], state->ends[1]->solid,
                            &state->frames[1], slides, joint->collides);
  const float unit = slides ? 1 : GLM_PIf / 180;
  const Freedom freedom = { joint->is_limited, MIN (joint->minimum, joint->maximum) * unit,
                            MAX (joint->minimum, joint->maximum) * unit,
                            CLAMP (joint->motor_speed * unit, -2 * MOST_SPEED, 2 * MOST_SPEED),
                            joint->motor_force };
  /* A slow motor must not fall asleep. */
  if (is_new || !is_same_freedom (&freedom, &state->freedom) ||
      (freedom.motor_force > 0 && freedom.motor_speed != 0))
    link_set_freedom (state->link, &freedom);
  state->freedom = freedom;
  state->collides = joint->collides;
  for (guint side = 0; side < 2; side++)
    state->shape_ids[side] = state->ends[side]->shape_id;
}

static void follow_joint (const DioSpan *span, guint row, gpointer data) {
  World *world = data;
  DioScene *scene = world->scene;
  const DioInstance self = span->instances[row];
  const Joint *joint = span->properties[row];
  JointState *state = get_row_state (span, row);
  const gboolean is_spring = dio_type_is_a (span->type, SPRING_TYPE_NAME);
  const DioEntity other = *joint->other != '\0'
                              ? dio_instance_follow_entity (scene, self, joint->other)
                              : dio_scene_get_root (scene);
  Thing *own = world_find (world, span->entities[row]);
  const gboolean has_axis = is_spring || !glms_vec3_eq (joint->axis, 0);
  const gboolean falls = own != NULL && own->kind == SOLID_FALLING &&
                         DIO_HANDLE_EQUAL (own->entity, span->entities[row]);
  Thing *far = falls && has_axis && dio_entity_is_active (scene, other)
                   ? find_other (world, state, other)
                   : NULL;
  if (far == NULL || far == own) {
    complain (scene, self,
              !has_axis     ? COMPLAINT_NO_AXIS
              : far != NULL ? COMPLAINT_OWN_END
                            : COMPLAINT_NONE);
    joint_release (scene, state);
    return;
  }
  state->ends[0] = own;
  state->ends[1] = far;
  if (!state->is_measured || !DIO_HANDLE_EQUAL (state->other, far->entity) ||
      !glms_vec3_eqv (state->anchor, joint->anchor) || !glms_vec3_eqv (state->axis, joint->axis) ||
      !glms_vec3_eqv (state->other_anchor, joint->other_anchor))
    measure (world, span->entities[row], other, joint, is_spring, state);
  if (!is_spring)
    tie (joint, dio_type_is_a (span->type, SLIDER_TYPE_NAME), state);
}

void joints_follow (World *world) {
  for_each_instance (world->scene, JOINT_TYPE_NAME, follow_joint, world);
}

typedef struct {
  DioScene *scene;
  float seconds;
} Pull;

static void pull (const DioSpan *span, guint row, gpointer data) {
  const Pull *step = data;
  const Joint *joint = span->properties[row];
  const JointState *state = get_row_state (span, row);
  if (state->ends[0] == NULL)
    return;
  Solid *own = state->ends[0]->solid, *other = state->ends[1]->solid;
  const vec3s from = get_end (state, 0), to = get_end (state, 1);
  const vec3s along = get_direction (glms_vec3_sub (to, from));
  const float stretch =
      glms_vec3_distance (from, to) - (joint->keeps_length ? state->first_length : joint->length);
  const float speed = glms_vec3_dot (
      glms_vec3_sub (solid_get_velocity (other, &to), solid_get_velocity (own, &from)), along);
  /* More than this would overshoot within a step, and the swinging would grow. */
  const float yield = solid_get_yield (own, from, along) + solid_get_yield (other, to, along);
  const float most_damping = 0.5F / (yield * step->seconds), most = most_damping / step->seconds;
  if (joint->stiffness > most)
    complain (step->scene, span->instances[row], COMPLAINT_TOO_STIFF);
  const float force =
      MIN (joint->stiffness, most) * stretch + MIN (joint->damping, most_damping) * speed;
  solid_push (own, glms_vec3_scale (along, force * step->seconds), &from);
  solid_push (other, glms_vec3_scale (along, -force * step->seconds), &to);
}

void springs_pull (World *world, double seconds) {
  for_each_instance (world->scene, SPRING_TYPE_NAME, pull,
                     &(Pull){ world->scene, (float) seconds });
}
