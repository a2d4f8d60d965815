/* One line of an outline, and the key by which it is known through edits. */
#pragma once

#include "session.h"

G_BEGIN_DECLS

typedef enum {
  DIO_ROW_ROOT,    /* Never shown. */
  DIO_ROW_SECTION, /* The heading numbered `index`. */
  DIO_ROW_OBJECT,  /* `object`, reached through the instance `entity` if that is set. */
  DIO_ROW_CHILD,   /* The `index`th mention of `object` among the children of `parent`. */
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

/* A copy holds references, so that a new object cannot take the address of one that it names. */
DioRowKey *dio_row_key_copy (const DioRowKey *key);
void dio_row_key_free (DioRowKey *key);
/* With `owns_keys`, its keys are copies. */
GHashTable *dio_row_key_table_new (gboolean owns_keys);

#define DIO_TYPE_OUTLINE_ROW (dio_outline_row_get_type ())
G_DECLARE_FINAL_TYPE (DioOutlineRow, dio_outline_row, DIO, OUTLINE_ROW, GObject)

/* Only the model writes these. */
struct _DioOutlineRow {
  GObject parent_instance;
  DioRowKey key;
  DioOutlineRow *parent;
  GPtrArray *children; /* NULL while it is collapsed. */
  GSequenceIter *iter; /* NULL once it has left the list. */
  guint depth;         /* 1 at the top level. */
  guint position;      /* Among its siblings. */
};

DioOutlineRow *dio_outline_row_new (const DioRowKey *key);

G_END_DECLS
