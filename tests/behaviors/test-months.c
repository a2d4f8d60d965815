/* What adds up time or distance, after 180 days. They pass in long steps; what a short frame does
 * so late is then tried on top of them. */
#include "playing.h"

#define HOUR 3600.0
#define DAYS_180 (180 * 24 * HOUR)

static void pass (Fixture *fixture, double seconds, double step) {
  for (guint64 i = 0; i < (guint64) llround (seconds / step); i++)
    dio_scene_step (fixture->scene, step);
}

static void test_clock (Fixture *fixture, gconstpointer data) {
  play_open (fixture, ENTITY ("Still", "", "", ""), SCENE (ENTRY ("Still")));
  pass (fixture, DAYS_180, HOUR);
  play (fixture, 60000);
  g_assert_cmpfloat_with_epsilon (dio_scene_get_time (fixture->scene), DAYS_180 + 1000, 1e-8);
}

static void test_velocity (Fixture *fixture, gconstpointer data) {
  play_open (fixture,
             ENTITY ("Drift", "", STOCK ("Velocity", "V", "'Velocity': {'x': 1, 'y': 0.1}"), ""),
             ENTITY ("Fall", "", STOCK ("Velocity", "G", "'Acceleration': {'x': 1e-6}"), ""),
             SCENE (ENTRY ("Drift") ENTRY ("Fall")));
  pass (fixture, DAYS_180, HOUR);
  play (fixture, 6000);
  const double time = DAYS_180 + 100;
  g_assert_cmpfloat (position_of (fixture, "/Drift")[0], ==, time);
  g_assert_cmpfloat (position_of (fixture, "/Drift")[1], ==, time / 10);
  g_assert_cmpfloat (position_of (fixture, "/Fall")[0], ==, (float) (1e-6 * time * time / 2));

  /* What was left over far away does not come along. */
  play (fixture, 20);
  dio_entity_set_position (fixture->scene, entity_at (fixture, "/Drift"), DIO_SPACE_LOCAL,
                           (float[3]){ 0 });
  play (fixture, 60);
  assert_vector (position_of (fixture, "/Drift"), 1, 0.1, 0);
}

static void test_movers_far_away (Fixture *fixture, gconstpointer data) {
  play_open (
      fixture, ENTITY ("Goal", AT ("'x': 2000000"), "", ""),
      ENTITY ("Chaser", AT ("'x': 1000000"),
              STOCK ("MoveToTarget", "M", "'Target': '../Goal', 'Speed': 1"), ""),
      ENTITY ("Shot", AT ("'z': -1000000"), STOCK ("Projectile", "P", "'Speed': 1"), ""),
      ENTITY ("Hero", AT ("'x': 1000000"),
              STOCK ("PlayerController", "C", "'Speed': 1, 'Smoothing': 0"), ""),
      ENTITY ("Eye", "",
              STOCK ("FollowCamera", "F",
                     "'Target': '../Hero', 'Smoothing': 1, 'Offset': {'x': 0, 'y': 0, 'z': 4}"),
              ""),
      SCENE (ENTRY ("Goal") ENTRY ("Chaser") ENTRY ("Shot") ENTRY ("Hero") ENTRY ("Eye")));
  hold (fixture, "d", 600);
  play (fixture, 600);
  assert_vector (position_of (fixture, "/Chaser"), 1000020, 0, 0);
  assert_vector (position_of (fixture, "/Shot"), 0, 0, -1000020);
  assert_vector (position_of (fixture, "/Hero"), 1000010, 0, 0);
  assert_vector (position_of (fixture, "/Eye"), 1000010, 0, 4);
}

static void test_cycles (Fixture *fixture, gconstpointer data) {
  play_open (
      fixture,
      PART ("dio::Curve", "Loop",
            "'Degree': 1, 'Closed': true,"
            "'Points': [{'x': 0}, {'x': 1}, {'x': 1, 'z': 1}, {'z': 1}]"),
      ENTITY ("Spin", "",
              PART ("nap::RotateComponent", "R",
                    "'Properties': {'Axis': {'x': 0, 'y': 1}, 'Speed': 0.1}"),
              ""),
      ENTITY ("Car", "", STOCK ("FollowCurve", "F", "'Curve': 'Loop', 'Speed': 0.1"), ""),
      ENTITY ("Agent", "", "", ""),
      ENTITY ("Crowd", "",
              STOCK ("AgentGroup", "G",
                     "'AgentTypes': [{'Entity': 'Agent'}], 'Modules': [" PART (
                         "dio::CurveLayoutModule", "L", "'Curve': 'Loop', 'NumberOfAgents': 1")
                         PART ("dio::CurveWalkModule", "W", "'Speed': 0.1") "]"),
              ""),
      SCENE (ENTRY ("Spin") ENTRY ("Car") ENTRY ("Crowd")));
  pass (fixture, DAYS_180, HOUR);
  play (fixture, 150);
  assert_vector (fixture_get_world (fixture, "/Spin"), 0, 0, -1);
  assert_vector (position_of (fixture, "/Car"), 0.25, 0, 0);
  assert_vector (position_of (fixture, "/Crowd/Agent"), 0.25, 0, 0);
}

static void test_line_blend (Fixture *fixture, gconstpointer data) {
  play_open (fixture, PART ("nap::Line", "Shown", ""), PART ("nap::Line", "Near", ""),
             PART ("nap::Line", "Far", "'Start': {'z': 1}, 'End': {'z': 1}"),
             PART ("nap::ParameterFloat", "Speed", "'Value': 0.1"),
             ENTITY ("Laser", "",
                     PART ("nap::LineSelectionComponent", "One", "'Lines': ['Near']")
                         PART ("nap::LineSelectionComponent", "Two", "'Lines': ['Far']") PART (
                             "nap::LineBlendComponent", "Blend",
                             "'SelectionComponentOne': './One', 'SelectionComponentTwo': './Two',"
                             "'Target': 'Shown', 'BlendSpeed': 'Speed'"),
                     ""),
             SCENE (ENTRY ("Laser")));
  pass (fixture, DAYS_180, HOUR);
  play (fixture, 60);
  g_assert_cmpfloat_with_epsilon (fixture_get_mesh (fixture, "Shown")->vertices[0].position[2],
                                  (1 - cos ((DAYS_180 + 1) / 10)) / 2, 1e-5);
}

static void test_appointments (Fixture *fixture, gconstpointer data) {
  play_open (fixture, ENTITY ("Old", "", STOCK ("Lifetime", "Life", "'Seconds': 15552000"), ""),
             ENTITY ("Drop", "", "", ""), ENTITY ("Agent", "", "", ""),
             ENTITY ("Tap", "", STOCK ("Spawner", "S", "'Template': 'Drop', 'Rate': 0.0001"), ""),
             ENTITY ("Crowd", "",
                     STOCK ("AgentGroup", "G",
                            "'AgentTypes': [{'Entity': 'Agent'}], 'Modules': [" PART (
                                "dio::ScatterLayoutModule", "L",
                                "'Mesh': 'Floor', 'NumberOfAgents': 1, 'Dynamic': true,"
                                "'Interval': 86400") "]"),
                     ""),
             PART ("nap::PlaneMesh", "Floor", ""),
             SCENE (ENTRY ("Old") ENTRY ("Tap") ENTRY ("Crowd")));
  pass (fixture, DAYS_180 - HOUR, HOUR);
  pass (fixture, HOUR - 1, HOUR - 1);
  play (fixture, 59);
  g_assert_cmpuint (count_instances (fixture, "Old"), ==, 1);
  g_assert_cmpuint (count_instances (fixture, "Agent"), ==, 180);
  play (fixture, 1);
  g_assert_cmpuint (count_instances (fixture, "Old"), ==, 0);
  g_assert_cmpuint (count_instances (fixture, "Agent"), ==, 181);
  g_assert_cmpuint (count_instances (fixture, "Drop"), ==, 1555);
}

static void test_wander_stays_home (Fixture *fixture, gconstpointer data) {
  play_open (fixture,
             ENTITY ("Cat", "",
                     STOCK ("MoveToTarget", "M", "") STOCK ("Wander", "W", "'OnlyInView': false"),
                     ""),
             SCENE (ENTRY ("Cat")));
  pass (fixture, DAYS_180, HOUR);
  float before[3];
  memcpy (before, position_of (fixture, "/Cat"), sizeof before);
  play (fixture, 1200);
  const float *after = position_of (fixture, "/Cat");
  g_assert_cmpfloat (distance_between (before, after), >, 0);
  g_assert_true (fabsf (after[0]) <= 5 && after[1] == 0 && fabsf (after[2]) <= 5);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/months/clock", test_clock, NULL);
  fixture_add ("/months/velocity", test_velocity, NULL);
  fixture_add ("/months/movers-far-away", test_movers_far_away, NULL);
  fixture_add ("/months/cycles", test_cycles, NULL);
  fixture_add ("/months/line-blend", test_line_blend, NULL);
  fixture_add ("/months/appointments", test_appointments, NULL);
  fixture_add ("/months/wander-stays-home", test_wander_stays_home, NULL);
  return g_test_run ();
}
