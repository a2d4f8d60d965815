#include "history/history-panel.h"

#include "widgets/template.h"

#include <glib/gi18n.h>

struct _DioHistoryPanel {
  DioListPanel parent_instance;
};

G_DEFINE_FINAL_TYPE (DioHistoryPanel, dio_history_panel, DIO_TYPE_LIST_PANEL)

DIO_DEFINE_BOX (DioHistoryRow, dio_history_row, "history/history-row.ui", *mark, *label)

/* Each row is the label of the state after a step, or at position 0 of that before the first. */
static GPtrArray *reload (DioListPanel *panel, DioSession *session) {
  const DioDocument *document = dio_session_get_document (session);
  dio_list_panel_scroll_to (panel, dio_document_get_history_position (document));
  GPtrArray *labels = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (labels, g_strdup (_ ("Original State")));
  for (guint i = 0; i < dio_document_get_n_steps (document); i++)
    g_ptr_array_add (labels, g_strdup (dio_document_get_step_label (document, i)));
  return labels;
}

static char *fill_view (DioListPanel *panel, gpointer view, gconstpointer label, guint position) {
  const DioHistoryRow *row = view;
  const guint current = dio_document_get_history_position (
      dio_session_get_document (dio_list_panel_get_session (panel)));
  dio_label_show_id (row->label, label);
  gtk_widget_set_opacity (row->mark, position == current);
  dio_set_css_class (row->label, "current", position == current);
  dio_set_css_class (row->label, "dim-label", position > current);
  return g_strdup (label);
}

static void activate_row (DioListPanel *panel, DioSession *session, guint position) {
  DioDocument *document = dio_session_get_document (session);
  dio_session_cancel_picking (session);
  gboolean moved = TRUE;
  for (guint at; moved && (at = dio_document_get_history_position (document)) != position;)
    moved = at > position ? dio_document_undo (document) : dio_document_redo (document);
  if (!moved)
    dio_session_report (session, NULL);
}

static void dio_history_panel_class_init (DioHistoryPanelClass *klass) {
  DioListPanelClass *panel_class = DIO_LIST_PANEL_CLASS (klass);
  panel_class->signal = "history-changed";
  panel_class->reload = reload;
  panel_class->is_same = g_str_equal;
  panel_class->new_view = dio_history_row_new;
  panel_class->fill_view = fill_view;
  panel_class->activate_row = activate_row;
}

static void dio_history_panel_init (DioHistoryPanel *self) {
  dio_set_accessible_name (GTK_WIDGET (self), _ ("List of Steps"));
}
