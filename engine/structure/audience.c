#include "structure/audience-internal.h"

#include "document/document-internal.h"
#include "structure/structure-private.h"

gboolean dio_document_has_marker (const DioDocument *document) {
  DioScanItem member;
  return dio_scan_find (dio_node_get_start (document->root), DIO_MARKER_KEY, &member) &&
         *member.value == '"' && dio_scan_string_equals (member.value, DIO_MARKER_VALUE);
}

gboolean dio_document_has_own_types (DioDocument *document) {
  return dio_document_get_structure (document)->n_own_objects > 0;
}

DioAudience dio_document_get_audience_without_marker (DioDocument *document) {
  if (dio_document_get_project (document) != NULL)
    return DIO_AUDIENCE_NAP;
  return dio_document_has_own_types (document) ? DIO_AUDIENCE_DIORAMA : DIO_AUDIENCE_UNDECIDED;
}

DioAudience dio_document_get_audience (DioDocument *document) {
  return dio_document_has_marker (document) ? DIO_AUDIENCE_DIORAMA
                                            : dio_document_get_audience_without_marker (document);
}
