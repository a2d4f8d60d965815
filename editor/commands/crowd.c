/* Baking a crowd, and overriding its agents. */
#include "commands/crowd.h"

#include "commands/commands-private.h"
#include "commands/question-list.h"
#include "crowds/bake-internal.h"
#include "widgets/compat.h"

#include <glib/gi18n.h>

DioEntity dio_get_selected_agent (DioSession *session) {
  DioItem *item = dio_get_primary_item (session);
  return item != NULL
             ? dio_entity_find_agent (dio_session_get_scene (session), dio_item_get_entity (item))
             : (DioEntity){ 0 };
}

DioInstance dio_get_selected_group (DioSession *session) {
  const DioScene *scene = dio_session_get_scene (session);
  DioItem *item = dio_get_primary_item (session);
  const DioEntity agent = dio_get_selected_agent (session);
  if (item == NULL || DIO_HANDLE_IS_SET (agent))
    return dio_agent_get_group (scene, agent);
  const DioEntity entity = dio_item_get_entity (item);
  g_autoptr (GArray) groups = dio_entity_list_components (scene, entity, DIO_AGENT_GROUP_TYPE_NAME);
  for (guint i = groups->len; i-- > 0;) {
    const DioInstance group = g_array_index (groups, DioInstance, i);
    if (i == 0 || dio_instance_get_object (scene, group) == dio_item_get_object (item))
      return group;
  }
  return (DioInstance){ 0 };
}

gboolean dio_has_selected_group (DioSession *session) {
  return DIO_HANDLE_IS_SET (dio_get_selected_group (session));
}

gboolean dio_has_selected_agent (DioSession *session) {
  return DIO_HANDLE_IS_SET (dio_get_selected_agent (session));
}

void dio_command_select_crowd (DioSession *session, GtkWidget *window) {
  const DioScene *scene = dio_session_get_scene (session);
  const DioEntity owner = dio_instance_get_entity (scene, dio_get_selected_group (session));
  dio_session_select (session, dio_entity_get_object (scene, owner), owner);
}

/* `was_asked`: the person has seen what is lost. */
static void bake (DioSession *session, DioInstance group, gboolean was_asked) {
  const DioScene *scene = dio_session_get_scene (session);
  g_autoptr (GPtrArray) places = dio_place_array_new ();
  g_ptr_array_add (places, dio_entity_get_place (scene, dio_instance_get_entity (scene, group)));
  g_autoptr (GError) error = NULL;
  if (dio_edit_bake (scene, group, &error) && was_asked)
    g_ptr_array_unref (dio_document_take_notes (dio_session_get_document (session)));
  if (dio_session_report (session, error))
    dio_select_places (session, places);
}

static void bake_answered_cb (const char *response, gpointer user_data) {
  g_autoptr (DioSession) session = user_data;
  if (g_str_equal (response, "bake"))
    bake (session, dio_get_selected_group (session), TRUE);
}

static GtkWidget *new_loss_row (const DioLoss *loss) {
  g_autofree char *label =
      *loss->property != '\0' ? dio_object_label_property (loss->object, loss->property) : NULL;
  /* Translators: a property, then the ID of its object. */
  g_autofree char *title =
      label != NULL ? g_strdup_printf (_ ("%s of %s"), label, dio_object_get_id (loss->object))
                    : NULL;
  g_autofree char *text = g_strdup (loss->text);
  *text = g_ascii_toupper (*text);
  return dio_question_row_new (title != NULL ? title : text, title != NULL ? text : NULL);
}

void dio_command_bake (DioSession *session, GtkWidget *window) {
  const DioInstance group = dio_get_selected_group (session);
  g_autoptr (GPtrArray) losses =
      dio_agent_group_list_losses (dio_session_get_scene (session), group);
  if (losses->len == 0) {
    bake (session, group, FALSE);
    return;
  }
  GtkListBox *rows = NULL;
  GtkWidget *list = dio_question_list_new (_ ("What Is Lost"), &rows);
  for (guint i = 0; i < MIN (losses->len, DIO_MOST_QUESTION_ROWS); i++)
    gtk_list_box_append (rows, new_loss_row (losses->pdata[i]));
  dio_question_list_count_rest (rows, losses->len);
  dio_confirm (window, _ ("Bake the Crowd?"),
               _ ("Its agents become ordinary entities, which the crowd no longer moves."), list,
               (DioResponse){ "bake", _ ("_Bake"), ADW_RESPONSE_DESTRUCTIVE }, bake_answered_cb,
               g_object_ref (session));
}

/* The DioEntity of each agent that is selected or has a selected part, once. */
static GArray *list_agents (DioSession *session) {
  const GPtrArray *items = dio_session_get_selection (session);
  g_autoptr (GHashTable) slots = g_hash_table_new (NULL, NULL);
  GArray *agents = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  for (guint i = 0; i < items->len; i++) {
    const DioEntity agent = dio_entity_find_agent (dio_session_get_scene (session),
                                                   dio_item_get_entity (items->pdata[i]));
    if (DIO_HANDLE_IS_SET (agent) && g_hash_table_add (slots, GUINT_TO_POINTER (agent.slot)))
      g_array_append_val (agents, agent);
  }
  return agents;
}

void dio_override_agent_types (DioSession *session, DioObject *type) {
  g_autoptr (GArray) agents = list_agents (session);
  g_autoptr (GError) error = NULL;
  dio_edit_override_agent_types (dio_session_get_scene (session), (const DioEntity *) agents->data,
                                 agents->len, type, &error);
  dio_session_report (session, error);
}

gboolean dio_has_overridden_agent (DioSession *session) {
  g_autoptr (GArray) agents = list_agents (session);
  DioAgentOverrides overrides = { 0 };
  for (guint i = 0;
       i < agents->len && !overrides.type_overridden && !overrides.direction_overridden; i++)
    dio_agent_inspect (dio_session_get_scene (session), g_array_index (agents, DioEntity, i),
                       &overrides);
  return overrides.type_overridden || overrides.direction_overridden;
}

void dio_command_revert_agent (DioSession *session, GtkWidget *window) {
  const DioScene *scene = dio_session_get_scene (session);
  g_autoptr (GArray) agents = list_agents (session);
  const DioEntity *entities = (const DioEntity *) agents->data;
  g_autoptr (GError) error = NULL;
  dio_step_begin (session, "%s", _ ("Revert Agent"));
  if (dio_edit_override_agent_types (scene, entities, agents->len, NULL, &error))
    dio_edit_override_agent_directions (scene, entities, agents->len, NULL, &error);
  dio_step_end (session, error);
}

gboolean dio_can_be_agent (const DioScene *scene, DioInstance group, const DioObject *template) {
  for (DioEntity at = dio_instance_get_entity (scene, group); DIO_HANDLE_IS_SET (at);
       at = dio_entity_get_parent (scene, at))
    if (dio_entity_get_object (scene, at) == template)
      return FALSE;
  return TRUE;
}

void dio_choose_agent_type (DioSession *session, GtkWidget *anchor, DioInstance group,
                            const char *title, DioChosenFunc func) {
  g_autoptr (GPtrArray) objects = dio_list_templates (session);
  g_autoptr (GPtrArray) choices = dio_choices_new ();
  for (guint i = 0; i < objects->len; i++)
    if (dio_can_be_agent (dio_session_get_scene (session), group, objects->pdata[i]))
      dio_choices_add_object (choices, objects->pdata[i]);
  dio_chooser_present (session, anchor,
                       &(DioChooserRequest){ .title = title, .choices = choices, .func = func });
}

static void type_chosen_cb (DioSession *session, GtkWidget *window, const DioChoice *choice,
                            gpointer user_data) {
  dio_override_agent_types (session, choice->object);
}

void dio_command_agent_type (DioSession *session, GtkWidget *window) {
  dio_choose_agent_type (session, window, dio_get_selected_group (session), _ ("Agent Type"),
                         type_chosen_cb);
}
