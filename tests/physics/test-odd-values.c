/* No value gives a pose that is not finite, and those that cannot work are named. */
#include "yard.h"

#include "render/guide-internal.h"

static void assert_finite (const Rig *rig) {
  g_autoptr (GArray) transforms = dio_entity_list_components_below (
      rig->scene, dio_scene_get_root (rig->scene), "nap::TransformComponent");
  for (guint i = 0; i < transforms->len; i++) {
    const DioPose pose = dio_entity_get_pose (
        rig->scene,
        dio_instance_get_entity (rig->scene, g_array_index (transforms, DioInstance, i)));
    for (guint j = 0; j < 4; j++)
      g_assert_true (isfinite (pose.rotation[j]) && isfinite (pose.translation[j % 3]));
  }
}

static void test_problems (void) {
  static const struct {
    const char *pose, *parts, *problem;
  } cases[] = {
    { AT (0, 2, 0) SIZED (1, 0, 1), CRATE, "size of zero" },
    { AT (0, 2, 0) SIZED (0, 0, 0), CHARACTER (""), "size of zero" },
    { AT (0, 2, 0), BLOCK BODY (", 'Mass': 0.0"), "mass is zero" },
    { AT (0, 2, 0), BLOCK BODY (", 'Velocity': " XYZ (3e38, 3e38, 0)), "too fast" },
    { AT (0, 2, 0), BLOCK BODY (", 'Spin': " XYZ (0, 3e38, 0)), "too fast" },
    { AT (0, 2, 0), CRATE MOVING (1e30, 0, 0), "another component" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Rig) rig = yard_new (FLOOR, { "A", cases[i].pose, cases[i].parts });
    assert_contains (test_list_problems (rig->document), cases[i].problem);
    yard_run (rig, 1);
    assert_finite (rig);
    g_assert_true (i > 2 || yard_get (rig, "/A", Y) == 2);
  }
}

static void test_in_play (void) {
  g_autoptr (Rig) rig = yard_new (FLOOR, { "A", AT (0, 50, 0), CRATE, .is_template = TRUE },
                                  { "Top", AT (0, 0, 0), "", "'A'" });
  yard_run (rig, 0.5);
  rig_set (rig, "/Top/TopPose", "Properties/UniformScale", "0");
  yard_run (rig, 0.5);
  assert_text (g_strdup (rig->log->str),
               "it has a scale or a size of zero, so it does not collide or fall\n");
  rig_set (rig, "/Top/TopPose", "Properties/UniformScale", "1");
  yard_run (rig, 5);
  assert_near (yard_get (rig, "/Top/A", Y), 0.5, 0.01);
  dio_physics_push (rig->scene, yard_find (rig, "/Top/A"), (float[]){ 0, 3e38F, 0 }, NULL);
  yard_run (rig, STEP);
  assert_logged (rig, "too fast");
  assert_near (yard_get_speed (rig, "/Top/A", Y), 1000, 0.01);
  rig_set (rig, "/Top/A/ABody", "Mass", "0");
  yard_run (rig, STEP);
  assert_logged (rig, "mass is zero");

  g_autoptr (Rig) other =
      yard_new ({ "Bat", AT (0, 0, 0), BLOCK MOVING (500, 0, 0) }, { "A", AT (9, 0, 0), CRATE });
  yard_run (other, 0.1);
  assert_logged (other, "moved at a huge speed");
}

static void drive_at_random (const Rig *rig, GRand *random, DioInstance instance) {
  static const double numbers[] = { 0,   0,   1,   1,    -1,    2,     3,
                                    4,   5,   0.5, 0.01, 1e-4,  1e-20, 1e-44,
                                    100, 9e4, 1e7, 1e19, -1e19, 3e38,  -3e38 };
  static const char *const poses[] = { "Translate", "Rotate", "Scale" };
  const DioType *type = dio_instance_get_type (rig->scene, instance);
  guint length;
  const DioProperty *const *properties = dio_type_get_properties (type, &length);
  const DioProperty *property = properties[g_rand_int_range (random, 0, (gint32) length)];
  const char axis = "xyz"[g_rand_int_range (random, 0, 3)];
  g_autofree char *path =
      dio_type_is_a (type, "nap::TransformComponent")
          ? g_strdup_printf ("Properties/%s/%c", poses[g_rand_int_range (random, 0, 3)], axis)
      : property->kind == DIO_KIND_VECTOR ? g_strdup_printf ("%s/%c", property->name, axis)
                                          : g_strdup (property->name);
  dio_property_drive_number (rig->scene, dio_instance_resolve (rig->scene, instance, path, NULL),
                             numbers[g_rand_int_range (random, 0, G_N_ELEMENTS (numbers))]);
}

static void change_at_random (const Rig *rig, GRand *random) {
  DioScene *scene = rig->scene;
  g_autoptr (GArray) all =
      dio_entity_list_components_below (scene, dio_scene_get_root (scene), "nap::Component");
  if (all->len == 0)
    return;
  const DioInstance one =
      g_array_index (all, DioInstance, g_rand_int_range (random, 0, (gint32) all->len));
  const DioEntity entity = dio_instance_get_entity (scene, one);
  const DioEntity other = dio_instance_get_entity (
      scene, g_array_index (all, DioInstance, g_rand_int_range (random, 0, (gint32) all->len)));
  const gint32 choice = g_rand_int_range (random, 0, 60);
  if (choice == 0)
    dio_entity_kill (scene, entity);
  else if (choice == 1)
    dio_instance_remove (scene, one);
  else if (choice < 5)
    dio_entity_reparent (scene, entity, other, choice % 2);
  else if (choice < 10)
    dio_instance_set_enabled (scene, one, !dio_instance_is_enabled (scene, one));
  else if (choice < 12)
    dio_scene_release_all (scene);
  else if (choice < 14)
    dio_scene_spawn (scene, test_find (rig->document, "A"), &(DioSpawn){ other }, NULL);
  else
    drive_at_random (rig, random, one);
  const DioView view = { 0 };
  dio_guide_free (dio_guide_new (scene, one, &view, TRUE));
}

static void test_random (void) {
  guint first = 1, count = 30;
  test_read_seeds (&first, &count);
  for (guint seed = first; seed < first + count; seed++) {
    g_test_message ("seed %u", seed);
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (Rig) rig = yard_new (
        FLOOR,
        { "Ramp", AT (2, 0.3, 0) TURNED (-70, 0, 0) SIZED (3, 3, 3),
          DRAWN ("Sheet") COLLIDER (", 'Shape': 'Mesh'")
              PART ("dio::PhysicsComponent", "World", "") },
        { "Fin", AT (1, 0, 0), DRAWN ("Sheet") COLLIDER (""), .is_template = TRUE },
        { "A", AT (0, 0.5, 0), COUNTER DRAWN ("Cube") COLLIDER (COUNTS ("OnLeave", 1)) BODY (""),
          "'Fin'" },
        { "B", AT (0, 1.5, 0), CRATE PART ("dio::HingeComponent", "Joint", ", 'Other': '../A'") },
        { "C", AT (2, 1, 0),
          CRATE PART ("dio::SliderComponent", "Joint", "")
              PART ("dio::SpringComponent", "Coil", ", 'Other': '../Hero'") },
        { "Hero", AT (-1, 0, 0), COUNTER CHARACTER (COUNTS ("OnTouch", 1)) });
    yard_press (rig, "d", TRUE);
    for (guint i = 0; i < 120; i++) {
      yard_press (rig, "space", i % 20 == 0);
      dio_scene_step (rig->scene, g_rand_double_range (random, 0, 0.03));
      assert_finite (rig);
      change_at_random (rig, random);
    }
  }
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/odd-values/problems", test_problems);
  g_test_add_func ("/odd-values/in-play", test_in_play);
  g_test_add_func ("/odd-values/random", test_random);
  return g_test_run ();
}
