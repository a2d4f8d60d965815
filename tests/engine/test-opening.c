/* Opening on another thread: the same scene, progress, Cancel, and assets that wait for the caller.
 */
#include "fixtures.h"
#include "support.h"

/* test::Gate stops its thread in `init` until the test lets it go on. */
static GAsyncQueue *arrived, *permits;

static gboolean wait_at_gate (DioScene *scene, DioInstance self, const void *properties,
                              void *state, GError **error) {
  g_async_queue_push (arrived, g_thread_self ());
  g_async_queue_pop (permits);
  return TRUE;
}

static const DioType gate_type = { .name = "test::Gate", .init = wait_at_gate };

static DioDocument *read_objects (gpointer objects, GError **error) {
  return test_read (objects);
}

static DioDocument *read_file (gpointer path, GError **error) {
  return dio_document_open (path, error);
}

static DioScene *finish (DioOpening *taken, GError **error) {
  g_autoptr (DioOpening) opening = taken;
  g_assert_true (dio_opening_wait (opening, 200));
  g_autoptr (GPtrArray) problems = NULL;
  return dio_opening_finish (opening, &problems, error);
}

static void test_hands_over_a_whole_scene (void) {
  const char *objects = "{'Type': 'test::Gate', 'mID': 'Gate'}," GARAGE;
  DioOpening *opening = dio_opening_start (read_objects, (gpointer) objects, NULL, NULL);
  g_assert_true (g_async_queue_pop (arrived) != g_thread_self ());
  g_assert_false (dio_opening_wait (opening, 0));
  double fraction = 0;
  g_assert_cmpint (dio_opening_get_progress (opening, &fraction), ==, DIO_OPENING_INSTANTIATING);
  g_assert_cmpfloat (fraction, >, 0.8);
  g_async_queue_push (permits, permits);
  g_autoptr (DioScene) scene = finish (opening, NULL);

  DioDocument *document = dio_scene_get_document (scene);
  g_assert_true (dio_edit_delete (test_find (document, "Gate"), NULL, NULL));
  g_assert_true (dio_edit_rename (test_find (document, "Wheel"), "Rad", NULL));
  g_autoptr (DioScene) fresh = dio_scene_new (document, NULL);
  g_autofree char *expected = test_describe_scene (fresh);
  assert_text (test_describe_scene (scene), expected);

  g_autoptr (GError) error = NULL;
  g_assert_null (
      finish (dio_opening_start (read_file, g_strdup ("/no/such"), g_free, NULL), &error));
  g_assert_error (error, DIO_ERROR, DIO_ERROR_IO);
}

static guint n_decoded;

static DioDocument *read_when_permitted (gpointer objects, GError **error) {
  g_async_queue_pop (permits);
  DioDocument *document = test_read (objects);
  n_decoded = (dio_document_find (document, "Steel") != NULL) +
              (dio_document_find (document, "Watcher") != NULL);
  return document;
}

static void announce (gpointer data) {
  g_async_queue_push (arrived, data);
}

static void test_cancel_neither_waits_nor_goes_on (void) {
  dio_opening_free (dio_opening_start (read_when_permitted, GARAGE, announce, NULL));
  g_async_queue_push (permits, permits);
  g_async_queue_pop (arrived);
  g_assert_cmpuint (n_decoded, <, 2);

  const char *objects = "{'Type': 'test::Gate', 'mID': 'Gate'}," GARAGE;
  DioOpening *opening = dio_opening_start (read_objects, (gpointer) objects, announce, NULL);
  g_async_queue_pop (arrived);
  dio_opening_free (opening);
  g_async_queue_push (permits, permits);
  g_async_queue_pop (arrived);
  g_assert_cmpint (test_count_initialised (), ==, 0);
}

static void test_models_load_after_the_handover (void) {
  dio_assets_load_in_background (TRUE);
  char *path =
      g_build_filename (g_getenv ("DIORAMA_SOURCE_DIR"), "data/examples/street/street.json", NULL);
  g_autoptr (DioScene) scene = finish (dio_opening_start (read_file, path, g_free, NULL), NULL);
  g_assert_true (dio_assets_are_loading ());
  const guint64 before = dio_scene_get_content_serial (scene);
  while (dio_assets_are_loading ())
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpuint (dio_scene_get_content_serial (scene), >, before);
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (scene);
  g_assert_cmpuint (problems->len, ==, 0);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  arrived = g_async_queue_new ();
  permits = g_async_queue_new ();
  g_assert_nonnull (dio_type_register (&gate_type, NULL));
  g_test_add_func ("/opening/hands-over-a-whole-scene", test_hands_over_a_whole_scene);
  g_test_add_func ("/opening/cancel-neither-waits-nor-goes-on",
                   test_cancel_neither_waits_nor_goes_on);
  g_test_add_func ("/opening/models-load-after-the-handover", test_models_load_after_the_handover);
  return g_test_run ();
}
