#include "commands/destination.h"

#include "commands/commands-private.h"
#include "commands/overrides.h"
#include "edits/placing-internal.h"
#include "edits/variations-internal.h"
#include "session/reach.h"
#include "session/templates.h"

#include <glib/gi18n.h>

void dio_destination_clear (DioDestination *destination) {
  g_clear_pointer (&destination->parent, dio_place_free);
  destination->takes = 0;
}

DioDestination dio_destination_inside (DioPlace *parent) {
  if (parent == NULL)
    return (DioDestination){ 0 };
  gboolean is_entity = dio_object_get_role (dio_place_get_object (parent)) == DIO_ROLE_ENTITY;
  return (DioDestination){
    .takes = DIO_SORT_PLACE | DIO_SORT_TEMPLATE | (is_entity ? DIO_SORT_COMPONENT : 0),
    .parent = parent,
    .position = DIO_END,
    .component_position = DIO_END,
  };
}

DioDestination dio_destination_beside (DioPlace *sibling, gboolean after) {
  g_autoptr (DioPlace) taken = sibling;
  if (sibling == NULL)
    return (DioDestination){ 0 };
  /* An open template has nothing beside it. */
  if (dio_place_get_depth (sibling) == 0)
    return dio_destination_inside (g_steal_pointer (&taken));
  return (DioDestination){ .takes = DIO_SORT_PLACE | DIO_SORT_TEMPLATE,
                           .parent = dio_place_new_parent (sibling),
                           .position = dio_place_get_position (sibling) + (after ? 1 : 0) };
}

DioDestination dio_destination_beside_component (DioPlace *parent, const DioObject *component,
                                                 gboolean after) {
  return (DioDestination){
    .takes = DIO_SORT_COMPONENT,
    .parent = parent != NULL ? parent : dio_place_new (dio_object_get_owner (component)),
    .component_position = dio_component_get_position (component) + (after ? 1 : 0),
  };
}

DioDestination dio_destination_in_group (DioObject *group) {
  return (DioDestination){ .takes = DIO_SORT_RESOURCE, .group = group };
}

static gboolean lies_in_scene (const DioPlace *place) {
  return dio_object_get_role (dio_place_get_root (place)) == DIO_ROLE_SCENE;
}

/* An instance stays inside the template that is open, and otherwise in the scenes. */
static gboolean takes_instances (DioSession *session, const DioPlace *parent) {
  return dio_session_count_open_templates (session) > 0
             ? dio_place_get_root (parent) == dio_scene_get_object (dio_session_get_scene (session))
             : lies_in_scene (parent);
}

gboolean dio_destination_takes (const DioDestination *destination, DioSession *session,
                                DioItem *item) {
  DioSort sort = dio_item_get_sort (item);
  const DioObject *object = dio_item_get_object (item);
  gboolean foreign = dio_item_get_session (item) != session;
  if (destination->takes == DIO_SORT_RESOURCE)
    return (sort & DIO_SORT_LISTED) &&
           (foreign ||
            (object != destination->group && dio_object_get_group (object) != destination->group));
  if (!(sort & destination->takes) || (foreign && sort == DIO_SORT_TEMPLATE))
    return FALSE;
  if (foreign)
    return TRUE;
  if (sort == DIO_SORT_COMPONENT)
    return destination->component_position != DIO_END ||
           !dio_template_has_component (dio_place_get_object (destination->parent), object);
  if (sort == DIO_SORT_INSTANCE && !takes_instances (session, destination->parent))
    return FALSE;
  g_autoptr (DioPlace) place = dio_item_find_place (item);
  return !dio_place_contains (place, destination->parent);
}

static gboolean regroup (DioSession *session, const GPtrArray *objects, DioObject *group) {
  g_autoptr (GError) error = NULL;
  g_autofree char *name = dio_name_objects (objects);
  dio_step_begin (session, _ ("Move %s"), name);
  for (guint i = 0; i < objects->len && error == NULL; i++)
    if (objects->pdata[i] != group && dio_object_get_group (objects->pdata[i]) != group)
      dio_edit_move_to_group (objects->pdata[i], group, &error);
  if (!dio_step_end (session, error))
    return FALSE;
  dio_select_objects (session, objects, NULL);
  return TRUE;
}

static gboolean add_children (DioSession *session, const GPtrArray *templates,
                              const DioDestination *destination) {
  g_autoptr (GError) error = NULL;
  g_autofree char *name = dio_name_objects (templates);
  const DioScope scope = dio_session_find_scope (session, destination->parent);
  DioObject *parent = dio_template_get_named (dio_place_get_object (destination->parent));
  const guint n_inherited = dio_template_get_n_inherited (parent),
              length = dio_template_get_n_children (parent);
  const guint first = scope != DIO_SCOPE_TEMPLATE
                          ? dio_template_get_n_children (dio_place_get_object (destination->parent))
                          : CLAMP (destination->position, n_inherited, length);
  dio_step_begin (session, _ ("Add %s"), name);
  for (guint i = 0; i < templates->len && error == NULL; i++) {
    if (scope != DIO_SCOPE_TEMPLATE)
      dio_edit_add_own_child (destination->parent, scope, templates->pdata[i], &error);
    else
      dio_edit_add_child (parent, templates->pdata[i], first + i, &error);
  }
  if (!dio_step_end (session, error))
    return FALSE;

  g_autoptr (GPtrArray) places = dio_place_array_new ();
  for (guint i = 0; i < templates->len; i++)
    g_ptr_array_add (places, dio_place_new_child (destination->parent, first + i));
  dio_select_places (session, places);
  dio_offer_outer_overrides (session);
  if (scope == DIO_SCOPE_TEMPLATE)
    dio_say_reach (session, parent);
  return TRUE;
}

static gboolean move_places (DioSession *session, const GPtrArray *places,
                             const DioDestination *destination) {
  g_autoptr (GError) error = NULL;
  g_autofree char *name = dio_name_places (places);
  g_autoptr (DioPlace) old_place = dio_place_new_parent (places->pdata[0]);
  g_autoptr (DioObject) old_parent =
      dio_object_ref (dio_template_get_named (dio_place_get_object (old_place)));
  g_autoptr (DioObject) parent =
      dio_object_ref (dio_template_get_named (dio_place_get_object (destination->parent)));
  DioScope scope = dio_session_find_scope (session, destination->parent);
  if (scope == DIO_SCOPE_TEMPLATE)
    scope = dio_session_find_scope (session, old_place);
  dio_step_begin (session, _ ("Move %s"), name);
  g_autoptr (GPtrArray) moved =
      dio_edit_move_own (places, destination->parent, destination->position, scope, &error);
  if (!dio_step_end (session, error))
    return FALSE;
  dio_select_places (session, moved);
  if (old_parent != parent && scope == DIO_SCOPE_TEMPLATE) {
    dio_say_reach (session, old_parent);
    dio_say_reach (session, parent);
  }
  return TRUE;
}

static gboolean move_components (DioSession *session, const GPtrArray *components,
                                 const DioDestination *destination) {
  g_autoptr (GError) error = NULL;
  g_autofree char *name = dio_name_objects (components);
  DioObject *old_entity = dio_object_get_owner (components->pdata[0]), *entity = old_entity;
  guint position = destination->component_position;
  g_autoptr (GPtrArray) moved = g_ptr_array_new ();
  dio_step_begin (session, _ ("Move %s"), name);
  for (guint i = 0; i < components->len && error == NULL; i++) {
    DioObject *component = components->pdata[i];
    /* Among its siblings it stays in the template that has it. */
    if (!dio_template_has_component (dio_place_get_object (destination->parent), component))
      component = dio_edit_move_own_component (
          component, destination->parent, dio_session_find_scope (session, destination->parent),
          &error);
    if (component == NULL)
      break;
    entity = dio_object_get_owner (component);
    position = MIN (position, dio_template_get_n_components (entity));
    position -= dio_component_get_position (component) < position;
    dio_edit_reorder_component (component, position++, &error);
    g_ptr_array_add (moved, component);
  }
  if (!dio_step_end (session, error))
    return FALSE;
  dio_select_objects (session, moved, destination->parent);
  if (old_entity != entity) {
    dio_say_reach (session, old_entity);
    dio_say_reach (session, entity);
  }
  return TRUE;
}

gboolean dio_destination_put (const DioDestination *destination, DioSession *session,
                              const GPtrArray *items) {
  if (items->len > 0 && dio_item_get_session (items->pdata[0]) != session) {
    g_autofree char *text = dio_items_copy (items);
    return text != NULL && dio_destination_paste (destination, session, text);
  }

  DioSort sorts = dio_items_get_sorts (items);
  if (destination->takes == DIO_SORT_RESOURCE) {
    g_autoptr (GPtrArray) objects = dio_items_list_objects (items, DIO_SORT_LISTED);
    return objects->len > 0 && regroup (session, objects, destination->group);
  }
  sorts &= destination->takes;
  /* A template's child cannot move into the scene, but it can be used there as well. */
  if ((sorts & DIO_SORT_PLACE) &&
      (sorts & DIO_SORT_INSTANCE ? takes_instances (session, destination->parent)
                                 : !lies_in_scene (destination->parent))) {
    g_autoptr (GPtrArray) places = dio_items_list_places (items);
    return move_places (session, places, destination);
  }
  if (sorts & (DIO_SORT_PLACE | DIO_SORT_TEMPLATE)) {
    g_autoptr (GPtrArray) templates =
        dio_items_list_objects (items, DIO_SORT_PLACE | DIO_SORT_TEMPLATE);
    return add_children (session, templates, destination);
  }
  g_autoptr (GPtrArray) components = dio_items_list_objects (items, sorts);
  return components->len > 0 && move_components (session, components, destination);
}

/* Pasting appends, so the copies are then moved to the position that was asked for. */
static GPtrArray *place_copies (const GPtrArray *copies, const DioDestination *destination,
                                GError **error) {
  g_autoptr (GPtrArray) places = g_ptr_array_new ();
  DIO_POINTER_FOREACH (const DioTarget, copy, copies) {
    if (copy->place != NULL && dio_object_get_role (copy->object) == DIO_ROLE_ENTITY)
      g_ptr_array_add (places, copy->place);
  }
  if (places->len == 0 || !(destination->takes & DIO_SORT_PLACE) ||
      destination->position >= dio_place_get_position (places->pdata[0]))
    return NULL;
  return dio_edit_move (places, destination->parent, destination->position, error);
}

static gboolean paste (const DioDestination *destination, DioSession *session, const char *text,
                       gboolean as_instances) {
  g_autoptr (GError) error = NULL;
  dio_step_begin (session, "%s", _ ("Paste"));
  const DioScope scope =
      as_instances ? dio_session_find_scope (session, destination->parent) : DIO_SCOPE_TEMPLATE;
  g_autoptr (GPtrArray) copies =
      scope != DIO_SCOPE_TEMPLATE ? dio_edit_paste_own (text, destination->parent, scope, &error)
                                  : (as_instances ? dio_edit_paste_as_instances : dio_edit_paste) (
                                        dio_session_get_document (session), text,
                                        destination->parent, destination->group, &error);
  g_autoptr (GPtrArray) moved = copies != NULL ? place_copies (copies, destination, &error) : NULL;
  if (!dio_step_end (session, error) || copies == NULL)
    return FALSE;
  if (moved != NULL)
    dio_select_places (session, moved);
  else
    dio_select_targets (session, copies);

  const DioTarget *first = copies->len > 0 ? copies->pdata[0] : NULL;
  if (first != NULL && destination->parent != NULL && scope == DIO_SCOPE_TEMPLATE &&
      (first->place != NULL || dio_object_get_role (first->object) == DIO_ROLE_COMPONENT))
    dio_say_reach (session, dio_place_get_object (destination->parent));
  return TRUE;
}

gboolean dio_destination_paste (const DioDestination *destination, DioSession *session,
                                const char *text) {
  return paste (destination, session, text, TRUE);
}

gboolean dio_destination_paste_copies (const DioDestination *destination, DioSession *session,
                                       const char *text) {
  return paste (destination, session, text, FALSE);
}

char *dio_items_copy (const GPtrArray *items) {
  g_autoptr (GPtrArray) places = dio_items_list_places (items);
  if (places->len > 0)
    return dio_copy_instances (places);
  g_autoptr (GPtrArray) objects = dio_items_list_objects (items, DIO_SORT_OBJECT);
  return objects->len > 0 ? dio_copy_objects (objects) : NULL;
}
