/* Hinges, sliders and springs against closed forms. */
#include "yard.h"

#define HINGE(more) PART ("dio::HingeComponent", "Joint", more)
#define SLIDER(more) PART ("dio::SliderComponent", "Joint", more)
#define SPRING(more) PART ("dio::SpringComponent", "Joint", more)

/* Between the first and the fourth time that it rises through `middle`. */
static double measure_period (const Rig *rig, const char *path, guint axis, double middle) {
  double first = 0, time = 0;
  for (guint n_found = 0; n_found < 4;) {
    const double before = yard_get (rig, path, axis) - middle;
    yard_run (rig, STEP);
    const double after = yard_get (rig, path, axis) - middle;
    g_assert_cmpfloat (dio_scene_get_time (rig->scene), <, 30);
    if (before >= 0 || after < 0)
      continue;
    time = dio_scene_get_time (rig->scene) - STEP * after / (after - before);
    first = n_found++ == 0 ? time : first;
  }
  return (time - first) / 3;
}

static double get_heading (const Rig *rig, const char *path) {
  const float *world = dio_entity_get_world (rig->scene, yard_find (rig, path));
  return atan2f (-world[2], world[0]) * 180 / G_PI;
}

static void test_pendulum (void) {
  g_autoptr (Rig) rig =
      yard_new ({ "Bob", AT (0.2, -1.989975, 0),
                  BALL ("", ", 'SpinDrag': 0.0")
                      HINGE (", 'Anchor': " XYZ (-0.2, 1.989975, 0) ", 'Axis': " XYZ (0, 0, 1)) });
  /* A ball of radius 0.5 on an arm of 2, which swings by a tenth of a radian. */
  const double period = 2 * G_PI * sqrt ((4 + 0.4 * 0.25) / (GRAVITY * 2)) * (1 + 0.01 / 16);
  assert_near (measure_period (rig, "/Bob", X, 0), period, 0.003);
  assert_near (hypot (yard_get (rig, "/Bob", X), yard_get (rig, "/Bob", Y)), 2, 0.001);
  double widest = 0;
  for (guint frame = 0; frame < 90; frame++, yard_run (rig, STEP))
    widest = MAX (widest, yard_get (rig, "/Bob", X));
  assert_near (widest, 0.2, 0.005);
  assert_quiet (rig);
}

static void test_door (void) {
  g_autoptr (Rig) rig = yard_new (
      { "Frame", AT (-1, 0, 0), BLOCK },
      { "Door", AT (0, 0, 0) SIZED (2, 2, 0.2),
        CRATE HINGE (", 'Other': '../Frame', 'Anchor': " XYZ (
            -0.5, 0,
            0) ", 'Limited': true, "
               "'Minimum': -20.0, 'Maximum': 70.0, 'MotorSpeed': 45.0, 'MotorForce': 100.0") });
  yard_run (rig, 1);
  assert_near (get_heading (rig, "/Door"), 45, 1);
  yard_run (rig, 2);
  assert_near (get_heading (rig, "/Door"), 70, 1);
  /* A new shape keeps where the limits count from. */
  rig_set (rig, "/Door/DoorCollider", "Offset/y", "0.25");
  rig_set (rig, "/Door/DoorJoint", "MotorSpeed", "-90");
  yard_run (rig, 2);
  assert_near (get_heading (rig, "/Door"), -20, 1);
  assert_near (yard_get (rig, "/Door", Y), 0, 0.01);
  dio_entity_kill (rig->scene, yard_find (rig, "/Frame"));
  yard_run (rig, 1);
  assert_near (yard_get_speed (rig, "/Door", Y), -GRAVITY, 0.01);
}

static void test_slider (void) {
  g_autoptr (Rig) rig =
      yard_new ({ "A", AT (0, 0, 0) TURNED (0, 0, -30),
                  CRATE SLIDER (", 'Limited': true, 'Minimum': -1.0, 'Maximum': 4.0") });
  yard_run (rig, 1);
  assert_near (yard_get (rig, "/A", Y), -GRAVITY / 4 * (1 + STEP) / 2, 0.005);
  yard_run (rig, 2);
  assert_near (yard_get (rig, "/A", Y), -2, 0.01);
  rig_set (rig, "/A/AJoint", "MotorForce", "4");
  rig_set (rig, "/A/AJoint", "MotorSpeed", "-2");
  yard_run (rig, 1);
  assert_near (yard_get (rig, "/A", Y), -2, 0.01);
  rig_set (rig, "/A/AJoint", "MotorForce", "100");
  yard_run (rig, 1);
  assert_near (yard_get (rig, "/A", Y), -1, 0.03);
}

static void test_spring (void) {
  g_autoptr (Rig) rig =
      yard_new ({ "Hook", AT (0, 3, 0), "" },
                { "A", AT (0, 0, 0),
                  BALL ("", ", 'Mass': 2.0")
                      SPRING (", 'Other': '../Hook', 'Stiffness': 40.0, 'Damping': 0.0") });
  const double sag = 2 * GRAVITY / 40;
  assert_near (measure_period (rig, "/A", Y, -sag), 2 * G_PI * sqrt (2.0 / 40), 0.002);
  rig_set (rig, "/A/AJoint", "Damping", "10");
  rig_set (rig, "/Hook/HookPose", "Properties/Translate/y", "4");
  yard_run (rig, 5);
  assert_near (yard_get (rig, "/A", Y), 1 - sag, 0.001);
  assert_quiet (rig);
  rig_set (rig, "/A/AJoint", "Stiffness", "1e9");
  yard_run (rig, 5);
  assert_near (yard_get (rig, "/A", Y), 1, 0.01);
  assert_logged (rig, "too stiff");
}

static void test_chain_on_a_mover (void) {
#define LINK(other)                                                                                \
  CRATE HINGE (", 'Other': '../" other "', 'Anchor': " XYZ (0, 0.5, 0) ", 'Axis': " XYZ (0, 0, 1))
  g_autoptr (Rig) rig =
      yard_new ({ "Crane", AT (0, 0, 0), MOVING (0, 1, 0) }, { "C", AT (0, -2.5, 0), LINK ("B") },
                { "B", AT (0, -1.5, 0), LINK ("A") }, { "A", AT (0, -0.5, 0), LINK ("Crane") });
  yard_run (rig, 4);
  assert_near (yard_get (rig, "/C", Y), 1.5, 0.03);
  dio_instance_set_enabled (rig->scene, rig_find (rig, "/B/BJoint"), FALSE);
  yard_run (rig, 1);
  assert_near (yard_get (rig, "/A", Y), 4.5, 0.03);
  assert_near (yard_get_speed (rig, "/C", Y), 1 - GRAVITY, 0.01);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/joints/pendulum", test_pendulum);
  g_test_add_func ("/joints/door", test_door);
  g_test_add_func ("/joints/slider", test_slider);
  g_test_add_func ("/joints/spring", test_spring);
  g_test_add_func ("/joints/chain-on-a-mover", test_chain_on_a_mover);
  return g_test_run ();
}
