/* Files that change on the disk while a scene reads them. */
#include "assets/asset-watch-internal.h"
#include "fixture.h"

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

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/watching/last-good", test_last_good, NULL);
  return g_test_run ();
}
