#include "overrides/overrides-panel.h"

#include "icons.h"
#include "number-text.h"
#include "overrides/retarget.h"
#include "widgets.h"

#include <glib/gi18n.h>

struct _DioOverridesPanel {
  DioListPanel parent_instance;
  GtkEditable *search;
  GPtrArray *overrides;
  GPtrArray *rows;    /* Those of `overrides` that match the search. */
  GHashTable *fields; /* The DioField of each component met so far, for its labels. */
};

G_DEFINE_FINAL_TYPE (DioOverridesPanel, dio_overrides_panel, DIO_TYPE_LIST_PANEL)

typedef struct {
  GtkWidget *icon, *target, *property, *value, *retarget, *remove;
} Row;

static const DioOverride *get_override (gpointer self, guint position) {
  const GPtrArray *rows = DIO_OVERRIDES_PANEL (self)->rows;
  return position < rows->len ? g_ptr_array_index (rows, position) : NULL;
}

/* The instance's path, from the scene ("/Bicycle/…") or from the template that holds it. */
static char *describe_target (const DioOverride *override) {
  if (override->component == NULL)
    return g_strdup (override->target);
  const DioObject *root = dio_place_get_root (override->place);
  g_autofree char *path = dio_place_to_string (override->place);
  return g_strconcat (dio_object_get_role (root) == DIO_ROLE_SCENE ? "" : dio_object_get_id (root),
                      dio_place_get_depth (override->place) > 0 ? path : "", "/",
                      dio_object_get_id (override->component), NULL);
}

/* Without the punctuation of JSON: a vector is "1, 0, 2". */
static void append_value (GString *text, const DioValue *value) {
  switch (value != NULL ? dio_value_get_kind (value) : DIO_VALUE_NULL) {
  case DIO_VALUE_NULL:
    break;
  case DIO_VALUE_BOOL:
    g_string_append (text, dio_value_get_bool (value) ? _ ("On") : _ ("Off"));
    break;
  case DIO_VALUE_NUMBER: {
    g_autofree char *number = dio_number_format_short (value, 6);
    g_string_append (text, number);
    break;
  }
  case DIO_VALUE_STRING:
    g_string_append (text, dio_value_get_string (value));
    break;
  case DIO_VALUE_ARRAY:
  case DIO_VALUE_STRUCT:
    DIO_VALUE_FOREACH (item, value) {
      if (item != dio_value_get_first (value))
        g_string_append (text, ", ");
      append_value (text, item);
    }
    break;
  }
}

static char *describe_value (const DioOverride *override) {
  GString *text = g_string_new (NULL);
  append_value (text, override->value);
  return g_string_free (text, FALSE);
}

/* As the inspector names it, such as "Position X". An orphan has only its path. */
static char *describe_property (const DioOverride *override, GHashTable *fields) {
  if (override->component == NULL)
    return g_strdup (override->property);
  DioField *root = g_hash_table_lookup (fields, override->component);
  if (root == NULL) {
    root = dio_field_new (override->component, NULL);
    g_hash_table_insert (fields, override->component, root);
  }
  const DioField *field = dio_field_find (root, override->property);
  if (field == NULL)
    return g_strdup (override->property);
  g_autofree char *outer_path = g_strdup (override->property);
  for (char *slash; (slash = strrchr (outer_path, '/')) != NULL;) {
    *slash = '\0';
    const DioField *outer = dio_field_find (root, outer_path);
    if (outer != NULL && (outer->is_array || outer->kind != DIO_KIND_STRUCT))
      return g_strconcat (outer->label, " ", field->label, NULL);
  }
  return g_strdup (field->label);
}

static gboolean matches (DioOverridesPanel *self, const DioOverride *override, GStrv words) {
  if (*words == NULL)
    return TRUE;
  g_autofree char *target = describe_target (override);
  g_autofree char *property = describe_property (override, self->fields);
  g_autofree char *value = describe_value (override);
  g_autofree char *all = g_strjoin (" ", target, property, override->property, value, NULL);
  g_autofree char *folded = g_utf8_casefold (all, -1);
  for (char **word = words; *word != NULL; word++)
    if (strstr (folded, *word) == NULL)
      return FALSE;
  return TRUE;
}

static void add_rows (DioOverridesPanel *self, GStrv words, gboolean orphans) {
  for (guint i = 0; i < self->overrides->len; i++) {
    DioOverride *override = g_ptr_array_index (self->overrides, i);
    if ((override->component == NULL) == orphans && matches (self, override, words))
      g_ptr_array_add (self->rows, override);
  }
}

static guint reload (DioListPanel *panel) {
  DioOverridesPanel *self = DIO_OVERRIDES_PANEL (panel);
  g_ptr_array_set_size (self->rows, 0);
  g_hash_table_remove_all (self->fields);
  g_clear_pointer (&self->overrides, g_ptr_array_unref);
  self->overrides =
      dio_document_list_overrides (dio_session_get_document (dio_list_panel_get_session (panel)));
  g_autofree char *query = g_utf8_casefold (gtk_editable_get_text (self->search), -1);
  g_auto (GStrv) words = g_strsplit (query, " ", -1);
  add_rows (self, words, TRUE);
  add_rows (self, words, FALSE);
  dio_list_panel_set_placeholder (
      panel, self->overrides->len > 0
                 ? _ ("No override matches the search")
                 : _ ("No overrides. Change one of several instances of a template to make one."));
  return self->rows->len;
}

static GtkWidget *add_column (GtkBox *box, PangoEllipsizeMode ellipsize) {
  GtkWidget *label = dio_label_new (ellipsize, NULL);
  g_object_set (label, "max-width-chars", 1, "hexpand", TRUE, NULL);
  gtk_box_append (box, label);
  return label;
}

static gpointer build_row (DioListPanel *panel, GtkBox *box) {
  Row *row = g_new (Row, 1);
  row->icon = gtk_image_new ();
  gtk_box_append (box, row->icon);
  /* Halves and quarters, which line up from row to row. */
  GtkBox *columns = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 9, NULL);
  GtkBox *right = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 9, NULL);
  row->target = add_column (columns, PANGO_ELLIPSIZE_START);
  row->property = add_column (right, PANGO_ELLIPSIZE_START);
  row->value = add_column (right, PANGO_ELLIPSIZE_END);
  gtk_widget_add_css_class (row->value, "dim-label");
  gtk_widget_set_direction (row->value, GTK_TEXT_DIR_LTR);
  gtk_box_append (columns, GTK_WIDGET (right));
  gtk_box_append (box, GTK_WIDGET (columns));
  row->retarget = dio_flat_button_new ("dio-eyedropper-symbolic", _ ("Retarget Override"));
  row->remove = dio_flat_button_new ("user-trash-symbolic", _ ("Remove Override"));
  gtk_box_append (box, row->retarget);
  gtk_box_append (box, row->remove);
  return row;
}

static void show_text (GtkWidget *label, const char *text) {
  gtk_label_set_text (GTK_LABEL (label), text);
  gtk_widget_set_tooltip_text (label, text);
}

static char *fill_row (DioListPanel *panel, gpointer widgets, guint position) {
  const Row *row = widgets;
  const DioOverride *override = get_override (panel, position);
  const gboolean orphan = override->component == NULL;
  g_autofree char *path = describe_target (override);
  /* Translators: an override whose target is gone; %s is the path that led there. */
  g_autofree char *target = orphan ? g_strdup_printf (_ ("%s (orphan)"), path) : g_strdup (path);
  g_autofree char *property = describe_property (override, DIO_OVERRIDES_PANEL (panel)->fields);
  g_autofree char *value = describe_value (override);
  gtk_image_set_from_icon_name (GTK_IMAGE (row->icon),
                                orphan ? "dio-link-broken-symbolic"
                                       : dio_icon_for_object (override->component));
  dio_set_css_class (row->icon, "warning", orphan);
  dio_set_css_class (row->target, "warning", orphan);
  show_text (row->target, target);
  show_text (row->property, property);
  show_text (row->value, value);
  /* It keeps its room, so that the columns stay in line. */
  gtk_widget_set_child_visible (row->retarget, orphan);
  dio_list_panel_aim (row->retarget, "overrides.retarget", position);
  dio_list_panel_aim (row->remove, "overrides.remove", position);
  return g_strjoin (", ", target, property, value, NULL);
}

/* An override in a template shows only on instances, so this finds one: the first in the scene. */
static DioPlace *find_instance (const DioScene *scene, const DioPlace *place) {
  g_autoptr (GArray) roots = dio_scene_list_entities (scene, dio_place_get_root (place));
  guint first = 0;
  while (first < roots->len &&
         dio_entity_is_spawned (scene, g_array_index (roots, DioEntity, first)))
    first++;
  if (first == roots->len)
    return dio_place_copy (place);
  DioEntity entity = g_array_index (roots, DioEntity, first);
  for (guint depth = 1; depth <= dio_place_get_depth (place); depth++) {
    g_autoptr (DioPlace) step = dio_place_new_ancestor (place, depth);
    entity = dio_entity_get_child (scene, entity, dio_place_get_position (step));
  }
  return dio_entity_get_place (scene, entity);
}

static void activate_row (DioListPanel *panel, guint position) {
  DioSession *session = dio_list_panel_get_session (panel);
  const DioOverride *override = get_override (panel, position);
  if (override->component == NULL) {
    dio_session_say (session, _ ("The target of this override is gone. Retarget or remove it."));
    return;
  }
  g_autoptr (DioPlace) place =
      dio_object_get_role (dio_place_get_root (override->place)) == DIO_ROLE_SCENE
          ? dio_place_copy (override->place)
          : find_instance (dio_session_get_scene (session), override->place);
  dio_session_reveal (session, override->component, place, override->property);
}

static void on_remove (GtkWidget *widget, const char *action, GVariant *parameter) {
  const DioOverride *override = get_override (widget, g_variant_get_uint32 (parameter));
  if (override == NULL)
    return;
  g_autoptr (GError) error = NULL;
  dio_edit_remove_override (override->value_object, &error);
  dio_session_report (dio_list_panel_get_session (DIO_LIST_PANEL (widget)), error);
}

static void on_retarget (GtkWidget *widget, const char *action, GVariant *parameter) {
  const DioOverride *override = get_override (widget, g_variant_get_uint32 (parameter));
  if (override != NULL)
    dio_retarget_begin (dio_list_panel_get_session (DIO_LIST_PANEL (widget)), override);
}

static void dio_overrides_panel_finalize (GObject *object) {
  DioOverridesPanel *self = DIO_OVERRIDES_PANEL (object);
  g_ptr_array_unref (self->rows);
  g_hash_table_unref (self->fields);
  g_clear_pointer (&self->overrides, g_ptr_array_unref);
  G_OBJECT_CLASS (dio_overrides_panel_parent_class)->finalize (object);
}

static void dio_overrides_panel_class_init (DioOverridesPanelClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = dio_overrides_panel_finalize;
  gtk_widget_class_install_action (widget_class, "overrides.remove", "u", on_remove);
  gtk_widget_class_install_action (widget_class, "overrides.retarget", "u", on_retarget);
  DioListPanelClass *panel_class = DIO_LIST_PANEL_CLASS (klass);
  panel_class->signal = "history-changed";
  panel_class->reload = reload;
  panel_class->build_row = build_row;
  panel_class->fill_row = fill_row;
  panel_class->activate_row = activate_row;
}

static void dio_overrides_panel_init (DioOverridesPanel *self) {
  self->rows = g_ptr_array_new ();
  self->fields = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) dio_field_free);
  dio_set_accessible_name (GTK_WIDGET (self), _ ("List of Overrides"));
  self->search =
      g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Search overrides"), NULL);
  dio_set_accessible_name (GTK_WIDGET (self->search), _ ("Search Overrides"));
  g_signal_connect_object (self->search, "search-changed", G_CALLBACK (dio_list_panel_invalidate),
                           self, G_CONNECT_SWAPPED);
  gtk_box_append (dio_list_panel_get_tools (DIO_LIST_PANEL (self)), GTK_WIDGET (self->search));
}
