/* Offers the unsaved edits of editors that crashed, one document after the other. */
#include "app/window-private.h"

#include "setup/recent.h"
#include "widgets/compat.h"

#include <glib/gi18n.h>

typedef struct {
  DioWindow *window;
  DioStore *store;
} Offer;

/* Never one that has something else to lose. */
static DioWindow *choose_window (DioWindow *self, const char *path) {
  DioWindow *showing = path != NULL ? dio_window_find_showing (self, path) : NULL;
  if (showing != NULL)
    return showing;
  return self->session == NULL ? self
                               : dio_window_new (gtk_window_get_application (GTK_WINDOW (self)));
}

static void on_answered (const char *response, gpointer user_data) {
  g_autofree Offer *offer = user_data;
  g_autoptr (DioWindow) self = offer->window;
  if (g_str_equal (response, "recover")) {
    DioWindow *window = choose_window (self, dio_store_get_path (offer->store));
    /* The offers go on from there. */
    GPtrArray *rest = g_steal_pointer (&self->offers);
    g_clear_pointer (&window->offers, g_ptr_array_unref);
    window->offers = rest;
    gtk_window_present (GTK_WINDOW (window));
    dio_window_recover (window, offer->store);
    return;
  }
  (g_str_equal (response, "discard") ? dio_store_discard : dio_store_free) (offer->store);
  dio_window_offer_recovery (self, NULL);
}

static char *describe (const DioStore *store) {
  const char *path = dio_store_get_path (store);
  g_autoptr (GDateTime) moment = g_date_time_new_from_unix_local (dio_store_get_time (store));
  /* Translators: a date and a time of day, as for g_date_time_format (). */
  g_autofree char *time = moment != NULL ? g_date_time_format (moment, _ ("%x, %H:%M")) : NULL;
  if (path == NULL)
    /* Translators: %s is a date and time. */
    return g_strdup_printf (_ ("Diorama ended unexpectedly. It kept a new scene that was never "
                               "saved, as it was on %s."),
                            time);
  g_autofree char *name = dio_name_document (path);
  g_autofree char *folder = dio_describe_folder (path);
  /* Translators: a file, its folder, and a date and time. */
  return g_strdup_printf (
      _ ("Diorama ended unexpectedly. It kept your changes to “%s” in %s, as they were on %s."),
      name, folder, time);
}

static void ask (DioWindow *self, DioStore *store) {
  const DioResponse responses[] = {
    { "later", _ ("_Not Now") },
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
    { "recover", _ ("_Recover"), ADW_RESPONSE_SUGGESTED },
    { 0 },
  };
  g_autofree char *body = describe (store);
  dio_ask (GTK_WIDGET (self),
           &(DioQuestion){ _ ("Recover Unsaved Changes?"), body, .responses = responses,
                           .default_response = "recover" },
           on_answered, g_memdup2 (&(Offer){ g_object_ref (self), store }, sizeof (Offer)));
}

static DioStore *take_store_of (GPtrArray *stores, const char *path) {
  for (guint i = 0; stores != NULL && i < stores->len; i++)
    if (dio_is_same_file (path, dio_store_get_path (stores->pdata[i])))
      return g_ptr_array_steal_index (stores, i);
  return NULL;
}

void dio_window_offer_recovery (DioWindow *self, const char *path) {
  if (gtk_window_get_application (GTK_WINDOW (self)) == NULL)
    return;
  g_autoptr (GPtrArray) unclaimed = path != NULL ? dio_stores_claim () : NULL;
  DioStore *store = path != NULL ? take_store_of (self->offers, path) : NULL;
  if (store == NULL && path != NULL)
    store = take_store_of (unclaimed, path);
  if (store == NULL && self->offers != NULL && self->offers->len > 0)
    store = g_ptr_array_steal_index (self->offers, 0);
  if (store != NULL)
    ask (self, store);
}

void dio_window_claim_journals (DioWindow *self) {
  self->offers = dio_stores_claim ();
}
