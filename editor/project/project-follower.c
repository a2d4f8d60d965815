#include "project/project-follower.h"

#include "document/document-internal.h"

/* An editor or a checkout writes several files in a row. */
#define SETTLING_MILLISECONDS 300

G_DECLARE_FINAL_TYPE (DioProjectFollower, dio_project_follower, DIO, PROJECT_FOLLOWER, GObject)

struct _DioProjectFollower {
  GObject parent_instance;
  DioSession *session; /* NULL once it has stopped. */
  char *path;          /* The document's, as it was when the monitors were made. */
  GStrv folders;
  GPtrArray *monitors;
  guint timer;
  gboolean is_reading, is_due;
};

G_DEFINE_FINAL_TYPE (DioProjectFollower, dio_project_follower, G_TYPE_OBJECT)

typedef struct {
  char *path;
  DioTypeSources *sources;
  GStrv folders;
} Job;

static void free_job (gpointer data) {
  Job *job = data;
  g_free (job->path);
  g_clear_pointer (&job->sources, dio_type_sources_free);
  g_strfreev (job->folders);
  g_free (job);
}

static DioDocument *get_document (const DioProjectFollower *self) {
  return dio_session_get_document (self->session);
}

/* Source, folders, and JSON other than the scene itself. */
static gboolean matters (const DioProjectFollower *self, GFile *file) {
  const char *path = file != NULL ? g_file_peek_path (file) : NULL;
  if (path == NULL || g_strcmp0 (path, self->path) == 0)
    return FALSE;
  const char *name = strrchr (path, '/') + 1;
  if (dio_document_get_project (get_document (self)) == NULL)
    return g_str_has_suffix (name, ".json");
  return *name != '.' && !dio_path_is_image (name) && !dio_path_is_model (name);
}

static void look_soon (DioProjectFollower *self);

static void on_changed (DioProjectFollower *self, GFile *file, GFile *other) {
  if (matters (self, file) || matters (self, other))
    look_soon (self);
}

static void drop_monitor (gpointer monitor) {
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

/* Takes `folders`. */
static void watch (DioProjectFollower *self, GStrv folders) {
  g_auto (GStrv) old = self->folders;
  self->folders = folders;
  if (old != NULL && g_strv_equal ((const char *const *) old, (const char *const *) folders))
    return;
  g_ptr_array_set_size (self->monitors, 0);
  for (GStrv path = folders; *path != NULL; path++) {
    g_autoptr (GFile) folder = g_file_new_for_path (*path);
    GFileMonitor *monitor =
        g_file_monitor_directory (folder, G_FILE_MONITOR_WATCH_MOVES, NULL, NULL);
    if (monitor == NULL)
      continue;
    g_signal_connect_object (monitor, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
    g_ptr_array_add (self->monitors, monitor);
  }
  /* Something may have changed in a folder before it was watched. */
  if (old != NULL)
    look_soon (self);
}

static gboolean is_busy (const DioProjectFollower *self) {
  return dio_document_is_in_gesture (get_document (self)) ||
         dio_session_get_playing_scene (self->session) != NULL;
}

static void read_sources (GTask *task, gpointer self, gpointer data, GCancellable *cancellable) {
  Job *job = data;
  job->sources = dio_type_sources_read (job->path);
  job->folders = dio_type_sources_list_folders (job->sources);
  g_task_return_boolean (task, TRUE);
}

static void on_read (GObject *object, GAsyncResult *task, gpointer unused) {
  DioProjectFollower *self = DIO_PROJECT_FOLLOWER (object);
  Job *job = g_task_get_task_data (G_TASK (task));
  self->is_reading = FALSE;
  if (self->session == NULL)
    return;
  /* What was read is outdated, or has to wait. */
  self->is_due |= is_busy (self) || g_strcmp0 (job->path, self->path) != 0;
  if (self->is_due) {
    if (!is_busy (self))
      look_soon (self);
    return;
  }
  dio_document_set_type_sources (get_document (self), g_steal_pointer (&job->sources));
  watch (self, g_steal_pointer (&job->folders));
}

static gboolean on_settled (gpointer data) {
  DioProjectFollower *self = data;
  self->timer = 0;
  if (self->is_reading || is_busy (self))
    return G_SOURCE_REMOVE;
  self->is_reading = TRUE;
  self->is_due = FALSE;
  g_autoptr (GTask) task = g_task_new (self, NULL, on_read, NULL);
  g_task_set_task_data (task, g_memdup2 (&(Job){ g_strdup (self->path) }, sizeof (Job)), free_job);
  g_task_run_in_thread (task, read_sources);
  return G_SOURCE_REMOVE;
}

static void look_soon (DioProjectFollower *self) {
  if (self->path == NULL)
    return;
  self->is_due = TRUE;
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add (SETTLING_MILLISECONDS, on_settled, self);
}

/* After a save, a drag or Play. */
static void catch_up (DioProjectFollower *self) {
  const char *path = dio_document_get_path (get_document (self));
  g_autofree char *absolute = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  if (g_strcmp0 (absolute, self->path) != 0) {
    g_free (self->path);
    self->path = g_steal_pointer (&absolute);
    watch (self,
           dio_type_sources_list_folders (dio_document_get_type_sources (get_document (self))));
  }
  if (self->is_due && self->timer == 0 && !is_busy (self))
    look_soon (self);
}

/* A network folder tells nothing, so coming back to the window is the moment to look. */
static void on_activity (GtkWindow *window, GParamSpec *property, DioProjectFollower *self) {
  if (self->session != NULL && dio_document_get_project (get_document (self)) != NULL &&
      gtk_window_is_active (window))
    look_soon (self);
}

static void stop (DioProjectFollower *self) {
  g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->session), self);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->monitors, g_ptr_array_unref);
  g_clear_pointer (&self->folders, g_strfreev);
  g_clear_pointer (&self->path, g_free);
  g_object_unref (self);
}

void dio_project_follow (DioSession *session, GtkWindow *window) {
  DioProjectFollower *self = g_object_new (dio_project_follower_get_type (), NULL);
  self->session = session;
  g_signal_connect_swapped (session, "changed", G_CALLBACK (catch_up), self);
  g_signal_connect_swapped (session, "history-changed", G_CALLBACK (catch_up), self);
  g_signal_connect_swapped (session, "playing-changed", G_CALLBACK (catch_up), self);
  g_signal_connect_swapped (session, "closed", G_CALLBACK (stop), self);
  g_signal_connect_object (window, "notify::is-active", G_CALLBACK (on_activity), self, 0);
  catch_up (self);
}

static void dio_project_follower_class_init (DioProjectFollowerClass *klass) {
}

static void dio_project_follower_init (DioProjectFollower *self) {
  self->monitors = g_ptr_array_new_with_free_func (drop_monitor);
}
