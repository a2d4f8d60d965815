/* A document's project and its types. */
#pragma once

#include "../document/document.h"
#include "../project/project-internal.h"
#include "../types/type-set-internal.h"

DIO_BEGIN_PUBLIC

/* Borrowed from the document. */
const DioTypeSet *dio_document_get_types (const DioDocument *document);
/* NULL unless a nap::ProjectInfo file names the document's file, or that lies in its data folder.
 * Borrowed until the document gets other type sources. */
DioProject *dio_document_get_project (const DioDocument *document);
const DioTypeSources *dio_document_get_type_sources (const DioDocument *document);

/* Takes `sources`, and returns whether they differ from its own. If so, objects get their new types
 * and listeners hear that everything has changed. It is not an edit, and cannot be part of one. */
gboolean dio_document_set_type_sources (DioDocument *document, DioTypeSources *sources);
/* The same with what the files say now. */
gboolean dio_document_reload_project (DioDocument *document);
/* Takes in the modules that were loaded, replaced or unloaded since, and returns whether any was.
 * Objects stay what they are, and listeners hear that everything has changed. Its scenes start only
 * those instances again that cannot go on. It is not an edit, and cannot be part of one. */
gboolean dio_document_follow_modules (DioDocument *document);

/* Writes to diorama-types.json that an unknown type derives from `known`; NULL takes that back. */
gboolean dio_document_treat_type_as (DioDocument *document, const char *type_name,
                                     const char *known, GError **error);
/* What such a type is treated as, or NULL. Borrowed. */
const char *dio_type_get_treatment (const DioType *type);

DIO_END_PUBLIC
