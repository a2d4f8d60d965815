/* From a file to a document. */
#include "document/borrowed-private.h"
#include "document/file-names.h"
#include "project/project-private.h"
#include "types/paths-internal.h"

#include <glib/gi18n-lib.h>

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

static DioDocument *open_file (const char *path, gboolean may_be_project, GError **error);

static DioDocument *follow_project (const char *path, const char *text, const char *data,
                                    GError **error) {
  g_autofree char *stored = dio_scan_read_string (data), *written = dio_path_with_slashes (stored);
  g_autofree char *folder = g_path_get_dirname (path != NULL ? path : ".");
  g_autofree char *target =
      g_path_is_absolute (written) ? g_strdup (written) : g_build_filename (folder, written, NULL);
  if (*written != '\0' && g_file_test (target, G_FILE_TEST_EXISTS)) {
    dio_project_remember (path);
    return open_file (target, FALSE, error);
  }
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
  g_autoptr (GBytes) source = dio_json_decode (file, &encoding, &has_bom, error);
  gsize length = 0;
  const char *text = source != NULL ? g_bytes_get_data (source, &length) : NULL;
  g_autoptr (GArray) objects = g_array_new (FALSE, FALSE, sizeof (DioScanSpan));
  DioScanReport report = { .objects = objects };
  if (text == NULL || !dio_scan_validate (text, length, &report, error)) {
    place_error (error, path, text, report.error_offset);
    return NULL;
  }
  const char *root = dio_scan_skip_space (text);
  DioScanItem member;
  const gboolean has_objects = *root == '{' && dio_scan_find (root, "Objects", &member);
  if (has_objects && *member.value == '[') {
    DioDocument *document = dio_document_new_from_source (g_steal_pointer (&source), path, &report);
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
  g_autoptr (GBytes) file = dio_file_read (path, error);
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

DioDocument *dio_document_open_alone (const char *path, GError **error) {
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

DioDocument *dio_document_read_alone (GBytes *text, const char *path, GError **error) {
  g_autoptr (GBytes) terminated = dio_text_terminate (text, error);
  if (terminated != NULL)
    return read_text (terminated, path, FALSE, error);
  place_error (error, path, NULL, 0);
  return NULL;
}
