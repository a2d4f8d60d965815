/* Bodies and colliders against closed forms, and among the changes that a scene goes through. */
#include "yard.h"

#define LYING TURNED (-90, 0, 0)

/* Each step first gains speed and then moves, which adds half a step to the time. */
static double get_drop (double seconds) {
  return GRAVITY * seconds * (seconds + STEP) / 2;
}

static void test_fall (void) {
  g_autoptr (Rig) rig = yard_new ({ "Light", AT (0, 0, 0), CRATE },
                                  { "Heavy", AT (3, 0, 0), BLOCK BODY (", 'Mass': 500.0") });
  yard_run (rig, 2);
  assert_near (yard_get (rig, "/Light", Y), -get_drop (2), 1e-4);
  assert_near (yard_get (rig, "/Heavy", Y), -get_drop (2), 1e-4);
  assert_near (yard_get_speed (rig, "/Heavy", Y), -2 * GRAVITY, 1e-4);
  assert_quiet (rig);
}

static void test_settings (void) {
  g_autoptr (Rig) rig = yard_new ({ "A", AT (0, 0, 0),
                                    CRATE PART ("dio::PhysicsComponent", "World",
                                                ", 'Rate': 600, 'Gravity': " XYZ (2, 0, 0)) });
  yard_run (rig, 1);
  assert_near (yard_get (rig, "/A", X), 1 + 1.0 / 600, 1e-4);
  rig_set (rig, "/A/AWorld", "Gravity/x", "-2");
  yard_run (rig, 1);
  assert_near (yard_get_speed (rig, "/A", X), 0, 1e-4);
}

static void test_rest (void) {
  static const char *const floors[] = { "Auto", "Box", "Hull", "Mesh" };
  static const char *const shapes[] = { "Auto", "Box", "Sphere", "Capsule", "Hull" };
  for (gsize i = 0; i < G_N_ELEMENTS (floors) * G_N_ELEMENTS (shapes); i++) {
    g_autofree char *floor =
        g_strdup_printf (DRAWN ("Sheet") COLLIDER (", 'Shape': '%s'"), floors[i % 4]);
    g_autofree char *parts =
        g_strdup_printf (DRAWN ("Cube") COLLIDER (", 'Shape': '%s'") BODY (""), shapes[i / 4]);
    g_autoptr (Rig) rig = yard_new ({ "Floor", AT (0, 0, 0) SIZED (20, 20, 20) LYING, floor },
                                    { "A", AT (1, 3, 2) SIZED (2, 2, 2), parts });
    yard_run (rig, 4);
    g_test_message ("%s on %s", shapes[i / 4], floors[i % 4]);
    assert_near (yard_get (rig, "/A", Y), 1, 0.005);
    assert_near (yard_get (rig, "/A", X), 1, 0.05);
    assert_near (yard_get_speed (rig, "/A", Y), 0, 0.01);
    assert_quiet (rig);
  }
}

static void test_stack (void) {
  Item items[10] = { FLOOR };
  g_autoptr (GStringChunk) texts = g_string_chunk_new (256);
  for (guint i = 1; i <= 8; i++) {
    g_autofree char *id = g_strdup_printf ("Crate%u", i);
    g_autofree char *pose = g_strdup_printf ("'Translate': {'y': %u.5}", i - 1);
    items[i] =
        (Item){ g_string_chunk_insert (texts, id), g_string_chunk_insert (texts, pose), CRATE };
  }
  g_autoptr (Rig) rig = yard_new_from (items);
  yard_run (rig, 10);
  assert_near (yard_get (rig, "/Crate8", Y), 7.5, 0.02);
  assert_near (yard_get (rig, "/Crate8", X), 0, 0.05);
  /* It sleeps, and so gives the renderer nothing to do, until its floor goes. */
  const guint64 serial = dio_scene_get_motion_serial (rig->scene);
  yard_run (rig, 1);
  g_assert_cmpuint (dio_scene_get_motion_serial (rig->scene), ==, serial);
  dio_entity_kill (rig->scene, yard_find (rig, "/Floor"));
  yard_run (rig, 1);
  assert_near (yard_get (rig, "/Crate8", Y), 7.5 - get_drop (1), 0.2);
}

static void test_bounce (void) {
  static const char *const bounces[] = { "0.5", "0.8", "1.0" };
  for (gsize i = 0; i < G_N_ELEMENTS (bounces); i++) {
    g_autofree char *parts = g_strdup_printf (BALL (", 'Bounce': %s", ""), bounces[i]);
    g_autoptr (Rig) rig = yard_new (FLOOR, { "A", AT (0, 4.5, 0), parts });
    yard_run (rig, 1);
    g_assert_cmpfloat (yard_get_speed (rig, "/A", Y), >, 0);
    while (yard_get_speed (rig, "/A", Y) > 0)
      yard_run (rig, STEP);
    const double bounce = g_ascii_strtod (bounces[i], NULL);
    assert_near (yard_get (rig, "/A", Y) - 0.5, 4 * bounce * bounce, 0.1);
  }
}

static void test_friction (void) {
  g_autoptr (Rig) rig = yard_new (
      FLOOR, { "Slid", AT (0, 0.5, 0), BLOCK BODY (", 'Velocity': " XYZ (5, 0, 0)) },
      { "Rolled", AT (0, 0.5, 5), BALL ("", ", 'SpinDrag': 0.0, 'Velocity': " XYZ (7, 0, 0)) });
  yard_run (rig, 2);
  assert_near (yard_get (rig, "/Slid", X), 5 * 5 / (2 * 0.5 * GRAVITY), 0.1);
  /* A solid ball that begins to roll keeps five sevenths of its speed. */
  assert_near (yard_get_speed (rig, "/Rolled", X), 5, 0.05);
}

static void test_momentum (void) {
  g_autoptr (Rig) rig =
      yard_new ({ "A", AT (0, 0, 0), BALL (", 'Bounce': 1.0", ", 'Velocity': " XYZ (4, 0, 0)) },
                { "B", AT (2, 0, 0), BALL ("", ", 'Mass': 3.0") });
  yard_run (rig, 1);
  assert_near (yard_get_speed (rig, "/A", X), -2, 0.01);
  assert_near (yard_get_speed (rig, "/B", X), 2, 0.01);
  g_assert_true (dio_physics_push (rig->scene, yard_find (rig, "/B"), (float[]){ 6, 0, 0 }, NULL));
  assert_near (yard_get_speed (rig, "/B", X), 4, 0.01);
}

static void test_mesh_has_hollows (void) {
  g_autoptr (Rig) rig =
      yard_new ({ "Hoop", AT (0, 0, 0) LYING, DRAWN ("Ring") COLLIDER ("") },
                { "Lid", AT (5, 0, 0) LYING, DRAWN ("Ring") COLLIDER (", 'Shape': 'Hull'") },
                { "A", AT (0, 2, 0), BALL ("", "") }, { "B", AT (5, 2, 0), BALL ("", "") });
  yard_run (rig, 1.5);
  assert_near (yard_get (rig, "/A", Y), 2 - get_drop (1.5), 1e-3);
  assert_near (yard_get (rig, "/B", Y), 0.75, 0.02);
}

static void test_slides_over_triangles (void) {
  g_autoptr (Rig) rig =
      yard_new ({ "Floor", AT (0, 0, 0) SIZED (40, 40, 1) LYING,
                  DRAWN ("Sheet") COLLIDER (", 'Shape': 'Mesh', 'Friction': 0.0") },
                { "A", AT (-6, 0.5, 0), BLOCK BODY (", 'Velocity': " XYZ (6, 0, 0)) });
  yard_run (rig, 2);
  assert_near (yard_get (rig, "/A", X), 6, 0.05);
  assert_near (yard_get (rig, "/A", Y), 0.5, 0.01);
}

static void test_fits_what_is_below (void) {
  g_autoptr (Rig) rig = yard_new (
      FLOOR, { "Foot", AT (0, -2, 0) SIZED (3, 1, 3), DRAWN ("Cube"), .is_template = TRUE },
      { "Model", AT (0, 9, 0) SIZED (2, 2, 2), COLLIDER ("") BODY (""), "'Foot'" },
      { "Left", AT (-2, -1, 0), BLOCK, .is_template = TRUE },
      { "Right", AT (2, -1, 0), BLOCK, .is_template = TRUE },
      { "Arch", AT (20, 4, 0), COLLIDER ("") BODY (""), "'Left', 'Right'" },
      { "Stone", AT (20, 0.6, 0) SIZED (1, 1.2, 1), BLOCK });
  yard_run (rig, 3);
  assert_near (yard_get (rig, "/Model", Y), 5, 0.01);
  assert_near (yard_get (rig, "/Arch", Y), 1.5, 0.01);
  rig_set (rig, "/Model/Foot/FootPose", "Properties/Translate/y", "-1");
  yard_run (rig, 2);
  assert_near (yard_get (rig, "/Model", Y), 3, 0.01);
  assert_quiet (rig);
}

static void test_parents (void) {
  g_autoptr (Rig) rig = yard_new (
      FLOOR, { "A", AT (1, 1, 0), CRATE, .is_template = TRUE },
      { "Even", AT (0, 3, 0) SIZED (-2, -2, -2) TURNED (180, 90, 0), MOVING (1, 0, 0), "'A'" },
      { "Uneven", AT (10, 3, 0) SIZED (1, 3, 1), "", "'A'" });
  const double x = yard_get (rig, "/Even/A", X);
  yard_run (rig, 5);
  assert_near (yard_get (rig, "/Even/A", Y), 1, 0.01);
  assert_near (yard_get (rig, "/Even/A", X), x, 0.05);
  assert_near (yard_get (rig, "/Uneven/A", Y), 1.5, 0.01);
  assert_logged (rig, "scaled unevenly");
  rig_set (rig, "/Uneven/UnevenPose", "Properties/Scale/y", "1");
  yard_run (rig, 2);
  assert_near (yard_get (rig, "/Uneven/A", Y), 0.5, 0.01);
}

static void test_layers (void) {
  g_autoptr (Rig) rig = yard_new ({ "Net", AT (0, -0.5, 0) SIZED (20, 1, 20),
                                    DRAWN ("Cube") COLLIDER (", 'Ignores': ['Sand']") },
                                  { "Sand", AT (0, 1, 0), BALL (", 'Layer': 'Sand'", "") },
                                  { "Rock", AT (3, 1, 0), BALL (", 'Layer': 'Rock'", "") });
  yard_run (rig, 3);
  assert_near (yard_get (rig, "/Sand", Y), 1 - get_drop (3), 1e-3);
  assert_near (yard_get (rig, "/Rock", Y), 0.5, 0.01);
  rig_set (rig, "/Net/NetCollider", "Ignores", "['Rock']");
  yard_run (rig, 1);
  g_assert_cmpfloat (yard_get (rig, "/Rock", Y), <, -4);
}

static void test_actions (void) {
  g_autoptr (Rig) rig = yard_new (
      { "Plate", AT (0, -0.5, 0),
        DRAWN ("Cube") COUNTER COLLIDER (COUNTS ("OnTouch", 1) COUNTS ("OnLeave", 10)) },
      { "Mist", AT (0, 2.5, 0),
        COUNTER COLLIDER (", 'Solid': false" COUNTS ("OnTouch", 1) COUNTS ("OnLeave", 10)) },
      { "A", AT (0, 4, 0), CRATE });
  yard_run (rig, 5);
  g_assert_cmpfloat (rig_get (rig, "/Mist/MistHealth", "Health"), ==, 89);
  g_assert_cmpfloat (rig_get (rig, "/Plate/PlateHealth", "Health"), ==, 99);
  g_autoptr (GArray) touching = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  dio_physics_list_touching (rig->scene, yard_find (rig, "/Plate"), touching);
  g_assert_cmpuint (touching->len, ==, 1);
  dio_entity_kill (rig->scene, g_array_index (touching, DioEntity, 0));
  yard_run (rig, STEP);
  g_assert_cmpfloat (rig_get (rig, "/Plate/PlateHealth", "Health"), ==, 89);
}

static void test_moved (void) {
  static const double lengths[] = { STEP, 1.0 / 144, 1.0 / 24 };
  for (gsize i = 0; i < G_N_ELEMENTS (lengths); i++) {
    g_autoptr (Rig) rig =
        yard_new ({ "Lift", AT (0, -0.5, 0) SIZED (4, 1, 4), BLOCK MOVING (1, 0.5, 0) },
                  { "A", AT (0, 0.5, 0), CRATE });
    while (dio_scene_get_time (rig->scene) < 5)
      dio_scene_step (rig->scene, lengths[i]);
    assert_near (yard_get (rig, "/A", Y) - yard_get (rig, "/Lift", Y), 1, 0.01);
    assert_near (yard_get (rig, "/A", X), yard_get (rig, "/Lift", X), 0.2);
    assert_near (yard_get_speed (rig, "/A", X), 1, 0.01);
  }
}

static void test_no_tunnels (void) {
  static const char *const bullets[] = { BALL ("", ", 'Velocity': " XYZ (0, 0, -900)),
                                         BLOCK BODY (", 'Velocity': " XYZ (0, 0, -1e30)),
                                         DRAWN ("Ring") COLLIDER ("")
                                             BODY (", 'Velocity': " XYZ (0, 0, -300)) };
  static const char *const walls[] = { DRAWN ("Sheet") COLLIDER (""),
                                       DRAWN ("Sheet") COLLIDER (", 'Shape': 'Mesh'") };
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (walls) * G_N_ELEMENTS (bullets); i++) {
    g_autoptr (Rig) rig = yard_new (
        { "Wall", AT (0, 0, 0) SIZED (500, 500, 1), walls[i % 2] },
        { "Fin", AT (0, 0, 3), BLOCK, .is_template = TRUE },
        { "A", AT (1, 0, 37) SIZED (0.1, 0.1, 0.1), bullets[i / 4], i / 2 % 2 ? "'Fin'" : "" });
    for (guint frame = 0; frame < 20; frame++) {
      yard_run (rig, STEP);
      g_assert_cmpfloat (yard_get (rig, "/A", Z), >, -0.1);
    }
  }
  g_autoptr (Rig) rig =
      yard_new ({ "A", AT (-7, 0, 0), BALL ("", ", 'Velocity': " XYZ (600, 0, 0)) },
                { "B", AT (7, 0, 0), BALL ("", ", 'Velocity': " XYZ (-600, 0, 0)) });
  yard_run (rig, 0.2);
  g_assert_cmpfloat (yard_get (rig, "/A", X), <, yard_get (rig, "/B", X));
}

static Rig *new_heap (void) {
  return yard_new (
      FLOOR, { "A", AT (0, 1, 0) TURNED (10, 20, 30), CRATE },
      { "B", AT (0.3, 3, 0.2) TURNED (40, 0, 5), DRAWN ("Ring") COLLIDER ("") BODY ("") },
      { "C", AT (0.1, 6, -0.1), BALL (", 'Bounce': 0.6", "") },
      { "D", AT (0.4, 8, 0) TURNED (0, 45, 45), CRATE });
}

/* Also beside another scene, and whatever the lengths of the frames. */
static void test_same_result (void) {
  g_autoptr (Rig) first = new_heap ();
  g_autoptr (Rig) second = new_heap ();
  for (guint i = 0; i < 60; i++) {
    yard_run (first, 3 * STEP);
    for (guint j = 0; j < (i % 2 == 0 ? 7 : 1); j++)
      dio_scene_step (second->scene, 3 * STEP / (i % 2 == 0 ? 7 : 1));
  }
  for (char path[] = "/A"; path[1] <= 'D'; path[1]++)
    g_assert_cmpmem (dio_entity_get_world (first->scene, yard_find (first, path)), 64,
                     dio_entity_get_world (second->scene, yard_find (second, path)), 64);
}

static void test_smooth_between_steps (void) {
  g_autoptr (Rig) rig =
      yard_new ({ "A", AT (0, 0, 0), BLOCK BODY (", 'Velocity': " XYZ (2, 0, 0)) });
  for (guint frame = 1; frame < 30; frame++) {
    dio_scene_step (rig->scene, 0.007);
    assert_near (yard_get (rig, "/A", X), 2 * 0.007 * frame, 1e-4);
  }
}

static void test_changes_in_play (void) {
  g_autoptr (Rig) rig = yard_new (FLOOR, { "A", AT (0, 1, 0), BLOCK BODY (", 'Motion': 'Moved'") },
                                  { "Spare", AT (0, 0, 0), CRATE, .is_template = TRUE });
  g_autofree char *text = test_get_text (rig->document);
  dio_scene_spawn (rig->scene, test_find (rig->document, "Spare"),
                   &(DioSpawn){ .position = (float[]){ 0, 3, 0 } }, NULL);
  yard_run (rig, 4);
  assert_near (yard_get (rig, "/Spare", Y), 2, 0.01);
  rig_set (rig, "/A/ABody", "Motion", "'Falling'");
  yard_run (rig, 5);
  assert_near (yard_get (rig, "/Spare", Y), 1.5, 0.01);

  /* Put elsewhere, it starts from rest, and what lay on it falls. */
  rig_set (rig, "/A/APose", "Properties/Translate", XYZ (9, 20, 0));
  yard_run (rig, 1);
  assert_near (yard_get (rig, "/A", Y), 20 - get_drop (1), 1e-3);
  assert_near (yard_get (rig, "/Spare", Y), 0.5, 0.01);
  dio_instance_set_enabled (rig->scene, rig_find (rig, "/A/ABody"), FALSE);
  yard_run (rig, 1);
  assert_near (yard_get (rig, "/A", Y), 20 - get_drop (1), 1e-3);
  dio_instance_set_enabled (rig->scene, rig_find (rig, "/A/ABody"), TRUE);
  rig_set (rig, "/A/ACollider", "Size/y", "3");
  yard_run (rig, 4);
  assert_near (yard_get (rig, "/A", Y), 1.5, 0.01);
  rig_set (rig, "/A/ABody", "Velocity/y", "2.4525");
  yard_run (rig, 0.25);
  assert_near (yard_get_speed (rig, "/A", Y), 0, 0.01);

  dio_entity_reparent (rig->scene, yard_find (rig, "/A"), yard_find (rig, "/Spare"),
                       DIO_SPACE_WORLD);
  yard_run (rig, 3);
  assert_near (yard_get (rig, "/Spare/A", Y), 1.5, 0.01);
  dio_entity_set_enabled (rig->scene, yard_find (rig, "/Floor"), FALSE);
  yard_run (rig, 1);
  assert_near (yard_get (rig, "/Spare/A", Y), 1.5 - get_drop (1), 0.01);
  assert_text (test_get_text (rig->document), text);
  assert_quiet (rig);
}

static void test_rays (void) {
  g_autoptr (Rig) rig =
      yard_new (FLOOR, { "A", AT (0, 3, 0), DRAWN ("Ball") COLLIDER (", 'Layer': 'Toys'") },
                { "Mist", AT (0, 6, 0), COLLIDER (", 'Solid': false") });
  DioRayCast ray = { { 0.3F, 10, 0 }, { 0, -7, 0 } };
  DioHit hit;
  g_assert_false (dio_physics_cast_ray (rig->scene, &ray, &hit));
  dio_scene_start (rig->scene);
  g_assert_true (dio_physics_cast_ray (rig->scene, &ray, &hit));
  g_assert_true (DIO_HANDLE_EQUAL (hit.instance, rig_find (rig, "/A/ACollider")));
  assert_near (hit.distance, 6.6, 0.002);
  assert_near (hit.normal[X], 0.6, 0.01);
  ray.hits_ghosts = TRUE;
  g_assert_true (dio_physics_cast_ray (rig->scene, &ray, &hit));
  assert_near (hit.point[Y], 6.5, 1e-3);
  ray.ignored = hit.entity;
  ray.layers = DIO_NAMES ("");
  g_assert_true (dio_physics_cast_ray (rig->scene, &ray, &hit));
  assert_near (hit.distance, 10, 1e-3);
  assert_near (hit.normal[Y], 1, 1e-4);
  ray.distance = 9;
  g_assert_false (dio_physics_cast_ray (rig->scene, &ray, &hit));
  rig_set (rig, "/Floor/FloorPose", "Properties/Translate/y", "1");
  yard_run (rig, STEP);
  g_assert_true (dio_physics_cast_ray (rig->scene, &ray, &hit));
  assert_near (hit.distance, 8.5, 1e-3);
}

static void test_idle_without_bodies (void) {
  g_autoptr (Rig) rig = yard_new (FLOOR, { "A", AT (0, 0, 0), BLOCK MOVING (1, 0, 0) });
  yard_run (rig, 1);
  g_assert_null (dio_scene_get_data (rig->scene, "dio-physics-world"));
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/physics/fall", test_fall);
  g_test_add_func ("/physics/settings", test_settings);
  g_test_add_func ("/physics/rest", test_rest);
  g_test_add_func ("/physics/stack", test_stack);
  g_test_add_func ("/physics/bounce", test_bounce);
  g_test_add_func ("/physics/friction", test_friction);
  g_test_add_func ("/physics/momentum", test_momentum);
  g_test_add_func ("/physics/mesh-has-hollows", test_mesh_has_hollows);
  g_test_add_func ("/physics/slides-over-triangles", test_slides_over_triangles);
  g_test_add_func ("/physics/fits-what-is-below", test_fits_what_is_below);
  g_test_add_func ("/physics/parents", test_parents);
  g_test_add_func ("/physics/layers", test_layers);
  g_test_add_func ("/physics/actions", test_actions);
  g_test_add_func ("/physics/moved", test_moved);
  g_test_add_func ("/physics/no-tunnels", test_no_tunnels);
  g_test_add_func ("/physics/same-result", test_same_result);
  g_test_add_func ("/physics/smooth-between-steps", test_smooth_between_steps);
  g_test_add_func ("/physics/changes-in-play", test_changes_in_play);
  g_test_add_func ("/physics/rays", test_rays);
  g_test_add_func ("/physics/idle-without-bodies", test_idle_without_bodies);
  return g_test_run ();
}
