/* Using the templates and resources of other files. */
#pragma once

#include "../document/borrowed-internal.h"
#include "../edits/edits.h"

DIO_BEGIN_PUBLIC

/* Borrows the template or resource `id` of the file at `path`, with all that it needs, and returns
 * it. It has another ID here if its own is taken. The library gets its identities and is saved if
 * it lacks any, which undo does not take back; a note says so if that fails. Borrowed. */
DioObject *dio_edit_use (DioDocument *document, const char *path, const char *id, GError **error);

/* Moves a template or a resource, with all that it needs, into the file at `path`, which need not
 * exist, and borrows them from there. That file is saved, which undo does not take back. */
gboolean dio_edit_move_to_library (DioObject *object, const char *path, GError **error);

/* Reads the libraries again and follows them. It is not an edit. During a gesture it takes effect
 * at the end. */
void dio_document_reload_libraries (DioDocument *document);
/* What one of dio_document_get_library_files () held when it was read, or NULL. Borrowed. */
GBytes *dio_document_get_library_bytes (const DioDocument *document, const char *path);

DIO_END_PUBLIC
