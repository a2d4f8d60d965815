/* A script for each side, then the base. After a NUL each, the sides may start from texts of their
 * own, as if edited by hand. A merge gives a file that opens, a clean one has no new duplicate ID
 * or loop, every conflict can be resolved and undone, and the result can be reloaded to the byte.
 */
#include "fuzz.h"

static gboolean stays_small (DioDocument *document, gpointer unused) {
  return fuzz_is_small (document);
}

static guint count_problems (DioDocument *document, const char *words) {
  g_autoptr (GPtrArray) problems = dio_document_list_problems (document);
  guint count = 0;
  for (guint i = 0; i < problems->len; i++)
    count += g_str_has_prefix (((const DioProblem *) problems->pdata[i])->cause, words);
  return count;
}

static void compare (DioDocument *before, DioDocument *after, gboolean are_equal) {
  g_autoptr (GPtrArray) differences = dio_document_diff (before, after);
  for (guint i = 0; i < differences->len; i++) {
    g_autofree char *line = dio_difference_format (differences->pdata[i]);
    g_assert_true (g_utf8_validate (line, -1, NULL));
    if (are_equal)
      g_error ("A file differs from itself: %s", line);
  }
}

static void resolve_all (DioDocument *document, guint8 choices) {
  g_autoptr (GBytes) before = dio_document_to_bytes (document);
  for (guint i = 0; i < 8; i++, choices >>= 1) {
    g_autoptr (GPtrArray) conflicts = dio_document_list_conflicts (document);
    const DioConflict *first = conflicts->len > 0 ? conflicts->pdata[0] : NULL;
    if (first != NULL &&
        (first->n_options == 0 || !dio_edit_resolve_conflict (first, choices & 1, NULL)))
      dio_edit_resolve_conflict (first, DIO_END, NULL);
  }
  dio_document_unref (fuzz_reread (document));
  while (dio_document_undo (document))
    continue;
  fuzz_assert_bytes (document, g_bytes_get_data (before, NULL), g_bytes_get_size (before));
}

static void reload (DioDocument *document, DioDocument *file) {
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  g_autoptr (GBytes) bytes = dio_document_to_bytes (file);
  dio_edit_take_text (document, file, "Reload");
  fuzz_assert_bytes (document, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  compare (document, file, TRUE);
}

static void merge (DioDocument *base, DioDocument *ours, DioDocument *theirs, guint8 choices) {
  guint n_conflicts = 0;
  g_autoptr (GError) error = NULL;
  g_autoptr (DioDocument) result = dio_document_merge (base, ours, theirs, &n_conflicts, &error);
  g_assert_no_error (error);
  g_autoptr (DioDocument) merged = fuzz_reread (result);
  static const char *const faults[] = { "duplicate ID", "the entity contains itself" };
  for (gsize i = 0; i < G_N_ELEMENTS (faults) && n_conflicts == 0; i++)
    if (count_problems (merged, faults[i]) > 0)
      g_assert_cmpuint (count_problems (ours, faults[i]) + count_problems (theirs, faults[i]), >,
                        0);
  if (!fuzz_is_small (merged))
    return;
  resolve_all (merged, choices);
  reload (ours, merged);
}

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size) {
  const guint8 *text = data + MIN (size, 2 * (gsize) FUZZ_SCRIPT_SIZE), *end = data + size;
  g_autoptr (GPtrArray) versions =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dio_document_unref);
  for (guint i = 0; i < 3; i++) {
    const guint8 *stop = text < end ? memchr (text, '\0', end - text) : NULL;
    DioDocument *document = fuzz_read (text, (stop != NULL ? stop : end) - text);
    if (document == NULL)
      return 0;
    g_ptr_array_add (versions, document);
    dio_document_seed_ids (document, i == 1 ? "ours" : "theirs");
    if (i > 0 && fuzz_is_small (document))
      fuzz_run_script (document, data + (i - 1) * (gsize) FUZZ_SCRIPT_SIZE, stays_small, NULL);
    if (!fuzz_is_small (document))
      return 0;
    text = stop != NULL ? stop + 1 : text;
  }
  compare (versions->pdata[0], versions->pdata[2], FALSE);
  merge (versions->pdata[0], versions->pdata[1], versions->pdata[2], data[0]);
  return 0;
}
