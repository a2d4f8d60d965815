/* One window of the editor: the welcome page, or the workspace of one document. */
#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define DIO_TYPE_WINDOW (dio_window_get_type ())
G_DECLARE_FINAL_TYPE (DioWindow, dio_window, DIO, WINDOW, AdwApplicationWindow)

DioWindow *dio_window_new (GtkApplication *application);
/* Asks about unsaved changes first, and says why if it fails. `scene_id` may be NULL. */
void dio_window_open (DioWindow *self, const char *path, const char *scene_id);

/* Takes on the unsaved edits that crashed editors left. They are offered once a file has opened. */
void dio_window_claim_journals (DioWindow *self);
/* Offers the next of those. With a `path`, any edits that were left of that file come first. */
void dio_window_offer_recovery (DioWindow *self, const char *path);

G_END_DECLS
