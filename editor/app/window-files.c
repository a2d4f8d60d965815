/* New, Open, Save and Close, and the questions on the way. */
#include "app/window-private.h"

#include "app/keep-dialog.h"
#include "edits/files-internal.h"
#include "edits/nap-internal.h"
#include "play/play.h"
#include "setup/recent.h"
#include "setup/setup.h"
#include "widgets/compat.h"

#include <glib/gi18n.h>

/* What the person is after. It travels through the dialogs that stand in the way. */
typedef struct {
  DioWindow *window;
  enum {
    GOAL_SAVE,
    GOAL_NEW,
    GOAL_OPEN,
    GOAL_RECOVER,
    GOAL_CLOSE
  } kind;
  char *path, *scene_id; /* To open. */
  DioStore *store;       /* To recover. */
} Goal;

static Goal *goal_new (DioWindow *window, int kind) {
  Goal *goal = g_new0 (Goal, 1);
  goal->window = g_object_ref (window);
  goal->kind = kind;
  return goal;
}

static void goal_free (Goal *goal) {
  g_object_unref (goal->window);
  g_free (goal->path);
  g_free (goal->scene_id);
  g_clear_pointer (&goal->store, dio_store_free);
  g_free (goal);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Goal, goal_free)

static const char *get_path (DioWindow *self) {
  return self->session != NULL ? dio_document_get_path (dio_session_get_document (self->session))
                               : NULL;
}

gboolean dio_is_same_file (const char *path, const char *other_path) {
  g_autofree char *real = realpath (path, NULL);
  g_autofree char *other = other_path != NULL ? realpath (other_path, NULL) : NULL;
  return real != NULL && g_strcmp0 (real, other) == 0;
}

DioWindow *dio_window_find_showing (DioWindow *self, const char *path) {
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self));
  for (GList *at = gtk_application_get_windows (application); at != NULL; at = at->next)
    if (DIO_IS_WINDOW (at->data) && dio_is_same_file (path, get_path (at->data)))
      return at->data;
  return NULL;
}

static DioWindow *find_other_window (DioWindow *self, const char *path) {
  DioWindow *window = dio_window_find_showing (self, path);
  return window != self ? window : NULL;
}

/* Two windows on one file would save over each other. */
gboolean dio_window_present_other (DioWindow *self, const char *path) {
  DioWindow *other = find_other_window (self, path);
  if (other != NULL)
    gtk_window_present (GTK_WINDOW (other));
  return other != NULL;
}

/* The functions from here on take their goal. */
static void reach (Goal *taken) {
  g_autoptr (Goal) goal = taken;
  if (goal->kind == GOAL_NEW) {
    g_autoptr (DioDocument) document = dio_document_new_for_diorama ();
    dio_window_show_session (goal->window, dio_session_new (document, NULL));
  } else if (goal->kind == GOAL_OPEN) {
    dio_window_read_file (goal->window, goal->path, goal->scene_id);
  } else if (goal->kind == GOAL_RECOVER) {
    dio_window_read_store (goal->window, g_steal_pointer (&goal->store));
  } else if (goal->kind == GOAL_CLOSE) {
    dio_window_finish (goal->window);
  }
}

static void choose_where_to_save (Goal *goal);

static void on_failure_answered (const char *response, gpointer goal) {
  if (g_str_equal (response, "save-as"))
    choose_where_to_save (goal);
  else
    goal_free (goal);
}

static void explain_failure (Goal *goal, const char *cause) {
  const DioResponse responses[] = {
    { "cancel", _ ("_Cancel") },
    { "save-as", _ ("Save _As…"), ADW_RESPONSE_SUGGESTED },
    { 0 },
  };
  g_autofree char *body = g_utf8_make_valid (cause, -1);
  dio_ask (GTK_WIDGET (goal->window),
           &(DioQuestion){ _ ("Could Not Save"), body, .responses = responses },
           on_failure_answered, goal);
}

static void save (Goal *goal);

static void on_change_answered (gboolean again, gpointer goal) {
  if (again)
    save (goal);
  else
    goal_free (goal);
}

/* `path` is NULL for the document's own file. */
static void save_to (Goal *goal, const char *path) {
  DioWindow *self = goal->window;
  DioDocument *document = dio_session_get_document (self->session);
  g_autoptr (GError) error = NULL;
  const gboolean saved = path != NULL ? dio_edit_save_as (document, path, &error)
                                      : dio_document_save (document, NULL, &error);
  dio_window_update (self);
  if (g_error_matches (error, DIO_ERROR, DIO_ERROR_CHANGED)) {
    dio_file_follower_ask_to_save (self->follower, on_change_answered, goal);
    return;
  }
  if (!saved) {
    explain_failure (goal, error->message);
    return;
  }
  if (path != NULL) {
    dio_recent_add (path);
    dio_session_report (self->session, NULL);
  }
  reach (goal);
}

static void on_save_path_chosen (const char *path, gpointer user_data) {
  Goal *goal = user_data;
  if (path == NULL || goal->window->session == NULL)
    goal_free (goal);
  else if (find_other_window (goal->window, path) != NULL)
    explain_failure (goal, _ ("That file is open in another window."));
  else
    save_to (goal, path);
}

/* Examples in a checkout are the person's own files; installed ones belong to the program. */
static gboolean is_bundled (const char *path) {
  g_autofree char *real = realpath (path, NULL);
  g_autofree char *examples = realpath (dio_get_examples_folder (), NULL);
  return dio_is_installed () && real != NULL && examples != NULL &&
         g_str_has_prefix (real, examples) && real[strlen (examples)] == G_DIR_SEPARATOR;
}

static void choose_file (DioWindow *self, gboolean save, DioFileFunc func, gpointer user_data) {
  const char *path = get_path (self);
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
  dio_choose_file (GTK_WIDGET (self), &request, func, user_data);
}

static void choose_where_to_save (Goal *goal) {
  choose_file (goal->window, TRUE, on_save_path_chosen, goal);
}

static void save (Goal *goal) {
  const char *path = get_path (goal->window);
  if (path == NULL || is_bundled (path))
    choose_where_to_save (goal);
  else
    save_to (goal, NULL);
}

static void on_unsaved_answered (const char *response, gpointer user_data) {
  Goal *goal = user_data;
  goal->window->confirming = FALSE;
  if (g_str_equal (response, "save")) {
    save (goal);
  } else if (g_str_equal (response, "discard")) {
    if (goal->window->session != NULL)
      dio_document_put_files_back (dio_session_get_document (goal->window->session));
    reach (goal);
  } else {
    goal_free (goal);
  }
}

static void leave_document (Goal *goal);

static void on_live_changes_answered (const char *response, gpointer user_data) {
  Goal *goal = user_data;
  goal->window->confirming = FALSE;
  if (g_str_equal (response, "cancel"))
    goal_free (goal);
  else
    leave_document (goal);
}

static gboolean has_live_changes (DioWindow *self) {
  DioSession *live = self->session != NULL ? dio_session_get_live (self->session) : NULL;
  g_autoptr (GPtrArray) tweaks =
      live != NULL ? dio_tweaks_list (dio_session_get_tweaks (live)) : NULL;
  return tweaks != NULL && tweaks->len > 0;
}

static void leave_document (Goal *goal) {
  DioWindow *self = goal->window;
  if (self->confirming || !dio_window_settle (self)) {
    goal_free (goal);
    return;
  }
  if (has_live_changes (self)) {
    self->confirming = TRUE;
    dio_session_stop (self->session);
    dio_keep_dialog_present (self->session, GTK_WIDGET (self), on_live_changes_answered, goal);
    return;
  }
  if (self->session == NULL ||
      !dio_document_is_modified (dio_session_get_document (self->session))) {
    reach (goal);
    return;
  }
  const DioResponse responses[] = {
    { "cancel", _ ("_Cancel") },
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
    { "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED },
    { 0 },
  };
  g_autofree char *name = dio_window_get_file_name (self);
  g_autofree char *body =
      g_strdup_printf (_ ("“%s” has unsaved changes. They will be lost unless you save."), name);
  self->confirming = TRUE;
  dio_ask (GTK_WIDGET (self),
           &(DioQuestion){ _ ("Save Changes?"), body, .responses = responses,
                           .default_response = "save" },
           on_unsaved_answered, goal);
}

void dio_window_open (DioWindow *self, const char *path, const char *scene_id) {
  if (dio_window_present_other (self, path))
    return;
  Goal *goal = goal_new (self, GOAL_OPEN);
  goal->path = g_canonicalize_filename (path, NULL);
  goal->scene_id = g_strdup (scene_id);
  leave_document (goal);
}

void dio_window_recover (DioWindow *self, DioStore *store) {
  Goal *goal = goal_new (self, GOAL_RECOVER);
  goal->store = store;
  leave_document (goal);
}

static void on_new (GSimpleAction *action, GVariant *parameter, gpointer self) {
  leave_document (goal_new (self, GOAL_NEW));
}

static void on_open_path_chosen (const char *path, gpointer user_data) {
  g_autoptr (DioWindow) self = user_data;
  if (path != NULL)
    dio_window_open (self, path, NULL);
}

static void on_open (GSimpleAction *action, GVariant *parameter, gpointer self) {
  if (dio_window_settle (self))
    choose_file (self, FALSE, on_open_path_chosen, g_object_ref (self));
}

static void on_open_file (GSimpleAction *action, GVariant *path, gpointer self) {
  dio_window_open (self, g_variant_get_bytestring (path), NULL);
}

static void on_save (GSimpleAction *action, GVariant *parameter, gpointer self) {
  if (dio_window_settle (self))
    save (goal_new (self, GOAL_SAVE));
}

static void on_save_as (GSimpleAction *action, GVariant *parameter, gpointer self) {
  if (dio_window_settle (self))
    choose_where_to_save (goal_new (self, GOAL_SAVE));
}

static gboolean on_close_request (DioWindow *self) {
  leave_document (goal_new (self, GOAL_CLOSE));
  return GDK_EVENT_STOP;
}

/* The first file takes this window, and each further one gets its own. */
static gboolean on_drop (GtkDropTarget *target, const GValue *value, double x, double y,
                         DioWindow *self) {
  DioWindow *window = NULL;
  for (const GSList *at = g_value_get_boxed (value); at != NULL; at = at->next) {
    const char *path = g_file_peek_path (at->data);
    if (path == NULL)
      continue;
    window =
        window == NULL ? self : dio_window_new (gtk_window_get_application (GTK_WINDOW (self)));
    gtk_window_present (GTK_WINDOW (window));
    dio_window_open (window, path, NULL);
  }
  return window != NULL;
}

void dio_window_init_files (DioWindow *self) {
  static const GActionEntry actions[] = {
    { "new", on_new },   { "open", on_open },       { "open-file", on_open_file, "ay" },
    { "save", on_save }, { "save-as", on_save_as },
  };
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect (self, "close-request", G_CALLBACK (on_close_request), NULL);
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}
