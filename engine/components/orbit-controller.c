/* nap::OrbitController: in play, swings its entity around a point by dragging, and towards it by
 * dragging with the right button or scrolling. As in NAP, it works in the parent's space. */
#include "components/stock-private.h"

#include <cglm/cglm.h>

#define SCROLL_FACTOR 1.1 /* Of the distance, for one step. */
#define LEFT_BUTTON 0
#define RIGHT_BUTTON 2

typedef struct {
  float movement_speed, rotate_speed;
  const char *camera;
  gboolean limit_zoom;
  float minimum_distance, centre[3];
} Orbit;

/* Where the entity stands, seen from the centre. Angles are in radians. */
typedef struct {
  double heading, elevation, distance;
  float position[3]; /* If it stands elsewhere, something else has moved it. */
} State;

static const DioProperty properties[] = {
  { .name = "MovementSpeed",
    .label = N_ ("Zoom Speed"),
    .blurb = N_ ("Distance for each pixel dragged with the right button"),
    DIO_LIVE_NUMBER (0.5, 0.001),
    .offset = offsetof (Orbit, movement_speed) },
  { .name = "RotateSpeed",
    .label = N_ ("Rotate Speed"),
    .blurb = N_ ("Radians for each pixel dragged with the left button"),
    DIO_LIVE_NUMBER (0.005, 0.0001),
    .offset = offsetof (Orbit, rotate_speed) },
  { .name = "PerspCameraComponent",
    .label = N_ ("Camera"),
    .blurb = N_ ("The camera that it steers"),
    DIO_LIVE_LINK (DIO_KIND_COMPONENT, DIO_PROPERTY_REQUIRED),
    .target = "nap::PerspCameraComponent",
    .offset = offsetof (Orbit, camera) },
  { .name = "LimitZoomDistance",
    .label = N_ ("Limit Zoom"),
    .blurb = N_ ("Stops at the minimum distance"),
    DIO_LIVE_SWITCH (FALSE),
    .offset = offsetof (Orbit, limit_zoom) },
  { .name = "MinimumZoomDistance",
    .label = N_ ("Minimum Distance"),
    .blurb = N_ ("How close it may come while zoom is limited"),
    DIO_LIVE_NUMBER (0.5, 0.01),
    .offset = offsetof (Orbit, minimum_distance) },
  { .name = "LookAtPosition",
    .label = N_ ("Look At"),
    .blurb = N_ ("The point that it faces and circles, relative to the parent"),
    DIO_VECTOR3 (0, 0, 0),
    .offset = offsetof (Orbit, centre) },
  { 0 },
};

static void face_centre (const State *state, float rotation[4]) {
  const float degrees[3] = { glm_deg (-state->elevation), glm_deg (state->heading), 0 };
  dio_rotation_from_degrees (degrees, rotation);
}

static State locate (const Orbit *orbit, const float position[3]) {
  double away[3];
  for (guint axis = 0; axis < 3; axis++)
    away[axis] = (double) position[axis] - orbit->centre[axis];
  const double level = hypot (away[0], away[2]);
  return (State){ atan2 (away[0], away[2]),
                  atan2 (away[1], level),
                  hypot (level, away[1]),
                  { position[0], position[1], position[2] } };
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  State *state = state_data;
  const DioEntity entity = dio_instance_get_entity (scene, self);
  DioPose pose = dio_entity_get_pose (scene, entity);
  *state = locate (data, pose.translation);
  face_centre (state, pose.rotation);
  dio_entity_set_rotation (scene, entity, DIO_SPACE_LOCAL, pose.rotation);
}

static void steer (const Orbit *orbit, const DioPointer *pointer, State *state) {
  const float *turn = pointer->dragged[LEFT_BUTTON], *zoom = pointer->dragged[RIGHT_BUTTON];
  state->heading = fmod (state->heading - (double) turn[0] * orbit->rotate_speed, 2 * G_PI);
  state->elevation =
      CLAMP (state->elevation + (double) turn[1] * orbit->rotate_speed, -G_PI_2, G_PI_2);

  const double before = state->distance;
  const double closer = ABS (zoom[1]) > ABS (zoom[0]) ? -zoom[1] : zoom[0];
  double distance = (before - closer * orbit->movement_speed) *
                    pow (SCROLL_FACTOR, CLAMP (pointer->scrolled[1], -50, 50));
  if (orbit->limit_zoom)
    distance = MAX (distance, MIN (before, orbit->minimum_distance));
  state->distance = CLAMP (distance, -1e30, 1e30);
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const Orbit *orbit = span->properties[i];
    State *state = dio_span_get_state (span, i);
    const DioPointer *pointer = dio_entity_get_pointer (scene, span->entities[i]);
    if (pointer == NULL)
      continue;
    DioPose pose = dio_entity_get_pose (scene, span->entities[i]);
    if (!glm_vec3_eqv (pose.translation, state->position))
      *state = locate (orbit, pose.translation);
    const State before = *state;
    steer (orbit, pointer, state);
    if (state->heading == before.heading && state->elevation == before.elevation &&
        state->distance == before.distance)
      continue;
    const double level = state->distance * cos (state->elevation);
    pose.translation[0] = orbit->centre[0] + level * sin (state->heading);
    pose.translation[1] = orbit->centre[1] + state->distance * sin (state->elevation);
    pose.translation[2] = orbit->centre[2] + level * cos (state->heading);
    glm_vec3_copy (pose.translation, state->position);
    face_centre (state, pose.rotation);
    dio_entity_set_pose (scene, span->entities[i], &pose);
  }
}

const DioType dio_orbit_controller_type = {
  .name = "nap::OrbitController",
  .label = N_ ("Orbit Controller"),
  .blurb = N_ ("Lets the pointer swing a camera around a point while the scene plays"),
  .category = N_ ("Cameras"),
  .icon = "dio-orbit-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Orbit),
  .state_size = sizeof (State),
  .requires = DIO_NAMES ("nap::TransformComponent", "nap::PointerInputComponent"),
  .start = start,
  .update = update,
};
