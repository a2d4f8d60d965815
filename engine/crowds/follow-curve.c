/* dio::FollowCurveComponent: in play, moves its entity along a curve at a steady speed. */
#include "crowds/crowds-private.h"

typedef struct {
  const char *curve;
  float speed, offset, up[3];
  gboolean loop, face_forward;
} Follow;

static const DioProperty properties[] = {
  DIO_CURVE_PROPERTY (Follow, N_ ("The curve to follow, in the parent’s space")),
  DIO_SPEED_PROPERTY (Follow),
  { .name = "Offset",
    .label = N_ ("Offset"),
    .blurb = N_ ("How far along the curve it starts"),
    DIO_NUMBER (0, 0.01),
    .offset = offsetof (Follow, offset) },
  { .name = "Loop",
    .label = N_ ("Loop"),
    .blurb = N_ ("Whether it starts over at the end, or stops"),
    DIO_LIVE_SWITCH (TRUE),
    .offset = offsetof (Follow, loop) },
  { .name = "FaceForward",
    .label = N_ ("Face Forward"),
    .blurb = N_ ("Whether it turns to where it is going"),
    DIO_LIVE_SWITCH (TRUE),
    .offset = offsetof (Follow, face_forward) },
  DIO_UP_PROPERTY (Follow),
  { 0 },
};

static void advance (DioScene *scene, DioInstance self, const Follow *follow, double *distance,
                     double step) {
  const DioCurve *curve =
      dio_instance_get_curve (scene, dio_instance_follow (scene, self, follow->curve));
  if (curve == NULL || dio_curve_get_n_segments (curve) == 0)
    return;
  *distance = dio_distance_advance (*distance + step, dio_curve_get_length (curve), follow->loop);
  const DioEntity entity = dio_instance_get_entity (scene, self);
  DioPose pose = dio_entity_get_pose (scene, entity);
  float tangent[3];
  dio_curve_evaluate (curve, dio_curve_get_parameter (curve, *distance), pose.translation, tangent);
  dio_vector_store (dio_vector_scale (dio_vector_load (tangent), follow->speed < 0 ? -1 : 1),
                    tangent);
  if (follow->face_forward)
    dio_rotation_look (tangent, follow->up, pose.rotation);
  dio_entity_set_pose (scene, entity, &pose);
}

static void start (DioScene *scene, DioInstance self, const void *data, void *distance) {
  const Follow *follow = data;
  advance (scene, self, follow, distance, follow->offset);
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const Follow *follow = span->properties[i];
    advance (scene, span->instances[i], follow, dio_span_get_state (span, i),
             dio_float_as_written (follow->speed) * seconds);
  }
}

static void guide_curve (DioScene *scene, DioInstance self, const void *data, void *state,
                         DioGuide *guide) {
  dio_guide_add_curve (guide, dio_instance_follow (scene, self, ((const Follow *) data)->curve),
                       dio_entity_get_parent (scene, dio_instance_get_entity (scene, self)));
}

const DioType dio_follow_curve_type = {
  .name = "dio::FollowCurveComponent",
  .label = N_ ("Follow Curve"),
  .blurb = N_ ("Moves the entity along a curve at a steady speed while the scene plays"),
  .category = N_ ("Motion"),
  .icon = "dio-curve-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Follow),
  .state_size = sizeof (double),
  .requires = DIO_NEEDS_TRANSFORM,
  .start = start,
  .update = update,
  .flags = DIO_TYPE_ALWAYS_GUIDES,
  .guide = guide_curve,
};
