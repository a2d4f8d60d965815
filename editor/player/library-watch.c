#include "player/library-watch.h"

#include "libraries/libraries-internal.h"
#include "types/idioms-internal.h"

typedef struct {
  DioWatch *watch;
  GBytes *known; /* What it was last told; NULL for a file that could not be read. */
} File;

struct DioLibraryWatch {
  DioLibraryFunc func;
  gpointer user_data;
  GHashTable *files; /* By path. */
};

static void free_file (gpointer data) {
  File *file = data;
  dio_watch_free (file->watch);
  g_clear_pointer (&file->known, g_bytes_unref);
  g_free (file);
}

static void on_changed (DioWatch *watch, gboolean exists, gpointer user_data) {
  const DioLibraryWatch *self = user_data;
  g_autofree char *path = g_strdup (dio_watch_get_path (watch));
  self->func (path, self->user_data);
}

static gboolean is_unused (gpointer path, gpointer file, gpointer paths) {
  return !g_ptr_array_find_with_equal_func (paths, path, g_str_equal, NULL);
}

void dio_library_watch_update (DioLibraryWatch *self, const DioDocument *document) {
  const GPtrArray *paths = dio_document_get_library_files (document);
  g_hash_table_foreach_remove (self->files, is_unused, (gpointer) paths);
  DIO_POINTER_FOREACH (const char, path, paths) {
    GBytes *read = dio_document_get_library_bytes (document, path);
    File *file = g_hash_table_lookup (self->files, path);
    if (file == NULL) {
      file = g_memdup2 (&(File){ dio_watch_new (path, read, on_changed, self) }, sizeof *file);
      g_hash_table_insert (self->files, g_strdup (path), file);
    } else if (read == file->known) {
      continue;
    } else if (read != NULL) {
      dio_watch_set_known (file->watch, read);
    }
    g_clear_pointer (&file->known, g_bytes_unref);
    file->known = read != NULL ? g_bytes_ref (read) : NULL;
  }
}

DioLibraryWatch *dio_library_watch_new (DioLibraryFunc func, gpointer user_data) {
  const DioLibraryWatch self = {
    func, user_data, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_file)
  };
  return g_memdup2 (&self, sizeof self);
}

void dio_library_watch_free (DioLibraryWatch *self) {
  g_hash_table_unref (self->files);
  g_free (self);
}
