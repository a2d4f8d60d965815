/* What a NAP application does in C++, as the person has told it to us: values for uniforms, and
 * corrections to the passes. NAP has no place for these, so they lie in a file beside the scene.
 *
 * A document reads that file when it is first asked. From then on the settings follow renames and
 * moves, and saving writes them, also under another name. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

#define DIO_PREVIEW_SUFFIX ".preview"

/* "Uniforms" holds, by a material's ID and then by a uniform's path, an array of numbers. "Passes"
 * holds, by a pass's key, any of "Camera", "Tag", "Output" and "Off". "Order" lists keys. Borrowed
 * until the document next changes. A scene that has asked is kept up to date. */
const DioValue *dio_document_get_preview (DioDocument *document);
const DioValue *dio_scene_get_preview (DioScene *scene);
/* Why the file could not be read, or NULL. Borrowed likewise. */
const char *dio_scene_get_preview_fault (DioScene *scene);

/* An edit of the scene's document, which does not make that modified. `keys` lead to a member, and
 * NULL ends them. It takes `value`; NULL removes the member. */
gboolean dio_scene_change_preview (DioScene *scene, const char *const *keys, DioValue *value,
                                   GError **error);

/* Of the file. The caller frees it; NULL for a document that was never saved. */
char *dio_document_get_preview_path (const DioDocument *document);
/* Writes the file if it differs, and removes it with the last setting. One that something else has
 * changed meanwhile stays, with DIO_ERROR_CHANGED. */
gboolean dio_document_store_preview (DioDocument *document, GError **error);
/* These two are no edits. The first reads the file again, and returns whether it was news. */
gboolean dio_document_reload_preview (DioDocument *document);
void dio_document_copy_preview (DioDocument *document, DioDocument *from);

DIO_END_PUBLIC
