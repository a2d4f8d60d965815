/* Keeps file properties working when the document moves to another folder. */
#include "document/borrowed-internal.h"
#include "document/resolve-private.h"
#include "edits/edits-private.h"

static void rebase (DioDocument *document, const char *from, const char *to) {
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  for (guint i = 0; i < dio_document_get_n_objects (document); i++)
    dio_object_collect (dio_document_get_object (document, i), objects);
  g_autoptr (GArray) references = dio_objects_list_files (objects, from, DIO_FILE_LIKELY);
  dio_document_hold (document);
  DIO_ARRAY_FOREACH (const DioFileReference, reference, references) {
    g_autofree char *rebased = dio_path_rebase (reference->written, from, to);
    if (rebased != NULL)
      dio_file_reference_write (reference, rebased);
  }
  dio_document_release (document);
}

gboolean dio_edit_save_as (DioDocument *document, const char *path, GError **error) {
  g_autofree char *name = g_filename_display_name (path);
  if (dio_document_reads_library (document, path))
    return dio_refuse (error, _ ("cannot save as “%s”, which this file uses as a library"), name);
  return dio_history_save_elsewhere (document, path, rebase, error);
}
