#include "commands/choice-list.h"

#include "commands/chooser.h"

struct _DioChoiceList {
  GObject parent_instance;
  GPtrArray *choices; /* May be NULL. */
};

static GType get_item_type (GListModel *model) {
  return DIO_TYPE_CHOICE;
}

static guint get_n_items (GListModel *model) {
  const GPtrArray *choices = DIO_CHOICE_LIST (model)->choices;
  return choices != NULL ? choices->len : 0;
}

static gpointer get_item (GListModel *model, guint position) {
  return position < get_n_items (model)
             ? g_object_ref (DIO_CHOICE_LIST (model)->choices->pdata[position])
             : NULL;
}

static void list_model_init (GListModelInterface *iface) {
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (DioChoiceList, dio_choice_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

/* In two reports: after one, a list view would look for its old rows among all the new ones. */
void dio_choice_list_set (DioChoiceList *self, GPtrArray *choices) {
  g_autoptr (GPtrArray) old = g_steal_pointer (&self->choices);
  if (old != NULL)
    g_list_model_items_changed (G_LIST_MODEL (self), 0, old->len, 0);
  self->choices = g_ptr_array_ref (choices);
  g_list_model_items_changed (G_LIST_MODEL (self), 0, 0, choices->len);
}

static void dio_choice_list_finalize (GObject *object) {
  g_clear_pointer (&DIO_CHOICE_LIST (object)->choices, g_ptr_array_unref);
  G_OBJECT_CLASS (dio_choice_list_parent_class)->finalize (object);
}

static void dio_choice_list_class_init (DioChoiceListClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_choice_list_finalize;
}

static void dio_choice_list_init (DioChoiceList *self) {
}
