/* Files that change on the disk while a scene reads them. */
#include "assets/asset-watch-internal.h"
#include "fixture.h"
#include "libraries/models-internal.h"

#include <glib/gstdio.h>

#define TRIANGLE(size) "mtllib paint.mtl\nv 0 0 0\nv " size " 0 0\nv 0 1 0\nf 1 2 3\n"
#define SHAPE                                                                                      \
  "{'Type': 'dio::Model', 'mID': 'Shape', 'Path': 'shape.obj'},"                                   \
  "{'Type': 'dio::ModelMesh', 'mID': 'Part', 'Model': 'Shape'}"

static char *heard;

static void reload (DioScene *scene, const char *path, gpointer unused) {
  dio_scene_reload_file (scene, path);
  g_free (heard);
  heard = g_path_get_basename (path);
}

static void hear (const char *name) {
  while (heard == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpstr (heard, ==, name);
  g_clear_pointer (&heard, g_free);
}

static void finish_reading (void) {
  while (dio_assets_are_loading ())
    g_main_context_iteration (NULL, TRUE);
}

static float get_width (const Fixture *fixture) {
  const DioMesh *mesh = fixture_get_mesh (fixture, "Part");
  return mesh->stand_in ? 0 : mesh->bounds.max[0];
}

static void test_last_good (Fixture *fixture, gconstpointer data) {
  dio_assets_load_in_background (TRUE);
  fixture_open (fixture, SHAPE);
  g_assert_cmpfloat (get_width (fixture), ==, 0);
  DioAssetWatch *watch = dio_asset_watch_new (reload, NULL);
  dio_asset_watch_add (watch, fixture->scene);

  const char *path = fixture_write (fixture, "shape.obj", TRIANGLE ("2"));
  hear ("shape.obj");
  finish_reading ();
  g_assert_cmpfloat (get_width (fixture), ==, 2);
  /* It was tried, though it was missing. */
  fixture_write (fixture, "paint.mtl", "newmtl a\n");
  hear ("paint.mtl");
  finish_reading ();

  fixture_write (fixture, "shape.obj", TRIANGLE ("3"));
  hear ("shape.obj");
  g_assert_true (dio_assets_are_loading ());
  g_assert_cmpfloat (get_width (fixture), ==, 2);
  finish_reading ();
  g_assert_cmpfloat (get_width (fixture), ==, 3);
  fixture_assert_no_problems (fixture);

  fixture_write (fixture, "shape.obj", "");
  hear ("shape.obj");
  finish_reading ();
  g_assert_cmpfloat (get_width (fixture), ==, 3);
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "could not be read");
  g_assert_no_errno (g_remove (path));
  hear ("shape.obj");
  g_assert_cmpfloat (get_width (fixture), ==, 3);
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "is missing");

  fixture_set (fixture, "Shape", "Path", "'other.obj'");
  g_assert_cmpfloat (get_width (fixture), ==, 0);
  g_assert_false (dio_scene_reads_file (fixture->scene, path));
  dio_asset_watch_free (watch);
  dio_assets_load_in_background (FALSE);
}

#define NODE(name, size) "o " name "\nv 0 0 0\nv " size " 0 0\nv 0 1 0\nf -3 -2 -1\n"

static void follow_models (const GPtrArray *news, gpointer document) {
  const DioModelNews *first = news->pdata[0];
  dio_document_reload_libraries (document);
  heard = g_strdup (first->error != NULL ? "broken" : "read");
}

/* From the first export to the last, nothing would tell which node is which. */
static void test_each_export_counts (Fixture *fixture, gconstpointer data) {
  const char *path = fixture_write (fixture, "car.obj", NODE ("Door", "1") NODE ("Lid", "2"));
  fixture_open (fixture, "{'Type': 'nap::Scene', 'mID': 'Scene', 'Entities': []}");
  DioDocument *document = fixture->document;
  DioObject *scene = dio_scene_get_object (fixture->scene);
  g_assert_true (dio_edit_add_child (scene, dio_edit_use_model (document, path, NULL), 0, NULL));
  g_autoptr (DioPlace) door = dio_place_parse (scene, "/car/Door", NULL, NULL);
  g_autoptr (DioValue) height = dio_value_new_float (7);
  g_assert_true (dio_edit_set (&(DioSubject){ dio_document_find (document, "DoorTransform"), door },
                               "Properties/Translate/y", height, NULL));
  DioModelWatch *watch = dio_model_watch_new (document, follow_models, document);

  fixture_write (fixture, "car.obj", NODE ("Lid", "2") NODE ("Gate", "1"));
  hear ("read");
  fixture_write (fixture, "car.obj", "");
  hear ("broken");
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "could not be read");
  g_assert_false (dio_object_is_stand_in (dio_document_find (document, "Gate")));
  fixture_write (fixture, "car.obj", NODE ("Roof", "4") NODE ("Lid", "2") NODE ("Gate", "3"));
  hear ("read");
  g_assert_true (dio_document_undo (document) && dio_document_redo (document));
  fixture_assert_no_problems (fixture);
  assert_vector (fixture_get_world (fixture, "/car/Gate") + 12, 0, 7, 0);
  dio_model_watch_free (watch);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/watching/last-good", test_last_good, NULL);
  fixture_add ("/watching/each-export-counts", test_each_export_counts, NULL);
  return g_test_run ();
}
