/* Keeps a save from overwriting what someone else has written since the file was read. */
#include "document/document-private.h"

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

void dio_save_guard_clear (DioSaveGuard *guard) {
  if (guard->folder >= 0)
    close (guard->folder);
}

gboolean dio_save_guard_take (DioSaveGuard *guard, const DioDocument *document, const char *target,
                              GBytes *contents, GError **error) {
  g_autofree char *real = realpath (target, NULL);
  g_autofree char *own = document->path != NULL ? realpath (document->path, NULL) : NULL;
  if (document->file_bytes == NULL || real == NULL || g_strcmp0 (real, own) != 0 ||
      !g_file_test (real, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  guard->folder = lock_folder (real);
  g_autoptr (GBytes) now = dio_file_read (real, NULL);
  if (now != NULL && (g_bytes_equal (now, document->file_bytes) || g_bytes_equal (now, contents)))
    return TRUE;
  g_autofree char *name = g_filename_display_name (target);
  g_set_error (error, DIO_ERROR, DIO_ERROR_CHANGED,
               _ ("cannot save “%s”: something else has changed it since it was read"), name);
  return FALSE;
}
