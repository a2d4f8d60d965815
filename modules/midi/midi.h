/* What the files of the MIDI module share. */
#pragma once

#include "../states.h"
#include "diorama-midi.h"

#include <glib/gi18n-lib.h>
#include <rtmidi_c.h>

/* system.c: RtMidi's clients, and the names of devices. */

/* NULL where the machine has no MIDI system. */
RtMidiPtr midi_client_new (gboolean output);
void midi_client_free (RtMidiPtr client, gboolean output);
/* The devices by RtMidi's numbers for them. The caller frees the names. */
GStrv midi_client_list (RtMidiPtr client);
/* Without what changes when a device is plugged in again. The caller frees it. NULL for Diorama's
 * own ports, which are no devices. */
char *midi_name_shorten (const char *name);
/* What is connected, as a DioProperty's `suggest` gives it. */
DioValue *midi_suggest_devices (gboolean output);

/* patch.c: connections to the wanted devices, which a thread keeps up as they come and go. */

typedef struct Patch Patch;

/* No `wanted` devices means all. An input pushes DioMidiEvents to the patch's port. */
Patch *midi_patch_new (DioScene *scene, DioInstance owner, const char *const *wanted,
                       guint n_wanted, gboolean output);
void midi_patch_free (Patch *patch);
/* Brings the state of its port up to date, and returns that. For each frame. */
DioPort *midi_patch_report (Patch *patch);
gboolean midi_patch_send (Patch *patch, const guint8 *bytes, guint length);

/* events.c */

/* FALSE for what is not a whole channel message. */
gboolean midi_event_parse (const guint8 *bytes, gsize length, DioMidiEvent *event);
/* Returns how many bytes it takes, or 0 if it is out of range. */
guint midi_event_spell (const DioMidiEvent *event, guint8 bytes[3]);
/* Publishes it as a signal from 0 to 1. */
void midi_event_publish (DioScene *scene, const DioMidiEvent *event, gboolean log);

/* input-port.c: this frame's DioMidiEvents of all ports. The caller frees the array. */
GArray *midi_list_arrivals (const DioScene *scene);

extern const DioType midi_input_port_type, midi_output_port_type, midi_input_type;
