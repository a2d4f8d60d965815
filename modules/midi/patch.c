/* RtMidi tells of no device that comes or goes, so a thread compares lists. It runs on while the
 * scene is paused, and the frame never waits for a device to open. */
#include "midi.h"

/* Shorter than it takes to plug a device in again, which would go unnoticed. */
#define POLL_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define SYSTEM_RETRY_INTERVAL (2 * G_TIME_SPAN_SECOND)

struct Patch {
  DioPort *port;
  GStrv wanted;
  gboolean output;
  RtMidiPtr scout; /* Only lists. NULL without a MIDI system. */
  GThread *thread;

  GMutex lock; /* Of all that follows. The thread, which alone writes them, reads without it. */
  GCond closed;
  gboolean closing;
  GHashTable *clients; /* By the device's whole name. */
  DioPortState state;
  char *detail;
};

static void receive (double delay, const unsigned char *bytes, size_t length, void *port) {
  DioMidiEvent event;
  if (midi_event_parse (bytes, length, &event))
    dio_port_push (port, g_memdup2 (&event, sizeof event), sizeof event);
  else if (length == 0 || bytes[0] < 0xF0) /* System messages are well-formed, but of no use. */
    dio_port_count_malformed (port);
}

/* A whole name picks that device among its likes. Failing that, ALSA's numbers do not count, since
 * they change when a device is plugged in again. A name from another system may be only the part
 * before or after the colon. */
static gboolean is_named (const char *const *devices, const char *device, const char *wanted) {
  g_autofree char *name = midi_name_shorten (device);
  g_autofree char *wish = midi_name_shorten (wanted);
  if (name == NULL || wish == NULL)
    return FALSE;
  for (guint i = 0; devices[i] != NULL; i++)
    if (g_ascii_strcasecmp (devices[i], wanted) == 0)
      return g_ascii_strcasecmp (device, wanted) == 0;
  if (g_ascii_strcasecmp (name, wish) == 0)
    return TRUE;
  g_auto (GStrv) halves = g_strsplit (name, ":", 2);
  return halves[1] != NULL &&
         (g_ascii_strcasecmp (halves[0], wish) == 0 || g_ascii_strcasecmp (halves[1], wish) == 0);
}

static gboolean is_wanted (const Patch *patch, const char *const *devices, const char *device) {
  for (guint i = 0; patch->wanted[i] != NULL; i++)
    if (is_named (devices, device, patch->wanted[i]))
      return TRUE;
  return patch->wanted[0] == NULL && is_named (devices, device, device);
}

static RtMidiPtr connect_to (const Patch *patch, const char *device) {
  RtMidiPtr client = midi_client_new (patch->output);
  if (client == NULL)
    return NULL;
  if (!patch->output)
    rtmidi_in_set_callback (client, receive, patch->port);
  /* Numbers shift as devices come and go, so it asks again. */
  g_auto (GStrv) devices = midi_client_list (client);
  for (guint i = 0; devices[i] != NULL; i++) {
    if (!g_str_equal (devices[i], device))
      continue;
    rtmidi_open_port (client, i, patch->output ? "out" : "in");
    if (client->ok)
      return client;
  }
  midi_client_free (client, patch->output);
  return NULL;
}

static void disconnect_others (Patch *patch, const char *const *devices) {
  g_autofree gpointer *names = g_hash_table_get_keys_as_array (patch->clients, NULL);
  for (guint i = 0; names[i] != NULL; i++) {
    if (g_strv_contains (devices, names[i]) && is_wanted (patch, devices, names[i]))
      continue;
    RtMidiPtr client = g_hash_table_lookup (patch->clients, names[i]);
    g_mutex_lock (&patch->lock);
    g_hash_table_remove (patch->clients, names[i]);
    g_mutex_unlock (&patch->lock);
    midi_client_free (client, patch->output);
  }
}

static void append_name (GString *list, const char *name) {
  g_string_append (g_string_append (list, list->len > 0 ? ", " : ""), name);
}

static void describe (Patch *patch, const char *const *devices) {
  g_autoptr (GString) connected = g_string_new (NULL);
  g_autoptr (GString) missing = g_string_new (NULL);
  for (guint i = 0; devices[i] != NULL; i++) {
    g_autofree char *name = midi_name_shorten (devices[i]);
    if (is_wanted (patch, devices, devices[i]))
      append_name (g_hash_table_contains (patch->clients, devices[i]) ? connected : missing, name);
  }
  for (guint i = 0; patch->wanted[i] != NULL; i++) {
    gboolean found = FALSE;
    for (guint j = 0; devices[j] != NULL && !found; j++)
      found = is_named (devices, devices[j], patch->wanted[i]);
    if (!found)
      append_name (missing, patch->wanted[i]);
  }
  char *detail;
  if (missing->len > 0)
    detail = g_strdup_printf (_ ("MIDI devices that are not connected: %s."), missing->str);
  else if (connected->len > 0)
    detail = g_strdup_printf (_ ("Connected to %s."), connected->str);
  else
    detail = g_strdup (patch->scout != NULL
                           ? _ ("No MIDI device is connected.")
                           : _ ("There is no MIDI system: neither ALSA’s sequencer nor JACK."));
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&patch->lock);
  g_free (patch->detail);
  patch->detail = detail;
  patch->state = missing->len == 0 && connected->len > 0 ? DIO_PORT_OPEN : DIO_PORT_FAILED;
}

static void follow_devices (Patch *patch) {
  if (patch->scout == NULL)
    patch->scout = midi_client_new (patch->output);
  g_auto (GStrv) listed =
      patch->scout != NULL ? midi_client_list (patch->scout) : g_new0 (char *, 1);
  const char *const *devices = (const char *const *) listed;
  disconnect_others (patch, devices);
  for (guint i = 0; devices[i] != NULL; i++) {
    if (g_hash_table_contains (patch->clients, devices[i]) ||
        !is_wanted (patch, devices, devices[i]))
      continue;
    RtMidiPtr client = connect_to (patch, devices[i]);
    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&patch->lock);
    if (client != NULL)
      g_hash_table_insert (patch->clients, g_strdup (devices[i]), client);
  }
  describe (patch, devices);
}

/* FALSE once the patch is closing. */
static gboolean rest (Patch *patch) {
  const gint64 end =
      g_get_monotonic_time () + (patch->scout != NULL ? POLL_INTERVAL : SYSTEM_RETRY_INTERVAL);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&patch->lock);
  while (!patch->closing)
    if (!g_cond_wait_until (&patch->closed, &patch->lock, end))
      return TRUE;
  return FALSE;
}

static gpointer watch (gpointer patch) {
  while (rest (patch))
    follow_devices (patch);
  return NULL;
}

Patch *midi_patch_new (DioScene *scene, DioInstance owner, const char *const *wanted,
                       guint n_wanted, gboolean output) {
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  for (guint i = 0; i < n_wanted; i++)
    if (*wanted[i] != '\0')
      g_strv_builder_add (names, wanted[i]);
  const DioPortDescription port = { owner, output ? _ ("MIDI output") : _ ("MIDI input"), g_free };
  Patch *patch = g_new (Patch, 1);
  *patch = (Patch){ dio_scene_add_port (scene, &port), g_strv_builder_end (names), output,
                    .clients = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_mutex_init (&patch->lock);
  g_cond_init (&patch->closed);
  follow_devices (patch);
  midi_patch_report (patch);
  patch->thread = g_thread_new ("midi", watch, patch);
  return patch;
}

void midi_patch_free (Patch *patch) {
  g_mutex_lock (&patch->lock);
  patch->closing = TRUE;
  g_cond_signal (&patch->closed);
  g_mutex_unlock (&patch->lock);
  g_thread_join (patch->thread);
  disconnect_others (patch, (const char *const[]){ NULL });
  if (patch->scout != NULL)
    midi_client_free (patch->scout, patch->output);
  dio_port_remove (patch->port);
  g_hash_table_unref (patch->clients);
  g_strfreev (patch->wanted);
  g_free (patch->detail);
  g_cond_clear (&patch->closed);
  g_mutex_clear (&patch->lock);
  g_free (patch);
}

DioPort *midi_patch_report (Patch *patch) {
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&patch->lock);
  dio_port_set_state (patch->port, patch->state, patch->detail);
  return patch->port;
}

gboolean midi_patch_send (Patch *patch, const guint8 *bytes, guint length) {
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&patch->lock);
  gboolean sent = FALSE;
  GHashTableIter iter;
  gpointer client;
  g_hash_table_iter_init (&iter, patch->clients);
  while (g_hash_table_iter_next (&iter, NULL, &client))
    sent |= rtmidi_out_send_message (client, bytes, (int) length) == 0;
  return sent;
}
