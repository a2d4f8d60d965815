/* An item that is little more than a name and a value, as a uniform, a sampler or a constant is.
 * It has no line of its own: the row of its main member stands in for it, under its name. */
#include "inspector/row.h"

#define NAME_MEMBER "Name"

static const char *get_key (const DioField *member) {
  return strrchr (member->path, '/') + 1;
}

static gboolean is_any (const DioField *member) {
  return TRUE;
}

static gboolean is_value (const DioField *member) {
  return g_strv_contains (DIO_NAMES ("Value", "Values"), get_key (member));
}

static gboolean is_usual (const DioField *member) {
  return member->property != NULL && (member->property->flags & DIO_PROPERTY_ADVANCED) == 0;
}

/* A sampler's texture, even where its many settings are not known to be rare. */
static gboolean is_texture (const DioField *member) {
  return DIO_KIND_IS_LINK (member->kind) && g_str_has_prefix (get_key (member), "Texture");
}

const char *dio_field_get_item_name (const DioField *item) {
  return dio_value_find_text (item->value, NAME_MEMBER);
}

/* The one member beside the name that passes `test`, or NULL. */
static const DioField *find_only (const DioField *item, gboolean (*test) (const DioField *)) {
  const DioField *found = NULL;
  DIO_POINTER_FOREACH (const DioField, member, item->children) {
    if (g_str_equal (get_key (member), NAME_MEMBER) || !test (member))
      continue;
    if (found != NULL)
      return NULL;
    found = member;
  }
  return found;
}

const DioField *dio_field_find_main (const DioField *item) {
  static gboolean (*const tests[]) (const DioField *) = { is_any, is_value, is_usual, is_texture };
  if (item->type_name == NULL || dio_field_get_item_name (item) == NULL)
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (tests); i++) {
    const DioField *member = find_only (item, tests[i]);
    /* The line of an embedded object or a struct shows no value. */
    if (member != NULL && (member->is_array || dio_field_is_matrix (member) ||
                           (member->kind != DIO_KIND_EMBEDDED && member->kind != DIO_KIND_STRUCT)))
      return member;
  }
  return NULL;
}

gboolean dio_fields_share_name (const GPtrArray *items) {
  const DioField *first = g_ptr_array_index (items, 0), *main = dio_field_find_main (first);
  for (guint i = 1; i < items->len; i++) {
    const DioField *other = g_ptr_array_index (items, i);
    const DioField *own = dio_field_find (other, main->path);
    if (g_strcmp0 (other->type_name, first->type_name) != 0 || own == NULL ||
        own->kind != main->kind || own->is_array != main->is_array ||
        g_strcmp0 (dio_field_get_item_name (other), dio_field_get_item_name (first)) != 0)
      return FALSE;
  }
  return TRUE;
}

DioRow *dio_row_get_stand_in (const DioRow *row) {
  return row->kind == &dio_named_row && row->inner != NULL
             ? DIO_ROW (gtk_widget_get_first_child (row->inner))
             : NULL;
}

DioRow *dio_row_get_item (DioRow *row) {
  row = row->stands_in ? row->outer : row;
  return row->is_item ? row : NULL;
}

const DioRowKind dio_named_row = { .form = DIO_ROW_BARE };
