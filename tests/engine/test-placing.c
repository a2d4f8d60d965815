/* Where changes are kept, the levels of an instance, and placing and using templates again. */
#include "edits/edits-internal.h"
#include "edits/levels-internal.h"
#include "edits/nap-internal.h"
#include "edits/placing-internal.h"
#include "fixtures.h"
#include "support.h"

/* clang-format off */
#define PARTS \
  ENTITY ("Wheel", TRANSFORM ("WheelXf", "'Translate': {'y': 0.5}") "," PROBE ("WheelProbe", "'Numbers': [1.0, 2.0]"), "") \
  ENTITY ("Frame", TRANSFORM ("FrameXf", ""), "'Wheel', 'Wheel'") \
  ENTITY ("Bike", TRANSFORM ("BikeXf", ""), "'Frame'")
#define ONE_BIKE PARTS SCENE (ENTRY ("Bike"))
#define TWO_BIKES PARTS SCENE (ENTRY ("Bike") "," ENTRY ("Bike"))
#define SPAWNER(template) \
  ENTITY ("Gate", "{'Type': 'dio::SpawnerComponent', 'mID': 'Spawner', 'Template': '" template "'}", "")
#define VARIANT(id, base) "{'Type': 'dio::Variant', 'mID': '" id "', 'Base': '" base "'},"
/* clang-format on */

#define X "Properties/Translate/x"

/* As the window opens a file for Diorama. */
static DioDocument *open_in_window (const char *objects) {
  DioDocument *document = test_read (objects);
  dio_edit_set_marker (document, TRUE);
  dio_document_keep_changes_inside (document);
  return document;
}

static void set (DioDocument *document, const char *path, const char *id, const char *property,
                 const char *json) {
  g_autoptr (DioPlace) place = path != NULL ? test_place (document, path) : NULL;
  g_autoptr (DioValue) value = test_parse (json);
  g_autoptr (GError) error = NULL;
  dio_edit_set (&(DioSubject){ test_find (document, id), place }, property, value, &error);
  g_assert_no_error (error);
}

static void move_to (DioDocument *document, const char *path, DioScope scope, float x) {
  g_autoptr (DioPlace) place = test_place (document, path);
  const DioTransformNumbers before = dio_place_read_transform (place);
  DioTransformNumbers after = before;
  after.translate[0] = x;
  g_assert_true (dio_edit_place (place, scope, &before, &after, NULL));
}

/* "HOLDER:PROPERTY" for each override; an entry has no name. */
static char *list_holders (DioDocument *document) {
  GString *out = g_string_new (NULL);
  g_autoptr (GPtrArray) overrides = dio_document_list_overrides (document);
  for (guint i = 0; i < overrides->len; i++) {
    const DioOverride *override = overrides->pdata[i];
    g_string_append_printf (out, "%s%s:%s", i > 0 ? " " : "", dio_object_get_id (override->holder),
                            override->property);
  }
  g_string_replace (out, "Properties/", "", 0);
  return g_string_free (out, FALSE);
}

static void test_keeper (void) {
  const char *const cases[][3] = {
    { ONE_BIKE, "/Bike/Frame/Wheel:1", "Frame:Translate/x" },
    { ONE_BIKE, "/Bike/Frame", "" },
    { TWO_BIKES, "/Bike:1/Frame/Wheel:1", ":Translate/x" },
    { ENTITY ("Spare", "", "'Frame'") ONE_BIKE, "/Bike/Frame/Wheel:1", "Bike:Translate/x" },
    { SPAWNER ("Frame") ONE_BIKE, "/Bike/Frame/Wheel:1", "Bike:Translate/x" },
    { VARIANT ("Racer", "Bike") ONE_BIKE, "/Bike/Frame/Wheel:1", ":Translate/x" },
    { VARIANT ("Light", "Frame") ONE_BIKE, "/Bike/Frame", "Bike:Translate/x" },
    { VARIANT ("Racer", "Bike") PARTS SCENE (ENTRY ("Racer") "," ENTRY ("Bike")),
      "/Racer/Frame/Wheel:1", "Racer:Translate/x" },
    { SPAWNER ("Bike") ONE_BIKE, "/Bike/Frame", ":Translate/x" },
    { ONE_BIKE ", {'Type': 'nap::Scene', 'mID': 'Other', 'Entities': [" ENTRY ("Frame") "]}",
      "/Bike/Frame", "Bike:Translate/x" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (DioDocument) document = open_in_window (cases[i][0]);
    set (document, cases[i][1], strstr (cases[i][1], "Wheel") ? "WheelXf" : "FrameXf", X, "2");
    assert_text (list_holders (document), cases[i][2]);
  }
}

static void test_others_keep_on_the_entry (void) {
  for (guint in_window = 0; in_window < 2; in_window++) {
    g_autoptr (DioDocument) document = test_read (ONE_BIKE);
    if (in_window)
      dio_document_keep_changes_inside (document);
    else
      dio_edit_set_marker (document, TRUE);
    set (document, "/Bike/Frame/Wheel:1", "WheelXf", X, "2");
    assert_text (list_holders (document), ":Translate/x");
  }
}

static void test_stored_override_moves_in (void) {
  g_autoptr (DioDocument) document = open_in_window (
      PARTS SCENE (ENTRY_WITH ("Bike", OVERRIDE ("./Frame/Wheel:1/WheelXf", "Properties/Translate",
                                                 "Vec3", "v", "{'x': 1.0, 'y': 2.0, 'z': 3.0}"))));
  set (document, "/Bike/Frame/Wheel:1", "WheelXf", X, "5");
  assert_text (list_holders (document), "Frame:Translate");
  assert_text (test_get (document, "/Bike/Frame/Wheel:1/WheelXf", "Properties/Translate"),
               "{'x': 5.0, 'y': 2.0, 'z': 3.0}");
}

static void test_placement (void) {
  g_autoptr (DioDocument) document = open_in_window (ONE_BIKE);
  move_to (document, "/Bike", DIO_SCOPE_AUTO, 8);
  move_to (document, "/Bike/Frame/Wheel:1", DIO_SCOPE_AUTO, 1);
  assert_text (test_get (document, "BikeXf", X), "8.0");
  assert_text (list_holders (document), "Frame:Translate");
  set (document, NULL, "WheelXf", "Properties/Translate/y", "4");
  assert_text (test_get (document, "/Bike/Frame/Wheel:0/WheelXf", "Properties/Translate/y"), "4.0");
  assert_text (test_get (document, "/Bike/Frame/Wheel:1/WheelXf", "Properties/Translate/y"), "0.5");
  move_to (document, "/Bike", DIO_SCOPE_INSTANCE, 9);
  assert_text (list_holders (document), "Frame:Translate :Translate");
}

static void test_new_instance_is_placed_where_it_stands (void) {
  g_autoptr (DioDocument) document = open_in_window (TWO_BIKES);
  g_autoptr (DioPlace) place = test_place (document, "/Bike:1");
  DioTransformNumbers numbers = dio_place_read_transform (place);
  g_assert_true (dio_edit_place (place, DIO_SCOPE_AUTO, &numbers, &numbers, NULL));
  assert_text (list_holders (document), "");
  numbers.uniform_scale = 2;
  g_assert_true (dio_edit_place (place, DIO_SCOPE_AUTO, NULL, &numbers, NULL));
  assert_text (list_holders (document), ":Translate :UniformScale");
  numbers.rotate[1] = G_MAXFLOAT * numbers.uniform_scale;
  g_assert_false (dio_edit_place (place, DIO_SCOPE_AUTO, NULL, &numbers, NULL));
}

static void test_model_is_placed (void) {
  g_autoptr (DioDocument) document =
      test_read ("{'Type': 'dio::ModelMesh', 'mID': 'Mesh'}," ENTITY (
          "Body", "{'Type': 'nap::RenderableMeshComponent', 'mID': 'Shown', 'Mesh': 'Mesh'}", "")
                     ENTITY ("Car", TRANSFORM ("CarXf", ""), "'Body'") SCENE (ENTRY ("Car")));
  move_to (document, "/Car", DIO_SCOPE_AUTO, 8);
  assert_text (test_get (document, "CarXf", X), "0.0");
  assert_text (test_get (document, "/Car/CarXf", X), "8.0");
}

static void move (DioDocument *document, const char *paths, const char *parent_path) {
  g_autoptr (GPtrArray) places = test_places (document, paths);
  g_autoptr (DioPlace) parent = test_place (document, parent_path);
  g_autoptr (GPtrArray) moved = dio_edit_move (places, parent, DIO_END, NULL);
  g_assert_nonnull (moved);
}

static void test_moved_overrides_come_inside (void) {
  g_autoptr (DioDocument) document =
      open_in_window (PARTS SCENE (ENTRY ("Bike") "," ENTRY ("Wheel")));
  move_to (document, "/Wheel", DIO_SCOPE_AUTO, 3);
  set (document, "/Wheel", "WheelProbe", "Value", "7");
  move (document, "/Wheel", "/Bike");
  assert_text (list_holders (document), "Bike:Translate Bike:Value");
  assert_text (test_get (document, "/Bike/Wheel/WheelXf", X), "3.0");
}

static void test_pivot (void) {
  for (guint in_window = 0; in_window < 2; in_window++) {
    const char *objects =
        PARTS ENTITY ("Post", TRANSFORM ("PostXf", "'Translate': {'x': 10.0, 'y': 2.0}"), "")
            SCENE (ENTRY ("Wheel") "," ENTRY ("Post"));
    g_autoptr (DioDocument) document = in_window ? open_in_window (objects) : test_read (objects);
    move_to (document, "/Wheel", DIO_SCOPE_AUTO, 6);
    g_autofree char *before = test_get_text (document);
    g_autoptr (GPtrArray) places = test_places (document, "/Wheel /Post");
    g_autoptr (DioPlace) place = dio_edit_make_placed_template (places, "Stand", NULL);
    assert_text (test_get (document, "StandTransform", "Properties/Translate"),
                 "{'x': 0.0, 'y': 0.0, 'z': 0.0}");
    assert_text (test_get (document, "/Stand/StandTransform", "Properties/Translate"),
                 "{'x': 8.0, 'y': 0.5, 'z': 0.0}");
    assert_text (test_get (document, "/Stand/Wheel/WheelXf", "Properties/Translate"),
                 "{'x': -2.0, 'y': 0.0, 'z': 0.0}");
    assert_text (test_get (document, "PostXf", "Properties/Translate"),
                 "{'x': 2.0, 'y': 1.5, 'z': 0.0}");
    assert_text (list_holders (document), ":Translate Stand:Translate");
    dio_document_undo (document);
    assert_text (test_get_text (document), before);
  }
}

static void test_pivot_in_shared_parent (void) {
  g_autoptr (DioDocument) document = open_in_window (GARAGE);
  g_autoptr (GPtrArray) places = test_places (document, "/Bike:0/Frame/Wheel:1");
  g_autoptr (DioPlace) place = dio_edit_make_placed_template (places, "Fork", NULL);
  assert_text (test_get (document, "ForkTransform", X), "0.0");
  assert_text (test_get (document, "/Bike:1/Frame/Fork/ForkTransform", X), "1.0");
  assert_text (test_get (document, "/Bike:1/Frame/Fork/Wheel/WheelXf", X), "0.0");
  assert_loads (document);
}

static DioOrigin find_origin (DioDocument *document, const char *path, const char *property) {
  g_autoptr (DioPlace) place = test_place (document, path);
  return dio_place_find_origin (place, NULL, property);
}

static void test_origins (void) {
  g_autoptr (DioDocument) document = open_in_window (GARAGE);
  const char *wheel = "/Bike:1/Frame/Wheel:1";
  g_assert_cmpint (find_origin (document, "/Bike:1", ""), ==, DIO_ORIGIN_TEMPLATE);
  g_assert_cmpint (find_origin (document, wheel, X), ==, DIO_ORIGIN_INHERITED);
  g_assert_cmpint (find_origin (document, wheel, ""), ==, DIO_ORIGIN_OWN);
  move_to (document, wheel, DIO_SCOPE_AUTO, 4);
  g_assert_cmpint (find_origin (document, wheel, X), ==, DIO_ORIGIN_PLACEMENT);
  g_autoptr (DioPlace) place = test_place (document, wheel);
  g_assert_true (dio_edit_revert_instance (place, NULL, NULL));
  assert_text (list_holders (document), "Frame:Translate/x Frame:Translate/x :Translate");
}

/* Down to the template, each revert gives what was foretold. */
static void test_preview_of_revert (void) {
  g_autoptr (DioDocument) document = open_in_window (GARAGE);
  g_autoptr (DioPlace) place = test_place (document, "/Bike:1/Frame/Wheel:1");
  DioObject *transform = test_find (document, "WheelXf");
  set (document, "/Bike:1/Frame/Wheel:1", "WheelXf", X, "5");
  for (int expected = 1; expected >= 0; expected--) {
    g_auto (DioReversal) reversal = dio_place_preview_revert (place, transform, X);
    g_assert_cmpfloat (dio_value_get_number (reversal.value), ==, expected);
    g_assert_true (reversal.source == (expected == 1 ? test_find (document, "Frame") : NULL));
    g_assert_true (dio_edit_revert_shared (place, transform, X, NULL));
    g_assert_cmpfloat (dio_place_read_transform (place).translate[0], ==, expected);
  }
  g_assert_null (dio_place_preview_revert (place, transform, X).holder);
}

static char *list_targets (DioDocument *document, const DioPlace *place, const char *property) {
  g_autoptr (GPtrArray) targets = dio_place_list_apply_targets (place, NULL, property);
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < targets->len; i++)
    g_string_append_printf (out, "%s%s", i > 0 ? " " : "", dio_object_get_id (targets->pdata[i]));
  return g_string_free (out, FALSE);
}

static void test_apply_to_each_level (void) {
  g_autoptr (DioDocument) document = open_in_window (GARAGE);
  g_autoptr (DioPlace) place = test_place (document, "/Bike:1/Frame/Wheel:1");
  assert_text (list_targets (document, place, "Value"), "Wheel Frame Bike");
  assert_text (list_targets (document, place, X), "Wheel");
  g_assert_true (dio_edit_apply_instance (place, NULL, test_find (document, "Bike"), NULL));
  assert_text (list_holders (document), "Frame:Translate/x Frame:Translate/x Bike:Value");
  assert_text (list_targets (document, place, ""), "Wheel Frame");
  g_assert_true (dio_edit_apply_instance (place, NULL, test_find (document, "Wheel"), NULL));
  assert_text (list_holders (document), "Frame:Translate/x");
  assert_text (test_get (document, "WheelProbe", "Value"), "7.0");
  assert_text (test_get (document, "WheelXf", X), "1.0");
}

static void test_variants_are_levels (void) {
  g_autoptr (DioDocument) document =
      open_in_window (VARIANT ("Racer", "Bike") PARTS SCENE (ENTRY ("Racer") "," ENTRY ("Racer")));
  g_autoptr (DioPlace) place = test_place (document, "/Racer:1/Frame/Wheel:1");
  set (document, "/Racer:1/Frame/Wheel:1", "WheelXf", X, "2");
  assert_text (list_targets (document, place, X), "Wheel Frame Bike Racer");
  g_assert_true (dio_edit_apply_instance (place, NULL, test_find (document, "Racer"), NULL));
  g_assert_cmpint (dio_place_find_origin (place, NULL, X), ==, DIO_ORIGIN_INHERITED);
  set (document, "/Racer:1/Frame/Wheel:1", "WheelXf", X, "3");
  g_auto (DioReversal) reversal =
      dio_place_preview_revert (place, test_find (document, "WheelXf"), X);
  g_assert_true (reversal.source == test_find (document, "Racer"));
  g_assert_cmpfloat (dio_value_get_number (reversal.value), ==, 2);
}

static void test_remove_many (void) {
  g_autoptr (DioDocument) document = open_in_window (GARAGE);
  set (document, "/Bike:1/Frame/Wheel:1", "WheelXf", "Properties/Translate",
       "{'x': 3, 'y': 4, 'z': 5}");
  g_autofree char *before = test_get_text (document);
  g_autoptr (GPtrArray) values = dio_document_list_override_values (document);
  g_assert_cmpuint (values->len, ==, 6);
  g_ptr_array_remove_index (values, 4);
  g_assert_true (dio_edit_remove_overrides (values, NULL));
  assert_text (list_holders (document), ":Translate/y");
  dio_document_undo (document);
  assert_text (test_get_text (document), before);
}

static char *copy (DioDocument *document, const char *paths) {
  g_autoptr (GPtrArray) places = test_places (document, paths);
  return dio_copy_instances (places);
}

static gboolean paste (DioDocument *document, const char *text, const char *parent_path) {
  g_autoptr (DioPlace) parent = test_place (document, parent_path);
  g_autoptr (GPtrArray) pasted = dio_edit_paste_as_instances (document, text, parent, NULL, NULL);
  return pasted != NULL;
}

static void test_paste_makes_instance (void) {
  g_autoptr (DioDocument) document = open_in_window (GARAGE);
  g_autofree char *before = test_get_text (document);
  g_autofree char *bike = copy (document, "/Bike:1");
  g_assert_false (paste (document, bike, "/Bike:0/Frame"));
  g_assert_true (paste (document, bike, "/"));
  g_assert_cmpuint (dio_template_count_instances (test_find (document, "Bike")), ==, 3);
  assert_text (test_get (document, "/Bike:2/Frame/Wheel:1/WheelProbe", "Value"), "7.0");
  assert_loads (document);
  dio_document_undo (document);
  assert_text (test_get_text (document), before);

  /* It keeps its values from the frame, and its link to that very frame. */
  g_autofree char *wheel = copy (document, "/Bike:1/Frame/Wheel:1");
  g_assert_true (paste (document, wheel, "/Watcher"));
  assert_text (test_get (document, "/Watcher/Wheel/WheelXf", X), "1.0");
  assert_contains (list_holders (document), "Watcher:Value");
  assert_text (test_follow (document, "/Watcher/Wheel/WheelProbe", "Target"),
               "/Bike:1/Frame/FrameProbe");
  assert_text (test_follow (document, "/Bike:0/Frame/Wheel:0/WheelProbe", "Target"),
               "/Bike:0/Frame/FrameProbe");
}

static void test_paste_follows_a_changed_template (void) {
  g_autoptr (DioDocument) document = open_in_window (GARAGE);
  g_autofree char *bike = copy (document, "/Bike:0");
  set (document, NULL, "WheelProbe", "Target", "'./WheelProbe'");
  g_assert_true (paste (document, bike, "/"));
  assert_text (test_follow (document, "/Bike:2/Frame/Wheel:0/WheelProbe", "Target"),
               "/Bike:2/Frame/Wheel:0/WheelProbe");
}

static void test_paste_elsewhere (void) {
  g_autoptr (DioDocument) source = open_in_window (GARAGE);
  g_autoptr (DioDocument) document = open_in_window (SCENE (""));
  g_autofree char *bike = copy (source, "/Bike:1");
  g_assert_true (paste (document, bike, "/"));
  g_assert_true (paste (document, bike, "/"));
  g_assert_cmpuint (dio_template_count_instances (test_find (document, "Bike")), ==, 2);
  set (document, NULL, "WheelXf", X, "9");
  g_assert_true (paste (document, bike, "/"));
  g_assert_cmpuint (dio_template_count_instances (test_find (document, "Bike")), ==, 2);
  assert_loads (document);
}

static void test_copy_overrides (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  move_to (document, "/Bike:1", DIO_SCOPE_AUTO, 4);
  g_autoptr (DioPlace) from = test_place (document, "/Bike:1");
  g_autoptr (DioPlace) to = test_place (document, "/Bike:0");
  g_assert_cmpuint (dio_place_count_outer_overrides (from), ==, 1);
  g_assert_true (dio_edit_copy_overrides (from, to, NULL));
  assert_text (test_get (document, "/Bike:0/Frame/Wheel:1/WheelProbe", "Value"), "7.0");
  assert_text (test_get (document, "/Bike:0/BikeXf", X), "0.0");
  assert_loads (document);
}

static void test_rename_parts (void) {
  /* clang-format off */
  g_autoptr (DioDocument) document = test_read (
    THING ("BoxMesh" TAG, "'Size': 1.0") THING ("BoxPaint" TAG, "'Size': 1.0") THING ("BoxWood", "'Size': 1.0")
    ENTITY ("Box" TAG, TRANSFORM ("BoxTransform", "") "," PROBE ("BoxProbe" TAG, "'Thing': 'BoxMesh" TAG "'") ","
            PROBE ("BoxLid", "'Thing': 'BoxPaint" TAG "'") "," PROBE ("Boxer" TAG, "'Thing': 'BoxWood'"), "")
    ENTITY ("Other", PROBE ("CrateTransform", "'Thing': 'BoxPaint" TAG "', 'Target': '../Box" TAG "/BoxProbe" TAG "'"), "")
    SCENE (ENTRY_WITH ("Box" TAG, OVERRIDE ("./BoxTransform", X, "Float", "v", "2.0")) "," ENTRY ("Other")));
  /* clang-format on */
  g_autofree char *before = test_get_text (document);
  DioObject *box = test_find (document, "Box" TAG);
  g_autoptr (GPtrArray) guesses = dio_object_list_guesses (box);
  g_assert_true (dio_edit_rename_with_parts (box, "Crate", guesses, NULL));
  const char *const ids[] = { "CrateMesh" TAG, "BoxPaint" TAG, "BoxWood", "BoxLid", "Boxer" TAG };
  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    g_assert_nonnull (dio_document_find (document, ids[i]));
  assert_text (test_get (document, "/Crate/CrateTransform2" TAG, X), "2.0");
  assert_text (test_follow (document, "/Other/CrateTransform", "Target"), "/Crate/CrateProbe" TAG);
  dio_document_undo (document);
  assert_text (test_get_text (document), before);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/keeping/keeper", test_keeper);
  g_test_add_func ("/keeping/others-keep-on-the-entry", test_others_keep_on_the_entry);
  g_test_add_func ("/keeping/stored-override-moves-in", test_stored_override_moves_in);
  g_test_add_func ("/placing/placement", test_placement);
  g_test_add_func ("/placing/new-instance", test_new_instance_is_placed_where_it_stands);
  g_test_add_func ("/placing/model", test_model_is_placed);
  g_test_add_func ("/keeping/moved-overrides-come-inside", test_moved_overrides_come_inside);
  g_test_add_func ("/placing/pivot", test_pivot);
  g_test_add_func ("/placing/pivot-in-shared-parent", test_pivot_in_shared_parent);
  g_test_add_func ("/levels/origins", test_origins);
  g_test_add_func ("/levels/preview-of-revert", test_preview_of_revert);
  g_test_add_func ("/levels/apply-to-each-level", test_apply_to_each_level);
  g_test_add_func ("/levels/variants", test_variants_are_levels);
  g_test_add_func ("/levels/remove-many", test_remove_many);
  g_test_add_func ("/reusing/paste-makes-instance", test_paste_makes_instance);
  g_test_add_func ("/reusing/paste-follows-a-changed-template",
                   test_paste_follows_a_changed_template);
  g_test_add_func ("/reusing/paste-elsewhere", test_paste_elsewhere);
  g_test_add_func ("/reusing/copy-overrides", test_copy_overrides);
  g_test_add_func ("/reusing/rename-parts", test_rename_parts);
  return g_test_run ();
}
