/* A script, then a file. After each edit the scene that followed equals one loaded from the saved
 * text. At the end, undo and redo give back every byte. */
#include "fuzz.h"

static gboolean compare_with_fresh_load (DioDocument *document, gpointer scene) {
  if (!fuzz_is_small (document))
    return FALSE;
  g_autoptr (DioDocument) saved = fuzz_reread (document);
  g_autoptr (DioScene) fresh = dio_scene_new (saved, NULL);
  g_autofree char *expected = test_describe_scene (fresh);
  assert_text (test_describe_scene (scene), expected);
  return TRUE;
}

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size) {
  if (size < FUZZ_SCRIPT_SIZE)
    return 0;
  const guint8 *file = data + FUZZ_SCRIPT_SIZE;
  g_autoptr (DioDocument) document = fuzz_read (file, size - FUZZ_SCRIPT_SIZE);
  if (document == NULL || !fuzz_is_small (document))
    return 0;
  g_autoptr (GBytes) original = fuzz_get_original (document, file, size - FUZZ_SCRIPT_SIZE);
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  fuzz_run_script (document, data, compare_with_fresh_load, scene);

  g_autoptr (GBytes) edited = dio_document_to_bytes (document);
  guint n_steps = 0;
  while (dio_document_undo (document))
    n_steps++;
  fuzz_assert_bytes (document, g_bytes_get_data (original, NULL), g_bytes_get_size (original));
  compare_with_fresh_load (document, scene);
  while (n_steps-- > 0)
    dio_document_redo (document);
  fuzz_assert_bytes (document, g_bytes_get_data (edited, NULL), g_bytes_get_size (edited));
  return 0;
}
