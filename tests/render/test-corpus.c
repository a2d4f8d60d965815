/* Loads each real NAP file as the runtime does, and draws it. */
#include "../support/corpus.h"
#include "stage.h"

static void test_file (gconstpointer path) {
  g_autoptr (GError) error = NULL;
  g_autoptr (DioDocument) document = dio_document_open (path, &error);
  g_assert_no_error (error);
  g_autoptr (DioScene) scene = dio_scene_load (document, NULL, NULL, &error);
  g_assert_no_error (error);
  g_autoptr (DioDrawList) list = dio_draw_list_new (scene);
  DioView view;
  DioBounds bounds;
  DioRenderStats stats;
  dio_draw_list_get_default_view (list, SIDE, SIDE, &view);
  const DioImage *picture =
      dio_offscreen_render (stage_get_offscreen (), list, &view,
                            &(DioRenderOptions){ .clear_background = TRUE }, &stats, &error);
  g_assert_no_error (error);
  guint covered = 0;
  for (guint i = 0; i < SIDE * SIDE; i++)
    covered += picture->pixels[4 * i + 3] > 0;
  dio_image_unref (picture);
  g_test_message ("%u instances cover %u pixels", stats.instances, covered);
  g_assert_cmpint (covered > 0, ==,
                   dio_draw_list_get_bounds (list, dio_scene_get_root (scene), &bounds));
}

static void test_absent (void) {
  g_test_skip ("There is no corpus beside the project");
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  g_autofree char *folder = test_locate_corpus (NULL);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  if (listing == NULL)
    g_test_add_func ("/corpus/absent", test_absent);
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;) {
    g_autofree char *test = g_strconcat ("/corpus/", name, NULL);
    g_test_add_data_func_full (test, g_build_filename (folder, name, NULL), test_file, g_free);
  }
  return stage_run_tests ();
}
