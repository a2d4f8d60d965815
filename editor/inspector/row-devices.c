/* What rows offer for devices: texts that a type suggests, and Learn. */
#include "inspector/row.h"
#include "inspector/unset.h"

#include <glib/gi18n.h>

#define MAX_SUGGESTIONS 200

/* A property path whose type suggests none itself. */
static gboolean names_property_to_set (const DioRow *row) {
  const DioProperty *property = dio_row_get_field (row, 0)->property;
  return property != NULL && (property->flags & DIO_PROPERTY_PATH) != 0 &&
         property->links != NULL && property->suggest == NULL;
}

static gboolean is_beside (const DioRow *row, const char *link_path) {
  const DioProperty *property = dio_row_get_field (row, 0)->property;
  const gsize length = strlen (row->path) - strlen (property->name);
  return strncmp (row->path, link_path, length) == 0 &&
         g_strv_contains (property->links, link_path + length);
}

static void list_settable (DioValue *paths, const DioObject *object, const DioField *field) {
  if (field->is_array || DIO_KIND_IS_LINK (field->kind))
    return;
  if (field->kind != DIO_KIND_STRUCT && field->kind != DIO_KIND_EMBEDDED) {
    g_autofree char *label = dio_object_label_property (object, field->path);
    dio_value_set_text (paths, field->path, label);
  }
  for (guint i = 0; field->kind != DIO_KIND_COLOR && i < field->children->len; i++)
    list_settable (paths, object, field->children->pdata[i]);
}

/* The properties of what is linked beside it. A `suggest` hook is not told which action is meant.
 */
static DioValue *suggest_settable (DioScene *scene, DioInstance owner, const DioRow *row) {
  DioValue *paths = dio_value_new_struct ();
  g_autoptr (GArray) links = dio_instance_list_links (scene, owner);
  DIO_ARRAY_FOREACH (const DioLink, link, links) {
    const DioObject *target = dio_instance_get_object (scene, link->instance);
    if (target == NULL || !dio_object_is_alive (target) || !is_beside (row, link->property))
      continue;
    g_autoptr (DioField) root = dio_field_new (target, NULL);
    for (guint j = 0; j < root->children->len; j++)
      list_settable (paths, target, root->children->pdata[j]);
  }
  return paths;
}

static void suggestion_taken (GSimpleAction *action, GVariant *text, DioRow *row) {
  const DioField *field = dio_row_get_field (row, 0);
  DioValue *value = dio_value_new_string (g_variant_get_string (text, NULL));
  if (field->is_array) {
    DioValue *items = dio_value_copy (field->value);
    dio_value_append (items, value);
    value = items;
  }
  dio_row_set (row, value);
}

static void show_suggestions (GtkWidget *button, DioRow *row) {
  const DioField *field = dio_row_get_field (row, 0);
  DioScene *scene = dio_session_get_scene (row->sheet->session);
  const DioInstance instance = dio_sheet_find_instance (row->sheet);
  g_autoptr (DioValue) offers = names_property_to_set (row)
                                    ? suggest_settable (scene, instance, row)
                                    : field->property->suggest (scene, instance);
  dio_row_add_choice_action (row, g_variant_new_string (dio_row_get_text (row)),
                             G_CALLBACK (suggestion_taken));
  g_autoptr (GMenu) menu = g_menu_new ();
  DIO_VALUE_FOREACH (offer, offers)
    if (g_menu_model_get_n_items (G_MENU_MODEL (menu)) < MAX_SUGGESTIONS)
      dio_menu_add (menu, "choice.take", g_variant_new_string (dio_value_get_key (offer)), "%s",
                    dio_value_get_string (offer));
  /* Without an action, it shows as insensitive. */
  if (dio_value_get_length (offers) == 0)
    g_menu_append (menu, _ ("Nothing Found"), "choice.none");
  dio_menu_show (menu, button);
}

void dio_row_add_suggestions (DioRow *row) {
  const DioField *field = dio_row_get_field (row, 0);
  if ((field->property == NULL || field->property->suggest == NULL) && !names_property_to_set (row))
    return;
  GtkWidget *button = dio_icon_button_new ("pan-down-symbolic", _ ("Choose %s"), row->name);
  g_signal_connect (dio_box_add (row->editor, button), "clicked", G_CALLBACK (show_suggestions),
                    row);
}

void dio_row_learn (GtkWidget *widget, const char *action, GVariant *path) {
  const DioSheet *sheet = DIO_ROW (widget)->sheet;
  g_autoptr (GPtrArray) places = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_place_free);
  g_autofree DioSubject *subjects = g_new (DioSubject, sheet->subjects->len);
  for (guint i = 0; i < sheet->subjects->len; i++) {
    DioPlace *place = dio_sheet_find_place (sheet, dio_sheet_get_subject (sheet, i));
    subjects[i] = (DioSubject){ dio_sheet_get_subject (sheet, i)->object, place, sheet->scope };
    if (place != NULL)
      g_ptr_array_add (places, place);
  }
  if (dio_path_is_unset (DIO_ROW (widget)->path))
    dio_row_learn_unset (DIO_ROW (widget), subjects, g_variant_get_string (path, NULL));
  else
    dio_session_begin_learning (sheet->session, subjects, sheet->subjects->len,
                                g_variant_get_string (path, NULL));
}

static gboolean can_listen (void) {
  guint n_types;
  const DioType *const *types = dio_types_list (&n_types);
  for (guint i = 0; i < n_types; i++)
    if (g_strcmp0 (types[i]->base, DIO_SIGNAL_SOURCE_TYPE_NAME) == 0)
      return TRUE;
  return FALSE;
}

/* A matrix is learned a number at a time. */
static void add_matrix_items (const DioRow *row, GMenu *menu) {
  const GPtrArray *columns = dio_row_get_field (row, 0)->children;
  g_autoptr (GMenu) numbers = g_menu_new ();
  for (guint i = 0; i < columns->len * columns->len; i++) {
    const DioField *column = g_ptr_array_index (columns, i % columns->len);
    const DioField *number = g_ptr_array_index (column->children, i / columns->len);
    dio_menu_add (numbers, "row.learn", g_variant_new_string (number->path),
                  _ ("%s Row %u Column %u"), row->name, i / columns->len, i % columns->len);
  }
  g_menu_append_submenu (menu, _ ("Learn OSC or MIDI"), G_MENU_MODEL (numbers));
}

void dio_row_add_learn_items (DioRow *row, GMenu *menu) {
  const DioField *field = dio_row_get_field (row, 0);
  if ((!dio_field_is_bindable (field) && row->kind != &dio_matrix_row) || !can_listen () ||
      !dio_row_can_author (row))
    return;
  GMenu *section = dio_menu_add_section (menu, NULL);
  if (row->kind == &dio_matrix_row) {
    add_matrix_items (row, section);
    return;
  }
  dio_menu_add (section, "row.learn", g_variant_new_string (row->path), "%s",
                _ ("Learn OSC or MIDI"));
  for (guint i = 0; row->kind == &dio_vector_row && i < field->children->len; i++) {
    const DioField *axis = g_ptr_array_index (field->children, i);
    /* Translators: %s is an axis, such as X. */
    dio_menu_add (section, "row.learn", g_variant_new_string (axis->path), _ ("Learn Only %s"),
                  axis->label);
  }
}
