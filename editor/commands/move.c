/* Reordering and reparenting from the menu and the keyboard. */
#include "commands/chooser.h"
#include "commands/commands-private.h"
#include "commands/destination.h"

#include <glib/gi18n.h>

static void put_selection (DioSession *session, const DioDestination *destination) {
  /* The edit changes the selection. */
  g_autoptr (GPtrArray) items = g_ptr_array_copy ((GPtrArray *) dio_session_get_selection (session),
                                                  (GCopyFunc) (GCallback) g_object_ref, NULL);
  dio_destination_put (destination, session, items);
}

/* The selected places, in order, if they have one parent. */
static GPtrArray *list_siblings (DioSession *session, DioPlace **parent) {
  g_autoptr (GPtrArray) places = dio_items_list_places (dio_session_get_selection (session));
  *parent = dio_place_new_parent (places->pdata[0]);
  for (guint i = 1; i < places->len; i++) {
    g_autoptr (DioPlace) other = dio_place_new_parent (places->pdata[i]);
    if (!dio_place_equal (other, *parent)) {
      dio_session_say (session, _ ("Only children of one parent can be moved like this."));
      return NULL;
    }
  }
  return g_steal_pointer (&places);
}

static void step_component (DioSession *session, gboolean down) {
  DioItem *item = dio_get_primary_item (session);
  const DioObject *component = dio_item_get_object (item);
  const DioObject *entity = dio_object_get_owner (component);
  guint neighbour = dio_component_get_position (component) + (down ? 1 : -1);
  if (neighbour >= dio_template_get_n_components (entity))
    return;
  g_auto (DioDestination) destination = dio_destination_beside_component (
      dio_item_get_place (item), dio_template_get_component (entity, neighbour), down);
  put_selection (session, &destination);
}

static void step (DioSession *session, gboolean down) {
  if (!(dio_items_get_sorts (dio_session_get_selection (session)) & DIO_SORT_PLACE)) {
    step_component (session, down);
    return;
  }
  g_autoptr (DioPlace) parent = NULL;
  g_autoptr (GPtrArray) places = list_siblings (session, &parent);
  if (places == NULL)
    return;
  guint edge = dio_place_get_position (places->pdata[down ? places->len - 1 : 0]);
  if (edge == (down ? dio_template_get_n_children (dio_place_get_object (parent)) - 1 : 0))
    return;
  put_selection (session, &(DioDestination){ .takes = DIO_SORT_PLACE,
                                             .parent = parent,
                                             .position = down ? edge + 2 : edge - 1 });
}

void dio_command_move_up (DioSession *session, GtkWidget *window) {
  step (session, FALSE);
}

void dio_command_move_down (DioSession *session, GtkWidget *window) {
  step (session, TRUE);
}

void dio_command_move_in (DioSession *session, GtkWidget *window) {
  g_autoptr (DioPlace) parent = NULL;
  g_autoptr (GPtrArray) places = list_siblings (session, &parent);
  guint first = places != NULL ? dio_place_get_position (places->pdata[0]) : 0;
  if (first == 0 || dio_template_get_child (dio_place_get_object (parent), first - 1) == NULL)
    return;
  g_auto (DioDestination) destination =
      dio_destination_inside (dio_place_new_child (parent, first - 1));
  put_selection (session, &destination);
}

void dio_command_move_out (DioSession *session, GtkWidget *window) {
  g_autoptr (DioPlace) parent = NULL;
  g_autoptr (GPtrArray) places = list_siblings (session, &parent);
  if (places == NULL || dio_place_get_depth (parent) == 0)
    return;
  g_auto (DioDestination) destination = dio_destination_beside (dio_place_copy (parent), TRUE);
  put_selection (session, &destination);
}

static void group_chosen_cb (DioSession *session, GtkWidget *window, const DioChoice *choice,
                             gpointer user_data) {
  const DioDestination destination = dio_destination_in_group (choice->object);
  put_selection (session, &destination);
}

static void parent_chosen_cb (DioSession *session, GtkWidget *window, const DioChoice *choice,
                              gpointer user_data) {
  g_auto (DioDestination) destination = dio_destination_inside (
      DIO_HANDLE_IS_SET (choice->entity)
          ? dio_entity_get_place (dio_session_get_scene (session), choice->entity)
          : dio_place_new (choice->object));
  put_selection (session, &destination);
}

static gboolean is_unselected (DioEntity entity, gpointer session) {
  return !dio_session_is_selected (
      session, dio_entity_get_object (dio_session_get_scene (session), entity), entity);
}

static void add_unselected (GPtrArray *choices, DioSession *session, DioRole role) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (dio_session_get_document (session));
  for (guint i = 0; i < objects->len; i++)
    if (dio_object_get_role (objects->pdata[i]) == role &&
        !dio_template_is_unnamed (objects->pdata[i]) &&
        !dio_session_is_selected (session, objects->pdata[i], (DioEntity){ 0 }))
      dio_choices_add_object (choices, objects->pdata[i]);
}

void dio_command_move_to (DioSession *session, GtkWidget *window) {
  DioSort sorts = dio_items_get_sorts (dio_session_get_selection (session));
  const DioScene *scene = dio_session_get_scene (session);
  g_autoptr (GPtrArray) choices = dio_choices_new ();
  DioChooserRequest request = { .title = _ ("Move To"),
                                .choices = choices,
                                .func = parent_chosen_cb };
  if (sorts & DIO_SORT_INSTANCE) {
    dio_choices_add_object (choices, dio_scene_get_object (scene))->subtitle = g_strdup ("/");
    dio_choices_add_instances (choices, scene, is_unselected, session);
  } else if (sorts & DIO_SORT_LISTED) {
    request.func = group_chosen_cb;
    dio_choices_add (choices, "go-top-symbolic", _ ("No Group"));
    add_unselected (choices, session, DIO_ROLE_GROUP);
  } else {
    add_unselected (choices, session, DIO_ROLE_ENTITY);
  }
  dio_chooser_present (session, window, &request);
}
