/* Finds and reads the C++ files of a project. */
#include "source/files-private.h"

#include "types/paths-internal.h"
#include "types/text-file-private.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#define MAX_FILE_MB 8
#define MAX_TOTAL_MB 128
#define MAX_FILES 20000
#define MAX_NAMES 200000 /* In all folders together: a link may lead to the whole disk. */
#define MAX_FOLDER_DEPTH 32
#define MAX_WARNINGS 1000
#define MB ((gint64) 1024 * 1024)

typedef struct {
  DioSourceFiles *files;
  const char *module;
  GHashTable *seen; /* Devices and inodes, so that links lead nowhere twice. */
  gint64 n_bytes;
  guint n_names;
  gboolean is_full;
} Listing;

void dio_source_warn (GPtrArray *warnings, const char *path, guint line, const char *format, ...) {
  if (warnings->len > MAX_WARNINGS)
    return;
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  DioSourceWarning *warning = g_new (DioSourceWarning, 1);
  *warning =
      (DioSourceWarning){ g_utf8_make_valid (path, -1), line,
                          warnings->len < MAX_WARNINGS
                              ? g_utf8_make_valid (message, -1)
                              : g_strdup (_ ("Further warnings about the source are left out")) };
  g_ptr_array_add (warnings, warning);
}

void dio_source_warning_free (gpointer data) {
  DioSourceWarning *warning = data;
  g_free (warning->path);
  g_free (warning->message);
  g_free (warning);
}

static gboolean has_extension (const char *name, const char *const *extensions) {
  const char *dot = strrchr (name, '.');
  for (; dot != NULL && *extensions != NULL; extensions++)
    if (g_ascii_strcasecmp (dot + 1, *extensions) == 0)
      return TRUE;
  return FALSE;
}

static gboolean is_header (const char *name) {
  return has_extension (name, DIO_NAMES ("h", "hpp", "hh", "hxx", "inl", "ipp", "tpp"));
}

static gboolean is_source (const char *name) {
  return has_extension (name, DIO_NAMES ("cpp", "cc", "cxx", "mm")) || is_header (name);
}

static gboolean is_first_visit (Listing *listing, const struct stat *status) {
  const guint64 identity = dio_hash_number (status->st_ino, dio_hash_number (status->st_dev, 0));
  return g_hash_table_add (listing->seen, g_memdup2 (&identity, sizeof identity));
}

static void stop_listing (Listing *listing, const char *path) {
  listing->is_full = TRUE;
  dio_source_warn (listing->files->warnings, path, 0,
                   _ ("The source is read only up to here: the limits are %d C++ files, %d MB, and "
                      "%d names in its folders"),
                   MAX_FILES, MAX_TOTAL_MB, MAX_NAMES);
}

static void add_file (Listing *listing, const char *path, const struct stat *status) {
  DioSourceFiles *files = listing->files;
  const gint64 facts[] = { status->st_size, status->st_mtim.tv_sec, status->st_mtim.tv_nsec,
                           status->st_ctim.tv_sec, status->st_ctim.tv_nsec };
  files->stamp = dio_hash_text (path, files->stamp);
  for (guint i = 0; i < G_N_ELEMENTS (facts); i++)
    files->stamp = dio_hash_number ((guint64) facts[i], files->stamp);
  if (status->st_size <= MAX_FILE_MB * MB)
    listing->n_bytes += status->st_size;
  if (files->entries->len == MAX_FILES || listing->n_bytes > MAX_TOTAL_MB * MB) {
    stop_listing (listing, path);
    return;
  }
  const DioSourceEntry entry = { g_strdup (path), listing->module, status->st_size,
                                 is_header (path) };
  g_array_append_val (files->entries, entry);
}

static void warn_unreadable (Listing *listing, const char *path) {
  dio_source_warn (listing->files->warnings, path, 0, _ ("It cannot be read: %s"),
                   g_strerror (errno));
}

static void list_folder (Listing *listing, const char *path, guint depth) {
  if (depth > MAX_FOLDER_DEPTH) {
    dio_source_warn (listing->files->warnings, path, 0,
                     _ ("Folders more than %d deep are not read"), MAX_FOLDER_DEPTH);
    return;
  }
  DIR *folder = opendir (path);
  if (folder == NULL) {
    warn_unreadable (listing, path);
    return;
  }
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  for (const struct dirent *item; !listing->is_full && (item = readdir (folder)) != NULL;)
    if (++listing->n_names > MAX_NAMES)
      stop_listing (listing, path);
    else if (item->d_name[0] != '.' && (item->d_type != DT_REG || is_source (item->d_name)))
      g_ptr_array_add (names, g_strdup (item->d_name));
  g_ptr_array_sort (names, dio_compare_strings);
  for (guint i = 0; i < names->len && !listing->is_full; i++) {
    const char *name = names->pdata[i];
    g_autofree char *inner = g_build_filename (path, name, NULL);
    struct stat status;
    if (fstatat (dirfd (folder), name, &status, 0) != 0) {
      if (is_source (name))
        warn_unreadable (listing, inner);
    } else if (S_ISDIR (status.st_mode)) {
      if (is_first_visit (listing, &status))
        list_folder (listing, inner, depth + 1);
    } else if (is_source (name) && !S_ISREG (status.st_mode)) {
      dio_source_warn (listing->files->warnings, inner, 0, _ ("It is not a regular file"));
    } else if (is_source (name) && is_first_visit (listing, &status)) {
      add_file (listing, inner, &status);
    }
  }
  closedir (folder);
}

static void clear_entry (gpointer entry) {
  g_free (((DioSourceEntry *) entry)->path);
}

DioSourceFiles *dio_source_files_new (const DioSourceFolder *folders, guint length) {
  DioSourceFiles *files = g_new (DioSourceFiles, 1);
  *files = (DioSourceFiles){ g_array_new (FALSE, FALSE, sizeof (DioSourceEntry)),
                             g_ptr_array_new_with_free_func (dio_source_warning_free),
                             g_string_chunk_new (256) };
  g_array_set_clear_func (files->entries, clear_entry);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  Listing listing = { files, .seen = seen };
  for (guint i = 0; i < length && !listing.is_full; i++) {
    const char *module = folders[i].module != NULL ? folders[i].module : "";
    listing.module = g_string_chunk_insert (files->modules, module);
    files->stamp = dio_hash_text (module, files->stamp);
    struct stat status;
    if (stat (folders[i].path, &status) == 0 && is_first_visit (&listing, &status))
      list_folder (&listing, folders[i].path, 0);
  }
  files->stamp = dio_hash_number (files->warnings->len, files->stamp);
  return files;
}

void dio_source_files_free (DioSourceFiles *files) {
  if (files == NULL)
    return;
  g_array_unref (files->entries);
  g_ptr_array_unref (files->warnings);
  g_string_chunk_free (files->modules);
  g_free (files);
}

guint64 dio_source_files_get_stamp (const DioSourceFiles *files) {
  return files->stamp;
}

char *dio_source_read (const DioSourceEntry *entry, gsize *length, char **problem) {
  if (entry->size > MAX_FILE_MB * MB) {
    *problem = g_strdup_printf (_ ("Source files of more than %d MB are not read"), MAX_FILE_MB);
    return NULL;
  }
  g_autoptr (GError) error = NULL;
  char *contents = NULL;
  /* Files of the kernel claim to be empty, and some of them never end. */
  *length = 0;
  if (entry->size == 0)
    return g_strdup ("");
  if (!g_file_get_contents (entry->path, &contents, length, &error)) {
    *problem = g_strdup_printf (_ ("It cannot be read: %s"), error->message);
    return NULL;
  }
  g_autoptr (GBytes) file = g_bytes_new_take (contents, *length);
  g_autoptr (GBytes) utf8 = dio_text_decode (file, NULL, NULL, NULL);
  const char *bytes = utf8 != NULL ? g_bytes_get_data (utf8, length) : NULL;
  g_autofree char *text = utf8 != NULL ? g_strndup (*length > 0 ? bytes : "", *length) : NULL;
  if (text == NULL || strlen (text) != *length) {
    *problem = g_strdup (_ ("It is not a text file"));
    return NULL;
  }
  if (strchr (text, '\n') == NULL)
    g_strdelimit (text, "\r", '\n');
  return g_steal_pointer (&text);
}
