/* nap::ParameterBlendComponent: when its index changes, parameters fade to that preset. */
#include "components/parameter-blend-internal.h"

#include "components/stock-private.h"
#include "presets/presets-internal.h"

#define DATA_KEY "dio-blends"

typedef struct {
  gboolean enabled;
  const char *group, *index, *time;
  gboolean blends_at_start, ignores_others;
} Blend;

typedef struct {
  DioPropertyHandle handle;
  double from, to;
} Channel;

/* The scene keeps it by the component's path, so that a blend outlasts a reload, and BlendOnInit
 * acts only once. */
typedef struct {
  float index;
  gboolean is_due;
  GArray *channels; /* Empty unless it is on its way. */
  double elapsed;
} Progress;

typedef struct {
  Progress *progress; /* Borrowed; NULL until it starts. */
  char *key;
} State;

#define LINK(key, title, help, member, type_name)                                                  \
  {                                                                                                \
    .name = key, .label = title, .blurb = help,                                                    \
    DIO_LIVE_LINK (DIO_KIND_RESOURCE, DIO_PROPERTY_REQUIRED), .target = type_name,                 \
    .offset = offsetof (Blend, member)                                                             \
  }

static const DioProperty properties[] = {
  { .name = "EnableBlending",
    .label = N_ ("Enable Blending"),
    .blurb = N_ ("While this is off, a blend waits"),
    .kind = DIO_KIND_BOOL,
    .flags = DIO_PROPERTY_REQUIRED | DIO_PROPERTY_LIVE,
    .initial = { TRUE },
    .offset = offsetof (Blend, enabled) },
  { .name = "BlendGroup",
    .label = N_ ("Blend Group"),
    .blurb = N_ ("The parameters that fade between presets"),
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_REQUIRED,
    .target = "nap::ParameterBlendGroup",
    .offset = offsetof (Blend, group) },
  LINK ("PresetIndex", N_ ("Preset Index"),
        N_ ("The parameter that chooses the preset, counted from 0 in the order of the file names"),
        index, "nap::ParameterInt"),
  LINK ("PresetBlendTime", N_ ("Blend Time"), N_ ("The parameter that holds a blend’s seconds"),
        time, "nap::ParameterFloat"),
  { .name = "BlendOnInit",
    .label = N_ ("Blend at the Start"),
    .blurb = N_ ("Sets out for the chosen preset when Play starts"),
    .kind = DIO_KIND_BOOL,
    .offset = offsetof (Blend, blends_at_start) },
  { .name = "IgnoreNonBlendable",
    .label = N_ ("Ignore Others"),
    .blurb = N_ ("Lets NAP start although some of the parameters cannot blend"),
    DIO_SWITCH (TRUE),
    .offset = offsetof (Blend, ignores_others) },
  { 0 },
};

static DioObject *find_id (const DioScene *scene, const DioValue *id) {
  const char *text = dio_value_get_string (id);
  return text != NULL && *text != '\0' ? dio_document_find (dio_scene_get_document (scene), text)
                                       : NULL;
}

/* The group that the presets are of, or NULL. `parameters`, if given, gets those to blend. */
static DioObject *read_group (const DioScene *scene, DioInstance self, GPtrArray *parameters) {
  const Blend *blend = dio_instance_get_properties (scene, self);
  g_autoptr (DioValue) settings =
      dio_instance_read (scene, dio_instance_follow (scene, self, blend->group));
  DioObject *root = find_id (scene, dio_value_get_member (settings, "RootGroup"));
  if (root == NULL || !dio_object_is_a (root, DIO_PARAMETER_GROUP_TYPE_NAME))
    return NULL;
  if (parameters == NULL)
    return root;
  if (dio_value_get_bool (dio_value_get_member (settings, "BlendAll"))) {
    g_ptr_array_extend_and_steal (parameters, dio_group_list_parameters (root));
    return root;
  }
  DIO_VALUE_FOREACH (id, dio_value_get_member (settings, "Parameters")) {
    DioObject *parameter = find_id (scene, id);
    if (parameter != NULL && dio_object_is_parameter (parameter))
      g_ptr_array_add (parameters, parameter);
  }
  return root;
}

static gboolean can_blend (const DioObject *object, const DioParameter *parameter) {
  const DioKind kind = parameter->length > 0 ? parameter->field->kind : DIO_KIND_ANY;
  return (kind == DIO_KIND_FLOAT || kind == DIO_KIND_VECTOR || kind == DIO_KIND_COLOR) &&
         !dio_object_is_a (object, "nap::ParameterQuat");
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Blend *blend = data;
  g_autoptr (GPtrArray) parameters = g_ptr_array_new ();
  const DioObject *root = read_group (scene, self, parameters);
  if (root == NULL)
    return TRUE;
  for (guint i = 0; !blend->ignores_others && i < parameters->len; i++) {
    g_auto (DioParameter) parameter = dio_parameter_read (NULL, parameters->pdata[i]);
    if (!can_blend (parameters->pdata[i], &parameter))
      dio_instance_warn (
          scene, self, "IgnoreNonBlendable",
          _ ("“%s” cannot blend, which NAP refuses unless it is told to ignore that"),
          dio_object_get_id (parameters->pdata[i]));
  }
  g_autoptr (GPtrArray) paths = dio_presets_list (dio_scene_get_document (scene), root);
  DIO_POINTER_FOREACH (const char, path, paths) {
    g_autoptr (GError) cause = NULL;
    g_autoptr (DioPreset) preset = dio_preset_open (path, root, &cause);
    if (preset == NULL)
      dio_instance_warn (scene, self, "BlendGroup", "%s", cause->message);
  }
  return TRUE;
}

static float read_number (const DioScene *scene, DioInstance self, const char *link) {
  float numbers[4] = { 0 };
  dio_parameter_get_numbers (scene, dio_instance_follow (scene, self, link), numbers);
  return numbers[0];
}

static void drive_index (DioScene *scene, DioInstance self, const char *property, double number) {
  const Blend *blend = dio_instance_get_properties (scene, self);
  const DioInstance index = dio_instance_follow (scene, self, blend->index);
  if (DIO_HANDLE_IS_SET (index))
    dio_property_drive_number (scene, dio_instance_resolve (scene, index, property, NULL), number);
}

/* As in NAP, the index gets the range that the presets have. The caller owns the array. */
static GPtrArray *list_presets (DioScene *scene, DioInstance self, const DioObject *root) {
  GPtrArray *paths = dio_presets_list (dio_scene_get_document (scene), root);
  drive_index (scene, self, "Minimum", 0);
  drive_index (scene, self, "Maximum", MAX (paths->len, 1) - 1);
  return paths;
}

static void free_progress (gpointer data) {
  Progress *progress = data;
  g_array_unref (progress->channels);
  g_free (progress);
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  const Blend *blend = data;
  State *state = state_data;
  GHashTable *all = dio_scene_get_data (scene, DATA_KEY);
  if (all == NULL) {
    all = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_progress);
    dio_scene_set_data (scene, DATA_KEY, all, (GDestroyNotify) g_hash_table_unref);
  }
  const DioEntity entity = dio_instance_get_entity (scene, self);
  g_autofree char *path = dio_entity_get_path (scene, entity);
  g_autofree char *key =
      dio_entity_is_spawned (scene, entity)
          ? g_strdup_printf ("%u", self.slot)
          : g_strjoin ("/", path, dio_object_get_id (dio_instance_get_object (scene, self)), NULL);
  state->progress = g_hash_table_lookup (all, key);
  if (state->progress == NULL) {
    state->progress = g_new (Progress, 1);
    *state->progress = (Progress){ read_number (scene, self, blend->index), blend->blends_at_start,
                                   g_array_new (FALSE, FALSE, sizeof (Channel)) };
    g_hash_table_insert (all, g_strdup (key), state->progress);
  }
  state->key = dio_entity_is_spawned (scene, entity) ? g_steal_pointer (&key) : NULL;
  const DioObject *root = read_group (scene, self, NULL);
  if (root != NULL)
    g_ptr_array_unref (list_presets (scene, self, root));
}

static void destroy (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  State *state = state_data;
  g_autofree char *key = g_steal_pointer (&state->key);
  if (key != NULL)
    g_hash_table_remove (dio_scene_get_data (scene, DATA_KEY), key);
  state->progress = NULL;
}

/* FALSE if it should blend, and the preset has nothing for it. */
static gboolean add_channels (DioScene *scene, GArray *channels, const DioPreset *preset,
                              const DioObject *object) {
  g_auto (DioParameter) parameter = dio_parameter_read (scene, object);
  double goals[DIO_MAX_PARAMETER_NUMBERS];
  if (!can_blend (object, &parameter))
    return TRUE;
  if (!dio_preset_get_numbers (preset, object, &parameter, goals))
    return FALSE;
  const DioInstance instance = dio_scene_find_resource (scene, object);
  for (guint i = 0; DIO_HANDLE_IS_SET (instance) && i < parameter.length; i++) {
    const Channel channel = { dio_instance_resolve (scene, instance, parameter.parts[i]->path,
                                                    NULL),
                              parameter.numbers[i], goals[i] };
    g_array_append_val (channels, channel);
  }
  return TRUE;
}

/* It reads the folder each time, and so finds what was saved since Play began. */
static void set_out (DioScene *scene, DioInstance self, Progress *progress) {
  g_array_set_size (progress->channels, 0);
  progress->elapsed = 0;
  progress->is_due = FALSE;
  g_autoptr (GPtrArray) parameters = g_ptr_array_new ();
  const DioObject *root = read_group (scene, self, parameters);
  if (root == NULL)
    return;
  g_autoptr (GPtrArray) paths = list_presets (scene, self, root);
  if (paths->len == 0) {
    dio_instance_log (scene, self, DIO_LOG_WARNING, _ ("“%s” has no presets."),
                      dio_object_get_id (root));
    return;
  }
  const char *path = paths->pdata[(guint) CLAMP (progress->index, 0, paths->len - 1)];
  g_autoptr (GError) error = NULL;
  g_autoptr (DioPreset) preset = dio_preset_open (path, root, &error);
  if (preset == NULL) {
    dio_instance_log (scene, self, DIO_LOG_WARNING, "%s", error->message);
    return;
  }
  g_autofree char *name = dio_preset_path_get_name (path);
  DIO_POINTER_FOREACH (const DioObject, object, parameters)
    if (!add_channels (scene, progress->channels, preset, object))
      dio_instance_log (scene, self, DIO_LOG_INFO, _ ("The preset “%s” has no value for “%s”."),
                        name, dio_object_get_id (object));
}

static void advance (DioScene *scene, Progress *progress, double seconds, double duration) {
  progress->elapsed += seconds;
  const double part = progress->elapsed < duration ? progress->elapsed / duration : 1;
  const double eased = part * part * (3 - 2 * part);
  DIO_ARRAY_FOREACH (const Channel, channel, progress->channels)
    dio_property_drive_number (scene, channel->handle,
                               channel->from * (1 - eased) + channel->to * eased);
  if (part == 1)
    g_array_set_size (progress->channels, 0);
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const DioInstance self = span->instances[i];
    const Blend *blend = span->properties[i];
    Progress *progress = ((State *) dio_span_get_state (span, i))->progress;
    if (progress == NULL)
      continue;
    const float index = read_number (scene, self, blend->index);
    progress->is_due |= index != progress->index;
    progress->index = index;
    if (progress->is_due)
      set_out (scene, self, progress);
    if (blend->enabled && progress->channels->len > 0)
      advance (scene, progress, seconds, read_number (scene, self, blend->time));
  }
}

typedef enum {
  STEER_NOWHERE,
  STEER_TO_INDEX,
  STEER_TO_A_STOP,
} Steering;

static gboolean steer (DioScene *scene, const DioObject *group, Steering steering, guint index) {
  g_autoptr (GArray) blends = dio_entity_list_components_below (scene, dio_scene_get_root (scene),
                                                                DIO_PARAMETER_BLEND_TYPE_NAME);
  gboolean found = FALSE;
  DIO_ARRAY_FOREACH (const DioInstance, self, blends) {
    const State *state = dio_instance_get_state (scene, *self);
    if (state == NULL || state->progress == NULL || read_group (scene, *self, NULL) != group)
      continue;
    found = TRUE;
    if (steering != STEER_NOWHERE) {
      state->progress->is_due = steering == STEER_TO_INDEX;
      g_array_set_size (state->progress->channels, 0);
    }
    if (steering == STEER_TO_INDEX)
      drive_index (scene, *self, "Value", index);
  }
  return found;
}

gboolean dio_scene_can_blend (DioScene *scene, const DioObject *group) {
  return dio_scene_is_playing (scene) && steer (scene, group, STEER_NOWHERE, 0);
}

gboolean dio_scene_blend_to (DioScene *scene, const DioObject *group, guint index) {
  return steer (scene, group, STEER_TO_INDEX, index);
}

gboolean dio_scene_stop_blending (DioScene *scene, const DioObject *group) {
  return steer (scene, group, STEER_TO_A_STOP, 0);
}

const DioType dio_parameter_blend_type = {
  .name = DIO_PARAMETER_BLEND_TYPE_NAME,
  .label = N_ ("Parameter Blend"),
  .blurb = N_ ("Fades between presets"),
  .category = N_ ("Parameters"),
  .icon = "dio-blend-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Blend),
  .state_size = sizeof (State),
  .init = init,
  .start = start,
  .update = update,
  .destroy = destroy,
};
