#include "overrides/overrides-panel.h"

#include "edits/levels-internal.h"
#include "overrides/applying.h"
#include "overrides/sieve.h"
#include "overrides/wording.h"
#include "widgets/icons.h"
#include "widgets/template.h"

#include <glib/gi18n.h>

struct _DioOverridesPanel {
  DioListPanel parent_instance;
  GtkEditable *search;
  GtkToggleButton *placements;
  GtkWidget *apply_all, *remove_all;
  DioSieve *sieve;
  GHashTable *fields;
  guint n_listed; /* Of what the present search has found. */
};

G_DEFINE_FINAL_TYPE (DioOverridesPanel, dio_overrides_panel, DIO_TYPE_LIST_PANEL)

DIO_DEFINE_BOX (DioOverridesRow, dio_overrides_row, "overrides/overrides-row.ui", *icon, *target,
                *property, *value, *retarget, *apply, *remove)

/* The caller owns it. NULL for one that has gone since a search found it. */
static DioOverride *get_override (gpointer self, guint position) {
  DioObject *found = dio_list_panel_get_row (self, position);
  return found != NULL ? dio_override_new (found) : NULL;
}

static GPtrArray *reload (DioListPanel *panel, DioSession *session) {
  DioOverridesPanel *self = DIO_OVERRIDES_PANEL (panel);
  const gboolean goes_on = dio_sieve_advance (self->sieve);
  if (goes_on)
    dio_list_panel_continue (panel);
  dio_list_panel_set_placeholder (
      panel, goes_on ? _ ("Searching…")
             : dio_sieve_count_all (self->sieve) > 0
                 ? _ ("No override matches the search")
                 : _ ("No overrides. Change one of several instances of a template to make one."));
  /* Listing them all after each step of a long search would take longer than the search. */
  GPtrArray *found = (GPtrArray *) dio_sieve_get_found (self->sieve);
  const gboolean has_all = !goes_on && found->len > 0;
  gtk_widget_set_sensitive (self->remove_all, has_all);
  gtk_widget_set_sensitive (self->apply_all, has_all);
  if (goes_on && found->len < 2 * self->n_listed)
    return NULL;
  self->n_listed = found->len;
  return g_ptr_array_copy (found, (GCopyFunc) (GCallback) dio_object_ref, NULL);
}

static void on_edited (DioOverridesPanel *self) {
  g_hash_table_remove_all (self->fields);
  dio_sieve_follow_edit (self->sieve);
}

static void on_search_changed (DioOverridesPanel *self) {
  self->n_listed = 0;
  dio_sieve_set_search (self->sieve, gtk_editable_get_text (self->search),
                        gtk_toggle_button_get_active (self->placements));
  dio_list_panel_refilter (DIO_LIST_PANEL (self));
}

static void show_text (GtkWidget *label, const char *text) {
  dio_label_show_id (label, text);
  dio_set_tooltip (label, text);
}

static char *fill_view (DioListPanel *panel, gpointer view, gconstpointer data, guint position) {
  const DioOverridesRow *row = view;
  g_autoptr (DioOverride) override = get_override (panel, position);
  gtk_widget_set_opacity (view, override != NULL ? 1 : 0);
  if (override == NULL)
    return g_strdup ("");
  const gboolean orphan = override->component == NULL;
  g_autofree char *path = dio_override_describe_target (override);
  /* Translators: an override whose target is gone; %s is the path that led there. */
  g_autofree char *target = orphan ? g_strdup_printf (_ ("%s (orphan)"), path) : g_strdup (path);
  g_autofree char *property =
      dio_override_describe_property (override, DIO_OVERRIDES_PANEL (panel)->fields);
  g_autofree char *value = dio_override_describe_value (override);
  gtk_image_set_from_icon_name (GTK_IMAGE (row->icon),
                                orphan ? "dio-link-broken-symbolic"
                                       : dio_icon_for_object (override->component));
  dio_set_css_class (row->icon, "warning", orphan);
  dio_set_css_class (row->target, "warning", orphan);
  show_text (row->target, target);
  show_text (row->property, property);
  show_text (row->value, value);
  gtk_widget_set_direction (row->value, GTK_TEXT_DIR_LTR);
  dio_name_control (row->retarget, _ ("Retarget Override"));
  dio_name_control (row->remove, _ ("Remove Override"));
  dio_name_control (row->apply, _ ("Apply Override…"));
  gtk_widget_set_visible (row->retarget, orphan);
  gtk_widget_set_visible (row->apply, !orphan);
  dio_list_panel_aim (row->apply, "overrides.apply", position);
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

static void activate_row (DioListPanel *panel, DioSession *session, guint position) {
  g_autoptr (DioOverride) override = get_override (panel, position);
  if (override == NULL)
    return;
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
  g_autoptr (DioOverride) override = get_override (widget, g_variant_get_uint32 (parameter));
  if (override == NULL)
    return;
  g_autoptr (GError) error = NULL;
  dio_edit_remove_override (override->value_object, &error);
  dio_session_report (dio_list_panel_get_session (widget), error);
}

static void on_apply (GtkWidget *widget, const char *action, GVariant *parameter) {
  g_autoptr (GPtrArray) values = g_ptr_array_new ();
  DioObject *value = dio_list_panel_get_row (widget, g_variant_get_uint32 (parameter));
  if (value == NULL)
    return;
  g_ptr_array_add (values, value);
  dio_overrides_apply (dio_list_panel_get_session (widget), widget, values);
}

static void on_apply_all (GtkWidget *widget) {
  dio_overrides_apply (dio_list_panel_get_session (widget), widget,
                       dio_sieve_get_found (DIO_OVERRIDES_PANEL (widget)->sieve));
}

static void on_remove_all (GtkWidget *widget) {
  g_autoptr (GError) error = NULL;
  dio_edit_remove_overrides (dio_sieve_get_found (DIO_OVERRIDES_PANEL (widget)->sieve), &error);
  dio_session_report (dio_list_panel_get_session (widget), error);
}

typedef struct {
  DioObject *value_object;
  char *property;
} Orphan;

static gboolean has_property (const DioObject *component, const char *property) {
  g_autoptr (DioValue) value = dio_object_read_effective (component, NULL);
  return dio_value_lookup (value, property) != NULL;
}

/* A click on an entity gives one of its components, but not necessarily the one that is meant. */
static DioObject *choose_component (DioObject *picked, const char *property) {
  if (has_property (picked, property))
    return picked;
  const DioObject *entity = dio_object_get_owner (picked);
  for (guint i = 0; i < dio_template_get_n_components (entity); i++)
    if (has_property (dio_template_get_component (entity, i), property))
      return dio_template_get_component (entity, i);
  return picked;
}

static void on_picked (DioItem *item, gpointer user_data) {
  g_autofree Orphan *orphan = user_data;
  g_autoptr (DioObject) value_object = orphan->value_object;
  g_autofree char *property = orphan->property;
  if (item == NULL || !dio_object_is_alive (value_object))
    return;
  DioSession *session = dio_item_get_session (item);
  g_autoptr (DioPlace) place = dio_item_get_place (item);
  if (place == NULL) {
    dio_session_say (session, _ ("An override needs an instance. Pick one in the scene."));
    return;
  }
  g_autoptr (GError) error = NULL;
  DioObject *component = choose_component (dio_item_get_object (item), property);
  dio_edit_retarget_override (value_object, place, component, &error);
  if (dio_session_report (session, error))
    dio_session_reveal (session, component, place, property);
}

/* Where only the instance is gone, the old component still tells what fits. */
static const char *guess_type (const DioDocument *document, const char *target) {
  const char *slash = strrchr (target, '/');
  const DioObject *old = dio_document_find (document, slash != NULL ? slash + 1 : target);
  return old != NULL && dio_object_get_role (old) == DIO_ROLE_COMPONENT
             ? dio_object_get_type_name (old)
             : NULL;
}

/* Gives an orphan a new target with the eyedropper. */
static void begin_retarget (DioSession *session, const DioOverride *orphan) {
  Orphan *held = g_new (Orphan, 1);
  *held = (Orphan){ dio_object_ref (orphan->value_object), g_strdup (orphan->property) };
  dio_session_begin_picking (session, DIO_KIND_COMPONENT,
                             guess_type (dio_session_get_document (session), orphan->target),
                             on_picked, held);
}

static void on_retarget (GtkWidget *widget, const char *action, GVariant *parameter) {
  g_autoptr (DioOverride) override = get_override (widget, g_variant_get_uint32 (parameter));
  if (override != NULL)
    begin_retarget (dio_list_panel_get_session (widget), override);
}

static void dio_overrides_panel_constructed (GObject *object) {
  G_OBJECT_CLASS (dio_overrides_panel_parent_class)->constructed (object);
  DioSession *session = dio_list_panel_get_session (object);
  DIO_OVERRIDES_PANEL (object)->sieve = dio_sieve_new (dio_session_get_document (session));
  g_signal_connect_object (session, "history-changed", G_CALLBACK (on_edited), object,
                           G_CONNECT_SWAPPED);
}

static void dio_overrides_panel_finalize (GObject *object) {
  DioOverridesPanel *self = DIO_OVERRIDES_PANEL (object);
  dio_sieve_free (self->sieve);
  g_hash_table_unref (self->fields);
  G_OBJECT_CLASS (dio_overrides_panel_parent_class)->finalize (object);
}

static void dio_overrides_panel_class_init (DioOverridesPanelClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->constructed = dio_overrides_panel_constructed;
  G_OBJECT_CLASS (klass)->finalize = dio_overrides_panel_finalize;
  gtk_widget_class_install_action (widget_class, "overrides.remove", "u", on_remove);
  gtk_widget_class_install_action (widget_class, "overrides.retarget", "u", on_retarget);
  gtk_widget_class_install_action (widget_class, "overrides.apply", "u", on_apply);
  DioListPanelClass *panel_class = DIO_LIST_PANEL_CLASS (klass);
  panel_class->signal = "history-changed";
  panel_class->reload = reload;
  panel_class->new_view = dio_overrides_row_new;
  panel_class->fill_view = fill_view;
  panel_class->activate_row = activate_row;
}

static GtkWidget *add_tool (DioOverridesPanel *self, const char *icon, const char *name,
                            void (*clicked) (GtkWidget *panel)) {
  GtkWidget *button = dio_flat_button_new (icon, name);
  g_signal_connect_object (button, "clicked", G_CALLBACK (clicked), self, G_CONNECT_SWAPPED);
  return dio_box_add (dio_list_panel_get_tools (self), button);
}

static void dio_overrides_panel_init (DioOverridesPanel *self) {
  self->fields = dio_field_cache_new ();
  dio_set_accessible_name (GTK_WIDGET (self), _ ("List of Overrides"));
  self->search =
      g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Search overrides"), NULL);
  dio_set_accessible_name (GTK_WIDGET (self->search), _ ("Search Overrides"));
  g_signal_connect_object (self->search, "search-changed", G_CALLBACK (on_search_changed), self,
                           G_CONNECT_SWAPPED);
  dio_box_add (dio_list_panel_get_tools (self), GTK_WIDGET (self->search));
  self->placements =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", "dio-tool-move-symbolic", "active", TRUE,
                    "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
  dio_name_control (GTK_WIDGET (self->placements), _ ("List Placements"));
  g_signal_connect_object (self->placements, "toggled", G_CALLBACK (on_search_changed), self,
                           G_CONNECT_SWAPPED);
  dio_box_add (dio_list_panel_get_tools (self), GTK_WIDGET (self->placements));
  self->apply_all = add_tool (self, "dio-template-symbolic", _ ("Apply All Listed…"), on_apply_all);
  self->remove_all = add_tool (self, "user-trash-symbolic", _ ("Remove All Listed"), on_remove_all);
}
