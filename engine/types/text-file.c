#include "types/text-file-private.h"

#include "types/arrays-private.h"
#include "types/memory-internal.h"
#include "types/scan-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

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

/* With room for a NUL after the `length` bytes that the caller fills. */
static char *new_text (gsize length) {
  char *text = dio_array_grow (NULL, 0, length + 1, 1);
  dio_array_prepare (text, 0, length, 1);
  return text;
}

/* Takes `text`. It is followed by a NUL that the size does not count. */
static GBytes *wrap_text (char *text, gsize length) {
  text[length] = '\0';
  return g_bytes_new_with_free_func (text, length, g_aligned_free, text);
}

/* A file that grows meanwhile is cut off, as if it had been read a moment sooner. Sets errno. */
static GBytes *read_contents (const char *path) {
  FILE *file = fopen (path, "rbe");
  if (file == NULL)
    return NULL;
  struct stat status;
  const gsize size =
      fstat (fileno (file), &status) == 0 ? MIN ((gsize) status.st_size, DIO_MAX_FILE_SIZE) : 0;
  char *text = new_text (size);
  g_autoptr (GBytes) bytes = wrap_text (text, fread (text, 1, size, file));
  const int cause = ferror (file) ? errno : 0;
  (void) fclose (file);
  errno = cause;
  return cause == 0 ? g_steal_pointer (&bytes) : NULL;
}

GBytes *dio_file_read (const char *path, GError **error) {
  GStatBuf status;
  const char *cause = NULL;
  if (g_stat (path, &status) != 0 || g_access (path, R_OK) != 0)
    cause = g_strerror (errno);
  else if (S_ISDIR (status.st_mode))
    cause = _ ("it is a folder; choose the JSON file in it");
  else if (!S_ISREG (status.st_mode))
    cause = _ ("it is not a regular file");
  else if (!check_size (status.st_size, error))
    return NULL;
  GBytes *bytes = cause == NULL ? read_contents (path) : NULL;
  if (bytes == NULL)
    g_set_error (error, DIO_ERROR, DIO_ERROR_IO, _ ("cannot read the file: %s"),
                 cause != NULL ? cause : g_strerror (errno));
  return bytes;
}

/* JSON starts with an ASCII character, so UTF-16 shows even without a mark. */
static DioEncoding detect_encoding (const guchar *bytes, gsize length) {
  if (length >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] != 0 && bytes[1] == 0)))
    return DIO_ENCODING_UTF16LE;
  if (length >= 2 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (bytes[0] == 0 && bytes[1] != 0)))
    return DIO_ENCODING_UTF16BE;
  return DIO_ENCODING_UTF8;
}

GBytes *dio_text_decode (GBytes *file, DioEncoding *encoding, gboolean *has_bom, GError **error) {
  gsize length = 0;
  const char *text = g_bytes_get_data (file, &length);
  *encoding = detect_encoding ((const guchar *) text, length);
  g_autoptr (GBytes) utf8 = NULL;
  if (*encoding == DIO_ENCODING_UTF8) {
    utf8 = g_bytes_ref (file);
  } else {
    char *converted =
        g_convert (text, (gssize) length, "UTF-8", get_name (*encoding), NULL, &length, NULL);
    if (converted == NULL) {
      g_set_error_literal (error, DIO_ERROR, DIO_ERROR_SYNTAX,
                           _ ("the file starts like UTF-16 text, but is not"));
      return NULL;
    }
    utf8 = g_bytes_new_take (converted, length);
    text = converted;
  }
  *has_bom = g_str_has_prefix (text, DIO_BOM);
  const gsize skipped = *has_bom ? strlen (DIO_BOM) : 0;
  if (text + skipped + strspn (text + skipped, " \t\r\n") == text + length) {
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_SYNTAX, _ ("the file is empty"));
    return NULL;
  }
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
  char *copy = new_text (length);
  if (length > 0)
    memcpy (copy, bytes, length);
  return wrap_text (copy, length);
}

GBytes *dio_json_file_read (const char *path, DioEncoding *encoding, gboolean *has_bom,
                            GError **error) {
  g_autoptr (GBytes) file = dio_file_read (path, error);
  g_autoptr (GBytes) source =
      file != NULL ? dio_text_decode (file, encoding, has_bom, error) : NULL;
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
  g_autoptr (GBytes) text =
      dio_json_file_read (path, &(DioEncoding){ DIO_ENCODING_UTF8 }, &(gboolean){ FALSE }, error);
  return text != NULL ? dio_value_parse (g_bytes_get_data (text, NULL), error) : NULL;
}
