#include "commands/delete.h"

#include "commands/chooser.h"
#include "commands/commands-private.h"
#include "commands/used-by.h"
#include "edits/removal-internal.h"
#include "widgets/compat.h"
#include "widgets/icons.h"

#include <glib/gi18n.h>

static char *name_removal (const DioRemoval *removal) {
  return removal->places->len > 0 ? dio_name_places (removal->places)
                                  : dio_name_objects (removal->objects);
}

/* Instances and components are removed from something; the rest is deleted. */
static DioObject *find_container (const DioRemoval *removal) {
  if (removal->places->len > 0) {
    g_autoptr (DioPlace) parent = dio_place_new_parent (removal->places->pdata[0]);
    return dio_place_get_object (parent);
  }
  const DioObject *first = removal->objects->pdata[0];
  return dio_object_get_role (first) == DIO_ROLE_COMPONENT ? dio_object_get_owner (first) : NULL;
}

static void carry_out (DioSession *session, const DioRemoval *removal,
                       const DioTarget *replacement) {
  g_autoptr (GError) error = NULL;
  g_autofree char *name = name_removal (removal);
  DioObject *borrowed = find_container (removal);
  g_autoptr (DioObject) container = borrowed != NULL ? dio_object_ref (borrowed) : NULL;
  dio_step_begin (session, container != NULL ? _ ("Remove %s") : _ ("Delete %s"), name);
  if (removal->places->len > 0)
    dio_edit_remove (removal->places, replacement, &error);
  for (guint i = 0; i < removal->objects->len && error == NULL; i++)
    if (dio_object_is_alive (removal->objects->pdata[i]))
      dio_edit_delete (removal->objects->pdata[i], replacement, &error);
  if (!dio_step_end (session, error))
    return;
  /* Another entry for the same child must not take the removed one's place in the selection. */
  if (removal->places->len > 0)
    dio_session_select (session, NULL, (DioEntity){ 0 });
  if (container != NULL)
    dio_say_reach (session, container);
}

static void replacement_chosen_cb (DioSession *session, GtkWidget *window, const DioChoice *choice,
                                   gpointer removal) {
  g_autoptr (DioPlace) place =
      dio_entity_get_place (dio_session_get_scene (session), choice->entity);
  carry_out (session, removal, &(DioTarget){ choice->object, place });
}

static GPtrArray *list_replacements (const DioRemoval *removal, const DioScene *scene) {
  g_autoptr (GArray) found = dio_removal_list_replacements (removal, scene);
  GPtrArray *choices = dio_choices_new ();
  DIO_ARRAY_FOREACH (const DioReplacement, one, found) {
    DioChoice *choice = dio_choices_add_object (choices, one->object);
    choice->entity = one->entity;
    choice->subtitle = DIO_HANDLE_IS_SET (one->entity) ? dio_entity_get_path (scene, one->entity)
                                                       : dio_kind_label_for_object (one->object);
  }
  return choices;
}

typedef struct {
  DioSession *session; /* Referenced. */
  DioRemoval *removal;
  GtkWidget *window;
} Question;

static void answered_cb (const char *response, gpointer user_data) {
  g_autofree Question *question = user_data;
  g_autoptr (DioSession) session = question->session;
  g_autoptr (DioRemoval) removal = question->removal;
  if (g_str_equal (response, "delete"))
    carry_out (session, removal, NULL);
  if (!g_str_equal (response, "redirect"))
    return;
  g_autoptr (GPtrArray) choices = list_replacements (removal, dio_session_get_scene (session));
  dio_chooser_present (session, question->window,
                       &(DioChooserRequest){ .title = _ ("Point the Links At"),
                                             .choices = choices,
                                             .func = replacement_chosen_cb,
                                             .user_data = g_steal_pointer (&removal),
                                             .destroy = (GDestroyNotify) dio_removal_free });
}

static char *describe_consequences (const DioRemoval *removal) {
  guint n = removal->uses->len;
  g_autofree char *count = g_strdup_printf (
      ngettext ("There is %u reference to it.", "There are %u references to it.", n), n);
  const DioObject *container = find_container (removal);
  g_autofree char *reach = container != NULL ? dio_describe_reach (container) : NULL;
  GString *body = g_string_new (count);
  if (removal->links->len > 0)
    g_string_append_printf (body, " %s", _ ("Links break unless they are pointed elsewhere."));
  if (removal->leaves_orphans)
    g_string_append_printf (body, " %s", _ ("Its overrides are kept as orphans."));
  if (reach != NULL)
    g_string_append_printf (body, " %s", reach);
  return g_string_free (body, FALSE);
}

static void cancel_cb (GtkWidget *dialog) {
  dio_question_answer (dialog, "cancel");
}

/* Takes both arrays. */
static void confirm (DioSession *session, GtkWidget *anchor, GPtrArray *places,
                     GPtrArray *objects) {
  DioRemoval *removal = dio_removal_new (dio_session_get_scene (session), places, objects);
  if (removal->uses->len == 0) {
    if (removal->places->len > 0 || removal->objects->len > 0)
      carry_out (session, removal, NULL);
    dio_removal_free (removal);
    return;
  }

  gboolean removes = find_container (removal) != NULL;
  g_autofree char *name = name_removal (removal);
  g_autofree char *heading = g_strdup_printf (removes ? _ ("Remove %s?") : _ ("Delete %s?"), name);
  g_autofree char *body = describe_consequences (removal);
  DioResponse responses[4] = { { "cancel", _ ("_Cancel") } };
  guint n = 1;
  if (removal->links->len > 0)
    responses[n++] = (DioResponse){ "redirect", _ ("_Point Links Elsewhere…") };
  responses[n] =
      (DioResponse){ "delete", removes ? _ ("_Remove") : _ ("_Delete"), ADW_RESPONSE_DESTRUCTIVE };

  GtkWidget *list = dio_use_list_new (session, _ ("References"), removal->uses);
  gtk_widget_set_size_request (list, 420, -1);
  /* The focus begins on the answer. */
  gtk_widget_set_can_focus (list, FALSE);
  Question *question = g_new (Question, 1);
  *question =
      (Question){ g_object_ref (session), removal, GTK_WIDGET (gtk_widget_get_root (anchor)) };
  GtkWidget *dialog = dio_ask (anchor,
                               &(DioQuestion){ .heading = heading,
                                               .body = body,
                                               .extra = list,
                                               .responses = responses,
                                               .default_response = "delete" },
                               answered_cb, question);
  gtk_widget_set_can_focus (list, TRUE);
  /* Going to a reference is a change of mind. */
  g_signal_connect_object (session, "reveal", G_CALLBACK (cancel_cb), dialog, G_CONNECT_SWAPPED);
  /* After a reload, other instances may stand in the places that were asked about. */
  g_signal_connect_object (session, "file-changed", G_CALLBACK (cancel_cb), dialog,
                           G_CONNECT_SWAPPED);
}

void dio_delete_objects (DioSession *session, GtkWidget *anchor, const GPtrArray *objects) {
  GPtrArray *held = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref);
  for (guint i = 0; i < objects->len; i++)
    g_ptr_array_add (held, dio_object_ref (objects->pdata[i]));
  confirm (session, anchor, dio_place_array_new (), held);
}

void dio_delete_items (DioSession *session, GtkWidget *anchor, const GPtrArray *items) {
  confirm (session, anchor, dio_items_list_places (items),
           dio_items_list_objects (items, DIO_SORT_OBJECT));
}

/* Nothing can refer to a child that names no entity. */
static void remove_missing (DioSession *session, const GPtrArray *items) {
  g_autoptr (GPtrArray) places = dio_place_array_new ();
  for (guint i = 0; i < items->len; i++)
    if (dio_item_get_sort (items->pdata[i]) == DIO_SORT_MISSING) {
      g_autoptr (DioPlace) parent = dio_place_new (dio_item_get_object (items->pdata[i]));
      g_ptr_array_add (places,
                       dio_place_new_child (parent, dio_item_get_slot (items->pdata[i])->index));
    }
  g_autoptr (GError) error = NULL;
  dio_step_begin (session, "%s",
                  ngettext ("Remove Missing Child", "Remove Missing Children", places->len));
  dio_edit_remove (places, NULL, &error);
  if (dio_step_end (session, error))
    dio_session_select (session, NULL, (DioEntity){ 0 });
}

void dio_command_delete (DioSession *session, GtkWidget *window) {
  const GPtrArray *items = dio_session_get_selection (session);
  if (dio_items_get_sorts (items) == DIO_SORT_MISSING)
    remove_missing (session, items);
  else
    dio_delete_items (session, window, items);
}

void dio_command_delete_template (DioSession *session, GtkWidget *window) {
  g_autoptr (GPtrArray) templates =
      dio_items_list_objects (dio_session_get_selection (session), DIO_SORT_PLACE);
  dio_delete_objects (session, window, templates);
}
