/* The objects that a document has from its libraries. They read as any other, but are never saved,
 * and an edit that would change one is refused. */
#pragma once

#include "../document/document.h"

DIO_BEGIN_PUBLIC

#define DIO_LIBRARY_TYPE "dio::Library"
/* A library whose file is a model. */
#define DIO_IMPORTED_MODEL_TYPE "dio::ImportedModel"
#define DIO_OWN_MATERIALS_MEMBER "Materials"
/* What meshes and images are taken from. Such a library lends one. */
#define DIO_MODEL_TYPE "dio::Model"
/* The member of a library's root that holds its identities. */
#define DIO_IDENTITIES_MEMBER "dio::Identities"

/* Whether it is of either type. */
gboolean dio_object_names_library (const DioObject *object);
/* FALSE for NULL, and for an object that has left its document. */
gboolean dio_object_is_borrowed (const DioObject *object);
/* Whether a dio::ImportedModel brings it. It then follows from that object, links and paths too. */
gboolean dio_object_is_of_model (const DioObject *object);
/* Whether it only holds the place of an object that its library does not supply just now. */
gboolean dio_object_is_stand_in (const DioObject *object);
/* The dio::Library that brings it, or NULL for an object of the document's own. Borrowed. */
DioObject *dio_object_get_library (const DioObject *object);
/* The absolute path of the file that holds its text, which may be a library of that library; NULL
 * for an object of the document's own. Borrowed until the document next changes. */
const char *dio_object_get_library_file (const DioObject *object);

/* Those that lie in no other, as dio_document_get_object () gives the document's own. */
guint dio_document_get_n_borrowed (const DioDocument *document);
DioObject *dio_document_get_borrowed (const DioDocument *document, guint index);

/* The absolute path of each library, other than a model, that it has read or has tried to, at any
 * depth. Borrowed until the document next changes. */
const GPtrArray *dio_document_get_library_files (const DioDocument *document);
/* Whether `path` is one of those, under any name. */
gboolean dio_document_reads_library (const DioDocument *document, const char *path);
/* The library whose object an edit was last refused to change, if one was since the last call;
 * otherwise NULL. The caller frees it. */
char *dio_document_take_refused_library (DioDocument *document);
/* Whether other files may use it as a library: it holds the identities that they follow. */
gboolean dio_document_is_library (const DioDocument *document);

DIO_END_PUBLIC
