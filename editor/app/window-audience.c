/* Who the window's file is for, and the question before an undecided one goes beyond NAP.
 *
 * No command knows of the question. The engine remarks on the step that goes too far; the step is
 * undone before it is ever drawn, and redone if the answer is yes. */
#include "app/window-private.h"

#include "app/audience-button.h"
#include "document/history-internal.h"
#include "edits/nap-internal.h"
#include "session/selection-memory.h"
#include "widgets/compat.h"

#include <glib/gi18n.h>

struct DioOverstep {
  DioWindow *window;
  DioSession *session; /* Both are referenced. */
  char *cause;
  guint start, end; /* Positions in the history, before and after what is in question. */
  GArray *selection;
};

static void finish (DioOverstep *overstep) {
  overstep->window->overstep = NULL;
  g_object_unref (overstep->window);
  g_object_unref (overstep->session);
  g_free (overstep->cause);
  g_clear_pointer (&overstep->selection, g_array_unref);
  g_free (overstep);
}

static void carry_out (const DioOverstep *overstep) {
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
  DioOverstep *overstep = user_data;
  DioDocument *document = dio_session_get_document (overstep->session);
  /* A change of the file may have taken the step's place meanwhile. */
  if (overstep->window->session == overstep->session &&
      dio_document_get_history_position (document) == overstep->start &&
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
  DioOverstep *overstep = user_data;
  DioDocument *document = dio_session_get_document (overstep->session);
  overstep->end = dio_document_get_history_position (document);
  if (overstep->window->session != overstep->session || overstep->end <= overstep->start) {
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
  const DioResponse responses[] = { { "cancel", _ ("_Cancel") },
                                    { "leave", _ ("_Leave NAP"), ADW_RESPONSE_SUGGESTED },
                                    { 0 } };
  dio_ask (GTK_WIDGET (overstep->window),
           &(DioQuestion){ _ ("Leave NAP?"), body, NULL, responses, "leave" }, on_answer, overstep);
  return G_SOURCE_REMOVE;
}

static void watch_for_overstep (DioWindow *self, DioDocument *document) {
  char *cause = self->overstep == NULL ? dio_document_take_remark (document) : NULL;
  if (cause == NULL)
    return;
  self->overstep = g_new (DioOverstep, 1);
  *self->overstep = (DioOverstep){ g_object_ref (self), g_object_ref (self->session), cause,
                                   dio_document_get_history_position (document) - 1 };
  g_idle_add_full (G_PRIORITY_HIGH, ask, self->overstep, NULL);
}

static void enable (DioWindow *self, const char *name, gboolean enabled) {
  g_simple_action_set_enabled (dio_window_find_action (self, name), enabled);
}

void dio_window_update_audience (DioWindow *self) {
  DioDocument *document = self->session != NULL ? dio_session_get_document (self->session) : NULL;
  const gboolean edits = document != NULL && dio_session_get_playing_scene (self->session) == NULL;
  enable (self, "show-audience", document != NULL);
  enable (self, "leave-nap", edits && dio_document_get_audience (document) != DIO_AUDIENCE_DIORAMA);
  enable (self, "return-to-nap",
          edits && dio_document_has_marker (document) &&
              dio_document_get_audience_without_marker (document) != DIO_AUDIENCE_DIORAMA);
  if (document == NULL)
    return;
  dio_audience_button_update (self->audience_button, document);
  watch_for_overstep (self, document);
}

static void set_marker (DioWindow *self, gboolean marked) {
  if (dio_window_settle (self))
    dio_edit_set_marker (dio_session_get_document (self->session), marked);
}

static void on_leave (GSimpleAction *action, GVariant *parameter, gpointer self) {
  set_marker (self, TRUE);
}

static void on_return (GSimpleAction *action, GVariant *parameter, gpointer self) {
  set_marker (self, FALSE);
}

static void on_show (GSimpleAction *action, GVariant *parameter, gpointer self) {
  gtk_menu_button_popup (DIO_WINDOW (self)->audience_button);
}

void dio_window_init_audience (DioWindow *self) {
  static const GActionEntry actions[] = {
    { "show-audience", on_show },
    { "leave-nap", on_leave },
    { "return-to-nap", on_return },
  };
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  self->audience_button = dio_audience_button_new ();
  gtk_box_prepend (GTK_BOX (self->document_buttons), GTK_WIDGET (self->audience_button));
  dio_window_update_audience (self);
}
