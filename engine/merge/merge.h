/* Comparing and merging documents by their structure. Objects are told apart by ID and, where that
 * has changed, by content and references; links and overrides by the instance that they reach. */
#pragma once

#include "../structure/conflicts.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_DIFFERENCE_ADDED,
  DIO_DIFFERENCE_REMOVED,
  DIO_DIFFERENCE_RENAMED,
  DIO_DIFFERENCE_MOVED,
  DIO_DIFFERENCE_CHANGED,
} DioDifferenceKind;

/* Only the engine makes these, so members may be added at the end. */
typedef struct {
  DioDifferenceKind kind;
  char *subject;  /* An object's ID, or the path of a child or of an overridden component. */
  char *property; /* "" for all of it. */
  /* JSON for a property, IDs for a rename, places for a move, and otherwise the type. Either is
   * NULL where there is nothing to say. */
  char *before, *after;
} DioDifference;

/* Spelling, spacing, defaults that are written out and the order of top-level objects are no
 * difference. The caller owns the array, which owns its DioDifferences. */
GPtrArray *dio_document_diff (DioDocument *before, DioDocument *after);
/* One line, which starts with an untranslated word for its kind. The caller frees it. */
char *dio_difference_format (const DioDifference *difference);

/* A new document with the changes that both sides made to `base`, in the text, the encoding and the
 * path of `ours`. What cannot be merged is kept in it as conflicts, which `n_conflicts` counts; its
 * notes tell of errors that only the two sides together make. Fails only past a limit. The caller
 * owns it. */
DioDocument *dio_document_merge (DioDocument *base, DioDocument *ours, DioDocument *theirs,
                                 guint *n_conflicts, GError **error);

/* Takes one of a conflict's `options`, or with DIO_END what stands there now, as one undo step. The
 * conflict must have been listed since the document last changed. */
gboolean dio_edit_resolve_conflict (const DioConflict *conflict, guint option, GError **error);

/* Gives a document the text of another, as one undo step that touches only what differs. Objects
 * and instances that both have stay the same ones. */
void dio_edit_take_text (DioDocument *document, const DioDocument *other, const char *label);
/* The same for `file`, which is the document's file opened anew. It is unmodified afterwards. */
void dio_document_reload (DioDocument *document, const DioDocument *file);
/* Merges what has changed in the file into the document, as one undo step. */
gboolean dio_document_merge_file (DioDocument *document, DioDocument *file, guint *n_conflicts,
                                  GError **error);
/* Lets the next save overwrite what the file holds now, `bytes`, which is NULL if it is gone or
 * cannot be read. The document counts as modified until then. */
void dio_document_outdate_file (DioDocument *document, GBytes *bytes);

DIO_END_PUBLIC
