/* Settles the selection a little at a time, so that a heap can be cancelled. */
#include "edits/settle-internal.h"
#include "session/editable.h"
#include "viewport/arrange.h"
#include "viewport/manipulation.h"
#include "widgets/compat.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

/* A dialog that is gone sooner than this would only flash. */
#define PATIENCE (G_TIME_SPAN_SECOND / 2)
/* Between two pictures of the dialog. */
#define TURN (G_TIME_SPAN_SECOND / 10)

typedef struct {
  DioSession *session; /* Referenced. */
  GArray *entities;
  GCancellable *work;
  GtkWidget *dialog, *bar;
  guint source;
  gboolean is_working; /* Then a change of the scene is its own. */
} Job;

static void job_free (Job *self) {
  g_clear_handle_id (&self->source, g_source_remove);
  g_signal_handlers_disconnect_by_data (self->session, self);
  g_object_unref (self->work);
  g_array_unref (self->entities);
  g_object_unref (self->session);
  g_free (self);
}

/* Returns whether it is over, well or badly. */
static gboolean work_for (Job *self, GTimeSpan span) {
  const gint64 end = g_get_monotonic_time () + span;
  g_autoptr (GError) error = NULL;
  gboolean is_over;
  self->is_working = TRUE;
  g_cancellable_push_current (self->work);
  do {
    g_clear_error (&error);
    dio_edit_settle (dio_session_get_scene (self->session), self->entities,
                     dio_session_get_scope (self->session), &error);
    is_over = !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK);
  } while (!is_over && g_get_monotonic_time () < end);
  g_cancellable_pop_current (self->work);
  if (is_over)
    dio_session_report (self->session, error);
  self->is_working = FALSE;
  return is_over;
}

static void stop (Job *self) {
  g_clear_handle_id (&self->source, g_source_remove);
  g_signal_handlers_disconnect_by_data (self->session, self);
  dio_question_answer (self->dialog, "cancel");
}

static gboolean go_on (gpointer user_data) {
  Job *self = user_data;
  gtk_progress_bar_pulse (GTK_PROGRESS_BAR (self->bar));
  if (!work_for (self, TURN))
    return G_SOURCE_CONTINUE;
  stop (self);
  return G_SOURCE_REMOVE;
}

static void on_scene_changed (Job *self) {
  if (self->is_working)
    return;
  dio_session_say (self->session, _ ("The scene has changed meanwhile, so nothing has settled."));
  stop (self);
}

static void on_answered (const char *response, gpointer self) {
  job_free (self);
}

void dio_settle_selection (DioStage *stage, GtkWidget *window) {
  Job *self = g_new (Job, 1);
  *self = (Job){ g_object_ref (dio_stage_get_session (stage)), dio_list_movable (stage),
                 g_cancellable_new () };
  if (work_for (self, PATIENCE)) {
    job_free (self);
    return;
  }
  self->bar = gtk_progress_bar_new ();
  dio_set_accessible_name (self->bar, _ ("Progress"));
  self->source = g_idle_add (go_on, self);
  g_signal_connect_swapped (self->session, "scene-changed", G_CALLBACK (on_scene_changed), self);
  g_signal_connect_swapped (self->session, "leaving-scene", G_CALLBACK (on_scene_changed), self);
  g_signal_connect_swapped (self->session, "closed", G_CALLBACK (stop), self);
  const DioResponse responses[] = { { "cancel", _ ("_Cancel") }, { 0 } };
  self->dialog = dio_ask (window, &(DioQuestion){ _ ("Settling"), NULL, self->bar, responses },
                          on_answered, self);
}
