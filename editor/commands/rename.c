#include "commands/rename.h"

#include "commands/commands-private.h"
#include "commands/question-list.h"
#include "edits/edits-internal.h"
#include "session/reach.h"
#include "widgets/compat.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define RENAME_OFFERS_KEY "dio-rename-offers"
#define FEW_GUESSES 20

typedef struct {
  GWeakRef list;
  DioRenameFunc func;
} Offer;

static void offer_free (gpointer data) {
  g_weak_ref_clear (&((Offer *) data)->list);
  g_free (data);
}

static GPtrArray *get_offers (DioSession *session) {
  GPtrArray *offers = g_object_get_data (G_OBJECT (session), RENAME_OFFERS_KEY);
  if (offers == NULL) {
    offers = g_ptr_array_new_with_free_func (offer_free);
    g_object_set_data_full (G_OBJECT (session), RENAME_OFFERS_KEY, offers,
                            (GDestroyNotify) g_ptr_array_unref);
  }
  return offers;
}

void dio_rename_offer (DioSession *session, GtkWidget *list, DioRenameFunc func) {
  Offer *offer = g_new (Offer, 1);
  g_weak_ref_init (&offer->list, list);
  offer->func = func;
  g_ptr_array_add (get_offers (session), offer);
}

typedef struct {
  DioSession *session;
  DioObject *object;
  char *id;
  GPtrArray *guesses;
} Doubt;

static void doubt_answered_cb (const char *response, gpointer user_data) {
  g_autofree Doubt *doubt = user_data;
  g_autoptr (GError) error = NULL;
  if (g_str_equal (response, "rename")) {
    dio_edit_rename_with_parts (doubt->object, doubt->id, doubt->guesses, &error);
    dio_session_report (doubt->session, error);
  }
  g_ptr_array_unref (doubt->guesses);
  g_free (doubt->id);
  dio_object_unref (doubt->object);
  g_object_unref (doubt->session);
}

static void guess_toggled_cb (GtkCheckButton *check, GPtrArray *guesses) {
  for (guint i = 0; i < guesses->len; i++)
    ((DioGuess *) guesses->pdata[i])->follows = gtk_check_button_get_active (check);
}

/* Takes `alike`: the guesses for one property of one type, which are answered together. */
static GtkWidget *new_guess_row (GPtrArray *alike) {
  const DioGuess *first = alike->pdata[0];
  const char *type = dio_object_get_type_name (first->object);
  const char *id = dio_object_get_id (first->object);
  g_autofree char *where =
      alike->len > 1
          /* Translators: %s is a type. */
          ? g_strdup_printf (ngettext ("%u object of %s", "%u objects of %s", alike->len),
                             alike->len, type)
          : g_strdup_printf (*id != '\0' ? "%s · %s" : "%s%s", id, type);
  GtkWidget *row = dio_question_row_new (first->property, where);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "active", first->follows, "valign",
                                   GTK_ALIGN_CENTER, NULL);
  adw_action_row_add_prefix (ADW_ACTION_ROW (row), check);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), check);
  g_signal_connect_data (check, "toggled", G_CALLBACK (guess_toggled_cb), alike,
                         (GClosureNotify) (GCallback) g_ptr_array_unref, 0);
  return row;
}

static GtkWidget *new_guess_list (const GPtrArray *guesses) {
  g_autoptr (GHashTable) by_property =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) groups =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < guesses->len; i++) {
    DioGuess *guess = guesses->pdata[i];
    /* A few are answered one by one. */
    g_autofree char *key =
        g_strdup_printf ("%u %d %s %s", guesses->len <= FEW_GUESSES ? i : 0, guess->follows,
                         dio_object_get_type_name (guess->object), guess->property);
    GPtrArray *alike = g_hash_table_lookup (by_property, key);
    if (alike == NULL) {
      g_ptr_array_add (groups, alike = g_ptr_array_new ());
      g_hash_table_insert (by_property, g_steal_pointer (&key), alike);
    }
    g_ptr_array_add (alike, guess);
  }
  GtkListBox *rows = NULL;
  GtkWidget *list = dio_question_list_new (_ ("Possible Links"), &rows);
  for (guint i = 0; i < MIN (groups->len, DIO_MOST_QUESTION_ROWS); i++)
    gtk_list_box_append (rows, new_guess_row (g_ptr_array_ref (groups->pdata[i])));
  dio_question_list_count_rest (rows, groups->len);
  return list;
}

/* Takes `doubt`. */
static void ask_about_guesses (GtkWidget *anchor, Doubt *doubt) {
  const char *old_id = dio_object_get_id (doubt->object);
  g_autofree char *heading = g_strdup_printf (_ ("Rename “%s” to “%s”?"), old_id, doubt->id);
  g_autofree char *body = g_strdup_printf (
      _ ("These properties read “%s”, but nothing says whether they are links or text. The checked "
         "ones get the new name."),
      old_id);
  GtkWidget *list = new_guess_list (doubt->guesses);
  /* The focus begins on the answer. */
  gtk_widget_set_can_focus (list, FALSE);
  dio_confirm (anchor, heading, body, list,
               (DioResponse){ "rename", _ ("_Rename"), ADW_RESPONSE_SUGGESTED }, doubt_answered_cb,
               doubt);
  gtk_widget_set_can_focus (list, TRUE);
}

/* The instance that is to get a name of its own, or NULL. The caller owns it. */
static DioPlace *find_named_place (DioSession *session, const DioObject *object, DioEntity entity) {
  const DioScene *scene = dio_session_get_scene (session);
  g_autoptr (DioPlace) place =
      dio_entity_get_object (scene, entity) == object ? dio_entity_get_place (scene, entity) : NULL;
  if (place == NULL || dio_session_get_scope (session) == DIO_SCOPE_TEMPLATE)
    return NULL;
  const gboolean has_name = !g_str_equal (dio_template_get_name (object),
                                          dio_object_get_id (dio_template_get_named (object)));
  return has_name || dio_session_find_scope (session, place) != DIO_SCOPE_TEMPLATE
             ? g_steal_pointer (&place)
             : NULL;
}

const char *dio_get_renamed_text (DioSession *session, const DioObject *object, DioEntity entity) {
  g_autoptr (DioPlace) place = find_named_place (session, object, entity);
  return place != NULL ? dio_template_get_name (object)
                       : dio_object_get_id (dio_template_get_named (object));
}

gboolean dio_rename (DioSession *session, GtkWidget *anchor, DioObject *object, DioEntity entity,
                     const char *typed) {
  g_autofree char *id = g_strstrip (g_strdup (typed));
  const char *old_id = dio_get_renamed_text (session, object, entity);
  if (g_str_equal (typed, old_id) || g_str_equal (id, old_id) || !dio_object_is_alive (object))
    return TRUE;
  g_autoptr (GError) error = NULL;
  g_autoptr (DioPlace) place = find_named_place (session, object, entity);
  if (place != NULL) {
    dio_edit_name (place, DIO_SCOPE_AUTO, id, &error);
    return dio_session_report (session, error);
  }
  object = dio_template_get_named (object);
  g_autoptr (GPtrArray) guesses = dio_object_list_guesses (object);
  if (guesses->len == 0) {
    dio_edit_rename_with_parts (object, id, guesses, &error);
  } else if (dio_document_check_id (dio_session_get_document (session), id,
                                    dio_object_get_role (object), &error)) {
    const Doubt doubt = { g_object_ref (session), dio_object_ref (object), g_steal_pointer (&id),
                          g_steal_pointer (&guesses) };
    ask_about_guesses (anchor, g_memdup2 (&doubt, sizeof doubt));
  }
  return dio_session_report (session, error);
}

typedef struct {
  DioSession *session;
  DioObject *object;
  DioEntity entity;
  GtkEditable *entry;
  GtkWidget *window;
} Question;

static void answered_cb (const char *response, gpointer user_data) {
  g_autofree Question *question = user_data;
  if (g_str_equal (response, "rename"))
    dio_rename (question->session, question->window, question->object, question->entity,
                gtk_editable_get_text (question->entry));
  g_object_unref (question->entry);
  dio_object_unref (question->object);
  g_object_unref (question->session);
}

static void ask_name (DioSession *session, GtkWidget *window, DioObject *object, DioEntity entity) {
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "text", dio_get_renamed_text (session, object, entity),
                    "activates-default", TRUE, NULL);
  dio_set_accessible_name (entry, _ ("New Name"));
  Question *question = g_new (Question, 1);
  *question = (Question){ g_object_ref (session), dio_object_ref (object), entity,
                          g_object_ref_sink (GTK_EDITABLE (entry)), window };
  dio_confirm (window, _ ("Rename"), NULL, entry,
               (DioResponse){ "rename", _ ("_Rename"), ADW_RESPONSE_SUGGESTED }, answered_cb,
               question);
  gtk_widget_grab_focus (entry);
}

void dio_command_rename (DioSession *session, GtkWidget *window) {
  DioItem *item = dio_get_primary_item (session);
  const GPtrArray *offers = get_offers (session);
  if (item == NULL)
    return;
  DIO_POINTER_FOREACH (Offer, offer, offers) {
    g_autoptr (GtkWidget) list = g_weak_ref_get (&offer->list);
    if (list != NULL && gtk_widget_get_mapped (list) && offer->func (list, item))
      return;
  }
  ask_name (session, window, dio_item_get_object (item), dio_item_get_entity (item));
}

void dio_rename_template (DioSession *session, GtkWidget *window) {
  DioItem *item = dio_get_primary_item (session);
  g_autoptr (DioPlace) place = item != NULL ? find_named_place (session, dio_item_get_object (item),
                                                                dio_item_get_entity (item))
                                            : NULL;
  /* In the tree it is the instance that would get the name. */
  if (place != NULL)
    ask_name (session, window, dio_template_get_named (dio_item_get_object (item)),
              (DioEntity){ 0 });
  else
    dio_command_rename (session, window);
}
