/* Timelines, oscillators, timers and NAP's sequences, against values that are worked out by hand.
 */
#include "components/timeline/show-internal.h"
#include "fixtures.h"
#include "scene/mixer-internal.h"
#include "support.h"
#include "timeline/score-internal.h"

#include <glib/gstdio.h>
#include <math.h>

#define X "Properties/Translate/x"
#define TRACK(target, property, keys)                                                              \
  "{'Type': 'dio::Track', 'mID': 'Track" property "', 'Component': '" target                       \
  "', 'Property': '" property "', 'Keys': [" keys "]}"
#define RAMP TRACK ("./Xf", X, "{'Time': 2, 'Value': 20}, {'Time': 0, 'Value': 0}")
#define LAMP(more) ENTITY ("Lamp", TRANSFORM ("Xf", "'Translate': {'x': -1}") "," more, "")
#define TIMELINE(members) "{'Type': 'dio::TimelineComponent', 'mID': 'Show', " members "}"
#define ALONE SCENE (ENTRY ("Lamp"))
#define THREE SCENE (ENTRY ("Lamp") "," ENTRY ("Lamp") "," ENTRY ("Lamp"))
#define MARKER(name, time, more)                                                                   \
  "{'Type': 'dio::Marker', 'mID': '" name "', 'Name': '" name "', 'Time': " time more "}"
#define ACTION(type, id, members)                                                                  \
  ", 'Actions': [{'Type': 'dio::" type "Action', 'mID': '" id "', " members "}]"
#define HEALTH "{'Type': 'dio::HealthComponent', 'mID': 'Life', 'Health': 100},"
#define HURT(id) ACTION ("Damage", id, "'Amount': 1")

static DioScene *load (const char *objects) {
  g_autoptr (DioDocument) document = test_read (objects);
  assert_text (test_list_problems (document), "");
  return dio_scene_new (document, NULL);
}

static void run (DioScene *scene, guint frames) {
  for (guint i = 0; i < frames; i++)
    dio_scene_step (scene, 1.0 / 60);
}

static DioInstance find (DioScene *scene, const char *path) {
  return dio_scene_find_component (scene, path, NULL);
}

static double get_x (const DioScene *scene, guint entry) {
  return dio_entity_get_world (scene,
                               dio_entity_get_child (scene, dio_scene_get_root (scene), entry))[12];
}

#define assert_x(scene, entry, expected)                                                           \
  g_assert_cmpfloat_with_epsilon (get_x (scene, entry), expected, 1e-4)

/* With handles a third of the span long, time is linear in the parameter. The last pair's are too
 * long, and become (1, 2) and (-1, 0): x = 3u - 6u² + 4u³, which is 7/16 at 1/4. */
static void test_curves (void) {
  const DioKey keys[] = { { 1, 2, .easing = DIO_EASING_LINEAR },
                          { 3, 6, .easing = DIO_EASING_STEPPED },
                          { 4, 0, .out = { 1, 0 }, DIO_EASING_BEZIER },
                          { 7, 32, { -1, 0 }, { 4, 8 }, DIO_EASING_BEZIER },
                          { 8, 32, { -9, 0 } } };
  const double expected[][2] = { { 0, 2 },
                                 { 1.5, 3 },
                                 { 3.99, 6 },
                                 { 4, 0 },
                                 { 4.75, 5 },
                                 { 5.5, 16 },
                                 { 7.4375, 32 + 2 * 27.0 / 64 },
                                 { 99, 32 } };
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpfloat_with_epsilon (dio_keys_sample (keys, G_N_ELEMENTS (keys), expected[i][0]),
                                    expected[i][1], 1e-9);
}

static void test_chase (void) {
  g_autoptr (DioScene) scene =
      load (LAMP (TIMELINE ("'Stagger': 0.25, 'Offset': 0.1, 'Tracks': [" RAMP "]")) THREE);
  run (scene, 30);
  assert_x (scene, 0, 4);
  assert_x (scene, 1, 1.5);
  assert_x (scene, 2, 0);
  run (scene, 300);
  assert_x (scene, 2, 20);
}

static void test_loop_and_events (void) {
  g_autoptr (DioScene) scene = load (LAMP (HEALTH TIMELINE (
      "'Loop': true, 'LoopStart': 0.5, 'LoopEnd': 1.5, 'Tracks': [" RAMP
      "], 'Markers': [" MARKER ("Once", "0", HURT ("A")) "," MARKER (
          "Each", "1", HURT ("B")) "," MARKER ("Never", "1.75", HURT ("C")) "]")) ALONE);
  run (scene, 59);
  g_assert_cmpfloat (dio_health_get (scene, find (scene, "/Lamp/Life")), ==, 99);
  run (scene, 1);
  g_assert_cmpfloat (dio_health_get (scene, find (scene, "/Lamp/Life")), ==, 98);
  run (scene, 30);
  assert_x (scene, 0, 5);
  run (scene, 165);
  assert_x (scene, 0, 12.5);
  g_assert_cmpfloat (dio_health_get (scene, find (scene, "/Lamp/Life")), ==, 95);
}

static void send (DioScene *scene, const char *name, double value, guint frames) {
  dio_scene_publish (scene, (DioInstance){ 0 }, name, &value, 1, NULL);
  run (scene, frames);
}

static void test_signals (void) {
  g_autoptr (DioScene) scene = load (LAMP (TIMELINE (
      "'Playing': false, 'PlaySignal': '/go', 'PauseSignal': '/hold', 'StopSignal': 'midi/0/cc/1', "
      "'SeekSignal': '/seek', 'SeekScale': 2, 'Tracks': [" RAMP
      "], 'Markers': [" MARKER ("Cue", "1.5", ", 'Signal': '/cue'") "]")) ALONE);
  run (scene, 6);
  send (scene, "/go", 0, 6);
  assert_x (scene, 0, -1);
  send (scene, "/go", 1, 6);
  send (scene, "/hold", 1, 6);
  assert_x (scene, 0, 1);
  send (scene, "/seek", 0.6, 6);
  assert_x (scene, 0, 12);
  send (scene, "midi/0/cc/1", 1, 6);
  assert_x (scene, 0, 0);
  send (scene, "/cue", 1, 6);
  assert_x (scene, 0, 16);
  run (scene, 60);
  send (scene, "/go", 1, 12);
  assert_x (scene, 0, 2);
}

static void test_timer_restarts (void) {
  g_autoptr (DioScene) scene =
      load (LAMP (TIMELINE ("'Playing': false, 'Tracks': [" RAMP
                            "], 'Markers': [" MARKER ("Cue", "1", "") "]"))
                ENTITY ("Clock",
                        "{'Type': 'dio::TimerComponent', 'mID': 'Timer', 'Interval': 0.5" ACTION (
                            "Timeline", "Go", "'Entity': '../Lamp', 'Marker': 'Cue'") "}",
                        "") SCENE (ENTRY ("Lamp") "," ENTRY ("Clock")));
  run (scene, 29);
  assert_x (scene, 0, -1);
  run (scene, 6);
  assert_x (scene, 0, 11);
  run (scene, 30);
  assert_x (scene, 0, 11);
}

static void test_oscillator (void) {
  g_autoptr (DioScene) scene = load (LAMP (
      "{'Type': 'dio::OscillatorComponent', 'mID': 'Wave', 'Component': './Xf', 'Property': '" X
      "', 'Frequency': 2, 'Minimum': 1, 'Maximum': 5, 'Stagger': 0.5}") THREE);
  run (scene, 5);
  assert_x (scene, 0, 2);
  assert_x (scene, 1, 4);
  assert_x (scene, 2, 2);
}

static void test_preview (void) {
  g_autoptr (DioScene) scene =
      load (LAMP (TIMELINE ("'Stagger': 0.25, 'Tracks': [" RAMP "]")) THREE);
  dio_show_preview (scene, find (scene, "/Lamp:1/Show"), 1, FALSE);
  assert_x (scene, 0, 12.5);
  assert_x (scene, 1, 10);
  assert_x (scene, 2, 7.5);
  g_assert_false (dio_document_is_modified (dio_scene_get_document (scene)));
  dio_scene_end_preview (scene);
  assert_x (scene, 1, -1);
}

#define FADER "{'Type': 'nap::ParameterFloat', 'mID': 'Fader', 'Value': 1.0},"
#define FADE                                                                                       \
  "{'Type': 'dio::Track', 'mID': 'Fade', 'Resource': 'Fader', 'Property': 'Value', 'Keys': "       \
  "[{'Time': 0, 'Value': 1}, {'Time': 4, 'Value': 0}]}"
#define DIMMER                                                                                     \
  "{'Type': 'dio::BindingComponent', 'mID': 'Dim', 'Parameter': 'Fader', 'Component': './Xf', "    \
  "'Property': '" X "', 'Combine': 'Multiply'},"

static void test_preview_reaches_through_a_parameter (void) {
  g_autoptr (DioScene) scene =
      load (FADER LAMP (DIMMER TIMELINE ("'Tracks': [" RAMP "," FADE "]")) ALONE);
  dio_show_preview (scene, find (scene, "/Lamp/Show"), 3, FALSE);
  assert_x (scene, 0, 5);
  dio_show_preview (scene, find (scene, "/Lamp/Show"), 1, FALSE);
  assert_x (scene, 0, 7.5);
  g_autoptr (DioValue) keyed =
      dio_mixer_read_bases (dio_scene_get_mixer (scene), find (scene, "/Lamp/Xf"));
  g_assert_cmpfloat (dio_value_get_number (dio_value_lookup (keyed, X)), ==, 10);
  dio_scene_end_preview (scene);
  assert_x (scene, 0, -1);

  g_autoptr (DioScene) unkeyed = load (FADER LAMP (DIMMER TIMELINE ("'Tracks': [" FADE "]")) ALONE);
  for (guint seconds = 4; seconds > 0; seconds--) {
    dio_show_preview (unkeyed, find (unkeyed, "/Lamp/Show"), seconds, FALSE);
    assert_x (unkeyed, 0, seconds / 4.0 - 1);
  }
  dio_scene_end_preview (unkeyed);
  assert_x (unkeyed, 0, -1);
}

static void key (DioDocument *document, const DioSubject *subject, const char *property,
                 double seconds, const char *json) {
  g_autoptr (DioValue) value = test_parse (json);
  g_autoptr (GError) error = NULL;
  const DioKeying keying = { dio_document_find (document, "Scene"),
                             dio_document_find (document, "Player"), seconds };
  dio_edit_key (document, &keying, subject, property, value, &error);
  g_assert_no_error (error);
}

static void test_keys_follow_their_instance (void) {
  g_autoptr (DioDocument) document = test_read (LAMP (PROBE ("Probe", "'Count': 1")) ENTITY (
      "Rig", "", "") SCENE (ENTRY ("Lamp") "," ENTRY ("Lamp") "," ENTRY ("Rig")));
  g_autoptr (DioPlace) second = test_place (document, "/Lamp:1"),
                       rig = test_place (document, "/Rig");
  g_autofree char *before = test_get_text (document);
  key (document, &(DioSubject){ test_find (document, "Xf"), second }, X, 2, "8");
  key (document, &(DioSubject){ test_find (document, "Xf"), second }, "Properties/Translate", 1,
       "{'x': 4}");
  key (document, &(DioSubject){ test_find (document, "Probe"), second }, "Count", 0, "7");
  g_autoptr (GPtrArray) places = test_places (document, "/Lamp:1");
  g_autoptr (GPtrArray) moved = dio_edit_move (places, rig, 0, NULL);
  g_assert_true (dio_edit_rename (test_find (document, "Xf"), "Pose", NULL));
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  run (scene, 90);
  assert_x (scene, 0, -1);
  g_assert_cmpfloat_with_epsilon (
      dio_entity_get_world (scene, dio_scene_find_path (scene, "/Rig/Lamp", NULL))[12], 6, 1e-4);
  g_autoptr (DioValue) probe = dio_instance_read (scene, find (scene, "/Rig/Lamp/Probe"));
  g_assert_cmpfloat (dio_value_get_number (dio_value_lookup (probe, "Count")), ==, 7);
  while (dio_document_undo (document))
    continue;
  assert_text (test_get_text (document), before);
}

#define POINT(time, value)                                                                         \
  "{'Position': {'Time': " time ", 'Value': " value                                                \
  "}, 'InTangent': {'Time': -0.10000000149011612, 'Value': -0.0}, "                                \
  "'OutTangent': {'Time': 0.10000000149011612, 'Value': 0.0}, 'InterpolationType': 'Linear', "     \
  "'AlignedTangents': true}"

static double get_level (DioDocument *document, guint frames) {
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  float numbers[4] = { 0 };
  run (scene, frames);
  dio_parameter_get_numbers (scene, dio_scene_find_resource (scene, test_find (document, "Level")),
                             numbers);
  return numbers[0];
}

static char *read_file (const char *path) {
  char *text = NULL;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static void test_sequence (void) {
  g_autofree char *path = g_build_filename (test_get_folder (), "data.json", NULL);
  g_autofree char *folder = g_build_filename (test_get_folder (), "sequences", NULL);
  g_autofree char *show = g_build_filename (folder, "A Show.json", NULL);
  g_autofree char *text =
      g_strdelimit (g_strdup ("{'Objects': [{'Type': 'nap::Sequence', 'mID': 'S', 'Sequence "
                              "Tracks': [{'Type': 'nap::SequenceTrackCurveFloat', 'mID': 'T', "
                              "'Segments': [{'Type': 'nap::SequenceTrackSegmentCurveFloat', 'mID': "
                              "'G', 'Start Time': 1.0, 'Duration': 2.0, 'Curves': ['C'], "
                              "'Curve Types': ['Linear']}], 'Output ID': 'Out', 'Minimum': 10.0, "
                              "'Maximum': 25.0}], 'Duration': 9.0},\r\n"
                              "{'Type': 'nap::math::FloatFCurve', 'mID': 'C', 'Points': [" POINT (
                                  "0.0", "0.0") ", " POINT ("1.0", "1.0") "]}]}"),
                    "'", '"');
  g_autoptr (DioDocument) document = test_read (
      "{'Type': 'nap::ParameterInt', 'mID': 'Level', 'Value': 3, 'Maximum': 99}, {'Type': "
      "'nap::SequencePlayer', 'mID': 'Player', "
      "'Default Show': 'A Show.json', 'Outputs': [{'Type': 'nap::SequencePlayerCurveOutput', "
      "'mID': 'Out', 'Parameter': 'Level'}]}," SCENE (""));
  g_mkdir (folder, 0700);
  g_assert_true (g_file_set_contents (show, text, -1, NULL) &&
                 dio_document_save (document, path, NULL));
  g_assert_cmpfloat (get_level (document, 30), ==, 3);
  g_assert_cmpfloat (get_level (document, 90), ==, 13);
  g_assert_cmpfloat (get_level (document, 120), ==, 17);

  key (document, &(DioSubject){ test_find (document, "Level") }, "Value", 3, "13");
  g_assert_true (dio_document_is_modified (document));
  g_assert_cmpfloat (get_level (document, 120), ==, 11);
  assert_text (read_file (show), text);
  g_assert_true (dio_document_save (document, NULL, NULL));
  g_autoptr (GString) changed = g_string_new (text);
  g_string_replace (changed, "\"Time\": 1.0, \"Value\": 1.0", "\"Time\": 1.0, \"Value\": 0.2", 1);
  assert_text (read_file (show), changed->str);

  key (document, &(DioSubject){ test_find (document, "Level") }, "Value", 5, "25");
  g_assert_cmpfloat (get_level (document, 120), ==, 11);
  g_assert_cmpfloat (get_level (document, 240), ==, 19);
  g_assert_true (dio_document_undo (document) && dio_document_undo (document) &&
                 dio_document_save (document, NULL, NULL));
  assert_text (read_file (show), text);

  g_autoptr (GError) error = NULL;
  g_assert_true (dio_document_redo (document) && g_file_set_contents (show, "{", -1, NULL));
  g_assert_false (dio_document_save (document, NULL, &error));
  assert_text (read_file (show), "{");
  g_assert_true (dio_document_undo (document));
  assert_contains (test_list_problems (document), "A Show.json:1:");
  g_string_replace (changed, "\"Minimum\": 10.0", "\"Minimum\": \"10\"", 1);
  g_assert_true (g_file_set_contents (show, changed->str, -1, NULL));
  assert_contains (test_list_problems (document), "A Show.json: T, Minimum: ");
}

#define COLOR(id, time, values, more)                                                              \
  "{'Type': 'nap::SequenceTrackSegmentColor', 'mID': '" id "', 'Start Time': " time                \
  ", 'Color': {'Values': [" values "]}, " more "}"

/* Oklab's lightness is the cube root of a gray, so halfway from white to black is an eighth. */
static void test_colors (void) {
  g_autofree char *path = g_build_filename (test_get_folder (), "data.json", NULL);
  g_autofree char *folder = g_build_filename (test_get_folder (), "sequences", NULL);
  g_autofree char *show = g_build_filename (folder, "show.json", NULL);
  g_autofree char *text = g_strdup (
      "{'Objects': [{'Type': 'nap::Sequence', 'mID': 'S', 'Duration': 9.0, 'Sequence Tracks': "
      "[{'Type': 'nap::SequenceTrackColor', 'mID': 'T', 'Output ID': 'Out', 'Segments': [" COLOR (
          "A", "1.0", "1.0, 1.0, 1.0, 1.0",
          "'BlendMethod': 'Linear', 'Curve': {'Type': 'nap::math::FloatFCurve', 'mID': 'C', "
          "'Points': [" POINT ("0.0", "0.0") "," POINT (
              "0.5", "1.0") "]}") "," COLOR ("B", "3.0", "0.0, 0.0, 0.0, 1.0",
                                             "'BlendMethod': 'Oklab'") "]}]}]}");
  g_autoptr (DioDocument) document = test_read (
      "{'Type': 'nap::ParameterRGBAColorFloat', 'mID': 'Level'}, {'Type': 'nap::SequencePlayer', "
      "'mID': 'Player', 'Default Show': 'show.json', 'Outputs': [{'Type': "
      "'nap::SequencePlayerColorOutput', 'mID': 'Out', 'Parameter': 'Level'}]}," SCENE (""));
  g_mkdir (folder, 0700);
  g_assert_true (g_file_set_contents (show, g_strdelimit (text, "'", '"'), -1, NULL) &&
                 dio_document_save (document, path, NULL));
  g_assert_cmpfloat_with_epsilon (get_level (document, 15), 0.5, 1e-5);
  g_assert_cmpfloat_with_epsilon (get_level (document, 120), 0.125, 1e-5);
}

static void test_pasted_event_keeps_its_actions (void) {
  g_autoptr (DioDocument) document =
      test_read (LAMP (HEALTH TIMELINE ("'Markers': [" MARKER ("Hit", "1", HURT ("A")) "]")) ALONE);
  g_autoptr (DioScore) score = dio_score_read (document, test_find (document, "Show"), NULL, NULL);
  dio_lane_get_key (score->lanes->pdata[0], 0)->is_selected = TRUE;
  g_autofree char *text = dio_score_copy (score);
  g_assert_false (dio_score_paste (score, "[1]", NULL, 2, NULL));
  g_assert_true (dio_score_paste (score, text, NULL, 2, NULL) &&
                 dio_score_write (document, score, NULL));
  assert_text (test_list_problems (document), "");
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  run (scene, 119);
  g_assert_cmpfloat (dio_health_get (scene, find (scene, "/Lamp/Life")), ==, 99);
  run (scene, 1);
  g_assert_cmpfloat (dio_health_get (scene, find (scene, "/Lamp/Life")), ==, 98);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/timeline/curves", test_curves);
  g_test_add_func ("/timeline/chase", test_chase);
  g_test_add_func ("/timeline/loop-and-events", test_loop_and_events);
  g_test_add_func ("/timeline/signals", test_signals);
  g_test_add_func ("/timeline/timer-restarts", test_timer_restarts);
  g_test_add_func ("/timeline/oscillator", test_oscillator);
  g_test_add_func ("/timeline/preview", test_preview);
  g_test_add_func ("/timeline/preview-reaches-through-a-parameter",
                   test_preview_reaches_through_a_parameter);
  g_test_add_func ("/timeline/keys-follow-their-instance", test_keys_follow_their_instance);
  g_test_add_func ("/timeline/sequence", test_sequence);
  g_test_add_func ("/timeline/colors", test_colors);
  g_test_add_func ("/timeline/pasted-event-keeps-its-actions", test_pasted_event_keeps_its_actions);
  return g_test_run ();
}
