/* docs/recovery.md describes the files. Each is replaced whole, so a kill never tears one. */
#include "recovery/store.h"

#include "document/side-files-internal.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define SIDE_FILES "side-files"
#define FIRST_LINE "Diorama journal 1\n"

struct DioStore {
  char *folder; /* NULL until the first write. */
  int lock;
  gboolean has_source;
  GBytes *saved; /* As last written. */
  char *path;
  gint64 time;
};

DioSnapshot *dio_snapshot_new (DioDocument *document) {
  const char *path = dio_document_get_path (document);
  GBytes *saved = dio_document_get_file_bytes (document);
  DioSnapshot *snapshot = g_new (DioSnapshot, 1);
  *snapshot = (DioSnapshot){ path != NULL ? g_canonicalize_filename (path, NULL) : NULL,
                             g_bytes_ref (dio_document_get_source (document)),
                             dio_document_make_delta (document),
                             saved != NULL ? g_bytes_ref (saved) : NULL };
  g_autoptr (DioValue) changes = dio_document_copy_side_files (document);
  char *json = dio_value_get_first (changes) != NULL ? dio_value_to_json (changes) : NULL;
  snapshot->side_files = json != NULL ? g_bytes_new_take (json, strlen (json)) : NULL;
  return snapshot;
}

void dio_snapshot_free (DioSnapshot *snapshot) {
  g_free (snapshot->path);
  g_bytes_unref (snapshot->source);
  g_bytes_unref (snapshot->delta);
  g_bytes_unref (snapshot->saved);
  g_bytes_unref (snapshot->side_files);
  g_free (snapshot);
}

static char *get_root (void) {
  return g_build_filename (g_get_user_state_dir (), "diorama", "journals", NULL);
}

static void remove_file (const DioStore *store, const char *name) {
  g_autofree char *path = g_build_filename (store->folder, name, NULL);
  g_unlink (path);
}

DioStore *dio_store_new (void) {
  DioStore *store = g_new (DioStore, 1);
  *store = (DioStore){ .lock = -1 };
  return store;
}

void dio_store_free (DioStore *store) {
  if (store->lock >= 0)
    close (store->lock);
  g_bytes_unref (store->saved);
  g_free (store->folder);
  g_free (store->path);
  g_free (store);
}

void dio_store_clear (DioStore *store) {
  if (store->folder != NULL)
    remove_file (store, "edits");
}

void dio_store_discard (DioStore *store) {
  dio_store_clear (store);
  g_autoptr (GDir) listing = store->folder != NULL ? g_dir_open (store->folder, 0, NULL) : NULL;
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    remove_file (store, name);
  if (listing != NULL)
    g_rmdir (store->folder);
  dio_store_free (store);
}

/* The lock gets its name only once it is held, so that no other editor takes the store for a dead
 * one. */
static gboolean make_folder (DioStore *store, GError **error) {
  g_autofree char *root = get_root ();
  g_autofree char *folder = g_build_filename (root, "XXXXXX", NULL);
  const gboolean made = g_mkdir_with_parents (root, 0700) == 0 && g_mkdtemp (folder) != NULL;
  const int cause = errno;
  g_autofree char *draft = g_build_filename (folder, "new-lock", NULL);
  g_autofree char *lock = g_build_filename (folder, "lock", NULL);
  const int fd = made ? open (draft, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
  if (fd >= 0 && flock (fd, LOCK_EX) == 0 && g_rename (draft, lock) == 0) {
    if (store->lock >= 0)
      close (store->lock);
    g_free (store->folder);
    g_bytes_unref (store->saved);
    *store = (DioStore){ g_steal_pointer (&folder), fd };
    return TRUE;
  }
  g_set_error_literal (error, DIO_ERROR, DIO_ERROR_IO, g_strerror (made ? errno : cause));
  if (fd >= 0)
    close (fd);
  g_unlink (draft);
  g_rmdir (folder);
  return FALSE;
}

static gboolean write_file (const DioStore *store, const char *name, const char *head, GBytes *body,
                            GError **error) {
  g_autofree char *path = g_build_filename (store->folder, name, NULL);
  const GOutputVector pieces[] = { { head, strlen (head) },
                                   { g_bytes_get_data (body, NULL), g_bytes_get_size (body) } };
  return dio_file_replace (path, pieces, G_N_ELEMENTS (pieces), error);
}

/* After the edits: an outdated copy only makes a file that is unchanged look changed. */
static gboolean write_saved (DioStore *store, const DioSnapshot *snapshot, GError **error) {
  if (snapshot->saved == store->saved)
    return TRUE;
  if (g_bytes_equal (snapshot->saved, snapshot->source))
    remove_file (store, "saved");
  else if (!write_file (store, "saved", "", snapshot->saved, error))
    return FALSE;
  g_bytes_unref (store->saved);
  store->saved = g_bytes_ref (snapshot->saved);
  return TRUE;
}

gboolean dio_store_write (DioStore *store, const DioSnapshot *snapshot, GError **error) {
  /* Someone may have tidied the state folder meanwhile. */
  if ((store->folder == NULL || !g_file_test (store->folder, G_FILE_TEST_IS_DIR)) &&
      !make_folder (store, error))
    return FALSE;
  store->has_source =
      store->has_source || write_file (store, "source", "", snapshot->source, error);
  g_autofree char *uri =
      snapshot->path != NULL ? g_filename_to_uri (snapshot->path, NULL, NULL) : NULL;
  g_autofree char *head = g_strconcat (FIRST_LINE, uri != NULL ? uri : "", "\n", NULL);
  if (snapshot->side_files == NULL)
    remove_file (store, SIDE_FILES);
  return store->has_source &&
         (snapshot->side_files == NULL ||
          write_file (store, SIDE_FILES, "", snapshot->side_files, error)) &&
         write_file (store, "edits", head, snapshot->delta, error) &&
         (snapshot->saved == NULL || write_saved (store, snapshot, error));
}

static GBytes *read_file (const char *folder, const char *name, GError **error) {
  g_autofree char *path = g_build_filename (folder, name, NULL);
  char *bytes = NULL;
  gsize length = 0;
  return g_file_get_contents (path, &bytes, &length, error) ? g_bytes_new_take (bytes, length)
                                                            : NULL;
}

/* Returns the delta. */
static GBytes *read_edits (const char *folder, char **path, GError **error) {
  g_autoptr (GBytes) file = read_file (folder, "edits", error);
  if (file == NULL)
    return NULL;
  gsize length = 0;
  const char *text = g_bytes_get_data (file, &length);
  const gsize skipped = strlen (FIRST_LINE);
  const char *end = length > skipped && memcmp (text, FIRST_LINE, skipped) == 0
                        ? memchr (text + skipped, '\n', length - skipped)
                        : NULL;
  if (end == NULL) {
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_SYNTAX,
                         _ ("this journal is damaged, or from a later version of Diorama"));
    return NULL;
  }
  g_autofree char *uri = g_strndup (text + skipped, end - text - skipped);
  *path = *uri != '\0' ? g_filename_from_uri (uri, NULL, NULL) : NULL;
  return g_bytes_new_from_bytes (file, end + 1 - text, text + length - end - 1);
}

static DioStore *claim (const char *root, const char *name) {
  g_autoptr (DioStore) store = dio_store_new ();
  store->folder = g_build_filename (root, name, NULL);
  g_autofree char *lock = g_build_filename (store->folder, "lock", NULL);
  store->lock = open (lock, O_RDWR | O_CLOEXEC);
  if (store->lock < 0 || flock (store->lock, LOCK_EX | LOCK_NB) != 0)
    return NULL;
  g_autofree char *edits = g_build_filename (store->folder, "edits", NULL);
  GStatBuf status = { 0 };
  if (g_stat (edits, &status) != 0 && errno == ENOENT) {
    dio_store_discard (g_steal_pointer (&store));
    return NULL;
  }
  store->time = status.st_mtime;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) delta = read_edits (store->folder, &store->path, &error);
  if (delta == NULL)
    g_printerr ("%s: %s\n", edits, error->message);
  return delta != NULL ? g_steal_pointer (&store) : NULL;
}

static int compare_times (gconstpointer a, gconstpointer b) {
  const gint64 first = (*(DioStore *const *) a)->time, second = (*(DioStore *const *) b)->time;
  return (first < second) - (first > second);
}

GPtrArray *dio_stores_claim (void) {
  GPtrArray *stores = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_store_free);
  g_autofree char *root = get_root ();
  g_autoptr (GDir) listing = g_dir_open (root, 0, NULL);
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;) {
    DioStore *store = claim (root, name);
    if (store != NULL)
      g_ptr_array_add (stores, store);
  }
  g_ptr_array_sort (stores, compare_times);
  return stores;
}

const char *dio_store_get_path (const DioStore *store) {
  return store->path;
}

gint64 dio_store_get_time (const DioStore *store) {
  return store->time;
}

const char *dio_store_get_folder (const DioStore *store) {
  return store->folder;
}

DioDocument *dio_store_restore (const char *folder, GError **error) {
  g_autofree char *path = NULL;
  g_autoptr (GBytes) delta = read_edits (folder, &path, error);
  g_autoptr (GBytes) source = delta != NULL ? read_file (folder, "source", error) : NULL;
  DioDocument *document = source != NULL ? dio_document_restore (source, delta, path, error) : NULL;
  if (document != NULL && path != NULL) {
    g_autoptr (GBytes) saved = read_file (folder, "saved", NULL);
    dio_document_set_file_bytes (document, saved != NULL ? saved : source);
  }
  g_autoptr (GBytes) json = document != NULL ? read_file (folder, SIDE_FILES, NULL) : NULL;
  g_autoptr (DioValue) changes =
      json != NULL ? dio_value_parse (g_bytes_get_data (json, NULL), error) : NULL;
  if (json != NULL && changes == NULL)
    g_clear_pointer (&document, dio_document_unref);
  dio_document_lend_side_files (document, changes, FALSE);
  return document;
}
