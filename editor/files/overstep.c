#include "files/overstep.h"

#include "document/history-internal.h"
#include "edits/nap-internal.h"
#include "session/selection-memory.h"
#include "session/settling.h"
#include "widgets/compat.h"

#include <glib/gi18n.h>

typedef struct {
  DioSession *session; /* Referenced. */
  GtkWidget *window;   /* NULL once the session is closed. */
  char *cause;         /* NULL unless a step is in question. */
  guint start, end;    /* Positions in the history, before and after what is in question. */
  GArray *selection;
} Overstep;

static void free_if_unused (Overstep *overstep) {
  if (overstep->window != NULL || overstep->cause != NULL)
    return;
  g_object_unref (overstep->session);
  g_free (overstep);
}

static void finish (Overstep *overstep) {
  dio_session_release (overstep->session);
  g_clear_pointer (&overstep->cause, g_free);
  g_clear_pointer (&overstep->selection, g_array_unref);
  free_if_unused (overstep);
}

static void carry_out (const Overstep *overstep) {
  DioDocument *document = dio_session_get_document (overstep->session);
  while (dio_document_redo (document))
    continue;
  dio_document_continue_step (document);
  dio_edit_set_marker (document, TRUE);
  dio_document_end (document, TRUE);
  dio_session_select (overstep->session, NULL, (DioEntity){ 0 });
  dio_recall_selection (overstep->session, overstep->selection);
}

static void on_answer (const char *response, gpointer user_data) {
  Overstep *overstep = user_data;
  DioDocument *document = dio_session_get_document (overstep->session);
  /* Another edit may have taken the step's place meanwhile. */
  if (overstep->window != NULL && dio_document_get_history_position (document) == overstep->start &&
      dio_document_get_n_steps (document) == overstep->end) {
    if (g_str_equal (response, "leave"))
      carry_out (overstep);
    else
      dio_document_drop_redo (document);
    g_signal_emit_by_name (overstep->session, "history-changed");
  }
  finish (overstep);
}

/* The command that made the step has returned by now. */
static gboolean ask (gpointer user_data) {
  Overstep *overstep = user_data;
  DioDocument *document = dio_session_get_document (overstep->session);
  overstep->end = dio_document_get_history_position (document);
  if (overstep->window == NULL || overstep->end <= overstep->start) {
    finish (overstep);
    return G_SOURCE_REMOVE;
  }
  overstep->selection = dio_remember_selection (overstep->session);
  g_autofree char *body = g_strdup_printf (
      /* Translators: an edit such as “Add Box”, and what NAP cannot express about it. */
      _ ("%s goes beyond NAP (%s).\n\nIf you go on, the file is for Diorama, and you are not asked "
         "again."),
      dio_document_get_step_label (document, overstep->start), overstep->cause);
  while (dio_document_get_history_position (document) > overstep->start &&
         dio_document_undo (document))
    continue;
  dio_confirm (overstep->window, _ ("Leave NAP?"), body, NULL,
               (DioResponse){ "leave", _ ("_Leave NAP"), ADW_RESPONSE_SUGGESTED }, on_answer,
               overstep);
  return G_SOURCE_REMOVE;
}

static void on_history_changed (Overstep *overstep) {
  DioDocument *document = dio_session_get_document (overstep->session);
  if (overstep->cause != NULL)
    return;
  overstep->cause = dio_document_take_remark (document);
  if (overstep->cause == NULL)
    return;
  overstep->start = dio_document_get_history_position (document) - 1;
  dio_session_hold (overstep->session);
  g_idle_add_full (G_PRIORITY_HIGH, ask, overstep, NULL);
}

static void on_closed (Overstep *overstep) {
  g_signal_handlers_disconnect_by_data (overstep->session, overstep);
  overstep->window = NULL;
  free_if_unused (overstep);
}

void dio_overstep_watch (DioSession *session, GtkWidget *window) {
  Overstep *overstep = g_new (Overstep, 1);
  *overstep = (Overstep){ g_object_ref (session), window };
  dio_document_set_guard (dio_session_get_document (session), DIO_GUARD_REMARKS, NULL);
  g_signal_connect_swapped (session, "history-changed", G_CALLBACK (on_history_changed), overstep);
  g_signal_connect_swapped (session, "closed", G_CALLBACK (on_closed), overstep);
}
