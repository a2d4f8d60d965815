#include "widgets/load-progress.h"

#include "widgets/widgets.h"

#include <diorama.h>
#include <glib/gi18n.h>

struct _DioLoadProgress {
  GtkBox parent_instance;
  GtkWidget *label, *bar;
};

G_DEFINE_FINAL_TYPE (DioLoadProgress, dio_load_progress, GTK_TYPE_BOX)

static void on_progress (const DioAssetProgress *progress, gpointer user_data) {
  DioLoadProgress *self = user_data;
  gtk_widget_set_visible (GTK_WIDGET (self), progress->n_files > 0);
  if (progress->n_files == 0)
    return;
  g_autofree char *text = g_strdup_printf (_ ("Reading “%s”…"), progress->name);
  gtk_label_set_text (GTK_LABEL (self->label), text);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar), progress->fraction);
}

static void on_cancel (GtkWidget *widget, const char *action, GVariant *parameter) {
  dio_assets_cancel ();
}

static void dio_load_progress_root (GtkWidget *widget) {
  GTK_WIDGET_CLASS (dio_load_progress_parent_class)->root (widget);
  dio_assets_add_listener (on_progress, widget);
}

static void dio_load_progress_unroot (GtkWidget *widget) {
  dio_assets_remove_listener (on_progress, widget);
  GTK_WIDGET_CLASS (dio_load_progress_parent_class)->unroot (widget);
}

static void dio_load_progress_class_init (DioLoadProgressClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  widget_class->root = dio_load_progress_root;
  widget_class->unroot = dio_load_progress_unroot;
  gtk_widget_class_install_action (widget_class, "assets.cancel", NULL, on_cancel);
}

static void dio_load_progress_init (DioLoadProgress *self) {
  g_object_set (self, "visible", FALSE, "spacing", 9, NULL);
  self->label = dio_label_new (PANGO_ELLIPSIZE_MIDDLE, NULL);
  self->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL);
  dio_set_accessible_name (self->bar, _ ("Reading Files"));
  GtkWidget *cancel = dio_flat_button_new ("window-close-symbolic", _ ("Cancel Reading"));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (cancel), "assets.cancel");
  gtk_box_append (GTK_BOX (self), self->label);
  gtk_box_append (GTK_BOX (self), self->bar);
  gtk_box_append (GTK_BOX (self), cancel);
}
