#include "fuzz.h"

#define MOST_INSTANCES 500

/* Takes the place of GLib's, so that no path in a made-up scene reaches a real file. */
gboolean g_file_test (const char *path, GFileTest test) {
  return FALSE;
}

int LLVMFuzzerInitialize (int *argc, char ***argv) {
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  dio_init ();
  g_assert_true (dio_module_register (NULL));
  return 0;
}

DioDocument *fuzz_read (const guint8 *data, gsize size) {
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (GError) error = NULL;
  DioDocument *document = dio_document_read (bytes, NULL, &error);
  if (document == NULL)
    g_assert_true (g_utf8_validate (error->message, -1, NULL) &&
                   strstr (error->message, ": error: ") != NULL);
  return document;
}

gboolean fuzz_is_small (const DioDocument *document) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  guint64 count = 0;
  for (guint i = 0; i < objects->len; i++)
    if (dio_object_get_role (objects->pdata[i]) == DIO_ROLE_ENTITY)
      count += MIN (dio_template_count_instances (objects->pdata[i]), G_MAXUINT32);
  return count <= MOST_INSTANCES;
}

DioDocument *fuzz_reread (const DioDocument *document) {
  g_autoptr (GBytes) bytes = dio_document_to_bytes (document);
  g_autoptr (GError) error = NULL;
  DioDocument *again = dio_document_read (bytes, NULL, &error);
  g_assert_no_error (error);
  return again;
}

GBytes *fuzz_get_original (const DioDocument *document, const void *data, gsize size) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  for (guint i = 0; i < objects->len; i++)
    if (dio_object_is_a (objects->pdata[i], "dio::Library") ||
        dio_object_is_a (objects->pdata[i], "dio::ImportedModel"))
      return dio_document_to_bytes (document);
  return g_bytes_new (data, size);
}

void fuzz_assert_bytes (const DioDocument *document, const void *data, gsize size) {
  g_autoptr (GBytes) bytes = dio_document_to_bytes (document);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), data, size);
}
