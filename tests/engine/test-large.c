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

static void assert_as_if_fresh (DioScene *scene) {
  g_autoptr (GBytes) bytes = dio_document_to_bytes (dio_scene_get_document (scene));
  g_autoptr (DioDocument) document = dio_document_read (bytes, NULL, NULL);
  g_autoptr (DioScene) fresh = dio_scene_new (document, NULL);
  g_autofree char *expected = test_describe_scene (fresh);
  assert_text (test_describe_scene (scene), expected);
}

static const char *get_thing (const DioScene *scene, const char *path) {
  const DioInstance probe = dio_scene_find_component (scene, path, NULL);
  g_autoptr (GArray) links = dio_instance_list_links (scene, probe);
  g_assert_cmpuint (links->len, ==, 1);
  const DioLink *link = &g_array_index (links, DioLink, 0);
  g_assert_true (DIO_HANDLE_EQUAL (link->owner, probe));
  return dio_object_get_id (dio_instance_get_object (scene, link->instance));
}

/* Instances of one component that link only to resources share what they know of those links. */
static void test_shared_links_act_as_own_ones (void) {
  g_autoptr (DioDocument) document =
      test_read (THING ("Steel", "'Size': 1.0") THING ("Wood", "'Size': 2.0")
                     ENTITY ("Nail", PROBE ("P", "'Thing': 'Steel'"), "")
                         SCENE (ENTRY ("Nail") "," ENTRY_WITH (
                             "Nail", OVERRIDE ("./P", "Value", "Float", "Own",
                                               "7.0")) "," ENTRY ("Nail") "," ENTRY ("Nail")));
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  g_free (test_take_log ());
  g_autoptr (DioValue) size = dio_value_new_float (5);
  g_assert_true (dio_edit_set (&(DioSubject){ test_find (document, "Steel") }, "Size", size, NULL));
  assert_text (test_take_log (), "-P -P -P -P -Steel +Steel +P +P +P +P");
  assert_as_if_fresh (scene);

  g_free (test_take_log ());
  g_assert_true (dio_edit_add_child (test_find (document, "Scene"), test_find (document, "Nail"),
                                     DIO_END, NULL));
  assert_text (test_take_log (), "+P");
  g_assert_true (dio_edit_rename (test_find (document, "Steel"), "Iron", NULL));
  assert_as_if_fresh (scene);
  g_assert_true (dio_edit_delete (test_find (document, "Iron"), NULL, NULL));
  assert_as_if_fresh (scene);
  while (dio_document_undo (document))
    assert_as_if_fresh (scene);

  g_autoptr (DioValue) wood = dio_value_new_string ("Wood");
  g_assert_true (dio_instance_set (scene, dio_scene_find_component (scene, "/Nail:2/P", NULL),
                                   "Thing", wood, NULL));
  dio_entity_kill (scene, dio_scene_find_path (scene, "/Nail:0", NULL));
  g_assert_cmpstr (get_thing (scene, "/Nail:1/P"), ==, "Wood");
  g_assert_cmpstr (get_thing (scene, "/Nail:2/P"), ==, "Steel");
  dio_entity_kill (scene, dio_scene_find_path (scene, "/Nail:2", NULL));
  dio_scene_spawn (scene, test_find (document, "Nail"), NULL, NULL);
  g_assert_cmpstr (get_thing (scene, "/Nail:2/P"), ==, "Steel");
}

/* More than one stretch of a list, which threads decode. The first of two twins must stay first. */
static void test_long_lists_are_read_in_order (void) {
  const guint count = 5000;
  g_autoptr (GString) objects = g_string_new (NULL);
  for (guint i = 0; i < count; i++)
    g_string_append_printf (objects, THING ("T%u", "'Size': %u, 'Next': 'Hub'"), i % (count - 1),
                            i);
  g_autoptr (DioDocument) document =
      test_read (g_string_append (objects, THING ("Hub", "'Size': 0") SCENE (""))->str);
  for (guint i = 0; i < count; i++) {
    const DioObject *object = dio_document_get_object (document, i);
    g_assert_cmpfloat (*(const float *) dio_object_get_properties (object), ==, i);
    g_assert_true (dio_document_find (document, dio_object_get_id (object)) ==
                   dio_document_get_object (document, i % (count - 1)));
  }

  gboolean complete = TRUE;
  g_autoptr (GPtrArray) some = dio_object_sample_uses (test_find (document, "Hub"), 10, &complete);
  g_assert_false (complete);
  g_assert_cmpuint (some->len, ==, 11);
  g_autoptr (GPtrArray) all =
      dio_object_sample_uses (test_find (document, "Hub"), count, &complete);
  g_assert_true (complete);
  g_assert_cmpuint (all->len, ==, count);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_assert_nonnull (dio_type_register (&fuse_type, NULL));
  g_test_add_func ("/large/threads-and-instructions-change-nothing",
                   test_threads_and_instructions_change_nothing);
  g_test_add_func ("/large/rotation-is-exact", test_rotation_is_exact);
  g_test_add_func ("/large/only-changes-are-listed", test_only_changes_are_listed);
  g_test_add_func ("/large/shared-links-act-as-own-ones", test_shared_links_act_as_own_ones);
  g_test_add_func ("/large/long-lists-are-read-in-order", test_long_lists_are_read_in_order);
  return g_test_run ();
}
