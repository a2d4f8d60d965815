#include "files/library-follower.h"

#include "libraries/models-internal.h"
#include "player/library-watch.h"
#include "widgets/toast.h"

#include <glib/gi18n.h>

static void on_library_changed (const char *path, gpointer session) {
  DioDocument *document = dio_session_get_document (session);
  dio_document_reload_libraries (document);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *text =
      g_strdup_printf (g_file_test (path, G_FILE_TEST_EXISTS)
                           ? _ ("The library “%s” has changed.")
                           : _ ("The library “%s” is no longer on disk. Stand-ins hold its place."),
                       name);
  dio_session_say (session, text);
}

static void on_models_changed (const GPtrArray *news, gpointer session) {
  dio_session_reload_libraries (session);
  if (news->len == 0)
    return;
  const DioModelNews *first = news->pdata[0];
  DIO_POINTER_FOREACH (const DioModelNews, one, news)
    first = one->error != NULL ? one : first;
  g_autofree char *name = g_filename_display_basename (first->model);
  g_autoptr (GArray) doubts = dio_document_list_doubts (dio_session_get_document (session));
  g_autofree char *text =
      first->error != NULL
          ? g_strdup_printf (_ ("The model “%s” cannot be read now, and shows as it was."), name)
      : doubts->len > 0
          ? g_strdup_printf (_ ("It is not clear what has become of the node “%s”."),
                             dio_template_get_name (g_array_index (doubts, DioDoubt, 0).node))
      : news->len == 1 ? g_strdup_printf (_ ("The model “%s” has changed."), name)
                       : g_strdup_printf (ngettext ("%u model has changed.",
                                                    "%u models have changed.", news->len),
                                          news->len);
  if (first->error == NULL && doubts->len > 0)
    g_signal_emit_by_name (session, "offer", text, &(DioOffer){ _ ("Match…"), "edit.match-nodes" });
  else
    dio_session_say (session, text);
}

static void stop_following_models (DioSession *session, DioModelWatch *watch) {
  g_signal_handlers_disconnect_by_data (session, watch);
  dio_model_watch_free (watch);
}

static void on_changed (DioSession *session, const DioChange *change, DioLibraryWatch *watch) {
  dio_library_watch_update (watch, dio_session_get_document (session));
}

static void on_closed (DioSession *session, DioLibraryWatch *watch) {
  g_signal_handlers_disconnect_by_data (session, watch);
  dio_library_watch_free (watch);
}

void dio_library_follower_start (DioSession *session) {
  DioLibraryWatch *watch = dio_library_watch_new (on_library_changed, session);
  dio_library_watch_update (watch, dio_session_get_document (session));
  g_signal_connect (session, "changed", G_CALLBACK (on_changed), watch);
  g_signal_connect (session, "closed", G_CALLBACK (on_closed), watch);
  g_signal_connect (
      session, "closed", G_CALLBACK (stop_following_models),
      dio_model_watch_new (dio_session_get_document (session), on_models_changed, session));
}
