/* Line blending and NAP's parameters. */
#include "../support/corpus.h"
#include "playing.h"

static const float *get_point (Fixture *fixture, const char *id, guint index) {
  return fixture_get_mesh (fixture, id)->vertices[index].position;
}

static void test_blend (Fixture *fixture, gconstpointer data) {
  play_open (
      fixture, PART ("nap::Line", "Shown", "'Vertices': 7"),
      PART ("nap::Line", "Rail", "'Start': {'x': 0, 'z': 2}, 'End': {'x': 6, 'z': 2}"),
      PART ("nap::Rectangle", "Frame", "'Dimensions': {'x': 2, 'y': 1}"),
      PART ("nap::ParameterFloat", "Speed", "'Value': 3.1415927"),
      PART ("nap::VisualizeNormalsMesh", "Hairs", "'ReferenceMesh': 'Shown', 'Length': 2"),
      ENTITY (
          "Laser", "",
          PART ("nap::LineSelectionComponent", "One", "'Lines': ['Frame', 'Rail'], 'Index': -4")
              PART ("nap::LineSelectionComponent", "Two", "'Lines': ['Frame', 'Rail'], 'Index': 9")
                  PART ("nap::LineBlendComponent", "Blend",
                        "'SelectionComponentOne': './One', 'SelectionComponentTwo': "
                        "'./Two', 'Target': 'Shown', 'BlendSpeed': 'Speed'"),
          ""),
      SCENE (ENTRY ("Laser")));
  assert_vector (get_point (fixture, "Shown", 0), -0.5, 0, 0);
  /* By length, and all the way round. */
  dio_scene_start (fixture->scene);
  assert_vector (get_point (fixture, "Shown", 1), 0, 0.5, 0);
  assert_vector (get_point (fixture, "Shown", 3), 1, -0.5, 0);
  assert_vector (get_point (fixture, "Shown", 6), -1, 0.5, 0);
  play (fixture, 20);
  assert_vector (get_point (fixture, "Shown", 3), 1.5, -0.375, 0.5);
  set_live (fixture, "Speed", "Value", "6.2831853");
  play (fixture, 20);
  assert_vector (get_point (fixture, "Shown", 3), 3, 0, 2);
  assert_vector (get_point (fixture, "Hairs", 7), 3, 2, 2);
  set_live (fixture, "Speed", "Value", "0");
  set_live (fixture, "/Laser/Two", "Index", "0");
  play (fixture, 1);
  assert_vector (get_point (fixture, "Shown", 3), 1, -0.5, 0);
  set_live (fixture, "Shown", "Vertices", "13");
  play (fixture, 1);
  assert_vector (get_point (fixture, "Shown", 6), 1, -0.5, 0);
}

static void test_older_speed (Fixture *fixture, gconstpointer data) {
  play_open (fixture, PART ("nap::Line", "Shown", "'Vertices': 2"),
             PART ("nap::Line", "Near", "'Start': {'x': 0}"),
             PART ("nap::Line", "Far", "'Start': {'x': 4}"),
             ENTITY ("Laser", "",
                     PART ("nap::LineSelectionComponent", "One", "'Lines': ['Near']")
                         PART ("nap::LineSelectionComponent", "Two", "'Lines': ['Far']")
                             PART ("nap::LineBlendComponent", "Blend",
                                   "'SelectionComponentOne': './One', 'SelectionComponentTwo': "
                                   "'./Two', 'Target': 'Shown', 'BlendSpeed': 3.1415927"),
                     ""),
             SCENE (ENTRY ("Laser")));
  play (fixture, 20);
  assert_vector (get_point (fixture, "Shown", 0), 1, 0, 0);
  play (fixture, 40);
  assert_vector (get_point (fixture, "Shown", 0), 4, 0, 0);
}

static void test_corpus (Fixture *fixture, gconstpointer data) {
  g_autofree char *path = test_locate_corpus ("napetherdream--lineblending.json");
  if (!g_file_test (path, G_FILE_TEST_EXISTS)) {
    g_test_skip ("The corpus of real NAP files is not beside the checkout");
    return;
  }
  g_autoptr (GError) error = NULL;
  fixture->document = dio_document_open (path, &error);
  g_assert_no_error (error);
  fixture->scene = dio_scene_load (fixture->document, NULL, NULL, &error);
  g_assert_no_error (error);
  play (fixture, 30);
  assert_vector (get_point (fixture, "DisplayLine", 0), -0.5, 0.5, 0);
  assert_vector (fixture_get_mesh (fixture, "DisplayLine")->vertices[0].color, 0.95, 0.25, 0.75);

  /* From the straight line to the circle. */
  set_live (fixture, "/Line/SelectionComponentOne", "Index", "1");
  set_live (fixture, "/Line/SelectionComponentTwo", "Index", "2");
  play (fixture, 30);
  const double weight = (1 - cos (G_PI / 2 + 1)) / 2;
  assert_vector (get_point (fixture, "DisplayLine", 0), (1 - weight) / 2, weight / 2, 0);
  assert_vector (fixture_get_mesh (fixture, "DisplayLine")->vertices[0].color, 1, 1, 1);
}

static void test_parameters (Fixture *fixture, gconstpointer data) {
  static const struct {
    const char *type, *value;
    guint length;
    float last;
  } cases[] = { { "Float", "2.5", 1, 2.5F },
                { "Int", "-3", 1, -3 },
                { "Bool", "true", 1, 1 },
                { "Vec3", "{'z': 4}", 3, 4 },
                { "IVec2", "{'y': 7}", 2, 7 },
                { "RGBAColorFloat", "{'Values': [0, 0, 0, 0.5]}", 4, 0.5F },
                { "RGBColor8", "{'Values': [0, 0, 255]}", 3, 1 },
                { "String", "'Text'", 0 } };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    float numbers[4];
    play_open_with (fixture, DIO_NAMES (cases[i].type, cases[i].value),
                    PART ("nap::Parameter%s", "Knob", "'Name': 'Knob', 'Value': %s"), SCENE (""));
    const guint length =
        dio_parameter_get_numbers (fixture->scene, fixture_find (fixture, "Knob"), numbers);
    g_assert_cmpuint (length, ==, cases[i].length);
    g_assert_true (length == 0 || numbers[length - 1] == cases[i].last);
  }
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/lines/blend", test_blend, NULL);
  fixture_add ("/lines/older-speed", test_older_speed, NULL);
  fixture_add ("/lines/corpus", test_corpus, NULL);
  fixture_add ("/lines/parameters", test_parameters, NULL);
  return g_test_run ();
}
