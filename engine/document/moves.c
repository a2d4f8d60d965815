#include "document/moves-private.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

static void clear_move (gpointer data) {
  DioFileMove *move = data;
  g_free (move->from);
  g_free (move->to);
}

GArray *dio_file_moves_new (void) {
  return dio_array_new_full (sizeof (DioFileMove), clear_move);
}

void dio_file_moves_add (GArray *moves, const char *from, const char *to) {
  const DioFileMove move = { g_strdup (from), g_strdup (to) };
  g_array_append_val (moves, move);
}

static gboolean move_file (const char *from, const char *to, GArray *log, GError **error) {
  GStatBuf status;
  if (g_lstat (from, &status) != 0 && errno == ENOENT)
    return TRUE;
  g_autoptr (GError) cause = NULL;
  g_autoptr (GFile) source = g_file_new_for_path (from), target = g_file_new_for_path (to);
  g_autofree char *folder = g_path_get_dirname (to);
  g_mkdir_with_parents (folder, 0777);
  /* GIO copies to another disk, but only looks whether the name is free before it takes it. */
  if (renameat2 (AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 ||
      g_file_move (source, target, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, &cause)) {
    if (log != NULL)
      dio_file_moves_add (log, from, to);
    return TRUE;
  }
  g_autofree char *name = g_filename_display_basename (from);
  g_autofree char *place = g_filename_display_name (to);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_EXISTS))
    g_set_error (error, DIO_ERROR, DIO_ERROR_REFUSED,
                 _ ("“%s” cannot move to “%s”, since another file is there"), name, place);
  else
    g_set_error (error, DIO_ERROR, DIO_ERROR_IO, _ ("“%s” cannot move to “%s”: %s"), name, place,
                 cause->message);
  return FALSE;
}

void dio_file_moves_take_back (GArray *moves, guint first, GArray *log) {
  for (guint i = moves->len; i-- > first;) {
    const DioFileMove *move = &g_array_index (moves, DioFileMove, i);
    move_file (move->to, move->from, log, NULL);
  }
  g_array_set_size (moves, first);
}

gboolean dio_file_moves_make (const GArray *moves, gboolean backwards, GArray *log,
                              GError **error) {
  const guint n_logged = log->len;
  for (guint i = 0; i < moves->len; i++) {
    const DioFileMove *move =
        &g_array_index (moves, DioFileMove, backwards ? moves->len - 1 - i : i);
    if (!move_file (backwards ? move->to : move->from, backwards ? move->from : move->to, log,
                    error)) {
      dio_file_moves_take_back (log, n_logged, NULL);
      return FALSE;
    }
  }
  return TRUE;
}
