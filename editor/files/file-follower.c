#include "files/file-follower.h"

#include "files/background-merge.h"
#include "session/selection-memory.h"
#include "session/settling.h"
#include "setup/recent.h"
#include "widgets/compat.h"

#include <glib/gi18n.h>

#define RETRY_MS 200
/* Merging a larger file would hold up the window. */
#define LARGE_FILE_BYTES (2U << 20)

typedef struct {
  DioFileFollower *follower; /* NULL once that is gone. */
  GtkWidget *dialog;
  DioDocument *file; /* NULL if it cannot be read. */
  DioSaveAgainFunc func;
  gpointer user_data;
} Question;

struct DioFileFollower {
  DioSession *session;
  GtkWindow *window;
  DioWatch *watch;
  GBytes *known; /* What the watch was last told. */
  Question *question;
  GCancellable *reading; /* Set while another thread reads the changed file. */
  guint retry_source;
  gboolean is_behind; /* The file changed again during the question. */
};

static DioDocument *get_document (const DioFileFollower *self) {
  return dio_session_get_document (self->session);
}

/* A document also counts as modified while its file is away, with nothing of its own to lose. */
static gboolean has_own_changes (const DioDocument *document) {
  if (!dio_document_is_modified (document))
    return FALSE;
  g_autoptr (GBytes) bytes = dio_document_to_bytes (document);
  GBytes *known = dio_document_get_file_bytes (document);
  return known == NULL || !g_bytes_equal (bytes, known);
}

static void say (const DioFileFollower *self, char *text) {
  g_autofree char *taken = text;
  g_autofree char *valid = g_utf8_make_valid (taken, -1);
  dio_session_say (self->session, valid);
  g_signal_emit_by_name (self->session, "file-changed");
}

/* Takes `text`. */
static void say_and_recall (const DioFileFollower *self, char *text, const GArray *selection) {
  g_autofree char *first = text;
  const guint n_lost = dio_recall_selection (self->session, selection);
  say (
      self,
      g_strjoin (
          " ", first,
          n_lost == 0
              ? NULL
              : ngettext ("What was selected is gone, or cannot be told from its siblings.",
                          "Some of what was selected is gone, or cannot be told from its siblings.",
                          selection->len),
          NULL));
}

static void show_any_conflicts (const DioFileFollower *self) {
  g_autoptr (GPtrArray) conflicts = dio_document_list_conflicts (get_document (self));
  if (conflicts->len > 0)
    g_action_group_change_action_state (G_ACTION_GROUP (self->window), "panel",
                                        g_variant_new_string ("conflicts"));
}

static void reload (DioFileFollower *self, const DioDocument *file) {
  DioSession *session = self->session;
  g_autoptr (GArray) selection = dio_remember_selection (session);
  dio_session_cancel_picking (session);
  dio_document_reload (get_document (self), file);
  g_autofree char *name = dio_name_document (dio_document_get_path (get_document (self)));
  say_and_recall (self, g_strdup_printf (_ ("“%s” changed on disk and was reloaded."), name),
                  selection);
  show_any_conflicts (self);
}

/* These return whether all went in without a conflict. */
static gboolean announce_merge (const DioFileFollower *self, guint count, const GArray *selection) {
  say_and_recall (
      self,
      count == 0
          ? g_strdup (_ ("The changes on disk were merged with yours."))
          : g_strdup_printf (ngettext ("Merged, with %u conflict. “Ours” is your side.",
                                       "Merged, with %u conflicts. “Ours” is your side.", count),
                             count),
      selection);
  show_any_conflicts (self);
  return count == 0;
}

static gboolean merge (DioFileFollower *self, DioDocument *file) {
  DioSession *session = self->session;
  g_autoptr (GArray) selection = dio_remember_selection (session);
  g_autoptr (GError) error = NULL;
  guint count = 0;
  dio_session_cancel_picking (session);
  dio_document_merge_file (get_document (self), file, &count, &error);
  if (!dio_session_report (session, error))
    return FALSE;
  return announce_merge (self, count, selection);
}

static gboolean take_merged (DioFileFollower *self, const DioMergeOutcome *outcome) {
  DioSession *session = self->session;
  DioDocument *document = get_document (self);
  /* Another program's action can edit behind the dialog, and then the question is asked anew. */
  g_autoptr (GBytes) ours = dio_document_to_bytes (document);
  const gboolean is_outdated = !g_bytes_equal (ours, outcome->ours);
  self->is_behind |= is_outdated;
  if (is_outdated || !dio_session_report (session, outcome->error))
    return FALSE;
  g_autoptr (GArray) selection = dio_remember_selection (session);
  dio_session_cancel_picking (session);
  dio_document_outdate_file (document, dio_document_get_file_bytes (outcome->merged));
  dio_edit_take_text (document, outcome->merged, _ ("Merge the changed file"));
  return announce_merge (self, outcome->n_conflicts, selection);
}

static gboolean examine (gpointer user_data);

static void examine_later (DioFileFollower *self) {
  if (self->retry_source == 0)
    self->retry_source = g_timeout_add (RETRY_MS, examine, self);
}

static gboolean carry_out (DioFileFollower *self, const char *response, DioDocument *file) {
  if (g_str_equal (response, "merge"))
    return merge (self, file);
  if (g_str_equal (response, "reload"))
    reload (self, file);
  if (!g_str_equal (response, "keep"))
    return FALSE;
  dio_document_outdate_file (get_document (self),
                             file != NULL ? dio_document_get_file_bytes (file) : NULL);
  g_signal_emit_by_name (self->session, "file-changed");
  return TRUE;
}

/* Frees the question. */
static void conclude (Question *question, gboolean save_again) {
  DioFileFollower *self = question->follower;
  g_clear_pointer (&question->file, dio_document_unref);
  if (self != NULL) {
    self->question = NULL;
    if (self->is_behind)
      examine_later (self);
    self->is_behind = FALSE;
  }
  if (question->func != NULL)
    question->func (save_again, question->user_data);
  g_free (question);
}

static void on_merged (const DioMergeOutcome *outcome, gpointer user_data) {
  Question *question = user_data;
  DioFileFollower *self = question->follower;
  conclude (question, self != NULL && outcome != NULL && take_merged (self, outcome));
}

static void on_answered (const char *response, gpointer user_data) {
  Question *question = user_data;
  DioFileFollower *self = question->follower;
  if (self != NULL && g_str_equal (response, "merge") &&
      g_bytes_get_size (dio_document_get_file_bytes (question->file)) > LARGE_FILE_BYTES)
    question->dialog =
        dio_merge_in_background (GTK_WIDGET (self->window), get_document (self),
                                 g_steal_pointer (&question->file), on_merged, question);
  else
    conclude (question, self != NULL && carry_out (self, response, question->file));
}

/* Takes the question's file. `cause` says why it has none. */
static void ask (DioFileFollower *self, Question question, const char *cause) {
  const gboolean is_saving = question.func != NULL;
  const DioResponse responses[] = {
    { "cancel", is_saving ? _ ("_Cancel") : _ ("Decide _Later") },
    { "keep", is_saving ? _ ("_Overwrite") : _ ("_Keep Mine"), ADW_RESPONSE_DESTRUCTIVE },
    { question.file != NULL ? "reload" : NULL, _ ("_Reload") },
    { "merge", _ ("_Merge"), ADW_RESPONSE_SUGGESTED },
    { 0 },
  };
  g_autofree char *name = dio_name_document (dio_document_get_path (get_document (self)));
  g_autofree char *heading = g_strdup_printf (_ ("“%s” Has Changed on Disk"), name);
  g_autofree char *body =
      question.file != NULL
          ? g_strdup (_ ("You have unsaved changes too. Merging keeps both. Reloading replaces "
                         "yours, and can be undone."))
          : g_strdup_printf (_ ("What is there now cannot be read, and so cannot be merged.\n\n%s"),
                             cause);
  question.follower = self;
  self->question = g_memdup2 (&question, sizeof question);
  /* It may appear under someone's typing, so Enter must not decide anything. */
  self->question->dialog =
      dio_ask (GTK_WIDGET (self->window), &(DioQuestion){ heading, body, .responses = responses },
               on_answered, self->question);
}

/* A project file in the scene's place would lead to another file. */
static DioDocument *read_file (const char *path, GError **error) {
  g_autoptr (DioDocument) file = dio_document_open (path, error);
  if (file == NULL || g_str_equal (dio_document_get_path (file), path))
    return g_steal_pointer (&file);
  g_set_error_literal (error, DIO_ERROR, DIO_ERROR_INVALID, _ ("It is a project file now."));
  return NULL;
}

static void report_loss (DioFileFollower *self, const GError *error) {
  DioDocument *document = get_document (self);
  dio_document_outdate_file (document, dio_document_get_file_bytes (document));
  g_autofree char *name = dio_name_document (dio_document_get_path (get_document (self)));
  say (self,
       g_file_test (dio_document_get_path (document), G_FILE_TEST_EXISTS)
           ? g_strdup_printf (
                 _ ("“%s” changed on disk and cannot be read, so your version stays. %s"), name,
                 error->message)
           : g_strdup_printf (_ ("“%s” is no longer on disk. Save to write it again."), name));
}

static void take_in (DioFileFollower *self, DioDocument *file) {
  const DioDocument *document = get_document (self);
  GBytes *known = dio_document_get_file_bytes (document);
  const gboolean is_as_known =
      known != NULL && g_bytes_equal (known, dio_document_get_file_bytes (file));
  if (is_as_known && !dio_document_is_modified (document))
    return;
  if (!has_own_changes (document))
    reload (self, file);
  else if (!is_as_known)
    ask (self, (Question){ .file = dio_document_ref (file) }, NULL);
}

static void on_read (GObject *source, GAsyncResult *result, gpointer user_data) {
  g_autoptr (GError) error = NULL;
  g_autoptr (DioDocument) file = g_task_propagate_pointer (G_TASK (result), &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  DioFileFollower *self = user_data;
  g_clear_object (&self->reading);
  self->is_behind = self->question != NULL;
  if (self->is_behind)
    return;
  if (dio_session_is_held (self->session) || !dio_session_settle (self->session, self->window))
    examine_later (self);
  else if (file == NULL)
    report_loss (self, error);
  else
    take_in (self, file);
}

static void read_in_thread (GTask *task, gpointer source, gpointer path, GCancellable *reading) {
  GError *error = NULL;
  DioDocument *file = read_file (path, &error);
  if (file != NULL)
    g_task_return_pointer (task, file, (GDestroyNotify) dio_document_unref);
  else
    g_task_return_error (task, error);
}

static void stop_reading (DioFileFollower *self) {
  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
}

static gboolean examine (gpointer user_data) {
  DioFileFollower *self = user_data;
  self->retry_source = 0;
  stop_reading (self);
  if (dio_session_is_held (self->session) || dio_document_is_in_gesture (get_document (self))) {
    examine_later (self);
    return G_SOURCE_REMOVE;
  }
  self->reading = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (NULL, self->reading, on_read, self);
  g_task_set_task_data (task, g_strdup (dio_document_get_path (get_document (self))), g_free);
  g_task_run_in_thread (task, read_in_thread);
  return G_SOURCE_REMOVE;
}

static void on_file_changed (DioWatch *watch, gboolean exists, gpointer user_data) {
  DioFileFollower *self = user_data;
  g_clear_handle_id (&self->retry_source, g_source_remove);
  examine (self);
}

void dio_file_follower_ask_to_save (DioFileFollower *self, DioSaveAgainFunc func,
                                    gpointer user_data) {
  if (self->question != NULL) {
    func (FALSE, user_data);
    return;
  }
  g_autoptr (GError) error = NULL;
  DioDocument *file = read_file (dio_document_get_path (get_document (self)), &error);
  /* The watch may not have spoken yet, and need not now. */
  if (file != NULL && self->watch != NULL)
    dio_watch_set_known (self->watch, dio_document_get_file_bytes (file));
  ask (self, (Question){ .file = file, .func = func, .user_data = user_data },
       error != NULL ? error->message : NULL);
}

static void update (DioFileFollower *self) {
  const char *path = dio_document_get_path (get_document (self));
  GBytes *bytes = dio_document_get_file_bytes (get_document (self));
  if (path == NULL || bytes == NULL || bytes == self->known)
    return;
  /* What is being read may be older than what was just saved. */
  if (self->reading != NULL)
    examine_later (self);
  stop_reading (self);
  g_clear_pointer (&self->known, g_bytes_unref);
  self->known = g_bytes_ref (bytes);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  if (self->watch != NULL && g_str_equal (dio_watch_get_path (self->watch), absolute)) {
    dio_watch_set_known (self->watch, bytes);
    return;
  }
  g_clear_pointer (&self->watch, dio_watch_free);
  self->watch = dio_watch_new (absolute, bytes, on_file_changed, self);
}

/* A network folder tells nothing, so coming back to the window is the moment to look. */
static void on_activity (DioFileFollower *self) {
  if (self->watch != NULL && gtk_window_is_active (self->window))
    dio_watch_check (self->watch);
}

DioFileFollower *dio_file_follower_new (DioSession *session, GtkWindow *window) {
  DioFileFollower *self = g_new (DioFileFollower, 1);
  *self = (DioFileFollower){ session, window };
  g_signal_connect_swapped (session, "history-changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (session, "file-changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (window, "notify::is-active", G_CALLBACK (on_activity), self);
  update (self);
  return self;
}

void dio_file_follower_free (DioFileFollower *self) {
  if (self->question != NULL) {
    self->question->follower = NULL;
    dio_question_answer (self->question->dialog, "cancel");
  }
  g_signal_handlers_disconnect_by_data (self->session, self);
  g_signal_handlers_disconnect_by_data (self->window, self);
  stop_reading (self);
  g_clear_handle_id (&self->retry_source, g_source_remove);
  g_clear_pointer (&self->watch, dio_watch_free);
  g_clear_pointer (&self->known, g_bytes_unref);
  g_free (self);
}
