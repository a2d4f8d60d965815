/* nap::MidiInputPort: listens to some or all MIDI devices. */
#include "midi.h"

typedef struct {
  DioArray devices;
  gboolean debug;
} InputPort;

typedef struct {
  Patch *patch;
  GPtrArray *arrivals;
} State;

static DioValue *suggest_devices (DioScene *scene, DioInstance self) {
  return midi_suggest_devices (FALSE);
}

static const DioProperty properties[] = {
  { .name = "Ports",
    .label = N_ ("Devices"),
    .blurb = N_ ("The devices to listen to; empty for all"),
    .kind = DIO_KIND_STRING,
    .flags = DIO_PROPERTY_ARRAY,
    .suggest = suggest_devices,
    .offset = offsetof (InputPort, devices) },
  { .name = "EnableDebugOutput",
    .label = N_ ("Log Messages"),
    .blurb = N_ ("Writes what arrives to the log"),
    .kind = DIO_KIND_BOOL,
    .flags = DIO_PROPERTY_LIVE,
    .offset = offsetof (InputPort, debug) },
  { 0 },
};

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  const DioArray *devices = &((const InputPort *) data)->devices;
  if (dio_scene_get_permissions (scene) & DIO_ALLOW_DEVICES)
    ((State *) state)->patch = midi_patch_new (scene, self, devices->items, devices->length, FALSE);
}

static void destroy (DioScene *scene, DioInstance self, const void *data, void *state) {
  g_clear_pointer (&((State *) state)->patch, midi_patch_free);
  g_clear_pointer (&((State *) state)->arrivals, g_ptr_array_unref);
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *state,
                     gboolean active) {
  (active ? start : destroy) (scene, self, data, state);
}

/* NULL if it has no source of events. */
static GPtrArray *take_arrivals (DioScene *scene, DioInstance self, const State *state) {
  g_autoptr (GPtrArray) live =
      state->patch != NULL ? dio_port_take (midi_patch_report (state->patch)) : NULL;
  g_autoptr (GPtrArray) packets = dio_scene_list_replayed_packets (scene, self);
  if (packets == NULL)
    return g_steal_pointer (&live);
  GPtrArray *replayed = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < packets->len; i++) {
    DioMidiEvent event;
    if (midi_event_parse (g_bytes_get_data (packets->pdata[i], NULL),
                          g_bytes_get_size (packets->pdata[i]), &event))
      g_ptr_array_add (replayed, g_memdup2 (&event, sizeof event));
    else
      dio_instance_log (scene, self, DIO_LOG_WARNING, "%s", _ ("A recorded packet is malformed."));
  }
  return replayed;
}

static void early_update (DioScene *scene, const DioSpan *span, double seconds) {
  const gboolean has_readers =
      dio_scene_get_span (scene, dio_type_find (DIO_MIDI_INPUT_TYPE_NAME)).length > 0;
  for (guint i = 0; i < span->length; i++) {
    State *state = get_row_state (span, i);
    g_clear_pointer (&state->arrivals, g_ptr_array_unref);
    state->arrivals = take_arrivals (scene, span->instances[i], state);
    const gboolean debug = ((const InputPort *) span->properties[i])->debug;
    for (guint j = 0; state->arrivals != NULL && j < state->arrivals->len; j++) {
      DioMidiEvent *event = state->arrivals->pdata[j];
      event->port = span->instances[i];
      midi_event_publish (scene, event, debug && j < DIO_MAX_LOGGED_MESSAGES);
      guint8 bytes[3];
      if (has_readers)
        dio_scene_record_packet (scene, event->port, bytes, midi_event_spell (event, bytes));
    }
  }
}

GArray *midi_list_arrivals (const DioScene *scene) {
  GArray *events = g_array_new (FALSE, FALSE, sizeof (DioMidiEvent));
  const DioSpan span = dio_scene_get_span (scene, dio_type_find (midi_input_port_type.name));
  for (const State *state = span.states;
       state != NULL && state < (State *) span.states + span.length; state++)
    for (guint i = 0; state->arrivals != NULL && i < state->arrivals->len; i++)
      g_array_append_vals (events, state->arrivals->pdata[i], 1);
  return events;
}

const DioType midi_input_port_type = {
  .name = "nap::MidiInputPort",
  .base = DIO_SIGNAL_SOURCE_TYPE_NAME,
  .label = N_ ("MIDI Input Port"),
  .blurb = N_ ("Listens to MIDI devices while the scene plays"),
  .properties = properties,
  .properties_size = sizeof (InputPort),
  .state_size = sizeof (State),
  .start = start,
  .early_update = early_update,
  .destroy = destroy,
  .toggled = toggled,
};
