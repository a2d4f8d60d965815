#include "session/settling.h"

#include "session/editable.h"
#include "session/session-private.h"

gboolean dio_session_settle (DioSession *self, GtkWindow *window) {
  if (self == NULL)
    return TRUE;
  if (dio_session_is_in_gesture (dio_session_get_shown (self)))
    return FALSE;
  /* A field commits when it loses the focus. */
  if (GTK_IS_TEXT (gtk_window_get_focus (window))) {
    g_autoptr (GtkWidget) field = g_object_ref (gtk_window_get_focus (window));
    gtk_window_set_focus (window, NULL);
    if (gtk_widget_get_mapped (field))
      gtk_text_grab_focus_without_selecting (GTK_TEXT (field));
  }
  return !dio_session_is_held (self);
}

void dio_session_hold (DioSession *self) {
  self->n_holds++;
}

void dio_session_release (DioSession *self) {
  g_return_if_fail (self->n_holds > 0);
  self->n_holds--;
}

gboolean dio_session_is_held (DioSession *self) {
  return self->n_holds > 0;
}
