/* The mark of a row that is keyed or bound, which is also the button that sets a key. */
#include "inspector/row.h"
#include "session/playhead.h"

#include <glib/gi18n.h>

static gboolean can_key (const DioRow *row) {
  const DioSheetSubject *subject = dio_sheet_get_subject (row->sheet, 0);
  return row->line != NULL && !row->kind->is_shelf && dio_row_can_author (row) &&
         dio_field_is_keyable (dio_row_get_field (row, 0)) &&
         !dio_object_has_score (subject->object) &&
         (DIO_HANDLE_IS_SET (subject->entity) ||
          dio_object_get_role (subject->object) == DIO_ROLE_RESOURCE);
}

static gboolean set_key (const DioEditable *editable, const char *path, gconstpointer data,
                         GError **error) {
  g_autoptr (DioValue) value = dio_editable_read (editable, path);
  return value == NULL || dio_editable_key (editable, path, value, error);
}

void dio_row_key (GtkWidget *widget, const char *action, GVariant *path) {
  DioRow *row = DIO_ROW (widget);
  const char *part = g_variant_get_string (path, NULL);
  if (!can_key (row))
    return;
  if (!dio_session_get_playhead (row->sheet->session)->is_open)
    gtk_widget_activate_action (widget, "win.panel", "s", "timeline");
  g_autofree char *label = g_strdup_printf (_ ("Set a Key for %s"), row->name);
  dio_sheet_edit (row->sheet, label, *part != '\0' ? part : row->path, set_key, NULL);
}

void dio_row_add_key_items (DioRow *row, GMenu *menu) {
  if (!can_key (row))
    return;
  GMenu *section = dio_menu_add_section (menu, NULL);
  dio_menu_add (section, "row.key", g_variant_new_string (""), "%s", _ ("Set Key"));
  const GPtrArray *axes = dio_row_get_field (row, 0)->children;
  for (guint i = 0; row->kind == &dio_vector_row && i < axes->len; i++) {
    const DioField *axis = axes->pdata[i];
    /* Translators: %s is an axis, such as X. */
    dio_menu_add (section, "row.key", g_variant_new_string (axis->path), _ ("Set Key for %s Only"),
                  axis->label);
  }
}

static void key_clicked (DioRow *row) {
  gtk_widget_activate_action (GTK_WIDGET (row), "row.key", "s", "");
}

void dio_row_update_key (DioRow *row) {
  if (row->line == NULL || row->kind->is_shelf ||
      !dio_field_is_keyable (dio_row_get_field (row, 0)))
    return;
  gboolean is_keyed = FALSE, is_bound = FALSE;
  DIO_ARRAY_FOREACH (const DioDriver, driver, row->sheet->drivers)
    if (dio_property_paths_overlap (driver->property, row->path))
      *(driver->has_keys ? &is_keyed : &is_bound) = TRUE;
  const gboolean shows = is_keyed || is_bound ||
                         (dio_session_get_playhead (row->sheet->session)->is_open && can_key (row));
  if (row->key == NULL && shows) {
    row->key = dio_icon_button_new ("dio-key-symbolic", _ ("Set a Key for %s"), row->name);
    gtk_widget_set_focusable (row->key, FALSE);
    g_signal_connect_swapped (row->key, "clicked", G_CALLBACK (key_clicked), row);
    dio_box_add (row->title, dio_widget_with_class (row->key, "key"));
  }
  if (row->key == NULL)
    return;
  const char *icon = is_keyed   ? "dio-key-symbolic"
                     : is_bound ? "dio-fader-symbolic"
                                : "dio-key-hollow-symbolic";
  gtk_widget_set_visible (row->key, shows);
  if (g_strcmp0 (gtk_button_get_icon_name (GTK_BUTTON (row->key)), icon) == 0 &&
      gtk_widget_has_css_class (row->key, "driven"))
    return;
  const char *state = is_keyed   ? _ ("It has keys. Click to set one at the playhead.")
                      : is_bound ? _ ("A binding or an oscillator drives it in Play.")
                                 : _ ("Set Key");
  gtk_button_set_icon_name (GTK_BUTTON (row->key), icon);
  dio_set_css_class (row->key, "driven", is_keyed || is_bound);
  dio_set_tooltip (row->key, state);
  dio_set_accessible_description (row->key, state);
}
