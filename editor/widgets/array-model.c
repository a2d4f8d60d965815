#include "widgets/array-model.h"

/* Each report costs a search, so after this many the rest is replaced as one stretch. */
#define MAX_SEPARATE_REPORTS 8
/* A list view looks for its old items among all that replace them, which makes each of those. */
#define MAX_REPLACED_AT_ONCE 256

struct _DioArrayItem {
  GObject parent_instance;
  gpointer element;
};

G_DEFINE_FINAL_TYPE (DioArrayItem, dio_array_item, G_TYPE_OBJECT)

static void dio_array_item_class_init (DioArrayItemClass *klass) {
}

static void dio_array_item_init (DioArrayItem *self) {
}

gpointer dio_array_item_get (DioArrayItem *self) {
  return self->element;
}

typedef struct {
  gpointer element;
  DioArrayItem *item; /* Referenced. NULL until it is asked for. */
} Slot;

struct _DioArrayModel {
  GObject parent_instance;
  GArray *slots;
  GPtrArray *owner; /* Of the elements. NULL at first. */
};

static Slot *get_slot (const DioArrayModel *self, guint position) {
  return &g_array_index (self->slots, Slot, position);
}

static void fill_slot (Slot *slot, gpointer element) {
  slot->element = element;
  if (slot->item != NULL)
    slot->item->element = element;
}

static void clear_slot (gpointer data) {
  Slot *slot = data;
  fill_slot (slot, NULL);
  g_clear_object (&slot->item);
}

static GType get_item_type (GListModel *model) {
  return DIO_TYPE_ARRAY_ITEM;
}

static guint get_n_items (GListModel *model) {
  return DIO_ARRAY_MODEL (model)->slots->len;
}

static gpointer get_item (GListModel *model, guint position) {
  if (position >= get_n_items (model))
    return NULL;
  Slot *slot = get_slot (DIO_ARRAY_MODEL (model), position);
  if (slot->item == NULL)
    slot->item = g_object_new (DIO_TYPE_ARRAY_ITEM, NULL);
  slot->item->element = slot->element;
  return g_object_ref (slot->item);
}

static void list_model_init (GListModelInterface *iface) {
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (DioArrayModel, dio_array_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

gpointer dio_array_model_get (DioArrayModel *self, guint position) {
  return position < self->slots->len ? get_slot (self, position)->element : NULL;
}

/* The new elements are those at the same position in the owner. */
static void splice (DioArrayModel *self, guint position, guint n_old, guint n_new) {
  if (n_old > 0 && n_new > MAX_REPLACED_AT_ONCE) {
    splice (self, position, n_old, 0);
    n_old = 0;
  }
  g_autofree Slot *slots = g_new0 (Slot, n_new);
  for (guint i = 0; i < n_new; i++)
    slots[i].element = self->owner->pdata[position + i];
  g_array_remove_range (self->slots, position, n_old);
  g_array_insert_vals (self->slots, position, slots, n_new);
  g_list_model_items_changed (G_LIST_MODEL (self), position, n_old, n_new);
}

/* Walks both arrays from the start. Where they differ, it sets their equal ends aside, and skips
 * in whichever of them reaches the other's next element sooner. */
void dio_array_model_set (DioArrayModel *self, GPtrArray *elements, GEqualFunc is_same) {
  g_autoptr (GPtrArray) old_owner = self->owner;
  self->owner = g_ptr_array_ref (elements);
  gpointer *const new = elements->pdata;
  guint at = 0, old_end = self->slots->len, new_end = elements->len;
  for (guint n_reports = 0;; n_reports++) {
    for (; at < MIN (old_end, new_end) && is_same (get_slot (self, at)->element, new[at]); at++)
      fill_slot (get_slot (self, at), new[at]);
    while (at < MIN (old_end, new_end) &&
           is_same (get_slot (self, old_end - 1)->element, new[new_end - 1]))
      fill_slot (get_slot (self, --old_end), new[--new_end]);
    guint n_old = old_end - at, n_new = new_end - at;
    if (n_old == 0 && n_new == 0)
      return;
    const guint reach =
        n_old > 0 && n_new > 0 && n_reports < MAX_SEPARATE_REPORTS ? MAX (n_old, n_new) : 0;
    for (guint skip = 1; skip < reach; skip++) {
      const gboolean went = skip < n_old && is_same (get_slot (self, at + skip)->element, new[at]);
      if (went || (skip < n_new && is_same (get_slot (self, at)->element, new[at + skip]))) {
        n_old = went ? skip : 0;
        n_new = went ? 0 : skip;
        break;
      }
    }
    splice (self, at, n_old, n_new);
    old_end += n_new - n_old;
    at += n_new;
  }
}

static void dio_array_model_finalize (GObject *object) {
  DioArrayModel *self = DIO_ARRAY_MODEL (object);
  g_array_unref (self->slots);
  g_clear_pointer (&self->owner, g_ptr_array_unref);
  G_OBJECT_CLASS (dio_array_model_parent_class)->finalize (object);
}

static void dio_array_model_class_init (DioArrayModelClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_array_model_finalize;
}

static void dio_array_model_init (DioArrayModel *self) {
  self->slots = g_array_new (FALSE, FALSE, sizeof (Slot));
  g_array_set_clear_func (self->slots, clear_slot);
}
