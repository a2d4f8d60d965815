/* A document's text as its differences from the text that it was read from: what a program keeps
 * so that it can bring unsaved edits back. These bytes never change, and any thread may use them.
 */
#pragma once

#include "../document/document.h"

DIO_BEGIN_PUBLIC

/* The same for the document's whole life. Borrowed. */
GBytes *dio_document_get_source (const DioDocument *document);
/* It copies only the objects that were edited. The caller owns it. */
GBytes *dio_document_make_delta (const DioDocument *document);
/* The document as it was when `delta` was made, modified and with no history. `path` may be NULL.
 * The caller owns it. */
DioDocument *dio_document_restore (GBytes *source, GBytes *delta, const char *path, GError **error);

DIO_END_PUBLIC
