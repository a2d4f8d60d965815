#include "types/text-file-private.h"

#include "types/arrays-private.h"
#include "types/memory-internal.h"
#include "types/scan-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

static const char *get_name (DioEncoding encoding) {
  static const char *const names[] = { "UTF-8", "UTF-16LE", "UTF-16BE" };
  return names[encoding];
}

static gboolean check_size (guint64 size, GError **error) {
  const gsize most = dio_memory_get_most_text ();
  if (size <= most)
    return TRUE;
  g_set_error (error, DIO_ERROR, DIO_ERROR_LIMIT, _ ("the file is larger than the limit of %u MiB"),
               (guint) (most >> 20));
  dio_memory_explain (error, most, DIO_MAX_FILE_SIZE);
  return FALSE;
}

/* No more than `size`, since files of the kernel claim to be empty, and some of them never end.
 * NULL sets errno. */
static GBytes *read_start (const char *path, gsize size) {
  FILE *file = g_fopen (path, "rbe");
  if (file == NULL)
    return NULL;
  char *bytes = dio_array_grow (NULL, 0, size + 1, 1);
  const gsize length = fread (bytes, 1, size, file);
  bytes[length] = '\0';
  g_autoptr (GBytes) whole = g_bytes_new_with_free_func (bytes, length, g_aligned_free, bytes);
  const gboolean failed = ferror (file);
  fclose (file);
  return failed ? NULL : g_steal_pointer (&whole);
}

GBytes *dio_file_read (const char *path, GError **error) {
  GStatBuf status;
  const char *cause = NULL;
  if (g_stat (path, &status) != 0)
    cause = g_strerror (errno);
  else if (S_ISDIR (status.st_mode))
    cause = _ ("it is a folder; choose the JSON file in it");
  else if (!S_ISREG (status.st_mode))
    cause = _ ("it is not a regular file");
  else if (!check_size (status.st_size, error))
    return NULL;
  GBytes *bytes = cause == NULL ? read_start (path, status.st_size) : NULL;
  if (bytes == NULL)
    g_set_error (error, DIO_ERROR, DIO_ERROR_IO, _ ("cannot read the file: %s"),
                 cause != NULL ? cause : g_strerror (errno));
  return bytes;
}

/* A file is saved in the encoding that it came in, which no converter reports. All our formats
 * start with a byte order mark or an ASCII character, so two bytes say which it is. */
static DioEncoding get_encoding (const guchar *bytes, gsize length) {
  if (length >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] != 0 && bytes[1] == 0)))
    return DIO_ENCODING_UTF16LE;
  if (length >= 2 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (bytes[0] == 0 && bytes[1] != 0)))
    return DIO_ENCODING_UTF16BE;
  return DIO_ENCODING_UTF8;
}

GBytes *dio_text_decode (GBytes *file, DioEncoding *encoding, gboolean *has_bom, GError **error) {
  gsize length = 0, n_read = 0;
  const char *text = g_bytes_get_data (file, &length);
  const DioEncoding found = get_encoding ((const guchar *) text, length);
  g_autoptr (GBytes) utf8 = NULL;
  if (found == DIO_ENCODING_UTF8) {
    utf8 = g_bytes_ref (file);
  } else {
    text = g_convert (text, (gssize) length, "UTF-8", get_name (found),
                      encoding == NULL ? &n_read : NULL, &length, NULL);
    if (text == NULL)
      return dio_fail_null (error, DIO_ERROR_SYNTAX,
                            _ ("the file starts like UTF-16 text, but is not"));
    utf8 = g_bytes_new_take ((char *) text, length);
  }
  const gsize skipped = length >= 3 && memcmp (text, DIO_BOM, 3) == 0 ? 3 : 0;
  if (encoding != NULL)
    *encoding = found, *has_bom = skipped > 0;
  return g_bytes_new_from_bytes (utf8, skipped, length - skipped);
}

GBytes *dio_text_encode (GString *text, DioEncoding encoding, gboolean has_bom) {
  if (has_bom)
    g_string_prepend (text, DIO_BOM);
  g_autoptr (GBytes) utf8 = g_string_free_to_bytes (text);
  if (encoding == DIO_ENCODING_UTF8)
    return g_steal_pointer (&utf8);
  gsize length = 0;
  char *wide = g_convert (g_bytes_get_data (utf8, NULL), (gssize) g_bytes_get_size (utf8),
                          get_name (encoding), "UTF-8", NULL, &length, NULL);
  return g_bytes_new_take (wide, length);
}

GBytes *dio_text_terminate (GBytes *text, GError **error) {
  gsize length = 0;
  const char *bytes = g_bytes_get_data (text, &length);
  if (!check_size (length, error))
    return NULL;
  char *copy = g_malloc0 (length + 1);
  if (length > 0)
    memcpy (copy, bytes, length);
  return g_bytes_new_take (copy, length);
}

GBytes *dio_json_decode (GBytes *file, DioEncoding *encoding, gboolean *has_bom, GError **error) {
  g_autoptr (GBytes) source = dio_text_decode (file, encoding, has_bom, error);
  if (source == NULL)
    return NULL;
  gsize length = 0;
  const char *text = g_bytes_get_data (source, &length);
  if (length > 0 && strspn (text, " \t\r\n") < length)
    return g_steal_pointer (&source);
  return dio_fail_null (error, DIO_ERROR_SYNTAX, _ ("the file is empty"));
}

GBytes *dio_json_file_read (const char *path, DioEncoding *encoding, gboolean *has_bom,
                            GError **error) {
  g_autoptr (GBytes) file = dio_file_read (path, error);
  g_autoptr (GBytes) source =
      file != NULL ? dio_json_decode (file, encoding, has_bom, error) : NULL;
  if (source == NULL)
    return NULL;
  const char *text = g_bytes_get_data (source, NULL);
  DioScanReport report = { 0 };
  if (dio_scan_validate (text, g_bytes_get_size (source), &report, error))
    return g_steal_pointer (&source);
  guint line = 1, column = 1;
  dio_scan_advance (text, report.error_offset, &line, &column);
  g_prefix_error (error, _ ("line %u, column %u: "), line, column);
  return NULL;
}

DioValue *dio_value_read_file (const char *path, GError **error) {
  g_autoptr (GBytes) text = dio_json_file_read (path, NULL, NULL, error);
  return text != NULL ? dio_value_parse (g_bytes_get_data (text, NULL), error) : NULL;
}
