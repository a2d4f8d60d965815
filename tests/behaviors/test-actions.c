/* Adding, testing, waiting and changing the scene. */
#include "playing.h"

#define SCORE PART ("nap::ParameterInt", "Score", "'Value': 0")
#define ADD(id, amount) ACTION ("Add", id, "'Resource': 'Score', 'Amount': " #amount)
#define WAIT(id, seconds) ACTION ("Wait", id, "'Seconds': " #seconds)
#define IF(id, is, value, then, otherwise)                                                         \
  ACTION ("If", id,                                                                                \
          "'Resource': 'Score', 'Is': '" is "', 'Value': " value ", 'Then': [" then                \
          "], 'Else': [" otherwise "]")
/* Runs the actions that fill it once, in the first frame. */
#define STARTER                                                                                    \
  ENTITY ("Starter", "",                                                                           \
          STOCK ("Timer", "Start", "'Interval': 0, 'Repeat': false, 'Actions': [%s]"), "")

static void open_with (Fixture *fixture, const char *actions) {
  play_open_with (
      fixture, DIO_NAMES (actions), SCORE, STARTER,
      ENTITY ("Lamp", "", PART ("nap::PointLightComponent", "Light", "'Intensity': 0.1"), ""),
      ENTITY ("Spark", "", "", ""), SCENE (ENTRY ("Starter") ENTRY ("Lamp")),
      ",{'Type': 'nap::Scene', 'mID': 'Second', 'Entities': [" ENTRY ("Spark") "]}");
}

static void assert_score (const Fixture *fixture, double score) {
  g_assert_cmpfloat (read_number (fixture, "Score", "Value"), ==, score);
}

static void test_conditions (Fixture *fixture, gconstpointer data) {
  static const struct {
    const char *is, *holds;
  } relations[] = { { "Equal", "-+-" },  { "NotEqual", "+-+" }, { "Less", "--+" },
                    { "AtMost", "-++" }, { "Greater", "+--" },  { "AtLeast", "++-" } };
  for (gsize i = 0; i < G_N_ELEMENTS (relations); i++) {
    for (int value = 1; value <= 3; value++) {
      g_autofree char *actions =
          g_strdup_printf (ADD ("A", 3) ADD ("B", -1)
                               IF ("C", "%s", "%d", ADD ("D", 10), ADD ("E", 20)) ADD ("F", 100),
                           relations[i].is, value);
      open_with (fixture, actions);
      play (fixture, 2);
      assert_score (fixture, relations[i].holds[value - 1] == '+' ? 112 : 122);
    }
  }
#define LIGHT "'Component': '../Lamp/Light', 'Property': "
  open_with (fixture,
             ACTION ("If", "A", LIGHT "'Intensity', 'Value': '0.1', 'Then': [" ADD ("B", 1) "]")
                 ACTION ("If", "C", LIGHT "'Enabled', 'Value': true, 'Then': [" ADD ("D", 2) "]")
                     ACTION ("Add", "E", LIGHT "'Intensity', 'Amount': 0.5"));
  play (fixture, 1);
  assert_score (fixture, 3);
  g_assert_cmpfloat_with_epsilon (read_number (fixture, "/Lamp/Light", "Intensity"), 0.6, 1e-6);
}

static void test_warnings (Fixture *fixture, gconstpointer data) {
  open_with (fixture,
             IF ("A", "Less", "1", ADD ("B", 1), "") ACTION ("ChangeScene", "C", "'File': ''"));
  fixture_set (fixture, "B", "Property", "'Name'");
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "“Name” is no number");
  fixture_set (fixture, "B", "Property", "'Value'");
  fixture_set (fixture, "A", "Value", "'few'");
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "needs a value such as 0");
  fixture_set (fixture, "A", "Value", "1");
  fixture_set (fixture, "C", "File", "'lost.json'");
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "lost.json");
}

static void test_waiting_outlives_its_entity (Fixture *fixture, gconstpointer data) {
  open_with (fixture,
             ACTION ("Kill", "A", "'Otherwise': 'Self'")
                 IF ("B", "Equal", "0", ADD ("C", 1) WAIT ("D", 1) ADD ("E", 10), "") WAIT ("F", 0)
                     ADD ("G", 100) ACTION ("Spawn", "H", "'Template': 'Spark', 'At': '../Lamp'")
                         ACTION ("Kill", "I", "'Entity': '../Lamp'") WAIT ("J", 1) ADD ("K", 1));
  play (fixture, 60);
  g_assert_cmpuint (count_instances (fixture, "Starter"), ==, 0);
  assert_score (fixture, 1);
  play (fixture, 1);
  assert_score (fixture, 11);
  play (fixture, 1);
  assert_score (fixture, 111);
  g_assert_cmpuint (count_instances (fixture, "Spark"), ==, 1);
  g_assert_cmpuint (count_instances (fixture, "Lamp"), ==, 0);
  g_assert_cmpstr (take_log (fixture), ==, "");
}

static void test_references_follow (Fixture *fixture, gconstpointer data) {
  open_with (fixture, IF ("A", "Equal", "0", ACTION ("Add", "B", LIGHT "'Intensity'"),
                          ACTION ("ChangeScene", "C", "'Scene': 'Second', 'Keep': ['Score']")));
  for (const char *const *id = DIO_NAMES ("Score", "Second", "Lamp"); *id != NULL; id++) {
    g_autofree char *name = g_strconcat ("New", *id, NULL);
    g_assert_true (dio_edit_rename (dio_document_find (fixture->document, *id), name, NULL));
  }
  fixture_assert_no_problems (fixture);
  g_autoptr (DioValue) change = dio_object_read (dio_document_find (fixture->document, "C"));
  g_assert_cmpstr (dio_value_get_string (dio_value_lookup (change, "Scene")), ==, "NewSecond");
  g_assert_cmpstr (dio_value_get_string (dio_value_lookup (change, "Keep/0")), ==, "NewScore");
  play (fixture, 1);
  g_assert_cmpfloat_with_epsilon (read_number (fixture, "/NewLamp/Light", "Intensity"), 1.1, 1e-6);
}

/* Plays a frame, and goes on as a host does. Returns the ID of the new scene, or NULL. */
static const char *change (Fixture *fixture) {
  play (fixture, 1);
  DioScene *next = dio_scene_load_next (fixture->scene, NULL, NULL);
  if (next == NULL)
    return NULL;
  dio_scene_free (fixture->scene);
  dio_document_unref (fixture->document);
  fixture->scene = next;
  fixture->document = dio_document_ref (dio_scene_get_document (next));
  return dio_object_get_id (dio_scene_get_object (next));
}

static void test_changing_the_scene (Fixture *fixture, gconstpointer data) {
  open_with (fixture, ADD ("A", 1) ACTION ("ChangeScene", "B", "'Keep': ['Score']") ADD ("C", 1));
  send_input (fixture, DIO_INPUT_KEY_DOWN, 'd', 0, 0);
  g_assert_cmpstr (change (fixture), ==, "Scene");
  g_assert_cmpstr (change (fixture), ==, "Scene");
  assert_score (fixture, 4);
  g_assert_true (dio_scene_is_key_down (fixture->scene, 'd'));

  open_with (fixture, ADD ("A", 1) ACTION ("ChangeScene", "B", "'Scene': 'Second'")
                          ACTION ("ChangeScene", "C", "'Scene': 'Scene'"));
  g_assert_cmpstr (change (fixture), ==, "Second");
  assert_score (fixture, 0);
  g_assert_null (change (fixture));

  fixture_write (fixture, "other.json",
                 "{'Objects': [{'Type': 'nap::ParameterInt', 'mID': 'Score'}, "
                 "{'Type': 'nap::Scene', 'mID': 'One', 'Entities': []}, {'Type': 'nap::Scene', "
                 "'mID': 'Two', 'Entities': []}]}");
  open_with (fixture,
             ADD ("A", 7) ACTION ("ChangeScene", "B",
                                  "'File': 'other.json', 'SceneInFile': 'Two', 'Keep': ['Score']"));
  g_assert_cmpstr (change (fixture), ==, "Two");
  assert_score (fixture, 7);

  fixture_write (fixture, "other.json", "{'Objects': [");
  open_with (fixture, ACTION ("ChangeScene", "B", "'File': 'other.json'"));
  g_assert_null (change (fixture));
  g_assert_true (
      g_pattern_match_simple ("It cannot change the scene: *other.json:1:*", take_log (fixture)));
  g_assert_null (change (fixture));
  g_assert_cmpstr (take_log (fixture), ==, "");
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/actions/conditions", test_conditions, NULL);
  fixture_add ("/actions/warnings", test_warnings, NULL);
  fixture_add ("/actions/waiting-outlives-its-entity", test_waiting_outlives_its_entity, NULL);
  fixture_add ("/actions/references-follow", test_references_follow, NULL);
  fixture_add ("/actions/changing-the-scene", test_changing_the_scene, NULL);
  return g_test_run ();
}
