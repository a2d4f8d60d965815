#include "files/file-window.h"

#include "files/library-follower.h"
#include "files/overstep.h"
#include "modules/modules.h"
#include "recovery/journal.h"
#include "session/settling.h"

#include <glib/gi18n.h>

typedef struct {
  DioSession *session;
  DioJournal *journal;
  DioFileFollower *follower;
} DioFileWindowPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (DioFileWindow, dio_file_window, ADW_TYPE_APPLICATION_WINDOW)

static DioFileWindowPrivate *get_private (DioFileWindow *self) {
  return dio_file_window_get_instance_private (self);
}

DioSession *dio_file_window_get_session (DioFileWindow *self) {
  return get_private (self)->session;
}

DioFileFollower *dio_file_window_get_follower (DioFileWindow *self) {
  return get_private (self)->follower;
}

const char *dio_file_window_get_path (DioFileWindow *self) {
  DioSession *session = get_private (self)->session;
  return session != NULL ? dio_document_get_path (dio_session_get_document (session)) : NULL;
}

gboolean dio_file_window_settle (DioFileWindow *self) {
  return dio_session_settle (get_private (self)->session, GTK_WINDOW (self));
}

gboolean dio_is_same_file (const char *path, const char *other_path) {
  g_autofree char *real = realpath (path, NULL);
  g_autofree char *other = other_path != NULL ? realpath (other_path, NULL) : NULL;
  return real != NULL && g_strcmp0 (real, other) == 0;
}

DioFileWindow *dio_file_window_find_showing (DioFileWindow *self, const char *path) {
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self));
  for (GList *at = gtk_application_get_windows (application); at != NULL; at = at->next)
    if (DIO_IS_FILE_WINDOW (at->data) &&
        dio_is_same_file (path, dio_file_window_get_path (at->data)))
      return at->data;
  return NULL;
}

static void on_journal_failed (const char *cause, gpointer session) {
  g_autofree char *text = g_strdup_printf (
      _ ("Unsaved changes cannot be kept safe from a crash, so save often. %s"), cause);
  dio_session_say (session, text);
}

static void close_session (DioFileWindowPrivate *priv) {
  g_signal_emit_by_name (priv->session, "closed");
  g_signal_handlers_disconnect_by_data (priv->session, priv->journal);
  g_clear_pointer (&priv->journal, dio_journal_free);
  g_autoptr (DioSession) session = g_steal_pointer (&priv->session);
  g_clear_pointer (&priv->follower, dio_file_follower_free);
}

void dio_file_window_take_session (DioFileWindow *self, DioSession *session, DioStore *recovered) {
  DioFileWindowPrivate *priv = get_private (self);
  if (priv->session != NULL)
    close_session (priv);
  if (session == NULL)
    return;
  priv->session = session;
  priv->journal = dio_journal_new (dio_session_get_document (session), on_journal_failed, session);
  g_signal_connect_swapped (session, "history-changed", G_CALLBACK (dio_journal_update),
                            priv->journal);
  g_signal_connect_swapped (session, "file-changed", G_CALLBACK (dio_journal_update),
                            priv->journal);
  if (recovered != NULL)
    dio_journal_succeed (priv->journal, recovered);
  priv->follower = dio_file_follower_new (session, GTK_WINDOW (self));
  dio_library_follower_start (session);
  dio_modules_watch (session, GTK_WIDGET (self));
  dio_overstep_watch (session, GTK_WIDGET (self));
  DIO_FILE_WINDOW_GET_CLASS (self)->show_session (self, session);
}

DioFileWindow *dio_file_window_new_beside (DioFileWindow *self) {
  GtkWindow *window = g_object_new (G_OBJECT_TYPE (self), "application",
                                    gtk_window_get_application (GTK_WINDOW (self)), NULL);
  gtk_window_present (window);
  return DIO_FILE_WINDOW (window);
}

static void dio_file_window_class_init (DioFileWindowClass *klass) {
}

static void dio_file_window_init (DioFileWindow *self) {
  /* A dialog then blocks only its own window. */
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();
  gtk_window_group_add_window (group, GTK_WINDOW (self));
}
