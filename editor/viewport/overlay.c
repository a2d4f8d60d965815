#include "viewport/overlay.h"

struct _DioOverlay {
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (DioOverlay, dio_overlay, GTK_TYPE_WIDGET)

static guint paint_signal;

static void snapshot (GtkWidget *widget, GtkSnapshot *snapshot) {
  g_signal_emit (widget, paint_signal, 0, snapshot);
}

static void dio_overlay_class_init (DioOverlayClass *klass) {
  GTK_WIDGET_CLASS (klass)->snapshot = snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
  paint_signal = g_signal_new ("paint", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, GTK_TYPE_SNAPSHOT);
}

static void dio_overlay_init (DioOverlay *self) {
  gtk_widget_set_can_target (GTK_WIDGET (self), FALSE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
