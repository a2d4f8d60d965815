/* The items of a row's menu that make it follow a parameter. */
#include "inspector/row.h"
#include "scene/parameter-internal.h"
#include "signals/follow-internal.h"

#include <glib/gi18n.h>

#define MAX_PARAMETERS 200

typedef struct {
  DioObject **parameter; /* The first subject makes a new one, and the others share it. */
  gboolean multiplies;
} Wish;

static gboolean follow (const DioEditable *editable, const char *path, gconstpointer data,
                        GError **error) {
  const Wish *wish = data;
  return dio_edit_follow_parameter (
      dio_session_get_document (editable->session),
      dio_scene_get_object (dio_session_get_scene (editable->session)), &editable->subject, path,
      wish->parameter, wish->multiplies, error);
}

void dio_row_follow (GtkWidget *widget, const char *action, GVariant *id) {
  const DioRow *row = DIO_ROW (widget);
  DioObject *parameter = dio_document_find (dio_session_get_document (row->sheet->session),
                                            g_variant_get_string (id, NULL));
  g_autofree char *label = g_strdup_printf (_ ("Bind %s to a Parameter"), row->name);
  dio_sheet_edit (row->sheet, label, row->path, follow,
                  &(Wish){ &parameter, g_str_equal (action, "row.multiply") });
}

static void add_submenu (const DioRow *row, GMenu *menu, const char *label, const char *action) {
  g_autoptr (GPtrArray) objects =
      dio_document_list_objects (dio_session_get_document (row->sheet->session));
  g_autoptr (GMenu) choices = g_menu_new ();
  dio_menu_add (choices, action, g_variant_new_string (""), "%s", _ ("New Parameter"));
  GMenu *existing = dio_menu_add_section (choices, NULL);
  DIO_POINTER_FOREACH (const DioObject, object, objects) {
    if (!dio_object_is_parameter (object) ||
        object == dio_sheet_get_subject (row->sheet, 0)->object ||
        g_menu_model_get_n_items (G_MENU_MODEL (existing)) == MAX_PARAMETERS)
      continue;
    g_auto (DioParameter) parameter = dio_parameter_read (NULL, object);
    g_autofree char *name = dio_hide_tags (parameter.name);
    if (parameter.length > 0)
      dio_menu_add (existing, action, g_variant_new_string (dio_object_get_id (object)), "%s",
                    name);
  }
  g_menu_append_submenu (menu, label, G_MENU_MODEL (choices));
}

void dio_row_add_parameter_items (DioRow *row, GMenu *menu) {
  const DioField *field = dio_row_get_field (row, 0);
  if (!dio_field_is_bindable (field) || !dio_row_can_author (row))
    return;
  GMenu *section = dio_menu_add_section (menu, NULL);
  add_submenu (row, section, _ ("Follow Parameter"), "row.follow");
  if (field->kind != DIO_KIND_BOOL)
    add_submenu (row, section, _ ("Multiply by Parameter"), "row.multiply");
}
