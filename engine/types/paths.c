#include "types/paths-internal.h"

#include <errno.h>
#include <sys/stat.h>

int dio_compare_strings (gconstpointer a, gconstpointer b) {
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

char *dio_path_with_slashes (const char *written) {
  return g_strdelimit (g_strdup (written), "\\", '/');
}

GPtrArray *dio_folder_list (const char *folder) {
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, dio_compare_strings);
  return paths;
}

GBytes *dio_stream_read (FILE *stream, gsize most) {
  struct stat status;
  if (fstat (fileno (stream), &status) == 0 && (guint64) status.st_size > most) {
    errno = EFBIG;
    return NULL;
  }
  g_autoptr (GString) text = g_string_new (NULL);
  char chunk[BUFSIZ];
  while (text->len <= most && !feof (stream) && !ferror (stream))
    g_string_append_len (text, chunk, (gssize) fread (chunk, 1, sizeof chunk, stream));
  if (text->len > most)
    errno = EFBIG;
  return text->len > most || ferror (stream) ? NULL
                                             : g_string_free_to_bytes (g_steal_pointer (&text));
}
