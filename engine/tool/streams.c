/* Reads scenes from what may be a pipe. */
#include "tool/streams.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/stat.h>

static GBytes *read_stream (FILE *file, const char **cause) {
  struct stat status;
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean is_too_large =
      fstat (fileno (file), &status) == 0 && (guint64) status.st_size > DIO_MAX_FILE_SIZE;
  char buffer[1 << 16];
  for (gsize length; !is_too_large && (length = fread (buffer, 1, sizeof buffer, file)) > 0;) {
    g_string_append_len (text, buffer, (gssize) length);
    is_too_large = text->len > DIO_MAX_FILE_SIZE;
  }
  if (is_too_large || ferror (file)) {
    *cause = g_strerror (is_too_large ? EFBIG : errno);
    return NULL;
  }
  return g_string_free_to_bytes (g_steal_pointer (&text));
}

void dio_tool_print_file_error (const char *path, const char *cause) {
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *line = g_strdup_printf ("%s:1:1: error: %s", shown, cause);
  dio_tool_print_error (line);
}

GBytes *dio_tool_read_bytes (const char *path) {
  FILE *file = fopen (path, "rbe");
  const char *cause = g_strerror (errno);
  GBytes *bytes = file != NULL ? read_stream (file, &cause) : NULL;
  if (file != NULL)
    fclose (file);
  if (bytes == NULL) {
    g_autofree char *message = g_strdup_printf (_ ("cannot read the file: %s"), cause);
    dio_tool_print_file_error (path, message);
  }
  return bytes;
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
