#include "recovery/offer.h"

#include "setup/recent.h"

#include <glib/gi18n.h>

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

void dio_offer_store (GtkWidget *parent, const DioStore *store, DioAnswerFunc func,
                      gpointer user_data) {
  const DioResponse responses[] = {
    { "later", _ ("_Not Now") },
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
    { "recover", _ ("_Recover"), ADW_RESPONSE_SUGGESTED },
    { 0 },
  };
  g_autofree char *body = describe (store);
  dio_ask (parent,
           &(DioQuestion){ _ ("Recover Unsaved Changes?"), body, .responses = responses,
                           .default_response = "recover" },
           func, user_data);
}
