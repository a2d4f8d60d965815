/* Keeps the IDs and the paths in preview settings on what they name. */
#pragma once

#include "document/document.h"

typedef struct DioPreviewNames DioPreviewNames;

DioPreviewNames *dio_preview_names_new (DioDocument *document);
void dio_preview_names_free (DioPreviewNames *self);
/* Starts to follow those that it does not yet. */
void dio_preview_names_watch (DioPreviewNames *self, const DioValue *settings);
/* Takes `settings`, and returns them with the names of now. */
DioValue *dio_preview_names_follow (DioPreviewNames *self, DioValue *settings);

/* The file is written before a rename is saved, which it may never be. So until then it also says
 * what each name is in the saved scene. The caller owns the struct. */
DioValue *dio_preview_names_list_unsaved (const DioPreviewNames *self);
void dio_preview_names_mark_saved (DioPreviewNames *self);
/* Takes the `settings` of a file with such a list, and returns them as they fit the document. */
DioValue *dio_preview_names_restore (DioPreviewNames *self, DioValue *settings,
                                     const DioValue *unsaved);
