#include "commands/delete.h"

#include "commands/chooser.h"
#include "commands/commands-private.h"
#include "commands/used-by.h"
#include "edits/removal-internal.h"
#include "session/reach.h"
#include "widgets/compat.h"
#include "widgets/icons.h"

#include <glib/gi18n.h>

#define MAX_HEIRS_NAMED 4

static char *name_removal (const DioRemoval *removal) {
  if (removal->own->len > 0) {
    g_autoptr (GPtrArray) objects = g_ptr_array_new ();
    DIO_POINTER_FOREACH (const DioTarget, target, removal->own)
      g_ptr_array_add (objects, target->object);
    return dio_name_objects (objects);
  }
  return removal->places->len > 0 ? dio_name_places (removal->places)
                                  : dio_name_objects (removal->objects);
}

/* Instances and components are removed from something; the rest is deleted. */
static DioObject *find_container (const DioRemoval *removal) {
  if (removal->own->len > 0)
    return NULL;
  if (removal->places->len > 0) {
    g_autoptr (DioPlace) parent = dio_place_new_parent (removal->places->pdata[0]);
    return dio_place_get_object (parent);
  }
  const DioObject *first = removal->objects->pdata[0];
  return dio_object_get_role (first) == DIO_ROLE_COMPONENT ? dio_object_get_owner (first) : NULL;
}

static guint count_bases (const DioObject *object) {
  guint count = 0;
  while (dio_object_is_alive (object) && (object = dio_template_get_base (object)) != NULL)
    count++;
  return count;
}

/* A variant has to go before its base. */
static int compare_heirs_first (gconstpointer a, gconstpointer b) {
  const guint ours = count_bases (*(const DioObject *const *) a);
  const guint theirs = count_bases (*(const DioObject *const *) b);
  return DIO_COMPARE (theirs, ours);
}

static void carry_out (DioSession *session, const DioRemoval *removal,
                       const DioTarget *replacement) {
  g_autoptr (GError) error = NULL;
  g_autofree char *name = name_removal (removal);
  DioObject *borrowed = find_container (removal);
  g_autoptr (DioObject) container = borrowed != NULL ? dio_object_ref (borrowed) : NULL;
  dio_step_begin (session,
                  container != NULL || removal->own->len > 0 ? _ ("Remove %s") : _ ("Delete %s"),
                  name);
  if (removal->own->len > 0)
    dio_edit_remove_all_own (
        removal,
        dio_session_get_scope (session) == DIO_SCOPE_INSTANCE ? DIO_SCOPE_INSTANCE : DIO_SCOPE_AUTO,
        &error);
  if (removal->places->len > 0)
    dio_edit_remove (removal->places, replacement, &error);
  g_ptr_array_sort (removal->objects, compare_heirs_first);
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

/* The caller frees it. It may be NULL. */
static char *describe_reach (const DioRemoval *removal) {
  if (removal->own->len == 0)
    return dio_describe_reach (find_container (removal));
  const DioTarget *first = removal->own->pdata[0];
  /* Such a place is a variant itself, and none of its instances. */
  if (dio_place_get_depth (first->place) == 0)
    return dio_describe_reach (dio_place_get_object (first->place));
  return g_strdup (removal->own->len == 1 ? _ ("This reaches this instance alone.")
                                          : _ ("This reaches these instances alone."));
}

/* A link that is only guessed at breaks with a warning. */
static gboolean stops_play (const DioRemoval *removal) {
  DIO_POINTER_FOREACH (const DioUse, link, removal->links)
    if (!link->inferred && dio_object_get_type (link->object) != NULL)
      return TRUE;
  return FALSE;
}

static char *describe_consequences (const DioRemoval *removal) {
  guint n = removal->uses->len;
  g_autofree char *count = g_strdup_printf (
      ngettext ("There is %u reference to it.", "There are %u references to it.", n), n);
  g_autofree char *reach = describe_reach (removal);
  GString *body = g_string_new (count);
  if (removal->links->len > 0)
    g_string_append_printf (body, " %s",
                            removal->own->len > 0
                                ? _ ("Links to it break.")
                                : _ ("Links break unless they are pointed elsewhere."));
  if (stops_play (removal))
    g_string_append_printf (body, " %s", _ ("A scene with a broken link does not play."));
  if (removal->leaves_orphans)
    g_string_append_printf (body, " %s", _ ("Its overrides are kept as orphans."));
  if (reach != NULL)
    g_string_append_printf (body, " %s", reach);
  return g_string_free (body, FALSE);
}

/* Says so if variants stand in the way. */
static gboolean refuse_for_heirs (DioSession *session, const DioRemoval *removal) {
  g_autoptr (GPtrArray) heirs = dio_removal_list_heirs (removal);
  if (heirs->len == 0)
    return FALSE;
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < MIN (heirs->len, MAX_HEIRS_NAMED); i++) {
    g_string_append (names, i > 0 ? ", " : "");
    g_string_append_printf (names, _ ("“%s”"), dio_object_get_id (heirs->pdata[i]));
  }
  g_string_append (names, heirs->len > MAX_HEIRS_NAMED ? ", …" : "");
  g_autofree char *name = name_removal (removal);
  /* Translators: what is to be deleted, then the names of the variants. */
  g_autofree char *text =
      g_strdup_printf (ngettext ("To delete %s, first delete its variant %s",
                                 "To delete %s, first delete its variants %s", heirs->len),
                       name, names->str);
  dio_session_say (session, text);
  return TRUE;
}

static void cancel_cb (GtkWidget *dialog) {
  dio_question_answer (dialog, "cancel");
}

/* Takes `removal`. */
static void confirm (DioSession *session, GtkWidget *anchor, DioRemoval *removal) {
  if (refuse_for_heirs (session, removal)) {
    dio_removal_free (removal);
    return;
  }
  if (removal->uses->len == 0) {
    if (removal->places->len + removal->objects->len + removal->own->len > 0)
      carry_out (session, removal, NULL);
    dio_removal_free (removal);
    return;
  }

  gboolean removes = find_container (removal) != NULL || removal->own->len > 0;
  g_autofree char *name = name_removal (removal);
  g_autofree char *heading = g_strdup_printf (removes ? _ ("Remove %s?") : _ ("Delete %s?"), name);
  g_autofree char *body = describe_consequences (removal);
  DioResponse responses[4] = { { "cancel", _ ("_Cancel") } };
  guint n = 1;
  if (removal->links->len > 0 && removal->own->len == 0)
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
  confirm (session, anchor,
           dio_removal_new (dio_session_get_scene (session), dio_place_array_new (), held));
}

static void clear_target (gpointer target) {
  dio_place_free (((DioTarget *) target)->place);
}

GArray *dio_target_array_new (void) {
  return dio_array_new_full (sizeof (DioTarget), clear_target);
}

void dio_delete_components (DioSession *session, GtkWidget *anchor, const GArray *components,
                            gboolean alone) {
  g_autoptr (GArray) dropped = dio_target_array_new ();
  g_autoptr (GPtrArray) deleted = g_ptr_array_new ();
  DIO_ARRAY_FOREACH (const DioTarget, target, components) {
    /* A variant drops what it inherits. */
    DioPlace *place =
        alone || target->place == NULL
            ? dio_place_copy (target->place)
            : dio_find_inheritor (dio_place_get_object (target->place), target->object);
    if (place != NULL)
      g_array_append_vals (dropped, &(DioTarget){ target->object, place }, 1);
    else if (!g_ptr_array_find (deleted, target->object, NULL))
      g_ptr_array_add (deleted, target->object);
  }
  if (dropped->len > 0 && deleted->len > 0)
    dio_session_say (session, _ ("Some of these inherit the component and others have it "
                                 "themselves. Remove it from one kind at a time."));
  else if (dropped->len > 0)
    confirm (session, anchor, dio_removal_new_own (dio_session_get_scene (session), dropped));
  else
    dio_delete_objects (session, anchor, deleted);
}

/* Where its parent has no other instance, an ordinary removal reaches it alone. */
static gboolean leaves_alone (DioSession *session, const DioPlace *place) {
  g_autoptr (DioPlace) parent = dio_place_new_parent (place);
  return dio_session_find_scope (session, place) != DIO_SCOPE_TEMPLATE &&
         dio_place_get_depth (parent) > 0 && dio_session_is_shared (session, parent);
}

static void delete_selected_components (DioSession *session, GtkWidget *anchor,
                                        const GPtrArray *items) {
  g_autoptr (GArray) targets = dio_target_array_new ();
  gboolean alone = TRUE;
  DIO_POINTER_FOREACH (DioItem, item, items) {
    const DioTarget target = { dio_item_get_object (item), dio_item_get_place (item) };
    alone &= dio_session_find_scope (session, target.place) != DIO_SCOPE_TEMPLATE;
    g_array_append_val (targets, target);
  }
  dio_delete_components (session, anchor, targets, alone);
}

void dio_delete_items (DioSession *session, GtkWidget *anchor, const GPtrArray *items) {
  if (dio_items_get_sorts (items) == DIO_SORT_COMPONENT) {
    delete_selected_components (session, anchor, items);
    return;
  }
  g_autoptr (GPtrArray) places = dio_items_list_places (items);
  g_autoptr (GArray) own = dio_target_array_new ();
  gboolean alone = FALSE;
  for (guint i = 0; !alone && i < places->len; i++)
    alone = leaves_alone (session, places->pdata[i]);
  for (guint i = 0; alone && i < places->len; i++)
    g_array_append_vals (
        own,
        &(DioTarget){ dio_place_get_object (places->pdata[i]), dio_place_copy (places->pdata[i]) },
        1);
  DioScene *scene = dio_session_get_scene (session);
  confirm (session, anchor,
           alone ? dio_removal_new_own (scene, own)
                 : dio_removal_new (scene, g_steal_pointer (&places),
                                    dio_items_list_objects (items, DIO_SORT_OBJECT)));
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
      dio_items_list_templates (dio_session_get_selection (session), DIO_SORT_PLACE);
  dio_delete_objects (session, window, templates);
}
