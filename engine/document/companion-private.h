/* What a later layer keeps in a file beside the document, and changes in the document's steps. */
#pragma once

#include "document/document.h"

typedef enum {
  DIO_COMPANION_PREVIEW, /* A step that changes nothing else does not make the document modified. */
  DIO_COMPANION_SIDE_FILES,
  DIO_N_COMPANIONS,
} DioCompanionKind;

/* Only the preview has `tell`, and only the side files have `write`. */
typedef struct DioCompanion DioCompanion;
struct DioCompanion {
  /* Takes a state, and returns the one that it had. */
  DioValue *(*swap) (DioCompanion *self, DioValue *state);
  void (*tell) (DioCompanion *self); /* Of news, after the document's listeners. */
  void (*save) (DioCompanion *self); /* After the document was saved. */
  void (*free) (DioCompanion *self);
  gboolean has_news;
  /* Before the document is written to `target`, which a failure prevents. */
  gboolean (*write) (DioCompanion *self, const char *target, GError **error);
};

/* Borrowed, or NULL. */
DioCompanion *dio_document_get_companion (const DioDocument *document, DioCompanionKind kind);
/* Takes it, once. */
void dio_document_set_companion (DioDocument *document, DioCompanionKind kind,
                                 DioCompanion *companion);
/* Takes `state`. Needs an open step. */
void dio_document_change_companion (DioDocument *document, DioCompanionKind kind, DioValue *state);
