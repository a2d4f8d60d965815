/* Keeps file properties working when the document moves to another folder. */
#include "edits/edits-private.h"

static void rebase (DioObject *object, const char *property, const char *written, gboolean certain,
                    gpointer folder) {
  /* An absolute path was the person's choice, unless there was no folder to be relative to. */
  if (g_path_is_absolute (written) && object->document->path != NULL)
    return;
  g_autofree char *file = dio_document_resolve_file (object->document, written);
  g_autofree char *there = g_canonicalize_filename (written, folder);
  if (!g_file_test (file, G_FILE_TEST_IS_REGULAR) ||
      (g_str_equal (file, there) && !g_path_is_absolute (written)))
    return;
  g_autofree char *relative = dio_path_make_relative (file, folder);
  if (g_utf8_validate (relative, -1, NULL))
    dio_object_write_string (object, property, relative);
}

gboolean dio_edit_save_as (DioDocument *document, const char *path, GError **error) {
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  dio_document_begin (document, _ ("Update file paths"));
  dio_document_foreach_file (document, rebase, folder);
  if (!dio_document_end (document, dio_document_save (document, path, error)))
    return FALSE;
  dio_history_mark_saved (document->history);
  return TRUE;
}
