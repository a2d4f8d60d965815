#include "outline/row.h"

#include <string.h>

struct _DioOutlineItem {
  GObject parent_instance;
  DioOutlineRow *row; /* Referenced. */
};

G_DEFINE_FINAL_TYPE (DioOutlineItem, dio_outline_item, G_TYPE_OBJECT)

static void dio_outline_item_finalize (GObject *object) {
  DioOutlineRow *row = DIO_OUTLINE_ITEM (object)->row;
  row->item = NULL;
  dio_outline_row_unref (row);
  G_OBJECT_CLASS (dio_outline_item_parent_class)->finalize (object);
}

static void dio_outline_item_class_init (DioOutlineItemClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_outline_item_finalize;
}

static void dio_outline_item_init (DioOutlineItem *self) {
}

DioOutlineItem *dio_outline_row_to_item (DioOutlineRow *row) {
  if (row->item != NULL)
    return g_object_ref (row->item);
  row->item = g_object_new (DIO_TYPE_OUTLINE_ITEM, NULL);
  dio_outline_row_set (&row->item->row, row);
  return row->item;
}

DioOutlineRow *dio_outline_item_get_row (DioOutlineItem *self) {
  return self->row;
}

DioOutlineRow *dio_outline_row_new (const DioRowKey *key, guint depth) {
  DioOutlineRow *row = g_new (DioOutlineRow, 1);
  *row = (DioOutlineRow){ dio_row_key_hold (key), .depth = depth, .n_references = 1 };
  return row;
}

static void drop_children (DioOutlineRow *row);

/* Someone may still hold it, or a row below it, and must see that it is no longer listed. */
static void drop_child (DioOutlineRow *child) {
  child->parent = NULL;
  drop_children (child);
  dio_outline_row_unref (child);
}

static void drop_children (DioOutlineRow *row) {
  g_autoptr (GPtrArray) children = g_steal_pointer (&row->children);
  for (guint i = 0; children != NULL && i < children->len; i++)
    drop_child (children->pdata[i]);
  g_clear_pointer (&row->ends, g_free);
}

void dio_outline_row_unref (DioOutlineRow *row) {
  if (--row->n_references > 0)
    return;
  drop_children (row);
  dio_row_key_release (&row->key);
  g_free (row);
}

gboolean dio_outline_row_set (DioOutlineRow **holder, DioOutlineRow *row) {
  g_autoptr (DioOutlineRow) old = *holder;
  *holder = row;
  if (row != NULL)
    row->n_references++;
  return old != row;
}

guint dio_outline_row_get_position (const DioOutlineRow *row) {
  const GPtrArray *siblings = row->parent->children;
  if (row->last_position >= siblings->len || siblings->pdata[row->last_position] != row)
    for (guint i = 0; i < siblings->len; i++)
      ((DioOutlineRow *) siblings->pdata[i])->last_position = i;
  return row->last_position;
}

guint dio_outline_row_count_before (const DioOutlineRow *row, guint child) {
  return child > 0 ? row->ends[child - 1] : 0;
}

guint dio_outline_row_count_below (const DioOutlineRow *row) {
  return row->children != NULL ? dio_outline_row_count_before (row, row->children->len) : 0;
}

guint dio_outline_row_get_list_position (const DioOutlineRow *row) {
  guint position = row->depth - 1;
  for (; row->parent != NULL; row = row->parent)
    position += dio_outline_row_count_before (row->parent, dio_outline_row_get_position (row));
  return position;
}

DioOutlineRow *dio_outline_row_get_below (const DioOutlineRow *row, guint position) {
  if (position >= dio_outline_row_count_below (row))
    return NULL;
  guint low = 0;
  for (guint high = row->children->len - 1; low < high;) {
    const guint middle = (low + high) / 2;
    if (row->ends[middle] <= position)
      low = middle + 1;
    else
      high = middle;
  }
  const guint within = position - dio_outline_row_count_before (row, low);
  DioOutlineRow *child = row->children->pdata[low];
  return within == 0 ? child : dio_outline_row_get_below (child, within - 1);
}

/* From child `first` on, and in all the rows above. A loss wraps around. */
static void shift_ends (DioOutlineRow *row, guint first, guint gain) {
  for (guint *end = row->ends + first, n = row->children->len - first; n > 0; n--)
    *end++ += gain;
  if (row->parent != NULL)
    shift_ends (row->parent, dio_outline_row_get_position (row), gain);
}

void dio_outline_row_splice (DioOutlineRow *row, guint first, guint n_old,
                             DioOutlineRow *const *rows, guint n_new) {
  if (row->children == NULL)
    row->children = g_ptr_array_new ();
  if (n_old == 0 && n_new == 0)
    return;
  GPtrArray *children = row->children;
  const guint n_after = children->len - first - n_old;
  const guint old_end = dio_outline_row_count_before (row, first + n_old);
  for (guint i = first; i < first + n_old; i++)
    drop_child (children->pdata[i]);
  if (n_new > n_old) {
    g_ptr_array_set_size (children, (int) (first + n_new + n_after));
    row->ends = g_renew (guint, row->ends, children->len);
  }
  memmove (children->pdata + first + n_new, children->pdata + first + n_old,
           n_after * sizeof *children->pdata);
  memmove (row->ends + first + n_new, row->ends + first + n_old, n_after * sizeof *row->ends);
  g_ptr_array_set_size (children, (int) (first + n_new + n_after));
  guint end = dio_outline_row_count_before (row, first);
  for (guint i = 0; i < n_new; i++) {
    rows[i]->parent = row;
    rows[i]->last_position = first + i;
    children->pdata[first + i] = rows[i];
    row->ends[first + i] = end += 1 + dio_outline_row_count_below (rows[i]);
  }
  shift_ends (row, first + n_new, end - old_end);
}

void dio_outline_row_abandon (DioOutlineRow *row, guint first, guint count) {
  g_ptr_array_remove_range (row->children, first, count);
}

void dio_outline_row_collapse (DioOutlineRow *row) {
  if (row->children != NULL)
    dio_outline_row_splice (row, 0, row->children->len, NULL, 0);
  drop_children (row);
}
