/* The files of a document's sequence players, which are side files of it. */
#include "timeline/score-private.h"

#include "document/side-files-private.h"

#define EMPTY "{\n    \"Objects\": []\n}\n"

DioDocument *dio_sequence_open (DioDocument *document, const char *name, GError **error) {
  g_autofree char *path = dio_sequence_locate (document, name);
  g_autoptr (GBytes) text = path != NULL && dio_side_file_exists (document, path)
                                ? dio_side_file_read (document, path, error)
                                : g_bytes_new_static (EMPTY, strlen (EMPTY));
  if (text == NULL) {
    g_prefix_error (error, "%s: ", path);
    return NULL;
  }
  DioDocument *file = dio_document_read (text, NULL, NULL);
  /* With its path, it would read the project's types as well. But an error needs that. */
  if (file == NULL)
    return dio_document_read (text, path, error);
  dio_document_seed_ids (file, name);
  if (dio_document_get_n_objects (file) == 0)
    dio_edit_create (file, DIO_SEQUENCE_TYPE_NAME, "Sequence", NULL, NULL);
  return file;
}

gboolean dio_sequence_store (DioDocument *document, const char *name, const DioDocument *file,
                             GError **error) {
  if (*name == '\0' || strstr (name, "..") != NULL)
    return dio_refuse (error, _ ("the Default Show must name a file in the folder “sequences”"));
  g_autofree char *path = dio_sequence_locate (document, name);
  g_autoptr (GBytes) bytes = dio_document_to_bytes (file);
  dio_side_file_change (document, path, bytes, FALSE);
  return TRUE;
}
