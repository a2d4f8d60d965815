#include "history/history-panel.h"

#include "widgets/template.h"

#include <glib/gi18n.h>

struct _DioHistoryPanel {
  DioListPanel parent_instance;
};

G_DEFINE_FINAL_TYPE (DioHistoryPanel, dio_history_panel, DIO_TYPE_LIST_PANEL)

DIO_DEFINE_BOX (DioHistoryRow, dio_history_row, "history/history-row.ui", *mark, *label)

/* The state after a step, or at position 0 that before the first. */
typedef struct {
  guint position;
  char label[];
} Step;

static DioDocument *get_document (DioListPanel *panel) {
  return dio_session_get_document (dio_list_panel_get_session (panel));
}

static GPtrArray *reload (DioListPanel *panel) {
  const DioDocument *document = get_document (panel);
  dio_list_panel_scroll_to (panel, dio_document_get_history_position (document));
  GPtrArray *steps = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i <= dio_document_get_n_steps (document); i++) {
    const char *label =
        i > 0 ? dio_document_get_step_label (document, i - 1) : _ ("Original State");
    const gsize size = strlen (label) + 1;
    Step *step = g_malloc (sizeof *step + size);
    step->position = i;
    memcpy (step->label, label, size);
    g_ptr_array_add (steps, step);
  }
  return steps;
}

static gboolean is_same (gconstpointer first, gconstpointer second) {
  const Step *a = first, *b = second;
  return a->position == b->position && g_str_equal (a->label, b->label);
}

static char *fill_view (DioListPanel *panel, gpointer view, gconstpointer data, guint position) {
  const DioHistoryRow *row = view;
  const guint current = dio_document_get_history_position (get_document (panel));
  const char *label = ((const Step *) data)->label;
  gtk_label_set_text (GTK_LABEL (row->label), label);
  gtk_widget_set_opacity (row->mark, position == current);
  dio_set_css_class (row->label, "current", position == current);
  dio_set_css_class (row->label, "dim-label", position > current);
  return g_strdup (label);
}

static void activate_row (DioListPanel *panel, gpointer data) {
  DioDocument *document = get_document (panel);
  dio_session_cancel_picking (dio_list_panel_get_session (panel));
  const guint position = ((const Step *) data)->position;
  gboolean moved = TRUE;
  for (guint at; moved && (at = dio_document_get_history_position (document)) != position;)
    moved = at > position ? dio_document_undo (document) : dio_document_redo (document);
  if (!moved)
    dio_session_report (dio_list_panel_get_session (panel), NULL);
}

static void dio_history_panel_class_init (DioHistoryPanelClass *klass) {
  DioListPanelClass *panel_class = DIO_LIST_PANEL_CLASS (klass);
  panel_class->signal = "history-changed";
  panel_class->reload = reload;
  panel_class->is_same = is_same;
  panel_class->new_view = dio_history_row_new;
  panel_class->fill_view = fill_view;
  panel_class->activate_row = activate_row;
}

static void dio_history_panel_init (DioHistoryPanel *self) {
  dio_set_accessible_name (GTK_WIDGET (self), _ ("List of Steps"));
}
