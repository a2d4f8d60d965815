/* Errors and warnings, each with its place in the file. */
#pragma once

#include "../document/document.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_SEVERITY_WARNING,
  DIO_SEVERITY_ERROR,
} DioSeverity;

typedef enum {
  DIO_PROBLEM_OTHER,
  DIO_PROBLEM_UNKNOWN_TYPE,
  DIO_PROBLEM_BROKEN_LINK,
  DIO_PROBLEM_ORPHAN,        /* An override whose target is gone. */
  DIO_PROBLEM_MISSING_ASSET, /* `property` names a file that is not there. */
  DIO_PROBLEM_NAP,           /* Fine here, but NAP has no way to express it. */
  DIO_PROBLEM_CONFLICT,      /* A merge has left a choice to make. */
  /* NAP would or might refuse it as it stands, but more work mends that. */
  DIO_PROBLEM_NAP_UNFINISHED,
} DioProblemKind;

/* Only the engine makes these, so members may be added at the end. */
typedef struct {
  DioSeverity severity;
  DioProblemKind kind;
  char *message;
  DioObject *object;  /* Referenced. NULL for a problem of the text as a whole. */
  char *property;     /* A property path in `object`; "" for all of it. */
  DioEntity entity;   /* The first instance that has the problem, if it depends on the instance. */
  guint line, column; /* From 1; columns count characters. */
  char *cause;        /* The message without the object and the property. */
  const char *module; /* Interned: what the NAP project must require to mend it, or NULL. */
  const char *file;   /* Interned: the path of another file that has the fault, or NULL. */
  guint file_line;    /* In that, or 0. */
} DioProblem;

/* For a problem that was taken out of its array. */
void dio_problem_free (DioProblem *problem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioProblem, dio_problem_free)
/* "FILE:LINE:COLUMN: error: message". The caller frees it. */
char *dio_problem_format (const DioProblem *problem, const DioDocument *document);
/* The same for an error at a property of an object, either of which may be NULL. The caller frees
 * it. */
char *dio_document_format_error (const DioDocument *document, const DioObject *object,
                                 const char *property, const char *cause);
/* How many DioProblems of the array have that severity. */
guint dio_problems_count (const GPtrArray *problems, DioSeverity severity);

/* What the edits since the last call had to say although they succeeded, such as each link that a
 * delete broke. The caller owns the array, which owns its problems. */
GPtrArray *dio_document_take_notes (DioDocument *document);

DIO_END_PUBLIC
