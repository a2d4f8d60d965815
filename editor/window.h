/* One window of the editor: the welcome page, or the workspace of one document. */
#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define DIO_TYPE_WINDOW (dio_window_get_type ())
G_DECLARE_FINAL_TYPE (DioWindow, dio_window, DIO, WINDOW, AdwApplicationWindow)

DioWindow *dio_window_new (GtkApplication *application);
/* Asks about unsaved changes first, and says why if it fails. `scene_id` may be NULL. */
void dio_window_open (DioWindow *self, const char *path, const char *scene_id);

G_END_DECLS
