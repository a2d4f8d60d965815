#include "files/library-follower.h"

#include "libraries/libraries-internal.h"
#include "player/library-watch.h"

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
}
