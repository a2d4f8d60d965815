/* The edits that bring models and images into a document. */
#include "sample-models.h"

#define EMPTY_SCENE "{'Type': 'nap::Scene', 'mID': 'Scene', 'Entities': []}"
#define CAR_NODES                                                                                  \
  "{'name': 'Car', 'mesh': 0, 'children': [1, 2, 3, 4]}, "                                         \
  "{'name': 'Seat', 'translation': [0, 1, 0], 'rotation': [0, 0.70710678, 0, 0.70710678]}, "       \
  "{'name': 'rig:Wheel/L', 'mesh': 0, 'translation': [-1, 0, 0], 'scale': [-0.5, 0.5, 0.5]}, "     \
  "{'name': 'Scene', 'mesh': 0}, {'mesh': 0}"

static DioObject *import (Fixture *fixture, const char *path) {
  g_autoptr (GError) error = NULL;
  g_autoptr (DioModel) model = dio_model_load (path, NULL, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  DioObject *root = dio_edit_import_model (fixture->document, model, &error);
  g_assert_no_error (error);
  return root;
}

static void add_child (Fixture *fixture, const char *parent, DioObject *child) {
  g_assert_true (
      dio_edit_add_child (dio_document_find (fixture->document, parent), child, DIO_END, NULL));
}

static void assert_value (const Fixture *fixture, const char *id, const char *property,
                          const char *expected) {
  g_autoptr (DioValue) object = dio_object_read (dio_document_find (fixture->document, id));
  g_autofree char *json = dio_value_to_json (dio_value_lookup (object, property));
  g_assert_cmpstr (g_strdelimit (json, "\"", '\''), ==, expected);
}

static void test_nodes_become_entities (Fixture *fixture, gconstpointer data) {
  fixture_open (fixture,
                EMPTY_SCENE ", {'Type': 'nap::Entity', 'mID': 'Driver', 'Components': []}");
  DioObject *car = import (fixture, write_gltf (fixture, "car.gltf", CAR_NODES));
  add_child (fixture, "Scene", car);
  add_child (fixture, "Scene", car);
  add_child (fixture, "Seat" TAG, dio_document_find (fixture->document, "Driver"));
  fixture_assert_no_problems (fixture);
  g_assert_cmpuint (dio_template_get_n_children (car), ==, 4);
  assert_vector (fixture_get_world (fixture, "/Car" TAG ":1/Seat" TAG "/Driver") + 12, 0, 1, 0);
  assert_vector (fixture_get_world (fixture, "/Car" TAG ":1/Seat" TAG "/Driver"), 0, 0, -1);
  assert_value (fixture, "SeatTransform" TAG, "Properties/Rotate/y", "90.0");
  assert_vector (fixture_get_world (fixture, "/Car" TAG ":0/rig_Wheel_L" TAG), -0.5, 0, 0);

  g_autoptr (DioPlace) wheel = dio_place_parse (dio_scene_get_object (fixture->scene),
                                                "/Car" TAG ":1/rig_Wheel_L" TAG, NULL, NULL);
  g_autoptr (DioValue) height = dio_value_new_float (2);
  const DioSubject subject = { dio_document_find (fixture->document, "rig_Wheel_LTransform" TAG),
                               wheel };
  g_assert_true (dio_edit_set (&subject, "Properties/Translate/y", height, NULL));
  assert_vector (fixture_get_world (fixture, "/Car" TAG ":0/rig_Wheel_L" TAG) + 12, -1, 0, 0);
  assert_vector (fixture_get_world (fixture, "/Car" TAG ":1/rig_Wheel_L" TAG) + 12, -1, 2, 0);
}

static void test_resources (Fixture *fixture, gconstpointer data) {
  fixture_open (fixture, EMPTY_SCENE);
  import (fixture, write_gltf (fixture, "car.gltf", CAR_NODES));
  g_assert_cmpuint (
      dio_object_get_n_embedded (dio_document_find (fixture->document, "CarAssets" TAG)), ==, 4);
  assert_value (fixture, "CarModel" TAG, "Path", "'models/car.gltf'");
  assert_value (fixture, "CarRenderer" TAG, "Mesh", "'BlockMesh" TAG "'");
  assert_value (fixture, "CarRenderer" TAG, "MaterialInstance/Material", "'BrassMaterial" TAG "'");
  assert_value (fixture, "BrassMaterial" TAG, "BaseColor/Values/1", "0.5");
  assert_value (fixture, "BrassMaterial" TAG, "Blend", "'Cutout'");
  assert_value (fixture, "BrassMaterial" TAG, "BaseColorTexture", "'CarImage" TAG "'");
  g_assert_cmpuint (fixture_get_mesh (fixture, "BlockMesh" TAG)->n_indices, ==, 36);
  g_assert_cmpuint (
      dio_instance_get_image (fixture->scene, fixture_find (fixture, "CarImage" TAG))->height, ==,
      2);
}

static void test_one_undo_step (Fixture *fixture, gconstpointer data) {
  fixture_open (fixture, EMPTY_SCENE);
  const char *path = write_gltf (fixture, "car.gltf", CAR_NODES);
  import (fixture, path);
  g_autoptr (GBytes) once = dio_document_to_bytes (fixture->document);
  add_child (fixture, "Scene", import (fixture, path));
  fixture_assert_no_problems (fixture);
  g_assert_cmpuint (dio_document_get_n_steps (fixture->document), ==, 3);
  g_assert_true (dio_document_undo (fixture->document) && dio_document_undo (fixture->document));
  g_autoptr (GBytes) undone = dio_document_to_bytes (fixture->document);
  g_assert_true (g_bytes_equal (once, undone));
}

static void test_texture_files (Fixture *fixture, gconstpointer data) {
  g_autoptr (GBytes) png = make_png ();
  const char *grain = fixture_write_bytes (fixture, "models/textures/grain.png",
                                           g_bytes_get_data (png, NULL), g_bytes_get_size (png));
  const char *path = write_obj_cube (fixture);
  fixture_write (fixture, "models/cube.mtl",
                 "newmtl Wood\nmap_Kd C:\\Art\\grain.png\nnorm maps/lost.png\n");
  fixture_open (fixture, EMPTY_SCENE);
  import (fixture, path);
  assert_value (fixture, "grainImage" TAG, "ImagePath", "'models/textures/grain.png'");
  assert_value (fixture, "WoodMaterial" TAG, "NormalTexture", "'lostImage" TAG "'");
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "models/maps/lost.png");
  g_assert_true (dio_edit_import_image (fixture->document, grain, NULL, NULL) ==
                 dio_document_find (fixture->document, "grainImage" TAG));

  g_autoptr (GError) error = NULL;
  g_assert_null (dio_edit_import_image (fixture->document, "/caf\xe9.png", NULL, &error));
  g_assert_error (error, DIO_ERROR, DIO_ERROR_INVALID);
  g_assert_cmpuint (dio_document_get_n_steps (fixture->document), ==, 1);
}

static void test_paths (Fixture *fixture, gconstpointer data) {
  static const char *const cases[][3] = {
    { "/a/b/scene.json", "/a/b/c/m.obj", "c/m.obj" },
    { "/a/b/scene.json", "/a/bb/m.obj", "../bb/m.obj" },
    { "/a/b/scene.json", "/m.obj", "../../m.obj" },
    { "/scene.json", "/a/m.obj", "a/m.obj" },
    { NULL, "/a/m.obj", "/a/m.obj" },
  };
  g_autoptr (GBytes) text = g_bytes_new_static ("{\"Objects\": []}", 15);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (DioDocument) document = dio_document_read (text, cases[i][0], NULL);
    g_autofree char *written = dio_path_to_written (document, cases[i][1]);
    g_autofree char *back = dio_document_resolve_file (document, written);
    g_assert_cmpstr (written, ==, cases[i][2]);
    g_assert_cmpstr (back, ==, cases[i][1]);
  }
  g_assert_true (dio_path_is_model ("a/Car.FBX") && dio_path_is_image ("b.jpeg"));
  g_assert_false (dio_path_is_model ("a.obj/notes") || dio_path_is_image ("png"));
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/import/nodes-become-entities", test_nodes_become_entities, NULL);
  fixture_add ("/import/resources", test_resources, NULL);
  fixture_add ("/import/one-undo-step", test_one_undo_step, NULL);
  fixture_add ("/import/texture-files", test_texture_files, NULL);
  fixture_add ("/import/paths", test_paths, NULL);
  return g_test_run ();
}
