#include "commands/rename.h"

#include "commands/commands-private.h"
#include "compat.h"
#include "widgets.h"

#include <glib/gi18n.h>

#define RENAME_OFFERS_KEY "dio-rename-offers"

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

gboolean dio_rename (DioSession *session, DioObject *object, const char *typed) {
  g_autofree char *id = g_strstrip (g_strdup (typed));
  const char *old_id = dio_object_get_id (object);
  if (g_str_equal (typed, old_id) || g_str_equal (id, old_id) || !dio_object_is_alive (object))
    return TRUE;
  g_autoptr (GError) error = NULL;
  dio_edit_rename (object, id, &error);
  return dio_session_report (session, error);
}

typedef struct {
  DioSession *session;
  DioObject *object;
  GtkEditable *entry;
} Question;

static void answered_cb (const char *response, gpointer user_data) {
  g_autofree Question *question = user_data;
  if (g_str_equal (response, "rename"))
    dio_rename (question->session, question->object, gtk_editable_get_text (question->entry));
  g_object_unref (question->entry);
  dio_object_unref (question->object);
  g_object_unref (question->session);
}

static void ask_name (DioSession *session, GtkWidget *window, DioObject *object) {
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", dio_object_get_id (object),
                                   "activates-default", TRUE, NULL);
  dio_set_accessible_name (entry, _ ("New Name"));
  Question *question = g_new (Question, 1);
  *question = (Question){ g_object_ref (session), dio_object_ref (object),
                          g_object_ref_sink (GTK_EDITABLE (entry)) };
  const DioResponse responses[] = {
    { "cancel", _ ("_Cancel") },
    { "rename", _ ("_Rename"), ADW_RESPONSE_SUGGESTED },
    { NULL },
  };
  dio_ask (window,
           &(DioQuestion){ .heading = _ ("Rename"),
                           .extra = entry,
                           .responses = responses,
                           .default_response = "rename" },
           answered_cb, question);
  gtk_widget_grab_focus (entry);
}

void dio_command_rename (DioSession *session, GtkWidget *window) {
  DioItem *item = dio_get_primary_item (session);
  const GPtrArray *offers = get_offers (session);
  if (item == NULL)
    return;
  for (guint i = 0; i < offers->len; i++) {
    Offer *offer = offers->pdata[i];
    g_autoptr (GtkWidget) list = g_weak_ref_get (&offer->list);
    if (list != NULL && gtk_widget_get_mapped (list) && offer->func (list, item))
      return;
  }
  ask_name (session, window, dio_item_get_object (item));
}
