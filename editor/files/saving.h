/* Save and Save As, and the questions before a document is left. */
#pragma once

#include "files/file-window.h"

/* "save" and "save-as". */
void dio_saving_add_actions (DioFileWindow *window);

/* Asks about what would be lost, and saves if that is the answer. `func` runs exactly once, with
 * whether the window's document may now be replaced or closed. */
typedef void (*DioLeaveFunc) (DioFileWindow *window, gboolean may_leave, gpointer user_data);
void dio_leave_document (DioFileWindow *window, DioLeaveFunc func, gpointer user_data);

/* Asks for a scene to open, or with `save` for where to write one. */
void dio_choose_scene_file (DioFileWindow *window, gboolean save, DioFileFunc func,
                            gpointer user_data);
