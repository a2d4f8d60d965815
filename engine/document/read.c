/* From a file to a document: encodings, limits, and project files. */
#include "document/document-private.h"
#include "document/file-names.h"
#include "types/arrays-private.h"
#include "types/memory-internal.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

/* Turns an error's cause into a whole report. `text` may be NULL, for the start of the file. */
static void place_error (GError **error, const char *path, const char *text, gsize offset) {
  if (error == NULL || *error == NULL)
    return;
  guint line = 1, column = 1;
  if (text != NULL)
    dio_scan_advance (text, offset, &line, &column);
  g_autofree char *cause = (*error)->message;
  (*error)->message = dio_format_report (path, line, column, DIO_SEVERITY_ERROR, cause);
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
static GBytes *read_file (const char *path, GError **error) {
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

/* UTF-8 without a byte order mark, and like `file` followed by a NUL. */
static GBytes *decode_file (GBytes *file, DioEncoding *encoding, gboolean *has_bom,
                            GError **error) {
  gsize length = 0;
  const char *text = g_bytes_get_data (file, &length);
  *encoding = detect_encoding ((const guchar *) text, length);
  g_autoptr (GBytes) utf8 = NULL;
  if (*encoding == DIO_ENCODING_UTF8) {
    utf8 = g_bytes_ref (file);
  } else {
    char *converted = g_convert (text, (gssize) length, "UTF-8", dio_encoding_get_name (*encoding),
                                 NULL, &length, NULL);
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

static DioDocument *open_file (const char *path, gboolean may_be_project, GError **error);

static DioDocument *follow_project (const char *path, const char *text, const char *data,
                                    GError **error) {
  g_autofree char *written = g_strdelimit (dio_scan_read_string (data), "\\", '/');
  g_autofree char *folder = g_path_get_dirname (path != NULL ? path : ".");
  g_autofree char *target =
      g_path_is_absolute (written) ? g_strdup (written) : g_build_filename (folder, written, NULL);
  if (*written != '\0' && g_file_test (target, G_FILE_TEST_EXISTS))
    return open_file (target, FALSE, error);
  g_set_error (error, DIO_ERROR, DIO_ERROR_IO, _ ("the project’s data file “%s” does not exist"),
               written);
  place_error (error, path, text, data - text);
  return NULL;
}

/* Sets the error for JSON without the member “Objects”, and returns its place. */
static const char *miss_objects (const char *root, GError **error) {
  DioScanItem member;
  for (gboolean more = *root == '{' && dio_scan_first (root, &member); more;
       more = dio_scan_next (root, &member, NULL)) {
    if (g_ascii_strncasecmp (member.start, "\"Objects\"", strlen ("\"Objects\"")) == 0) {
      g_set_error (error, DIO_ERROR, DIO_ERROR_SYNTAX,
                   _ ("this member is ignored; did you mean “%s”?"), "Objects");
      return member.start;
    }
  }
  g_set_error_literal (error, DIO_ERROR, DIO_ERROR_SYNTAX,
                       _ ("this JSON is no NAP data file: it has no “Objects” array"));
  return root;
}

static DioDocument *read_text (GBytes *file, const char *path, gboolean may_be_project,
                               GError **error) {
  DioEncoding encoding = DIO_ENCODING_UTF8;
  gboolean has_bom = FALSE;
  g_autoptr (GBytes) source = decode_file (file, &encoding, &has_bom, error);
  gsize length = 0;
  const char *text = source != NULL ? g_bytes_get_data (source, &length) : NULL;
  DioScanReport report = { 0 };
  g_autoptr (GArray) objects = g_array_new (FALSE, FALSE, sizeof (DioScanSpan));
  if (text == NULL || !dio_scan_validate_file (text, length, &report, objects, error)) {
    place_error (error, path, text, report.error_offset);
    return NULL;
  }
  const char *root = dio_scan_skip_space (text);
  DioScanItem member;
  const gboolean has_objects = *root == '{' && dio_scan_find (root, "Objects", &member);
  if (has_objects && *member.value == '[') {
    DioDocument *document =
        dio_document_new_from_source (g_steal_pointer (&source), &report, objects);
    document->path = g_strdup (path);
    document->encoding = encoding;
    document->has_bom = has_bom;
    return document;
  }
  if (!has_objects && may_be_project && *root == '{' && dio_scan_find (root, "Data", &member) &&
      *member.value == '"')
    return follow_project (path, text, member.value, error);
  if (has_objects)
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_SYNTAX, _ ("“Objects” must be an array"));
  place_error (error, path, text, (has_objects ? member.value : miss_objects (root, error)) - text);
  return NULL;
}

static DioDocument *open_file (const char *path, gboolean may_be_project, GError **error) {
  g_autoptr (GBytes) file = read_file (path, error);
  if (file == NULL) {
    place_error (error, path, NULL, 0);
    return NULL;
  }
  DioDocument *document = read_text (file, path, may_be_project, error);
  /* A project's data file has its own bytes already. */
  if (document != NULL && document->file_bytes == NULL)
    dio_document_set_file_bytes (document, file);
  return document;
}

DioDocument *dio_document_open (const char *path, GError **error) {
  g_return_val_if_fail (path != NULL, NULL);
  g_autoptr (GError) cause = NULL;
  DioDocument *document = open_file (path, TRUE, &cause);
  if (document != NULL)
    return document;
  if (g_error_matches (cause, DIO_ERROR, DIO_ERROR_IO) ||
      !(dio_path_is_model (path) || dio_path_is_image (path))) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return NULL;
  }
  g_set_error_literal (
      error, DIO_ERROR, DIO_ERROR_SYNTAX,
      dio_path_is_model (path)
          ? _ ("this is a model, not a scene; open or start a scene and drop it on the viewport")
          : _ ("this is an image, not a scene; open or start a scene and drop it on the viewport"));
  place_error (error, path, NULL, 0);
  return NULL;
}

DioDocument *dio_document_read (GBytes *text, const char *path, GError **error) {
  gsize length = 0;
  const char *bytes = g_bytes_get_data (text, &length);
  if (!check_size (length, error)) {
    place_error (error, path, NULL, 0);
    return NULL;
  }
  char *copy = new_text (length);
  if (length > 0)
    memcpy (copy, bytes, length);
  g_autoptr (GBytes) terminated = wrap_text (copy, length);
  return read_text (terminated, path, FALSE, error);
}
