/* RtMidi's C interface reports failure in `ok`. Its `msg` points into an exception that is gone, so
 * nothing here reads it. */
#include "midi.h"

#include <string.h>
#include <unistd.h>
#ifdef HAVE_JACK
#include <jack/jack.h>
#endif

#define CLIENT_NAME "Diorama"
#define MAX_NAME_SIZE 512

#ifdef HAVE_JACK
static void keep_quiet (const char *message) {
}
#endif

/* RtMidi would not say, but print a complaint for every call. */
static gboolean is_jack_running (void) {
#ifdef HAVE_JACK
  jack_set_error_function (keep_quiet);
  jack_client_t *probe = jack_client_open (CLIENT_NAME, JackNoStartServer, NULL);
  if (probe != NULL)
    jack_client_close (probe);
  return probe != NULL;
#else
  return FALSE;
#endif
}

static enum RtMidiApi choose_api (void) {
  const char *chosen = g_getenv ("DIORAMA_MIDI");
  if (g_strcmp0 (chosen, "jack") != 0 && access ("/dev/snd/seq", R_OK | W_OK) == 0)
    return RTMIDI_API_LINUX_ALSA;
  return g_strcmp0 (chosen, "alsa") != 0 && is_jack_running () ? RTMIDI_API_UNIX_JACK
                                                               : RTMIDI_API_UNSPECIFIED;
}

RtMidiPtr midi_client_new (gboolean output) {
  const enum RtMidiApi api = choose_api ();
  if (api == RTMIDI_API_UNSPECIFIED)
    return NULL;
  /* Its own queue goes unused, since events come by callback. */
  RtMidiPtr client =
      output ? rtmidi_out_create (api, CLIENT_NAME) : rtmidi_in_create (api, CLIENT_NAME, 1);
  if (client->ok)
    return client;
  midi_client_free (client, output);
  return NULL;
}

void midi_client_free (RtMidiPtr client, gboolean output) {
  /* Freeing an input drops its callback's data before it stops the thread that calls it. */
  if (client->ptr != NULL)
    rtmidi_close_port (client);
  (output ? rtmidi_out_free : rtmidi_in_free) (client);
}

GStrv midi_client_list (RtMidiPtr client) {
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  client->ok = TRUE;
  const guint count = rtmidi_get_port_count (client);
  for (guint i = 0; i < count && client->ok; i++) {
    char name[MAX_NAME_SIZE] = "";
    int size = sizeof name;
    rtmidi_get_port_name (client, i, name, &size);
    g_autofree char *valid = g_utf8_make_valid (name, -1);
    g_strv_builder_add (names, valid);
  }
  return g_strv_builder_end (names);
}

/* ALSA's names end in the numbers of the client and the port, as in "Keys:Keys MIDI 1 24:0". */
char *midi_name_shorten (const char *name) {
  if (*name == '\0' || g_regex_match_simple ("^" CLIENT_NAME "(-[0-9]+)?:", name, 0, 0))
    return NULL;
  return g_regex_match_simple (". [0-9]+:[0-9]+$", name, 0, 0)
             ? g_strndup (name, strrchr (name, ' ') - name)
             : g_strdup (name);
}

DioValue *midi_suggest_devices (gboolean output) {
  DioValue *devices = dio_value_new_struct ();
  RtMidiPtr client = midi_client_new (output);
  if (client == NULL)
    return devices;
  g_auto (GStrv) names = midi_client_list (client);
  midi_client_free (client, output);
  for (guint i = 0; names[i] != NULL; i++) {
    g_autofree char *name = midi_name_shorten (names[i]);
    /* The whole name, since NAP finds a device by no other. */
    if (name != NULL)
      dio_value_set_member (devices, names[i], dio_value_new_string (names[i]));
  }
  return devices;
}
