/* dio::TimelineComponent, with the tracks and the markers that are embedded in it. */
#include "components/behaviors/common.h"
#include "components/timeline/show.h"

#define TRACKS "Tracks/"

typedef struct {
  DioKey key;
  const char *resource, *file; /* In place of its text. */
} Key;

typedef struct {
  const char *component, *resource, *property;
  gboolean muted;
  DioArray keys;
} Track;

typedef struct {
  const char *name, *signal;
  double time;
  DioArray actions;
} Marker;

typedef struct {
  DioClock clock;
  DioArray tracks, markers;
  const char *play_signal, *pause_signal, *stop_signal, *seek_signal, *waveform;
  double seek_scale;
} Timeline;

/* A signal that it obeys. */
typedef struct {
  const DioSignal *signal;
  guint64 count;
  DioShowCommand command;
  double time;
} Control;

typedef struct {
  DioShow show;
  GArray *controls; /* Of Control; NULL unless it runs. */
} State;

static const DioProperty key_members[] = {
  { "Time", .kind = DIO_KIND_FLOAT, .bits = 64, .offset = offsetof (DioKey, time) },
  { "Value", .kind = DIO_KIND_FLOAT, .bits = 64, .flags = DIO_PROPERTY_SPARSE,
    .offset = offsetof (DioKey, value) },
  { "Text", .kind = DIO_KIND_STRING, .flags = DIO_PROPERTY_SPARSE,
    .offset = offsetof (DioKey, text) },
  { "Resource", .kind = DIO_KIND_RESOURCE, .flags = DIO_PROPERTY_WEAK | DIO_PROPERTY_SPARSE,
    .offset = offsetof (Key, resource) },
  { "File", .kind = DIO_KIND_FILE, .flags = DIO_PROPERTY_SPARSE, .offset = offsetof (Key, file) },
  { "Curve", .kind = DIO_KIND_ENUM, .choices = dio_easing_names, .flags = DIO_PROPERTY_SPARSE,
    .offset = offsetof (DioKey, easing) },
  { "In", DIO_VECTOR2 (0, 0), .flags = DIO_PROPERTY_SPARSE, .offset = offsetof (DioKey, in) },
  { "Out", DIO_VECTOR2 (0, 0), .flags = DIO_PROPERTY_SPARSE, .offset = offsetof (DioKey, out) },
  { "Broken", DIO_SWITCH (FALSE), .flags = DIO_PROPERTY_SPARSE,
    .offset = offsetof (DioKey, is_broken) },
  { 0 },
};

static const DioProperty track_properties[] = {
  DIO_TARGET_PROPERTIES (Track, NULL),
  { .name = "Muted",
    .label = N_ ("Muted"),
    .blurb = N_ ("Keeps its keys, but drives nothing"),
    DIO_SWITCH (FALSE),
    .flags = DIO_PROPERTY_SPARSE,
    .offset = offsetof (Track, muted) },
  { .name = "Keys",
    .label = N_ ("Track Keys"),
    .blurb = N_ ("The values at certain times"),
    .kind = DIO_KIND_STRUCT,
    .flags = DIO_PROPERTY_ARRAY | DIO_PROPERTY_HIDDEN,
    .members = key_members,
    .size = sizeof (Key),
    .offset = offsetof (Track, keys) },
  { 0 },
};

#define SIGNAL(key, title, help, Struct, member, more_flags)                                       \
  {                                                                                                \
    .name = key, .label = title, .blurb = help, .kind = DIO_KIND_STRING,                           \
    .flags = DIO_PROPERTY_SPARSE | (more_flags), .offset = offsetof (Struct, member)               \
  }

static const DioProperty marker_properties[] = {
  { .name = "Name",
    .label = N_ ("Name"),
    .blurb = N_ ("What the timeline and actions call it"),
    .kind = DIO_KIND_STRING,
    .offset = offsetof (Marker, name) },
  DIO_SECONDS ("Time", N_ ("Time"), N_ ("Where it lies on the timeline"), 0,
               offsetof (Marker, time)),
  SIGNAL ("Signal", N_ ("Signal"), N_ ("An OSC address or a MIDI control that plays from here"),
          Marker, signal, 0),
  { .name = "Actions",
    .label = N_ ("Actions"),
    .blurb = N_ ("What happens when the timeline passes it"),
    DIO_ACTIONS,
    .offset = offsetof (Marker, actions) },
  { 0 },
};

#define CLOCK_SECONDS(key, title, help, member)                                                    \
  DIO_SECONDS (key, title, help, DIO_PROPERTY_LIVE | DIO_PROPERTY_SPARSE,                          \
               offsetof (DioClock, member))

static const DioProperty properties[] = {
  DIO_CLOCK_PROPERTIES (0),
  CLOCK_SECONDS ("LoopStart", N_ ("Loop From"), N_ ("Where each further round begins"), loop_start),
  CLOCK_SECONDS ("LoopEnd", N_ ("Loop To"), N_ ("Where each round ends; 0 for the last key"),
                 loop_end),
  CLOCK_SECONDS ("Offset", N_ ("Offset"), N_ ("How much later it runs"), offset),
  CLOCK_SECONDS ("Stagger", N_ ("Stagger"),
                 N_ ("How much later each instance runs than the one before it"), stagger),
  { .name = "Waveform",
    .label = N_ ("Waveform"),
    .blurb = N_ ("A sound to show below the tracks. The timeline does not play it"),
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_WEAK | DIO_PROPERTY_SPARSE,
    .target = "nap::audio::AudioBufferResource",
    .offset = offsetof (Timeline, waveform) },
  { .name = "Markers",
    .label = N_ ("Markers"),
    .blurb = N_ ("Named moments. One with actions is an event"),
    .kind = DIO_KIND_EMBEDDED,
    .flags = DIO_PROPERTY_ARRAY,
    .target = DIO_MARKER_TYPE_NAME,
    .offset = offsetof (Timeline, markers) },
  SIGNAL ("PlaySignal", N_ ("Play Signal"), N_ ("An OSC address or a MIDI control that starts it"),
          Timeline, play_signal, DIO_PROPERTY_ADVANCED),
  SIGNAL ("PauseSignal", N_ ("Pause Signal"), N_ ("One that halts it where it is"), Timeline,
          pause_signal, DIO_PROPERTY_ADVANCED),
  SIGNAL ("StopSignal", N_ ("Stop Signal"), N_ ("One that halts it and takes it back to 0"),
          Timeline, stop_signal, DIO_PROPERTY_ADVANCED),
  SIGNAL ("SeekSignal", N_ ("Seek Signal"), N_ ("One whose number is the time to go to"), Timeline,
          seek_signal, DIO_PROPERTY_ADVANCED),
  { .name = "SeekScale",
    .label = N_ ("Seek Scale"),
    .blurb = N_ ("The time that a 1 of the seek signal stands for"),
    DIO_NUMBER (1, 0.01),
    .bits = 64,
    .unit = "s",
    .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_SPARSE | DIO_PROPERTY_ADVANCED,
    .offset = offsetof (Timeline, seek_scale) },
  { .name = "Tracks",
    .label = N_ ("Tracks"),
    .blurb = N_ ("The properties that have keys"),
    .kind = DIO_KIND_EMBEDDED,
    .flags = DIO_PROPERTY_ARRAY | DIO_PROPERTY_ADVANCED,
    .target = DIO_TRACK_TYPE_NAME,
    .offset = offsetof (Timeline, tracks) },
  { 0 },
};

/* NULL for an empty item, or one of another type. */
static const void *get_item (const DioArray *items, guint index, const char *type_name) {
  const DioData *data =
      index < items->length ? ((const DioData *const *) items->items)[index] : NULL;
  return data != NULL && dio_type_is_a (dio_data_get_type (data), type_name)
             ? dio_data_get_properties (data)
             : NULL;
}

/* Following each link would search them all. The caller frees the array. */
static DioInstance *list_targets (const DioScene *scene, DioInstance self, guint n_tracks) {
  DioInstance *targets = g_new0 (DioInstance, n_tracks);
  g_autoptr (GArray) links = dio_instance_list_links (scene, self);
  DIO_ARRAY_FOREACH (const DioLink, link, links) {
    const guint64 index = g_str_has_prefix (link->property, TRACKS)
                              ? g_ascii_strtoull (link->property + strlen (TRACKS), NULL, 10)
                              : n_tracks;
    if (index < n_tracks && strstr (link->property, "/Keys/") == NULL)
      targets[index] = link->instance;
  }
  return targets;
}

/* `taken` has the slots of the handles that the tracks before it drive. */
static gboolean load_track (DioScene *scene, DioShow *show, const Track *track, DioInstance target,
                            GHashTable *taken, GError **error) {
  g_autofree DioKey *keys = g_new (DioKey, track->keys.length);
  DioChannel channel;
  for (guint i = 0; i < track->keys.length; i++) {
    const Key *key = (const Key *) track->keys.items + i;
    keys[i] = key->key;
    keys[i].text = *key->resource != '\0' ? key->resource
                   : *key->file != '\0'   ? key->file
                                          : key->key.text;
    show->length = MAX (show->length, keys[i].time);
  }
  if ((*track->component == '\0') == (*track->resource == '\0'))
    return dio_fail (error, DIO_ERROR_INVALID, _ ("choose either a component or a resource"));
  /* A broken link is a problem already. */
  if (!DIO_HANDLE_IS_SET (target) ||
      !dio_channel_bind (&channel, scene, target, track->property, error))
    return FALSE;
  if (track->muted || track->keys.length == 0)
    return TRUE;
  if (!g_hash_table_add (taken, GUINT_TO_POINTER (channel.handle.slot)))
    return dio_fail (error, DIO_ERROR_INVALID,
                     _ ("an earlier track drives the same property, so this one does nothing"));
  dio_show_add_channel (show, channel, keys, track->keys.length);
  return TRUE;
}

static void load (DioScene *scene, DioInstance self, DioShow *show, gboolean warns) {
  const Timeline *timeline = dio_instance_get_properties (scene, self);
  g_autofree DioInstance *targets = list_targets (scene, self, timeline->tracks.length);
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < timeline->tracks.length; i++) {
    const Track *track = get_item (&timeline->tracks, i, DIO_TRACK_TYPE_NAME);
    g_autoptr (GError) error = NULL;
    show->is_incomplete |=
        track != NULL && !load_track (scene, show, track, targets[i], taken, &error);
    g_autofree char *path = error != NULL ? g_strdup_printf (TRACKS "%u/Property", i) : NULL;
    if (error != NULL && warns)
      dio_instance_warn (scene, self, path, "%s", error->message);
  }
  for (guint i = 0; i < timeline->markers.length; i++) {
    const Marker *marker = get_item (&timeline->markers, i, DIO_MARKER_TYPE_NAME);
    if (marker == NULL)
      continue;
    const DioKey cue = { marker->time, .text = g_intern_string (marker->name), .item = i };
    g_autofree char *path = g_strdup_printf ("Markers/%u/Actions", i);
    g_array_append_val (show->cues, cue);
    show->length = MAX (show->length, marker->time);
    if (warns)
      dio_check_actions (scene, self, path, &marker->actions);
  }
  dio_keys_sort (show->cues);
}

static const DioArray *find_actions (const void *timeline, gsize index) {
  const Marker *marker =
      get_item (&((const Timeline *) timeline)->markers, index, DIO_MARKER_TYPE_NAME);
  return marker != NULL ? &marker->actions : NULL;
}

static void fire (DioScene *scene, DioInstance self, const DioKey *cue) {
  dio_run_action_list (scene, self, find_actions, cue->item, dio_instance_get_entity (scene, self));
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  static const DioShowKind kind = { load, fire };
  dio_show_init (scene, self, state, &kind);
  return TRUE;
}

static void listen (DioScene *scene, State *state, const char *name, DioShowCommand command,
                    double time) {
  if (*name == '\0')
    return;
  const DioSignal *signal = dio_scene_watch (scene, (DioInstance){ 0 }, name);
  g_array_append_vals (state->controls, &(Control){ signal, signal->count, command, time }, 1);
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  const Timeline *timeline = data;
  State *state = state_data;
  state->controls = g_array_new (FALSE, FALSE, sizeof (Control));
  /* So that a stop or a seek, and a play that comes in the same frame, add up. */
  listen (scene, state, timeline->stop_signal, DIO_SHOW_STOP, 0);
  listen (scene, state, timeline->pause_signal, DIO_SHOW_PAUSE, 0);
  listen (scene, state, timeline->seek_signal, DIO_SHOW_SEEK, 0);
  listen (scene, state, timeline->play_signal, DIO_SHOW_PLAY, 0);
  for (guint i = 0; i < timeline->markers.length; i++) {
    const Marker *marker = get_item (&timeline->markers, i, DIO_MARKER_TYPE_NAME);
    if (marker != NULL)
      listen (scene, state, marker->signal, DIO_SHOW_RESTART, marker->time);
  }
  dio_show_start (scene, self, data, state);
}

static void destroy (DioScene *scene, DioInstance self, const void *data, void *state) {
  g_clear_pointer (&((State *) state)->controls, g_array_unref);
}

/* A button sends 0 when it is let go, which is no command. */
static void obey (DioScene *scene, DioInstance self, Control *control) {
  const DioSignal *signal = control->signal;
  const Timeline *timeline = dio_instance_get_properties (scene, self);
  control->count = signal->count;
  if (control->command == DIO_SHOW_SEEK && signal->n_values > 0)
    dio_show_command (scene, self, DIO_SHOW_SEEK, signal->values[0] * timeline->seek_scale);
  else if (control->command != DIO_SHOW_SEEK && (signal->n_values == 0 || signal->values[0] != 0))
    dio_show_command (scene, self, control->command, control->time);
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const State *state = dio_span_get_state (span, i);
    for (guint j = 0; state->controls != NULL && j < state->controls->len; j++) {
      Control *control = &g_array_index (state->controls, Control, j);
      if (control->signal->count != control->count)
        obey (scene, span->instances[i], control);
    }
  }
  dio_show_update (scene, span, seconds);
}

const DioType dio_track_type = {
  .name = DIO_TRACK_TYPE_NAME,
  .label = N_ ("Track"),
  .blurb = N_ ("The keys of one number, switch or text"),
  .category = N_ ("Motion"),
  .icon = "dio-key-symbolic",
  .flags = DIO_TYPE_EMBEDDED,
  .properties = track_properties,
  .properties_size = sizeof (Track),
};

const DioType dio_marker_type = {
  .name = DIO_MARKER_TYPE_NAME,
  .label = N_ ("Marker"),
  .blurb = N_ ("A named moment of a timeline, at which actions can run"),
  .category = N_ ("Motion"),
  .icon = "dio-trigger-symbolic",
  .flags = DIO_TYPE_EMBEDDED,
  .properties = marker_properties,
  .properties_size = sizeof (Marker),
};

const DioType dio_timeline_type = {
  .name = DIO_TIMELINE_TYPE_NAME,
  .label = N_ ("Timeline"),
  .blurb = N_ ("Drives properties by keys, and runs actions on time"),
  .category = N_ ("Motion"),
  .icon = "dio-key-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Timeline),
  .state_size = sizeof (State),
  .init = init,
  .finish = dio_show_finish,
  .start = start,
  .destroy = destroy,
  .update = update,
};
