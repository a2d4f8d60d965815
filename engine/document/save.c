#include "document/borrowed-private.h"

#include "document/companion-private.h"
#include "document/replace.h"
#include "document/resolve-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#define LOCK_TRIES 500
#define LOCK_PAUSE_MICROSECONDS 10000

GBytes *dio_document_get_file_bytes (const DioDocument *document) {
  return document->file_bytes;
}

void dio_document_set_file_bytes (DioDocument *document, GBytes *bytes) {
  g_autoptr (GBytes) old = document->file_bytes;
  document->file_bytes = bytes != NULL ? g_bytes_ref (bytes) : NULL;
}

/* The file itself is about to be replaced, so its folder takes the lock. Where a file system has no
 * locks, the comparison still stands. */
static int lock_folder (const char *path) {
  g_autofree char *name = g_path_get_dirname (path);
  const int folder = open (name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  for (guint i = 0; folder >= 0 && i < LOCK_TRIES && flock (folder, LOCK_EX | LOCK_NB) != 0 &&
                    errno == EWOULDBLOCK;
       i++)
    g_usleep (LOCK_PAUSE_MICROSECONDS);
  return folder;
}

/* Keeps a save from overwriting what someone else has written since the file was read. Other saves
 * wait until `lock` is closed, if it was set. */
static gboolean check_unchanged (const DioDocument *document, const char *target, GBytes *contents,
                                 int *lock, GError **error) {
  g_autofree char *real = realpath (target, NULL);
  g_autofree char *own = document->path != NULL ? realpath (document->path, NULL) : NULL;
  if (document->file_bytes == NULL || real == NULL || g_strcmp0 (real, own) != 0 ||
      !g_file_test (real, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  *lock = lock_folder (real);
  g_autoptr (GBytes) now = dio_file_read (real, NULL);
  if (now != NULL && (g_bytes_equal (now, document->file_bytes) || g_bytes_equal (now, contents)))
    return TRUE;
  g_autofree char *name = g_filename_display_name (target);
  return dio_fail (error, DIO_ERROR_CHANGED,
                   _ ("cannot save “%s”: something else has changed it since it was read"), name);
}

GBytes *dio_document_to_bytes (const DioDocument *document) {
  return dio_text_encode (dio_node_assemble (document->root), document->encoding,
                          document->has_bom);
}

static gboolean write_file (DioDocument *document, const char *target, GBytes *contents,
                            GError **error) {
  const GOutputVector piece = { g_bytes_get_data (contents, NULL), g_bytes_get_size (contents) };
  g_autoptr (GError) cause = NULL;
  if (!dio_file_replace (target, &piece, 1, &cause)) {
    g_autofree char *name = g_filename_display_name (target);
    return dio_fail (error, DIO_ERROR_IO, _ ("cannot save “%s”: %s"), name, cause->message);
  }
  g_autofree char *old_folder = dio_path_find_folder (document->path);
  g_autofree char *folder = dio_path_find_folder (target);
  const gboolean is_elsewhere = g_strcmp0 (document->path, target) != 0;
  g_free (document->path);
  document->path = g_strdup (target);
  DioCompanion *side_files = dio_document_get_companion (document, DIO_COMPANION_SIDE_FILES);
  if (side_files != NULL)
    side_files->save (side_files);
  dio_history_mark_saved (document->history);
  dio_document_forget_tag (document);
  dio_document_set_file_bytes (document, contents);
  if (g_strcmp0 (old_folder, folder) != 0) {
    dio_document_catch_up (document);
    document->everything_changed = TRUE;
    dio_document_notify (document);
  }
  if (document->after_save != NULL)
    document->after_save (document);
  if (is_elsewhere)
    dio_document_reload_project (document);
  DioCompanion *companion = dio_document_get_companion (document, DIO_COMPANION_PREVIEW);
  if (companion != NULL)
    companion->save (companion);
  return TRUE;
}

gboolean dio_document_save (DioDocument *document, const char *path, GError **error) {
  g_autofree char *target = g_strdup (path != NULL ? path : document->path);
  g_return_val_if_fail (target != NULL, FALSE);
  g_autoptr (GBytes) contents = dio_document_to_bytes (document);
  DioCompanion *side_files = dio_document_get_companion (document, DIO_COMPANION_SIDE_FILES);
  int lock = -1;
  const gboolean saved = check_unchanged (document, target, contents, &lock, error) &&
                         (side_files == NULL || side_files->write (side_files, target, error)) &&
                         write_file (document, target, contents, error);
  if (lock >= 0)
    close (lock);
  return saved;
}

char *dio_document_resolve_file (const DioDocument *document, const char *written) {
  g_autofree char *folder = dio_path_find_folder (document->path);
  return dio_path_resolve (written, folder, NULL);
}

char *dio_path_make_relative (const char *file, const char *folder) {
  g_auto (GStrv) down = g_strsplit (file, "/", -1);
  g_auto (GStrv) up = g_strsplit (g_str_equal (folder, "/") ? "" : folder, "/", -1);
  guint shared = 0;
  while (up[shared] != NULL && down[shared + 1] != NULL && g_str_equal (up[shared], down[shared]))
    shared++;
  GString *path = g_string_new (NULL);
  for (guint i = shared; up[i] != NULL; i++)
    g_string_append (path, "../");
  g_autofree char *rest = g_strjoinv ("/", down + MAX (shared, 1));
  return g_string_free (g_string_append (path, rest), FALSE);
}
