/* An array of DioChoices as a GListModel. A GListStore takes a node for each of them. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define DIO_TYPE_CHOICE_LIST (dio_choice_list_get_type ())
G_DECLARE_FINAL_TYPE (DioChoiceList, dio_choice_list, DIO, CHOICE_LIST, GObject)

/* It keeps the array, which must not change afterwards. */
void dio_choice_list_set (DioChoiceList *self, GPtrArray *choices);

G_END_DECLS
