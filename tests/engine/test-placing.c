/* Where changes are kept, and placing instances without changing their templates. */
#include "edits/edits-internal.h"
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

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/keeping/keeper", test_keeper);
  g_test_add_func ("/keeping/others-keep-on-the-entry", test_others_keep_on_the_entry);
  g_test_add_func ("/keeping/stored-override-moves-in", test_stored_override_moves_in);
  g_test_add_func ("/placing/placement", test_placement);
  g_test_add_func ("/placing/new-instance", test_new_instance_is_placed_where_it_stands);
  g_test_add_func ("/placing/model", test_model_is_placed);
  return g_test_run ();
}
