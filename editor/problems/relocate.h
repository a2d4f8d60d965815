/* Finding files that have moved. */
#pragma once

#include <diorama.h>

/* Points the property of a DIO_PROBLEM_MISSING_ASSET at `path`. Others of `problems` that were
 * missing from the same folder follow if they lie beside `path`. It is one undo step. Returns how
 * many files were found, or 0 with an error. */
guint dio_relocate_file (DioScene *scene, const GPtrArray *problems, const DioProblem *missing,
                         const char *path, GError **error);
