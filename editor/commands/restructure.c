/* Duplicating, grouping, and changing which template an instance has. */
#include "commands/commands-private.h"
#include "commands/destination.h"
#include "edits/placing-internal.h"
#include "edits/variations-internal.h"
#include "session/reach.h"

#include <glib/gi18n.h>

static void repeat_places (DioSession *session, const GPtrArray *places) {
  g_autoptr (GError) error = NULL;
  g_autofree char *name = dio_name_places (places);
  dio_step_begin (session, _ ("Duplicate %s"), name);
  const DioScope scope = dio_session_find_scope (session, places->pdata[0]);
  g_autoptr (GPtrArray) copies = dio_edit_repeat_own (places, scope, &error);
  if (!dio_step_end (session, error))
    return;
  dio_select_places (session, copies);
  g_autoptr (DioPlace) parent = dio_place_new_parent (copies->pdata[0]);
  if (scope == DIO_SCOPE_TEMPLATE)
    dio_say_reach (session, dio_place_get_object (parent));
}

void dio_command_duplicate (DioSession *session, GtkWidget *window) {
  const GPtrArray *items = dio_session_get_selection (session);
  g_autoptr (GPtrArray) places = dio_items_list_places (items);
  if (places->len > 0) {
    repeat_places (session, places);
    return;
  }

  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) objects = dio_items_list_objects (items, DIO_SORT_OBJECT);
  g_autoptr (GPtrArray) copies = g_ptr_array_new ();
  g_autoptr (DioPlace) place = items->len == 1 ? dio_item_get_place (items->pdata[0]) : NULL;
  g_autofree char *name = dio_name_objects (objects);
  dio_step_begin (session, _ ("Duplicate %s"), name);
  for (guint i = 0; i < objects->len && error == NULL; i++)
    g_ptr_array_add (copies, dio_edit_duplicate (objects->pdata[i], NULL, &error));
  if (!dio_step_end (session, error))
    return;
  dio_select_objects (session, copies, place);
  if (dio_object_get_role (copies->pdata[0]) == DIO_ROLE_COMPONENT)
    dio_say_reach (session, dio_object_get_owner (copies->pdata[0]));
}

void dio_command_duplicate_copy (DioSession *session, GtkWidget *window) {
  g_autoptr (GPtrArray) places = dio_items_list_places (dio_session_get_selection (session));
  g_autofree char *text = dio_copy_instances (places);
  g_auto (DioDestination) destination =
      dio_destination_beside (dio_place_copy (places->pdata[places->len - 1]), TRUE);
  dio_destination_paste_copies (&destination, session, text);
}

/* Ends the step that the caller began. */
static void wrap_places (DioSession *session, GtkWidget *window, const GPtrArray *places,
                         const char *stem) {
  g_autoptr (GError) error = NULL;
  g_autofree char *id = dio_document_suggest_id (dio_session_get_document (session), stem);
  g_autoptr (DioPlace) place = dio_edit_make_placed_template (places, id, &error);
  if (!dio_step_end (session, error))
    return;
  g_autoptr (DioPlace) parent = dio_place_new_parent (place);
  dio_select_child (session, parent, dio_place_get_position (place));
  dio_say_reach (session, dio_place_get_object (parent));
  dio_rename_template (session, window);
}

void dio_command_make_template (DioSession *session, GtkWidget *window) {
  g_autoptr (GPtrArray) places = dio_items_list_places (dio_session_get_selection (session));
  g_autofree char *name = dio_name_places (places);
  dio_step_begin (session, _ ("Make Template of %s"), name);
  wrap_places (session, window, places, "Template");
}

void dio_command_group (DioSession *session, GtkWidget *window) {
  const GPtrArray *items = dio_session_get_selection (session);
  g_autoptr (GPtrArray) places = dio_items_list_places (items);
  g_autoptr (GPtrArray) objects = dio_items_list_objects (items, DIO_SORT_LISTED);
  g_autofree char *name = places->len > 0 ? dio_name_places (places) : dio_name_objects (objects);
  dio_step_begin (session, _ ("Group %s"), name);
  if (places->len > 0) {
    wrap_places (session, window, places, "Group");
    return;
  }
  g_autoptr (GError) error = NULL;
  DioObject *group = dio_edit_group (objects, NULL, &error);
  if (!dio_step_end (session, error))
    return;
  dio_session_select (session, group, (DioEntity){ 0 });
  dio_command_rename (session, window);
}

gboolean dio_can_be_made_unique (const DioObject *entity) {
  return dio_template_get_base (entity) != NULL || dio_template_count_instances (entity) > 1;
}

void dio_command_make_unique (DioSession *session, GtkWidget *window) {
  g_autoptr (GPtrArray) places = dio_session_list_selected_places (session);
  g_autoptr (GError) error = NULL;
  g_autofree char *name = dio_name_places (places);
  dio_step_begin (session, _ ("Make %s Unique"), name);
  /* Templates change along the way, but no position does. */
  for (guint i = 0; i < places->len && error == NULL; i++) {
    const DioPlace *place = places->pdata[i];
    if (dio_can_be_made_unique (dio_place_get_object (place)))
      dio_edit_make_unique (place, NULL, &error);
  }
  if (dio_step_end (session, error))
    dio_select_places (session, places);
}
