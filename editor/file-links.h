/* Keeping file properties true when an asset or the scene itself has moved. */
#pragma once

#include <diorama.h>

G_BEGIN_DECLS

/* Points the property of a DIO_PROBLEM_MISSING_ASSET at `path`. Others of `problems` that were
 * missing from the same folder follow if they lie beside `path`. It is one undo step. Returns how
 * many files were found, or 0 with an error. */
guint dio_relocate_file (DioScene *scene, const GPtrArray *problems, const DioProblem *missing,
                         const char *path, GError **error);

/* Saves to `path`. If that is another folder, one undo step then rewrites each file property that
 * would no longer find its file, or that is absolute because the document had no folder yet. */
gboolean dio_save_with_file_links (DioDocument *document, const char *path, GError **error);

G_END_DECLS
