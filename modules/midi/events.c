#include "midi.h"

#define MAX_DATA 127
#define MAX_BEND 16383

static guint count_bytes (DioMidiKind kind) {
  return kind == DIO_MIDI_PROGRAM_CHANGE || kind == DIO_MIDI_CHANNEL_PRESSURE ? 2 : 3;
}

static gboolean is_valid (const DioMidiEvent *event) {
  return event->kind >= DIO_MIDI_NOTE_OFF && event->kind <= DIO_MIDI_PITCH_BEND &&
         event->kind % 16 == 0 && event->channel < 16 && event->number <= MAX_DATA &&
         event->value <= MAX_DATA;
}

gboolean midi_event_parse (const guint8 *bytes, gsize length, DioMidiEvent *event) {
  if (length == 0 || length != count_bytes (bytes[0] & 0xF0))
    return FALSE;
  *event = (DioMidiEvent){ bytes[0] & 0xF0, bytes[0] & 0x0F, bytes[1], length > 2 ? bytes[2] : 0 };
  if (event->kind == DIO_MIDI_NOTE_ON && event->value == 0)
    event->kind = DIO_MIDI_NOTE_OFF;
  return is_valid (event);
}

guint midi_event_spell (const DioMidiEvent *event, guint8 bytes[3]) {
  bytes[0] = event->kind | event->channel;
  bytes[1] = event->number;
  bytes[2] = event->value;
  return is_valid (event) ? count_bytes (event->kind) : 0;
}

void midi_event_publish (DioScene *scene, const DioMidiEvent *event, gboolean log) {
  static const char *const words[] = { "note",    "note",     "aftertouch", "cc",
                                       "program", "pressure", "bend" };
  const gboolean is_numbered = event->kind <= DIO_MIDI_CONTROL_CHANGE;
  char name[32], text[8];
  g_snprintf (name, sizeof name, is_numbered ? "midi/%u/%s/%u" : "midi/%u/%s", event->channel,
              words[(event->kind - DIO_MIDI_NOTE_OFF) / 16], event->number);
  guint amount = is_numbered ? event->value : event->number;
  if (event->kind == DIO_MIDI_NOTE_OFF)
    amount = 0;
  else if (event->kind == DIO_MIDI_PITCH_BEND)
    amount += event->value * (MAX_DATA + 1);
  const double value = (double) amount / (event->kind == DIO_MIDI_PITCH_BEND ? MAX_BEND : MAX_DATA);
  g_snprintf (text, sizeof text, "%u", amount);
  dio_scene_publish (scene, event->port, name, &value, 1, text);
  if (log)
    dio_instance_log (scene, event->port, DIO_LOG_INFO, "%s %s", name, text);
}
