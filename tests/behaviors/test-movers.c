/* The controllers, the follow camera, velocity, move-to-target and wander. */
#include "playing.h"

#define Z_AXIS 8
#define LENS PART ("nap::PerspCameraComponent", "Lens", "")
#define POINTER PART ("nap::PointerInputComponent", "Pointer", "")

static void test_first_person (Fixture *fixture, gconstpointer data) {
  play_open (fixture,
             ENTITY ("Eye", "",
                     LENS POINTER PART ("nap::KeyInputComponent", "Keys", "")
                         PART ("nap::FirstPersonController", "Fly",
                               "'RotateSpeed': 0.015707963, 'PerspCameraComponent': 'Lens'"),
                     ""),
             SCENE (ENTRY ("Eye")));
  hold (fixture, "w", 20);
  hold (fixture, "e", 40);
  assert_vector (position_of (fixture, "/Eye"), 0, 2, -1);
  drag (fixture, 100, 0);
  hold (fixture, "w", 20);
  hold (fixture, "d", 20);
  assert_vector (position_of (fixture, "/Eye"), 1, 2, 0);
  drag (fixture, 0, -50);
  assert_vector (fixture_get_world (fixture, "/Eye") + Z_AXIS, -G_SQRT2 / 2, -G_SQRT2 / 2, 0);
  drag (fixture, 0, -200);
  g_assert_cmpfloat (fixture_get_world (fixture, "/Eye")[Z_AXIS], <, 0);
}

static void test_first_person_defaults (Fixture *fixture, gconstpointer data) {
  play_open (fixture, ENTITY ("Eye", "", "", ""), SCENE (ENTRY ("Eye")));
  dio_edit_add_component (dio_document_find (fixture->document, "Eye"),
                          "nap::FirstPersonController", "Fly", NULL);
  fixture_assert_no_problems (fixture);
  g_assert_cmpfloat_with_epsilon (read_number (fixture, "/Eye/Fly", "RotateSpeed"), 0.005, 1e-6);
}

static void open_player (Fixture *fixture, const char *members) {
  play_open_with (
      fixture, DIO_NAMES (members),
      ENTITY ("Pad", "", STOCK ("PlayerController", "Input", "'Target': '../Toy/ToyPose', %s"), ""),
      ENTITY ("Toy", "", "", ""), SCENE (ENTRY ("Pad") ENTRY ("Toy")));
}

static void test_walk (Fixture *fixture, gconstpointer data) {
  open_player (fixture, "");
  hold (fixture, "w", 30);
  hold (fixture, "Right", 60);
  assert_vector (position_of (fixture, "/Toy"), 2, 0, -1);
  assert_vector (fixture_get_world (fixture, "/Toy") + Z_AXIS, -1, 0, 0);
  assert_vector (position_of (fixture, "/Pad"), 0, 0, 0);
  /* No faster along a diagonal, and a new speed counts at once. */
  set_live (fixture, "/Pad/Input", "Speed", "1.4142135");
  send_input (fixture, DIO_INPUT_KEY_DOWN, 's', 0, 0);
  hold (fixture, "a", 60);
  assert_vector (position_of (fixture, "/Toy"), 1, 0, 0);
  dio_entity_kill (fixture->scene, entity_at (fixture, "/Toy"));
  play (fixture, 5);
  assert_vector (position_of (fixture, "/Pad"), 0, 0, 0);
}

static void test_drive_and_flat (Fixture *fixture, gconstpointer data) {
  open_player (fixture, "'Mode': 'Drive', 'Forward': {'x': 3, 'z': 0}");
  hold (fixture, "w", 30);
  hold (fixture, "a", 30);
  hold (fixture, "w", 60);
  assert_vector (position_of (fixture, "/Toy"), 1, 0, -2);
  open_player (fixture, "'Mode': 'Flat', 'Keys': 'Arrows'");
  hold (fixture, "w", 30);
  hold (fixture, "Up", 30);
  assert_vector (position_of (fixture, "/Toy"), 0, 1, 0);
}

static void open_follower (Fixture *fixture, const char *members) {
  play_open_with (
      fixture, DIO_NAMES (members),
      ENTITY ("Eye", "",
              POINTER STOCK ("FollowCamera", "Follow",
                             "'Target': '../Car', 'Offset': {'y': 3, 'z': 4}, %s"),
              ""),
      ENTITY ("Car", "'Rotate': {'y': 90}", STOCK ("Velocity", "Roll", "'Velocity': {'x': 6}"), ""),
      SCENE (ENTRY ("Eye") ENTRY ("Car")));
}

static void test_follow (Fixture *fixture, gconstpointer data) {
  open_follower (fixture, "'Smoothing': 0");
  play (fixture, 10);
  assert_vector (position_of (fixture, "/Eye"), 1, 3, 4); /* Not a frame behind. */
  assert_vector (fixture_get_world (fixture, "/Eye") + Z_AXIS, 0, 0.6, 0.8);
  set_live (fixture, "/Eye/Follow", "TurnWithTarget", "true");
  play (fixture, 10);
  assert_vector (position_of (fixture, "/Eye"), 6, 3, 0);
  drag (fixture, 100 * G_PI, 0);
  assert_vector (position_of (fixture, "/Eye"), 2.1, 3, 4);
  dio_entity_kill (fixture->scene, entity_at (fixture, "/Car"));
  play (fixture, 10);
  assert_vector (position_of (fixture, "/Eye"), 2.1, 3, 4);

  open_follower (fixture, "'Smoothing': 0.5");
  play (fixture, 300);
  g_assert_cmpfloat_with_epsilon (position_of (fixture, "/Eye")[0], 30 - 6 * 0.5, 0.1);
}

static void test_velocity (Fixture *fixture, gconstpointer data) {
  static const guint cuts[] = { 1, 60 };
  for (gsize i = 0; i < G_N_ELEMENTS (cuts); i++) {
    play_open (fixture,
               ENTITY ("Ball", "",
                       STOCK ("Velocity", "Fly",
                              "'Velocity': {'x': 4}, 'Acceleration': {'y': -2}, 'Drag': 2"),
                       ""),
               SCENE (ENTRY ("Ball")));
    for (guint frame = 0; frame < cuts[i]; frame++)
      dio_scene_step (fixture->scene, 1.0 / cuts[i]);
    assert_vector (position_of (fixture, "/Ball"), 2 * (1 - exp (-2)), -1 + (1 - exp (-2)) / 2, 0);
  }
  const DioInstance fly = component_at (fixture, "/Ball/Fly");
  float now[3];
  set_live (fixture, "/Ball/Fly", "Drag", "0");
  g_assert_true (dio_velocity_get (fixture->scene, fly, now));
  assert_vector (now, 4 * exp (-2), exp (-2) - 1, 0);
  g_assert_true (dio_velocity_set (fixture->scene, fly, (float[]){ 0, 2, 1 }));
  play (fixture, 60);
  dio_velocity_get (fixture->scene, fly, now);
  assert_vector (now, 0, 0, 1);
  set_live (fixture, "/Ball/Fly", "Velocity/x", "7");
  dio_velocity_get (fixture->scene, fly, now);
  assert_vector (now, 7, 0, 0);
  g_assert_false (dio_velocity_get (fixture->scene, component_at (fixture, "/Ball/BallPose"), now));
}

static void test_move_to (Fixture *fixture, gconstpointer data) {
  play_open (
      fixture, ENTITY ("Yard", "'UniformScale': 2", "", "'Dog'"),
      ENTITY ("Dog", "",
              STOCK ("MoveToTarget", "Go", "'Target': 'Bone', 'StopDistance': 1, 'TurnSpeed': 360"),
              ""),
      ENTITY ("Bone", AT ("'x': 4"), "", ""), SCENE (ENTRY ("Yard") ENTRY ("Bone")));
  const DioInstance go = component_at (fixture, "/Yard/Dog/Go");
  play (fixture, 30);
  assert_vector (position_of (fixture, "/Yard/Dog"), 1, 0, 0);
  assert_vector (fixture_get_world (fixture, "/Yard/Dog") + Z_AXIS, -2, 0, 0);
  g_assert_true (dio_move_to_is_moving (fixture->scene, go));
  play (fixture, 90);
  assert_vector (position_of (fixture, "/Yard/Dog"), 3, 0, 0);
  g_assert_false (dio_move_to_is_moving (fixture->scene, go));
  dio_move_to_set_point (fixture->scene, go, DIO_SPACE_WORLD, (float[]){ 4, 0, 2 });
  play (fixture, 90);
  assert_vector (position_of (fixture, "/Yard/Dog"), 4, 0, 2);
  dio_move_to_clear (fixture->scene, go);
  play (fixture, 90);
  assert_vector (position_of (fixture, "/Yard/Dog"), 4, 0, 1);
  dio_move_to_set_entity (fixture->scene, go, entity_at (fixture, "/Yard"));
  play (fixture, 120);
  assert_vector (position_of (fixture, "/Yard/Dog"), 4 / sqrt (17), 0, 1 / sqrt (17));
}

static void open_wanderers (Fixture *fixture, const char *members) {
  play_open_with (fixture, DIO_NAMES (members), ENTITY ("Eye", "", LENS, ""),
                  ENTITY ("Cow", AT ("'z': -20"),
                          STOCK ("Wander", "Roam", "'Pause': 0, 'Area': {'x': 6, 'z': 6}, %s")
                              STOCK ("MoveToTarget", "Go", ""),
                          ""),
                  SCENE (ENTRY ("Eye") ENTRY ("Cow") ENTRY ("Cow")));
}

static float walk (Fixture *fixture, guint frames) {
  float length = 0, before[3];
  while (frames-- > 0) {
    memcpy (before, position_of (fixture, "/Cow:0"), sizeof before);
    play (fixture, 1);
    const float *now = position_of (fixture, "/Cow:0");
    g_assert_true (fabsf (now[0]) <= 3 && now[1] == 0 && fabsf (now[2] + 20) <= 3);
    length += distance_between (before, now);
  }
  return length;
}

static void test_wander_repeats (Fixture *fixture, gconstpointer data) {
  float first[3];
  open_wanderers (fixture, "");
  g_assert_cmpfloat_with_epsilon (walk (fixture, 600), 20, 1);
  memcpy (first, position_of (fixture, "/Cow:0"), sizeof first);
  g_assert_cmpfloat (distance_between (first, position_of (fixture, "/Cow:1")), >, 0);
  /* Setting a value on the way does not start it again. */
  open_wanderers (fixture, "");
  walk (fixture, 300);
  set_live (fixture, "/Cow:0/Roam", "OnlyInView", "true");
  set_live (fixture, "/Cow:0/Go", "StopDistance", "1");
  walk (fixture, 300);
  g_assert_cmpfloat (distance_between (first, position_of (fixture, "/Cow:0")), ==, 0);
  open_wanderers (fixture, "'Seed': 1");
  walk (fixture, 600);
  g_assert_cmpfloat (distance_between (first, position_of (fixture, "/Cow:0")), >, 0);
}

static void test_wander_stops (Fixture *fixture, gconstpointer data) {
  open_wanderers (fixture, "");
  const DioInstance roam = component_at (fixture, "/Cow:0/Roam");
  g_assert_cmpfloat (walk (fixture, 10), >, 0);
  dio_instance_set_enabled (fixture->scene, roam, FALSE);
  g_assert_cmpfloat (walk (fixture, 60), ==, 0);
  dio_instance_set_enabled (fixture->scene, roam, TRUE);
  g_assert_cmpfloat (walk (fixture, 10), >, 0);
  set_live (fixture, "/Cow:0/Go", "Target", "'../Eye'");
  dio_instance_remove (fixture->scene, roam);
  g_assert_cmpfloat (walk (fixture, 60), ==, 0);

  /* It brings the move-to-target that it requires. */
  const DioEntity eye = entity_at (fixture, "/Eye");
  dio_entity_add_component (fixture->scene, eye, "dio::WanderComponent", NULL, 0, NULL);
  play (fixture, 10);
  g_assert_cmpfloat (distance_between (position_of (fixture, "/Eye"), (float[3]){ 0 }), >, 0.1);
}

static void test_wander_in_view (Fixture *fixture, gconstpointer data) {
  open_wanderers (fixture, "'OnlyInView': true");
  set_live (fixture, "/Eye/EyePose", "Properties/Rotate/y", "180");
  g_assert_cmpfloat (walk (fixture, 60), ==, 0);
  set_live (fixture, "/Eye/EyePose", "Properties/Rotate/y", "0");
  g_assert_cmpfloat (walk (fixture, 60), >, 1);
}

static void test_orbit_after_a_move (Fixture *fixture, gconstpointer data) {
  play_open (fixture,
             ENTITY ("Eye", AT ("'x': 4"),
                     LENS POINTER PART ("nap::OrbitController", "Orbit",
                                        "'PerspCameraComponent': './Lens'"),
                     ""),
             SCENE (ENTRY ("Eye")));
  play (fixture, 1);
  set_live (fixture, "/Eye/Orbit", "RotateSpeed", "0.015707963");
  dio_entity_set_position (fixture->scene, entity_at (fixture, "/Eye"), DIO_SPACE_LOCAL,
                           (float[]){ 9, 0, 0 });
  drag (fixture, 100, 0);
  assert_vector (position_of (fixture, "/Eye"), 0, 0, 9);
}

static void test_larger_states (Fixture *fixture, gconstpointer data) {
  dio_type_register (&(DioType){ "test::Spin", "nap::RotateComponent", .state_size = 512 }, NULL);
  play_open (fixture,
             ENTITY ("Top", "", PART ("test::Spin", "Spin", "'Properties': {'Speed': 0.25}"), ""),
             SCENE (ENTRY ("Top") ENTRY ("Top")));
  play (fixture, 60);
  assert_vector (fixture_get_world (fixture, "/Top:0") + Z_AXIS, 1, 0, 0);
  assert_vector (fixture_get_world (fixture, "/Top:1") + Z_AXIS, 1, 0, 0);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/movers/first-person", test_first_person, NULL);
  fixture_add ("/movers/first-person-defaults", test_first_person_defaults, NULL);
  fixture_add ("/movers/walk", test_walk, NULL);
  fixture_add ("/movers/drive-and-flat", test_drive_and_flat, NULL);
  fixture_add ("/movers/follow", test_follow, NULL);
  fixture_add ("/movers/velocity", test_velocity, NULL);
  fixture_add ("/movers/move-to", test_move_to, NULL);
  fixture_add ("/movers/wander-repeats", test_wander_repeats, NULL);
  fixture_add ("/movers/wander-stops", test_wander_stops, NULL);
  fixture_add ("/movers/wander-in-view", test_wander_in_view, NULL);
  fixture_add ("/movers/orbit-after-a-move", test_orbit_after_a_move, NULL);
  fixture_add ("/movers/derived-with-larger-state", test_larger_states, NULL);
  return g_test_run ();
}
