/* Plain NAP data with the same instances as a file that goes beyond NAP. */
#pragma once

#include "../document/problem.h"

DIO_BEGIN_PUBLIC

typedef struct {
  GBytes *text; /* For a file in the same place. NULL if the source has an error. */
  /* Of DioProblem, with their lines in the source but without objects: its errors, or else a
   * warning for all that is left out or changed, and for what NAP would still refuse. */
  GPtrArray *problems;
  GHashTable *files; /* The GBytes of each file that the text names and that is yet to be written,
                        by its absolute path. */
} DioFlattened;

/* `text` is from dio_document_to_bytes (), and `path` is that document's, or NULL. It blocks, and
 * may be called on any thread. NULL if the text does not parse. The caller owns the result. */
DioFlattened *dio_flatten (GBytes *text, const char *path, GError **error);
void dio_flattened_free (DioFlattened *flattened);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioFlattened, dio_flattened_free)

DIO_END_PUBLIC
