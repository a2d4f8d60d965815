/* Shelves: rows that hold some of the members of the row around them, and share its path. */
#include "inspector/row.h"

#include <glib/gi18n.h>

static void update_rest (DioRow *row, gpointer state) {
  GtkWidget **type_name = state;
  if (*type_name == NULL) {
    *type_name = dio_id_label_new (NULL, "type-name");
    gtk_box_prepend (GTK_BOX (row), *type_name);
  }
  gtk_label_set_text (GTK_LABEL (*type_name), dio_row_get_field (row, 0)->type_name);
}

const DioRowKind dio_advanced_row = { .form = DIO_ROW_FOLDING, .is_shelf = TRUE };
const DioRowKind dio_not_nap_row = { .form = DIO_ROW_FOLDING, .is_shelf = TRUE };
const DioRowKind dio_rest_row = {
  .form = DIO_ROW_BARE, .is_shelf = TRUE, .state_size = sizeof (GtkWidget *), .update = update_rest
};

static gboolean has_flag (const DioField *member, DioPropertyFlags flag) {
  return member->property != NULL && (member->property->flags & flag) != 0;
}

static gboolean is_rare (const DioRow *row, const DioField *member) {
  /* Without a title above it, nothing would tell where an unknown member belongs. */
  if (member->property == NULL)
    return dio_row_is_untitled (row);
  /* Uniforms that somebody has added are there to be changed. */
  const gboolean holds_objects =
      member->is_array && member->kind == DIO_KIND_EMBEDDED && member->children->len > 0;
  return has_flag (member, DIO_PROPERTY_ADVANCED) && !holds_objects;
}

const DioRowKind *dio_row_choose_shelf (const DioRow *row, const DioField *member) {
  if (row->kind == &dio_array_row || row->kind == &dio_color_row ||
      row->kind == &dio_advanced_row || row->kind == &dio_not_nap_row)
    return NULL;
  if (row->kind == &dio_named_row) {
    const DioField *main = dio_field_find_main (dio_row_get_field (row, 0));
    /* A row for the name would look like one more item of the list. */
    return member == main ? NULL : main->is_array ? &dio_advanced_row : &dio_rest_row;
  }
  if (dio_row_is_declared_list (row, member))
    return &dio_declared_row;
  if (is_rare (row, member))
    return &dio_advanced_row;
  return row->sheet->is_for_nap && has_flag (member, DIO_PROPERTY_NOT_NAP) ? &dio_not_nap_row
                                                                           : NULL;
}

gboolean dio_row_holds (const DioRow *row, const DioField *member) {
  return !row->kind->is_shelf || (dio_row_choose_shelf (row->outer, member) == row->kind &&
                                  dio_row_holds (row->outer, member));
}

char *dio_row_name_shelf (const DioRow *row) {
  if (row->kind == &dio_declared_row)
    return g_strdup (_ ("Shader Values"));
  const DioRow *owner = row->outer;
  while (owner->kind->is_shelf)
    owner = owner->outer;
  const gboolean is_vague = dio_row_is_untitled (owner) || owner->kind == &dio_named_row;
  if (row->kind == &dio_not_nap_row) {
    /* Translators: holds the parts of the property %s that NAP does not read. */
    return is_vague ? g_strdup_printf (_ ("%s, Ignored by NAP"), owner->name)
                    : g_strdup (_ ("Ignored by NAP"));
  }
  /* Translators: holds the seldom used parts of the property %s. */
  return is_vague ? g_strdup_printf (_ ("%s, Advanced"), owner->name) : g_strdup (_ ("Advanced"));
}
