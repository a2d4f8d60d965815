#include "document/watch-internal.h"

#include "types/idioms-internal.h"

#include <gio/gio.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Long enough for a program that truncates and then writes, or that removes and then renames. */
#define QUIET_MILLISECONDS 120
/* For a file that is open for writing: half of an OBJ reads as a model with fewer nodes. GIO says
 * sooner that the changes are done, when it is closed or has rested for two seconds. */
#define WRITING_MILLISECONDS 3000
#define POLL_SECONDS 2
#define DIGEST_TYPE G_CHECKSUM_SHA256
#define CHUNK_SIZE ((gsize) 64 * 1024)

/* One comparison. Its thread touches nothing else. */
typedef struct {
  char *path;
  GBytes *known;
  char *known_digest, *digest;
  char *stamp;    /* As in the watch. If it is given and still holds, nothing is read. */
  gint64 written; /* When the file last changed, as seen after the reading; 0 for no file. */
} Reading;

struct DioWatch {
  char *path;
  DioWatchFunc func;
  gpointer user_data;
  GFileMonitor *monitor;
  char *target; /* Where the path leads through symbolic links, or NULL. */
  GFileMonitor *target_monitor;
  /* What the file last held: a digest, "" for no file, or NULL until the first reading ends. */
  char *digest;
  GBytes *known; /* Takes the place of the digest until the next reading ends. */
  /* The system tells of no change that another computer makes, or that goes through another hard
   * link. Such a file is looked at from time to time, and this is what its status then was. */
  char *stamp;
  gint64 since; /* Until the first reading ends, or 0. */
  guint poll_source;
  guint quiet_source;
  GCancellable *reading; /* NULL between readings. */
  gboolean read_again;
  gboolean is_being_written;
};

static void reading_free (gpointer data) {
  Reading *reading = data;
  g_free (reading->path);
  g_clear_pointer (&reading->known, g_bytes_unref);
  g_free (reading->known_digest);
  g_free (reading->digest);
  g_free (reading->stamp);
  g_free (reading);
}

static char *digest_file (const char *path, GCancellable *cancellable) {
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_file_read (file, cancellable, NULL) : NULL;
  if (stream == NULL)
    return g_strdup ("");
  g_autoptr (GChecksum) checksum = g_checksum_new (DIGEST_TYPE);
  g_autofree guchar *chunk = g_malloc (CHUNK_SIZE);
  gssize length;
  while ((length = g_input_stream_read (G_INPUT_STREAM (stream), chunk, CHUNK_SIZE, cancellable,
                                        NULL)) > 0)
    g_checksum_update (checksum, chunk, length);
  return g_strdup (length == 0 ? g_checksum_get_string (checksum) : "");
}

/* NULL for a file whose changes the system reports. */
static char *stamp_file (const char *path, GCancellable *cancellable) {
  struct stat status = { 0 };
  const gboolean exists = stat (path, &status) == 0;
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GFile) file = g_file_new_for_path (exists ? path : folder);
  g_autoptr (GFileInfo) info =
      g_file_query_filesystem_info (file, G_FILE_ATTRIBUTE_FILESYSTEM_REMOTE, cancellable, NULL);
  if (status.st_nlink < 2 && (info == NULL || !g_file_info_get_attribute_boolean (
                                                  info, G_FILE_ATTRIBUTE_FILESYSTEM_REMOTE)))
    return NULL;
  return g_strdup_printf ("%ju %jd %jd.%ld", (uintmax_t) status.st_ino, (intmax_t) status.st_size,
                          (intmax_t) status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

gint64 dio_file_get_change_time (const char *path) {
  struct stat status;
  return stat (path, &status) == 0
             ? status.st_ctim.tv_sec * G_TIME_SPAN_SECOND + status.st_ctim.tv_nsec / 1000
             : 0;
}

static void read_in_thread (GTask *task, gpointer source, gpointer data,
                            GCancellable *cancellable) {
  Reading *reading = data;
  g_autofree char *last_stamp = reading->stamp;
  reading->stamp = stamp_file (reading->path, cancellable);
  if (last_stamp == NULL || g_strcmp0 (last_stamp, reading->stamp) != 0)
    reading->digest = digest_file (reading->path, cancellable);
  reading->written = dio_file_get_change_time (reading->path);
  if (reading->known != NULL)
    reading->known_digest = g_compute_checksum_for_bytes (DIGEST_TYPE, reading->known);
  g_task_return_boolean (task, TRUE);
}

static void read_file (DioWatch *watch, const char *stamp);

static gboolean poll_file (gpointer user_data) {
  DioWatch *watch = user_data;
  watch->poll_source = 0;
  if (!dio_watch_is_busy (watch))
    read_file (watch, watch->stamp);
  return G_SOURCE_REMOVE;
}

static void on_read (GObject *source, GAsyncResult *result, gpointer user_data) {
  /* Cancelled: the watch may be gone. */
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;
  DioWatch *watch = user_data;
  Reading *reading = g_task_get_task_data (G_TASK (result));
  g_clear_object (&watch->reading);
  g_free (watch->stamp);
  watch->stamp = g_steal_pointer (&reading->stamp);
  if (watch->stamp != NULL && watch->poll_source == 0)
    watch->poll_source = g_timeout_add_seconds (POLL_SECONDS, poll_file, watch);
  g_clear_pointer (&watch->known, g_bytes_unref);
  g_autofree char *last = watch->digest;
  const char *before = reading->known != NULL ? reading->known_digest : last;
  /* What was read while the file was being written is neither news nor worth remembering. */
  const gboolean torn = watch->read_again && before != NULL;
  watch->digest = g_strdup (torn || reading->digest == NULL ? before : reading->digest);
  if (watch->read_again)
    dio_watch_check (watch);
  const gboolean came_late = watch->since != 0 && reading->written >= watch->since;
  watch->since = 0;
  if (before != NULL ? !g_str_equal (before, watch->digest) : came_late)
    watch->func (watch, *watch->digest != '\0', watch->user_data);
}

static void on_event (DioWatch *watch, GFile *file, GFile *other, GFileMonitorEvent event) {
  if (event != G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED)
    watch->is_being_written = event == G_FILE_MONITOR_EVENT_CHANGED;
  dio_watch_check (watch);
}

static GFileMonitor *start_monitor (DioWatch *watch, const char *path) {
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (monitor != NULL) {
    g_file_monitor_set_rate_limit (monitor, QUIET_MILLISECONDS / 2);
    g_signal_connect_swapped (monitor, "changed", G_CALLBACK (on_event), watch);
  }
  return monitor;
}

static void stop_monitor (DioWatch *watch, GFileMonitor **monitor) {
  if (*monitor == NULL)
    return;
  g_signal_handlers_disconnect_by_data (*monitor, watch);
  g_file_monitor_cancel (*monitor);
  g_clear_object (monitor);
}

/* A target that is missing for now stays watched. */
static void follow_links (DioWatch *watch) {
  g_autofree char *target = realpath (watch->path, NULL);
  if (target == NULL || g_strcmp0 (target, watch->target) == 0)
    return;
  stop_monitor (watch, &watch->target_monitor);
  if (!g_str_equal (target, watch->path))
    watch->target_monitor = start_monitor (watch, target);
  g_free (watch->target);
  watch->target = g_steal_pointer (&target);
}

static void read_file (DioWatch *watch, const char *stamp) {
  Reading *reading = g_new0 (Reading, 1);
  reading->stamp = g_strdup (stamp);
  reading->path = g_strdup (watch->path);
  reading->known = watch->known != NULL ? g_bytes_ref (watch->known) : NULL;
  watch->reading = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (NULL, watch->reading, on_read, watch);
  g_task_set_task_data (task, reading, reading_free);
  g_task_run_in_thread (task, read_in_thread);
}

static gboolean start_reading (gpointer user_data) {
  DioWatch *watch = user_data;
  watch->quiet_source = 0;
  watch->is_being_written = FALSE;
  follow_links (watch);
  read_file (watch, NULL);
  return G_SOURCE_REMOVE;
}

static void stop_reading (DioWatch *watch) {
  g_cancellable_cancel (watch->reading);
  g_clear_object (&watch->reading);
}

void dio_watch_check (DioWatch *watch) {
  watch->read_again = watch->reading != NULL;
  if (watch->read_again)
    return;
  g_clear_handle_id (&watch->quiet_source, g_source_remove);
  watch->quiet_source = g_timeout_add (
      watch->is_being_written ? WRITING_MILLISECONDS : QUIET_MILLISECONDS, start_reading, watch);
}

void dio_watch_set_known (DioWatch *watch, GBytes *known) {
  g_return_if_fail (known != NULL);
  stop_reading (watch);
  g_clear_pointer (&watch->known, g_bytes_unref);
  watch->known = g_bytes_ref (known);
  dio_watch_check (watch);
}

DioWatch *dio_watch_new (const char *path, GBytes *known, DioWatchFunc func, gpointer user_data) {
  g_return_val_if_fail (path != NULL && func != NULL, NULL);
  DioWatch *watch = g_new (DioWatch, 1);
  *watch = (DioWatch){ .path = g_canonicalize_filename (path, NULL),
                       .func = func,
                       .user_data = user_data,
                       .known = known != NULL ? g_bytes_ref (known) : NULL };
  watch->monitor = start_monitor (watch, watch->path);
  start_reading (watch);
  return watch;
}

void dio_watch_report_after (DioWatch *watch, gint64 change_time) {
  watch->since = change_time + 1;
}

void dio_watch_free (DioWatch *watch) {
  stop_reading (watch);
  stop_monitor (watch, &watch->monitor);
  stop_monitor (watch, &watch->target_monitor);
  g_clear_handle_id (&watch->quiet_source, g_source_remove);
  g_clear_pointer (&watch->known, g_bytes_unref);
  g_clear_handle_id (&watch->poll_source, g_source_remove);
  g_free (watch->stamp);
  g_free (watch->digest);
  g_free (watch->target);
  g_free (watch->path);
  g_free (watch);
}

const char *dio_watch_get_path (const DioWatch *watch) {
  return watch->path;
}

gboolean dio_watch_is_busy (const DioWatch *watch) {
  return watch->quiet_source != 0 || watch->reading != NULL;
}

GHashTable *dio_watches_new (void) {
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) dio_watch_free);
}

static gboolean is_unused (gpointer path, gpointer watch, gpointer files) {
  return !g_hash_table_contains (files, path);
}

void dio_watches_update (GHashTable *watches, GHashTable *files, DioWatchFunc func,
                         gpointer user_data) {
  g_hash_table_foreach_remove (watches, is_unused, files);
  DIO_TABLE_FOREACH (path, time, files) {
    if (g_hash_table_contains (watches, path))
      continue;
    DioWatch *watch = dio_watch_new (path, NULL, func, user_data);
    dio_watch_report_after (watch, *(const gint64 *) time);
    g_hash_table_insert (watches, g_strdup (path), watch);
  }
}
