#include "history/history-panel.h"

#include "widgets/widgets.h"

#include <glib/gi18n.h>

/* Row 0 is the state before the first step, so a row's position is a history position. */
struct _DioHistoryPanel {
  DioListPanel parent_instance;
};

G_DEFINE_FINAL_TYPE (DioHistoryPanel, dio_history_panel, DIO_TYPE_LIST_PANEL)

typedef struct {
  GtkWidget *mark, *label;
} Row;

static DioDocument *get_document (DioListPanel *panel) {
  return dio_session_get_document (dio_list_panel_get_session (panel));
}

static guint reload (DioListPanel *panel) {
  const DioDocument *document = get_document (panel);
  dio_list_panel_scroll_to (panel, dio_document_get_history_position (document));
  return dio_document_get_n_steps (document) + 1;
}

static gpointer build_row (DioListPanel *panel, GtkBox *box) {
  Row *row = g_new (Row, 1);
  row->mark = gtk_image_new_from_icon_name ("object-select-symbolic");
  row->label = dio_label_new (PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_widget_add_css_class (row->mark, "accent");
  gtk_box_append (box, row->mark);
  gtk_box_append (box, row->label);
  return row;
}

static char *fill_row (DioListPanel *panel, gpointer widgets, guint position) {
  const Row *row = widgets;
  const DioDocument *document = get_document (panel);
  const guint current = dio_document_get_history_position (document);
  const char *label =
      position > 0 ? dio_document_get_step_label (document, position - 1) : _ ("Original State");
  gtk_label_set_text (GTK_LABEL (row->label), label);
  gtk_widget_set_opacity (row->mark, position == current);
  dio_set_css_class (row->label, "current", position == current);
  dio_set_css_class (row->label, "dim-label", position > current);
  return g_strdup (label);
}

static void activate_row (DioListPanel *panel, guint position) {
  DioDocument *document = get_document (panel);
  dio_session_cancel_picking (dio_list_panel_get_session (panel));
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
  panel_class->build_row = build_row;
  panel_class->fill_row = fill_row;
  panel_class->activate_row = activate_row;
}

static void dio_history_panel_init (DioHistoryPanel *self) {
  dio_set_accessible_name (GTK_WIDGET (self), _ ("List of Steps"));
}
