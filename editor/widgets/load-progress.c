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
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("widgets/load-progress.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioLoadProgress, label);
  gtk_widget_class_bind_template_child (widget_class, DioLoadProgress, bar);
  gtk_widget_class_install_action (widget_class, "assets.cancel", NULL, on_cancel);
}

static void dio_load_progress_init (DioLoadProgress *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
}
