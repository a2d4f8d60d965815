/* The tuned paths of a large scene give what the plain ones do, however many threads run them. */
#include "fixtures.h"
#include "support.h"

#include <math.h>

#define N_TREES 9000
#define N_FRAMES 4

/* In parallel, every thousandth entity replaces itself by a leaf and says so. */
static void update_fuse (DioScene *scene, const DioSpan *span, double seconds) {
  DioObject *leaf = dio_document_find (dio_scene_get_document (scene), "Leaf");
  for (guint i = 0; i < span->length; i++) {
    const DioEntity entity = span->entities[i];
    dio_entity_offset_position (scene, entity, DIO_SPACE_LOCAL, (float[]){ seconds, 0, 0 });
    if (entity.slot % 1000 != 1)
      continue;
    dio_instance_log (scene, span->instances[i], DIO_LOG_INFO, "%u", entity.slot);
    dio_entity_kill (scene, entity);
    dio_scene_spawn (scene, leaf, &(DioSpawn){ .position = (float[]){ entity.slot, 0, 0 } }, NULL);
  }
}

static const DioType fuse_type = { .name = "test::Fuse",
                                   .role = DIO_ROLE_COMPONENT,
                                   .flags = DIO_TYPE_PARALLEL,
                                   .update = update_fuse };

#define SPIN(id, members)                                                                          \
  "{'Type': 'nap::RotateComponent', 'mID': '" id "', 'Properties': {" members "}}"

static DioDocument *read_forest (void) {
  return test_read (ENTITY (
      "Leaf",
      TRANSFORM ("LeafXf",
                 "'Translate': {'y': 1}, 'Rotate': {'x': 30}, 'Scale': {'z': "
                 "-1.25}") "," SPIN ("LeafSpin",
                                     "'Axis': {'x': 1, 'y': 2}, 'Speed': -0.7, 'Offset': 3.1"),
      "") ENTITY ("Tree",
                  TRANSFORM ("TreeXf",
                             "'Rotate': {'z': 10}") ", {'Type': 'test::Fuse', 'mID': 'Fuse'}",
                  "'Leaf'") SCENE (""));
}

static void add_to_checksum (DioScene *scene, DioInstance source, DioLogLevel level,
                             const char *message, gpointer checksum) {
  g_checksum_update (checksum, (const guchar *) message, -1);
}

static void check_below (const DioScene *scene, DioEntity parent, const double frame[16],
                         GChecksum *checksum) {
  for (guint i = 0; i < dio_entity_get_n_children (scene, parent); i++) {
    const DioEntity child = dio_entity_get_child (scene, parent, i);
    const DioPose pose = dio_entity_get_pose (scene, child);
    const float *world = dio_entity_get_world (scene, child);
    float local[16];
    double expected[16] = { 0 };
    dio_pose_to_matrix (&pose, local);
    for (guint at = 0; at < 16; at++) {
      for (guint k = 0; k < 4; k++)
        expected[at] += frame[4 * k + at % 4] * local[at / 4 * 4 + k];
      g_assert_cmpfloat_with_epsilon (world[at], expected[at], 1e-3 + 1e-5 * fabs (expected[at]));
    }
    g_checksum_update (checksum, (const guchar *) world, 16 * sizeof (float));
    check_below (scene, child, expected, checksum);
  }
}

static char *play_forest (guint n_threads) {
  static const double identity[16] = { 1, [5] = 1, [10] = 1, [15] = 1 };
  g_autoptr (DioDocument) document = read_forest ();
  g_autoptr (DioScene) scene = dio_scene_load (document, NULL, NULL, NULL);
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  dio_scene_set_threads (scene, n_threads);
  for (guint i = 0; i < N_TREES; i++)
    dio_scene_spawn (scene, test_find (document, "Tree"),
                     &(DioSpawn){ .position = (float[]){ i % 100, 0, 0 } }, NULL);
  dio_scene_set_log_func (scene, add_to_checksum, checksum);
  for (guint frame = 0; frame < N_FRAMES; frame++) {
    /* Parents now lie before and after their children, and in other threads' chunks. */
    for (guint i = 0; i < 60; i++) {
      const DioEntity child =
          dio_scene_get_entity_at (scene, g_rand_int_range (random, 1, 2 * N_TREES));
      const DioEntity parent =
          dio_scene_get_entity_at (scene, g_rand_int_range (random, 1, 2 * N_TREES));
      dio_entity_reparent (scene, child, parent, DIO_SPACE_LOCAL);
      dio_entity_set_enabled (scene, parent, i % 2);
    }
    dio_scene_step (scene, 0.1);
  }
  check_below (scene, dio_scene_get_root (scene), identity, checksum);
  g_assert_cmpuint (dio_scene_get_n_entities (scene), <, 2 * N_TREES);
  dio_scene_set_log_func (scene, NULL, NULL);
  return g_strdup (g_checksum_get_string (checksum));
}

static void test_threads_and_instructions_change_nothing (void) {
  g_autofree char *alone = play_forest (1);
  assert_text (play_forest (3), alone);
  g_setenv ("DIORAMA_NO_AVX2", "1", TRUE);
  assert_text (play_forest (2), alone);
}

static void test_rotation_is_exact (void) {
  g_autoptr (DioDocument) document = test_read (
      ENTITY ("A", TRANSFORM ("Xf", "") "," SPIN ("Spin", "'Speed': 0.375, 'Offset': -7.25"), "")
          SCENE (ENTRY ("A")));
  g_autoptr (DioScene) scene = dio_scene_load (document, NULL, NULL, NULL);
  for (guint frame = 1; frame <= 20000; frame++) {
    dio_scene_step (scene, 0.07);
    const double angle = 2 * G_PI * (frame * 0.07 * 0.375 - 7.25);
    const float *world = dio_entity_get_world (scene, dio_scene_get_entity_at (scene, 1));
    g_assert_cmpfloat_with_epsilon (world[0], cos (angle), 2e-6);
    g_assert_cmpfloat_with_epsilon (world[8], sin (angle), 2e-6);
  }
}

static void test_only_changes_are_listed (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (DioScene) scene = dio_scene_load (document, NULL, NULL, NULL);
  g_autoptr (GArray) slots = g_array_new (FALSE, FALSE, sizeof (guint32));
  dio_scene_start (scene);
  const guint64 motion = dio_scene_get_motion_serial (scene),
                content = dio_scene_get_content_serial (scene);
  dio_entity_offset_position (scene, dio_scene_find_path (scene, "/Bike:1/Frame", NULL),
                              DIO_SPACE_LOCAL, (float[]){ 1, 0, 0 });
  dio_instance_touch (scene, dio_scene_find_resource (scene, test_find (document, "Steel")));
  dio_scene_step (scene, 1);
  dio_scene_list_moved (scene, motion, slots);
  g_assert_cmpuint (slots->len, ==, 3);
  dio_scene_list_changed (scene, content, slots);
  g_assert_cmpuint (slots->len, ==, 5);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_assert_nonnull (dio_type_register (&fuse_type, NULL));
  g_test_add_func ("/large/threads-and-instructions-change-nothing",
                   test_threads_and_instructions_change_nothing);
  g_test_add_func ("/large/rotation-is-exact", test_rotation_is_exact);
  g_test_add_func ("/large/only-changes-are-listed", test_only_changes_are_listed);
  return g_test_run ();
}
