/* Who loads a file: its audience. */
#pragma once

#include "../document/problem.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_AUDIENCE_UNDECIDED,
  DIO_AUDIENCE_NAP,     /* A NAP project names it or holds it, and it has no marker. */
  DIO_AUDIENCE_DIORAMA, /* It has the marker, or it is in no project and holds a dio:: type. */
} DioAudience;

/* It may change with any step, and is cheap to ask for. */
DioAudience dio_document_get_audience (DioDocument *document);
/* Whether it holds an object of a dio:: type. */
gboolean dio_document_has_own_types (DioDocument *document);

/* The marker is a member of the file's root, where NAP reads nothing but “Objects”. */
#define DIO_MARKER_KEY "dio::Audience"
#define DIO_MARKER_VALUE "Diorama"
gboolean dio_document_has_marker (const DioDocument *document);
DioAudience dio_document_get_audience_without_marker (DioDocument *document);

DIO_END_PUBLIC
