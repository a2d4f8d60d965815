#include "document/side-files-private.h"

#include "document/companion-private.h"
#include "document/replace.h"
#include "document/resolve-private.h"
#include "types/idioms-internal.h"
#include "types/paths-internal.h"
#include "types/value-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* The members of a change. Files are held in Base64, since they may be UTF-16. */
#define NOW "Now"
#define KNOWN "Known" /* What the file held when it was read for the change, or written. */
#define YIELDS "Yields"
#define ABSENT "-" /* In place of a file. */

typedef struct {
  DioCompanion companion;
  const DioDocument *document;
  /* For each file that was ever changed. Its name starts from the scene's folder, so that it moves
   * with Save As, unless it lies outside that. */
  DioValue *changes;
} SideFiles;

static SideFiles *peek (const DioDocument *document) {
  return (SideFiles *) dio_document_get_companion (document, DIO_COMPANION_SIDE_FILES);
}

static char *find_home (const DioDocument *document) {
  char *home = dio_path_find_folder (dio_document_get_path (document));
  return home != NULL ? home : g_get_current_dir ();
}

static char *get_name (const DioDocument *document, const char *path) {
  g_autofree char *home = find_home (document);
  return dio_path_is_inside (path, home) ? dio_path_make_relative (path, home) : g_strdup (path);
}

static char *locate (const DioDocument *document, const DioValue *change) {
  g_autofree char *home = find_home (document);
  return g_canonicalize_filename (dio_value_get_key (change), home);
}

static char *encode (GBytes *bytes) {
  return bytes != NULL ? g_base64_encode (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))
                       : g_strdup (ABSENT);
}

static GBytes *decode (const char *text) {
  gsize size = 0;
  guchar *data = g_base64_decode (text, &size);
  g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);
  return dio_text_terminate (bytes, NULL);
}

static char *read_encoded (const char *path) {
  g_autoptr (GBytes) bytes = dio_file_read (path, NULL);
  return encode (bytes);
}

static gboolean holds (const DioValue *change, const char *member, const char *text) {
  return g_str_equal (dio_value_get_text (change, member), text);
}

static void settle (DioValue *change) {
  g_autofree char *now = g_strdup (dio_value_get_text (change, NOW));
  dio_value_set_text (change, KNOWN, now);
}

static gboolean yields (const DioValue *change) {
  return dio_value_get_bool (dio_value_get_member (change, YIELDS));
}

/* One that has to yield does so for good. */
static gboolean is_unsaved (const SideFiles *self, const DioValue *change) {
  if (change == NULL || holds (change, KNOWN, dio_value_get_text (change, NOW)))
    return FALSE;
  g_autofree char *path = locate (self->document, change);
  g_autofree char *there = yields (change) ? read_encoded (path) : NULL;
  if (there == NULL || holds (change, KNOWN, there))
    return TRUE;
  settle ((DioValue *) change);
  return FALSE;
}

/* NULL if the disk has the file as it is. */
static const char *find_unsaved (const DioDocument *document, const char *path) {
  const SideFiles *self = peek (document);
  g_autofree char *name = self != NULL ? get_name (document, path) : NULL;
  const DioValue *change = self != NULL ? dio_value_get_member (self->changes, name) : NULL;
  return is_unsaved (self, change) ? dio_value_get_text (change, NOW) : NULL;
}

/* A state is a struct with one member, which is named after the file. */
static DioValue *swap (DioCompanion *companion, DioValue *state) {
  g_autoptr (DioValue) given = state;
  const DioValue *file = dio_value_get_first (given);
  DioValue *change = (DioValue *) dio_value_get_member (((SideFiles *) companion)->changes,
                                                        dio_value_get_key (file));
  DioValue *old = dio_value_new_struct ();
  dio_value_set_text (old, dio_value_get_key (file), dio_value_get_text (change, NOW));
  dio_value_set_text (change, NOW, dio_value_get_string (file));
  companion->has_news = TRUE;
  return old;
}

gboolean dio_side_file_write (const char *path, GBytes *bytes, GError **error) {
  g_autofree char *folder = g_path_get_dirname (path);
  const GOutputVector piece = { g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };
  if (g_mkdir_with_parents (folder, 0777) != 0)
    return dio_fail (error, DIO_ERROR_IO, "%s", g_strerror (errno));
  return dio_file_replace (path, &piece, 1, error);
}

static gboolean write_file (const DioValue *change, const char *path, GError **error) {
  g_autofree char *there = read_encoded (path);
  if (holds (change, NOW, there))
    return TRUE;
  if (!g_str_equal (there, ABSENT) && !holds (change, KNOWN, there))
    return yields (change) ||
           dio_fail (error, DIO_ERROR_IO,
                     _ ("something else has changed it; move it away to save this version"));
  if (!holds (change, NOW, ABSENT)) {
    g_autoptr (GBytes) bytes = decode (dio_value_get_text (change, NOW));
    return dio_side_file_write (path, bytes, error);
  }
  if (g_remove (path) != 0)
    return dio_fail (error, DIO_ERROR_IO, "%s", g_strerror (errno));
  /* Which only goes if it is empty. */
  g_autofree char *folder = g_path_get_dirname (path);
  g_rmdir (folder);
  return TRUE;
}

/* Within one folder there is one set of them, which the file that is left behind goes on using. */
static gboolean leaves_sharer (const DioDocument *document, const char *target) {
  g_autofree char *from = dio_path_find_folder (dio_document_get_path (document));
  g_autofree char *to = dio_path_find_folder (target);
  return g_strcmp0 (from, to) == 0 &&
         g_file_test (dio_document_get_path (document), G_FILE_TEST_EXISTS) &&
         !dio_paths_name_same_file (dio_document_get_path (document), target);
}

gboolean dio_side_files_change_for_another (const DioDocument *document, const char *target) {
  const SideFiles *self = peek (document);
  DIO_VALUE_FOREACH (change,
                     self != NULL && leaves_sharer (document, target) ? self->changes : NULL)
    if (is_unsaved (self, change) && !holds (change, NOW, ABSENT) && !holds (change, KNOWN, ABSENT))
      return TRUE;
  return FALSE;
}

static gboolean write_files (DioCompanion *companion, const char *target, GError **error) {
  const SideFiles *self = (SideFiles *) companion;
  g_autofree char *home = dio_path_find_folder (target);
  /* Removals come last, so that a failure loses no file that was to move. */
  for (int removes = 0; removes <= !leaves_sharer (self->document, target); removes++) {
    DIO_VALUE_FOREACH (change, self->changes) {
      const char *name = dio_value_get_key (change);
      g_autofree char *path = dio_path_resolve (name, home, NULL);
      g_autoptr (GError) cause = NULL;
      if (holds (change, NOW, ABSENT) == removes && is_unsaved (self, change) &&
          !write_file (change, path, &cause))
        return dio_fail (error, DIO_ERROR_IO, _ ("cannot save “%s”: %s"), name, cause->message);
    }
  }
  return TRUE;
}

/* Only now, since a Save As that fails leaves them unsaved where the document stays. */
static void mark_saved (DioCompanion *companion) {
  DIO_VALUE_FOREACH (change, ((SideFiles *) companion)->changes)
    settle ((DioValue *) change);
}

static void free_side_files (DioCompanion *companion) {
  dio_value_free (((SideFiles *) companion)->changes);
  g_free (companion);
}

static SideFiles *ensure (DioDocument *document) {
  if (peek (document) == NULL) {
    const SideFiles made = {
      { swap, .save = mark_saved, .free = free_side_files, .write = write_files },
      document,
      dio_value_new_struct (),
    };
    dio_document_set_companion (document, DIO_COMPANION_SIDE_FILES, g_memdup2 (&made, sizeof made));
  }
  return peek (document);
}

void dio_side_file_change (DioDocument *document, const char *path, GBytes *bytes,
                           gboolean is_yielding) {
  const SideFiles *self = ensure (document);
  g_autofree char *name = get_name (document, path);
  if (find_unsaved (document, path) == NULL) {
    g_autofree char *there = read_encoded (path);
    DioValue *change = dio_value_new_struct ();
    dio_value_set_text (change, NOW, there);
    dio_value_set_text (change, KNOWN, there);
    dio_value_set_member (change, YIELDS, dio_value_new_bool (is_yielding));
    dio_value_set_member (self->changes, name, change);
  }
  g_autofree char *text = encode (bytes);
  if (holds (dio_value_get_member (self->changes, name), NOW, text))
    return;
  DioValue *state = dio_value_new_struct ();
  dio_value_set_text (state, name, text);
  dio_document_change_companion (document, DIO_COMPANION_SIDE_FILES, state);
}

gboolean dio_side_file_exists (const DioDocument *document, const char *path) {
  const char *text = find_unsaved (document, path);
  return text != NULL ? !g_str_equal (text, ABSENT) : g_file_test (path, G_FILE_TEST_EXISTS);
}

GBytes *dio_side_file_read (const DioDocument *document, const char *path, GError **error) {
  const char *text = find_unsaved (document, path);
  if (g_strcmp0 (text, ABSENT) == 0)
    return dio_fail_null (error, DIO_ERROR_IO, _ ("cannot read the file: %s"), g_strerror (ENOENT));
  return text != NULL ? decode (text) : dio_file_read (path, error);
}

GBytes *dio_side_file_read_json (const DioDocument *document, const char *path,
                                 DioEncoding *encoding, gboolean *has_bom, GError **error) {
  if (find_unsaved (document, path) == NULL)
    return dio_json_file_read (path, encoding, has_bom, error);
  g_autoptr (GBytes) bytes = dio_side_file_read (document, path, error);
  return bytes != NULL ? dio_json_decode (bytes, encoding, has_bom, error) : NULL;
}

GPtrArray *dio_side_folder_list (const DioDocument *document, const char *folder) {
  const SideFiles *self = peek (document);
  GPtrArray *paths = dio_folder_list (folder);
  DIO_VALUE_FOREACH (change, self != NULL ? self->changes : NULL) {
    g_autofree char *path = locate (document, change);
    g_autofree char *parent = g_path_get_dirname (path);
    guint index = 0;
    /* A folder that is not on the disk cannot tell how it is spelled. */
    if (g_ascii_strcasecmp (parent, folder) != 0 || !is_unsaved (self, change))
      continue;
    if (g_ptr_array_find_with_equal_func (paths, path, g_str_equal, &index))
      g_ptr_array_remove_index (paths, index);
    if (!holds (change, NOW, ABSENT))
      g_ptr_array_add (paths, g_steal_pointer (&path));
  }
  g_ptr_array_sort (paths, dio_compare_strings);
  return paths;
}

char *dio_sequence_locate (const DioDocument *document, const char *name) {
  g_autofree char *written = g_build_filename (DIO_SEQUENCES_FOLDER, name, NULL);
  return *name != '\0' ? dio_document_resolve_file (document, written) : NULL;
}

DioValue *dio_document_copy_side_files (const DioDocument *document) {
  const SideFiles *self = peek (document);
  DioValue *copy = dio_value_new_struct ();
  DIO_VALUE_FOREACH (change, self != NULL ? self->changes : NULL)
    if (is_unsaved (self, change))
      dio_value_set_member (copy, dio_value_get_key (change), dio_value_copy (change));
  return copy;
}

void dio_document_lend_side_files (DioDocument *document, const DioValue *changes,
                                   gboolean only_plays) {
  DIO_VALUE_FOREACH (change, changes) {
    if (dio_value_get_key (change) == NULL || dio_value_get_kind (change) != DIO_VALUE_STRUCT)
      continue;
    DioValue *copy = dio_value_copy (change);
    dio_value_set_member (copy, YIELDS, dio_value_new_bool (only_plays || yields (change)));
    dio_value_set_member (ensure (document)->changes, dio_value_get_key (change), copy);
  }
}
