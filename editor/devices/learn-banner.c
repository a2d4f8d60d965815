#include "devices/learn-banner.h"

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
  if (self->session != NULL)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (dio_learn_banner_parent_class)->dispose (object);
}

static void dio_learn_banner_class_init (DioLearnBannerClass *klass) {
  G_OBJECT_CLASS (klass)->dispose = dio_learn_banner_dispose;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "learn.cancel", NULL, cancel);
}

static GtkLabel *add_label (GtkWidget *box, const char *css_class) {
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "css-classes", DIO_NAMES (css_class), NULL);
  gtk_box_append (GTK_BOX (box), label);
  return GTK_LABEL (label);
}

static void dio_learn_banner_init (DioLearnBanner *self) {
  GtkWidget *labels = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  self->title = add_label (labels, "heading");
  self->ports = add_label (labels, "caption");
  gtk_box_append (GTK_BOX (self), gtk_image_new_from_icon_name ("dio-fader-symbolic"));
  gtk_box_append (GTK_BOX (self), labels);
  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_BUTTON, "label", _ ("Cancel"), "action-name",
                                "learn.cancel", "valign", GTK_ALIGN_CENTER, NULL));
}

GtkWidget *dio_learn_banner_new (DioSession *session) {
  DioLearnBanner *self =
      g_object_new (DIO_TYPE_LEARN_BANNER, "spacing", 12, "halign", GTK_ALIGN_CENTER, "valign",
                    GTK_ALIGN_END, "visible", FALSE, "css-classes",
                    DIO_NAMES ("horizontal", "picking-banner", "learn-banner"), NULL);
  self->session = g_object_ref (session);
  g_signal_connect_swapped (session, "learning-changed", G_CALLBACK (follow), self);
  return GTK_WIDGET (self);
}
