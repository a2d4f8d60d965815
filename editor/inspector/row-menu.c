/* The actions of a row, and its menu. */
#include "document/document-internal.h"
#include "inspector/row.h"
#include "inspector/type-note.h"
#include "inspector/unset.h"

#include <glib/gi18n.h>

static gboolean pin (const DioEditable *editable, const char *path, gconstpointer data,
                     GError **error) {
  DioEditable instance = *editable;
  instance.subject.scope = DIO_SCOPE_INSTANCE;
  g_autoptr (DioValue) value = dio_editable_read (&instance, path);
  return value == NULL || dio_editable_set (&instance, path, value, error);
}

static void pin_activated (GtkWidget *widget, const char *action, GVariant *parameter) {
  dio_row_edit (DIO_ROW (widget), pin, NULL);
}

static void reset_activated (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioValue *value = dio_field_new_default (dio_row_get_field (DIO_ROW (widget), 0));
  if (value != NULL)
    dio_row_set (DIO_ROW (widget), value);
}

static void move_activated (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioRow *row = DIO_ROW (widget);
  /* The keys also work from a row inside the item. */
  while (row != NULL && !row->is_item)
    row = row->outer;
  if (row == NULL)
    return;
  const gint64 last = dio_row_get_field (row->outer, 0)->children->len - 1;
  const gint64 to = (gint64) row->position + g_variant_get_int32 (parameter);
  dio_row_move_item (row, (guint) CLAMP (to, 0, last));
}

static void insert_activated (GtkWidget *widget, const char *action, GVariant *parameter) {
  const DioRow *item = dio_row_get_item (DIO_ROW (widget));
  dio_row_insert_item (item->outer, item->position);
}

static void remove_activated (GtkWidget *widget, const char *action, GVariant *parameter) {
  dio_row_remove_item (dio_row_get_item (DIO_ROW (widget)));
}

static void menu_activated (GtkWidget *widget, const char *action, GVariant *parameter) {
  if (DIO_ROW (widget)->title != NULL)
    dio_row_show_menu (DIO_ROW (widget), DIO_ROW (widget)->title);
}

static void treat_activated (GtkWidget *widget, const char *action, GVariant *type_name) {
  dio_treatment_choose (DIO_ROW (widget)->sheet->session, widget,
                        g_variant_get_string (type_name, NULL), DIO_ROLE_RESOURCE);
}

static void untreat_activated (GtkWidget *widget, const char *action, GVariant *type_name) {
  dio_treatment_stop (DIO_ROW (widget)->sheet->session, g_variant_get_string (type_name, NULL));
}

void dio_row_install_actions (GtkWidgetClass *widget_class) {
  static const struct {
    const char *name, *parameter;
    GtkWidgetActionActivateFunc activate;
  } actions[] = {
    { "row.revert", "s", dio_row_revert },
    { "row.revert-shared", "s", dio_row_revert },
    { "row.apply", "(su)", dio_row_apply_override },
    { "row.pin", NULL, pin_activated },
    { "row.reset", NULL, reset_activated },
    { "row.move", "i", move_activated },
    { "row.insert", NULL, insert_activated },
    { "row.remove", NULL, remove_activated },
    { "row.menu", NULL, menu_activated },
    { "row.learn", "s", dio_row_learn },
    { "row.follow", "s", dio_row_follow },
    { "row.multiply", "s", dio_row_follow },
    { "row.key", "s", dio_row_key },
    { "row.answer", "i", dio_row_take_answer },
    { "row.treat", "s", treat_activated },
    { "row.untreat", "s", untreat_activated },
    { "row.move-file", NULL, dio_row_move_file },
  };
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i].name, actions[i].parameter,
                                     actions[i].activate);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, GDK_ALT_MASK, "row.move", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Down, GDK_ALT_MASK, "row.move", "i",
                                       1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_k, GDK_ALT_MASK, "row.key", "s", "");
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, GDK_ALT_MASK, "row.menu",
                                       NULL);
}

static gboolean is_number (DioKind kind) {
  return kind == DIO_KIND_INT || kind == DIO_KIND_FLOAT;
}

gboolean dio_row_is_correctable (const DioRow *row) {
  const DioField *field = dio_row_get_field (row, 0);
  if (!dio_row_can_author (row) || row->kind->is_shelf || row->is_item ||
      !(field->inferred || field->corrected))
    return FALSE;
  return field->corrected || is_number (field->kind) || field->kind == DIO_KIND_STRING ||
         DIO_KIND_IS_LINK (field->kind);
}

void dio_row_add_choice_action (DioRow *row, GVariant *current, GCallback activated) {
  g_autoptr (GSimpleAction) action =
      g_simple_action_new_stateful ("take", g_variant_get_type (current), current);
  g_signal_connect_object (action, "activate", activated, row, 0);
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (action));
  gtk_widget_insert_action_group (GTK_WIDGET (row), "choice", G_ACTION_GROUP (group));
}

static void correct_activated (GSimpleAction *action, GVariant *parameter, DioRow *row) {
  g_autoptr (GError) error = NULL;
  dio_object_correct_kind (dio_sheet_get_subject (row->sheet, 0)->object, row->path,
                           g_variant_get_int32 (parameter), &error);
  dio_session_report (row->sheet->session, error);
}

static void add_kind_items (DioRow *row, GMenu *menu) {
  const DioField *field = dio_row_get_field (row, 0);
  dio_row_add_choice_action (row, g_variant_new_int32 (field->kind),
                             G_CALLBACK (correct_activated));
  GMenu *section = dio_menu_add_section (menu, field->corrected ? _ ("Kind, as Corrected")
                                                                : _ ("Kind, as Inferred"));
  if (is_number (field->kind)) {
    dio_menu_add_number (section, "choice.take", DIO_KIND_INT, _ ("Whole Number"));
    dio_menu_add_number (section, "choice.take", DIO_KIND_FLOAT, _ ("Decimal Number"));
  } else if (field->kind == DIO_KIND_STRING || DIO_KIND_IS_LINK (field->kind)) {
    dio_menu_add_number (section, "choice.take", DIO_KIND_STRING, _ ("Plain Text"));
    dio_menu_add_number (section, "choice.take", DIO_KIND_RESOURCE, _ ("Link to a Resource"));
    dio_menu_add_number (section, "choice.take", DIO_KIND_COMPONENT, _ ("Link to a Component"));
    dio_menu_add_number (section, "choice.take", DIO_KIND_ENTITY, _ ("Link to an Entity"));
  }
  if (field->corrected)
    dio_menu_add_number (section, "choice.take", DIO_KIND_ANY, _ ("Infer Again"));
}

static void add_item_items (DioRow *row, GMenu *menu) {
  GMenu *section = dio_menu_add_section (menu, NULL);
  if (row->position > 0) {
    dio_menu_add_number (section, "row.move", G_MININT32, _ ("Move to Top"));
    dio_menu_add_number (section, "row.move", -1, _ ("Move Up"));
  }
  if (row->position + 1 < dio_row_get_field (row->outer, 0)->children->len) {
    dio_menu_add_number (section, "row.move", 1, _ ("Move Down"));
    dio_menu_add_number (section, "row.move", G_MAXINT32, _ ("Move to Bottom"));
  }
  section = dio_menu_add_section (menu, NULL);
  g_menu_append (section, _ ("Insert Above"), "row.insert");
  g_menu_append (section, _ ("Remove"), "row.remove");
}

static void add_treatment_items (const DioRow *row, GMenu *menu) {
  const char *name = dio_row_get_field (row, 0)->type_name;
  if (name == NULL || *name == '\0' || !dio_row_can_author (row))
    return;
  const DioType *type = dio_row_get_embedded_type (row);
  if (type == NULL)
    dio_menu_add (dio_menu_add_section (menu, NULL), "row.treat", g_variant_new_string (name), "%s",
                  _ ("Treat As…"));
  else if (dio_type_get_treatment (type) != NULL)
    dio_menu_add (dio_menu_add_section (menu, NULL), "row.untreat", g_variant_new_string (name),
                  _ ("Stop Treating as %s"), dio_type_get_treatment (type));
}

static void add_items (DioRow *row, GMenu *menu) {
  const DioField *field = dio_row_get_field (row, 0);
  if (dio_row_get_item (row) != NULL)
    add_item_items (dio_row_get_item (row), menu);
  dio_row_add_override_items (row, menu);

  g_autoptr (GMenu) values = g_menu_new ();
  if (!field->overridden && dio_row_can_author (row) && row->sheet->scope != DIO_SCOPE_TEMPLATE &&
      DIO_HANDLE_IS_SET (dio_sheet_get_subject (row->sheet, 0)->entity))
    g_menu_append (values, _ ("Override With This Value"), "row.pin");
  g_autoptr (DioValue) initial =
      row->kind != &dio_struct_row ? dio_field_new_default (field) : NULL;
  if (initial != NULL)
    g_menu_append (values, _ ("Reset to Default"), "row.reset");
  if (g_menu_model_get_n_items (G_MENU_MODEL (values)) > 0)
    g_menu_append_section (menu, NULL, G_MENU_MODEL (values));

  dio_row_add_file_items (row, menu);
  dio_row_add_key_items (row, menu);
  dio_row_add_parameter_items (row, menu);
  dio_row_add_learn_items (row, menu);
  add_treatment_items (row->stands_in ? row->outer : row, menu);
  if (dio_row_is_correctable (row))
    add_kind_items (row, menu);
}

void dio_row_show_menu (DioRow *row, GtkWidget *anchor) {
  if (row->kind->is_shelf)
    return;
  g_autoptr (GMenu) menu = g_menu_new ();
  if (!dio_path_is_unset (row->path))
    add_items (row, menu);
  else if (dio_row_can_get_value (row))
    dio_row_add_learn_items (row, menu);
  if (g_menu_model_get_n_items (G_MENU_MODEL (menu)) > 0)
    dio_menu_show (menu, anchor);
}
