/* New resources, entities and components. */
#include "commands/chooser.h"
#include "commands/commands-private.h"
#include "commands/overrides.h"
#include "commands/type-chooser.h"
#include "session/reach.h"

#include <glib/gi18n.h>

typedef struct {
  DioSession *session;
  GtkWidget *window; /* Outlives the chooser, which is its dialog. */
} Context;

static void context_free (gpointer data) {
  g_object_unref (((Context *) data)->session);
  g_free (data);
}

static void choose_type (DioSession *session, GtkWidget *window, const DioTypeQuery *query,
                         DioTypeChosenFunc func) {
  Context *context = g_new (Context, 1);
  *context = (Context){ g_object_ref (session), window };
  dio_type_chooser_present (session, window, query, func, context, context_free);
}

/* The group that is selected, or that holds the selected resource. */
static DioObject *find_group (DioSession *session) {
  DioItem *item = dio_get_primary_item (session);
  if (item == NULL || !(dio_item_get_sort (item) & DIO_SORT_LISTED))
    return NULL;
  DioObject *object = dio_item_get_object (item);
  return dio_object_get_role (object) == DIO_ROLE_GROUP ? object : dio_object_get_group (object);
}

static void resource_type_chosen_cb (const char *type_name, gpointer user_data) {
  const Context *context = user_data;
  DioSession *session = context->session;
  const DioType *type = dio_document_find_type (dio_session_get_document (session), type_name);
  gboolean is_scene = type != NULL && type->role == DIO_ROLE_SCENE;
  g_autoptr (GError) error = NULL;
  DioObject *object = dio_edit_create (dio_session_get_document (session), type_name, NULL,
                                       is_scene ? NULL : find_group (session), &error);
  if (!dio_session_report (session, error))
    return;
  dio_session_select (session, object, (DioEntity){ 0 });
  dio_command_rename (session, context->window);
}

void dio_command_create_resource (DioSession *session, GtkWidget *window) {
  choose_type (session, window, &(DioTypeQuery){ .title = _ ("Create Resource") },
               resource_type_chosen_cb);
}

GPtrArray *dio_list_selected_entities (DioSession *session) {
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  GPtrArray *places = dio_place_array_new ();
  DIO_POINTER_FOREACH (DioItem, item, dio_session_get_selection (session)) {
    const DioSort sort = dio_item_get_sort (item);
    DioObject *object = dio_item_get_object (item);
    g_autoptr (DioPlace) place = sort != 0 ? dio_item_get_place (item) : NULL;
    if (sort == DIO_SORT_COMPONENT)
      object = place != NULL ? dio_place_get_object (place) : dio_object_get_owner (object);
    if (sort == 0 || object == NULL || dio_object_get_role (object) != DIO_ROLE_ENTITY)
      continue;
    if (dio_session_find_scope (session, place) == DIO_SCOPE_TEMPLATE) {
      if (g_hash_table_add (listed, dio_template_get_named (object)))
        g_ptr_array_add (places, dio_place_new (dio_template_get_named (object)));
    } else if (g_hash_table_add (listed, GUINT_TO_POINTER (dio_item_get_entity (item).slot))) {
      g_ptr_array_add (places, g_steal_pointer (&place));
    }
  }
  return places;
}

static void component_type_chosen_cb (const char *type_name, gpointer user_data) {
  DioSession *session = ((Context *) user_data)->session;
  g_autoptr (GPtrArray) entities = dio_list_selected_entities (session);
  g_autoptr (GError) error = NULL;
  g_autofree char *name = dio_name_places (entities);
  DioObject *component = NULL;
  dio_step_begin (session, _ ("Add Component to %s"), name);
  for (guint i = 0; i < entities->len && error == NULL; i++)
    component = dio_edit_add_own_component (entities->pdata[i],
                                            dio_session_find_scope (session, entities->pdata[i]),
                                            type_name, NULL, &error);
  if (!dio_step_end (session, error) || entities->len != 1)
    return;
  if (dio_place_get_depth (entities->pdata[0]) == 0)
    dio_say_reach (session, dio_place_get_root (entities->pdata[0]));
  if (dio_items_get_sorts (dio_session_get_selection (session)) & DIO_SORT_COMPONENT) {
    g_autoptr (DioPlace) place = dio_item_get_place (dio_get_primary_item (session));
    dio_session_reveal (session, component, place, "");
  } else {
    g_signal_emit_by_name (session, "reveal", "", component);
  }
}

static char *describe_reach_of_all (const GPtrArray *entities) {
  if (entities->len == 1)
    return dio_place_get_depth (entities->pdata[0]) == 0
               ? dio_describe_reach (dio_place_get_root (entities->pdata[0]))
               : g_strdup (_ ("This reaches this instance alone."));
  guint count = 0;
  DIO_POINTER_FOREACH (const DioPlace, place, entities)
    count += dio_place_get_depth (place) > 0
                 ? 1
                 : dio_template_count_instances (dio_place_get_root (place));
  return g_strdup_printf (
      ngettext ("This reaches %u instance.", "This reaches %u instances.", count), count);
}

void dio_command_add_component (DioSession *session, GtkWidget *window) {
  g_autoptr (GPtrArray) entities = dio_list_selected_entities (session);
  g_autofree char *name = dio_name_places (entities);
  g_autofree char *title = g_strdup_printf (_ ("Add Component to %s"), name);
  g_autofree char *note = describe_reach_of_all (entities);
  choose_type (session, window,
               &(DioTypeQuery){ .title = title, .note = note, .role = DIO_ROLE_COMPONENT },
               component_type_chosen_cb);
}

static void add_new_entity_choice (DioSession *session, GPtrArray *choices, const char *text) {
  if (dio_document_find (dio_session_get_document (session), text) != NULL)
    return;
  g_autofree char *title =
      *text != '\0' ? g_strdup_printf (_ ("New Entity “%s”"), text) : g_strdup (_ ("New Entity"));
  DioChoice *choice = dio_choices_add (choices, "list-add-symbolic", title);
  choice->subtitle = g_strdup (_ ("Empty but for a transform"));
  choice->text = *text != '\0' ? g_strdup (text) : NULL;
}

static DioObject *create_entity (DioDocument *document, const char *id, GError **error) {
  DioObject *entity = dio_edit_create (document, "nap::Entity", id, NULL, error);
  return entity != NULL && dio_edit_add_component (entity, "nap::TransformComponent", NULL, error)
             ? entity
             : NULL;
}

/* `user_data` is the parent's place; NULL in a document that has no scene yet. */
static void child_chosen_cb (DioSession *session, GtkWidget *window, const DioChoice *choice,
                             gpointer user_data) {
  DioDocument *document = dio_session_get_document (session);
  g_autoptr (GError) error = NULL;
  if (choice->object != NULL || choice->text != NULL)
    dio_step_begin (session, _ ("Add “%s”"), choice->object != NULL ? choice->title : choice->text);
  else
    dio_step_begin (session, "%s", _ ("Add Entity"));
  DioObject *parent = user_data != NULL
                          ? dio_place_get_object (user_data)
                          : dio_edit_create (document, "nap::Scene", NULL, NULL, &error);
  const DioScope scope = dio_session_find_scope (session, user_data);
  const guint position = dio_template_get_n_children (
      scope == DIO_SCOPE_TEMPLATE ? dio_template_get_named (parent) : parent);
  g_autoptr (DioPlace) place = user_data != NULL ? dio_place_copy (user_data)
                               : parent != NULL  ? dio_place_new (parent)
                                                 : NULL;
  DioObject *child = choice->object;
  if (parent != NULL && child == NULL)
    child = create_entity (document, choice->text, &error);
  if (error == NULL)
    dio_edit_add_own_child (place, scope, child, &error);
  if (!dio_step_end (session, error))
    return;

  parent = dio_place_get_object (place);
  if (dio_object_get_role (parent) == DIO_ROLE_SCENE)
    dio_session_show_scene (session, parent);
  dio_select_child (session, place, position);
  dio_offer_outer_overrides (session);
  if (scope == DIO_SCOPE_TEMPLATE)
    dio_say_reach (session, parent);
  if (choice->object == NULL && choice->text == NULL)
    dio_rename_template (session, window);
}

/* Takes `parent`. */
static void choose_child (DioSession *session, GtkWidget *window, DioPlace *parent) {
  const DioObject *template = parent != NULL ? dio_place_get_object (parent) : NULL;
  const gboolean is_alone = dio_session_find_scope (session, parent) != DIO_SCOPE_TEMPLATE;
  g_autoptr (GPtrArray) objects = dio_list_templates (session);
  g_autoptr (GPtrArray) choices = dio_choices_new ();
  for (guint i = 0; i < objects->len; i++)
    if (is_alone || objects->pdata[i] != dio_template_get_named (template))
      dio_choices_add (choices, "dio-template-symbolic", dio_object_get_id (objects->pdata[i]))
          ->object = dio_object_ref (objects->pdata[i]);

  g_autofree char *title =
      template != NULL ? g_strdup_printf (_ ("Add to “%s”"), dio_template_get_name (template))
                       : g_strdup (_ ("Add Entity"));
  g_autofree char *note =
      is_alone ? g_strdup (_ ("This reaches this instance alone.")) : dio_describe_reach (template);
  dio_chooser_present (
      session, window,
      &(DioChooserRequest){ .title = title,
                            .note = note,
                            .placeholder = _ ("Name a new entity, or search templates"),
                            .choices = choices,
                            .add_typed = add_new_entity_choice,
                            .func = child_chosen_cb,
                            .user_data = parent,
                            .destroy = parent != NULL ? (GDestroyNotify) dio_place_free : NULL });
}

void dio_command_add_entity (DioSession *session, GtkWidget *window) {
  DioObject *scene = dio_scene_get_object (dio_session_get_scene (session));
  choose_child (session, window, scene != NULL ? dio_place_new (scene) : NULL);
}

void dio_command_add_child (DioSession *session, GtkWidget *window) {
  DioItem *item = dio_get_primary_item (session);
  choose_child (session, window,
                dio_item_get_sort (item) == DIO_SORT_INSTANCE
                    ? dio_item_get_place (item)
                    : dio_place_new (dio_template_get_named (dio_item_get_object (item))));
}
