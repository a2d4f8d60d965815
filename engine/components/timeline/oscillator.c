/* dio::OscillatorComponent: a wave drives a number. */
#include "components/timeline/show.h"

enum {
  SHAPE_SINE,
  SHAPE_TRIANGLE,
  SHAPE_SQUARE,
  SHAPE_SAW
};

typedef struct {
  const char *component, *resource, *property;
  gint32 shape;
  double frequency, phase, stagger, minimum, maximum;
} Oscillator;

typedef struct {
  guint rank;
  DioChannel channel;
  double turn; /* From 0 to 1. It adds up, so that a new frequency makes no jump. */
} State;

static DioInstance get_target (const DioScene *scene, DioInstance self) {
  const Oscillator *own = dio_instance_get_properties (scene, self);
  return own != NULL ? dio_instance_follow (
                           scene, self, *own->component != '\0' ? own->component : own->resource)
                     : (DioInstance){ 0 };
}

static void list_numbers (DioValue *paths, const DioObject *object, const DioField *field) {
  if (!field->is_array && field->kind >= DIO_KIND_BOOL && field->kind <= DIO_KIND_FLOAT) {
    g_autofree char *label = dio_object_label_property (object, field->path);
    dio_value_set_text (paths, field->path, label);
  }
  DIO_POINTER_FOREACH (const DioField, child, field->children)
    list_numbers (paths, object, child);
}

static DioValue *suggest_numbers (DioScene *scene, DioInstance self) {
  DioValue *paths = dio_value_new_struct ();
  const DioObject *target = dio_instance_get_object (scene, get_target (scene, self));
  g_autoptr (DioField) root =
      target != NULL && dio_object_is_alive (target) ? dio_field_new (target, NULL) : NULL;
  if (root != NULL)
    list_numbers (paths, target, root);
  return paths;
}

#define NUMBER(key, title, help, member, usual, suffix)                                            \
  {                                                                                                \
    .name = key, .label = title, .blurb = help, DIO_LIVE_NUMBER (usual, 0.01), .bits = 64,         \
    .unit = (suffix), .offset = offsetof (Oscillator, member)                                      \
  }

static const DioProperty properties[] = {
  DIO_TARGET_PROPERTIES (Oscillator, suggest_numbers),
  { .name = "Shape",
    .label = N_ ("Shape"),
    .blurb = N_ ("Each wave begins at its low end"),
    DIO_LIVE_CHOICE ("Sine", "Triangle", "Square", "Saw"),
    .offset = offsetof (Oscillator, shape) },
  NUMBER ("Frequency", N_ ("Frequency"), N_ ("Waves a second"), frequency, 1, "Hz"),
  NUMBER ("Minimum", N_ ("Minimum"), N_ ("The wave’s low end"), minimum, 0, NULL),
  NUMBER ("Maximum", N_ ("Maximum"), N_ ("The wave’s high end"), maximum, 1, NULL),
  NUMBER ("Phase", N_ ("Phase"), N_ ("The part of a wave by which it is ahead"), phase, 0, NULL),
  NUMBER ("Stagger", N_ ("Stagger"),
          N_ ("The part of a wave by which each instance follows the one before it"), stagger, 0,
          NULL),
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state_data,
                      GError **error) {
  const Oscillator *own = data;
  State *state = state_data;
  const DioInstance target = get_target (scene, self);
  if ((*own->component == '\0') == (*own->resource == '\0')) {
    dio_instance_warn (scene, self, "Component", _ ("choose either a component or a resource"));
  } else if (DIO_HANDLE_IS_SET (target) &&
             (!dio_channel_bind (&state->channel, scene, target, own->property, NULL) ||
              state->channel.kind == DIO_CHANNEL_TEXT)) {
    dio_instance_warn (scene, self, "Property", _ ("“%s” has no number or switch called “%s”"),
                       dio_instance_get_name (scene, target), own->property);
    state->channel = (DioChannel){ 0 };
  }
  return TRUE;
}

static double get_level (int shape, double turn) {
  switch (shape) {
  case SHAPE_TRIANGLE:
    return 1 - fabs (2 * turn - 1);
  case SHAPE_SQUARE:
    return turn + DIO_MOMENT >= 0.5;
  case SHAPE_SAW:
    return turn;
  default:
    return (1 - cos (2 * G_PI * turn)) / 2;
  }
}

static double drop_turns (double turn) {
  return isfinite (turn) ? turn - floor (turn + DIO_MOMENT) : 0;
}

static void drive (DioScene *scene, DioInstance self, const Oscillator *own, const State *state) {
  const double lag = own->stagger != 0 ? own->stagger * dio_instance_rank (scene, self) : 0;
  const double level = get_level (own->shape, drop_turns (state->turn + own->phase - lag));
  dio_channel_drive (&state->channel, scene,
                     own->minimum + MAX (level, 0) * (own->maximum - own->minimum));
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  drive (scene, self, data, state);
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const Oscillator *own = span->properties[i];
    State *state = dio_span_get_state (span, i);
    state->turn = drop_turns (state->turn + seconds * own->frequency);
    drive (scene, span->instances[i], own, state);
  }
}

const DioType dio_oscillator_type = {
  .name = DIO_OSCILLATOR_TYPE_NAME,
  .label = N_ ("Oscillator"),
  .blurb = N_ ("Lets a wave drive a number or a switch"),
  .category = N_ ("Motion"),
  .icon = "dio-curve-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Oscillator),
  .state_size = sizeof (State),
  .init = init,
  .start = start,
  .update = update,
};
