/* Sound, rendered through OpenAL's loopback device and measured in the samples. */
#include "rig.h"

#include <diorama-sound.h>
#include <glib/gstdio.h>
#include <math.h>
#include <sndfile.h>

#define RATE 48000
#define FILE_RATE 44100
#define FRAME (RATE / 100)
#define AMPLITUDE 0.4

#define SOUND OBJECT ("nap::audio::AudioFileResource", "Sound", "'AudioFilePath': '%s'") ","
#define PLAYER(playback, output, more)                                                             \
  SOUND ENTITY (                                                                                   \
      "E",                                                                                         \
      OBJECT ("nap::audio::PlaybackComponent", "Play",                                             \
              "'Buffer': 'Sound', " playback) "," OBJECT ("nap::audio::OutputComponent", "Out",    \
                                                          "'Input': './Play', " output) "," more,  \
      "") SCENE (ENTRY ("E"))

typedef struct {
  double amplitude[2], frequency[2];
} Heard;

/* Two seconds: 440 Hz and then 880 Hz in the first channel, and 300 Hz in any second. */
static char *write_sound (const char *name, int format, int n_channels) {
  char *path = g_build_filename (test_get_folder (), name, NULL);
  SNDFILE *file =
      sf_open (path, SFM_WRITE,
               &(SF_INFO){ .samplerate = FILE_RATE, .channels = n_channels, .format = format });
  g_assert_nonnull (file);
  float block[FILE_RATE / 10 * 2];
  for (guint i = 0; i < 2 * FILE_RATE;) {
    for (guint j = 0; j < FILE_RATE / 10; j++, i++)
      for (int channel = 0; channel < n_channels; channel++) {
        const double frequency = channel > 0 ? 300 : i < FILE_RATE ? 440 : 880;
        block[j * n_channels + channel] = AMPLITUDE * sin (2 * G_PI * frequency * i / FILE_RATE);
      }
    sf_writef_float (file, block, FILE_RATE / 10);
  }
  sf_close (file);
  return path;
}

static char *write_wave (int n_channels) {
  return write_sound ("tone.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_24, n_channels);
}

/* Plays for so many hundredths of a second, and measures the last ten. */
static Heard hear (const Rig *rig, guint n_frames) {
  if (!dio_scene_is_playing (rig->scene))
    dio_sound_capture (rig->scene, RATE);
  g_autofree float *all = g_new (float, n_frames *FRAME * 2);
  for (guint i = 0; i < n_frames; i++) {
    dio_scene_step (rig->scene, 0.01);
    dio_sound_render (rig->scene, all + i * FRAME * 2, FRAME);
  }
  Heard heard = { 0 };
  for (guint side = 0; side < 2; side++) {
    const float *samples = all + (n_frames - 10) * FRAME * 2 + side;
    guint first = 0, last = 0, rises = 0;
    for (guint i = 1; i < 10 * FRAME; i++) {
      heard.amplitude[side] += samples[2 * i] * samples[2 * i];
      if (samples[2 * i - 2] < 0 && samples[2 * i] >= 0) {
        first = rises++ == 0 ? i : first;
        last = i;
      }
    }
    heard.amplitude[side] = sqrt (2 * heard.amplitude[side] / (RATE / 10.0));
    heard.frequency[side] = rises > 1 ? (rises - 1.0) * RATE / (last - first) : 0;
  }
  return heard;
}

#define assert_side(heard, side, gain, hertz)                                                      \
  G_STMT_START {                                                                                   \
    assert_near ((heard).amplitude[side], (gain) *AMPLITUDE, 0.002 + 0.04 * (gain) *AMPLITUDE);    \
    assert_near ((heard).frequency[side], hertz, 1);                                               \
  }                                                                                                \
  G_STMT_END
#define assert_silent(heard)                                                                       \
  g_assert_cmpfloat ((heard).amplitude[0] + (heard).amplitude[1], <, 1e-4)

static void test_formats (void) {
  static const struct {
    const char *name;
    int format;
  } formats[] = {
    { "a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16 },
    { "ä.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24 },
    { "a.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS },
    { "a.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III },
  };
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    g_autofree char *path = write_sound (formats[i].name, formats[i].format, 2);
    g_autoptr (Rig) rig = rig_new (0, PLAYER ("", "", ""), path);
    const Heard heard = hear (rig, 20);
    assert_side (heard, 0, G_SQRT2 / 2, 440);
    assert_side (heard, 1, G_SQRT2 / 2, 300);
  }
}

static void test_action_outlives_its_entity (void) {
  g_autofree char *path = write_wave (1);
  g_autoptr (Rig) rig = rig_new (
      0,
      SOUND ENTITY (
          "Coin",
          OBJECT ("dio::TimerComponent", "Taken",
                  "'Interval': 0, 'Actions': [" OBJECT (
                      "dio::PlaySoundAction", "Ring",
                      "'Buffer': 'Sound', 'Gain': 0.5, 'Pitch': 2, 'StartPosition': "
                      "1400") "," OBJECT ("dio::KillAction", "Go", "'Otherwise': 'Self'") "]"),
          "") SCENE (ENTRY ("Coin")),
      path);
  const Heard heard = hear (rig, 20);
  g_assert_cmpuint (dio_entity_get_n_children (rig->scene, dio_scene_get_root (rig->scene)), ==, 0);
  assert_side (heard, 0, 0.5, 1760);
  assert_side (heard, 1, 0.5, 1760);
  const Heard later = hear (rig, 30);
  assert_silent (later);
}

static void test_playback (void) {
  g_autofree char *path = write_wave (2);
  g_autoptr (Rig) rig = rig_new (
      0, PLAYER ("'Gain': 2, 'StereoPanning': 0, 'StartPosition': 1000, 'Pitch': 0.25", "", ""),
      path);
  Heard heard = hear (rig, 12);
  assert_side (heard, 0, 2, 220);
  g_assert_cmpfloat (heard.amplitude[1], <, 1e-4);
  rig_set (rig, "/E/Play", "Gain", "0.5");
  rig_set (rig, "/E/Play", "StereoPanning", "0.75");
  rig_set (rig, "/E/Play", "Pitch", "1.5");
  heard = hear (rig, 12);
  assert_side (heard, 0, 0.5 * cos (0.75 * G_PI_2), 1320);
  assert_side (heard, 1, 0.5 * sin (0.75 * G_PI_2), 450);

  /* Backwards, from 1.21 s into the first second, and with the sides swapped. */
  rig_set (rig, "/E/Play", "Pitch", "-1");
  rig_set (rig, "/E/Out", "Routing", "[1, 0]");
  assert_near (hear (rig, 15).frequency[1], 880, 1);
  assert_near (hear (rig, 20).frequency[1], 440, 1);
  heard = hear (rig, 100);
  assert_silent (heard);

  rig_set (rig, "/E/Play", "Pitch", "1");
  rig_set (rig, "/E/Play", "Duration", "300");
  rig_set (rig, "/E/Play", "FadeInTime", "1000");
  rig_set (rig, "/E/Play", "AutoPlay", "true");
  assert_near (hear (rig, 25).amplitude[0], 0.2 * 0.5 * sin (0.75 * G_PI_2) * AMPLITUDE, 0.003);
  heard = hear (rig, 20);
  assert_silent (heard);
  g_assert_cmpfloat (rig_get (rig, "/E/Play", "AutoPlay"), ==, FALSE);
  dio_instance_set_enabled (rig->scene, rig_find (rig, "/E/Play"), FALSE);
  dio_instance_set_enabled (rig->scene, rig_find (rig, "/E/Play"), TRUE);
  assert_near (hear (rig, 25).frequency[1], 880, 1);
  g_assert_cmpstr (rig->log->str, ==, "");
}

#define SEQUENCE_PLAYER(routed)                                                                    \
  SOUND OBJECT ("nap::SequencePlayer", "Player",                                                   \
                "'Default Show': 'show.json', 'Outputs': [" OBJECT (                               \
                    "nap::SequencePlayerAudioOutput", "Output",                                    \
                    "'Audio Buffers': ['Sound'], 'Manual Routing': " routed) "]") ","
#define ROUTE                                                                                      \
  ENTITY (                                                                                         \
      "E",                                                                                         \
      OBJECT (                                                                                     \
          "nap::audio::SequencePlayerAudioOutputComponent", "Source",                              \
          "'Sequence Player Audio Output': 'Output'") "," OBJECT ("nap::audio::OutputComponent",   \
                                                                  "Out",                           \
                                                                  "'Input': './Source', "          \
                                                                  "'Routing': [1, 0]"),            \
      "")

/* From 0.3 s to 1.1 s it plays the file from 0.6 s on, so the octave comes at 0.7 s. */
static void test_sequence (void) {
  g_autofree char *path = write_wave (2);
  g_autofree char *folder = g_build_filename (test_get_folder (), "sequences", NULL);
  g_autofree char *show = g_build_filename (folder, "show.json", NULL);
  g_autofree char *text = g_strdup (
      "{'Objects': [" OBJECT ("nap::Sequence", "S",
                              "'Duration': 9.0, 'Sequence Tracks': [" OBJECT (
                                  "nap::SequenceTrackAudio", "T",
                                  "'Output ID': 'Output', 'Segments': [" OBJECT (
                                      "nap::SequenceTrackSegmentAudio", "G",
                                      "'Start Time': 0.3, 'Duration': 0.8, 'BufferID': 'Sound', "
                                      "'Start Time In Segment': 0.6") "]") "]") "]}");
  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (show, g_strdelimit (text, "'", '"'), -1, NULL));
  /* A scene without a file finds its sequences from here. */
  g_autofree char *before = g_get_current_dir ();
  g_assert_cmpint (g_chdir (test_get_folder ()), ==, 0);
  for (guint side = 0; side < 2; side++) {
    g_autoptr (Rig) rig =
        side == 0 ? rig_new (0, SEQUENCE_PLAYER ("false") SCENE (""), path)
                  : rig_new (0, SEQUENCE_PLAYER ("true") ROUTE SCENE (ENTRY ("E")), path);
    Heard heard = hear (rig, 28);
    assert_silent (heard);
    heard = hear (rig, 38);
    assert_side (heard, side, 1, 440);
    assert_side (heard, 1 - side, 1, 300);
    assert_near (hear (rig, 20).frequency[side], 880, 1);
    rig_set (rig, "Player", "Position", "0.35");
    assert_near (hear (rig, 20).frequency[side], 440, 1);
    rig_set (rig, "Player", "Playing", "false");
    heard = hear (rig, 20);
    assert_silent (heard);
    rig_set (rig, "Player", "Playing", "true");
    assert_near (hear (rig, 40).frequency[side], 880, 1);
    heard = hear (rig, 35);
    assert_silent (heard);
    g_assert_cmpstr (rig->log->str, ==, "");
  }
  g_assert_cmpint (g_chdir (before), ==, 0);
}

static void test_emitter (void) {
  g_autofree char *path = write_wave (1);
  g_autoptr (Rig) rig = rig_new (
      0,
      SOUND ENTITY ("E",
                    TRANSFORM ("Place", "'Translate': {'z': -1}") "," OBJECT (
                        "dio::SoundEmitterComponent", "Hum",
                        "'Buffer': 'Sound', 'Play': false, 'Range': 9, 'StartPosition': 1000"),
                    "")
          ENTITY ("Eye",
                  TRANSFORM ("Head", "") "," OBJECT ("nap::PerspCameraComponent", "Lens", ""), "")
              ENTITY ("Ear",
                      TRANSFORM ("Far", "'Translate': {'x': 100}") "," OBJECT (
                          "dio::SoundListenerComponent", "Hears", ""),
                      "") SCENE (ENTRY ("E") "," ENTRY ("Eye") "," ENTRY ("Ear")),
      path);
  dio_instance_set_enabled (rig->scene, rig_find (rig, "/Ear/Hears"), FALSE);
  Heard heard = hear (rig, 12);
  assert_silent (heard);
  rig_set (rig, "/E/Hum", "Play", "true");
  const Heard near = hear (rig, 12);
  g_assert_cmpfloat (near.amplitude[0], >, AMPLITUDE / 2);
  assert_near (near.amplitude[0], near.amplitude[1], 1e-4);
  assert_near (near.frequency[0], 880, 1);

  rig_set (rig, "/Eye/Head", "Properties/Translate/z", "6");
  assert_near (hear (rig, 12).amplitude[0] / near.amplitude[0], 0.25, 0.005);
  /* Turned to the left, it has the sound on its right. */
  rig_set (rig, "/Eye/Head", "Properties/Rotate/y", "90");
  heard = hear (rig, 12);
  g_assert_cmpfloat (heard.amplitude[1], >, 10 * heard.amplitude[0] + 0.05);

  /* The listener, which is out of range, comes before the camera; the sound runs on meanwhile. */
  rig_set (rig, "/E/Hum", "Loop", "true");
  dio_instance_set_enabled (rig->scene, rig_find (rig, "/Ear/Hears"), TRUE);
  heard = hear (rig, 80);
  assert_silent (heard);
  rig_set (rig, "/Ear/Far", "Properties/Translate/x", "0");
  assert_near (hear (rig, 12).frequency[0], 440, 1);
  assert_near (hear (rig, 200).frequency[0], 440, 1);

  const DioEntity entity = dio_scene_find_path (rig->scene, "/E", NULL);
  dio_entity_set_enabled (rig->scene, entity, FALSE);
  heard = hear (rig, 12);
  assert_silent (heard);
  dio_entity_set_enabled (rig->scene, entity, TRUE);
  assert_near (hear (rig, 12).frequency[0], 880, 1);
  dio_entity_kill (rig->scene, entity);
  heard = hear (rig, 12);
  assert_silent (heard);
}

static void test_meter (void) {
  g_autofree char *path = write_wave (1);
  g_autoptr (Rig) rig = rig_new (
      0,
      PLAYER (
          "'Gain': 0.5", "",
          OBJECT (
              "nap::audio::LevelMeterComponent", "Meter",
              "'Input': './Play', 'AnalysisWindowSize': 50") "," TRANSFORM ("Place",
                                                                            "") "," BINDING ("Lift",
                                                                                             "'Mete"
                                                                                             "r': "
                                                                                             "'./"
                                                                                             "Meter"
                                                                                             "', "
                                                                                             "'Comp"
                                                                                             "onent"
                                                                                             "': "
                                                                                             "'./"
                                                                                             "Place"
                                                                                             "', "
                                                                                             "'Prop"
                                                                                             "erty'"
                                                                                             ": "
                                                                                             "'Prop"
                                                                                             "ertie"
                                                                                             "s/"
                                                                                             "Trans"
                                                                                             "late/"
                                                                                             "y'")),
      path);
  const struct {
    const char *property, *value;
    double seconds, level, tolerance;
  } steps[] = {
    { "Channel", "0", 0.1, AMPLITUDE / 2 / G_SQRT2, 1e-3 },
    { "MeterType", "'Peak'", 0.1, AMPLITUDE / 2, 1e-3 },
    { "CenterFrequency", "880", 0.1, AMPLITUDE / 2, 1e-3 },
    { "FilterInput", "true", 0.1, 0, 0.02 },
    { "Channel", "0", 1, AMPLITUDE / 2, 3e-3 },
    { "Channel", "0", 1, 0, 1e-9 },
  };
  dio_scene_step (rig->scene, 0.01);
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++) {
    rig_set (rig, "/E/Meter", steps[i].property, steps[i].value);
    dio_scene_step (rig->scene, steps[i].seconds);
    assert_near (rig_get (rig, "/E/Place", "Properties/Translate/y"), steps[i].level,
                 steps[i].tolerance);
  }
  g_assert_cmpuint (rig_count_ports (rig), ==, 0);
}

/* The sound is a ramp of one second, so that its level tells the position. */
static void test_months (void) {
  g_autofree char *path = g_build_filename (test_get_folder (), "ramp.wav", NULL);
  SNDFILE *file = sf_open (path, SFM_WRITE,
                           &(SF_INFO){ .samplerate = FILE_RATE,
                                       .channels = 1,
                                       .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT });
  for (guint i = 0; i < FILE_RATE; i++)
    sf_writef_float (file, &(float){ (float) i / FILE_RATE }, 1);
  sf_close (file);
  /* clang-format off */
  g_autoptr (Rig) rig = rig_new (0, SOUND ENTITY ("E", TRANSFORM ("Place", "") ","
      OBJECT ("dio::SoundEmitterComponent", "Hum", "'Buffer': 'Sound', 'Loop': true, 'Pitch': 0.9") ","
      OBJECT ("nap::audio::LevelMeterComponent", "Meter", "'Input': './Hum', 'MeterType': 'Peak'"), "")
      SCENE (ENTRY ("E")), path);
  /* clang-format on */
  const DioSignal *level =
      dio_scene_watch (rig->scene, rig_find (rig, "/E/Meter"), DIO_LEVEL_SIGNAL);
  /* It stands at its start in the first frame. */
  dio_scene_step (rig->scene, 0.01);
  for (guint hour = 0; hour < 180 * 24; hour++)
    dio_scene_step (rig->scene, 3600);
  for (guint frame = 1; frame <= 60; frame++) {
    dio_scene_step (rig->scene, 1.0 / 60);
    assert_near (level->values[0], 0.9 * frame / 60, 2.0 / FILE_RATE);
  }
}

static void test_bad_files (void) {
  g_autofree char *path = write_wave (2);
  g_autoptr (Rig) routed =
      rig_new (0, PLAYER ("'ChannelRouting': [0, 5]", "'Routing': [0, 9]", ""), path);
  assert_contains (test_list_problems (routed->document), "the sound has no channel 5");
  assert_contains (test_list_problems (routed->document), "the input has no channel 9");
  g_assert_cmpfloat (hear (routed, 12).amplitude[0], >, 0.2);

  g_autofree char *bytes = NULL;
  g_file_get_contents (path, &bytes, NULL, NULL);
  g_file_set_contents (path, bytes, 44, NULL);
  g_autoptr (Rig) empty = rig_new (0, PLAYER ("", "", ""), path);
  const Heard heard = hear (empty, 12);
  assert_silent (heard);
  assert_logged (empty, "“tone.wav”: it holds no samples");
  g_file_set_contents (path, "This is no sound.", -1, NULL);
  assert_contains (test_list_problems (empty->document), "cannot read the sound “tone.wav”");
}

/* OpenAL reads its choice of drivers once, so this takes a process of its own. */
static void test_no_card (void) {
  if (!g_test_subprocess ()) {
    g_test_trap_subprocess (NULL, 0, 0);
    g_test_trap_assert_passed ();
    return;
  }
  g_setenv ("ALSOFT_DRIVERS", "wave", TRUE);
  g_autofree char *path = write_wave (1);
  g_autoptr (Rig) rig = rig_new (DIO_ALLOW_DEVICES, PLAYER ("", "", ""), path);
  dio_scene_step (rig->scene, 0.01);
  dio_scene_step (rig->scene, 0.01);
  g_assert_cmpstr (rig->log->str, ==, "No sound card can be opened, so nothing is heard.\n");
}

int main (int argc, char **argv) {
  g_setenv ("ALSOFT_DRIVERS", "null", TRUE);
  test_init (&argc, &argv);
  g_test_add_func ("/sound/formats", test_formats);
  g_test_add_func ("/sound/playback", test_playback);
  g_test_add_func ("/sound/sequence", test_sequence);
  g_test_add_func ("/sound/emitter", test_emitter);
  g_test_add_func ("/sound/action-outlives-its-entity", test_action_outlives_its_entity);
  g_test_add_func ("/sound/meter", test_meter);
  g_test_add_func ("/sound/months", test_months);
  g_test_add_func ("/sound/bad-files", test_bad_files);
  g_test_add_func ("/sound/no-card", test_no_card);
  return g_test_run ();
}
