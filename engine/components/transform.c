/* nap::TransformComponent: gives its entity a pose. */
#include "components/stock-private.h"
#include "scene/transform-internal.h"

static const DioProperty members[] = {
  { .name = "Translate",
    .label = N_ ("Position"),
    .blurb = N_ ("Where it stands, relative to its parent"),
    DIO_VECTOR3 (0, 0, 0),
    .offset = offsetof (DioTransformNumbers, translate) },
  { .name = "Rotate",
    .label = N_ ("Rotation"),
    .blurb = N_ ("Degrees about X, then Y, then Z"),
    .kind = DIO_KIND_VECTOR,
    .length = 3,
    .step = 0.5,
    .unit = "°",
    .offset = offsetof (DioTransformNumbers, rotate) },
  { .name = "Scale",
    .label = N_ ("Scale"),
    .blurb = N_ ("Size along each axis"),
    DIO_VECTOR3 (1, 1, 1),
    .offset = offsetof (DioTransformNumbers, scale) },
  { .name = "UniformScale",
    .label = N_ ("Uniform Scale"),
    .blurb = N_ ("Multiplies the scale of all three axes"),
    DIO_NUMBER (1, 0.01),
    .offset = offsetof (DioTransformNumbers, uniform_scale) },
  { 0 },
};

/* As in NAP, only an entity's first transform counts. */
static gboolean is_first (const DioScene *scene, DioInstance self) {
  const DioEntity entity = dio_instance_get_entity (scene, self);
  const DioInstance first = dio_entity_find_component (scene, entity, "nap::TransformComponent");
  return DIO_HANDLE_EQUAL (first, self);
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  gboolean *placed = state;
  *placed = is_first (scene, self);
  const DioPose pose = dio_transform_to_pose (data);
  if (*placed)
    dio_entity_set_authored_pose (scene, dio_instance_get_entity (scene, self), &pose);
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  const gboolean *placed = state;
  if (*placed)
    dio_entity_set_authored_pose (scene, dio_instance_get_entity (scene, self), &DIO_POSE_IDENTITY);
}

/* Only what was driven changes, since other components may be moving the rest. */
static gboolean changed (DioScene *scene, DioInstance self, const void *data, void *state,
                         const char *property) {
  for (guint i = 0; i < DIO_N_TRANSFORM_NUMBERS; i++)
    if (dio_property_paths_overlap (property, dio_transform_get_path (i)) && is_first (scene, self))
      dio_entity_take_number (scene, dio_instance_get_entity (scene, self), data, i);
  return TRUE;
}

const DioType dio_transform_type = {
  .name = "nap::TransformComponent",
  .label = N_ ("Transform"),
  .blurb = N_ ("Position, rotation and scale, relative to the parent"),
  .category = N_ ("Motion"),
  .icon = "dio-transform-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = DIO_NESTED_PROPERTIES (members, DioTransformNumbers),
  .properties_size = sizeof (DioTransformNumbers),
  .state_size = sizeof (gboolean),
  .init = init,
  .finish = finish,
  .changed = changed,
};
