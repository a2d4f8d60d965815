#include "devices/learn-banner.h"

#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define REFRESH_INTERVAL_MS 250

#define DIO_TYPE_LEARN_BANNER (dio_learn_banner_get_type ())
G_DECLARE_FINAL_TYPE (DioLearnBanner, dio_learn_banner, DIO, LEARN_BANNER, GtkBox)

struct _DioLearnBanner {
  GtkBox parent_instance;
  DioSession *session;
  GtkLabel *title, *ports;
  guint refresh_source;
};

G_DEFINE_FINAL_TYPE (DioLearnBanner, dio_learn_banner, GTK_TYPE_BOX)

static gboolean show_ports (gpointer user_data) {
  DioLearnBanner *self = user_data;
  g_autoptr (GArray) ports = dio_scene_list_ports (dio_session_get_listening_scene (self->session));
  g_autoptr (GString) text = g_string_new (ports->len == 0 ? _ ("No port can be opened.") : "");
  for (guint i = 0; i < ports->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "",
                            g_array_index (ports, DioPortStatus, i).detail);
  gtk_label_set_text (self->ports, text->str);
  return G_SOURCE_CONTINUE;
}

static void follow (DioLearnBanner *self) {
  const char *property = dio_session_get_learning (self->session);
  gtk_widget_set_visible (GTK_WIDGET (self), property != NULL);
  g_clear_handle_id (&self->refresh_source, g_source_remove);
  if (property == NULL)
    return;
  /* Translators: %s is the name of a property. */
  g_autofree char *title = g_strdup_printf (_ ("Move a fader or knob for %s"), property);
  gtk_label_set_text (self->title, title);
  show_ports (self);
  self->refresh_source = g_timeout_add (REFRESH_INTERVAL_MS, show_ports, self);
}

static void cancel (GtkWidget *widget, const char *action, GVariant *parameter) {
  dio_session_cancel_learning (DIO_LEARN_BANNER (widget)->session);
}

static void dio_learn_banner_dispose (GObject *object) {
  DioLearnBanner *self = DIO_LEARN_BANNER (object);
  g_clear_handle_id (&self->refresh_source, g_source_remove);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (dio_learn_banner_parent_class)->dispose (object);
}

static void dio_learn_banner_class_init (DioLearnBannerClass *klass) {
  G_OBJECT_CLASS (klass)->dispose = dio_learn_banner_dispose;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("devices/learn-banner.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioLearnBanner, title);
  gtk_widget_class_bind_template_child (widget_class, DioLearnBanner, ports);
  gtk_widget_class_install_action (widget_class, "learn.cancel", NULL, cancel);
}

static void dio_learn_banner_init (DioLearnBanner *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *dio_learn_banner_new (DioSession *session) {
  DioLearnBanner *self = g_object_new (DIO_TYPE_LEARN_BANNER, NULL);
  self->session = g_object_ref (session);
  g_signal_connect_object (session, "learning-changed", G_CALLBACK (follow), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
