/* Hinges, sliders and springs. Each holds its entity's body to another entity, or to the world. */
#include "world.h"

#define SPRING_TYPE_NAME "dio::SpringComponent"
#define SLIDER_TYPE_NAME "dio::SliderComponent"

/* Each type describes some of these. */
typedef struct {
  const char *other;
  vec3s anchor, axis, other_anchor;
  gboolean is_limited, collides;
  float minimum, maximum, motor_speed, motor_force;
  gboolean keeps_length;
  float length, stiffness, damping;
} Joint;

typedef struct {
  Complaints complaints;
  /* Where its ends lie in the frames of their things, and what that was worked out from. */
  gboolean is_measured;
  Frame frames[2];
  float first_length;
  DioEntity other;
  vec3s anchor, axis, other_anchor;

  Thing *post;    /* Stands for an entity that has no thing. */
  Thing *ends[2]; /* For this frame. NULL while it holds nothing. */
  Link *link;     /* With what it was made from: */
  guint32 shape_ids[2];
  gboolean collides;
  Freedom freedom;
} State;

static const DioProperty joint_properties[] = {
  { .name = "Other",
    .label = N_ ("Other Entity"),
    .blurb = N_ ("The entity that it hangs from. Without one, the world"),
    ENTITY_LINK,
    .offset = offsetof (Joint, other) },
  { .name = "Anchor",
    .label = N_ ("Anchor"),
    .blurb = N_ ("Where it holds its own entity, along that one’s axes"),
    LIVE_VECTOR (0, 0, 0),
    .offset = offsetof (Joint, anchor) },
  { 0 },
};

#define LIMITED_PROPERTY                                                                           \
  {                                                                                                \
    .name = "Limited", .label = N_ ("Limited"),                                                    \
    .blurb = N_ ("Whether it stops at its minimum and maximum"), SWITCH (FALSE),                   \
    .offset = offsetof (Joint, is_limited)                                                         \
  }
#define LIMIT(key, member, usual, drag, most)                                                      \
  .name = (key), .blurb = N_ ("How far it can go from where it starts"),                           \
  AMOUNT (usual, drag, most), .minimum = -(most), .offset = offsetof (Joint, member)
#define MOTOR_SPEED(drag)                                                                          \
  .name = "MotorSpeed", .label = N_ ("Motor Speed"),                                               \
  .blurb = N_ ("How fast its motor tries to go. With 0 it is a brake"), ANY_NUMBER (0, drag),      \
  .offset = offsetof (Joint, motor_speed)
#define MOTOR_FORCE                                                                                \
  .name = "MotorForce", .label = N_ ("Motor Force"),                                               \
  .blurb = N_ ("How strong its motor is. With 0 it has none"), AMOUNT (0, 0.2, 1e9),               \
  .offset = offsetof (Joint, motor_force)
#define COLLIDES_PROPERTY                                                                          \
  {                                                                                                \
    .name = "Collide", .label = N_ ("Collide"),                                                    \
    .blurb = N_ ("Whether the two that it joins still collide"), SWITCH (FALSE),                   \
    .offset = offsetof (Joint, collides)                                                           \
  }

static const DioProperty hinge_properties[] = {
  { .name = "Axis",
    .label = N_ ("Axis"),
    .blurb = N_ ("What it turns about, in its own axes"),
    LIVE_VECTOR (0, 1, 0),
    .offset = offsetof (Joint, axis) },
  LIMITED_PROPERTY,
  { LIMIT ("Minimum", minimum, -90, 0.5, 179), .label = N_ ("Minimum"), .unit = "°" },
  { LIMIT ("Maximum", maximum, 90, 0.5, 179), .label = N_ ("Maximum"), .unit = "°" },
  { MOTOR_SPEED (1), .unit = "°/s" },
  { MOTOR_FORCE, .unit = "N·m" },
  COLLIDES_PROPERTY,
  { 0 },
};

static const DioProperty slider_properties[] = {
  { .name = "Axis",
    .label = N_ ("Axis"),
    .blurb = N_ ("What it slides along, in its own axes"),
    LIVE_VECTOR (1, 0, 0),
    .offset = offsetof (Joint, axis) },
  LIMITED_PROPERTY,
  { LIMIT ("Minimum", minimum, -1, 0.01, MOST_SIZE), .label = N_ ("Minimum") },
  { LIMIT ("Maximum", maximum, 1, 0.01, MOST_SIZE), .label = N_ ("Maximum") },
  { MOTOR_SPEED (0.01) },
  { MOTOR_FORCE, .unit = "N" },
  COLLIDES_PROPERTY,
  { 0 },
};

static const DioProperty spring_properties[] = {
  { .name = "OtherAnchor",
    .label = N_ ("Other Anchor"),
    .blurb = N_ ("Where it holds the other entity. Without one, this counts from where it starts"),
    LIVE_VECTOR (0, 0, 0),
    .offset = offsetof (Joint, other_anchor) },
  { .name = "Stiffness",
    .label = N_ ("Stiffness"),
    .blurb = N_ ("Its force for each unit by which it is stretched"),
    AMOUNT (50, 0.5, 1e9),
    .unit = "N/m",
    .offset = offsetof (Joint, stiffness) },
  { .name = "Damping",
    .label = N_ ("Damping"),
    .blurb = N_ ("How quickly it stops swinging"),
    AMOUNT (1, 0.02, 1e9),
    .offset = offsetof (Joint, damping) },
  { .name = "KeepLength",
    .label = N_ ("Keep Length"),
    .blurb = N_ ("Whether it is at rest as it starts, whatever its Length"),
    SWITCH (TRUE),
    .offset = offsetof (Joint, keeps_length) },
  { .name = "Length",
    .label = N_ ("Length"),
    .blurb = N_ ("The length at which it is at rest"),
    AMOUNT (1, 0.01, MOST_SIZE),
    .offset = offsetof (Joint, length) },
  { 0 },
};

static void release (DioScene *scene, DioInstance self, const void *data, void *memory) {
  State *state = memory;
  g_clear_pointer (&state->link, link_free);
  if (state->post != NULL)
    thing_drop (world_peek (scene), g_steal_pointer (&state->post));
  state->ends[0] = state->ends[1] = NULL;
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *state,
                     gboolean active) {
  release (scene, self, data, state);
  ((State *) state)->is_measured = FALSE;
}

static Thing *find_other (World *world, State *state, DioEntity entity) {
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

static vec3s get_end (const State *state, guint side) {
  const Frame frame = solid_get_frame (state->ends[side]->solid);
  return frame_apply (&frame, state->frames[side].position);
}

static void measure (const World *world, DioEntity entity, DioEntity other, const Joint *joint,
                     gboolean is_spring, State *state) {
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

static void tie (const Joint *joint, gboolean slides, State *state) {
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
  State *state = get_row_state (span, row);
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
    toggled (scene, self, joint, state, FALSE);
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
  const State *state = get_row_state (span, row);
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

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  if (glms_vec3_eq (((const Joint *) data)->axis, 0))
    warn_of (scene, self, "Axis", COMPLAINT_NO_AXIS);
  return TRUE;
}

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

static void guide_link (DioScene *scene, DioInstance self, const void *data, void *state,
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

static void guide_spring (DioScene *scene, DioInstance self, const void *data, void *state,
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

const DioType joint_type = {
  .name = JOINT_TYPE_NAME,
  .label = N_ ("Joint"),
  .blurb = N_ ("Holds a body to another entity"),
  .category = N_ ("Physics"),
  .icon = "dio-joint-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .flags = DIO_TYPE_ABSTRACT,
  .properties = joint_properties,
  .properties_size = sizeof (Joint),
  .state_size = sizeof (State),
  .requires = DIO_NAMES (DIO_BODY_TYPE_NAME),
  .destroy = release,
  .toggled = toggled,
};

const DioType hinge_type = {
  .name = "dio::HingeComponent",
  .base = JOINT_TYPE_NAME,
  .label = N_ ("Hinge"),
  .blurb = N_ ("Lets a body only turn about an axis, like a door or a wheel"),
  .properties = hinge_properties,
  .init = init,
  .guide = guide_link,
};

const DioType slider_type = {
  .name = SLIDER_TYPE_NAME,
  .base = JOINT_TYPE_NAME,
  .label = N_ ("Slider"),
  .blurb = N_ ("Lets a body only move along an axis, like a drawer"),
  .properties = slider_properties,
  .init = init,
  .guide = guide_link,
};

const DioType spring_type = {
  .name = SPRING_TYPE_NAME,
  .base = JOINT_TYPE_NAME,
  .label = N_ ("Spring"),
  .blurb = N_ ("Pulls or pushes a body until two points are a certain way apart"),
  .properties = spring_properties,
  .guide = guide_spring,
};
