/* Bindings and Learn's edit, with signals that the test publishes itself. */
#include "rig.h"

#include <math.h>

#define LAMP(bindings)                                                                             \
  OBJECT ("dio::Material", "Glass", "'Roughness': 0.5")                                            \
  "," ENTITY ("Lamp",                                                                              \
              TRANSFORM ("Place", "") "," OBJECT ("nap::PointLightComponent", "Light",             \
                                                  "'Intensity': 3.0") "," bindings,                \
              "") SCENE (ENTRY ("Lamp"))
#define TO(target, property) "'Component': './" target "', 'Property': '" property "'"

#define publish(rig, name, ...)                                                                    \
  dio_scene_publish ((rig)->scene, (DioInstance){ 0 }, name, (const double[]){ __VA_ARGS__ },      \
                     G_N_ELEMENTS (((const double[]){ __VA_ARGS__ })), NULL)

static void test_numbers (void) {
  g_autoptr (Rig) rig = rig_new (
      0,
      LAMP (BINDING (
          "A",
          "'Signal': '/a', 'InputMaximum': 127, 'Minimum': 10, 'Maximum': "
          "2, " TO (
              "Light",
              "Intensity")) "," BINDING ("B",
                                         "'Signal': '/b', 'Argument': 1, 'Maximum': 1001, " TO (
                                             "Light",
                                             "ShadowMapSize")) "," BINDING ("C",
                                                                            "'Signal': '/b', " TO (
                                                                                "Light",
                                                                                "Enabled")) "," BINDING ("D",
                                                                                                         "'Signal': '/b', "
                                                                                                         "'Minimum': -9, "
                                                                                                         "'Resource': 'Glass', "
                                                                                                         "'Property': "
                                                                                                         "'Roughness'")));
  dio_scene_step (rig->scene, 0.1);
  g_assert_cmpfloat (rig_get (rig, "/Lamp/Light", "Intensity"), ==, 3);
  publish (rig, "/a", 31.75);
  publish (rig, "/b", 0.4, 0.6);
  dio_scene_step (rig->scene, 0.1);
  g_assert_cmpfloat (rig_get (rig, "/Lamp/Light", "Intensity"), ==, 8);
  g_assert_cmpfloat (rig_get (rig, "/Lamp/Light", "ShadowMapSize"), ==, 601);
  g_assert_cmpfloat (rig_get (rig, "/Lamp/Light", "Enabled"), ==, FALSE);
  g_assert_cmpfloat (rig_get (rig, "Glass", "Roughness"), ==, 0);

  publish (rig, "/a", NAN);
  publish (rig, "/b", INFINITY);
  dio_scene_step (rig->scene, 0.1);
  g_assert_cmpfloat (rig_get (rig, "/Lamp/Light", "Intensity"), ==, 8);
  g_assert_cmpfloat (rig_get (rig, "/Lamp/Light", "ShadowMapSize"), ==, 601);
  g_assert_cmpfloat (rig_get (rig, "/Lamp/Light", "Enabled"), ==, TRUE);
  g_assert_cmpfloat (rig_get (rig, "Glass", "Roughness"), ==, 1);
  g_assert_cmpstr (rig->log->str, ==, "");
  g_assert_false (dio_document_is_modified (rig->document));
}

static void test_vectors_and_colors (void) {
  g_autoptr (Rig) rig = rig_new (
      0,
      LAMP (BINDING (
          "A", "'Signal': '/xy', 'Maximum': 4, " TO (
                   "Place",
                   "Properties/Translate")) "," BINDING ("B", "'Signal': '/hue', 'LowColor': "
                                                              "{'Values': [1.0, 0.0, 0.0]}, "
                                                              "'HighColor': {'Values': [0.0, 0.5, "
                                                              "1.0]}, " TO ("Light", "Color"))));
  rig_set (rig, "/Lamp/Place", "Properties/Translate/z", "7");
  publish (rig, "/xy", 0.25, 0.5);
  publish (rig, "/hue", 0.5);
  dio_scene_step (rig->scene, 0.1);
  const float *world =
      dio_entity_get_world (rig->scene, dio_scene_find_path (rig->scene, "/Lamp", NULL));
  g_assert_true (world[12] == 1 && world[13] == 2 && world[14] == 7);
  g_assert_cmpfloat (rig_get (rig, "/Lamp/Light", "Color/Values/0"), ==, 0.5);
  g_assert_cmpfloat (rig_get (rig, "/Lamp/Light", "Color/Values/1"), ==, 0.25);
  publish (rig, "/hue", 0, 1, 0.75);
  dio_scene_step (rig->scene, 0.1);
  g_assert_cmpfloat (rig_get (rig, "/Lamp/Light", "Color/Values/1"), ==, 1);
  g_assert_cmpfloat (rig_get (rig, "/Lamp/Light", "Color/Values/2"), ==, 0.75);
}

static void test_bytes_and_unknown_types (void) {
  /* clang-format off */
  g_autoptr (Rig) rig = rig_new (0,
      OBJECT ("nap::ParameterRGBColor8", "Tint", "'Name': 'Tint'") ","
      LAMP (OBJECT ("app::Own", "Own", "'Steps': 1, 'Level': 1.0") ","
            BINDING ("A", "'Signal': '/a', 'Resource': 'Tint', 'Property': 'Value'") ","
            BINDING ("B", "'Signal': '/a', 'Maximum': 10, " TO ("Own", "Steps")) ","
            BINDING ("C", "'Signal': '/a', 'Maximum': 10, " TO ("Own", "Level"))));
  /* clang-format on */
  static const double inputs[] = { 0.5, 0.125 }, bytes[] = { 128, 32 }, steps[] = { 5, 1 };
  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++) {
    publish (rig, "/a", inputs[i]);
    dio_scene_step (rig->scene, 0.1);
    g_assert_cmpfloat (rig_get (rig, "Tint", "Value/Values/2"), ==, bytes[i]);
    g_assert_cmpfloat (rig_get (rig, "/Lamp/Own", "Steps"), ==, steps[i]);
    g_assert_cmpfloat (rig_get (rig, "/Lamp/Own", "Level"), ==, 10 * inputs[i]);
  }
}

static void test_smoothing (void) {
  for (guint frames = 1; frames <= 10; frames *= 10) {
    g_autoptr (Rig) rig = rig_new (
        0, LAMP (BINDING ("A", "'Signal': '/a', 'Smoothing': 0.5, " TO ("Light", "Intensity"))));
    publish (rig, "/a", 1);
    for (guint i = 0; i < frames; i++)
      dio_scene_step (rig->scene, 0.5 / frames);
    assert_near (rig_get (rig, "/Lamp/Light", "Intensity"), 1 + 2 / G_E, 1e-5);
    dio_scene_step (rig->scene, 10);
    g_assert_cmpfloat (rig_get (rig, "/Lamp/Light", "Intensity"), ==, 1);
    const guint64 serial = dio_scene_get_content_serial (rig->scene);
    dio_scene_step (rig->scene, 1);
    g_assert_cmpuint (dio_scene_get_content_serial (rig->scene), ==, serial);
  }
}

static void test_smoothing_after_months (void) {
  g_autoptr (Rig) rig = rig_new (
      0, LAMP (BINDING ("A", "'Signal': '/a', 'Smoothing': 0.5, " TO ("Light", "Intensity"))));
  for (guint hour = 0; hour < 180 * 24; hour++) {
    publish (rig, "/a", hour % 2);
    dio_scene_step (rig->scene, 3600);
  }
  publish (rig, "/a", 0);
  for (guint frame = 1; frame <= 60; frame++) {
    dio_scene_step (rig->scene, 1.0 / 60);
    assert_near (rig_get (rig, "/Lamp/Light", "Intensity"), exp (-(frame / 30.0)), 1e-6);
  }
}

static void test_mistakes (void) {
  g_autoptr (Rig) rig = rig_new (
      DIO_ALLOW_DEVICES,
      LAMP (BINDING ("A", "'Signal': '/a', " TO ("Light", "Intensty")) "," BINDING (
          "B", "'Signal"
               "': "
               "'/a', "
               "'Resour"
               "ce': "
               "'Glass'"
               ", "
               "'Proper"
               "ty': "
               "'Blend"
               "'") "," BINDING ("C", "'Signal': '/a'") "," BINDING ("D",
                                                                     "'Signal': '/d', " TO (
                                                                         "Light", "Intensity"))));
  g_autofree char *problems = test_list_problems (rig->document);
  assert_contains (g_strdup (problems), "“Light” has no number, switch or color called “Intensty”");
  assert_contains (g_strdup (problems), "called “Blend”");
  assert_contains (g_strdup (problems), "either a component or a resource");
  publish (rig, "/a", 1);
  dio_scene_step (rig->scene, 0.1);
  g_assert_cmpstr (rig->log->str, ==,
                   "The scene has no OSC receiver or MIDI port that could hear “/d”.\n");
}

static void test_bus_is_bounded (void) {
  g_autoptr (Rig) rig =
      rig_new (0, LAMP (BINDING ("A", "'Signal': '/a', " TO ("Light", "Intensity"))));
  dio_scene_start (rig->scene);
  for (guint i = 0; i < 2 * DIO_MAX_SIGNALS; i++) {
    g_autofree char *name = g_strdup_printf ("/noise/%u", i);
    publish (rig, name, 1);
  }
  publish (rig, "/a", 0.5);
  dio_scene_step (rig->scene, 0.1);
  g_assert_cmpuint (dio_scene_list_signals (rig->scene)->len, ==, DIO_MAX_SIGNALS);
  g_assert_cmpfloat (rig_get (rig, "/Lamp/Light", "Intensity"), ==, 0.5);
}

/* Learns the value 100 from the first source of a scene that only listens. */
static DioObject *learn (DioDocument *document, const char *id, const char *path,
                         const char *property, const char *name) {
  g_autoptr (DioScene) listening = dio_scene_new_listening (document);
  const DioSpan receivers = dio_scene_get_span (listening, dio_type_find ("test::Source"));
  g_assert_cmpuint (receivers.length, ==, 1);
  dio_scene_publish (listening, receivers.instances[0], name, (const double[]){ 100 }, 1, NULL);
  g_autoptr (DioPlace) place = path != NULL ? test_place (document, path) : NULL;
  g_autoptr (GError) error = NULL;
  const guint steps = dio_document_get_n_steps (document);
  DioObject *binding = dio_edit_bind (
      document, test_find (document, "Scene"), &(DioSubject){ test_find (document, id), place },
      property, listening, dio_scene_list_signals (listening)->pdata[0], &error);
  g_assert_no_error (error);
  g_assert_cmpuint (dio_document_get_n_steps (document), ==, steps + 1);
  return binding;
}

static void test_learning (void) {
  g_autoptr (Rig) rig = rig_new (
      0, OBJECT ("dio::Material", "Glass", "'Roughness': 0.5") "," ENTITY (
             "Lamp",
             TRANSFORM ("Place", "") "," OBJECT ("nap::PointLightComponent", "Light",
                                                 "'Intensity': 3.0"),
             "") ENTITY ("Pole", TRANSFORM ("Foot", ""), "'Lamp', 'Lamp'") SCENE (ENTRY ("Pole")));
  DioDocument *document = rig->document;
  g_autofree char *before = test_get_text (document);
  DioObject *turn = learn (document, "Foot", "/Pole", "Properties/Rotate/y", "/old");
  g_assert_true (dio_object_get_owner (turn) == test_find (document, "Pole"));
  g_assert_true (learn (document, "Foot", "/Pole", "Properties/Rotate/y", "/a") == turn);
  DioObject *one_lamp = learn (document, "Light", "/Pole/Lamp:1", "Intensity", "/a");
  DioObject *glass = learn (document, "Glass", NULL, "Roughness", "/a");
  g_assert_true (dio_object_get_owner (one_lamp) == dio_object_get_owner (glass));
  g_assert_true (learn (document, "Light", "/Pole/Lamp:1", "Intensity", "/b") == one_lamp);
  assert_text (test_list_problems (document), "");

  publish (rig, "/a", 127);
  publish (rig, "/b", 127);
  dio_scene_step (rig->scene, 0.1);
  g_assert_cmpuint (dio_scene_get_span (rig->scene, dio_type_find ("test::Source")).length, ==, 1);
  g_assert_cmpfloat (rig_get (rig, "/Pole/Foot", "Properties/Rotate/y"), ==, 360);
  g_assert_cmpfloat (rig_get (rig, "/Pole/Lamp:0/Light", "Intensity"), ==, 3);
  g_assert_cmpfloat (rig_get (rig, "/Pole/Lamp:1/Light", "Intensity"), ==, 6);
  g_assert_cmpfloat (rig_get (rig, "Glass", "Roughness"), ==, 1);
  while (dio_document_undo (document))
    continue;
  assert_text (test_get_text (document), before);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  dio_type_register (&(DioType){ .name = "test::Source", .base = DIO_SIGNAL_SOURCE_TYPE_NAME },
                     NULL);
  g_test_add_func ("/binding/numbers", test_numbers);
  g_test_add_func ("/binding/vectors-and-colors", test_vectors_and_colors);
  g_test_add_func ("/binding/bytes-and-unknown-types", test_bytes_and_unknown_types);
  g_test_add_func ("/binding/smoothing", test_smoothing);
  g_test_add_func ("/binding/smoothing-after-months", test_smoothing_after_months);
  g_test_add_func ("/binding/mistakes", test_mistakes);
  g_test_add_func ("/binding/bus-is-bounded", test_bus_is_bounded);
  g_test_add_func ("/binding/learning", test_learning);
  return g_test_run ();
}
