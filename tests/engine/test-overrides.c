/* Making, spelling, reverting and applying overrides, and what is inferred about unknown types. */
#include "fixtures.h"
#include "support.h"

#define WHEEL "/Bike:0/Frame/Wheel:0"

static gboolean try_set (DioDocument *document, const char *path, const char *id, DioScope scope,
                         const char *property, const char *json, GError **error) {
  g_autoptr (DioPlace) place = path != NULL ? test_place (document, path) : NULL;
  g_autoptr (DioValue) value = test_parse (json);
  return dio_edit_set (&(DioSubject){ test_find (document, id), place, scope }, property, value,
                       error);
}

static void set (DioDocument *document, const char *path, const char *id, const char *property,
                 const char *json) {
  g_autoptr (GError) error = NULL;
  try_set (document, path, id, DIO_SCOPE_AUTO, property, json, &error);
  g_assert_no_error (error);
}

/* "PATH=KIND" for each override in the first scene entry. */
static char *list_first_entry (DioDocument *document) {
  GString *out = g_string_new (NULL);
  g_autoptr (GPtrArray) overrides = dio_document_list_overrides (document);
  for (guint i = 0; i < overrides->len; i++) {
    const DioOverride *override = overrides->pdata[i];
    if (override->holder == dio_object_get_embedded (test_find (document, "Scene"), 0))
      g_string_append_printf (out, "%s%s=%s", out->len > 0 ? " " : "", override->property,
                              dio_object_get_type_name (override->value_object));
  }
  g_string_replace (out, "InstancePropertyValue", "", 0);
  g_string_replace (out, "nap::", "", 0);
  return g_string_free (out, FALSE);
}

static void test_spelling (void) {
  const char *const cases[][4] = {
    { "WheelXf", "Properties/Translate/y", "2.0", "Properties/Translate/y=Float" },
    { "WheelXf", "Properties/Scale", "{'x': 1.0, 'y': 2.0, 'z': 3.0}", "Properties/Scale=Vec3" },
    { "WheelProbe", "Count", "3", "Count=Int32" },
    { "WheelProbe", "Fail", "false", "Fail=Bool" },
    { "WheelProbe", "Color", "{'Values': [1.0, 0.0, 0.5]}",
      "Color/Values/0=Float Color/Values/1=Float Color/Values/2=Float" },
    { "WheelProbe", "Numbers/1", "5.0", "Numbers/1=Float" },
    { "WheelProbe", "Thing", "'Wood'", "Thing=Pointer" },
    { "WheelProbe", "Target", "'./WheelProbe'", "Target=ComponentPtr" },
    { "WheelProbe", "Target", "''", "Target=dio::" },
    { "WheelProbe", "Mode", "'Fast'", "Mode=dio::" },
    { "WheelProbe", "Numbers", "[3.0]", "Numbers=dio::" },
    { "WheelProbe", "Entity", "'..'", "Entity=dio::" },
    { "WheelProbe", "Part/Size", "4.0", "Part/Size=dio::" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (DioDocument) document = test_read (GARAGE);
    g_autofree char *original = test_get_text (document);
    g_autofree char *component = g_strconcat (WHEEL "/", cases[i][0], NULL),
                    *other = g_strconcat ("/Bike:1/Frame/Wheel:0/", cases[i][0], NULL);
    g_autofree char *untouched = test_get (document, other, "");
    g_assert_true (
        try_set (document, WHEEL, cases[i][0], DIO_SCOPE_INSTANCE, cases[i][1], cases[i][2], NULL));
    assert_text (list_first_entry (document), cases[i][3]);
    assert_text (test_get (document, component, cases[i][1]), cases[i][2]);
    assert_text (test_get (document, other, ""), untouched);
    g_autoptr (DioScene) scene = dio_scene_load (document, NULL, NULL, NULL);
    g_assert_nonnull (scene);
    g_autoptr (GPtrArray) for_nap = dio_document_list_nap_problems (document);
    g_autofree char *reports = test_format_problems (for_nap, document);
    g_assert_cmpint (strstr (reports, "no kind of override") != NULL, ==,
                     strstr (cases[i][3], "dio::") != NULL);
    g_autoptr (DioPlace) place = test_place (document, WHEEL);
    g_assert_true (dio_edit_revert (place, test_find (document, cases[i][0]), cases[i][1], NULL));
    assert_text (test_get_text (document), original);
  }
}

static void test_rule (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  set (document, "/Watcher", "Eye", "Value", "1");
  assert_text (test_get (document, "Eye", "Value"), "1.0");
  try_set (document, "/Watcher", "Eye", DIO_SCOPE_INSTANCE, "Value", "2", NULL);
  set (document, "/Watcher", "Eye", "Value", "3");
  assert_text (test_get (document, "Eye", "Value"), "1.0");
  assert_text (test_get (document, "/Watcher/Eye", "Value"), "3.0");
  set (document, WHEEL, "WheelXf", "Properties/Scale", "{'x': 1, 'y': 5, 'z': 1}");
  assert_text (list_first_entry (document), "Properties/Scale/y=Float");
}

static void test_recorded_intent (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  set (document, NULL, "WheelProbe", "Value", "7");
  set (document, NULL, "WheelProbe", "Value", "8");
  assert_text (test_get (document, "/Bike:1/Frame/Wheel:1/WheelProbe", "Value"), "7.0");
  assert_text (test_get (document, WHEEL "/WheelProbe", "Value"), "8.0");
}

static void test_wrong_values_are_refused (void) {
  const char *const cases[][3] = { { "Value", "'x'", "expected a number" },
                                   { "Count", "1.5", "whole number" },
                                   { "Count", "11", "outside the range" },
                                   { "Mode", "'Warp'", "not one of: Slow, Fast" },
                                   { "Valeu", "1", "has no property" },
                                   { "Numbers/2", "1", "has no property" },
                                   { "Value", "1e999", "infinite" },
                                   { "Value", "1e39", "outside the range" },
                                   { "Value", "null", "null" },
                                   { "Part", "{'Type': 'nap::Entity', 'mID': 'N'}",
                                     "expected a test::Thing" } };
  g_autoptr (DioDocument) document = test_read (GARAGE);
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_assert_false (try_set (document, i % 2 == 0 ? WHEEL : NULL, "WheelProbe", DIO_SCOPE_AUTO,
                             cases[i / 2][0], cases[i / 2][1], &error));
    assert_contains (g_strdup (error->message), cases[i / 2][2]);
  }
  g_autoptr (GError) error = NULL;
  g_assert_false (try_set (document, NULL, "WheelProbe", DIO_SCOPE_AUTO, "Part",
                           "{'Type': 'test::Thing', 'mID': 'Wood'}", &error));
  assert_text (g_strdup (error->message), "the ID “Wood” is taken");
  g_assert_false (dio_document_is_modified (document));
}

static void test_revert (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (DioPlace) place = test_place (document, WHEEL);
  DioObject *transform = test_find (document, "WheelXf");
  try_set (document, WHEEL, "WheelXf", DIO_SCOPE_INSTANCE, "Properties/Translate",
           "{'x': 4, 'y': 5, 'z': 6}", NULL);
  set (document, WHEEL, "WheelProbe", "Value", "1");
  g_assert_true (dio_edit_revert (place, transform, "Properties/Translate/x", NULL));
  assert_text (test_get (document, WHEEL "/WheelXf", "Properties/Translate"),
               "{'x': -1.0, 'y': 5.0, 'z': 6.0}");
  g_assert_true (dio_edit_revert (place, NULL, "", NULL));
  assert_text (list_first_entry (document), "");
  g_autoptr (GError) error = NULL;
  g_assert_false (dio_edit_revert (place, transform, "", &error));
  assert_contains (g_strdup (error->message), "“Frame” gives this value to all its 2 instances");
}

static void test_revert_wakes_no_ignored_set (void) {
  g_autoptr (DioDocument) document = test_read (ENTITY ("A", PROBE ("P", ""), "") SCENE (
      ENTRY_WITH ("A", OVERRIDE ("./P", "Value", "Float", "v1",
                                 "1") "," OVERRIDE ("./P", "Count", "Int32", "v2", "2"))));
  g_autoptr (DioPlace) place = test_place (document, "/A");
  g_assert_true (dio_edit_revert (place, test_find (document, "P"), "Value", NULL));
  assert_text (test_get (document, "/A/P", "Count"), "0");
}

static void test_apply (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (DioPlace) place = test_place (document, "/Bike:1/Frame/Wheel:1");
  DioObject *probe = test_find (document, "WheelProbe");
  g_assert_true (dio_edit_apply (place, probe, "Value", test_find (document, "Bike"), NULL));
  assert_text (test_get (document, "/Bike:0/Frame/Wheel:1/WheelProbe", "Value"), "7.0");
  assert_text (test_get (document, WHEEL "/WheelProbe", "Value"), "0.0");
  assert_text (test_get (document, "Bike", "InstanceProperties/0/TargetComponent"),
               "'./Frame:0/Wheel:1/WheelProbe'");
  g_assert_true (dio_edit_apply (place, probe, "Value", NULL, NULL));
  assert_text (test_get (document, WHEEL "/WheelProbe", "Value"), "7.0");
  g_autoptr (GPtrArray) left = dio_place_list_overrides (place, probe);
  g_assert_cmpuint (left->len, ==, 0);
  g_assert_false (dio_edit_apply (place, probe, "Value", NULL, NULL));
}

static void test_override_follows_its_item (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  const DioSubject template = { test_find (document, "WheelProbe") };
  set (document, WHEEL, "WheelProbe", "Numbers/1", "9");
  g_assert_true (dio_edit_insert_item (&template, "Numbers", 0, NULL, NULL));
  assert_text (test_get (document, WHEEL "/WheelProbe", "Numbers"), "[0.0, 1.0, 9.0]");
  g_assert_true (dio_edit_move_item (&template, "Numbers", 2, 0, NULL));
  assert_text (test_get (document, WHEEL "/WheelProbe", "Numbers"), "[9.0, 0.0, 1.0]");
  g_assert_true (dio_edit_remove_item (&template, "Numbers", 0, NULL));
  assert_text (test_get (document, WHEEL "/WheelProbe", "Numbers"), "[0.0, 1.0]");
  assert_contains (test_list_problems (document),
                   "warning: Scene, dio::RemovedInstanceProperties/0: the target of the override");
}

static void test_orphans (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (GPtrArray) places = test_places (document, "/Bike:1/Frame/Wheel:1");
  g_assert_true (dio_edit_remove (places, NULL, NULL));
  g_assert_true (dio_edit_add_child (test_find (document, "Frame"), test_find (document, "Wheel"),
                                     DIO_END, NULL));
  assert_text (test_get (document, "/Bike:1/Frame/Wheel:1/WheelProbe", "Value"), "0.0");
  assert_text (test_follow (document, "/Bike:1/Frame/FrameProbe", "Entity"), "?");
  g_autoptr (DioPlace) place = test_place (document, WHEEL);
  g_assert_false (dio_edit_retarget_override (test_find (document, "Seven"), place,
                                              test_find (document, "WheelXf"), NULL));
  g_assert_true (dio_edit_retarget_override (test_find (document, "Seven"), place,
                                             test_find (document, "WheelProbe"), NULL));
  assert_text (test_get (document, WHEEL "/WheelProbe", "Value"), "7.0");
  g_assert_true (dio_edit_remove_override (test_find (document, "Front"), NULL));
  g_autofree char *text = test_get_text (document);
  g_assert_null (strstr (text, "dio::RemovedInstanceProperties"));
}

static void test_fields (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (DioPlace) place = test_place (document, WHEEL);
  g_autoptr (DioField) fields = dio_field_new (test_find (document, "WheelXf"), place);
  const DioField *x = dio_field_find (fields, "Properties/Translate/x");
  g_assert_true (x->overridden_by == test_find (document, "Frame"));
  g_assert_cmpfloat (dio_value_get_number (x->value), ==, -1);
  g_assert_cmpfloat (dio_value_get_number (x->template_value), ==, 0);
  g_assert_true (dio_field_find (fields, "Properties/Translate")->overridden);
  g_assert_false (dio_field_find (fields, "Properties/Translate/y")->overridden);
}

#define FOREIGN                                                                                    \
  THING ("Steel", "")                                                                              \
  "{'Type': 'app::Note', 'mID': 'N1', 'Word': 'Steel'}, {'Type': 'app::Note', 'mID': 'N2', "       \
  "'Word': 'a'}, {'Type': 'app::Note', 'mID': 'N3', 'Word': 'b'}," ENTITY (                        \
      "A",                                                                                         \
      PROBE ("P", "") ", {'Type': 'app::Gadget', 'mID': 'G', 'Name': 'Steel', 'BlendMode': "       \
                      "'Steel', 'Stuff': 'Steel', "                                                \
                      "'Peer': './P', 'Who': '../A:0', 'Shader': './a.frag', "                     \
                      "'Level': 1, 'Gain': 0.5, 'At': {'x': 1.0, 'y': 2.0}, 'Tint': {'Values': "   \
                      "[1, 2, 3]}}",                                                               \
      "") SCENE (ENTRY ("A") "," ENTRY ("A"))

static DioKind get_kind (DioDocument *document, const char *id, const char *property) {
  g_autoptr (DioField) fields = dio_field_new (test_find (document, id), NULL);
  return dio_field_find (fields, property)->kind;
}

static void test_inference (void) {
  g_autoptr (DioDocument) document = test_read (FOREIGN);
  const struct {
    const char *property;
    DioKind kind;
  } cases[] = { { "Name", DIO_KIND_STRING },    { "Stuff", DIO_KIND_RESOURCE },
                { "Peer", DIO_KIND_COMPONENT }, { "Who", DIO_KIND_ENTITY },
                { "Shader", DIO_KIND_STRING },  { "Level", DIO_KIND_INT },
                { "Gain", DIO_KIND_FLOAT },     { "At", DIO_KIND_VECTOR },
                { "Tint", DIO_KIND_COLOR } };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpint (get_kind (document, "G", cases[i].property), ==, cases[i].kind);
  g_assert_true (dio_edit_rename (test_find (document, "Steel"), "Iron", NULL));
  assert_text (test_get (document, "G", "Stuff"), "'Iron'");
  assert_text (test_get (document, "G", "Name"), "'Steel'");
  assert_text (test_get (document, "G", "BlendMode"), "'Steel'");
  assert_text (test_get (document, "N1", "Word"), "'Steel'");
  set (document, "/A:0", "G", "Gain", "2");
  set (document, "/A:0", "G", "Level", "2");
  assert_text (list_first_entry (document), "Gain=Float Level=Int32");
  g_autoptr (GPtrArray) for_nap = dio_document_list_nap_problems (document);
  assert_contains (test_format_problems (for_nap, document), "“Gain” is guessed from the JSON");
}

static void test_corrections (void) {
  g_autoptr (DioDocument) document = test_read (FOREIGN);
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  g_assert_true (
      dio_object_correct_kind (test_find (document, "G"), "Peer", DIO_KIND_STRING, NULL));
  g_autoptr (GArray) links =
      dio_instance_list_links (scene, dio_scene_find_component (scene, "/A:0/G", NULL));
  g_assert_cmpuint (links->len, ==, 2);
  g_autofree char *path = g_build_filename (test_get_folder (), "scene.json", NULL);
  g_assert_true (dio_document_save (document, path, NULL));
  g_assert_true (
      dio_object_correct_kind (test_find (document, "G"), "Level", DIO_KIND_FLOAT, NULL));
  g_assert_true (
      dio_object_correct_kind (test_find (document, "N2"), "Word", DIO_KIND_RESOURCE, NULL));
  g_assert_false (dio_document_is_modified (document));

  g_autoptr (DioDocument) again = dio_document_open (path, NULL);
  g_assert_cmpint (get_kind (again, "G", "Peer"), ==, DIO_KIND_STRING);
  g_assert_cmpint (get_kind (again, "N1", "Word"), ==, DIO_KIND_RESOURCE);
  set (again, "/A:0", "G", "Level", "2");
  assert_text (list_first_entry (again), "Level=Float");
  g_assert_true (dio_object_correct_kind (test_find (again, "G"), "Peer", DIO_KIND_ANY, NULL));
  g_assert_cmpint (get_kind (again, "G", "Peer"), ==, DIO_KIND_COMPONENT);

  g_autofree char *kinds = g_build_filename (test_get_folder (), "diorama-types.json", NULL);
  g_file_set_contents (kinds, "{oops", -1, NULL);
  g_autoptr (DioDocument) troubled = dio_document_open (path, NULL);
  assert_contains (test_list_problems (troubled), "warning: diorama-types.json is not used");
  g_assert_false (
      dio_object_correct_kind (test_find (troubled, "G"), "Peer", DIO_KIND_STRING, NULL));
}

static void test_emptied_members_keep_their_kind (void) {
  g_autoptr (DioDocument) document = test_read (THING (
      "Steel",
      "'Size': 1.0") "{'Type': 'my::Kit', 'mID': 'K', 'Linked': 'Steel', 'Set': 'Steel', 'Many': "
                     "['Steel'], 'Word': 'a', "
                     "'Part': {'Type': 'test::Thing', 'mID': 'P'}, 'Gone': {'Type': 'test::Thing', "
                     "'mID': 'Q'}, 'Parts': [{'Type': 'test::Thing', 'mID': 'R'}]}");
  g_autofree char *folder = g_build_filename (test_get_folder (), "emptied", NULL);
  g_autofree char *path = g_build_filename (folder, "scene.json", NULL);
  g_autofree char *kinds = g_build_filename (folder, "diorama-types.json", NULL);
  g_mkdir_with_parents (folder, 0700);
  g_assert_true (dio_document_save (document, path, NULL));
  const DioSubject kit = { test_find (document, "K") };
  g_autoptr (DioValue) nothing = dio_value_new_string ("");
  g_assert_true (dio_edit_link (&kit, "Linked", NULL, NULL, NULL));
  g_assert_true (dio_edit_set (&kit, "Set", nothing, NULL));
  g_assert_true (dio_edit_set (&kit, "Word", nothing, NULL));
  g_assert_true (dio_edit_remove_item (&kit, "Many", 0, NULL));
  g_assert_true (dio_edit_remove_item (&kit, "Parts", 0, NULL));
  g_assert_true (dio_edit_embed (&kit, "Part", NULL, NULL));
  g_assert_true (dio_edit_delete (test_find (document, "Q"), NULL, NULL));
  g_assert_false (g_file_test (kinds, G_FILE_TEST_EXISTS));
  g_assert_true (dio_document_save (document, NULL, NULL));

  g_autoptr (DioDocument) again = dio_document_open (path, NULL);
  DioDocument *const both[] = { document, again };
  for (guint i = 0; i < G_N_ELEMENTS (both); i++) {
    for (const char *const *member = DIO_NAMES ("Linked", "Set", "Many"); *member != NULL; member++)
      g_assert_cmpint (get_kind (both[i], "K", *member), ==, DIO_KIND_RESOURCE);
    for (const char *const *member = DIO_NAMES ("Part", "Gone", "Parts"); *member != NULL; member++)
      g_assert_cmpint (get_kind (both[i], "K", *member), ==, DIO_KIND_EMBEDDED);
    g_assert_cmpint (get_kind (both[i], "K", "Word"), ==, DIO_KIND_STRING);
  }
  g_assert_true (dio_object_correct_kind (test_find (again, "K"), "Many", DIO_KIND_BOOL, NULL));
  g_assert_true (
      dio_edit_insert_item (&(DioSubject){ test_find (again, "K") }, "Many", 0, NULL, NULL));
  assert_text (test_get (again, "K", "Many/0"), "false");
}

/* Past a few, a holder's sets are found through an index. */
static void test_many_sets_on_one_holder (void) {
  g_autoptr (GString) objects =
      g_string_new (ENTITY ("Leaf", PROBE ("P", "'Value': -1.0"), "")
                        ENTITY ("Odd", PROBE ("Q", "'Value': -1.0"),
                                "") "{'Type': 'nap::Entity', 'mID': 'Tree', 'Children': ['Odd'");
  for (guint i = 0; i < 50; i++)
    g_string_append (objects, ", 'Leaf'");
  g_string_append (objects, "], 'InstanceProperties': [");
  for (guint i = 0; i < 49; i++)
    g_string_append_printf (
        objects, OVERRIDE ("./Leaf:%02u/P", "Value", "Float", "V%u", "%u.0") ",", i, i, i);
  g_string_append (objects,
                   OVERRIDE ("./Odd/Q", "Value", "Float", "W", "0.5") "]}," SCENE (ENTRY ("Tree")));
  g_autoptr (DioDocument) document = test_read (objects->str);
  assert_text (test_get (document, "/Tree/Odd/Q", "Value"), "0.5");
  assert_text (test_get (document, "/Tree/Leaf:0/P", "Value"), "0.0");
  assert_text (test_get (document, "/Tree/Leaf:10/P", "Value"), "10.0");
  assert_text (test_get (document, "/Tree/Leaf:49/P", "Value"), "-1.0");
  g_assert_true (
      dio_edit_add_child (test_find (document, "Tree"), test_find (document, "Leaf"), 0, NULL));
  assert_text (test_get (document, "/Tree/Leaf:0/P", "Value"), "-1.0");
  assert_text (test_get (document, "/Tree/Leaf:49/P", "Value"), "48.0");
  g_assert_true (dio_edit_delete (test_find (document, "Leaf"), NULL, NULL));
  assert_text (test_get (document, "Tree", "Children"), "['Odd']");
  assert_text (test_get (document, "/Tree/Odd/Q", "Value"), "0.5");
  assert_text (test_get (document, "Tree", "dio::RemovedInstanceProperties/48/TargetComponent"),
               "'./Leaf:49/P'");
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/overrides/spelling", test_spelling);
  g_test_add_func ("/overrides/rule", test_rule);
  g_test_add_func ("/overrides/recorded-intent", test_recorded_intent);
  g_test_add_func ("/overrides/wrong-values-are-refused", test_wrong_values_are_refused);
  g_test_add_func ("/overrides/revert", test_revert);
  g_test_add_func ("/overrides/revert-wakes-no-ignored-set", test_revert_wakes_no_ignored_set);
  g_test_add_func ("/overrides/apply", test_apply);
  g_test_add_func ("/overrides/follows-its-item", test_override_follows_its_item);
  g_test_add_func ("/overrides/orphans", test_orphans);
  g_test_add_func ("/overrides/fields", test_fields);
  g_test_add_func ("/unknown-types/inference", test_inference);
  g_test_add_func ("/unknown-types/corrections", test_corrections);
  g_test_add_func ("/unknown-types/emptied-members-keep-their-kind",
                   test_emptied_members_keep_their_kind);
  g_test_add_func ("/overrides/many-sets-on-one-holder", test_many_sets_on_one_holder);
  return g_test_run ();
}
