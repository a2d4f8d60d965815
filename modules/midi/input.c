/* nap::MidiInputComponent: the frame's events that pass its filters. */
#include "midi.h"

#define KIND_INDEX(kind) (((kind) -DIO_MIDI_NOTE_OFF) / 16)

typedef struct {
  DioArray ports, channels, numbers;
  gboolean kinds[KIND_INDEX (DIO_MIDI_PITCH_BEND) + 1];
} Input;

static DioValue *list_ports (DioScene *scene, DioInstance self) {
  DioValue *ids = dio_value_new_struct ();
  const DioSpan span = dio_scene_get_span (scene, dio_type_find (midi_input_port_type.name));
  for (guint i = 0; i < span.length; i++) {
    const char *id = dio_object_get_id (dio_instance_get_object (scene, span.instances[i]));
    dio_value_set_member (ids, id, dio_value_new_string (id));
  }
  return ids;
}

#define KIND(key, title, which)                                                                    \
  {                                                                                                \
    .name = key, .label = title, .blurb = N_ ("Whether it takes this kind of event"),              \
    .kind = DIO_KIND_BOOL, .flags = DIO_PROPERTY_LIVE, .initial = { TRUE },                        \
    .offset = offsetof (Input, kinds[KIND_INDEX (which)])                                          \
  }

static const DioProperty properties[] = {
  /* Text and no links, because NAP loads a file in which one names nothing. */
  { .name = "Ports",
    .label = N_ ("Ports"),
    .blurb = N_ ("The IDs of the MIDI input ports to listen to; empty for all"),
    .kind = DIO_KIND_STRING,
    .flags = DIO_PROPERTY_ARRAY | DIO_PROPERTY_LIVE | DIO_PROPERTY_ID,
    .suggest = list_ports,
    .offset = offsetof (Input, ports) },
  { .name = "Channels",
    .label = N_ ("Channels"),
    .blurb = N_ ("Counted from 0; empty for all"),
    .kind = DIO_KIND_INT,
    .bits = 16,
    .flags = DIO_PROPERTY_ARRAY | DIO_PROPERTY_LIVE,
    .maximum = 15,
    .offset = offsetof (Input, channels) },
  { .name = "Numbers",
    .label = N_ ("Numbers"),
    .blurb = N_ ("Notes or controls; empty for all"),
    .kind = DIO_KIND_INT,
    .bits = 16,
    .flags = DIO_PROPERTY_ARRAY | DIO_PROPERTY_LIVE,
    .maximum = 127,
    .offset = offsetof (Input, numbers) },
  KIND ("NoteOn", N_ ("Note On"), DIO_MIDI_NOTE_ON),
  KIND ("NoteOff", N_ ("Note Off"), DIO_MIDI_NOTE_OFF),
  KIND ("Aftertouch", N_ ("Aftertouch"), DIO_MIDI_AFTERTOUCH),
  KIND ("ControlChange", N_ ("Control Change"), DIO_MIDI_CONTROL_CHANGE),
  KIND ("ProgramChange", N_ ("Program Change"), DIO_MIDI_PROGRAM_CHANGE),
  KIND ("ChannelPressure", N_ ("Channel Pressure"), DIO_MIDI_CHANNEL_PRESSURE),
  KIND ("PitchBend", N_ ("Pitch Bend"), DIO_MIDI_PITCH_BEND),
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  ((DioMidiInputState *) state)->events = g_array_new (FALSE, FALSE, sizeof (DioMidiEvent));
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  g_array_unref (((DioMidiInputState *) state)->events);
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  const DioArray *wanted = &((const Input *) data)->ports;
  const char *const *ids = wanted->items;
  g_autoptr (DioValue) known = list_ports (scene, self);
  for (guint i = 0; i < wanted->length; i++)
    if (dio_value_get_member (known, ids[i]) == NULL)
      dio_instance_log (scene, self, DIO_LOG_WARNING, _ ("There is no MIDI input port “%s”."),
                        ids[i]);
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *state,
                     gboolean active) {
  g_array_set_size (((DioMidiInputState *) state)->events, 0);
}

static gboolean allows_number (const DioArray *filter, gint32 number) {
  for (guint i = 0; i < filter->length; i++)
    if (((const gint32 *) filter->items)[i] == number)
      return TRUE;
  return filter->length == 0;
}

static gboolean allows_port (const DioArray *filter, const DioScene *scene, DioInstance port) {
  for (guint i = 0; i < filter->length; i++)
    if (g_str_equal (((const char *const *) filter->items)[i],
                     dio_object_get_id (dio_instance_get_object (scene, port))))
      return TRUE;
  return filter->length == 0;
}

static void early_update (DioScene *scene, const DioSpan *span, double seconds) {
  g_autoptr (GArray) arrivals = midi_list_arrivals (scene);
  for (guint i = 0; i < span->length; i++) {
    const Input *input = span->properties[i];
    GArray *events = g_array_set_size (((DioMidiInputState *) get_row_state (span, i))->events, 0);
    for (guint j = 0; j < arrivals->len; j++) {
      const DioMidiEvent *event = &g_array_index (arrivals, DioMidiEvent, j);
      if (input->kinds[KIND_INDEX (event->kind)] &&
          allows_number (&input->channels, event->channel) &&
          allows_number (&input->numbers, event->number) &&
          allows_port (&input->ports, scene, event->port))
        g_array_append_vals (events, event, 1);
    }
  }
}

const DioType midi_input_type = {
  .name = DIO_MIDI_INPUT_TYPE_NAME,
  .label = N_ ("MIDI Input"),
  .blurb = N_ ("Hands MIDI events to a programmer’s component"),
  .category = N_ ("Devices"),
  .icon = "dio-port-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Input),
  .state_size = sizeof (DioMidiInputState),
  .after = DIO_NAMES ("nap::MidiInputPort"),
  .init = init,
  .finish = finish,
  .start = start,
  .early_update = early_update,
  .toggled = toggled,
};
