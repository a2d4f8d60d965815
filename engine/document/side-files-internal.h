/* Side files are those that NAP finds beside a scene by itself: its sequences and its presets. A
 * change of one is kept in memory as a part of the document's step, and written when the document
 * is saved. */
#pragma once

#include "../document/document.h"

DIO_BEGIN_PUBLIC

/* The changes that are not saved, as a struct that is empty without any. The caller owns it. */
DioValue *dio_document_copy_side_files (const DioDocument *document);
/* Gives such changes to a copy of that document. `changes` may be NULL. In a copy that
 * `only_plays`, each lasts until its file changes on the disk. */
void dio_document_lend_side_files (DioDocument *document, const DioValue *changes,
                                   gboolean only_plays);
/* Whether there is such a file, or will be once the document is saved. */
gboolean dio_side_file_exists (const DioDocument *document, const char *path);
/* The absolute path of a sequence player's Default Show, or NULL for "". The caller frees it. */
char *dio_sequence_locate (const DioDocument *document, const char *name);

DIO_END_PUBLIC
