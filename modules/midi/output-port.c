/* nap::MidiOutputPort: a device that components send to. */
#include "midi.h"

typedef struct {
  const char *device;
} OutputPort;

typedef struct {
  DioMidiOutputState public;
  Patch *patch;
} State;

static DioValue *suggest_devices (DioScene *scene, DioInstance self) {
  return midi_suggest_devices (TRUE);
}

static const DioProperty properties[] = {
  { .name = "Port",
    .label = N_ ("Device"),
    .blurb = N_ ("The device to send to"),
    .kind = DIO_KIND_STRING,
    .suggest = suggest_devices,
    .offset = offsetof (OutputPort, device) },
  { 0 },
};

static gboolean send_event (void *state, const DioMidiEvent *event) {
  Patch *patch = ((State *) state)->patch;
  guint8 bytes[3];
  const guint length = midi_event_spell (event, bytes);
  return patch != NULL && length > 0 && midi_patch_send (patch, bytes, length);
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  if (*((const OutputPort *) data)->device == '\0')
    dio_instance_warn (scene, self, "Port", _ ("no device is chosen"));
  ((State *) state)->public.send = send_event;
  return TRUE;
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  const OutputPort *port = data;
  if (*port->device != '\0' && (dio_scene_get_permissions (scene) & DIO_ALLOW_DEVICES))
    ((State *) state)->patch = midi_patch_new (scene, self, &port->device, 1, TRUE);
}

static void destroy (DioScene *scene, DioInstance self, const void *data, void *state) {
  g_clear_pointer (&((State *) state)->patch, midi_patch_free);
}

static void early_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const State *state = get_row_state (span, i);
    if (state->patch != NULL)
      midi_patch_report (state->patch);
  }
}

const DioType midi_output_port_type = {
  .name = DIO_MIDI_OUTPUT_PORT_TYPE_NAME,
  .label = N_ ("MIDI Output Port"),
  .blurb = N_ ("A device that a programmer’s component sends MIDI to"),
  .category = N_ ("Devices"),
  .icon = "dio-port-symbolic",
  .properties = properties,
  .properties_size = sizeof (OutputPort),
  .state_size = sizeof (State),
  .init = init,
  .start = start,
  .early_update = early_update,
  .destroy = destroy,
};
