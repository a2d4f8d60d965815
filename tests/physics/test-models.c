/* Colliders and characters on a model that has a skin and clips. */
#include "../animation/arm.h"

#include <diorama-physics.h>

static DioEntity open_with (Stage *stage, const char *type, const char *way) {
  g_autofree char *lift = g_strdup_printf (
      "'Type': 'nap::Entity', 'mID': 'Lift', 'Components': [{'Type': 'nap::TransformComponent', "
      "'mID': 'LiftPose', 'Properties': {" AT (0, -10, 0) SCALED (
          90, 1, 90) "}}, "
                     "{'Type': 'dio::ColliderComponent', 'mID': 'LiftShape'}, "
                     "{'Type': 'dio::VelocityComponent', 'mID': 'LiftWay', 'Velocity': %s}]",
      way);
  stage_add (stage, lift);
  arm_open (stage, FALSE);
  dio_scene_spawn (stage->scene, dio_document_find (stage->document, "Lift"), NULL, NULL);
  const DioEntity arm = stage_find (stage, "/Arm");
  dio_entity_add_component (stage->scene, arm, type, NULL, 0, NULL);
  return arm;
}

/* A skin goes by its joints, wherever its own node stands. */
static void test_fits_the_skin (Stage *stage) {
  open_with (stage, DIO_COLLIDER_TYPE_NAME, XYZ (0, 0, 0));
  dio_entity_set_position (stage->scene, stage_find (stage, "/Arm/Skin"), DIO_SPACE_LOCAL,
                           (float[]){ 50, 0, 0 });
  dio_scene_start (stage->scene);
  static const struct {
    float x, y;
    gboolean hits;
  } rays[] = { { 0, 2.9F, TRUE }, { 0, 3.1F, FALSE }, { -1, 1.5F, FALSE }, { -3, -3, TRUE } };
  for (gsize i = 0; i < G_N_ELEMENTS (rays); i++) {
    DioHit hit;
    const DioRayCast ray = { { rays[i].x, rays[i].y, 5 }, { 0, 0, -1 } };
    g_assert_cmpint (dio_physics_cast_ray (stage->scene, &ray, &hit), ==, rays[i].hits);
  }
}

static gboolean plays_lift (const Stage *stage) {
  return dio_entity_get_pose (stage->scene, stage_find (stage, "/Arm/Shoulder")).translation[1] ==
         1;
}

static void test_clip_by_walking_speed (Stage *stage) {
  const DioEntity arm = open_with (stage, DIO_CHARACTER_TYPE_NAME, XYZ (3, 0, 0));
  arm_set (stage, "Fade", "0");
  arm_set (stage, "Choices", "[{'Clip': 'Lift', 'From': 0.5}]");
  for (guint walks = 0; walks < 2; walks++) {
    arm_play (stage, 90);
    g_assert_true (DIO_HANDLE_IS_SET (dio_character_get_ground (stage->scene, arm)));
    /* Also in frames that hold no step. */
    for (guint frame = 0; frame < 10; frame++) {
      dio_scene_step (stage->scene, 0.005);
      g_assert_cmpint (plays_lift (stage), ==, walks);
    }
    dio_character_steer (stage->scene, arm, (float[]){ -0.75F, 0, 0 });
  }
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  dio_init ();
  stage_add_test ("/models/fits-the-skin", test_fits_the_skin);
  stage_add_test ("/models/clip-by-walking-speed", test_clip_by_walking_speed);
  return stage_run_tests ();
}
