/* Receiving and sending MIDI from a component. There is nothing to link to: without the MIDI module
 * these find no events, and sending fails. */
#pragma once

#include <diorama.h>

G_BEGIN_DECLS

#define DIO_MIDI_INPUT_TYPE_NAME "nap::MidiInputComponent"
#define DIO_MIDI_OUTPUT_PORT_TYPE_NAME "nap::MidiOutputPort"

/* The upper half of the status byte. */
typedef enum {
  DIO_MIDI_NOTE_OFF = 0x80, /* Also a note-on that was received with a velocity of 0. */
  DIO_MIDI_NOTE_ON = 0x90,
  DIO_MIDI_AFTERTOUCH = 0xA0,
  DIO_MIDI_CONTROL_CHANGE = 0xB0,
  DIO_MIDI_PROGRAM_CHANGE = 0xC0,
  DIO_MIDI_CHANNEL_PRESSURE = 0xD0,
  DIO_MIDI_PITCH_BEND = 0xE0,
} DioMidiKind;

typedef struct {
  DioMidiKind kind;
  guint8 channel; /* 0 to 15. */
  /* The two data bytes, 0 to 127. A program and a channel pressure are in `number`; a pitch bend is
   * `value` × 128 + `number`. */
  guint8 number, value;
  DioInstance port; /* The nap::MidiInputPort that received it. */
  gpointer reserved[2];
} DioMidiEvent;

/* How the states of the two types begin. Use the functions below. */
typedef struct {
  GArray *events;
} DioMidiInputState;

typedef struct {
  gboolean (*send) (void *state, const DioMidiEvent *event);
} DioMidiOutputState;

/* What passed the filters of a nap::MidiInputComponent at the start of this frame, oldest first.
 * Borrowed until the end of the frame. */
static inline const DioMidiEvent *dio_midi_get_events (const DioScene *scene, DioInstance input,
                                                       guint *length) {
  const DioMidiInputState *state =
      (const DioMidiInputState *) dio_instance_get_state (scene, input);
  const gboolean fits = state != NULL && dio_type_is_a (dio_instance_get_type (scene, input),
                                                        DIO_MIDI_INPUT_TYPE_NAME);
  *length = fits ? state->events->len : 0;
  return fits ? (const DioMidiEvent *) (const void *) state->events->data : NULL;
}

/* Sends through a nap::MidiOutputPort at once. FALSE if its device is not connected, which the port
 * reports, or if a member of the event is out of range. */
static inline gboolean dio_midi_send (const DioScene *scene, DioInstance port,
                                      const DioMidiEvent *event) {
  DioMidiOutputState *state = (DioMidiOutputState *) dio_instance_get_state (scene, port);
  return state != NULL &&
         dio_type_is_a (dio_instance_get_type (scene, port), DIO_MIDI_OUTPUT_PORT_TYPE_NAME) &&
         state->send (state, event);
}

G_END_DECLS
