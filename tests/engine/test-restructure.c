/* What each restructuring writes. That links keep their targets is test-random-edits' job. */
#include "fixtures.h"
#include "support.h"

static char *take_notes (DioDocument *document) {
  g_autoptr (GPtrArray) notes = dio_document_take_notes (document);
  return test_format_problems (notes, document);
}

static gboolean move (DioDocument *document, const char *paths, const char *parent,
                      GError **error) {
  g_autoptr (GPtrArray) places = test_places (document, paths);
  g_autoptr (DioPlace) place = test_place (document, parent);
  g_autoptr (GPtrArray) moved = dio_edit_move (places, place, DIO_END, error);
  return moved != NULL;
}

static void test_rename_goes_by_structure (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_assert_true (dio_edit_rename (test_find (document, "Wheel"), "Rad <b>&%s", NULL));
  assert_text (test_get (document, "Eye", "Target"), "'../Bike:1/Frame/Rad <b>&%s:0/WheelProbe'");
  assert_text (test_get (document, "Frame", "InstanceProperties/1/TargetComponent"),
               "'./Rad <b>&%s:1/WheelXf'");
  const char *const refused[] = { "", "Bike", "Hub", "a/b", "a:1", "..", "a\nb" };
  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (dio_edit_rename (test_find (document, "Frame"), refused[i], NULL));
  g_assert_cmpuint (dio_document_get_n_steps (document), ==, 1);
  assert_loads (document);
}

static void test_insert_renumbers (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_assert_true (
      dio_edit_add_child (test_find (document, "Frame"), test_find (document, "Wheel"), 0, NULL));
  g_assert_true (
      dio_edit_add_child (test_find (document, "Bike"), test_find (document, "Frame"), 0, NULL));
  assert_text (test_get (document, "Eye", "Target"), "'../Bike:1/Frame:1/Wheel:1/WheelProbe'");
  assert_text (test_get (document, "/Bike:1/Frame:1/Wheel:2/WheelProbe", "Value"), "7.0");
  assert_text (test_get (document, "FrameProbe", "Entity"), "'./Wheel:2'");
}

static void test_second_instance_mends_bare_links (void) {
  g_autoptr (DioDocument) document = test_read (ENTITY (
      "Rig", PROBE ("Cam", "") "," PROBE ("Orbit", "'Target': 'Cam'"), "") SCENE (ENTRY ("Rig")));
  g_assert_true (
      dio_edit_add_child (test_find (document, "Scene"), test_find (document, "Rig"), 0, NULL));
  assert_text (test_get (document, "Orbit", "Target"), "'./Cam'");
}

static void test_loops_are_named (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (GError) added = NULL, moved = NULL;
  g_assert_false (
      dio_edit_add_child (test_find (document, "Wheel"), test_find (document, "Bike"), 0, &added));
  g_assert_false (move (document, "/Bike:0", "/Bike:1/Frame/Wheel:0", &moved));
  assert_text (g_strdup (added->message),
               "an entity would contain itself: Wheel → Bike → Frame → Wheel");
  assert_text (g_strdup (moved->message), added->message);
  g_assert_false (dio_document_is_modified (document));
}

static void test_move_inside_a_template (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_assert_true (move (document, "/Bike:0/Frame/Wheel:1", "/Bike:0", NULL));
  assert_text (take_notes (document), "");
  assert_text (test_get (document, "FrameProbe", "Entity"), "'../Wheel'");
  assert_text (test_get (document, "/Bike:1/Wheel/WheelXf", "Properties"),
               "{'Translate': {'x': 0.0, 'y': 0.0, 'z': -1.0}, 'Rotate': {'x': 0.0, 'y': 90.0, "
               "'z': 0.0}, 'Scale': {'x': 1.0, 'y': 1.0, 'z': 1.0}, 'UniformScale': 1.0}");
  /* One path cannot serve both wheels, and one override in the bike does for both bikes. */
  assert_text (test_follow (document, "/Bike:1/Wheel/WheelProbe", "Target"),
               "/Bike:1/Frame/FrameProbe");
  assert_text (test_follow (document, "/Bike:1/Frame/Wheel/WheelProbe", "Target"),
               "/Bike:1/Frame/FrameProbe");
  assert_text (test_get (document, "/Bike:1/Wheel/WheelProbe", "Value"), "7.0");
  g_autoptr (DioValue) scene = dio_object_read (test_find (document, "Scene"));
  g_assert_cmpuint (
      dio_value_get_length (dio_value_lookup (scene, "Entities/0/InstanceProperties")), ==, 0);
}

static void test_move_out_of_a_shared_template (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (GError) linked = NULL, overridden = NULL;
  g_assert_false (move (document, "/Bike:0/Frame/Wheel:0", "/", &linked));
  assert_contains (g_strdup (linked->message),
                   "would break the link “Target” of Scene/Watcher/Eye");
  g_assert_true (dio_edit_link (&(DioSubject){ test_find (document, "FrameProbe") }, "Entity", NULL,
                                NULL, NULL));
  g_assert_false (move (document, "/Bike:0/Frame/Wheel:1", "/", &overridden));
  assert_contains (g_strdup (overridden->message),
                   "Scene/Bike:1/Frame/Wheel:1/WheelProbe has an override");
  g_assert_true (move (document, "/Bike:1/Frame/Wheel:0", "/", NULL));
  assert_contains (take_notes (document), "“Wheel” has also left 1 other instance");
  assert_text (test_follow (document, "/Watcher/Eye", "Target"), "/Wheel/WheelProbe");
  assert_text (test_follow (document, "/Wheel/WheelProbe", "Target"), "/Bike:1/Frame/FrameProbe");
}

static void test_applied_link_works_everywhere (void) {
  g_autoptr (DioDocument) document = test_read (
      ENTITY ("Goal", "", "") ENTITY ("Dot", PROBE ("P", ""), "") ENTITY ("Box", "", "'Dot'")
          SCENE (ENTRY ("Goal") "," ENTRY ("Dot") "," ENTRY ("Box")));
  g_autoptr (DioPlace) dot = test_place (document, "/Dot");
  DioObject *probe = test_find (document, "P");
  g_assert_true (dio_edit_link (&(DioSubject){ probe, dot }, "Entity", test_find (document, "Goal"),
                                NULL, NULL));
  g_assert_true (dio_edit_apply (dot, probe, "Entity", NULL, NULL));
  assert_text (test_get (document, "P", "Entity"), "'../Goal'");
  assert_text (test_follow (document, "/Box/Dot/P", "Entity"), "/Goal");
}

static void test_components_without_ids (void) {
  g_autoptr (DioDocument) document = test_read (ENTITY ("Goal", "", "") ENTITY (
      "Dot", "{'Type': 'nap::TransformComponent'}, {'Type': 'test::Probe', 'Entity': '../Goal'}",
      "") ENTITY ("Box", "",
                  "") SCENE (ENTRY ("Goal") "," ENTRY ("Dot") "," ENTRY ("Dot") "," ENTRY ("Box")));
  g_assert_true (move (document, "/Dot:1", "/Box", NULL));
  assert_text (test_follow (document, "/Box/Dot/DotProbe", "Entity"), "/Goal");
  assert_text (test_follow (document, "/Dot/DotProbe", "Entity"), "/Goal");
}

static void test_move_several (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_assert_true (move (document, "/Bike:1 /Bike:1/Frame /Bike:0", "/Watcher", NULL));
  g_assert_cmpuint (dio_document_get_n_steps (document), ==, 1);
  assert_text (test_get (document, "Eye", "Target"), "'./Bike:1/Frame/Wheel:0/WheelProbe'");
  assert_text (test_get (document, "/Watcher/Bike:1/Frame/Wheel:1/WheelProbe", "Value"), "7.0");
}

static void test_poses_of_many_instances (void) {
  g_autoptr (GString) objects = g_string_new (
      ENTITY ("Lamp", TRANSFORM ("LampXf", ""), "")
          ENTITY ("Shelf", TRANSFORM ("ShelfXf", "'Translate': {'y': 1.0}"), "")
              ENTITY ("Room", "",
                      "'Lamp', 'Shelf'") "{'Type': 'nap::Scene', 'mID': 'Scene', 'Entities': [");
  for (guint i = 0; i < 1500; i++)
    g_string_append (objects, ENTRY ("Room") ",");
  g_string_append (objects,
                   ENTRY_WITH ("Room", OVERRIDE ("./Shelf/ShelfXf", "Properties/Translate/y",
                                                 "Float", "High", "3.0")) "]}");
  g_autoptr (DioDocument) document = test_read (objects->str);
  g_assert_true (move (document, "/Room:0/Lamp", "/Room:0/Shelf", NULL));
  assert_text (test_get (document, "/Room:7/Shelf/Lamp/LampXf", "Properties/Translate/y"), "-1.0");
  assert_text (test_get (document, "/Room:1500/Shelf/Lamp/LampXf", "Properties/Translate/y"),
               "-3.0");
}

static void test_poses_that_cannot_be_kept (void) {
  const char *const parents[] = { "'Scale': {'x': 0}", "'Scale': {'x': 3}" };
  for (gsize i = 0; i < G_N_ELEMENTS (parents); i++) {
    g_autofree char *objects =
        g_strdup_printf (ENTITY ("A", TRANSFORM ("AXf", "%s"), "")
                             ENTITY ("B", TRANSFORM ("BXf", "'Rotate': {'z': 45}"), "")
                                 SCENE (ENTRY ("A") "," ENTRY ("B")),
                         parents[i]);
    g_autoptr (DioDocument) document = test_read (objects);
    g_assert_true (move (document, "/B", "/A", NULL));
    assert_contains (take_notes (document), "B: its pose cannot be kept exactly");
    assert_loads (document);
  }
}

/* Two rows of many dots, one of them a level deeper, in which each dot has this link. */
static DioDocument *read_rows (const char *link) {
  g_autoptr (GString) dots = g_string_new ("'Own'");
  for (guint i = 0; i < 1100; i++)
    g_string_append (dots, ", 'Dot'");
  g_autofree char *objects = g_strdup_printf (
      ENTITY ("Goal", "", "") ENTITY ("Own", "", "")
          ENTITY ("Dot", PROBE ("P", "'Entity': '%s'"), "") ENTITY ("Near", "", "%s")
              ENTITY ("Far", "", "%s") ENTITY ("Shelf", "", "'Far'")
                  SCENE (ENTRY ("Goal") "," ENTRY ("Near") "," ENTRY ("Shelf")),
      link, dots->str, dots->str);
  return test_read (objects);
}

static void test_absolute_path_spares_overrides (void) {
  g_autoptr (DioDocument) document = read_rows ("Goal");
  g_assert_true (
      dio_edit_add_child (test_find (document, "Scene"), test_find (document, "Goal"), 0, NULL));
  assert_text (test_get (document, "P", "Entity"), "'Goal:1'");
}

static void test_too_many_overrides_are_refused (void) {
  g_autoptr (DioDocument) document = read_rows ("../Own");
  g_autoptr (GError) error = NULL;
  g_assert_false (move (document, "/Near/Own", "/Goal", &error));
  assert_contains (g_strdup (error->message), "more than 1000 of them would need an override");
  g_assert_false (dio_document_is_modified (document));
}

static void test_delete (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autofree char *original = test_get_text (document);
  g_assert_true (dio_edit_delete (test_find (document, "Wheel"), NULL, NULL));
  assert_text (test_get (document, "Frame", "Children"), "[]");
  assert_text (test_get (document, "Eye", "Target"),
               "'dio::Removed/../Bike:1/Frame/Wheel:0/WheelProbe'");
  assert_contains (take_notes (document),
                   "FrameProbe, Entity: the link to “./Wheel:1” is now broken");
  assert_contains (test_list_problems (document), "error: Eye, Target: its target");
  dio_document_undo (document);
  assert_text (test_get_text (document), original);
  g_assert_true (dio_edit_delete (test_find (document, "Steel"), NULL, NULL));
  assert_contains (take_notes (document), "WheelProbe, Thing: the link to “Steel” is now broken");
  dio_document_undo (document);
  g_assert_true (dio_edit_delete (test_find (document, "Steel"),
                                  &(DioTarget){ test_find (document, "Wood") }, NULL));
  assert_text (test_get (document, "WheelProbe", "Thing"), "'Wood'");
}

static void test_remove_with_replacement (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (GPtrArray) places = test_places (document, "/Bike:0/Frame/Wheel:0");
  g_autoptr (DioPlace) other = test_place (document, "/Bike:0/Frame/Wheel:1");
  g_assert_true (
      dio_edit_remove (places, &(DioTarget){ test_find (document, "Wheel"), other }, NULL));
  assert_text (test_follow (document, "/Watcher/Eye", "Target"), "/Bike:0/Frame/Wheel/WheelProbe");
  assert_text (test_follow (document, "/Bike:1/Frame/FrameProbe", "Entity"), "/Bike:1/Frame/Wheel");
}

static void test_uses_and_repairs (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (GPtrArray) uses = dio_object_list_uses (test_find (document, "Wheel"));
  g_autoptr (GString) listed = g_string_new (NULL);
  for (guint i = 0; i < uses->len; i++) {
    const DioUse *use = uses->pdata[i];
    g_string_append_printf (listed, "%c %s %s; ", "LCO"[use->kind], dio_object_get_id (use->object),
                            use -> property);
  }
  g_assert_cmpstr (listed->str, ==,
                   "C Frame Children/0; C Frame Children/1; O WheelXf Properties/Translate/x; O "
                   "WheelXf Properties/Translate/x; "
                   "L FrameProbe Entity; L Eye Target; O WheelProbe Value; ");
  g_autoptr (DioPlace) from = test_place (document, "/Bike:1/Frame/Wheel:0");
  g_autoptr (GPtrArray) repairs =
      dio_link_suggest (document, from, DIO_KIND_COMPONENT, "test::Probe", "../frameprob");
  const DioTarget *best = repairs->pdata[0];
  g_assert_cmpstr (dio_object_get_id (best->object), ==, "FrameProbe");
  assert_text (dio_place_to_string (best->place), "/Bike:1/Frame");
}

static void test_link_spelling (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  const char *const cases[][4] = {
    { "/Watcher", "Eye", "/Bike:0/Frame", "'../Bike:0/Frame'" },
    { "/Watcher", "Eye", "/Watcher", "'../Watcher'" },
    { "/Bike:0/Frame/Wheel:0", "WheelProbe", "/Bike:0/Frame", "'../../Frame'" },
    { "/Bike:0/Frame/Wheel:0", "WheelProbe", "/Bike:0", "'../..'" }
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (DioPlace) from = test_place (document, cases[i][0]),
                         to = test_place (document, cases[i][2]);
    g_assert_true (
        dio_edit_link (&(DioSubject){ test_find (document, cases[i][1]), from, DIO_SCOPE_TEMPLATE },
                       "Entity", dio_place_get_object (to), to, NULL));
    assert_text (test_get (document, cases[i][1], "Entity"), cases[i][3]);
  }
  const DioSubject eye = { test_find (document, "Eye") };
  g_assert_true (dio_edit_link (&eye, "Targets", test_find (document, "FrameXf"), NULL, NULL));
  assert_text (test_get (document, "Eye", "Targets"), "['../Bike:0/Frame/FrameXf']");
  g_assert_false (dio_edit_link (&eye, "Target", test_find (document, "FrameXf"), NULL, NULL));
  g_assert_false (dio_edit_link (&eye, "Value", test_find (document, "Wood"), NULL, NULL));
}

static void test_duplicate (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  DioObject *copy = dio_edit_duplicate (test_find (document, "Frame"), "Tandem", NULL);
  g_assert_true (dio_edit_add_child (test_find (document, "Scene"), copy, DIO_END, NULL));
  assert_loads (document);
  assert_text (test_follow (document, "/Tandem/Wheel:1/WheelProbe", "Target"),
               "/Tandem/TandemProbe");
  assert_text (test_follow (document, "/Tandem/TandemProbe", "Entity"), "/Tandem/Wheel:1");
  assert_text (test_get (document, "/Tandem/Wheel:0/WheelXf", "Properties/Translate/x"), "-1.0");
  assert_text (test_get (document, "WheelProbe", "Target"), "'../FrameProbe'");
  g_assert_nonnull (dio_edit_duplicate (test_find (document, "Watcher"), "Guard", NULL));
  assert_text (test_get (document, "Eye2" TAG, "Target"), "'../Bike:1/Frame/Wheel:0/WheelProbe'");
}

static void test_make_unique (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (DioPlace) place = test_place (document, "/Bike:1/Frame/Wheel:1");
  g_assert_nonnull (dio_edit_make_unique (place, "Spare", NULL));
  assert_text (dio_place_to_string (place), "/Bike2" TAG "/Frame2" TAG "/Spare");
  assert_text (test_get (document, "/Bike2" TAG "/Frame2" TAG "/Spare/SpareProbe", "Value"), "7.0");
  assert_text (test_get (document, "Frame", "Children"), "['Wheel', 'Wheel']");
  g_assert_null (dio_edit_make_unique (place, NULL, NULL));
}

static void test_make_template (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (GPtrArray) places = test_places (document, "/Bike:1 /Watcher");
  g_autoptr (DioPlace) place = dio_edit_make_template (places, "Stand", NULL);
  g_assert_true (dio_edit_add_child (test_find (document, "Scene"), dio_place_get_object (place),
                                     DIO_END, NULL));
  assert_text (test_get (document, "/Stand:1/Bike/Frame/Wheel:1/WheelProbe", "Value"), "7.0");
  assert_text (test_follow (document, "/Stand:1/Watcher/Eye", "Target"),
               "/Stand:1/Bike/Frame/Wheel:0/WheelProbe");
}

static void test_move_component (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_assert_nonnull (dio_edit_move_component (test_find (document, "FrameProbe"),
                                             test_find (document, "Bike"), NULL));
  assert_text (test_get (document, "WheelProbe", "Target"), "'../../FrameProbe'");
  assert_text (test_get (document, "FrameProbe", "Entity"), "'./Frame/Wheel:1'");
}

static void test_set_children (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (DioValue) children = test_parse ("['Frame', 'Wheel', 'Frame']");
  g_assert_true (
      dio_edit_set (&(DioSubject){ test_find (document, "Bike") }, "Children", children, NULL));
  assert_text (test_follow (document, "/Watcher/Eye", "Target"),
               "/Bike:1/Frame:0/Wheel:0/WheelProbe");
  g_assert_false (
      dio_edit_set (&(DioSubject){ test_find (document, "Wheel") }, "Children", children, NULL));
}

static void test_paste_into_another_document (void) {
  g_autoptr (DioDocument) source = test_read (GARAGE);
  g_autoptr (DioDocument) document =
      test_read (THING ("Steel", "'Size': 5.0") ENTITY ("Wheel", "", "") SCENE (ENTRY ("Wheel")));
  g_autoptr (DioPlace) root = test_place (document, "/");
  g_autoptr (GPtrArray) places = test_places (source, "/Bike:1 /Watcher");
  g_autofree char *text = dio_copy_instances (places);
  g_autoptr (GPtrArray) pasted = dio_edit_paste (document, text, root, NULL, NULL);
  g_assert_cmpuint (pasted->len, ==, 2);
  assert_loads (document);
  assert_text (test_follow (document, "/Watcher/Eye", "Target"),
               "/Bike/Frame/Wheel2" TAG ":0/WheelProbe");
  assert_text (test_get (document, "/Bike/Frame/Wheel2" TAG ":1/WheelProbe", "Value"), "7.0");
  assert_text (test_get (document, "WheelProbe", "Thing"), "'Steel2" TAG "'");
  g_assert_null (dio_document_find (document, "Wood"));

  g_autoptr (GPtrArray) alone = test_places (source, "/Watcher");
  g_autofree char *lonely = dio_copy_instances (alone);
  g_autoptr (GPtrArray) second = dio_edit_paste (document, lonely, root, NULL, NULL);
  assert_contains (take_notes (document), "Eye2" TAG ", Target: the link to");
  const char *const junk[] = {
    "hello", "{\"Objects\": [3]}",
    "{\"Objects\": [], \"Diorama\": {\"Instances\": [{\"Entity\": \"Wheel\"}]}}"
  };
  for (gsize i = 0; i < G_N_ELEMENTS (junk); i++)
    g_assert_null (dio_edit_paste (document, junk[i], root, NULL, NULL));
}

/* What two people add to the same file without typing an ID. */
static void test_generated_ids (void) {
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint branch = 0; branch < 2; branch++) {
    g_autoptr (DioDocument) document = test_read (GARAGE);
    g_autoptr (DioDocument) base = test_read (GARAGE);
    dio_document_seed_ids (document, branch == 0 ? "" : "another");
    DioObject *copy = dio_edit_duplicate (test_find (document, "Frame"), NULL, NULL);
    g_assert_nonnull (dio_edit_duplicate (copy, NULL, NULL));
    g_assert_nonnull (dio_edit_create (document, "nap::Entity", NULL, NULL, NULL));
    g_assert_nonnull (
        dio_edit_add_component (test_find (document, "Wheel"), "test::Follower", NULL, NULL));
    g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
    for (guint i = 0; i < objects->len; i++) {
      const char *id = dio_object_get_id (objects->pdata[i]);
      if (*id != '\0' && dio_document_find (base, id) == NULL)
        g_assert_true (g_hash_table_add (ids, g_strdup (id)));
    }
  }
  g_assert_true (g_hash_table_contains (ids, "Frame2Probe" TAG));
  g_assert_true (g_hash_table_contains (ids, "Frame3" TAG));
}

static void test_create (void) {
  g_autoptr (DioDocument) document = dio_document_new ();
  dio_document_seed_ids (document, "");
  DioObject *entity = dio_edit_create (document, "nap::Entity", "A", NULL, NULL);
  g_assert_true (dio_document_get_object (document, 0) == entity);
  g_assert_nonnull (dio_edit_add_component (entity, "test::Follower", "AProbe", NULL));
  assert_text (test_get (document, "A", "Components/0/mID"), "'AProbe2" TAG "'");
  g_assert_null (dio_edit_create (document, "test::Probe", "P", NULL, NULL));
  g_assert_null (dio_edit_add_component (entity, "test::Thing", "T", NULL));
  g_assert_null (dio_edit_create (document, "no::Such", "N", NULL, NULL));
  guint n_types = 0;
  const DioType *const *types = dio_types_list (&n_types);
  g_assert_true (dio_edit_add_child (test_find (document, "Scene"), entity, 0, NULL));
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  for (guint i = 0; i < n_types; i++) {
    if (types[i]->flags != 0)
      continue;
    g_autoptr (GError) error = NULL;
    if (types[i]->role == DIO_ROLE_COMPONENT)
      dio_edit_add_component (entity, types[i]->name, NULL, &error);
    else
      dio_edit_create (document, types[i]->name, NULL, NULL, &error);
    g_assert_no_error (error);
  }
  dio_scene_step (scene, 0.1);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/restructure/rename-goes-by-structure", test_rename_goes_by_structure);
  g_test_add_func ("/restructure/insert-renumbers", test_insert_renumbers);
  g_test_add_func ("/restructure/second-instance-mends-bare-links",
                   test_second_instance_mends_bare_links);
  g_test_add_func ("/restructure/loops-are-named", test_loops_are_named);
  g_test_add_func ("/restructure/move-inside-a-template", test_move_inside_a_template);
  g_test_add_func ("/restructure/move-out-of-a-shared-template",
                   test_move_out_of_a_shared_template);
  g_test_add_func ("/restructure/applied-link-works-everywhere",
                   test_applied_link_works_everywhere);
  g_test_add_func ("/restructure/components-without-ids", test_components_without_ids);
  g_test_add_func ("/restructure/move-several", test_move_several);
  g_test_add_func ("/restructure/poses-of-many-instances", test_poses_of_many_instances);
  g_test_add_func ("/restructure/poses-that-cannot-be-kept", test_poses_that_cannot_be_kept);
  g_test_add_func ("/restructure/absolute-path-spares-overrides",
                   test_absolute_path_spares_overrides);
  g_test_add_func ("/restructure/too-many-overrides-are-refused",
                   test_too_many_overrides_are_refused);
  g_test_add_func ("/restructure/delete", test_delete);
  g_test_add_func ("/restructure/remove-with-replacement", test_remove_with_replacement);
  g_test_add_func ("/restructure/uses-and-repairs", test_uses_and_repairs);
  g_test_add_func ("/restructure/link-spelling", test_link_spelling);
  g_test_add_func ("/restructure/duplicate", test_duplicate);
  g_test_add_func ("/restructure/make-unique", test_make_unique);
  g_test_add_func ("/restructure/make-template", test_make_template);
  g_test_add_func ("/restructure/move-component", test_move_component);
  g_test_add_func ("/restructure/set-children", test_set_children);
  g_test_add_func ("/restructure/paste-into-another-document", test_paste_into_another_document);
  g_test_add_func ("/restructure/create", test_create);
  g_test_add_func ("/restructure/generated-ids", test_generated_ids);
  return g_test_run ();
}
