/* MIDI through real ports: those of a private JACK server on its dummy driver, or with the argument
 * "alsa" those of ALSA's sequencer. The device is a second client in this process. */
#include "rig.h"

#include <diorama-midi.h>
#include <rtmidi_c.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#define PORT OBJECT ("nap::MidiInputPort", "Desk", "'Ports': ['TestKeys']") ","
#define INPUT(id, members) OBJECT ("nap::MidiInputComponent", id, members) ","
#define LISTENING                                                                                  \
  PORT ENTITY (                                                                                    \
      "Ear",                                                                                       \
      INPUT ("All", "") INPUT ("Knob", "'Channels': [2], 'Numbers': [7], 'Ports': ['Desk']")       \
          INPUT ("Quiet", "'NoteOff': false, 'ControlChange': false, 'PitchBend': false")          \
              TRANSFORM ("Place", "") "," BINDING (                                                \
                  "Lift", "'Signal': 'midi/2/cc/7', 'Component': './Place', "                      \
                          "'Property': 'Properties/Translate/y', 'Maximum': 127"),                 \
      "") SCENE (ENTRY ("Ear"))

static enum RtMidiApi api = RTMIDI_API_UNIX_JACK;
static GSubprocess *server;

static void die_with_parent (gpointer user_data) {
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

static gboolean has_system (void) {
  if (api == RTMIDI_API_LINUX_ALSA) {
    if (access ("/dev/snd/seq", R_OK | W_OK) != 0)
      g_test_skip ("There is no ALSA sequencer");
    return !g_test_failed ();
  }
  if (server != NULL)
    return TRUE;
  const GSubprocessFlags quiet =
      G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE;
  const char *name = g_getenv ("JACK_DEFAULT_SERVER");
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (quiet);
  g_subprocess_launcher_set_child_setup (launcher, die_with_parent, NULL, NULL);
  /* Synchronous, so that a busy machine loses no cycle and no event. */
  server = g_subprocess_launcher_spawn (launcher, NULL, "jackd", "--name", name, "--no-realtime",
                                        "--sync", "--timeout", "5000", "-d", "dummy", NULL);
  g_autoptr (GSubprocess) waiter = g_subprocess_new (quiet, NULL, "jack_wait", "--server", name,
                                                     "--wait", "--timeout", "60", NULL);
  g_assert_true (server != NULL && g_subprocess_wait_check (waiter, NULL, NULL));
  return TRUE;
}

static RtMidiPtr plug_in (void) {
  RtMidiPtr keys = rtmidi_out_create (api, "TestKeys");
  rtmidi_open_virtual_port (keys, "Keys");
  g_assert_true (keys->ok);
  return keys;
}

#define play(keys, bytes)                                                                          \
  rtmidi_out_send_message (keys, (const guint8 *) (bytes), sizeof (bytes) - 1)

static char *list_events (const Rig *rig, const char *input) {
  guint length;
  const DioMidiEvent *events = dio_midi_get_events (rig->scene, rig_find (rig, input), &length);
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < length; i++)
    g_string_append_printf (text, "%x:%u:%u ", events[i].kind | events[i].channel, events[i].number,
                            events[i].value);
  return g_string_free (text, FALSE);
}

static void test_no_system (void) {
  g_autoptr (Rig) closed = rig_new (0, LISTENING);
  dio_scene_step (closed->scene, 0.01);
  g_assert_cmpuint (rig_count_ports (closed), ==, 0);
  g_autoptr (Rig) rig = rig_new (DIO_ALLOW_DEVICES, LISTENING);
  dio_scene_step (rig->scene, 0.01);
  g_assert_cmpstr (rig->log->str, ==, "MIDI devices that are not connected: TestKeys.\n");
}

static void test_filters (void) {
  if (!has_system ())
    return;
  RtMidiPtr keys = plug_in ();
  g_autoptr (Rig) rig = rig_new (DIO_ALLOW_DEVICES, LISTENING);
  guint n_properties;
  const DioProperty *ports =
      dio_type_get_properties (dio_type_find ("nap::MidiInputPort"), &n_properties)[0];
  g_autoptr (DioValue) devices = ports->suggest (rig->scene, (DioInstance){ 0 });
  gboolean is_offered = FALSE;
  DIO_VALUE_FOREACH (device, devices)
    is_offered |= g_str_has_prefix (dio_value_get_key (device), "TestKeys:Keys");
  g_assert_true (is_offered);

  dio_scene_start (rig->scene);
  /* A JACK connection takes effect with the next cycle. */
  wait_until ((play (keys, "\xB0\x00\x00"), rig_get_port (rig, 0).n_received > 0));
  play (keys, "\xB0\x01\x00");
  step_until (rig, dio_scene_watch (rig->scene, (DioInstance){ 0 }, "midi/0/cc/1")->count > 0);
  const guint64 before = rig_get_port (rig, 0).n_received;
  play (keys, "\x90\x3C\x40");
  play (keys, "\x90\x3C\x00");
  play (keys, "\xA0\x3C\x05");
  play (keys, "\xF8");
  play (keys, "\xB1\x07\x01");
  play (keys, "\xB2\x08\x02");
  play (keys, "\xB2\x07\x64");
  play (keys, "\xC3\x09");
  play (keys, "\xD3\x0A");
  play (keys, "\xE4\x7F\x7F");
  wait_until (rig_get_port (rig, 0).n_received == before + 9);
  dio_scene_step (rig->scene, 0.01);
  assert_text (list_events (rig, "/Ear/All"),
               "90:60:64 80:60:0 a0:60:5 b1:7:1 b2:8:2 b2:7:100 c3:9:0 d3:10:0 e4:127:127 ");
  assert_text (list_events (rig, "/Ear/Knob"), "b2:7:100 ");
  assert_text (list_events (rig, "/Ear/Quiet"), "90:60:64 a0:60:5 c3:9:0 d3:10:0 ");
  assert_near (rig_get (rig, "/Ear/Place", "Properties/Translate/y"), 100, 1e-4);
  g_assert_cmpfloat (dio_scene_watch (rig->scene, (DioInstance){ 0 }, "midi/4/bend")->values[0], ==,
                     1);
  g_assert_cmpstr (rig->log->str, ==, "");
  rtmidi_out_free (keys);
}

static void test_plugging (void) {
  if (!has_system ())
    return;
  g_autoptr (Rig) rig = rig_new (DIO_ALLOW_DEVICES, LISTENING);
  for (guint8 round = 1; round <= 2; round++) {
    step_until (rig, rig_get_port (rig, 0).state == DIO_PORT_FAILED);
    assert_logged (rig, "not connected: TestKeys");
    g_string_truncate (rig->log, 0);
    RtMidiPtr keys = plug_in ();
    step_until (rig, rig_get_port (rig, 0).state == DIO_PORT_OPEN);
    step_until (rig, (rtmidi_out_send_message (keys, (const guint8[]){ 0xB2, 7, round }, 3),
                      ABS (rig_get (rig, "/Ear/Place", "Properties/Translate/y") - round) < 1e-4));
    rtmidi_out_free (keys);
  }
}

/* Opens a port for `wanted`, and returns whose controls arrive when both keyboards have sent. */
static char *list_heard (const char *wanted, RtMidiPtr first, RtMidiPtr second, guint n_expected) {
  g_autoptr (Rig) rig =
      rig_new (DIO_ALLOW_DEVICES, OBJECT ("nap::MidiInputPort", "Desk", "'Ports': ['%s']"), wanted);
  dio_scene_start (rig->scene);
  const DioSignal *one = dio_scene_watch (rig->scene, (DioInstance){ 0 }, "midi/0/cc/1");
  const DioSignal *two = dio_scene_watch (rig->scene, (DioInstance){ 0 }, "midi/0/cc/2");
  step_until (rig, (play (first, "\xB0\x01\x01"), play (second, "\xB0\x02\x01"),
                    (guint) (one->count > 2) + (two->count > 2) >= n_expected));
  return g_strconcat (one->count > 0 ? "1" : "", two->count > 0 ? "2" : "", NULL);
}

/* ALSA ends a name with numbers itself; for JACK the test does. */
static void test_names (void) {
  if (!has_system ())
    return;
  RtMidiPtr twins[2];
  for (guint i = 0; i < 2; i++) {
    twins[i] = rtmidi_out_create (api, i == 0 ? "TwinA" : "TwinB");
    const char *const names[] = { "Pads 24:0", "Pads 28:0" };
    rtmidi_open_virtual_port (twins[i], api == RTMIDI_API_UNIX_JACK ? names[i] : "Pads");
  }
  guint n_properties;
  const DioProperty *ports =
      dio_type_get_properties (dio_type_find ("nap::MidiInputPort"), &n_properties)[0];
  g_autoptr (DioValue) devices = ports->suggest (NULL, (DioInstance){ 0 });
  g_autofree char *whole = NULL;
  DIO_VALUE_FOREACH (device, devices)
    if (whole == NULL &&
        g_regex_match_simple ("^TwinB:Pads [0-9]+:0$", dio_value_get_key (device), 0, 0))
      whole = g_ascii_strup (dio_value_get_key (device), -1);
  g_assert_nonnull (whole);
  assert_text (list_heard (whole, twins[0], twins[1], 1), "2");
  assert_text (list_heard ("TwinA:Pads", twins[0], twins[1], 1), "1");
  assert_text (list_heard ("TwinA:Pads 99:0", twins[0], twins[1], 1), "1");
  assert_text (list_heard ("pads", twins[0], twins[1], 2), "12");
  rtmidi_out_free (twins[0]);
  rtmidi_out_free (twins[1]);
}

static void test_sending (void) {
  if (!has_system ())
    return;
  RtMidiPtr synth = rtmidi_in_create (api, "TestSynth", 1000);
  rtmidi_open_virtual_port (synth, "Synth");
  g_autoptr (Rig) rig = rig_new (
      DIO_ALLOW_DEVICES, OBJECT ("nap::MidiOutputPort", "Out", "'Port': 'TestSynth:Synth'"));
  const DioInstance out = rig_find (rig, "Out");
  const DioMidiEvent event = { DIO_MIDI_PROGRAM_CHANGE, 5, 42 };
  g_assert_false (dio_midi_send (rig->scene, out, &event));
  dio_scene_start (rig->scene);
  g_assert_false (dio_midi_send (rig->scene, out, &(DioMidiEvent){ DIO_MIDI_NOTE_ON, 16 }));
  guint8 bytes[16];
  size_t size = 0;
  for (gint64 start = 0; size == 0; rig_pause (&start, "the event")) {
    g_assert_true (dio_midi_send (rig->scene, out, &event));
    size = sizeof bytes;
    rtmidi_in_get_message (synth, bytes, &size);
  }
  g_assert_cmpmem (bytes, size, "\xC5\x2A", 2);
  rtmidi_in_free (synth);
}

static void test_replaying (void) {
  static const char text[] = "1 packet [\"Desk\", \"B20740\"]\n1 packet [\"Desk\", \"b2\"]\n";
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (DioRecording) recording = dio_recording_read (bytes, "run.txt", NULL);
  g_autoptr (Rig) rig = rig_new (0, LISTENING);
  dio_recording_send (recording, 1, rig->scene);
  dio_scene_step (rig->scene, 0.01);
  guint length;
  const DioMidiEvent *events =
      dio_midi_get_events (rig->scene, rig_find (rig, "/Ear/Knob"), &length);
  g_assert_true (length == 1 && events->value == 64);
  assert_logged (rig, "malformed");
}

int main (int argc, char **argv) {
  const gboolean on_alsa = argc > 1 && g_str_equal (argv[1], "alsa");
  api = on_alsa ? RTMIDI_API_LINUX_ALSA : RTMIDI_API_UNIX_JACK;
  g_autofree char *name = g_strdup_printf ("diorama-test-%d", getpid ());
  g_setenv ("JACK_DEFAULT_SERVER", name, TRUE);
  g_setenv ("JACK_NO_AUDIO_RESERVATION", "1", TRUE);
  g_setenv ("DIORAMA_MIDI", on_alsa ? "alsa" : "jack", TRUE);
  test_init (&argc, &argv);
  g_test_add_func ("/midi/no-system", test_no_system);
  g_test_add_func ("/midi/replaying", test_replaying);
  g_test_add_func ("/midi/filters", test_filters);
  g_test_add_func ("/midi/plugging", test_plugging);
  g_test_add_func ("/midi/names", test_names);
  g_test_add_func ("/midi/sending", test_sending);
  const int status = g_test_run ();
  if (server != NULL) {
    g_subprocess_send_signal (server, SIGTERM);
    g_subprocess_wait (server, NULL, NULL);
    g_object_unref (server);
  }
  return status;
}
