/* The NAP project of the window's file. */
#include "app/window-private.h"

#include "document/document-internal.h"
#include "project/module-offer.h"
#include "project/project-dialog.h"

static const DioProject *get_project (DioWindow *self) {
  return self->session != NULL ? dio_document_get_project (dio_session_get_document (self->session))
                               : NULL;
}

const char *dio_window_get_project_title (DioWindow *self) {
  return get_project (self) != NULL ? dio_project_get_title (get_project (self)) : NULL;
}

void dio_window_update_project (DioWindow *self) {
  g_simple_action_set_enabled (dio_window_find_action (self, "project"),
                               get_project (self) != NULL &&
                                   dio_session_get_playing_scene (self->session) == NULL);
}

static void on_changed (DioWindow *self, const DioChange *change) {
  if (change->everything)
    dio_window_update (self);
}

void dio_window_follow_project (DioWindow *self) {
  self->project_follower = dio_project_follower_new (self->session);
  dio_module_offer_watch (self->session, GTK_WIDGET (self));
  g_signal_connect_swapped (self->session, "changed", G_CALLBACK (on_changed), self);
}

void dio_window_release_project (DioWindow *self) {
  g_clear_pointer (&self->project_follower, dio_project_follower_stop);
  dio_module_offer_unwatch (self->session);
  g_simple_action_set_enabled (dio_window_find_action (self, "project"), FALSE);
}

static void on_project (GSimpleAction *action, GVariant *parameter, gpointer data) {
  DioWindow *self = data;
  if (dio_window_settle (self) && get_project (self) != NULL)
    dio_project_dialog_present (self->session, GTK_WINDOW (self));
}

static void on_open_beside (GSimpleAction *action, GVariant *target, gpointer self) {
  const char *path = g_variant_get_bytestring (target);
  if (dio_window_present_other (self, path))
    return;
  DioWindow *window = dio_window_new (gtk_window_get_application (self));
  gtk_window_present (GTK_WINDOW (window));
  dio_window_open (window, path, NULL);
}

static void on_activity (DioWindow *self) {
  if (get_project (self) != NULL && gtk_window_is_active (GTK_WINDOW (self)))
    dio_project_follower_check (self->project_follower);
}

void dio_window_init_project (DioWindow *self) {
  static const GActionEntry actions[] = {
    { "project", on_project },
    { "open-file-beside", on_open_beside, "ay" },
  };
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect (self, "notify::is-active", G_CALLBACK (on_activity), NULL);
  dio_window_update_project (self);
}
