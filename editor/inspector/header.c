#include "inspector/header.h"

#include "commands/overrides.h"
#include "commands/rename.h"
#include "commands/used-by.h"
#include "document/borrowed-internal.h"
#include "inspector/sheet.h"
#include "session/reach.h"
#include "widgets/commit-entry.h"
#include "widgets/icons.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

struct _DioInspectorHeader {
  GtkBox parent;
  DioSession *session;
  DioObject *object; /* Referenced: what `id` renames. NULL unless one thing is selected. */
  DioEntity entity;  /* Its instance. */
  GtkWidget *icon, *id, *name, *kind, *used_by, *revert, *apply, *scope, *instance, *template,
      *reach;
  GtkWidget *controls, *kill, *live_note; /* For DIO_CAN_CONTROL. */
};

/* What the entities and components in the selection come to. */
typedef struct {
  const DioObject *template; /* Of the primary one. */
  guint instances, shared, overridden, templates, generated;
  gulong reached; /* Instances of all those templates. */
} Census;

G_DEFINE_FINAL_TYPE (DioInspectorHeader, dio_inspector_header, GTK_TYPE_BOX)

static guint scope_signal;

static DioObject *get_template (DioItem *item) {
  DioObject *object = dio_item_get_object (item);
  if (dio_object_get_role (object) == DIO_ROLE_COMPONENT) {
    DioObject *entity = dio_entity_get_object (dio_session_get_scene (dio_item_get_session (item)),
                                               dio_item_get_entity (item));
    return dio_template_get_named (entity != NULL ? entity : dio_object_get_owner (object));
  }
  return dio_object_get_role (object) == DIO_ROLE_ENTITY ? dio_template_get_named (object) : NULL;
}

static gboolean is_shared (DioSession *session, DioItem *item) {
  g_autoptr (DioPlace) place = dio_item_get_place (item);
  return place != NULL && dio_place_get_depth (place) > 0 && dio_session_is_shared (session, place);
}

static Census take_census (DioSession *session) {
  const GPtrArray *selection = dio_session_get_selection (session);
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  Census census = { 0 };
  DIO_POINTER_FOREACH (DioItem, item, selection) {
    DioObject *template = get_template (item);
    if (template == NULL)
      continue;
    census.template = template;
    if (!g_hash_table_contains (counts, template)) {
      const gsize count = dio_template_count_instances (template);
      g_hash_table_insert (counts, template, GSIZE_TO_POINTER (count));
      census.templates++;
      census.reached += count;
      g_autoptr (GArray) shown =
          count == 0 ? dio_scene_list_entities (dio_session_get_scene (session), template) : NULL;
      census.generated += shown != NULL && shown->len > 0;
    }
    const DioEntity entity = dio_item_get_entity (item);
    if (!DIO_HANDLE_IS_SET (entity))
      continue;
    if (dio_entity_is_spawned (dio_session_get_scene (session), entity)) {
      census.generated++;
      continue;
    }
    census.instances++;
    census.shared +=
        GPOINTER_TO_SIZE (g_hash_table_lookup (counts, template)) > 1 || is_shared (session, item);
    census.overridden += dio_entity_is_overridden (dio_session_get_scene (session), entity);
  }
  return census;
}

static char *describe_template_edits (const Census *census, DioScope scope) {
  const char *id = dio_object_get_id (census->template);
  const gulong reached = census->reached;
  if (census->templates > 1)
    return g_strdup_printf (ngettext ("Changes go to %'u templates and reach %'lu instance.",
                                      "Changes go to %'u templates and reach %'lu instances.",
                                      reached),
                            census->templates, reached);
  if (dio_object_is_borrowed (census->template)) {
    g_autofree char *name =
        g_filename_display_basename (dio_object_get_library_file (census->template));
    if (dio_path_is_model (name))
      return g_strdup_printf (_ ("“%s” comes from the model “%s”. Make a variant to change it."),
                              id, name);
    return g_strdup_printf (_ ("“%s” can be changed only in its library, “%s”."), id, name);
  }
  if (census->generated > 0)
    return g_strdup_printf (_ ("Changes go to “%s” and reach every agent made from it."), id);
  if (reached == 0)
    return g_strdup_printf (_ ("Changes go to “%s”, which is in no scene."), id);
  if (scope == DIO_SCOPE_AUTO && census->overridden > 0)
    return g_strdup_printf (
        _ ("Changes go to “%s” and reach 1 instance. Overrides stay overrides."), id);
  return g_strdup_printf (ngettext ("Changes go to “%s” and reach %'lu instance.",
                                    "Changes go to “%s” and reach all %'lu instances.", reached),
                          id, reached);
}

static char *describe_instance_edits (const Census *census, DioScope scope) {
  const guint count = census->instances;
  if (scope == DIO_SCOPE_AUTO && census->shared < count)
    return g_strdup_printf (
        ngettext ("Changes reach %'u instance, as overrides where a template is shared.",
                  "Changes reach %'u instances, as overrides where a template is shared.", count),
        count);
  if (census->templates > 1)
    return g_strdup_printf (
        ngettext ("Changes override %'u instance.", "Changes override %'u instances.", count),
        count);
  return g_strdup_printf (ngettext ("Changes override %'u of %'lu instance of “%s”.",
                                    "Changes override %'u of %'lu instances of “%s”.",
                                    census->reached),
                          count, census->reached, dio_object_get_id (census->template));
}

static void update_scope (DioInspectorHeader *self) {
  const Census census = take_census (self->session);
  gtk_widget_set_visible (self->scope, census.template != NULL);
  const DioOrigin origin = dio_selection_find_origin (self->session);
  gtk_widget_set_visible (self->revert, origin == DIO_ORIGIN_OWN);
  gtk_widget_set_visible (self->apply, origin > DIO_ORIGIN_PLACEMENT);
  if (census.template == NULL)
    return;
  const DioScope scope = dio_session_get_scope (self->session);
  const gboolean overriding =
      census.instances > 0 &&
      (scope == DIO_SCOPE_INSTANCE || (scope == DIO_SCOPE_AUTO && census.shared > 0));
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (overriding ? self->instance : self->template),
                                TRUE);
  gtk_widget_set_sensitive (self->instance, census.reached > 0 && census.generated == 0);
  dio_set_css_class (self->scope, "wide",
                     !overriding &&
                         (census.reached > MAX (census.templates, 1) || census.generated > 0));
  g_autofree char *text = overriding ? describe_instance_edits (&census, scope)
                                     : describe_template_edits (&census, scope);
  dio_label_show_id (self->reach, text);
}

/* The caller frees it. */
static char *describe_item (DioItem *item) {
  const DioObject *object = dio_item_get_object (item);
  const DioScene *scene = dio_session_get_scene (dio_item_get_session (item));
  const DioEntity entity = dio_item_get_entity (item);
  g_autofree char *path =
      dio_entity_is_alive (scene, entity) ? dio_entity_get_path (scene, entity) : NULL;
  g_autofree char *kind = dio_kind_label_for_object (object);
  if (dio_object_get_role (object) != DIO_ROLE_COMPONENT ||
      (path == NULL && dio_object_get_owner (object) == NULL))
    return path != NULL ? g_steal_pointer (&path) : g_steal_pointer (&kind);
  /* Translators: a component's type, and its entity. */
  return g_strdup_printf (_ ("%s of %s"), kind,
                          path != NULL ? path : dio_object_get_id (dio_object_get_owner (object)));
}

static char *list_names (const GPtrArray *selection) {
  GString *names = g_string_new (NULL);
  for (guint i = 0; i < MIN (selection->len, 12); i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            dio_template_get_name (dio_item_get_object (selection->pdata[i])));
  return g_string_free (names, FALSE);
}

static const char *describe_live_edits (const DioScene *scene, DioItem *item) {
  if (!DIO_HANDLE_IS_SET (dio_item_get_entity (item)) && get_template (item) != NULL)
    return _ (
        "Changes reach this template’s instances, later ones too. You can keep them on Stop.");
  if (dio_entity_is_spawned (scene, dio_item_get_entity (item)))
    return _ ("Spawned in Play. Changes that you keep on Stop go to its template.");
  return _ ("Live values. On Stop you choose which of your changes to keep.");
}

static void update_controls (DioInspectorHeader *self, DioItem *item) {
  const DioScene *scene = dio_session_get_scene (self->session);
  const gboolean is_entity = dio_object_get_role (dio_item_get_object (item)) == DIO_ROLE_ENTITY;
  gtk_label_set_text (GTK_LABEL (self->live_note), describe_live_edits (scene, item));
  gtk_widget_set_visible (self->live_note, TRUE);
  gtk_widget_set_visible (self->controls, dio_entity_is_alive (scene, dio_item_get_entity (item)));
  dio_name_control (self->kill, is_entity ? _ ("Kill") : _ ("Remove"));
}

/* A playing scene may have given an entity a name of its own. */
static const char *get_name (DioSession *session, DioItem *item) {
  const DioScene *scene = dio_session_get_scene (session);
  return dio_entity_get_object (scene, dio_item_get_entity (item)) == dio_item_get_object (item)
             ? dio_entity_get_name (scene, dio_item_get_entity (item))
             : dio_object_get_id (dio_item_get_object (item));
}

void dio_inspector_header_update (DioInspectorHeader *self) {
  const GPtrArray *selection = dio_session_get_selection (self->session);
  const gboolean single = selection->len == 1;
  DioItem *item = selection->len > 0 ? g_ptr_array_index (selection, selection->len - 1) : NULL;
  DioObject *object = single ? dio_item_get_object (item) : NULL;
  const DioEntity entity = single ? dio_item_get_entity (item) : (DioEntity){ 0 };
  if (object != self->object || !DIO_HANDLE_EQUAL (entity, self->entity)) {
    dio_commit_entry_commit (DIO_COMMIT_ENTRY (self->id));
    g_clear_pointer (&self->object, dio_object_unref);
    self->object = object != NULL ? dio_object_ref (object) : NULL;
    self->entity = entity;
    /* That commit was an edit, which the selection has followed. */
    dio_inspector_header_update (self);
    return;
  }
  gtk_widget_set_visible (GTK_WIDGET (self), item != NULL);
  if (item == NULL)
    return;

  const gboolean renames = single && dio_session_can (self->session, DIO_CAN_AUTHOR);
  gtk_widget_set_visible (self->id, renames);
  gtk_widget_set_visible (self->used_by, renames);
  gtk_widget_set_visible (self->name, !renames);
  const char *icon = single ? dio_icon_for_object (object) : "edit-select-all-symbolic";
  if (g_strcmp0 (icon, gtk_image_get_icon_name (GTK_IMAGE (self->icon))) != 0)
    gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), icon);
  g_autofree char *kind = single ? describe_item (item) : list_names (selection);
  dio_label_show_id (self->kind, kind);
  dio_set_tooltip (self->kind,
                   single ? dio_object_get_type_name (dio_template_get_named (object)) : NULL);
  g_autofree char *count =
      g_strdup_printf (ngettext ("%'u Selected", "%'u Selected", selection->len), selection->len);
  dio_label_show_id (self->name, single ? get_name (self->session, item) : count);
  const char *id = single ? dio_get_renamed_text (self->session, object, entity) : "";
  g_autofree char *brief = dio_hide_tags (id);
  dio_commit_entry_set_value (DIO_COMMIT_ENTRY (self->id), id, brief);
  if (dio_session_can (self->session, DIO_CAN_CONTROL))
    update_controls (self, item);
  else
    update_scope (self);
}

static void id_committed (DioInspectorHeader *self, const char *id) {
  if (dio_object_is_alive (self->object))
    dio_rename (self->session, GTK_WIDGET (self), self->object, self->entity, id);
}

static void show_uses (DioInspectorHeader *self) {
  dio_used_by_present (self->session, GTK_WIDGET (self), dio_template_get_named (self->object));
}

/* Swaps each selected template for its first instance in the scene. */
static void select_instances (DioInspectorHeader *self) {
  const GPtrArray *selection = dio_session_get_selection (self->session);
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  DIO_POINTER_FOREACH (DioItem, item, selection) {
    if (get_template (item) == NULL)
      continue;
    const DioEntity first =
        dio_find_first_instance (dio_session_get_scene (self->session), get_template (item));
    if (DIO_HANDLE_IS_SET (first))
      g_ptr_array_add (
          items,
          dio_item_new (self->session,
                        dio_object_get_role (dio_item_get_object (item)) == DIO_ROLE_ENTITY
                            ? dio_entity_get_object (dio_session_get_scene (self->session), first)
                            : dio_item_get_object (item),
                        first));
  }
  if (items->len > 0)
    dio_session_set_selection (self->session, items);
  else
    dio_session_say (self->session, _ ("Its instances are in another scene."));
}

static void scope_clicked (GtkWidget *button, DioInspectorHeader *self) {
  if (button == self->instance && take_census (self->session).instances == 0)
    select_instances (self);
  dio_session_set_scope (self->session,
                         button == self->instance ? DIO_SCOPE_INSTANCE : DIO_SCOPE_TEMPLATE);
  g_signal_emit (self, scope_signal, 0);
}

static void dio_inspector_header_finalize (GObject *object) {
  DioInspectorHeader *self = DIO_INSPECTOR_HEADER (object);
  g_clear_pointer (&self->object, dio_object_unref);
  g_object_unref (self->session);
  G_OBJECT_CLASS (dio_inspector_header_parent_class)->finalize (object);
}

static void dio_inspector_header_class_init (DioInspectorHeaderClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = dio_inspector_header_finalize;
  gtk_widget_class_set_css_name (widget_class, "heading");
  g_type_ensure (DIO_TYPE_COMMIT_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class, DIO_RESOURCE ("inspector/header.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioInspectorHeader, icon);
  gtk_widget_class_bind_template_child (widget_class, DioInspectorHeader, id);
  gtk_widget_class_bind_template_child (widget_class, DioInspectorHeader, name);
  gtk_widget_class_bind_template_child (widget_class, DioInspectorHeader, kind);
  gtk_widget_class_bind_template_child (widget_class, DioInspectorHeader, used_by);
  gtk_widget_class_bind_template_child (widget_class, DioInspectorHeader, revert);
  gtk_widget_class_bind_template_child (widget_class, DioInspectorHeader, apply);
  gtk_widget_class_bind_template_child (widget_class, DioInspectorHeader, scope);
  gtk_widget_class_bind_template_child (widget_class, DioInspectorHeader, instance);
  gtk_widget_class_bind_template_child (widget_class, DioInspectorHeader, template);
  gtk_widget_class_bind_template_child (widget_class, DioInspectorHeader, reach);
  gtk_widget_class_bind_template_child (widget_class, DioInspectorHeader, controls);
  gtk_widget_class_bind_template_child (widget_class, DioInspectorHeader, kill);
  gtk_widget_class_bind_template_child (widget_class, DioInspectorHeader, live_note);
  gtk_widget_class_bind_template_callback (widget_class, id_committed);
  gtk_widget_class_bind_template_callback (widget_class, show_uses);
  gtk_widget_class_bind_template_callback (widget_class, scope_clicked);
  scope_signal = g_signal_new ("scope-changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                               NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void dio_inspector_header_init (DioInspectorHeader *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *dio_inspector_header_new (DioSession *session) {
  DioInspectorHeader *self = g_object_new (DIO_TYPE_INSPECTOR_HEADER, NULL);
  self->session = g_object_ref (session);
  return GTK_WIDGET (self);
}
