/* What a merge could not decide. Each conflict is kept in the object that it is about, in a
 * "dio::Conflicts" member, until someone resolves it. */
#pragma once

#include "../document/document.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_CONFLICT_OTHER,
  DIO_CONFLICT_VALUE,   /* Both sides changed a property, or the ID. */
  DIO_CONFLICT_REMOVAL, /* One removed what the other changed or refers to. It is still there. */
  DIO_CONFLICT_PLACE,   /* Each moved it into something else. */
  DIO_CONFLICT_SIBLING, /* A link or an override may mean either of two equal siblings. */
  DIO_CONFLICT_LOOP,    /* Their child would make a loop, and is left out. */
  DIO_CONFLICT_SAME_ID, /* Each gave one ID to another object; this one got a number. */
  DIO_CONFLICT_ADDED_TWICE, /* Both added it, and this list has the items of both. */
  DIO_CONFLICT_ORDER,       /* Each put an item of this list somewhere else. */
  DIO_CONFLICT_ERROR,       /* The two sides together make an error here. */
  DIO_CONFLICT_INSTANCE,    /* One gave an instance another place or template, which the other's
                             * change does not fit. */
} DioConflictKind;

typedef struct {
  char *title; /* Translated, such as "Ours". */
  char *value; /* JSON, or translated words such as "Removed". */
  gpointer reserved[2];
} DioConflictOption;

/* Only the engine makes these, so members may be added at the end. */
typedef struct {
  DioConflictKind kind;
  DioObject *object; /* Referenced. */
  guint index;       /* Among the object's conflicts. */
  char *path;        /* A property path in `object`; "" for all of it. */
  /* The same as a person knows it: an ID or the path of an instance, and a property of that. */
  char *subject, *property;
  char *cause;     /* Translated, to follow a colon. */
  char *base;      /* The JSON before either change, or NULL. */
  guint n_options; /* 2, or 0 where there is only something to look at. */
  DioConflictOption options[2];
} DioConflict;

/* In file order. The caller owns the array, which owns its DioConflicts. */
GPtrArray *dio_document_list_conflicts (DioDocument *document);

DIO_END_PUBLIC
