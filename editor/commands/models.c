/* The commands for imported models: saying what has become of a node, and editing a material. */
#include "commands/commands-private.h"
#include "libraries/models-internal.h"

#include <glib/gi18n.h>

static void ask (DioSession *session, GtkWidget *window, const DioDoubt *doubt);

static void chosen_cb (DioSession *session, GtkWidget *window, const DioChoice *choice,
                       gpointer node) {
  g_autoptr (GError) error = NULL;
  dio_edit_match_node (node, choice->object, &error);
  if (!dio_session_report (session, error))
    return;
  g_autoptr (GArray) doubts = dio_document_list_doubts (dio_session_get_document (session));
  if (doubts->len > 0)
    ask (session, window, &g_array_index (doubts, DioDoubt, 0));
}

static void ask (DioSession *session, GtkWidget *window, const DioDoubt *doubt) {
  g_autoptr (GPtrArray) choices = dio_choices_new ();
  DIO_POINTER_FOREACH (DioObject, candidate, doubt->candidates)
    dio_choices_add (choices, "dio-entity-symbolic", dio_template_get_name (candidate))->object =
        dio_object_ref (candidate);
  dio_choices_add (choices, "user-trash-symbolic", _ ("It Is Gone"))->subtitle =
      g_strdup (_ ("What was added to it goes too"));
  g_autofree char *title =
      g_strdup_printf (_ ("What Has Become of “%s”?"), dio_template_get_name (doubt->node));
  g_autofree char *file = g_filename_display_basename (dio_object_get_library_file (doubt->node));
  g_autofree char *note = g_strdup_printf (
      _ ("Its overrides, links and children go to the node of “%s” that you choose."), file);
  dio_chooser_present (session, window,
                       &(DioChooserRequest){ .title = title,
                                             .note = note,
                                             .choices = choices,
                                             .func = chosen_cb,
                                             .user_data = dio_object_ref (doubt->node),
                                             .destroy = (GDestroyNotify) dio_object_unref });
}

void dio_command_match_nodes (DioSession *session, GtkWidget *window) {
  g_autoptr (GArray) doubts = dio_document_list_doubts (dio_session_get_document (session));
  if (doubts->len > 0)
    ask (session, window, &g_array_index (doubts, DioDoubt, 0));
  else
    dio_session_say (session, _ ("No node of a model is in doubt"));
}

gboolean dio_has_selected_model_material (DioSession *session) {
  return dio_session_get_selection (session)->len == 1 &&
         dio_object_is_model_material (dio_item_get_object (dio_get_primary_item (session)));
}

void dio_command_own_material (DioSession *session, GtkWidget *window) {
  g_autoptr (GError) error = NULL;
  DioObject *own =
      dio_edit_own_material (dio_item_get_object (dio_get_primary_item (session)), NULL, &error);
  if (dio_session_report (session, error))
    dio_session_select (session, own, (DioEntity){ 0 });
}
