/* While a scene's own shaders run, a locked file in the user's state folder says so. One that is
 * there without a lock was left by an editor that died meanwhile. */
#include "session/shaders.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define MARK_KEY "dio-drawing-mark"
/* A driver works on after the frame has been handed to it. */
#define LINGER_MILLISECONDS 1000

typedef struct {
  gboolean is_off;
  char *path; /* Of the file that it holds, or that has turned the shaders off. Otherwise NULL. */
  int descriptor;
  guint source;
} Mark;

static char *make_path (DioSession *self) {
  const char *scene = dio_document_get_path (dio_session_get_document (self));
  g_autofree char *absolute = scene != NULL ? g_canonicalize_filename (scene, NULL) : g_strdup ("");
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, absolute, -1);
  return g_build_filename (g_get_user_state_dir (), "diorama", "drawing", name, NULL);
}

static void remove_file (Mark *mark) {
  g_autofree char *path = g_steal_pointer (&mark->path);
  if (path != NULL)
    g_unlink (path);
  if (mark->descriptor >= 0)
    close (mark->descriptor);
  mark->descriptor = -1;
}

static void let_go (Mark *mark) {
  g_clear_handle_id (&mark->source, g_source_remove);
  if (!mark->is_off)
    remove_file (mark);
}

static void free_mark (gpointer data) {
  Mark *mark = data;
  let_go (mark);
  g_free (mark->path);
  g_free (mark);
}

static gboolean is_abandoned (const char *path) {
  const int descriptor = g_open (path, O_RDONLY | O_CLOEXEC, 0);
  if (descriptor < 0)
    return FALSE;
  const gboolean is_free = flock (descriptor, LOCK_EX | LOCK_NB) == 0;
  close (descriptor);
  return is_free;
}

static Mark *get_mark (DioSession *self) {
  Mark *mark = g_object_get_data (G_OBJECT (self), MARK_KEY);
  if (mark != NULL)
    return mark;
  const DioDocument *document = dio_session_get_document (self);
  g_autofree char *path = make_path (self);
  /* Of the scenes without a file, only a recovered one starts out modified. */
  const gboolean is_off =
      (dio_document_get_path (document) != NULL || dio_document_is_modified (document)) &&
      is_abandoned (path);
  mark = g_new (Mark, 1);
  *mark = (Mark){ is_off, is_off ? g_steal_pointer (&path) : NULL, -1 };
  g_object_set_data_full (G_OBJECT (self), MARK_KEY, mark, free_mark);
  g_signal_connect_swapped (self, "closed", G_CALLBACK (let_go), mark);
  return mark;
}

gboolean dio_session_has_shaders_off (DioSession *self) {
  return get_mark (dio_session_get_edited (self))->is_off;
}

void dio_session_turn_shaders_on (DioSession *self) {
  Mark *mark = get_mark (self);
  mark->is_off = FALSE;
  let_go (mark);
  g_signal_emit_by_name (self, "shaders-changed");
}

static gboolean on_survived (gpointer data) {
  Mark *mark = data;
  mark->source = 0;
  remove_file (mark);
  return G_SOURCE_REMOVE;
}

void dio_session_announce_shaders (DioSession *self) {
  Mark *mark = get_mark (dio_session_get_edited (self));
  if (mark->is_off)
    return;
  if (mark->path == NULL) {
    mark->path = make_path (self);
    g_autofree char *folder = g_path_get_dirname (mark->path);
    g_mkdir_with_parents (folder, 0700);
    mark->descriptor = g_open (mark->path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (mark->descriptor >= 0)
      flock (mark->descriptor, LOCK_SH | LOCK_NB);
  }
  g_clear_handle_id (&mark->source, g_source_remove);
  mark->source = g_timeout_add_full (G_PRIORITY_LOW, LINGER_MILLISECONDS, on_survived, mark, NULL);
}
