/* The files that a document names. Save As, paste, moving a file, export and reloading all find
 * them here. */
#pragma once

#include "../document/document.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_FILE_DECLARED, /* A description says that the property is a file. */
  DIO_FILE_LIKELY,   /* Text that looks like a path, by itself or by the name of its member. */
  DIO_FILE_POSSIBLE, /* A plain word that a file or a folder has too. It is never rewritten. */
} DioFileCertainty;

/* One string that names a file or a folder, which need not exist. */
typedef struct {
  DioObject *object; /* Whose text holds it. Borrowed, as is `reader`. */
  /* Whose property it is: `object`, or what that override or action sets. */
  DioObject *reader;
  char *property; /* In `object`. */
  char *written;
  char *path; /* Absolute. */
  DioFileCertainty certainty;
} DioFileReference;

/* Arrays of the DioFileUses that are at least as certain as `least`, in the order of the file. URLs
 * and paths of another system are none. The second is for one object and what is embedded in it.
 * The caller frees them. */
GArray *dio_document_list_files (DioDocument *document, DioFileCertainty least);
GArray *dio_object_list_files (DioObject *object, DioFileCertainty least);

/* Puts back the files that were moved since the document was last saved, for when its changes are
 * thrown away. The document no longer fits them afterwards. */
void dio_document_put_files_back (DioDocument *document);

DIO_END_PUBLIC
