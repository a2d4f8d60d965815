/* Pasting what an imported model brings into another file. */
#include "edits/placing-internal.h"
#include "fixture.h"
#include "libraries/models-internal.h"

#define NODE(name, size) "o " name "\nusemtl Red\nv 0 0 0\nv " size " 0 0\nv 0 1 0\nf -3 -2 -1\n"
#define CAR "mtllib car.mtl\n" NODE ("Door", "1") NODE ("Lid", "2")
#define SCENE "{'Type': 'nap::Scene', 'mID': 'Scene', 'Entities': []}"

static DioObject *find (const Fixture *fixture, const char *id) {
  return dio_document_find (fixture->document, id);
}

static DioPlace *parse (const Fixture *fixture, const char *path) {
  DioPlace *place = dio_place_parse (find (fixture, "Scene"), path, NULL, NULL);
  g_assert_nonnull (place);
  return place;
}

/* With its Door raised to 7. A `parent` is a template that holds it. */
static void open_source (Fixture *fixture, const char *parent) {
  fixture_write (fixture, "car.mtl", "newmtl Red\nKd 1 0 0\n");
  const char *path = fixture_write (fixture, "car.obj", CAR);
  fixture_open (fixture, SCENE ", {'Type': 'nap::Entity', 'mID': 'Garage'}");
  DioObject *scene = find (fixture, "Scene"), *holder = parent ? find (fixture, parent) : scene;
  g_assert_true (
      dio_edit_add_child (holder, dio_edit_use_model (fixture->document, path, NULL), 0, NULL));
  g_assert_true (holder == scene || dio_edit_add_child (scene, holder, 0, NULL));
  g_autoptr (DioPlace) door = parse (fixture, parent != NULL ? "/Garage/car/Door" : "/car/Door");
  g_autoptr (DioValue) height = dio_value_new_float (7);
  g_assert_true (dio_edit_set (&(DioSubject){ find (fixture, "DoorTransform"), door },
                               "Properties/Translate/y", height, NULL));
}

static char *copy (const Fixture *fixture, const char *path) {
  g_autoptr (DioPlace) place = parse (fixture, path);
  g_autoptr (GPtrArray) places = g_ptr_array_new ();
  g_ptr_array_add (places, place);
  return dio_copy_instances (places);
}

static void paste (Fixture *fixture, const char *text) {
  g_autoptr (GError) error = NULL;
  g_autoptr (DioPlace) top = parse (fixture, "/");
  g_autoptr (GPtrArray) pasted =
      dio_edit_paste_as_instances (fixture->document, text, top, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (pasted->len, ==, 1);
  fixture_assert_no_problems (fixture);
}

static void export_again (Fixture *fixture) {
  fixture_write (fixture, "car.obj",
                 "mtllib car.mtl\n" NODE ("Roof", "4") NODE ("Lid", "2") NODE ("Gate", "1"));
  dio_document_reload_libraries (fixture->document);
  fixture_assert_no_problems (fixture);
}

static void test_follows (Fixture *fixture, gconstpointer data) {
  open_source (fixture, NULL);
  g_autofree char *text = copy (fixture, "/car");
  fixture_open (fixture, SCENE ", {'Type': 'nap::Entity', 'mID': 'Door'}");
  paste (fixture, text);
  g_assert_true (dio_document_undo (fixture->document));
  g_assert_null (find (fixture, "car"));
  g_assert_true (dio_document_redo (fixture->document));
  paste (fixture, text);
  /* The scene, its own Door, and one model. */
  g_assert_cmpuint (dio_document_get_n_objects (fixture->document), ==, 3);
  export_again (fixture);
  assert_vector (fixture_get_world (fixture, "/car:0/Gate") + 12, 0, 7, 0);
  assert_vector (fixture_get_world (fixture, "/car:1/Gate") + 12, 0, 7, 0);
  assert_vector (fixture_get_world (fixture, "/car:1/Roof") + 12, 0, 0, 0);
}

static void test_inside_own (Fixture *fixture, gconstpointer data) {
  open_source (fixture, "Garage");
  g_autoptr (DioPlace) lid = parse (fixture, "/Garage/car/Lid");
  g_assert_true (dio_edit_name (lid, DIO_SCOPE_INSTANCE, "Hood", NULL));
  g_assert_nonnull (dio_edit_own_material (find (fixture, "RedMaterial"), "Paint", NULL));
  g_autofree char *text = copy (fixture, "/Garage");
  fixture_open (fixture, SCENE ", {'Type': 'nap::Entity', 'mID': 'Door'},"
                               "{'Type': 'nap::Entity', 'mID': 'Lid'},"
                               "{'Type': 'nap::Entity', 'mID': 'Paint'}");
  paste (fixture, text);
  export_again (fixture);
  assert_vector (fixture_get_world (fixture, "/Garage/car/Gate") + 12, 0, 7, 0);
  g_autoptr (DioPlace) pasted = parse (fixture, "/Garage/car/Lid@car");
  g_assert_cmpstr (dio_template_get_name (dio_place_get_object (pasted)), ==, "Hood");
  g_autoptr (DioValue) roof =
      dio_object_read (dio_template_get_component (find (fixture, "Roof"), 1));
  const DioObject *paint =
      find (fixture, dio_value_get_string (dio_value_lookup (roof, "MaterialInstance/Material")));
  g_assert_true (dio_object_is_a (paint, "dio::Material") && !dio_object_is_borrowed (paint));
}

/* Positions then lead to other nodes. */
static void test_changed_meanwhile (Fixture *fixture, gconstpointer data) {
  open_source (fixture, NULL);
  g_autofree char *text = copy (fixture, "/car");
  fixture_write (fixture, "car.obj", "mtllib car.mtl\n" NODE ("Lid", "2") NODE ("Door", "1"));
  fixture_open (fixture, SCENE);
  paste (fixture, text);
  g_assert_null (find (fixture, "CarModel"));
  assert_vector (fixture_get_world (fixture, "/car/Door") + 12, 0, 7, 0);
  assert_vector (fixture_get_world (fixture, "/car/Lid") + 12, 0, 0, 0);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/pasting/follows", test_follows, NULL);
  fixture_add ("/pasting/inside-own", test_inside_own, NULL);
  fixture_add ("/pasting/changed-meanwhile", test_changed_meanwhile, NULL);
  return g_test_run ();
}
