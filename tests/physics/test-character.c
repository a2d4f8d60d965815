/* The character. Without meshes it is 1.8 high and 0.6 wide, and its origin is at its feet. */
#include "yard.h"

#define HERO(more)                                                                                 \
  { "Hero", AT (0, 0, 0), CHARACTER (", 'Acceleration': 0.0" more) }
#define CAMERA(angles)                                                                             \
  { "Eye", AT (0, 5, 0) angles, PART ("nap::PerspCameraComponent", "Lens", "") }

static void walk (const Rig *rig, const char *key, double seconds) {
  yard_press (rig, key, TRUE);
  yard_run (rig, seconds);
  yard_press (rig, key, FALSE);
}

static void jump (const Rig *rig) {
  walk (rig, "space", STEP);
}

static gboolean stands (const Rig *rig) {
  return DIO_HANDLE_IS_SET (dio_character_get_ground (rig->scene, yard_find (rig, "/Hero")));
}

static void test_walks_as_the_camera_sees (void) {
  g_autoptr (Rig) rig = yard_new (FLOOR, HERO (""), CAMERA (TURNED (-90, 90, 0)));
  walk (rig, "w", 1);
  assert_near (yard_get (rig, "/Hero", X), -4, 1e-3);
  assert_near (yard_get (rig, "/Hero", Y), 0, 0.003);
  /* Its +Z points where it goes. */
  assert_near (dio_entity_get_world (rig->scene, yard_find (rig, "/Hero"))[8], -1, 1e-4);
  walk (rig, "Right", 0.5);
  assert_near (yard_get (rig, "/Hero", Z), -2, 1e-3);
  dio_character_steer (rig->scene, yard_find (rig, "/Hero"), (float[]){ 0.5F, 0, 0 });
  yard_run (rig, 1);
  assert_near (yard_get (rig, "/Hero", X), -2, 1e-3);
  assert_quiet (rig);
}

static void test_fits_its_meshes (void) {
  g_autoptr (Rig) rig = yard_new (FLOOR, { "Wall", AT (3.5, 0, 0) SIZED (1, 9, 9), BLOCK },
                                  { "Hero", AT (0, 4, 0) SIZED (1, 3, 1), BLOCK CHARACTER ("") });
  walk (rig, "d", 2);
  assert_near (yard_get (rig, "/Hero", Y), 1.5, 0.003);
  assert_near (yard_get (rig, "/Hero", X), 2.5, 0.003);
}

static void test_steps (void) {
  static const char *const speeds[] = { "0.3", "4.0", "12.0" };
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (speeds); i++) {
    g_autofree char *hero = g_strdup_printf (CHARACTER (", 'Speed': %s"), speeds[i / 2]);
    const char *stair = i % 2 == 0 ? BLOCK : DRAWN ("Cube") COLLIDER (", 'Shape': 'Mesh'");
    g_autoptr (Rig) rig = yard_new (FLOOR, { "Hero", AT (0, 0, 0), hero },
                                    { "First", AT (6, 0, 0) SIZED (10, 0.58, 4), stair },
                                    { "Second", AT (6.35, 0, 0) SIZED (10, 1.1, 4), stair },
                                    { "TooHigh", AT (8, 0, 0) SIZED (10, 1.9, 4), stair });
    walk (rig, "d", 1 + 3.5 / g_ascii_strtod (speeds[i / 2], NULL));
    assert_near (yard_get (rig, "/Hero", Y), 0.55, 0.003);
    assert_near (yard_get (rig, "/Hero", X), 2.7, 0.01);
    walk (rig, "a", 1 + 3 / g_ascii_strtod (speeds[i / 2], NULL));
    assert_near (yard_get (rig, "/Hero", Y), 0, 0.003);
  }
}

static void test_slopes (void) {
  g_autoptr (Rig) rig = yard_new (
      FLOOR, HERO (""), { "Gentle", AT (2, 0, 0) SIZED (40, 0.001, 4) TURNED (0, 0, 40), BLOCK },
      { "Steep", AT (-2, 0, 0) SIZED (40, 0.001, 4) TURNED (0, 0, -55), BLOCK });
  walk (rig, "d", 2);
  const double x = yard_get (rig, "/Hero", X), angle = 40 * G_PI / 180;
  assert_near (x, 8, 0.1);
  yard_run (rig, 2);
  assert_near (yard_get (rig, "/Hero", X), x, 1e-3);
  assert_near (yard_get (rig, "/Hero", Y), (x - 2) * tan (angle) + 0.3 / cos (angle) - 0.3, 0.02);
  for (guint frame = 0; frame < 240; frame++) {
    walk (rig, "a", STEP);
    g_assert_true (stands (rig));
  }
  g_assert_cmpfloat (yard_get (rig, "/Hero", Y), <, 0.05);
  g_assert_cmpfloat (yard_get (rig, "/Hero", X), >, -2);
}

static double find_top (const Rig *rig) {
  double top = 0;
  do {
    top = yard_get (rig, "/Hero", Y);
    yard_run (rig, STEP);
  } while (yard_get (rig, "/Hero", Y) > top);
  return top;
}

static void test_jumps (void) {
  g_autoptr (Rig) rig =
      yard_new (FLOOR, { "Hero", AT (0, 0, 0),
                         COUNTER CHARACTER (COUNTS ("OnJump", 1) COUNTS ("OnLand", 10)) });
  yard_run (rig, 0.1);
  jump (rig);
  assert_near (find_top (rig), 1.2, 0.005);
  jump (rig);
  yard_run (rig, 1);
  g_assert_true (stands (rig));
  g_assert_cmpfloat (rig_get (rig, "/Hero/HeroHealth", "Health"), ==, 89);
  rig_set (rig, "/Hero/HeroCharacter", "Jumps", "2");
  jump (rig);
  find_top (rig);
  jump (rig);
  assert_near (find_top (rig), 2.4, 0.02);
}

static void test_ceiling_and_edge (void) {
  g_autoptr (Rig) rig = yard_new ({ "Floor", AT (0, -0.5, 0) SIZED (4, 1, 4), BLOCK }, HERO (""),
                                  { "Roof", AT (0, 2.8, 0) SIZED (4, 1, 4), BLOCK });
  yard_run (rig, 0.1);
  jump (rig);
  assert_near (find_top (rig), 0.5, 0.005);
  walk (rig, "d", 2);
  g_assert_cmpfloat (yard_get (rig, "/Hero", Y), <, -10);
  rig_set (rig, "/Hero/HeroPose", "Properties/Translate", XYZ (0, 0.2, 0));
  yard_run (rig, STEP);
  assert_near (yard_get (rig, "/Hero", Y), 0.2, 0.01);
}

static void test_rides (void) {
  static const char *const lifts[] = { BLOCK MOVING (2, 3, 0), BLOCK MOVING (-2, -3, 0) };
  static const double lengths[] = { STEP, 1.0 / 144 };
  for (guint i = 0; i < 4; i++) {
    g_autoptr (Rig) rig =
        yard_new ({ "Lift", AT (0, -0.5, 0) SIZED (3, 1, 3), lifts[i % 2] }, HERO (""));
    yard_run (rig, 1);
    const double x = yard_get (rig, "/Hero", X) - yard_get (rig, "/Lift", X);
    for (guint frame = 0; frame < 100; frame++) {
      dio_scene_step (rig->scene, lengths[i / 2]);
      assert_near (yard_get (rig, "/Hero", X) - yard_get (rig, "/Lift", X), x, 0.002);
      assert_near (yard_get (rig, "/Hero", Y) - yard_get (rig, "/Lift", Y), 0.5, 0.004);
    }
    jump (rig);
    g_assert_false (stands (rig));
    yard_run (rig, 2);
    assert_near (yard_get (rig, "/Hero", X) - yard_get (rig, "/Lift", X), x, 0.1);
  }
}

static void test_rides_what_turns (void) {
  g_autoptr (Rig) rig =
      yard_new ({ "Disc", AT (-2, -0.5, 0) SIZED (9, 1, 9),
                  BLOCK PART ("nap::RotateComponent", "Turn",
                              ", 'Properties': {'Speed': 0.25, 'Axis': " XYZ (0, 1, 0) "}") },
                HERO (""));
  yard_run (rig, 1);
  assert_near (yard_get (rig, "/Hero", X), -2, 0.06);
  assert_near (yard_get (rig, "/Hero", Z), -2, 0.01);
  assert_near (dio_entity_get_world (rig->scene, yard_find (rig, "/Hero"))[8], 1, 0.01);
}

static void test_pushes_and_is_pushed (void) {
  g_autoptr (Rig) rig =
      yard_new (FLOOR, HERO (""), { "Light", AT (2, 0.5, 0), CRATE },
                { "Heavy", AT (-2, 0.5, 0), BLOCK BODY (", 'Mass': 1000.0") },
                { "Plough", AT (-1.2, 1, -12) SIZED (0.5, 2, 1), BLOCK MOVING (0, 0, 2) });
  walk (rig, "d", 1);
  g_assert_cmpfloat (yard_get (rig, "/Light", X), >, 4);
  walk (rig, "a", 3);
  assert_near (yard_get (rig, "/Heavy", X), -2, 0.02);
  assert_near (yard_get (rig, "/Hero", X), -1.2, 0.02);
  yard_run (rig, 3);
  assert_near (yard_get (rig, "/Hero", Z), 2.8, 0.02);
}

static void test_touches (void) {
  g_autoptr (Rig) rig = yard_new (
      { "Floor", AT (0, -0.5, 0) SIZED (100, 1, 100),
        DRAWN ("Cube") COUNTER COLLIDER (COUNTS ("OnTouch", 1) COUNTS ("OnLeave", 10)) },
      HERO (""),
      { "Coin", AT (2, 1, 0),
        COLLIDER (", 'Solid': false, 'OnTouch': [{'Type': 'dio::KillAction', 'mID': 'Take', "
                  "'Otherwise': 'Self'}]") });
  const DioEntity coin = yard_find (rig, "/Coin");
  walk (rig, "d", 1);
  assert_near (yard_get (rig, "/Hero", X), 4, 1e-3);
  g_assert_false (dio_entity_is_alive (rig->scene, coin));
  g_assert_cmpfloat (rig_get (rig, "/Floor/FloorHealth", "Health"), ==, 99);
  jump (rig);
  yard_run (rig, 1);
  g_assert_cmpfloat (rig_get (rig, "/Floor/FloorHealth", "Health"), ==, 88);
}

static void test_springboard (void) {
  g_autoptr (Rig) rig = yard_new (
      FLOOR, HERO (""),
      { "Pad", AT (2, 0, 0),
        COLLIDER (", 'Solid': false, 'OnTouch': [{'Type': 'dio::PushAction', 'mID': 'Up'}]") });
  while (yard_get (rig, "/Hero", Y) < 0.01)
    walk (rig, "d", STEP);
  const double x = yard_get (rig, "/Hero", X);
  assert_near (find_top (rig), 10 * 10 / (2 * 2 * GRAVITY), 0.01);
  assert_near (yard_get (rig, "/Hero", X), x, 1e-3);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/character/walks-as-the-camera-sees", test_walks_as_the_camera_sees);
  g_test_add_func ("/character/fits-its-meshes", test_fits_its_meshes);
  g_test_add_func ("/character/steps", test_steps);
  g_test_add_func ("/character/slopes", test_slopes);
  g_test_add_func ("/character/jumps", test_jumps);
  g_test_add_func ("/character/ceiling-and-edge", test_ceiling_and_edge);
  g_test_add_func ("/character/rides", test_rides);
  g_test_add_func ("/character/rides-what-turns", test_rides_what_turns);
  g_test_add_func ("/character/pushes-and-is-pushed", test_pushes_and_is_pushed);
  g_test_add_func ("/character/touches", test_touches);
  g_test_add_func ("/character/springboard", test_springboard);
  return g_test_run ();
}
