/* Instances, transforms, links, overrides and the order of hooks. */
#include "fixtures.h"
#include "support.h"

#include <math.h>

static const float *get_world (const DioScene *scene, const char *path) {
  const DioEntity entity = dio_scene_find_path (scene, path, NULL);
  g_assert_true (dio_entity_is_alive (scene, entity));
  return dio_entity_get_world (scene, entity);
}

static void test_instances (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (DioScene) scene = dio_scene_load (document, NULL, NULL, NULL);
  g_assert_cmpuint (dio_scene_get_n_entities (scene), ==, 9);
  g_assert_cmpuint (dio_template_count_instances (test_find (document, "WheelXf")), ==, 4);
  assert_near (get_world (scene, "/Bike:0/Frame:0/Wheel:0") + 12, (float[]){ 0, 0, 1 }, 3);
  assert_near (get_world (scene, "/Bike:1/Frame/Wheel:1") + 12, (float[]){ 0, 0, -1 }, 3);
  assert_text (
      dio_entity_get_path (scene, dio_scene_find_path (scene, "/Bike:1/Frame:0/Wheel:0", NULL)),
      "/Bike:1/Frame/Wheel:0");
  g_assert_cmpuint (dio_scene_get_span (scene, dio_type_find ("test::Probe")).length, ==, 7);
}

static void test_transform_arithmetic (void) {
  /* X turns first: with quarter turns about X and Z, x → y, y → z and z → x. */
  g_autoptr (DioDocument) document = test_read (ENTITY (
      "A",
      TRANSFORM (
          "X",
          "'Translate': {'x': 1, 'y': 2, 'z': 3}, 'Rotate': {'x': 90, 'z': "
          "90}, 'Scale': {'y': 3, 'z': -1}, 'UniformScale': 2") "," TRANSFORM ("Ignored",
                                                                               "'UniformScale': 9"),
      "'B'") ENTITY ("B", "", "'C'") ENTITY ("C", TRANSFORM ("Y", "'Translate': {'x': 1, 'y': 1}"),
                                             "") SCENE (ENTRY ("A")));
  g_autoptr (DioScene) scene = dio_scene_load (document, NULL, NULL, NULL);
  const float expected[] = { 0, 2, 0, 0, 0, 0, 6, 0, -2, 0, 0, 0, 1, 2, 3, 1 };
  assert_near (get_world (scene, "/A"), expected, 16);
  assert_near (get_world (scene, "/A/B"), expected, 16);
  assert_near (get_world (scene, "/A/B/C") + 12, (float[]){ 1, 4, 9 }, 3);
}

static void test_poses_come_back_as_typed (void) {
  const float cases[][6] = { { 0, 120, 0, 1, 1, 1 },
                             { 10, 90, 30, 2, 3, 4 },
                             { 25, -90, 0, 1, 1, 1 },
                             { 370, -20, -200, -1, 1, 1 },
                             { 5, 6, 7, -1, -2, 3 } };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    DioPose pose = { .scale = { cases[i][3], cases[i][4], cases[i][5] } }, back;
    dio_rotation_from_degrees (cases[i], pose.rotation);
    float matrix[16], degrees[3];
    dio_pose_to_matrix (&pose, matrix);
    g_assert_true (dio_pose_from_matrix (matrix, &pose, &back));
    dio_rotation_to_degrees (back.rotation, cases[i], degrees);
    assert_near (degrees, cases[i], 3);
    assert_near (back.scale, pose.scale, 3);
  }
  DioPose pose;
  g_assert_false (dio_pose_from_matrix ((float[16]){ [15] = 1 }, NULL, &pose));
  assert_near (pose.rotation, (float[]){ 0, 0, 0, 1 }, 4);
  g_assert_false (
      dio_pose_from_matrix ((float[16]){ 1, [4] = 1, 1, [10] = 1, [15] = 1 }, NULL, &pose));
}

static DioDocument *read_with_link (const char *member) {
  g_autofree char *objects = g_strdup_printf (
      ENTITY ("Cart", PROBE ("Own", "") "," PROBE ("From", "%s"),
              "'Axle', 'Wheel', 'Wheel'") ENTITY ("Axle", PROBE ("a::Axle", ""), "")
          ENTITY ("Wheel", PROBE ("Rim", "") "," TRANSFORM ("Xf", ""), "")
              ENTITY ("Rig", PROBE ("Cam", ""), "") ENTITY ("Unused", PROBE ("Idle", ""), "")
                  SCENE (ENTRY ("Cart") "," ENTRY ("Wheel") "," ENTRY ("Rig") "," ENTRY ("Wheel")),
      member);
  return test_read (objects);
}

static void test_link_forms (void) {
  const char *const cases[][3] = {
    { "Target", "'./Own'", "/Cart/Own" },
    { "Target", "'Cam'", "/Rig/Cam" },
    { "Target", "'../Rig/Cam'", "/Rig/Cam" },
    { "Target", "'Rig/Cam'", "/Rig/Cam" },
    { "Target", "'Wheel:1/Rim'", "/Wheel:1/Rim" },
    { "Target", "'./Wheel:1/Rim'", "/Cart/Wheel:1/Rim" },
    { "Target", "'./Axle:0/../././Axle/a::Axle'", "/Cart/Axle/a::Axle" },
    { "Targets", "['./Wheel:0/Xf', 'Own']", "/Cart/Wheel:0/Xf /Cart/Own" },
    { "Entity", "'Axle'", "/Cart/Axle" },
    { "Entity", "'.'", "/Cart" },
    { "Entities", "['./Wheel:1', '../Wheel:0', 'Cart/Axle', './Axle/..']",
      "/Cart/Wheel:1 /Wheel:0 /Cart/Axle /Cart" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *member = g_strdup_printf ("'%s': %s", cases[i][0], cases[i][1]);
    g_autoptr (DioDocument) document = read_with_link (member);
    assert_text (test_follow (document, "/Cart/From", cases[i][0]), cases[i][2]);
    g_autoptr (DioScene) scene = dio_scene_load (document, NULL, NULL, NULL);
    g_assert_nonnull (scene);
  }
}

static void test_broken_links_cancel_the_load (void) {
  const char *const cases[][2] = {
    { "'Target': 'Rim'", "“Rim” has several instances" },
    { "'Target': 'Idle'", "“Idle” has no instance" },
    { "'Target': './Wheel/Rim'", "needs an index from :0 to :1" },
    { "'Target': './Wheel:2/Rim'", "the last index is :1" },
    { "'Target': './Wheel:x/Rim'", "has no child “Wheel:x”" },
    { "'Target': './Cam'", "“Cart” has no component “Cam”" },
    { "'Target': '../../Rig/Cam'", "leads out of “Scene”" },
    { "'Target': './Wheel:0/Xf'", "but a test::Probe is needed" },
    { "'Target': './Axle'", "“Axle” is not a component" },
    { "'Entities': ['Axle', 'Own']", "Entities/1: “Own” is not an entity" },
    { "'Entity': '..'", "leads to the scene" },
    { "'Thing': 'Nothing'", "no object has the ID “Nothing”" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (DioDocument) document = read_with_link (cases[i][0]);
    g_free (test_take_log ());
    g_autoptr (GError) error = NULL;
    g_assert_null (dio_scene_load (document, NULL, NULL, &error));
    assert_contains (g_strdup (error->message), cases[i][1]);
    assert_text (test_take_log (), "");
    g_autoptr (DioScene) forgiving = dio_scene_new (document, NULL);
    g_assert_true (
        dio_entity_has_broken_link (forgiving, dio_scene_find_path (forgiving, "/Cart", NULL)));
  }
}

#define ORDERED(fail)                                                                              \
  ENTITY ("A",                                                                                     \
          "{'Type': 'test::Late', 'mID': 'Late'}, {'Type': 'test::Follower', 'mID': "              \
          "'Follower'}," PROBE ("First", "'Target': 'Second', 'Fail': " fail),                     \
          "")                                                                                      \
  ENTITY ("B", PROBE ("Second", "'Thing': 'Outer'"), "")                                           \
  THING ("Outer", "'Next': 'Inner'") THING ("Inner", "") SCENE (ENTRY ("A") "," ENTRY ("B"))

static void test_order_of_hooks (void) {
  g_autoptr (DioDocument) document = test_read (ORDERED ("false"));
  g_free (test_take_log ());
  g_autoptr (DioScene) scene = dio_scene_load (document, NULL, NULL, NULL);
  assert_text (test_take_log (), "+Inner +Outer +Second +First +Follower +Late");
  dio_scene_step (scene, 0.5);
  dio_scene_step (scene, 0.5);
  assert_text (test_take_log (), ">Follower *Follower *Late ~Follower *Follower *Late ~Follower");
  g_autoptr (DioValue) size = dio_value_new_float (3);
  dio_edit_set (&(DioSubject){ test_find (document, "Outer") }, "Size", size, NULL);
  assert_text (test_take_log (),
               "-Follower -First -Second -Outer +Outer +Second +First +Follower >Follower");
  g_clear_pointer (&scene, dio_scene_free);
  assert_text (test_take_log (), "-Late -Follower -First -Second -Outer -Inner");
}

static void test_failed_init_cancels_the_load (void) {
  g_autoptr (DioDocument) document = test_read (ORDERED ("true"));
  g_free (test_take_log ());
  g_autoptr (GError) error = NULL;
  g_assert_null (dio_scene_load (document, NULL, NULL, &error));
  assert_contains (g_strdup (error->message), "error: First: told to fail (in /A)");
  assert_text (test_take_log (), "+Inner +Outer +Second -Second -Outer -Inner");
  g_assert_cmpint (test_count_initialised (), ==, 0);
}

static void test_missing_sibling (void) {
  g_autoptr (DioDocument) document =
      test_read (ENTITY ("A", "{'Type': 'test::Follower', 'mID': 'F'}", "") SCENE (ENTRY ("A")));
  assert_contains (test_list_problems (document),
                   "error: F: it needs a test::Probe on the same entity");
}

static void test_outermost_override_wins (void) {
  g_autoptr (DioDocument) document = test_read (
      ENTITY_WITH ("Leaf", PROBE ("P", "'Value': 1, 'Number': 1"), "",
                   OVERRIDES (OVERRIDE ("./P", "Value", "Float", "v1", "2")))
          ENTITY_WITH (
              "Twig", "", "'Leaf', 'Leaf'",
              OVERRIDES (OVERRIDE ("./Leaf:1/P", "Value", "Float", "v2",
                                   "3") "," OVERRIDE ("./Leaf:1/P", "Value", "Float", "v3", "9")))
              SCENE (ENTRY ("Twig") "," ENTRY_WITH (
                  "Twig", OVERRIDE ("./Leaf:1/P", "Value", "Float", "v4", "4") "," OVERRIDE (
                              "./Leaf:0/P", "Color/Values/1", "Float", "v5", "0.5"))));
  g_autoptr (DioScene) scene = dio_scene_load (document, NULL, NULL, NULL);
  const char *const cases[][2] = { { "/Twig:0/Leaf:0", "P ready 2 0 1 " },
                                   { "/Twig:0/Leaf:1", "P ready 3 0 1 " },
                                   { "/Twig:1/Leaf:0", "P ready 2 0 0.5 " },
                                   { "/Twig:1/Leaf:1", "P ready 4 0 1 " } };
  g_autofree char *description = test_describe_scene (scene);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_true (g_str_has_prefix (strchr (strstr (description, cases[i][0]), 'P'), cases[i][1]));
  assert_text (test_get (document, "/Twig:1/Leaf:1/P", "Value"), "4.0");
  assert_contains (
      g_strdup (description),
      "warning: Twig, InstanceProperties/1/TargetComponent: an earlier item overrides");
}

static void test_bad_overrides (void) {
  const char *const cases[][2] = {
    { OVERRIDE ("./P", "Value", "Int32", "v", "1"),
      "a nap::Int32InstancePropertyValue cannot override “Value”" },
    { OVERRIDE ("./P", "Value", "Float", "v", "'x'"), "holds a value that" },
    { OVERRIDE ("./P", "Count", "Int32", "v", "11"),
      "the override is wrong: 11 is outside the range from 0 to 10 (in /A)" },
    { OVERRIDE ("./P", "Nope", "Float", "v", "1"), "“P” has no property “Nope”" },
    { OVERRIDE ("./P", "Numbers/0", "Float", "v", "1"), "has no property “Numbers/0”" },
    { OVERRIDE ("./P", "Thing", "Pointer", "v", "'Gone'"), "no object has the ID “Gone”" },
    { OVERRIDE ("P", "Value", "Float", "v", "1"), "must start with “./”" },
    { OVERRIDE ("./B/P", "Value", "Float", "v", "1"),
      "the override has no target: “A” has no child “B”" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *objects = g_strdup_printf (
        ENTITY ("A", PROBE ("P", ""), "") SCENE (ENTRY_WITH ("A", "%s")), cases[i][0]);
    g_autoptr (DioDocument) document = test_read (objects);
    g_assert_null (dio_scene_load (document, NULL, NULL, NULL));
    assert_contains (test_list_problems (document), cases[i][1]);
  }
}

static DioDocument *read_chain (guint length, const char *format) {
  g_autoptr (GString) objects = g_string_new (NULL);
  for (guint i = 0; i < length; i++) {
    g_autofree char *next = i + 1 < length ? g_strdup_printf ("'E%u'", i + 1) : g_strdup ("");
    g_string_append_printf (objects, "{'Type': 'nap::Entity', 'mID': 'E%u', 'Children': [%s%s%s]},",
                            i, next, *next != '\0' ? format : "", *format != '\0' ? next : "");
  }
  return test_read (g_string_append (objects, SCENE (ENTRY ("E0")))->str);
}

static void test_limits (void) {
  g_autoptr (DioDocument) deepest = read_chain (DIO_MAX_ENTITY_DEPTH, "");
  g_autoptr (DioScene) scene = dio_scene_load (deepest, NULL, NULL, NULL);
  g_assert_cmpuint (dio_scene_get_n_entities (scene), ==, DIO_MAX_ENTITY_DEPTH);
  g_autoptr (GError) error = NULL;
  DioObject *one_more = dio_edit_create (deepest, "nap::Entity", "More", NULL, NULL);
  g_assert_false (dio_edit_add_child (test_find (deepest, "E999"), one_more, 0, &error));
  g_assert_error (error, DIO_ERROR, DIO_ERROR_LIMIT);
  g_autoptr (DioDocument) too_deep = read_chain (20000, "");
  assert_contains (test_list_problems (too_deep), "deeper than the limit of 1000 levels");
  g_autoptr (DioDocument) doubling = read_chain (200, ",");
  assert_contains (test_list_problems (doubling), "more instances than the limit of 5000000");
}

static void test_long_chain_of_links (void) {
  enum {
    LENGTH = 30000
  };
  g_autoptr (GString) objects = g_string_new (NULL);
  for (guint i = 0; i < LENGTH; i++)
    g_string_append_printf (objects, THING ("T%u", "'Next': 'T%u'"), i, (i + 1) % LENGTH);
  g_autoptr (DioDocument) document = test_read (objects->str);
  g_autoptr (DioScene) scene = dio_scene_load (document, NULL, NULL, NULL);
  g_assert_cmpint (test_count_initialised (), ==, LENGTH);
}

static void test_several_scenes (void) {
  g_autoptr (DioDocument) document = test_read (ENTITY ("A", "", "") SCENE (
      ENTRY ("A")) ", {'Type': 'nap::ResourceGroup', 'mID': 'G', 'Members': ["
                   "{'Type': 'nap::Scene', 'mID': 'Other', 'Entities': [" ENTRY ("A") "," ENTRY (
                       "A") "]}]}");
  g_autoptr (DioScene) other = dio_scene_load (document, "Other", NULL, NULL);
  g_autoptr (DioScene) first = dio_scene_new (document, NULL);
  g_assert_cmpuint (dio_scene_get_n_entities (other), ==, 2);
  g_assert_cmpuint (dio_scene_get_n_entities (first), ==, 1);
  g_autoptr (GError) error = NULL;
  g_assert_null (dio_scene_load (document, "A", NULL, &error));
  assert_contains (g_strdup (error->message), "the file has: Scene, Other");
  dio_edit_delete (test_find (document, "Scene"), NULL, NULL);
  g_assert_cmpuint (dio_scene_get_n_entities (first), ==, 2);
}

static void test_following_touches_only_what_changed (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  const DioEntity frame = dio_scene_find_path (scene, "/Bike:1/Frame", NULL),
                  watcher = dio_scene_find_path (scene, "/Watcher", NULL);
  g_free (test_take_log ());
  g_autoptr (DioPlace) place = test_place (document, "/Bike:0/Frame/Wheel:0");
  g_autoptr (DioValue) value = dio_value_new_float (3);
  dio_edit_set (&(DioSubject){ test_find (document, "WheelProbe"), place }, "Value", value, NULL);
  assert_text (test_take_log (), "-WheelProbe +WheelProbe");
  dio_edit_rename (test_find (document, "Frame"), "Chassis", NULL);
  g_assert_false (
      dio_edit_add_child (test_find (document, "Wheel"), test_find (document, "Bike"), 0, NULL));
  dio_edit_delete (test_find (document, "Watcher"), NULL, NULL);
  assert_text (dio_entity_get_path (scene, frame), "/Bike:1/Chassis");
  g_assert_false (dio_entity_is_alive (scene, watcher));
  dio_document_undo (document);
  g_assert_false (dio_entity_is_alive (scene, watcher));
}

static void test_new_entry_mends_a_link (void) {
  g_autoptr (DioDocument) document = read_with_link ("'Target': '../Wheel:2/Rim'");
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  const DioEntity cart = dio_scene_find_path (scene, "/Cart", NULL);
  g_assert_true (dio_entity_has_broken_link (scene, cart));
  dio_edit_add_child (test_find (document, "Scene"), test_find (document, "Wheel"), DIO_END, NULL);
  g_assert_false (dio_entity_has_broken_link (scene, cart));
}

static void assert_resources (DioDocument *document, const char *expected) {
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  g_autoptr (GString) ids = g_string_new (NULL);
  const DioSpan span = dio_scene_get_span (scene, dio_type_find ("dio::Material"));
  for (guint row = 0; row < span.length; row++)
    g_string_append (ids, dio_object_get_id (dio_instance_get_object (scene, span.instances[row])));
  g_assert_cmpstr (ids->str, ==, expected);
}

/* Among few objects they are found by a pass, and among many in an index. */
static void test_resources_come_in_the_order_of_the_file (void) {
  for (guint n_entities = 0; n_entities <= 200; n_entities += 200) {
    g_autoptr (DioDocument) document = dio_document_new ();
    for (guint i = 0; i < n_entities; i++)
      g_assert_nonnull (dio_edit_create (document, "nap::Entity", NULL, NULL, NULL));
    for (const char *const *id = DIO_NAMES ("E", "D", "C", "B", "A"); *id != NULL; id++)
      g_assert_nonnull (dio_edit_create (document, "dio::Material", *id, NULL, NULL));
    assert_resources (document, "ABCDE");
    g_assert_true (dio_edit_rename (test_find (document, "A"), "F", NULL));
    g_assert_true (dio_edit_delete (test_find (document, "C"), NULL, NULL));
    assert_resources (document, "FBDE");
    g_assert_true (dio_document_undo (document));
    assert_resources (document, "FBCDE");
  }
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/scene/instances", test_instances);
  g_test_add_func ("/scene/transform-arithmetic", test_transform_arithmetic);
  g_test_add_func ("/scene/poses-come-back-as-typed", test_poses_come_back_as_typed);
  g_test_add_func ("/scene/link-forms", test_link_forms);
  g_test_add_func ("/scene/broken-links-cancel-the-load", test_broken_links_cancel_the_load);
  g_test_add_func ("/scene/order-of-hooks", test_order_of_hooks);
  g_test_add_func ("/scene/failed-init-cancels-the-load", test_failed_init_cancels_the_load);
  g_test_add_func ("/scene/missing-sibling", test_missing_sibling);
  g_test_add_func ("/scene/outermost-override-wins", test_outermost_override_wins);
  g_test_add_func ("/scene/bad-overrides", test_bad_overrides);
  g_test_add_func ("/scene/resources-come-in-the-order-of-the-file",
                   test_resources_come_in_the_order_of_the_file);
  g_test_add_func ("/scene/limits", test_limits);
  g_test_add_func ("/scene/long-chain-of-links", test_long_chain_of_links);
  g_test_add_func ("/scene/several-scenes", test_several_scenes);
  g_test_add_func ("/scene/following-touches-only-what-changed",
                   test_following_touches_only_what_changed);
  g_test_add_func ("/scene/new-entry-mends-a-link", test_new_entry_mends_a_link);
  return g_test_run ();
}
