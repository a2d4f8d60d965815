#include "tree/tree-panel.h"

#include "commands/overrides.h"
#include "outline/outline.h"
#include "session/live-values.h"
#include "session/outward-links.h"

#include <glib/gi18n.h>

/* A scene of no more entities than this opens unfolded. */
#define SMALL_SCENE 40

#define DIO_TYPE_TREE_PANEL (dio_tree_panel_get_type ())
G_DECLARE_FINAL_TYPE (DioTreePanel, dio_tree_panel, DIO, TREE_PANEL, DioOutline)

struct _DioTreePanel {
  DioOutline parent_instance;
  gboolean shows_components;
  gboolean finds_only_components; /* They are listed then, whether or not they are shown. */
  gboolean lists_missing_entry;   /* Its key is its position, which any edit may shift. */
  /* Whether each template or something below it matches, so that a search costs no more for many
   * instances than for one. */
  GHashTable *matches;
};

G_DEFINE_FINAL_TYPE (DioTreePanel, dio_tree_panel, DIO_TYPE_OUTLINE)

static DioSession *get_session (gpointer self) {
  return dio_outline_get_session (self);
}

static DioScene *get_scene (gpointer self) {
  return dio_session_get_scene (get_session (self));
}

/* Whether instances of one template may differ in their names, children and components. */
static gboolean is_live (gpointer self) {
  return dio_session_can (get_session (self), DIO_CAN_CONTROL);
}

static gboolean is_instance (const DioRowKey *key) {
  return key->kind == DIO_ROW_OBJECT && dio_object_get_role (key->object) == DIO_ROLE_ENTITY;
}

static DioRowKey key_for_entity (const DioScene *scene, DioEntity entity) {
  DioEntity root = dio_scene_get_root (scene);
  return DIO_HANDLE_EQUAL (entity, root)
             ? *DIO_ROOT_KEY
             : dio_row_key_for_object (dio_entity_get_object (scene, entity), entity);
}

/* A colon asks for one of several instances, as in "Wheel:1". */
static gboolean searches_steps (DioTreePanel *self) {
  const DioSearch *search = dio_outline_get_search (DIO_OUTLINE (self));
  return dio_search_has (search, ":") && !dio_search_has (search, "::");
}

static gboolean lists_components (const DioTreePanel *self) {
  return self->shows_components || self->finds_only_components;
}

static gboolean has_wanted_name (DioTreePanel *self, const DioScene *scene, DioEntity entity) {
  g_autofree char *step = searches_steps (self) ? dio_entity_get_step (scene, entity) : NULL;
  return dio_search_matches (dio_outline_get_search (DIO_OUTLINE (self)),
                             DIO_NAMES (dio_entity_get_name (scene, entity), step));
}

/* Whether the search finds the entity or something below it. */
static gboolean holds_match (DioTreePanel *self, const DioScene *scene, DioEntity entity) {
  DioOutline *outline = DIO_OUTLINE (self);
  DioObject *template = dio_entity_get_object (scene, entity);
  if (template == NULL)
    return FALSE;
  /* Instances of one template differ by their steps, and in Play by names and children. */
  const gboolean differs = is_live (self) || searches_steps (self);
  const guint n_components =
      lists_components (self) ? dio_entity_get_n_components (scene, entity) : 0;
  const guint n_children = dio_entity_get_n_children (scene, entity);
  const gboolean is_kept = !differs && n_components + n_children > 0;
  gpointer known;
  if (is_kept && g_hash_table_lookup_extended (self->matches, template, NULL, &known))
    return known != NULL;
  gboolean found =
      differs ? has_wanted_name (self, scene, entity) : dio_outline_finds (outline, template);
  for (guint i = 0; !found && i < n_components; i++)
    found = dio_outline_finds (
        outline, dio_instance_get_object (scene, dio_entity_get_component (scene, entity, i)));
  for (guint i = 0; !found && i < n_children; i++)
    found = holds_match (self, scene, dio_entity_get_child (scene, entity, i));
  if (is_kept)
    g_hash_table_insert (self->matches, template, GINT_TO_POINTER (found));
  return found;
}

/* Under the eyedropper, an entity stands for its one component that fits, and lists them where it
 * has several. */
static void list_components (DioTreePanel *self, const DioRowKey *key, GArray *children) {
  DioSession *session = get_session (self);
  if (!lists_components (self) && !dio_session_is_picking (session))
    return;
  guint first = children->len;
  const DioScene *scene = get_scene (self);
  for (guint i = 0, n = dio_entity_get_n_components (scene, key->entity); i < n; i++) {
    DioRowKey child = dio_row_key_for_object (
        dio_instance_get_object (scene, dio_entity_get_component (scene, key->entity, i)),
        key->entity);
    if (lists_components (self) ? dio_outline_finds (DIO_OUTLINE (self), child.object)
                                : dio_session_pick_fits (session, child.object, child.entity))
      g_array_append_val (children, child);
  }
  if (!lists_components (self) && children->len == first + 1)
    g_array_set_size (children, first);
}

static DioRowKey key_for_child (DioTreePanel *self, const DioRowKey *key, DioEntity parent,
                                guint position) {
  const DioScene *scene = get_scene (self);
  DioEntity entity = dio_entity_get_child (scene, parent, position);
  DioObject *template = dio_entity_get_object (scene, entity);
  if (template != NULL)
    return dio_row_key_for_object (template, entity);
  gboolean is_root = key->kind == DIO_ROW_ROOT;
  self->lists_missing_entry |= is_root;
  return (DioRowKey){ .kind = DIO_ROW_MISSING,
                      .index = position,
                      .object = is_root ? dio_scene_get_object (scene) : key->object,
                      .entity = key->entity };
}

static gboolean is_dropped (const DioScene *scene, const DioRowKey *parent, guint position) {
  return dio_template_get_base (parent->object) != NULL &&
         !DIO_HANDLE_IS_SET (dio_entity_get_child (scene, parent->entity, position)) &&
         dio_template_drops_child (parent->object, position);
}

static void list_children (gpointer data, const DioRowKey *key, GArray *children) {
  DioTreePanel *self = data;
  const DioScene *scene = get_scene (self);
  gboolean searching = dio_outline_get_search (data) != NULL;
  gboolean is_root = key->kind == DIO_ROW_ROOT;
  DioEntity parent = is_root ? dio_scene_get_root (scene) : key->entity;
  if (!is_root && !(is_instance (key) && dio_entity_is_alive (scene, parent)))
    return;
  if (is_root)
    self->lists_missing_entry = FALSE;
  else
    list_components (self, key, children);

  for (guint i = 0, n = dio_entity_get_n_children (scene, parent); i < n; i++) {
    if ((searching && !holds_match (self, scene, dio_entity_get_child (scene, parent, i))) ||
        (!is_root && is_dropped (scene, key, i)))
      continue;
    DioRowKey child = key_for_child (self, key, parent, i);
    g_array_append_val (children, child);
  }
}

static gboolean has_children (gpointer data, const DioRowKey *key) {
  if (!is_instance (key))
    return FALSE;
  if (dio_outline_get_search (data) == NULL && dio_template_get_base (key->object) == NULL &&
      dio_entity_get_n_children (get_scene (data), key->entity) > 0)
    return TRUE;
  g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (DioRowKey));
  list_children (data, key, children);
  return children->len > 0;
}

static gboolean starts_expanded (gpointer data, const DioRowKey *key) {
  return is_instance (key) && dio_scene_get_n_entities (get_scene (data)) <= SMALL_SCENE;
}

static gboolean get_parent (gpointer data, const DioRowKey *key, DioRowKey *parent) {
  const DioScene *scene = get_scene (data);
  if (key->kind == DIO_ROW_MISSING && key->object == dio_scene_get_object (scene)) {
    *parent = *DIO_ROOT_KEY;
    return TRUE;
  }
  if (!dio_entity_is_alive (scene, key->entity))
    return FALSE;
  *parent = key_for_entity (scene, is_instance (key) ? dio_entity_get_parent (scene, key->entity)
                                                     : key->entity);
  return TRUE;
}

static void show_origin (DioRowLook *look, DioOrigin origin) {
  look->overridden = origin == DIO_ORIGIN_OWN;
  look->inherits = origin == DIO_ORIGIN_INHERITED;
}

static void describe_component (const DioScene *scene, const DioRowKey *key, DioRowLook *look) {
  look->text = g_strdup (dio_object_get_id (key->object));
  if (dio_object_is_alive (key->object))
    show_origin (look, dio_entity_find_origin (scene, key->entity, key->object));
  if (dio_template_is_unnamed (dio_object_get_owner (key->object)))
    look->detail = g_strdup (_ ("added"));
}

/* Its name, or else the last step of its path. The caller frees it. */
static char *name_instance (const DioScene *scene, const DioRowKey *key) {
  const char *name = dio_entity_get_name (scene, key->entity);
  return g_str_equal (name, dio_object_get_id (dio_template_get_named (key->object)))
             ? dio_entity_get_step (scene, key->entity)
             : g_strdup (name);
}

static void show_variations (const DioScene *scene, const DioRowKey *key, DioRowLook *look) {
  const DioObject *parent =
      dio_entity_get_object (scene, dio_entity_get_parent (scene, key->entity));
  if (dio_template_is_unnamed (parent) && !dio_entity_is_spawned (scene, key->entity) &&
      dio_entity_get_index (scene, key->entity) >=
          dio_template_get_n_children (dio_template_get_named (parent)))
    look->detail = g_strdup (_ ("added"));
  dio_row_look_mark_stand_in (look, key->object);
  if (!dio_template_is_unnamed (key->object))
    return;
  g_autoptr (GArray) variations = dio_template_list_variations (key->object);
  look->varies = variations->len > 0;
}

static void describe_live (const DioScene *scene, const DioRowKey *key, DioRowLook *look) {
  const char *id = dio_object_get_id (key->object);
  if (!is_instance (key) || !dio_entity_is_alive (scene, key->entity)) {
    look->text = g_strdup (id);
    look->inactive =
        !dio_instance_is_active (scene, dio_live_find (scene, key->object, key->entity));
    return;
  }
  look->text = name_instance (scene, key);
  look->inactive = !dio_entity_is_active (scene, key->entity);
  if (dio_entity_is_spawned (scene, key->entity) &&
      !dio_entity_is_spawned (scene, dio_entity_get_parent (scene, key->entity)))
    look->detail = g_strdup (_ ("spawned"));
}

static void describe (DioOutline *outline, const DioRowKey *key, DioRowLook *look) {
  const DioScene *scene = get_scene (outline);
  if (key->kind == DIO_ROW_MISSING) {
    dio_row_look_set_missing (look, key);
  } else if (is_live (outline)) {
    describe_live (scene, key, look);
  } else if (!is_instance (key) || !dio_entity_is_alive (scene, key->entity)) {
    describe_component (scene, key, look);
  } else {
    look->text = name_instance (scene, key);
    show_variations (scene, key, look);
    DioAgentOverrides agent;
    dio_agent_inspect (scene, key->entity, &agent);
    show_origin (look, dio_entity_find_origin (scene, key->entity, NULL));
    look->overridden |= agent.type_overridden || agent.direction_overridden;
    if (dio_session_has_broken_link (dio_outline_get_session (outline), key->entity))
      look->problem = g_strdup (_ ("Has a broken link"));
  }
}

static DioDestination find_destination (DioOutline *outline, const DioRowKey *key,
                                        DioDropZone zone) {
  const DioScene *scene = get_scene (outline);
  if (key->kind == DIO_ROW_ROOT && dio_scene_get_object (scene) != NULL)
    return dio_destination_inside (dio_place_new (dio_scene_get_object (scene)));
  if (key->kind != DIO_ROW_OBJECT || (!is_instance (key) && zone == DIO_DROP_INTO))
    return (DioDestination){ 0 };
  DioPlace *place = dio_entity_get_place (scene, key->entity);
  if (!is_instance (key))
    return dio_destination_beside_component (place, key->object, zone == DIO_DROP_AFTER);
  return zone == DIO_DROP_INTO ? dio_destination_inside (place)
                               : dio_destination_beside (place, zone == DIO_DROP_AFTER);
}

static void forget_matches (DioOutline *outline) {
  g_hash_table_remove_all (DIO_TREE_PANEL (outline)->matches);
}

static void follow_search (DioOutline *outline) {
  DioTreePanel *self = DIO_TREE_PANEL (outline);
  const DioScene *scene = get_scene (self);
  const DioEntity root = dio_scene_get_root (scene);
  forget_matches (outline);
  self->finds_only_components = FALSE;
  if (self->shows_components || dio_outline_get_search (outline) == NULL)
    return;
  for (guint i = 0, n = dio_entity_get_n_children (scene, root); i < n; i++)
    if (holds_match (self, scene, dio_entity_get_child (scene, root, i)))
      return;
  forget_matches (outline);
  self->finds_only_components = TRUE;
}

static void list_all_again (DioOutline *outline) {
  forget_matches (outline);
  dio_outline_refresh_all (outline);
}

static void show_title (DioOutline *outline) {
  const DioObject *scene = dio_scene_get_object (get_scene (outline));
  const char *id = scene != NULL ? dio_object_get_id (scene) : "";
  dio_outline_set_title (outline, *id != '\0' ? id : _ ("Scene"));
}

static void refresh_entries (DioTreePanel *self, DioSameEnds same) {
  const DioEntity root = dio_scene_get_root (get_scene (self));
  const guint length = dio_entity_get_n_children (get_scene (self), root);
  same.head = MIN (same.head, length);
  same.tail = self->lists_missing_entry ? 0 : MIN (same.tail, length - same.head);
  g_autoptr (GArray) between = g_array_new (FALSE, FALSE, sizeof (DioRowKey));
  for (guint i = same.head; i < length - same.tail; i++) {
    DioRowKey child = key_for_child (self, DIO_ROOT_KEY, root, i);
    g_array_append_val (between, child);
  }
  dio_outline_refresh_part (DIO_OUTLINE (self), DIO_ROOT_KEY, same, between);
}

static void refresh_parents (DioOutline *outline, const DioSceneChange *change) {
  g_autofree DioRowKey *keys = g_new (DioRowKey, change->n_parents);
  for (guint i = 0; i < change->n_parents; i++)
    keys[i] = key_for_entity (get_scene (outline), change->parents[i]);
  if (change->n_parents == 1 && keys[0].kind == DIO_ROW_ROOT)
    refresh_entries (DIO_TREE_PANEL (outline), change->root);
  else
    dio_outline_refresh (outline, keys, change->n_parents);
}

static void scene_changed_cb (DioOutline *outline, const DioSceneChange *change) {
  if (change->reset) {
    forget_matches (outline);
    dio_outline_reset (outline);
    show_title (outline);
  } else if ((dio_outline_get_search (outline) != NULL && change->n_parents > 0) ||
             (is_live (outline) && DIO_TREE_PANEL (outline)->shows_components)) {
    list_all_again (outline);
  } else if (change->n_parents > 0 || is_live (outline)) {
    refresh_parents (outline, change);
  }
}

static void changed_cb (DioTreePanel *self, const DioChange *change) {
  DioOutline *outline = DIO_OUTLINE (self);
  if (!change->outline_changed)
    return;
  show_title (outline);
  if (dio_outline_get_search (outline) != NULL) {
    list_all_again (outline);
    return;
  }
  /* The scene tells only of changes to the lists of children. */
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (DioRowKey));
  for (guint i = 0; self->shows_components && i < change->changed->len; i++) {
    DioObject *object = change->changed->pdata[i];
    if (dio_object_get_role (object) != DIO_ROLE_ENTITY)
      continue;
    g_autoptr (GArray) entities = dio_scene_list_entities (get_scene (self), object);
    for (guint j = 0; j < entities->len; j++) {
      DioRowKey key = key_for_entity (get_scene (self), g_array_index (entities, DioEntity, j));
      g_array_append_val (keys, key);
    }
  }
  dio_outline_refresh (outline, (const DioRowKey *) keys->data, keys->len);
}

static void components_toggled_cb (DioTreePanel *self, GtkToggleButton *button) {
  self->shows_components = gtk_toggle_button_get_active (button);
  list_all_again (DIO_OUTLINE (self));
}

static void dio_tree_panel_finalize (GObject *object) {
  g_hash_table_unref (DIO_TREE_PANEL (object)->matches);
  G_OBJECT_CLASS (dio_tree_panel_parent_class)->finalize (object);
}

static void dio_tree_panel_class_init (DioTreePanelClass *klass) {
  DioOutlineClass *outline_class = DIO_OUTLINE_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = dio_tree_panel_finalize;
  outline_class->tree = (DioTreeFuncs){ list_children, has_children, starts_expanded, get_parent };
  outline_class->describe = describe;
  outline_class->find_destination = find_destination;
  outline_class->search_changed = follow_search;
}

static void dio_tree_panel_init (DioTreePanel *self) {
  self->matches = g_hash_table_new (NULL, NULL);
}

static void add_buttons (DioOutline *outline, gboolean authors) {
  GtkWidget *isolate =
      dio_outline_add_button (outline, GTK_TYPE_TOGGLE_BUTTON, "dio-frame-symbolic", _ ("Isolate"));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (isolate), "edit.isolate");
  GtkWidget *components = dio_outline_add_button (outline, GTK_TYPE_TOGGLE_BUTTON,
                                                  "dio-component-symbolic", _ ("Show Components"));
  g_signal_connect_swapped (components, "toggled", G_CALLBACK (components_toggled_cb), outline);
  GtkWidget *add =
      dio_outline_add_button (outline, GTK_TYPE_BUTTON, "list-add-symbolic", _ ("Add Entity"));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (add), "edit.add-entity");
  gtk_widget_set_visible (isolate, authors);
  gtk_widget_set_visible (add, authors);
}

GtkWidget *dio_tree_panel_new (DioSession *session) {
  DioOutline *outline = g_object_new (DIO_TYPE_TREE_PANEL, NULL);
  const gboolean authors = dio_session_can (session, DIO_CAN_AUTHOR);
  dio_outline_setup (outline, session,
                     &(DioOutlineSetup){
                         .title = _ ("Entities"),
                         .search_label = _ ("Search Entities"),
                         .empty_text = authors ? _ ("Add an entity with +, or drag a template here")
                                               : _ ("No entities"),
                         .has_marks = authors });
  show_title (outline);
  add_buttons (outline, authors);
  g_signal_connect_object (session, "scene-changed", G_CALLBACK (scene_changed_cb), outline,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "changed", G_CALLBACK (changed_cb), outline, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "picking-changed", G_CALLBACK (list_all_again), outline,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (outline);
}
