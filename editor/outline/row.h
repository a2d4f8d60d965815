/* One line of an outline, in the tree of those that are listed. A search may list 100,000, so a row
 * is no GObject, and its place in the list is worked out from the counts of the rows above it. */
#pragma once

#include "outline/row-key.h"

typedef struct DioOutlineRow DioOutlineRow;

/* What a list view gets for a row: the same object for as long as anyone holds it. */
#define DIO_TYPE_OUTLINE_ITEM (dio_outline_item_get_type ())
G_DECLARE_FINAL_TYPE (DioOutlineItem, dio_outline_item, DIO, OUTLINE_ITEM, GObject)

/* The caller owns the item, and borrows the row. */
DioOutlineItem *dio_outline_row_to_item (DioOutlineRow *row);
DioOutlineRow *dio_outline_item_get_row (DioOutlineItem *self);

/* Only the model writes these. */
struct DioOutlineRow {
  DioRowKey key;
  DioOutlineRow *parent; /* NULL for the root, and once it has left the list. */
  GPtrArray *children;   /* Referenced. NULL while it is collapsed. */
  DioOutlineItem *item;  /* NULL while nobody holds one. */
  guint *ends;         /* For each child, how many rows lie below this one up to the next child. */
  guint depth;         /* 1 at the top level. */
  guint last_position; /* Among its siblings, when that was last asked for. */
  guint n_references;
};

DioOutlineRow *dio_outline_row_new (const DioRowKey *key, guint depth);
void dio_outline_row_unref (DioOutlineRow *row);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioOutlineRow, dio_outline_row_unref)
/* Makes `*holder` refer to `row`. Either may be NULL. Returns whether that changed it. */
gboolean dio_outline_row_set (DioOutlineRow **holder, DioOutlineRow *row);

/* Both need a row that has a parent. */
guint dio_outline_row_get_position (const DioOutlineRow *row);
guint dio_outline_row_get_list_position (const DioOutlineRow *row);
/* Of all the rows below it, in the order of the list. */
guint dio_outline_row_count_below (const DioOutlineRow *row);
DioOutlineRow *dio_outline_row_get_below (const DioOutlineRow *row, guint position);
/* How many of those come before a child, or with the number of children, all. */
guint dio_outline_row_count_before (const DioOutlineRow *row, guint child);

/* Expands it, and replaces `n_old` children from `first` on with `rows`, which it takes. */
void dio_outline_row_splice (DioOutlineRow *row, guint first, guint n_old,
                             DioOutlineRow *const *rows, guint n_new);
/* Takes `count` children from `first` on out of a row that is only freed afterwards. */
void dio_outline_row_abandon (DioOutlineRow *row, guint first, guint count);
void dio_outline_row_collapse (DioOutlineRow *row);
