/* dio::BindingComponent: a signal or a parameter drives a property. Also the base of the sources of
 * signals. */
#include "components/binding-internal.h"
#include "components/own-color-internal.h"
#include "components/parameter-blend-internal.h"
#include "components/stock-private.h"
#include "scene/mixer-internal.h"
#include "scene/parameter-internal.h"

#define MAX_PARTS 4
#define PREVIEWED_KEY "dio-previewed-bindings" /* The handles that they drive, by their slots. */
/* As a part of the output's span: closer than this, smoothing has arrived. */
#define NEAR_ENOUGH 1e-4

typedef struct {
  const char *signal, *meter, *parameter, *port, *component, *resource, *property;
  gint32 argument, combine;
  float input_minimum, input_maximum, minimum, maximum, smoothing;
  float low_color[3], high_color[3];
} Binding;

typedef struct {
  DioKind kind;  /* DIO_KIND_ANY where there is nothing to drive. */
  guint n_parts; /* Axes or channels; 1 for a number or a boolean. */
  gboolean bytes;
  DioPropertyHandle parts[MAX_PARTS];
  gboolean is_own_color[MAX_PARTS]; /* Of a renderable, where exactly white would be no color. */
  gboolean runs, drives_parameter;
  const DioSignal *signal; /* NULL where it follows a parameter. */
  guint64 count;           /* Of the message that `goal` comes from. */
  DioInstance parameter;
  double seen[DIO_MAX_PARAMETER_NUMBERS]; /* What the parameter held a frame ago. */
  gboolean has_heard;
  gboolean moving;
  double now[MAX_PARTS], goal[MAX_PARTS]; /* A part whose goal is NAN is left alone. */
} State;

static DioInstance get_target (const DioScene *scene, DioInstance self, const Binding *binding) {
  return dio_instance_follow (scene, self,
                              *binding->component != '\0' ? binding->component : binding->resource);
}

static DioField *read_fields (const DioScene *scene, DioInstance target) {
  const DioObject *object = dio_instance_get_object (scene, target);
  if (object == NULL || !dio_object_is_alive (object))
    return NULL;
  g_autoptr (DioPlace) place =
      dio_entity_get_place (scene, dio_instance_get_entity (scene, target));
  return dio_field_new (object, place);
}

static void list_bindable (DioValue *paths, const DioObject *object, const DioField *field) {
  if (dio_field_is_bindable (field)) {
    g_autofree char *label = dio_object_label_property (object, field->path);
    dio_value_set_text (paths, field->path, label);
  }
  for (guint i = 0; i < field->children->len; i++)
    list_bindable (paths, object, field->children->pdata[i]);
}

static DioValue *suggest_properties (DioScene *scene, DioInstance self) {
  DioValue *paths = dio_value_new_struct ();
  const Binding *binding = dio_instance_get_properties (scene, self);
  const DioInstance target = binding != NULL ? get_target (scene, self, binding) : self;
  g_autoptr (DioField) root = read_fields (scene, target);
  if (root != NULL)
    list_bindable (paths, dio_instance_get_object (scene, target), root);
  return paths;
}

#define NUMBER(key, title, help, member, start)                                                    \
  {                                                                                                \
    .name = key, .label = title, .blurb = help, .kind = DIO_KIND_FLOAT,                            \
    .flags = DIO_PROPERTY_LIVE, .initial = { start }, .step = 0.01,                                \
    .offset = offsetof (Binding, member)                                                           \
  }

#define COLOR(key, title, help, member, level)                                                     \
  {                                                                                                \
    .name = key, .label = title, .blurb = help, .kind = DIO_KIND_COLOR, .length = 3,               \
    .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_SPARSE | DIO_PROPERTY_ADVANCED,                      \
    .initial = { level, level, level }, .offset = offsetof (Binding, member)                       \
  }

static const DioProperty properties[] = {
  { .name = "Signal",
    .label = N_ ("Signal"),
    .blurb = N_ ("An OSC address such as /fader1, or a MIDI control such as midi/0/cc/7"),
    .kind = DIO_KIND_STRING,
    .offset = offsetof (Binding, signal) },
  { .name = "Meter",
    .label = N_ ("Level Meter"),
    .blurb = N_ ("A level meter to follow instead of the signal"),
    .kind = DIO_KIND_COMPONENT,
    .flags = DIO_PROPERTY_SPARSE,
    .target = "nap::audio::LevelMeterComponent",
    .offset = offsetof (Binding, meter) },
  { .name = "Parameter",
    .label = N_ ("Parameter"),
    .blurb = N_ ("A parameter to follow instead of the signal"),
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_WEAK | DIO_PROPERTY_SPARSE,
    .target = DIO_PARAMETER_TYPE_NAME,
    .offset = offsetof (Binding, parameter) },
  { .name = "Component",
    .label = N_ ("Component"),
    .blurb = N_ ("The component whose property it drives"),
    .kind = DIO_KIND_COMPONENT,
    .flags = DIO_PROPERTY_WEAK | DIO_PROPERTY_SPARSE,
    .offset = offsetof (Binding, component) },
  { .name = "Resource",
    .label = N_ ("Resource"),
    .blurb = N_ ("A resource to drive instead of a component"),
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_WEAK | DIO_PROPERTY_SPARSE,
    .offset = offsetof (Binding, resource) },
  { .name = "Property",
    .label = N_ ("Property"),
    .blurb = N_ ("The number, switch or color that it drives"),
    .kind = DIO_KIND_STRING,
    .flags = DIO_PROPERTY_PATH,
    .links = DIO_NAMES ("Component", "Resource"),
    .suggest = suggest_properties,
    .offset = offsetof (Binding, property) },
  { .name = "Combine",
    .label = N_ ("Combine"),
    .blurb = N_ ("How it acts on what the property would otherwise be; a master fader multiplies"),
    DIO_CHOICE ("Replace", "Highest", "Add", "Multiply"), /* As in DioMixWay. */
    .flags = DIO_PROPERTY_SPARSE,
    .offset = offsetof (Binding, combine) },
  NUMBER ("InputMinimum", N_ ("Input From"), N_ ("The signal’s lowest value"), input_minimum, 0),
  NUMBER ("InputMaximum", N_ ("Input To"), N_ ("The signal’s highest value"), input_maximum, 1),
  NUMBER ("Minimum", N_ ("Output From"), N_ ("What the lowest input gives"), minimum, 0),
  NUMBER ("Maximum", N_ ("Output To"), N_ ("What the highest input gives"), maximum, 1),
  { .name = "Smoothing",
    .label = N_ ("Smoothing"),
    .blurb = N_ ("The time in which it goes about two thirds of the way to a new value"),
    DIO_NUMBER (0, 0.005),
    .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_RANGED,
    .maximum = 3600,
    .unit = "s",
    .offset = offsetof (Binding, smoothing) },
  COLOR ("LowColor", N_ ("Low Color"), N_ ("For a color: what an output of 0 gives"), low_color, 0),
  COLOR ("HighColor", N_ ("High Color"), N_ ("For a color: what an output of 1 gives"), high_color,
         1),
  { .name = "Argument",
    .label = N_ ("Argument"),
    .blurb = N_ ("Which of a message’s numbers it starts at, counted from 0"),
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_RANGED | DIO_PROPERTY_SPARSE | DIO_PROPERTY_ADVANCED,
    .maximum = DIO_MAX_SIGNAL_VALUES - 1,
    .offset = offsetof (Binding, argument) },
  { .name = "Port",
    .label = N_ ("Only From"),
    .blurb = N_ ("The one OSC receiver or MIDI port to listen to; empty for all"),
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_SPARSE | DIO_PROPERTY_ADVANCED,
    .target = DIO_SIGNAL_SOURCE_TYPE_NAME,
    .offset = offsetof (Binding, port) },
  { 0 },
};

/* Returns how many numbers it has. A color's run from 0 to 1. */
static guint read_parameter (const DioScene *scene, DioInstance instance,
                             double numbers[DIO_MAX_PARAMETER_NUMBERS]) {
  float stock[DIO_MAX_PARAMETER_NUMBERS];
  const guint length = dio_parameter_get_numbers (scene, instance, stock);
  for (guint i = 0; i < length; i++)
    numbers[i] = stock[i];
  if (length > 0 || !dio_instance_is_alive (scene, instance))
    return length;
  g_auto (DioParameter) other =
      dio_parameter_read (scene, dio_instance_get_object (scene, instance));
  for (guint i = 0; i < other.length; i++)
    numbers[i] = other.numbers[i] / (other.field->bytes ? 255 : 1);
  return other.length;
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state_data,
                      GError **error) {
  const Binding *binding = data;
  State *state = state_data;
  if (*binding->signal == '\0' && *binding->meter == '\0' && *binding->parameter == '\0')
    dio_instance_warn (scene, self, "Signal", _ ("it has no signal, level meter or parameter"));
  const DioInstance parameter = dio_instance_follow (scene, self, binding->parameter);
  if (DIO_HANDLE_IS_SET (parameter) && read_parameter (scene, parameter, state->seen) == 0)
    dio_instance_warn (scene, self, "Parameter", _ ("“%s” holds no number, switch or color"),
                       binding->parameter);
  if ((*binding->component == '\0') == (*binding->resource == '\0')) {
    dio_instance_warn (scene, self, "Component", _ ("choose either a component or a resource"));
    return TRUE;
  }
  const DioInstance target = get_target (scene, self, binding);
  g_autoptr (DioField) root = read_fields (scene, target);
  if (root == NULL)
    return TRUE;
  const DioField *field = dio_field_find (root, binding->property);
  if (!dio_field_is_bindable (field)) {
    dio_instance_warn (
        scene, self, "Property", _ ("“%s” has no number, switch or color called “%s”"),
        dio_object_get_id (dio_instance_get_object (scene, target)), binding->property);
    return TRUE;
  }
  *state = (State){ field->kind, MAX (field->children->len, 1), field->bytes };
  return TRUE;
}

static gboolean has_source (const DioScene *scene) {
  guint n_types;
  const DioType *const *types = dio_scene_list_types (scene, &n_types);
  for (guint i = 0; i < n_types; i++)
    if (dio_type_is_a (types[i], DIO_SIGNAL_SOURCE_TYPE_NAME) &&
        dio_scene_get_span (scene, types[i]).length > 0)
      return TRUE;
  return FALSE;
}

static gboolean resolve_parts (DioScene *scene, DioInstance target, const char *property,
                               State *state, GError **error) {
  for (guint i = 0; i < state->n_parts; i++) {
    g_autofree char *path =
        state->kind == DIO_KIND_COLOR    ? g_strdup_printf ("%s/Values/%u", property, i)
        : state->kind >= DIO_KIND_VECTOR ? g_strdup_printf ("%s/%c", property, "xyzw"[i])
                                         : g_strdup (property);
    state->parts[i] = dio_instance_resolve (scene, target, path, error);
    if (!DIO_HANDLE_IS_SET (state->parts[i].instance))
      return FALSE;
    state->is_own_color[i] =
        dio_own_color_is_channel (dio_instance_get_object (scene, target), path);
  }
  return TRUE;
}

static void stop (DioScene *scene, DioInstance self, State *state, const char *cause) {
  dio_instance_log (scene, self, DIO_LOG_WARNING, _ ("The binding has stopped: %s"), cause);
  state->runs = FALSE;
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  const Binding *binding = data;
  State *state = state_data;
  const gboolean metered = *binding->meter != '\0';
  const DioInstance target = get_target (scene, self, binding);
  g_autoptr (GError) error = NULL;
  if (state->kind == DIO_KIND_ANY || !DIO_HANDLE_IS_SET (target))
    return;
  if (!resolve_parts (scene, target, binding->property, state, &error)) {
    stop (scene, self, state, error->message);
    return;
  }
  state->runs = TRUE;
  state->drives_parameter = dio_object_is_parameter (dio_instance_get_object (scene, target));
  for (guint i = 0; i < MAX_PARTS; i++)
    state->goal[i] = NAN;
  state->parameter = dio_instance_follow (scene, self, binding->parameter);
  if (*binding->parameter != '\0')
    return;
  state->signal = dio_scene_watch (
      scene, dio_instance_follow (scene, self, metered ? binding->meter : binding->port),
      metered ? DIO_LEVEL_SIGNAL : binding->signal);
  if (!metered && (dio_scene_get_permissions (scene) & DIO_ALLOW_DEVICES) && !has_source (scene))
    dio_instance_log (scene, self, DIO_LOG_WARNING,
                      _ ("The scene has no OSC receiver or MIDI port that could hear “%s”."),
                      binding->signal);
}

static double map (const Binding *binding, double input) {
  const double span = (double) binding->input_maximum - binding->input_minimum;
  const double part =
      span != 0 ? (input - binding->input_minimum) / span : input >= binding->input_maximum;
  return binding->minimum + CLAMP (part, 0, 1) * ((double) binding->maximum - binding->minimum);
}

/* Several numbers go to as many axes or channels. One goes to all axes, or mixes two colours. */
static void aim (State *state, const Binding *binding, const double *inputs, guint n_inputs) {
  const gboolean is_color = state->kind == DIO_KIND_COLOR;
  const gboolean spreads = n_inputs < (is_color ? 3 : 2);
  const guint n_parts = MIN (state->n_parts, spreads ? (is_color ? 3 : MAX_PARTS) : n_inputs);
  for (guint i = 0; i < n_parts; i++) {
    double goal = map (binding, inputs[spreads ? 0 : i]);
    if (is_color && spreads)
      goal = binding->low_color[i] + goal * (binding->high_color[i] - binding->low_color[i]);
    if (!isnan (goal))
      state->goal[i] = state->bytes && binding->combine != DIO_MIX_MULTIPLY ? goal * 255 : goal;
  }
}

/* Smoothing sets out from what the property holds, which something else may have changed. */
static void set_out (State *state, DioMixer *mixer, gboolean smooths) {
  for (guint i = 0; i < state->n_parts; i++) {
    state->now[i] = smooths ? dio_mixer_get_base (mixer, state->parts[i]) : 0;
    state->goal[i] = NAN;
  }
}

/* `left` is the part of the way that remains after this frame. */
static void approach (State *state, const Binding *binding, double left) {
  const double near = NEAR_ENOUGH * fabs ((double) binding->maximum - binding->minimum) + 1e-9;
  state->moving = FALSE;
  for (guint i = 0; i < state->n_parts; i++) {
    if (isnan (state->goal[i]))
      continue;
    const double gap = (state->now[i] - state->goal[i]) * left;
    state->now[i] = state->goal[i] + (fabs (gap) > near ? gap : 0);
    state->moving |= fabs (gap) > near;
  }
}

/* FALSE if the property takes no number any more. */
static gboolean put_out (DioScene *scene, DioMixer *mixer, const State *state, DioMixWay way) {
  for (guint i = 0; i < state->n_parts; i++) {
    const double one = state->is_own_color[i] ? DIO_OWN_COLOR_FULL : 1;
    if (isnan (state->goal[i]))
      continue;
    if (way != DIO_MIX_REPLACE)
      dio_mixer_add (mixer, state->parts[i], way, state->now[i], one);
    else if (!dio_property_drive_number (scene, state->parts[i],
                                         (float) state->now[i] == 1 ? one : state->now[i]))
      return FALSE;
  }
  return TRUE;
}

/* What is new since the last frame, borrowed, with its `length`; or NULL. */
static const double *hear (const DioScene *scene, State *state, guint *length) {
  if (state->signal != NULL) {
    const gboolean is_new = state->signal->count != state->count;
    state->count = state->signal->count;
    *length = state->signal->n_values;
    return is_new ? state->signal->values : NULL;
  }
  double numbers[DIO_MAX_PARAMETER_NUMBERS];
  *length = read_parameter (scene, state->parameter, numbers);
  gboolean is_new = !state->has_heard || !dio_property_is_driven (scene, state->parts[0]);
  for (guint i = 0; i < *length; i++) {
    is_new |= numbers[i] != state->seen[i];
    state->seen[i] = numbers[i];
  }
  return is_new ? state->seen : NULL;
}

static void drive (DioScene *scene, DioMixer *mixer, DioInstance self, const Binding *binding,
                   State *state, double seconds) {
  const DioInstance target = state->parts[0].instance;
  const guint first = binding->argument;
  const gboolean replaces = binding->combine == DIO_MIX_REPLACE;
  guint length;
  const double *inputs = hear (scene, state, &length);
  const gboolean heard = inputs != NULL && length > first;
  if ((replaces && !heard && !state->moving) || !dio_instance_is_alive (scene, target))
    return;
  /* A scene that begins dark must not fade there. */
  const gboolean smooths =
      binding->smoothing > 0 && (state->has_heard || (replaces && state->signal != NULL));
  if (replaces && !state->moving)
    set_out (state, mixer, smooths);
  if (heard)
    aim (state, binding, inputs + first, length - first);
  state->has_heard |= heard;
  approach (state, binding, smooths ? exp (-seconds / binding->smoothing) : 0);
  if (!put_out (scene, mixer, state, binding->combine)) {
    g_autofree char *cause =
        g_strdup_printf (_ ("“%s” has no number, switch or color called “%s”"),
                         dio_instance_get_name (scene, target), binding->property);
    stop (scene, self, state, cause);
  }
}

/* In this order, so that a fader reaches a light through a parameter within one frame. */
typedef enum {
  SIGNAL_TO_PARAMETER,
  PARAMETER_TO_PARAMETER,
  TO_ANYTHING_ELSE,
  N_TURNS,
} Turn;

static Turn get_turn (const State *state) {
  return !state->drives_parameter ? TO_ANYTHING_ELSE
         : state->signal != NULL  ? SIGNAL_TO_PARAMETER
                                  : PARAMETER_TO_PARAMETER;
}

static void early_update (DioScene *scene, const DioSpan *span, double seconds) {
  dio_mixer_begin (dio_scene_get_mixer (scene));
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  DioMixer *mixer = dio_scene_get_mixer (scene);
  for (Turn turn = 0; turn < N_TURNS; turn++) {
    for (guint i = 0; i < span->length; i++) {
      State *state = dio_span_get_state (span, i);
      if (state->runs && get_turn (state) == turn)
        drive (scene, mixer, span->instances[i], span->properties[i], state, seconds);
    }
    dio_mixer_apply (mixer);
  }
}

/* For what has been written since, as by an action. */
static void late_update (DioScene *scene, const DioSpan *span, double seconds) {
  dio_mixer_apply (dio_scene_get_mixer (scene));
}

/* One that is deleted from the file takes its effect along. */
static void destroy (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  const Binding *binding = data;
  const State *state = state_data;
  if (!state->has_heard || dio_object_is_alive (dio_instance_get_object (scene, self)))
    return;
  for (guint i = 0; i < state->n_parts; i++)
    if (binding->combine == DIO_MIX_REPLACE)
      dio_property_release (scene, state->parts[i]);
    else
      dio_mixer_withdraw (dio_scene_get_mixer (scene), state->parts[i]);
}

static void preview (DioScene *scene, DioInstance self, Turn turn, GHashTable *previewed) {
  if (dio_instance_get_state (scene, self) == NULL)
    return;
  const Binding *binding = dio_instance_get_properties (scene, self);
  const DioInstance parameter = dio_instance_follow (scene, self, binding->parameter);
  const DioInstance target = get_target (scene, self, binding);
  State state = *(const State *) dio_instance_get_state (scene, self);
  if (state.kind == DIO_KIND_ANY || !DIO_HANDLE_IS_SET (parameter) || !DIO_HANDLE_IS_SET (target))
    return;
  state.drives_parameter = dio_object_is_parameter (dio_instance_get_object (scene, target));
  const guint first = binding->argument, length = read_parameter (scene, parameter, state.seen);
  if (get_turn (&state) != turn || length <= first ||
      !dio_property_is_driven (scene, dio_instance_resolve (scene, parameter, "Value", NULL)) ||
      !resolve_parts (scene, target, binding->property, &state, NULL))
    return;
  set_out (&state, NULL, FALSE);
  aim (&state, binding, state.seen + first, length - first);
  approach (&state, binding, 0);
  put_out (scene, dio_scene_get_mixer (scene), &state, binding->combine);
  for (guint i = 0; i < state.n_parts; i++)
    g_hash_table_insert (previewed, GUINT_TO_POINTER (state.parts[i].slot),
                         g_memdup2 (&state.parts[i], sizeof state.parts[i]));
}

void dio_scene_preview_bindings (DioScene *scene, const GArray *bindings) {
  if (dio_scene_get_data (scene, PREVIEWED_KEY) == NULL)
    dio_scene_set_data (scene, PREVIEWED_KEY, g_hash_table_new_full (NULL, NULL, NULL, g_free),
                        (GDestroyNotify) g_hash_table_unref);
  dio_mixer_begin (dio_scene_get_mixer (scene));
  for (Turn turn = PARAMETER_TO_PARAMETER; turn < N_TURNS; turn++) {
    DIO_ARRAY_FOREACH (const DioInstance, binding, bindings)
      preview (scene, *binding, turn, dio_scene_get_data (scene, PREVIEWED_KEY));
    dio_mixer_apply (dio_scene_get_mixer (scene));
  }
}

void dio_scene_release_bindings (DioScene *scene) {
  GHashTable *previewed = dio_scene_get_data (scene, PREVIEWED_KEY);
  if (previewed == NULL)
    return;
  g_autoptr (GList) handles = g_hash_table_get_values (previewed);
  for (const GList *at = handles; at != NULL; at = at->next)
    dio_property_release (scene, *(const DioPropertyHandle *) at->data);
  g_hash_table_remove_all (previewed);
}

const DioType dio_signal_source_type = {
  .name = DIO_SIGNAL_SOURCE_TYPE_NAME,
  .label = N_ ("Signal Source"),
  .blurb = N_ ("Listens to a port, and offers what arrives to bindings"),
  .category = N_ ("Devices"),
  .icon = "dio-port-symbolic",
  .flags = DIO_TYPE_ABSTRACT,
};

const DioType dio_binding_type = {
  .name = DIO_BINDING_TYPE_NAME,
  .label = N_ ("Binding"),
  .blurb = N_ ("Lets OSC, MIDI, a level meter or a parameter drive a property"),
  .category = N_ ("Devices"),
  .icon = "dio-fader-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Binding),
  .state_size = sizeof (State),
  .after = DIO_NAMES (DIO_PARAMETER_BLEND_TYPE_NAME),
  .init = init,
  .start = start,
  .early_update = early_update,
  .update = update,
  .late_update = late_update,
  .destroy = destroy,
};
