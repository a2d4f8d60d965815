/* Shared by window.c, which shows a document, and window-files.c, which opens and saves one. */
#pragma once

#include "window.h"
#include "workspace.h"

G_BEGIN_DECLS

struct _DioWindow {
  AdwApplicationWindow parent_instance;
  AdwWindowTitle *title;
  AdwBin *content, *scene_slot;
  GtkWidget *history_buttons, *document_buttons, *undo_button, *redo_button, *play_button;
  AdwButtonContent *play_content;
  GMenu *recent_menu, *edit_menu;

  /* Both NULL on the welcome page, and once the window has closed. */
  DioSession *session;
  DioWorkspace *workspace;
  guint focus_check;
  gboolean confirming; /* The question about unsaved changes is open. */
};

/* In place of the current document, without asking. `scene` may be NULL. */
void dio_window_show_document (DioWindow *self, DioDocument *document, DioObject *scene);
/* Brings the title and the actions up to date. */
void dio_window_update (DioWindow *self);
/* Makes an edit of what is typed but not yet entered. FALSE in the middle of a drag. */
gboolean dio_window_settle (DioWindow *self);
/* As UTF-8. The caller frees it. */
char *dio_window_get_file_name (DioWindow *self);
/* Closes without asking. */
void dio_window_finish (DioWindow *self);

/* Adds the file actions, the drop target and the question before closing. */
void dio_window_init_files (DioWindow *self);

G_END_DECLS
