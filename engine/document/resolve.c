#include "document/resolve-private.h"
#include "types/paths-internal.h"

#include <glib/gstdio.h>
#include <string.h>

/* A single backslash before one of five letters has been read as a JSON escape. */
static char *mend_slashes (const char *written) {
  static const char escapes[] = "\b\f\n\r\t", letters[] = "bfnrt";
  GString *path = g_string_new (NULL);
  for (const char *at = written; *at != '\0'; at++) {
    const char *escape = strchr (escapes, *at);
    g_string_append_c (path, escape != NULL || *at == '\\' ? '/' : *at);
    if (escape != NULL)
      g_string_append_c (path, letters[escape - escapes]);
  }
  return g_string_free (path, FALSE);
}

static char *fold (const char *name) {
  if (!g_utf8_validate (name, -1, NULL))
    return g_strdup (name);
  g_autofree char *caseless = g_utf8_casefold (name, -1);
  return g_utf8_normalize (caseless, -1, G_NORMALIZE_DEFAULT);
}

static gboolean is_alike (const char *name, const char *folded_other) {
  if (g_str_is_ascii (name))
    return g_ascii_strcasecmp (name, folded_other) == 0;
  g_autofree char *folded = fold (name);
  return g_str_equal (folded, folded_other);
}

/* Of several, the first by name. */
static char *find_alike (const char *folder, const char *name) {
  g_autofree char *wanted = fold (name), *first = NULL;
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  for (const char *entry; entries != NULL && (entry = g_dir_read_name (entries)) != NULL;) {
    if (is_alike (entry, wanted) && (first == NULL || strcmp (entry, first) < 0)) {
      g_free (first);
      first = g_strdup (entry);
    }
  }
  return first != NULL ? g_build_filename (folder, first, NULL) : NULL;
}

/* NULL if there is no such file in any case. */
static char *mend_case (const char *path) {
  g_auto (GStrv) names = g_strsplit (path + 1, "/", -1);
  char *found = g_strdup ("/");
  for (guint i = 0; found != NULL && names[i] != NULL; i++) {
    g_autofree char *folder = found;
    g_autofree char *exact = g_build_filename (folder, names[i], NULL);
    found = g_file_test (exact, G_FILE_TEST_EXISTS) ? g_steal_pointer (&exact)
                                                    : find_alike (folder, names[i]);
  }
  return found;
}

char *dio_path_resolve (const char *written, const char *folder, DioMended *mended) {
  g_autofree char *slashed = mend_slashes (written);
  g_autofree char *path = g_canonicalize_filename (slashed, folder);
  char *alike = g_file_test (path, G_FILE_TEST_EXISTS) ? NULL : mend_case (path);
  if (mended != NULL)
    *mended = (g_str_equal (slashed, written) ? 0 : DIO_MENDED_SLASHES) |
              (alike != NULL ? DIO_MENDED_CASE : 0);
  return alike != NULL ? alike : g_steal_pointer (&path);
}

gboolean dio_path_is_local (const char *written) {
  const gboolean has_drive = g_ascii_isalpha (written[0]) && written[1] == ':';
  return *written != '\0' && strchr ("{$", *written) == NULL && !has_drive &&
         !g_str_has_prefix (written, "\\\\") && strstr (written, "://") == NULL;
}

char *dio_path_rebase (const char *written, const char *from, const char *to) {
  /* An absolute path was the person's choice, unless there was no folder to be relative to. */
  const gboolean is_absolute = *written == '/' || *written == '\\';
  if (g_strcmp0 (from, to) == 0 || (is_absolute && from != NULL))
    return NULL;
  g_autofree char *file = dio_path_resolve (written, from, NULL);
  if (to == NULL)
    return g_steal_pointer (&file);
  g_autofree char *there = dio_path_resolve (written, to, NULL);
  if (!is_absolute &&
      (g_str_equal (file, there) || (from == NULL && !g_file_test (file, G_FILE_TEST_EXISTS))))
    return NULL;
  g_autofree char *relative = dio_path_make_relative (file, to);
  /* A program may add a file's name to a folder's. */
  return g_strconcat (relative, g_str_has_suffix (written, "/") ? "/" : "", NULL);
}

gboolean dio_path_is_inside (const char *path, const char *folder) {
  return folder != NULL && g_str_has_prefix (path, folder) &&
         (path[strlen (folder)] == '/' || g_str_equal (folder, "/"));
}

char *dio_path_find_folder (const char *path) {
  g_autofree char *absolute = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  return absolute != NULL ? g_path_get_dirname (absolute) : NULL;
}

gboolean dio_paths_name_same_file (const char *a, const char *b) {
  GStatBuf first, second;
  return g_stat (a, &first) == 0 && g_stat (b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}
