/* What a later layer keeps in a file beside the document, and changes in the document's steps. A
 * step that changes nothing else does not make the document modified. */
#pragma once

#include "document/document.h"

typedef struct DioCompanion DioCompanion;
struct DioCompanion {
  /* Takes a state, and returns the one that it had. */
  DioValue *(*swap) (DioCompanion *self, DioValue *state);
  void (*tell) (DioCompanion *self); /* Of news, after the document's listeners. */
  void (*save) (DioCompanion *self); /* After the document was saved. */
  void (*free) (DioCompanion *self);
  gboolean has_news;
};

/* Borrowed, or NULL. */
DioCompanion *dio_document_get_companion (const DioDocument *document);
/* Takes it, once. */
void dio_document_set_companion (DioDocument *document, DioCompanion *companion);
/* Takes `state`. Needs an open step. */
void dio_document_change_companion (DioDocument *document, DioValue *state);
