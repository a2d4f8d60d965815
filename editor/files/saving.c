#include "files/saving.h"

#include "edits/files-internal.h"
#include "session/settling.h"
#include "setup/recent.h"

#include <glib/gi18n.h>

/* What the person is after. It travels through the dialogs that stand in the way, and every
 * function here takes it. */
typedef struct {
  DioFileWindow *window;
  DioSession *session; /* Both are referenced. */
  DioLeaveFunc func;   /* NULL for a plain save. */
  gpointer user_data;
} Goal;

static Goal *goal_new (DioFileWindow *window, DioLeaveFunc func, gpointer user_data) {
  const Goal goal = { g_object_ref (window), g_object_ref (dio_file_window_get_session (window)),
                      func, user_data };
  return g_memdup2 (&goal, sizeof goal);
}

static void conclude (Goal *goal, gboolean is_reached) {
  g_object_unref (goal->session);
  if (goal->func != NULL)
    goal->func (goal->window, is_reached, goal->user_data);
  g_object_unref (goal->window);
  g_free (goal);
}

/* Its window may have closed, or taken another document, while a dialog was open. */
static gboolean is_current (const Goal *goal) {
  return dio_file_window_get_session (goal->window) == goal->session;
}

static void choose_where_to_save (Goal *goal);

static void on_failure_answered (const char *response, gpointer goal) {
  if (g_str_equal (response, "save-as"))
    choose_where_to_save (goal);
  else
    conclude (goal, FALSE);
}

static void explain_failure (Goal *goal, const char *cause) {
  const DioResponse responses[] = {
    { "cancel", _ ("_Cancel") },
    { "save-as", _ ("Save _As…"), ADW_RESPONSE_SUGGESTED },
    { 0 },
  };
  dio_ask (GTK_WIDGET (goal->window),
           &(DioQuestion){ _ ("Could Not Save"), cause, .responses = responses },
           on_failure_answered, goal);
}

static void save (Goal *goal);

static void on_change_answered (gboolean again, gpointer goal) {
  if (again)
    save (goal);
  else
    conclude (goal, FALSE);
}

/* `path` is NULL for the document's own file. */
static void save_to (Goal *goal, const char *path) {
  DioDocument *document = dio_session_get_document (goal->session);
  g_autoptr (GError) error = NULL;
  const gboolean saved = path != NULL ? dio_edit_save_as (document, path, &error)
                                      : dio_document_save (document, NULL, &error);
  g_signal_emit_by_name (goal->session, "file-changed");
  if (g_error_matches (error, DIO_ERROR, DIO_ERROR_CHANGED)) {
    dio_file_follower_ask_to_save (dio_file_window_get_follower (goal->window), on_change_answered,
                                   goal);
    return;
  }
  if (!saved) {
    explain_failure (goal, error->message);
    return;
  }
  if (path != NULL) {
    dio_recent_add (path);
    dio_session_report (goal->session, NULL);
  }
  conclude (goal, TRUE);
}

static void on_save_path_chosen (const char *path, gpointer user_data) {
  Goal *goal = user_data;
  const gboolean goes_on = path != NULL && is_current (goal);
  DioFileWindow *showing = goes_on ? dio_file_window_find_showing (goal->window, path) : NULL;
  if (!goes_on)
    conclude (goal, FALSE);
  else if (showing != NULL && showing != goal->window)
    explain_failure (goal, _ ("That file is open in another window."));
  else
    save_to (goal, path);
}

/* Examples in a checkout are the person's own files; installed ones belong to the program. */
static gboolean is_bundled (const char *path) {
  g_autofree char *real = realpath (path, NULL);
  g_autofree char *examples = realpath (dio_get_folder (DIO_FOLDER_EXAMPLES), NULL);
  return dio_is_installed () && real != NULL && examples != NULL &&
         g_str_has_prefix (real, examples) && real[strlen (examples)] == G_DIR_SEPARATOR;
}

void dio_choose_scene_file (DioFileWindow *window, gboolean save, DioFileFunc func,
                            gpointer user_data) {
  const char *path = dio_file_window_get_path (window);
  g_autofree char *folder = path != NULL && !is_bundled (path) ? g_path_get_dirname (path) : NULL;
  g_autofree char *name = path != NULL ? g_filename_display_basename (path)
                                       /* Translators: a file name; keep ".json". */
                                       : g_strdup (_ ("scene.json"));
  const DioFileRequest request = { .title = save ? _ ("Save Scene As") : _ ("Open Scene"),
                                   .save = save,
                                   .folder = folder,
                                   .name = name,
                                   .filter_name = _ ("Scenes"),
                                   .patterns = DIO_NAMES ("*.json") };
  dio_choose_file (GTK_WIDGET (window), &request, func, user_data);
}

static void choose_where_to_save (Goal *goal) {
  dio_choose_scene_file (goal->window, TRUE, on_save_path_chosen, goal);
}

static void save (Goal *goal) {
  const char *path = dio_file_window_get_path (goal->window);
  if (path == NULL || is_bundled (path))
    choose_where_to_save (goal);
  else
    save_to (goal, NULL);
}

static void on_unsaved_answered (const char *response, gpointer user_data) {
  Goal *goal = user_data;
  dio_session_release (goal->session);
  if (!is_current (goal) || g_str_equal (response, "cancel")) {
    conclude (goal, FALSE);
  } else if (g_str_equal (response, "save")) {
    save (goal);
  } else {
    dio_document_put_files_back (dio_session_get_document (goal->session));
    conclude (goal, TRUE);
  }
}

static void ask_about_unsaved (Goal *goal) {
  if (!dio_document_is_modified (dio_session_get_document (goal->session))) {
    conclude (goal, TRUE);
    return;
  }
  const DioResponse responses[] = {
    { "cancel", _ ("_Cancel") },
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
    { "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED },
    { 0 },
  };
  g_autofree char *name = dio_name_document (dio_file_window_get_path (goal->window));
  g_autofree char *body =
      g_strdup_printf (_ ("“%s” has unsaved changes. They will be lost unless you save."), name);
  dio_session_hold (goal->session);
  dio_ask (GTK_WIDGET (goal->window),
           &(DioQuestion){ _ ("Save Changes?"), body, NULL, responses, "save" },
           on_unsaved_answered, goal);
}

static void on_play_answered (const char *response, gpointer user_data) {
  Goal *goal = user_data;
  dio_session_release (goal->session);
  /* Keeping a change may have raised a question of its own. */
  if (g_str_equal (response, "cancel") || !is_current (goal) || dio_session_is_held (goal->session))
    conclude (goal, FALSE);
  else
    ask_about_unsaved (goal);
}

void dio_leave_document (DioFileWindow *window, DioLeaveFunc func, gpointer user_data) {
  const gboolean is_empty = dio_file_window_get_session (window) == NULL;
  if (is_empty || !dio_file_window_settle (window)) {
    func (window, is_empty, user_data);
    return;
  }
  Goal *goal = goal_new (window, func, user_data);
  dio_session_hold (goal->session);
  if (!DIO_FILE_WINDOW_GET_CLASS (window)->ask_about_play (window, on_play_answered, goal))
    on_play_answered ("discard", goal);
}

static void on_save (GSimpleAction *action, GVariant *parameter, gpointer self) {
  if (dio_file_window_settle (self))
    save (goal_new (self, NULL, NULL));
}

static void on_save_as (GSimpleAction *action, GVariant *parameter, gpointer self) {
  if (dio_file_window_settle (self))
    choose_where_to_save (goal_new (self, NULL, NULL));
}

void dio_saving_add_actions (DioFileWindow *window) {
  static const GActionEntry actions[] = { { "save", on_save }, { "save-as", on_save_as } };
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
}
