/* Brings a document into a window: a new one, one from a file, or one that a crash left. */
#pragma once

#include "files/file-window.h"

/* "new", "open", "open-file" and "open-file-beside", and opening the files that are dropped. */
void dio_opening_add_actions (DioFileWindow *window);
/* Asks about unsaved changes first, and says why if it fails. `scene_id` may be NULL. */
void dio_open_file (DioFileWindow *window, const char *path, const char *scene_id);

/* Takes on the unsaved edits that crashed editors left. They are offered once a file has opened. */
void dio_claim_journals (DioFileWindow *window);
/* Offers the next of those. With a `path`, any edits that were left of that file come first. */
void dio_offer_recovery (DioFileWindow *window, const char *path);
