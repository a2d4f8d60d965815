/* Triggers, their actions, and starting disabled. */
#include "playing.h"

#define WALKER                                                                                     \
  ENTITY ("Walker", AT ("'x': -3.05"),                                                             \
          STOCK ("Velocity", "Walk", "'Velocity': {'x': 6}") STOCK ("Health", "Life", ""), "")

static void open_gate (Fixture *fixture, const char *pose, const char *members) {
  play_open_with (fixture, DIO_NAMES (members, pose),
                  ENTITY ("Gate", "%s", STOCK ("Trigger", "Range", "%s"), "'Post'"),
                  ENTITY ("Post", "", "", ""), ENTITY ("Dot", AT ("'x': 50"), "", ""), WALKER,
                  SCENE (ENTRY ("Gate") ENTRY ("Dot") ENTRY ("Walker")));
}

static guint count_inside (Fixture *fixture) {
  guint length;
  dio_trigger_get_inside (fixture->scene, component_at (fixture, "/Gate/Range"), &length);
  return length;
}

static void test_reports (Fixture *fixture, gconstpointer members) {
  open_gate (fixture, "", members);
  const DioInstance range = component_at (fixture, "/Gate/Range");
  const DioEntity walker = entity_at (fixture, "/Walker");
  for (guint frame = 1; frame <= 50; frame++) {
    guint n_entered, n_left;
    play (fixture, 1);
    /* Changing it in play does not make anyone enter again. */
    set_live (fixture, "/Gate/Range", "Size/y", frame % 2 == 0 ? "3" : "2");
    const DioEntity *entered = dio_trigger_get_entered (fixture->scene, range, &n_entered);
    const DioEntity *left = dio_trigger_get_left (fixture->scene, range, &n_left);
    g_assert_cmpuint (n_entered, ==, frame == 22);
    g_assert_cmpuint (n_left, ==, frame == 42);
    g_assert_cmpuint (count_inside (fixture), ==, frame >= 22 && frame < 42);
    g_assert_true (n_entered == 0 || DIO_HANDLE_EQUAL (*entered, walker));
    g_assert_true (n_left == 0 || DIO_HANDLE_EQUAL (*left, walker));
  }
  g_assert_cmpstr (take_log (fixture), ==, "“Walker” entered “Gate”;“Walker” left “Gate”;");
}

static gboolean holds (Fixture *fixture, float x, float y, float z) {
  dio_entity_set_position (fixture->scene, entity_at (fixture, "/Dot"), DIO_SPACE_WORLD,
                           (float[]){ x, y, z });
  play (fixture, 2);
  return count_inside (fixture) == 1;
}

/* Its own X is the world's -Z, and it is twice its size. */
static void test_shapes (Fixture *fixture, gconstpointer data) {
  open_gate (fixture, AT ("'y': 10") ", 'Rotate': {'y': 90}, 'UniformScale': 2",
             "'Size': {'x': 6, 'y': 2, 'z': 1}");
  g_assert_true (holds (fixture, 0, 10, 5.9F));
  g_assert_false (holds (fixture, 1.1F, 10, 0));
  g_assert_false (holds (fixture, 0.9F, 11.9F, -5.9F));
  set_live (fixture, "/Gate/Range", "Shape", "'Box'");
  g_assert_true (holds (fixture, 0.9F, 11.9F, -5.9F));
  g_assert_false (holds (fixture, 0, 12.1F, 0));
  set_live (fixture, "/Gate/Range", "Size/y", "0");
  g_assert_true (holds (fixture, 0, 10, 1));

  take_log (fixture);
  dio_entity_kill (fixture->scene, entity_at (fixture, "/Dot"));
  play (fixture, 1);
  g_assert_cmpstr (take_log (fixture), ==, "“Dot” left “Gate”;");
}

#define PASSED "“Walker” entered “Gate”;“Walker” left “Gate”;"

static void test_passing (Fixture *fixture, gconstpointer members) {
  open_gate (fixture, "", members);
  const DioEntity walker = entity_at (fixture, "/Walker");
  /* Ten units in a frame, so it is never seen inside. */
  set_live (fixture, "/Walker/Walk", "Velocity/x", "600");
  play (fixture, 5);
  g_assert_cmpstr (take_log (fixture), ==, PASSED);
  set_live (fixture, "/Walker/Walk", "Velocity/x", "-600");
  play (fixture, 10);
  g_assert_cmpstr (take_log (fixture), ==, PASSED);

  /* Being put on the other side is no passing. */
  set_live (fixture, "/Walker/Walk", "Velocity/x", "1");
  play (fixture, 3);
  dio_entity_set_position (fixture->scene, walker, DIO_SPACE_WORLD, (float[]){ 25, 0, 0 });
  play (fixture, 5);
  g_assert_cmpstr (take_log (fixture), ==, "");

  for (guint frame = 1; frame <= 5; frame++) {
    dio_entity_set_position (fixture->scene, entity_at (fixture, "/Gate"), DIO_SPACE_WORLD,
                             (float[]){ 10.0F * (float) MIN (frame, 4), 0, 0 });
    play (fixture, 1);
  }
  g_assert_cmpstr (take_log (fixture), ==, PASSED);
}

static void test_crowd (Fixture *fixture, gconstpointer data) {
  open_gate (fixture, "", "'Templates': ['Dot']");
  for (guint i = 0; i < 500; i++)
    dio_scene_spawn (fixture->scene, dio_document_find (fixture->document, "Dot"),
                     &(DioSpawn){ .position = (float[3]){ 0 } }, NULL);
  play (fixture, 30);
  g_assert_cmpuint (count_inside (fixture), ==, 500);
  g_assert_true (g_str_has_suffix (take_log (fixture), "“Dot” entered “Gate”;480 more entered;"));
}

#define ON_ENTER                                                                                   \
  ACTION ("Set", "Rename", "'Component': './Range', 'Property': 'Log', 'Value': false")            \
  ACTION ("Enable", "Show", "'Entity': '../Lamp'")                                                 \
  ACTION ("Disable", "Halt", "'Component': '../Rock/Roll'")                                        \
  ACTION ("Spawn", "Drop", "'Template': 'Coin', 'At': '../Lamp', 'Spawner': '../Rock/Mint'")       \
  ACTION ("Set", "Dim", "'Component': '../Lamp/Bulb', 'Property': 'Intensity', 'Value': 0.25")     \
  ACTION ("Set", "Tune", "'Resource': 'Knob', 'Property': 'Value', 'Value': 0.75")                 \
  ACTION ("Damage", "Hurt", "'Amount': 30")
#define ON_LEAVE                                                                                   \
  ACTION ("Kill", "Crush", "'Entity': '../Rock'") ACTION ("Disable", "Close", "'Otherwise': 'Self'")

static void open_trap (Fixture *fixture) {
  play_open (
      fixture,
      ENTITY ("Gate", "",
              STOCK ("Trigger", "Range",
                     "'Entities': ['../Walker'], 'OnEnter': [" ON_ENTER "], 'OnLeave': [" ON_LEAVE
                     "]"),
              ""),
      ENTITY ("Lamp", AT ("'y': 7"),
              PART ("nap::PointLightComponent", "Bulb", "") STOCK ("StartDisabled", "Off", ""), ""),
      ENTITY ("Rock", "",
              STOCK ("Velocity", "Roll", "'Velocity': {'z': 6}")
                  STOCK ("Spawner", "Mint", "'Template': 'Gem', 'Count': 4"),
              ""),
      ENTITY ("Coin", "", "", ""), ENTITY ("Gem", "", "", ""),
      PART ("nap::ParameterFloat", "Knob", ""), WALKER,
      SCENE (ENTRY ("Gate") ENTRY ("Lamp") ENTRY ("Rock") ENTRY ("Walker")));
}

static void assert_trap_springs (Fixture *fixture, const char *lamp_path, const char *bulb) {
  DioScene *scene = fixture->scene;
  const DioEntity lamp = entity_at (fixture, lamp_path);
  g_assert_true (dio_entity_is_active (scene, lamp));
  play (fixture, 21);
  g_assert_false (dio_entity_is_active (scene, lamp));
  play (fixture, 10);
  g_assert_true (dio_entity_is_active (scene, lamp));
  assert_vector (position_of (fixture, "/Rock"), 0, 0, 2.2);
  assert_vector (position_of (fixture, "/Coin"), 0, 7, 0);
  g_assert_cmpuint (count_instances (fixture, "Gem"), ==, 4);
  g_assert_cmpfloat (read_number (fixture, bulb, "Intensity"), ==, 0.25);
  g_assert_cmpfloat (read_number (fixture, "Knob", "Value"), ==, 0.75);
  g_assert_cmpfloat (read_number (fixture, "/Walker/Life", "Health"), ==, 70);

  /* With its link dead, the action does not take the walker instead. */
  dio_entity_kill (scene, entity_at (fixture, "/Rock"));
  play (fixture, 20);
  g_assert_cmpuint (count_instances (fixture, "Walker"), ==, 1);
  g_assert_false (dio_entity_is_active (scene, entity_at (fixture, "/Gate")));
  g_assert_cmpstr (take_log (fixture), ==, "“Walker” entered “Gate”;");
}

static void test_actions (Fixture *fixture, gconstpointer data) {
  open_trap (fixture);
  assert_trap_springs (fixture, "/Lamp", "/Lamp/Bulb");
  open_trap (fixture);
  play (fixture, 50);
  g_assert_cmpuint (count_instances (fixture, "Rock"), ==, 0);
}

static void test_actions_follow_a_rename (Fixture *fixture, gconstpointer data) {
  open_trap (fixture);
  g_assert_true (dio_edit_rename (dio_document_find (fixture->document, "Lamp"), "Torch", NULL));
  fixture_assert_no_problems (fixture);
  assert_trap_springs (fixture, "/Torch", "/Torch/Bulb");
}

static void test_once (Fixture *fixture, gconstpointer data) {
  open_gate (fixture, "", "'Once': true, 'OnEnter': [" ACTION ("Kill", "Zap", "") "]");
  holds (fixture, 0, 0, 0);
  play (fixture, 30);
  g_assert_cmpuint (count_instances (fixture, "Dot"), ==, 0);
  g_assert_cmpuint (count_instances (fixture, "Walker"), ==, 1);
}

static void open_setter (Fixture *fixture, const char *members) {
  play_open_with (fixture, DIO_NAMES (members),
                  ENTITY ("Gate", "",
                          STOCK ("Trigger", "Range",
                                 "'Log': false, 'OnEnter': [" ACTION ("Set", "Tell", "%s") "]"),
                          ""),
                  ENTITY ("Card", "",
                          STOCK ("Sprite", "Face", "") PART ("nap::SpotLightComponent", "Beam", "")
                              STOCK ("Text", "Words", ""),
                          ""),
                  SCENE (ENTRY ("Gate") ENTRY ("Card")));
}

static void test_typed_values (Fixture *fixture, gconstpointer data) {
  static const struct {
    const char *component, *property, *text, *json;
  } cases[] = {
    { "Beam", "Intensity", " 2.5 ", "2.5" },
    { "Beam", "Range", "3", "3" }, /* One that new objects leave out. */
    { "Beam", "Enabled", "false", "false" },
    { "Beam", "Color", "#ff0000", "{\"Values\": [1, 0, 0]}" },
    { "Face", "Color", "0, 0.5, 0", "{\"Values\": [0, 0.5, 0, 1]}" },
    { "CardPose", "Properties/Scale", "4, 5, 6", "{\"x\": 4, \"y\": 5, \"z\": 6}" },
    { "Words", "Text", "12", "\"12\"" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *members =
        g_strdup_printf ("'Component': '%s', 'Property': '%s', 'Value': '%s'", cases[i].component,
                         cases[i].property, cases[i].text);
    g_autofree char *path = g_strconcat ("/Card/", cases[i].component, NULL);
    open_setter (fixture, members);
    play (fixture, 1);
    g_autoptr (DioValue) now = dio_instance_read (fixture->scene, component_at (fixture, path));
    g_autoptr (DioValue) wanted = dio_value_parse (cases[i].json, NULL);
    g_assert_true (dio_value_equal (dio_value_lookup (now, cases[i].property), wanted));
  }
}

static void test_wrong_settings (Fixture *fixture, gconstpointer data) {
  open_setter (fixture, "'Component': 'CardPose', 'Property': 'Properties/Scale', 'Value': '1, 2'");
  fixture_set (fixture, "Tell", "Property", "'Size'");
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING,
                          "are: Properties/Translate, Properties/Rotate");
  dio_document_undo (fixture->document);
  fixture_set (fixture, "Tell", "Value", "'1, 2, 3, 4'");
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "needs a value such as {");
  play (fixture, 1);
  g_assert_true (g_str_has_prefix (take_log (fixture), "It cannot set “Properties/Scale”: "));
}

static void test_start_disabled (Fixture *fixture, gconstpointer data) {
  play_open (fixture,
             ENTITY ("Ghost", "",
                     STOCK ("Health", "None", "'Health': 0") STOCK ("StartDisabled", "Off", ""),
                     ""),
             ENTITY ("Car", "",
                     STOCK ("Velocity", "Roll", "'Velocity': {'x': 6}")
                         STOCK ("StartDisabled", "Park", "'Components': ['./Roll']"),
                     ""),
             SCENE (ENTRY ("Ghost") ENTRY ("Car")));
  dio_scene_start (fixture->scene);
  dio_scene_spawn (fixture->scene, dio_document_find (fixture->document, "Ghost"), NULL, NULL);
  play (fixture, 10);
  /* Had their health started, they would be dead. */
  g_assert_cmpuint (count_instances (fixture, "Ghost"), ==, 2);
  g_assert_true (dio_entity_is_active (fixture->scene, entity_at (fixture, "/Car")));
  dio_entity_set_enabled (fixture->scene, entity_at (fixture, "/Ghost:0"), TRUE);
  dio_instance_set_enabled (fixture->scene, component_at (fixture, "/Car/Roll"), TRUE);
  play (fixture, 10);
  g_assert_cmpuint (count_instances (fixture, "Ghost"), ==, 1);
  assert_vector (position_of (fixture, "/Car"), 1, 0, 0);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/triggers/reports/all", test_reports, "");
  fixture_add ("/triggers/reports/entities", test_reports, "'Entities': ['../Walker']");
  fixture_add ("/triggers/reports/both", test_reports,
               "'Entities': ['Walker'], 'Templates': ['Walker']");
  fixture_add ("/triggers/passing/all", test_passing, "");
  fixture_add ("/triggers/passing/box", test_passing, "'Shape': 'Box', 'Entities': ['../Walker']");
  fixture_add ("/triggers/shapes", test_shapes, NULL);
  fixture_add ("/triggers/crowd", test_crowd, NULL);
  fixture_add ("/triggers/actions", test_actions, NULL);
  fixture_add ("/triggers/actions-follow-a-rename", test_actions_follow_a_rename, NULL);
  fixture_add ("/triggers/once", test_once, NULL);
  fixture_add ("/triggers/typed-values", test_typed_values, NULL);
  fixture_add ("/triggers/wrong-settings", test_wrong_settings, NULL);
  fixture_add ("/triggers/start-disabled", test_start_disabled, NULL);
  return g_test_run ();
}
