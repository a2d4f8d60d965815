/* Rotate, the input components, the orbit controller and look-at. */
#include "fixture.h"

#include <math.h>

#define ENTITY(id, pose, components, children)                                                     \
  "{'Type': 'nap::Entity', 'mID': '" id "', 'Children': [" children                                \
  "], 'Components': [" components "{'Type': 'nap::TransformComponent', 'mID': '" id                \
  "Pose', 'Properties': {" pose "}}]},"
#define SCENE(entries) "{'Type': 'nap::Scene', 'mID': 'Scene', 'Entities': [" entries "]}"

enum {
  X_AXIS = 0,
  Y_AXIS = 4,
  Z_AXIS = 8,
  ORIGIN = 12
};

static void drag (Fixture *fixture, guint32 button, float right, float down) {
  send_input (fixture, DIO_INPUT_POINTER_DOWN, button, 500, 500);
  send_input (fixture, DIO_INPUT_POINTER_MOVE, 0, 500 + right / 2, 500 + down / 2);
  dio_scene_step (fixture->scene, 0.01);
  send_input (fixture, DIO_INPUT_POINTER_UP, button, 500 + right, 500 + down);
  send_input (fixture, DIO_INPUT_POINTER_MOVE, 0, 0, 0);
  dio_scene_step (fixture->scene, 0.01);
}

static void open_spinner (Fixture *fixture, const char *members) {
  fixture_open (fixture,
                ENTITY ("Top", "'Rotate': {'x': 90}",
                        "{'Type': 'nap::RotateComponent', 'mID': 'Spin', %s},", "")
                    SCENE ("{'Entity': 'Top'}"),
                members);
  fixture_assert_no_problems (fixture);
}

/* Its local Y is the world's Z. */
static void test_rotate (Fixture *fixture, gconstpointer data) {
  open_spinner (fixture, "'Properties': {'Axis': {'y': 5}, 'Speed': 0.5, 'Offset': 0.125}");
  assert_vector (fixture_get_world (fixture, "/Top") + X_AXIS, 1, 0, 0);
  dio_scene_step (fixture->scene, 0.25);
  assert_vector (fixture_get_world (fixture, "/Top") + X_AXIS, 0, 1, 0);
  dio_scene_step (fixture->scene, 1000000.5);
  assert_vector (fixture_get_world (fixture, "/Top") + X_AXIS, -1, 0, 0);
  assert_vector (fixture_get_world (fixture, "/Top") + Y_AXIS, 0, 0, 1);
}

static void test_rotate_at_rest (Fixture *fixture, gconstpointer data) {
  static const char *const cases[] = { "'Enabled': false, 'Properties': {}",
                                       "'Properties': {'Axis': {'y': 0}}" };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    open_spinner (fixture, cases[i]);
    dio_scene_step (fixture->scene, 0.25);
    assert_vector (fixture_get_world (fixture, "/Top") + X_AXIS, 1, 0, 0);
  }
}

static void test_keys (Fixture *fixture, gconstpointer data) {
  fixture_open (fixture,
                ENTITY ("Hears", "", "{'Type': 'nap::KeyInputComponent', 'mID': 'Keys'},", "'Deaf'")
                    ENTITY ("Deaf", "", "", "") SCENE ("{'Entity': 'Hears'}"));
  const DioEntity hears = dio_scene_find_path (fixture->scene, "/Hears", NULL);
  dio_scene_start (fixture->scene);
  send_input (fixture, DIO_INPUT_KEY_DOWN, 'w', 0, 0);
  dio_scene_step (fixture->scene, 0.01);
  g_assert_true (dio_entity_is_key_down (fixture->scene, hears, 'w'));
  g_assert_false (dio_entity_is_key_down (fixture->scene, hears, 's'));
  g_assert_false (dio_entity_is_key_down (fixture->scene,
                                          dio_entity_get_child (fixture->scene, hears, 0), 'w'));
}

static void test_orbit (Fixture *fixture, gconstpointer data) {
  fixture_open (
      fixture,
      ENTITY ("Camera", "'Translate': {'x': 4, 'y': 1}",
              "{'Type': 'nap::OrbitController', 'mID': 'Orbit', 'PerspCameraComponent': './Lens', "
              "'RotateSpeed': 0.015707963, 'MovementSpeed': 0.01, 'LookAtPosition': {'y': 1}, "
              "'LimitZoomDistance': true}, {'Type': 'nap::PerspCameraComponent', 'mID': 'Lens'}, "
              "{'Type': 'nap::PointerInputComponent', 'mID': 'Pointer'},",
              "") SCENE ("{'Entity': 'Camera'}"));
  fixture_assert_no_problems (fixture);
  assert_vector (fixture_get_world (fixture, "/Camera") + Z_AXIS, 0, 0, 1);
  dio_scene_step (fixture->scene, 0.01);
  assert_vector (fixture_get_world (fixture, "/Camera") + Z_AXIS, 1, 0, 0);

  drag (fixture, 1, 100, 0);
  assert_vector (fixture_get_world (fixture, "/Camera") + ORIGIN, 0, 1, 4);
  assert_vector (fixture_get_world (fixture, "/Camera") + Z_AXIS, 0, 0, 1);
  drag (fixture, 3, 100, 0);
  assert_vector (fixture_get_world (fixture, "/Camera") + ORIGIN, 0, 1, 3);
  send_input (fixture, DIO_INPUT_SCROLL, 0, 0, 1);
  dio_scene_step (fixture->scene, 0.01);
  assert_vector (fixture_get_world (fixture, "/Camera") + ORIGIN, 0, 1, 3.3);

  /* It stops at the pole and at the minimum distance. */
  drag (fixture, 1, 0, 300);
  drag (fixture, 3, 1000, 0);
  assert_vector (fixture_get_world (fixture, "/Camera") + ORIGIN, 0, 1.5, 0);
  assert_vector (fixture_get_world (fixture, "/Camera") + Z_AXIS, 0, 1, 0);
}

static void open_watcher (Fixture *fixture, const char *parent_pose, const char *target_pose) {
  fixture_open (
      fixture,
      ENTITY ("Mount", "%s", "", "'Eye'") ENTITY (
          "Eye", "", "{'Type': 'dio::LookAtComponent', 'mID': 'Look', 'Target': '../../Arm/Ball'},",
          "")
          ENTITY ("Arm", "", "{'Type': 'nap::RotateComponent', 'mID': 'Spin', 'Properties': {}},",
                  "'Ball'") ENTITY ("Ball", "%s", "", "")
              SCENE ("{'Entity': 'Mount'}, {'Entity': 'Arm'}"),
      parent_pose, target_pose);
  fixture_assert_no_problems (fixture);
}

static void assert_eye_faces (Fixture *fixture, float x, float y, float z) {
  const float *back = fixture_get_world (fixture, "/Mount/Eye") + Z_AXIS;
  const float length = -hypotf (hypotf (back[0], back[1]), back[2]);
  const float forward[3] = { back[0] / length, back[1] / length, back[2] / length };
  assert_vector (forward, x, y, z);
}

static void test_look_at (Fixture *fixture, gconstpointer data) {
  static const char *const parents[] = {
    "", "'Rotate': {'x': 20, 'y': 70, 'z': 10}, 'Scale': {'x': -1, 'y': 3, 'z': 2}"
  };
  for (gsize i = 0; i < G_N_ELEMENTS (parents); i++) {
    open_watcher (fixture, parents[i], "'Translate': {'y': 3, 'z': 4}");
    if (i == 0)
      assert_eye_faces (fixture, 0, 0, -1);
    dio_scene_step (fixture->scene, 0.25);
    assert_eye_faces (fixture, 0.8F, 0.6F, 0);
    g_assert_cmpfloat (fixture_get_world (fixture, "/Mount/Eye")[Y_AXIS + 1], >, 0);
  }
}

static void test_look_at_without_a_direction (Fixture *fixture, gconstpointer data) {
  open_watcher (fixture, "", "'Translate': {'y': -2}");
  dio_scene_step (fixture->scene, 0.1);
  assert_eye_faces (fixture, 0, -1, 0);
  open_watcher (fixture, "", "");
  dio_scene_step (fixture->scene, 0.1);
  assert_eye_faces (fixture, 0, 0, -1);
  open_watcher (fixture, "'UniformScale': 0", "'Translate': {'x': 1}");
  dio_scene_step (fixture->scene, 0.1);
  assert_vector (fixture_get_world (fixture, "/Mount/Eye") + Z_AXIS, 0, 0, 0);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/motion/rotate", test_rotate, NULL);
  fixture_add ("/motion/rotate-at-rest", test_rotate_at_rest, NULL);
  fixture_add ("/motion/keys", test_keys, NULL);
  fixture_add ("/motion/orbit", test_orbit, NULL);
  fixture_add ("/motion/look-at", test_look_at, NULL);
  fixture_add ("/motion/look-at-without-a-direction", test_look_at_without_a_direction, NULL);
  return g_test_run ();
}
