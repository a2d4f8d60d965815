/* Which clips play, how they fade, and the driven layer that they write. */
#include "arm.h"

#include "components/animation/animation-internal.h"

#include <math.h>

#define HOUR 3600.0
#define SHEET SPRITE ", 'Columns': 4, 'Rows': 2, 'Cell': 6"

static const float *locate_shoulder (const Stage *stage) {
  static float position[3];
  dio_entity_get_position (stage->scene, stage_find (stage, "/Arm/Shoulder"), DIO_SPACE_LOCAL,
                           position);
  return position;
}

#define assert_shoulder(stage, x, y)                                                               \
  G_STMT_START {                                                                                   \
    assert_near (locate_shoulder (stage)[0], x);                                                   \
    assert_near (locate_shoulder (stage)[1], y);                                                   \
  }                                                                                                \
  G_STMT_END

static DioInstance find_component (const Stage *stage, const char *path, const char *type_name) {
  return dio_entity_find_component (stage->scene, stage_find (stage, path), type_name);
}

static double read_number (const Stage *stage, DioInstance instance, const char *property) {
  g_autoptr (DioValue) value = dio_instance_read (stage->scene, instance);
  g_assert_nonnull (dio_value_lookup (value, property));
  return dio_value_get_number (dio_value_lookup (value, property));
}

static void test_speed_and_loop (Stage *stage) {
  arm_open (stage, FALSE);
  arm_set (stage, "Clip", "'Slide'");
  arm_play (stage, 6);
  assert_shoulder (stage, 1, 0);
  arm_set (stage, "Speed", "2");
  arm_play (stage, 21);
  assert_shoulder (stage, 1, 0);
  arm_set (stage, "Speed", "-1");
  arm_play (stage, 12);
  assert_shoulder (stage, 6, 0);
  arm_set (stage, "Speed", "1");
  arm_set (stage, "Loop", "false");
  arm_play (stage, 60);
  assert_shoulder (stage, 7, 0);
}

static void test_cross_fade (Stage *stage) {
  arm_open (stage, FALSE);
  arm_set (stage, "Clip", "'Slide'");
  arm_set (stage, "Fade", "0.4");
  arm_play (stage, 6);
  /* A quarter of the way, while Slide goes on to 2. */
  arm_set (stage, "Clip", "'Lift'");
  arm_play (stage, 6);
  assert_shoulder (stage, 1.5, 0.25);
  /* Halfway to a third, which leaves the shoulder at rest. Slide is at 4. */
  arm_set (stage, "Clip", "'Bend'");
  arm_play (stage, 12);
  assert_shoulder (stage, 1.5, 0.125);
  const DioInstance elbow =
      find_component (stage, "/Arm/Shoulder/Elbow", "nap::TransformComponent");
  g_assert_cmpfloat_with_epsilon (read_number (stage, elbow, "Properties/Rotate/z"), -9, 1e-3);
  arm_play (stage, 12);
  assert_shoulder (stage, 0, 0);
  g_assert_cmpfloat_with_epsilon (read_number (stage, elbow, "Properties/Rotate/z"), -36, 1e-3);

  const DioPropertyHandle turn =
      dio_instance_resolve (stage->scene, elbow, "Properties/Rotate", NULL);
  g_assert_true (dio_property_is_driven (stage->scene, turn));
  arm_set (stage, "Clip", "''");
  arm_play (stage, 24);
  g_assert_false (dio_property_is_driven (stage->scene, turn));
  g_assert_cmpfloat (read_number (stage, elbow, "Properties/Rotate/z"), ==, 0);
}

static void test_weights_fade (Stage *stage) {
  arm_open (stage, FALSE);
  const DioInstance morph = find_component (stage, "/Arm/Face", "dio::MorphComponent");
  arm_set (stage, "Clip", "'Smile'");
  arm_play (stage, 30);
  assert_near (read_number (stage, morph, "Targets/0/Weight"), 0.5);
  assert_near (read_number (stage, morph, "Targets/1/Weight"), 0.25);
  arm_set (stage, "Clip", "'Lift'");
  arm_play (stage, 6);
  assert_near (read_number (stage, morph, "Targets/0/Weight"), 0.3);
  arm_play (stage, 6);
  g_assert_cmpfloat (read_number (stage, morph, "Targets/0/Weight"), ==, 0);
}

static void walk (Stage *stage, float speed, guint frames) {
  for (guint i = 0; i < frames; i++) {
    dio_entity_offset_position (stage->scene, stage_find (stage, "/Arm"), DIO_SPACE_WORLD,
                                (const float[]){ 0, 0, speed / 60 });
    arm_play (stage, 1);
  }
}

static void test_choices (Stage *stage) {
  arm_open (stage, FALSE);
  arm_set (stage, "Fade", "0");
  arm_set (stage, "Choices", "[{'Clip': 'Slide', 'From': 3}, {'Clip': 'Lift', 'From': 0.5}]");
  arm_play (stage, 2);
  assert_shoulder (stage, 0, 0);
  walk (stage, 1, 3);
  assert_shoulder (stage, 0, 1);
  walk (stage, 3, 12);
  assert_shoulder (stage, 2, 0);
  arm_play (stage, 1);
  assert_shoulder (stage, 0, 0);
}

static void test_bound_level (Stage *stage) {
  stage_add (stage, "'Type': 'nap::ParameterFloat', 'mID': 'Mood', 'Name': 'Mood', 'Value': 0,"
                    "'Minimum': 0, 'Maximum': 1");
  stage_place (stage, "Wire", "",
               "'Type': 'dio::BindingComponent', 'Parameter': 'Mood', 'Property': 'Level',"
               "'Maximum': 4");
  arm_open (stage, FALSE);
  stage_set (stage, "WirePart", "Component", "'../Arm/ArmAnimator'");
  arm_set (stage, "Fade", "0");
  arm_set (stage, "ChooseBy", "'Level'");
  arm_set (stage, "Choices", "[{'Clip': 'Slide', 'From': 3}, {'Clip': 'Lift', 'From': 0.5}]");
  arm_play (stage, 2);
  assert_shoulder (stage, 0, 0);
  const DioInstance mood =
      dio_scene_find_resource (stage->scene, dio_document_find (stage->document, "Mood"));
  dio_property_drive_number (stage->scene, dio_instance_resolve (stage->scene, mood, "Value", NULL),
                             0.25);
  arm_play (stage, 2);
  assert_shoulder (stage, 0, 1);
}

static void hurt (Stage *stage, const char *path) {
  g_assert_true (dio_health_damage (
      stage->scene, find_component (stage, path, DIO_HEALTH_TYPE_NAME), 1, (DioEntity){ 0 }));
}

static void test_actions (Stage *stage) {
  stage_place (stage, "Once", "", "'Type': 'dio::HealthComponent'");
  stage_place (stage, "Held", "", "'Type': 'dio::HealthComponent'");
  arm_open (stage, FALSE);
  stage_set (stage, "OncePart", "OnDamage",
             "[{'Type': 'dio::PlayClipAction', 'Entity': '../Arm', 'Clip': 'Slide'}]");
  stage_set (
      stage, "HeldPart", "OnDamage",
      "[{'Type': 'dio::PlayClipAction', 'Entity': '../Arm', 'Clip': 'Slide', 'Then': 'Hold'}]");
  arm_set (stage, "Fade", "0");
  arm_set (stage, "Clip", "'Lift'");
  arm_play (stage, 5);
  hurt (stage, "/Once");
  arm_play (stage, 18);
  assert_shoulder (stage, 3, 0);
  hurt (stage, "/Once");
  arm_play (stage, 42);
  assert_shoulder (stage, 7, 0);
  arm_play (stage, 1);
  assert_shoulder (stage, 0, 1);

  hurt (stage, "/Held");
  arm_play (stage, 100);
  assert_shoulder (stage, 7, 0);
  arm_set (stage, "Clip", "'Bend'");
  arm_play (stage, 1);
  assert_shoulder (stage, 0, 0);
}

/* 180 days at a tenth of the speed are 2,221,714 loops and 0.2 s. */
static void test_months (Stage *stage) {
  arm_open (stage, FALSE);
  arm_set (stage, "Clip", "'Slide'");
  arm_set (stage, "Speed", "0.1");
  for (guint i = 0; i < 180 * 24; i++)
    dio_scene_step (stage->scene, HOUR);
  assert_shoulder (stage, 2, 0);
  arm_play (stage, 60);
  assert_shoulder (stage, 3, 0);
}

static void test_preview (Stage *stage) {
  arm_open (stage, FALSE);
  const guint steps = dio_document_get_history_position (stage->document);
  dio_animator_preview (stage->scene, arm_get_animator (stage), 2, 0.3);
  assert_shoulder (stage, 3, 0);
  g_assert_cmpuint (dio_document_get_history_position (stage->document), ==, steps);

  /* An edit beneath the pose shows once that is released. */
  g_autoptr (DioPlace) place =
      dio_entity_get_place (stage->scene, stage_find (stage, "/Arm/Shoulder"));
  DioObject *transform = dio_instance_get_object (
      stage->scene, find_component (stage, "/Arm/Shoulder", "nap::TransformComponent"));
  g_autoptr (DioValue) two = dio_value_new_float (2);
  g_assert_true (dio_edit_set (&(DioSubject){ transform, place, DIO_SCOPE_INSTANCE },
                               "Properties/Translate/y", two, NULL));
  assert_shoulder (stage, 3, 0);
  dio_scene_release_all (stage->scene);
  assert_shoulder (stage, 0, 2);
}

static void open_sprite (Stage *stage, const char *members) {
  g_autofree char *components = g_strconcat (
      SHEET "}, {'Type': 'dio::SpriteAnimatorComponent', 'mID': 'Flip', ", members, NULL);
  stage_place (stage, "Coin", "", components);
  stage_open (stage);
}

static int get_cell (const Stage *stage) {
  return (int) read_number (stage, find_component (stage, "/Coin", "dio::SpriteComponent"), "Cell");
}

static void test_whole_sheet (Stage *stage) {
  open_sprite (stage, "'Rate': 10");
  g_assert_cmpint (get_cell (stage), ==, 6);
  for (int frame = 0; frame < 200; frame++) {
    arm_play (stage, frame > 0);
    g_assert_cmpint (get_cell (stage), ==, frame / 6 % 8);
  }
  for (guint i = 0; i < 180 * 24; i++)
    dio_scene_step (stage->scene, HOUR);
  arm_play (stage, 4);
  g_assert_cmpint (get_cell (stage), ==, 1);
  arm_play (stage, 1);
  g_assert_cmpint (get_cell (stage), ==, 2);
}

static void test_sprite_clips (Stage *stage) {
  open_sprite (stage, "'Clip': 'Back', 'Loop': false, 'Clips': [{'Name': 'Far', 'Last': 9}, "
                      "{'Name': 'Back', 'First': 4, 'Last': 2, 'Rate': 2}]");
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (stage->scene);
  g_assert_cmpuint (problems->len, ==, 1);
  g_assert_cmpstr (((DioProblem *) problems->pdata[0])->property, ==, "Clips/0/Last");
  const DioInstance animator = find_component (stage, "/Coin", DIO_BASE_ANIMATOR_TYPE_NAME);
  dio_animator_preview (stage->scene, animator, 0, 0.25);
  g_assert_cmpint (get_cell (stage), ==, 3);
  dio_animator_preview (stage->scene, animator, DIO_END, 0);
  g_assert_cmpint (get_cell (stage), ==, 6);
  arm_play (stage, 29);
  g_assert_cmpint (get_cell (stage), ==, 4);
  arm_play (stage, 1);
  g_assert_cmpint (get_cell (stage), ==, 3);
  arm_play (stage, 200);
  g_assert_cmpint (get_cell (stage), ==, 2);
  dio_instance_remove (stage->scene, animator);
  g_assert_cmpint (get_cell (stage), ==, 6);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  stage_add_test ("/sprites/whole-sheet", test_whole_sheet);
  stage_add_test ("/sprites/clips", test_sprite_clips);
  stage_add_test ("/playback/speed-and-loop", test_speed_and_loop);
  stage_add_test ("/playback/cross-fade", test_cross_fade);
  stage_add_test ("/playback/weights-fade", test_weights_fade);
  stage_add_test ("/playback/choices", test_choices);
  stage_add_test ("/playback/bound-level", test_bound_level);
  stage_add_test ("/playback/actions", test_actions);
  stage_add_test ("/playback/months", test_months);
  stage_add_test ("/playback/preview", test_preview);
  return stage_run_tests ();
}
