/* Shared by window.c, which shows a document, and the window-*.c files, which each add a job. */
#pragma once

#include "app/window.h"
#include "app/workspace.h"
#include "files/file-follower.h"
#include "project/project-follower.h"
#include "recovery/journal.h"

G_BEGIN_DECLS

typedef struct DioOverstep DioOverstep;

struct _DioWindow {
  AdwApplicationWindow parent_instance;
  AdwWindowTitle *title;
  AdwBin *content, *scene_slot;
  GtkWidget *history_buttons, *document_buttons, *undo_button, *redo_button, *play_button;
  AdwButtonContent *play_content;
  GtkMenuButton *speed_button, *audience_button;
  GMenu *recent_menu, *edit_menu;

  /* Both NULL on the welcome page, and once the window has closed. */
  DioSession *session;
  DioWorkspace *workspace;
  DioJournal *journal;
  DioFileFollower *follower;
  DioProjectFollower *project_follower;
  GtkWidget *opening_dialog;   /* While a large file is being opened, or loaded for Play. */
  GPtrArray *offers;           /* Of DioStore: what is still to be offered for recovery, or NULL. */
  GSignalGroup *focus_signals; /* Of the widget that has the focus. */
  guint focus_check;
  DioOverstep *overstep; /* While it asks whether an edit may go beyond NAP. */
  gboolean confirming;   /* The question about unsaved changes is open. */
};

/* Takes the session, in place of the current one and without asking. */
void dio_window_show_session (DioWindow *self, DioSession *session);
/* One of those below the viewport, or with "" none. */
void dio_window_show_panel (DioWindow *self, const char *name);
/* Brings the title and the actions up to date. */
void dio_window_update (DioWindow *self);
void dio_window_update_history (DioWindow *self);
/* Undo or Redo. */
void dio_window_step_history (DioWindow *self, gboolean back);
/* One of its own, borrowed. */
GSimpleAction *dio_window_find_action (DioWindow *self, const char *name);
/* Makes an edit of what is typed but not yet entered. FALSE in the middle of a drag, and if that
 * edit raises a question. */
gboolean dio_window_settle (DioWindow *self);
/* As UTF-8. The caller frees it. */
char *dio_window_get_file_name (DioWindow *self);
/* Closes without asking. */
void dio_window_finish (DioWindow *self);

/* Asks for a folder, and copies the scene and its assets there in the background. */
void dio_window_export (DioWindow *self);

/* window-audience.c */
void dio_window_init_audience (DioWindow *self);
void dio_window_update_audience (DioWindow *self);

/* window-keys.c */
void dio_window_init_keys (DioWindow *self);
void dio_window_release_keys (DioWindow *self);

/* window-project.c */
void dio_window_init_project (DioWindow *self);
/* When a session comes, and before it goes. */
void dio_window_follow_project (DioWindow *self);
void dio_window_release_project (DioWindow *self);
void dio_window_update_project (DioWindow *self);
/* NULL if its file is in no project. Borrowed. */
const char *dio_window_get_project_title (DioWindow *self);

/* window-play.c */
void dio_window_init_play (DioWindow *self);
/* After Play began or ended, or the session came or went. */
void dio_window_follow_play (DioWindow *self);
void dio_window_update_play (DioWindow *self);

/* Adds the file actions, the drop target and the question before closing. */
void dio_window_init_files (DioWindow *self);
/* Takes the store, and asks about unsaved changes first. */
void dio_window_recover (DioWindow *self, DioStore *store);
/* The application's window that shows this file, which may be `self`; or NULL. */
DioWindow *dio_window_find_showing (DioWindow *self, const char *path);
/* Brings forward another window that shows this file, if there is one. */
gboolean dio_window_present_other (DioWindow *self, const char *path);
/* `other_path` may be NULL. */
gboolean dio_is_same_file (const char *path, const char *other_path);
/* As UTF-8. `path` may be NULL. The caller frees it. */
char *dio_name_document (const char *path);

/* window-opening.c. Both replace the document without asking; the second takes the store. */
void dio_window_read_file (DioWindow *self, const char *path, const char *scene_id);
void dio_window_read_store (DioWindow *self, DioStore *store);

G_END_DECLS
