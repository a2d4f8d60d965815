/* Renaming or moving an asset on the disk. */
#pragma once

#include "../edits/files-internal.h"

DIO_BEGIN_PUBLIC

/* Moves a file that the document names, with the files beside it that it names in its turn, and
 * rewrites every path to them, as one step. Undo moves them back, and fails with a note if another
 * file has taken a place. Both paths are absolute. Nothing is ever replaced. */
gboolean dio_edit_move_file (DioDocument *document, const char *from, const char *to,
                             GError **error);

/* For one of NAP's .mesh files: the absolute path of the model that it is made from, or NULL; and
 * in `part`, which may be NULL, the mesh's name there unless it is the only one. The caller frees
 * both.
 */
char *dio_file_reference_find_model (const DioFileReference *reference, char **part);
/* The file to move for it: its own, or else that model; NULL if neither is there. The caller frees
 * it. */
char *dio_file_reference_find_movable (const DioFileReference *reference);

DIO_END_PUBLIC
