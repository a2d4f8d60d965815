#include "resources/resource-panel.h"

#include "libraries/models-internal.h"
#include "outline/outline.h"
#include "resources/sections.h"
#include "widgets/icons.h"

#include <glib/gi18n.h>

static const char *const section_names[DIO_SECTION_UNNAMED] = {
  N_ ("Groups"),    N_ ("Templates"), N_ ("Models"), N_ ("Meshes"),
  N_ ("Materials"), N_ ("Images"),    N_ ("Other"),  N_ ("Scenes"),
};

#define DIO_TYPE_RESOURCE_PANEL (dio_resource_panel_get_type ())
G_DECLARE_FINAL_TYPE (DioResourcePanel, dio_resource_panel, DIO, RESOURCE_PANEL, DioOutline)

struct _DioResourcePanel {
  DioOutline parent_instance;
  DioSections sections;
  GHashTable *broken; /* Objects with a broken link, and all that they lie in. */
  /* Templates that have listed a child that names no entity. It may come to name one, or cease to,
   * without a change to the template. The same goes for all that a variant lists. */
  GHashTable *unsettled;
};

G_DEFINE_FINAL_TYPE (DioResourcePanel, dio_resource_panel, DIO_TYPE_OUTLINE)

static DioRowKey key_for (DioObject *object) {
  return dio_row_key_for_object (object, (DioEntity){ 0 });
}

static gboolean has_role (const DioRowKey *key, DioRole role) {
  return key->kind == DIO_ROW_OBJECT && dio_object_is_alive (key->object) &&
         dio_object_get_role (key->object) == role;
}

static gboolean is_model (const DioRowKey *key) {
  return has_role (key, DIO_ROLE_RESOURCE) &&
         dio_object_is_a (key->object, DIO_IMPORTED_MODEL_TYPE);
}

/* Its templates come first. The caller frees the array. */
static GPtrArray *list_brought (DioOutline *outline, const DioObject *model) {
  const DioDocument *document = dio_session_get_document (dio_outline_get_session (outline));
  GPtrArray *objects = g_ptr_array_new ();
  for (guint round = 0; round < 2; round++) {
    for (guint i = 0; i < dio_document_get_n_borrowed (document); i++) {
      DioObject *object = dio_document_get_borrowed (document, i);
      if ((dio_object_get_role (object) == DIO_ROLE_ENTITY) == (round == 0) &&
          dio_object_get_library (object) == model)
        g_ptr_array_add (objects, object);
    }
  }
  return objects;
}

/* Whether the search finds the object or something listed below it. */
static gboolean is_listed (DioOutline *outline, const DioObject *object) {
  if (dio_outline_get_search (outline) == NULL || dio_outline_finds (outline, object))
    return TRUE;
  g_autoptr (GPtrArray) brought =
      dio_object_is_a (object, DIO_IMPORTED_MODEL_TYPE) ? list_brought (outline, object) : NULL;
  for (guint i = 0; brought != NULL && i < brought->len; i++)
    if (is_listed (outline, brought->pdata[i]))
      return TRUE;
  DioRole role = dio_object_get_role (object);
  guint n =
      role == DIO_ROLE_GROUP || role == DIO_ROLE_ENTITY ? dio_object_get_n_embedded (object) : 0;
  for (guint i = 0; i < n; i++) {
    const DioObject *inner = dio_object_get_embedded (object, i);
    if (dio_object_get_role (inner) != DIO_ROLE_VALUE && is_listed (outline, inner))
      return TRUE;
  }
  return FALSE;
}

static void append_object (DioOutline *outline, GArray *children, DioObject *object) {
  DioRowKey key = key_for (object);
  if (is_listed (outline, object))
    g_array_append_val (children, key);
}

static void list_sections (DioResourcePanel *self, GArray *children) {
  for (guint section = 0; section < DIO_SECTION_UNNAMED; section++) {
    const GPtrArray *objects = self->sections.objects[section];
    DioRowKey key = { .kind = DIO_ROW_SECTION, .index = section };
    guint i = 0;
    while (i < objects->len && !is_listed (DIO_OUTLINE (self), objects->pdata[i]))
      i++;
    if (i < objects->len)
      g_array_append_val (children, key);
  }
}

static void list_template (DioOutline *outline, DioObject *template, GArray *children) {
  for (guint i = 0, n = dio_template_get_n_components (template); i < n; i++)
    if (dio_object_get_owner (dio_template_get_component (template, i)) == template)
      append_object (outline, children, dio_template_get_component (template, i));
  if (dio_template_get_base (template) != NULL)
    g_hash_table_add (DIO_RESOURCE_PANEL (outline)->unsettled, dio_object_ref (template));
  /* A search finds each child as a template of its own. */
  if (dio_outline_get_search (outline) != NULL)
    return;
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  for (guint i = 0, n = dio_template_get_n_children (template); i < n; i++) {
    if (dio_template_drops_child (template, i))
      continue;
    DioObject *child = dio_template_get_child (template, i);
    guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, child));
    g_hash_table_insert (counts, child, GUINT_TO_POINTER (count + 1));
    DioRowKey key = child != NULL ? (DioRowKey){ DIO_ROW_CHILD, count, child, template }
                                  : (DioRowKey){ DIO_ROW_MISSING, i, template };
    g_array_append_val (children, key);
    if (child == NULL)
      g_hash_table_add (DIO_RESOURCE_PANEL (outline)->unsettled, dio_object_ref (template));
  }
}

static void list_model (DioOutline *outline, const DioObject *model, GArray *children) {
  g_autoptr (GPtrArray) brought = list_brought (outline, model);
  DIO_POINTER_FOREACH (DioObject, object, brought)
    append_object (outline, children, object);
}

static void list_children (gpointer data, const DioRowKey *key, GArray *children) {
  DioResourcePanel *self = data;
  if (key->kind == DIO_ROW_ROOT)
    list_sections (self, children);
  else if (key->kind == DIO_ROW_SECTION)
    for (guint i = 0; i < self->sections.objects[key->index]->len; i++)
      append_object (data, children, self->sections.objects[key->index]->pdata[i]);
  else if (has_role (key, DIO_ROLE_GROUP))
    for (guint i = 0, n = dio_object_get_n_embedded (key->object); i < n; i++)
      append_object (data, children, dio_object_get_embedded (key->object, i));
  else if (has_role (key, DIO_ROLE_ENTITY))
    list_template (data, key->object, children);
  else if (is_model (key))
    list_model (data, key->object, children);
}

static gboolean has_children (gpointer data, const DioRowKey *key) {
  if (has_role (key, DIO_ROLE_GROUP))
    return dio_object_get_n_embedded (key->object) > 0;
  if (has_role (key, DIO_ROLE_ENTITY) && dio_template_get_base (key->object) != NULL) {
    g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (DioRowKey));
    list_template (data, key->object, children);
    return children->len > 0;
  }
  if (has_role (key, DIO_ROLE_ENTITY))
    return dio_template_get_n_components (key->object) + dio_template_get_n_children (key->object) >
           0;
  return key->kind == DIO_ROW_SECTION ||
         (is_model (key) && dio_object_get_model_root (key->object) != NULL);
}

static gboolean starts_expanded (gpointer data, const DioRowKey *key) {
  return key->kind == DIO_ROW_SECTION;
}

static gboolean get_parent (gpointer data, const DioRowKey *key, DioRowKey *parent) {
  if (key->kind == DIO_ROW_SECTION) {
    *parent = *DIO_ROOT_KEY;
    return TRUE;
  }
  if (DIO_HANDLE_IS_SET (key->entity) || !dio_object_is_alive (key->object) ||
      (key->kind == DIO_ROW_OBJECT && dio_template_is_unnamed (key->object)) ||
      (key->kind == DIO_ROW_MISSING && dio_object_get_role (key->object) == DIO_ROLE_SCENE))
    return FALSE;
  DioObject *owner = key->kind == DIO_ROW_CHILD     ? key->parent
                     : key->kind == DIO_ROW_MISSING ? key->object
                                                    : dio_object_get_owner (key->object);
  if (owner == NULL && dio_object_is_of_model (key->object))
    owner = dio_object_get_imported (key->object);
  *parent = owner != NULL
                ? key_for (owner)
                : (DioRowKey){ .kind = DIO_ROW_SECTION, .index = dio_section_find (key->object) };
  return TRUE;
}

/* As a spawner links to its template. */
static gboolean is_linked (const DioObject *template) {
  g_autoptr (GPtrArray) uses = dio_object_list_uses (template);
  DIO_POINTER_FOREACH (const DioUse, use, uses) {
    if (use->kind == DIO_USE_LINK && dio_object_get_owner (use->object) != template)
      return TRUE;
  }
  return FALSE;
}

static const char *describe_unlisted (DioOutline *outline, const DioObject *template) {
  g_autoptr (GArray) entities =
      dio_scene_list_entities (dio_session_get_scene (dio_outline_get_session (outline)), template);
  if (entities->len > 0)
    return _ ("generated");
  return is_linked (template) ? _ ("linked") : _ ("unused");
}

static void show_library (DioObject *object, DioRowLook *look) {
  dio_row_look_mark_stand_in (look, object);
  if (!dio_object_is_borrowed (object) || dio_object_is_of_model (object))
    return;
  g_autofree char *name = dio_path_get_stem (dio_object_get_library_file (object));
  g_autofree char *count = look->detail;
  look->detail = g_strjoin (" · ", name, count, NULL);
}

static void describe (DioOutline *outline, const DioRowKey *key, DioRowLook *look) {
  DioResourcePanel *self = DIO_RESOURCE_PANEL (outline);
  if (key->kind == DIO_ROW_SECTION) {
    look->text = g_strdup (_ (section_names[key->index]));
    if (dio_outline_get_search (outline) == NULL)
      look->detail = g_strdup_printf ("%u", self->sections.objects[key->index]->len);
    return;
  }
  if (key->kind == DIO_ROW_MISSING) {
    dio_row_look_set_missing (look, key);
    return;
  }

  const char *id = dio_template_get_name (key->object);
  look->text = *id != '\0' ? g_strdup (id) : dio_kind_label_for_object (key->object);
  look->thumbnail = key->kind == DIO_ROW_OBJECT;
  if (key->kind == DIO_ROW_CHILD)
    look->detail = g_strdup (_ ("child"));
  else if (g_hash_table_contains (self->broken, key->object))
    look->problem = g_strdup (_ ("Has a broken link"));
  look->varies = dio_template_get_base (key->object) != NULL;
  const DioObject *template =
      has_role (key, DIO_ROLE_ENTITY) ? key->object : dio_object_get_model_root (key->object);
  if (template != NULL) {
    guint64 count = dio_template_count_instances (template);
    if (count != 1)
      look->detail = count > 0 ? g_strdup_printf ("×%" G_GUINT64_FORMAT, count)
                               : g_strdup (describe_unlisted (outline, template));
  }
  if (key->kind == DIO_ROW_OBJECT && dio_object_get_owner (key->object) == NULL)
    show_library (key->object, look);
}

static DioDestination find_destination (DioOutline *outline, const DioRowKey *key,
                                        DioDropZone zone) {
  gboolean into = zone == DIO_DROP_INTO, after = zone == DIO_DROP_AFTER;
  if (key->object == NULL)
    return dio_destination_in_group (NULL);
  if (key->kind == DIO_ROW_CHILD && !into) {
    g_autoptr (DioItem) item = dio_row_key_to_item (key, dio_outline_get_session (outline));
    return dio_destination_beside (dio_item_find_place (item), after);
  }
  if (has_role (key, DIO_ROLE_COMPONENT) && !into && dio_object_get_owner (key->object) != NULL)
    return dio_destination_beside_component (NULL, key->object, after);
  if (key->kind != DIO_ROW_OBJECT || has_role (key, DIO_ROLE_COMPONENT))
    return (DioDestination){ 0 };
  if (into && (has_role (key, DIO_ROLE_ENTITY) || has_role (key, DIO_ROLE_SCENE)))
    return dio_destination_inside (dio_place_new (key->object));
  return dio_destination_in_group (
      into && has_role (key, DIO_ROLE_GROUP) ? key->object : dio_object_get_group (key->object));
}

static gboolean activate (DioOutline *outline, const DioRowKey *key) {
  DioSession *session = dio_outline_get_session (outline);
  if (key->kind == DIO_ROW_CHILD)
    return gtk_widget_activate_action (GTK_WIDGET (outline), "edit.show-template", NULL);
  if (!has_role (key, DIO_ROLE_SCENE) ||
      key->object == dio_scene_get_object (dio_session_get_scene (session)))
    return FALSE;
  dio_session_show_scene (session, key->object);
  return TRUE;
}

/* Notes the rows whose lists the objects may have changed, and whether the top level did. */
static gboolean add_affected (GArray *keys, const GPtrArray *objects, gboolean came_or_went) {
  gboolean top_level = FALSE;
  for (guint i = 0; i < objects->len; i++) {
    DioRowKey key = key_for (objects->pdata[i]);
    DioRole role = dio_object_get_role (key.object);
    if (role == DIO_ROLE_GROUP || role == DIO_ROLE_ENTITY || is_model (&key))
      g_array_append_val (keys, key);
    /* What joins or leaves a group may have done the opposite at the top level. */
    top_level |= role == DIO_ROLE_GROUP ||
                 (came_or_went && role != DIO_ROLE_ENTRY && role != DIO_ROLE_VALUE &&
                  dio_object_get_owner (key.object) == NULL);
  }
  return top_level;
}

static void refresh_section (DioResourcePanel *self, DioSection section, DioSameEnds same) {
  const GPtrArray *objects = self->sections.objects[section];
  g_autoptr (GArray) between = g_array_new (FALSE, FALSE, sizeof (DioRowKey));
  for (guint i = same.head; i < objects->len - same.tail; i++)
    append_object (DIO_OUTLINE (self), between, objects->pdata[i]);
  dio_outline_refresh_part (
      DIO_OUTLINE (self), &(DioRowKey){ .kind = DIO_ROW_SECTION, .index = section }, same, between);
}

/* As Make Variant does to the differences of an instance, and Undo back. */
static gboolean has_changed_section (const DioResourcePanel *self, const GPtrArray *objects) {
  DIO_POINTER_FOREACH (const DioObject, object, objects)
    if (dio_template_get_base (object) != NULL && dio_object_get_owner (object) == NULL &&
        !g_ptr_array_find (self->sections.objects[dio_section_find (object)], object, NULL))
      return TRUE;
  return FALSE;
}

static void changed_cb (DioResourcePanel *self, const DioChange *change) {
  DioOutline *outline = DIO_OUTLINE (self);
  const gboolean resorts = has_changed_section (self, change->changed);
  if (resorts) {
    dio_sections_clear (&self->sections);
    dio_sections_init (&self->sections);
  }
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (DioRowKey));
  gboolean top_level = change->everything || resorts;
  top_level |= add_affected (keys, change->added, TRUE);
  top_level |= add_affected (keys, change->removed, TRUE);
  top_level |= add_affected (keys, change->changed, FALSE);
  /* What moves into a library stays the same object, in another place of the list. */
  DIO_POINTER_FOREACH (const DioObject, object, change->changed)
    top_level |= dio_object_names_library (object);
  GHashTableIter iter;
  gpointer template;
  g_hash_table_iter_init (&iter, self->unsettled);
  while (change->outline_changed && g_hash_table_iter_next (&iter, &template, NULL))
    g_array_append_vals (keys, (&(DioRowKey){ .kind = DIO_ROW_OBJECT, .object = template }), 1);
  DioSameEnds ends[DIO_N_SECTIONS];
  if (top_level) {
    dio_sections_update (&self->sections,
                         dio_session_get_document (dio_outline_get_session (outline)), ends);
    g_array_append_vals (keys, DIO_ROOT_KEY, 1);
  }

  if (change->everything || resorts ||
      ((change->outline_changed || top_level) && dio_outline_get_search (outline) != NULL)) {
    dio_outline_refresh_all (outline);
    return;
  }
  for (DioSection section = 0; top_level && section < DIO_SECTION_UNNAMED; section++)
    refresh_section (self, section, ends[section]);
  if (keys->len > 0)
    dio_outline_refresh (outline, (const DioRowKey *) keys->data, keys->len);
}

static void problems_changed_cb (DioResourcePanel *self) {
  const GPtrArray *problems =
      dio_session_get_problems (dio_outline_get_session (DIO_OUTLINE (self)));
  g_hash_table_remove_all (self->broken);
  for (guint i = 0; problems != NULL && i < problems->len; i++) {
    const DioProblem *problem = problems->pdata[i];
    for (DioObject *object = problem->kind == DIO_PROBLEM_BROKEN_LINK ? problem->object : NULL;
         object != NULL; object = dio_object_get_owner (object))
      g_hash_table_add (self->broken, dio_object_ref (object));
  }
}

static void dio_resource_panel_finalize (GObject *object) {
  DioResourcePanel *self = DIO_RESOURCE_PANEL (object);
  dio_sections_clear (&self->sections);
  g_hash_table_unref (self->broken);
  g_hash_table_unref (self->unsettled);
  G_OBJECT_CLASS (dio_resource_panel_parent_class)->finalize (object);
}

static void dio_resource_panel_class_init (DioResourcePanelClass *klass) {
  DioOutlineClass *outline_class = DIO_OUTLINE_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = dio_resource_panel_finalize;
  outline_class->tree = (DioTreeFuncs){ list_children, has_children, starts_expanded, get_parent };
  outline_class->describe = describe;
  outline_class->find_destination = find_destination;
  outline_class->activate = activate;
}

static void dio_resource_panel_init (DioResourcePanel *self) {
  dio_sections_init (&self->sections);
  self->unsettled = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) dio_object_unref, NULL);
  self->broken = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) dio_object_unref, NULL);
}

GtkWidget *dio_resource_panel_new (DioSession *session) {
  DioResourcePanel *self = g_object_new (DIO_TYPE_RESOURCE_PANEL, NULL);
  DioOutline *outline = DIO_OUTLINE (self);
  dio_sections_update (&self->sections, dio_session_get_document (session),
                       (DioSameEnds[DIO_N_SECTIONS]){ 0 });
  dio_outline_setup (outline, session,
                     &(DioOutlineSetup){ .title = _ ("Resources"),
                                         .search_label = _ ("Search Resources"),
                                         .empty_text = _ ("Create a resource with +") });
  GtkWidget *shader =
      dio_outline_add_button (outline, GTK_TYPE_BUTTON, "dio-shader-symbolic", _ ("New Shader"));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (shader), "edit.new-shader");
  GtkWidget *create =
      dio_outline_add_button (outline, GTK_TYPE_BUTTON, "list-add-symbolic", _ ("Create Resource"));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (create), "edit.create-resource");
  problems_changed_cb (self);
  g_signal_connect_object (session, "changed", G_CALLBACK (changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "problems-changed", G_CALLBACK (problems_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
