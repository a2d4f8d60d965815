/* Equal children read the same, so the text cannot say which of them an edit has moved. The edit
 * says so in a shift, which the history keeps with the text's changes and takes back with them. */
#pragma once

#include "document/document-private.h"

/* One level of the way to an instance. The first is the root, whose position is 0. */
typedef struct {
  guint template; /* The object's index. */
  guint position;
} DioLevel;

/* What a shift applies to. */
typedef struct {
  GArray *levels;    /* Of DioLevel; empty for an object alone. */
  DioObject *object; /* Referenced; may be NULL. */
} DioWay;

/* The start of a struct from g_rc_box_alloc (). */
typedef struct DioShift DioShift;
struct DioShift {
  /* Returns FALSE, and changes nothing, if the way leads nowhere afterwards. */
  gboolean (*apply) (const DioShift *shift, gboolean backwards, DioWay *way);
  GDestroyNotify clear;
};

void dio_shift_unref (DioShift *shift);

/* One state of a document. It keeps the later ones, and nothing keeps the earlier. */
typedef struct DioMoment DioMoment;
struct DioMoment {
  guint n_users;
  DioShift *shift; /* What leads to the next; NULL for the present. */
  gboolean backwards;
  DioMoment *next;
};

DioMoment *dio_moment_new (void);
DioMoment *dio_moment_ref (DioMoment *moment);
void dio_moment_unref (DioMoment *moment);
/* Replaces `*present` by the state after the shift. */
void dio_moment_advance (DioMoment **present, DioShift *shift, gboolean backwards);

/* history.c */
/* Takes `shift`. It needs an open step. */
void dio_document_shift (DioDocument *document, DioShift *shift);
/* Borrowed. */
DioMoment *dio_document_get_moment (const DioDocument *document);
