#include "document/document-private.h"

#include "document/replace.h"
#include "document/resolve-private.h"

#include <glib/gi18n-lib.h>

GBytes *dio_document_to_bytes (const DioDocument *document) {
  return dio_text_encode (dio_node_assemble (document->root), document->encoding,
                          document->has_bom);
}

gboolean dio_document_save (DioDocument *document, const char *path, GError **error) {
  g_autofree char *target = g_strdup (path != NULL ? path : document->path);
  g_return_val_if_fail (target != NULL, FALSE);
  g_autoptr (GBytes) contents = dio_document_to_bytes (document);
  g_auto (DioSaveGuard) guard = { -1 };
  if (!dio_save_guard_take (&guard, document, target, contents, error))
    return FALSE;
  const GOutputVector piece = { g_bytes_get_data (contents, NULL), g_bytes_get_size (contents) };
  g_autoptr (GError) cause = NULL;
  if (!dio_file_replace (target, &piece, 1, &cause)) {
    g_autofree char *name = g_filename_display_name (target);
    g_set_error (error, DIO_ERROR, DIO_ERROR_IO, _ ("cannot save “%s”: %s"), name, cause->message);
    return FALSE;
  }
  g_autofree char *old_folder = dio_path_find_folder (document->path);
  g_autofree char *folder = dio_path_find_folder (target);
  const gboolean is_elsewhere = g_strcmp0 (document->path, target) != 0;
  g_free (document->path);
  document->path = g_steal_pointer (&target);
  dio_history_mark_saved (document->history);
  dio_document_forget_tag (document);
  dio_document_set_file_bytes (document, contents);
  if (g_strcmp0 (old_folder, folder) != 0) {
    document->everything_changed = TRUE;
    dio_document_notify (document);
  }
  if (document->after_save != NULL)
    document->after_save (document);
  if (is_elsewhere)
    dio_document_reload_project (document);
  return TRUE;
}

char *dio_document_resolve_file (const DioDocument *document, const char *written) {
  g_autofree char *folder = dio_path_find_folder (document->path);
  return dio_path_resolve (written, folder, NULL);
}

char *dio_path_make_relative (const char *file, const char *folder) {
  g_auto (GStrv) down = g_strsplit (file, "/", -1);
  g_auto (GStrv) up = g_strsplit (g_str_equal (folder, "/") ? "" : folder, "/", -1);
  guint shared = 0;
  while (up[shared] != NULL && down[shared + 1] != NULL && g_str_equal (up[shared], down[shared]))
    shared++;
  GString *path = g_string_new (NULL);
  for (guint i = shared; up[i] != NULL; i++)
    g_string_append (path, "../");
  g_autofree char *rest = g_strjoinv ("/", down + MAX (shared, 1));
  return g_string_free (g_string_append (path, rest), FALSE);
}
