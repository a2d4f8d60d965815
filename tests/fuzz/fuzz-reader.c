/* Any bytes are refused with a report, or else save unchanged and can be checked, shown and run. */
#include "fuzz.h"

static void check_problems (GPtrArray *taken, const DioDocument *document) {
  g_autoptr (GPtrArray) problems = taken;
  g_autofree char *reports = test_format_problems (problems, document);
  g_assert_true (g_utf8_validate (reports, -1, NULL));
}

static void inspect (DioDocument *document) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  for (guint i = 0; i < objects->len; i++) {
    dio_field_free (dio_field_new (objects->pdata[i], NULL));
    dio_value_free (dio_object_read_effective (objects->pdata[i], NULL));
    g_ptr_array_unref (dio_object_list_uses (objects->pdata[i]));
  }
  g_ptr_array_unref (dio_document_list_overrides (document));
}

static void run (DioDocument *document) {
  g_autoptr (DioScene) edited = dio_scene_new (document, NULL);
  g_free (test_describe_scene (edited));
  g_autoptr (DioScene) played = dio_scene_load (document, NULL, NULL, NULL);
  for (guint i = 0; played != NULL && i < 2; i++)
    dio_scene_step (played, 1.0 / 60);
}

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size) {
  g_autoptr (DioDocument) document = fuzz_read (data, size);
  if (document == NULL)
    return 0;
  g_autoptr (GBytes) original = fuzz_get_original (document, data, size);
  fuzz_assert_bytes (document, g_bytes_get_data (original, NULL), g_bytes_get_size (original));
  check_problems (dio_document_list_problems (document), document);
  check_problems (dio_document_list_nap_problems (document), document);
  inspect (document);
  if (fuzz_is_small (document))
    run (document);
  g_assert_cmpint (test_count_initialised (), ==, 0);
  return 0;
}
