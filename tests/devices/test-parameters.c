/* Parameters, presets, NAP's blend component, and bindings that follow parameters and combine. */
#include "components/parameter-blend-internal.h"
#include "presets/presets-internal.h"
#include "rig.h"

#include <glib/gstdio.h>

/* clang-format off */
#define NUMBER(id, value, most) \
  OBJECT ("nap::ParameterFloat", id, "'Name': '', 'Value': " value ", 'Minimum': 0.0, 'Maximum': " most)
#define GROUP(id, parameters, groups) \
  OBJECT ("nap::ParameterGroup", id, "'Parameters': [" parameters "], 'Groups': [" groups "]")
#define LAMP(intensity, bindings) \
  ENTITY ("Lamp", TRANSFORM ("Place", "") "," OBJECT ("nap::PointLightComponent", "Light", \
          "'Intensity': " intensity) bindings, "") SCENE (ENTRY ("Lamp"))
#define TO_LIGHT(id, members) "," BINDING (id, members ", 'Component': './Light', 'Property': 'Intensity'")
#define MASTER TO_LIGHT ("Dim", "'Parameter': 'Master', 'Combine': 'Multiply'")
#define LOOK(level, tint, count, inner) \
  GROUP ("Look", NUMBER ("Level", level, "10.0") "," \
         OBJECT ("nap::ParameterRGBColor8", "Tint", "'Name': '', 'Value': {'Values': [" tint "]}") "," \
         OBJECT ("nap::ParameterInt", "Count", "'Name': '', 'Value': " count ", 'Minimum': 0, 'Maximum': 9"), \
         GROUP ("Inner", inner, ""))
#define BLENDING(at_start) \
  LOOK ("2.0", "0, 100, 0", "1", NUMBER ("Deep", "0.0", "1.0")) "," NUMBER ("Time", "2.0", "9.0") "," \
  OBJECT ("nap::ParameterInt", "Index", "'Value': 0") "," \
  OBJECT ("nap::ParameterBlendGroup", "All", "'Parameters': [], 'RootGroup': 'Look', 'BlendAll': true") "," \
  LAMP ("1.0", TO_LIGHT ("Follow", "'Parameter': 'Level', 'InputMaximum': 10, 'Maximum': 100") "," \
        OBJECT ("nap::ParameterBlendComponent", "Blend", "'EnableBlending': true, 'BlendGroup': 'All', " \
                "'PresetIndex': 'Index', 'PresetBlendTime': 'Time', 'BlendOnInit': " at_start))
#define FILE_OF(objects) "{'Objects': [" objects "]}"
/* clang-format on */

#define get_intensity(rig) rig_get (rig, "/Lamp/Light", "Intensity")

static void send_number (Rig *rig, const char *name, double number) {
  dio_scene_publish (rig->scene, (DioInstance){ 0 }, name, &number, 1, NULL);
}

static void step (Rig *rig) {
  dio_scene_step (rig->scene, 0.5);
}

static void take_text (Rig *rig, const char *objects) {
  g_autoptr (DioDocument) file = test_read (objects);
  dio_document_reload (rig->document, file);
}

/* The caller frees the path. */
static char *write_file (const char *name, const char *text) {
  char *path = g_build_filename (test_get_folder (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *quoted = g_strdelimit (g_strdup (text), "'", '"');
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (path, quoted, -1, NULL));
  return path;
}

static char *read_file (const char *path) {
  char *text = NULL;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return g_strdelimit (text, "\"", '\'');
}

static Rig *new_saved_rig (const char *objects) {
  Rig *rig = rig_new (0, "%s", objects);
  g_autofree char *path = g_build_filename (test_get_folder (), "scene.json", NULL);
  g_assert_true (dio_document_save (rig->document, path, NULL));
  return rig;
}

static void test_following (void) {
  /* clang-format off */
  g_autoptr (Rig) rig = rig_new (0,
      OBJECT ("nap::ParameterDouble", "Level", "'Value': 0.25") ","
      OBJECT ("nap::ParameterRGBColor8", "Tint", "'Value': {'Values': [255, 51, 0]}") ","
      LAMP ("3.0", TO_LIGHT ("Follow", "'Parameter': 'Level', 'Maximum': 8, 'Smoothing': 0.5") ","
            BINDING ("Paint", "'Parameter': 'Tint', 'Component': './Light', 'Property': 'Color'") ","
            BINDING ("Fader", "'Signal': '/a', 'Resource': 'Level', 'Property': 'Value'")));
  /* clang-format on */
  step (rig);
  g_assert_cmpfloat (get_intensity (rig), ==, 2);
  assert_near (rig_get (rig, "/Lamp/Light", "Color/Values/1"), 0.2, 1e-6);
  /* Through the parameter in the same frame, and for one time constant. */
  send_number (rig, "/a", 1);
  step (rig);
  assert_near (get_intensity (rig), 8 - 6 / G_E, 1e-5);
  g_assert_cmpstr (rig->log->str, ==, "");
}

static void test_master (void) {
  g_autoptr (Rig) rig =
      rig_new (0, NUMBER ("Master", "0.5", "1.0") "," LAMP (
                      "3.0", MASTER TO_LIGHT ("Channel", "'Signal': '/a', 'Maximum': 8")));
  for (guint i = 0; i < 3; i++) {
    step (rig);
    g_assert_cmpfloat (get_intensity (rig), ==, 1.5);
  }
  rig_set (rig, "Master", "Value", "0.0");
  send_number (rig, "/a", 1);
  step (rig);
  g_assert_cmpfloat (get_intensity (rig), ==, 0);
  rig_set (rig, "Master", "Value", "0.25");
  step (rig);
  g_assert_cmpfloat (get_intensity (rig), ==, 2);

  /* A channel that goes out during a blackout is out afterwards, though 0 was written over 0. */
  rig_set (rig, "Master", "Value", "0.0");
  step (rig);
  send_number (rig, "/a", 0);
  step (rig);
  rig_set (rig, "Master", "Value", "1.0");
  step (rig);
  g_assert_cmpfloat (get_intensity (rig), ==, 0);

  /* Anything else that drives it is dimmed too. */
  rig_set (rig, "Master", "Value", "0.5");
  rig_set (rig, "/Lamp/Light", "Intensity", "7.0");
  step (rig);
  step (rig);
  g_assert_cmpfloat (get_intensity (rig), ==, 3.5);
}

static void test_ways (void) {
  /* clang-format off */
  g_autoptr (Rig) rig = rig_new (0, NUMBER ("Master", "0.5", "1.0") "," LAMP ("3.0", MASTER
      TO_LIGHT ("Flash", "'Signal': '/a', 'Combine': 'Add', 'Maximum': 4")
      TO_LIGHT ("Desk", "'Signal': '/b', 'Combine': 'Highest', 'Maximum': 10")));
  /* clang-format on */
  static const double cases[][3] = { { 0.25, 0.1, (3 + 1) * 0.5 },
                                     { 0.5, 0.7, (7 + 2) * 0.5 },
                                     { 0, 0, 3 * 0.5 } };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    send_number (rig, "/a", cases[i][0]);
    send_number (rig, "/b", cases[i][1]);
    step (rig);
    assert_near (get_intensity (rig), cases[i][2], 1e-6);
  }
}

static void test_edits_beneath (void) {
  g_autoptr (Rig) rig = rig_new (0, NUMBER ("Master", "1.0", "1.0") "," LAMP ("3.0", MASTER));
  rig_set (rig, "Master", "Value", "0.5");
  step (rig);
  take_text (rig, NUMBER ("Master", "1.0", "2.0") "," LAMP ("8.0", MASTER));
  g_assert_cmpfloat (get_intensity (rig), ==, 1.5);
  step (rig);
  g_assert_cmpfloat (get_intensity (rig), ==, 4);
  take_text (rig, NUMBER ("Master", "1.0", "2.0") "," LAMP ("8.0", ""));
  step (rig);
  g_assert_cmpfloat (get_intensity (rig), ==, 8);
}

static void test_blending (void) {
  /* Capitals come first, and what holds no such group does not count. */
  g_free (write_file ("presets/look/Z.json", FILE_OF (LOOK ("10.0", "200, 0, 0", "5", ""))));
  g_free (write_file ("presets/look/a.json", FILE_OF (GROUP ("Other", "", ""))));
  g_free (write_file ("presets/look/b.json",
                      FILE_OF (LOOK ("-4.0", "0, 0, 0", "5", NUMBER ("Deep", "1.0", "1.0")))));
  g_free (write_file ("presets/look/c.json", "{"));
  g_autoptr (Rig) rig = new_saved_rig (BLENDING ("true"));
  /* Smoothstep is 5/32 at a quarter, and 1/2 at a half. */
  step (rig);
  g_assert_cmpfloat (rig_get (rig, "Level", "Value"), ==, 2 + 8 * 5.0 / 32);
  g_assert_cmpfloat (get_intensity (rig), ==, 32.5);
  g_assert_cmpfloat (rig_get (rig, "Index", "Maximum"), ==, 2);
  dio_instance_reload (rig->scene, rig_find (rig, "/Lamp/Blend"));
  assert_logged (rig, "c.json: line 1");
  g_string_truncate (rig->log, 0);
  step (rig);
  g_assert_cmpfloat (rig_get (rig, "Level", "Value"), ==, 6);
  g_assert_cmpfloat (rig_get (rig, "Tint", "Value/Values/0"), ==, 100);
  g_assert_cmpfloat (rig_get (rig, "Tint", "Value/Values/1"), ==, 50);

  /* From where it is, to the end of the range. */
  rig_set (rig, "Index", "Value", "1");
  dio_scene_step (rig->scene, 1);
  g_assert_cmpfloat (rig_get (rig, "Level", "Value"), ==, 3);
  g_assert_cmpfloat (rig_get (rig, "Deep", "Value"), ==, 0.5);
  dio_scene_step (rig->scene, 5);
  g_assert_cmpfloat (rig_get (rig, "Level", "Value"), ==, 0);
  g_assert_cmpfloat (rig_get (rig, "Count", "Value"), ==, 1);
  rig_set (rig, "Level", "Value", "7.0");
  step (rig);
  g_assert_cmpfloat (rig_get (rig, "Level", "Value"), ==, 7);
  rig_set (rig, "Time", "Value", "0.0");
  g_assert_true (dio_scene_blend_to (rig->scene, test_find (rig->document, "Look"), 1));
  dio_scene_step (rig->scene, 0);
  g_assert_cmpfloat (rig_get (rig, "Level", "Value"), ==, 0);

  g_assert_cmpstr (rig->log->str, ==, "");
  rig_set (rig, "Index", "Value", "99");
  step (rig);
  assert_logged (rig, "c.json: line 1");
}

static void test_recalling (void) {
  /* Deep is one level too high, and Count is of another type. */
  g_autofree char *path = write_file (
      "p.json", FILE_OF (GROUP ("Look",
                                NUMBER ("Level", "50.0", "99.0") "," NUMBER (
                                    "Deep", "1.0", "1.0") "," NUMBER ("Count", "1.0", "1.0"),
                                "")));
  g_autoptr (Rig) rig = new_saved_rig (BLENDING ("false"));
  const DioObject *group = test_find (rig->document, "Look");
  g_autoptr (DioPreset) preset = dio_preset_open (path, group, NULL);
  guint n_skipped;
  g_autoptr (GArray) values = dio_preset_list_values (preset, rig->scene, group, &n_skipped);
  g_assert_true (values->len == 1 && n_skipped == 3);
  g_assert_true (dio_scene_drive_parameters (rig->scene, values, NULL));
  g_assert_cmpfloat (rig_get (rig, "Level", "Value"), ==, 10);
  g_assert_false (dio_document_is_modified (rig->document));
  g_assert_null (dio_presets_locate (rig->document, group, "../scene", NULL));
}

static void test_saving (void) {
  /* clang-format off */
  g_autofree char *path = write_file ("presets/look/Old.json",
      "{\r\n\t'Note': 1.50, 'Objects': [" GROUP ("Look",
      OBJECT ("nap::ParameterFloat", "Level", "'Value': 1.0, 'Mine': true") ","
      NUMBER ("Deep", "1.0", "7.0") "," NUMBER ("Gone", "0.10000000149011612", "1.0"), "") "]}");
  const char *wanted = "{'Note': 1.5, 'Objects': [" GROUP ("Look",
      OBJECT ("nap::ParameterFloat", "Level", "'Value': 4.5, 'Mine': true, 'Name': '', 'Minimum': 0, 'Maximum': 10") ","
      NUMBER ("Gone", "0.10000000149011612", "1.0") ","
      OBJECT ("nap::ParameterRGBColor8", "Tint", "'Name': '', 'Value': {'Values': [0, 100, 0]}") ","
      OBJECT ("nap::ParameterInt", "Count", "'Name': '', 'Value': 1, 'Minimum': 0, 'Maximum': 9"),
      GROUP ("Inner", NUMBER ("Deep", "0.0", "7.0"), "")) "]}";
  /* clang-format on */
  g_autoptr (Rig) rig = new_saved_rig (BLENDING ("false"));
  const DioObject *group = test_find (rig->document, "Look");
  assert_text (dio_presets_locate (rig->document, group, "old", NULL), path);
  rig_set (rig, "Level", "Value", "4.5");
  g_assert_true (dio_preset_save (rig->scene, group, path, NULL));
  g_autofree char *text = read_file (path);
  g_autoptr (DioValue) saved = test_parse (text);
  g_autoptr (DioValue) expected = test_parse (wanted);
  g_assert_true (dio_value_equal (saved, expected));
  g_assert_true (g_str_has_prefix (text, "{\r\n\t'Note': 1.50,\r\n"));

  g_autofree char *broken = write_file ("presets/look/broken.json", "{'Objects': [");
  g_assert_false (dio_preset_save (rig->scene, group, broken, NULL));
  assert_text (read_file (broken), "{'Objects': [");

  g_autofree char *fresh =
      dio_presets_locate (rig->document, test_find (rig->document, "Inner"), "one", NULL);
  g_assert_true (g_str_has_suffix (fresh, "/presets/Inner/one.json"));
  g_assert_true (dio_preset_save (rig->scene, test_find (rig->document, "Inner"), fresh, NULL));
  g_autofree char *fresh_text = read_file (fresh);
  g_autoptr (DioValue) made = test_parse (fresh_text);
  g_autoptr (DioValue) whole =
      test_parse (FILE_OF (GROUP ("Inner", NUMBER ("Deep", "0.0", "1.0"), "")));
  g_assert_true (dio_value_equal (made, whole));
}

static void test_dump (void) {
  /* clang-format off */
  g_autoptr (Rig) rig = rig_new (0,
      LOOK ("2.0", "0, 100, 0", "1", OBJECT ("app::Odd", "Odd", "'Value': 'x'")) ","
      OBJECT ("nap::ParameterLong", "Long", "'Value': 9007199254740993") ","
      OBJECT ("nap::ParameterDropDown", "Pick", "'Items': ['a', 'b'], 'SelectedIndex': 1") ","
      OBJECT ("nap::ParameterButton", "Go", "'Name': 'Go'") "," SCENE (""));
  /* clang-format on */
  rig_set (rig, "Level", "Value", "4.5");
  g_autofree char *path = write_file ("dump.json", "");
  FILE *stream = fopen (path, "w");
  g_assert_true (dio_scene_dump (rig->scene, stream));
  fclose (stream);
  g_autofree char *text = read_file (path);
  g_autoptr (DioValue) dump = test_parse (text);
  assert_text (
      g_strdelimit (dio_value_to_json (dio_value_get_member (dump, "parameters")), "\"", '\''),
      "{'Level': 4.5, 'Tint': {'Values': [0, 100, 0]}, 'Count': 1, 'Odd': 'x', "
      "'Long': 9007199254740993, 'Pick': 1, 'Go': null}");
}

static void test_learning (void) {
  g_autoptr (Rig) rig = rig_new (0, NUMBER ("Master", "1.0", "40.0") "," LAMP ("3.0", MASTER));
  const DioSignal signal = { "/a", .n_values = 1, .values = { 0.5 } };
  g_autoptr (DioPlace) lamp = test_place (rig->document, "/Lamp");
  DioObject *scene = dio_scene_get_object (rig->scene);
  g_assert_nonnull (dio_edit_bind (rig->document, scene,
                                   &(DioSubject){ test_find (rig->document, "Master") }, "Value",
                                   rig->scene, &signal, NULL));
  /* The master's binding is not taken over. */
  g_assert_true (dio_edit_bind (rig->document, scene,
                                &(DioSubject){ test_find (rig->document, "Light"), lamp },
                                "Intensity", rig->scene, &signal,
                                NULL) != test_find (rig->document, "Dim"));
  dio_scene_start (rig->scene);
  send_number (rig, "/a", 0.5);
  step (rig);
  g_assert_cmpfloat (rig_get (rig, "Master", "Value"), ==, 20);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/parameters/following", test_following);
  g_test_add_func ("/parameters/master", test_master);
  g_test_add_func ("/parameters/ways", test_ways);
  g_test_add_func ("/parameters/edits-beneath", test_edits_beneath);
  g_test_add_func ("/parameters/blending", test_blending);
  g_test_add_func ("/parameters/recalling", test_recalling);
  g_test_add_func ("/parameters/saving", test_saving);
  g_test_add_func ("/parameters/dump", test_dump);
  g_test_add_func ("/parameters/learning", test_learning);
  return g_test_run ();
}
