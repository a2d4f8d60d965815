/* The key by which a line of an outline is known through edits. */
#pragma once

#include "session/session.h"

typedef enum {
  DIO_ROW_ROOT,    /* Never shown. */
  DIO_ROW_SECTION, /* The heading numbered `index`. */
  DIO_ROW_OBJECT,  /* `object`, reached through the instance `entity` if that is set. */
  DIO_ROW_CHILD,   /* The `index`th entry for `object` among the children of `parent`. */
  DIO_ROW_MISSING, /* Child `index` of `object`, at `entity`, which names no entity. */
} DioRowKind;

typedef struct {
  DioRowKind kind;
  guint index;
  DioObject *object, *parent;
  DioEntity entity;
} DioRowKey;

#define DIO_ROOT_KEY (&(const DioRowKey){ .kind = DIO_ROW_ROOT })

DioRowKey dio_row_key_for_object (DioObject *object, DioEntity entity);
DioRowKey dio_row_key_for_item (DioItem *item);
/* The caller owns it. NULL for a heading. */
DioItem *dio_row_key_to_item (const DioRowKey *key, DioSession *session);
gboolean dio_row_key_equal (const DioRowKey *a, const DioRowKey *b);

/* These hold references, so that a new object cannot take the address of one that a key names. */
DioRowKey dio_row_key_hold (const DioRowKey *key);
void dio_row_key_release (DioRowKey *key);
DioRowKey *dio_row_key_copy (const DioRowKey *key);
/* With `owns_keys`, its keys are copies. */
GHashTable *dio_row_key_table_new (gboolean owns_keys);
