/* Reads scenes from what may be a pipe. */
#include "tool/tool.h"
#include "types/paths-internal.h"

#include <errno.h>
#include <sys/stat.h>

GBytes *dio_tool_read_bytes (const char *path) {
  FILE *file = fopen (path, "rbe");
  g_autoptr (GBytes) bytes = file != NULL ? dio_stream_read (file, DIO_MAX_FILE_SIZE) : NULL;
  const char *cause = g_strerror (errno);
  if (file != NULL)
    fclose (file);
  if (bytes != NULL)
    return g_steal_pointer (&bytes);
  g_autofree char *message = g_strdup_printf (_ ("cannot read the file: %s"), cause);
  dio_tool_fail (path, message);
  return NULL;
}

DioDocument *dio_tool_parse_bytes (GBytes *bytes, const char *path, const char *name,
                                   gboolean may_be_empty, GError **error) {
  static const char nothing[] = "{\"Objects\": []}";
  g_autoptr (GBytes) text = may_be_empty && g_bytes_get_size (bytes) == 0
                                ? g_bytes_new_static (nothing, sizeof nothing - 1)
                                : g_bytes_ref (bytes);
  DioDocument *document = name != NULL ? dio_document_read (text, name, NULL) : NULL;
  /* An error names the file that has it. */
  return document != NULL ? document : dio_document_read (text, path, error);
}

DioDocument *dio_tool_read (const char *path, const char *name, gboolean may_be_empty) {
  g_autoptr (GBytes) bytes = dio_tool_read_bytes (path);
  g_autoptr (GError) error = NULL;
  DioDocument *document =
      bytes != NULL ? dio_tool_parse_bytes (bytes, path, name, may_be_empty, &error) : NULL;
  if (error != NULL)
    dio_tool_print_error (error->message);
  return document;
}

DioDocument *dio_tool_open_or_read (const char *path) {
  struct stat status;
  return stat (path, &status) == 0 && S_ISFIFO (status.st_mode) ? dio_tool_read (path, NULL, FALSE)
                                                                : dio_tool_open (path);
}
