/* How a document holds borrowed objects: as nodes in a second list of its root, which is never
 * written and lies outside the history. engine/libraries decides what they are. */
#pragma once

#include "document/borrowed-internal.h"
#include "document/document-private.h"

#include <glib-object.h>

/* The key of that list. It is no UTF-8, so no file has a member of this name. */
#define DIO_BORROWED_LIST "\xff"

/* One borrowed node. It owns all of these. */
typedef struct {
  char *id, *identity, *text;
  DioObject *library;
  char *file, *name; /* Where its text is, and its ID there. */
  gboolean is_stand_in;
  char *title;      /* The name of a model's node, or NULL. */
  GObject *model;   /* What it was made from, if that is one; or NULL. */
  gboolean is_root; /* Of the model that `library` names. */
} DioLoan;

/* An array that owns its DioLoans. */
GPtrArray *dio_loans_new (void);
void dio_loans_add (GPtrArray *loans, DioLoan loan);

/* What engine/libraries does for the history. */
typedef struct {
  /* Whether the borrowed objects no longer fit the text, if that were saved at `path`. */
  gboolean (*is_behind) (DioDocument *document, const char *path);
  /* Borrows anew, and brings the text up to what has changed in the libraries. Needs an open step.
   */
  void (*follow) (DioDocument *document, const char *path);
  /* Around each outermost step. `shifts` holds the step's DioShifts. */
  void (*begin_step) (DioDocument *document);
  void (*end_step) (DioDocument *document, const GPtrArray *shifts);
  GDestroyNotify free_state;
  /* For the clipboard: an array that describes the imported models that bring any of the objects.
   * The caller owns it. */
  DioValue *(*describe_models) (const DioDocument *document, const GPtrArray *objects);
  /* Imports one of those, and returns its dio::ImportedModel. `ids` gets the ID here for each ID
   * there. NULL if it cannot be read, or is not as described. Needs an open step. */
  DioObject *(*adopt_model) (DioDocument *document, const DioValue *model, GHashTable *ids);
} DioLibraryHooks;

typedef struct DioLibraryState DioLibraryState;

struct DioBorrowing {
  GPtrArray *libraries; /* The document's own dio::Library objects, in no order. */
  GHashTable *loans;    /* A DioLoan for each node of the list. */
  GPtrArray *files;
  GPtrArray *problems; /* What went wrong in reading and following the libraries. */
  char *refused;
  guint n_outlines;   /* Grows when listeners hear of a new outline. */
  gboolean is_copied; /* The open step takes over another text, identities and all. */
  gboolean
      is_shifting; /* Shifts tell of borrowed objects, and like those stay out of the history. */
  const DioLibraryHooks *hooks; /* NULL while the document follows no library. */
  DioLibraryState *state;
};

DioBorrowing *dio_borrowing_new (void);
void dio_borrowing_free (DioBorrowing *borrowing);

/* Whether an object of its own has this ID. */
gboolean dio_document_owns (const DioDocument *document, const char *id);
/* The loan that a node belongs to, or NULL. */
const DioLoan *dio_document_find_loan (const DioDocument *document, const DioNode *node);
/* The name of a model's node, and otherwise the ID. Borrowed. */
const char *dio_object_get_title (const DioObject *object);
/* Makes the borrowed objects those of `loans`. One that keeps its identity, or else its ID, stays
 * the same object. */
void dio_document_set_loans (DioDocument *document, const GPtrArray *loans);
/* Says that the loan cannot be changed here. The caller frees it. */
char *dio_document_refuse_loan (DioDocument *document, const DioLoan *loan);
/* Removes what stand-ins lack, which the problem of their library stands for. */
void dio_problems_drop_stand_ins (GPtrArray *problems);

/* read.c and document.c: as the public ones, but the libraries are not read. */
DioDocument *dio_document_new_alone (void);
DioDocument *dio_document_open_alone (const char *path, GError **error);
DioDocument *dio_document_read_alone (GBytes *text, const char *path, GError **error);

/* history.c */
/* A loan that has been written to since the innermost open begin, or NULL. */
const DioLoan *dio_document_find_written_loan (const DioDocument *document);
/* Follows the libraries if they are ahead: as a part of the open step, or else on top of the
 * history, and listeners hear of it. */
void dio_document_catch_up (DioDocument *document);
/* The text without what following has changed on top of the history. The caller frees it. */
GString *dio_document_assemble_unfollowed (DioDocument *document);
