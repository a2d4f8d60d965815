#include "joint.h"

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

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  if (glms_vec3_eq (((const Joint *) data)->axis, 0))
    warn_of (scene, self, "Axis", COMPLAINT_NO_AXIS);
  return TRUE;
}

static void destroy (DioScene *scene, DioInstance self, const void *data, void *state) {
  joint_release (scene, state);
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *state,
                     gboolean active) {
  joint_release (scene, state);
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
  .state_size = sizeof (JointState),
  .requires = DIO_NAMES (DIO_BODY_TYPE_NAME),
  .destroy = destroy,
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
